#include "report/terminal/regress_text.h"

#include "report/terminal/stress_text.h"
#include "report/wording.h"

enum {
    SHOWN_FAILURES = 3,
};

static const char *describe_cases(Arena *arena, const RegressRun *run) {
    if (run->run.cases.count == 0 && (!run->run.message || run->run.verdict == VERDICT_UNSURE)) {
        return "none";
    }
    if (run->run.message && run->run.verdict == VERDICT_UNSURE) {
        return "not run";
    }
    if (run->run.message) {
        bool is_known = run->run.verdict == VERDICT_CE && !run->is_newly_unbuilt;
        return string_printf(arena, "%s%s\n%s", verdict_words(run->run.verdict),
                             is_known ? ", as before" : "", run->run.message);
    }
    Buffer words = {.arena = arena};
    buffer_printf(&words, "%zu/%zu pass", run_tally(&run->run).counts[VERDICT_AC],
                  run->run.cases.count);
    if (run->new_failures.count) {
        buffer_printf(&words, "; %s", counted_noun(arena, run->new_failures.count, "new failure"));
    }
    size_t unsure = run_tally(&run->run).counts[VERDICT_UNSURE];
    if (unsure) {
        buffer_printf(&words, "; %zu unsure", unsure);
    }
    if (run->known_failures) {
        buffer_printf(&words, "; %zu failed before too", run->known_failures);
    }
    return buffer_string(&words);
}

static const char *describe_answers(Arena *arena, const RegressRun *run) {
    const StressRun *stress = run->stress;
    const char *other = stress->other ? solver_label(arena, run->problem, stress->other) : NULL;
    const char *inputs = counted_noun(arena, stress->tried, "input");
    if (run->is_fix) {
        return "some changed, which counts as a fix: the old version fails a case that this passes";
    }
    const Counterexample *found = stress_run_finding(stress);
    Verdict seen = found ? found->result.verdict : VERDICT_AC;
    if ((seen == VERDICT_WA || seen == VERDICT_UNSURE) && other) {
        return string_printf(arena, "differ from those of %s", other);
    }
    if (found) {
        return string_printf(arena, "%s on a generated input", verdict_words(seen));
    }
    if (stress->tried == 0) {
        return "not compared";
    }
    if (stress->fixed) {
        return string_printf(arena, "%zu of %s changed, each a fix by the reference", stress->fixed,
                             inputs);
    }
    if (run->ignores_answers) {
        return string_printf(arena, "not compared; no new crash or limit on %s", inputs);
    }
    if (!other) {
        return string_printf(arena, "no failure on %s, with nothing to compare them with", inputs);
    }
    return string_printf(arena, "agree with %s on %s", other,
                         counted_noun(arena, stress->tried - stress->uncompared, "input"));
}

static const char *describe_timing(Arena *arena, const SpeedComparison *timing) {
    const char *before = duration_words(arena, timing->old_ms);
    const char *place = timing->case_name ? string_printf(arena, "on the largest case, %s",
                                                          printable_line(arena, timing->case_name))
                                          : string_printf(arena, "at size %zu", timing->size);
    if (timing->kind) {
        place = string_printf(arena, "%s (%s)", place, timing->kind);
    }
    if (timing->change == SPEED_TIMES_OUT) {
        return string_printf(arena, "over the limit %s, where it took %s", place, before);
    }
    const char *change = "no clear change";
    if (timing->change == SPEED_SLOWER) {
        change = string_printf(arena, "%.1f times slower", timing->new_ms / timing->old_ms);
    } else if (timing->change == SPEED_FASTER) {
        change = string_printf(arena, "%.1f times faster", timing->old_ms / timing->new_ms);
    }
    return string_printf(arena, "%s: %s before, %s now, %s", change, before,
                         duration_words(arena, timing->new_ms), place);
}

/* The verdict whose status and colour the solver's line gets. */
static Verdict overall_verdict(const RegressRun *run) {
    if (regress_run_is_worse(run)) {
        return VERDICT_WA;
    }
    if (run->has_fault) {
        return VERDICT_JE;
    }
    if (regress_run_is_unsure(run)) {
        return VERDICT_UNSURE;
    }
    return run->run.verdict == VERDICT_SK ? VERDICT_SK : VERDICT_AC;
}

static void add_heading(const TextReport *report, Buffer *buffer, const RegressRun *run) {
    SCOPED_ARENA(scratch);

    const char *own_change = run->old_solver ? "changed" : "new";
    const char *change = run->has_new_code ? own_change : "its problem changed";
    text_report_add_status(report, buffer, overall_verdict(run));
    buffer_printf(buffer, "%s  ", printable_line(&scratch, run->problem));
    terminal_add(&report->terminal, buffer, STYLE_BOLD,
                 solver_label(&scratch, run->problem, run->solver));
    buffer_printf(buffer, "  %s%s\n", change, regress_run_is_slower(run) ? ", and slower" : "");
}

static void add_failures(const TextReport *report, Buffer *buffer, const RegressRun *run) {
    bool is_verbose = report->verbosity == VERBOSITY_VERBOSE;
    if (run->stress && stress_run_finding(run->stress) && (!run->is_fix || is_verbose)) {
        counterexample_write(report, buffer, run->stress, run->run.entry, NULL);
    }
    for (size_t i = 0; i < run->new_failures.count && (i < SHOWN_FAILURES || is_verbose); i++) {
        buffer_add_char(buffer, '\n');
        text_report_add_failure(report, buffer, &run->run, run->new_failures.items[i]);
    }
}

void regress_text_add_run(const TextReport *report, Buffer *buffer, const RegressRun *run) {
    if (report->verbosity == VERBOSITY_QUIET &&
        !verdict_is_failure_or_unsure(overall_verdict(run))) {
        return;
    }
    SCOPED_ARENA(scratch);
    add_heading(report, buffer, run);
    note_write(buffer, &report->terminal, STYLE_FAINT, "cases", describe_cases(&scratch, run));
    if (run->stress && !run->stress->message) {
        note_write(buffer, &report->terminal, STYLE_FAINT, "answers",
                   describe_answers(&scratch, run));
    }
    if (run->timing.change != SPEED_NOT_TIMED) {
        note_write(buffer, &report->terminal, STYLE_FAINT, "time",
                   describe_timing(&scratch, &run->timing));
    }
    FOR_EACH(note, &run->notes) {
        if (!strings_contain(&run->doubts, *note)) {
            note_write(buffer, &report->terminal, STYLE_FAINT, "note", *note);
        }
    }
    doubts_write(buffer, &report->terminal, &run->doubts);
    add_failures(report, buffer, run);
    buffer_add_char(buffer, '\n');
}

void regress_text_add_summary(const TextReport *report, Buffer *buffer,
                              const RegressResults *results, double elapsed_s) {
    SCOPED_ARENA(scratch);
    const char *since = printable_line(&scratch, results->since);
    FOR_EACH(solver, &results->removed) {
        buffer_printf(buffer, "removed: %s\n", printable_line(&scratch, *solver));
    }
    size_t worse = LIST_COUNT(run, &results->runs, regress_run_is_worse(run));
    size_t unsure = LIST_COUNT(run, &results->runs, regress_run_is_unsure(run));
    if (results->runs.count == 0 && !results->was_interrupted && !results->errors.count) {
        buffer_printf(buffer, "nothing to compare: no %ssolver or case has changed since %s\n",
                      results->removed.count ? "other " : "", since);
        return;
    }
    buffer_printf(buffer,
                  "%s compared with %s: ", counted_noun(&scratch, results->runs.count, "solver"),
                  since);
    if (worse) {
        terminal_printf(&report->terminal, buffer, STYLE_BAD, "%zu got worse", worse);
    } else {
        terminal_add(&report->terminal, buffer, unsure ? STYLE_NOTICE : STYLE_GOOD,
                     unsure ? "none surely got worse" : "none got worse");
    }
    text_report_add_count(report, buffer, STYLE_PLAIN, unsure, "unsure");
    if (results->errors.count) {
        terminal_printf(&report->terminal, buffer, STYLE_BAD, "; %s left something unchecked",
                        counted_noun(&scratch, results->errors.count, "error"));
    }
    buffer_printf(buffer, ", in %.1f s%s\n", elapsed_s,
                  results->was_interrupted ? "; interrupted" : "");
}
