/* Compares results with earlier ones, the *baseline*, for `judge run --baseline`.
 *
 * Runs are matched by problem and solver, and cases by their id, so a case's name and position do
 * not matter, and copies of a case count as one. A failure is *known* if the same solver failed the
 * same case in any way, or did not compile while the case was there. Every other failure is new. A
 * JE is never the solver's failure, on either side. */
#pragma once

#include "results/results.h"

/* An index of the earlier results, which it borrows. Several threads may read it at once. */
typedef struct Baseline Baseline;

/* Reports call the baseline `name`. */
const Baseline *baseline_index(Arena *arena, const char *name, const Results *results);

/* Returns the baseline's outcome for this solver and case, or NULL. Of several copies of the case,
 * it returns the worst. */
const CaseResult *baseline_case(const Baseline *baseline, const Run *run, const char *id);

/* Whether the case is a known failure. If `result` is NULL, it tells whether the run is a known
 * compile error. It is false if `baseline` is NULL. */
bool baseline_knows(const Baseline *baseline, const Run *run, const CaseResult *result);

typedef enum ChangeKind {
    CHANGE_NEW_FAILURE,
    CHANGE_FIXED,
    CHANGE_NEW, /* it is new, and does not fail */
    CHANGE_GONE,
} ChangeKind;

enum {
    CHANGE_KIND_COUNT = CHANGE_GONE + 1
};

typedef struct Change {
    const char *problem;
    const char *solver;
    const char *case_name; /* NULL, like `case_id`, if the change is to the whole run */
    const char *case_id;
    const Verdict *before; /* NULL if the baseline does not have it */
    const Verdict *now;    /* NULL if it is gone */
} Change;

/* The CPU time of the cases that a solver passed on both sides. */
typedef struct TimeChange {
    const char *problem;
    const char *solver;
    double before_ms;
    double now_ms;
} TimeChange;

typedef struct Changes {
    const char *baseline_name;
    LIST_OF(Change) of_kind[CHANGE_KIND_COUNT]; /* each in the suite's order */
    size_t known_failures;
    LIST_OF(TimeChange) times;
    bool is_partial; /* the baseline has runs or cases that were not judged, and are not gone */
} Changes;

/* Describes what the command selected. A run or a case outside the selection is not counted as
 * gone. */
typedef struct BaselineScope {
    bool has_all_cases;     /* every run was given all of its cases */
    bool has_all_problems;  /* every problem was judged, with all of its solvers */
    Strings whole_problems; /* if not all, the problems that were judged with all solvers */
    const char *language;   /* NULL for all */
} BaselineScope;

/* The changes point into both sets of results. */
const Changes *baseline_compare(Arena *arena, const Baseline *baseline, const Results *results,
                                const BaselineScope *scope);
