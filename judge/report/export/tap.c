/* Writes the Test Anything Protocol, version 13. */
#include <string.h>

#include "report/export/test_points.h"
#include "report/format.h"
#include "report/wording.h"

/* Puts a backslash before each of `marks`, which must include the backslash itself. */
static void add_escaped(Buffer *buffer, const char *line, const char *marks) {
    for (; *line; line++) {
        buffer_add_string(buffer, strchr(marks, *line) ? "\\" : "");
        buffer_add_char(buffer, *line);
    }
}

/* A bare "#" would start a directive. */
static void add_description(Buffer *buffer, const char *line) {
    add_escaped(buffer, line, "\\#");
}

/* Adds a YAML block. Every line of the detail is indented, even a blank one, so none can end the
 * block. */
static void add_diagnosis(Buffer *buffer, const TestPoint *point) {
    SCOPED_ARENA(scratch);
    buffer_add_string(buffer, "  ---\n  message: \"");
    add_escaped(buffer, test_point_reason(&scratch, point), "\\\"");
    buffer_printf(buffer, "\"\n  verdict: %s\n", test_point_code(point));
    if (point->result) {
        buffer_printf(buffer, "  cpu_ms: %s\n  memory_kb: %ld\n",
                      milliseconds_text(&scratch, point->result->cpu_ms), point->result->memory_kb);
        buffer_add_string(buffer, point->result->is_shared ? "  shared: true\n" : "");
    }
    buffer_add_string(buffer, "  detail: |\n");
    Text rest = text_of(test_point_detail(&scratch, point));
    for (Text line; text_split(&rest, '\n', &line);) {
        buffer_printf(buffer, "    %.*s\n", TEXT_FORMAT(line));
    }
    buffer_add_string(buffer, "  ...\n");
}

static void add_point(Buffer *buffer, const TestSuite *suite, const TestPoint *point,
                      size_t number) {
    SCOPED_ARENA(scratch);
    bool has_failed = verdict_is_failure(point->verdict);
    buffer_printf(buffer, "%s %zu - ", has_failed ? "not ok" : "ok", number);
    add_description(buffer, suite->name);
    buffer_add_string(buffer, ": ");
    add_description(buffer, point->name);
    if (test_point_is_skipped(point)) {
        buffer_add_string(buffer, " # SKIP ");
        add_description(buffer, test_point_reason(&scratch, point));
    }
    buffer_add_char(buffer, '\n');
    if (has_failed) {
        add_diagnosis(buffer, point);
    }
}

void tap_write(Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    TestSuites suites = test_suites_of(&scratch, results);
    size_t total = 0;
    FOR_EACH(suite, &suites) {
        total += suite->points.count;
    }
    buffer_printf(buffer, "TAP version 13\n1..%zu%s\n", total,
                  total ? "" : " # SKIP there was nothing to run");
    size_t number = 0;
    FOR_EACH(suite, &suites) {
        FOR_EACH(point, &suite->points) {
            add_point(buffer, suite, point, ++number);
        }
    }
}
