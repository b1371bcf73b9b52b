/* The page of `judge run` has a grid for each problem, with a row for each solver and a column for
 * each case. A failed cell links to that failure in the run's panel. */
#include <math.h>
#include <sys/param.h>

#include "base/terminal.h"
#include "report/html/html.h"
#include "report/html/html_run.h"
#include "report/wording.h"
#include "results/score.h"

/* A browser is slow to lay out more cells than this, so past it one cell stands for several cases.
 */
enum {
    MOST_PAGE_CELLS = 20000,
    MOST_COLUMNS = 50,
    MOST_RANGES = 12,
    MOST_NAMED_COLUMNS = 10,
};

/* A grid shows consecutive runs that have the same problem and the same cases. */
typedef struct CaseGrid {
    const Run *runs;
    size_t first_number;
    size_t run_count;
    size_t case_count;
    size_t cases_per_cell;
    size_t columns;
} CaseGrid;

static size_t divide_up(size_t dividend, size_t divisor) {
    return divisor ? (dividend + divisor - 1) / divisor : 0;
}

static bool have_same_cases(const Run *a, const Run *b) {
    bool is_same = text_is(text_of(a->problem), b->problem) && a->cases.count == b->cases.count;
    for (size_t i = 0; is_same && i < a->cases.count; i++) {
        is_same = text_equal(text_of(a->cases.items[i].name), text_of(b->cases.items[i].name));
    }
    return is_same;
}

static CaseGrid grid_at(const Results *results, size_t first) {
    CaseGrid grid = {.runs = &results->runs.items[first], .first_number = first, .run_count = 1};
    while (first + grid.run_count < results->runs.count &&
           have_same_cases(grid.runs, &grid.runs[grid.run_count])) {
        grid.run_count++;
    }
    size_t most_columns = MIN(MOST_COLUMNS, divide_up(MOST_PAGE_CELLS, results->runs.count));
    grid.case_count = grid.runs->cases.count;
    if (grid.case_count > most_columns) {
        most_columns = MIN(most_columns, MOST_RANGES);
    }
    grid.cases_per_cell = divide_up(grid.case_count, most_columns);
    grid.columns = divide_up(grid.case_count, grid.cases_per_cell);
    return grid;
}

static void add_column_headings(const HtmlPage *page, const CaseGrid *grid) {
    html_add(page, "<thead><tr><th>Solver</th><th>Passed</th><th>Slowest</th>");
    for (size_t first = 0; first < grid->case_count; first += grid->cases_per_cell) {
        const char *name = grid->runs->cases.items[first].name;
        size_t end = MIN(first + grid->cases_per_cell, grid->case_count);
        if (end > first + 1) {
            html_add(page, "<th>%zu–<wbr>%zu</th>", first + 1, end);
        } else if (grid->columns > MOST_NAMED_COLUMNS) {
            html_add(page, "<th title=\"%s\">%zu</th>", name, end);
        } else {
            html_add(page, "<th title=\"%s\"><span>%s</span></th>", name, name);
        }
    }
    html_add(page, "</tr></thead>\n");
}

/* Formats milliseconds in at most four characters. */
static const char *short_ms(const HtmlPage *page, double milliseconds) {
    return string_printf(page->arena, "%.*f", milliseconds < 9.95, milliseconds);
}

/* A cell shows the first failure among its cases, or else their longest time. */
static void add_cell(const HtmlPage *page, const CaseGrid *grid, size_t row, size_t first) {
    const Run *run = &grid->runs[row];
    double slowest_ms = 0;
    bool has_skip = false;
    for (size_t i = first; i < MIN(first + grid->cases_per_cell, grid->case_count); i++) {
        const CaseResult *result = &run->cases.items[i];
        if (verdict_is_failure_or_unsure(result->verdict)) {
            html_add(page, "<td class=\"%s\"><a href=\"#r%zuc%zu\" title=\"%s: %s\">%s</a></td>",
                     html_verdict_class(result->verdict), grid->first_number + row, i, result->name,
                     verdict_words(result->verdict), verdict_code(result->verdict));
            return;
        }
        has_skip = has_skip || result->verdict == VERDICT_SK;
        slowest_ms = fmax(slowest_ms, saved_ms(result->cpu_ms));
    }
    size_t used = percent_of(slowest_ms, run->time_limit_ms);
    if (has_skip) {
        html_add(page, "<td class=\"none\">SK</td>");
    } else if (used) {
        html_add(page, "<td style=\"--part:%zu%%\">%s</td>", used, short_ms(page, slowest_ms));
    } else {
        html_add(page, "<td>%s</td>", short_ms(page, slowest_ms));
    }
}

static void add_judged_cells(const HtmlPage *page, const CaseGrid *grid, size_t row,
                             const Tally *tally) {
    size_t used = percent_of(saved_ms(tally->max_cpu_ms), grid->runs[row].time_limit_ms);
    html_add(page, "<td>%s%s<span class=\"meter\" style=\"--part:%zu%%\"></span></td>",
             html_duration(page, tally->max_cpu_ms), tally->has_shared ? " (shared process)" : "",
             used);
    for (size_t first = 0; first < grid->case_count; first += grid->cases_per_cell) {
        add_cell(page, grid, row, first);
    }
}

static const char *label_of(const HtmlPage *page, const Run *run) {
    return run->solver ? solver_label(page->arena, run->problem, run->solver) : "missing";
}

/* The count stays in view beside the solver's name, wherever in a wide grid the failures are. */
static void add_failure_count(const HtmlPage *page, const Run *run, size_t number) {
    size_t failed = LIST_COUNT(result, &run->cases, verdict_is_failure(result->verdict));
    if (failed) {
        const CaseResult *first =
            LIST_FIND(result, &run->cases, verdict_is_failure_or_unsure(result->verdict));
        html_add(page, " <a class=\"tag bad\" href=\"#r%zuc%zu\">%zu failed</a>", number,
                 (size_t)(first - run->cases.items), failed);
    }
}

static void add_row(const HtmlPage *page, const CaseGrid *grid, size_t row) {
    const Run *run = &grid->runs[row];
    size_t number = grid->first_number + row;
    Tally tally = run_tally(run);
    html_add(page, "<tr data-is=\"%s\"><th scope=\"row\">",
             run->verdict == VERDICT_AC ? "full" : "short");
    html_add_verdict(page, run->verdict);
    html_add(page, " <a href=\"#r%zu\">%s</a>", number, label_of(page, run));
    add_failure_count(page, run, number);
    html_add(page, "</th><td>%zu/%zu</td>", tally.counts[VERDICT_AC], run->cases.count);
    if (tally.judged) {
        add_judged_cells(page, grid, row, &tally);
    } else {
        html_add(page, "<td></td><td class=\"%s\" colspan=\"%zu\"><a href=\"#r%zu\">%s</a></td>",
                 html_verdict_class(run->verdict), grid->columns, number,
                 verdict_words(run->verdict));
    }
    html_add(page, "</tr>\n");
}

static void add_grid(const HtmlPage *page, const CaseGrid *grid) {
    const Run *first = grid->runs;
    html_add(page,
             "<section class=\"problem\" data-name=\"%s %s\"><h2>%s <small>%s · limit %zu ms"
             "</small></h2>\n<div class=\"scroll\"><table class=\"solvers\">",
             first->problem, first->title, html_problem_name(first),
             counted_noun(page->arena, grid->case_count, "case"), (size_t)first->time_limit_ms);
    add_column_headings(page, grid);
    html_add(page, "<tbody>\n");
    for (size_t row = 0; row < grid->run_count; row++) {
        add_row(page, grid, row);
    }
    html_add(page, "</tbody></table></div></section>\n");
}

static void add_panels(const HtmlPage *page, const CaseGrid *grid, size_t budget_bytes) {
    for (size_t row = 0; row < grid->run_count; row++) {
        RunView view = {
            .run = &grid->runs[row],
            .number = grid->first_number + row,
            .whose = label_of(page, &grid->runs[row]),
            .budget_bytes = budget_bytes,
            .cases_per_cell = grid->cases_per_cell,
        };
        html_open_panel(page, string_printf(page->arena, "r%zu", view.number));
        html_add_run(page, &view);
        html_close_panel(page);
    }
}

static void add_figures(const HtmlPage *page, const Results *results) {
    RunCounts counts = results_count_runs(results);
    const size_t *cases = counts.cases;
    html_add(page, "<dl class=\"figures\">\n");
    html_add_figure(page, "solvers passed",
                    string_printf(page->arena, "%zu/%zu", counts.passed, counts.present));
    html_add_figure(page, "cases passed",
                    string_printf(page->arena, "%zu/%zu", cases[VERDICT_AC], counts.case_count));
    for (Verdict verdict = 0; verdict < (Verdict)VERDICT_COUNT; verdict++) {
        if (verdict != VERDICT_AC && cases[verdict]) {
            html_add_count(page, verdict_words(verdict), cases[verdict]);
        }
    }
    html_add(page, "</dl>\n");
}

static void add_filter(const HtmlPage *page) {
    static const FilterChoice choices[] = {
        {"", "All solvers"}, {"short", "Not passed"}, {"full", "Passed"}, {0}};
    html_add_filter(page, "Find a problem, solver or verdict", choices);
    html_add(page, "<p class=\"aside\">A passed cell shows CPU time in milliseconds, and fills up "
                   "as that nears the limit. Any other shows its verdict.</p>\n");
}

void html_add_solvers_page(const HtmlPage *page, const Results *results) {
    html_open(page, PAGE_OVERVIEW, "Results");
    html_add(page, "<main class=\"wide\"><h1>Results</h1>\n");
    add_figures(page, results);
    html_add_incompleteness(page, results);
    if (results->runs.count) {
        add_filter(page);
    }
    HtmlPage panels = {.buffer = &(Buffer){.arena = page->arena}};
    for (size_t first = 0; first < results->runs.count;) {
        SCOPED_ARENA(scratch);
        CaseGrid grid = grid_at(results, first);
        panels.arena = &scratch;
        add_grid(&(HtmlPage){&scratch, page->buffer}, &grid);
        add_panels(&panels, &grid, html_run_budget(results));
        first += grid.run_count;
    }
    html_add_footer(page, results);
    html_add(page, "</main>\n");
    buffer_add(page->buffer, buffer_text(panels.buffer));
    html_close(page, PAGE_OVERVIEW);
}
