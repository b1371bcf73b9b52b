#include "grade/earlier_grade.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"
#include "results/results_reader.h"
#include "results/score.h"

/* The real path of each batch, followed by a NUL. */
#define BATCH_LIST OUTPUT_STATE "/batches"

enum {
    MOST_STUDENTS_NAMED = 5
};

typedef struct Regrade {
    Arena *arena;
    const Grading *grading;
    const char *folder;       /* as it was typed */
    const char *how_to_reset; /* the end of each refusal */
    Results earlier;
    Strings earlier_batches; /* none if they are not known */
    Strings batches;
    Error *error;
} Regrade;

static Strings real_batches(Arena *arena, const Grading *grading) {
    Strings paths = {0};
    FOR_EACH(batch, &grading->batches) {
        LIST_PUSH(arena, &paths, path_resolve(arena, *batch));
    }
    return paths;
}

OutputFile earlier_grade_record(const Grading *grading) {
    Buffer list = {.arena = grading->arena};
    Strings paths = real_batches(grading->arena, grading);
    FOR_EACH(path, &paths) {
        buffer_add(&list, (Text){*path, strlen(*path) + 1});
    }
    return (OutputFile){BATCH_LIST, buffer_text(&list)};
}

static Strings read_batch_list(Arena *arena, const char *folder) {
    Strings paths = {0};
    Text list = {0};
    file_read(arena, path_join(arena, folder, BATCH_LIST), &list, &(Error){.arena = arena});
    for (Text path; text_split(&list, '\0', &path);) {
        LIST_PUSH(arena, &paths, text_copy(arena, path));
    }
    return paths;
}

static bool is_same_source(const Regrade *regrade) {
    FOR_EACH(batch, &regrade->earlier_batches) {
        if (!strings_contain(&regrade->batches, *batch)) {
            return false;
        }
    }
    return regrade->earlier_batches.count > 0;
}

/* Saved results spell out what is not UTF-8, so both sides are compared in that form. */
static const char *cell_key(Arena *arena, const char *student, const char *problem) {
    return text_printable(arena, text_of(string_printf(arena, "%s/%s", problem, student)));
}

static Strings cells_with_work(Arena *arena, const Class *class, const Targets *targets) {
    Strings cells = {0};
    FOR_EACH(enrolment, &class->enrolments) {
        for (size_t i = 0; i < targets->count; i++) {
            if (enrolment->submissions.items[i].candidates.items->solver.path) {
                const char *key = cell_key(arena, enrolment->student.name, targets->items[i].id);
                LIST_PUSH(arena, &cells, key);
            }
        }
    }
    strings_sort(&cells);
    return cells;
}

static bool is_to_grade(const Targets *targets, const char *problem) {
    return LIST_ANY(target, targets, strcmp(target->id, problem) == 0);
}

/* The students who have work in the earlier results, and would not have all of it in the new ones.
 * Work on a problem that is not graded this time counts only with `in_any_problem`. */
static Strings students_losing_work(const Regrade *regrade, const Class *class,
                                    bool in_any_problem) {
    Arena *arena = regrade->arena;
    const Targets *targets = &regrade->grading->targets;
    Strings cells = cells_with_work(arena, class, targets);
    Strings students = {0};
    FOR_EACH(run, &regrade->earlier.runs) {
        if (run->student && run->solver && (in_any_problem || is_to_grade(targets, run->problem)) &&
            !strings_search(&cells, cell_key(arena, run->student, run->problem))) {
            LIST_PUSH(arena, &students, run->student);
        }
    }
    strings_sort_unique(&students);
    return students;
}

static bool check_added_batches(const Regrade *regrade) {
    const Strings *earlier = &regrade->earlier_batches;
    const char *submissions = path_resolve(regrade->arena, regrade->grading->batches.items[0]);
    if (earlier->count == 0 || strcmp(earlier->items[0], submissions) != 0) {
        return true;
    }
    FOR_EACH(batch, earlier) {
        if (!strings_contain(&regrade->batches, *batch) && path_exists(*batch)) {
            return error_set(regrade->error,
                             "the grades in %s include a later batch, which this command leaves "
                             "out; give `--add %s` again. %s",
                             regrade->folder, *batch, regrade->how_to_reset);
        }
    }
    return true;
}

/* An added batch of the earlier grade that this command leaves out and that is gone, or NULL. */
static const char *vanished_batch(const Regrade *regrade) {
    const Strings *earlier = &regrade->earlier_batches;
    for (size_t i = 1; i < earlier->count; i++) {
        if (!strings_contain(&regrade->batches, earlier->items[i]) &&
            !path_exists(earlier->items[i])) {
            return earlier->items[i];
        }
    }
    return NULL;
}

/* The command that would keep the earlier work. */
static const char *how_to_keep(const Regrade *regrade) {
    Arena *arena = regrade->arena;
    const Strings *earlier = &regrade->earlier_batches;
    const char *given = regrade->grading->batches.items[0];
    const char *vanished = vanished_batch(regrade);
    if (earlier->count == 0) {
        return string_printf(
            arena, "If this is a later batch, grade the earlier submissions again with `--add %s`",
            given);
    }
    if (vanished) {
        return string_printf(
            arena,
            "The batch %s is gone; if it was moved or renamed, give its new path with `--add`",
            vanished);
    }
    if (!path_exists(earlier->items[0])) {
        return string_printf(arena,
                             "The submissions %s are gone; if they were moved or renamed, grade "
                             "their new path, and give each later batch with `--add`",
                             earlier->items[0]);
    }
    Strings batches = {0};
    strings_add_all(arena, &batches, earlier);
    for (size_t i = 0; i < regrade->batches.count; i++) {
        if (!strings_contain(earlier, regrade->batches.items[i])) {
            LIST_PUSH(arena, &batches, regrade->grading->batches.items[i]);
        }
    }
    Strings added = {batches.items + 1, batches.count - 1};
    return string_printf(arena, "If this is a later batch, grade %s again with `--add %s`",
                         earlier->items[0], strings_join(arena, &added, " --add "));
}

static bool check_students(const Regrade *regrade, const Class *class) {
    Strings dropped = students_losing_work(regrade, class, false);
    if (dropped.count == 0 || is_same_source(regrade)) {
        return true;
    }
    return error_set(
        regrade->error,
        "the grades in %s are for work that is not in %s, and would be lost (%s). %s. %s",
        regrade->folder, strings_join(regrade->arena, &regrade->grading->batches, " or "),
        strings_join_some(regrade->arena, &dropped, "; ", MOST_STUDENTS_NAMED),
        how_to_keep(regrade), regrade->how_to_reset);
}

static bool check_shard(const Regrade *regrade) {
    const Shard *shard = regrade->grading->shard;
    return !shard || shard->count == 1 || regrade->earlier.shard ||
           error_set(regrade->error,
                     "%s has the grades of the whole class, and one shard would drop the other "
                     "students. %s",
                     regrade->folder, regrade->how_to_reset);
}

static bool check_flags(const Regrade *regrade, const Adjustments *adjustments) {
    const Results *earlier = &regrade->earlier;
    if (earlier->adjust_file && !adjustments->file.path) {
        return error_set(
            regrade->error,
            "the grades in %s have adjustments, which this command would drop; give "
            "`--adjust %s` again. To withdraw them, leave only the header in that file",
            regrade->folder, earlier->adjust_file);
    }
    if (earlier->late_percent > 0 && !adjustments->has_late_flag) {
        return error_set(regrade->error,
                         "the grades in %s have a late penalty, which this command would drop; "
                         "give `--late %s%%` again, or `--late 0%%` to withdraw it",
                         regrade->folder, points_text(regrade->arena, earlier->late_percent));
    }
    return true;
}

static bool is_other_shard(const Regrade *regrade) {
    const Shard *shard = regrade->grading->shard;
    const char *earlier = regrade->earlier.shard;
    return shard && earlier && strcmp(earlier, shard_name(regrade->arena, *shard)) != 0;
}

Results earlier_grade_read(Arena *arena, const OutputDir *output_dir) {
    const char *path = path_join(arena, output_dir->name, OUTPUT_RESULTS);
    Results results;
    if (path_is_file(path) && results_read(arena, path, &results, &(Error){.arena = arena})) {
        return results;
    }
    return (Results){0};
}

bool earlier_grade_check(const Grading *grading, const Class *class, const Results *earlier,
                         bool *leaves_work_out, Error *error) {
    SCOPED_ARENA(scratch);
    const char *folder = grading->output_dir->name;
    const char *path = path_join(&scratch, folder, OUTPUT_RESULTS);
    Regrade regrade = {
        .arena = &scratch,
        .grading = grading,
        .folder = folder,
        .how_to_reset = string_printf(
            &scratch, "To start afresh, name another --out folder or remove %s", path),
        .earlier = *earlier,
        .earlier_batches = read_batch_list(&scratch, folder),
        .batches = real_batches(&scratch, grading),
        .error = error,
    };
    if (earlier->students.count == 0) {
        return true;
    }
    *leaves_work_out =
        is_other_shard(&regrade) || students_losing_work(&regrade, class, true).count;
    return check_added_batches(&regrade) && check_students(&regrade, class) &&
           check_shard(&regrade) && check_flags(&regrade, &grading->adjustments);
}
