/* The rules are those of Canvas's lib/gradebook_importer.rb, and of Moodle's
 * mod/assign/feedback/offline and grade/import/csv.
 *
 * Neither site can show that a grade is provisional. So a score that a review could still raise is
 * held back, and so is a 0 that only says that judge found no work, where that is in doubt. */
#include "grade/roster/upload_csv.h"

#include <math.h>
#include <string.h>

#include "grade/layout/name_keys.h"
#include "results/adjustment.h"

static bool has_work(const Gradebook *book, const GradebookRow *row) {
    for (size_t i = 0; i < book->problems.count; i++) {
        if (row->runs[i] && (row->runs[i]->solver || run_is_adjusted(row->runs[i]))) {
            return true;
        }
    }
    return false;
}

static bool review_could_raise(const Gradebook *book, const GradebookRow *row) {
    for (size_t i = 0; i < book->problems.count; i++) {
        const Run *run = row->runs[i];
        if (run && run_is_provisional(run) && run_judged_score(run) < run->max_score) {
            return true;
        }
    }
    return false;
}

/* Work that is on no row, and that the teacher has not settled, could be anybody's. */
static bool has_unlisted_work(const Roster *roster, const Gradebook *book) {
    return LIST_ANY(row, &book->rows,
                    row->total.in_review && !roster_find(roster, row->student->name));
}

static bool starts_with_name(const char *file_name, const char *name) {
    SCOPED_ARENA(scratch);
    return text_starts_with(text_of(name_key(&scratch, name_without_accents(&scratch, file_name))),
                            name_key(&scratch, name_without_accents(&scratch, name)));
}

/* Canvas gives a group's work the group's name and one member's id, and lists the members nowhere.
 * A page's name in feedback.zip starts as the student's files do. */
static bool may_have_groups(const Roster *roster, const Gradebook *book) {
    FOR_EACH(row, &book->rows) {
        const RosterRow *listed = roster_find(roster, row->student->name);
        const char *page = row->student->feedback_name;
        if (listed && page && !starts_with_name(page, listed->plain_name)) {
            return true;
        }
    }
    return false;
}

static double scaled_score(const GradeColumn *column, const Total *total) {
    if (column->maximum == 0 || total->max_score == 0) {
        return total->score;
    }
    double score = total->score / total->max_score * column->maximum;
    return total->score < total->max_score ? score_round(score, column->maximum) : score;
}

static bool is_locked(const Roster *roster, const CsvRow *row) {
    size_t column = csv_column(&roster->table.header, "Grade can be changed");
    return strcmp(csv_cell(row, column), "No") == 0;
}

static CellOutcome outcome_without_work(const Roster *roster, const Gradebook *book) {
    if (has_unlisted_work(roster, book)) {
        return CELL_MAY_HAVE_WORK;
    }
    return roster->shape.kind == ROSTER_CANVAS && may_have_groups(roster, book)
               ? CELL_MAY_BE_IN_GROUP
               : CELL_NO_WORK;
}

typedef struct ColumnFilling {
    const Roster *roster;
    const Gradebook *book;
    CellOutcome outcome_without_work; /* of an empty cell */
} ColumnFilling;

static CellOutcome outcome_of(const ColumnFilling *filling, const GradebookRow *row,
                              const CsvRow *source) {
    const RosterShape *shape = &filling->roster->shape;
    Text old = text_of(csv_cell(source, shape->grade.index));
    if (text_is_any_case(old, "EX") || text_is(old, "N/A")) {
        return CELL_EXCUSED;
    }
    if (is_locked(filling->roster, source)) {
        return CELL_LOCKED;
    }
    if (row->total.ungraded) {
        return CELL_UNGRADED;
    }
    if (review_could_raise(filling->book, row)) {
        return CELL_IN_REVIEW;
    }
    if (!has_work(filling->book, row)) {
        bool is_empty = old.size == 0 || text_is(old, "-") || text_is(old, "'-");
        return is_empty ? filling->outcome_without_work : CELL_HAS_GRADE;
    }
    if (shape->kind == ROSTER_MOODLE_WORKSHEET && row->total.score > row->total.max_score) {
        return CELL_CAPPED;
    }
    return row->total.in_review ? CELL_PROVISIONAL : CELL_FILLED;
}

/* Both sites show two decimals, and read them with the mark that they wrote. */
static const char *grade_text(Arena *arena, const GradeColumn *column, const Total *total,
                              CellOutcome outcome) {
    double score = outcome == CELL_CAPPED ? column->maximum : fmax(scaled_score(column, total), 0);
    char *text = string_printf(arena, "%.2f", score);
    *strchr(text, '.') = column->decimal_mark;
    return text;
}

/* Canvas finds commas and semicolons. Moodle asks, and offers tabs too. */
static char separator_for(const Roster *roster) {
    char separator = roster->table.separator;
    if (strchr(roster->shape.kind == ROSTER_CANVAS ? ",;" : ",;\t", separator)) {
        return separator;
    }
    return ',';
}

static void add_cell(Buffer *file, Text cell, char separator) {
    SCOPED_ARENA(scratch);
    const char *text = text_copy(&scratch, cell);
    if (strchr(text, separator) || strchr(text, '"')) {
        buffer_printf(file, "\"%s\"", text_replace(&scratch, cell, "\"", "\"\""));
    } else {
        buffer_add(file, cell);
    }
}

/* Canvas refuses a blank beside a cell's quotes, and a quote in a cell that has none around it. */
static void add_kept_cell(Buffer *file, Text span, char separator) {
    if (text_starts_with(text_trim(span), "\"")) {
        buffer_add(file, text_trim(span));
    } else {
        add_cell(file, span, separator);
    }
}

/* Both importers need every row as wide as the header. `grade` is NULL to keep the cell. */
static void add_row(Buffer *file, const Roster *roster, const CsvRow *row, const char *grade) {
    const CsvRow *header = &roster->table.header;
    char separator = separator_for(roster);
    for (size_t i = 0; i < header->width; i++) {
        buffer_add_repeated(file, separator, i > 0);
        if (grade && i == roster->shape.grade.index) {
            add_cell(file, text_of(grade), separator);
        } else if (i < row->cells.count) {
            add_kept_cell(file, row->cells.items[i].span, separator);
        }
    }
    buffer_add_string(file,
                      text_starts_with(text_of(text_end(header->span)), "\r\n") ? "\r\n" : "\n");
}

/* Both importers take the first line for the header, so a title above it is left out. */
static Text file_with(Arena *arena, const Roster *roster, const char *const *grades) {
    const CsvTable *table = &roster->table;
    Buffer file = {.arena = arena};
    buffer_add_string(&file, table->has_byte_order_mark ? "\ufeff" : "");
    add_row(&file, roster, &table->header, NULL);
    for (size_t i = 0; i < table->rows.count; i++) {
        add_row(&file, roster, &table->rows.items[i], grades[i]);
    }
    return buffer_text(&file);
}

UploadCsv upload_csv_make(Arena *arena, const Roster *roster, const Gradebook *book) {
    const CsvRows *sources = &roster->table.rows;
    const char **grades = arena_alloc(arena, sources->count * sizeof *grades);
    ColumnFilling filling = {roster, book, outcome_without_work(roster, book)};
    UploadCsv upload = {.separator = separator_for(roster)};
    FOR_EACH(row, &book->rows) {
        const RosterRow *listed = roster_find(roster, row->student->name);
        CellOutcome outcome = listed ? outcome_of(&filling, row, listed->source) : CELL_NONE;
        LIST_PUSH(arena, &upload.students[outcome], row->student->name);
        upload.max_score = fmax(upload.max_score, row->total.max_score);
        if (listed && outcome < CELL_IN_REVIEW) {
            grades[listed->source - sources->items] =
                grade_text(arena, &roster->shape.grade, &row->total, outcome);
        }
    }
    upload.text = file_with(arena, roster, grades);
    return upload;
}
