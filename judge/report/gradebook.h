/* A class's results as a table: a row for each student, and a column for each problem. */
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

/* It borrows the results. Those of `judge run` give no rows. */
Gradebook gradebook_of(Arena *arena, const Results *results);

/* These give points, or "ungraded". */
const char *gradebook_cell(Arena *arena, const Run *run);
const char *gradebook_total(Arena *arena, const GradebookRow *row);
