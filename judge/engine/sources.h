/* Gathers what a solver is made of: its file, and the local headers and modules that it uses. Only
 * these are copied into the build, so a compiler sees nothing else of the suite. */
#pragma once

#include "suite/problem.h"

/* Whether it is a source file or a header. */
bool is_source_file(const char *path);

/* `refused` gets the imports that name a file which a solver may not use. */
bool source_load(Arena *arena, const SourceFile *file, Source *source, Strings *refused,
                 Error *error);

/* A source that is already in memory, and has no local files. */
Source source_of_text(Arena *arena, const Language *language, Text text);
