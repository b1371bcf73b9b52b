/* Earlier results, and what has changed since. Pure.
 *
 * Runs are matched by problem and solver, and cases by their id, so a case's name and position do
 * not matter, and copies of a case count as one. A failure is known if the same solver failed the
 * same case in any way, or did not compile while the case was there. Every other failure is new. A
 * JE is never the solver's failure, on either side. */
#pragma once

#include "results/results.h"

/* An index, which borrows the results. Several threads may read it at once. */
typedef struct Baseline Baseline;

/* `name` is what reports call it. */
const Baseline *baseline_index(Arena *arena, const char *name, const Results *results);

/* What the run's solver did with this case, or NULL. Among copies, the worst. */
const CaseResult *baseline_case(const Baseline *baseline, const Run *run, const char *id);

/* Whether the case is a known failure; for NULL, whether the run is a known compile error. False
 * with no baseline. */
bool baseline_knows(const Baseline *baseline, const Run *run, const CaseResult *result);

typedef enum ChangeKind {
    CHANGE_NEW_FAILURE,
    CHANGE_FIXED,
    CHANGE_NEW, /* and not failing */
    CHANGE_GONE,
} ChangeKind;

enum {
    CHANGE_KIND_COUNT = CHANGE_GONE + 1
};

typedef struct Change {
    const Run *run;           /* the baseline's for a solver that is gone */
    const CaseResult *result; /* NULL where the whole run changed; the baseline's if it is gone */
    const Verdict *before;    /* NULL if the baseline does not have it */
} Change;

/* The CPU time of the cases that a solver passed on both sides. */
typedef struct TimeHint {
    const Run *run;
    double before_ms;
    double now_ms;
} TimeHint;

typedef struct Changes {
    const char *baseline_name;
    LIST_OF(Change) of_kind[CHANGE_KIND_COUNT]; /* each in the suite's order */
    size_t known_failures;
    LIST_OF(TimeHint) times;
    bool is_partial; /* the baseline has runs or cases that were not judged, and are not gone */
} Changes;

/* What the command looked at. Whatever it left out is not gone. */
typedef struct Extent {
    bool has_all_cases;     /* of each run */
    bool has_all_problems;  /* each with all of its solvers */
    Strings whole_problems; /* or else, these */
    const char *language;   /* NULL for all */
} Extent;

/* The changes borrow both sides. */
const Changes *baseline_compare(Arena *arena, const Baseline *baseline, const Results *results,
                                const Extent *extent);
