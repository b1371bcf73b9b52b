#include "results/stress_results.h"

#include <string.h>

#include "base/unicode.h"
#include "value/json.h"
#include "value/json_check.h"
#include "value/json_record.h"

bool json_add_case_value(Buffer *buffer, Text value, bool is_text) {
    if (!utf8_is_valid(value)) {
        return false;
    }
    if (is_text) {
        json_add_string(buffer, value);
        return true;
    }
    SCOPED_ARENA(scratch);
    Document document = document_of(&scratch, "value", value);
    Error ignored = {.arena = &scratch};
    Texts values;
    if (!json_check_document(&scratch, &document, &values, &ignored)) {
        return false;
    }
    json_add_compact(buffer, value);
    return true;
}

void record_add_case_value(cJSON *record, const char *key, Text value, bool is_text) {
    SCOPED_ARENA(scratch);
    Buffer json = {.arena = &scratch};
    if (json_add_case_value(&json, value, is_text)) {
        cJSON_AddRawToObject(record, key, buffer_string(&json));
    } else {
        record_add_string(record, key, text_printable(&scratch, value));
    }
}

const Counterexample *stress_run_finding(const StressRun *run) {
    return run->counterexample ? run->counterexample : run->suspect;
}

bool stress_results_repeat(const StressResults *results, const StressRun *run) {
    for (const StressRun *earlier = results->runs.items; earlier < run; earlier++) {
        if (run->is_disagreement && earlier->is_disagreement && run->verdict == earlier->verdict &&
            strcmp(earlier->solver, run->other) == 0 && strcmp(earlier->other, run->solver) == 0) {
            return true;
        }
    }
    return false;
}

static void add_finding(cJSON *parent, const StressRun *run) {
    const Counterexample *found = stress_run_finding(run);
    cJSON *record = cJSON_AddObjectToObject(parent, run->suspect ? "suspect" : "counterexample");
    record_add_string(record, "solver", run->solver);
    record_add_case_value(record, "input", found->named_input, found->is_text);
    if (found->has_expected) {
        record_add_case_value(record, "expected", found->expected, found->is_text);
    } else {
        cJSON_AddNullToObject(record, "expected");
    }
    record_add_string(record, "verdict", verdict_json_code(found->result.verdict));
    record_add_string(record, "message", found->result.message);
    record_add_string(record, "actual", found->result.failure->actual.text);
    record_add_string(record, "log", found->result.failure->log);
    cJSON_AddBoolToObject(record, "smallest", found->is_smallest);
    record_add_optional(record, "saved", run->saved);
    record_add_optional(record, "case", found->case_file ? found->result.name : NULL);
    record_add_optional(record, "disagrees_with", run->is_disagreement ? run->other : NULL);
    if (run->suspect) {
        record_add_strings(record, "doubts", &run->doubts);
    }
}

static void add_run(cJSON *record, const StressRun *run) {
    record_add_string(record, "solver", run->solver);
    record_add_string(record, "against", run->other);
    record_add_string(record, "verdict", verdict_json_code(run->verdict));
    if (run->verdict == VERDICT_UNSURE) {
        record_add_flag(record, "unsure", true);
        record_add_strings(record, "doubts", &run->doubts);
    }
    record_add_optional(record, "message", run->message);
    cJSON_AddNumberToObject(record, "tried", (double)run->tried);
    cJSON_AddNumberToObject(record, "uncompared", (double)run->uncompared);
    record_add_strings(record, "warnings", &run->warnings);
}

/* The run that the top-level JSON keys describe: the first with a counterexample, or else the first
 * with a suspect, or else the one that tried the fewest inputs. */
static const StressRun *leading_run(const StressResults *results) {
    const StressRun *suspected = NULL;
    const StressRun *least = NULL;
    FOR_EACH(run, &results->runs) {
        if (run->counterexample) {
            return run;
        }
        suspected = !suspected && run->suspect ? run : suspected;
        least = !least || run->tried < least->tried ? run : least;
    }
    return suspected ? suspected : least;
}

void stress_results_write_json(Buffer *buffer, const StressResults *results) {
    const StressRun *leading = leading_run(results);
    cJSON *document = record_start_document();
    cJSON_AddNumberToObject(document, "tried", leading ? (double)leading->tried : 0);
    cJSON_AddNumberToObject(document, "seed", (double)results->seed);
    if (!leading || !leading->counterexample) {
        cJSON_AddNullToObject(document, "counterexample");
    }
    if (leading && stress_run_finding(leading)) {
        add_finding(document, leading);
    }
    record_add_flag(document, "unsure",
                    LIST_ANY(run, &results->runs, run->verdict == VERDICT_UNSURE));
    record_add_strings(document, "notes", &results->notes);
    record_add_optional(document, "error", results->error);
    record_add_flag(document, "interrupted", results->was_interrupted);
    cJSON *solvers = cJSON_AddArrayToObject(document, "solvers");
    FOR_EACH(run, &results->runs) {
        cJSON *record = record_append(solvers);
        add_run(record, run);
        if (run != leading && stress_run_finding(run)) {
            add_finding(record, run);
        }
    }
    record_print(buffer, document);
    buffer_add_char(buffer, '\n');
}
