/* Writes JUnit XML, as Jenkins, GitLab and GitHub's actions read it. */
#include <math.h>

#include "report/export/test_points.h"
#include "report/format.h"
#include "report/markup.h"
#include "report/wording.h"

typedef struct JunitCounts {
    size_t tests;
    size_t failures;
    size_t errors;
    size_t skipped;
    long long wall_us;
} JunitCounts;

/* The schemas of Jenkins and Surefire allow three decimals. */
static const char *seconds_text(Arena *arena, long long us) {
    return string_printf(arena, "%.3f", (double)us / 1e6);
}

static long long wall_us(const TestPoint *point) {
    return point->result ? llround(saved_ms(point->result->wall_ms) * 1000) : 0;
}

static void count_suite(JunitCounts *counts, const TestSuite *suite) {
    FOR_EACH(point, &suite->points) {
        counts->tests++;
        counts->failures += verdict_blames_solver(point->verdict);
        counts->errors += point->verdict == VERDICT_JE;
        counts->skipped += test_point_is_skipped(point);
        counts->wall_us += wall_us(point);
    }
}

static void add_counts(Buffer *buffer, const JunitCounts *counts) {
    SCOPED_ARENA(scratch);
    markup_add(buffer, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%s\"", counts->tests,
               counts->failures, counts->errors, seconds_text(&scratch, counts->wall_us));
}

static void add_outcome(Buffer *buffer, const TestPoint *point) {
    SCOPED_ARENA(scratch);
    const char *reason = test_point_reason(&scratch, point);
    if (test_point_is_skipped(point)) {
        markup_add(buffer, "      <skipped message=\"%s\"/>\n", reason);
        return;
    }
    const char *element = point->verdict == VERDICT_JE ? "error" : "failure";
    markup_add(buffer, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n", element,
               test_point_code(point), reason, test_point_detail(&scratch, point), element);
}

static void add_case(Buffer *buffer, const char *class, const TestPoint *point) {
    SCOPED_ARENA(scratch);
    markup_add(buffer, "    <testcase classname=\"%s\" name=\"%s\" time=\"%s\"", class, point->name,
               seconds_text(&scratch, wall_us(point)));
    if (point->verdict == VERDICT_AC) {
        markup_add(buffer, "/>\n");
        return;
    }
    markup_add(buffer, ">\n");
    add_outcome(buffer, point);
    markup_add(buffer, "    </testcase>\n");
}

static void add_property(Buffer *buffer, const char *name, const char *value) {
    if (value) {
        markup_add(buffer, "      <property name=\"%s\" value=\"%s\"/>\n", name, value);
    }
}

static void add_properties(Buffer *buffer, const Run *run) {
    SCOPED_ARENA(scratch);
    markup_add(buffer, "    <properties>\n");
    add_property(buffer, "student", run->student);
    add_property(buffer, "problem", run->problem);
    add_property(buffer, "solver", run->solver);
    add_property(buffer, "language", run->language);
    add_property(buffer, "verdict", verdict_code(run->verdict));
    add_property(buffer, "score", run_score_text(&scratch, run));
    add_property(buffer, "adjustment", adjustment_line(&scratch, run));
    markup_add(buffer, "    </properties>\n");
}

static void add_suite(Buffer *buffer, const TestSuite *suite, const char *class) {
    JunitCounts counts = {0};
    count_suite(&counts, suite);
    markup_add(buffer, "  <testsuite name=\"%s\"", suite->name);
    add_counts(buffer, &counts);
    markup_add(buffer, " skipped=\"%zu\">\n", counts.skipped);
    if (suite->run) {
        add_properties(buffer, suite->run);
    }
    FOR_EACH(point, &suite->points) {
        add_case(buffer, class, point);
    }
    markup_add(buffer, "  </testsuite>\n");
}

/* Jenkins splits a class's name at its last dot, and would show "p / a.py" as the class "py". */
static const char **class_names(Arena *arena, const TestSuites *suites) {
    const char **names = arena_alloc(arena, suites->count * sizeof *names);
    FOR_EACH(suite, suites) {
        const char *undotted = text_replace(arena, text_of(suite->name), ".", "_");
        names[suite - suites->items] = text_replace(arena, text_of(undotted), " / ", ".");
    }
    names_make_unique(arena, names, suites->count, sizeof *names);
    return names;
}

void junit_write(Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    TestSuites suites = test_suites_of(&scratch, results);
    const char **classes = class_names(&scratch, &suites);
    JunitCounts counts = {0};
    FOR_EACH(suite, &suites) {
        count_suite(&counts, suite);
    }
    markup_add(buffer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"judge\"");
    add_counts(buffer, &counts);
    markup_add(buffer, ">\n");
    FOR_EACH(suite, &suites) {
        add_suite(buffer, suite, classes[suite - suites.items]);
    }
    markup_add(buffer, "</testsuites>\n");
}
