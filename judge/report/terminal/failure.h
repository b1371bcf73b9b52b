/* Explains one failed case for a terminal: a heading, and then the input, the answers, the log and
 * the hints, each after its label. */
#pragma once

#include "base/terminal.h"
#include "results/results.h"

typedef struct FailureView {
    const Terminal *terminal;
    bool is_whole;     /* show all that was kept of the input and the log */
    const char *entry; /* how the solver was called, or NULL */
    const char *rerun; /* a command line, or NULL */

    /* Unless they are NULL, these replace the verdict's words, "expected" and "got". */
    const char *heading;
    const char *expected_label;
    const char *actual_label;

    /* These are shown uncut, in place of the case's log and, by answer_write, of its answer. */
    const char *whole_log;
    const char *whole_answer;
} FailureView;

void failure_write(Buffer *buffer, const CaseResult *result, const FailureView *view);

/* Shows a case that did not fail in the same columns: its input, the answer and the log. */
void answer_write(Buffer *buffer, const CaseResult *result, const FailureView *view);

/* Whether the message says no more than the expected and the actual answer do. */
bool failure_repeats_answers(Arena *arena, const char *message, const Failure *failure);

/* Whether the focus of each answer is a place to point at. The case must have a `failure`. */
bool failure_has_difference(const CaseResult *result);

/* Returns the same as plain lines with no margin, for the formats that quote a failure. */
char *failure_text(Arena *arena, const Run *run, const CaseResult *result);
