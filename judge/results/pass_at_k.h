/* pass@k is the chance that at least one of k samples for a task passes, averaged over the tasks.
 * The estimate from n samples, of which c pass, is 1 - C(n - c, k) / C(n, k), and has no bias. */
#pragma once

#include "results/results.h"

typedef struct PassAtK {
    size_t k;
    double chance;
} PassAtK;

typedef LIST_OF(PassAtK) PassAtKs;

/* Returns it for each usual k that every task has enough decided samples for. A task with none is
 * left out. */
PassAtKs pass_at_k_of(Arena *arena, const Results *results);
