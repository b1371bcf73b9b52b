/* In an interpreted language, a mistake in the problem's support files shows only as an exception
 * when a case runs. This tells such an exception from one that the solver caused. */
#pragma once

#include "engine/build/solver.h"

/* `failure` is the driver's report of the exception. Returns NULL if the solver is at fault.
 * Otherwise it returns the message for `verdict`, which is JE, or UNSURE if either may be. */
const char *support_exception_explain(Arena *arena, const Solver *solver, Text failure,
                                      Verdict *verdict);
