#include "grade/earlier_grade.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"
#include "results/results_file.h"
#include "results/score.h"
#include "suite/layout.h"

/* This file has the real path of each batch, followed by a NUL. */
#define BATCH_LIST OUTPUT_STATE "/batches"

enum {
    MOST_STUDENTS_NAMED = 5
};

typedef struct Regrade {
    Arena *arena;
    Grading *grading;
    const char *folder;       /* as it was typed */
    const char *how_to_reset; /* the end of each refusal */
    Results earlier;
    Strings batches;         /* real paths, as are those of the next two */
    Strings earlier_batches; /* none if they are not known */
    Strings left_out;        /* the earlier batches that this command does not give */
    Error *error;
} Regrade;

OutputFile earlier_grade_record(const Grading *grading) {
    Buffer list = {.arena = grading->arena};
    FOR_EACH(batch, &grading->batches) {
        buffer_printf(&list, "%s%c", path_resolve(grading->arena, *batch), '\0');
    }
    return (OutputFile){BATCH_LIST, buffer_text(&list)};
}

static void read_batches(Regrade *regrade) {
    Arena *arena = regrade->arena;
    regrade->batches =
        STRINGS_FROM(arena, batch, &regrade->grading->batches, path_resolve(arena, *batch));
    Text list = {0};
    file_read(arena, path_join(arena, regrade->folder, BATCH_LIST), &list,
              &(Error){.arena = arena});
    for (Text path; text_split(&list, '\0', &path);) {
        LIST_PUSH(arena, &regrade->earlier_batches, path.data);
        if (!strings_contain(&regrade->batches, path.data)) {
            LIST_PUSH(arena, &regrade->left_out, path.data);
        }
    }
}

/* Saved results spell out what is not UTF-8, so both sides are compared in that form. */
static const char *cell_key(Arena *arena, const char *student, const char *problem) {
    return text_printable(arena, text_of(string_printf(arena, "%s/%s", problem, student)));
}

/* Returns the students who would lose work on a problem that is being graded. Work that would be
 * lost on any problem sets `leaves_work_out`. */
static Strings find_lost_work(const Regrade *regrade, const ClassWork *class) {
    Arena *arena = regrade->arena;
    Grading *grading = regrade->grading;
    Strings cells = {0};
    FOR_EACH(enrolment, &class->enrolments) {
        FOR_EACH(submission, &enrolment->submissions) {
            if (submission->candidates.items->solver.path) {
                LIST_PUSH(arena, &cells,
                          cell_key(arena, enrolment->student.name, submission->problem));
            }
        }
    }
    strings_sort(&cells);
    Strings students = {0};
    FOR_EACH(run, &regrade->earlier.runs) {
        if (run->student && run->solver &&
            !strings_search(&cells, cell_key(arena, run->student, run->problem))) {
            grading->leaves_work_out = true;
            if (LIST_ANY(target, &grading->targets, strcmp(target->id, run->problem) == 0)) {
                LIST_PUSH(arena, &students, run->student);
            }
        }
    }
    strings_sort_unique(&students);
    return students;
}

static bool check_added_batches(const Regrade *regrade) {
    const char **batch = LIST_FIND(each, &regrade->left_out, path_exists(*each));
    return !batch || strcmp(regrade->earlier_batches.items[0], regrade->batches.items[0]) != 0 ||
           error_set(regrade->error,
                     "the grades in %s include a later batch, which this command leaves "
                     "out; give `--add %s` again. %s",
                     regrade->folder, *batch, regrade->how_to_reset);
}

/* Describes the command that would keep the earlier work. */
static const char *how_to_keep(const Regrade *regrade) {
    Arena *arena = regrade->arena;
    const Strings *earlier = &regrade->earlier_batches;
    const Strings *given = &regrade->grading->batches;
    if (earlier->count == 0) {
        return string_printf(
            arena, "If this is a later batch, grade the earlier submissions again with `--add %s`",
            given->items[0]);
    }
    const char *first = earlier->items[0];
    const char **gone = LIST_FIND(each, &regrade->left_out, *each != first && !path_exists(*each));
    if (gone) {
        return string_printf(
            arena,
            "The batch %s is gone; if it was moved or renamed, give its new path with `--add`",
            *gone);
    }
    if (!path_exists(first)) {
        return string_printf(arena,
                             "The submissions %s are gone; if they were moved or renamed, grade "
                             "their new path, and give each later batch with `--add`",
                             first);
    }
    Strings added = {0};
    strings_add_all(arena, &added, &(Strings){earlier->items + 1, earlier->count - 1});
    for (size_t i = 0; i < given->count; i++) {
        if (!strings_contain(earlier, regrade->batches.items[i])) {
            LIST_PUSH(arena, &added, given->items[i]);
        }
    }
    return string_printf(arena, "If this is a later batch, grade %s again with `--add %s`", first,
                         strings_join(arena, &added, " --add "));
}

static bool check_students(const Regrade *regrade, const ClassWork *class) {
    Strings losing = find_lost_work(regrade, class);
    bool is_same_source = regrade->earlier_batches.count && !regrade->left_out.count;
    return !losing.count || is_same_source ||
           error_set(
               regrade->error,
               "the grades in %s are for work that is not in %s, and would be lost (%s). %s. %s",
               regrade->folder, strings_join(regrade->arena, &regrade->grading->batches, " or "),
               strings_join_some(regrade->arena, &losing, "; ", MOST_STUDENTS_NAMED),
               how_to_keep(regrade), regrade->how_to_reset);
}

static bool check_flags(const Regrade *regrade) {
    const Results *earlier = &regrade->earlier;
    Grading *grading = regrade->grading;
    const Shard *shard = grading->shard;
    if (shard && earlier->shard) {
        grading->leaves_work_out |= strcmp(earlier->shard, shard_name(regrade->arena, *shard)) != 0;
    } else if (shard && shard->count > 1) {
        return error_set(regrade->error,
                         "%s has the grades of the whole class, and one shard would drop the other "
                         "students. %s",
                         regrade->folder, regrade->how_to_reset);
    }
    if (earlier->adjust_file && !grading->adjustments.path) {
        return error_set(
            regrade->error,
            "the grades in %s have adjustments, which this command would drop; give "
            "`--adjust %s` again. To withdraw them, leave only the header in that file",
            regrade->folder, earlier->adjust_file);
    }
    if (earlier->late_percent > 0 && !grading->adjustments.has_late_flag) {
        return error_set(regrade->error,
                         "the grades in %s have a late penalty, which this command would drop; "
                         "give `--late %s%%` again, or `--late 0%%` to withdraw it",
                         regrade->folder, points_text(regrade->arena, earlier->late_percent));
    }
    return true;
}

bool earlier_grade_check(Grading *grading, const ClassWork *class, Error *error) {
    SCOPED_ARENA(scratch);
    Regrade regrade = {&scratch, grading, grading->output_dir->name, .error = error};
    const char *path = path_join(&scratch, regrade.folder, OUTPUT_RESULTS);
    regrade.how_to_reset =
        string_printf(&scratch, "To start afresh, name another --out folder or remove %s", path);
    /* Results that cannot be read are not as judge wrote them, so publishing will keep the file. */
    if (!path_is_file(path) ||
        !results_read(&scratch, path, &regrade.earlier, &(Error){.arena = &scratch})) {
        regrade.earlier = (Results){0};
    }
    read_batches(&regrade);
    if (regrade.earlier.students.count &&
        !(check_added_batches(&regrade) && check_students(&regrade, class) &&
          check_flags(&regrade))) {
        return false;
    }
    Strings students = STRINGS_FROM(&scratch, each, &class->enrolments, each->student.name);
    Strings problems = layout_ids(grading->arena, grading->suite->root);
    return adjustments_resolve(&grading->adjustments, &students, &problems, error) &&
           adjustments_check_signs(&grading->adjustments, &regrade.earlier, error);
}
