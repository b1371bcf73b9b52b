#include "probe/bench/bench_summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "probe/bench/growth.h"

/* Past this, a projection's digits mean nothing. */
#define LARGEST_PROJECTION_MS 1e12

static void find_outlook(BenchRun *run, const Points *times, size_t largest_size) {
    if (run->verdict != VERDICT_AC) {
        bool is_judged = run->verdict != VERDICT_JE && run->verdict != VERDICT_UNSURE;
        run->outlook = is_judged ? OUTLOOK_FAILS : OUTLOOK_UNKNOWN;
        return;
    }
    if (run->samples.count == 0) {
        return;
    }
    const Sample *last = &run->samples.items[run->samples.count - 1];
    if (last->size >= largest_size) {
        run->outlook = OUTLOOK_MEASURED;
        run->largest_ms = last->case_ms;
    } else if (run->growth != GROWTH_UNCLEAR) {
        double call_ms = growth_project(times, run->growth, (double)largest_size);
        run->outlook = OUTLOOK_PROJECTED;
        run->largest_ms = fmin(call_ms + last->case_ms - last->call_ms, LARGEST_PROJECTION_MS);
    }
}

static double ratio_to_fastest(const Race *race, const Sample *own) {
    double fastest_ms = own->call_ms;
    FOR_EACH(racer, &race->racers) {
        FOR_EACH(sample, &racer->samples) {
            fastest_ms = sample->size == own->size ? fmin(fastest_ms, sample->call_ms) : fastest_ms;
        }
    }
    return own->call_ms / fastest_ms;
}

static BenchRun conclude_run(const Race *race, const Racer *racer, const BenchResults *results) {
    SCOPED_ARENA(scratch);
    Points times = {0};
    Points memories = {0};
    FOR_EACH(sample, &racer->samples) {
        LIST_PUSH(&scratch, &times, (Point){(double)sample->size, sample->call_ms});
        LIST_PUSH(&scratch, &memories, (Point){(double)sample->size, (double)sample->memory_kb});
    }
    BenchRun run = {
        .solver = racer->task->file->name,
        .language = racer->task->file->language->name,
        .samples = racer->samples,
        .verdict = racer->verdict,
        .message = racer->message,
        .failed_size = racer->failed_size,
        .growth = growth_of(&times, &time_gauge),
        .memory_growth = growth_of(&memories, &memory_gauge),
    };
    run.is_unsure =
        run.verdict == VERDICT_UNSURE ||
        (results->doubts.count && run.verdict != VERDICT_JE && run.verdict != VERDICT_CE);
    if (race_has_kinds(race)) {
        run.worst_input = input_kind_name(race->arena, race->source->constraints, racer->kind);
    }
    if (run.samples.count) {
        run.ratio = ratio_to_fastest(race, &run.samples.items[run.samples.count - 1]);
    }
    find_outlook(&run, &times, results->largest_size);
    return run;
}

static Sample last_sample(const BenchRun *run) {
    return run->samples.count ? run->samples.items[run->samples.count - 1] : (Sample){0};
}

/* The one that got further is the faster. */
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

void bench_conclude(const Race *race, BenchResults *results) {
    const SizeRange *sizes = &race->source->sizes;
    /* Constraints that tie sizes together can allow less than any one of them says. */
    bool has_tried_largest = false;
    FOR_EACH(racer, &race->racers) {
        has_tried_largest |= !racer->is_out && !race->stop;
    }
    results->quantity = sizes->quantity;
    results->largest_size = has_tried_largest ? race->largest_size : sizes->largest;
    results->is_largest_legal = !sizes->is_capped && !sizes->is_default;
    results->time_limit_ms = race->session->loaded.allowance.time_ms;
    if (race->racers.count) {
        results->doubts = input_source_timing_doubts(race->arena, race->source);
    }
    FOR_EACH(racer, &race->racers) {
        LIST_PUSH(race->arena, &results->runs, conclude_run(race, racer, results));
    }
    if (results->runs.count) {
        qsort(results->runs.items, results->runs.count, sizeof *results->runs.items, by_speed);
    }
}
