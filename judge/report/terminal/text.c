#include "report/terminal/text.h"

#include "base/unicode.h"
#include "report/terminal/failure.h"
#include "report/wording.h"
#include "results/score.h"

enum {
    FAILURES_SHOWN = 3,
    MOST_COLUMN_WIDTH = 44, /* a longer name pushes its own line aside, and no other */
    INDENT = 6,
};

static const char *format_time(Arena *arena, double ms) {
    if (ms >= 9999.5) {
        return string_printf(arena, "%4.1f s ", ms / 1000);
    }
    return string_printf(arena, "%4.*f ms", ms < 99.95, ms);
}

static const char *format_memory(Arena *arena, long kb) {
    double mb = (double)kb / 1024;
    return string_printf(arena, "%4.*f MB", mb < 99.95, mb);
}

Style verdict_style(Verdict verdict) {
    if (verdict == VERDICT_SK || verdict == VERDICT_JE || verdict == VERDICT_UNSURE) {
        return STYLE_NOTICE;
    }
    return verdict == VERDICT_AC ? STYLE_GOOD : STYLE_BAD;
}

const char *run_status(Verdict verdict) {
    static const char *const statuses[VERDICT_COUNT] = {
        [VERDICT_AC] = "PASS",
        [VERDICT_SK] = "SKIP",
        [VERDICT_JE] = "ERR",
        [VERDICT_UNSURE] = "UNSURE",
    };
    return statuses[verdict] ? statuses[verdict] : "FAIL";
}

static void widen(size_t *column, const char *cell) {
    size_t width = utf8_width(text_of(cell));
    if (width > *column && width <= MOST_COLUMN_WIDTH) {
        *column = width;
    }
}

void text_report_expect(TextReport *report, const char *problem, const char *solver) {
    SCOPED_ARENA(scratch);
    widen(&report->problem_width, printable_line(&scratch, problem));
    widen(&report->solver_width, solver_label(&scratch, problem, solver));
}

static void add_cell(const TextReport *report, Buffer *buffer, Style style, const char *cell,
                     size_t width) {
    terminal_add_padded(&report->terminal, buffer, style, cell, width);
    buffer_add_string(buffer, "  ");
}

static void add_gap(TextReport *report, Buffer *buffer) {
    buffer_add_string(buffer, report->needs_gap ? "\n" : "");
    report->needs_gap = false;
}

static void add_points(Buffer *buffer, const Run *run) {
    SCOPED_ARENA(scratch);
    if (run->has_points && run_is_ungraded(run)) {
        buffer_add_string(buffer, "  ungraded");
    } else if (run->has_points) {
        buffer_printf(buffer, "  %s%s points",
                      run_is_unsure(run) && run_is_provisional(run) ? "at least " : "",
                      score_text(&scratch, run->score, run->max_score));
    }
}

static void add_adjustment(Buffer *buffer, const Run *run) {
    SCOPED_ARENA(scratch);
    buffer_add_repeated(buffer, ' ', INDENT);
    buffer_printf(buffer, "from the teacher: %s\n",
                  printable_line(&scratch, adjustment_line(&scratch, run)));
}

static void add_groups(const TextReport *report, Buffer *buffer, const Run *run) {
    SCOPED_ARENA(scratch);
    size_t width = 0;
    FOR_EACH(group, &run->groups) {
        widen(&width, printable_line(&scratch, group->name));
    }
    FOR_EACH(group, &run->groups) {
        buffer_add_repeated(buffer, ' ', INDENT);
        add_cell(report, buffer, STYLE_FAINT, printable_line(&scratch, group->name), width);
        terminal_add(&report->terminal, buffer,
                     group->score < group->max_score ? STYLE_BAD : STYLE_PLAIN,
                     score_text(&scratch, group->score, group->max_score));
        if (group->blocked_by) {
            buffer_printf(buffer, "  (requires all of %s)",
                          printable_line(&scratch, group->blocked_by));
        }
        buffer_add_char(buffer, '\n');
    }
}

void text_report_start_line(const TextReport *report, Buffer *buffer, Verdict verdict,
                            const char *problem, const char *solver) {
    SCOPED_ARENA(scratch);
    add_cell(report, buffer, verdict_style(verdict), run_status(verdict), INDENT - 2);
    add_cell(report, buffer, STYLE_PLAIN, printable_line(&scratch, problem), report->problem_width);
    add_cell(report, buffer, STYLE_BOLD, solver_label(&scratch, problem, solver),
             report->solver_width);
}

static void add_run_line(const TextReport *report, Buffer *buffer, const Run *run,
                         const Tally *tally) {
    SCOPED_ARENA(scratch);
    text_report_start_line(report, buffer, run->verdict, run->problem, run->solver);
    if (tally->judged == 0) {
        buffer_printf(buffer, " %s", run->solver ? verdict_words(run->verdict) : "missing");
        add_points(buffer, run);
        buffer_add_char(buffer, '\n');
        return;
    }
    buffer_printf(buffer, "%3zu/%-4zu max %s  %s", tally->counts[VERDICT_AC], run->cases.count,
                  format_time(&scratch, tally->max_cpu_ms),
                  format_memory(&scratch, tally->max_memory_kb));
    add_points(buffer, run);
    if (tally->counts[VERDICT_UNSURE]) {
        buffer_printf(buffer, "  (%zu unsure)", tally->counts[VERDICT_UNSURE]);
    }
    if (tally->counts[VERDICT_SK]) {
        buffer_printf(buffer, "  (%zu not run)", tally->counts[VERDICT_SK]);
    }
    buffer_add_char(buffer, '\n');
}

static void add_fact(const TextReport *report, Buffer *buffer, const char *label,
                     const char *fact) {
    if (fact) {
        buffer_add_repeated(buffer, ' ', INDENT);
        add_cell(report, buffer, STYLE_FAINT, label, sizeof "toolchain" - 1);
        buffer_printf(buffer, "%s\n", fact);
    }
}

static void add_case_line(const TextReport *report, Buffer *buffer, const CaseResult *result) {
    SCOPED_ARENA(scratch);
    buffer_add_repeated(buffer, ' ', INDENT);
    add_cell(report, buffer, verdict_style(result->verdict), verdict_code(result->verdict), 3);
    bool has_run = result->verdict != VERDICT_SK;
    buffer_printf(buffer, "%7s  %7s  %s", has_run ? format_time(&scratch, result->cpu_ms) : "",
                  has_run ? format_memory(&scratch, result->memory_kb) : "",
                  printable_line(&scratch, result->name));
    if (result->message) {
        terminal_add(&report->terminal, buffer, STYLE_FAINT,
                     string_printf(&scratch, ": %s", result->message));
    }
    buffer_add_char(buffer, '\n');
}

static void add_particulars(const TextReport *report, Buffer *buffer, const Run *run,
                            const Tally *tally) {
    add_fact(report, buffer, "toolchain", run->toolchain);
    add_fact(report, buffer, "ran as", run->entry);
    if (tally->judged) {
        FOR_EACH(result, &run->cases) {
            add_case_line(report, buffer, result);
        }
    }
}

/* Not wrapped: a compiler's message has carets under its lines. */
static void add_message(TextReport *report, Buffer *buffer, const Run *run) {
    if (!verdict_is_failure(run->verdict)) {
        buffer_add_repeated(buffer, ' ', INDENT);
        terminal_add_prose(&report->terminal, buffer, text_of(run->message), INDENT);
        return;
    }
    add_gap(report, buffer);
    buffer_add_string(buffer, "  ");
    buffer_add_indented(buffer, text_of(run->message), 2);
    buffer_add_char(buffer, '\n');
}

static void add_failure(TextReport *report, Buffer *buffer, const Run *run,
                        const CaseResult *result) {
    SCOPED_ARENA(scratch);
    FailureView view = {
        .terminal = &report->terminal,
        .is_whole = report->verbosity == VERBOSITY_VERBOSE,
        .entry = run->entry,
        .rerun = report->rerun ? report->rerun(&scratch, report->context, run, result->name) : NULL,
    };
    add_gap(report, buffer);
    failure_write(buffer, result, &view);
    buffer_add_char(buffer, '\n');
}

static void add_unshown(const TextReport *report, Buffer *buffer, const Tally *unshown) {
    SCOPED_ARENA(scratch);
    Strings kinds = {0};
    size_t total = 0;
    for (Verdict verdict = 0; verdict < (Verdict)VERDICT_COUNT; verdict++) {
        size_t count = unshown->counts[verdict];
        if (count && verdict_is_explained(verdict)) {
            total += count;
            LIST_PUSH(&scratch, &kinds,
                      string_printf(&scratch, "%zu × %s", count, verdict_words(verdict)));
        }
    }
    if (total) {
        buffer_printf(buffer, "  and %zu more: %s%s\n\n", total,
                      strings_join(&scratch, &kinds, ", "),
                      report->verbosity == VERBOSITY_VERBOSE ? "" : " (-v lists every case)");
    }
}

/* One is enough, since the others have the same reason and remedy. */
static void add_first_unsure(TextReport *report, Buffer *buffer, const Run *run, Tally *unshown) {
    FOR_EACH(result, &run->cases) {
        if (result->verdict == VERDICT_UNSURE) {
            add_failure(report, buffer, run, result);
            unshown->counts[VERDICT_UNSURE]--;
            return;
        }
    }
}

static void add_failures(TextReport *report, Buffer *buffer, const Run *run, Tally unshown) {
    size_t shown = 0;
    size_t known = 0;
    FOR_EACH(result, &run->cases) {
        if (!verdict_is_failure(result->verdict)) {
            continue;
        }
        if (baseline_knows(report->baseline, run, result)) {
            unshown.counts[result->verdict]--;
            known++;
        } else if (shown < FAILURES_SHOWN) {
            add_failure(report, buffer, run, result);
            unshown.counts[result->verdict]--;
            shown++;
        }
    }
    add_first_unsure(report, buffer, run, &unshown);
    add_unshown(report, buffer, &unshown);
    if (known) {
        buffer_printf(buffer, "%*s%zu failed in the baseline too\n", INDENT, "", known);
        report->needs_gap = true;
    }
}

void text_report_add_run(TextReport *report, Buffer *buffer, const Run *run) {
    if (report->verbosity == VERBOSITY_QUIET && !verdict_is_explained(run->verdict)) {
        return;
    }
    Tally tally = run_tally(run);
    add_run_line(report, buffer, run, &tally);
    report->needs_gap = true;
    bool shows_groups = run->verdict != VERDICT_AC || report->verbosity == VERBOSITY_VERBOSE;
    if (shows_groups && tally.judged && !run_is_ungraded(run)) {
        add_groups(report, buffer, run);
    }
    if (report->verbosity == VERBOSITY_VERBOSE) {
        add_particulars(report, buffer, run, &tally);
    }
    if (run->adjustment) {
        add_adjustment(buffer, run);
    }
    if (run_remark(run)) {
        add_message(report, buffer, run);
    }
    add_failures(report, buffer, run, tally);
}

/* Cases by their verdict; and by theirs, the solvers that got to no case. */
typedef struct Totals {
    size_t cases[VERDICT_COUNT];
    size_t failed;
    size_t solvers[VERDICT_COUNT];
    size_t missing;
} Totals;

static Totals count_totals(const Results *results) {
    Totals totals = {0};
    FOR_EACH(run, &results->runs) {
        if (run_tally(run).judged == 0) {
            totals.solvers[run->verdict] += run->solver != NULL;
            totals.missing += !run->solver;
            continue;
        }
        FOR_EACH(result, &run->cases) {
            totals.cases[result->verdict]++;
            totals.failed += verdict_is_failure(result->verdict) && result->verdict != VERDICT_JE;
        }
    }
    return totals;
}

static void add_total(const TextReport *report, Buffer *buffer, Style style, size_t count,
                      const char *noun, const char *fate) {
    SCOPED_ARENA(scratch);
    if (count) {
        const char *amount =
            noun ? counted_noun(&scratch, count, noun) : string_printf(&scratch, "%zu", count);
        buffer_add_string(buffer, noun ? "; " : ", ");
        terminal_add(&report->terminal, buffer, style,
                     string_printf(&scratch, "%s %s", amount, fate));
    }
}

void text_report_add_summary(TextReport *report, Buffer *buffer, const Results *results,
                             double elapsed_s) {
    SCOPED_ARENA(scratch);
    Totals totals = count_totals(results);
    size_t passed = totals.cases[VERDICT_AC];
    add_gap(report, buffer);
    if (results->was_interrupted) {
        terminal_add(&report->terminal, buffer, STYLE_NOTICE, "interrupted: ");
    }
    terminal_add(&report->terminal, buffer, passed ? STYLE_GOOD : STYLE_PLAIN,
                 string_printf(&scratch, "%zu passed", passed));
    add_total(report, buffer, STYLE_BAD, totals.failed, NULL, "failed");
    add_total(report, buffer, STYLE_NOTICE, totals.cases[VERDICT_UNSURE], NULL, "unsure");
    add_total(report, buffer, STYLE_NOTICE, totals.cases[VERDICT_JE], NULL, "could not be judged");
    add_total(report, buffer, STYLE_NOTICE, totals.cases[VERDICT_SK], NULL, "not run");
    if (elapsed_s != NO_ELAPSED_TIME) {
        buffer_printf(buffer, " in %.2f s", elapsed_s);
    }
    add_total(report, buffer, STYLE_BAD, totals.solvers[VERDICT_CE], "solver", "did not build");
    add_total(report, buffer, STYLE_NOTICE, totals.solvers[VERDICT_JE], "solver",
              "could not be judged");
    add_total(report, buffer, STYLE_NOTICE, totals.solvers[VERDICT_UNSURE], "solver", "unsure");
    add_total(report, buffer, STYLE_NOTICE, totals.solvers[VERDICT_SK], "solver", "skipped");
    add_total(report, buffer, STYLE_NOTICE, totals.missing, "submission", "missing");
    add_total(report, buffer, STYLE_BAD, results->errors.count, "problem", "could not be run");
    buffer_add_char(buffer, '\n');
}
