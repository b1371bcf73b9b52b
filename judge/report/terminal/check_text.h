/* Prints the results of `judge check` for a terminal: a line for each problem, and its remarks. */
#pragma once

#include "report/terminal/text_report.h"
#include "results/check_results.h"

void check_text_add_problem(TextReport *report, Buffer *buffer, const CheckedProblem *checked);
void check_text_add_summary(TextReport *report, Buffer *buffer, const CheckResults *results,
                            double elapsed_s);
