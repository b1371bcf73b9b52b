/* What each word of a command line stands for: a problem, a solver's file, or a folder of them. */
#pragma once

#include "suite/solvers.h"

typedef struct TypedFile {
    SourceFile file;        /* named as it was typed */
    const char *suite_name; /* relative to the suite; NULL if it lies elsewhere */
    const char *id;         /* the suite's problem that it belongs to, or NULL */
} TypedFile;

typedef struct Words {
    Strings ids;              /* in natural order, each once */
    LIST_OF(TypedFile) files; /* as typed */
} Words;

/* The catalog's suite may have no root. A word that names nothing is an error. */
bool words_read(Catalog *catalog, const Strings *typed, Words *words, Error *error);

/* The problem whose id is most like the word, or NULL. */
const char *words_nearest_id(Catalog *catalog, const char *word);
