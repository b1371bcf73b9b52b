/* One solver on one problem, from loading the problem to the finished run. engine.c decides who
 * works on which, and when. */
#pragma once

#include "engine/engine.h"
#include "engine/run/trial.h"

/* What every task of one command works with. */
typedef struct TaskContext {
    const Suite *suite;
    const EngineOptions *options;
    BuildEnv workshop;
} TaskContext;

/* A problem, loaded by the first of its tasks to need it, and released by the last. */
typedef struct LoadedProblem {
    const Target *target;
    pthread_mutex_t lock; /* guards all that follows until it is loaded */
    size_t users;
    bool is_tried;
    bool is_loaded;
    Arena arena;
    Problem problem;
    CaseLimits allowance;
    LIST_OF(const Case *) chosen; /* by --case */
    Solver tools[ROLE_COUNT];
    struct Task *reference; /* these two only where a chosen case takes the reference's answer */
    struct ReferenceAnswers *oracle;
    struct Reuse *reuse;        /* these two only with a ledger */
    LIST_OF(CaseResult) blanks; /* the chosen cases' records before they are run */
} LoadedProblem;

typedef struct Task {
    LoadedProblem *loaded;
    const SourceFile *file;
    bool is_trusted; /* others are held to it, so --debug, --mode and tighter limits pass it by */
    Arena arena;
    Solver solver;
    bool has_run;           /* it is among the results */
    Run run;                /* a case with no name yet has not been judged */
    LoadError error;        /* with no message where there is none */
    const char *ledger_key; /* where the run is to be kept, or NULL */
} Task;

/* Loads, plans and builds. True if there are cases to judge. The records go in `keep`. */
bool task_prepare(Arena *keep, TaskContext *setting, Task *task);

/* The two halves of that. The first gives `task` the error, if it is the one to try loading. */
void task_load(Arena *keep, TaskContext *setting, Task *task);
bool task_build(Arena *keep, TaskContext *setting, Task *task);

/* Why it could not be built, printable and perhaps of many lines; else NULL. */
const char *task_failure(const Task *task);

/* The same, or why its answers cannot serve as the expected ones. */
const char *task_cannot_answer(const Task *task);

Runners task_runners(Task *task);

/* The record of one of the chosen cases, not run for `reason`. */
CaseResult task_skip_case(Arena *keep, const Task *task, size_t index, const char *reason);

/* For any task that was prepared: marks the cases that were not judged as skipped for `reason`,
 * scores the run, and releases what it held. False if the ledger could not keep it. */
bool task_finish(Arena *keep, Task *task, const char *reason);

/* For a task that is finished, or will never be prepared. */
void loaded_problem_leave(LoadedProblem *loaded);

/* Whether the trial stopped the run with a message that may be due to its case, and quote it. A
 * syntax error is not, if the solver gives the same one with no input at all. */
bool task_is_stopped_by_case(Task *task, const Trial *trial);
