#include "results/results_file.h"

#include <math.h>

#include "base/file.h"
#include "base/unicode.h"
#include "results/adjustment.h"
#include "results/changes_file.h"
#include "results/score.h"

static double to_microsecond(double ms) {
    return round(ms * 1000) / 1000;
}

static void add_score(cJSON *record, double score, double max_score) {
    cJSON_AddNumberToObject(record, "score", score_round(score, max_score));
    cJSON_AddNumberToObject(record, "max_score", max_score);
}

static const char *or_empty(const char *string) {
    return string ? string : "";
}

/* The focus is given in characters, since few readers of JSON see its strings as bytes. */
static void add_excerpt(cJSON *record, const char *key, const char *focus_key, Excerpt excerpt) {
    record_add_string(record, key, or_empty(excerpt.text));
    if (excerpt.focus) {
        size_t before = utf8_length(text_head(text_of(excerpt.text), excerpt.focus));
        cJSON_AddNumberToObject(record, focus_key, (double)before);
    }
}

static void add_arguments(cJSON *record, const Failure *failure) {
    cJSON *array = cJSON_AddArrayToObject(record, "arguments");
    FOR_EACH(argument, &failure->arguments) {
        cJSON *item = record_append(array);
        record_add_string(item, "name", argument->name);
        record_add_string(item, "value", argument->text);
    }
}

static void add_failure(cJSON *record, const Failure *failure) {
    record_add_optional(record, "place", failure->place);
    record_add_flag(record, "text", failure->is_text);
    record_add_string(record, "input", or_empty(failure->input));
    if (failure->arguments.count) {
        add_arguments(record, failure);
    }
    add_excerpt(record, "expected", "expected_focus", failure->expected);
    add_excerpt(record, "actual", "actual_focus", failure->actual);
    record_add_string(record, "log", or_empty(failure->log));
    record_add_optional(record, "detail", failure->detail);
    record_add_optional(record, "hint", failure->hint);
    record_add_optional(record, "teacher_hint", failure->teacher_hint);
}

static cJSON *case_record(const CaseResult *result) {
    cJSON *record = cJSON_CreateObject();
    record_add_string(record, "name", result->name);
    record_add_string(record, "id", result->id);
    record_add_string(record, "verdict", verdict_json_code(result->verdict));
    record_add_flag(record, "unsure", result->verdict == VERDICT_UNSURE);
    record_add_optional(record, "group", result->group);
    record_add_flag(record, "hidden", result->is_hidden);
    record_add_flag(record, "shared", result->is_shared);
    if (result->credit != (result->verdict == VERDICT_AC)) {
        cJSON_AddNumberToObject(record, "credit", result->credit);
    }
    cJSON_AddNumberToObject(record, "cpu_ms", to_microsecond(result->cpu_ms));
    cJSON_AddNumberToObject(record, "wall_ms", to_microsecond(result->wall_ms));
    cJSON_AddNumberToObject(record, "memory_kb", (double)result->memory_kb);
    record_add_optional(record, "message", result->message);
    record_add_optional(record, "teacher_note", result->teacher_note);
    record_add_optional(record, "needed_types", result->needed_types);
    if (result->failure) {
        add_failure(record, result->failure);
    }
    return record;
}

static void add_groups(cJSON *record, const Run *run) {
    cJSON *array = run->groups.count ? cJSON_AddArrayToObject(record, "groups") : NULL;
    FOR_EACH(group, &run->groups) {
        cJSON *item = record_append(array);
        record_add_string(item, "name", group->name);
        add_score(item, group->score, group->max_score);
        record_add_optional(item, "blocked_by", group->blocked_by);
    }
}

static void add_sources(cJSON *record, const Run *run) {
    record_add_optional(record, "source", run->source);
    cJSON *array =
        run->other_sources.count ? cJSON_AddArrayToObject(record, "other_sources") : NULL;
    FOR_EACH(source, &run->other_sources) {
        cJSON *item = record_append(array);
        record_add_string(item, "name", source->name);
        record_add_string(item, "text", source->text);
    }
}

static void add_percent(cJSON *record, const char *key, double percent) {
    if (percent > 0) {
        cJSON_AddNumberToObject(record, key, percent);
    }
}

static void add_adjustment(cJSON *run, const Adjustment *adjustment) {
    cJSON *record = cJSON_AddObjectToObject(run, "adjustment");
    cJSON_AddNumberToObject(record, "judged_score", adjustment->judged_score);
    add_percent(record, "late_percent", adjustment->late_percent);
    record_add_flag(record, "set", adjustment->sets_score);
    if (adjustment->changes.count) {
        record_add_strings(record, "changes", &adjustment->changes);
    }
    record_add_flag(record, "limited", adjustment->is_limited);
    record_add_optional(record, "comment", adjustment->comment);
    record_add_flag(record, "reviewed", adjustment->is_reviewed);
    record_add_optional(record, "settled_review", adjustment->settled_review);
}

static cJSON *run_record(const Run *run) {
    cJSON *record = cJSON_CreateObject();
    record_add_optional(record, "student", run->student);
    record_add_string(record, "problem", run->problem);
    record_add_optional(record, "title", run->title);
    record_add_string(record, "solver", run->solver);
    record_add_string(record, "language", run->language);
    record_add_string(record, "verdict", verdict_json_code(run->verdict));
    record_add_flag(record, "unsure", run_is_unsure(run));
    add_score(record, run->score, run->max_score);
    if (run->adjustment) {
        add_adjustment(record, run->adjustment);
    }
    record_add_flag(record, "late", run->is_late);
    record_add_flag(record, "has_points", run->has_points);
    add_groups(record, run);
    cJSON_AddNumberToObject(record, "time_limit_ms", run->time_limit_ms);
    cJSON_AddNumberToObject(record, "memory_limit_mb", run->memory_limit_mb);
    record_add_flag(record, "own_solver", run->is_own_solver);
    record_add_optional(record, "toolchain", run->toolchain);
    record_add_optional(record, "entry", run->entry);
    record_add_optional(record, "message", run->message);
    record_add_optional(record, "review", run->review);
    record_add_flag(record, "message_hidden", run->is_message_hidden);
    if (run->position) {
        cJSON_AddNumberToObject(record, "position", run->position);
    }
    add_sources(record, run);
    return record;
}

static void write_run(Buffer *buffer, const Run *run) {
    record_open_list(buffer, run_record(run), "cases");
    FOR_EACH(result, &run->cases) {
        record_next_item(buffer, 2);
        record_print(buffer, case_record(result));
    }
    record_close_list(buffer);
}

void load_error_append(cJSON *array, const LoadError *error) {
    cJSON *record = record_append(array);
    record_add_string(record, "problem", error->problem);
    record_add_string(record, "message", error->message);
}

static void add_class(cJSON *record, const Results *results) {
    if (results->layouts.count) {
        record_add_strings(record, "layouts", &results->layouts);
    }
    record_add_strings(record, "roster_columns", &results->roster_columns);
    record_add_strings(record, "notes", &results->notes);
    cJSON *array = cJSON_AddArrayToObject(record, "students");
    FOR_EACH(student, &results->students) {
        cJSON *item = record_append(array);
        record_add_string(item, "name", student->name);
        record_add_strings(item, "details", &student->details);
        record_add_strings(item, "notes", &student->notes);
        record_add_optional(item, "feedback_name", student->feedback_name);
        if (student->minor_notes.count) {
            record_add_strings(item, "minor_notes", &student->minor_notes);
        }
    }
}

static void open_results(Buffer *buffer, const Results *results) {
    cJSON *record = record_start_document();
    record_add_optional(record, "graded_at", results->graded_at);
    record_add_optional(record, "adjust_file", results->adjust_file);
    add_percent(record, "late_percent", results->late_percent);
    record_add_strings(record, "containment", &results->containment);
    record_add_flag(record, "interrupted", results->was_interrupted);
    record_add_optional(record, "shard", results->shard);
    record_add_optional(record, "shard_digest", results->shard_digest);
    if (results->students.count || results->notes.count) {
        add_class(record, results);
    }
    cJSON *errors = cJSON_AddArrayToObject(record, "errors");
    FOR_EACH(error, &results->errors) {
        load_error_append(errors, error);
    }
    if (results->changes) {
        changes_add_json(record, "baseline", results->changes);
    }
    record_open_list(buffer, record, "runs");
}

/* Unless `fd` is negative, the buffer is emptied into it after each run. */
static bool write_results(Buffer *buffer, int fd, const Results *results) {
    open_results(buffer, results);
    FOR_EACH(run, &results->runs) {
        record_next_item(buffer, 1);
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
