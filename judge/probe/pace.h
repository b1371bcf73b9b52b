/* Whether a new version is slower than its old one. A slowdown counts only once a second, longer
 * round has confirmed it. */
#pragma once

#include "probe/race.h"
#include "results/regress_results.h"

/* The race has two racers, the old version first. */
Timing pace_compare(Race *race);

/* What two samples of one size show. Pure. */
Pace pace_of(const Sample *old, const Sample *new);
