#include "report/terminal/watch_text.h"

#include "report/wording.h"

enum {
    RETRIES_SHOWN = 5,
    FAILING_SHOWN = 3,
    LABEL_WIDTH = sizeof "still fails  " - 1,
};

void watch_text_add_heading(const TextReport *report, Buffer *buffer, time_t now, size_t to_rerun,
                            size_t gone) {
    SCOPED_ARENA(scratch);
    struct tm local = {0};
    localtime_r(&now, &local);
    Buffer line = {.arena = &scratch};
    buffer_printf(&line, "--- %02d:%02d:%02d  %s to rerun", local.tm_hour, local.tm_min,
                  local.tm_sec, counted_noun(&scratch, to_rerun, "solver"));
    if (gone) {
        buffer_printf(&line, ", %zu gone", gone);
    }
    buffer_add_char(buffer, '\n');
    terminal_add(&report->terminal, buffer, STYLE_BOLD, buffer_string(&line));
    buffer_add_char(buffer, '\n');
}

static void add_retried(const TextReport *report, Buffer *buffer, const Run *run, bool has_passed,
                        const char *what) {
    SCOPED_ARENA(scratch);
    terminal_add_padded(&report->terminal, buffer, has_passed ? STYLE_GOOD : STYLE_BAD,
                        has_passed ? "now passes" : "still fails", LABEL_WIDTH);
    buffer_printf(buffer, "%s  %s  %s\n", printable_line(&scratch, run->problem),
                  solver_label(&scratch, run->problem, run->solver), what);
}

static void add_retries(const TextReport *report, Buffer *buffer, const Run *run, bool has_passed) {
    SCOPED_ARENA(scratch);
    size_t count = 0;
    FOR_EACH(result, &run->cases) {
        bool is_meant =
            has_passed ? result->verdict == VERDICT_AC : verdict_is_failure(result->verdict);
        if (!is_meant || count++ >= RETRIES_SHOWN) {
            continue;
        }
        const char *name = printable_line(&scratch, result->name);
        const char *why = result->message ? result->message : verdict_words(result->verdict);
        add_retried(report, buffer, run, has_passed,
                    has_passed ? name : string_printf(&scratch, "%s: %s", name, why));
    }
    if (count > RETRIES_SHOWN) {
        add_retried(report, buffer, run, has_passed,
                    string_printf(&scratch, "and %zu more", count - RETRIES_SHOWN));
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
    if (unsure) {
        buffer_printf(&line, ", %zu unsure", unsure);
    }
    if (results->errors.count) {
        buffer_printf(&line, ", with %s", counted_noun(&scratch, results->errors.count, "error"));
    }
    buffer_add_string(&line, "; Ctrl-C ends");
    terminal_add(&report->terminal, buffer, STYLE_FAINT, buffer_string(&line));
    buffer_add_char(buffer, '\n');
}
