/* One run in full: its score, its cases, and its source beside them. */
#pragma once

#include "report/html/html_page.h"

/* This many cases of a run always have a place that a link can lead to. */
enum {
    ANCHORED_CASES = 100
};

typedef struct RunView {
    const Run *run;
    size_t number;     /* its id is "r7", and that of its fourth case "r7c3" */
    const char *whose; /* a student or a solver, to go before the problem; or NULL */
    bool is_for_student;

    /* Past this size, failures after the first get one line each, and passed cases none. */
    size_t budget_bytes;

    /* Where a grid has so many cases to a cell, each cell's first failure has a place too. */
    size_t cases_per_cell;
} RunView;

void html_add_run(const Page *page, const RunView *view);

/* Each run's part of the size that one page may have. */
size_t html_run_budget(const Results *results);

/* Whether "missing" stands for its score: there is no file, and the teacher gave no points. */
bool html_shows_missing(const Run *run);

/* "30/100", "ungraded" or "missing". */
const char *html_run_score(const Page *page, const Run *run);

/* What an adjusted score was before: "judged 30", "missing" or "not judged". */
const char *html_judged_score(const Page *page, const Run *run);

/* Why its score is provisional; NULL if it is firm. */
const char *html_review_reason(const Run *run);

/* Its title, or else its id. */
const char *html_problem_name(const Run *run);
