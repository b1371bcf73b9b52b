#include "suite/operands.h"

#include <string.h>

#include "base/path.h"
#include "suite/layout.h"

enum {
    SHORTEST_PART_OF_AN_ID = 3
};

/* Returns the path relative to the suite, or NULL if it lies elsewhere. A link inside the suite
 * keeps its own name, wherever it leads. */
static const char *name_in_suite(Arena *arena, const char *root, const char *path) {
    const char *real = path_real(arena, path);
    const char *here = path_real(arena, ".");
    if (!root || !real || !here) {
        return NULL;
    }
    const char *plain = path_normal(arena, path_join(arena, here, path));
    const char *reached = path_real(arena, plain);
    if (path_below(root, plain) && reached && strcmp(reached, real) == 0) {
        return path_below(root, plain);
    }
    return path_below(root, real);
}

static bool is_id(Arena *arena, const Suite *suite, const char *operand) {
    if (!suite->root || operand[0] == '\0' || strchr(operand, '/') || layout_ignores(operand)) {
        return false;
    }
    return layout_has_problem(suite->root, operand) ||
           (!path_exists(operand) && suite_target(arena, suite, operand).solvers.count > 0);
}

/* Returns the ID in problems/ID, testcases/ID or testcases/ID.json, as a shell completes them, or
 * NULL. */
static const char *id_of_place(Arena *arena, const char *name, bool is_folder) {
    const char *folder = path_folder(arena, name);
    bool is_among_cases = strcmp(folder, CASES_FOLDER) == 0;
    if (is_folder) {
        return is_among_cases || strcmp(folder, PROBLEMS_FOLDER) == 0 ? path_name(name) : NULL;
    }
    return is_among_cases && layout_role(name) == ROLE_JSON ? path_stem(arena, name) : NULL;
}

const char *operands_nearest_id(Arena *arena, const Suite *suite, const char *operand) {
    if (!suite->root) {
        return NULL;
    }
    Strings ids = layout_ids(arena, suite->root);
    const char *nearest = strings_nearest(&ids, text_of(operand));
    if (nearest || strlen(operand) < SHORTEST_PART_OF_AN_ID) {
        return nearest;
    }
    FOR_EACH(id, &ids) {
        if (strcasestr(*id, operand) && (!nearest || strlen(*id) < strlen(nearest))) {
            nearest = *id;
        }
    }
    return nearest;
}

static bool fail_missing_file(Arena *arena, const char *operand, Error *error) {
    const char *folder = path_folder(arena, operand);
    Strings names = layout_names_in(arena, folder);
    const char *nearest = strings_nearest(&names, text_of(path_name(operand)));
    if (nearest) {
        return error_set(error, "there is no file %s: did you mean %s?", operand,
                         path_join(arena, folder, nearest));
    }
    return error_set(error, "there is no file %s", operand);
}

static bool fail_unknown(Arena *arena, const Suite *suite, const char *operand, Error *error) {
    if (strchr(operand, '/') || language_of_file(operand)) {
        return fail_missing_file(arena, operand, error);
    }
    if (!suite->root) {
        return error_set(error,
                         "\"%s\" is not a file, and there is no suite here to have such a problem: "
                         "go to the suite's folder, or name it with -C DIR",
                         operand);
    }
    const char *nearest = operands_nearest_id(arena, suite, operand);
    if (nearest) {
        return error_set(error, "there is no problem or file \"%s\": did you mean %s?", operand,
                         nearest);
    }
    return error_set(error, "there is no problem or file \"%s\": `judge list` shows the problems",
                     operand);
}

static bool add_folder(Arena *arena, const Suite *suite, const char *operand, const char *name,
                       Operands *operands, Error *error) {
    size_t count_before = operands->files.count;
    Targets targets = name ? suite_targets(arena, suite) : (Targets){0};
    FOR_EACH(target, &targets) {
        FOR_EACH(solver, &target->solvers) {
            if (name[0] == '\0' || path_below(name, solver->name)) {
                LIST_PUSH(arena, &operands->files,
                          (FileOperand){*solver, solver->name, target->id});
            }
        }
    }
    return operands->files.count > count_before ||
           error_set(error,
                     "%s is a folder that holds none of a suite's solvers: name the files in it, "
                     "or give a folder of cases with --cases",
                     operand);
}

static bool add_file(Arena *arena, const Suite *suite, const char *operand, const char *path,
                     const char *name, Operands *operands, Error *error) {
    SourceFile file = {.path = path, .name = operand, .language = language_of_file(path)};
    FileOperand typed = {.file = file, .suite_name = name};
    if (!typed.file.language && layout_role(path) != ROLE_NONE) {
        return error_set(error, "%s is not a solver: to take the cases from it, write --cases %s",
                         operand, operand);
    }
    if (!typed.file.language) {
        return error_set(error, "cannot tell the language of %s: a solver's name ends in one of %s",
                         operand, layout_extensions(arena));
    }
    typed.id = name ? suite_problem_of(arena, suite, name) : NULL;
    LIST_PUSH(arena, &operands->files, typed);
    return true;
}

static bool add_operand(Arena *arena, const Suite *suite, const char *operand, Operands *operands,
                        Error *error) {
    const char *root = suite->root;
    if (is_id(arena, suite, operand)) {
        LIST_PUSH(arena, &operands->ids, operand);
        return true;
    }
    /* Reports name files from the suite's root, and those names must work in any folder. */
    const char *path = path_exists(operand) || !root ? operand : path_join(arena, root, operand);
    if (operand[0] == '\0' || !path_exists(path)) {
        return fail_unknown(arena, suite, operand, error);
    }
    const char *name = name_in_suite(arena, root, path);
    const char *id = name ? id_of_place(arena, name, path_is_folder(path)) : NULL;
    if (id) {
        LIST_PUSH(arena, &operands->ids, id);
        return true;
    }
    return path_is_folder(path) ? add_folder(arena, suite, operand, name, operands, error)
                                : add_file(arena, suite, operand, path, name, operands, error);
}

bool operands_read(Arena *arena, const Suite *suite, const Strings *typed, Operands *operands,
                   Error *error) {
    *operands = (Operands){0};
    bool are_read = LIST_ALL(operand, typed, add_operand(arena, suite, *operand, operands, error));
    strings_sort_unique(&operands->ids);
    return are_read;
}
