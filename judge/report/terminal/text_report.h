/* The text report of `judge run` has a line for each solver, its first failures, and a summary. It
 * is written one run at a time, so that each shows as soon as it is judged. The other commands'
 * text reports are built from the same state and the same pieces. */
#pragma once

#include "report/terminal/failure.h"
#include "results/baseline.h"

typedef enum Verbosity {
    VERBOSITY_NORMAL,
    VERBOSITY_QUIET,   /* only what failed, and the summary */
    VERBOSITY_VERBOSE, /* every case, and how each solver was built and called */
} Verbosity;

typedef struct TextReport {
    Terminal terminal;
    Verbosity verbosity;
    const Baseline *baseline; /* optional; its known failures are counted and not shown */

    /* This is optional, and returns the command line that judges one case again. */
    const char *(*rerun)(Arena *arena, const void *context, const Run *run, const char *case_name);
    const void *context;

    /* The report keeps these itself. They start at zero. */
    size_t problem_width;
    size_t solver_width;
    bool needs_gap; /* the last line written is not blank */
} TextReport;

/* Widens the columns for a run that will be added later. */
void text_report_expect(TextReport *report, const char *problem, const char *solver);

void text_report_add_run(TextReport *report, Buffer *buffer, const Run *run);

/* Saved results have no elapsed time, so their summary is given this. */
#define NO_ELAPSED_TIME (-1.0)

void text_report_add_summary(TextReport *report, Buffer *buffer, const Results *results,
                             double elapsed_s);

/* Adds the changes since a baseline, which follow the summary. */
void text_report_add_changes(const TextReport *report, Buffer *buffer, const Changes *changes);

/* Starts a line with "PASS", "FAIL", "SKIP", "ERR" or "UNSURE". */
void text_report_add_status(const TextReport *report, Buffer *buffer, Verdict verdict);

/* Starts a line with the columns for the status, the problem and the solver. */
void text_report_start_line(const TextReport *report, Buffer *buffer, Verdict verdict,
                            const char *problem, const char *solver);

/* Starts a line with a label, and then the problem and the solver. */
void text_report_start_labelled(const TextReport *report, Buffer *buffer, Style style,
                                const char *label, const char *problem, const char *solver);

/* Explains one failed case of the run, with the command that reruns it. */
void text_report_add_failure(const TextReport *report, Buffer *buffer, const Run *run,
                             const CaseResult *result);

/* These add ", 2 failed" and "; 2 solvers did not build" to a summary, unless the count is 0. */
void text_report_add_count(const TextReport *report, Buffer *buffer, Style style, size_t count,
                           const char *words);
void text_report_add_clause(const TextReport *report, Buffer *buffer, Style style, size_t count,
                            const char *noun, const char *words);
