#include "results/redact.h"

#include <string.h>

#include "base/buffer.h"

static CaseResult hide_case(Arena *arena, const CaseResult *result, size_t number) {
    return (CaseResult){
        .name = string_printf(arena, "hidden case %zu", number),
        .id = "",
        .group = result->group,
        .verdict = result->verdict,
        .is_hidden = true,
        .credit = result->credit,
    };
}

static const char *headline(Arena *arena, const char *message) {
    Text line = {message, strcspn(message, "\n")};
    line.size -= text_ends_with(line, ":");
    return text_copy(arena, line);
}

static bool starts_clause(Text text) {
    return text_starts_with(text, ": ") || text_starts_with(text, "; ") ||
           text_starts_with(text, ", or ");
}

/* A hint's last clause may name a setting or a flag, which only the teacher can use. */
static const char *shown_hint(Arena *arena, const char *hint) {
    const char *advice = text_find(text_of(hint), " set ");
    advice = advice ? advice : text_find(text_of(hint), " --");
    if (!advice) {
        return hint;
    }
    while (advice > hint && !starts_clause(text_of(advice))) {
        advice--;
    }
    return advice > hint ? text_copy(arena, text_between(hint, advice)) : NULL;
}

static CaseResult shown_case(Arena *arena, CaseResult result) {
    result.teacher_note = NULL;
    if (!result.failure) {
        return result;
    }
    Failure *failure = ARENA_NEW(arena, Failure);
    *failure = *result.failure;
    failure->hint = shown_hint(arena, failure->hint);
    failure->teacher_hint = NULL;
    result.failure = failure;
    /* The lines of a JE may quote the reference or the checker. */
    if (result.verdict == VERDICT_JE) {
        failure->detail = NULL;
        result.message = result.message ? headline(arena, result.message) : NULL;
    }
    return result;
}

static const char *shown_message(Arena *arena, const Run *run) {
    if (run->message && run->is_message_hidden) {
        return string_printf(arena, "%s on a hidden case, so the details are not shown",
                             verdict_words(run->verdict));
    }
    return run->message && run->verdict == VERDICT_JE ? headline(arena, run->message)
                                                      : run->message;
}

Run run_redact(Arena *arena, const Run *run) {
    Run view = *run;
    view.message = shown_message(arena, run);
    view.is_message_hidden = false;
    view.cases = (__typeof__(view.cases)){0};
    size_t hidden = 0;
    FOR_EACH(result, &run->cases) {
        LIST_PUSH(arena, &view.cases,
                  result->is_hidden ? hide_case(arena, result, ++hidden)
                                    : shown_case(arena, *result));
    }
    return view;
}

/* An error at a line of a file may quote that line, in its cause as well as its excerpt. Settings
 * hold no cases. */
static const char *shown_error(Arena *arena, const char *message) {
    Text rest = text_of(message);
    Text line = {0};
    text_split(&rest, '\n', &line);
    const char *mark = text_find(line, ": error: ");
    Text place = text_between(line.data, mark ? mark : line.data);
    bool is_at_line = place.size && is_digit(place.data[place.size - 1]);
    if (!is_at_line || text_find(place, "problem.json:") || text_find(place, "judge.json:")) {
        return text_copy(arena, line);
    }
    return string_printf(arena,
                         "%.*s: error: the cases cannot be loaded; the cause is not shown here, "
                         "since it may quote a hidden one",
                         TEXT_FORMAT(place));
}

static bool is_same_student(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

Results results_redact(Arena *arena, const Results *results, const char *student) {
    Results view = {
        .containment = results->containment,
        .was_interrupted = results->was_interrupted,
        .is_students_view = true,
    };
    FOR_EACH(error, &results->errors) {
        LoadError shown = {error->problem, shown_error(arena, error->message)};
        LIST_PUSH(arena, &view.errors, shown);
    }
    FOR_EACH(enrolled, &results->students) {
        if (is_same_student(enrolled->name, student)) {
            Student shown = {.name = enrolled->name, .notes = enrolled->notes};
            LIST_PUSH(arena, &view.students, shown);
        }
    }
    FOR_EACH(run, &results->runs) {
        if (is_same_student(run->student, student)) {
            LIST_PUSH(arena, &view.runs, run_redact(arena, run));
        }
    }
    return view;
}
