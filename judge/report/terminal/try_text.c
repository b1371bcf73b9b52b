#include "report/terminal/try_text.h"

#include "base/unicode.h"
#include "report/terminal/stress_text.h"
#include "report/wording.h"

enum {
    /* A longer answer is cut, unless -v is given. */
    SHOWN_ANSWER_BYTES = 16 * 1024
};

static void add_heading(const TextReport *report, Buffer *buffer, const TryResult *result) {
    SCOPED_ARENA(scratch);
    if (result->verdict == VERDICT_AC && !result->is_checked) {
        buffer_add_string(buffer, "RAN   ");
    } else {
        text_report_add_status(report, buffer, result->verdict);
    }
    if (result->problem) {
        buffer_printf(buffer, "%s  ", printable_line(&scratch, result->problem));
    }
    terminal_add(&report->terminal, buffer, STYLE_BOLD,
                 result->problem ? solver_label(&scratch, result->problem, result->solver)
                                 : printable_line(&scratch, result->solver));
    if (result->outcome) {
        buffer_printf(buffer, "  %.1f ms  %.1f MB\n", result->outcome->cpu_ms,
                      (double)result->outcome->memory_kb / 1024);
    } else {
        buffer_printf(buffer, "  %s\n",
                      result->verdict == VERDICT_UNSURE ? "not run"
                                                        : verdict_words(result->verdict));
    }
}

static const char *shown_answer(Arena *arena, const TextReport *report, Text answer) {
    Text shown =
        report->verbosity == VERBOSITY_VERBOSE ? answer : utf8_head(answer, SHOWN_ANSWER_BYTES);
    const char *text = text_printable(arena, shown);
    return shown.size == answer.size
               ? text
               : string_printf(arena, "%s…\n(%zu bytes in all; -v shows them)", text, answer.size);
}

static void add_outcome(const TextReport *report, Buffer *buffer, const TryResult *result) {
    SCOPED_ARENA(scratch);
    FailureView view = {
        .terminal = &report->terminal,
        .is_whole = report->verbosity == VERBOSITY_VERBOSE,
        .entry = result->entry,
        .whole_log = result->printed,
    };
    if (result->verdict == VERDICT_AC) {
        view.whole_answer =
            result->answer.data ? shown_answer(&scratch, report, result->answer) : NULL;
        answer_write(buffer, result->outcome, &view);
    } else {
        buffer_add_char(buffer, '\n');
        failure_write(buffer, result->outcome, &view);
    }
}

static void add_saved(Buffer *buffer, const TryResult *result) {
    SCOPED_ARENA(scratch);
    const char *file = printable_line(&scratch, result->saved);
    if (result->was_saved_before) {
        buffer_printf(buffer, "\nthis input is already a case, in %s, which is left as it is\n",
                      file);
    } else {
        buffer_printf(buffer, "\nsaved as %s\n", file);
    }
}

void try_text_write(const TextReport *report, Buffer *buffer, const TryResult *result) {
    SCOPED_ARENA(scratch);
    add_heading(report, buffer, result);
    if (result->outcome) {
        add_outcome(report, buffer, result);
    } else {
        buffer_add_string(buffer, "\n  ");
        buffer_add_indented(buffer, text_of(result->message), 2);
    }
    bool shows_toolchain = report->verbosity == VERBOSITY_VERBOSE && result->toolchain;
    if (result->is_checked || result->notes.count || shows_toolchain) {
        buffer_add_char(buffer, '\n');
    }
    if (shows_toolchain) {
        note_write(buffer, &report->terminal, STYLE_FAINT, "built",
                   string_printf(&scratch, "with %s", result->toolchain));
    }
    if (result->is_checked) {
        note_write(buffer, &report->terminal, STYLE_FAINT, "checked",
                   string_printf(&scratch, "by %s", result->checked_by));
    }
    FOR_EACH(note, &result->notes) {
        note_write(buffer, &report->terminal, STYLE_NOTICE, "note", *note);
    }
    if (result->saved) {
        add_saved(buffer, result);
    }
}
