/* Prints the results of `judge bench` for a terminal: a ranking, and a plot of time against
 * size. */
#pragma once

#include "base/terminal.h"
#include "results/bench_results.h"

void bench_text_write(Buffer *buffer, const Terminal *terminal, const BenchResults *results);
