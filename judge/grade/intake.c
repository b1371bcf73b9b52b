/* The pile lists what was handed in, its owners are found and paired with the roster, and then each
 * student's work is opened in turn: a solver is chosen for each problem, and copied out. */
#include "grade/intake.h"

#include <stdlib.h>
#include <string.h>

#include "base/archive.h"
#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "grade/choice.h"
#include "grade/roster.h"

enum {
    /* Of one student. */
    LISTED_FILE_LIMIT = 200
};

typedef struct Intake {
    Arena *arena;
    const IntakeOptions *options;
    Pile pile;
    ProblemKeys keys;
    LIST_OF(Assignment) assignments;
    size_t copies;
    Error *error;
} Intake;

static void add_note(Arena *arena, Strings *notes, const char *format, ...) PRINTF_LIKE(3);

static void add_note(Arena *arena, Strings *notes, const char *format, ...) {
    SCOPED_ARENA(scratch);
    Buffer note = {.arena = &scratch};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&note, format, arguments);
    va_end(arguments);
    LIST_PUSH(arena, notes, printable_line(arena, buffer_string(&note)));
}

static bool copy_part(Intake *intake, const char *folder, const Part *part,
                      Submission *submission) {
    SCOPED_ARENA(scratch);
    const char *path = path_join(&scratch, folder, part->name);
    if (!folder_make(path_folder(&scratch, path), intake->error) ||
        !file_write(path, part->piece->text, intake->error)) {
        intake->pile.is_machines_fault = true;
        return false;
    }
    if (submission->solver.path) {
        LIST_PUSH(intake->arena, &submission->other_files,
                  text_copy(intake->arena, text_of(part->name)));
        return true;
    }
    submission->solver = (SourceFile){
        .path = text_copy(intake->arena, text_of(path)),
        .name = text_copy(intake->arena, text_of(part->piece->upload.shown)),
        .language = part->piece->language,
        .owns_folder = true,
    };
    return true;
}

/* A file that was refused, and would or might have held the solver. */
static const Upload *refused_solver(const Work *work, const Assignment *assignment) {
    FOR_EACH(upload, &work->others) {
        const char *name = path_name(upload->path);
        bool is_work = language_of_file(name) || archive_is_named(name) || !*path_extension(name);
        if (!upload->refusal || !is_work || (upload->is_folder && *name)) {
            continue;
        }
        Mention mention = name_mention(work->arena, work->problems, upload->path);
        if (mention.key ? assignment_is_mentioned(assignment, mention)
                        : assignment->is_alone || !language_of_file(name)) {
            return upload;
        }
    }
    return NULL;
}

static const char *absence_of(Arena *arena, const Upload *refused) {
    if (!refused) {
        return "missing";
    }
    return printable_line(arena, string_printf(arena, "missing: %s was refused: %s", refused->shown,
                                               refused->refusal));
}

static bool add_submission(Intake *intake, Work *work, const Assignment *assignment,
                           Enrolment *enrolment) {
    Choice choice = choice_make(work, assignment);
    Submission submission = {0};
    const char *name = string_printf(work->arena, "%zu", intake->copies++);
    const char *folder = path_join(work->arena, intake->options->scratch, name);
    FOR_EACH(part, &choice.parts) {
        if (!copy_part(intake, folder, part, &submission)) {
            return false;
        }
    }
    if (!choice.parts.count) {
        const Upload *refused =
            choice.unfit ? &choice.unfit->upload : refused_solver(work, assignment);
        submission.absence = absence_of(intake->arena, refused);
    } else if (choice.is_guess && !assignment->is_alone) {
        add_note(intake->arena, &enrolment->student.notes, "%s was taken as the solver for %s",
                 submission.solver.name, assignment->id);
    }
    LIST_PUSH(intake->arena, &enrolment->submissions, submission);
    return true;
}

static const char *why_unused(const Intake *intake, const Work *work, const Piece *piece) {
    if (piece->newer) {
        return string_printf(work->arena, "%s is a later version", piece->newer->upload.shown);
    }
    bool names_problem = piece->own.key || piece->around.key;
    bool is_graded = false;
    FOR_EACH(assignment, &intake->assignments) {
        is_graded |= assignment_is_mentioned(assignment, piece->own) ||
                     assignment_is_mentioned(assignment, piece->around);
        if (assignment_supplies(assignment, piece->plain_path)) {
            return "the problem has its own file of this name";
        }
    }
    if (piece->why_unused) {
        return piece->why_unused;
    }
    if (names_problem && !is_graded) {
        return "it is for a problem that is not being graded";
    }
    return piece->language && !names_problem
               ? "it is not named after a problem, and no solver uses it"
               : "no solver uses it";
}

static void note_refusal(Arena *arena, Strings *notes, const Upload *upload) {
    add_note(arena, notes, "%s was refused: %s", upload->shown, upload->refusal);
}

static Strings unused_files(const Intake *intake, const Work *work) {
    Arena *arena = work->arena;
    Strings notes = {0};
    FOR_EACH(piece, &work->pieces) {
        if (piece->upload.has_raw_name) {
            add_note(arena, &notes, "the name %s is not UTF-8: --encoding names its encoding",
                     piece->upload.shown);
        }
        if (piece->upload.refusal) {
            note_refusal(arena, &notes, &piece->upload);
        } else if (!piece->is_used) {
            add_note(arena, &notes, "%s was not used: %s", piece->upload.shown,
                     why_unused(intake, work, piece));
        }
    }
    FOR_EACH(upload, &work->others) {
        if (upload->refusal && !upload->is_folder) {
            note_refusal(arena, &notes, upload);
        } else {
            add_note(arena, &notes, "%s was not used: %s", upload->shown,
                     upload->refusal ? upload->refusal : "it is not a source file");
        }
    }
    strings_sort_unique(&notes);
    return notes;
}

static void note_unused_files(const Intake *intake, const Work *work, Strings *notes) {
    Strings all = unused_files(intake, work);
    for (size_t i = 0; i < all.count && i < LISTED_FILE_LIMIT; i++) {
        LIST_PUSH(intake->arena, notes, text_copy(intake->arena, text_of(all.items[i])));
    }
    if (all.count > LISTED_FILE_LIMIT) {
        add_note(intake->arena, notes, "%zu more files were not used",
                 all.count - LISTED_FILE_LIMIT);
    }
}

static Student student_of(Arena *arena, const Pairing *pairing, const Roster *roster) {
    Student student = {.name = pairing->row ? pairing->row->student : pairing->owner->name};
    student.name = text_copy(arena, text_of(student.name));
    for (size_t i = 0; i < roster->columns.count; i++) {
        STRINGS_ADD(arena, &student.details, pairing->row ? pairing->row->details.items[i] : "");
    }
    if (roster->path && !pairing->row) {
        add_note(arena, &student.notes, "%s is not on the roster", student.name);
    }
    if (pairing->is_loose) {
        add_note(arena, &student.notes, "the files were handed in as %s", pairing->owner->name);
    }
    if (pairing->owner && pairing->owner->is_late) {
        add_note(arena, &student.notes, "the course site marks the submission as late");
    }
    return student;
}

static bool add_work(Intake *intake, const Owner *owner, Enrolment *enrolment) {
    SCOPED_ARENA(scratch);
    Work work = {.arena = &scratch, .pile = &intake->pile, .problems = &intake->keys};
    int64_t spooled = intake->pile.spooled;
    if (owner && !work_gather(&work, &owner->uploads)) {
        return false;
    }
    FOR_EACH(assignment, &intake->assignments) {
        if (!add_submission(intake, &work, assignment, enrolment)) {
            return false;
        }
    }
    note_unused_files(intake, &work, &enrolment->student.notes);
    pile_rewind(&intake->pile, spooled);
    return true;
}

static void prepare(Intake *intake, Arena *arena) {
    const IntakeOptions *options = intake->options;
    problem_keys_add(arena, &intake->keys, &options->problems);
    problem_keys_add(arena, &intake->keys, &options->other_problems);
    FOR_EACH(id, &options->problems) {
        Assignment assignment = assignment_load(arena, options->suite, *id);
        assignment.is_alone = options->problems.count == 1;
        LIST_PUSH(arena, &intake->assignments, assignment);
    }
    intake->pile.ignored = options->roster ? path_real(arena, options->roster) : NULL;
}

static bool find_owners(Intake *intake, Arena *arena, const Roster *roster, Owners *owners,
                        Class *class) {
    OwnerSearch search = {
        .pile = &intake->pile,
        .batches = intake->options->batches,
        .layouts = intake->options->layouts,
        .problems = &intake->keys,
        .has_one_problem = intake->assignments.count == 1,
    };
    FOR_EACH(row, &roster->rows) {
        LIST_PUSH(arena, &search.roster_names, row->student);
    }
    FoundOwners found;
    if (!owners_find(arena, &search, &found)) {
        return false;
    }
    *owners = found.owners;
    FOR_EACH(note, &found.notes) {
        LIST_PUSH(intake->arena, &class->notes, printable_line(intake->arena, *note));
    }
    FOR_EACH(layout, &found.layouts) {
        LIST_PUSH(intake->arena, &class->layouts, printable_line(intake->arena, *layout));
    }
    return true;
}

static int compare_enrolments(const void *a, const void *b) {
    return natural_compare(((const Enrolment *)a)->student.name,
                           ((const Enrolment *)b)->student.name);
}

static bool read_class(Intake *intake, const Roster *roster, Class *class) {
    SCOPED_ARENA(scratch);
    Owners owners;
    prepare(intake, &scratch);
    if (!find_owners(intake, &scratch, roster, &owners, class)) {
        return false;
    }
    strings_add_all(intake->arena, &class->notes, &roster->notes);
    Pairings pairings = roster_pair(&scratch, roster, &owners);
    FOR_EACH(pairing, &pairings) {
        Enrolment enrolment = {.student = student_of(intake->arena, pairing, roster)};
        if (!add_work(intake, pairing->owner, &enrolment)) {
            return false;
        }
        LIST_PUSH(intake->arena, &class->enrolments, enrolment);
    }
    if (class->enrolments.count) {
        qsort(class->enrolments.items, class->enrolments.count, sizeof(Enrolment),
              compare_enrolments);
    }
    return true;
}

bool intake_read(Arena *arena, const IntakeOptions *options, Class *class, ExitCode *code,
                 Error *error) {
    Intake intake = {.arena = arena, .options = options, .pile.spool = -1, .error = error};
    Roster roster = {0};
    *class = (Class){0};
    bool is_read = (!options->roster || roster_read(arena, options->roster, &roster, error)) &&
                   pile_start(&intake.pile, options->scratch, error) &&
                   read_class(&intake, &roster, class);
    class->roster_columns = roster.columns;
    *code = intake.pile.is_machines_fault ? EXIT_JUDGE_FAULT : EXIT_BAD_INPUT;
    fd_close(&intake.pile.spool);
    return is_read;
}
