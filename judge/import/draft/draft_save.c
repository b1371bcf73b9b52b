#include "import/draft/draft_save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "import/draft/draft_names.h"
#include "import/draft/draft_text.h"
#include "import/draft/publish.h"
#include "import/draft/time_limit.h"
#include "suite/layout.h"
#include "suite/settings.h"

#define STAGE_FOLDER ".judge-import"

bool suite_find_or_start(Arena *arena, Suite *suite, Error *error) {
    if (!suite_find(arena, suite, error)) {
        return false;
    }
    suite->root = suite->root ? suite->root : path_real(arena, ".");
    return suite->root || error_from_errno(error, "cannot find the working directory");
}

static bool add_files(const Delivery *save, const char *folder, const DraftFiles *files,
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

/* Every file, with its path in the suite. */
static bool list_files(const Delivery *save, const Draft *draft, DraftFiles *all) {
    Arena *arena = save->arena;
    const char *folder = save->folder;
    LIST_PUSH(arena, all,
              {path_join(arena, folder, PROBLEM_FILE), draft_settings_text(arena, draft), NULL});
    if (text_trim(draft->statement).size) {
        Buffer statement = {.arena = arena};
        buffer_add(&statement, draft->statement);
        buffer_add_string(&statement, text_ends_with(draft->statement, "\n") ? "" : "\n");
        LIST_PUSH(arena, all,
                  {path_join(arena, folder, "statement.md"), buffer_text(&statement), NULL});
    }
    if (draft->cases.count || !draft->case_files.count) {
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

static DraftEnd stage_file(const Delivery *save, const DraftFile *file) {
    SCOPED_ARENA(scratch);
    const char *path = path_join(&scratch, save->stage, file->path);
    Text content;
    if (path_exists(path)) {
        error_set(save->error, "two files would both be %s", file->path);
        return DRAFT_REFUSED;
    }
    if (!read_content(&scratch, file, &content, save->error)) {
        return DRAFT_REFUSED;
    }
    if (!folder_make(path_folder(&scratch, path), save->error)) {
        return DRAFT_UNWRITTEN;
    }
    if (!file_write(path, content, save->error)) {
        save->error->place = file->path;
        return DRAFT_UNWRITTEN;
    }
    return DRAFT_SAVED;
}

static bool load_from(const char *root, const Delivery *save, const Draft *draft,
                      SavedProblem *saved) {
    SCOPED_ARENA(scratch);
    const char *id = save->id;
    Suite suite = {.root = root};
    Problem problem;
    bool is_loaded =
        draft->cases.count || draft->case_files.count
            ? problem_load(&scratch, &suite, &(Target){.id = id}, &(Overrides){0}, &problem,
                           save->error)
            : settings_load(&scratch, &suite, id, &(Overrides){0}, &problem, save->error);
    if (!is_loaded) {
        save->error->cause =
            string_printf(save->error->arena, "%s was not saved, as it would not load: %s", id,
                          save->error->cause);
        return false;
    }
    saved->case_count = problem.cases.count;
    FOR_EACH(file, &draft->files) {
        saved->solver_count += !strchr(file->path, '/') && layout_is_solver_name(file->path);
    }
    return true;
}

static void remove_stage(const Delivery *save) {
    SCOPED_FD stage = tree_open(AT_FDCWD, save->stage);
    if (stage >= 0) {
        tree_clear(stage);
    }
    remove(save->stage);
}

static bool is_in_place(const Delivery *save, const DraftFile *file) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Text wanted;
    Text found;
    return file_read(&scratch, path_join(&scratch, save->root, file->path), &found, &ignored) &&
           read_content(&scratch, file, &wanted, &ignored) && text_equal(found, wanted);
}

static bool holds_its_files(const Delivery *save, const char *part, const DraftFiles *files) {
    FOR_EACH(file, files) {
        if (path_below(part, file->path) && !is_in_place(save, file)) {
            return false;
        }
    }
    return true;
}

static bool refuse_taken(const Delivery *save, const char *part) {
    return error_set(save->error,
                     "%s already exists, and nothing is overwritten: remove the problem first, or "
                     "choose another id with --id",
                     part);
}

/* A part that is there already must be what an earlier save of the same draft made. */
static bool find_missing(const Delivery *save, const DraftFiles *files, Strings *missing) {
    Strings parts = {0};
    STRINGS_ADD(save->arena, &parts, save->folder, save->cases);
    FOR_EACH(part, &parts) {
        const char *path = path_join(save->arena, save->root, *part);
        if (!path_exists(path) && !path_is_link(path)) {
            LIST_PUSH(save->arena, missing, *part);
        } else if (!holds_its_files(save, *part, files)) {
            return refuse_taken(save, *part);
        }
    }
    Strings cases = layout_case_roots(save->arena, save->root, save->id);
    FOR_EACH(root, &cases) {
        if (!strings_contain(&parts, *root)) {
            return refuse_taken(save, *root);
        }
    }
    return true;
}

static DraftEnd stage_time_limit(const Delivery *save, Draft draft, SavedProblem *saved) {
    Arena *arena = save->arena;
    if (!time_limit_measure(arena, save->root, save->stage, save->id, &draft)) {
        error_set(save->error, "%s was not saved, as the import was stopped", save->id);
        return DRAFT_REFUSED;
    }
    saved->notes = draft.notes;
    const char *path = path_join(arena, path_join(arena, save->stage, save->folder), PROBLEM_FILE);
    return file_write(path, draft_settings_text(arena, &draft), save->error) ? DRAFT_SAVED
                                                                             : DRAFT_UNWRITTEN;
}

static DraftEnd save_locked(const Delivery *save, const Draft *draft, const DraftFiles *files,
                            SavedProblem *saved) {
    bool is_resumed = publish_resume(save);
    if (!find_missing(save, files, &saved->paths)) {
        saved->is_id_taken = true;
        return DRAFT_REFUSED;
    }
    if (is_resumed) {
        LIST_PUSH(save->arena, &saved->paths, save->cases);
        return load_from(save->root, save, draft, saved) ? DRAFT_SAVED : DRAFT_REFUSED;
    }
    if (saved->paths.count == 0) {
        return DRAFT_PRESENT;
    }
    FOR_EACH(file, files) {
        DraftEnd end = stage_file(save, file);
        if (end != DRAFT_SAVED) {
            return end;
        }
    }
    if (!load_from(save->stage, save, draft, saved)) {
        return DRAFT_REFUSED;
    }
    DraftEnd end =
        draft->time_rule.multiplier ? stage_time_limit(save, *draft, saved) : DRAFT_SAVED;
    if (end != DRAFT_SAVED) {
        return end;
    }
    return publish(save, &saved->paths) ? DRAFT_SAVED : DRAFT_UNWRITTEN;
}

DraftEnd draft_save(Arena *arena, const Suite *suite, const char *id, const Draft *draft,
                    SavedProblem *saved, Error *error) {
    Delivery save = {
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
    if (!id_check(id, error)) {
        return DRAFT_REFUSED;
    }
    Draft own = *draft;
    if (own.time_rule.multiplier && path_exists(path_join(arena, save.root, save.folder))) {
        time_limit_recall(arena, save.root, id, &own);
    }
    if (!list_files(&save, &own, &files)) {
        return DRAFT_REFUSED;
    }
    /* Saves take turns at the one stage. */
    SCOPED_FD lock = open(suite->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (lock >= 0 && flock(lock, LOCK_EX) != 0 && errno == EINTR) {
    }
    remove_stage(&save);
    DraftEnd end = save_locked(&save, &own, &files, saved);
    remove_stage(&save);
    return end;
}
