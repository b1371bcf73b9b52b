/* builds/KEY/ holds `files`, a `lock` for the writer, and a `manifest` that is written last. The
 * folder's own time is when it was last used.
 *
 * A manifest's lines are: the boot in which the files were written, or SYNCED once they are known
 * to be on the disk; a stamp of their sizes and change times; a digest of their contents; a digest
 * of the state of the outside files that they were made from; and the paths of those files.
 *
 * Reading all the files for each use would be slow. So their contents are checked only if the stamp
 * differs, or if the machine has restarted: a power cut can lose contents and keep all the rest. */
#include "engine/build/build_cache.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"
#include "process/run_outcome.h"

#define SYNCED "synced"

enum {
    DIGITS = 32,
    READ_BYTES = 64 * 1024,
    DEFAULT_LIMIT_MB = 1024,
    LARGEST_LIMIT_MB = 1 << 30,
    ENTRY_OVERHEAD_BYTES = 16 * 1024,
    /* Solvers that run as another user reach their own entry, and cannot list the others. */
    UNLISTED_MODE = 0711,
    ENTRY_MODE = 0755,
    GUARDED_MODE = 0750,
    GROUP_DIGITS = 7,
    /* A sandbox's own group is FIRST_SPARE_ID plus its pid, and an entry's must not equal that. */
    ABOVE_ANY_PID = 1 << 27,
};

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* A user with no home to write in gets a folder in /tmp, if nobody else can write in that. */
static const char *make_private_root(Arena *arena, Error *error) {
    const char *root = string_printf(arena, "/tmp/judge-cache-%u", geteuid());
    struct stat status;
    mkdir(root, UNLISTED_MODE);
    if (lstat(root, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
        !(status.st_mode & (S_IWGRP | S_IWOTH))) {
        return root;
    }
    error_set(error, "there is no folder to cache builds in: set JUDGE_CACHE to one");
    return NULL;
}

static const char *make_root(Arena *arena, Error *error) {
    if (variable("JUDGE_CACHE")) {
        return folder_make(variable("JUDGE_CACHE"), error) ? variable("JUDGE_CACHE") : NULL;
    }
    const char *root = NULL;
    if (variable("XDG_CACHE_HOME")) {
        root = path_join(arena, variable("XDG_CACHE_HOME"), "judge");
    } else if (variable("HOME")) {
        root = path_join(arena, variable("HOME"), ".cache/judge");
    }
    bool is_usable = root && folder_make(root, error) && access(root, W_OK) == 0;
    return is_usable ? root : make_private_root(arena, error);
}

static bool read_limit(BuildCache *cache, Error *error) {
    const char *setting = variable("JUDGE_CACHE_MB");
    char *end = NULL;
    int64_t limit_mb = setting ? strtoll(setting, &end, 10) : DEFAULT_LIMIT_MB;
    if (setting && (*end || limit_mb < 1 || limit_mb > LARGEST_LIMIT_MB)) {
        return error_set(error, "JUDGE_CACHE_MB must be a number of megabytes, such as %d",
                         DEFAULT_LIMIT_MB);
    }
    cache->limit_bytes = limit_mb << 20;
    return true;
}

/* Makes a folder with exactly this mode, unless it exists. Returns false with errno on failure. */
static bool make_with_mode(const char *path, mode_t mode) {
    return mkdir(path, mode) == 0 ? chmod(path, mode) == 0 : errno == EEXIST;
}

static const char *read_boot_id(Arena *arena) {
    Text id = {0};
    file_read(arena, "/proc/sys/kernel/random/boot_id", &id, &(Error){.arena = arena});
    return string_printf(arena, "boot %.*s", TEXT_FORMAT(text_trim(id)));
}

bool build_cache_open(Arena *arena, BuildCache *cache, Error *error) {
    const char *root = read_limit(cache, error) ? make_root(arena, error) : NULL;
    if (!root) {
        return false;
    }
    cache->boot = read_boot_id(arena);
    cache->root = path_real(arena, root);
    if (cache->root) {
        cache->builds = path_join(arena, cache->root, "builds");
        cache->probes = path_join(arena, cache->root, "probes");
        cache->empty = path_join(arena, cache->root, "empty");
    }
    return (cache->root && make_with_mode(cache->builds, UNLISTED_MODE) &&
            make_with_mode(cache->probes, UNLISTED_MODE) &&
            make_with_mode(cache->empty, ENTRY_MODE)) ||
           error_from_errno(error, "cannot write in the build cache %s", root);
}

/* Manifests. */

/* Returns NULL if the files cannot be measured. */
static const char *stamp_files(Arena *arena, const CacheEntry *entry, FolderTreeSize *size) {
    SCOPED_FD files = folder_tree_open(entry->use_lock, "files");
    if (files < 0 || !folder_tree_measure(files, size)) {
        return NULL;
    }
    return string_printf(arena, "%" PRId64 " bytes, %" PRId64 " files, stamp %" PRIu64, size->bytes,
                         size->entries, size->stamp);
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
    if (!path_is_folder(path)) {
        return add_file(digest, path, syncs);
    }
    SCOPED_ARENA(scratch);
    Strings names = {0};
    bool is_listed = folder_list(&scratch, path, &names, &(Error){.arena = &scratch});
    digest_add_strings(digest, &names);
    return is_listed &&
           LIST_ALL(name, &names, add_tree(digest, path_join(&scratch, path, *name), syncs));
}

/* Returns NULL if the files cannot be read. With `syncs`, they are also flushed to the disk. */
static const char *digest_files(Arena *arena, const CacheEntry *entry, bool syncs) {
    Digest digest = digest_start();
    return add_tree(&digest, entry->path, syncs) ? digest_finish(arena, &digest, DIGITS) : NULL;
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

static bool write_manifest(const CacheEntry *entry, const char *boot, const char *stamp,
                           const char *digest, Text inputs, Error *error) {
    Arena *arena = error->arena;
    const char *content = string_printf(arena, "%s\n%s\n%s\n%s\n%.*s", boot, stamp, digest,
                                        digest_inputs(arena, inputs), TEXT_FORMAT(inputs));
    return file_write(path_join(arena, entry->folder, "manifest"), text_of(content), error);
}

/* Sets the entry's digest if its manifest shows that it may still be used. */
static bool check_manifest(Arena *arena, const BuildCache *cache, CacheEntry *entry) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Text rest;
    Text boot;
    Text saved_stamp;
    Text digest;
    Text input_state;
    const char *stamp = stamp_files(&scratch, entry, &(FolderTreeSize){0});
    if (!stamp ||
        !file_read(&scratch, path_join(&scratch, entry->folder, "manifest"), &rest, &ignored) ||
        !text_split(&rest, '\n', &boot) || !text_split(&rest, '\n', &saved_stamp) ||
        !text_split(&rest, '\n', &digest) || !text_split(&rest, '\n', &input_state) ||
        !text_is(input_state, digest_inputs(&scratch, rest))) {
        return false;
    }
    if (!text_is(saved_stamp, stamp) || !(text_is(boot, cache->boot) || text_is(boot, SYNCED))) {
        const char *found = digest_files(&scratch, entry, true);
        if (!found || !text_is(digest, found)) {
            return false;
        }
        write_manifest(entry, SYNCED, stamp, found, rest, &ignored);
    }
    entry->digest = text_copy(arena, digest);
    return true;
}

/* Eviction. */

/* Removes an entry, unless someone else is using it. */
static bool remove_entry(const char *folder, int fd) {
    if (flock(fd, LOCK_EX | LOCK_NB) != 0) {
        return false;
    }
    unlinkat(fd, "manifest", 0);
    return folder_tree_clear(fd) && rmdir(folder) == 0;
}

typedef struct StoredEntry {
    const char *folder;
    int64_t bytes;
    int64_t used_ns;
} StoredEntry;

typedef LIST_OF(StoredEntry) StoredEntries;

static int by_last_use(const void *a, const void *b) {
    int64_t first = ((const StoredEntry *)a)->used_ns;
    int64_t second = ((const StoredEntry *)b)->used_ns;
    return (first > second) - (first < second);
}

static StoredEntries list_oldest_first(Arena *arena, const BuildCache *cache) {
    Error ignored = {.arena = arena};
    Strings keys = {0};
    StoredEntries stored = {0};
    folder_list(arena, cache->builds, &keys, &ignored);
    FOR_EACH(key, &keys) {
        const char *folder = path_join(arena, cache->builds, *key);
        SCOPED_FD fd = folder_tree_open(AT_FDCWD, folder);
        struct stat status;
        FolderTreeSize size = {.bytes = ENTRY_OVERHEAD_BYTES};
        if (fd >= 0 && fstat(fd, &status) == 0 && folder_tree_measure(fd, &size)) {
            int64_t used_ns = status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
            LIST_PUSH(arena, &stored, (StoredEntry){folder, size.bytes, used_ns});
        }
    }
    LIST_SORT(&stored, by_last_use);
    return stored;
}

/* If the cache is over its limit, this removes entries until it is at three quarters of that, so
 * that the next build does not have to evict again. Returns the bytes that are left. */
static int64_t evict(const BuildCache *cache) {
    SCOPED_ARENA(scratch);
    StoredEntries stored = list_oldest_first(&scratch, cache);
    int64_t total = 0;
    FOR_EACH(entry, &stored) {
        total += entry->bytes;
    }
    int64_t goal = total > cache->limit_bytes ? cache->limit_bytes / 4 * 3 : total;
    for (size_t i = 0; i < stored.count && total > goal; i++) {
        SCOPED_FD fd = folder_tree_open(AT_FDCWD, stored.items[i].folder);
        total -= fd >= 0 && remove_entry(stored.items[i].folder, fd) ? stored.items[i].bytes : 0;
    }
    return total;
}

/* Counts new bytes, and evicts if they take the cache past its limit. A running total in a file
 * saves measuring the whole cache after every build. */
static void count_new_bytes(const BuildCache *cache, int64_t bytes) {
    SCOPED_ARENA(scratch);
    const char *path = path_join(&scratch, cache->root, "usage");
    SCOPED_FD fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0 || flock(fd, LOCK_EX) != 0) {
        return;
    }
    int64_t total = 0;
    bool is_known = pread(fd, &total, sizeof total, 0) == sizeof total && total >= 0;
    total = is_known && total <= cache->limit_bytes - bytes ? total + bytes : evict(cache);
    if (pwrite(fd, &total, sizeof total, 0) != sizeof total) {
        unlink(path);
    }
}

/* Entries. */

/* One solver can learn the path of another's entry from its command line. So under root, each entry
 * is readable only by a group of its own, and the launcher gives that group only to the entry's
 * solver. If the system has no such group ids, the entry stays readable by all. */
static void guard_entry(Arena *arena, int folder, const struct stat *status, const char *key) {
    const char *digits = text_copy(arena, text_head(text_of(key), GROUP_DIGITS));
    gid_t group = (FIRST_SPARE_ID + (gid_t)strtoul(digits, NULL, 16)) | ABOVE_ANY_PID;
    if (geteuid() == 0 && (status->st_mode & S_IRWXO) && fchown(folder, 0, group) == 0) {
        fchmod(folder, GUARDED_MODE);
    }
}

/* Opens the entry and locks it for use. Returns false with ENOENT if it does not exist, or if it
 * was evicted while this waited. */
static bool take_entry(Arena *arena, const BuildCache *cache, const char *key, CacheEntry *entry) {
    const char *folder = path_join(arena, cache->builds, key);
    *entry = (CacheEntry){
        .path = path_join(arena, folder, "files"),
        .folder = folder,
        .use_lock = folder_tree_open(AT_FDCWD, folder),
        .write_lock = -1,
    };
    struct stat status;
    if (entry->use_lock < 0 || TEMP_FAILURE_RETRY(flock(entry->use_lock, LOCK_SH)) != 0 ||
        fstat(entry->use_lock, &status) != 0) {
        cache_entry_release(entry);
        return false;
    }
    if (status.st_nlink == 0) {
        cache_entry_release(entry);
        errno = ENOENT;
        return false;
    }
    guard_entry(arena, entry->use_lock, &status, key);
    futimens(entry->use_lock, NULL);
    return true;
}

bool build_cache_find(Arena *arena, const BuildCache *cache, const char *key, CacheEntry *entry) {
    if (take_entry(arena, cache, key, entry) && !check_manifest(arena, cache, entry)) {
        cache_entry_release(entry);
    }
    return entry->digest != NULL;
}

static bool empty_files(const CacheEntry *entry) {
    unlinkat(entry->use_lock, "manifest", 0);
    if (!make_with_mode(entry->path, ENTRY_MODE)) {
        return false;
    }
    SCOPED_FD files = folder_tree_open(entry->use_lock, "files");
    return files >= 0 && folder_tree_clear(files);
}

bool build_cache_claim(Arena *arena, const BuildCache *cache, const char *key, CacheEntry *entry,
                       Error *error) {
    /* Another process may evict the folder before this one has locked it. */
    bool is_made;
    do {
        is_made = make_with_mode(path_join(arena, cache->builds, key), ENTRY_MODE);
    } while (is_made && !take_entry(arena, cache, key, entry) && errno == ENOENT);
    if (entry->path) {
        entry->write_lock = openat(entry->use_lock, "lock", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    }
    if (entry->path && entry->write_lock >= 0 &&
        TEMP_FAILURE_RETRY(flock(entry->write_lock, LOCK_EX)) == 0) {
        if (check_manifest(arena, cache, entry)) {
            fd_close(&entry->write_lock);
        }
        if (entry->digest || empty_files(entry)) {
            return true;
        }
    }
    error_from_errno(error, "cannot write in the build cache %s", cache->root);
    cache_entry_release(entry);
    return false;
}

bool build_cache_publish(Arena *arena, const BuildCache *cache, CacheEntry *entry,
                         const Strings *inputs, Error *error) {
    FolderTreeSize size = {0};
    const char *stamp = stamp_files(arena, entry, &size);
    const char *digest = stamp ? digest_files(arena, entry, false) : NULL;
    if (!digest) {
        return error_from_errno(error, "cannot read the build in %s", entry->folder);
    }
    Text lines = text_of(strings_join(arena, inputs, "\n"));
    if (!write_manifest(entry, cache->boot, stamp, digest, lines, error)) {
        return false;
    }
    entry->digest = digest;
    fd_close(&entry->write_lock);
    count_new_bytes(cache, size.bytes + ENTRY_OVERHEAD_BYTES);
    return true;
}

void cache_entry_release(CacheEntry *entry) {
    if (entry->path) {
        int number = errno;
        if (entry->write_lock >= 0 && !entry->digest) {
            remove_entry(entry->folder, entry->use_lock);
        }
        fd_close(&entry->write_lock);
        fd_close(&entry->use_lock);
        errno = number;
    }
    *entry = (CacheEntry){0};
}
