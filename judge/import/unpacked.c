#include "import/unpacked.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/archive.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

static const ArchiveLimits limits = {.bytes = (int64_t)8 << 30, .entries = 200000};

/* Every link that is made leads below `top`, and so does every path through one. */
static bool restore_link(const char *top, const RefusedEntry *entry) {
    SCOPED_ARENA(scratch);
    if (!entry->link_target) {
        return false;
    }
    const char *path = path_normal(&scratch, path_join(&scratch, top, entry->path));
    const char *target = path_normal(&scratch, path_join(&scratch, top, entry->link_target));
    const char *parent = path_folder(&scratch, path);
    return path_below(top, parent) && path_below(top, target) &&
           folder_make(parent, &(Error){.arena = &scratch}) && symlink(target, path) == 0;
}

bool unpacked_make(Arena *arena, const char *archive, Unpacked *unpacked, Error *error) {
    *unpacked = (Unpacked){0};
    char *folder = path_join(arena, temporary_folder(), "judge-import-XXXXXX");
    if (!mkdtemp(folder)) {
        return error_from_errno(error, "cannot make a folder in %s", temporary_folder());
    }
    const char *real = path_real(arena, folder);
    unpacked->folder = real ? real : folder;
    RefusedEntries refused = {0};
    if (!archive_unpack(arena, archive, unpacked->folder, limits, &refused, error)) {
        return false;
    }
    FOR_EACH(entry, &refused) {
        if (!restore_link(unpacked->folder, entry)) {
            LIST_PUSH(arena, &unpacked->refusals,
                      string_printf(arena, "%s in %s is left out: %s", entry->path, archive,
                                    entry->reason));
        }
    }
    return true;
}

void unpacked_remove(const Unpacked *unpacked) {
    SCOPED_FD folder = unpacked->folder ? tree_open(AT_FDCWD, unpacked->folder) : -1;
    if (folder >= 0) {
        tree_clear(folder);
        rmdir(unpacked->folder);
    }
}
