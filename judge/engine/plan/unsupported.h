/* Recognizes the kinds of problem that judge cannot check: nodes other than those of
 * value/shape.h, deep copies, nodes named by their value, cycles given by `pos`, round trips,
 * hidden APIs, and functions as arguments. Such a solver is UNSURE. This is decided once, before
 * anything runs.
 *
 * A signature states the kind, so a solver that wants something else is simply wrong. The solver's
 * code counts as evidence only where there is no signature, or only one that `judge import` guessed
 * from examples. */
#pragma once

#include "engine/plan/planner.h"

/* Returns a failure with no message if the kind is supported. Call it after plan_choose, whether
 * or not that succeeded. With `trusts_problem`, a guessed signature counts as a written one. */
PlanFailure unsupported_find(const Planner *planner, const Source *source, bool trusts_problem);

/* Returns the message for a problem that has the key "unsupported". */
const char *unsupported_by_setting(Arena *arena, const Problem *problem);
