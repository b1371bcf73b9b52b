/* Prints the lines that `judge run --watch` adds to the text report. */
#pragma once

#include <time.h>

#include "report/terminal/text_report.h"

/* Adds the heading of a round. The first round has none. */
void watch_text_add_heading(const TextReport *report, Buffer *buffer, time_t now, size_t to_rerun,
                            size_t gone);

/* Adds a line for each case that failed last time. The run has judged only those. */
void watch_text_add_retry(const TextReport *report, Buffer *buffer, const Run *run);

/* Adds a line that counts all the solvers, rerun or not, and says that judge is waiting. */
void watch_text_add_status(const TextReport *report, Buffer *buffer, const Results *results);
