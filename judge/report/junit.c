#include "report/junit.h"

#include "base/unicode.h"
#include "report/test_points.h"
#include "report/wording.h"

typedef struct Counts {
    size_t tests;
    size_t failures;
    size_t errors;
    size_t skipped;
    long long wall_us;
} Counts;

/* Printable text has no character that XML forbids. */
static void add_escaped(Buffer *buffer, const char *string) {
    static const char *const entities[256] = {
        ['&'] = "&amp;",
        ['<'] = "&lt;",
        ['>'] = "&gt;",
        ['"'] = "&quot;",
    };
    SCOPED_ARENA(scratch);
    for (const char *at = text_printable(&scratch, text_of(string)); *at; at++) {
        const char *entity = entities[(unsigned char)*at];
        buffer_add(buffer, entity ? text_of(entity) : (Text){at, 1});
    }
}

static void add_attribute(Buffer *buffer, const char *name, const char *value) {
    buffer_printf(buffer, " %s=\"", name);
    add_escaped(buffer, value);
    buffer_add_char(buffer, '"');
}

/* In seconds. Jenkins's schema allows three decimals. */
static void add_time(Buffer *buffer, long long us) {
    buffer_printf(buffer, " time=\"%.3f\"", (double)us / 1e6);
}

static long long wall_us(const TestPoint *point) {
    return point->result ? whole_microseconds(point->result->wall_ms) : 0;
}

static void count_suite(Counts *counts, const TestSuite *suite) {
    FOR_EACH(point, &suite->points) {
        counts->tests++;
        counts->failures += verdict_is_failure(point->verdict) && point->verdict != VERDICT_JE;
        counts->errors += point->verdict == VERDICT_JE;
        counts->skipped += point->verdict == VERDICT_SK;
        counts->wall_us += wall_us(point);
    }
}

static void add_counts(Buffer *buffer, const Counts *counts) {
    buffer_printf(buffer, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", counts->tests,
                  counts->failures, counts->errors);
    add_time(buffer, counts->wall_us);
}

static void add_outcome(Buffer *buffer, const TestSuite *suite, const TestPoint *point) {
    SCOPED_ARENA(scratch);
    const char *reason = test_point_reason(&scratch, suite, point);
    if (point->verdict == VERDICT_SK) {
        buffer_add_string(buffer, "      <skipped");
        add_attribute(buffer, "message", reason);
        buffer_add_string(buffer, "/>\n");
        return;
    }
    const char *element = point->verdict == VERDICT_JE ? "error" : "failure";
    buffer_printf(buffer, "      <%s", element);
    add_attribute(buffer, "type", suite->run ? verdict_code(point->verdict) : "error");
    add_attribute(buffer, "message", reason);
    buffer_add_char(buffer, '>');
    add_escaped(buffer, test_point_detail(&scratch, suite, point));
    buffer_printf(buffer, "</%s>\n", element);
}

static void add_case(Buffer *buffer, const TestSuite *suite, const TestPoint *point) {
    buffer_add_string(buffer, "    <testcase");
    add_attribute(buffer, "classname", suite->name);
    add_attribute(buffer, "name", point->name);
    add_time(buffer, wall_us(point));
    if (point->verdict == VERDICT_AC) {
        buffer_add_string(buffer, "/>\n");
        return;
    }
    buffer_add_string(buffer, ">\n");
    add_outcome(buffer, suite, point);
    buffer_add_string(buffer, "    </testcase>\n");
}

static void add_property(Buffer *buffer, const char *name, const char *value) {
    if (value) {
        buffer_printf(buffer, "      <property name=\"%s\"", name);
        add_attribute(buffer, "value", value);
        buffer_add_string(buffer, "/>\n");
    }
}

static void add_properties(Buffer *buffer, const Run *run) {
    SCOPED_ARENA(scratch);
    buffer_add_string(buffer, "    <properties>\n");
    add_property(buffer, "student", run->student);
    add_property(buffer, "problem", run->problem);
    add_property(buffer, "solver", run->solver);
    add_property(buffer, "language", run->language);
    add_property(buffer, "verdict", verdict_code(run->verdict));
    add_property(buffer, "score", run_score_text(&scratch, run));
    buffer_add_string(buffer, "    </properties>\n");
}

static void add_suite(Buffer *buffer, const TestSuite *suite) {
    Counts counts = {0};
    count_suite(&counts, suite);
    buffer_add_string(buffer, "  <testsuite");
    add_attribute(buffer, "name", suite->name);
    add_counts(buffer, &counts);
    buffer_printf(buffer, " skipped=\"%zu\">\n", counts.skipped);
    if (suite->run) {
        add_properties(buffer, suite->run);
    }
    FOR_EACH(point, &suite->points) {
        add_case(buffer, suite, point);
    }
    buffer_add_string(buffer, "  </testsuite>\n");
}

void junit_write(Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    TestSuites suites = test_suites_of(&scratch, results);
    Counts counts = {0};
    FOR_EACH(suite, &suites) {
        count_suite(&counts, suite);
    }
    buffer_add_string(buffer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    buffer_add_string(buffer, "<testsuites name=\"judge\"");
    add_counts(buffer, &counts);
    buffer_add_string(buffer, ">\n");
    FOR_EACH(suite, &suites) {
        add_suite(buffer, suite);
    }
    buffer_add_string(buffer, "</testsuites>\n");
}
