/* A verdict on one case, with what explains it. Its strings are printable. */
#pragma once

#include "results/results.h"

typedef struct Finding {
    Verdict verdict;
    double credit;
    const char *message;
    const char *detail;
    const char *hint;         /* for the solver's author */
    const char *teacher_hint; /* about a setting or a flag, for the problem's owner */
    const char *teacher_note; /* what a checker or an interactor wrote for the judges alone */
    size_t expected_at;       /* where the answers first differ, in bytes */
    size_t actual_at;
    bool stops_the_run; /* it holds for every case: the solver does not compile, or cannot start */
} Finding;
