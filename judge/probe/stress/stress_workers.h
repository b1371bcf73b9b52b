/* Tries a hunt's inputs on all workers, with the outcome of trying them one after another. Workers
 * run ahead, and their duels are taken in order. */
#pragma once

#include "probe/stress/differential.h"

/* All that a duel depends on, apart from its index. */
typedef struct Course {
    InputSeries hunt;
    size_t most_bytes; /* as for duel_run */
} Course;

typedef struct Sweep {
    Ring *ring; /* the calling thread's, which is one of the workers */
    Course course;

    /* Takes each duel in order, on any thread but on one at a time, and says whether to go on. It
     * may adopt `memory`, which holds the duel. If it changes the course, the duels that ran ahead
     * are run again. */
    bool (*take)(void *context, const Duel *duel, Arena *memory, Course *course);

    /* Called on the calling thread after each of its duels, and never during `take`. */
    void (*on_pause)(void *context);
    void *context;
} Sweep;

/* An interrupt ends it, and no duel that it may have cut short is taken. */
void sweep_run(Sweep *sweep);
