/* Times solvers on the same inputs of growing size. They take turns, one at a time, so that a busy
 * moment falls on all of them alike. */
#pragma once

#include "probe/input_source.h"
#include "results/bench_results.h"

typedef struct Racer {
    Task *task; /* built */
    Runners stand;
    InputKind kind; /* of the inputs that the rest is about */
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
    InputKind kind; /* of the inputs that are made */

    /* Optional. */
    void (*on_size)(void *context, size_t size);
    void *context;

    size_t largest_size; /* of the inputs that were made */
    const char *stop;    /* why no larger input could be made, or NULL */
    bool is_broken;      /* that was the fault of the generator or the validator */
} Race;

void race_enter(Race *race, Task *task);
void race_close(Race *race);

typedef LIST_OF(size_t) Sizes;

/* Those that a race goes through, in order; at least one. */
Sizes race_sizes(Arena *arena, const Race *race);

/* Whether inputs of other kinds than INPUT_RANDOM can be made. */
bool race_has_kinds(const Race *race);

/* One run of one racer. */
typedef struct Lap {
    Verdict verdict;
    const char *message; /* unless it is AC */
    Sample sample;       /* with only its size, unless it is AC */
} Lap;

/* It leaves the racer's samples and verdict alone. After an interrupt the lap means nothing. */
Lap race_lap(Race *race, Racer *racer, const Input *input);

void racer_fail(Racer *racer, const Lap *lap);

/* Forgets its samples and its verdict. */
void racer_reset(Racer *racer);

/* Goes up through the sizes until no racer is left. */
void race_run(Race *race);

/* Times every racer on one input many times, and replaces its last sample. A racer that has failed
 * gets another try. */
void race_on(Race *race, const Input *input);

/* The same, on the input of that size. */
void race_repeat(Race *race, size_t size);
