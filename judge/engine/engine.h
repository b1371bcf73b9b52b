/* The engine judges solvers on problems. One solver on one problem is a *task*, and task.c shows
 * its whole way: plan, build, run, verdict. This file's job is to share the tasks among worker
 * threads, and to hand the finished runs back in the suite's order. */
#pragma once

#include "results/baseline.h"
#include "suite/suite.h"

struct LoadedProblem;
struct Task;

/* Hooks let a caller supply results that it already has, so that those cases are not run, and see
 * each run before its solver is released. Any may be NULL. Workers call them, several at a time.
 * `keep` owns the results. */
typedef struct TaskHooks {
    void *context;

    /* Called once a problem is loaded. What it returns becomes the problem's `hook_state`. */
    void *(*on_load)(void *context, struct LoadedProblem *loaded);

    /* Called between planning and building. It may settle cases with task_set_case and
     * task_skip_case, or give the whole run a verdict and a message. If it returns true, nothing is
     * built or run. */
    bool (*recall)(void *context, Arena *keep, struct Task *task);

    /* Called once the run is scored. If it returns false, the engine stops. */
    bool (*on_finish)(void *context, Arena *keep, struct Task *task);
} TaskHooks;

typedef struct EngineOptions {
    int workers;           /* 0 for one per CPU that this process may use */
    const char *case_glob; /* NULL for all cases; a case's exact name always matches too */
    Overrides overrides;
    bool fail_fast;
    bool fresh;
    bool shares_no_process; /* like `fresh`, but a warm process may still fork for each case */
    bool no_sandbox;
    bool debug;
    bool skip_missing;
    bool keeps_prints;        /* a case that passes keeps what the solver printed */
    const Baseline *baseline; /* optional; `fail_fast` does not stop for its known failures */
    TaskHooks hooks;

    /* The rest is for judging other people's code. */
    Strings secrets;           /* real paths to hide from solvers, besides the suite's */
    unsigned guards;           /* as in Containment */
    bool is_strict_by_default; /* see plan/strictness.h */
    bool omits_sources;        /* a failed run does not get a copy of its solver's source */

    /* Where a solver and its problem disagree, the problem is taken to be right. Its signature
     * holds even if it was guessed, and a module that its support lacks is the solver's to supply.
     */
    bool trusts_problem;

    /* A case that a busy machine may have failed is left SK, for the caller to run again alone.
     * That is one that ended a little over the time limit, or was killed from outside. */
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

/* These are called on the thread that called engine_run. Any but `on_progress` may be NULL. */
typedef struct Observer {
    void *context;
    void (*on_run)(void *context, const Run *run);
    void (*on_error)(void *context, const LoadError *error);
    void (*on_warning)(void *context, const char *message);
    void (*on_progress)(void *context, const Progress *progress); /* about ten times a second */
} Observer;

/* Targets without solvers are left out, and so are problems with no case that the glob matches. A
 * solver whose file has no path gets a run that says "missing".
 *
 * After an interrupt (process/interrupt.h) or with `fail_fast`, the cases that a started run did
 * not reach are SK, and runs that were not started are left out. */
Results engine_run(Arena *arena, const Suite *suite, const Targets *targets,
                   const EngineOptions *options, const Observer *observer);
