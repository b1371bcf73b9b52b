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

typedef struct CaseSearch {
    Arena *arena;
    CaseFiles *found;
    bool stops_at_first;
    bool is_in_hidden_folder; /* the path that --cases gave lies in a hidden folder */
    bool is_among_solvers;    /* the folder holds a solver, and so other files are expected */
    bool has_unread_file;     /* `error` names the first; the walk goes on, to find all places */
    Strings entered; /* the real paths of the top folder, and of each link followed from it */
    Error *error;
} CaseSearch;

/* A file or a folder, in the three ways that a CaseFile names it. */
typedef struct CasePath {
    const char *path;
    const char *name;
    const char *label;
} CasePath;

typedef struct AnswerFile {
    const char *stem;
    const char *name;
    struct AnswerFile *preferred; /* the one to use of those with this stem, which may be itself */
    bool is_used;
} AnswerFile;

/* One folder's answer files, sorted by stem. */
typedef LIST_OF(AnswerFile) AnswerFiles;

static CasePath path_in_folder(Arena *arena, const CasePath *folder, const char *name) {
    return (CasePath){
        .path = path_join(arena, folder->path, name),
        .name = path_join(arena, folder->name, name),
        .label = path_join(arena, folder->label, name),
    };
}

static int compare_stems(const void *a, const void *b) {
    return strcmp(((const AnswerFile *)a)->stem, ((const AnswerFile *)b)->stem);
}

/* NAME.ans comes before NAME.out. Of two that differ only in letter case, 1.ans comes before 1.ANS.
 */
static int compare_answers(const void *a, const void *b) {
    const char *name = ((const AnswerFile *)a)->name;
    const char *other = ((const AnswerFile *)b)->name;
    int order = compare_stems(a, b);
    order = order ? order : strcasecmp(name, other);
    return order ? order : strcmp(other, name);
}

static AnswerFiles list_answers(Arena *arena, const Strings *names) {
    AnswerFiles answers = {0};
    FOR_EACH(name, names) {
        FileRole role = layout_role(*name);
        if ((role == ROLE_ANSWER || role == ROLE_OUTPUT) && !layout_ignores(*name)) {
            LIST_PUSH(arena, &answers,
                      (AnswerFile){.stem = path_stem(arena, *name), .name = *name});
        }
    }
    LIST_SORT(&answers, compare_answers);
    FOR_EACH(answer, &answers) {
        bool is_first = answer == answers.items || compare_stems(answer - 1, answer) != 0;
        answer->preferred = is_first ? answer : answer[-1].preferred;
    }
    return answers;
}

/* Returns the name of the answer file for the input with this stem, or NULL. */
static const char *take_answer(const AnswerFiles *answers, const char *stem) {
    AnswerFile *found = answers->count ? bsearch(&(AnswerFile){.stem = stem}, answers->items,
                                                 answers->count, sizeof *found, compare_stems)
                                       : NULL;
    if (!found) {
        return NULL;
    }
    found->preferred->is_used = true;
    return found->preferred->name;
}

static void add_place(const CaseSearch *search, const char *path) {
    STRINGS_ADD(search->arena, &search->found->places, path_real(search->arena, path));
}

/* A text case is read only when it runs, so an unreadable file is reported here. */
static bool check_file(const CaseSearch *search, const CasePath *file) {
    if (access(file->path, R_OK) != 0) {
        return error_in_file(search->error, file->name, "cannot read it: %s", strerror(errno));
    }
    if (!path_is_file(file->path)) {
        return error_in_file(search->error, file->name, "it is not a regular file: remove it");
    }
    if (path_is_link(file->path)) {
        add_place(search, file->path);
    }
    return true;
}

static void add_file(const CaseSearch *search, const CasePath *file, const char *answer_path) {
    SCOPED_ARENA(scratch);
    Arena *arena = search->arena;
    CaseFile found = {
        .path = string_copy(arena, file->path),
        .name = string_copy(arena, file->name),
        .label = text_copy(arena, text_between(file->label, path_extension(file->label))),
        .is_json = layout_role(file->path) != ROLE_INPUT,
        .is_in_hidden_folder =
            search->is_in_hidden_folder || layout_hides_cases(path_folder(&scratch, file->label)),
        .answer_path = string_copy(arena, answer_path),
    };
    LIST_PUSH(arena, &search->found->files, found);
}

static bool add_file_of_folder(const CaseSearch *search, const CasePath *folder, const char *name,
                               const AnswerFiles *answers) {
    SCOPED_ARENA(scratch);
    CasePath file = path_in_folder(&scratch, folder, name);
    bool is_input = layout_role(name) == ROLE_INPUT;
    const char *answer_name = is_input ? take_answer(answers, path_stem(&scratch, name)) : NULL;
    CasePath answer = answer_name ? path_in_folder(&scratch, folder, answer_name) : (CasePath){0};
    if (!check_file(search, &file) || (answer_name && !check_file(search, &answer))) {
        return false;
    }
    add_file(search, &file, answer.path);
    return true;
}

static void note_unread(CaseSearch *search, const char *name, const char *remedy) {
    if (!search->has_unread_file) {
        error_in_file(search->error, name, "this file is among the cases, but is not read: %s",
                      remedy);
    }
    search->has_unread_file = true;
}

/* Checks a file that is neither an input, an answer nor JSON. */
static bool check_other_file(CaseSearch *search, const CasePath *file) {
    SCOPED_ARENA(scratch);
    const char *stem = path_stem(&scratch, file->name);
    bool has_extra_ending = layout_role(stem) != ROLE_NONE;
    if (layout_is_note(path_name(file->name)) || (search->is_among_solvers && !has_extra_ending)) {
        return true;
    }
    if (!path_exists(file->path)) {
        return check_file(search, file);
    }
    note_unread(search, file->name,
                has_extra_ending ? string_printf(&scratch, "rename it to %s, or remove it", stem)
                                 : "cases are in .json and .jsonl files, and in NAME.in with "
                                   "NAME.ans. Rename it, or move it elsewhere");
    return true;
}

static bool check_answers_are_used(CaseSearch *search, const CasePath *folder,
                                   const AnswerFiles *answers) {
    SCOPED_ARENA(scratch);
    FOR_EACH(answer, answers) {
        /* Beside a solver, a second answer is its old output, and a.out is a compiler's. */
        bool has_input = answer->preferred->is_used;
        bool is_left_over = has_input || strcmp(answer->name, "a.out") == 0;
        if (answer->is_used || (search->is_among_solvers && is_left_over)) {
            continue;
        }
        CasePath file = path_in_folder(&scratch, folder, answer->name);
        if (path_is_folder(file.path)) {
            continue;
        }
        if (!has_input) {
            return error_in_file(search->error, file.name,
                                 "this answer has no input: add %s.in beside it, or remove it",
                                 answer->stem);
        }
        note_unread(search, file.name,
                    string_printf(&scratch, "%s is the answer. Remove one of them",
                                  answer->preferred->name));
    }
    return true;
}

/* A link is not followed to cases that are found anyway, nor to a folder that contains it. */
static bool should_follow(CaseSearch *search, const CasePath *folder, const char *link) {
    const char *target = path_real(search->arena, link);
    const char *here = path_real(search->arena, folder->path);
    if (!target || !here || path_below(target, here) ||
        path_below(target, search->entered.items[0]) ||
        LIST_ANY(entered, &search->entered, path_below(*entered, target))) {
        return false;
    }
    LIST_PUSH(search->arena, &search->entered, target);
    add_place(search, target);
    return true;
}

static bool search_folder(CaseSearch *search, const CasePath *folder);

static bool visit(CaseSearch *search, const CasePath *folder, const char *name,
                  const AnswerFiles *answers) {
    SCOPED_ARENA(scratch);
    CasePath entry = path_in_folder(&scratch, folder, name);
    if (path_is_folder(entry.path)) {
        bool is_entered = !path_is_link(entry.path) || should_follow(search, folder, entry.path);
        return !is_entered || search_folder(search, &entry);
    }
    FileRole role = layout_role(name);
    if (role == ROLE_NONE) {
        return check_other_file(search, &entry);
    }
    return (role != ROLE_JSON && role != ROLE_INPUT) ||
           add_file_of_folder(search, folder, name, answers);
}

static bool list_folder(Arena *arena, const CasePath *folder, Strings *names, Error *error) {
    if (!folder_list(arena, folder->path, names, error)) {
        error->place = string_copy(error->arena, folder->name);
        return false;
    }
    return true;
}

static bool search_folder(CaseSearch *search, const CasePath *folder) {
    SCOPED_ARENA(scratch);
    Strings names;
    if (!list_folder(&scratch, folder, &names, search->error)) {
        return false;
    }
    AnswerFiles answers = list_answers(&scratch, &names);
    FOR_EACH(name, &names) {
        if (search->stops_at_first && search->found->files.count) {
            return true;
        }
        if (!layout_ignores(*name) && !visit(search, folder, *name, &answers)) {
            return false;
        }
    }
    return check_answers_are_used(search, folder, &answers);
}

static bool add_lone_input(const CaseSearch *search, const char *path, const char *name) {
    Arena *arena = search->arena;
    CasePath folder = {path_folder(arena, path), path_folder(arena, name), ""};
    Strings names;
    if (!list_folder(arena, &folder, &names, search->error)) {
        return false;
    }
    AnswerFiles answers = list_answers(arena, &names);
    if (!add_file_of_folder(search, &folder, path_name(path), &answers)) {
        return false;
    }
    const char *answer = take_answer(&answers, path_stem(arena, path));
    if (answer) {
        add_place(search, path_join(arena, folder.path, answer));
    }
    return true;
}

/* A file that is named directly is JSON whatever its extension, unless it is NAME.in. */
static bool search_root(CaseSearch *search, const char *path, const char *name) {
    add_place(search, path);
    if (path_is_folder(path)) {
        const char *real = path_real(search->arena, path);
        LIST_PUSH(search->arena, &search->entered, real ? real : path);
        return search_folder(search, &(CasePath){path, name, ""});
    }
    if (layout_role(path) == ROLE_INPUT) {
        return add_lone_input(search, path, name);
    }
    add_file(search, &(CasePath){path, name, path_name(path)}, NULL);
    return true;
}

/* The folder of --cases is hidden if its typed path says so, or its real name does, as for ".". */
static bool search_given_path(CaseSearch *search, const Target *target) {
    Arena *arena = search->arena;
    const char *path = target->cases_path;
    const char *folder = path_normal(arena, path_is_folder(path) ? path : path_folder(arena, path));
    const char *real = path_resolve(arena, folder);
    search->is_in_hidden_folder = layout_hides_cases(folder) || layout_hides_cases(path_name(real));
    FOR_EACH(solver, &target->solvers) {
        const char *file = path_real(arena, solver->path);
        search->is_among_solvers |= file && path_below(real, file);
    }
    return search_root(search, path, path);
}

/* Whether testcases/NAME starts with the id and a dot, and is not another problem's. */
static bool is_named_after(const char *name, const char *id) {
    SCOPED_ARENA(scratch);
    return text_starts_with(text_of(name), id) && name[strlen(id)] == '.' &&
           (layout_role(name) != ROLE_JSON || strcmp(path_stem(&scratch, name), id) == 0);
}

/* Files are compared by inode, since a file system may ignore letter case. */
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

static void check_files_beside(CaseSearch *search, const Suite *suite, const char *id,
                               const Strings *roots) {
    SCOPED_ARENA(scratch);
    FOR_EACH(odd, &suite->odd_case_names) {
        const char *name =
            is_named_after(*odd, id) ? path_join(&scratch, CASES_FOLDER, *odd) : NULL;
        if (name && !is_read_or_a_folder(suite, name, roots)) {
            const char *own = path_join(&scratch, CASES_FOLDER, id);
            const char *remedy = string_printf(
                &scratch, "the cases are in %s.json and under %s/. Rename it, or move it elsewhere",
                own, own);
            note_unread(search, name, remedy);
        }
    }
}

/* An import that was killed leaves a broken link as testcases/ID, which is not a fault. */
static bool check_is_folder_or_absent(CaseSearch *search, const Suite *suite, const char *id) {
    SCOPED_ARENA(scratch);
    const char *name = path_join(&scratch, CASES_FOLDER, id);
    const char *path = path_join(&scratch, suite->root, name);
    if (path_is_absent(path) || path_is_folder(path)) {
        return true;
    }
    char target[PATH_MAX] = {0};
    bool is_link = readlink(path, target, sizeof target - 1) > 0;
    return (is_link && strcmp(path_name(target), IMPORTED_CASES_FOLDER) == 0) ||
           check_other_file(search, &(CasePath){.path = path, .name = name});
}

static bool search_own_cases(CaseSearch *search, const Suite *suite, const char *id) {
    Strings roots = layout_case_roots(search->arena, suite->root, id);
    if (!LIST_ALL(name, &roots,
                  search_root(search, path_join(search->arena, suite->root, *name), *name))) {
        return false;
    }
    check_files_beside(search, suite, id, &roots);
    return check_is_folder_or_absent(search, suite, id);
}

static bool search_cases(CaseSearch search, const Suite *suite, const Target *target) {
    *search.found = (CaseFiles){0};
    if (target->is_loose) {
        return true;
    }
    bool is_searched = target->cases_path ? search_given_path(&search, target)
                                          : search_own_cases(&search, suite, target->id);
    return is_searched && !search.has_unread_file;
}

bool case_files_find(Arena *arena, const Suite *suite, const Target *target, CaseFiles *found,
                     Error *error) {
    return search_cases((CaseSearch){arena, found, .error = error}, suite, target);
}

bool case_files_exist(const Suite *suite, const Target *target) {
    SCOPED_ARENA(scratch);
    CaseFiles found;
    CaseSearch search = {&scratch, &found, .stops_at_first = true,
                         .error = &(Error){.arena = &scratch}};
    return !search_cases(search, suite, target) || found.files.count > 0;
}
