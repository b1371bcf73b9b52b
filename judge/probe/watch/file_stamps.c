#include "probe/watch/file_stamps.h"

#include <sys/stat.h>

#include "base/digest.h"
#include "base/path.h"
#include "engine/build/solver_sources.h"
#include "suite/case_files.h"
#include "suite/layout.h"
#include "suite/settings.h"

enum {
    STAMP_DIGITS = 32
};

static void add_folder(FileStamper *stamper, const char *folder) {
    Strings *folders = &stamper->folders;
    if (!folders->count || !text_is(text_of(folder), folders->items[folders->count - 1])) {
        LIST_PUSH(stamper->arena, folders, string_copy(stamper->arena, folder));
    }
}

/* Adds a folder and those below it. Links are not followed: a file that is reached through one adds
 * its own folder. */
static void add_tree(FileStamper *stamper, const char *folder) {
    SCOPED_ARENA(scratch);
    add_folder(stamper, folder);
    Strings names = layout_names_in(&scratch, folder);
    FOR_EACH(name, &names) {
        const char *path = path_join(&scratch, folder, *name);
        if (path_is_folder(path) && !path_is_link(path)) {
            add_tree(stamper, path);
        }
    }
}

void stamper_add_suite(FileStamper *stamper) {
    const Suite *suite = stamper->suite;
    if (!suite->root) {
        add_folder(stamper, ".");
    } else if (suite->solver_patterns.count) {
        add_tree(stamper, suite->root);
    } else {
        add_folder(stamper, suite->root);
        add_tree(stamper, path_join(stamper->arena, suite->root, PROBLEMS_FOLDER));
        add_tree(stamper, path_join(stamper->arena, suite->root, CASES_FOLDER));
    }
}

/* `path` may be NULL, or name a file that is not there. */
static void stamp_file(FileStamper *stamper, Digest *digest, const char *path) {
    if (!path) {
        return;
    }
    SCOPED_ARENA(scratch);
    struct stat status = {0};
    stat(path, &status);
    const int64_t facts[] = {
        (int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
        status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
    };
    digest_add_string(digest, path);
    digest_add(digest, (Text){(const char *)facts, sizeof facts});
    add_folder(stamper, path_folder(&scratch, path));
    const char *real = path_is_link(path) ? path_real(&scratch, path) : NULL;
    if (real) {
        add_folder(stamper, path_folder(&scratch, real));
    }
}

static void stamp_source(FileStamper *stamper, Digest *digest, const SourceFile *file) {
    if (!file->path) {
        return;
    }
    SCOPED_ARENA(scratch);
    Source source = {0};
    stamp_file(stamper, digest, file->path);
    source_load(&scratch, file, &source);
    const char *folder = path_folder(&scratch, file->path);
    FOR_EACH(local, &source.locals) {
        stamp_file(stamper, digest, path_join(&scratch, folder, local->name));
    }
}

const char *stamper_stamp_source(FileStamper *stamper, const SourceFile *file) {
    Digest digest = digest_start();
    stamp_source(stamper, &digest, file);
    return digest_finish(stamper->arena, &digest, STAMP_DIGITS);
}

static void stamp_cases(FileStamper *stamper, Digest *digest, const Target *target) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = &scratch};
    CaseFiles found;
    if (!case_files_find(&scratch, stamper->suite, target, &found, &error)) {
        digest_add_string(digest, error_describe(&scratch, &error));
    }
    if (target->cases_path && path_is_folder(target->cases_path)) {
        add_tree(stamper, target->cases_path);
    }
    FOR_EACH(file, &found.files) {
        stamp_file(stamper, digest, file->path);
        stamp_file(stamper, digest, file->answer_path);
    }
}

/* Settings that do not load are returned zeroed. Their error is stamped, because a change to
 * another file may fix it, such as adding the checker that they name. */
static Problem stamp_settings(Arena *arena, FileStamper *stamper, Digest *digest,
                              const Target *target) {
    const char *root = stamper->suite->root;
    const char *id = target->cases_path ? target->settings_id : target->id;
    if (root) {
        stamp_file(stamper, digest, path_join(arena, root, SUITE_FILE));
    }
    if (root && id) {
        const char *folder = path_join(arena, root, layout_problem_folder(arena, id));
        stamp_file(stamper, digest, path_join(arena, folder, PROBLEM_FILE));
    }
    Error error = {.arena = arena};
    Problem settings = {0};
    if (!settings_load(arena, stamper->suite, id, stamper->overrides, &settings, &error)) {
        digest_add_string(digest, error_describe(arena, &error));
        return (Problem){0};
    }
    return settings;
}

ProblemStamps stamper_stamp_problem(FileStamper *stamper, const Target *target) {
    SCOPED_ARENA(scratch);
    Digest digest = digest_start();
    Problem settings = stamp_settings(&scratch, stamper, &digest, target);
    stamp_source(stamper, &digest, &settings.checker);
    stamp_source(stamper, &digest, &settings.interactor);
    FOR_EACH(given, &settings.support) {
        stamp_file(stamper, &digest, given->path);
    }
    stamp_cases(stamper, &digest, target);
    return (ProblemStamps){
        .judging = digest_finish(stamper->arena, &digest, STAMP_DIGITS),
        .reference = stamper_stamp_source(stamper, &settings.reference),
    };
}
