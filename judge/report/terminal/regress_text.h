/* Prints the results of `judge regress` for a terminal. */
#pragma once

#include "report/terminal/text_report.h"
#include "results/regress_results.h"

/* Adds a line for the solver, a line for each comparison, and then whatever got worse. */
void regress_text_add_run(const TextReport *report, Buffer *buffer, const RegressRun *run);

void regress_text_add_summary(const TextReport *report, Buffer *buffer,
                              const RegressResults *results, double elapsed_s);
