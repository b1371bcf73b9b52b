#include "report/terminal/watch_text.h"

#include "report/wording.h"

enum {
    RETRIES_SHOWN = 5,
    FAILING_SHOWN = 3,
};

void watch_text_add_heading(const TextReport *report, Buffer *buffer, time_t now, size_t to_rerun,
                            size_t gone) {
    SCOPED_ARENA(scratch);
    struct tm local = {0};
    localtime_r(&now, &local);
    Buffer line = {.arena = &scratch};
    buffer_printf(&line, "--- %02d:%02d:%02d  %s to rerun", local.tm_hour, local.tm_min,
                  local.tm_sec, counted_noun(&scratch, to_rerun, "solver"));
    text_report_add_count(report, &line, STYLE_PLAIN, gone, "gone");
    buffer_add_char(buffer, '\n');
    terminal_add(&report->terminal, buffer, STYLE_BOLD, buffer_string(&line));
    buffer_add_char(buffer, '\n');
}

static void add_retries(const TextReport *report, Buffer *buffer, const Run *run, bool has_passed) {
    SCOPED_ARENA(scratch);
    Strings lines = {0};
    FOR_EACH(result, &run->cases) {
        const char *name = printable_line(&scratch, result->name);
        if (has_passed && result->verdict == VERDICT_AC) {
            LIST_PUSH(&scratch, &lines, name);
        } else if (!has_passed && verdict_is_failure(result->verdict)) {
            strings_printf(&scratch, &lines, "%s: %s", name,
                           result->message ? result->message : verdict_words(result->verdict));
        }
    }
    lines = lines_abridge(&scratch, lines, RETRIES_SHOWN, "");
    FOR_EACH(line, &lines) {
        text_report_start_labelled(report, buffer, has_passed ? STYLE_GOOD : STYLE_BAD,
                                   has_passed ? "now passes" : "still fails", run->problem,
                                   run->solver);
        buffer_printf(buffer, "%s\n", *line);
    }
}

void watch_text_add_retry(const TextReport *report, Buffer *buffer, const Run *run) {
    add_retries(report, buffer, run, false);
    add_retries(report, buffer, run, true);
}

void watch_text_add_status(const TextReport *report, Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    Strings failing = {0};
    size_t count = 0;
    size_t unsure = 0;
    FOR_EACH(run, &results->runs) {
        unsure += run->verdict == VERDICT_UNSURE;
        if (verdict_is_failure(run->verdict) && count++ < FAILING_SHOWN) {
            LIST_PUSH(&scratch, &failing, printable_line(&scratch, run->solver));
        }
    }
    Buffer line = {.arena = &scratch};
    buffer_printf(&line, "watching %s", counted_noun(&scratch, results->runs.count, "solver"));
    if (count) {
        buffer_printf(&line, ", %zu failing (%s%s)", count, strings_join(&scratch, &failing, ", "),
                      count > FAILING_SHOWN ? ", …" : "");
    }
    text_report_add_count(report, &line, STYLE_PLAIN, unsure, "unsure");
    if (results->errors.count) {
        buffer_printf(&line, ", with %s", counted_noun(&scratch, results->errors.count, "error"));
    }
    buffer_add_string(&line, "; Ctrl-C ends");
    terminal_add(&report->terminal, buffer, STYLE_FAINT, buffer_string(&line));
    buffer_add_char(buffer, '\n');
}
