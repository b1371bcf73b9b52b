/* Solvers side by side, for a terminal: a ranking, and a plot of time against size. */
#pragma once

#include "base/terminal.h"
#include "results/bench_results.h"

void bench_text_write(Buffer *buffer, const Terminal *terminal, const BenchResults *results);

/* With about three digits, in a unit that suits: "12 µs", "3.4 ms", "2.1 s", "5 h". */
const char *duration_words(Arena *arena, double milliseconds);
