/* For a run that must outlive the arena that it was judged in. */
#pragma once

#include "results/results.h"

Run run_copy(Arena *arena, const Run *run);
Failure *failure_copy(Arena *arena, const Failure *failure);
