/* A Solver is a solver, or one of a problem's tools, on its way from a source file to something
 * that can be started. It is opened, then given a plan, and then built (build_failure.h).
 *
 * A function here that returns false has failed the solver: it has set its verdict and message. */
#pragma once

#include <stdatomic.h>

#include "engine/build/build.h"
#include "engine/build/solver_sources.h"
#include "engine/plan/planner.h"
#include "results/results.h"

/* What one case may use. */
typedef struct CaseLimits {
    int time_ms;    /* of CPU */
    int waiting_ms; /* asleep or blocked */
    int memory_mb;
    int output_mb;
} CaseLimits;

typedef struct SolverOptions {
    Strings flags;
    SupportFiles support;
    Libraries libraries;
    const SourceFile *reference; /* shows whether the support works; may be NULL */
    bool needs_program;
    const char *tool_name; /* such as "checker", for one of the problem's own programs; else NULL */
    bool trusts_problem;   /* as in EngineOptions */
    CaseLimits limits;
    bool debug;
    bool fresh;
    bool shares_no_process; /* as in EngineOptions */
    bool is_one_of_many;    /* as in Job */
} SolverOptions;

/* It must not be moved. Once it is built, any number of threads may use it. */
typedef struct Solver {
    BuildEnv *build_env;
    SourceFile file;
    SolverOptions options;
    const Toolchain *toolchain;
    SolverSources sources;
    Source source; /* the one of `sources` that is built */
    Plan plan;
    PlanFailure plan_failure;
    Job job;
    CacheEntry prebuilt; /* what its language's solvers share, such as the compiled driver */
    CacheEntry built;
    Launch launch;        /* gives each case a process of its own, which may be a fork */
    Launch fresh_launch;  /* starts that process anew */
    Launch shared_launch; /* runs case after case in one process; it counts only if its mode does */

    /* Sharing has failed on a visible case, or on a hidden one. They are kept apart, so that how a
     * visible case ran shows nothing of the hidden ones. */
    atomic_bool cannot_share[2];

    /* Why it cannot run. The verdict is CE, JE, UNSURE, or MLE for global arrays that are too large
     * to build. The message is printable, and is NULL while all is well. */
    Verdict verdict;
    const char *message;
    bool lacks_tools; /* the JE is that something is not installed */
} Solver;

/* Finds the solver's tools and reads its files. If `text` is not NULL, that is its whole source.
 * The solver must be released whether or not this succeeds. */
bool solver_open(Arena *arena, Solver *solver, BuildEnv *env, const SourceFile *file,
                 const SolverOptions *options, const Text *text);

/* Opens and plans the language's self-test, a solver that is known to be right. */
bool solver_open_self_test(Arena *arena, Solver *solver, BuildEnv *env, const Language *language,
                           const SolverOptions *options);

/* A zeroed solver may be released too. */
void solver_release(Solver *solver);

/* Compiles the solver for its plan, and with BUILD_DONE it can be started. Only BUILD_BROKEN fails
 * the solver; a compiler's rejection is left in the result. */
BuildResult solver_compile(Arena *arena, Solver *solver);

/* Compiles another source with a compiled solver's tools and flags, only to see how that ends. */
BuildResult solver_try(Arena *arena, Solver *solver, const Source *source, const Plan *plan);

/* The plan that calls nothing, to find out whether a source compiles by itself. */
extern const Plan plan_compile_only;

/* Makes the driver time the solver's calls alone. `arena` is the one that the solver was built in,
 * and none of its runners may be open. */
void solver_time_calls(Arena *arena, Solver *solver);

/* If a build's output or an exception shows the lack of a library that the practice sites supply,
 * this returns the message for a JE. Otherwise it returns NULL. */
const char *solver_missing_library(Arena *arena, const Solver *solver, Text output);

/* These set the verdict and the message, and return false. */
bool solver_fail(Arena *arena, Solver *solver, Verdict verdict, const char *format, ...)
    PRINTF_LIKE(4);
bool solver_fail_with(Arena *arena, Solver *solver, Verdict verdict, Text message);

/* Makes the text printable, with the user's own paths in place of those that the build used. */
const char *solver_printable(Arena *arena, const Solver *solver, Text text);

/* Returns words such as "gcc 12.2.0 -std=gnu17 -O2", or NULL if its tools were not found. */
const char *solver_describe_toolchain(Arena *arena, const Solver *solver);
