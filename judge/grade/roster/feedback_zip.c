/* The names follow Canvas's Assignment#infer_comment_context_from_filename and Moodle's
 * mod/assign/feedback/file/importziplib.php. Both split a name at its underscores, and go by the
 * numbers in it alone. */
#include "grade/roster/feedback_zip.h"

#include <inttypes.h>
#include <string.h>

#include "base/terminal.h"
#include "base/zip_writer.h"
#include "report/html/html_student.h"

#define PAGE_NAME "feedback.html"

/* Canvas takes the first two numbers for the student and for a file of their last attempt. */
static const char *canvas_name(Arena *arena, const Submitter *submitter) {
    const Upload *last = NULL;
    FOR_EACH(upload, &submitter->uploads) {
        bool is_later =
            !last || upload->batch > last->batch ||
            (upload->batch == last->batch && upload->attempt_number > last->attempt_number);
        last = upload->attempt_number && is_later ? upload : last;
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
    if (roster->shape.kind == ROSTER_MOODLE_WORKSHEET) {
        return row && row->site_id ? moodle_name(arena, row->plain_name, row->site_id) : NULL;
    }
    if (submitter && submitter->site == SITE_MOODLE && submitter->site_id) {
        return moodle_name(arena, submitter->plain_name, submitter->site_id);
    }
    return submitter && submitter->site == SITE_CANVAS ? canvas_name(arena, submitter) : NULL;
}

bool feedback_zip_make(Arena *arena, const Results *results, const Gradebook *book, Text *zip,
                       Error *error) {
    ZipWriter *writer = NULL;
    FOR_EACH(row, &book->rows) {
        if (!row->student->feedback_name) {
            continue;
        }
        writer = writer ? writer : zip_begin(arena);
        SCOPED_ARENA(scratch);
        Buffer page = {.arena = &scratch};
        html_write_student(&page, results, book, row);
        zip_add(writer, row->student->feedback_name, buffer_text(&page));
    }
    return !writer || zip_end(writer, zip, error);
}
