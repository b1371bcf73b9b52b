/* Draws the results of `judge generate` for a terminal. */
#pragma once

#include "report/terminal/text_report.h"
#include "results/generate_results.h"

void generate_text_add(const TextReport *report, Buffer *buffer, const GenerateResults *results,
                       double elapsed_s);
