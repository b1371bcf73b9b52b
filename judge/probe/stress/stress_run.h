/* Stress-tests one solver. It runs the stored cases, then a series of generated inputs until one
 * fails, shrinks that input, and decides whether the outcome is a verdict or only UNSURE. The same
 * seed and count give the same result on any number of workers, if the solvers are
 * deterministic. */
#pragma once

#include "probe/input_source.h"
#include "results/stress_results.h"

enum {
    DEFAULT_STRESS_COUNT = 1000
};

typedef struct StressProgress {
    size_t tried;
    size_t best_bytes; /* of the counterexample that is being shrunk */
    bool is_shrinking;
} StressProgress;

/* The tasks belong to the session. If one was not built, the run is CE, JE or UNSURE. */
typedef struct StressOptions {
    Session *session;
    const InputSource *source; /* must have no obstacle */
    Task *solver;
    Task *other;          /* gives the expected answers; may be NULL */
    bool is_other_a_peer; /* it is not the reference, so either one may be wrong */
    bool runs_cases;      /* the stored cases are run first */

    /* These compare a new version with its old one. An input counts only if `other` passes it, and
     * a different answer is not a failure if the tiebreaker, which may be NULL, agrees with it. */
    bool wants_only_new_failures;
    Task *tiebreaker;
    bool ignores_answers; /* only a crash or an exceeded limit counts */

    /* Inputs that only obey their types may all be turned away by a solver's first check. */
    bool needs_varied_answers;

    uint64_t seed;
    size_t most_others_failures; /* the search ends after so many; 0 for no limit */
    size_t count;

    /* If set, this is called on the calling thread, about ten times a second. */
    void (*on_progress)(void *context, const StressProgress *progress);
    void *context;
} StressOptions;

/* The result is in `arena`, except for the names of the problem and the solver. After an interrupt
 * it has what was found so far. */
StressRun stress_run(Arena *arena, const StressOptions *stress);
