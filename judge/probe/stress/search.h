/* The state of the search for one solver's counterexample. stress_run.c runs a series of inputs
 * until one fails, and minimize.c then looks for smaller ones that fail in the same way. */
#pragma once

#include "probe/stress/differential.h"

typedef struct StressSearch {
    const StressOptions *stress;
    DiffTester tester; /* the calling thread's */

    /* These two and its index decide a test. The size ceiling is lowered when an input is too large
     * for the generator, and `most_bytes` when one is too large for the other solver. */
    InputSeries series;
    size_t most_bytes;
    size_t overruns; /* how often the other solver exceeded a limit */

    StressProgress progress;
    int64_t shown_at_us;

    DiffResult best; /* the smallest failure so far, in `best_memory` */
    Arena best_memory;

    size_t shrink_work; /* in the units of DiffResult.work */
    int64_t shrink_cpu_us;
} StressSearch;

/* Receives one result, and returns whether to go on. It may adopt `memory`, which holds the result.
 * It is called on any of the threads, but on one at a time. */
typedef bool DiffHandler(void *context, const DiffResult *diff, Arena *memory);

/* Tests a series on all workers, and passes the results to `handle` in order, exactly as if they
 * had run one after another. An interrupt ends it; a test that was cut short is not passed on. */
void search_run_series(StressSearch *search, InputSeries series, DiffHandler *handle,
                       void *context);

/* Tests one input on the calling thread. */
DiffResult search_run_one(Arena *arena, StressSearch *search, Input input);

/* Makes the failure the best one, and adopts the memory that holds it. */
void search_keep(StressSearch *search, const DiffResult *diff, Arena *memory);

/* Shrinks the best failure (minimize.c). Returns true if it ended because it found nothing smaller,
 * and false if it ran out of work. */
bool search_minimize(StressSearch *search);
