/* Collects a kit's files, and writes them. The kit keeps a digest of itself, which later tells
 * whether anything in its folder was changed. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"
#include "kit/kit.h"
#include "suite/layout.h"

#define DIGEST_FILE ".judge-kit"

enum {
    DIGEST_DIGITS = 32
};

void kit_add(Kit *kit, const char *name, Text content) {
    Arena *arena = kit->arena;
    if (!named_file(&kit->files, name)) {
        LIST_PUSH(arena, &kit->files,
                  {string_copy(arena, name), {text_copy(arena, content), content.size}});
    }
}

bool kit_copy(Kit *kit, const char *name, const char *path, Error *error) {
    SCOPED_ARENA(scratch);
    if (path_is_folder(path)) {
        Strings names = layout_names_in(&scratch, path);
        LIST_KEEP(each, &names, !path_is_link(path_join(&scratch, path, *each)));
        return LIST_ALL(each, &names,
                        kit_copy(kit, path_join(&scratch, name, *each),
                                 path_join(&scratch, path, *each), error));
    }
    const char *real = path_real(&scratch, path);
    if (real && strings_contain(&kit->secrets, real)) {
        return error_in_file(
            error, path,
            "the kit needs this file, but it is a reference, a generator, a hidden test or a wrong "
            "solver: move what students may see into a file of its own");
    }
    Text content;
    if (!file_read(&scratch, path, &content, error)) {
        return false;
    }
    kit_add(kit, name, content);
    return true;
}

static void digest_folder(Digest *digest, const char *folder) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Strings names = {0};
    folder_list(&scratch, folder, &names, &ignored);
    LIST_KEEP(name, &names, !text_is(text_of(*name), DIGEST_FILE));
    digest_add_strings(digest, &names);
    FOR_EACH(name, &names) {
        const char *path = path_join(&scratch, folder, *name);
        Text content = {0};
        if (path_is_folder(path) && !path_is_link(path)) {
            digest_folder(digest, path);
        } else if (path_is_file(path) && file_read(&scratch, path, &content, &ignored)) {
            digest_add(digest, content);
        }
    }
}

static Text digest_of_kit(Arena *arena, const char *folder) {
    Digest digest = digest_start();
    digest_folder(&digest, folder);
    return text_of(digest_finish(arena, &digest, DIGEST_DIGITS));
}

static void remove_folder(const char *path) {
    SCOPED_FD folder = folder_tree_open(AT_FDCWD, path);
    if (folder >= 0 && folder_tree_clear(folder)) {
        (void)remove(path);
    }
}

/* Frees the place, unless it is an empty folder, which a rename replaces. */
static bool make_way(Kit *kit, const char *folder, Error *error) {
    Arena *arena = kit->arena;
    Text saved;
    if (!file_read(arena, path_join(arena, folder, DIGEST_FILE), &saved,
                   &(Error){.arena = arena})) {
        return true;
    }
    if (text_equal(saved, digest_of_kit(arena, folder))) {
        remove_folder(folder);
        return true;
    }
    const char *kept = string_printf(arena, "%s.old", folder);
    for (size_t copy = 2; !path_is_absent(kept); copy++) {
        kept = string_printf(arena, "%s.old-%zu", folder, copy);
    }
    strings_printf(arena, &kit->notes, "the earlier kit was changed, and is kept as %s", kept);
    return rename(folder, kept) == 0 || error_from_errno(error, "cannot rename %s", folder);
}

static bool write_files(const Kit *kit, const char *top, Error *error) {
    SCOPED_ARENA(scratch);
    FOR_EACH(file, &kit->files) {
        const char *path = path_normal(&scratch, path_join(&scratch, top, file->name));
        if (!path_below(top, path)) {
            return error_set(error, "%s would lie outside the kit", file->name);
        }
        if (!folder_make(path_folder(&scratch, path), error) ||
            !file_write(path, file->content, error)) {
            return false;
        }
    }
    return file_write(path_join(&scratch, top, DIGEST_FILE), digest_of_kit(&scratch, top), error);
}

static bool move_into_place(const char *made, const char *place, const char *shown, Error *error) {
    if (rename(made, place) == 0) {
        return true;
    }
    return errno == ENOTEMPTY || errno == EEXIST
               ? error_in_file(error, shown,
                               "this folder has files, and is no kit: name a new or an empty one")
               : error_from_errno(error, "cannot make %s", shown);
}

bool kit_write(Kit *kit, const char *folder, Error *error) {
    Arena *arena = kit->arena;
    const char *place = path_resolve(arena, folder);
    char *stage = path_join(arena, path_folder(arena, place), DIGEST_FILE "-XXXXXX");
    if (!folder_make(path_folder(arena, place), error)) {
        return false;
    }
    if (!mkdtemp(stage)) {
        return error_from_errno(error, "cannot make a folder beside %s", folder);
    }
    const char *made = path_join(arena, stage, "kit");
    bool is_written = write_files(kit, made, error) && make_way(kit, place, error) &&
                      move_into_place(made, place, folder, error);
    remove_folder(stage);
    return is_written;
}
