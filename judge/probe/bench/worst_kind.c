/* Looks for the kind of input, such as sorted or all equal, that is slowest for each solver.
 * Benchmarking every kind would take many times as long, so each is first run once at three sizes.
 * Only a kind that stands out there is benchmarked in full. */
#include "inputs/model/random.h"
#include "probe/bench/timing.h"
#include "process/interrupt.h"

enum {
    /* Kinds are tried at this many sizes, which end at the largest and are this many steps
     * apart. */
    TRIED_SIZES = 3,
    SIZES_APART = 4,
    /* Below the largest size, a solver that takes this long on a random input is not tried. */
    SLOW_CASE_MS = 150,
    REPEATS = 2,
};

/* A kind stands out if it takes this much longer than random input. */
#define CLEAR_RATIO 1.4
#define CLEAR_DIFFERENCE_MS 0.1

/* The slowest kind so far for one solver. */
typedef struct WorstKind {
    TimedSolver *timed;
    InputKind kind;
    TimedRun run; /* its run on that kind */
    bool is_over; /* it failed, or would at the next size */
} WorstKind;

typedef LIST_OF(WorstKind) WorstKinds;

/* The last sample whose size is at most `size`, or NULL. */
static const Sample *sample_up_to(const TimedSolver *timed, size_t size) {
    const Sample *found = NULL;
    FOR_EACH(sample, &timed->samples) {
        found = sample->size <= size ? sample : found;
    }
    return found;
}

static bool stands_out(const Sample *sample, const Sample *random) {
    return sample->call_ms > CLEAR_RATIO * random->call_ms + CLEAR_DIFFERENCE_MS;
}

static bool is_worth_trying(const WorstKind *worst, size_t size, bool is_largest) {
    const TimedSolver *timed = worst->timed;
    const Sample *random = sample_up_to(timed, size);
    if (worst->is_over || timed->verdict != VERDICT_AC || !random) {
        return false;
    }
    bool got_there = !timed->is_out || timed->samples.items[timed->samples.count - 1].size >= size;
    return got_there && (is_largest || random->case_ms < SLOW_CASE_MS);
}

static bool is_worst(const WorstKind *worst, const TimedRun *run, size_t size) {
    return run->verdict != VERDICT_AC ||
           (stands_out(&run->sample, sample_up_to(worst->timed, size)) &&
            run->sample.call_ms > worst->run.sample.call_ms);
}

static void try_kind(Benchmark *benchmark, WorstKind *worst, const Input *input, size_t size) {
    TimedRun run = benchmark_run_once(benchmark, worst->timed, input);
    /* A short run may be slow by chance, and a repeat costs less than a needless benchmark. */
    for (size_t i = 0; i < REPEATS && is_worst(worst, &run, size) && run.verdict == VERDICT_AC &&
                       run.sample.case_ms < SLOW_CASE_MS;
         i++) {
        run = benchmark_run_once(benchmark, worst->timed, input);
    }
    if (!interrupt_signal() && is_worst(worst, &run, size)) {
        worst->kind = benchmark->kind;
        worst->run = run;
        worst->is_over = run.verdict != VERDICT_AC;
    }
}

static bool is_any_worth_trying(const WorstKinds *all, size_t size, bool is_largest) {
    return !interrupt_signal() && LIST_ANY(worst, all, is_worth_trying(worst, size, is_largest));
}

static void try_kinds_at(Benchmark *benchmark, WorstKinds *all, size_t size, bool is_largest) {
    SCOPED_ARENA(memory);
    HashSet seen = {0};
    /* A time-out ends the search, so the kind that has been worst so far goes first. */
    InputKind first = all->items[0].kind;
    for (size_t i = 0; i < INPUT_KIND_COUNT && is_any_worth_trying(all, size, is_largest); i++) {
        SCOPED_ARENA(scratch);
        benchmark->kind = (InputKind)((first + i) % INPUT_KIND_COUNT);
        Input input = input_of_kind(&scratch, benchmark->source,
                                    &benchmark->solvers.items[0].runners, benchmark->kind, 1, size);
        if (input.status != INPUT_LEGAL ||
            !hash_set_add(&memory, &seen, hash_of_text(input.text)) ||
            benchmark->kind == INPUT_RANDOM) {
            continue;
        }
        FOR_EACH(worst, all) {
            if (is_worth_trying(worst, size, is_largest)) {
                try_kind(benchmark, worst, &input, size);
            }
        }
    }
    benchmark->kind = INPUT_RANDOM;
}

static void try_all_sizes(Benchmark *benchmark, WorstKinds *all) {
    SCOPED_ARENA(scratch);
    if (!benchmark_has_kinds(benchmark) || all->count == 0) {
        return;
    }
    BenchSizes sizes = benchmark_sizes(&scratch, benchmark);
    size_t largest = sizes.items[sizes.count - 1];
    for (size_t step = TRIED_SIZES; step-- > 0;) {
        if (step * SIZES_APART >= sizes.count) {
            continue;
        }
        size_t size = sizes.items[sizes.count - 1 - step * SIZES_APART];
        if (benchmark->on_size) {
            benchmark->on_size(benchmark->context, size);
        }
        try_kinds_at(benchmark, all, size, size == largest);
        FOR_EACH(worst, all) {
            double if_linear_ms = worst->run.sample.call_ms * (double)largest / (double)size;
            worst->is_over |= worst->run.sample.case_ms > SLOW_CASE_MS &&
                              if_linear_ms > benchmark->session->loaded.limits.time_ms;
        }
    }
}

InputKind benchmark_find_worst_kind(Benchmark *benchmark, TimedSolver *timed) {
    WorstKind worst = {.timed = timed, .kind = INPUT_RANDOM, .run.verdict = VERDICT_AC};
    try_all_sizes(benchmark, &(WorstKinds){&worst, 1});
    return worst.kind;
}

/* A single run may be slow by chance, so the full benchmark decides. */
static bool did_worse(const TimedSolver *timed, const TimedSolver *before) {
    if (timed->verdict != VERDICT_AC) {
        return true;
    }
    const Sample *last = sample_up_to(timed, sample_up_to(before, SIZE_MAX)->size);
    const Sample *random = last ? sample_up_to(before, last->size) : NULL;
    return random && stands_out(last, random);
}

static void restore(TimedSolver *timed, const TimedSolver *before) {
    Runners runners = timed->runners;
    *timed = *before;
    timed->runners = runners;
}

static void benchmark_kind(Benchmark *benchmark, const WorstKinds *all, InputKind kind) {
    SCOPED_ARENA(scratch);
    LIST_OF(TimedSolver) before = {0};
    FOR_EACH(worst, all) {
        LIST_PUSH(&scratch, &before, *worst->timed);
        timed_solver_reset(worst->timed);
        worst->timed->is_out = worst->kind != kind;
        worst->timed->kind = kind;
    }
    Benchmark again = *benchmark;
    again.kind = kind;
    benchmark_run(&again);
    for (size_t i = 0; i < all->count; i++) {
        const WorstKind *worst = &all->items[i];
        TimedSolver *timed = worst->timed;
        /* The benchmark may drop the solver before the size at which it is known to fail. */
        bool has_stopped_short = timed->is_out || !verdict_is_limit(worst->run.verdict);
        if (worst->run.verdict != VERDICT_AC && timed->verdict == VERDICT_AC && has_stopped_short) {
            timed_solver_fail(timed, &worst->run);
        }
        if (worst->kind != kind || interrupt_signal() || !did_worse(timed, &before.items[i])) {
            restore(timed, &before.items[i]);
        }
    }
}

void benchmark_run_worst_kinds(Benchmark *benchmark) {
    SCOPED_ARENA(scratch);
    WorstKinds all = {0};
    FOR_EACH(timed, &benchmark->solvers) {
        LIST_PUSH(&scratch, &all,
                  {.timed = timed, .kind = INPUT_RANDOM, .run.verdict = VERDICT_AC});
    }
    try_all_sizes(benchmark, &all);
    for (InputKind kind = INPUT_RANDOM + 1; kind < INPUT_KIND_COUNT; kind++) {
        if (LIST_ANY(worst, &all, worst->kind == kind)) {
            benchmark_kind(benchmark, &all, kind);
        }
    }
}
