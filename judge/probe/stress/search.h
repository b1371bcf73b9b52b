/* One solver's hunt while it lasts. stress.c finds a counterexample, and reduce.c shrinks it. */
#pragma once

#include "probe/stress/stress_workers.h"

typedef struct Pursuit {
    const Stress *stress;
    Ring ring;
    Course course;
    size_t overruns; /* how often the other solver went over a limit */
    StressProgress progress;
    int64_t shown_at_us;

    Duel best; /* the smallest failure so far, in `best_memory` */
    Arena best_memory;

    size_t work; /* spent on shrinking */
    int64_t cpu_us;
} Pursuit;

/* Spares the other solver, and the generator, inputs like one that was too much for it. */
void pursuit_adjust_course(Pursuit *pursuit, const Duel *duel, Course *course);

/* Makes the failure the best one, and adopts the memory that holds it. */
void pursuit_keep(Pursuit *pursuit, const Duel *duel, Arena *memory);

/* Reports progress, if that is due. `context` is a Pursuit. */
void pursuit_show_progress(void *context);

/* Shrinks the best failure. True if it ended because nothing smaller was found. */
bool pursuit_reduce(Pursuit *pursuit);
