/* Decides whether a solver is judged as its author's own machine would run it, or as a practice
 * site would, and what it is still given. Pure. */
#pragma once

#include "suite/problem.h"

/* The problem's "strict". Where that is unset, a student's file is strict unless it is written for
 * a practice site, which a class Solution shows. */
bool strictness_applies(const Problem *problem, bool is_graded, const Outline *outline);

/* For a solver to which it applies. `plan` is NULL if none could be made. */
Strictness strictness_for(const Problem *problem, const Plan *plan);
