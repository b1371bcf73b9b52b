/* The teacher's page shows figures and charts for the whole class, and then a grid of students by
 * problems. Each cell opens a panel with that run in full.
 *
 * Each row and each cell of the grid lists in `data-is` the choices of the filter that it matches.
 * The script shows the rows that match, and steps through their cells that do. */
#include <sys/param.h>

#include "base/terminal.h"
#include "report/html/html.h"
#include "report/html/html_charts.h"
#include "report/html/html_run.h"
#include "report/html/html_similar.h"
#include "report/wording.h"
#include "results/score.h"

/* In print, a line is divided into CSS grid tracks. A score takes one track, and a name or a
 * roster's cell takes TEXT_TRACKS. */
enum {
    TEXT_TRACKS = 3,
    MOST_UPRIGHT_TRACKS = 12,
    MOST_TRACKS = 17,
};

/* In sorting, what is missing comes just below a zero, and what is ungraded below that. */
#define MISSING_KEY "-1"
#define UNGRADED_KEY "-2"

typedef struct ClassPage {
    const Results *results;
    const Gradebook *book;
} ClassPage;

static size_t number_of(const ClassPage *class, const Run *run) {
    return (size_t)(run - class->results->runs.items);
}

static bool row_has_missing_work(const Gradebook *book, const GradebookRow *row) {
    for (size_t i = 0; i < book->problems.count; i++) {
        if (row->runs[i] && !row->runs[i]->solver) {
            return true;
        }
    }
    return false;
}

static bool row_has_full_marks(const GradebookRow *row) {
    return !row->total.ungraded && row->total.score >= row->total.max_score;
}

/* Any run in a column gives the problem's title and maximum. */
static const Run *first_run_in(const Gradebook *book, size_t column) {
    const GradebookRow *first = LIST_FIND(row, &book->rows, row->runs[column]);
    return first ? first->runs[column] : NULL;
}

static void add_column_headings(const HtmlPage *page, const ClassPage *class, double most) {
    const Strings *problems = &class->book->problems;
    html_add(page, "<thead><tr><th>Student</th>");
    FOR_EACH(name, &class->results->roster_columns) {
        html_add(page, "<th>%s</th>", *name);
    }
    for (size_t i = 0; i < problems->count; i++) {
        const Run *run = first_run_in(class->book, i);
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

/* Adds the filter's choices that a cell matches. Its row matches them too. */
static void add_cell_kinds(Arena *arena, Strings *kinds, const Run *run) {
    STRINGS_ADD(arena, kinds, !run || run_is_ungraded(run) ? "ungraded" : NULL);
    if (run) {
        STRINGS_ADD(arena, kinds, run_is_provisional(run) ? "review" : NULL);
        STRINGS_ADD(arena, kinds, run->solver ? NULL : "missing");
        STRINGS_ADD(arena, kinds, run_is_adjusted(run) || run_comment(run) ? "adjusted" : NULL);
        STRINGS_ADD(arena, kinds, run->is_late ? "late" : NULL);
    }
}

static void open_cell(const HtmlPage *page, const Run *run) {
    Strings kinds = {0};
    add_cell_kinds(page->arena, &kinds, run);
    if (!run || run_is_ungraded(run)) {
        html_add(page, "<td class=\"points fault\" data-key=\"" UNGRADED_KEY "\"");
    } else {
        STRINGS_ADD(page->arena, &kinds, run->score < run->max_score ? "short" : NULL);
        bool is_missing = html_shows_missing(run);
        html_add(page, "<td class=\"points%s\" data-key=\"%s\"", is_missing ? " none" : "",
                 is_missing ? MISSING_KEY : gradebook_cell(page->arena, run));
    }
    if (kinds.count) {
        html_add(page, " data-is=\"%s\"", strings_join(page->arena, &kinds, " "));
    }
    html_add(page, ">");
}

/* Adds the line under a score, with the score as judged and tags for late work, a comment and a
 * review. */
static void add_marks(const HtmlPage *page, const Run *run) {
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

static void add_cell(const HtmlPage *page, const ClassPage *class, const Run *run) {
    open_cell(page, run);
    if (!run) {
        html_add(page, "<span>ungraded</span></td>");
        return;
    }
    html_add(page, "<a href=\"#r%zu\">%s", number_of(class, run),
             html_shows_missing(run) ? "missing" : gradebook_cell(page->arena, run));
    if (run->solver && !run_is_ungraded(run)) {
        html_add(page, " ");
        html_add_verdict(page, run->verdict);
    }
    add_marks(page, run);
    html_add(page, "</a></td>");
}

static void add_total(const HtmlPage *page, const GradebookRow *row) {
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

static const char *row_kinds(Arena *arena, const ClassPage *class, const GradebookRow *row,
                             bool has_notes) {
    Strings kinds = {0};
    for (size_t i = 0; i < class->book->problems.count; i++) {
        add_cell_kinds(arena, &kinds, row->runs[i]);
    }
    if (!row->total.ungraded) {
        STRINGS_ADD(arena, &kinds, row_has_full_marks(row) ? "full" : "short");
    }
    STRINGS_ADD(arena, &kinds, has_notes ? "noted" : NULL);
    strings_sort_unique(&kinds);
    return strings_join(arena, &kinds, " ");
}

static void add_row(const HtmlPage *page, const ClassPage *class, const GradebookRow *row) {
    const Student *student = row->student;
    size_t notes = student_major_notes(page->arena, student).count;
    html_add(page, "<tr data-is=\"%s\"><th scope=\"row\">",
             row_kinds(page->arena, class, row, notes > 0));
    html_add(page, "<a href=\"" HTML_STUDENTS_FOLDER "/%s\">%s</a>",
             html_student_file_name(page->arena, student->name), student->name);
    if (notes) {
        html_add(page, " <a class=\"tag fault\" href=\"#n%zu\">%s</a>",
                 (size_t)(row - class->book->rows.items), counted_noun(page->arena, notes, "note"));
    }
    html_add(page, "</th>");
    for (size_t i = 0; i < class->results->roster_columns.count; i++) {
        html_add(page, "<td>%s</td>", i < student->details.count ? student->details.items[i] : "");
    }
    for (size_t i = 0; i < class->book->problems.count; i++) {
        add_cell(page, class, row->runs[i]);
    }
    add_total(page, row);
    html_add(page, "</tr>\n");
}

/* A printed page cannot scroll. A wide grid is printed in landscape, and a wider one wraps each row
 * into several lines to the right of the name. */
static void open_table(const HtmlPage *page, const ClassPage *class) {
    size_t after_name =
        TEXT_TRACKS * class->results->roster_columns.count + class->book->problems.count + 1;
    size_t lines = howmany(after_name, MOST_TRACKS - TEXT_TRACKS);
    size_t tracks = TEXT_TRACKS + howmany(after_name, lines);
    html_add(page,
             "<div class=\"scroll\"><table class=\"students%s\" "
             "style=\"--tracks:%zu;--text-tracks:%zu;--lines:%zu\">",
             tracks > MOST_UPRIGHT_TRACKS ? " many" : "", tracks, (size_t)TEXT_TRACKS, lines);
}

/* `most` is the highest total that is possible. */
static void add_grid(const HtmlPage *page, const ClassPage *class, double most) {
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
    html_add(page, "<section><h2>Students</h2>\n");
    html_add_filter(page, "Find a student or verdict", choices);
    open_table(page, class);
    add_column_headings(page, class, most);
    html_add(page, "<tbody>\n");
    FOR_EACH(row, &class->book->rows) {
        SCOPED_ARENA(scratch);
        add_row(&(HtmlPage){&scratch, page->buffer}, class, row);
    }
    html_add(page, "</tbody></table></div></section>\n");
}

/* Says when and how the class was graded. */
static void add_circumstances(const HtmlPage *page, const Results *results) {
    Arena *arena = page->arena;
    Strings facts = {0};
    if (results->graded_at) {
        const char *spaced = text_replace(arena, text_of(results->graded_at), "T", " ");
        const char *time = text_replace(arena, text_of(spaced), "Z", " UTC");
        strings_printf(arena, &facts, "graded %s", time);
    }
    if (results->layouts.count) {
        strings_printf(arena, &facts, "layout: %s",
                       strings_join(arena, &results->layouts, ", then "));
    }
    if (results->late_percent > 0) {
        strings_printf(arena, &facts, "late work loses %s%%",
                       points_text(arena, results->late_percent));
    }
    if (results->adjust_file) {
        strings_printf(arena, &facts, "adjusted by %s", results->adjust_file);
    }
    if (facts.count) {
        html_add(page, "<p class=\"aside\">%s</p>\n", strings_join(arena, &facts, " · "));
    }
}

static void add_count_if_any(const HtmlPage *page, const char *label, size_t count) {
    if (count) {
        html_add_count(page, label, count);
    }
}

static void add_figures(const HtmlPage *page, const ClassPage *class,
                        const ScoreDistribution *distribution) {
    const Gradebook *book = class->book;
    const Results *results = class->results;
    html_add(page, "<dl class=\"figures\">\n");
    html_add_count(page, "students", book->rows.count);
    if (distribution->count) {
        html_add_figure(page, "median",
                        score_text(page->arena, distribution->median, distribution->most));
        html_add_figure(page, "mean",
                        score_text(page->arena, distribution->mean, distribution->most));
    }
    html_add_count(page, "with full marks", LIST_COUNT(row, &book->rows, row_has_full_marks(row)));
    html_add_count(page, "with work missing",
                   LIST_COUNT(row, &book->rows, row_has_missing_work(book, row)));
    add_count_if_any(page, "not fully graded", distribution->left_out);
    add_count_if_any(page, "scores to review",
                     LIST_COUNT(run, &results->runs, run_is_provisional(run)));
    add_count_if_any(page, "scores adjusted",
                     LIST_COUNT(run, &results->runs, run_is_adjusted(run)));
    html_add(page, "</dl>\n");
}

static void add_review_list(const HtmlPage *page, const ClassPage *class) {
    size_t count = LIST_COUNT(run, &class->results->runs, run_is_provisional(run));
    if (count == 0) {
        return;
    }
    html_add(page,
             "<aside class=\"notice review\"><h2>%s to review <small>A row in the --adjust file "
             "settles one.</small></h2>\n<ul id=\"to-review\" data-steps>\n",
             counted_noun(page->arena, count, "score"));
    FOR_EACH(run, &class->results->runs) {
        if (run->student && run_is_provisional(run)) {
            html_add(page, "<li><a href=\"#r%zu\">%s · %s</a> <b>%s</b> <span>%s</span></li>\n",
                     number_of(class, run), run->student, html_problem_name(run),
                     html_run_score(page, run), html_review_reason(run));
        }
    }
    html_add(page, "</ul></aside>\n");
}

static void add_notes(const HtmlPage *page, const ClassPage *class) {
    HtmlPage major = {page->arena, &(Buffer){.arena = page->arena}};
    FOR_EACH(row, &class->book->rows) {
        Strings notes = student_major_notes(page->arena, row->student);
        if (notes.count == 0) {
            continue;
        }
        html_add(&major, "<dl class=\"notes\" id=\"n%zu\"><dt>%s</dt>",
                 (size_t)(row - class->book->rows.items), row->student->name);
        FOR_EACH(note, &notes) {
            html_add(&major, "<dd>%s</dd>", *note);
        }
        html_add(&major, "</dl>\n");
    }
    Strings minor = class_notes_of(page->arena, class->results).minor_files;
    if (major.buffer->size || minor.count) {
        html_add(page, "<h2>Notes on files</h2>\n");
        buffer_add(page->buffer, buffer_text(major.buffer));
        html_add_minor_notes(page, &minor);
    }
}

static void add_panel(const HtmlPage *page, const ClassPage *class, const GradebookRow *row,
                      const Run *run) {
    RunView view = {
        .run = run,
        .number = number_of(class, run),
        .whose = row->student->name,
        .budget_bytes = html_run_budget(class->results),
    };
    html_open_panel(page, string_printf(page->arena, "r%zu", view.number));
    html_add_run(page, &view);
    if (run->verdict != VERDICT_AC || run_is_provisional(run)) {
        Strings notes = student_major_notes(page->arena, row->student);
        html_add_notice(page, "Notes on files", &notes);
    }
    html_close_panel(page);
}

void html_add_class_page(const HtmlPage *page, const Results *results, const Gradebook *book) {
    ClassPage class = {results, book};
    ScoreDistribution distribution = score_distribution_of(page->arena, book);
    HardCases hardest = hardest_cases(page->arena, results);

    html_open(page, PAGE_OVERVIEW, "Grades");
    html_add(page, "<main><h1>Grades</h1>\n");
    add_circumstances(page, results);
    add_figures(page, &class, &distribution);
    html_add_incompleteness(page, results);
    html_add_notice(page, "Files that belong to no student", &results->notes);
    add_review_list(page, &class);
    html_add(page, "<div class=\"charts\">\n");
    html_add_distribution(page, &distribution);
    html_add_hardest(page, &hardest);
    html_add(page, "</div>\n");
    add_grid(page, &class, distribution.most);
    html_add_similar_list(page, results);
    add_notes(page, &class);
    html_add_footer(page, results);
    html_add(page, "</main>\n");

    html_add_hardest_panels(page, results, &hardest);
    html_add_similar_panels(page, results);
    FOR_EACH(row, &book->rows) {
        for (size_t i = 0; i < book->problems.count; i++) {
            if (row->runs[i]) {
                add_panel(page, &class, row, row->runs[i]);
            }
        }
    }
    html_close(page, PAGE_OVERVIEW);
}
