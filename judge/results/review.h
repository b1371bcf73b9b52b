/* Marks a grade as provisional until a teacher has looked at it. */
#pragma once

#include "results/results.h"

/* Adds the first line of `reason` to the run's review, after "; " if it has one already. A reason
 * that the review holds is not repeated. The next grade judges a marked run again. */
void run_mark_for_review(Arena *arena, Run *run, const char *reason);
