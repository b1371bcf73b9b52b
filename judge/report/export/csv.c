/* Writes a table for a spreadsheet: a class's grades, or else a row for each run. It follows RFC
 * 4180, after a byte order mark, without which Excel does not read UTF-8. */
#include <string.h>

#include "base/unicode.h"
#include "report/format.h"
#include "report/gradebook.h"
#include "report/wording.h"

/* Whether a spreadsheet would run the cell as a formula. Spreadsheets skip blanks at the start, and
 * some accept the full-width signs too. */
static bool is_formula(Text cell) {
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    return ROW_FIND(sign, signs, text_starts_with(text_trim(cell), *sign)) ||
           text_starts_with(cell, "\t");
}

/* A formula is defused with an apostrophe. A spreadsheet that splits cells at semicolons ignores
 * our quotes, so for it a cell may also start after any semicolon or newline in ours. */
static void add_cell(Buffer *buffer, const char *cell) {
    SCOPED_ARENA(scratch);
    Text rest = text_of(text_printable(&scratch, text_of(cell)));
    const char *quote = strpbrk(rest.data, ",;\"\n\t") ? "\"" : "";
    buffer_add_string(buffer, quote);
    while (rest.size) {
        Text piece = text_head(rest, strcspn(rest.data, ";\n") + 1);
        buffer_add_string(buffer, is_formula(rest) ? "'" : "");
        buffer_add_string(buffer, text_replace(&scratch, piece, "\"", "\"\""));
        rest = text_skip(rest, piece.size);
    }
    buffer_add_string(buffer, quote);
}

static void add_row(Buffer *buffer, const char *const *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_add_string(buffer, i ? "," : "");
        add_cell(buffer, cells[i]);
    }
    buffer_add_string(buffer, "\r\n");
}

static bool has_adjustments(const Results *results) {
    return LIST_ANY(run, &results->runs, run->adjustment);
}

/* If two columns have one name, the documented column keeps it and the other gets a number. */
static void add_class_heading(Buffer *buffer, const Results *results, const Gradebook *book) {
    SCOPED_ARENA(scratch);
    Strings names = {0};
    STRINGS_ADD(&scratch, &names, "student", "total");
    STRINGS_ADD(&scratch, &names, results->errors.count ? "error" : NULL);
    if (has_adjustments(results)) {
        STRINGS_ADD(&scratch, &names, "judged total", "adjustments");
    }
    STRINGS_ADD(&scratch, &names, "review");
    size_t fixed = names.count;
    strings_add_all(&scratch, &names, &book->problems);
    strings_add_all(&scratch, &names, &results->roster_columns);
    names_make_unique(&scratch, names.items, names.count, sizeof *names.items);

    Strings problems = {names.items + fixed, book->problems.count};
    Strings roster = {problems.items + problems.count, results->roster_columns.count};
    Strings cells = {0};
    LIST_PUSH(&scratch, &cells, names.items[0]);
    strings_add_all(&scratch, &cells, &roster);
    strings_add_all(&scratch, &cells, &problems);
    strings_add_all(&scratch, &cells, &(Strings){names.items + 1, fixed - 1});
    add_row(buffer, cells.items, cells.count);
}

/* Adds the judged total and the adjustments if they are shown, and then the reasons for review. */
static void add_teacher_cells(Arena *arena, const Gradebook *book, const GradebookRow *row,
                              bool shows_adjustments, Strings *cells) {
    Strings adjustments = {0};
    Strings reviews = {0};
    for (size_t i = 0; i < book->problems.count; i++) {
        const Run *run = row->runs[i];
        if (run && run->adjustment) {
            strings_printf(arena, &adjustments, "%s: %s", run->problem,
                           adjustment_line(arena, run));
        }
        if (run && run->review) {
            strings_printf(arena, &reviews, "%s: %s", run->problem, run->review);
        }
    }
    if (shows_adjustments) {
        bool is_judged = !row->total.unjudged && !row->total.ungraded;
        STRINGS_ADD(arena, cells,
                    is_judged ? points_text(arena, row->total.judged_score) : "ungraded",
                    strings_join(arena, &adjustments, " | "));
    }
    LIST_PUSH(arena, cells, strings_join(arena, &reviews, " | "));
}

static void add_student(Buffer *buffer, const Results *results, const Gradebook *book,
                        const GradebookRow *row, bool shows_adjustments) {
    SCOPED_ARENA(scratch);
    const Strings *details = &row->student->details;
    Strings cells = {0};
    LIST_PUSH(&scratch, &cells, row->student->name);
    for (size_t i = 0; i < results->roster_columns.count; i++) {
        LIST_PUSH(&scratch, &cells, i < details->count ? details->items[i] : "");
    }
    for (size_t i = 0; i < book->problems.count; i++) {
        LIST_PUSH(&scratch, &cells, gradebook_cell(&scratch, row->runs[i]));
    }
    LIST_PUSH(&scratch, &cells, gradebook_total(&scratch, row));
    if (results->errors.count) {
        const char *first = message_headline(&scratch, results->errors.items->message);
        size_t others = results->errors.count - 1;
        LIST_PUSH(&scratch, &cells,
                  others ? string_printf(&scratch, "%s (and %zu more)", first, others) : first);
    }
    add_teacher_cells(&scratch, book, row, shows_adjustments, &cells);
    add_row(buffer, cells.items, cells.count);
}

typedef enum RunColumn {
    COLUMN_PROBLEM,
    COLUMN_SOLVER,
    COLUMN_LANGUAGE,
    COLUMN_VERDICT,
    COLUMN_SCORE,
    COLUMN_MAX_SCORE,
    COLUMN_PASSED,
    COLUMN_CASES,
    COLUMN_CPU,
    COLUMN_MEMORY,
    COLUMN_FAILED_CASE,
    COLUMN_MESSAGE,
    COLUMN_COUNT,
} RunColumn;

static const char *const run_heading[COLUMN_COUNT] = {
    "problem", "solver", "language",   "verdict",       "score",       "max_score",
    "passed",  "cases",  "max_cpu_ms", "max_memory_kb", "failed_case", "message",
};

static void add_run(Buffer *buffer, const Run *run) {
    SCOPED_ARENA(scratch);
    Tally tally = run_tally(run);
    const CaseResult *failed =
        verdict_is_failure_or_unsure(run->verdict) ? run_find_case(run, run->verdict) : NULL;
    const char *cells[COLUMN_COUNT] = {
        [COLUMN_PROBLEM] = run->problem,
        [COLUMN_SOLVER] = run->solver,
        [COLUMN_LANGUAGE] = run->language,
        [COLUMN_VERDICT] = verdict_code(run->verdict),
        [COLUMN_SCORE] = gradebook_cell(&scratch, run),
        [COLUMN_MAX_SCORE] = points_text(&scratch, run->max_score),
        [COLUMN_PASSED] = string_printf(&scratch, "%zu", tally.counts[VERDICT_AC]),
        [COLUMN_CASES] = string_printf(&scratch, "%zu", run->cases.count),
        [COLUMN_FAILED_CASE] = failed ? failed->name : NULL,
        [COLUMN_MESSAGE] = message_headline(&scratch, failed ? failed->message : run->message),
    };
    if (tally.judged) {
        cells[COLUMN_CPU] = milliseconds_text(&scratch, tally.max_cpu_ms);
        cells[COLUMN_MEMORY] = string_printf(&scratch, "%ld", tally.max_memory_kb);
    }
    add_row(buffer, cells, COLUMN_COUNT);
}

static void add_error(Buffer *buffer, const char *problem, const char *message) {
    SCOPED_ARENA(scratch);
    const char *cells[COLUMN_COUNT] = {
        [COLUMN_PROBLEM] = problem,
        [COLUMN_VERDICT] = "error",
        [COLUMN_MESSAGE] = message_headline(&scratch, message),
    };
    add_row(buffer, cells, COLUMN_COUNT);
}

static void add_runs(Buffer *buffer, const Results *results) {
    add_row(buffer, run_heading, COLUMN_COUNT);
    FOR_EACH(error, &results->errors) {
        add_error(buffer, error->problem, error->message);
    }
    FOR_EACH(run, &results->runs) {
        add_run(buffer, run);
    }
    if (results->was_interrupted) {
        add_error(buffer, NULL, INTERRUPTED_NOTICE);
    }
}

void csv_report_write(Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    Gradebook book = gradebook_of(&scratch, results);
    buffer_add_string(buffer, "\xEF\xBB\xBF");
    if (book.rows.count == 0) {
        add_runs(buffer, results);
        return;
    }
    add_class_heading(buffer, results, &book);
    bool shows_adjustments = has_adjustments(results);
    FOR_EACH(row, &book.rows) {
        add_student(buffer, results, &book, row, shows_adjustments);
    }
}
