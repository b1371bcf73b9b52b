#include "suite/case_files.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "suite/layout.h"

typedef struct Walk {
    Arena *arena;
    CaseFiles *found;
    bool stops_at_first;
    bool is_in_hidden_folder; /* the path that --cases gave is */
    bool is_among_solvers;    /* so the folder is not for cases alone */
    bool has_unread_file;     /* `error` names the first; the walk goes on, to find all places */
    Strings entered; /* the real paths of the top folder, and of each link followed from it */
    Error *error;
} Walk;

/* A file or a folder, in the three ways that a CaseFile names it. */
typedef struct Place {
    const char *path;
    const char *name;
    const char *label;
} Place;

typedef struct Answer {
    const char *stem;
    const char *name;
    bool is_used;
    const char *rival; /* the answer that was taken in its place, or NULL */
} Answer;

/* One folder's answer files, sorted by stem. */
typedef LIST_OF(Answer) Answers;

static Place place_below(Arena *arena, const Place *folder, const char *name) {
    return (Place){
        .path = path_join(arena, folder->path, name),
        .name = path_join(arena, folder->name, name),
        .label = path_join(arena, folder->label, name),
    };
}

static int compare_answers(const void *a, const void *b) {
    return strcmp(((const Answer *)a)->stem, ((const Answer *)b)->stem);
}

static Answers list_answers(Arena *arena, const Strings *names) {
    Answers answers = {0};
    FOR_EACH(name, names) {
        FileRole role = layout_role(*name);
        if ((role == ROLE_ANSWER || role == ROLE_OUTPUT) && !layout_ignores(*name)) {
            LIST_PUSH(arena, &answers, (Answer){.stem = path_stem(arena, *name), .name = *name});
        }
    }
    if (answers.count) {
        qsort(answers.items, answers.count, sizeof *answers.items, compare_answers);
    }
    return answers;
}

/* NAME.ans comes before NAME.out. */
static const char *take_answer(const Answers *answers, const char *stem) {
    Answer wanted = {.stem = stem};
    Answer *answer = answers->count ? bsearch(&wanted, answers->items, answers->count,
                                              sizeof wanted, compare_answers)
                                    : NULL;
    if (!answer) {
        return NULL;
    }
    while (answer > answers->items && compare_answers(answer - 1, &wanted) == 0) {
        answer--;
    }
    Answer *taken = answer;
    const Answer *end = answers->items + answers->count;
    Answer *past = answer;
    for (; past < end && compare_answers(past, &wanted) == 0; past++) {
        taken = layout_role(past->name) == ROLE_ANSWER ? past : taken;
    }
    for (; answer < past; answer++) {
        answer->rival = taken->name;
    }
    taken->is_used = true;
    return taken->name;
}

static void add_place(const Walk *walk, const char *path) {
    const char *real = path_real(walk->arena, path);
    if (real) {
        LIST_PUSH(walk->arena, &walk->found->places, real);
    }
}

/* Text cases are read only when they run, so a file that cannot be must show now. */
static bool check_file(const Walk *walk, const Place *file) {
    if (access(file->path, R_OK) != 0) {
        return error_in_file(walk->error, file->name, "cannot read it: %s", strerror(errno));
    }
    if (!path_is_file(file->path)) {
        return error_in_file(walk->error, file->name, "it is not a regular file: remove it");
    }
    if (path_is_link(file->path)) {
        add_place(walk, file->path);
    }
    return true;
}

static void add_file(const Walk *walk, const Place *file, const char *answer_path) {
    SCOPED_ARENA(scratch);
    Arena *arena = walk->arena;
    CaseFile found = {
        .path = text_copy(arena, text_of(file->path)),
        .name = text_copy(arena, text_of(file->name)),
        .label = text_copy(arena, text_between(file->label, path_extension(file->label))),
        .is_json = layout_role(file->path) != ROLE_INPUT,
        .is_in_hidden_folder =
            walk->is_in_hidden_folder || layout_hides_cases(path_folder(&scratch, file->label)),
        .answer_path = string_copy(arena, answer_path),
    };
    LIST_PUSH(arena, &walk->found->files, found);
}

static bool add_file_of_folder(const Walk *walk, const Place *folder, const char *name,
                               const Answers *answers) {
    SCOPED_ARENA(scratch);
    Place file = place_below(&scratch, folder, name);
    bool is_input = layout_role(name) == ROLE_INPUT;
    const char *answer_name = is_input ? take_answer(answers, path_stem(&scratch, name)) : NULL;
    Place answer = answer_name ? place_below(&scratch, folder, answer_name) : (Place){0};
    if (!check_file(walk, &file) || (answer_name && !check_file(walk, &answer))) {
        return false;
    }
    add_file(walk, &file, answer.path);
    return true;
}

static void note_unread(Walk *walk, const char *name, const char *remedy) {
    if (!walk->has_unread_file) {
        error_in_file(walk->error, name, "this file is among the cases, but is not read: %s",
                      remedy);
    }
    walk->has_unread_file = true;
}

/* For a file that is neither an input, an answer nor JSON. */
static bool check_other_file(Walk *walk, const Place *file) {
    SCOPED_ARENA(scratch);
    const char *stem = path_stem(&scratch, file->name);
    bool has_extra_ending = layout_role(stem) != ROLE_NONE;
    if (layout_is_note(path_name(file->name)) || (walk->is_among_solvers && !has_extra_ending)) {
        return true;
    }
    if (!path_exists(file->path)) {
        return check_file(walk, file);
    }
    note_unread(walk, file->name,
                has_extra_ending ? string_printf(&scratch, "rename it to %s, or remove it", stem)
                                 : "cases are in .json and .jsonl files, and in NAME.in with "
                                   "NAME.ans. Rename it, or move it elsewhere");
    return true;
}

static bool check_answers_are_used(Walk *walk, const Place *folder, const Answers *answers) {
    SCOPED_ARENA(scratch);
    FOR_EACH(answer, answers) {
        /* Beside a solver, these are what it once printed, and what a compiler left. */
        bool is_left_over = answer->rival || strcmp(answer->name, "a.out") == 0;
        if (answer->is_used || (walk->is_among_solvers && is_left_over)) {
            continue;
        }
        Place file = place_below(&scratch, folder, answer->name);
        if (path_is_folder(file.path)) {
            continue;
        }
        if (!answer->rival) {
            return error_in_file(walk->error, file.name,
                                 "this answer has no input: add %s.in beside it, or remove it",
                                 answer->stem);
        }
        note_unread(walk, file.name,
                    string_printf(&scratch, "%s is the answer. Remove one of them", answer->rival));
    }
    return true;
}

/* A link is not followed to cases that are reached anyway, nor up to a folder that holds it. */
static bool should_follow(Walk *walk, const Place *folder, const char *link) {
    const char *target = path_real(walk->arena, link);
    const char *here = path_real(walk->arena, folder->path);
    if (!target || !here || path_below(target, here) ||
        path_below(target, walk->entered.items[0])) {
        return false;
    }
    FOR_EACH(entered, &walk->entered) {
        if (path_below(*entered, target)) {
            return false;
        }
    }
    LIST_PUSH(walk->arena, &walk->entered, target);
    add_place(walk, target);
    return true;
}

static bool walk_folder(Walk *walk, const Place *folder);

static bool visit(Walk *walk, const Place *folder, const char *name, const Answers *answers) {
    SCOPED_ARENA(scratch);
    Place entry = place_below(&scratch, folder, name);
    if (path_is_folder(entry.path)) {
        bool is_entered = !path_is_link(entry.path) || should_follow(walk, folder, entry.path);
        return !is_entered || walk_folder(walk, &entry);
    }
    FileRole role = layout_role(name);
    if (role == ROLE_NONE) {
        return check_other_file(walk, &entry);
    }
    return (role != ROLE_JSON && role != ROLE_INPUT) ||
           add_file_of_folder(walk, folder, name, answers);
}

static bool list_folder(Arena *arena, const Place *folder, Strings *names, Error *error) {
    if (!folder_list(arena, folder->path, names, error)) {
        error->place = text_copy(error->arena, text_of(folder->name));
        return false;
    }
    return true;
}

static bool walk_folder(Walk *walk, const Place *folder) {
    SCOPED_ARENA(scratch);
    Strings names;
    if (!list_folder(&scratch, folder, &names, walk->error)) {
        return false;
    }
    Answers answers = list_answers(&scratch, &names);
    FOR_EACH(name, &names) {
        if (walk->stops_at_first && walk->found->files.count) {
            return true;
        }
        if (!layout_ignores(*name) && !visit(walk, folder, *name, &answers)) {
            return false;
        }
    }
    return check_answers_are_used(walk, folder, &answers);
}

static bool add_lone_input(const Walk *walk, const char *path, const char *name) {
    Arena *arena = walk->arena;
    Place folder = {path_folder(arena, path), path_folder(arena, name), ""};
    Strings names;
    if (!list_folder(arena, &folder, &names, walk->error)) {
        return false;
    }
    Answers answers = list_answers(arena, &names);
    if (!add_file_of_folder(walk, &folder, path_name(path), &answers)) {
        return false;
    }
    const char *answer_path = walk->found->files.items[walk->found->files.count - 1].answer_path;
    if (answer_path) {
        add_place(walk, answer_path);
    }
    return true;
}

/* A file that is named outright is JSON unless it is NAME.in, whatever its extension. */
static bool walk_root(Walk *walk, const char *path, const char *name) {
    add_place(walk, path);
    if (path_is_folder(path)) {
        const char *real = path_real(walk->arena, path);
        LIST_PUSH(walk->arena, &walk->entered, real ? real : path);
        return walk_folder(walk, &(Place){path, name, ""});
    }
    if (layout_role(path) == ROLE_INPUT) {
        return add_lone_input(walk, path, name);
    }
    add_file(walk, &(Place){path, name, path_name(path)}, NULL);
    return true;
}

static bool holds_a_solver(const char *folder, const Target *target) {
    SCOPED_ARENA(scratch);
    FOR_EACH(solver, &target->solvers) {
        const char *real = path_real(&scratch, solver->path);
        if (real && path_below(folder, real)) {
            return true;
        }
    }
    return false;
}

/* The folder of --cases counts as it was typed, and by its own name, since "." has none. */
static bool walk_given_path(Walk *walk, const Target *target) {
    Arena *arena = walk->arena;
    const char *path = target->cases_path;
    const char *folder = path_normal(arena, path_is_folder(path) ? path : path_folder(arena, path));
    const char *real = path_resolve(arena, folder);
    walk->is_in_hidden_folder = layout_hides_cases(folder) || layout_hides_cases(path_name(real));
    walk->is_among_solvers = holds_a_solver(real, target);
    return walk_root(walk, path, path);
}

/* Whether testcases/NAME starts with the id and a dot, and is not another problem's. */
static bool is_named_after(const char *name, const char *id) {
    SCOPED_ARENA(scratch);
    return text_starts_with(text_of(name), id) && name[strlen(id)] == '.' &&
           (layout_role(name) != ROLE_JSON || strcmp(path_stem(&scratch, name), id) == 0);
}

/* Where letter case does not tell files apart, a root may be spelled otherwise than it is listed.
 */
static bool is_read_or_a_folder(const Suite *suite, const char *name, const Strings *roots) {
    SCOPED_ARENA(scratch);
    struct stat file;
    if (stat(path_join(&scratch, suite->root, name), &file) != 0) {
        return false;
    }
    FOR_EACH(root, roots) {
        struct stat read;
        if (stat(path_join(&scratch, suite->root, *root), &read) == 0 &&
            read.st_dev == file.st_dev && read.st_ino == file.st_ino) {
            return true;
        }
    }
    return S_ISDIR(file.st_mode);
}

static void check_files_beside(Walk *walk, const Suite *suite, const char *id,
                               const Strings *roots) {
    SCOPED_ARENA(scratch);
    FOR_EACH(odd, &suite->odd_case_names) {
        const char *name =
            is_named_after(*odd, id) ? path_join(&scratch, CASES_FOLDER, *odd) : NULL;
        if (name && !is_read_or_a_folder(suite, name, roots)) {
            note_unread(walk, name,
                        string_printf(&scratch,
                                      "the cases are in " CASES_FOLDER
                                      "/%s.json and under " CASES_FOLDER
                                      "/%s/. Rename it, or move it elsewhere",
                                      id, id));
        }
    }
}

/* An import that was cut short leaves a link to its hidden folder, which is no fault. */
static bool check_is_folder_or_absent(Walk *walk, const Suite *suite, const char *id) {
    SCOPED_ARENA(scratch);
    const char *name = path_join(&scratch, CASES_FOLDER, id);
    const char *path = path_join(&scratch, suite->root, name);
    if (path_is_absent(path) || path_is_folder(path)) {
        return true;
    }
    char target[PATH_MAX] = {0};
    bool is_link = readlink(path, target, sizeof target - 1) > 0;
    return (is_link && strcmp(path_name(target), IMPORTED_CASES_FOLDER) == 0) ||
           check_other_file(walk, &(Place){.path = path, .name = name});
}

static bool walk_own_cases(Walk *walk, const Suite *suite, const char *id) {
    Strings roots = layout_case_roots(walk->arena, suite->root, id);
    FOR_EACH(name, &roots) {
        if (!walk_root(walk, path_join(walk->arena, suite->root, *name), *name)) {
            return false;
        }
    }
    check_files_beside(walk, suite, id, &roots);
    return check_is_folder_or_absent(walk, suite, id);
}

static bool walk_target(Walk *walk, const Suite *suite, const Target *target) {
    *walk->found = (CaseFiles){0};
    bool is_walked = target->cases_path ? walk_given_path(walk, target)
                                        : walk_own_cases(walk, suite, target->id);
    return is_walked && !walk->has_unread_file;
}

bool case_files_find(Arena *arena, const Suite *suite, const Target *target, CaseFiles *found,
                     Error *error) {
    Walk walk = {.arena = arena, .found = found, .error = error};
    return walk_target(&walk, suite, target);
}

bool case_files_exist(const Suite *suite, const Target *target) {
    SCOPED_ARENA(scratch);
    CaseFiles found;
    Error error = {.arena = &scratch};
    Walk walk = {.arena = &scratch, .found = &found, .stops_at_first = true, .error = &error};
    return !walk_target(&walk, suite, target) || found.files.count > 0;
}
