/* Hunts for an input on which a solver fails, and shrinks it. The same seed and count give the same
 * result on any number of workers, as long as the solvers themselves give the same verdicts. */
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

/* The tasks are the session's. One that was not built makes the run CE, JE or UNSURE. */
typedef struct Stress {
    Session *session;
    const InputSource *source; /* with no obstacle */
    Task *solver;
    Task *other;          /* gives the expected answers; NULL to hunt alone */
    bool is_other_a_peer; /* it is no reference, so a difference may be the fault of either */
    bool runs_cases;      /* the problem's own cases come first, and failing one is a failure */

    /* For a new version against its old one. An input counts only if `other` gets through it, and
     * a different answer is no failure if the arbiter, where there is one, agrees with it. */
    bool wants_only_new_failures;
    Task *arbiter;
    bool ignores_answers; /* so only a crash or a limit counts */

    uint64_t seed;
    size_t count;

    /* Optional. Called on the calling thread, about ten times a second. */
    void (*on_progress)(void *context, const StressProgress *progress);
    void *context;
} Stress;

/* The record is in `arena`, apart from the names of the problem and the solvers. After an interrupt
 * it has what was found so far. */
StressRun stress_run(Arena *arena, const Stress *stress);
