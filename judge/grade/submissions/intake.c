/* The pile lists what was handed in, its owners are found and paired with the roster, and then each
 * student's work is opened in turn: a solver is chosen for each problem, and copied out. */
#include "grade/submissions/intake.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "grade/roster/batch_merge.h"
#include "grade/roster/feedback_zip.h"
#include "grade/submissions/unmatched.h"

typedef struct Intake {
    Arena *arena;
    const IntakeOptions *options;
    Pile pile;
    ProblemKeys keys;
    Assignments assignments;
    CopyFolder copies;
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

static Student student_of(Arena *arena, const Pairing *pairing, const Roster *roster) {
    Student student = {
        .name = string_copy(arena, pairing->student),
        .feedback_name = feedback_name(arena, roster, pairing),
    };
    for (size_t i = 0; i < roster->columns.count; i++) {
        STRINGS_ADD(arena, &student.details, pairing->row ? pairing->row->details.items[i] : "");
    }
    if (roster->path && !pairing->row) {
        add_note(arena, &student.notes, "%s is not on the roster", pairing->owner->name);
    }
    if (pairing->is_loose && pairing->row) {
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
    work.site = owner ? owner->site : SITE_NONE;
    if ((owner && !work_gather(&work, &owner->uploads)) ||
        !submissions_read(intake->arena, &work, &intake->assignments, &intake->copies,
                          &enrolment->submissions, &enrolment->student)) {
        return false;
    }
    pile_rewind(&intake->pile, spooled);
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
    intake->pile.ignored = options->roster ? path_real(arena, options->roster) : NULL;
}

static bool find_owners(Intake *intake, Arena *arena, const Roster *roster, FoundOwners *found,
                        Class *class) {
    OwnerSearch search = {
        .pile = &intake->pile,
        .batches = intake->options->batches,
        .layouts = intake->options->layouts,
        .problems = &intake->keys,
        .has_one_problem = intake->assignments.count == 1,
    };
    FOR_EACH(row, &roster->rows) {
        STRINGS_ADD(arena, &search.roster_names, row->student, row->plain_name, row->reversed_name);
        strings_add_all(arena, &search.roster_names, &row->other_ids);
    }
    if (!owners_find(arena, &search, found)) {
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

static Enrolment enrolment_of(Arena *arena, const Pairing *pairing, const Roster *roster,
                              const Strings *unmatched) {
    Strings own = unmatched_naming(arena, unmatched, pairing);
    const char *doubt = string_copy(arena, pairing->doubt);
    return (Enrolment){
        .student = student_of(arena, pairing, roster),
        .doubt = doubt ? doubt : unmatched_doubt(arena, &own),
        .doubt_if_missing =
            pairing->may_lack_work ? doubt : unmatched_doubt(arena, own.count ? &own : unmatched),
    };
}

static bool read_class(Intake *intake, const Roster *roster, Class *class) {
    SCOPED_ARENA(scratch);
    FoundOwners found;
    Pairings pairings;
    prepare(intake, &scratch);
    if (!find_owners(intake, &scratch, roster, &found, class) ||
        !joining_pair(&scratch, roster, &found.batches, &pairings, intake->error)) {
        return false;
    }
    strings_add_all(intake->arena, &class->notes, &roster->notes);
    FOR_EACH(pairing, &pairings) {
        Enrolment enrolment = enrolment_of(intake->arena, pairing, roster, &found.unmatched);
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
    *class = (Class){0};
    bool is_read = (!options->roster ||
                    roster_read(arena, options->roster, options->column, &class->roster, error)) &&
                   pile_start(&intake.pile, options->scratch, error) &&
                   read_class(&intake, &class->roster, class);
    *code = intake.pile.is_machines_fault ? EXIT_JUDGE_FAULT : EXIT_BAD_INPUT;
    fd_close(&intake.pile.spool);
    return is_read;
}
