#include "results/changes_file.h"

#include <math.h>

static const char *const kind_keys[CHANGE_KIND_COUNT] = {
    [CHANGE_NEW_FAILURE] = "new_failures",
    [CHANGE_FIXED] = "fixed",
    [CHANGE_NEW] = "new",
    [CHANGE_GONE] = "gone",
};

static cJSON *append_for_run(cJSON *array, const Run *run) {
    cJSON *record = record_append(array);
    record_add_string(record, "problem", run->problem);
    record_add_string(record, "solver", run->solver);
    return record;
}

static void append_change(cJSON *array, ChangeKind kind, const Change *change) {
    cJSON *record = append_for_run(array, change->run);
    const CaseResult *result = change->result;
    Verdict verdict = result ? result->verdict : change->run->verdict;
    record_add_string(record, "case", result ? result->name : NULL);
    record_add_string(record, "id", result ? result->id : NULL);
    record_add_string(record, "before", change->before ? verdict_code(*change->before) : NULL);
    record_add_string(record, "verdict", kind == CHANGE_GONE ? NULL : verdict_code(verdict));
}

void changes_add_json(cJSON *record, const char *key, const Changes *changes) {
    cJSON *object = cJSON_AddObjectToObject(record, key);
    record_add_string(object, "file", changes->baseline_name);
    cJSON_AddNumberToObject(object, "known_failures", (double)changes->known_failures);
    for (ChangeKind kind = 0; kind <= CHANGE_GONE; kind++) {
        cJSON *array = cJSON_AddArrayToObject(object, kind_keys[kind]);
        FOR_EACH(change, &changes->of_kind[kind]) {
            append_change(array, kind, change);
        }
    }
    cJSON *times = cJSON_AddArrayToObject(object, "times");
    FOR_EACH(hint, &changes->times) {
        cJSON *item = append_for_run(times, hint->run);
        cJSON_AddNumberToObject(item, "before_ms", round(hint->before_ms * 1000) / 1000);
        cJSON_AddNumberToObject(item, "cpu_ms", round(hint->now_ms * 1000) / 1000);
    }
}
