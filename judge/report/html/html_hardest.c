#include "report/html/html_hardest.h"

#include <stdlib.h>
#include <string.h>

#include "base/terminal.h"
#include "report/html/html_failure.h"
#include "report/html/html_run.h"

enum {
    MOST_HARD_CASES = 7
};

typedef LIST_OF(Attempt) Attempts;

static size_t position_of(const Attempt *attempt) {
    return (size_t)(attempt->result - attempt->run->cases.items);
}

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int compare_cases(const Attempt *a, const Attempt *b) {
    int order = strcmp(a->run->problem, b->run->problem);
    order = order ? order : compare_sizes(position_of(a), position_of(b));
    return order ? order : strcmp(a->result->name, b->result->name);
}

static int compare_attempts(const void *first, const void *second) {
    const Attempt *a = first;
    const Attempt *b = second;
    int order = compare_cases(a, b);
    return order ? order : (a->run > b->run) - (a->run < b->run);
}

static int compare_hardness(const void *first, const void *second) {
    const HardCase *a = first;
    const HardCase *b = second;
    int order = compare_sizes(b->failed, a->failed);
    return order ? order : compare_cases(a->attempts, b->attempts);
}

static Attempts attempts_by_case(Arena *arena, const Results *results) {
    Attempts attempts = {0};
    FOR_EACH(run, &results->runs) {
        FOR_EACH(result, &run->cases) {
            if (result->verdict != VERDICT_SK && result->verdict != VERDICT_JE &&
                result->verdict != VERDICT_UNSURE) {
                LIST_PUSH(arena, &attempts, (Attempt){run, result});
            }
        }
    }
    if (attempts.count) {
        qsort(attempts.items, attempts.count, sizeof(Attempt), compare_attempts);
    }
    return attempts;
}

HardCases hardest_cases(Arena *arena, const Results *results) {
    Attempts attempts = attempts_by_case(arena, results);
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
    if (cases.count) {
        qsort(cases.items, cases.count, sizeof(HardCase), compare_hardness);
    }
    cases.count = cases.count < MOST_HARD_CASES ? cases.count : MOST_HARD_CASES;
    return cases;
}

void html_add_hardest(const Page *page, const HardCases *cases) {
    html_add(page, "<section><h2>Most failed cases</h2>\n");
    if (cases->count == 0) {
        html_add(page, "<p class=\"aside\">No code that ran failed a case.</p>\n");
    }
    html_add(page, "<table class=\"hardest\">\n");
    FOR_EACH(hard, cases) {
        const Attempt *first = hard->attempts;
        html_add(page,
                 "<tr><th scope=\"row\"><a href=\"#h%zu\">%s</a> <small>%s%s</small></th>"
                 "<td>%zu of %zu<span class=\"meter\" style=\"--part:%zu%%\"></span></td></tr>\n",
                 (size_t)(hard - cases->items), first->result->name, html_problem_name(first->run),
                 first->result->is_hidden ? " · hidden" : "", hard->failed, hard->tried,
                 percent_of((double)hard->failed, (double)hard->tried));
    }
    html_add(page, "</table></section>\n");
}

static void add_failed_student(const Page *page, const Results *results, const Attempt *attempt) {
    html_add(page, "<li><div>");
    html_add_verdict(page, attempt->result->verdict);
    html_add(page, " <a href=\"#r%zu", (size_t)(attempt->run - results->runs.items));
    if (position_of(attempt) < ANCHORED_CASES) {
        html_add(page, "c%zu", position_of(attempt));
    }
    html_add(page, "\">%s</a> <small>%s</small></div></li>\n", attempt->run->student,
             attempt->result->message);
}

static void add_hard_case(const Page *page, const Results *results, const HardCase *hard,
                          size_t number) {
    const Attempt *example = hard->attempts;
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

void html_add_hardest_panels(const Page *page, const Results *results, const HardCases *cases) {
    for (size_t i = 0; i < cases->count; i++) {
        html_open_panel(page, string_printf(page->arena, "h%zu", i));
        add_hard_case(page, results, &cases->items[i], i);
        html_close_panel(page);
    }
}
