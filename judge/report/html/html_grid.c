/* Each row and each cell lists in `data-is` the choices of the filter that it matches. The script
 * shows the rows that match, and steps through their cells that do. */
#include "report/html/html_grid.h"

#include <sys/param.h>

#include "base/terminal.h"
#include "report/html/html_run.h"
#include "report/html/html_student.h"
#include "results/adjustment.h"

/* On paper a line is divided into tracks. A score takes one, and a name or a roster's cell more. */
enum {
    TEXT_TRACKS = 3,
    MOST_UPRIGHT_TRACKS = 12,
    MOST_TRACKS = 17,
};

/* In sorting, what is missing comes just below a zero, and what is ungraded below that. */
#define MISSING_KEY "-1"
#define UNGRADED_KEY "-2"

typedef struct Grid {
    const Results *results;
    const Gradebook *book;
} Grid;

bool row_has_missing_work(const Gradebook *book, const GradebookRow *row) {
    for (size_t i = 0; i < book->problems.count; i++) {
        if (row->runs[i] && !row->runs[i]->solver) {
            return true;
        }
    }
    return false;
}

bool row_has_full_marks(const GradebookRow *row) {
    return !row->total.ungraded && row->total.score >= row->total.max_score;
}

/* The first run in a column, for the problem's title and worth. */
static const Run *sample_of(const Gradebook *book, size_t column) {
    FOR_EACH(row, &book->rows) {
        if (row->runs[column]) {
            return row->runs[column];
        }
    }
    return NULL;
}

static void add_column_headings(const Page *page, const Grid *grid, double most) {
    const Strings *problems = &grid->book->problems;
    html_add(page, "<thead><tr><th>Student</th>");
    FOR_EACH(name, &grid->results->roster_columns) {
        html_add(page, "<th>%s</th>", *name);
    }
    for (size_t i = 0; i < problems->count; i++) {
        const Run *run = sample_of(grid->book, i);
        html_add(page, "<th class=\"points\" title=\"%s\">%s", problems->items[i],
                 run ? html_problem_name(run) : problems->items[i]);
        if (run) {
            html_add(page, " <small>/%s</small>", points_text(page->arena, run->max_score));
        }
        html_add(page, "</th>");
    }
    html_add(page, "<th class=\"points\">Total <small>/%s</small></th></tr></thead>\n",
             points_text(page->arena, most));
}

static void add_kind(Arena *arena, Strings *kinds, bool applies, const char *kind) {
    if (applies) {
        LIST_PUSH(arena, kinds, kind);
    }
}

/* Adds the choices that a cell matches, and with it its row. */
static void add_cell_kinds(Arena *arena, Strings *kinds, const Run *run) {
    add_kind(arena, kinds, !run || run_is_ungraded(run), "ungraded");
    if (run) {
        add_kind(arena, kinds, run_is_provisional(run), "review");
        add_kind(arena, kinds, !run->solver, "missing");
        add_kind(arena, kinds, run_is_adjusted(run) || run_comment(run), "adjusted");
        add_kind(arena, kinds, run->is_late, "late");
    }
}

static void open_cell(const Page *page, const Run *run) {
    Strings kinds = {0};
    add_cell_kinds(page->arena, &kinds, run);
    if (!run || run_is_ungraded(run)) {
        html_add(page, "<td class=\"points fault\" data-key=\"" UNGRADED_KEY "\"");
    } else {
        add_kind(page->arena, &kinds, run->score < run->max_score, "short");
        bool is_missing = html_shows_missing(run);
        html_add(page, "<td class=\"points%s\" data-key=\"%s\"", is_missing ? " none" : "",
                 is_missing ? MISSING_KEY : gradebook_cell(page->arena, run));
    }
    if (kinds.count) {
        html_add(page, " data-is=\"%s\"", strings_join(page->arena, &kinds, " "));
    }
    html_add(page, ">");
}

/* The line under a score: what it was as judged, and why it needs a look. */
static void add_marks(const Page *page, const Run *run) {
    const char *reason = html_review_reason(run);
    if (!run_is_adjusted(run) && !run->is_late && !run_comment(run) && !reason) {
        return;
    }
    html_add(page, " <small>");
    if (run_is_adjusted(run)) {
        html_add(page, "<span title=\"%s\">%s</span> ", adjustment_text(page->arena, run),
                 html_judged_score(page, run));
    }
    if (run->is_late) {
        html_add(page, "<span class=\"tag none\">late</span> ");
    }
    if (run_comment(run)) {
        html_add(page, "<span class=\"tag none\" title=\"%s\">comment</span> ", run_comment(run));
    }
    if (reason) {
        html_add(page, "<span class=\"tag fault\" title=\"%s\">review</span>", reason);
    }
    html_add(page, "</small>");
}

static void add_cell(const Page *page, const Grid *grid, const Run *run) {
    open_cell(page, run);
    if (!run) {
        html_add(page, "<span>ungraded</span></td>");
        return;
    }
    html_add(page, "<a href=\"#r%zu\">%s", (size_t)(run - grid->results->runs.items),
             html_shows_missing(run) ? "missing" : gradebook_cell(page->arena, run));
    if (run->solver && !run_is_ungraded(run)) {
        html_add(page, " ");
        html_add_verdict(page, run->verdict);
    }
    add_marks(page, run);
    html_add(page, "</a></td>");
}

static void add_total(const Page *page, const GradebookRow *row) {
    const Total *total = &row->total;
    const char *points = gradebook_total(page->arena, row);
    if (total->ungraded) {
        html_add(page,
                 "<td class=\"points fault\" data-key=\"" UNGRADED_KEY "\"><span>%s</span></td>",
                 points);
        return;
    }
    html_add(page,
             "<td class=\"points total\" data-key=\"%s\"><span>%s"
             "<span class=\"meter\" style=\"--part:%zu%%\"></span>",
             points, points, percent_of(total->score, total->max_score));
    if (total->adjusted && !total->unjudged) {
        html_add(page, " <small>judged %s</small>", points_text(page->arena, total->judged_score));
    }
    html_add(page, "</span></td>");
}

static const char *row_kinds(Arena *arena, const Grid *grid, const GradebookRow *row,
                             bool has_notes) {
    Strings kinds = {0};
    for (size_t i = 0; i < grid->book->problems.count; i++) {
        add_cell_kinds(arena, &kinds, row->runs[i]);
    }
    add_kind(arena, &kinds, !row->total.ungraded, row_has_full_marks(row) ? "full" : "short");
    add_kind(arena, &kinds, has_notes, "noted");
    strings_sort_unique(&kinds);
    return strings_join(arena, &kinds, " ");
}

static void add_row(const Page *page, const Grid *grid, const GradebookRow *row) {
    const Student *student = row->student;
    size_t notes = student_major_notes(page->arena, student).count;
    html_add(page, "<tr data-is=\"%s\"><th scope=\"row\">",
             row_kinds(page->arena, grid, row, notes > 0));
    html_add(page, "<a href=\"" HTML_STUDENTS_FOLDER "/%s\">%s</a>",
             html_student_file_name(page->arena, student->name), student->name);
    if (notes) {
        html_add(page, " <a class=\"tag fault\" href=\"#n%zu\">%s</a>",
                 (size_t)(row - grid->book->rows.items), counted_noun(page->arena, notes, "note"));
    }
    html_add(page, "</th>");
    for (size_t i = 0; i < grid->results->roster_columns.count; i++) {
        html_add(page, "<td>%s</td>", i < student->details.count ? student->details.items[i] : "");
    }
    for (size_t i = 0; i < grid->book->problems.count; i++) {
        add_cell(page, grid, row->runs[i]);
    }
    add_total(page, row);
    html_add(page, "</tr>\n");
}

/* Paper does not scroll. A wide grid turns it sideways, and a wider one has several lines to a row,
 * all to the right of the name. */
static void open_table(const Page *page, const Grid *grid) {
    size_t after_name =
        TEXT_TRACKS * grid->results->roster_columns.count + grid->book->problems.count + 1;
    size_t lines = howmany(after_name, MOST_TRACKS - TEXT_TRACKS);
    size_t tracks = TEXT_TRACKS + howmany(after_name, lines);
    html_add(page,
             "<div class=\"scroll\"><table class=\"students%s\" "
             "style=\"--tracks:%zu;--text-tracks:%zu;--lines:%zu\">",
             tracks > MOST_UPRIGHT_TRACKS ? " many" : "", tracks, (size_t)TEXT_TRACKS, lines);
}

void html_add_grid(const Page *page, const Results *results, const Gradebook *book, double most) {
    static const FilterChoice choices[] = {
        {"", "Everyone"},
        {"review", "To review"},
        {"short", "Below full marks"},
        {"full", "Full marks"},
        {"missing", "Work missing"},
        {"ungraded", "Not fully graded"},
        {"adjusted", "Adjusted or commented"},
        {"late", "Late"},
        {"noted", "Notes on files"},
        {0},
    };
    Grid grid = {results, book};
    html_add(page, "<section><h2>Students</h2>\n");
    html_add_filter(page, "Find a student or verdict", choices);
    open_table(page, &grid);
    add_column_headings(page, &grid, most);
    html_add(page, "<tbody>\n");
    FOR_EACH(row, &book->rows) {
        SCOPED_ARENA(scratch);
        add_row(&(Page){&scratch, page->buffer}, &grid, row);
    }
    html_add(page, "</tbody></table></div></section>\n");
}
