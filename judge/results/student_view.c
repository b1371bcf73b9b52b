#include "results/student_view.h"

#include <string.h>

#include "base/buffer.h"
#include "results/score.h"

/* The reason for these verdicts may quote the reference, a checker or a hidden case, so a student
 * gets a fixed sentence. Returns NULL for a verdict that is about the student's own code. */
static const char *fixed_message(Verdict verdict) {
    static const char *const messages[VERDICT_COUNT] = {
        [VERDICT_SK] = "this was not run",
        [VERDICT_JE] = "the machine or the problem's own tools failed; the teacher can see how",
        [VERDICT_UNSURE] = "judge cannot tell whether this is right; the teacher has to decide",
    };
    return messages[verdict];
}

/* A group that has no score of its own is only a label, which may describe the case. */
static const char *scored_group(const Run *run, const CaseResult *result) {
    bool is_scored = LIST_ANY(group, &run->groups, text_is(text_of(result->group), group->name));
    return is_scored ? result->group : NULL;
}

static const char *needed_types_message(Arena *arena, const CaseResult *result) {
    if (!result->needed_types) {
        return NULL;
    }
    return string_printf(arena, "the parameters cannot hold this case's arguments; it needs %s",
                         result->needed_types);
}

/* Time and memory are left out, because a solver could leak its input through them. */
static CaseResult hidden_case(Arena *arena, const Run *run, const CaseResult *result,
                              size_t number) {
    return (CaseResult){
        .name = string_printf(arena, "hidden case %zu", number),
        .id = "",
        .group = scored_group(run, result),
        .message = needed_types_message(arena, result),
        .needed_types = result->needed_types,
        .verdict = result->verdict,
        .is_hidden = true,
        .credit = result->credit,
        .has_points = result->has_points,
        .points = result->points,
    };
}

static const Failure *visible_failure(Arena *arena, const Failure *failure) {
    Failure *shown = ARENA_NEW(arena, Failure);
    *shown = (Failure){
        .place = failure->place,
        .is_text = failure->is_text,
        .input = failure->input,
        .arguments = failure->arguments,
        .expected = failure->expected,
        .actual = failure->actual,
        .detail = failure->detail,
        .log = failure->log,
        .hint = failure->hint,
    };
    return shown;
}

static CaseResult visible_case(Arena *arena, const CaseResult *result) {
    const char *fixed = fixed_message(result->verdict);
    return (CaseResult){
        .name = result->name,
        .id = result->id,
        .group = result->group,
        .message = fixed ? fixed : result->message,
        .failure = result->failure && !fixed ? visible_failure(arena, result->failure) : NULL,
        .verdict = result->verdict,
        .is_shared = result->is_shared,
        .credit = result->credit,
        .has_points = result->has_points,
        .points = result->points,
        .cpu_ms = result->cpu_ms,
        .wall_ms = result->wall_ms,
        .memory_kb = result->memory_kb,
    };
}

/* Only two messages are shown as they are: why nothing was found to grade, and a compile error. */
static const char *run_message(Arena *arena, const Run *run) {
    if (!run->message || !run->solver || (run->verdict == VERDICT_CE && !run->is_message_hidden)) {
        return run->message;
    }
    if (fixed_message(run->verdict)) {
        return fixed_message(run->verdict);
    }
    return string_printf(arena, "%s on a hidden case, so the details are not shown",
                         verdict_words(run->verdict));
}

/* The reason for a review may quote a hidden case, so it is left out. */
static const Adjustment *own_adjustment(Arena *arena, const Adjustment *adjustment) {
    if (!adjustment) {
        return NULL;
    }
    Adjustment *shown = ARENA_NEW(arena, Adjustment);
    *shown = (Adjustment){
        .judged_score = adjustment->judged_score,
        .late_percent = adjustment->late_percent,
        .sets_score = adjustment->sets_score,
        .changes = adjustment->changes,
        .is_limited = adjustment->is_limited,
        .comment = adjustment->comment,
        .is_reviewed = adjustment->is_reviewed,
    };
    return shown;
}

static Run own_run(Arena *arena, const Run *run) {
    Run shown = {
        .student = run->student,
        .problem = run->problem,
        .title = run->title,
        .solver = run->solver,
        .language = run->language,
        .toolchain = run->toolchain,
        .entry = run->entry,
        .message = run_message(arena, run),
        .review = run->review ? "the teacher has yet to review it" : NULL,
        .verdict = run->verdict,
        .score = run->score,
        .max_score = run->max_score,
        .adjustment = own_adjustment(arena, run->adjustment),
        .is_late = run->is_late,
        .has_points = run->has_points,
        .time_limit_ms = run->time_limit_ms,
        .memory_limit_mb = run->memory_limit_mb,
        .source = run->source,
        .other_sources = run->other_sources,
        .groups = run->groups,
    };
    size_t hidden = 0;
    FOR_EACH(result, &run->cases) {
        LIST_PUSH(arena, &shown.cases,
                  result->is_hidden ? hidden_case(arena, run, result, ++hidden)
                                    : visible_case(arena, result));
    }
    return shown;
}

/* An error's cause may quote a hidden case, and its place may name one. */
static LoadError load_error(Arena *arena, const char *problem) {
    if (!problem) {
        return (LoadError){NULL, "error: judging could not start; the teacher can see why"};
    }
    const char *message =
        string_printf(arena,
                      "error: the problem could not be loaded from problems/%s/, testcases/%s.json "
                      "and testcases/%s/; the teacher can see why",
                      problem, problem, problem);
    return (LoadError){problem, message};
}

static bool is_same_student(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

Results student_view(Arena *arena, const Results *results, const char *student) {
    Results view = {
        .containment = results->containment,
        .was_interrupted = results->was_interrupted,
        .is_students_view = true,
    };
    FOR_EACH(error, &results->errors) {
        LIST_PUSH(arena, &view.errors, load_error(arena, error->problem));
    }
    FOR_EACH(enrolled, &results->students) {
        if (is_same_student(enrolled->name, student)) {
            Student shown = {
                .name = enrolled->name,
                .notes = enrolled->notes,
                .minor_notes = enrolled->minor_notes,
            };
            LIST_PUSH(arena, &view.students, shown);
        }
    }
    FOR_EACH(run, &results->runs) {
        if (is_same_student(run->student, student)) {
            LIST_PUSH(arena, &view.runs, own_run(arena, run));
        }
    }
    return view;
}
