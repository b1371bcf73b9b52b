/* Tells a fault in the problem's support files from the solver's. A solver can make any failure
 * look like the support's, so one counts only if it comes about without the solver too. */
#pragma once

#include "engine/build/solver.h"

/* `output` is the failed build's. True if the failure is no CE: the solver has then failed, with
 * JE, or with UNSURE where the fault may be either's. */
bool support_fault_in_build(Arena *arena, Solver *solver, Text output);

/* `failure` is what the driver said of an exception. Gives NULL if the solver is at fault, and else
 * the message for `verdict`, which is JE or UNSURE. */
const char *support_fault_in_run(Arena *arena, const Solver *solver, Text failure,
                                 Verdict *verdict);
