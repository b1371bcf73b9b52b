/* A problem in memory, with its tools and its reference built. All of its tasks share it. The first
 * to need it loads it, and the last to leave releases it, so a large suite is never held whole. */
#pragma once

#include "engine/build/problem_tools.h"
#include "engine/run/trial.h"
#include "engine/solver_setup.h"

/* Start one with loaded_problem_of. Once it is loaded, any number of threads may read it. */
typedef struct LoadedProblem {
    TaskContext *context;
    const Target *target;
    pthread_mutex_t lock; /* guards `users`, and is held while the problem loads */
    size_t users;
    bool is_tried;

    Arena arena;
    Problem problem;
    CaseLimits limits;
    LIST_OF(const Case *) chosen; /* the cases that --case selects; none if loading failed */
    Solver tools[PROBLEM_TOOL_COUNT];
    const Solver *broken_tool; /* the first that did not build, or NULL */

    /* These are set up only if a chosen case takes its answer from the reference. */
    Solver reference;
    struct ReferenceAnswer *reference_answers; /* one for each of the problem's cases */

    /* These are set up only with a `recall` hook. Both lists have an item for each chosen case, and
     * let all solvers' records of a case share their strings. */
    LIST_OF(CaseResult) blank_results;
    _Atomic(const Failure *) *last_failures;
    void *hook_state;
} LoadedProblem;

/* Each of the `users` must leave it, whether or not that user loaded it. */
LoadedProblem loaded_problem_of(TaskContext *context, const Target *target, size_t users);
void loaded_problem_leave(LoadedProblem *loaded);

/* Loads it unless that has been tried. If loading fails, only the caller who tried gets the error's
 * printable message, which is in `keep`. All others get NULL. */
const char *loaded_problem_load(Arena *keep, LoadedProblem *loaded);

/* The sandboxes that one thread needs to judge one solver. Each opens when it is first used. A
 * tool's runner has no solver if the problem has no such tool. */
typedef struct Runners {
    const LoadedProblem *loaded;
    const Problem *problem;
    Runner solver;
    Runner tools[PROBLEM_TOOL_COUNT];
    Runner reference;
    Runner leak_probe; /* has a solver only if leaks are forbidden */
} Runners;

/* `solver` is NULL if only the tools are wanted. */
Runners loaded_problem_runners(LoadedProblem *loaded, Solver *solver);
void runners_close(Runners *runners);

/* Whether the case is one of the problem's own, and takes its answer from the reference. */
bool runners_lack_answer(const Runners *runners, const Case *test);

/* The first worker to need an answer runs the reference for it, and that answer then serves every
 * solver. If the reference fails, the finding is JE; otherwise it has no message. */
Finding runners_find_answer(Runners *runners, const Case *test, Text *answer);

/* Gives a started trial that answer if it lacks it. If the reference fails, this sets the finding
 * and returns false. */
bool runners_fill_expected(Arena *arena, Runners *runners, Trial *trial);
