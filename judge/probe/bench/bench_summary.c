/* Turns a benchmark's samples into results: each solver's growth class, its time at the largest
 * size, measured or projected, and the ranking. */
#include <math.h>
#include <string.h>

#include "probe/bench/growth.h"
#include "probe/bench/timing.h"

/* Projections are capped here, since larger ones mean nothing. */
#define LARGEST_PROJECTION_MS 1e12

static void find_largest_time(BenchRun *run, const CostPoints *times, size_t largest_size) {
    const Sample *last = samples_up_to(&run->samples, SIZE_MAX);
    if (run->verdict != VERDICT_AC) {
        bool is_judged = run->verdict != VERDICT_JE && run->verdict != VERDICT_UNSURE;
        run->basis = is_judged ? BASIS_FAILS : BASIS_UNKNOWN;
    } else if (last && last->size >= largest_size) {
        run->basis = BASIS_MEASURED;
        run->largest_ms = last->case_ms;
    } else if (last && run->growth != GROWTH_UNCLEAR) {
        double call_ms = growth_project(times, run->growth, (double)largest_size);
        run->basis = BASIS_PROJECTED;
        run->largest_ms = fmin(call_ms + last->case_ms - last->call_ms, LARGEST_PROJECTION_MS);
    }
}

static double ratio_to_fastest(const Benchmark *benchmark, const Sample *own) {
    double fastest_ms = own->call_ms;
    FOR_EACH(timed, &benchmark->solvers) {
        FOR_EACH(sample, &timed->samples) {
            fastest_ms = sample->size == own->size ? fmin(fastest_ms, sample->call_ms) : fastest_ms;
        }
    }
    return own->call_ms / fastest_ms;
}

static BenchRun conclude_run(const Benchmark *benchmark, const TimedSolver *timed,
                             const BenchResults *results) {
    SCOPED_ARENA(scratch);
    CostPoints times = {0};
    CostPoints memories = {0};
    FOR_EACH(sample, &timed->samples) {
        LIST_PUSH(&scratch, &times, (CostPoint){(double)sample->size, sample->call_ms});
        LIST_PUSH(&scratch, &memories,
                  (CostPoint){(double)sample->size, (double)sample->memory_kb});
    }
    BenchRun run = {
        .solver = timed->task->file->name,
        .language = timed->task->file->language->name,
        .samples = timed->samples,
        .verdict = timed->failure.verdict,
        .message = timed->failure.message,
        .failed_size = timed->failure.sample.size,
        .growth = growth_of(&times, &time_precision),
        .memory_growth = growth_of(&memories, &memory_precision),
    };
    run.is_unsure =
        run.verdict == VERDICT_UNSURE ||
        (results->doubts.count && run.verdict != VERDICT_JE && run.verdict != VERDICT_CE);
    if (benchmark_has_kinds(benchmark)) {
        run.worst_input =
            input_kind_name(benchmark->arena, benchmark->source->constraints, timed->kind);
    }
    if (run.samples.count) {
        run.ratio = ratio_to_fastest(benchmark, &run.samples.items[run.samples.count - 1]);
    }
    find_largest_time(&run, &times, results->largest_size);
    return run;
}

static Sample last_sample(const BenchRun *run) {
    return run->samples.count ? run->samples.items[run->samples.count - 1] : (Sample){0};
}

/* A solver that reached a larger size ranks first. */
static int by_speed(const void *a, const void *b) {
    Sample first = last_sample(a);
    Sample second = last_sample(b);
    if (first.size != second.size) {
        return first.size > second.size ? -1 : 1;
    }
    if (first.call_ms != second.call_ms) {
        return first.call_ms < second.call_ms ? -1 : 1;
    }
    return strcmp(((const BenchRun *)a)->solver, ((const BenchRun *)b)->solver);
}

void benchmark_summarize(const Benchmark *benchmark, BenchResults *results) {
    const SizeRange *sizes = &benchmark->source->sizes;
    /* Constraints that relate lengths may allow less than the largest size that any one states. */
    bool has_tried_largest =
        !benchmark->stop && LIST_ANY(timed, &benchmark->solvers, !timed->is_out);
    results->quantity = sizes->quantity;
    results->largest_size = has_tried_largest ? benchmark->largest_size : sizes->largest;
    results->is_largest_legal = !sizes->is_capped && !sizes->is_default;
    results->time_limit_ms = benchmark->session->loaded.limits.time_ms;
    if (benchmark->solvers.count) {
        results->doubts = input_source_timing_doubts(benchmark->arena, benchmark->source);
    }
    FOR_EACH(timed, &benchmark->solvers) {
        LIST_PUSH(benchmark->arena, &results->runs, conclude_run(benchmark, timed, results));
    }
    LIST_SORT(&results->runs, by_speed);
}
