/* The uploads are listed, and their submitters are found and paired with the roster. Then each
 * student's work is opened in turn, and the candidates for each problem are copied out. */
#include "grade/submissions/intake.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "grade/layout/batch.h"
#include "grade/roster/batch_merge.h"
#include "grade/roster/feedback_zip.h"

typedef struct Intake {
    Arena *arena;
    const IntakeOptions *options;
    UploadStore store;
    ProblemKeys keys;
    Assignments assignments;
    CopyFolder copies;
    Error *error;
} Intake;

static void add_note(Arena *arena, Student *student, const char *note) {
    LIST_PUSH(arena, &student->notes, printable_line(arena, note));
}

static Student student_of(Arena *arena, const Pairing *pairing, const Roster *roster) {
    Student student = {
        .name = string_copy(arena, pairing->student),
        .feedback_name = feedback_name(arena, roster, pairing),
    };
    for (size_t i = 0; i < roster->columns.count; i++) {
        STRINGS_ADD(arena, &student.details, pairing->row ? pairing->row->details.items[i] : "");
    }
    if (roster->path && !pairing->row) {
        add_note(arena, &student,
                 string_printf(arena, "%s is not on the roster", pairing->submitter->name));
    }
    if (pairing->is_loose && pairing->row) {
        add_note(arena, &student,
                 string_printf(arena, "the files were handed in as %s", pairing->submitter->name));
    }
    if (pairing->submitter && pairing->submitter->is_late) {
        add_note(arena, &student, "the course site marks the submission as late");
    }
    return student;
}

static bool add_work(Intake *intake, const Submitter *submitter, Enrolment *enrolment) {
    SCOPED_ARENA(scratch);
    StudentWork work = {.arena = &scratch, .store = &intake->store, .problems = &intake->keys};
    int64_t spooled = intake->store.spooled;
    work.site = submitter ? submitter->site : SITE_NONE;
    if ((submitter && !student_work_gather(&work, &submitter->uploads)) ||
        !submissions_read(intake->arena, &work, &intake->assignments, &intake->copies,
                          &enrolment->submissions, &enrolment->student)) {
        return false;
    }
    upload_store_rewind(&intake->store, spooled);
    return true;
}

static void prepare(Intake *intake, Arena *arena) {
    const IntakeOptions *options = intake->options;
    intake->copies.path = options->scratch;
    problem_keys_add(arena, &intake->keys, &options->problems);
    problem_keys_add(arena, &intake->keys, &options->other_problems);
    FOR_EACH(id, &options->problems) {
        Assignment assignment = assignment_load(arena, options->suite, *id);
        assignment.is_alone = options->problems.count == 1;
        LIST_PUSH(arena, &intake->assignments, assignment);
    }
    intake->store.ignored = options->roster ? path_real(arena, options->roster) : NULL;
}

static bool find_submitters(Intake *intake, Arena *arena, const Roster *roster,
                            FoundSubmitters *found, Class *class) {
    SubmitterSearch search = {
        .store = &intake->store,
        .batches = intake->options->batches,
        .layouts = intake->options->layouts,
        .problems = &intake->keys,
        .has_one_problem = intake->assignments.count == 1,
    };
    FOR_EACH(row, &roster->rows) {
        STRINGS_ADD(arena, &search.roster_names, row->student, row->plain_name, row->reversed_name);
        strings_add_all(arena, &search.roster_names, &row->other_ids);
    }
    if (!submitters_find(arena, &search, found)) {
        return false;
    }
    FOR_EACH(note, &found->notes) {
        LIST_PUSH(intake->arena, &class->notes, printable_line(intake->arena, *note));
    }
    FOR_EACH(layout, &found->layouts) {
        LIST_PUSH(intake->arena, &class->layouts, printable_line(intake->arena, *layout));
    }
    return true;
}

static int compare_enrolments(const void *a, const void *b) {
    return natural_compare(((const Enrolment *)a)->student.name,
                           ((const Enrolment *)b)->student.name);
}

/* A source that a given --layout does not fit goes to nobody, so it may be anybody's. */
static const char *unmatched_doubt(Arena *arena, const Strings *paths) {
    if (!paths->count) {
        return NULL;
    }
    return string_printf(arena, "the work may be in a file that --layout does not fit: %s",
                         batch_some_names(arena, paths));
}

static Strings names_of(Arena *arena, const Pairing *pairing) {
    Strings names = {0};
    const RosterRow *row = pairing->row;
    if (row) {
        STRINGS_ADD(arena, &names, row->plain_name, row->reversed_name, row->site_id);
        strings_add_all(arena, &names, &row->other_ids);
    }
    if (pairing->submitter) {
        STRINGS_ADD(arena, &names, pairing->submitter->plain_name, pairing->submitter->site_id);
    }
    return names;
}

/* The words with a space around each, so that one such text is found in another by whole words. */
static const char *spaced_words(Arena *arena, const char *name) {
    Strings words = name_words(arena, name);
    return string_printf(arena, " %s ", strings_join(arena, &words, " "));
}

/* Those of the paths that have the student's name, id or login among their words. */
static Strings unmatched_naming(Arena *arena, const Strings *paths, const Pairing *pairing) {
    SCOPED_ARENA(scratch);
    Strings names = names_of(&scratch, pairing);
    FOR_EACH(name, &names) {
        *name = spaced_words(&scratch, *name);
    }
    Strings naming = {0};
    FOR_EACH(path, paths) {
        Text words = text_of(spaced_words(&scratch, *path));
        bool is_named = false;
        FOR_EACH(name, &names) {
            is_named |= text_find(words, *name) != NULL;
        }
        if (is_named) {
            LIST_PUSH(arena, &naming, *path);
        }
    }
    return naming;
}

static Enrolment enrolment_of(Arena *arena, const Pairing *pairing, const Roster *roster,
                              const Strings *unmatched) {
    Strings file_mention = unmatched_naming(arena, unmatched, pairing);
    const char *doubt = string_copy(arena, pairing->doubt);
    return (Enrolment){
        .student = student_of(arena, pairing, roster),
        .doubt = doubt ? doubt : unmatched_doubt(arena, &file_mention),
        .doubt_if_missing =
            pairing->may_lack_work
                ? doubt
                : unmatched_doubt(arena, file_mention.count ? &file_mention : unmatched),
    };
}

static bool read_class(Intake *intake, const Roster *roster, Class *class) {
    SCOPED_ARENA(scratch);
    FoundSubmitters found;
    Pairings pairings;
    prepare(intake, &scratch);
    if (!find_submitters(intake, &scratch, roster, &found, class) ||
        !batches_merge(&scratch, roster, &found.batches, &pairings, intake->error)) {
        return false;
    }
    strings_add_all(intake->arena, &class->notes, &roster->notes);
    FOR_EACH(pairing, &pairings) {
        Enrolment enrolment = enrolment_of(intake->arena, pairing, roster, &found.unmatched);
        if (!add_work(intake, pairing->submitter, &enrolment)) {
            return false;
        }
        LIST_PUSH(intake->arena, &class->enrolments, enrolment);
    }
    LIST_SORT(&class->enrolments, compare_enrolments);
    return true;
}

bool intake_read(Arena *arena, const IntakeOptions *options, Class *class, ExitCode *code,
                 Error *error) {
    Intake intake = {.arena = arena, .options = options, .store.spool = -1, .error = error};
    *class = (Class){0};
    bool is_read = (!options->roster ||
                    roster_read(arena, options->roster, options->column, &class->roster, error)) &&
                   upload_store_open(&intake.store, options->scratch, error) &&
                   read_class(&intake, &class->roster, class);
    *code = intake.store.is_system_error ? EXIT_JUDGE_FAULT : EXIT_BAD_INPUT;
    fd_close(&intake.store.spool);
    return is_read;
}
