/* A source that a given --layout does not fit goes to nobody, so it may be anybody's. */
#pragma once

#include "grade/roster/roster_matching.h"

/* Why a missing problem needs review, or NULL if there are no such paths. */
const char *unmatched_doubt(Arena *arena, const Strings *paths);

/* Those of the paths that have the student's name, id or login among their words. */
Strings unmatched_naming(Arena *arena, const Strings *paths, const Pairing *pairing);
