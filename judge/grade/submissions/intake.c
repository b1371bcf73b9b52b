/* The uploads are listed, and their submitters are found and paired with the roster. Then each
 * student's work is opened in turn, and the candidates for each problem are copied out. */
#include "grade/submissions/intake.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "grade/layout/batch.h"
#include "grade/roster/batch_merge.h"
#include "grade/roster/site_files.h"
#include "suite/layout.h"
#include "suite/settings.h"

static Student student_of(Arena *arena, const Pairing *pairing, const Roster *roster) {
    const Submitter *submitter = pairing->submitter;
    Student student = {
        .name = string_copy(arena, pairing->student),
        .feedback_name = feedback_name(arena, roster, pairing),
    };
    for (size_t i = 0; i < roster->columns.count; i++) {
        STRINGS_ADD(arena, &student.details, pairing->row ? pairing->row->details.items[i] : "");
    }
    const char *name = submitter ? printable_line(arena, submitter->name) : NULL;
    if (roster->path && !pairing->row) {
        strings_printf(arena, &student.notes, "%s is not on the roster", name);
    }
    if (pairing->is_loose && pairing->row) {
        strings_printf(arena, &student.notes, "the files were handed in as %s", name);
    }
    if (submitter && submitter->is_late) {
        STRINGS_ADD(arena, &student.notes, "the course site marks the submission as late");
    }
    return student;
}

/* Puts a space around each word, so that one such text is found in another by whole words. */
static const char *spaced_words(Arena *arena, const char *name) {
    Strings words = name_words(arena, name);
    return string_printf(arena, " %s ", strings_join(arena, &words, " "));
}

/* Returns the paths that have the student's name, id or login among their words. */
static Strings paths_naming(Arena *arena, const Strings *paths, const Pairing *pairing) {
    SCOPED_ARENA(scratch);
    Strings names = {0};
    const RosterRow *row = pairing->row;
    if (row) {
        STRINGS_ADD(&scratch, &names, row->plain_name, row->reversed_name, row->site_id);
        strings_add_all(&scratch, &names, &row->other_ids);
    }
    if (pairing->submitter) {
        STRINGS_ADD(&scratch, &names, pairing->submitter->plain_name, pairing->submitter->site_id);
    }
    Strings spaced = STRINGS_FROM(&scratch, name, &names, spaced_words(&scratch, *name));
    Strings naming = {0};
    FOR_EACH(path, paths) {
        const char *words = spaced_words(&scratch, *path);
        if (LIST_ANY(name, &spaced, strstr(words, *name))) {
            LIST_PUSH(arena, &naming, *path);
        }
    }
    return naming;
}

/* Work that goes to nobody may be anybody's. */
static const char *unmatched_doubt(Arena *arena, const IntakeOptions *options,
                                   const Strings *paths) {
    if (!paths->count) {
        return NULL;
    }
    const char *why = options->layouts.count ? "--layout does not fit" : "names no student";
    return string_printf(arena, "the work may be in a file that %s: %s", why,
                         batch_some_names(arena, paths));
}

static Enrolment enrolment_of(Arena *arena, const IntakeOptions *options, const Pairing *pairing,
                              const Roster *roster, const Strings *unmatched) {
    Strings own = paths_naming(arena, unmatched, pairing);
    const char *doubt = string_copy(arena, pairing->doubt);
    const Strings *possible = own.count ? &own : unmatched;
    return (Enrolment){
        .student = student_of(arena, pairing, roster),
        .doubt = doubt ? doubt : unmatched_doubt(arena, options, &own),
        .doubt_if_missing =
            pairing->may_lack_work ? doubt : unmatched_doubt(arena, options, possible),
    };
}

static int compare_enrolments(const void *a, const void *b) {
    return natural_compare(((const Enrolment *)a)->student.name,
                           ((const Enrolment *)b)->student.name);
}

/* Returns the names of the files that students hand in for these problems, each once. */
static Strings files_of(Arena *arena, const Suite *suite, const Strings *ids) {
    Strings files = {0};
    FOR_EACH(id, ids) {
        SCOPED_ARENA(scratch);
        const char *file = settings_peek(&scratch, suite, *id).file;
        strings_add_once(arena, &files, file ? string_copy(arena, file) : *id);
    }
    return files;
}

static SubmitterSearch search_for(Arena *arena, const IntakeOptions *options, const Roster *roster,
                                  UploadStore *store) {
    ProblemKeys *keys = ARENA_NEW(arena, ProblemKeys);
    Strings all_problems = layout_ids(arena, options->suite->root);
    problem_keys_add(arena, keys, &options->problems);
    problem_keys_add(arena, keys, &all_problems);
    Strings all_files = files_of(arena, options->suite, &all_problems);
    problem_keys_add(arena, keys, &all_files);
    SubmitterSearch search = {store, options->batches, options->layouts, keys,
                              .has_one_problem =
                                  files_of(arena, options->suite, &options->problems).count == 1};
    FOR_EACH(row, &roster->rows) {
        STRINGS_ADD(arena, &search.roster_names, row->student, row->plain_name, row->reversed_name);
        strings_add_all(arena, &search.roster_names, &row->other_ids);
    }
    return search;
}

static Assignments assignments_for(Arena *arena, const IntakeOptions *options) {
    Assignments assignments = {0};
    bool has_one_file = files_of(arena, options->suite, &options->problems).count == 1;
    FOR_EACH(id, &options->problems) {
        Assignment assignment = assignment_load(arena, options->suite, *id);
        assignment.is_alone = has_one_file;
        LIST_PUSH(arena, &assignments, assignment);
    }
    return assignments;
}

static bool read_class(Arena *arena, const IntakeOptions *options, UploadStore *store,
                       ClassWork *class, Error *error) {
    SCOPED_ARENA(scratch);
    SubmitterSearch search = search_for(&scratch, options, &class->roster, store);
    FoundSubmitters found;
    Pairings pairings;
    if (!submitters_find(&scratch, &search, &found, error) ||
        !batches_merge(&scratch, &class->roster, &found.batches, &pairings, error)) {
        return false;
    }
    class->layouts = STRINGS_FROM(arena, layout, &found.layouts, printable_line(arena, *layout));
    class->notes = STRINGS_FROM(arena, note, &found.notes, printable_line(arena, *note));
    strings_add_all(arena, &class->notes, &class->roster.notes);
    Assignments assignments = assignments_for(&scratch, options);
    CopyFolder copies = {.path = options->scratch};
    for (size_t i = 0; i < pairings.count && !store->failure.cause; i++) {
        SCOPED_ARENA(own);
        const Pairing *pairing = &pairings.items[i];
        StudentWork work = {.arena = &own, .store = store, .problems = search.problems};
        int64_t spooled = store->spooled;
        if (pairing->submitter) {
            student_work_gather(&work, pairing->submitter);
        }
        Enrolment enrolment =
            enrolment_of(arena, options, pairing, &class->roster, &found.unmatched);
        enrolment.submissions =
            submissions_read(arena, &work, &assignments, &copies, &enrolment.student);
        LIST_PUSH(arena, &class->enrolments, enrolment);
        upload_store_rewind(store, spooled);
    }
    LIST_SORT(&class->enrolments, compare_enrolments);
    return true;
}

bool intake_read(Arena *arena, const IntakeOptions *options, ClassWork *class, ExitCode *code,
                 Error *error) {
    *class = (ClassWork){0};
    *code = EXIT_BAD_INPUT;
    if (options->roster &&
        !roster_read(arena, options->roster, options->column, &class->roster, error)) {
        return false;
    }
    UploadStore store = upload_store_open(error->arena, options->scratch);
    store.ignored = options->roster ? path_real(arena, options->roster) : NULL;
    bool is_read = !store.failure.cause && read_class(arena, options, &store, class, error);
    fd_close(&store.spool);
    /* A failure of the machine may be the cause of any other error. */
    if (store.failure.cause) {
        *code = EXIT_JUDGE_FAULT;
        *error = store.failure;
        return false;
    }
    return is_read;
}
