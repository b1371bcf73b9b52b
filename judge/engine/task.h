/* A task is one solver on one problem. engine.c decides which thread works on it, and when:
 *
 *     Task task = {loaded, file};
 *     if (task_prepare(keep, &task)) {             plan and build, on one thread
 *         Runners runners = task_runners(&task);   one for each thread that joins in
 *         task_run_case(keep, &task, &runners, i); run, verdict and record, for each case
 *         runners_close(&runners);
 *     }
 *     task_finish(keep, &task, reason);            score and release, on one thread
 *
 * `keep` owns the results, and may differ from thread to thread. */
#pragma once

#include "engine/loaded_problem.h"
#include "engine/verdict/trial_record.h"

typedef struct Task {
    LoadedProblem *loaded;
    const SourceFile *file;
    bool is_trusted; /* see solver_setup_plan */
    Arena arena;
    Solver solver;
    Solver *leak_probe; /* the same source, built to report its leaks; or NULL */
    LoadError error;    /* has a message if this task tried to load the problem, and failed */
    bool has_run;       /* `run` belongs among the results */
    Run run;            /* a case that has no name yet has not been judged */

    atomic_bool is_stopped;  /* a case failed in a way that holds for all, so no more are run */
    bool is_stopped_by_case; /* that failure may come from the case, whose text it may quote */
    void *hook_state;        /* for the TaskHooks' own use */
} Task;

/* Loads the problem, then does task_build. Returns whether there are cases to run. */
bool task_prepare(Arena *keep, Task *task);

/* Plans and builds the solver for a problem that is loaded. */
bool task_build(Arena *keep, Task *task);

/* Says why the solver was not built, in printable lines, or returns NULL. */
const char *task_failure(const Task *task);

/* The same, or says why its answers cannot serve as the expected ones. */
const char *task_cannot_answer(const Task *task);

Runners task_runners(Task *task);

/* Runs any case, and gives it its verdict. After an interrupt, that is a JE which means nothing. */
Trial task_judge_case(Arena *arena, Runners *runners, const Case *test);

/* Runs any case for its answer alone, so AC means only that `answers.actual` has one. An
 * interactive solver has no answer to give, so it is judged. */
Trial task_answer_case(Arena *arena, Runners *runners, const Case *test);

/* Whether the case is left out of the solver's run. A case takes any answer because the reference
 * is too slow to give one, so the reference is not run on it. */
bool task_is_excused(const Task *task, const Case *test);

/* Judges the chosen case `index`, unless it is settled already, and records it in the run. Returns
 * whether this call gave it a verdict. */
bool task_run_case(Arena *keep, Task *task, Runners *runners, size_t index);

/* Settles a chosen case as SK. The reason must last as long as `keep`. */
void task_skip_case(Arena *keep, Task *task, size_t index, const char *reason);

/* For a `recall` hook: settles a chosen case with a copy of an earlier outcome. The case keeps the
 * name, the group and the place that it has in the problem. */
void task_set_case(Arena *keep, Task *task, size_t index, const CaseResult *outcome);

/* Releases what it has built. */
void task_release(Task *task);

/* Must follow task_prepare. It skips the cases that were not judged for `reason`, scores the run,
 * and releases the solver and the problem. Returns what the `on_finish` hook returns. */
bool task_finish(Arena *keep, Task *task, const char *reason);
