#include "report/terminal/class_text.h"

#include <string.h>

#include "base/unicode.h"
#include "report/gradebook.h"
#include "report/wording.h"
#include "results/score.h"

enum {
    MOST_NAME_WIDTH = 40,
    MOST_UNGRADED_SHOWN = 10,
    MOST_MINOR_NOTES_SHOWN = 3,
};

typedef struct GradeCell {
    const char *text;
    Style style;
} GradeCell;

typedef struct ClassText {
    Arena *arena;
    Buffer *buffer;
    TextReport report;
    Gradebook book;
} ClassText;

static GradeCell score_cell(Arena *arena, const Run *run) {
    if (!run || run_is_ungraded(run)) {
        return (GradeCell){"ungraded", STYLE_NOTICE};
    }
    if (run_is_adjusted(run) && !run->review) {
        return (GradeCell){string_printf(arena, "adjusted %s", gradebook_cell(arena, run)),
                           STYLE_PLAIN};
    }
    if (!run->solver) {
        return run->review ? (GradeCell){"review missing", STYLE_NOTICE}
                           : (GradeCell){"missing", STYLE_FAINT};
    }
    const char *points = gradebook_cell(arena, run);
    if (run->review) {
        return (GradeCell){string_printf(arena, "review %s", points), STYLE_NOTICE};
    }
    if (run->verdict == VERDICT_AC) {
        return (GradeCell){points, STYLE_GOOD};
    }
    const char *text = string_printf(arena, "%s %s", verdict_code(run->verdict), points);
    return (GradeCell){text, run->score > 0 ? STYLE_PLAIN : STYLE_BAD};
}

/* Returns the mean of the students who have a grade in a problem's column. The column after the
 * problems is the total. */
static GradeCell mean_cell(const ClassText *class, size_t column) {
    double sum = 0;
    double most = 0;
    size_t count = 0;
    FOR_EACH(row, &class->book.rows) {
        Total total = {.ungraded = 1};
        if (column == class->book.problems.count) {
            total = row->total;
        } else if (row->runs[column]) {
            total.ungraded = 0;
            total_add(&total, row->runs[column]);
        }
        if (!total.ungraded) {
            sum += total.score;
            most = total.max_score;
            count++;
        }
    }
    return (GradeCell){count ? score_text(class->arena, sum / (double)count, most) : "",
                       STYLE_FAINT};
}

/* Line 0 is the heading, and the line after the students holds the means. Column 0 holds the names,
 * and the column after the problems the totals. */
static GradeCell cell_at(const ClassText *class, size_t line, size_t column) {
    const Gradebook *book = &class->book;
    bool is_total = column > book->problems.count;
    if (line == 0 && (column == 0 || is_total)) {
        return (GradeCell){is_total ? "total" : "student", STYLE_BOLD};
    }
    if (line == 0) {
        return (GradeCell){printable_line(class->arena, book->problems.items[column - 1]),
                           STYLE_BOLD};
    }
    if (line > book->rows.count) {
        return column ? mean_cell(class, column - 1) : (GradeCell){"mean", STYLE_FAINT};
    }
    const GradebookRow *row = &book->rows.items[line - 1];
    if (is_total) {
        return (GradeCell){gradebook_total(class->arena, row),
                           row->total.ungraded ? STYLE_NOTICE : STYLE_BOLD};
    }
    return column ? score_cell(class->arena, row->runs[column - 1])
                  : (GradeCell){printable_line(class->arena, row->student->name), STYLE_PLAIN};
}

static void add_table(const ClassText *class) {
    const Terminal *terminal = &class->report.terminal;
    size_t lines = class->book.rows.count + 2;
    size_t columns = class->book.problems.count + 2;
    size_t *widths = arena_alloc(class->arena, columns * sizeof *widths);
    for (size_t line = 0; line < lines; line++) {
        for (size_t i = 0; i < columns; i++) {
            column_widen(&widths[i], cell_at(class, line, i).text, i ? SIZE_MAX : MOST_NAME_WIDTH);
        }
    }
    for (size_t line = 0; line < lines; line++) {
        GradeCell name = cell_at(class, line, 0);
        terminal_add_padded(terminal, class->buffer, name.style, name.text, widths[0]);
        for (size_t i = 1; i < columns; i++) {
            GradeCell cell = cell_at(class, line, i);
            buffer_add_repeated(class->buffer, ' ', 2 + widths[i] - utf8_width(text_of(cell.text)));
            terminal_add(terminal, class->buffer, cell.style, cell.text);
        }
        buffer_add_char(class->buffer, '\n');
    }
    buffer_add_char(class->buffer, '\n');
}

static void add_section(const ClassText *class, const char *heading, Strings lines) {
    if (lines.count == 0) {
        return;
    }
    terminal_add(&class->report.terminal, class->buffer, STYLE_NOTICE, heading);
    buffer_add_char(class->buffer, '\n');
    FOR_EACH(line, &lines) {
        buffer_printf(class->buffer, "  %s\n", printable_line(class->arena, *line));
    }
    buffer_add_char(class->buffer, '\n');
}

static void add_runs(const ClassText *class, const Results *results) {
    TextReport report = {.terminal = class->report.terminal};
    const char *student = NULL;
    FOR_EACH(run, &results->runs) {
        if (!run->solver || !run->student) {
            continue;
        }
        if (!student || strcmp(student, run->student) != 0) {
            student = run->student;
            buffer_add_string(class->buffer, report.needs_gap ? "\n" : "");
            terminal_add(&class->report.terminal, class->buffer, STYLE_BOLD,
                         printable_line(class->arena, student));
            buffer_add_char(class->buffer, '\n');
        }
        text_report_add_run(&report, class->buffer, run);
    }
    buffer_add_string(class->buffer, report.needs_gap ? "\n" : "");
}

static void add_summary(const ClassText *class, const Results *results) {
    RunCounts counts = results_count_runs(results);
    if (results->shard) {
        buffer_printf(class->buffer, "shard %s: ", results->shard);
    }
    buffer_printf(class->buffer, "%s: %s graded",
                  counted_noun(class->arena, results->students.count, "student"),
                  counted_noun(class->arena, counts.present - counts.ungraded, "submission"));
    text_report_add_count(&class->report, class->buffer, STYLE_PLAIN, counts.missing, "missing");
    text_report_add_count(&class->report, class->buffer, STYLE_NOTICE, counts.in_review,
                          "to review");
    text_report_add_count(&class->report, class->buffer, STYLE_NOTICE, counts.ungraded, "ungraded");
    text_report_add_clause(&class->report, class->buffer, STYLE_NOTICE, results->similar.count,
                           "pair", "alike");
    text_report_add_clause(&class->report, class->buffer, STYLE_BAD, results->errors.count,
                           "problem", "could not be loaded");
    buffer_add_char(class->buffer, '\n');
}

static Strings abridged(const ClassText *class, Strings lines, size_t limit) {
    bool lists_all = class->report.verbosity == VERBOSITY_VERBOSE;
    return lists_all ? lines : lines_abridge(class->arena, lines, limit, " (-v lists them)");
}

void class_text_write(TextReport report, Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    ClassText class = {&scratch, buffer, report, gradebook_of(&scratch, results)};
    if (report.verbosity == VERBOSITY_VERBOSE) {
        add_runs(&class, results);
    }
    if (report.verbosity != VERBOSITY_QUIET && class.book.rows.count) {
        add_table(&class);
    }
    ClassNotes notes = class_notes_of(&scratch, results);
    const char *minor =
        string_printf(&scratch, "Minor notes on files (%zu):", notes.minor_files.count);
    add_section(&class, minor, abridged(&class, notes.minor_files, MOST_MINOR_NOTES_SHOWN));
    add_section(&class, "Notes on the files:", notes.files);
    add_section(&class, "Adjustments:", notes.adjustments);
    add_section(&class, "To review; these scores are provisional:", notes.reviews);
    add_section(&class, "Ungraded, until the cause is fixed and the class graded again:",
                abridged(&class, notes.ungraded, MOST_UNGRADED_SHOWN));
    add_summary(&class, results);
}
