#include "suite/case_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "suite/layout.h"

typedef struct Walk {
    Arena *arena;
    CaseFiles *found;
    bool stops_at_first;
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

/* NAME.ans comes before NAME.out, which beside it is most likely what a solver once printed. */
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
    const char *name = answer->name;
    const Answer *end = answers->items + answers->count;
    for (; answer < end && compare_answers(answer, &wanted) == 0; answer++) {
        answer->is_used = true;
        name = layout_role(answer->name) == ROLE_ANSWER ? answer->name : name;
    }
    return name;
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
    Arena *arena = walk->arena;
    CaseFile found = {
        .path = text_copy(arena, text_of(file->path)),
        .name = text_copy(arena, text_of(file->name)),
        .label = text_copy(arena, text_between(file->label, path_extension(file->label))),
        .is_json = layout_role(file->path) != ROLE_INPUT,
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

static bool check_answers_are_used(const Walk *walk, const Place *folder, const Answers *answers) {
    SCOPED_ARENA(scratch);
    FOR_EACH(answer, answers) {
        /* a.out is what a compiler leaves. */
        if (answer->is_used || strcmp(answer->name, "a.out") == 0) {
            continue;
        }
        Place file = place_below(&scratch, folder, answer->name);
        if (!path_is_folder(file.path)) {
            return error_in_file(walk->error, file.name,
                                 "this answer has no input: add %s.in beside it, or remove it",
                                 answer->stem);
        }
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

static bool walk_target(Walk *walk, const Suite *suite, const Target *target) {
    *walk->found = (CaseFiles){0};
    if (target->cases_path) {
        return walk_root(walk, target->cases_path, target->cases_path);
    }
    Strings roots = layout_case_roots(walk->arena, suite->root, target->id);
    FOR_EACH(name, &roots) {
        if (!walk_root(walk, path_join(walk->arena, suite->root, *name), *name)) {
            return false;
        }
    }
    return true;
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
