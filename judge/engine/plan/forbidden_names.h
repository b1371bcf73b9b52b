/* Applies the key "forbid" to a solver's tokens, so comments and strings do not count. */
#pragma once

#include "suite/problem.h"

/* Returns "file:line: cause" for the first forbidden name in the solver's own files, or NULL. */
const char *forbidden_names_find(Arena *arena, const Problem *problem, const SourceFile *file,
                                 const Source *source);
