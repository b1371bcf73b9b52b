/* What a function would have to take, for a case that its own parameters cannot hold. */
#pragma once

#include "engine/run/bound_case.h"

/* "total(long[], int)", or NULL if the solver's types hold the case. It names types and the
 * solver's own function, and never a value, so a student may see it for a hidden case. */
const char *needed_types(Arena *arena, const Language *language, const Question *question);
