/* Works out a signature for a problem that has none. Pure. */
#pragma once

#include "suite/problem.h"

/* The types are the solver's own where it declares them, and else those of the cases' values. The
 * names are the cases' where they give any. `plan` is the solver's, or NULL. The problem has cases,
 * which are not text. The error's cause is a clause: "the type of nums is not known". */
bool signatures_imply(Arena *arena, const Problem *problem, const Plan *plan,
                      Signatures *signatures, Error *error);
