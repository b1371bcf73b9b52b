/* A manifest's lines are: the boot in which the files were written, or SYNCED once they are known
 * to be on the disk; their stamp; their digest; a digest of the inputs' state; and the inputs. */
#include "engine/build/cache_manifest.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"

#define SYNCED "synced"

enum {
    DIGITS = 32,
    READ_BYTES = 64 * 1024,
};

/* NULL if the files cannot be measured. */
static const char *stamp_files(Arena *arena, const char *folder, Manifest *manifest) {
    SCOPED_FD files = folder_tree_open(AT_FDCWD, path_join(arena, folder, "files"));
    FolderTreeSize size = {0};
    if (files < 0 || !folder_tree_measure(files, &size)) {
        return NULL;
    }
    manifest->bytes = size.bytes;
    return string_printf(arena, "%" PRId64 " bytes, %" PRId64 " files, stamp %" PRIu64, size.bytes,
                         size.entries, size.stamp);
}

static bool add_file(Digest *digest, const char *path, bool syncs) {
    SCOPED_FD fd = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    char piece[READ_BYTES];
    ssize_t size = -1;
    while (fd >= 0 && (size = read(fd, piece, sizeof piece)) > 0) {
        digest_add(digest, (Text){piece, (size_t)size});
    }
    return size == 0 && (!syncs || fdatasync(fd) == 0);
}

static bool add_tree(Digest *digest, const char *path, bool syncs) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Strings names = {0};
    if (!path_is_folder(path)) {
        return add_file(digest, path, syncs);
    }
    bool is_read = folder_list(&scratch, path, &names, &ignored);
    digest_add_strings(digest, &names);
    FOR_EACH(name, &names) {
        is_read = is_read && add_tree(digest, path_join(&scratch, path, *name), syncs);
    }
    return is_read;
}

/* NULL if the files cannot be read. */
static const char *digest_files(Arena *arena, const char *folder, bool syncs) {
    Digest digest = digest_start();
    return add_tree(&digest, path_join(arena, folder, "files"), syncs)
               ? digest_finish(arena, &digest, DIGITS)
               : NULL;
}

/* `inputs` has a path on each line. */
static const char *digest_inputs(Arena *arena, Text inputs) {
    Digest digest = digest_start();
    for (Text line; text_split(&inputs, '\n', &line);) {
        struct stat status;
        int64_t state[3] = {0};
        if (stat(text_copy(arena, line), &status) == 0 && S_ISREG(status.st_mode)) {
            state[0] = status.st_size;
            state[1] = status.st_ctim.tv_sec;
            state[2] = status.st_ctim.tv_nsec;
        }
        digest_add(&digest, (Text){(const char *)state, sizeof state});
    }
    return digest_finish(arena, &digest, DIGITS);
}

static bool save(const char *folder, const char *boot, const char *stamp, const char *digest,
                 Text inputs, Error *error) {
    Arena *arena = error->arena;
    const char *content = string_printf(arena, "%s\n%s\n%s\n%s\n%.*s", boot, stamp, digest,
                                        digest_inputs(arena, inputs), TEXT_FORMAT(inputs));
    return file_write(path_join(arena, folder, "manifest"), text_of(content), error);
}

bool manifest_write(Arena *arena, const char *folder, const char *boot, const Strings *inputs,
                    Manifest *manifest, Error *error) {
    const char *stamp = stamp_files(arena, folder, manifest);
    manifest->digest = stamp ? digest_files(arena, folder, false) : NULL;
    if (!manifest->digest) {
        return error_from_errno(error, "cannot read the build in %s", folder);
    }
    Text lines = text_of(strings_join(arena, inputs, "\n"));
    return save(folder, boot, stamp, manifest->digest, lines, error) ||
           error_set(error, "%s: %s", error->place, error->cause);
}

bool manifest_check(Arena *arena, const char *folder, const char *boot, Manifest *manifest) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Text rest;
    Text written_in;
    Text saved_stamp;
    Text digest;
    Text input_state;
    if (!file_read(&scratch, path_join(&scratch, folder, "manifest"), &rest, &ignored) ||
        !text_split(&rest, '\n', &written_in) || !text_split(&rest, '\n', &saved_stamp) ||
        !text_split(&rest, '\n', &digest) || !text_split(&rest, '\n', &input_state) ||
        !text_is(input_state, digest_inputs(&scratch, rest))) {
        return false;
    }
    const char *stamp = stamp_files(&scratch, folder, manifest);
    if (!stamp) {
        return false;
    }
    manifest->digest = text_copy(arena, digest);
    if (text_is(saved_stamp, stamp) && (text_is(written_in, boot) || text_is(written_in, SYNCED))) {
        return true;
    }
    const char *found = digest_files(&scratch, folder, true);
    if (!found || !text_is(digest, found)) {
        return false;
    }
    save(folder, SYNCED, stamp, found, rest, &ignored);
    return true;
}
