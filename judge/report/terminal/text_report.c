#include "report/terminal/text_report.h"

#include <math.h>

#include "report/wording.h"
#include "results/score.h"

enum {
    FAILURES_SHOWN = 3,
    CHANGES_SHOWN = 10, /* of each kind */
    MOST_COLUMN_WIDTH = 44,
    LABEL_WIDTH = sizeof "newly fails  " - 1,
    INDENT = 6,
    PRINTED_INDENT = INDENT + sizeof "AC   " - 1,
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

static Style verdict_style(Verdict verdict) {
    if (verdict == VERDICT_SK || verdict == VERDICT_JE || verdict == VERDICT_UNSURE) {
        return STYLE_NOTICE;
    }
    return verdict == VERDICT_AC ? STYLE_GOOD : STYLE_BAD;
}

void text_report_expect(TextReport *report, const char *problem, const char *solver) {
    SCOPED_ARENA(scratch);
    column_widen(&report->problem_width, printable_line(&scratch, problem), MOST_COLUMN_WIDTH);
    column_widen(&report->solver_width, solver_label(&scratch, problem, solver), MOST_COLUMN_WIDTH);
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
        column_widen(&width, printable_line(&scratch, group->name), MOST_COLUMN_WIDTH);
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

void text_report_add_status(const TextReport *report, Buffer *buffer, Verdict verdict) {
    static const char *const statuses[VERDICT_COUNT] = {
        [VERDICT_AC] = "PASS",
        [VERDICT_SK] = "SKIP",
        [VERDICT_JE] = "ERR",
        [VERDICT_UNSURE] = "UNSURE",
    };
    const char *status = statuses[verdict] ? statuses[verdict] : "FAIL";
    add_cell(report, buffer, verdict_style(verdict), status, INDENT - 2);
}

void text_report_start_labelled(const TextReport *report, Buffer *buffer, Style style,
                                const char *label, const char *problem, const char *solver) {
    SCOPED_ARENA(scratch);
    terminal_add_padded(&report->terminal, buffer, style, label, LABEL_WIDTH);
    buffer_printf(buffer, "%s  %s  ", printable_line(&scratch, problem),
                  solver_label(&scratch, problem, solver));
}

void text_report_start_line(const TextReport *report, Buffer *buffer, Verdict verdict,
                            const char *problem, const char *solver) {
    SCOPED_ARENA(scratch);
    text_report_add_status(report, buffer, verdict);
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
    if (tally->has_shared) {
        buffer_add_string(buffer, "  (shared process)");
    }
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
    if (result->is_shared) {
        terminal_add(&report->terminal, buffer, STYLE_FAINT, "  (shared process)");
    }
    if (result->message) {
        terminal_printf(&report->terminal, buffer, STYLE_FAINT, ": %s", result->message);
    }
    buffer_add_char(buffer, '\n');
    Text printed = text_of(result->printed);
    for (Text line; text_split(&printed, '\n', &line);) {
        buffer_add_repeated(buffer, ' ', PRINTED_INDENT);
        terminal_add(&report->terminal, buffer, STYLE_FAINT, "|");
        buffer_printf(buffer, "%s%.*s\n", line.size ? " " : "", TEXT_FORMAT(line));
    }
}

static void add_verbose_lines(const TextReport *report, Buffer *buffer, const Run *run,
                              const Tally *tally) {
    add_fact(report, buffer, "toolchain", run->toolchain);
    add_fact(report, buffer, "ran as", run->entry);
    if (tally->judged) {
        FOR_EACH(result, &run->cases) {
            add_case_line(report, buffer, result);
        }
    }
}

/* A failure's message is not wrapped, because a compiler puts carets under its lines. */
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

void text_report_add_failure(const TextReport *report, Buffer *buffer, const Run *run,
                             const CaseResult *result) {
    SCOPED_ARENA(scratch);
    FailureView view = {
        .terminal = &report->terminal,
        .is_whole = report->verbosity == VERBOSITY_VERBOSE,
        .entry = run->entry,
        .rerun = report->rerun ? report->rerun(&scratch, report->context, run, result->name) : NULL,
    };
    failure_write(buffer, result, &view);
}

static void add_failure(TextReport *report, Buffer *buffer, const Run *run,
                        const CaseResult *result) {
    add_gap(report, buffer);
    text_report_add_failure(report, buffer, run, result);
    buffer_add_char(buffer, '\n');
}

static void add_unshown(const TextReport *report, Buffer *buffer, const Tally *unshown) {
    SCOPED_ARENA(scratch);
    Strings kinds = {0};
    size_t total = 0;
    for (Verdict verdict = 0; verdict < (Verdict)VERDICT_COUNT; verdict++) {
        size_t count = unshown->counts[verdict];
        if (count && verdict_is_failure_or_unsure(verdict)) {
            total += count;
            strings_printf(&scratch, &kinds, "%zu × %s", count, verdict_words(verdict));
        }
    }
    if (total) {
        buffer_printf(buffer, "  and %zu more: %s%s\n\n", total,
                      strings_join(&scratch, &kinds, ", "),
                      report->verbosity == VERBOSITY_VERBOSE ? "" : " (-v lists every case)");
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
    /* One UNSURE case is enough, since the others have the same reason and remedy. */
    const CaseResult *unsure = run_find_case(run, VERDICT_UNSURE);
    if (unsure) {
        add_failure(report, buffer, run, unsure);
        unshown.counts[VERDICT_UNSURE]--;
    }
    add_unshown(report, buffer, &unshown);
    if (known) {
        buffer_printf(buffer, "%*s%zu failed in the baseline too\n", INDENT, "", known);
        report->needs_gap = true;
    }
}

void text_report_add_run(TextReport *report, Buffer *buffer, const Run *run) {
    if (report->verbosity == VERBOSITY_QUIET && !verdict_is_failure_or_unsure(run->verdict)) {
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
        add_verbose_lines(report, buffer, run, &tally);
    }
    if (run->adjustment) {
        add_adjustment(buffer, run);
    }
    if (run_remark(run)) {
        add_message(report, buffer, run);
    }
    add_failures(report, buffer, run, tally);
}

void text_report_add_count(const TextReport *report, Buffer *buffer, Style style, size_t count,
                           const char *words) {
    if (count) {
        buffer_add_string(buffer, ", ");
        terminal_printf(&report->terminal, buffer, style, "%zu %s", count, words);
    }
}

void text_report_add_clause(const TextReport *report, Buffer *buffer, Style style, size_t count,
                            const char *noun, const char *words) {
    SCOPED_ARENA(scratch);
    if (count) {
        buffer_add_string(buffer, "; ");
        terminal_printf(&report->terminal, buffer, style, "%s %s",
                        counted_noun(&scratch, count, noun), words);
    }
}

void text_report_add_summary(TextReport *report, Buffer *buffer, const Results *results,
                             double elapsed_s) {
    RunCounts counts = results_count_runs(results);
    size_t passed = counts.cases[VERDICT_AC];
    size_t failed = 0;
    for (Verdict verdict = 0; verdict < (Verdict)VERDICT_COUNT; verdict++) {
        failed += verdict_blames_solver(verdict) ? counts.cases[verdict] : 0;
    }
    add_gap(report, buffer);
    if (results->was_interrupted) {
        terminal_add(&report->terminal, buffer, STYLE_NOTICE, "interrupted: ");
    }
    terminal_printf(&report->terminal, buffer, passed ? STYLE_GOOD : STYLE_PLAIN, "%zu passed",
                    passed);
    text_report_add_count(report, buffer, STYLE_BAD, failed, "failed");
    text_report_add_count(report, buffer, STYLE_NOTICE, counts.cases[VERDICT_UNSURE], "unsure");
    text_report_add_count(report, buffer, STYLE_NOTICE, counts.cases[VERDICT_JE],
                          "could not be judged");
    text_report_add_count(report, buffer, STYLE_NOTICE,
                          counts.cases[VERDICT_SK] - counts.unstarted_cases, "not run");
    if (elapsed_s != NO_ELAPSED_TIME) {
        buffer_printf(buffer, " in %.2f s", elapsed_s);
    }
    text_report_add_clause(report, buffer, STYLE_BAD, counts.unstarted[VERDICT_CE], "solver",
                           "did not build");
    text_report_add_clause(report, buffer, STYLE_NOTICE, counts.unstarted[VERDICT_JE], "solver",
                           "could not be judged");
    text_report_add_clause(report, buffer, STYLE_NOTICE, counts.unstarted[VERDICT_UNSURE], "solver",
                           "unsure");
    text_report_add_clause(report, buffer, STYLE_NOTICE, counts.unstarted[VERDICT_SK], "solver",
                           "skipped");
    text_report_add_clause(report, buffer, STYLE_NOTICE, counts.missing, "submission", "missing");
    text_report_add_clause(report, buffer, STYLE_BAD, results->errors.count, "problem",
                           "could not be run");
    buffer_add_char(buffer, '\n');
}

/* Two runs of the same code differ by less than this, most of the time. */
static const double NOTABLE_RATIO = 1.5;
static const double NOTABLE_MS = 20;

static const struct {
    const char *label;
    Style style;
} kinds[CHANGE_KIND_COUNT] = {
    [CHANGE_NEW_FAILURE] = {"newly fails", STYLE_BAD},
    [CHANGE_FIXED] = {"fixed", STYLE_GOOD},
    [CHANGE_NEW] = {"new", STYLE_PLAIN},
    [CHANGE_GONE] = {"gone", STYLE_NOTICE},
};

static void add_label(const TextReport *report, Buffer *buffer, Style style, const char *label) {
    buffer_add_string(buffer, "  ");
    terminal_add_padded(&report->terminal, buffer, style, label, LABEL_WIDTH);
}

/* A change is saved without the "unsure" flag, and a report drawn from the file must read the same.
 */
static const char *saved_words(const Verdict *verdict) {
    return verdict_words(verdict ? verdict_as_saved(*verdict) : VERDICT_SK);
}

static const char *describe_verdicts(Arena *arena, ChangeKind kind, const Change *change) {
    const char *now = saved_words(change->now);
    if (!change->before) {
        const char *note = kind == CHANGE_NEW_FAILURE ? " (not in the baseline)" : "";
        return string_printf(arena, "%s%s", now, note);
    }
    const char *before = saved_words(change->before);
    if (kind == CHANGE_GONE) {
        return string_printf(arena, "(before: %s)", before);
    }
    bool compiles_now = kind == CHANGE_FIXED && !change->case_name;
    return string_printf(arena, "%s (before: %s)", compiles_now ? "compiles" : now, before);
}

static void add_change(const TextReport *report, Buffer *buffer, ChangeKind kind,
                       const Change *change) {
    SCOPED_ARENA(scratch);
    buffer_add_string(buffer, "  ");
    text_report_start_labelled(report, buffer, kinds[kind].style, kinds[kind].label,
                               change->problem, change->solver);
    if (change->case_name) {
        buffer_printf(buffer, "%s%s ", printable_line(&scratch, change->case_name),
                      kind == CHANGE_GONE ? "" : ":");
    }
    buffer_printf(buffer, "%s\n", describe_verdicts(&scratch, kind, change));
}

static void add_kind(const TextReport *report, Buffer *buffer, const Changes *changes,
                     ChangeKind kind) {
    size_t count = changes->of_kind[kind].count;
    bool is_whole = report->verbosity == VERBOSITY_VERBOSE || count <= CHANGES_SHOWN + 1;
    size_t shown = is_whole ? count : CHANGES_SHOWN;
    for (size_t i = 0; i < shown; i++) {
        add_change(report, buffer, kind, &changes->of_kind[kind].items[i]);
    }
    if (!is_whole) {
        add_label(report, buffer, kinds[kind].style, kinds[kind].label);
        buffer_printf(buffer, "and %zu more (-v lists them)\n", count - shown);
    }
}

static bool is_notable(const TimeChange *hint) {
    double longer = fmax(hint->before_ms, hint->now_ms);
    double shorter = fmin(hint->before_ms, hint->now_ms);
    return longer >= shorter * NOTABLE_RATIO && longer - shorter >= NOTABLE_MS;
}

static void add_times(const TextReport *report, Buffer *buffer, const Changes *changes) {
    TimeChange total = {0};
    FOR_EACH(hint, &changes->times) {
        total.before_ms += hint->before_ms;
        total.now_ms += hint->now_ms;
        if (is_notable(hint) || report->verbosity == VERBOSITY_VERBOSE) {
            buffer_add_string(buffer, "  ");
            text_report_start_labelled(report, buffer, STYLE_FAINT, "time", hint->problem,
                                       hint->solver);
            buffer_printf(buffer, "%.1f ms (before: %.1f ms)\n", hint->now_ms, hint->before_ms);
        }
    }
    if (changes->times.count) {
        add_label(report, buffer, STYLE_FAINT, "time");
        buffer_printf(buffer, "%.1f ms in all (before: %.1f ms); only a hint, as runs differ\n",
                      total.now_ms, total.before_ms);
    }
}

static void add_conclusion(const TextReport *report, Buffer *buffer, const Changes *changes) {
    SCOPED_ARENA(scratch);
    size_t failures = changes->of_kind[CHANGE_NEW_FAILURE].count;
    terminal_add(&report->terminal, buffer, failures ? STYLE_BAD : STYLE_GOOD,
                 failures ? counted_noun(&scratch, failures, "new failure") : "no new failure");
    for (ChangeKind kind = CHANGE_FIXED; kind <= CHANGE_GONE; kind++) {
        text_report_add_count(report, buffer, STYLE_PLAIN, changes->of_kind[kind].count,
                              kinds[kind].label);
    }
    text_report_add_count(report, buffer, STYLE_PLAIN, changes->known_failures, "still failing");
    buffer_add_char(buffer, '\n');
}

void text_report_add_changes(const TextReport *report, Buffer *buffer, const Changes *changes) {
    SCOPED_ARENA(scratch);
    buffer_printf(buffer, "\nsince %s:\n", printable_line(&scratch, changes->baseline_name));
    add_kind(report, buffer, changes, CHANGE_NEW_FAILURE);
    if (report->verbosity != VERBOSITY_QUIET) {
        for (ChangeKind kind = CHANGE_FIXED; kind <= CHANGE_GONE; kind++) {
            add_kind(report, buffer, changes, kind);
        }
        add_times(report, buffer, changes);
    }
    add_conclusion(report, buffer, changes);
}
