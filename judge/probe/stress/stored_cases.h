/* What the problem's own cases, and repeated runs, show about a solver. A stress test uses this to
 * choose whom to compare with, and to decide whether a difference proves a fault. */
#pragma once

#include "engine/session.h"
#include "results/stress_results.h"

typedef struct CasesOutcome {
    /* The verdict of the first case that fails; otherwise UNSURE if any case is, or else AC. */
    Verdict verdict;
    const char *message;     /* names the case; NULL for AC */
    Counterexample *failure; /* NULL if no one case is at fault, as for JE and CE */
} CasesOutcome;

/* Runs a built solver until its first failure. After an interrupt the outcome is AC. */
CasesOutcome stored_cases_run(Arena *arena, Task *task);

/* Whether this solver may give the expected answers for another: it can answer, and gets no stored
 * case wrong. */
bool stored_cases_admit_peer(Task *task);

/* Whether the problem's tools can judge an answer without an expected one. It finds out by giving
 * the checker the answers of some stored cases, with the expected answers withheld. */
bool runners_judge_alone(Runners *runners);
/* The same, on runners that it opens and closes. */
bool task_is_judged_alone(Task *task);

/* Whether a solver that once gave `answer` to `input` gives another when it is asked repeatedly.
 * The repeats end early once they have used `most_cpu_us`. */
bool solver_answers_vary(Runners *runners, Text input, Text answer, int64_t most_cpu_us);
