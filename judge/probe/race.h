/* Times solvers on the same inputs of growing size. They take turns, one at a time, so that a busy
 * moment falls on all of them alike. */
#pragma once

#include "probe/input_source.h"
#include "results/bench_results.h"

typedef struct Racer {
    Task *task; /* built */
    Stand stand;
    Samples samples;
    bool is_out; /* it failed, or the next size would take it too long */

    /* AC, or how it failed. */
    Verdict verdict;
    const char *message;
    size_t failed_size;
} Racer;

typedef struct Race {
    Arena *arena;
    Session *session;
    const InputSource *source; /* with no obstacle, except for race_on */
    LIST_OF(Racer) racers;

    /* Optional. */
    void (*on_size)(void *context, size_t size);
    void *context;

    size_t largest_size; /* of the inputs that were made */
    const char *stop;    /* why no larger input could be made, or NULL */
    bool is_broken;      /* that was the fault of the generator or the validator */
} Race;

void race_enter(Race *race, Task *task);
void race_close(Race *race);

/* Goes up through the sizes until no racer is left. */
void race_run(Race *race);

/* Times every racer on one input many times, and replaces its last sample. A racer that has failed
 * gets another try. */
void race_on(Race *race, const Input *input);

/* The same, on the input of that size. */
void race_repeat(Race *race, size_t size);
