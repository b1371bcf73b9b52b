/* upload.csv follows Canvas's lib/gradebook_importer.rb, and Moodle's mod/assign/feedback/offline
 * and grade/import/csv. Neither site can show that a grade is provisional. So a score that a review
 * could still raise is held back, and so is a 0 for missing work, where that is in doubt.
 *
 * The names in feedback.zip follow Canvas's Assignment#infer_comment_context_from_filename and
 * Moodle's mod/assign/feedback/file/importziplib.php. Both split a name at its underscores, and go
 * by the numbers in it alone. */
#include "grade/roster/site_files.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/terminal.h"
#include "base/zip_writer.h"
#include "report/html/html.h"
#include "results/score.h"

#define PAGE_NAME "feedback.html"

enum {
    NAMES_SHOWN = 5
};

/* What became of a student's cell in upload.csv. From CELL_IN_REVIEW on, it stays as it was. */
typedef enum CellOutcome {
    CELL_FILLED,
    CELL_PROVISIONAL,
    CELL_NO_WORK,
    CELL_CAPPED,
    CELL_IN_REVIEW,
    CELL_UNGRADED,
    CELL_EXCUSED,
    CELL_LOCKED,
    CELL_HAS_GRADE,
    CELL_MAY_HAVE_WORK,
    CELL_MAY_BE_IN_GROUP,
    CELL_NONE,
    CELL_OUTCOME_COUNT,
} CellOutcome;

static const char *const outcome_words[CELL_OUTCOME_COUNT] = {
    [CELL_PROVISIONAL] = "filled, but provisional (what is in review has full marks)",
    [CELL_NO_WORK] = "filled with 0, since no work was found",
    [CELL_CAPPED] = "lowered to the maximum, since Moodle takes no more",
    [CELL_IN_REVIEW] = "not filled until --adjust settles the review",
    [CELL_UNGRADED] = "not filled, since a problem is ungraded",
    [CELL_EXCUSED] = "not filled, since the site has EX or N/A",
    [CELL_LOCKED] = "not filled, since Moodle has locked the grade",
    [CELL_HAS_GRADE] = "not filled, since no work was found and the site has a grade",
    [CELL_MAY_HAVE_WORK] = "not filled with 0 while work that is on no row is in review",
    [CELL_MAY_BE_IN_GROUP] = "not filled with 0, since they may be in a group",
    [CELL_NONE] = "left out, since the roster has no such row",
};

static PRINTF_LIKE(2) void remark(Buffer *remarks, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = string_vprintf(remarks->arena, format, arguments);
    va_end(arguments);
    buffer_printf(remarks, "%s\n", printable_line(remarks->arena, line));
}

static void remark_on_students(Buffer *remarks, const char *words, const Strings *students) {
    if (students->count) {
        remark(remarks, "  %s: %s", words,
               strings_join_some(remarks->arena, students, "; ", NAMES_SHOWN));
    }
}

static bool has_run(const Gradebook *book, const GradebookRow *row, bool (*is_such)(const Run *)) {
    for (size_t i = 0; i < book->problems.count; i++) {
        if (row->runs[i] && is_such(row->runs[i])) {
            return true;
        }
    }
    return false;
}

static bool has_solver(const Run *run) {
    return run->solver != NULL;
}

static bool review_could_raise(const Run *run) {
    return run_is_provisional(run) && run_judged_score(run) < run->max_score;
}

/* Canvas gives a group's work the group's name and one member's id, and lists the members nowhere.
 * A page's name in feedback.zip starts as the student's files do. */
static bool may_be_group(const Roster *roster, const Student *student) {
    SCOPED_ARENA(scratch);
    const RosterRow *listed = roster_find(roster, student->name);
    if (roster->format.kind != ROSTER_CANVAS || !listed || !student->feedback_name) {
        return false;
    }
    const char *page = name_key(&scratch, name_without_accents(&scratch, student->feedback_name));
    const char *name = name_key(&scratch, name_without_accents(&scratch, listed->plain_name));
    return !text_starts_with(text_of(page), name);
}

/* Work that is on no row, and that the teacher has not settled, could be anybody's. */
static CellOutcome outcome_without_work(const Roster *roster, const Gradebook *book,
                                        const Strings *groups) {
    if (LIST_ANY(row, &book->rows,
                 row->total.in_review && !roster_find(roster, row->student->name))) {
        return CELL_MAY_HAVE_WORK;
    }
    return groups->count ? CELL_MAY_BE_IN_GROUP : CELL_NO_WORK;
}

/* For an empty cell of a student with no work, it returns CELL_NO_WORK, which may yet be in doubt.
 */
static CellOutcome outcome_of(const Roster *roster, const Gradebook *book, const GradebookRow *row,
                              const CsvRow *source) {
    Text old = text_of(csv_cell(source, roster->format.grade.index));
    size_t lock_column = csv_column(&roster->table.header, "Grade can be changed");
    if (text_is_any_case(old, "EX") || text_is(old, "N/A")) {
        return CELL_EXCUSED;
    }
    if (strcmp(csv_cell(source, lock_column), "No") == 0) {
        return CELL_LOCKED;
    }
    if (row->total.ungraded) {
        return CELL_UNGRADED;
    }
    if (has_run(book, row, review_could_raise)) {
        return CELL_IN_REVIEW;
    }
    if (!has_run(book, row, has_solver) && !has_run(book, row, run_is_adjusted)) {
        return old.size == 0 || text_is_one_of(old, "- '-") ? CELL_NO_WORK : CELL_HAS_GRADE;
    }
    if (roster->format.kind == ROSTER_MOODLE_WORKSHEET && row->total.score > row->total.max_score) {
        return CELL_CAPPED;
    }
    return row->total.in_review ? CELL_PROVISIONAL : CELL_FILLED;
}

/* Scales a total to the column's maximum. Both sites show two decimals, and read them with the mark
 * that they wrote. */
static const char *grade_text(Arena *arena, const GradeColumn *column, const Total *total,
                              CellOutcome outcome) {
    double score = total->score;
    if (column->maximum != 0 && total->max_score != 0) {
        score = score / total->max_score * column->maximum;
        score = total->score < total->max_score ? score_round(score, column->maximum) : score;
    }
    char *text =
        string_printf(arena, "%.2f", outcome == CELL_CAPPED ? column->maximum : fmax(score, 0));
    *strchr(text, '.') = column->decimal_mark;
    return text;
}

/* Canvas finds commas and semicolons. Moodle asks, and offers tabs too. */
static char separator_for(const Roster *roster) {
    const char *known = roster->format.kind == ROSTER_CANVAS ? ",;" : ",;\t";
    return (char)(strchr(known, roster->table.separator) ? roster->table.separator : ',');
}

/* `cell` is spelled as in a file. Canvas refuses a blank beside a cell's quotes, and a quote in a
 * cell that has none around it. */
static void add_cell(Buffer *file, Text cell, char separator) {
    SCOPED_ARENA(scratch);
    if (text_starts_with(text_trim(cell), "\"")) {
        buffer_add(file, text_trim(cell));
    } else if (strpbrk(text_copy(&scratch, cell), (char[]){separator, '"', '\0'})) {
        buffer_printf(file, "\"%s\"", text_replace(&scratch, cell, "\"", "\"\""));
    } else {
        buffer_add(file, cell);
    }
}

/* Both importers need every row as wide as the header. `grade` is NULL to keep the cell. */
static void add_row(Buffer *file, const Roster *roster, const CsvRow *row, const char *grade) {
    const CsvRow *header = &roster->table.header;
    char separator = separator_for(roster);
    for (size_t i = 0; i < header->width; i++) {
        buffer_add_repeated(file, separator, i > 0);
        if (grade && i == roster->format.grade.index) {
            add_cell(file, text_of(grade), separator);
        } else if (i < row->cells.count) {
            add_cell(file, row->cells.items[i].span, separator);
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

static void remark_on_scale(Buffer *remarks, const Roster *roster, size_t filled,
                            double max_score) {
    const GradeColumn *column = &roster->format.grade;
    remark(remarks, OUTPUT_UPLOAD " has %s in \"%s\", out of %s",
           counted_noun(remarks->arena, filled, "grade"),
           csv_cell(&roster->table.header, column->index),
           points_text(remarks->arena, column->maximum > 0 ? column->maximum : max_score));
    if (column->maximum == 0) {
        remark(remarks, "  not scaled, since this export gives no maximum: check that Moodle's is "
                        "the same, or use the grading worksheet");
    }
}

static void remark_on_moodles_form(Buffer *remarks, const Roster *roster) {
    char separator = separator_for(roster);
    if (roster->format.kind != ROSTER_CANVAS && separator != ',') {
        remark(remarks, "  choose the %s as the separator in Moodle's form",
               separator == ';' ? "semicolon" : "tab");
    }
    if (roster->format.kind == ROSTER_MOODLE_WORKSHEET && !roster->format.is_translated &&
        csv_column(&roster->table.header, "Last modified (grade)") == CSV_NO_COLUMN) {
        remark(remarks, "  Moodle will refuse it, since the roster lacks the column \"Last "
                        "modified (grade)\": download the worksheet again");
    }
}

static Text make_upload(Arena *arena, const Roster *roster, const Gradebook *book,
                        Buffer *remarks) {
    const GradeColumn *column = &roster->format.grade;
    const CsvRows *sources = &roster->table.rows;
    const char **grades = arena_alloc(arena, sources->count * sizeof *grades);
    Strings groups = STRINGS_FROM(arena, row, &book->rows,
                                  may_be_group(roster, row->student) ? row->student->name : NULL);
    CellOutcome without_work = outcome_without_work(roster, book, &groups);
    Strings students[CELL_OUTCOME_COUNT] = {0};
    size_t filled = 0;
    double max_score = 0;
    FOR_EACH(row, &book->rows) {
        const RosterRow *listed = roster_find(roster, row->student->name);
        CellOutcome outcome = listed ? outcome_of(roster, book, row, listed->source) : CELL_NONE;
        outcome = outcome == CELL_NO_WORK ? without_work : outcome;
        LIST_PUSH(arena, &students[outcome], row->student->name);
        max_score = fmax(max_score, row->total.max_score);
        if (listed && outcome < CELL_IN_REVIEW) {
            grades[listed->source - sources->items] =
                grade_text(arena, column, &row->total, outcome);
            filled++;
        }
    }
    remark_on_scale(remarks, roster, filled, max_score);
    for (CellOutcome outcome = CELL_FILLED + 1; outcome < CELL_OUTCOME_COUNT; outcome++) {
        remark_on_students(remarks, outcome_words[outcome], &students[outcome]);
        if (outcome == CELL_MAY_BE_IN_GROUP && students[outcome].count) {
            remark_on_students(
                remarks, "  these students' work bears another name, as a group's does", &groups);
        }
    }
    remark_on_moodles_form(remarks, roster);
    return file_with(arena, roster, grades);
}

/* Canvas takes the first two numbers for the student and for a file of their last attempt. */
static const char *canvas_name(Arena *arena, const Submitter *submitter) {
    const Upload *last = NULL;
    FOR_EACH(upload, &submitter->uploads) {
        if (upload->attempt_number && (!last || upload_compare_attempts(upload, last) > 0)) {
            last = upload;
        }
    }
    if (!last || !submitter->site_prefix) {
        return NULL;
    }
    return string_printf(arena, "%s_%" PRId64 "_" PAGE_NAME, submitter->site_prefix,
                         last->attempt_number);
}

/* Moodle takes the second part for the participant, and passes over a name that starts with '.' or
 * '~'. A name without a folder is the one form that all of its versions read alike. */
static const char *moodle_name(Arena *arena, const char *student, const char *participant) {
    char *name = string_copy(arena, printable_line(arena, student));
    for (char *at = name; (at = strpbrk(at, "_/\\:")); at++) {
        *at = ' ';
    }
    return string_printf(arena, "%s_%s_assignsubmission_file_" PAGE_NAME,
                         name + strspn(name, ".~ "), participant);
}

/* A page shows the student's code and the teacher's comments. So it goes to a roster's row only if
 * the work is surely that student's, and never to a group. */
const char *feedback_name(Arena *arena, const Roster *roster, const Pairing *pairing) {
    const Submitter *submitter = pairing->submitter;
    const RosterRow *row = pairing->row;
    if (pairing->is_loose || pairing->is_group) {
        return NULL;
    }
    if (roster->format.kind == ROSTER_MOODLE_WORKSHEET) {
        return row && row->site_id ? moodle_name(arena, row->plain_name, row->site_id) : NULL;
    }
    if (submitter && submitter->site == SITE_MOODLE && submitter->site_id) {
        return moodle_name(arena, submitter->plain_name, submitter->site_id);
    }
    return submitter && submitter->site == SITE_CANVAS ? canvas_name(arena, submitter) : NULL;
}

/* Packs the page of each student who has a `feedback_name`. At least one has. */
static Text make_feedback(Arena *arena, const Results *results, const Gradebook *book,
                          Buffer *remarks) {
    ZipWriter *writer = zip_begin(arena);
    size_t pages = 0;
    Strings left_out = {0};
    FOR_EACH(row, &book->rows) {
        SCOPED_ARENA(scratch);
        Buffer page = {.arena = &scratch};
        if (row->student->feedback_name) {
            html_write_student(&page, results, book, row);
            zip_add(writer, row->student->feedback_name, buffer_text(&page));
            pages++;
        } else if (has_run(book, row, has_solver)) {
            LIST_PUSH(arena, &left_out, row->student->name);
        }
    }
    Error error = {.arena = arena};
    Text zip;
    if (!zip_end(writer, &zip, &error)) {
        remark(remarks, OUTPUT_FEEDBACK " was not written: %s", error.cause);
        return (Text){0};
    }
    remark(remarks, OUTPUT_FEEDBACK " has %s", counted_noun(arena, pages, "page"));
    remark_on_students(
        remarks, "left out, since the site could not be sure to give it to this student alone",
        &left_out);
    return zip;
}

const char *site_files_add(Publication *publication, const Roster *roster, const Results *results) {
    Arena *arena = publication->arena;
    Buffer remarks = {.arena = arena};
    Gradebook book = gradebook_of(arena, results);
    bool wants_upload = roster->format.kind != ROSTER_PLAIN && book.problems.count;
    const char *absence = roster->format.grade.absence;
    if (results->shard) {
        /* Canvas clears a grade whose cell is empty, so one shard's file would undo another's. */
        absence = "this is one shard; `judge report --out` makes it from all of them";
    }
    if (wants_upload && absence) {
        remark(&remarks, OUTPUT_UPLOAD " was not written: %s", absence);
    } else if (wants_upload) {
        Text upload = make_upload(arena, roster, &book, &remarks);
        LIST_PUSH(arena, &publication->extra, (OutputFile){OUTPUT_UPLOAD, upload});
    }
    if (LIST_ANY(row, &book.rows, row->student->feedback_name)) {
        Text zip = make_feedback(arena, results, &book, &remarks);
        LIST_PUSH(arena, &publication->extra, (OutputFile){OUTPUT_FEEDBACK, zip});
    }
    return buffer_string(&remarks);
}
