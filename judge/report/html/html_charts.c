#include "report/html/html_charts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/terminal.h"
#include "report/html/html_run.h"

enum {
    FULL_BAND = DISTRIBUTION_BANDS - 1,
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

ScoreDistribution score_distribution_of(Arena *arena, const Gradebook *book) {
    ScoreDistribution distribution = {0};
    double *scores = arena_alloc(arena, book->rows.count * sizeof *scores);
    double sum = 0;
    FOR_EACH(row, &book->rows) {
        distribution.most = fmax(distribution.most, row->total.max_score);
        if (row->total.ungraded) {
            distribution.left_out++;
            continue;
        }
        distribution.bands[band_of(&row->total)]++;
        scores[distribution.count++] = row->total.score;
        sum += row->total.score;
    }
    if (distribution.count) {
        qsort(scores, distribution.count, sizeof *scores, compare_scores);
        distribution.median =
            (scores[(distribution.count - 1) / 2] + scores[distribution.count / 2]) / 2;
        distribution.mean = sum / (double)distribution.count;
    }
    return distribution;
}

static void add_band(const HtmlPage *page, size_t band, size_t count, size_t tallest) {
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

void html_add_distribution(const HtmlPage *page, const ScoreDistribution *distribution) {
    size_t tallest = 0;
    for (size_t band = 0; band < DISTRIBUTION_BANDS; band++) {
        tallest = MAX(tallest, distribution->bands[band]);
    }
    html_add(page, "<section><h2>Score distribution</h2>\n<ol class=\"histogram\">\n");
    for (size_t band = 0; band < DISTRIBUTION_BANDS; band++) {
        add_band(page, band, distribution->bands[band], tallest);
    }
    html_add(page, "</ol>\n");
    if (distribution->left_out) {
        html_add(page, "<p class=\"aside\">Without %s not fully graded.</p>\n",
                 counted_noun(page->arena, distribution->left_out, "student"));
    }
    html_add(page, "</section>\n");
}

enum {
    MOST_HARD_CASES = 7
};

typedef LIST_OF(CaseAttempt) CaseAttempts;

static size_t position_of(const CaseAttempt *attempt) {
    return (size_t)(attempt->result - attempt->run->cases.items);
}

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int compare_cases(const CaseAttempt *a, const CaseAttempt *b) {
    int order = strcmp(a->run->problem, b->run->problem);
    order = order ? order : compare_sizes(position_of(a), position_of(b));
    return order ? order : strcmp(a->result->name, b->result->name);
}

static int compare_attempts(const void *first, const void *second) {
    const CaseAttempt *a = first;
    const CaseAttempt *b = second;
    int order = compare_cases(a, b);
    return order ? order : (a->run > b->run) - (a->run < b->run);
}

static int compare_hardness(const void *first, const void *second) {
    const HardCase *a = first;
    const HardCase *b = second;
    int order = compare_sizes(b->failed, a->failed);
    return order ? order : compare_cases(a->attempts, b->attempts);
}

static CaseAttempts attempts_by_case(Arena *arena, const Results *results) {
    CaseAttempts attempts = {0};
    FOR_EACH(run, &results->runs) {
        FOR_EACH(result, &run->cases) {
            if (result->verdict == VERDICT_AC || verdict_blames_solver(result->verdict)) {
                LIST_PUSH(arena, &attempts, (CaseAttempt){run, result});
            }
        }
    }
    LIST_SORT(&attempts, compare_attempts);
    return attempts;
}

HardCases hardest_cases(Arena *arena, const Results *results) {
    CaseAttempts attempts = attempts_by_case(arena, results);
    HardCases cases = {0};
    for (size_t next = 0; next < attempts.count;) {
        HardCase hard = {.attempts = &attempts.items[next]};
        while (next < attempts.count && compare_cases(hard.attempts, &attempts.items[next]) == 0) {
            hard.tried++;
            hard.failed += attempts.items[next++].result->verdict != VERDICT_AC;
        }
        if (hard.failed) {
            LIST_PUSH(arena, &cases, hard);
        }
    }
    LIST_SORT(&cases, compare_hardness);
    cases.count = MIN(cases.count, MOST_HARD_CASES);
    return cases;
}

void html_add_hardest(const HtmlPage *page, const HardCases *cases) {
    html_add(page, "<section><h2>Most failed cases</h2>\n");
    if (cases->count == 0) {
        html_add(page, "<p class=\"aside\">No code that ran failed a case.</p>\n");
    }
    html_add(page, "<table class=\"hardest\">\n");
    FOR_EACH(hard, cases) {
        const CaseAttempt *first = hard->attempts;
        html_add(page,
                 "<tr><th scope=\"row\"><a href=\"#h%zu\">%s</a> <small>%s%s</small></th>"
                 "<td>%zu of %zu<span class=\"meter\" style=\"--part:%zu%%\"></span></td></tr>\n",
                 (size_t)(hard - cases->items), first->result->name, html_problem_name(first->run),
                 first->result->is_hidden ? " · hidden" : "", hard->failed, hard->tried,
                 percent_of((double)hard->failed, (double)hard->tried));
    }
    html_add(page, "</table></section>\n");
}

static void add_failed_student(const HtmlPage *page, const Results *results,
                               const CaseAttempt *attempt) {
    html_add(page, "<li><div>");
    html_add_verdict(page, attempt->result->verdict);
    html_add(page, " <a href=\"#r%zu", (size_t)(attempt->run - results->runs.items));
    if (position_of(attempt) < ANCHORED_CASES) {
        html_add(page, "c%zu", position_of(attempt));
    }
    html_add(page, "\">%s</a> <small>%s</small></div></li>\n", attempt->run->student,
             attempt->result->message);
}

static void add_hard_case(const HtmlPage *page, const Results *results, const HardCase *hard,
                          size_t number) {
    const CaseAttempt *example = hard->attempts;
    while (example->result->verdict == VERDICT_AC) {
        example++;
    }
    html_add(page,
             "<header><h2>%s · %s</h2></header>\n"
             "<p class=\"aside\">Failed by %zu of the %s whose code ran on it.</p>\n"
             "<div class=\"columns\"><div><h3>As %s failed it: %s</h3>",
             html_problem_name(example->run), example->result->name, hard->failed,
             counted_noun(page->arena, hard->tried, "student"), example->run->student,
             verdict_words(example->result->verdict));
    if (example->result->failure) {
        html_add_failure(page, example->result);
    }
    html_add(page,
             "</div><div><h3>Who failed it</h3>"
             "<ul class=\"cases others\" id=\"failed%zu\" data-steps>\n",
             number);
    for (size_t i = 0; i < hard->tried; i++) {
        if (hard->attempts[i].result->verdict != VERDICT_AC) {
            add_failed_student(page, results, &hard->attempts[i]);
        }
    }
    html_add(page, "</ul></div></div>\n");
}

void html_add_hardest_panels(const HtmlPage *page, const Results *results, const HardCases *cases) {
    for (size_t i = 0; i < cases->count; i++) {
        html_open_panel(page, string_printf(page->arena, "h%zu", i));
        add_hard_case(page, results, &cases->items[i], i);
        html_close_panel(page);
    }
}
