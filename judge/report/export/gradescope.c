/* Writes the results.json that a Gradescope autograder leaves. A student reads it, so it is drawn
 * from their view (results/student_view.h), and it is valid whatever went wrong.
 *
 * Each *part* of a run, which is a group or else the whole run, is a test that carries the points.
 * Its cases follow with only a status, because a case has no worth of its own in a group that is
 * all or nothing, or that requires another. */
#include <string.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "report/format.h"
#include "report/gradebook.h"
#include "report/terminal/failure.h"
#include "report/wording.h"
#include "results/score.h"
#include "results/student_view.h"
#include "value/json_record.h"

enum {
    FAILURES_EXPLAINED = 50 /* in full, for each run; each further one gets a line */
};

/* Only the best of several solvers of one problem counts, so that a copy earns nothing. */
static bool is_counted_run(const Results *view, const Run *run) {
    return !LIST_ANY(
        other, &view->runs,
        strcmp(other->problem, run->problem) == 0 &&
            (other->score > run->score || (other->score == run->score && other < run)));
}

static cJSON *test_record(Arena *arena, const char *name, bool has_passed, const char *output) {
    cJSON *record = cJSON_CreateObject();
    record_add_string(record, "name", printable_line(arena, name));
    record_add_string(record, "status", has_passed ? "passed" : "failed");
    record_add_string(record, "output", text_printable(arena, text_of(output)));
    record_add_string(record, "output_format", "text");
    return record;
}

static void add_test(Buffer *buffer, cJSON *record) {
    record_next_item(buffer, 1);
    record_print(buffer, record);
}

static const char *explain_case(Arena *arena, const Run *run, const CaseResult *result,
                                size_t *explained) {
    if (result->failure && (*explained)++ < FAILURES_EXPLAINED) {
        return failure_text(arena, run, result);
    }
    return verdict_line(arena, result->verdict, result->message);
}

static void add_cases(Buffer *buffer, const Run *run, const GroupScore *part, const char *prefix,
                      size_t *explained) {
    FOR_EACH(result, &run->cases) {
        SCOPED_ARENA(scratch);
        if (!part->name || text_is(text_of(result->group), part->name)) {
            const char *name = string_printf(&scratch, "%s: %s", prefix, result->name);
            const char *output = explain_case(&scratch, run, result, explained);
            add_test(buffer, test_record(&scratch, name, result->verdict == VERDICT_AC, output));
        }
    }
}

static cJSON *part_record(Arena *arena, const Run *run, const GroupScore *part, const char *name) {
    GroupTally earned = run_group_tally(run, part->name);

    Buffer output = {.arena = arena};
    if (run_has_no_outcome(run)) {
        buffer_add_string(&output, verdict_line(arena, run->verdict, run->message));
    } else {
        buffer_printf(&output, "%zu of %s passed.", earned.passed,
                      counted_noun(arena, earned.cases, "case"));
    }
    if (part->blocked_by) {
        buffer_printf(&output, " It earns nothing until all of %s passes.", part->blocked_by);
    } else if (earned.passed && earned.credit > 0 && earned.passed < earned.cases &&
               part->score == 0 && part->max_score > 0) {
        buffer_add_string(&output, " It earns nothing until all pass.");
    }
    bool has_passed = earned.cases && earned.passed == earned.cases && !part->blocked_by;
    return test_record(arena, name, has_passed, buffer_string(&output));
}

/* Rounding can leave a difference between the sum of the groups and the run's score. This returns
 * the group that absorbs it: one that then stays strictly between 0 and its maximum, or else the
 * one that earned most. */
static const GroupScore *group_for_remainder(const Run *run, double difference) {
    const GroupScore *best = run->groups.items;
    FOR_EACH(group, &run->groups) {
        double changed = group->score + difference;
        bool is_partial = group->score > 0 && group->score < group->max_score;
        if (is_partial && changed > 0 && changed < group->max_score) {
            return group;
        }
        best = group->score > best->score ? group : best;
    }
    return best;
}

static void add_run(Buffer *buffer, const Run *run, bool is_counted) {
    SCOPED_ARENA(scratch);
    GroupScore whole = {.score = run_judged_score(run), .max_score = run->max_score};
    __typeof__(run->groups) parts =
        run->groups.count ? run->groups : (__typeof__(parts)){&whole, 1};
    double difference = score_round(run_judged_score(run), run->max_score);
    FOR_EACH(part, &parts) {
        difference -= part->score;
    }
    const GroupScore *adjusted_part =
        run->groups.count ? group_for_remainder(run, difference) : &whole;
    size_t explained = 0;
    FOR_EACH(part, &parts) {
        const char *name = is_counted ? run->problem : run_label(&scratch, run);
        name = part->name ? string_printf(&scratch, "%s / %s", name, part->name) : name;
        cJSON *record = part_record(&scratch, run, part, name);
        if (is_counted) {
            double score = part->score + (part == adjusted_part ? difference : 0);
            cJSON_AddNumberToObject(record, "score", points_round(score));
            cJSON_AddNumberToObject(record, "max_score", part->max_score);
        }
        add_test(buffer, record);
        if (!run_has_no_outcome(run)) {
            add_cases(buffer, run, part, name, &explained);
        }
    }
}

/* An adjustment is a test of its own, so that the tests still add up to the score. */
static void add_adjustment(Buffer *buffer, const Run *run) {
    SCOPED_ARENA(scratch);
    double change = points_round(run->score - run_judged_score(run));
    const char *name = string_printf(&scratch, "%s / adjustment", run->problem);
    cJSON *record = test_record(&scratch, name, change >= 0, adjustment_line(&scratch, run));
    cJSON_AddNumberToObject(record, "score", change);
    cJSON_AddNumberToObject(record, "max_score", 0);
    add_test(buffer, record);
}

static bool is_final(const Results *view) {
    return view->runs.count && view->errors.count == 0 && !view->was_interrupted &&
           !LIST_ANY(run, &view->runs, run_is_ungraded(run) || run_is_provisional(run));
}

static void describe_run(Buffer *output, const Results *view, const Run *run) {
    SCOPED_ARENA(scratch);
    buffer_printf(output, "%s: %s", run->problem, run_score_text(&scratch, run));
    if (run->solver) {
        buffer_printf(output, " (%s: %s)", run->solver, verdict_words(run->verdict));
    }
    buffer_add_string(output, is_counted_run(view, run) ? "\n" : "; only the best solver counts\n");
    if (run->message) {
        buffer_printf(output, "%s\n\n", run->message);
    }
}

static const char *describe(Arena *arena, const Results *view) {
    Buffer output = {.arena = arena};
    if (!is_final(view)) {
        buffer_add_string(&output, "UNGRADED: not everything could be judged, so this score is not "
                                   "a grade. If the cause is not your submission, tell your "
                                   "teacher.\n\n");
    }
    if (view->was_interrupted) {
        buffer_add_string(&output, INTERRUPTED_NOTICE "\n");
    }
    FOR_EACH(error, &view->errors) {
        buffer_printf(&output, "%s\n", error->message);
    }
    FOR_EACH(run, &view->runs) {
        describe_run(&output, view, run);
    }
    FOR_EACH(student, &view->students) {
        FOR_EACH(note, &student->notes) {
            buffer_printf(&output, "note: %s\n", *note);
        }
    }
    return text_printable(arena, text_trim(buffer_text(&output)));
}

/* The results of several students give a view that shows none of them, and says why. */
static Results view_of(Arena *arena, const Results *results) {
    Gradebook book = gradebook_of(arena, results);
    if (book.rows.count <= 1) {
        return student_view(arena, results,
                            book.rows.count ? book.rows.items->student->name : NULL);
    }
    Results view = {0};
    LIST_PUSH(arena, &view.errors, (LoadError){.message = "error: " SEVERAL_STUDENTS_NOTICE});
    return view;
}

void gradescope_write(Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    Results view = view_of(&scratch, results);
    double score = 0;
    FOR_EACH(run, &view.runs) {
        score += is_counted_run(&view, run) ? score_round(run->score, run->max_score) : 0;
    }
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "score", points_round(score));
    record_add_string(record, "output", describe(&scratch, &view));
    record_add_string(record, "output_format", "text");
    record_add_string(record, "test_output_format", "text");
    record_add_string(record, "test_name_format", "text");
    record_add_string(record, "stdout_visibility", "hidden");
    cJSON *extra = cJSON_AddObjectToObject(record, "extra_data");
    cJSON_AddBoolToObject(extra, "ungraded", !is_final(&view));
    record_open_list(buffer, record, "tests");
    FOR_EACH(run, &view.runs) {
        add_run(buffer, run, is_counted_run(&view, run));
        if (run->adjustment) {
            add_adjustment(buffer, run);
        }
    }
    record_close_list(buffer);
    buffer_add_char(buffer, '\n');
}
