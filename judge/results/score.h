/* Scores, from stored outcomes alone. Pure, so changed points need no case to run again.
 *
 * Full marks are exactly the maximum, and anything less stays below it however it is rounded. */
#pragma once

#include "results/results.h"
#include "suite/scheme.h"

/* Sets `score`, `max_score`, `groups` and `has_points` from each case's `group`, `verdict` and
 * `credit`, whatever they were before. The groups go in `arena`.
 *
 * A case that was not run earns nothing. A group that has no case in the run, as after --case, is
 * left out of both the score and the maximum. A run with no case at all, such as a missing
 * submission, scores 0 in every group. */
void score_run(Arena *arena, const Scheme *scheme, Run *run);

/* To hundredths, but never up to full marks. */
double score_round(double score, double max_score);

/* A rounded score, a maximum or a total as every report prints it: "7", "33.33". */
char *points_text(Arena *arena, double points);

/* "33.33/100". */
char *score_text(Arena *arena, double score, double max_score);

/* Whether its judged score says nothing of the solver: the run or a case is JE, or a solver that is
 * there was skipped. */
bool run_is_unjudged(const Run *run);

/* Whether it has no score to show: it is unjudged, and the teacher has set none. */
bool run_is_ungraded(const Run *run);

/* Whether its score may change once a person has looked: it is marked for review or UNSURE, and
 * the teacher has not settled it. */
bool run_is_provisional(const Run *run);

/* The sum over some runs, such as a student's. Start it zeroed. */
typedef struct Total {
    double score; /* of the graded runs; equal to `max_score` only if all have full marks */
    double max_score;
    size_t ungraded;  /* runs; with any, there is no total */
    size_t in_review; /* runs; with any, the total is provisional */

    size_t adjusted;     /* runs whose score the teacher changed */
    double judged_score; /* before those changes */
    size_t unjudged;     /* runs; with any, there is no judged total */
} Total;

void total_add(Total *total, const Run *run);

/* All the runs, counted. */
typedef struct Standing {
    size_t present; /* these two are all of them */
    size_t missing;
    size_t passed;
    size_t ungraded;
    size_t in_review;
    size_t case_count; /* of those that are present */
    size_t cases[VERDICT_COUNT];
} Standing;

Standing standing_of_runs(const Results *results);
