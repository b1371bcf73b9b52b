/* Prints the results of `judge stress` for a terminal. */
#pragma once

#include "report/terminal/text_report.h"
#include "results/stress_results.h"

/* Adds a line for the solver, and then its counterexample like any other failure. `run` is one of
 * the results, and `rerun` is the command line that repeats the test. */
void stress_text_add_run(TextReport *report, Buffer *buffer, const StressResults *results,
                         const StressRun *run, const char *rerun);

void stress_text_add_summary(TextReport *report, Buffer *buffer, const StressResults *results,
                             double elapsed_s);

/* Adds an indented line of prose after a short label. */
void note_write(Buffer *buffer, const Terminal *terminal, Style style, const char *label,
                const char *prose);

/* Adds each doubt under the label "doubt". */
void doubts_write(Buffer *buffer, const Terminal *terminal, const Strings *doubts);

/* Adds a blank line and the counterexample or the suspect, and says how far it was shrunk. `entry`
 * and `rerun` are as in FailureView. */
void counterexample_write(const TextReport *report, Buffer *buffer, const StressRun *run,
                          const char *entry, const char *rerun);
