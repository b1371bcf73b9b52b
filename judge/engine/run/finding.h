/* A finding is a verdict on one case, with everything that explains it. Its strings are printable.
 */
#pragma once

#include "results/results.h"

typedef struct Finding {
    Verdict verdict;
    double credit;            /* 1 for AC; otherwise 0, or a checker's partial score */
    const char *message;      /* one line */
    const char *detail;       /* further lines, such as a stack trace */
    const char *hint;         /* advice for the solver's author */
    const char *teacher_hint; /* advice about a setting or a flag, for the problem's owner */
    const char *teacher_note; /* what a checker or an interactor wrote for the owner alone */
    size_t expected_at;       /* where the answers first differ, in bytes */
    size_t actual_at;
    bool precedes_case; /* the solver failed before it was told anything of the case */
    bool stops_the_run; /* it holds for every case: the solver does not compile, or cannot start */
} Finding;

#define FINDING_ACCEPTED ((Finding){.verdict = VERDICT_AC, .credit = 1})

/* Returns a finding with just a verdict and a message, which is formatted and made printable. */
Finding finding_of(Arena *arena, Verdict verdict, const char *format, ...) PRINTF_LIKE(3);
