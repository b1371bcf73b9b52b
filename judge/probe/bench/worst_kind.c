#include "probe/bench/worst_kind.h"

#include "inputs/model/random.h"
#include "process/interrupt.h"

enum {
    /* The kinds are tried at the largest size, and at this many sizes in all, so far apart. */
    TRIED_SIZES = 3,
    SIZES_APART = 4,
    /* Below the largest size, a racer that takes this long on random input is not tried. */
    SLOW_CASE_MS = 150,
    REPEATS = 2,
};

/* A kind stands out if it takes this much longer than random input. */
#define CLEAR_RATIO 1.4
#define CLEAR_DIFFERENCE_MS 0.1

/* What is known of one racer. */
typedef struct Scout {
    Racer *racer;
    InputKind kind;
    Lap lap;      /* on that kind */
    bool is_over; /* it failed, or would at the next size */
} Scout;

typedef LIST_OF(Scout) Scouts;

/* The last sample that is no larger, or NULL. */
static const Sample *sample_up_to(const Racer *racer, size_t size) {
    const Sample *found = NULL;
    FOR_EACH(sample, &racer->samples) {
        found = sample->size <= size ? sample : found;
    }
    return found;
}

static bool stands_out(const Sample *sample, const Sample *random) {
    return sample->call_ms > CLEAR_RATIO * random->call_ms + CLEAR_DIFFERENCE_MS;
}

static bool takes_part(const Scout *scout, size_t size, bool is_largest) {
    const Racer *racer = scout->racer;
    const Sample *random = sample_up_to(racer, size);
    if (scout->is_over || racer->verdict != VERDICT_AC || !random) {
        return false;
    }
    bool got_there = !racer->is_out || racer->samples.items[racer->samples.count - 1].size >= size;
    return got_there && (is_largest || random->case_ms < SLOW_CASE_MS);
}

static bool is_worst(const Scout *scout, const Lap *lap, size_t size) {
    return lap->verdict != VERDICT_AC ||
           (stands_out(&lap->sample, sample_up_to(scout->racer, size)) &&
            lap->sample.call_ms > scout->lap.sample.call_ms);
}

static void try_kind(Race *race, Scout *scout, const Input *input, size_t size) {
    Lap lap = race_lap(race, scout->racer, input);
    /* A short run may be slow by chance, and to repeat it costs less than a needless race. */
    for (size_t i = 0; i < REPEATS && is_worst(scout, &lap, size) && lap.verdict == VERDICT_AC &&
                       lap.sample.case_ms < SLOW_CASE_MS;
         i++) {
        lap = race_lap(race, scout->racer, input);
    }
    if (!interrupt_signal() && is_worst(scout, &lap, size)) {
        scout->kind = race->kind;
        scout->lap = lap;
        scout->is_over = lap.verdict != VERDICT_AC;
    }
}

static bool has_anyone(const Scouts *scouts, size_t size, bool is_largest) {
    FOR_EACH(scout, scouts) {
        if (takes_part(scout, size, is_largest)) {
            return !interrupt_signal();
        }
    }
    return false;
}

static void try_kinds_at(Race *race, Scouts *scouts, size_t size, bool is_largest) {
    SCOPED_ARENA(memory);
    HashSet seen = {0};
    /* A time-out ends the search, so the kind that has been worst so far goes first. */
    InputKind first = scouts->items[0].kind;
    for (size_t i = 0; i < INPUT_KIND_COUNT && has_anyone(scouts, size, is_largest); i++) {
        SCOPED_ARENA(scratch);
        race->kind = (InputKind)((first + i) % INPUT_KIND_COUNT);
        Input input = input_of_kind(&scratch, race->source, &race->racers.items[0].stand,
                                    race->kind, 1, size);
        if (input.end != INPUT_LEGAL || !hash_set_add(&memory, &seen, hash_of_text(input.text)) ||
            race->kind == INPUT_RANDOM) {
            continue;
        }
        FOR_EACH(scout, scouts) {
            if (takes_part(scout, size, is_largest)) {
                try_kind(race, scout, &input, size);
            }
        }
    }
    race->kind = INPUT_RANDOM;
}

static void scout_all(Race *race, Scouts *scouts) {
    SCOPED_ARENA(scratch);
    if (!race_has_kinds(race) || scouts->count == 0) {
        return;
    }
    Sizes sizes = race_sizes(&scratch, race);
    size_t largest = sizes.items[sizes.count - 1];
    for (size_t step = TRIED_SIZES; step-- > 0;) {
        if (step * SIZES_APART >= sizes.count) {
            continue;
        }
        size_t size = sizes.items[sizes.count - 1 - step * SIZES_APART];
        if (race->on_size) {
            race->on_size(race->context, size);
        }
        try_kinds_at(race, scouts, size, size == largest);
        FOR_EACH(scout, scouts) {
            double if_linear_ms = scout->lap.sample.call_ms * (double)largest / (double)size;
            scout->is_over |= scout->lap.sample.case_ms > SLOW_CASE_MS &&
                              if_linear_ms > race->session->loaded.allowance.time_ms;
        }
    }
}

static Scout scout_of(Racer *racer) {
    return (Scout){.racer = racer, .kind = INPUT_RANDOM, .lap.verdict = VERDICT_AC};
}

InputKind race_find_worst_kind(Race *race, Racer *racer) {
    Scout scout = scout_of(racer);
    scout_all(race, &(Scouts){&scout, 1});
    return scout.kind;
}

/* One run may be slow by chance, so the race has the last word. */
static bool did_worse(const Racer *racer, const Racer *before) {
    if (racer->verdict != VERDICT_AC) {
        return true;
    }
    const Sample *last = sample_up_to(racer, sample_up_to(before, SIZE_MAX)->size);
    const Sample *random = last ? sample_up_to(before, last->size) : NULL;
    return random && stands_out(last, random);
}

static void restore(Racer *racer, const Racer *before) {
    Runners stand = racer->stand;
    *racer = *before;
    racer->stand = stand;
}

static void race_kind(Race *race, const Scouts *scouts, InputKind kind) {
    SCOPED_ARENA(scratch);
    LIST_OF(Racer) before = {0};
    FOR_EACH(scout, scouts) {
        LIST_PUSH(&scratch, &before, *scout->racer);
        racer_reset(scout->racer);
        scout->racer->is_out = scout->kind != kind;
        scout->racer->kind = kind;
    }
    Race again = *race;
    again.kind = kind;
    race_run(&again);
    for (size_t i = 0; i < scouts->count; i++) {
        const Scout *scout = &scouts->items[i];
        Racer *racer = scout->racer;
        /* The race stops short of a time-out that the search has already seen. */
        bool has_stopped_short = racer->is_out || !verdict_is_limit(scout->lap.verdict);
        if (scout->lap.verdict != VERDICT_AC && racer->verdict == VERDICT_AC && has_stopped_short) {
            racer_fail(racer, &scout->lap);
        }
        if (scout->kind != kind || interrupt_signal() || !did_worse(racer, &before.items[i])) {
            restore(racer, &before.items[i]);
        }
    }
}

void race_worst_kinds(Race *race) {
    SCOPED_ARENA(scratch);
    Scouts scouts = {0};
    FOR_EACH(racer, &race->racers) {
        LIST_PUSH(&scratch, &scouts, scout_of(racer));
    }
    scout_all(race, &scouts);
    for (InputKind kind = INPUT_RANDOM + 1; kind < INPUT_KIND_COUNT; kind++) {
        bool is_anyones = false;
        FOR_EACH(scout, &scouts) {
            is_anyones |= scout->kind == kind;
        }
        if (is_anyones) {
            race_kind(race, &scouts, kind);
        }
    }
}
