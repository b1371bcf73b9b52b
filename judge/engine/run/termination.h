/* Says in plain words how a run ended, before its answer is looked at. */
#pragma once

#include "engine/run/finding.h"
#include "engine/run/runner.h"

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

/* The same for a solver, which must exit with the code that its case asks for. A crash is never
 * that, whatever code its runtime then gives. */
Finding ending_of_case(Arena *arena, const Runner *runner, const Execution *execution,
                       size_t answer_count, const Case *test, Text *log);
