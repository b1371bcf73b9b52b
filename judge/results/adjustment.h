/* What a teacher changed about a grade, with --adjust or --late. The run's own score is the
 * adjusted one, so that no report can leave an adjustment out. The judged score is kept here. */
#pragma once

#include "results/results.h"

typedef struct Adjustment {
    double judged_score;
    double late_percent; /* that was taken off; 0 if none was */
    bool sets_score;
    Strings changes;     /* in the order that they were applied: "+1", "-20%" */
    bool is_limited;     /* the changes would have led below 0 or above the maximum */
    const char *comment; /* for the student; it may have several lines */

    bool is_reviewed;           /* the teacher's file has a row for the run, so its score is firm */
    const char *settled_review; /* the reason for which the run had been marked */
} Adjustment;

/* Whether the score is not simply the judged one. A comment alone does not make it so. */
bool run_is_adjusted(const Run *run);

/* The score before any adjustment. It means nothing if run_is_unjudged. */
double run_judged_score(const Run *run);

/* The teacher's comment, or NULL. */
const char *run_comment(const Run *run);

/* "judged 10/10, late -10%, +1" or "judged 0/10, set to 7". NULL unless the run is adjusted. */
const char *adjustment_text(Arena *arena, const Run *run);
