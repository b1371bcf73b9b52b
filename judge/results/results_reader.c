#include "results/results_reader.h"

#include "base/unicode.h"
#include "results/adjustment.h"
#include "results/changes_file.h"
#include "results/record_reader.h"
#include "value/json.h"

/* Any may be empty, as a roster's cell often is. */
DEFINE_LIST_READER(read_strings, Results, notes, read_string)

static bool read_argument(const JsonFile *file, Text object, const char *key, void *argument) {
    static const Field fields[] = {
        {"name", read_prose, offsetof(ShownArgument, name), true},
        {"value", read_prose, offsetof(ShownArgument, text), true},
        {0},
    };
    return read_record(file, object, key, fields, argument);
}

DEFINE_LIST_READER(read_arguments, Failure, arguments, read_argument)

/* A case as the file has it: flat, and with each focus in characters. */
typedef struct WrittenCase {
    CaseResult result;
    Failure failure;
    int expected_focus;
    int actual_focus;
    bool is_unsure;
} WrittenCase;

#define OF_CASE(member) offsetof(WrittenCase, member)

static const Field case_fields[] = {
    {"name", read_string, OF_CASE(result.name), true},
    {"id", read_string, OF_CASE(result.id), true},
    {"verdict", read_verdict, OF_CASE(result.verdict), true},
    {"unsure", read_bool, OF_CASE(is_unsure), false},
    {"cpu_ms", read_real, OF_CASE(result.cpu_ms), false},
    {"wall_ms", read_real, OF_CASE(result.wall_ms), false},
    {"memory_kb", read_long, OF_CASE(result.memory_kb), false},
    {"group", read_nullable, OF_CASE(result.group), false},
    {"hidden", read_bool, OF_CASE(result.is_hidden), false},
    {"shared", read_bool, OF_CASE(result.is_shared), false},
    {"credit", read_real, OF_CASE(result.credit), false},
    {"message", read_prose, OF_CASE(result.message), false},
    {"place", read_prose, OF_CASE(failure.place), false},
    {"text", read_bool, OF_CASE(failure.is_text), false},
    {"input", read_prose, OF_CASE(failure.input), false},
    {"arguments", read_arguments, OF_CASE(failure.arguments), false},
    {"expected", read_prose, OF_CASE(failure.expected.text), false},
    {"expected_focus", read_int, OF_CASE(expected_focus), false},
    {"actual", read_prose, OF_CASE(failure.actual.text), false},
    {"actual_focus", read_int, OF_CASE(actual_focus), false},
    {"log", read_prose, OF_CASE(failure.log), false},
    {"detail", read_prose, OF_CASE(failure.detail), false},
    {"hint", read_prose, OF_CASE(failure.hint), false},
    {"teacher_hint", read_prose, OF_CASE(failure.teacher_hint), false},
    {"teacher_note", read_prose, OF_CASE(result.teacher_note), false},
    {"needed_types", read_prose, OF_CASE(result.needed_types), false},
    {0},
};

static void place_focus(Excerpt *excerpt, int characters) {
    Text rest = text_of(excerpt->text);
    size_t size = rest.size;
    for (int i = 0; i < characters && rest.size; i++) {
        utf8_take(&rest);
    }
    excerpt->focus = size - rest.size;
}

/* The file spells UNSURE as "SK" with "unsure": true. */
static Verdict verdict_meant(Verdict written, bool is_unsure) {
    return written == VERDICT_SK && is_unsure ? VERDICT_UNSURE : written;
}

static bool read_case(const JsonFile *file, Text object, const char *key, CaseResult *result) {
    WrittenCase written = {.result.credit = -1};
    if (!read_record(file, object, key, case_fields, &written)) {
        return false;
    }
    *result = written.result;
    result->verdict = verdict_meant(result->verdict, written.is_unsure);
    if (result->credit < 0) {
        result->credit = result->verdict == VERDICT_AC;
    }
    if (verdict_is_explained(result->verdict)) {
        Failure *failure = ARENA_NEW(file->arena, Failure);
        *failure = written.failure;
        place_focus(&failure->expected, written.expected_focus);
        place_focus(&failure->actual, written.actual_focus);
        result->failure = failure;
    }
    return true;
}

DEFINE_LIST_READER(read_cases, Run, cases, read_case)

static bool read_group(const JsonFile *file, Text object, const char *key, void *group) {
    static const Field fields[] = {
        {"name", read_string, offsetof(GroupScore, name), true},
        {"score", read_real, offsetof(GroupScore, score), true},
        {"max_score", read_real, offsetof(GroupScore, max_score), true},
        {"blocked_by", read_nullable, offsetof(GroupScore, blocked_by), false},
        {0},
    };
    return read_record(file, object, key, fields, group);
}

DEFINE_LIST_READER(read_groups, Run, groups, read_group)

static bool read_source(const JsonFile *file, Text object, const char *key, void *source) {
    static const Field fields[] = {
        {"name", read_string, offsetof(ShownSource, name), true},
        {"text", read_string, offsetof(ShownSource, text), true},
        {0},
    };
    return read_record(file, object, key, fields, source);
}

DEFINE_LIST_READER(read_sources, Run, other_sources, read_source)

static bool read_adjustment(const JsonFile *file, Text object, const char *key, void *field) {
    static const Field fields[] = {
        {"judged_score", read_real, offsetof(Adjustment, judged_score), true},
        {"late_percent", read_real, offsetof(Adjustment, late_percent), false},
        {"set", read_bool, offsetof(Adjustment, sets_score), false},
        {"changes", read_strings, offsetof(Adjustment, changes), false},
        {"limited", read_bool, offsetof(Adjustment, is_limited), false},
        {"comment", read_prose, offsetof(Adjustment, comment), false},
        {"reviewed", read_bool, offsetof(Adjustment, is_reviewed), false},
        {"settled_review", read_prose, offsetof(Adjustment, settled_review), false},
        {0},
    };
    Adjustment *adjustment = ARENA_NEW(file->arena, Adjustment);
    *(const Adjustment **)field = adjustment;
    return read_record(file, object, key, fields, adjustment);
}

/* A run as the file has it. `run` comes first, so its fields have the same offsets here. */
typedef struct WrittenRun {
    Run run;
    bool is_unsure;
} WrittenRun;

static bool read_run(const JsonFile *file, Text object, const char *key, Run *run) {
    static const Field fields[] = {
        {"student", read_nullable, offsetof(Run, student), false},
        {"title", read_prose, offsetof(Run, title), false},
        {"source", read_prose, offsetof(Run, source), false},
        {"other_sources", read_sources, offsetof(Run, other_sources), false},
        {"groups", read_groups, offsetof(Run, groups), false},
        {"problem", read_string, offsetof(Run, problem), true},
        {"solver", read_nullable, offsetof(Run, solver), true},
        {"language", read_nullable, offsetof(Run, language), false},
        {"verdict", read_verdict, offsetof(Run, verdict), true},
        {"unsure", read_bool, offsetof(WrittenRun, is_unsure), false},
        {"review", read_prose, offsetof(Run, review), false},
        {"score", read_real, offsetof(Run, score), false},
        {"max_score", read_real, offsetof(Run, max_score), false},
        {"adjustment", read_adjustment, offsetof(Run, adjustment), false},
        {"late", read_bool, offsetof(Run, is_late), false},
        {"has_points", read_bool, offsetof(Run, has_points), false},
        {"time_limit_ms", read_int, offsetof(Run, time_limit_ms), false},
        {"memory_limit_mb", read_int, offsetof(Run, memory_limit_mb), false},
        {"own_solver", read_bool, offsetof(Run, is_own_solver), false},
        {"toolchain", read_prose, offsetof(Run, toolchain), false},
        {"entry", read_prose, offsetof(Run, entry), false},
        {"message", read_prose, offsetof(Run, message), false},
        {"message_hidden", read_bool, offsetof(Run, is_message_hidden), false},
        {"position", read_int, offsetof(Run, position), false},
        {"cases", read_cases, offsetof(Run, cases), true},
        {0},
    };
    WrittenRun written = {0};
    bool is_read = read_record(file, object, key, fields, &written);
    *run = written.run;
    run->verdict = verdict_meant(run->verdict, written.is_unsure);
    return is_read;
}

DEFINE_LIST_READER(read_runs, Results, runs, read_run)

static bool read_error(const JsonFile *file, Text object, const char *key, void *error) {
    static const Field fields[] = {
        {"problem", read_nullable, offsetof(LoadError, problem), false},
        {"message", read_prose, offsetof(LoadError, message), true},
        {0},
    };
    return read_record(file, object, key, fields, error);
}

DEFINE_LIST_READER(read_errors, Results, errors, read_error)

static bool read_student(const JsonFile *file, Text object, const char *key, void *student) {
    static const Field fields[] = {
        {"name", read_string, offsetof(Student, name), true},
        {"details", read_strings, offsetof(Student, details), false},
        {"notes", read_strings, offsetof(Student, notes), false},
        {"feedback_name", read_prose, offsetof(Student, feedback_name), false},
        {"minor_notes", read_strings, offsetof(Student, minor_notes), false},
        {0},
    };
    return read_record(file, object, key, fields, student);
}

DEFINE_LIST_READER(read_students, Results, students, read_student)

static bool is_any_key(Text key) {
    return key.size > 0;
}

bool results_read(Arena *arena, const char *path, Results *results, Error *error) {
    static const JsonKey format_key = {"format", JSON_SLOT_FORMAT};
    static const JsonKeyTable format_only = {&format_key, 1, .is_ignored = is_any_key};
    static const Field fields[] = {
        {"graded_at", read_prose, offsetof(Results, graded_at), false},
        {"adjust_file", read_prose, offsetof(Results, adjust_file), false},
        {"late_percent", read_real, offsetof(Results, late_percent), false},
        {"containment", read_strings, offsetof(Results, containment), false},
        {"interrupted", read_bool, offsetof(Results, was_interrupted), false},
        {"shard", read_prose, offsetof(Results, shard), false},
        {"shard_digest", read_prose, offsetof(Results, shard_digest), false},
        {"layouts", read_strings, offsetof(Results, layouts), false},
        {"roster_columns", read_strings, offsetof(Results, roster_columns), false},
        {"notes", read_strings, offsetof(Results, notes), false},
        {"students", read_students, offsetof(Results, students), false},
        {"errors", read_errors, offsetof(Results, errors), false},
        {"baseline", read_changes, offsetof(Results, changes), false},
        {"runs", read_runs, offsetof(Results, runs), true},
        {0},
    };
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
    return json_file_members(&file, object, &format_only, NULL) &&
           read_record(&file, object, "results", fields, results);
}
