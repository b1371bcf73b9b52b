/* For a run that must outlive the arena that it was judged in. */
#pragma once

#include "results/results.h"

Run run_copy(Arena *arena, const Run *run);

/* It borrows the input and the expected answer from `like`, which may be NULL, if they are equal.
 */
Failure *failure_copy(Arena *arena, const Failure *failure, const Failure *like);
