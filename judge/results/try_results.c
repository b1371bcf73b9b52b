#include "results/try_results.h"

#include "results/stress_results.h"

static void add_outcome(cJSON *record, const TryResult *result) {
    const CaseResult *outcome = result->outcome;
    record_add_case_value(record, "input", result->input, result->is_text);
    if (result->answer.data) {
        record_add_case_value(record, "actual", result->answer, result->is_text);
    }
    if (result->expected.data) {
        record_add_case_value(record, "expected", result->expected, result->is_text);
    }
    record_add_string(record, "log", result->printed);
    record_add_optional(record, "detail", outcome->failure->detail);
    cJSON_AddNumberToObject(record, "cpu_ms", saved_ms(outcome->cpu_ms));
    cJSON_AddNumberToObject(record, "wall_ms", saved_ms(outcome->wall_ms));
    cJSON_AddNumberToObject(record, "memory_kb", (double)outcome->memory_kb);
}

void try_result_write_json(Buffer *buffer, const TryResult *result) {
    cJSON *record = record_start_document();
    record_add_optional(record, "error", result->error);
    record_add_string(record, "problem", result->problem);
    record_add_string(record, "solver", result->solver);
    record_add_optional(record, "entry", result->entry);
    bool has_verdict =
        result->verdict != VERDICT_SK && (result->verdict != VERDICT_AC || result->is_checked);
    record_add_string(record, "verdict", has_verdict ? verdict_json_code(result->verdict) : NULL);
    record_add_flag(record, "unsure", result->verdict == VERDICT_UNSURE);
    record_add_optional(record, "message",
                        result->outcome ? result->outcome->message : result->message);
    record_add_optional(record, "checked_by", result->checked_by);
    if (result->outcome) {
        add_outcome(record, result);
    }
    record_add_strings(record, "notes", &result->notes);
    record_add_optional(record, "saved", result->saved);
    record_add_flag(record, "saved_unchecked", result->is_saved_unchecked);
    record_print(buffer, record);
    buffer_add_char(buffer, '\n');
}
