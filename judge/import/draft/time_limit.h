/* A time limit that is worked out from how long a problem's own solvers take. */
#pragma once

#include "import/draft/draft.h"
#include "suite/suite.h"

/* Runs the timed solvers of the problem `id`, which is staged in the suite at `stage`, contained
 * and with the suite at `root` hidden. Sets the draft's time limit by its `time_rule`, and adds a
 * note. The limit stays as it is if no solver passes. False only after an interrupt. */
bool time_limit_measure(Arena *arena, const char *root, const char *stage, const char *id,
                        Draft *draft);

/* Gives the draft the limit of the problem `id`, if the suite has one. A second measurement may
 * differ from the first, and would make the same source look like another. */
void time_limit_recall(Arena *arena, const char *root, const char *id, Draft *draft);
