#include "report/terminal/check_text.h"

#include "report/wording.h"

enum {
    REMARKS_SHOWN = 8, /* of each kind */
    STATUS_WIDTH = 6,
    DETAIL_INDENT = 4,
};

/* A problem's line starts like that of a solver with this verdict. */
static const Verdict statuses[EXIT_UNSURE + 1] = {
    [EXIT_ALL_WELL] = VERDICT_AC,
    [EXIT_SOLVER_FAILED] = VERDICT_WA,
    [EXIT_JUDGE_FAULT] = VERDICT_JE,
    [EXIT_UNSURE] = VERDICT_UNSURE,
};

static void add_problem_line(const TextReport *report, Buffer *buffer,
                             const CheckedProblem *checked) {
    SCOPED_ARENA(scratch);
    size_t passed = LIST_COUNT(run, &checked->solvers, run->verdict == VERDICT_AC);
    size_t rejected = LIST_COUNT(run, &checked->wrong, run_rejection(run));
    size_t legal = checked->case_count -
                   LIST_COUNT(remark, &checked->remarks, remark->kind == REMARK_ILLEGAL_CASE);
    text_report_add_status(report, buffer, statuses[checked_problem_exit_code(checked)]);
    terminal_add_padded(&report->terminal, buffer, STYLE_BOLD,
                        printable_line(&scratch, checked->problem), report->problem_width);
    if (checked->has_rules && !checked->has_unchecked_cases) {
        buffer_printf(buffer, "  %zu/%zu cases legal", legal, checked->case_count);
    } else {
        buffer_printf(buffer, "  %s %s", counted_noun(&scratch, checked->case_count, "case"),
                      checked->has_unchecked_cases ? "not checked" : "held to no constraints");
    }
    buffer_printf(buffer, ", %zu/%zu solvers pass", passed, checked->solvers.count);
    if (checked->wrong.count) {
        buffer_printf(buffer, ", %zu/%zu wrong ones rejected", rejected, checked->wrong.count);
    }
    buffer_add_char(buffer, '\n');
}

static void add_rejections(Buffer *buffer, const CheckedProblem *checked) {
    FOR_EACH(run, &checked->wrong) {
        SCOPED_ARENA(scratch);
        const CaseResult *result = run_rejection(run);
        if (result) {
            buffer_printf(buffer, "%*s%s: %s on \"%s\"\n", STATUS_WIDTH, "",
                          solver_label(&scratch, run->problem, run->solver),
                          verdict_words(result->verdict), printable_line(&scratch, result->name));
        }
    }
}

/* The first failed case of the solver that the remark is about. */
static void add_failure(const TextReport *report, Buffer *buffer, const CheckedProblem *checked,
                        const Remark *remark) {
    FOR_EACH(run, &checked->solvers) {
        SCOPED_ARENA(scratch);
        const CaseResult *result = run_rejection(run);
        if (result && text_is(text_of(remark->place), printable_line(&scratch, run->solver))) {
            text_report_add_failure(report, buffer, run, result);
        }
    }
}

static void add_remark(const TextReport *report, Buffer *buffer, const CheckedProblem *checked,
                       const Remark *remark) {
    bool is_fault = remark_is_fault(remark->kind);
    const char *notice = remark->kind == REMARK_UNSURE ? "unsure: " : "warning: ";
    buffer_printf(buffer, "  %s%s", remark->place ? remark->place : "", remark->place ? ": " : "");
    terminal_add(&report->terminal, buffer, is_fault ? STYLE_BAD : STYLE_NOTICE,
                 is_fault ? "error: " : notice);
    buffer_add_indented(buffer, text_of(remark->message), DETAIL_INDENT);
    if (remark->detail) {
        buffer_add_repeated(buffer, ' ', DETAIL_INDENT);
        buffer_add_indented(buffer, text_of(remark->detail), DETAIL_INDENT);
    }
    if (remark->kind == REMARK_SOLVER_FAILED) {
        add_failure(report, buffer, checked, remark);
    }
}

static void add_remarks(const TextReport *report, Buffer *buffer, const CheckedProblem *checked,
                        RemarkKind kind) {
    size_t most = report->verbosity == VERBOSITY_VERBOSE ? checked->remarks.count : REMARKS_SHOWN;
    size_t count = 0;
    FOR_EACH(remark, &checked->remarks) {
        if (remark->kind == kind && count++ < most) {
            add_remark(report, buffer, checked, remark);
        }
    }
    if (count > most) {
        buffer_printf(buffer, "  and %zu more like that (-v lists them)\n", count - most);
    }
}

void check_text_add_problem(TextReport *report, Buffer *buffer, const CheckedProblem *checked) {
    bool is_quiet = report->verbosity == VERBOSITY_QUIET;
    if (is_quiet && checked_problem_exit_code(checked) == EXIT_ALL_WELL) {
        return;
    }
    add_problem_line(report, buffer, checked);
    if (report->verbosity == VERBOSITY_VERBOSE) {
        add_rejections(buffer, checked);
    }
    for (RemarkKind kind = 0; kind <= REMARK_NOT_CHECKED; kind++) {
        if (!is_quiet || remark_exit_code(kind) != EXIT_ALL_WELL) {
            add_remarks(report, buffer, checked, kind);
        }
    }
    report->needs_gap = checked->remarks.count == 0;
    buffer_add_string(buffer, report->needs_gap ? "" : "\n");
}

void check_text_add_summary(TextReport *report, Buffer *buffer, const CheckResults *results,
                            double elapsed_s) {
    SCOPED_ARENA(scratch);
    size_t problems[EXIT_UNSURE + 1] = {0};
    size_t warnings = 0;
    FOR_EACH(checked, &results->problems) {
        problems[checked_problem_exit_code(checked)]++;
        warnings +=
            LIST_COUNT(remark, &checked->remarks, remark_exit_code(remark->kind) == EXIT_ALL_WELL);
    }
    buffer_printf(buffer, "%s%s%s sound", report->needs_gap ? "\n" : "",
                  results->was_interrupted ? "interrupted: " : "",
                  counted_noun(&scratch, problems[EXIT_ALL_WELL], "problem"));
    text_report_add_count(report, buffer, STYLE_BAD, problems[EXIT_SOLVER_FAILED], "not sound");
    text_report_add_count(report, buffer, STYLE_PLAIN, problems[EXIT_UNSURE], "unsure");
    size_t unchecked = problems[EXIT_JUDGE_FAULT] + results->errors.count;
    text_report_add_count(report, buffer, STYLE_PLAIN, unchecked, "could not be checked");
    if (warnings) {
        buffer_printf(buffer, ", %s", counted_noun(&scratch, warnings, "warning"));
    }
    buffer_printf(buffer, " in %.2f s\n", elapsed_s);
}
