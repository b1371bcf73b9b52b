/* Gathers what a solver is made of: its file, and the local headers and modules that it uses. Only
 * these are copied into the build, so a compiler sees nothing else of the suite. */
#pragma once

#include "suite/problem.h"

/* The file and what it imports, without the problem's support: for that, see assembly.h. `refused`
 * gets the imports that name a file which a solver may not use. */
bool source_load(Arena *arena, const SourceFile *file, Source *source, Strings *refused,
                 Error *error);

/* A source that is already in memory, and has no local files. */
Source source_of_text(Arena *arena, const Language *language, Text text);

/* Reads `path` as document_read_source does, unless it is too large for a source file. */
bool source_read(Arena *arena, const char *path, const char *name, Text *text, Error *error);

/* Adds files to a source's locals, each with all that it imports. */
typedef struct Gatherer {
    Arena *arena;
    const Language *language;
    const char *folder; /* the solver's, as a real path */
    bool owns_folder;
    NamedFiles support; /* found before any file in the folder */
    Source *source;
    Strings imported; /* the locals that another file names */
    Strings *refused;
    Error *error;
} Gatherer;

/* Gathers what a file in `folder`, which is relative to the solver's, imports. */
bool gather_imports(Gatherer *gatherer, const Outline *outline, const char *folder,
                    bool is_support);

/* Does nothing if there is a local of its name already. */
bool gather_file(Gatherer *gatherer, NamedFile file, bool is_support);
