#include "report/terminal/class_text.h"

#include <string.h>

#include "base/unicode.h"
#include "report/gradebook.h"
#include "report/wording.h"
#include "results/adjustment.h"

enum {
    MOST_NAME_WIDTH = 40, /* a longer name pushes its own line aside, and no other */
    MOST_UNGRADED_SHOWN = 10,
    MOST_MINOR_NOTES_SHOWN = 3,
};

typedef struct Cell {
    const char *text;
    Style style;
} Cell;

typedef LIST_OF(Cell) Cells;
typedef LIST_OF(Cells) Lines;

typedef struct Sheet {
    Arena *arena;
    Buffer *buffer;
    const Terminal *terminal;
    Gradebook book;
} Sheet;

static Cell score_cell(Arena *arena, const Run *run) {
    if (!run || run_is_ungraded(run)) {
        return (Cell){"ungraded", STYLE_NOTICE};
    }
    if (run_is_adjusted(run) && !run->review) {
        return (Cell){string_printf(arena, "adjusted %s", gradebook_cell(arena, run)), STYLE_PLAIN};
    }
    if (!run->solver) {
        return run->review ? (Cell){"review missing", STYLE_NOTICE}
                           : (Cell){"missing", STYLE_FAINT};
    }
    const char *points = gradebook_cell(arena, run);
    if (run->review) {
        return (Cell){string_printf(arena, "review %s", points), STYLE_NOTICE};
    }
    if (run->verdict == VERDICT_AC) {
        return (Cell){points, STYLE_GOOD};
    }
    const char *text = string_printf(arena, "%s %s", verdict_code(run->verdict), points);
    return (Cell){text, run->score > 0 ? STYLE_PLAIN : STYLE_BAD};
}

static Cells student_line(const Sheet *sheet, const GradebookRow *row) {
    Arena *arena = sheet->arena;
    Cells cells = {0};
    LIST_PUSH(arena, &cells, (Cell){printable_line(arena, row->student->name), STYLE_PLAIN});
    for (size_t i = 0; i < sheet->book.problems.count; i++) {
        LIST_PUSH(arena, &cells, score_cell(arena, row->runs[i]));
    }
    Style style = row->total.ungraded ? STYLE_NOTICE : STYLE_BOLD;
    LIST_PUSH(arena, &cells, (Cell){gradebook_total(arena, row), style});
    return cells;
}

static Cells heading_line(const Sheet *sheet) {
    Arena *arena = sheet->arena;
    Cells cells = {0};
    LIST_PUSH(arena, &cells, (Cell){"student", STYLE_BOLD});
    FOR_EACH(problem, &sheet->book.problems) {
        LIST_PUSH(arena, &cells, (Cell){printable_line(arena, *problem), STYLE_BOLD});
    }
    LIST_PUSH(arena, &cells, (Cell){"total", STYLE_BOLD});
    return cells;
}

/* Of the students who have a grade in the column. The one after the problems is the total. */
static Cell mean_cell(const Sheet *sheet, size_t column) {
    double sum = 0;
    double most = 0;
    size_t count = 0;
    FOR_EACH(row, &sheet->book.rows) {
        Total total = {.ungraded = 1};
        if (column == sheet->book.problems.count) {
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
    return (Cell){count ? score_text(sheet->arena, sum / (double)count, most) : "", STYLE_FAINT};
}

static Cells mean_line(const Sheet *sheet) {
    Cells cells = {0};
    LIST_PUSH(sheet->arena, &cells, (Cell){"mean", STYLE_FAINT});
    for (size_t i = 0; i <= sheet->book.problems.count; i++) {
        LIST_PUSH(sheet->arena, &cells, mean_cell(sheet, i));
    }
    return cells;
}

static size_t column_width(const Lines *lines, size_t column) {
    size_t widest = 0;
    FOR_EACH(line, lines) {
        size_t width = utf8_width(text_of(line->items[column].text));
        if (width > widest && (column > 0 || width <= MOST_NAME_WIDTH)) {
            widest = width;
        }
    }
    return widest;
}

static void add_line(const Sheet *sheet, const Cells *cells, const size_t *widths) {
    const Cell *name = &cells->items[0];
    terminal_add_padded(sheet->terminal, sheet->buffer, name->style, name->text, widths[0]);
    for (size_t i = 1; i < cells->count; i++) {
        const Cell *cell = &cells->items[i];
        buffer_add_repeated(sheet->buffer, ' ', 2 + widths[i] - utf8_width(text_of(cell->text)));
        terminal_add(sheet->terminal, sheet->buffer, cell->style, cell->text);
    }
    buffer_add_char(sheet->buffer, '\n');
}

static void add_table(const Sheet *sheet) {
    Lines lines = {0};
    LIST_PUSH(sheet->arena, &lines, heading_line(sheet));
    FOR_EACH(row, &sheet->book.rows) {
        LIST_PUSH(sheet->arena, &lines, student_line(sheet, row));
    }
    LIST_PUSH(sheet->arena, &lines, mean_line(sheet));
    size_t columns = lines.items[0].count;
    size_t *widths = arena_alloc(sheet->arena, columns * sizeof *widths);
    for (size_t i = 0; i < columns; i++) {
        widths[i] = column_width(&lines, i);
    }
    FOR_EACH(line, &lines) {
        add_line(sheet, line, widths);
    }
    buffer_add_char(sheet->buffer, '\n');
}

static void add_section(const Sheet *sheet, const char *heading, const Strings *lines) {
    if (lines->count == 0) {
        return;
    }
    terminal_add(sheet->terminal, sheet->buffer, STYLE_NOTICE, heading);
    buffer_add_char(sheet->buffer, '\n');
    FOR_EACH(line, lines) {
        buffer_printf(sheet->buffer, "  %s\n", printable_line(sheet->arena, *line));
    }
    buffer_add_char(sheet->buffer, '\n');
}

static void add_minor_notes(const Sheet *sheet, const Results *results, bool lists_all) {
    Arena *arena = sheet->arena;
    Strings lines = minor_file_notes(arena, results);
    size_t count = lines.count;
    if (!lists_all && count > MOST_MINOR_NOTES_SHOWN) {
        lines.count = MOST_MINOR_NOTES_SHOWN;
        const char *rest =
            string_printf(arena, "and %zu more (-v lists them)", count - lines.count);
        LIST_PUSH(arena, &lines, rest);
    }
    add_section(sheet, string_printf(arena, "Files that cannot change a grade (%zu):", count),
                &lines);
}

static const char *why_ungraded(Arena *arena, const Run *run) {
    const char *message = run->message;
    FOR_EACH(result, &run->cases) {
        message = !message && result->verdict == VERDICT_JE ? result->message : message;
    }
    return message_headline(arena, message ? message : "it was not run to its end");
}

static Strings ungraded_lines(Arena *arena, const Results *results, bool lists_all) {
    Strings lines = {0};
    size_t unlisted = 0;
    FOR_EACH(run, &results->runs) {
        if (run_is_ungraded(run) && (lists_all || lines.count < MOST_UNGRADED_SHOWN)) {
            const char *why = why_ungraded(arena, run);
            LIST_PUSH(arena, &lines,
                      string_printf(arena, "%s, %s: %s", run->student, run->problem, why));
        } else {
            unlisted += run_is_ungraded(run);
        }
    }
    if (unlisted) {
        LIST_PUSH(arena, &lines, string_printf(arena, "and %zu more (-v lists them)", unlisted));
    }
    return lines;
}

static void add_runs(const Sheet *sheet, const Results *results) {
    TextReport report = {.terminal = *sheet->terminal};
    const char *student = NULL;
    FOR_EACH(run, &results->runs) {
        if (!run->solver || !run->student) {
            continue;
        }
        if (!student || strcmp(student, run->student) != 0) {
            student = run->student;
            buffer_add_string(sheet->buffer, report.needs_gap ? "\n" : "");
            terminal_add(sheet->terminal, sheet->buffer, STYLE_BOLD,
                         printable_line(sheet->arena, student));
            buffer_add_char(sheet->buffer, '\n');
        }
        text_report_add_run(&report, sheet->buffer, run);
    }
    buffer_add_string(sheet->buffer, report.needs_gap ? "\n" : "");
}

static void add_count(const Sheet *sheet, Style style, size_t count, const char *what) {
    if (count) {
        buffer_add_string(sheet->buffer, ", ");
        terminal_add(sheet->terminal, sheet->buffer, style,
                     string_printf(sheet->arena, "%zu %s", count, what));
    }
}

static void add_summary(const Sheet *sheet, const Results *results) {
    Standing standing = standing_of_runs(results);
    if (results->shard) {
        buffer_printf(sheet->buffer, "shard %s: ", results->shard);
    }
    buffer_printf(sheet->buffer, "%s: %s graded",
                  counted_noun(sheet->arena, results->students.count, "student"),
                  counted_noun(sheet->arena, standing.present - standing.ungraded, "submission"));
    add_count(sheet, STYLE_PLAIN, standing.missing, "missing");
    add_count(sheet, STYLE_NOTICE, standing.in_review, "to review");
    add_count(sheet, STYLE_NOTICE, standing.ungraded, "ungraded");
    if (results->errors.count) {
        const char *problems = counted_noun(sheet->arena, results->errors.count, "problem");
        buffer_add_string(sheet->buffer, "; ");
        terminal_add(sheet->terminal, sheet->buffer, STYLE_BAD,
                     string_printf(sheet->arena, "%s could not be loaded", problems));
    }
    buffer_add_char(sheet->buffer, '\n');
}

void class_text_write(Buffer *buffer, const Results *results, const Terminal *terminal,
                      Verbosity verbosity) {
    SCOPED_ARENA(scratch);
    Sheet sheet = {&scratch, buffer, terminal, gradebook_of(&scratch, results)};
    if (verbosity == VERBOSITY_VERBOSE) {
        add_runs(&sheet, results);
    }
    if (verbosity != VERBOSITY_QUIET && sheet.book.rows.count) {
        add_table(&sheet);
    }
    add_minor_notes(&sheet, results, verbosity == VERBOSITY_VERBOSE);
    Strings notes = file_notes(&scratch, results);
    add_section(&sheet, "Notes on the files:", &notes);
    Strings adjusted = adjustment_lines(&scratch, results);
    add_section(&sheet, "Adjustments:", &adjusted);
    Strings in_review = review_lines(&scratch, results);
    add_section(&sheet, "To review; these scores are provisional:", &in_review);
    Strings ungraded = ungraded_lines(&scratch, results, verbosity == VERBOSITY_VERBOSE);
    add_section(&sheet,
                "Ungraded, until the cause is mended and the class graded again:", &ungraded);
    add_summary(&sheet, results);
}
