#include "report/html/html_class.h"

#include "base/terminal.h"
#include "report/html/html_grid.h"
#include "report/html/html_hardest.h"
#include "report/html/html_run.h"
#include "report/html/html_spread.h"
#include "report/wording.h"
#include "results/adjustment.h"

typedef struct Class {
    const Results *results;
    Gradebook book;
} Class;

static size_t number_of(const Class *class, const Run *run) {
    return (size_t)(run - class->results->runs.items);
}

static size_t count_runs(const Results *results, bool (*applies)(const Run *)) {
    size_t count = 0;
    FOR_EACH(run, &results->runs) {
        count += applies(run);
    }
    return count;
}

/* When and how the class was graded. */
static void add_circumstances(const Page *page, const Results *results) {
    Arena *arena = page->arena;
    Strings facts = {0};
    if (results->graded_at) {
        const char *spaced = text_replace(arena, text_of(results->graded_at), "T", " ");
        const char *time = text_replace(arena, text_of(spaced), "Z", " UTC");
        LIST_PUSH(arena, &facts, string_printf(arena, "graded %s", time));
    }
    if (results->layouts.count) {
        const char *layouts = strings_join(arena, &results->layouts, ", then ");
        LIST_PUSH(arena, &facts, string_printf(arena, "layout: %s", layouts));
    }
    if (results->late_percent > 0) {
        const char *percent = points_text(arena, results->late_percent);
        LIST_PUSH(arena, &facts, string_printf(arena, "late work loses %s%%", percent));
    }
    if (results->adjust_file) {
        LIST_PUSH(arena, &facts, string_printf(arena, "adjusted by %s", results->adjust_file));
    }
    if (facts.count) {
        html_add(page, "<p class=\"aside\">%s</p>\n", strings_join(arena, &facts, " · "));
    }
}

static void add_count(const Page *page, const char *label, size_t count) {
    html_add_figure(page, label, string_printf(page->arena, "%zu", count));
}

static void add_count_if_any(const Page *page, const char *label, size_t count) {
    if (count) {
        add_count(page, label, count);
    }
}

static void add_figures(const Page *page, const Class *class, const Spread *spread) {
    size_t full = 0;
    size_t missing = 0;
    FOR_EACH(row, &class->book.rows) {
        full += row_has_full_marks(row);
        missing += row_has_missing_work(&class->book, row);
    }
    html_add(page, "<dl class=\"figures\">\n");
    add_count(page, "students", class->book.rows.count);
    if (spread->count) {
        html_add_figure(page, "median", score_text(page->arena, spread->median, spread->most));
        html_add_figure(page, "mean", score_text(page->arena, spread->mean, spread->most));
    }
    add_count(page, "with full marks", full);
    add_count(page, "with work missing", missing);
    add_count_if_any(page, "not fully graded", spread->left_out);
    add_count_if_any(page, "scores to review", count_runs(class->results, run_is_provisional));
    add_count_if_any(page, "scores adjusted", count_runs(class->results, run_is_adjusted));
    html_add(page, "</dl>\n");
}

static void add_review_list(const Page *page, const Class *class) {
    size_t count = count_runs(class->results, run_is_provisional);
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

static void add_notes(const Page *page, const Class *class) {
    Page major = {page->arena, &(Buffer){.arena = page->arena}};
    FOR_EACH(row, &class->book.rows) {
        Strings notes = student_major_notes(page->arena, row->student);
        if (notes.count == 0) {
            continue;
        }
        html_add(&major, "<dl class=\"notes\" id=\"n%zu\"><dt>%s</dt>",
                 (size_t)(row - class->book.rows.items), row->student->name);
        FOR_EACH(note, &notes) {
            html_add(&major, "<dd>%s</dd>", *note);
        }
        html_add(&major, "</dl>\n");
    }
    Strings minor = minor_file_notes(page->arena, class->results);
    if (major.buffer->size || minor.count) {
        html_add(page, "<h2>Notes on files</h2>\n");
        buffer_add(page->buffer, buffer_text(major.buffer));
        html_add_minor_notes(page, &minor);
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
    if (run->verdict != VERDICT_AC || run_is_provisional(run)) {
        Strings notes = student_major_notes(page->arena, row->student);
        html_add_notice(page, "Notes on files", &notes);
    }
    html_close_panel(page);
}

void html_add_class_page(const Page *page, const Results *results, const Gradebook *book) {
    Class class = {results, *book};
    Spread spread = spread_of(page->arena, &class.book);
    HardCases hardest = hardest_cases(page->arena, results);

    html_open(page, PAGE_OVERVIEW, "Grades");
    html_add(page, "<main><h1>Grades</h1>\n");
    add_circumstances(page, results);
    add_figures(page, &class, &spread);
    html_add_shortfalls(page, results);
    html_add_notice(page, "Files that belong to no student", &results->notes);
    add_review_list(page, &class);
    html_add(page, "<div class=\"charts\">\n");
    html_add_spread(page, &spread);
    html_add_hardest(page, &hardest);
    html_add(page, "</div>\n");
    html_add_grid(page, results, book, spread.most);
    add_notes(page, &class);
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
