#include "probe/regress/git_history.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"
#include "process/spawn.h"

enum {
    SHORT_COMMIT_DIGITS = 7
};

typedef struct Git {
    Arena *arena;
    Strings command; /* the arguments that come before a subcommand */
    Error *error;
} Git;

#define GIT(git, output, ...) run_git(git, output, (const char *const[]){__VA_ARGS__, NULL})

static bool run_git(const Git *git, Text *output, const char *const *arguments) {
    Strings command = {0};
    strings_add_all(git->arena, &command, &git->command);
    strings_add_array(git->arena, &command, arguments);
    return spawn_output(git->arena, &command, output, git->error);
}

/* `index` is a file to use in place of git's own, or NULL. */
static bool find_git(Git *git, const Suite *suite, const char *index) {
    const char *program = program_find(git->arena, getenv("PATH"), "git");
    if (!program) {
        return error_set(git->error, "git was not found; install it with: apt install git");
    }
    if (index) {
        STRINGS_ADD(git->arena, &git->command, "/usr/bin/env",
                    string_printf(git->arena, "GIT_INDEX_FILE=%s", index));
    }
    STRINGS_ADD(git->arena, &git->command, program, "--no-optional-locks", "-C", suite->root);
    return true;
}

static bool fail_without_base(const Git *git, const char *revision, const char *otherwise) {
    Text answer;
    if (GIT(git, &answer, "rev-parse", "--is-shallow-repository") &&
        text_is(text_trim(answer), "true")) {
        return error_set(
            git->error,
            "this clone is shallow, and does not reach back to where it parted from %s: "
            "run `git fetch --unshallow` and fetch that branch, or in CI check out "
            "with fetch-depth: 0",
            revision);
    }
    return error_set(git->error, "%s %s", otherwise, revision);
}

static bool find_base(const Git *git, const char *revision, GitHistory *history) {
    Arena *arena = git->arena;
    Text head;
    Text named;
    Text base;
    if (!GIT(git, &head, "rev-parse", "--git-dir")) {
        return error_set(git->error, "regress compares with a git commit, but %s",
                         git->error->cause);
    }
    if (!GIT(git, &head, "rev-parse", "--verify", "--quiet", "HEAD")) {
        return error_set(git->error,
                         "there is no commit to compare with yet: commit the solvers first");
    }
    if (!GIT(git, &named, "rev-parse", "--verify", "--quiet", "--end-of-options",
             string_printf(arena, "%s^{commit}", revision))) {
        return fail_without_base(git, revision, "git knows no commit named");
    }
    if (!GIT(git, &base, "merge-base", text_copy(arena, text_trim(named)), "HEAD")) {
        return fail_without_base(git, revision, "HEAD shares no history with");
    }
    history->commit = text_copy(arena, text_trim(base));
    const char *relation = text_equal(base, named) ? "" : "the merge base with ";
    history->since = string_printf(arena, "%s%s (%.*s)", relation, revision, SHORT_COMMIT_DIGITS,
                                   history->commit);
    return true;
}

/* Each change is a status and a path, or two paths for a rename. Each of them ends in NUL. */
static void read_changes(Arena *arena, Text listing, GitHistory *history) {
    for (Text status, path;
         text_split(&listing, '\0', &status) && text_split(&listing, '\0', &path);) {
        Text new_path;
        STRINGS_ADD(arena, &history->changed, path.data);
        if (text_starts_with(status, "R") && text_split(&listing, '\0', &new_path)) {
            STRINGS_ADD(arena, &history->changed, new_path.data);
            LIST_PUSH(arena, &history->renames, (GitRename){path.data, new_path.data});
        }
    }
}

bool git_history_open(Arena *arena, const Suite *suite, const char *revision, GitHistory *history,
                      Error *error) {
    *history = (GitHistory){0};
    Git git = {.arena = arena, .error = error};
    Text tracked;
    Text untracked;
    /* `git diff` would write to the index, to refresh it. */
    if (!find_git(&git, suite, NULL) || !find_base(&git, revision, history) ||
        !GIT(&git, &tracked, "diff-index", "--name-status", "--find-renames", "--relative", "-z",
             history->commit) ||
        !GIT(&git, &untracked, "ls-files", "--others", "--exclude-standard", "-z")) {
        return false;
    }
    read_changes(arena, tracked, history);
    for (Text path; text_split(&untracked, '\0', &path);) {
        STRINGS_ADD(arena, &history->changed, path.data);
    }
    strings_sort_unique(&history->changed);
    return true;
}

static bool is_unchanged(const char *old_path, const char *new_path) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Text old;
    Text new;
    return file_read(&scratch, old_path, &old, &ignored) &&
           file_read(&scratch, new_path, &new, &ignored) && text_equal(old, new);
}

bool git_history_check_out(Arena *arena, const Suite *suite, GitHistory *history, Error *error) {
    const char *made = mkdtemp(path_join(arena, temporary_folder(), "judge-old-XXXXXX"));
    if (!made) {
        return error_from_errno(error, "cannot make a folder in %s", temporary_folder());
    }
    history->folder = path_real(arena, made);
    Git git = {.arena = arena, .error = error};
    Text prefix;
    Text ignored;
    const char *destination = string_printf(arena, "--prefix=%s/tree/", history->folder);
    if (!find_git(&git, suite, path_join(arena, history->folder, "index")) ||
        !GIT(&git, &prefix, "rev-parse", "--show-prefix") ||
        !GIT(&git, &ignored, "read-tree", "--no-sparse-checkout", history->commit) ||
        !GIT(&git, &ignored, "checkout-index", "--all", destination)) {
        return false;
    }
    prefix.size -= prefix.size > 0;
    const char *root = string_printf(arena, "%s/tree/%.*s", history->folder, TEXT_FORMAT(prefix));
    if (!folder_make(root, error)) {
        return false;
    }
    /* A fault in the old judge.json only leaves the old suite without its settings. */
    suite_open(arena, path_real(arena, root), &history->old, error);
    history->old.work_tree = suite->root;
    /* Git lists a file that was only touched as changed, until its index is refreshed. */
    LIST_KEEP(path, &history->changed,
              !is_unchanged(path_join(arena, history->old.root, *path),
                            path_join(arena, suite->root, *path)));
    return true;
}

void git_history_close(GitHistory *history) {
    SCOPED_FD folder = history->folder ? folder_tree_open(AT_FDCWD, history->folder) : -1;
    if (folder >= 0 && folder_tree_clear(folder)) {
        rmdir(history->folder);
    }
    history->folder = NULL;
}

SourceFile *git_history_find(Arena *arena, const GitHistory *history, const SourceFile *file) {
    const char *name = file->name;
    FOR_EACH(rename, &history->renames) {
        name = strcmp(rename->to, file->name) == 0 ? rename->from : name;
    }
    SourceFile *old = ARENA_NEW(arena, SourceFile);
    *old = (SourceFile){
        .path = path_join(arena, history->old.root, name),
        .name = string_printf(arena, "%s@%.*s", name, SHORT_COMMIT_DIGITS, history->commit),
        .language = language_of_file(name),
        .is_guest = true,
    };
    return old->language && path_is_file(old->path) ? old : NULL;
}
