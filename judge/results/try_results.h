/* The outcome of `judge try`, and its JSON form. */
#pragma once

#include "results/results.h"

/* Its strings are printable, except for the names of the problem and the solver. */
typedef struct TryResult {
    const char *problem; /* NULL for a file that belongs to none */
    const char *solver;
    const char *entry;
    const char *toolchain;

    /* AC means only that the solver gave an answer, unless `is_checked`. The message says why it
     * was not run; there is then no `outcome`. */
    Verdict verdict;
    const char *message;
    bool is_checked;
    const char *checked_by; /* "the reference a.py"; NULL if nothing was to judge the answer */

    /* Its `failure` has the input and the answers, even where the verdict is AC. */
    const CaseResult *outcome;
    bool is_text;
    Text input; /* these three are whole and unchanged; an answer that is missing has no data */
    Text answer;
    Text expected;
    const char *printed;

    Strings notes;
    const char *saved; /* the file that --save wrote or found, relative to the suite */
    bool was_saved_before;
    bool is_saved_unchecked; /* its expected answer is only the solver's own */
    const char *error;
} TryResult;

void try_result_write_json(Buffer *buffer, const TryResult *result);
