/* Compares each solver that a change affects with its old version. regress_solvers.c finds those
 * solvers and runs the stored cases on both versions. regress_generated.c then stress-tests the new
 * version against the old one, and benchmarks the two. regress_without_cases.c stands in for the
 * stored cases where there are none. */
#pragma once

#include "probe/input_source.h"
#include "probe/regress/git_history.h"
#include "results/regress_results.h"

typedef struct RegressOptions {
    const Suite *suite;
    const GitHistory *history; /* must be checked out */
    EngineOptions options;
    uint64_t seed;
    size_t count;

    /* `doing` is "building", "stressing" or the like. */
    void (*on_progress)(void *context, const char *doing, const char *solver);
    void (*on_run)(void *context, const RegressRun *run);
    void (*on_error)(void *context, const char *description);
    void (*on_warning)(void *context, const char *message);
    void *context;
} RegressOptions;

/* Calls on_run for each of the target's solvers that is affected. The records are in `arena`. */
void regress_target(Arena *arena, const RegressOptions *regress, const Target *target);

/* Lists the solvers of the old suite that no longer exist. */
Strings regress_removed(Arena *arena, const RegressOptions *regress);

/* One solver that is being compared with its old version. */
typedef struct ChangedSolver {
    Arena *arena;
    const RegressOptions *regress;
    const Target *target;
    const SourceFile *file;
    EngineOptions options; /* the command's, perhaps with the signature that the solver declares */
    const SourceFile *old_file; /* NULL for a new solver */
    bool fixes_a_case;          /* the new version passes a case that the old one gets wrong */
    RegressRun record;

    /* Only regress_on_generated uses the rest. */
    Session session;
    InputSource source;
    Task *new;
    Task *old;       /* NULL if there is none that can be run */
    Task *reference; /* likewise, and NULL if it is the solver itself */
} ChangedSolver;

/* Fills in the record's `stress`, `is_fix`, `ignores_answers`, `timing`, `notes` and `doubts`. */
void regress_on_generated(ChangedSolver *solver);

/* Fills in the record for a problem that has no cases. Returns false if that does not load. */
bool regress_without_cases(ChangedSolver *solver);
