/* Judges targets on all workers: load, build, run, compare, score. */
#pragma once

#include "engine/ledger.h"
#include "results/baseline.h"
#include "suite/suite.h"

/* Lets a case go unrun. `decide` gets it as SK, with its name and id, on any worker's thread; it
 * may put an earlier result in its place, and returns whether the case is settled. */
typedef struct Recall {
    bool (*decide)(const void *context, const Run *run, CaseResult *result);
    const void *context;
} Recall;

typedef struct EngineOptions {
    int workers;           /* 0 for one per CPU that this process may use */
    const char *case_glob; /* NULL for all cases; a case's exact name always matches too */
    Overrides overrides;
    bool fail_fast;
    bool fresh;
    bool no_sandbox;
    bool debug;
    bool skip_missing;
    const Baseline *baseline; /* `fail_fast` passes over its failures; optional */
    Recall recall;            /* optional */

    /* For code that is not the user's own. */
    Strings secrets;     /* real paths to hide, besides the suite's */
    unsigned guards;     /* as in Containment */
    bool shares_no_host; /* like `fresh`, but a host may still fork for each case */
    Ledger *ledger;      /* optional; if a run cannot be kept in it, the engine stops */

    /* A case whose verdict may be the doing of a busy machine is left SK, for the caller to run
     * again alone: it ended a little over the time limit, or was killed from outside. */
    bool defers_doubts;
} EngineOptions;

typedef struct Progress {
    size_t runs_done;
    size_t runs_total;
    size_t cases_done;
    size_t cases_failed;
    const char *solver; /* the first that is still being judged, or NULL */
    bool is_building;   /* that solver is being built */
} Progress;

/* Called on the thread that called engine_run. Runs and errors come in the suite's order. Any
 * but `on_progress` may be NULL. */
typedef struct Observer {
    void *context;
    void (*on_run)(void *context, const Run *run);
    void (*on_error)(void *context, const LoadError *error);
    void (*on_warning)(void *context, const char *message);
    void (*on_progress)(void *context, const Progress *progress); /* about ten times a second */
} Observer;

/* Targets without solvers are passed over, and so are problems with no case that the glob matches.
 * After an interrupt (process/interrupt.h) or with `fail_fast`, the cases that a started run did
 * not reach are SK, and runs that were not started are left out. */
Results engine_run(Arena *arena, const Suite *suite, const Targets *targets,
                   const EngineOptions *options, const Observer *observer);
