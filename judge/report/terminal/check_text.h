/* What `judge check` finds, for a terminal: a line per problem, its faults and its warnings. */
#pragma once

#include "report/terminal/text.h"
#include "results/check_results.h"

void text_report_add_checkup(TextReport *report, Buffer *buffer, const Checkup *checkup);
void text_report_add_soundness(TextReport *report, Buffer *buffer, const Soundness *soundness,
                               double elapsed_s);
