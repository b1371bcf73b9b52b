/* A student's page shows their total and then each of their runs in full. It is drawn from their
 * view of the results, and has no script. */
#include "report/html/html.h"
#include "report/html/html_run.h"
#include "results/score.h"
#include "results/student_view.h"

/* Only this student's runs are filtered, so the cost of a page does not grow with the class. */
static Results seen_by(Arena *arena, const Results *results, const Gradebook *book,
                       const GradebookRow *row) {
    Results own = {.errors = results->errors, .was_interrupted = results->was_interrupted};
    LIST_PUSH(arena, &own.students, *row->student);
    for (size_t i = 0; i < book->problems.count; i++) {
        if (row->runs[i]) {
            LIST_PUSH(arena, &own.runs, *row->runs[i]);
        }
    }
    return student_view(arena, &own, row->student->name);
}

static void add_scores(const HtmlPage *page, const Results *seen, const Total *total) {
    html_add(page, "<dl class=\"figures\">\n");
    html_add_figure(page, total->in_review ? "provisional total" : "total",
                    total->ungraded ? "ungraded"
                                    : score_text(page->arena, total->score, total->max_score));
    if (total->adjusted && !total->unjudged && !total->ungraded) {
        html_add_figure(page, "before adjustments",
                        score_text(page->arena, total->judged_score, total->max_score));
    }
    for (size_t i = 0; seen->runs.count > 1 && i < seen->runs.count; i++) {
        const Run *run = &seen->runs.items[i];
        html_add(page, "<div><dt><a href=\"#r%zu\">%s</a></dt><dd>%s", i, html_problem_name(run),
                 html_run_score(page, run));
        if (run_is_adjusted(run)) {
            html_add(page, " <small>%s</small>", html_judged_score(page, run));
        }
        if (run_is_provisional(run)) {
            html_add(page, " <small>provisional</small>");
        }
        html_add(page, "</dd></div>\n");
    }
    html_add(page, "</dl>\n");
}

void html_write_student(Buffer *buffer, const Results *results, const Gradebook *book,
                        const GradebookRow *row) {
    SCOPED_ARENA(scratch);
    const HtmlPage *page = &(HtmlPage){&scratch, buffer};
    Results seen = seen_by(&scratch, results, book, row);
    const char *title = string_printf(&scratch, "Feedback for %s", row->student->name);
    html_open(page, PAGE_HANDOUT, title);
    html_add(page, "<main><h1>%s</h1>\n", title);
    add_scores(page, &seen, &row->total);
    html_add_incompleteness(page, &seen);
    Strings notes = student_major_notes(&scratch, seen.students.items);
    html_add_notice(page, "About your files", &notes);
    html_add_minor_notes(page, &seen.students.items->minor_notes);
    for (size_t i = 0; i < seen.runs.count; i++) {
        RunView view = {
            .run = &seen.runs.items[i],
            .number = i,
            .is_for_student = true,
            .budget_bytes = html_run_budget(&seen),
        };
        html_add(page, "<section class=\"run\" id=\"r%zu\">\n", i);
        html_add_run(page, &view);
        html_add(page, "</section>\n");
    }
    html_add(page, "</main>\n");
    html_close(page, PAGE_HANDOUT);
}
