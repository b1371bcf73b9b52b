/* `judge check`: whether problems are sound. */
#pragma once

#include "engine/engine.h"
#include "results/check_results.h"

typedef struct CheckObserver {
    Observer engine; /* its on_run is not called */
    void (*on_checkup)(void *context, const Checkup *checkup);
} CheckObserver;

/* Adds each problem's reference and wrong/ solvers to its target. Checkups and errors come in the
 * suite's order. After an interrupt, the problems that were not checked in full are left out. */
Soundness check_problems(Arena *arena, const Suite *suite, Targets *targets,
                         const EngineOptions *options, const CheckObserver *observer);
