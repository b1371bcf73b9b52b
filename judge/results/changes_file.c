#include "results/changes_file.h"

#include <math.h>

#include "value/json.h"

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
    record_add_string(record, "before", change->before ? verdict_json_code(*change->before) : NULL);
    record_add_string(record, "verdict", kind == CHANGE_GONE ? NULL : verdict_json_code(verdict));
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

/* Into a `const Verdict *`. */
static bool read_nullable_verdict(const JsonFile *file, Text value, const char *key, void *field) {
    if (json_kind(value) == JSON_NULL) {
        return true;
    }
    Verdict *verdict = ARENA_NEW(file->arena, Verdict);
    *(const Verdict **)field = verdict;
    return read_verdict(file, value, key, verdict);
}

/* A change or a time as the file has it. */
typedef struct Written {
    Run run;
    CaseResult result;
    const Verdict *before;
    const Verdict *now;
    TimeHint time;
} Written;

static const Field written_fields[] = {
    {"problem", read_string, offsetof(Written, run.problem), true},
    {"solver", read_nullable, offsetof(Written, run.solver), false},
    {"case", read_nullable, offsetof(Written, result.name), false},
    {"id", read_nullable, offsetof(Written, result.id), false},
    {"before", read_nullable_verdict, offsetof(Written, before), false},
    {"verdict", read_nullable_verdict, offsetof(Written, now), false},
    {"before_ms", read_real, offsetof(Written, time.before_ms), false},
    {"cpu_ms", read_real, offsetof(Written, time.now_ms), false},
    {0},
};

static bool read_change(const JsonFile *file, Text object, const char *key, Change *change) {
    Written *written = ARENA_NEW(file->arena, Written);
    bool is_read = read_record(file, object, key, written_fields, written);
    written->run.verdict = written->now ? *written->now : VERDICT_SK;
    written->result.verdict = written->run.verdict;
    const CaseResult *result = written->result.name ? &written->result : NULL;
    *change = (Change){&written->run, result, written->before};
    return is_read;
}

static bool read_time(const JsonFile *file, Text object, const char *key, TimeHint *time) {
    Written *written = ARENA_NEW(file->arena, Written);
    bool is_read = read_record(file, object, key, written_fields, written);
    *time = written->time;
    time->run = &written->run;
    return is_read;
}

DEFINE_LIST_READER(read_kind, Changes, of_kind[0], read_change)
DEFINE_LIST_READER(read_times, Changes, times, read_time)

static bool read_count(const JsonFile *file, Text value, const char *key, void *field) {
    int count = 0;
    bool is_read = read_int(file, value, key, &count);
    *(size_t *)field = (size_t)count;
    return is_read;
}

bool read_changes(const JsonFile *file, Text value, const char *key, void *field) {
    static const Field fields[] = {
        {"file", read_string, offsetof(Changes, baseline_name), true},
        {"known_failures", read_count, offsetof(Changes, known_failures), false},
        {"new_failures", read_kind, offsetof(Changes, of_kind[CHANGE_NEW_FAILURE]), false},
        {"fixed", read_kind, offsetof(Changes, of_kind[CHANGE_FIXED]), false},
        {"new", read_kind, offsetof(Changes, of_kind[CHANGE_NEW]), false},
        {"gone", read_kind, offsetof(Changes, of_kind[CHANGE_GONE]), false},
        {"times", read_times, offsetof(Changes, times), false},
        {0},
    };
    if (json_kind(value) != JSON_OBJECT) {
        return json_file_refuse(file, value, key, "an object");
    }
    Changes *changes = ARENA_NEW(file->arena, Changes);
    *(const Changes **)field = changes;
    return read_record(file, value, key, fields, changes);
}
