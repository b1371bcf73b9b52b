/* Runs a solver on the problem's own cases. No doubt about made-up inputs applies to these. */
#pragma once

#include "engine/session.h"
#include "results/stress_results.h"

typedef struct CasesOutcome {
    /* That of the first case to fail; else UNSURE if a case is; else AC. */
    Verdict verdict;
    const char *message;     /* unless it is AC; it names the case */
    Counterexample *failure; /* NULL where no one case is at fault, as for JE and CE */
} CasesOutcome;

/* The task is built. It stops at the first failure. After an interrupt the outcome is AC. */
CasesOutcome stored_cases_run(Arena *arena, Task *task);

/* Whether another solver may be compared with this one: it answers, and gets no case wrong. */
bool stored_cases_admit_peer(Task *task);
