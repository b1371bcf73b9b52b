/* Whether a new version is slower than its old one. A slowdown counts only once a second, longer
 * round has confirmed it. */
#pragma once

#include "probe/bench/timing.h"
#include "results/regress_results.h"

/* The race has two racers, the old version first. They are compared on random inputs, and then on
 * the kind that is worst for the new version. */
Timing pace_compare(Race *race);

/* The same on one case, for a problem that cannot make inputs. */
Timing pace_compare_on(Race *race, const Case *test);

/* Whether a case that took this long is so far from the limit that noise cannot take it over. */
bool pace_has_room(double case_ms, const Session *session);

/* What two samples of one size show. Pure. */
Pace pace_of(const Sample *old, const Sample *new);
