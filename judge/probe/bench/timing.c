#include "probe/bench/timing.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "process/interrupt.h"

enum {
    MOST_SIZES = 16,
    SEEDS_PER_SIZE = 8,
    MOST_ROUNDS = 15,
    /* A solver drops out before a size that would take it longer than this. */
    LONGEST_CASE_MS = 1200,
    /* Starting a runtime is not in a case's time, but it counts against the budget for repeats. */
    START_MS = 25,
};

/* Shorter times are lost in the cost of reading the clock. */
#define LEAST_MS 0.0002

/* How often to repeat an input: until the budget is spent, within the bounds on rounds. */
typedef struct RepeatBudget {
    size_t fewest_rounds;
    size_t most_rounds;
    double budget_ms;
} RepeatBudget;

static const RepeatBudget first_look = {2, 5, 100};
static const RepeatBudget confirming = {5, MOST_ROUNDS, 1500};

/* One solver's repeated runs on one input. */
typedef struct RepeatedRuns {
    double call_ms[MOST_ROUNDS];
    size_t count;
    double spent_ms;
    Sample sample;
} RepeatedRuns;

void benchmark_add(Benchmark *benchmark, Task *task) {
    solver_time_calls(&task->arena, &task->solver);
    Runners *runners = ARENA_NEW(benchmark->arena, Runners);
    *runners = task_runners(task);
    LIST_PUSH(benchmark->arena, &benchmark->solvers,
              {task, runners, .failure.verdict = VERDICT_AC});
}

void benchmark_close(Benchmark *benchmark) {
    FOR_EACH(timed, &benchmark->solvers) {
        runners_close(timed->runners);
    }
}

/* Sizes grow by a constant factor, of at least 2 for a long range. A short range suggests that
 * solvers may be exponential, so it is covered in equal steps. */
BenchSizes benchmark_sizes(Arena *arena, const Benchmark *benchmark) {
    SizeRange range = benchmark->source->sizes;
    double smallest = (double)MAX(range.smallest, 1);
    double largest = fmax((double)range.largest, smallest);
    bool is_short = largest <= 4 * MOST_SIZES;
    double factor =
        fmax(largest < 2000 ? M_SQRT2 : 2, pow(largest / smallest, 1.0 / (MOST_SIZES - 1)));
    BenchSizes sizes = {0};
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

static bool make_input(Arena *arena, Benchmark *benchmark, size_t size, Input *input) {
    Runners *runners = benchmark->solvers.items[0].runners;
    *input = (Input){.status = INPUT_ILLEGAL};
    for (uint64_t seed = 1; seed <= SEEDS_PER_SIZE && input->status == INPUT_ILLEGAL; seed++) {
        *input = input_of_kind(arena, benchmark->source, runners, benchmark->kind, seed, size);
    }
    if (input->status != INPUT_LEGAL && !interrupt_signal()) {
        benchmark->stop = string_printf(benchmark->arena, "no input of size %zu could be made: %s",
                                        size, input->message);
        benchmark->is_broken = input->status == INPUT_BROKEN;
    }
    return input->status == INPUT_LEGAL;
}

bool benchmark_has_kinds(const Benchmark *benchmark) {
    return benchmark->source->constraints && !benchmark->source->has_generator;
}

TimedRun benchmark_run_once(Benchmark *benchmark, TimedSolver *timed, const Input *input) {
    SCOPED_ARENA(scratch);
    Case test = case_make(benchmark->session->problem, input->text, NULL);
    Trial trial = task_answer_case(&scratch, timed->runners, &test);
    TimedRun run = {.verdict = trial.finding.verdict, .sample.size = MAX(input->size, 1)};
    if (run.verdict != VERDICT_AC) {
        run.message = string_copy(benchmark->arena, trial.finding.message);
        return run;
    }
    const RunOutcome *outcome = &trial.execution.outcome;
    bool is_program = timed->task->solver.plan.kind == PLAN_PROGRAM;
    double call_ms = (double)trial.execution.reply.call_ns / 1e6;
    run.sample.case_ms = (double)outcome->cpu_us / 1e3;
    run.sample.call_ms = fmax(is_program ? run.sample.case_ms : call_ms, LEAST_MS);
    run.sample.memory_kb = outcome->peak_kb;
    return run;
}

const Sample *samples_up_to(const Samples *samples, size_t size) {
    size_t count = LIST_COUNT(sample, samples, sample->size <= size);
    return count ? &samples->items[count - 1] : NULL;
}

void timed_solver_reset(TimedSolver *timed) {
    *timed = (TimedSolver){timed->task, timed->runners, .failure.verdict = VERDICT_AC};
}

static void add_run(Benchmark *benchmark, TimedSolver *timed, const Input *input,
                    RepeatedRuns *runs) {
    TimedRun run = benchmark_run_once(benchmark, timed, input);
    if (interrupt_signal()) {
        return;
    }
    if (run.verdict != VERDICT_AC) {
        timed->failure = run;
        timed->is_out = true;
        return;
    }
    Sample *least = &runs->sample;
    *least = runs->count ? *least : run.sample;
    least->case_ms = fmin(least->case_ms, run.sample.case_ms);
    least->memory_kb = MIN(least->memory_kb, run.sample.memory_kb);
    runs->call_ms[runs->count++] = run.sample.call_ms;
    bool has_started = timed->task->solver.launch.mode == RUN_HOST_ONCE;
    runs->spent_ms += run.sample.case_ms + (has_started ? START_MS : 0);
}

static int by_time(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void keep_sample(Benchmark *benchmark, TimedSolver *timed, RepeatedRuns *runs) {
    qsort(runs->call_ms, runs->count, sizeof *runs->call_ms, by_time);
    runs->sample.call_ms = runs->call_ms[0];
    runs->sample.median_ms = runs->call_ms[runs->count / 2];
    LIST_KEEP(sample, &timed->samples, sample->size < runs->sample.size);
    LIST_PUSH(benchmark->arena, &timed->samples, runs->sample);
}

static void sample_all(Benchmark *benchmark, const Input *input, const RepeatBudget *budget) {
    SCOPED_ARENA(scratch);
    size_t count = benchmark->solvers.count;
    RepeatedRuns *runs = arena_alloc(&scratch, count * sizeof *runs);
    for (size_t round = 0; round < budget->most_rounds && !interrupt_signal(); round++) {
        for (size_t turn = 0; turn < count; turn++) {
            /* Each round starts with a different solver. */
            size_t i = (round + turn) % count;
            bool has_time = round < budget->fewest_rounds || runs[i].spent_ms < budget->budget_ms;
            if (!benchmark->solvers.items[i].is_out && has_time) {
                add_run(benchmark, &benchmark->solvers.items[i], input, &runs[i]);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!benchmark->solvers.items[i].is_out && runs[i].count) {
            keep_sample(benchmark, &benchmark->solvers.items[i], &runs[i]);
        }
    }
}

/* Drops each solver that would be too slow if the next size multiplied its time as the last one
 * did. Returns whether any solver is left. */
static bool drop_slow_solvers(Benchmark *benchmark) {
    FOR_EACH(timed, &benchmark->solvers) {
        if (timed->samples.count >= 2) {
            const Sample *last = &timed->samples.items[timed->samples.count - 1];
            timed->is_out |=
                last->case_ms * last->case_ms / fmax(last[-1].case_ms, LEAST_MS) > LONGEST_CASE_MS;
        }
    }
    return LIST_ANY(timed, &benchmark->solvers, !timed->is_out);
}

void benchmark_run(Benchmark *benchmark) {
    BenchSizes sizes = benchmark_sizes(benchmark->arena, benchmark);
    SCOPED_ARENA(memory);
    Text previous = {0};
    for (size_t i = 0; i < sizes.count && drop_slow_solvers(benchmark) && !interrupt_signal();
         i++) {
        SCOPED_ARENA(scratch);
        Input input;
        if (benchmark->on_size) {
            benchmark->on_size(benchmark->context, sizes.items[i]);
        }
        benchmark->stop = NULL;
        bool is_made = make_input(&scratch, benchmark, sizes.items[i], &input);
        if (!is_made && input.status != INPUT_ILLEGAL) {
            return;
        }
        /* A generator that caps its size gives the same input from there on. */
        if (is_made && !(previous.data && text_equal(input.text, previous))) {
            benchmark->largest_size = MAX(benchmark->largest_size, input.size);
            sample_all(benchmark, &input, &first_look);
            previous = (Text){text_copy(&memory, input.text), input.text.size};
        }
    }
}

void benchmark_repeat_on(Benchmark *benchmark, const Input *input) {
    FOR_EACH(timed, &benchmark->solvers) {
        timed->is_out = false;
        timed->failure.verdict = VERDICT_AC;
    }
    sample_all(benchmark, input, &confirming);
}

void benchmark_repeat(Benchmark *benchmark, size_t size) {
    SCOPED_ARENA(scratch);
    Input input;
    if (make_input(&scratch, benchmark, size, &input)) {
        benchmark_repeat_on(benchmark, &input);
    }
}
