/* Works out what each operand of a command stands for: a problem, a solver's file, or a folder of
 * solvers. */
#pragma once

#include "suite/suite.h"

typedef struct FileOperand {
    SourceFile file;        /* named as it was typed */
    const char *suite_name; /* relative to the suite; NULL if it lies elsewhere */
    const char *id;         /* the suite's problem that it belongs to, or NULL */
} FileOperand;

typedef struct Operands {
    Strings ids;                /* in natural order, each once */
    LIST_OF(FileOperand) files; /* as typed */
} Operands;

/* Fails if an operand names nothing. The suite need not have a root. */
bool operands_read(Arena *arena, const Suite *suite, const Strings *typed, Operands *operands,
                   Error *error);

/* Returns the problem whose id is most like the operand, or NULL. */
const char *operands_nearest_id(Arena *arena, const Suite *suite, const char *operand);
