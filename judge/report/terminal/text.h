/* The report for a terminal: a line per solver, its first failures, and a summary. It is written a
 * run at a time, so that each shows as soon as it is judged. */
#pragma once

#include "base/terminal.h"
#include "results/baseline.h"

typedef enum Verbosity {
    VERBOSITY_NORMAL,
    VERBOSITY_QUIET,   /* only what failed, and the summary */
    VERBOSITY_VERBOSE, /* every case, and how each solver was built and called */
} Verbosity;

typedef struct TextReport {
    Terminal terminal;
    Verbosity verbosity;
    const Baseline *baseline; /* the failures that it has too are counted, not shown; optional */

    /* The command line that judges one case again. Optional. */
    const char *(*rerun)(Arena *arena, const void *context, const Run *run, const char *case_name);
    const void *context;

    /* The report's own; they start at zero. */
    size_t problem_width;
    size_t solver_width;
    bool needs_gap; /* the last line written is not blank */
} TextReport;

/* Widens the columns for a run that is to come. */
void text_report_expect(TextReport *report, const char *problem, const char *solver);

/* The columns that a solver's line starts with: its status, its problem and itself. */
void text_report_start_line(const TextReport *report, Buffer *buffer, Verdict verdict,
                            const char *problem, const char *solver);

/* For the summary of saved results. */
#define NO_ELAPSED_TIME (-1.0)

void text_report_add_run(TextReport *report, Buffer *buffer, const Run *run);
void text_report_add_summary(TextReport *report, Buffer *buffer, const Results *results,
                             double elapsed_s);

/* What a solver's line starts with: "PASS", "FAIL", "SKIP" or "ERR", and its colour. */
const char *run_status(Verdict verdict);
Style verdict_style(Verdict verdict);
