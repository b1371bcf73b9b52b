/* A Gradebook arranges a class's results as a table, with a row for each student and a column for
 * each problem. */
#pragma once

#include "results/score.h"

typedef struct GradebookRow {
    const Student *student;
    const Run **runs; /* one for each problem; NULL where there is none, which is ungraded */
    Total total;
} GradebookRow;

typedef struct Gradebook {
    Strings problems; /* in the order of the runs, then those that did not load */
    LIST_OF(GradebookRow) rows;
} Gradebook;

/* The rows are sorted by name, and point into the results. The results of `judge run` give no rows.
 */
Gradebook gradebook_of(Arena *arena, const Results *results);

/* These return a score without its maximum, or "ungraded". `run` may be NULL. */
const char *gradebook_cell(Arena *arena, const Run *run);
const char *gradebook_total(Arena *arena, const GradebookRow *row);
