#include "report/html/html_similar.h"

#include <string.h>
#include <sys/param.h>

enum {
    MOST_PAIRS_SHOWN = 50
};

static size_t shown_count(const Results *results) {
    return MIN(results->similar.count, MOST_PAIRS_SHOWN);
}

void html_add_similar_list(const HtmlPage *page, const Results *results) {
    if (results->similar.count == 0) {
        return;
    }
    html_add(page, "<h2>Similar work <small>It changes no score, and no student sees it. Read both "
                   "before you conclude anything.</small></h2>\n<ol id=\"similar\" data-steps>\n");
    for (size_t i = 0; i < shown_count(results); i++) {
        const SimilarPair *pair = &results->similar.items[i];
        html_add(page, "<li><a href=\"#similar-%zu\">%s and %s · %s</a> <b>%zu%%</b></li>\n", i,
                 pair->students.items[0], pair->students.items[1], pair->problem,
                 percent_of(pair->share, 1));
    }
    html_add(page, "</ol>\n");
    if (results->similar.count > MOST_PAIRS_SHOWN) {
        html_add(page, "<p>results.json has %zu more.</p>\n",
                 results->similar.count - MOST_PAIRS_SHOWN);
    }
}

static void add_side(const HtmlPage *page, const Results *results, const SimilarPair *pair,
                     size_t side) {
    const char *student = pair->students.items[side];
    const LineRanges *shared = side ? &pair->second_lines : &pair->first_lines;
    const Run *run = LIST_FIND(each, &results->runs,
                               text_is(text_of(each->student), student) &&
                                   !strcmp(each->problem, pair->problem));
    html_add(page, "<div><h3>%s <small>%s</small></h3><pre>", student,
             run && run->solver ? run->solver : "");
    Text rest = text_of(run ? run_whole_source(page->arena, run) : NULL);
    int number = 1;
    for (Text line; text_split(&rest, '\n', &line); number++) {
        const char *code = text_copy(page->arena, line);
        if (LIST_ANY(range, shared, range->first <= number && number <= range->last)) {
            html_add(page, "<mark>%s</mark>\n", code);
        } else {
            html_add(page, "%s\n", code);
        }
    }
    html_add(page, "</pre></div>\n");
}

void html_add_similar_panels(const HtmlPage *page, const Results *results) {
    for (size_t i = 0; i < shown_count(results); i++) {
        const SimilarPair *pair = &results->similar.items[i];
        html_open_panel(page, string_printf(page->arena, "similar-%zu", i));
        html_add(page,
                 "<h2>%s and %s · %s <small>%zu%% of the shorter one is in the other. Those lines "
                 "are marked.</small></h2>\n<div class=\"side-by-side\">\n",
                 pair->students.items[0], pair->students.items[1], pair->problem,
                 percent_of(pair->share, 1));
        add_side(page, results, pair, 0);
        add_side(page, results, pair, 1);
        html_add(page, "</div>\n");
        html_close_panel(page);
    }
}
