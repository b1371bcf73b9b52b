/* The cases that most students failed. Only code that ran on a case counts for or against it. */
#pragma once

#include "report/html/html_page.h"

typedef struct Attempt {
    const Run *run;
    const CaseResult *result;
} Attempt;

typedef struct HardCase {
    const Attempt *attempts; /* in the order of the students */
    size_t tried;
    size_t failed;
} HardCase;

typedef LIST_OF(HardCase) HardCases;

/* The first few, hardest first. They borrow the results. */
HardCases hardest_cases(Arena *arena, const Results *results);

void html_add_hardest(const Page *page, const HardCases *cases);

/* For each, one student's failure and a list of all who failed. */
void html_add_hardest_panels(const Page *page, const Results *results, const HardCases *cases);
