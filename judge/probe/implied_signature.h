/* Infers a signature for a problem that has none, so that inputs can still be generated for it. */
#pragma once

#include "suite/problem.h"

/* Takes each type from the solver if it declares one, and otherwise from the values in the cases.
 * Takes the names from the cases if they have any. `plan` is the solver's, or NULL. The problem
 * must have cases that are not text. The error's cause is a clause that fits after "because". */
bool signatures_infer(Arena *arena, const Problem *problem, const Plan *plan,
                      Signatures *signatures, Error *error);
