#include "probe/regress/pace.h"

#include <math.h>

#include "probe/bench/worst_kind.h"

/* Between the noise of a busy machine's least times, and a slowdown of three that is diluted by
 * what both versions spend alike. */
#define CLEAR_RATIO 1.7

/* A few page faults or cache misses can differ by this much. */
#define CLEAR_DIFFERENCE_MS 0.02

/* A case may be so small that it times little but the start of a process. */
#define CLEAR_CASE_DIFFERENCE_MS 2

static bool is_clearly_longer(const Sample *longer, const Sample *shorter) {
    return longer->call_ms > CLEAR_RATIO * shorter->call_ms &&
           longer->call_ms > shorter->call_ms + CLEAR_DIFFERENCE_MS;
}

Pace pace_of(const Sample *old, const Sample *new) {
    if (is_clearly_longer(new, old)) {
        return PACE_SLOWER;
    }
    return is_clearly_longer(old, new) ? PACE_FASTER : PACE_SAME;
}

bool pace_has_room(double case_ms, const Session *session) {
    return case_ms * CLEAR_RATIO < session->loaded.allowance.time_ms;
}

static const Sample *sample_at(const Racer *racer, size_t size) {
    FOR_EACH(sample, &racer->samples) {
        if (sample->size == size) {
            return sample;
        }
    }
    return NULL;
}

/* By the largest size that both reached, since that is where time matters. A time-out counts where
 * the old version had room to spare. */
static Timing read_race(const Race *race) {
    const Racer *old = &race->racers.items[0];
    const Racer *new = &race->racers.items[1];
    const Sample *passed = new->verdict == VERDICT_TLE ? sample_at(old, new->failed_size) : NULL;
    if (passed && pace_has_room(passed->case_ms, race->session)) {
        return (Timing){.pace = PACE_TIMES_OUT, .size = passed->size, .old_ms = passed->call_ms};
    }
    Timing timing = {.pace = PACE_NOT_TIMED};
    FOR_EACH(sample, &new->samples) {
        const Sample *before = sample_at(old, sample->size);
        if (before) {
            timing = (Timing){
                .pace = pace_of(before, sample),
                .size = sample->size,
                .old_ms = before->call_ms,
                .new_ms = sample->call_ms,
            };
        }
    }
    return timing;
}

static Timing compare_on_kind(Race *race) {
    race_run(race);
    Timing first = read_race(race);
    /* A few rounds can miss a slowdown as well as make one up, so any doubt is looked into. */
    bool is_in_doubt =
        first.new_ms > first.old_ms * (1 + CLEAR_RATIO) / 2 || first.pace > PACE_SAME;
    if (!is_in_doubt) {
        return first;
    }
    race_repeat(race, first.size);
    return read_race(race);
}

Timing pace_compare(Race *race) {
    Timing on_random = compare_on_kind(race);
    if (on_random.pace >= PACE_SLOWER) {
        return on_random;
    }
    InputKind kind = race_find_worst_kind(race, &race->racers.items[1]);
    if (kind == INPUT_RANDOM) {
        return on_random;
    }
    FOR_EACH(racer, &race->racers) {
        racer_reset(racer);
    }
    race->kind = kind;
    Timing on_worst = compare_on_kind(race);
    on_worst.kind = input_kind_name(race->arena, race->source->constraints, kind);
    return on_worst.pace >= PACE_SLOWER ? on_worst : on_random;
}

static Timing time_case(Race *race, const Input *input) {
    race_on(race, input);
    Timing timing = read_race(race);
    bool is_slight = fabs(timing.new_ms - timing.old_ms) < CLEAR_CASE_DIFFERENCE_MS;
    timing.pace = timing.pace > PACE_SAME && is_slight ? PACE_SAME : timing.pace;
    return timing;
}

Timing pace_compare_on(Race *race, const Case *test) {
    SCOPED_ARENA(scratch);
    CaseData data;
    if (!case_read(&scratch, test, &data, &(Error){.arena = &scratch})) {
        return (Timing){.pace = PACE_NOT_TIMED};
    }
    Input input = {.end = INPUT_LEGAL, .text = data.input, .size = data.input.size};
    Timing timing = time_case(race, &input);
    if (timing.pace >= PACE_SLOWER) {
        timing = time_case(race, &input);
    }
    timing.case_name = string_copy(race->arena, test->name);
    return timing;
}
