/* Reads zip, tar, 7z and rar archives through libarchive, either entry by entry or by unpacking
 * them into a folder. Archives come from strangers, so only plain files and folders are accepted,
 * and only below the top of the archive. No outside program is ever started. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* Whether the name ends as an archive's does: ".zip", ".tar.gz", ".7z" and so on. */
bool archive_is_named(const char *path);

/* Returns the length of that ending, or 0. */
size_t archive_ending_size(const char *path);

typedef struct ArchiveReader ArchiveReader;

typedef struct ArchiveEntry {
    const char *name;        /* as the archive spells it, but in UTF-8 and with forward slashes */
    const char *path;        /* the normalized name; NULL if it leads out of the archive */
    const char *refusal;     /* why it must not be unpacked ("it is a link"), or NULL */
    const char *link_target; /* where a link leads, from the archive's top; it may lead out */
    bool is_folder;
    bool has_raw_name;    /* the name could not be decoded, so its bytes are escaped, as in \xe9 */
    bool is_locked;       /* it needs a password, and `refusal` says so */
    int64_t stated_bytes; /* the size that the archive claims, which may be false */
} ArchiveEntry;

typedef enum ArchiveCopy {
    ARCHIVE_COPIED,
    ARCHIVE_TOO_LARGE,
    ARCHIVE_DAMAGED,    /* this entry is damaged, but the next may be sound */
    ARCHIVE_UNWRITABLE, /* errno says why */
} ArchiveCopy;

/* Opens an archive, or returns NULL. The reader keeps `error` for later failures, and the strings
 * of its entries belong to the arena. */
ArchiveReader *archive_begin(Arena *arena, const char *path, Error *error);

/* Opens an archive that is in memory. The bytes must last until archive_end. */
ArchiveReader *archive_begin_bytes(Arena *arena, const char *name, Text bytes, Error *error);

/* Moves to the next entry. Returns false at the end, and also if the archive is damaged. */
bool archive_next(ArchiveReader *reader, ArchiveEntry *entry);

/* Writes the current entry to `fd`, but at most `limit` bytes. `bytes` gets the number written. */
ArchiveCopy archive_copy(ArchiveReader *reader, int fd, int64_t limit, int64_t *bytes);

/* After ARCHIVE_DAMAGED, returns "it is damaged…" with libarchive's reason. */
const char *archive_damage(const ArchiveReader *reader);

/* Closes a reader. Returns false, with the error set, if the archive was damaged. */
bool archive_end(ArchiveReader *reader);

typedef struct ArchiveLimits {
    int64_t bytes; /* of all the unpacked files together */
    size_t entries;
} ArchiveLimits;

/* An entry that was not unpacked: a link, a device, or a path that leaves the folder. */
typedef struct RefusedEntry {
    const char *path; /* as the archive spells it */
    const char *reason;
    const char *link_target; /* where a link leads, from the archive's top; otherwise NULL */
} RefusedEntry;

typedef LIST_OF(RefusedEntry) RefusedEntries;

/* Unpacks the archive into `folder`, which must exist and hold no links. Of two entries with one
 * name, the later is kept. Permissions are not kept. Returns false if the archive is damaged or
 * exceeds a limit; the files unpacked until then stay in the folder. */
bool archive_unpack(Arena *arena, const char *path, const char *folder, ArchiveLimits limits,
                    RefusedEntries *refused, Error *error);

/* Writes what a gzipped file holds to the new file `plain_path`. */
bool archive_decompress(const char *path, const char *plain_path, Error *error);
