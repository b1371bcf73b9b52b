/* Prints the outcome of `judge try` for a terminal. */
#pragma once

#include "report/terminal/text_report.h"
#include "results/try_results.h"

void try_text_write(const TextReport *report, Buffer *buffer, const TryResult *result);
