/* Draws the conclusions of a race: growth, ranking, and the outlook at the largest size. */
#pragma once

#include "probe/bench/timing.h"

/* Adds a run for each racer, and puts all the results' runs in order. They borrow from the race. */
void bench_conclude(const Race *race, BenchResults *results);
