/* Reads the entries of a zip, tar, 7z or rar archive one by one, and makes no files.
 *
 * libarchive is loaded on first use. Linked, it and the libraries that it needs would add some
 * milliseconds to every start of judge. */
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct ArchiveReader ArchiveReader;

typedef struct ArchiveEntry {
    const char *name;        /* as the archive spells it, in UTF-8 and with forward slashes */
    const char *path;        /* normal, and below the archive's top; NULL if it leads out */
    const char *refusal;     /* why it is no plain file or folder there, or NULL: "it is a link" */
    const char *link_target; /* where a link leads, from the archive's top; it may lead out */
    bool is_folder;
    bool has_raw_name;    /* it could not be decoded, so its bytes are spelled out, as in \xe9 */
    bool is_locked;       /* by a password, which is then its refusal */
    int64_t stated_bytes; /* which may be a lie */
} ArchiveEntry;

typedef enum ArchiveCopy {
    ARCHIVE_COPIED,
    ARCHIVE_TOO_LARGE,
    ARCHIVE_DAMAGED,    /* this entry is; the next may be sound */
    ARCHIVE_UNWRITABLE, /* with errno */
} ArchiveCopy;

/* Its handle for dlsym, or NULL. */
void *archive_library(Error *error);

/* Whether libarchive can be loaded: if not, no archive is to blame. */
bool archive_can_be_read(Error *error);

/* NULL on failure. The reader keeps `error`, and its entries' strings belong to the arena. */
ArchiveReader *archive_begin(Arena *arena, const char *path, Error *error);

/* The same for an archive in memory, which it borrows. */
ArchiveReader *archive_begin_bytes(Arena *arena, const char *name, Text bytes, Error *error);

/* False at the end, and where the archive is damaged. */
bool archive_next(ArchiveReader *reader, ArchiveEntry *entry);

/* Writes the current entry to `fd`, but no more than `limit` bytes, and sets how many it wrote. */
ArchiveCopy archive_copy(ArchiveReader *reader, int fd, int64_t limit, int64_t *bytes);

/* After ARCHIVE_DAMAGED: "it is damaged…", with the cause. */
const char *archive_damage(const ArchiveReader *reader);

/* Must follow a begin that worked. False, with the error set, if the archive was damaged. */
bool archive_end(ArchiveReader *reader);
