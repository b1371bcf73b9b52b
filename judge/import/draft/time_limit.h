/* Finds a time limit for a draft whose source states none, by timing the problem's own solvers. */
#pragma once

#include "import/draft/draft.h"

/* Runs the solvers that the draft's `time_rule` names, on the problem `id` in the staging suite at
 * `stage`. They run contained, and cannot see the real suite at `root`. Sets the draft's time limit
 * and adds a note; if no solver passes, the limit stays. Returns false only after an interrupt. */
bool time_limit_measure(Draft *draft, const char *root, const char *stage, const char *id);

/* Gives the draft the time limit of the problem `id`, if the suite has that problem. Measuring
 * again could give another limit, and the same source would then seem to be a different problem. */
void time_limit_reuse(Draft *draft, const char *root, const char *id);
