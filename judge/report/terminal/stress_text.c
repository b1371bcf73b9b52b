#include "report/terminal/stress_text.h"

#include "report/wording.h"

#include <inttypes.h>

enum {
    NOTE_COLUMN = 10
};

static void add_finding_outcome(Buffer *buffer, const StressRun *run) {
    SCOPED_ARENA(scratch);
    const Counterexample *found = stress_run_finding(run);
    const char *other = run->other ? solver_label(&scratch, run->problem, run->other) : NULL;
    if (found->case_file) {
        buffer_add_string(buffer, "fails a stored case");
    } else if (run->is_disagreement) {
        buffer_printf(buffer, "disagrees with %s on input %zu%s", other, run->tried,
                      run->suspect ? "" : "; either may be the wrong one");
    } else {
        buffer_printf(buffer, "%s on input %zu%s%s", run->suspect ? "may have failed" : "failed",
                      run->tried, other ? " against " : "", other ? other : "");
    }
}

static void add_outcome(Buffer *buffer, const StressRun *run) {
    SCOPED_ARENA(scratch);
    if (run->message) {
        buffer_add_string(buffer, verdict_words(run->verdict));
        return;
    }
    if (stress_run_finding(run)) {
        add_finding_outcome(buffer, run);
        return;
    }
    if (run->verdict == VERDICT_UNSURE && run->tried == 0) {
        buffer_add_string(buffer, "no input was tried");
        return;
    }
    buffer_add_string(buffer, counted_noun(&scratch, run->tried, "input"));
    if (run->other) {
        buffer_printf(buffer, " against %s", solver_label(&scratch, run->problem, run->other));
    }
    if (run->uncompared) {
        buffer_printf(buffer, " (%zu alone)", run->uncompared);
    }
    if (run->quantity && run->tried) {
        buffer_printf(buffer, ", %s up to %zu", printable_line(&scratch, run->quantity),
                      run->largest_size);
    }
    if (!run->checks_answers) {
        buffer_add_string(buffer, "; only for crashes and limits");
    }
}

void note_write(Buffer *buffer, const Terminal *terminal, Style style, const char *label,
                const char *prose) {
    buffer_add_string(buffer, "  ");
    terminal_add_padded(terminal, buffer, style, label, NOTE_COLUMN - 2);
    terminal_add_prose(terminal, buffer, text_of(prose), NOTE_COLUMN);
}

void doubts_write(Buffer *buffer, const Terminal *terminal, const Strings *doubts) {
    FOR_EACH(doubt, doubts) {
        note_write(buffer, terminal, STYLE_NOTICE, "doubt", *doubt);
    }
}

static const char *name_of(Arena *arena, const Counterexample *found) {
    if (found->case_file) {
        return found->result.name;
    }
    return string_printf(arena, "generated input%s%s",
                         found->input.size < found->found_bytes ? ", shrunk" : "",
                         found->is_smallest ? "" : "; a smaller one may fail too");
}

void counterexample_write(const TextReport *report, Buffer *buffer, const StressRun *run,
                          const char *entry, const char *rerun) {
    SCOPED_ARENA(scratch);
    const Counterexample *found = stress_run_finding(run);
    CaseResult result = found->result;
    result.name = name_of(&scratch, found);
    FailureView view = {&report->terminal, report->verbosity == VERBOSITY_VERBOSE, entry,
                        .rerun = rerun};
    if (run->is_disagreement || (run->suspect && result.verdict == VERDICT_WA)) {
        view.heading = "different answers";
    }
    if (run->is_disagreement) {
        view.expected_label = solver_label(&scratch, run->problem, run->other);
        view.actual_label = solver_label(&scratch, run->problem, run->solver);
        result.message = NULL;
    }
    buffer_add_char(buffer, '\n');
    failure_write(buffer, &result, &view);
}

void stress_text_add_run(TextReport *report, Buffer *buffer, const StressResults *results,
                         const StressRun *run, const char *rerun) {
    if (report->verbosity == VERBOSITY_QUIET && !verdict_is_failure_or_unsure(run->verdict)) {
        return;
    }
    text_report_start_line(report, buffer, run->verdict, run->problem, run->solver);
    add_outcome(buffer, run);
    buffer_add_char(buffer, '\n');
    report->needs_gap =
        !verdict_is_failure_or_unsure(run->verdict) || stress_results_repeat(results, run);
    if (report->needs_gap) {
        return;
    }
    doubts_write(buffer, &report->terminal, &run->doubts);
    if (run->message) {
        buffer_add_string(buffer, "\n  ");
        buffer_add_indented(buffer, text_of(run->message), 2);
    } else if (stress_run_finding(run)) {
        counterexample_write(report, buffer, run, run->entry, rerun);
    }
    buffer_add_char(buffer, '\n');
}

void stress_text_add_summary(TextReport *report, Buffer *buffer, const StressResults *results,
                             double elapsed_s) {
    SCOPED_ARENA(scratch);
    size_t tried = 0;
    size_t found = LIST_COUNT(run, &results->runs,
                              run->counterexample && !stress_results_repeat(results, run));
    size_t untried = LIST_COUNT(run, &results->runs, run->message);
    size_t unsure = LIST_COUNT(run, &results->runs, run->verdict == VERDICT_UNSURE);
    buffer_add_string(buffer, report->needs_gap ? "\n" : "");
    FOR_EACH(run, &results->runs) {
        tried += run->tried;

        if (run->saved) {
            buffer_printf(buffer, "the counterexample to %s %s %s\n",
                          solver_label(&scratch, run->problem, run->solver),
                          run->was_saved_before ? "is already in" : "was saved as",
                          printable_line(&scratch, run->saved));
        }
    }
    if (results->was_interrupted) {
        terminal_add(&report->terminal, buffer, STYLE_NOTICE, "interrupted: ");
    }
    Style unless_found = untried || unsure || results->was_interrupted ? STYLE_PLAIN : STYLE_GOOD;
    terminal_add(&report->terminal, buffer, found ? STYLE_BAD : unless_found,
                 found ? counted_noun(&scratch, found, "counterexample") : "no counterexample");
    buffer_printf(buffer, " among %s in %.2f s, with seed %" PRIu64,
                  counted_noun(&scratch, tried, "input"), elapsed_s, results->seed);
    if (untried) {
        buffer_printf(buffer, ", but %s could not be tried in full",
                      counted_noun(&scratch, untried, "solver"));
    }
    if (unsure) {
        buffer_printf(buffer, "; unsure of %s", counted_noun(&scratch, unsure, "solver"));
    }
    buffer_add_char(buffer, '\n');
}
