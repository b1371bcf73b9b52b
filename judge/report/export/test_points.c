#include "report/export/test_points.h"

#include "base/terminal.h"
#include "base/unicode.h"
#include "report/terminal/failure.h"
#include "report/wording.h"

static TestSuite suite_of_errors(Arena *arena, const Results *results) {
    TestSuite suite = {.name = "judge"};
    FOR_EACH(error, &results->errors) {
        const char *problem = error->problem ? error->problem : "the suite";
        const char *name = string_printf(arena, "load %s", printable_line(arena, problem));
        LIST_PUSH(arena, &suite.points,
                  (TestPoint){name, VERDICT_JE, error->message, .result = NULL});
    }
    if (results->was_interrupted) {
        LIST_PUSH(arena, &suite.points,
                  (TestPoint){"finish", VERDICT_JE, INTERRUPTED_NOTICE, .result = NULL});
    }
    names_make_unique(arena, suite.points.items, suite.points.count, sizeof(TestPoint));
    return suite;
}

static TestSuite suite_of_run(Arena *arena, const Run *run) {
    TestSuite suite = {.name = run_label(arena, run), .run = run};
    if (run_has_no_outcome(run) && (verdict_is_failure(run->verdict) || run->cases.count == 0)) {
        const char *name = run->solver ? "(build)" : "(submission)";
        LIST_PUSH(arena, &suite.points, (TestPoint){name, run->verdict, run->message, .run = run});
    }
    bool is_run_unsure = run->verdict == VERDICT_UNSURE && run->message;
    FOR_EACH(result, &run->cases) {
        bool is_run_skipped = run->verdict == VERDICT_SK && run->message;
        TestPoint point = {
            .name = printable_line(arena, result->name),
            .verdict =
                is_run_unsure && result->verdict == VERDICT_SK ? VERDICT_UNSURE : result->verdict,
            .message = is_run_skipped ? run->message : result->message,
            .result = result,
            .run = run,
        };
        LIST_PUSH(arena, &suite.points, point);
    }
    names_make_unique(arena, suite.points.items, suite.points.count, sizeof(TestPoint));
    return suite;
}

TestSuites test_suites_of(Arena *arena, const Results *results) {
    TestSuites suites = {0};
    TestSuite errors = suite_of_errors(arena, results);
    if (errors.points.count) {
        LIST_PUSH(arena, &suites, errors);
    }
    FOR_EACH(run, &results->runs) {
        LIST_PUSH(arena, &suites, suite_of_run(arena, run));
    }
    names_make_unique(arena, suites.items, suites.count, sizeof(TestSuite));
    return suites;
}

bool test_point_is_skipped(const TestPoint *point) {
    return point->verdict == VERDICT_SK || point->verdict == VERDICT_UNSURE;
}

const char *test_point_code(const TestPoint *point) {
    return point->run ? verdict_code(point->verdict) : "error";
}

const char *test_point_reason(Arena *arena, const TestPoint *point) {
    if (point->verdict == VERDICT_UNSURE) {
        return string_printf(arena, "UNSURE: %s", message_headline(arena, point->message));
    }
    if (point->message && (!point->run || point->verdict == VERDICT_SK)) {
        return message_headline(arena, point->message);
    }
    return verdict_line(arena, point->verdict, point->message);
}

const char *test_point_detail(Arena *arena, const TestPoint *point) {
    Text message = text_trim(text_of(point->message));
    if (point->result && point->result->verdict == point->verdict) {
        return failure_text(arena, point->run, point->result);
    }
    return message.size ? text_printable(arena, message) : verdict_words(point->verdict);
}
