#include "base/folder_tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

enum {
    MEASURED_DEPTH_LIMIT = 64,
    LISTING_BYTES = 2048,
    COPY_STEP_BYTES = 1 << 30,
    COPY_MODE = 0755,
};

int folder_tree_open(int parent, const char *name) {
    return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/* This calls getdents directly, because the launcher lists its folder after every case and
 * opendir costs more. */
bool folder_tree_visit(int folder, bool (*visit)(int folder, const char *name, void *context),
                       void *context) {
    alignas(struct dirent64) char listing[LISTING_BYTES];
    lseek(folder, 0, SEEK_SET);
    for (;;) {
        ssize_t size = getdents64(folder, listing, sizeof listing);
        if (size <= 0) {
            return size == 0;
        }
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(listing + at);
            const char *name = entry->d_name;
            if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
                !visit(folder, name, context)) {
                return false;
            }
            at += entry->d_reclen;
        }
    }
}

static bool stop_at_once(int folder, const char *name, void *context) {
    (void)folder;
    (void)name;
    (void)context;
    return false;
}

bool folder_tree_is_empty(int folder) {
    return folder_tree_visit(folder, stop_at_once, NULL);
}

typedef struct TreeMeasurement {
    FolderTreeSize *size;
    int depth;
} TreeMeasurement;

static bool measure_entry(int folder, const char *name, void *context) {
    const TreeMeasurement *measurement = context;
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        return errno == ENOENT;
    }
    measurement->size->entries++;
    if (!S_ISDIR(status.st_mode)) {
        measurement->size->bytes += status.st_size;
        measurement->size->stamp +=
            (uint64_t)status.st_ctim.tv_sec + (uint64_t)status.st_ctim.tv_nsec;
        return true;
    }
    TreeMeasurement inner = {measurement->size, measurement->depth + 1};
    SCOPED_FD subfolder = folder_tree_open(folder, name);
    if (subfolder < 0) {
        return errno == ENOENT;
    }
    return inner.depth <= MEASURED_DEPTH_LIMIT &&
           (folder_tree_visit(subfolder, measure_entry, &inner) || errno == ENOENT);
}

bool folder_tree_measure(int folder, FolderTreeSize *size) {
    TreeMeasurement measurement = {size, 0};
    errno = 0;
    return folder_tree_visit(folder, measure_entry, &measurement);
}

/* Clearing never descends more than one level, so no tree is too deep for it. Deeper folders are
 * moved up to the top, and removed in a later pass. */
typedef struct TreeClearing {
    int top;
    unsigned long moved;
    bool has_advanced;
} TreeClearing;

static bool remove_or_move_up(int folder, const char *name, void *context) {
    TreeClearing *clearing = context;
    if (unlinkat(folder, name, 0) == 0) {
        clearing->has_advanced = true;
        return true;
    }
    if (errno != EISDIR) {
        return true;
    }
    fchmodat(folder, name, S_IRWXU, 0);
    char new_name[sizeof ".moved-18446744073709551615"];
    do {
        snprintf(new_name, sizeof new_name, ".moved-%lu", clearing->moved++);
    } while (faccessat(clearing->top, new_name, F_OK, AT_SYMLINK_NOFOLLOW) == 0);
    clearing->has_advanced |= renameat(folder, name, clearing->top, new_name) == 0;
    return true;
}

static bool remove_entry(int folder, const char *name, void *context) {
    TreeClearing *clearing = context;
    if (unlinkat(folder, name, 0) == 0) {
        clearing->has_advanced = true;
    } else if (errno == EISDIR) {
        fchmodat(folder, name, S_IRWXU, 0);
        SCOPED_FD subfolder = folder_tree_open(folder, name);
        folder_tree_visit(subfolder, remove_or_move_up, clearing);
        clearing->has_advanced |= unlinkat(folder, name, AT_REMOVEDIR) == 0;
    }
    return true;
}

bool folder_tree_clear(int folder) {
    TreeClearing clearing = {.top = folder, .has_advanced = true};
    while (clearing.has_advanced) {
        clearing.has_advanced = false;
        folder_tree_visit(folder, remove_entry, &clearing);
    }
    return folder_tree_is_empty(folder);
}

static bool copy_file(int from, int to_folder, const char *name) {
    SCOPED_FD to = openat(to_folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, COPY_MODE);
    if (to < 0 || fchmod(to, COPY_MODE) != 0) {
        return false;
    }
    ssize_t copied = 1;
    while (copied > 0) {
        copied = sendfile(to, from, NULL, COPY_STEP_BYTES);
    }
    return copied == 0;
}

static bool copy_entry(int folder, const char *name, void *to_folder) {
    return folder_tree_copy(folder, *(int *)to_folder, name);
}

bool folder_tree_copy(int from_folder, int to_folder, const char *name) {
    SCOPED_FD from = openat(from_folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (from < 0 || fstat(from, &status) != 0) {
        return false;
    }
    if (!S_ISDIR(status.st_mode)) {
        return copy_file(from, to_folder, name);
    }
    if (mkdirat(to_folder, name, COPY_MODE) != 0) {
        return false;
    }
    SCOPED_FD to = folder_tree_open(to_folder, name);
    return to >= 0 && fchmod(to, COPY_MODE) == 0 && folder_tree_visit(from, copy_entry, &to);
}
