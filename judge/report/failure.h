/* One failed case, explained for a terminal. */
#pragma once

#include "base/terminal.h"
#include "results/results.h"

typedef struct FailureView {
    const Terminal *terminal;
    bool is_whole;     /* show all that was kept of the input and the log */
    const char *entry; /* how the solver was called, or NULL */
    const char *rerun; /* a command line, or NULL */
} FailureView;

void failure_write(Buffer *buffer, const CaseResult *result, const FailureView *view);
