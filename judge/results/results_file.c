/* The file differs from the records in four ways, which the functions after the tables handle:
 * - UNSURE is written as "SK" with "unsure": true.
 * - A failure's fields are written in its case's object, and its main texts are never null.
 * - A focus counts characters, because few readers of JSON see its strings as bytes.
 * - The runs and the cases are printed one at a time, and never become one cJSON tree. */
#include "results/results_file.h"

#include "base/file.h"
#include "base/unicode.h"
#include "results/baseline.h"
#include "results/pass_at_k.h"
#include "results/record_fields.h"
#include "results/score.h"
#include "value/json.h"

static bool finish_case(const JsonFile *file, Text object, void *item);
static bool finish_run(const JsonFile *file, Text object, void *item);

static bool is_unsure_case(const void *record) {
    return ((const CaseResult *)record)->verdict == VERDICT_UNSURE;
}

static bool has_partial_credit(const void *record) {
    const CaseResult *result = record;
    return result->credit != (result->verdict == VERDICT_AC);
}

static bool has_points(const void *record) {
    return ((const CaseResult *)record)->has_points;
}

static bool is_unsure_run(const void *record) {
    return run_is_unsure(record);
}

static bool has_class(const void *record) {
    const Results *results = record;
    return results->students.count || results->notes.count;
}

static bool has_students(const void *record) {
    const Results *results = record;
    return results->students.count && !results->is_students_view;
}

static bool is_of_samples(const void *record) {
    return ((const Results *)record)->is_of_samples;
}

static bool finish_pair(const JsonFile *file, Text object, void *item) {
    return ((const SimilarPair *)item)->students.count == 2 ||
           json_file_fail(file, object, "a similar pair must have two students");
}

static bool has_layouts(const void *record) {
    return has_class(record) && ((const Results *)record)->layouts.count;
}

/* This keeps fields_write from writing a list whose items are printed one at a time. */
static bool never(const void *record) {
    (void)record;
    return false;
}

static const RecordField argument_fields[] = {
    {"name", FIELD_PROSE, offsetof(ShownArgument, name), .presence = PRESENCE_REQUIRED},
    {"value", FIELD_PROSE, offsetof(ShownArgument, text), .presence = PRESENCE_REQUIRED},
    {0},
};

static const RecordField failure_fields[] = {
    {"place", FIELD_PROSE, .offset = offsetof(Failure, place)},
    {"text", FIELD_BOOL, .offset = offsetof(Failure, is_text)},
    {"input", FIELD_PROSE, .offset = offsetof(Failure, input)},
    {"arguments", LIST_AT(Failure, arguments, argument_fields)},
    {"expected", FIELD_PROSE, .offset = offsetof(Failure, expected.text)},
    {"expected_focus", FIELD_LONG, .offset = offsetof(Failure, expected.focus)},
    {"actual", FIELD_PROSE, .offset = offsetof(Failure, actual.text)},
    {"actual_focus", FIELD_LONG, .offset = offsetof(Failure, actual.focus)},
    {"log", FIELD_PROSE, .offset = offsetof(Failure, log)},
    {"detail", FIELD_PROSE, .offset = offsetof(Failure, detail)},
    {"hint", FIELD_PROSE, .offset = offsetof(Failure, hint)},
    {"teacher_hint", FIELD_PROSE, .offset = offsetof(Failure, teacher_hint)},
    {0},
};

static const RecordField case_fields[] = {
    {"name", FIELD_STRING, offsetof(CaseResult, name), .presence = PRESENCE_REQUIRED},
    {"id", FIELD_STRING, offsetof(CaseResult, id), .presence = PRESENCE_REQUIRED},
    {"verdict", FIELD_VERDICT, offsetof(CaseResult, verdict), .presence = PRESENCE_REQUIRED},
    {"unsure", FIELD_DERIVED, .is_written = is_unsure_case},
    {"group", FIELD_NULLABLE, .offset = offsetof(CaseResult, group)},
    {"hidden", FIELD_BOOL, .offset = offsetof(CaseResult, is_hidden)},
    {"shared", FIELD_BOOL, .offset = offsetof(CaseResult, is_shared)},
    {"credit", FIELD_REAL, offsetof(CaseResult, credit), .is_written = has_partial_credit},
    {"points", FIELD_REAL, offsetof(CaseResult, points), .is_written = has_points},
    {"cpu_ms", FIELD_MILLISECONDS, offsetof(CaseResult, cpu_ms), .presence = PRESENCE_ALWAYS},
    {"wall_ms", FIELD_MILLISECONDS, offsetof(CaseResult, wall_ms), .presence = PRESENCE_ALWAYS},
    {"memory_kb", FIELD_LONG, offsetof(CaseResult, memory_kb), .presence = PRESENCE_ALWAYS},
    {"message", FIELD_PROSE, .offset = offsetof(CaseResult, message)},
    {"printed", FIELD_PROSE, .offset = offsetof(CaseResult, printed)},
    {"teacher_note", FIELD_PROSE, .offset = offsetof(CaseResult, teacher_note)},
    {"needed_types", FIELD_PROSE, .offset = offsetof(CaseResult, needed_types)},
    {0},
};

static const RecordField group_fields[] = {
    {"name", FIELD_STRING, offsetof(GroupScore, name), .presence = PRESENCE_REQUIRED},
    {"score", FIELD_REAL, offsetof(GroupScore, score), .presence = PRESENCE_REQUIRED},
    {"max_score", FIELD_REAL, offsetof(GroupScore, max_score), .presence = PRESENCE_REQUIRED},
    {"blocked_by", FIELD_NULLABLE, .offset = offsetof(GroupScore, blocked_by)},
    {0},
};

static const RecordField source_fields[] = {
    {"name", FIELD_STRING, offsetof(ShownSource, name), .presence = PRESENCE_REQUIRED},
    {"text", FIELD_STRING, offsetof(ShownSource, text), .presence = PRESENCE_REQUIRED},
    {0},
};

static const RecordField adjustment_fields[] = {
    {"judged_score", FIELD_REAL, offsetof(Adjustment, judged_score), .presence = PRESENCE_REQUIRED},
    {"late_percent", FIELD_REAL, .offset = offsetof(Adjustment, late_percent)},
    {"set", FIELD_BOOL, .offset = offsetof(Adjustment, sets_score)},
    {"changes", FIELD_STRINGS, .offset = offsetof(Adjustment, changes)},
    {"limited", FIELD_BOOL, .offset = offsetof(Adjustment, is_limited)},
    {"comment", FIELD_PROSE, .offset = offsetof(Adjustment, comment)},
    {"reviewed", FIELD_BOOL, .offset = offsetof(Adjustment, is_reviewed)},
    {"settled_review", FIELD_PROSE, .offset = offsetof(Adjustment, settled_review)},
    {0},
};

static const RecordField run_fields[] = {
    {"student", FIELD_NULLABLE, .offset = offsetof(Run, student)},
    {"problem", FIELD_STRING, offsetof(Run, problem), .presence = PRESENCE_REQUIRED},
    {"title", FIELD_PROSE, .offset = offsetof(Run, title)},
    {"solver", FIELD_NULLABLE, offsetof(Run, solver), .presence = PRESENCE_REQUIRED},
    {"language", FIELD_NULLABLE, offsetof(Run, language), .presence = PRESENCE_ALWAYS},
    {"verdict", FIELD_VERDICT, offsetof(Run, verdict), .presence = PRESENCE_REQUIRED},
    {"unsure", FIELD_DERIVED, .is_written = is_unsure_run},
    {"score", FIELD_REAL, offsetof(Run, score), .presence = PRESENCE_ALWAYS},
    {"max_score", FIELD_REAL, offsetof(Run, max_score), .presence = PRESENCE_ALWAYS},
    {"adjustment", RECORD_AT(Run, adjustment, adjustment_fields)},
    {"late", FIELD_BOOL, .offset = offsetof(Run, is_late)},
    {"has_points", FIELD_BOOL, .offset = offsetof(Run, has_points)},
    {"groups", LIST_AT(Run, groups, group_fields)},
    {"time_limit_ms", FIELD_INT, offsetof(Run, time_limit_ms), .presence = PRESENCE_ALWAYS},
    {"memory_limit_mb", FIELD_INT, offsetof(Run, memory_limit_mb), .presence = PRESENCE_ALWAYS},
    {"own_solver", FIELD_BOOL, .offset = offsetof(Run, is_own_solver)},
    {"toolchain", FIELD_PROSE, .offset = offsetof(Run, toolchain)},
    {"entry", FIELD_PROSE, .offset = offsetof(Run, entry)},
    {"message", FIELD_PROSE, .offset = offsetof(Run, message)},
    {"review", FIELD_PROSE, .offset = offsetof(Run, review)},
    {"message_hidden", FIELD_BOOL, .offset = offsetof(Run, is_message_hidden)},
    {"position", FIELD_INT, .offset = offsetof(Run, position)},
    {"source", FIELD_PROSE, .offset = offsetof(Run, source)},
    {"other_sources", LIST_AT(Run, other_sources, source_fields)},
    {"cases", LIST_AT(Run, cases, case_fields), .finish = finish_case,
     .presence = PRESENCE_REQUIRED, .is_written = never},
    {0},
};

static const RecordField student_fields[] = {
    {"name", FIELD_STRING, offsetof(Student, name), .presence = PRESENCE_REQUIRED},
    {"details", FIELD_STRINGS, offsetof(Student, details), .presence = PRESENCE_ALWAYS},
    {"notes", FIELD_STRINGS, offsetof(Student, notes), .presence = PRESENCE_ALWAYS},
    {"feedback_name", FIELD_PROSE, .offset = offsetof(Student, feedback_name)},
    {"minor_notes", FIELD_STRINGS, .offset = offsetof(Student, minor_notes)},
    {0},
};

static const RecordField range_fields[] = {
    {"first", FIELD_INT, offsetof(LineRange, first), .presence = PRESENCE_REQUIRED},
    {"last", FIELD_INT, offsetof(LineRange, last), .presence = PRESENCE_REQUIRED},
    {0},
};

static const RecordField pair_fields[] = {
    {"problem", FIELD_STRING, offsetof(SimilarPair, problem), .presence = PRESENCE_REQUIRED},
    {"students", FIELD_STRINGS, offsetof(SimilarPair, students), .presence = PRESENCE_REQUIRED},
    {"share", FIELD_REAL, offsetof(SimilarPair, share), .presence = PRESENCE_REQUIRED},
    {"first_lines", LIST_AT(SimilarPair, first_lines, range_fields)},
    {"second_lines", LIST_AT(SimilarPair, second_lines, range_fields)},
    {0},
};

static const RecordField given_fields[] = {
    {"problem", FIELD_STRING, offsetof(GivenCode, problem), .presence = PRESENCE_REQUIRED},
    {"name", FIELD_STRING, offsetof(GivenCode, name), .presence = PRESENCE_REQUIRED},
    {"text", FIELD_STRING, offsetof(GivenCode, text), .presence = PRESENCE_REQUIRED},
    {0},
};

static const RecordField task_fields[] = {
    {"problem", FIELD_STRING, offsetof(TaskTally, problem), .presence = PRESENCE_REQUIRED},
    {"passed", FIELD_LONG, offsetof(TaskTally, passed), .presence = PRESENCE_REQUIRED},
    {"failed", FIELD_LONG, offsetof(TaskTally, failed), .presence = PRESENCE_REQUIRED},
    {"undecided", FIELD_LONG, .offset = offsetof(TaskTally, undecided)},
    {0},
};

static const RecordField error_fields[] = {
    {"problem", FIELD_NULLABLE, offsetof(LoadError, problem), .presence = PRESENCE_ALWAYS},
    {"message", FIELD_PROSE, offsetof(LoadError, message), .presence = PRESENCE_REQUIRED},
    {0},
};

static const RecordField change_fields[] = {
    {"problem", FIELD_STRING, offsetof(Change, problem), .presence = PRESENCE_REQUIRED},
    {"solver", FIELD_NULLABLE, offsetof(Change, solver), .presence = PRESENCE_ALWAYS},
    {"case", FIELD_NULLABLE, offsetof(Change, case_name), .presence = PRESENCE_ALWAYS},
    {"id", FIELD_NULLABLE, offsetof(Change, case_id), .presence = PRESENCE_ALWAYS},
    {"before", FIELD_VERDICT_POINTER, offsetof(Change, before), .presence = PRESENCE_ALWAYS},
    {"verdict", FIELD_VERDICT_POINTER, offsetof(Change, now), .presence = PRESENCE_ALWAYS},
    {0},
};

static const RecordField time_fields[] = {
    {"problem", FIELD_STRING, offsetof(TimeChange, problem), .presence = PRESENCE_REQUIRED},
    {"solver", FIELD_NULLABLE, offsetof(TimeChange, solver), .presence = PRESENCE_ALWAYS},
    {"before_ms", FIELD_MILLISECONDS, offsetof(TimeChange, before_ms), .presence = PRESENCE_ALWAYS},
    {"cpu_ms", FIELD_MILLISECONDS, offsetof(TimeChange, now_ms), .presence = PRESENCE_ALWAYS},
    {0},
};

#define CHANGES_OF(kind) LIST_AT(Changes, of_kind[kind], change_fields), .presence = PRESENCE_ALWAYS

static const RecordField baseline_fields[] = {
    {"file", FIELD_STRING, offsetof(Changes, baseline_name), .presence = PRESENCE_REQUIRED},
    {"known_failures", FIELD_LONG, offsetof(Changes, known_failures), .presence = PRESENCE_ALWAYS},
    {"new_failures", CHANGES_OF(CHANGE_NEW_FAILURE)},
    {"fixed", CHANGES_OF(CHANGE_FIXED)},
    {"new", CHANGES_OF(CHANGE_NEW)},
    {"gone", CHANGES_OF(CHANGE_GONE)},
    {"times", LIST_AT(Changes, times, time_fields), .presence = PRESENCE_ALWAYS},
    {0},
};

static const RecordField results_fields[] = {
    {"graded_at", FIELD_PROSE, .offset = offsetof(Results, graded_at)},
    {"adjust_file", FIELD_PROSE, .offset = offsetof(Results, adjust_file)},
    {"late_percent", FIELD_REAL, .offset = offsetof(Results, late_percent)},
    {"containment", FIELD_STRINGS, offsetof(Results, containment), .presence = PRESENCE_ALWAYS},
    {"interrupted", FIELD_BOOL, .offset = offsetof(Results, was_interrupted)},
    {"shard", FIELD_PROSE, .offset = offsetof(Results, shard)},
    {"shard_digest", FIELD_PROSE, .offset = offsetof(Results, shard_digest)},
    {"layouts", FIELD_STRINGS, offsetof(Results, layouts), .is_written = has_layouts},
    {"roster_columns", FIELD_STRINGS, offsetof(Results, roster_columns), .is_written = has_class},
    {"notes", FIELD_STRINGS, offsetof(Results, notes), .is_written = has_class},
    {"students", LIST_AT(Results, students, student_fields), .is_written = has_class},
    {"similar", LIST_AT(Results, similar, pair_fields), .finish = finish_pair,
     .is_written = has_students},
    {"given_code", LIST_AT(Results, given_code, given_fields)},
    {"tasks", LIST_AT(Results, tasks, task_fields), .is_written = is_of_samples},
    {"errors", LIST_AT(Results, errors, error_fields), .presence = PRESENCE_ALWAYS},
    {"baseline", RECORD_AT(Results, changes, baseline_fields)},
    {"runs", LIST_AT(Results, runs, run_fields), .finish = finish_run,
     .presence = PRESENCE_REQUIRED, .is_written = never},
    {0},
};

static const char *or_empty(const char *string) {
    return string ? string : "";
}

static Excerpt excerpt_as_saved(Excerpt excerpt) {
    const char *text = or_empty(excerpt.text);
    return (Excerpt){text, utf8_length(text_head(text_of(text), excerpt.focus))};
}

static void write_case(Buffer *buffer, const CaseResult *result) {
    cJSON *object = fields_write(cJSON_CreateObject(), case_fields, result);
    if (result->failure) {
        Failure saved = *result->failure;
        saved.input = or_empty(saved.input);
        saved.log = or_empty(saved.log);
        saved.expected = excerpt_as_saved(saved.expected);
        saved.actual = excerpt_as_saved(saved.actual);
        fields_write(object, failure_fields, &saved);
    }
    record_next_item(buffer, 2);
    record_print(buffer, object);
}

static void write_run(Buffer *buffer, const Run *run) {
    Run saved = *run;
    saved.score = score_round(run->score, run->max_score);
    record_next_item(buffer, 1);
    record_open_list(buffer, fields_write(cJSON_CreateObject(), run_fields, &saved), "cases");
    FOR_EACH(result, &run->cases) {
        write_case(buffer, result);
    }
    record_close_list(buffer);
}

static void add_pass_at_k(cJSON *object, const Results *results) {
    SCOPED_ARENA(scratch);
    cJSON *by_k = cJSON_AddObjectToObject(object, "pass_at_k");
    PassAtKs figures = pass_at_k_of(&scratch, results);
    FOR_EACH(figure, &figures) {
        cJSON_AddNumberToObject(by_k, string_printf(&scratch, "%zu", figure->k), figure->chance);
    }
}

/* Unless `fd` is negative, the buffer is emptied into it after each run. */
static bool write_results(Buffer *buffer, int fd, const Results *results) {
    cJSON *object = fields_write(record_start_document(), results_fields, results);
    if (results->is_of_samples) {
        add_pass_at_k(object, results);
    }
    record_open_list(buffer, object, "runs");
    FOR_EACH(run, &results->runs) {
        write_run(buffer, run);
        if (fd >= 0 && !fd_write(fd, buffer_text(buffer))) {
            return false;
        }
        buffer->size = fd >= 0 ? 0 : buffer->size;
    }
    record_close_list(buffer);
    buffer_add_char(buffer, '\n');
    return fd < 0 || fd_write(fd, buffer_text(buffer));
}

void results_write_json(Buffer *buffer, const Results *results) {
    write_results(buffer, -1, results);
}

bool results_stream_json(int fd, const Results *results) {
    SCOPED_ARENA(scratch);
    return write_results(&(Buffer){.arena = &scratch}, fd, results);
}

void load_error_append(cJSON *array, const LoadError *error) {
    fields_write(record_append(array), error_fields, error);
}

static bool read_unsure(const JsonFile *file, Text object, Verdict *verdict) {
    Text value = *verdict == VERDICT_SK ? json_member(object, "unsure") : (Text){0};
    *verdict = json_file_flag(file, value, "unsure") ? VERDICT_UNSURE : *verdict;
    return json_file_is_sound(file);
}

static void focus_in_bytes(Excerpt *excerpt) {
    Text rest = text_of(excerpt->text);
    size_t size = rest.size;
    for (size_t i = 0; i < excerpt->focus && rest.size; i++) {
        utf8_take(&rest);
    }
    excerpt->focus = size - rest.size;
}

static bool finish_case(const JsonFile *file, Text object, void *item) {
    CaseResult *result = item;
    result->has_points = json_member(object, "points").size > 0;
    if (result->verdict == VERDICT_AC && result->credit == 0) {
        result->credit = 1;
    }
    bool is_read = read_unsure(file, object, &result->verdict);
    if (is_read && verdict_is_failure_or_unsure(result->verdict)) {
        Failure *failure = ARENA_NEW(file->arena, Failure);
        is_read = fields_read(file, object, failure_fields, failure);
        focus_in_bytes(&failure->expected);
        focus_in_bytes(&failure->actual);
        result->failure = failure;
    }
    return is_read;
}

static bool finish_run(const JsonFile *file, Text object, void *item) {
    return read_unsure(file, object, &((Run *)item)->verdict);
}

static bool is_any_key(Text key) {
    return key.size > 0;
}

bool results_read(Arena *arena, const char *path, Results *results, Error *error) {
    static const JsonKey format_key = {"format", JSON_SLOT_FORMAT};
    static const JsonKeyTable format_only = {&format_key, 1, .is_ignored = is_any_key};
    *results = (Results){0};
    JsonFile file;
    Text object;
    if (!json_file_read_object(arena, path, path, &file, &object, error)) {
        return false;
    }
    if (json_count(object) == 0) {
        return error_in_file(
            error, path, "this file holds no results: `judge run --report %s` writes them", path);
    }
    results->is_of_samples = json_member(object, "tasks").size > 0;
    return json_file_members(&file, object, &format_only, NULL) &&
           fields_read(&file, object, results_fields, results);
}

Failure *failure_copy(Arena *arena, const Failure *failure, const Failure *like) {
    Failure shared = {0};
    if (like) {
        shared = (Failure){like->place, .input = like->input, .arguments = like->arguments,
                           .expected = like->expected};
    }
    Failure *copy = ARENA_NEW(arena, Failure);
    *copy = *failure;
    fields_copy(arena, failure_fields, copy, &shared);
    return copy;
}

Run run_copy(Arena *arena, const Run *run) {
    Run copy = *run;
    fields_copy(arena, run_fields, &copy, NULL);
    FOR_EACH(result, &copy.cases) {
        result->failure = result->failure ? failure_copy(arena, result->failure, NULL) : NULL;
    }
    return copy;
}
