/* A practice site supplies imports and node types that a solver's file does not declare, and so
 * does judge. A *strict* solver is compiled as it is written, as on its author's own machine. */
#pragma once

#include "suite/problem.h"

/* The problem's key "strict" decides. Where that is unset, `is_default` does, except that a file
 * with a class Solution is written for a site and so is never strict by default. */
bool strictness_applies(const Problem *problem, bool is_default, const Outline *outline);

/* Returns what a strict solver is still given. `plan` is NULL if none could be made. */
Strictness strictness_for(const Problem *problem, const Plan *plan);
