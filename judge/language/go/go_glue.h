/* Generates the code that makes a pasted Go file a whole program: its package line and imports, and
 * the glue that hands its functions to the driver. */
#pragma once

#include "language/go/go_packages.h"

/* Put before a file of the solver's, this makes a stack trace name the file by its relative path.
 */
#define GO_FIRST_LINE "//line :1:1\n"

/* Returns the file as package main with these imports. Every line keeps its number. */
Text go_as_main(Arena *arena, Text text, const Outline *outline, const GoPackages *imports);

/* Returns a file of package main that hands the solver's functions to the driver. */
Text go_glue(Arena *arena, const Job *job);
