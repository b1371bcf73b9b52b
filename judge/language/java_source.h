/* A Java solver's files: finding those beside it, and laying them out with the supplied imports. */
#pragma once

#include "language/language.h"

#define JAVA_STAGED_CLASS "judge_solver"
#define JAVA_STAGED_NAME JAVA_STAGED_CLASS ".java"

/* A class of the same package needs no import, so each name that could be one counts as one. */
OutlineReader java_read_outline;

Strings java_local_candidates(Arena *arena, const char *import);

/* Adds the solver, and its local files where a source path of "." finds them. The supplied imports
 * move no line. Gives the files to compile. */
Strings java_add_source(Arena *arena, Recipe *recipe, const Source *source, bool supplies_imports);

/* javac's messages without the supplied imports. */
Text java_tidy_diagnostics(Arena *arena, Text output);
