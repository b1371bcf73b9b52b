#include "report/html_class.h"

#include "base/terminal.h"
#include "report/html_hardest.h"
#include "report/html_run.h"
#include "report/html_spread.h"
#include "report/html_student.h"

typedef struct Class {
    const Results *results;
    Gradebook book;
} Class;

static size_t number_of(const Class *class, const Run *run) {
    return (size_t)(run - class->results->runs.items);
}

static bool has_missing(const Class *class, const GradebookRow *row) {
    for (size_t i = 0; i < class->book.problems.count; i++) {
        if (row->runs[i] && !row->runs[i]->solver) {
            return true;
        }
    }
    return false;
}

static bool has_full_marks(const GradebookRow *row) {
    return !row->total.ungraded && row->total.score >= row->total.max_score;
}

static void add_count(const Page *page, const char *label, size_t count) {
    html_add_figure(page, label, string_printf(page->arena, "%zu", count));
}

static void add_figures(const Page *page, const Class *class, const Spread *spread) {
    size_t full = 0;
    size_t missing = 0;
    size_t ungraded = 0;
    FOR_EACH(row, &class->book.rows) {
        full += has_full_marks(row);
        missing += has_missing(class, row);
        ungraded += row->total.ungraded > 0;
    }
    html_add(page, "<dl class=\"figures\">\n");
    add_count(page, "students", class->book.rows.count);
    if (spread->count) {
        html_add_figure(page, "median", score_text(page->arena, spread->median, spread->most));
        html_add_figure(page, "mean", score_text(page->arena, spread->mean, spread->most));
    }
    add_count(page, "with full marks", full);
    add_count(page, "with work missing", missing);
    size_t in_review = standing_of_runs(class->results).in_review;
    if (in_review) {
        add_count(page, "to review", in_review);
    }
    if (ungraded) {
        add_count(page, "not fully graded", ungraded);
    }
    html_add(page, "</dl>\n");
}

/* The first run in a column, for the problem's title and worth. */
static const Run *sample_of(const Class *class, size_t column) {
    FOR_EACH(row, &class->book.rows) {
        if (row->runs[column]) {
            return row->runs[column];
        }
    }
    return NULL;
}

static void add_column_headings(const Page *page, const Class *class, const Spread *spread) {
    html_add(page, "<thead><tr><th>Student</th>");
    FOR_EACH(name, &class->results->roster_columns) {
        html_add(page, "<th>%s</th>", *name);
    }
    for (size_t i = 0; i < class->book.problems.count; i++) {
        const Run *run = sample_of(class, i);
        html_add(page, "<th class=\"points\" title=\"%s\">%s", class->book.problems.items[i],
                 run ? html_problem_name(run) : class->book.problems.items[i]);
        if (run) {
            html_add(page, " <small>/%s</small>", points_text(page->arena, run->max_score));
        }
        html_add(page, "</th>");
    }
    html_add(page, "<th class=\"points\">Total <small>/%s</small></th></tr></thead>\n",
             points_text(page->arena, spread->most));
}

/* In sorting, what is missing comes just below a zero, and what is ungraded below that. */
#define MISSING_CELL "<td class=\"points none\" data-key=\"-1\">"
#define UNGRADED_CELL "<td class=\"points fault\" data-key=\"-2\">"

static void add_cell(const Page *page, const Class *class, const Run *run) {
    if (!run) {
        html_add(page, UNGRADED_CELL "<span>ungraded</span></td>");
        return;
    }
    if (run_is_ungraded(run) || !run->solver) {
        html_add(page, run_is_ungraded(run) ? UNGRADED_CELL : MISSING_CELL);
        html_add(page, "<a href=\"#r%zu\">%s</a></td>", number_of(class, run),
                 html_run_score(page, run));
        return;
    }
    const char *points = gradebook_cell(page->arena, run);
    html_add(page, "<td class=\"points\" data-key=\"%s\"><a href=\"#r%zu\">%s ", points,
             number_of(class, run), points);
    html_add_verdict(page, run->verdict);
    if (run->review) {
        html_add(page, " <span class=\"tag fault\" title=\"%s\">review</span>", run->review);
    }
    html_add(page, "</a></td>");
}

static void add_total(const Page *page, const GradebookRow *row) {
    const char *points = gradebook_total(page->arena, row);
    if (row->total.ungraded) {
        html_add(page, UNGRADED_CELL "<span>%s</span></td>", points);
        return;
    }
    html_add(page,
             "<td class=\"points total\" data-key=\"%s\"><span>%s"
             "<span class=\"meter\" style=\"--part:%zu%%\"></span></span></td>",
             points, points, percent_of(row->total.score, row->total.max_score));
}

static void add_row(const Page *page, const Class *class, const GradebookRow *row) {
    const Student *student = row->student;
    const char *standing = has_full_marks(row) ? "full" : "short";
    html_add(page, "<tr data-is=\"%s%s%s%s\"><th scope=\"row\">",
             row->total.ungraded ? "ungraded" : standing, has_missing(class, row) ? " missing" : "",
             student->notes.count ? " noted" : "", row->total.in_review ? " review" : "");
    html_add(page, "<a href=\"" HTML_STUDENTS_FOLDER "/%s\">%s</a>",
             html_student_file_name(page->arena, student->name), student->name);
    if (student->notes.count) {
        html_add(page, " <a class=\"tag fault\" href=\"#n%zu\">%s</a>",
                 (size_t)(row - class->book.rows.items),
                 count_of(page->arena, student->notes.count, "note"));
    }
    html_add(page, "</th>");
    for (size_t i = 0; i < class->results->roster_columns.count; i++) {
        html_add(page, "<td>%s</td>", i < student->details.count ? student->details.items[i] : "");
    }
    for (size_t i = 0; i < class->book.problems.count; i++) {
        add_cell(page, class, row->runs[i]);
    }
    add_total(page, row);
    html_add(page, "</tr>\n");
}

static void add_grid(const Page *page, const Class *class, const Spread *spread) {
    static const FilterChoice choices[] = {
        {"", "Everyone"},
        {"review", "To review"},
        {"short", "Below full marks"},
        {"full", "Full marks"},
        {"missing", "Work missing"},
        {"ungraded", "Not fully graded"},
        {"noted", "Notes on files"},
        {0},
    };
    html_add(page, "<section><h2>Students</h2>\n");
    html_add_filter(page, "Find a student", choices);
    html_add(page, "<div class=\"scroll\"><table class=\"students\">");
    add_column_headings(page, class, spread);
    html_add(page, "<tbody>\n");
    FOR_EACH(row, &class->book.rows) {
        add_row(page, class, row);
    }
    html_add(page, "</tbody></table></div></section>\n");
}

static void add_student_notes(const Page *page, const Class *class) {
    bool has_heading = false;
    FOR_EACH(row, &class->book.rows) {
        if (row->student->notes.count == 0) {
            continue;
        }
        if (!has_heading) {
            html_add(page, "<h2>Notes on files</h2>\n");
            has_heading = true;
        }
        html_add(page, "<dl class=\"notes\" id=\"n%zu\"><dt>%s</dt>",
                 (size_t)(row - class->book.rows.items), row->student->name);
        FOR_EACH(note, &row->student->notes) {
            html_add(page, "<dd>%s</dd>", *note);
        }
        html_add(page, "</dl>\n");
    }
}

static void add_panel(const Page *page, const Class *class, const GradebookRow *row,
                      const Run *run) {
    RunView view = {
        .run = run,
        .number = number_of(class, run),
        .whose = row->student->name,
        .budget_bytes = html_run_budget(class->results),
    };
    html_open_panel(page, string_printf(page->arena, "r%zu", view.number));
    html_add_run(page, &view);
    if (run->verdict != VERDICT_AC) {
        html_add_notice(page, "Notes on files", &row->student->notes);
    }
    html_close_panel(page);
}

void html_add_class_page(const Page *page, const Results *results, const Gradebook *book) {
    Class class = {results, *book};
    Spread spread = spread_of(page->arena, &class.book);
    HardCases hardest = hardest_cases(page->arena, results);

    html_open(page, PAGE_OVERVIEW, "Grades");
    html_add(page, "<main><h1>Grades</h1>\n");
    add_figures(page, &class, &spread);
    html_add_shortfalls(page, results);
    html_add_notice(page, "Files that belong to no student", &results->notes);
    html_add(page, "<div class=\"charts\">\n");
    html_add_spread(page, &spread);
    html_add_hardest(page, &hardest);
    html_add(page, "</div>\n");
    add_grid(page, &class, &spread);
    add_student_notes(page, &class);
    html_add_footer(page, results);
    html_add(page, "</main>\n");

    html_add_hardest_panels(page, results, &hardest);
    FOR_EACH(row, &class.book.rows) {
        for (size_t i = 0; i < class.book.problems.count; i++) {
            if (row->runs[i]) {
                add_panel(page, &class, row, row->runs[i]);
            }
        }
    }
    html_close(page, PAGE_OVERVIEW);
}
