/* The terminal's report on a batch of samples. */
#pragma once

#include "report/terminal/text_report.h"

void samples_text_write(TextReport report, Buffer *buffer, const Results *results);
