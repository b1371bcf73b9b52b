#include "report/html/html_spread.h"

#include <math.h>
#include <stdlib.h>

#include "base/terminal.h"

enum {
    FULL_BAND = SPREAD_BANDS - 1,
    BAND_PERCENT = 100 / FULL_BAND,
};

static size_t band_of(const Total *total) {
    if (total->score >= total->max_score) {
        return FULL_BAND;
    }
    /* 2.1 of 3 is 70%, though as doubles it is a hair less. */
    double band = floor(total->score / total->max_score * FULL_BAND + 1e-9);
    return (size_t)fmin(fmax(band, 0), FULL_BAND - 1);
}

static int compare_scores(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

Spread spread_of(Arena *arena, const Gradebook *book) {
    Spread spread = {0};
    double *scores = arena_alloc(arena, book->rows.count * sizeof *scores);
    double sum = 0;
    FOR_EACH(row, &book->rows) {
        spread.most = fmax(spread.most, row->total.max_score);
        if (row->total.ungraded) {
            spread.left_out++;
            continue;
        }
        spread.bands[band_of(&row->total)]++;
        scores[spread.count++] = row->total.score;
        sum += row->total.score;
    }
    if (spread.count) {
        qsort(scores, spread.count, sizeof *scores, compare_scores);
        spread.median = (scores[(spread.count - 1) / 2] + scores[spread.count / 2]) / 2;
        spread.mean = sum / (double)spread.count;
    }
    return spread;
}

static void add_band(const Page *page, size_t band, size_t count, size_t tallest) {
    size_t from = band * BAND_PERCENT;
    const char *range = band == FULL_BAND ? "full marks"
                                          : string_printf(page->arena, "%zu%% to under %zu%%", from,
                                                          from + BAND_PERCENT);
    html_add(page,
             "<li role=\"img\" title=\"%s: %s\"><b>%s</b><i style=\"--part:%zu%%\"></i>"
             "<small>%zu%s</small></li>\n",
             range, counted_noun(page->arena, count, "student"),
             count ? string_printf(page->arena, "%zu", count) : "",
             percent_of((double)count, (double)tallest), from, band == FULL_BAND ? "%" : "+");
}

void html_add_spread(const Page *page, const Spread *spread) {
    size_t tallest = 0;
    for (size_t band = 0; band < SPREAD_BANDS; band++) {
        tallest = spread->bands[band] > tallest ? spread->bands[band] : tallest;
    }
    html_add(page, "<section><h2>Score distribution</h2>\n<ol class=\"histogram\">\n");
    for (size_t band = 0; band < SPREAD_BANDS; band++) {
        add_band(page, band, spread->bands[band], tallest);
    }
    html_add(page, "</ol>\n");
    if (spread->left_out) {
        html_add(page, "<p class=\"aside\">Without %s not fully graded.</p>\n",
                 counted_noun(page->arena, spread->left_out, "student"));
    }
    html_add(page, "</section>\n");
}
