/* Explains a failure by what the program asked of the system: a call that containment refused, a
 * file that it looked for, or a disk with no room. */
#pragma once

#include "engine/run/finding.h"
#include "engine/run/runner.h"

/* Adds to the message of a failed case. Where the machine's disk was full, the verdict becomes JE.
 * `log` is what the solver printed, apart from its answer. */
void containment_explain(Arena *arena, const Runner *runner, const Execution *execution, Text log,
                         Finding *finding);
