#include "report/stress_text.h"

#include "report/wording.h"

#include <inttypes.h>

static void add_outcome(Buffer *buffer, const StressRun *run) {
    SCOPED_ARENA(scratch);
    if (run->message) {
        buffer_add_string(buffer, verdict_words(run->verdict));
        return;
    }
    if (run->counterexample) {
        buffer_printf(buffer, "failed on input %zu", run->tried);
    } else {
        buffer_add_string(buffer, count_of(&scratch, run->tried, "input"));
    }
    if (run->other) {
        buffer_printf(buffer, " against %s", solver_label(&scratch, run->problem, run->other));
    }
    if (run->counterexample) {
        return;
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

void counterexample_write(Buffer *buffer, const StressRun *run, const FailureView *view) {
    SCOPED_ARENA(scratch);
    const Counterexample *found = run->counterexample;
    CaseResult result = found->result;
    result.name =
        found->input.size < found->found_bytes ? "generated input, shrunk" : "generated input";
    if (!found->is_smallest) {
        result.name = string_printf(&scratch, "%s; a smaller one may fail too", result.name);
    }
    failure_write(buffer, &result, view);
}

void stress_text_add_run(TextReport *report, Buffer *buffer, const StressRun *run,
                         const char *rerun) {
    if (report->verbosity == VERBOSITY_QUIET && !verdict_is_failure(run->verdict)) {
        return;
    }
    text_report_start_line(report, buffer, run->verdict, run->problem, run->solver);
    add_outcome(buffer, run);
    buffer_add_char(buffer, '\n');
    report->needs_gap = !run->message && !run->counterexample;
    if (run->message) {
        buffer_add_string(buffer, "\n  ");
        buffer_add_indented(buffer, text_of(run->message), 2);
    } else if (run->counterexample) {
        bool is_whole = report->verbosity == VERBOSITY_VERBOSE;
        buffer_add_char(buffer, '\n');
        counterexample_write(buffer, run,
                             &(FailureView){&report->terminal, is_whole, run->entry, rerun});
    }
    buffer_add_string(buffer, report->needs_gap ? "" : "\n");
}

void stress_text_add_summary(TextReport *report, Buffer *buffer, const StressResults *results,
                             double elapsed_s) {
    SCOPED_ARENA(scratch);
    size_t tried = 0;
    size_t found = 0;
    size_t untried = 0;
    buffer_add_string(buffer, report->needs_gap ? "\n" : "");
    FOR_EACH(run, &results->runs) {
        tried += run->tried;
        found += run->counterexample != NULL;
        untried += run->message != NULL;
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
    Style unless_found = untried || results->was_interrupted ? STYLE_PLAIN : STYLE_GOOD;
    terminal_add(&report->terminal, buffer, found ? STYLE_BAD : unless_found,
                 found ? count_of(&scratch, found, "counterexample") : "no counterexample");
    buffer_printf(buffer, " among %s in %.2f s, with seed %" PRIu64,
                  count_of(&scratch, tried, "input"), elapsed_s, results->seed);
    if (untried) {
        buffer_printf(buffer, ", but %s could not be tried in full",
                      count_of(&scratch, untried, "solver"));
    }
    buffer_add_char(buffer, '\n');
}
