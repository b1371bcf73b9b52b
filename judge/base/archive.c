#include "base/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <string.h>

#include "base/archive_reader.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"

static const char *const endings[] = {
    ".zip", ".tar",    ".tar.gz", ".tgz",     ".tar.bz2", ".tbz2",
    ".7z",  ".tar.xz", ".txz",    ".tar.zst", ".rar",
};

typedef struct Unpacking {
    Arena *arena;
    ArchiveReader *reader;
    const char *path;
    const char *folder;
    ArchiveLimits limits;
    ArchiveLimits used;
    RefusedEntries *refused;
    Error *error;
} Unpacking;

/* A second "work.tar.gz" is renamed "work.tar-1.gz" by Canvas, and "work.tar (1).gz" by browsers.
 */
static size_t renamed_ending_size(const char *path) {
    static const char renamed[] = ".tar@(-+([0-9])|?( )[(]+([0-9])[)]).@(gz|bz2|xz|zst)";
    for (const char *at = strchr(path, '.'); at; at = strchr(at + 1, '.')) {
        if (at > path && fnmatch(renamed, at, FNM_EXTMATCH | FNM_CASEFOLD) == 0) {
            return strlen(at);
        }
    }
    return 0;
}

size_t archive_ending_size(const char *path) {
    Text name = text_of(path);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t size = strlen(endings[i]);
        if (name.size > size && text_is_any_case(text_skip(name, name.size - size), endings[i])) {
            return size;
        }
    }
    return renamed_ending_size(path);
}

bool archive_is_named(const char *path) {
    return archive_ending_size(path) > 0;
}

static bool refuse(Unpacking *job, const ArchiveEntry *entry, const char *reason) {
    LIST_PUSH(job->arena, job->refused, (RefusedEntry){entry->name, reason, entry->link_target});
    return true;
}

/* Where the entry is at fault, and not the disk, the others are still unpacked. */
static bool fail_to_make(Unpacking *job, const ArchiveEntry *entry) {
    if (errno == ENAMETOOLONG) {
        return refuse(job, entry, "its name is too long");
    }
    if (errno == EEXIST || errno == ENOTDIR || errno == EISDIR) {
        return refuse(job, entry, "a file and a folder have the same name");
    }
    return error_in_file(job->error, job->path, "cannot unpack it into %s: %m", job->folder);
}

static bool fail_for_size(Unpacking *job) {
    return error_in_file(job->error, job->path, "it unpacks to more than %.4g MB, the limit",
                         (double)job->limits.bytes / (1 << 20));
}

static bool unpack_file(Unpacking *job, const ArchiveEntry *entry, const char *target) {
    SCOPED_FD fd = open(target, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fd < 0) {
        return fail_to_make(job, entry);
    }
    int64_t bytes = 0;
    ArchiveCopy copy = archive_copy(job->reader, fd, job->limits.bytes - job->used.bytes, &bytes);
    job->used.bytes += bytes;
    switch (copy) {
    case ARCHIVE_TOO_LARGE:
        return fail_for_size(job);
    case ARCHIVE_DAMAGED:
        return error_in_file(job->error, job->path, "cannot unpack %s from it: %s", entry->name,
                             archive_damage(job->reader));
    case ARCHIVE_UNWRITABLE:
        return fail_to_make(job, entry);
    default:
        return true;
    }
}

static bool unpack_entry(Unpacking *job, const ArchiveEntry *entry) {
    if (++job->used.entries > job->limits.entries) {
        return error_in_file(job->error, job->path, "it has more than %zu entries, the limit",
                             job->limits.entries);
    }
    if (entry->stated_bytes > job->limits.bytes - job->used.bytes) {
        return fail_for_size(job);
    }
    if (entry->has_raw_name) {
        return encoding_refuse_name(job->error, job->path, entry->name);
    }
    if (entry->refusal) {
        return refuse(job, entry, entry->refusal);
    }
    SCOPED_ARENA(scratch);
    const char *target = path_join(&scratch, job->folder, entry->path);
    const char *folder = entry->is_folder ? target : path_folder(&scratch, target);
    errno = ENAMETOOLONG;
    if (strlen(target) >= PATH_MAX || !folder_make(folder, &(Error){.arena = &scratch})) {
        return fail_to_make(job, entry);
    }
    return entry->is_folder || unpack_file(job, entry, target);
}

bool archive_unpack(Arena *arena, const char *path, const char *folder, ArchiveLimits limits,
                    RefusedEntries *refused, Error *error) {
    ArchiveReader *reader = archive_begin(arena, path, error);
    if (!reader) {
        return false;
    }
    Unpacking job = {arena, reader, path, folder, limits, .refused = refused, .error = error};
    bool is_well = true;
    for (ArchiveEntry entry; is_well && archive_next(reader, &entry);) {
        is_well = unpack_entry(&job, &entry);
    }
    return archive_end(reader) && is_well;
}
