#include "results/regress_results.h"

#include <math.h>

#include "value/json_record.h"

/* A few page faults or cache misses can make this much difference. */
#define CLEAR_DIFFERENCE_MS 0.02

static bool is_clearly_longer(const Sample *longer, const Sample *shorter) {
    return longer->call_ms > CLEAR_SLOWDOWN * shorter->call_ms &&
           longer->call_ms > shorter->call_ms + CLEAR_DIFFERENCE_MS;
}

SpeedChange speed_change_of(const Sample *old, const Sample *new) {
    if (is_clearly_longer(new, old)) {
        return SPEED_SLOWER;
    }
    return is_clearly_longer(old, new) ? SPEED_FASTER : SPEED_SAME;
}

static bool has_counterexample(const RegressRun *run) {
    return run->stress && run->stress->counterexample && !run->is_fix;
}

bool regress_run_is_slower(const RegressRun *run) {
    bool times_out = has_counterexample(run) && run->stress->verdict == VERDICT_TLE;
    FOR_EACH(failure, &run->new_failures) {
        times_out |= (*failure)->verdict == VERDICT_TLE;
    }
    return (run->timing.change >= SPEED_SLOWER && !run->is_timing_in_doubt) ||
           (times_out && run->old_solver && run->has_new_code);
}

bool regress_run_is_worse(const RegressRun *run) {
    return run->is_newly_unbuilt || run->new_failures.count || has_counterexample(run) ||
           regress_run_is_slower(run);
}

bool regress_run_is_unsure(const RegressRun *run) {
    return run->doubts.count && !regress_run_is_worse(run);
}

static void add_failure(cJSON *record, const CaseResult *result) {
    record_add_string(record, "verdict", verdict_json_code(result->verdict));
    record_add_optional(record, "message", result->message);
    record_add_string(record, "input", result->failure->input);
    record_add_string(record, "expected", result->failure->expected.text);
    record_add_string(record, "actual", result->failure->actual.text);
}

static void add_timing(cJSON *record, const SpeedComparison *timing) {
    static const char *const names[] = {"", "same", "faster", "slower", "times out"};
    record_add_string(record, "pace", names[timing->change]);
    record_add_optional(record, "case", timing->case_name);
    record_add_optional(record, "input_kind", timing->kind);
    cJSON_AddNumberToObject(record, "size", (double)timing->size);
    cJSON_AddNumberToObject(record, "old_ms", round(timing->old_ms * 10000) / 10000);
    if (timing->change != SPEED_TIMES_OUT) {
        cJSON_AddNumberToObject(record, "new_ms", round(timing->new_ms * 10000) / 10000);
    }
}

static void add_run(cJSON *record, const RegressRun *run) {
    record_add_string(record, "problem", run->problem);
    record_add_string(record, "solver", run->solver);
    record_add_string(record, "old_solver", run->old_solver);
    cJSON_AddBoolToObject(record, "worse", regress_run_is_worse(run));
    cJSON_AddBoolToObject(record, "slower", regress_run_is_slower(run));
    record_add_flag(record, "unsure", regress_run_is_unsure(run));
    if (run->doubts.count) {
        record_add_strings(record, "doubts", &run->doubts);
    }
    record_add_string(record, "verdict", verdict_json_code(run->run.verdict));
    record_add_optional(record, "message", run->run.message);
    cJSON_AddNumberToObject(record, "known_failures", (double)run->known_failures);
    cJSON *failures = cJSON_AddArrayToObject(record, "new_failures");
    FOR_EACH(failure, &run->new_failures) {
        cJSON *item = record_append(failures);
        record_add_string(item, "name", (*failure)->name);
        add_failure(item, *failure);
    }
    cJSON_AddNumberToObject(record, "tried", run->stress ? (double)run->stress->tried : 0);
    record_add_flag(record, "fix", run->is_fix || (run->stress && run->stress->fixed));
    if (run->stress && run->stress->counterexample) {
        add_failure(cJSON_AddObjectToObject(record, "counterexample"),
                    &run->stress->counterexample->result);
    }
    if (run->stress && run->stress->suspect && !run->is_fix) {
        cJSON *suspect = cJSON_AddObjectToObject(record, "suspect");
        add_failure(suspect, &run->stress->suspect->result);
        record_add_strings(suspect, "doubts", &run->stress->doubts);
    }
    if (run->timing.change != SPEED_NOT_TIMED) {
        add_timing(cJSON_AddObjectToObject(record, "timing"), &run->timing);
    }
    record_add_strings(record, "notes", &run->notes);
}

void regress_results_write_json(Buffer *buffer, const RegressResults *results) {
    cJSON *record = record_start_document();
    record_add_string(record, "since", results->since);
    cJSON_AddNumberToObject(record, "seed", (double)results->seed);
    record_add_flag(record, "interrupted", results->was_interrupted);
    record_add_strings(record, "errors", &results->errors);
    record_add_strings(record, "removed", &results->removed);
    cJSON *solvers = cJSON_AddArrayToObject(record, "solvers");
    FOR_EACH(run, &results->runs) {
        add_run(record_append(solvers), run);
    }
    record_print(buffer, record);
    buffer_add_char(buffer, '\n');
}
