/* Takes a source file to a solver that is ready for a problem's cases, in three steps: open, plan
 * and build. A solver that cannot be used is left with its verdict and message. */
#pragma once

#include "engine/build/library_store.h"
#include "engine/build/solver.h"
#include "engine/engine.h"

/* What all the tasks of one command share. It must not be moved. */
typedef struct TaskContext {
    const Suite *suite;
    const EngineOptions *options;
    BuildEnv build_env;
    LibraryStore libraries;
    size_t solver_count;
} TaskContext;

/* If its build environment cannot be used, each solver will say why. */
void task_context_open(TaskContext *context, const Suite *suite, const Targets *targets,
                       const EngineOptions *options);
void task_context_close(TaskContext *context);

/* Returns the problem's limits, widened with `debug` for what sanitizers cost. */
CaseLimits case_limits_of(const Problem *problem, bool debug);

/* Reads the solver's files and plans how to call it. Returns false if they cannot be read, or its
 * tools are missing. A failure to plan is only noted in `plan_failure`, for the build to explain.
 *
 * A trusted solver is one that others are held to. --debug, --mode and tighter limits do not apply
 * to it, and it is never strict. */
bool solver_setup_plan(Arena *arena, Solver *solver, TaskContext *context, const Problem *problem,
                       const SourceFile *file, bool is_trusted);

/* Builds a solver for which solver_setup_plan returned true. */
bool solver_setup_build(Arena *arena, Solver *solver);

/* Builds a built solver's source again, so that it reports the memory that it leaks. */
bool solver_setup_leak_probe(Arena *arena, Solver *probe, const Solver *solver,
                             const Problem *problem);

/* Says why the solver's answers cannot serve as the expected ones, or returns NULL. */
const char *solver_cannot_answer(const Solver *solver);

/* Starts an interpreted solver with no input, and returns its syntax error if it reports one. */
Text solver_find_syntax_error(Arena *arena, Solver *solver);
