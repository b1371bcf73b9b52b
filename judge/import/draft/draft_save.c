#include "import/draft/draft_save.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"
#include "import/draft/draft_names.h"
#include "import/draft/time_limit.h"
#include "suite/layout.h"
#include "suite/settings.h"
#include "value/json.h"

enum {
    SETTING_COLUMNS = 80
};

#define STAGE_FOLDER ".judge-import"

/* One save in progress. */
typedef struct DraftSave {
    Arena *arena;
    const char *root;
    const char *stage; /* the root of the staging suite */
    const char *id;
    const char *folder; /* problems/ID, relative to either root */
    const char *cases;  /* testcases/ID.json or testcases/ID, likewise */
    Error *error;
    bool is_disk_fault; /* the error is the disk's, and not the draft's */
} DraftSave;

/* The JSON files are laid out for a person to edit. */

/* Adds the value compactly, but with spaces between a case's named arguments. */
static void add_value(Buffer *buffer, Text value) {
    value = text_trim(value);
    if (json_kind(value) != JSON_OBJECT) {
        json_add_compact(buffer, value);
        return;
    }
    const char *separator = "";
    buffer_add_char(buffer, '{');
    Text rest = json_inside(value);
    for (Text key, member; json_take_member(&rest, &key, &member); separator = ", ") {
        buffer_printf(buffer, "%s%.*s: ", separator, TEXT_FORMAT(key));
        json_add_compact(buffer, member);
    }
    buffer_add_char(buffer, '}');
}

/* problem.json has a key on each line, and a long array has an item on each line. */
static Text draft_settings_text(Arena *arena, const Draft *draft) {
    Buffer json = {.arena = arena};
    buffer_add_char(&json, '{');
    FOR_EACH(setting, &draft->settings) {
        buffer_printf(&json, "%s\n  \"%s\": ", json.size > 1 ? "," : "", setting->key);
        if (json_kind(setting->json) != JSON_ARRAY || setting->json.size <= SETTING_COLUMNS) {
            buffer_add(&json, setting->json);
            continue;
        }
        Texts items = json_items(arena, setting->json);
        FOR_EACH(item, &items) {
            buffer_add_string(&json, item == items.items ? "[\n    " : ",\n    ");
            add_value(&json, *item);
        }
        buffer_add_string(&json, "\n  ]");
    }
    buffer_add_string(&json, "\n}\n");
    return buffer_text(&json);
}

static void add_label(Buffer *buffer, const char *key, const char *label) {
    if (label && label[0]) {
        buffer_printf(buffer, "\"%s\": %s, ", key, json_of_string(buffer->arena, label));
    }
}

/* A case file has a case on each line. */
static Text draft_cases_text(Arena *arena, const Draft *draft) {
    Buffer json = {.arena = arena};
    buffer_add_string(&json, "{\"cases\": [");
    FOR_EACH(test, &draft->cases) {
        buffer_add_string(&json, test == draft->cases.items ? "\n  {" : ",\n  {");
        add_label(&json, "name", test->name);
        add_label(&json, "group", test->group);
        buffer_add_string(&json, "\"input\": ");
        add_value(&json, test->input);
        buffer_add(&json, test->more);
        if (test->expected.size) {
            buffer_add_string(&json, ", \"expected\": ");
            add_value(&json, test->expected);
        }
        buffer_add_char(&json, '}');
    }
    buffer_add_string(&json, "\n]}\n");
    return buffer_text(&json);
}

/* Moving a problem into the suite takes two renames, since its folder and its cases lie apart, and
 * either one alone counts as a problem. To make both appear at once, the cases travel inside the
 * folder, and a link to them is made first. That link leads nowhere, and so is ignored, until one
 * rename brings the folder in. The cases then move to their own place. */

/* Where the cases lie while they travel inside the problem's folder, in the suite at `top`. */
static const char *inner_cases_path(const DraftSave *save, const char *top) {
    return string_printf(save->arena, "%s/%s/" IMPORTED_CASES_FOLDER, top, save->folder);
}

/* The link is testcases/ID even for a single ID.json, because a broken link named ID.json would
 * count as a problem. */
static const char *link_path(const DraftSave *save) {
    return string_printf(save->arena, "%s/" CASES_FOLDER "/%s", save->root, save->id);
}

static bool has_one_file(const DraftSave *save) {
    return strcmp(path_name(save->cases), save->id) != 0;
}

static bool is_linked(const DraftSave *save) {
    char target[PATH_MAX];
    ssize_t size = readlink(link_path(save), target, sizeof target);
    return size > 0 && text_is((Text){target, (size_t)size}, inner_cases_path(save, ".."));
}

/* Some file systems, such as NFS, do not support the flags of renameat2. */
static bool is_flag_unknown(void) {
    return errno == EINVAL || errno == ENOSYS;
}

/* Renames, but never over an existing file. */
static bool move(const char *from, const char *to) {
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (is_flag_unknown() && path_is_absent(to) && rename(from, to) == 0);
}

static bool move_part(const DraftSave *save, const char *part) {
    const char *to = path_join(save->arena, save->root, part);
    return folder_make(path_folder(save->arena, to), save->error) &&
           (move(path_join(save->arena, save->stage, part), to) ||
            error_from_errno(save->error, "cannot make %s", part));
}

/* Moves the cases out of the problem's folder to their own place. */
static bool unpack_cases(const DraftSave *save) {
    const char *inner = inner_cases_path(save, save->root);
    const char *place = path_join(save->arena, save->root, save->cases);
    if (has_one_file(save)) {
        return move(path_join(save->arena, inner, path_name(place)), place);
    }
    if (!is_linked(save)) {
        return move(inner, place);
    }
    return renameat2(AT_FDCWD, inner, AT_FDCWD, place, RENAME_EXCHANGE) == 0 ||
           (is_flag_unknown() && unlink(place) == 0 && move(inner, place));
}

/* Removes the inner folder and the link to it, unless they still hold cases. */
static void remove_inner_cases_and_link(const DraftSave *save) {
    const char *link = link_path(save);
    remove(inner_cases_path(save, save->root));
    if (is_linked(save) && !path_exists(link)) {
        unlink(link);
    }
}

/* Moves the staged cases into the staged problem's folder, and makes the link to where they will
 * be. */
static bool pack_cases(const DraftSave *save) {
    Arena *arena = save->arena;
    const char *cases = has_one_file(save) ? CASES_FOLDER : save->cases;
    if (rename(path_join(arena, save->stage, cases), inner_cases_path(save, save->stage)) != 0) {
        return error_from_errno(save->error, "cannot make %s", save->cases);
    }
    /* On a file system without links, the folder appears a moment before its cases. */
    return folder_make(path_join(arena, save->root, CASES_FOLDER), save->error) &&
           (symlink(inner_cases_path(save, ".."), link_path(save)) == 0 || errno != ENOSPC ||
            error_from_errno(save->error, "cannot make %s", save->cases));
}

static bool move_both(const DraftSave *save) {
    bool is_whole = pack_cases(save) && move_part(save, save->folder);
    if (is_whole && !unpack_cases(save)) {
        is_whole = error_from_errno(save->error, "cannot make %s", save->cases);
        move(path_join(save->arena, save->root, save->folder),
             path_join(save->arena, save->stage, save->folder));
    }
    remove_inner_cases_and_link(save);
    return is_whole;
}

/* Moves `parts`, which are the problem's folder, its cases or both, into the suite. On failure the
 * suite has neither. */
static bool move_into_suite(const DraftSave *save, const Strings *parts) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool is_whole = parts->count == 1 ? move_part(save, parts->items[0]) : move_both(save);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_whole;
}

/* Finishes a move that was killed halfway. Returns whether that put the cases in their place. */
static bool resume_move(const DraftSave *save) {
    bool is_released = path_is_folder(inner_cases_path(save, save->root)) && unpack_cases(save);
    remove_inner_cases_and_link(save);
    return is_released;
}

bool suite_find_or_start(Arena *arena, Suite *suite, Error *error) {
    if (!suite_find(arena, suite, error)) {
        return false;
    }
    suite->root = suite->root ? suite->root : path_real(arena, ".");
    return suite->root || error_from_errno(error, "cannot find the working directory");
}

static bool add_files(const DraftSave *save, const char *folder, const DraftFiles *files,
                      DraftFiles *all) {
    FOR_EACH(file, files) {
        const char *path = path_normal(save->arena, path_join(save->arena, folder, file->path));
        const char *below = path_below(folder, path);
        if (!below || !below[0]) {
            return error_set(save->error, "the file \"%s\" would lie outside %s", file->path,
                             folder);
        }
        LIST_PUSH(save->arena, all, {path, file->content, file->copy_of});
    }
    return true;
}

static bool sets_key(const Draft *draft, const char *key) {
    return LIST_ANY(setting, &draft->settings, text_is(text_of(setting->key), key));
}

/* Lists every file of the problem, with its path in the suite. */
static bool list_files(const DraftSave *save, const Draft *draft, DraftFiles *all) {
    Arena *arena = save->arena;
    const char *folder = save->folder;
    LIST_PUSH(arena, all,
              {path_join(arena, folder, PROBLEM_FILE), draft_settings_text(arena, draft), NULL});
    if (text_trim(draft->statement).size) {
        const char *ending = text_ends_with(draft->statement, "\n") ? "" : "\n";
        Text statement = text_insert(arena, draft->statement, draft->statement.size, ending);
        LIST_PUSH(arena, all, {path_join(arena, folder, "statement.md"), statement, NULL});
    }
    if (draft->cases.count || (!draft->case_files.count && !sets_key(draft, "tests"))) {
        const char *path =
            draft->case_files.count ? path_join(arena, save->cases, "cases.json") : save->cases;
        LIST_PUSH(arena, all, {path, draft_cases_text(arena, draft), NULL});
    }
    return add_files(save, folder, &draft->files, all) &&
           add_files(save, save->cases, &draft->case_files, all);
}

static bool read_content(Arena *arena, const DraftFile *file, Text *content, Error *error) {
    *content = file->content;
    return !file->copy_of || file_read(arena, file->copy_of, content, error);
}

static bool stage_file(DraftSave *save, const DraftFile *file) {
    SCOPED_ARENA(scratch);
    const char *path = path_join(&scratch, save->stage, file->path);
    Text content;
    if (path_exists(path)) {
        return error_set(save->error, "two files would both be %s", file->path);
    }
    if (!read_content(&scratch, file, &content, save->error)) {
        return false;
    }
    bool has_folder = folder_make(path_folder(&scratch, path), save->error);
    save->is_disk_fault = !has_folder || !file_write(path, content, save->error);
    if (has_folder && save->is_disk_fault) {
        save->error->place = file->path;
    }
    return !save->is_disk_fault;
}

/* Checks that the problem loads from the suite at `root`, and counts its cases and solvers. */
static bool load_from(const char *root, const DraftSave *save, const Draft *draft,
                      SavedProblem *saved) {
    SCOPED_ARENA(scratch);
    const char *id = save->id;
    Suite suite = {.root = root};
    Problem problem;
    bool has_cases = draft->cases.count || draft->case_files.count;
    bool is_loaded =
        has_cases ? problem_load(&scratch, &suite, &(Target){.id = id}, &(Overrides){0}, &problem,
                                 save->error)
                  : settings_load(&scratch, &suite, id, &(Overrides){0}, &problem, save->error);
    if (!is_loaded) {
        save->error->cause =
            string_printf(save->error->arena, "%s was not saved, as it would not load: %s", id,
                          save->error->cause);
        return false;
    }
    saved->case_count = problem.cases.count;
    saved->has_tests = problem_has_tests(&problem);
    saved->solver_count = LIST_COUNT(file, &draft->files,
                                     !strchr(file->path, '/') && layout_is_solver_name(file->path));
    return true;
}

static void remove_stage(const DraftSave *save) {
    SCOPED_FD stage = folder_tree_open(AT_FDCWD, save->stage);
    if (stage >= 0) {
        folder_tree_clear(stage);
    }
    remove(save->stage);
}

static bool is_in_place(const DraftSave *save, const DraftFile *file) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Text wanted;
    Text found;
    return file_read(&scratch, path_join(&scratch, save->root, file->path), &found, &ignored) &&
           read_content(&scratch, file, &wanted, &ignored) && text_equal(found, wanted);
}

/* Sets `missing` to those of the folder and the cases that the suite lacks. Returns a part of the
 * suite that has the id and differs from the draft, or NULL. */
static const char *find_taken(const DraftSave *save, const DraftFiles *files, Strings *missing) {
    bool has_cases = LIST_ANY(file, files, path_below(save->cases, file->path));
    Strings parts = STRINGS_OF(save->arena, save->folder, has_cases ? save->cases : NULL);
    FOR_EACH(part, &parts) {
        const char *path = path_join(save->arena, save->root, *part);
        if (!path_exists(path) && !path_is_link(path)) {
            LIST_PUSH(save->arena, missing, *part);
        } else if (LIST_ANY(file, files,
                            path_below(*part, file->path) && !is_in_place(save, file))) {
            return *part;
        }
    }
    Strings cases = layout_case_roots(save->arena, save->root, save->id);
    const char **other = LIST_FIND(root, &cases, !strings_contain(&parts, *root));
    return other ? *other : NULL;
}

static bool stage_time_limit(DraftSave *save, Draft draft, SavedProblem *saved) {
    Arena *arena = save->arena;
    if (!time_limit_measure(&draft, save->root, save->stage, save->id)) {
        return error_set(save->error, "%s was not saved, as the import was stopped", save->id);
    }
    saved->notes = draft.notes;
    const char *path = path_join(arena, path_join(arena, save->stage, save->folder), PROBLEM_FILE);
    save->is_disk_fault = !file_write(path, draft_settings_text(arena, &draft), save->error);
    return !save->is_disk_fault;
}

static DraftOutcome save_locked(DraftSave *save, const Draft *draft, const DraftFiles *files,
                                SavedProblem *saved) {
    bool is_resumed = resume_move(save);
    const char *taken = find_taken(save, files, &saved->paths);
    if (taken) {
        saved->is_id_taken = true;
        error_set(save->error,
                  "%s already exists, and nothing is overwritten: remove the problem first, or "
                  "choose another id with --id",
                  taken);
        return DRAFT_REFUSED;
    }
    if (is_resumed) {
        LIST_PUSH(save->arena, &saved->paths, save->cases);
        return load_from(save->root, save, draft, saved) ? DRAFT_SAVED : DRAFT_REFUSED;
    }
    if (saved->paths.count == 0) {
        return DRAFT_PRESENT;
    }
    if (!LIST_ALL(file, files, stage_file(save, file)) ||
        !load_from(save->stage, save, draft, saved) ||
        (draft->time_rule.multiplier && !stage_time_limit(save, *draft, saved))) {
        return save->is_disk_fault ? DRAFT_UNWRITTEN : DRAFT_REFUSED;
    }
    return move_into_suite(save, &saved->paths) ? DRAFT_SAVED : DRAFT_UNWRITTEN;
}

/* The importers' own notes cannot give the command, since the id is chosen after them. */
static void offer_checker(Arena *arena, const Draft *draft, const char *id, SavedProblem *saved) {
    if (sets_key(draft, "several_answers") && !sets_key(draft, "checker")) {
        Strings notes = {0};
        strings_add_all(arena, &notes, &saved->notes);
        strings_printf(arena, &notes, "to start the checker: %s",
                       problem_tool_command(arena, &(Problem){.settings_id = id}, "checker"));
        saved->notes = notes;
    }
}

DraftOutcome draft_save(Arena *arena, const Suite *suite, const char *id, const Draft *draft,
                        SavedProblem *saved, Error *error) {
    DraftSave save = {
        .arena = arena,
        .root = suite->root,
        .stage = path_join(arena, suite->root, STAGE_FOLDER),
        .id = id,
        .folder = layout_problem_folder(arena, id),
        .cases =
            string_printf(arena, CASES_FOLDER "/%s%s", id, draft->case_files.count ? "" : ".json"),
        .error = error,
    };
    DraftFiles files = {0};
    *saved = (SavedProblem){.notes = draft->notes};
    if (!draft_check_id(id, error)) {
        return DRAFT_REFUSED;
    }
    Draft own = *draft;
    if (own.time_rule.multiplier && path_exists(path_join(arena, save.root, save.folder))) {
        time_limit_reuse(&own, save.root, id);
    }
    if (!list_files(&save, &own, &files)) {
        return DRAFT_REFUSED;
    }
    /* A suite has one staging folder, so the lock makes saves take turns. */
    SCOPED_FD lock = open(suite->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (lock >= 0 && flock(lock, LOCK_EX) != 0 && errno == EINTR) {
    }
    remove_stage(&save);
    DraftOutcome end = save_locked(&save, &own, &files, saved);
    remove_stage(&save);
    offer_checker(arena, draft, id, saved);
    return end;
}
