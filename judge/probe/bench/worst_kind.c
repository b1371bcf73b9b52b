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
    TimedRun run;       /* its run on that kind */
    bool is_over;       /* it failed, or would at the next size */
    TimedSolver before; /* what to restore if a full benchmark does not confirm a kind */
} WorstKind;

typedef LIST_OF(WorstKind) WorstKinds;

static bool stands_out(const Sample *sample, const Sample *random) {
    return sample->call_ms > CLEAR_RATIO * random->call_ms + CLEAR_DIFFERENCE_MS;
}

static bool is_worth_trying(const WorstKind *worst, size_t size, bool is_largest) {
    const TimedSolver *timed = worst->timed;
    const Sample *random = samples_up_to(&timed->samples, size);
    if (worst->is_over || timed->failure.verdict != VERDICT_AC || !random || interrupt_signal()) {
        return false;
    }
    bool got_there = !timed->is_out || samples_up_to(&timed->samples, SIZE_MAX)->size >= size;
    return got_there && (is_largest || random->case_ms < SLOW_CASE_MS);
}

static bool is_worst(const WorstKind *worst, const TimedRun *run, size_t size) {
    return run->verdict != VERDICT_AC ||
           (stands_out(&run->sample, samples_up_to(&worst->timed->samples, size)) &&
            run->sample.call_ms > worst->run.sample.call_ms);
}

static void try_kind(Benchmark *benchmark, WorstKind *worst, InputKind kind, const Input *input,
                     size_t size) {
    TimedRun run = benchmark_run_once(benchmark, worst->timed, input);
    /* A short run may be slow by chance, and a repeat costs less than a needless benchmark. */
    for (size_t i = 0; i < REPEATS && is_worst(worst, &run, size) && run.verdict == VERDICT_AC &&
                       run.sample.case_ms < SLOW_CASE_MS;
         i++) {
        run = benchmark_run_once(benchmark, worst->timed, input);
    }
    if (!interrupt_signal() && is_worst(worst, &run, size)) {
        worst->kind = kind;
        worst->run = run;
        worst->is_over = run.verdict != VERDICT_AC;
    }
}

static void try_kinds_at(Benchmark *benchmark, WorstKinds *all, size_t size, bool is_largest) {
    SCOPED_ARENA(memory);
    HashSet seen = {0};
    /* A time-out ends the search, so the kind that has been worst so far goes first. */
    InputKind first = all->items[0].kind;
    for (size_t i = 0;
         i < INPUT_KIND_COUNT && LIST_ANY(worst, all, is_worth_trying(worst, size, is_largest));
         i++) {
        SCOPED_ARENA(scratch);
        InputKind kind = (InputKind)((first + i) % INPUT_KIND_COUNT);
        Runners *runners = benchmark->solvers.items[0].runners;
        Input input = input_of_kind(&scratch, benchmark->source, runners, kind, 1, size);
        bool is_new =
            input.status == INPUT_LEGAL && hash_set_add(&memory, &seen, hash_of_text(input.text));
        FOR_EACH(worst, all) {
            if (is_new && kind != INPUT_RANDOM && is_worth_trying(worst, size, is_largest)) {
                try_kind(benchmark, worst, kind, &input, size);
            }
        }
    }
}

/* Finds the worst kind for each solver from index `first` on. */
static WorstKinds find_worst_kinds(Arena *arena, Benchmark *benchmark, size_t first) {
    WorstKinds all = {0};
    for (size_t i = first; i < benchmark->solvers.count; i++) {
        TimedSolver *timed = &benchmark->solvers.items[i];
        LIST_PUSH(arena, &all, {timed, INPUT_RANDOM, .run.verdict = VERDICT_AC});
    }
    if (!benchmark_has_kinds(benchmark) || all.count == 0) {
        return all;
    }
    BenchSizes sizes = benchmark_sizes(arena, benchmark);
    size_t largest = sizes.items[sizes.count - 1];
    for (size_t step = TRIED_SIZES; step-- > 0;) {
        if (step * SIZES_APART >= sizes.count) {
            continue;
        }
        size_t size = sizes.items[sizes.count - 1 - step * SIZES_APART];
        if (benchmark->on_size) {
            benchmark->on_size(benchmark->context, size);
        }
        try_kinds_at(benchmark, &all, size, size == largest);
        FOR_EACH(worst, &all) {
            double if_linear_ms = worst->run.sample.call_ms * (double)largest / (double)size;
            worst->is_over |= worst->run.sample.case_ms > SLOW_CASE_MS &&
                              if_linear_ms > benchmark->session->loaded.limits.time_ms;
        }
    }
    return all;
}

InputKind benchmark_find_worst_kind(Benchmark *benchmark) {
    SCOPED_ARENA(scratch);
    return find_worst_kinds(&scratch, benchmark, benchmark->solvers.count - 1).items[0].kind;
}

static bool is_slower(const Samples *samples, const Samples *of_random) {
    const Sample *last = samples_up_to(samples, samples_up_to(of_random, SIZE_MAX)->size);
    const Sample *random = last ? samples_up_to(of_random, last->size) : NULL;
    return random && stands_out(last, random);
}

/* A single run may be slow by chance, so a full benchmark decides whether the kind is worse. */
static void benchmark_kind(Benchmark *benchmark, WorstKinds *all, InputKind kind) {
    FOR_EACH(worst, all) {
        worst->before = *worst->timed;
        timed_solver_reset(worst->timed);
        worst->timed->is_out = worst->kind != kind;
        worst->timed->kind = kind;
    }
    Benchmark again = *benchmark;
    again.kind = kind;
    benchmark_run(&again);
    FOR_EACH(worst, all) {
        TimedSolver *timed = worst->timed;
        /* The benchmark may drop the solver before the size at which it is known to fail. */
        bool has_stopped_short = timed->is_out || !verdict_is_limit(worst->run.verdict);
        if (worst->run.verdict != VERDICT_AC && timed->failure.verdict == VERDICT_AC &&
            has_stopped_short) {
            timed->failure = worst->run;
            timed->is_out = true;
        }
        if (worst->kind != kind || interrupt_signal() ||
            (timed->failure.verdict == VERDICT_AC &&
             !is_slower(&timed->samples, &worst->before.samples))) {
            *timed = worst->before;
        }
    }
}

void benchmark_run_worst_kinds(Benchmark *benchmark) {
    SCOPED_ARENA(scratch);
    WorstKinds all = find_worst_kinds(&scratch, benchmark, 0);
    for (InputKind kind = INPUT_RANDOM + 1; kind < INPUT_KIND_COUNT; kind++) {
        if (LIST_ANY(worst, &all, worst->kind == kind)) {
            benchmark_kind(benchmark, &all, kind);
        }
    }
}
