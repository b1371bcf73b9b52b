/* The two charts at the top of the teacher's page show how the students' totals are distributed,
 * and which cases most students failed. */
#pragma once

#include "report/gradebook.h"
#include "report/html/html_page.h"

/* There is a band for each tenth of the marks, and a last one for full marks. */
enum {
    DISTRIBUTION_BANDS = 11
};

/* The distribution of the totals. A student with an ungraded run is left out. */
typedef struct ScoreDistribution {
    size_t count;
    size_t left_out;
    double most; /* the highest total that is possible */
    double mean;
    double median;
    size_t bands[DISTRIBUTION_BANDS];
} ScoreDistribution;

ScoreDistribution score_distribution_of(Arena *arena, const Gradebook *book);
void html_add_distribution(const HtmlPage *page, const ScoreDistribution *distribution);

/* One student's outcome on one case. Only code that ran on a case counts for or against it. */
typedef struct CaseAttempt {
    const Run *run;
    const CaseResult *result;
} CaseAttempt;

typedef struct HardCase {
    const CaseAttempt *attempts; /* in the order of the students */
    size_t tried;
    size_t failed;
} HardCase;

typedef LIST_OF(HardCase) HardCases;

/* Returns the few cases that most students failed, hardest first. They point into the results. */
HardCases hardest_cases(Arena *arena, const Results *results);

void html_add_hardest(const HtmlPage *page, const HardCases *cases);

/* Adds a panel for each case, with one student's failure and a list of all who failed. */
void html_add_hardest_panels(const HtmlPage *page, const Results *results, const HardCases *cases);
