/* Explains a failure by what the solver asked of the system: a call that containment refused, a
 * file that it looked for, or room on a disk that was full. */
#pragma once

#include "engine/run/finding.h"
#include "engine/run/runner.h"

/* Adds to the message of an RE or a WA. If the machine's disk was full, the verdict becomes JE.
 * `log` is what the solver printed, apart from its answer. */
void containment_notes_add(Arena *arena, const Runner *runner, const Execution *execution, Text log,
                           Finding *finding);
