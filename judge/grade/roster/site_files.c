#include "grade/roster/site_files.h"

#include "base/terminal.h"
#include "grade/roster/feedback_zip.h"
#include "grade/roster/upload_csv.h"
#include "report/wording.h"

enum {
    NAMES_SHOWN = 5
};

typedef struct SiteFiles {
    Text upload; /* `data` is NULL for a file that is not written */
    Text feedback;
    Buffer remarks;
} SiteFiles;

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
    [CELL_MAY_BE_IN_GROUP] =
        "not filled with 0, since some work bears another name, as a group's does",
    [CELL_NONE] = "left out, since the roster has no such row",
};

static void add_remark(Arena *arena, SiteFiles *files, const char *line) {
    buffer_printf(&files->remarks, "%s\n", printable_line(arena, line));
}

static void remark_on_students(Arena *arena, SiteFiles *files, const char *words,
                               const Strings *students) {
    if (students->count) {
        const char *names = strings_join_some(arena, students, "; ", NAMES_SHOWN);
        add_remark(arena, files, string_printf(arena, "  %s: %s", words, names));
    }
}

static void remark_on_scale(Arena *arena, SiteFiles *files, const Roster *roster,
                            const UploadCsv *upload) {
    const GradeColumn *column = &roster->shape.grade;
    size_t filled = 0;
    for (CellOutcome outcome = 0; outcome < CELL_IN_REVIEW; outcome++) {
        filled += upload->students[outcome].count;
    }
    double maximum = column->maximum > 0 ? column->maximum : upload->max_score;
    add_remark(arena, files,
               string_printf(arena, OUTPUT_UPLOAD " has %s in \"%s\", out of %s",
                             counted_noun(arena, filled, "grade"),
                             csv_cell(&roster->table.header, column->index),
                             points_text(arena, maximum)));
    if (column->maximum == 0) {
        add_remark(arena, files,
                   "  not scaled, since this export gives no maximum: check that Moodle's is the "
                   "same, or use the grading worksheet");
    }
}

static void remark_on_moodles_form(Arena *arena, SiteFiles *files, const Roster *roster,
                                   const UploadCsv *upload) {
    if (roster->shape.kind != ROSTER_CANVAS && upload->separator != ',') {
        add_remark(arena, files,
                   string_printf(arena, "  choose the %s as the separator in Moodle's form",
                                 upload->separator == ';' ? "semicolon" : "tab"));
    }
    if (roster->shape.kind == ROSTER_MOODLE_WORKSHEET && !roster->shape.is_translated &&
        csv_column(&roster->table.header, "Last modified (grade)") == CSV_NO_COLUMN) {
        add_remark(arena, files,
                   "  Moodle will refuse it, since the roster lacks the column \"Last modified "
                   "(grade)\": download the worksheet again");
    }
}

static void make_upload(Arena *arena, const Roster *roster, const Results *results,
                        const Gradebook *book, SiteFiles *files) {
    const char *absence = roster->shape.grade.absence;
    if (results->shard) {
        /* Canvas clears a grade whose cell is empty, so one shard's file would undo another's. */
        absence = "this is one shard; `judge report --out` makes it from all of them";
    }
    if (absence) {
        add_remark(arena, files,
                   string_printf(arena, OUTPUT_UPLOAD " was not written: %s", absence));
        return;
    }
    UploadCsv upload = upload_csv_make(arena, roster, book);
    files->upload = upload.text;
    remark_on_scale(arena, files, roster, &upload);
    for (CellOutcome outcome = CELL_FILLED + 1; outcome < CELL_OUTCOME_COUNT; outcome++) {
        remark_on_students(arena, files, outcome_words[outcome], &upload.students[outcome]);
    }
    remark_on_moodles_form(arena, files, roster, &upload);
}

static bool has_solver(const Gradebook *book, const GradebookRow *row) {
    for (size_t i = 0; i < book->problems.count; i++) {
        if (row->runs[i] && row->runs[i]->solver) {
            return true;
        }
    }
    return false;
}

static void make_feedback(Arena *arena, const Results *results, const Gradebook *book,
                          SiteFiles *files) {
    Error error = {.arena = arena};
    if (!feedback_zip_make(arena, results, book, &files->feedback, &error)) {
        add_remark(arena, files,
                   string_printf(arena, OUTPUT_FEEDBACK " was not written: %s", error.cause));
    }
    size_t pages = 0;
    Strings left_out = {0};
    FOR_EACH(row, &book->rows) {
        pages += row->student->feedback_name != NULL;
        if (!row->student->feedback_name && has_solver(book, row)) {
            LIST_PUSH(arena, &left_out, row->student->name);
        }
    }
    if (files->feedback.data) {
        add_remark(
            arena, files,
            string_printf(arena, OUTPUT_FEEDBACK " has %s", counted_noun(arena, pages, "page")));
        remark_on_students(
            arena, files,
            "left out, since the site could not be sure to give it to this student alone",
            &left_out);
    }
}

const char *site_files_add(Publication *publication, const Roster *roster, const Results *results) {
    Arena *arena = publication->arena;
    SiteFiles files = {.remarks.arena = arena};
    Gradebook book = gradebook_of(arena, results);
    if (roster->shape.kind != ROSTER_PLAIN && book.problems.count) {
        make_upload(arena, roster, results, &book, &files);
    }
    make_feedback(arena, results, &book, &files);
    LIST_PUSH(arena, &publication->extra, (OutputFile){OUTPUT_UPLOAD, files.upload});
    LIST_PUSH(arena, &publication->extra, (OutputFile){OUTPUT_FEEDBACK, files.feedback});
    return buffer_string(&files.remarks);
}
