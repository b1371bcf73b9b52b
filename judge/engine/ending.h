/* Says in plain words how a run ended, before its answer is looked at. */
#pragma once

#include "engine/finding.h"
#include "engine/runner.h"

enum {
    /* Enough for a sanitizer's whole report. */
    LOG_READ_BYTES = 64 * 1024
};

/* AC where it ended well and gave `answer_count` values. `log` gets what it printed, apart from a
 * program's standard output, and is read only where it did not. */
Finding ending_explain(Arena *arena, const Runner *runner, const Execution *execution,
                       size_t answer_count, Text *log);

/* What it printed, apart from a program's standard output. */
Text ending_read_log(Arena *arena, const Runner *runner);
