/* Computes scores from stored outcomes alone, so changing a problem's points needs no case to run
 * again. Full marks are exactly the maximum, and anything less stays below it however it is
 * rounded.
 *
 * A run is *unjudged* if judge could not score it, *ungraded* if the teacher has not set a score
 * for it either, and *provisional* if its score may still change. */
#pragma once

#include "results/results.h"
#include "suite/scheme.h"

/* Sets `score`, `max_score`, `groups` and `has_points` from each case's `group`, `verdict`,
 * `points` and `credit`, whatever they were before. The groups go in `arena`.
 *
 * A case that was not run earns nothing. A group that has no case in the run, as after --case, is
 * left out of both the score and the maximum. A run with no case at all, such as a missing
 * submission, scores 0 in every group. */
void score_run(Arena *arena, const Scheme *scheme, Run *run);

/* Sums up the cases of one group. */
typedef struct GroupTally {
    size_t cases;
    size_t passed;
    double weight;
    double credit; /* the part of the weight that was earned */
    bool has_lost; /* a case that is worth something has not passed */
} GroupTally;

/* A NULL `group` stands for all of the run's cases. */
GroupTally run_group_tally(const Run *run, const char *group);

/* Rounds to hundredths, but never up to full marks. */
double score_round(double score, double max_score);

/* Formats a rounded score, a maximum or a total as every report prints it: "7", "33.33". */
char *points_text(Arena *arena, double points);

/* Rounds and formats a score with its maximum: "33.33/100". */
char *score_text(Arena *arena, double score, double max_score);

/* Whether the run or one of its cases is JE, or a solver that exists was skipped. */
bool run_is_unjudged(const Run *run);

bool run_is_ungraded(const Run *run);

/* Whether the run is marked for review, or is UNSURE and has no row in the teacher's file. */
bool run_is_provisional(const Run *run);

/* Whether the teacher changed the score. A comment alone does not count. */
bool run_is_adjusted(const Run *run);

/* Returns the score before any adjustment. It means nothing if the run is unjudged. */
double run_judged_score(const Run *run);

/* Returns the teacher's comment, or NULL. */
const char *run_comment(const Run *run);

/* Returns "judged 10/10, late -10%, +1" or "judged 0/10, set to 7", or NULL if the run is not
 * adjusted. */
const char *adjustment_text(Arena *arena, const Run *run);

/* The sum of some runs' scores, such as a student's. Start it zeroed. */
typedef struct Total {
    double score; /* of the graded runs; equal to `max_score` only if all have full marks */
    double max_score;
    double judged_score; /* before the teacher's changes */

    /* These count runs. */
    size_t ungraded;  /* with any, there is no total */
    size_t unjudged;  /* with any, there is no judged total */
    size_t in_review; /* with any, the total is provisional */
    size_t adjusted;
} Total;

void total_add(Total *total, const Run *run);

/* Counts the runs of some results, and their cases. Each run is either present or missing. */
typedef struct RunCounts {
    size_t present;
    size_t missing;
    size_t passed;
    size_t ungraded;
    size_t in_review;
    size_t case_count; /* in the runs that are present */
    size_t cases[VERDICT_COUNT];

    /* These count the runs that are present but had no case judged, and their skipped cases. */
    size_t unstarted[VERDICT_COUNT];
    size_t unstarted_cases;
} RunCounts;

RunCounts results_count_runs(const Results *results);
