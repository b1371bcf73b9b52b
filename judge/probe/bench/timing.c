#include "probe/bench/timing.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "process/interrupt.h"

enum {
    MOST_SIZES = 16,
    SEEDS_PER_SIZE = 8,
    MOST_ROUNDS = 15,
    /* A racer is not sent to a size that would take it longer than this. */
    LONGEST_CASE_MS = 1200,
    /* A runtime's start is not charged, but it is waited for. */
    START_MS = 25,
};

/* The shortest time that a clock's own cost lets one tell. */
#define LEAST_MS 0.0002

/* How often to run an input: until the time is spent, within bounds. */
typedef struct Effort {
    size_t fewest_rounds;
    size_t most_rounds;
    double budget_ms;
} Effort;

static const Effort surveying = {2, 5, 100};
static const Effort confirming = {5, MOST_ROUNDS, 1500};

/* One racer's rounds on one input. */
typedef struct Laps {
    double call_ms[MOST_ROUNDS];
    size_t count;
    double spent_ms;
    Sample sample;
} Laps;

void race_enter(Race *race, Task *task) {
    solver_time_calls(&task->arena, &task->solver);
    LIST_PUSH(race->arena, &race->racers,
              (Racer){.task = task, .stand = task_runners(task), .verdict = VERDICT_AC});
}

void race_close(Race *race) {
    FOR_EACH(racer, &race->racers) {
        runners_close(&racer->stand);
    }
}

/* Sizes double, or grow faster where there is far to go. A short range is for solvers that may be
 * exponential, and is walked in even steps. */
Sizes race_sizes(Arena *arena, const Race *race) {
    SizeRange range = race->source->sizes;
    double smallest = (double)MAX(range.smallest, 1);
    double largest = fmax((double)range.largest, smallest);
    bool is_short = largest <= 4 * MOST_SIZES;
    double factor =
        fmax(largest < 2000 ? M_SQRT2 : 2, pow(largest / smallest, 1.0 / (MOST_SIZES - 1)));
    Sizes sizes = {0};
    for (int below = MOST_SIZES - 1; below >= 0; below--) {
        double size =
            is_short ? largest - below * ceil(largest / MOST_SIZES) : largest / pow(factor, below);
        size_t whole = (size_t)llround(fmax(size, smallest));
        if (sizes.count == 0 || whole > sizes.items[sizes.count - 1]) {
            LIST_PUSH(arena, &sizes, whole);
        }
    }
    return sizes;
}

static bool make_input(Arena *arena, Race *race, size_t size, Input *input) {
    Runners *stand = &race->racers.items[0].stand;
    *input = (Input){.end = INPUT_ILLEGAL};
    for (uint64_t seed = 1; seed <= SEEDS_PER_SIZE && input->end == INPUT_ILLEGAL; seed++) {
        *input = input_of_kind(arena, race->source, stand, race->kind, seed, size);
    }
    if (input->end != INPUT_LEGAL && !interrupt_signal()) {
        race->stop = string_printf(race->arena, "no input of size %zu could be made: %s", size,
                                   input->message);
        race->is_broken = input->end == INPUT_BROKEN;
    }
    return input->end == INPUT_LEGAL;
}

bool race_has_kinds(const Race *race) {
    return race->source->constraints && !race->source->is_generated;
}

Lap race_lap(Race *race, Racer *racer, const Input *input) {
    SCOPED_ARENA(scratch);
    Case test = case_make(race->session->problem, input->text, NULL);
    Trial trial = task_answer_case(&scratch, &racer->stand, &test);
    Lap lap = {.verdict = trial.finding.verdict, .sample.size = MAX(input->size, 1)};
    if (lap.verdict != VERDICT_AC) {
        lap.message = string_copy(race->arena, trial.finding.message);
        return lap;
    }
    const RunOutcome *outcome = &trial.execution.outcome;
    bool is_program = racer->task->solver.plan.kind == PLAN_PROGRAM;
    double call_ms = (double)trial.execution.reply.call_ns / 1e6;
    lap.sample.case_ms = (double)outcome->cpu_us / 1e3;
    lap.sample.call_ms = fmax(is_program ? lap.sample.case_ms : call_ms, LEAST_MS);
    lap.sample.memory_kb = outcome->peak_kb;
    return lap;
}

void racer_fail(Racer *racer, const Lap *lap) {
    racer->is_out = true;
    racer->verdict = lap->verdict;
    racer->message = lap->message;
    racer->failed_size = lap->sample.size;
}

void racer_reset(Racer *racer) {
    *racer = (Racer){.task = racer->task, .stand = racer->stand, .verdict = VERDICT_AC};
}

static void run_lap(Race *race, Racer *racer, const Input *input, Laps *laps) {
    Lap lap = race_lap(race, racer, input);
    if (interrupt_signal()) {
        return;
    }
    if (lap.verdict != VERDICT_AC) {
        racer_fail(racer, &lap);
        return;
    }
    Sample *least = &laps->sample;
    *least = laps->count ? *least : lap.sample;
    least->case_ms = fmin(least->case_ms, lap.sample.case_ms);
    least->memory_kb = MIN(least->memory_kb, lap.sample.memory_kb);
    laps->call_ms[laps->count++] = lap.sample.call_ms;
    bool has_started = racer->task->solver.launch.mode == RUN_HOST_SHARED;
    laps->spent_ms += lap.sample.case_ms + (has_started ? START_MS : 0);
}

static int by_time(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void keep_sample(Race *race, Racer *racer, size_t size, Laps *laps) {
    qsort(laps->call_ms, laps->count, sizeof *laps->call_ms, by_time);
    laps->sample.size = size;
    laps->sample.call_ms = laps->call_ms[0];
    laps->sample.median_ms = laps->call_ms[laps->count / 2];
    while (racer->samples.count && racer->samples.items[racer->samples.count - 1].size >= size) {
        racer->samples.count--;
    }
    LIST_PUSH(race->arena, &racer->samples, laps->sample);
}

static void run_heat(Race *race, const Input *input, const Effort *effort) {
    SCOPED_ARENA(scratch);
    size_t count = race->racers.count;
    Laps *laps = arena_alloc(&scratch, count * sizeof *laps);
    for (size_t round = 0; round < effort->most_rounds && !interrupt_signal(); round++) {
        for (size_t turn = 0; turn < count; turn++) {
            /* Each round starts with another racer. */
            size_t i = (round + turn) % count;
            bool has_time = round < effort->fewest_rounds || laps[i].spent_ms < effort->budget_ms;
            if (!race->racers.items[i].is_out && has_time) {
                run_lap(race, &race->racers.items[i], input, &laps[i]);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!race->racers.items[i].is_out && laps[i].count) {
            keep_sample(race, &race->racers.items[i], MAX(input->size, 1), &laps[i]);
        }
    }
}

/* It expects the next step to multiply the time as the last one did. */
static bool retire_the_slow(Race *race) {
    bool is_anyone_left = false;
    FOR_EACH(racer, &race->racers) {
        if (racer->samples.count >= 2) {
            const Sample *last = &racer->samples.items[racer->samples.count - 1];
            racer->is_out |=
                last->case_ms * last->case_ms / fmax(last[-1].case_ms, LEAST_MS) > LONGEST_CASE_MS;
        }
        is_anyone_left |= !racer->is_out;
    }
    return is_anyone_left;
}

void race_run(Race *race) {
    Sizes sizes = race_sizes(race->arena, race);
    SCOPED_ARENA(memory);
    Text previous = {0};
    for (size_t i = 0; i < sizes.count && retire_the_slow(race) && !interrupt_signal(); i++) {
        SCOPED_ARENA(scratch);
        Input input;
        if (race->on_size) {
            race->on_size(race->context, sizes.items[i]);
        }
        race->stop = NULL;
        bool is_made = make_input(&scratch, race, sizes.items[i], &input);
        if (!is_made && input.end != INPUT_ILLEGAL) {
            return;
        }
        /* A generator that caps its size repeats itself from there on. */
        if (is_made && !(previous.data && text_equal(input.text, previous))) {
            race->largest_size = MAX(race->largest_size, input.size);
            run_heat(race, &input, &surveying);
            previous = (Text){text_copy(&memory, input.text), input.text.size};
        }
    }
}

void race_on(Race *race, const Input *input) {
    FOR_EACH(racer, &race->racers) {
        racer->is_out = false;
        racer->verdict = VERDICT_AC;
    }
    run_heat(race, input, &confirming);
}

void race_repeat(Race *race, size_t size) {
    SCOPED_ARENA(scratch);
    Input input;
    if (make_input(&scratch, race, size, &input)) {
        race_on(race, &input);
    }
}
