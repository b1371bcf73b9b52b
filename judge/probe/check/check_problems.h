/* `judge check` finds out whether problems are sound: their cases are legal, their solvers pass,
 * and the solvers in wrong/ are rejected. */
#pragma once

#include "engine/engine.h"
#include "results/check_results.h"

typedef struct CheckObserver {
    Observer engine; /* its on_run is not called */
    void (*on_checked)(void *context, const CheckedProblem *checked);
} CheckObserver;

/* Adds each problem's reference and wrong/ solvers to its target, and checks it. Results and errors
 * come in the suite's order. After an interrupt, the problems that were not checked in full are
 * left out. */
CheckResults check_problems(Arena *arena, const Suite *suite, Targets *targets,
                            const EngineOptions *options, const CheckObserver *observer);
