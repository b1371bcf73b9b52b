#include "probe/pace.h"

/* Between the noise of a busy machine's least times, and a slowdown of three that is diluted by
 * what both versions spend alike. */
#define CLEAR_RATIO 1.7

/* A few page faults or cache misses can differ by this much. */
#define CLEAR_DIFFERENCE_MS 0.02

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
    if (passed && passed->case_ms * CLEAR_RATIO < race->session->loaded.allowance.time_ms) {
        return (Timing){PACE_TIMES_OUT, passed->size, passed->call_ms, 0};
    }
    Timing timing = {PACE_NOT_TIMED, 0, 0, 0};
    FOR_EACH(sample, &new->samples) {
        const Sample *before = sample_at(old, sample->size);
        if (before) {
            timing =
                (Timing){pace_of(before, sample), sample->size, before->call_ms, sample->call_ms};
        }
    }
    return timing;
}

Timing pace_compare(Race *race) {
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
