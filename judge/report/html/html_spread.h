/* How a class's totals are spread, and the chart of it. A total that is not final is left out. */
#pragma once

#include "report/gradebook.h"
#include "report/html/html_page.h"

/* Ten tenths of the marks, then full marks alone. */
enum {
    SPREAD_BANDS = 11
};

typedef struct Spread {
    size_t count;
    size_t left_out;
    double most; /* that can be scored */
    double mean;
    double median;
    size_t bands[SPREAD_BANDS];
} Spread;

Spread spread_of(Arena *arena, const Gradebook *book);
void html_add_spread(const Page *page, const Spread *spread);
