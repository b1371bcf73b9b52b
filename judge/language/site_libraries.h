/* The third-party libraries that contest and practice sites give their solvers. A solver that fails
 * for lack of one is not at fault. Any other name that is not found is the solver's mistake.
 *
 * Each function is a Language's `explain_missing_library`. A solver can fake the words of a
 * failure, so where judge can see whether the library is installed, it looks. */
#pragma once

#include "language/language.h"

/* It also knows the C++ that the sites' compilers take and this one does not. */
const char *c_explain_missing_library(Arena *arena, const Job *job, Text output);

const char *python_explain_missing_library(Arena *arena, const Job *job, Text output);
const char *node_explain_missing_library(Arena *arena, const Job *job, Text output);
const char *java_explain_missing_library(Arena *arena, const Job *job, Text output);
const char *rust_explain_missing_library(Arena *arena, const Job *job, Text output);
