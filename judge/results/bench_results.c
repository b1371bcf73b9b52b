#include "results/bench_results.h"

#include <math.h>

#include "value/json_record.h"

const char *growth_name(Growth growth) {
    static const char *const names[] = {"unclear", "1",   "log n", "n",
                                        "n log n", "n^2", "n^3",   "2^n"};
    return names[growth];
}

double sample_spread(const Sample *sample) {
    return sample->median_ms / sample->call_ms - 1;
}

bool time_is_well_within(double case_ms, int limit_ms) {
    return case_ms * CLEAR_SLOWDOWN < limit_ms;
}

static void add_rounded(cJSON *record, const char *key, double number) {
    cJSON_AddNumberToObject(record, key, round(number * 10000) / 10000);
}

static void add_sample(cJSON *record, const Sample *sample) {
    cJSON_AddNumberToObject(record, "size", (double)sample->size);
    add_rounded(record, "call_ms", sample->call_ms);
    add_rounded(record, "spread", sample_spread(sample));
    add_rounded(record, "cpu_ms", sample->case_ms);
    cJSON_AddNumberToObject(record, "memory_kb", (double)sample->memory_kb);
}

static void add_at_largest(cJSON *record, const BenchRun *run, int time_limit_ms) {
    static const char *const names[] = {"unknown", "measured", "projected", "fails"};
    record_add_string(record, "basis", names[run->basis]);
    if (run->basis == BASIS_MEASURED || run->basis == BASIS_PROJECTED) {
        add_rounded(record, "cpu_ms", run->largest_ms);
    }
    if (run->basis != BASIS_UNKNOWN && !run->is_unsure) {
        bool passes = run->basis != BASIS_FAILS && run->largest_ms <= time_limit_ms;
        cJSON_AddBoolToObject(record, "within_limit", passes);
    }
}

static void add_run(cJSON *record, const BenchRun *run, int time_limit_ms) {
    record_add_string(record, "solver", run->solver);
    record_add_string(record, "language", run->language);
    record_add_string(record, "growth", growth_name(run->growth));
    record_add_string(record, "memory_growth", growth_name(run->memory_growth));
    record_add_string(record, "worst_input", run->worst_input);
    record_add_string(record, "verdict",
                      verdict_json_code(run->is_unsure ? VERDICT_UNSURE : run->verdict));
    record_add_flag(record, "unsure", run->is_unsure);
    record_add_optional(record, "message", run->message);
    if (run->failed_size) {
        cJSON_AddNumberToObject(record, "failed_size", (double)run->failed_size);
    }
    if (run->samples.count) {
        add_rounded(record, "ratio", run->ratio);
    }
    add_at_largest(cJSON_AddObjectToObject(record, "at_largest"), run, time_limit_ms);
    cJSON *samples = cJSON_AddArrayToObject(record, "samples");
    FOR_EACH(sample, &run->samples) {
        add_sample(record_append(samples), sample);
    }
}

void bench_results_write_json(Buffer *buffer, const BenchResults *results) {
    cJSON *record = record_start_document();
    record_add_string(record, "problem", results->problem);
    record_add_optional(record, "error", results->error);
    record_add_flag(record, "interrupted", results->was_interrupted);
    record_add_string(record, "quantity", results->quantity);
    cJSON_AddNumberToObject(record, "largest_size", (double)results->largest_size);
    cJSON_AddBoolToObject(record, "largest_is_legal", results->is_largest_legal);
    cJSON_AddNumberToObject(record, "time_limit_ms", results->time_limit_ms);
    record_add_strings(record, "notes", &results->notes);
    if (results->doubts.count) {
        record_add_strings(record, "doubts", &results->doubts);
    }
    cJSON *solvers = cJSON_AddArrayToObject(record, "solvers");
    FOR_EACH(run, &results->runs) {
        add_run(record_append(solvers), run, results->time_limit_ms);
    }
    record_print(buffer, record);
    buffer_add_char(buffer, '\n');
}
