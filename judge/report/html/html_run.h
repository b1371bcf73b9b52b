/* Shows one run in full: its score, its cases with their failures, and its source beside them. All
 * three kinds of page use it. */
#pragma once

#include "report/html/html_page.h"

/* A failure among this many first cases of a run always has an anchor that a link can lead to. */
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

    /* If a grid links here, this is its number of cases to a cell. The first failure of each cell
     * then has an anchor. */
    size_t cases_per_cell;
} RunView;

void html_add_run(const HtmlPage *page, const RunView *view);

/* Adds a case's message and evidence, with the first difference marked. The case must have a
 * `failure`. */
void html_add_failure(const HtmlPage *page, const CaseResult *result);

/* Returns each run's share of the bytes that one page may have. */
size_t html_run_budget(const Results *results);

/* Whether "missing" is shown in place of its score, because there is no file and the teacher gave
 * no points. */
bool html_shows_missing(const Run *run);

/* Returns "30/100", "ungraded" or "missing". */
const char *html_run_score(const HtmlPage *page, const Run *run);

/* Returns what an adjusted score was before: "judged 30", "missing" or "not judged". */
const char *html_judged_score(const HtmlPage *page, const Run *run);

/* Returns why the score is provisional, or NULL if it is final. */
const char *html_review_reason(const Run *run);

/* Returns the problem's title, or else its id. */
const char *html_problem_name(const Run *run);
