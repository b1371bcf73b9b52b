#include "results/generate_results.h"

#include <inttypes.h>

#include "value/json_record.h"

void generate_results_write_json(Buffer *buffer, const GenerateResults *results) {
    SCOPED_ARENA(scratch);
    cJSON *record = record_start_document();
    record_add_string(record, "problem", results->problem);
    cJSON_AddRawToObject(record, "seed", string_printf(&scratch, "%" PRIu64, results->seed));
    record_add_optional(record, "error", results->error);
    record_add_flag(record, "interrupted", results->was_interrupted);
    record_add_flag(record, "unsure", results->doubts.count > 0);
    record_add_strings(record, "doubts", &results->doubts);
    record_add_strings(record, "warnings", &results->warnings);
    record_add_string(record, "file", results->file);
    cJSON_AddNumberToObject(record, "cases", (double)results->names.count);
    record_add_strings(record, "names", &results->names);
    cJSON_AddNumberToObject(record, "mutants", (double)results->mutants);
    cJSON_AddNumberToObject(record, "killed", (double)results->killed);
    cJSON *survivors = cJSON_AddArrayToObject(record, "survivors");
    FOR_EACH(survivor, &results->survivors) {
        cJSON *item = record_append(survivors);
        cJSON_AddNumberToObject(item, "line", (double)survivor->line);
        record_add_string(item, "change", survivor->change);
    }
    record_add_strings(record, "unrejected", &results->unrejected);
    record_print(buffer, record);
    buffer_add_char(buffer, '\n');
}
