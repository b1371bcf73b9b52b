/* `judge import` turns a source, which is a folder or a text, into drafts of problems. Each format
 * has an Importer, and the first importer that recognises a source reads it. To add a format, write
 * its Importer, declare it here, and add it to the list in importer.c. */
#pragma once

#include "base/document.h"
#include "import/draft/draft.h"

typedef struct ImportSource {
    const char *name;         /* as the user typed it; "-" for standard input */
    const char *folder;       /* NULL for a text */
    const Document *document; /* the text; NULL for a folder */
    const char *path;         /* the text's file; NULL if it came from no file */
    Text object;              /* the text as checked JSON if it is one object, and else empty */
    Texts records;            /* its JSON objects, if it has lines or an array of them, or is one */
    const char *solver;       /* the path that --solver gives, or NULL */
} ImportSource;

/* Opens a folder, a file, or standard input for "-". `name` is how messages name it. */
bool import_source_open(Arena *arena, const char *path, const char *name, ImportSource *source,
                        Error *error);

/* Opens a text that is already in memory. Both functions fail for a PDF, for bytes that cannot be
 * decoded, and for a text that is named or starts like a JSON object but is not one. */
bool import_source_of_text(Arena *arena, const char *name, Text bytes, ImportSource *source,
                           Error *error);

typedef struct Importer {
    const char *kind; /* for messages: "a Kattis package" */
    bool (*recognises)(const ImportSource *source);

    /* Adds one draft for each problem in the source. */
    bool (*read)(Arena *arena, const ImportSource *source, Drafts *drafts, Error *error);
} Importer;

extern const Importer kattis_importer;
extern const Importer case_folder_importer;
extern const Importer cph_importer;
extern const Importer companion_importer;
extern const Importer exercism_importer;
extern const Importer task_set_importer;
extern const Importer statement_importer;

/* Returns the first importer that recognises the source, or NULL. */
const Importer *importer_for(const ImportSource *source);
