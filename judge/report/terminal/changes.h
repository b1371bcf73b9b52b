/* The changes since a baseline, for a terminal. */
#pragma once

#include "report/terminal/text.h"
#include "results/baseline.h"

/* Follows the report's summary. */
void text_report_add_changes(const TextReport *report, Buffer *buffer, const Changes *changes);
