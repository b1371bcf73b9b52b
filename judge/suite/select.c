/* Turns a command's operands into targets. With no operands, that is the whole suite. Problem ids
 * stand for those problems with their own solvers, and files are each judged on the problem that
 * they belong to. One id with files judges the files on that problem. With --cases, the solvers are
 * judged on the cases at that path. */
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "suite/case_files.h"
#include "suite/layout.h"
#include "suite/operands.h"
#include "suite/settings.h"
#include "suite/suite.h"

static bool is_same(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

/* A solver of the problem gets its name in the suite, however it was typed, and is added once. */
static void add_solver(Arena *arena, const FileOperand *typed, const char *id, Target *target) {
    SourceFile file = typed->file;
    file.is_guest = !is_same(typed->id, id);
    if (!file.is_guest) {
        file.name = typed->suite_name;
    }
    if (!LIST_ANY(earlier, &target->solvers, is_same(earlier->name, file.name))) {
        LIST_PUSH(arena, &target->solvers, file);
    }
}

static bool fail_without_problem(Arena *arena, const Suite *suite, const char *name, Error *error) {
    if (!suite->root) {
        return error_set(error,
                         "there is no suite here to hold cases for %s: give them with --cases "
                         "PATH, as in `judge run %s --cases cases.json`",
                         name, name);
    }
    const char *nearest = operands_nearest_id(arena, suite, path_stem(arena, name));
    return error_set(error,
                     "%s belongs to no problem: name one first, as in `judge run %s %s`, give "
                     "--cases PATH, or add a pattern to \"solvers\" in " SUITE_FILE,
                     name, nearest ? nearest : "ID", name);
}

static int compare_id_to_target(const void *id, const void *target) {
    return natural_compare(id, ((const Target *)target)->id);
}

/* Returns the file's own problem, or else those whose "file" it is. */
static Strings problems_of(Arena *arena, const Suite *suite, const FileOperand *typed) {
    if (typed->id || !suite->root) {
        return STRINGS_OF(arena, typed->id);
    }
    Strings ids = layout_ids(arena, suite->root);
    const char *stem = path_stem(arena, typed->file.name);
    LIST_KEEP(id, &ids, is_same(settings_peek(arena, suite, *id).file, stem));
    return ids;
}

static bool select_files(Arena *arena, const Suite *suite, const Operands *operands,
                         Targets *targets, Error *error) {
    Strings ids = {0};
    FOR_EACH(typed, &operands->files) {
        Strings own = problems_of(arena, suite, typed);
        if (!own.count) {
            return fail_without_problem(arena, suite, typed->file.name, error);
        }
        strings_add_all(arena, &ids, &own);
    }
    strings_sort_unique(&ids);
    FOR_EACH(id, &ids) {
        LIST_PUSH(arena, targets, (Target){.id = *id});
    }
    FOR_EACH(typed, &operands->files) {
        Strings own = problems_of(arena, suite, typed);
        FOR_EACH(id, &own) {
            add_solver(
                arena, typed, *id,
                bsearch(*id, targets->items, targets->count, sizeof(Target), compare_id_to_target));
        }
    }
    return true;
}

/* A kit has a problem's "file" at its top. */
static void add_kits_files(Arena *arena, const Suite *suite, Target *target) {
    const char *stem = settings_peek(arena, suite, target->id).file;
    Strings names = layout_names_in(arena, suite->root);
    FOR_EACH(name, &names) {
        if (language_of_file(*name) && is_same(stem, path_stem(arena, *name))) {
            LIST_PUSH(arena, &target->solvers,
                      {path_join(arena, suite->root, *name), *name, language_of_file(*name),
                       .is_guest = true});
        }
    }
}

static bool has_tests(const Suite *suite, const Target *target) {
    SCOPED_ARENA(scratch);
    Problem settings = settings_peek(&scratch, suite, target->id);
    return problem_has_tests(&settings);
}

/* Returns the problem `id` with the typed files as its solvers, or with its own if none were typed.
 * With files, `id` may be NULL. */
static Target target_of_id(Arena *arena, const Suite *suite, const Operands *operands,
                           const char *id) {
    Target target = {.id = id};
    FOR_EACH(typed, &operands->files) {
        add_solver(arena, typed, id, &target);
    }
    return operands->files.count ? target : suite_target(arena, suite, id);
}

static const char *stem_of_cases(Arena *arena, const char *path) {
    if (!path_is_folder(path)) {
        return path_stem(arena, path);
    }
    const char *name = path_name(path_normal(arena, path));
    const char *real = path_real(arena, path);
    return name[0] == '.' && real ? path_name(real) : name;
}

static bool check_cases_path(const char *path, const Operands *operands, Error *error) {
    if (operands->ids.count + operands->files.count == 0) {
        return error_set(error, "--cases needs solvers to judge: `judge run FILE --cases %s`",
                         path);
    }
    if (!path_exists(path)) {
        return error_from_errno(error, "cannot read the cases at %s", path);
    }
    FileRole role = path_is_folder(path) ? ROLE_NONE : layout_role(path);
    if (role == ROLE_ANSWER || role == ROLE_OUTPUT) {
        return error_set(error, "%s is an answer: give --cases its .in file, or its folder", path);
    }
    return true;
}

static Target target_with_cases(Arena *arena, const Suite *suite, const Operands *operands,
                                const char *path) {
    const char *root = suite->root;
    const char *id = operands->ids.count ? operands->ids.items[0] : stem_of_cases(arena, path);
    bool is_of_suite = operands->ids.count || (root && layout_has_problem(root, id));
    const char *settings_id = is_of_suite ? id : operands->files.items[0].id;
    /* Files lend their problem's settings only if they all belong to the same one. */
    if (!is_of_suite && !LIST_ALL(typed, &operands->files, is_same(typed->id, settings_id))) {
        settings_id = NULL;
    }
    Target target = target_of_id(arena, suite, operands, settings_id);
    target.id = id;
    target.settings_id = settings_id;
    target.cases_path = path;
    return target;
}

static bool select_by_operands(Arena *arena, const Suite *suite, const Operands *operands,
                               const char *cases_path, Targets *targets, Error *error) {
    if (operands->ids.count > 1 && (operands->files.count || cases_path)) {
        return error_set(error, "%s and %s are both problems: with %s, name only one",
                         operands->ids.items[0], operands->ids.items[1],
                         cases_path ? "--cases" : "files to judge");
    }
    if (cases_path) {
        if (!check_cases_path(cases_path, operands, error)) {
            return false;
        }
        LIST_PUSH(arena, targets, target_with_cases(arena, suite, operands, cases_path));
        return true;
    }
    if (operands->ids.count) {
        FOR_EACH(id, &operands->ids) {
            LIST_PUSH(arena, targets, target_of_id(arena, suite, operands, *id));
        }
    } else if (operands->files.count) {
        return select_files(arena, suite, operands, targets, error);
    } else if (suite->root) {
        *targets = suite_targets(arena, suite);
    } else {
        return error_set(error, "there is no suite here: no folder at or above this one has "
                                "problems/, testcases/ or judge.json. Name one with -C DIR, or "
                                "judge a file without one: `judge run FILE --cases PATH`");
    }
    return true;
}

bool suite_select(Arena *arena, const Suite *suite, const Selection *selection, Targets *targets,
                  Error *error) {

    Operands operands;
    *targets = (Targets){0};
    if (!operands_read(arena, suite, &selection->words, &operands, error) ||
        !select_by_operands(arena, suite, &operands, selection->cases_path, targets, error)) {
        return false;
    }
    FOR_EACH(target, targets) {
        if (suite->is_kit && !operands.files.count) {
            add_kits_files(arena, suite, target);
        }
        target->has_cases = case_files_exist(suite, target) || has_tests(suite, target);
        LIST_KEEP(solver, &target->solvers,
                  !selection->language || solver->language == selection->language);
    }
    return true;
}
