/* Compares each solver that a change affects with its old self: on the cases, on generated inputs,
 * and in time. */
#pragma once

#include "engine/engine.h"
#include "probe/regress/git_history.h"
#include "results/regress_results.h"

typedef struct Regress {
    const Suite *suite;
    const History *history; /* checked out */
    EngineOptions options;
    uint64_t seed;
    size_t count;

    /* `doing` is "building", "stressing" or the like. */
    void (*on_progress)(void *context, const char *doing, const char *solver);
    void (*on_run)(void *context, const RegressRun *run);
    void (*on_error)(void *context, const char *description);
    void (*on_warning)(void *context, const char *message);
    void *context;
} Regress;

/* Reports each of the target's solvers that is affected, if any is. The records are in `arena`. */
void regress_target(Arena *arena, const Regress *regress, const Target *target);

/* The solvers of the old suite that are gone. */
Strings regress_removed(Arena *arena, const Regress *regress);

typedef struct Versions {
    const SourceFile *new;
    const SourceFile *old; /* NULL for a new solver */
    bool mends_a_case;     /* the old one gets a case wrong that the new one passes */
} Versions;

/* Fills in the run's `stress`, `is_fix`, `ignores_answers`, `timing`, `notes` and `doubts`. */
void regress_probe(Arena *arena, const Regress *regress, const Target *target,
                   const Versions *versions, RegressRun *run);
