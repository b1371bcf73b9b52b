#include "grade/output/output_dir.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"
#include "report/html/html.h"
#include "suite/layout.h"

#define RESULT_CACHE OUTPUT_STATE "/runs"

static const char about[] = "`judge grade` keeps finished work here, to resume and to regrade.\n"
                            "Remove runs/ to have everything run again.\n";

static bool lies_in(Arena *arena, const char *place, const char *parent, const char *name) {
    return place && parent &&
           path_below(path_resolve(arena, path_join(arena, parent, name)),
                      path_resolve(arena, place));
}

bool output_dir_check_place(const char *name, const char *suite_root, const char *submissions,
                            Error *error) {
    SCOPED_ARENA(scratch);
    const char *folder = path_resolve(&scratch, path_normal(&scratch, name));
    const char *harm = NULL;
    if (path_exists(folder) && !path_is_folder(folder)) {
        harm = "it is a file";
    } else if (lies_in(&scratch, folder, suite_root, PROBLEMS_FOLDER) ||
               lies_in(&scratch, folder, suite_root, CASES_FOLDER)) {
        harm = "the reports would be taken for a part of a problem";
    } else if ((submissions && strcmp(folder, path_resolve(&scratch, submissions)) == 0) ||
               lies_in(&scratch, submissions, folder, HTML_STUDENTS_FOLDER) ||
               lies_in(&scratch, submissions, folder, OUTPUT_STATE)) {
        harm = "the reports would be written among the submissions";
    }
    return !harm || error_set(error, "--out cannot be %s: %s; name another folder", name, harm);
}

bool output_dir_check_input(const char *name, const char *input, const char *noun, Error *error) {
    static const char *const written[] = {OUTPUT_RESULTS, OUTPUT_GRADES,   OUTPUT_INDEX,
                                          OUTPUT_UPLOAD,  OUTPUT_FEEDBACK, OUTPUT_STATE};
    SCOPED_ARENA(scratch);
    const char *folder = path_normal(&scratch, name);
    const char *const *lost = ROW_FIND(each, written, lies_in(&scratch, input, folder, *each));
    return !lost ||
           error_set(
               error,
               "--out cannot be %s: its %s is %s, which would be lost; give that file another name",
               name, *lost, noun);
}

const char *output_dir_name_of(Arena *arena, const OutputDir *output_dir, const char *path) {
    const char *below =
        path_below(output_dir->folder, path_resolve(arena, path_folder(arena, path)));
    return below ? path_join(arena, below, path_name(path)) : NULL;
}

bool output_dir_is_at(const char *folder) {
    SCOPED_ARENA(scratch);
    return path_is_folder(path_join(&scratch, folder, RESULT_CACHE));
}

static void remove_folder(const char *path) {
    SCOPED_FD folder = folder_tree_open(AT_FDCWD, path);
    if (folder >= 0 && folder_tree_clear(folder)) {
        rmdir(path);
    }
}

static bool make_private(const char *path, Error *error) {
    return mkdir(path, S_IRWXU) == 0 || (errno == EEXIST && path_is_folder(path)) ||
           error_from_errno(error, "cannot make the folder %s", path);
}

/* A file system that has no locks is no reason not to grade. */
static bool take_lock(Arena *arena, OutputDir *output_dir, ExitCode *code, Error *error) {
    const char *path = path_join(arena, output_dir->folder, OUTPUT_STATE "/lock");
    output_dir->lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (output_dir->lock < 0) {
        return error_from_errno(error, "cannot write in %s", output_dir->name);
    }
    if (flock(output_dir->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
        return true;
    }
    *code = EXIT_BAD_INPUT;
    fd_close(&output_dir->lock);
    return error_set(error,
                     "another `judge grade` is writing to %s; wait for it, or name another folder "
                     "with --out",
                     output_dir->name);
}

bool output_dir_renew_folder(const char *path, Error *error) {
    remove_folder(path);
    return make_private(path, error);
}

static OutputDir output_dir_at(Arena *arena, const char *name) {
    const char *folder = path_resolve(arena, name);
    return (OutputDir){
        .name = path_normal(arena, name),
        .folder = folder,
        .result_cache = path_join(arena, folder, RESULT_CACHE),
        .scratch = path_join(arena, folder, OUTPUT_STATE "/scratch"),
        .staging = path_join(arena, folder, OUTPUT_STATE "/staging"),
        .readme = path_join(arena, folder, OUTPUT_STATE "/README"),
        .lock = -1,
    };
}

bool output_dir_open(Arena *arena, const char *name, OutputDir *output_dir, ExitCode *code,
                     Error *error) {
    bool is_new = !path_exists(name);
    const char *normal = path_normal(arena, name);
    *code = EXIT_JUDGE_FAULT;
    if (!folder_make(path_join(arena, normal, OUTPUT_STATE), error)) {
        return false;
    }
    *output_dir = output_dir_at(arena, normal);
    output_dir->is_new = is_new;
    if (!take_lock(arena, output_dir, code, error)) {
        return false;
    }
    remove_folder(output_dir->staging);
    if (make_private(output_dir->result_cache, error) &&
        output_dir_renew_folder(output_dir->scratch, error) &&
        (path_exists(output_dir->readme) ||
         file_write(output_dir->readme, text_of(about), error))) {
        return true;
    }
    output_dir_close(output_dir);
    return false;
}

bool output_dir_join(Arena *arena, const char *name, const char *scratch, OutputDir *output_dir,
                     Error *error) {
    *output_dir = output_dir_at(arena, name);
    output_dir->scratch = scratch;
    return output_dir_renew_folder(scratch, error);
}

void output_dir_close(OutputDir *output_dir) {
    remove_folder(output_dir->scratch);
    if (output_dir->lock >= 0) {
        remove_folder(output_dir->staging);
    }
    fd_close(&output_dir->lock);
}
