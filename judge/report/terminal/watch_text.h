/* What `judge run --watch` adds to the text report. */
#pragma once

#include <time.h>

#include "report/terminal/text.h"

/* The heading of every round but the first. */
void text_report_add_round(const TextReport *report, Buffer *buffer, time_t now, size_t to_rerun,
                           size_t gone);

/* A line for each case that failed last time, which are all that the run has judged. */
void text_report_add_retry(const TextReport *report, Buffer *buffer, const Run *run);

/* How all the solvers stand, rerun or not, and that judge is waiting. */
void text_report_add_standing(const TextReport *report, Buffer *buffer, const Results *results);
