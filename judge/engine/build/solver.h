/* A solver, or a problem's tool, from its source to something that can be started. */
#pragma once

#include <stdatomic.h>

#include "engine/build/build.h"
#include "engine/build/solver_sources.h"
#include "engine/plan/planner.h"
#include "results/results.h"
#include "suite/problem.h"

/* What one case may use. */
typedef struct CaseLimits {
    int time_ms;
    int waiting_ms;
    int memory_mb;
    int output_mb;
} CaseLimits;

typedef struct SolverOptions {
    Strings flags;
    SupportFiles support;
    const SourceFile *reference; /* shows whether the support works; may be NULL */
    bool needs_program;
    const char *tool_name; /* such as "checker", for one of the problem's own programs; else NULL */
    bool trusts_problem;   /* as in EngineOptions */
    CaseLimits limits;
    bool debug;
    bool fresh;
} SolverOptions;

/* Once built, it is only read, by any number of workers. */
typedef struct Solver {
    BuildEnv *build_env;
    SourceFile file;
    SolverOptions options;
    const Toolchain *toolchain;
    Assembly assembly;
    Source source; /* the one of the assembly's that is built */
    Plan plan;
    PlanFailure plan_failure;
    Job job;
    CacheEntry kit;
    CacheEntry built;
    Launch launch;
    Launch fresh_launch; /* with a process of its own for each case */
    atomic_bool cannot_share;

    /* Why it cannot run: CE, JE, UNSURE, or MLE for global arrays that are too large to build, and
     * a printable message. `message` is NULL while all is well. */
    Verdict verdict;
    const char *message;
    bool lacks_tools; /* the JE is that something is not installed */
} Solver;

/* Finds its tools and reads its source. Whether or not it succeeds, the solver is to be released,
 * and must not be moved. `text` is the source, or NULL to read the file. */
bool solver_open(Arena *arena, Solver *solver, BuildEnv *env, const SourceFile *file,
                 const SolverOptions *options, const Text *text);

/* Builds it for `solver->plan`. */
bool solver_build(Arena *arena, Solver *solver);

/* Builds another source with its tools and flags, and leaves it as it is. Where that returns false,
 * the machine is at fault, and the solver has failed. */
bool solver_try(Arena *arena, Solver *solver, const Source *source, const Plan *plan, Build *build);

AssemblyOrder solver_order(const Solver *solver);

/* From now on its driver times the calls alone. `arena` is the one that it was built in, and no
 * runner of it is open. */
void solver_time_calls(Arena *arena, Solver *solver);

/* Opens and builds the language's self-test. */
bool solver_build_self_test(Arena *arena, Solver *solver, BuildEnv *env, const Language *language,
                            const SolverOptions *options);

void solver_release(Solver *solver);

/* Where a build's output or an exception shows the lack of a library that the sites supply, a
 * sentence for a JE; else NULL. */
const char *solver_missing_library(Arena *arena, const Solver *solver, Text output);

/* Sets the verdict and the message. Returns false. */
bool solver_fail(Arena *arena, Solver *solver, Verdict verdict, Text message);

/* Printable, with the user's own path in place of the one that the build used. */
const char *solver_printable(Arena *arena, const Solver *solver, Text text);

/* "gcc 12.2.0 -std=gnu17 -O2". */
const char *solver_describe_toolchain(Arena *arena, const Solver *solver);
