/* Applies "forbid_leaks". A case that has passed is run again in the *leak probe*, a build with a
 * sanitizer and wider limits, so the search for leaks never counts toward a limit. */
#pragma once

#include "engine/run/trial.h"

/* It does nothing if the probe has no solver, or if the trial has failed. */
void leaks_check(Arena *arena, Runner *probe, Trial *trial);
