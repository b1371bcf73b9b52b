/* Says what parameters a function would need, for a case that its own cannot hold. */
#pragma once

#include "engine/run/bound_case.h"

/* Returns words such as "total(long[], int)", or NULL if the solver's types hold the case. They
 * name only types and the solver's own function, so they may be shown for a hidden case. */
const char *needed_types(Arena *arena, const Language *language, const BoundCase *bound);
