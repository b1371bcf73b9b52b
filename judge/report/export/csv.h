/* A table for a spreadsheet: a class's grades, or else a row for each run. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

void csv_report_write(Buffer *buffer, const Results *results);
