/* A Java solver's source files: finding those beside it, adding the imports that the sites
 * supply, and reading javac's messages about them. */
#pragma once

#include "language/language.h"

#define JAVA_STAGED_CLASS "judge_solver"
#define JAVA_STAGED_NAME JAVA_STAGED_CLASS ".java"

/* A class of the same package needs no import, so each name that could be one counts as one. */
OutlineReader java_read_outline;

Strings java_import_paths(Arena *arena, const char *import);

/* Returns the package that the file's classes are built in, or "" for none. A package that the
 * JDK keeps for itself, or whose name is not valid Java, is ignored. */
const char *java_package(const Outline *outline);

/* Adds the solver, and its local files where a source path of "." finds them. The supplied
 * imports move no line. Returns the files to compile. */
Strings java_add_source(Arena *arena, Recipe *recipe, const Job *job, bool supplies_imports);

/* Returns javac's messages without the supplied imports. */
Text java_tidy_diagnostics(Arena *arena, Text output);

Text java_missing_import(Arena *arena, const Source *source, Text failure);
const char *java_explain_missing_library(Arena *arena, const Job *job, Text output);
