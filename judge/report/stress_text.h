/* A hunt's outcome for a terminal. */
#pragma once

#include "report/failure.h"
#include "report/text.h"
#include "results/stress_results.h"

/* A line for the solver, then its counterexample like any other failure. `rerun` is the command
 * line that repeats the hunt. */
void stress_text_add_run(TextReport *report, Buffer *buffer, const StressRun *run,
                         const char *rerun);

void stress_text_add_summary(TextReport *report, Buffer *buffer, const StressResults *results,
                             double elapsed_s);

/* The counterexample alone, with how far it was shrunk. */
void counterexample_write(Buffer *buffer, const StressRun *run, const FailureView *view);
