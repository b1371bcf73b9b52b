/* The starters of a problem's tools, in Python. Each has the problem's parameter names, and raises
 * NotImplementedError until it is filled in, which judge reports as a JE. */
#pragma once

#include "suite/problem.h"

/* Returns "checker", "validator" and "generator". */
Strings tool_starter_names(Arena *arena);

/* `tool` is one of those names, and `path` is where the file will be in the suite. If the problem
 * has no signature, `declared` is a solver's own, or NULL. */
Text tool_starter(Arena *arena, const Problem *problem, const Signature *declared, const char *tool,
                  const char *path);
