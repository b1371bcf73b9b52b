/* Recognizes, before anything runs, a shape of problem that judge cannot check: other nodes than
 * ListNode and TreeNode, deep copies, nodes named by value, cycles given by `pos`, round trips,
 * hidden APIs and functions as arguments. Pure.
 *
 * A signature says what the shape is, so against one a solver that wants something else is plainly
 * wrong. The solver's code is evidence only where there is no signature, or where that is the one
 * which `judge import` guesses from examples and the solver is not a student's. */
#pragma once

#include "engine/plan/planner.h"

typedef struct Unsupported {
    const char *message;  /* the reason and the remedy; NULL where the shape is supported */
    bool needs_site_code; /* the file uses a name that only its site defines */
} Unsupported;

/* For after plan_choose, whose result is `is_planned`. */
Unsupported unsupported_find(const Planner *planner, const Source *source, bool is_planned,
                             bool is_student);
