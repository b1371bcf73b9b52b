/* Unpacks zip, tar and the other archives that libarchive reads. They come from strangers, so
 * nothing but plain files and folders is made, and only below the folder that is given. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/string_list.h"

typedef struct ArchiveLimits {
    int64_t bytes; /* unpacked, in all */
    size_t entries;
} ArchiveLimits;

/* An entry that was not unpacked: a link, a device, or a path that leaves the folder. */
typedef struct RefusedEntry {
    const char *path; /* as the archive spells it */
    const char *reason;
    const char *link_target; /* where a link leads, from the archive's top; else NULL */
} RefusedEntry;

typedef LIST_OF(RefusedEntry) RefusedEntries;

/* Whether the name ends as an archive's does: ".zip", ".tar.gz", ".7z"... */
bool archive_is_named(const char *path);

/* The length of that ending, or 0. */
size_t archive_ending_size(const char *path);

/* False if the archive is damaged or passes a limit. `folder` must exist, and hold no links. Of
 * two entries with one name, the later is kept. Permissions are not. */
bool archive_unpack(Arena *arena, const char *path, const char *folder, ArchiveLimits limits,
                    RefusedEntries *refused, Error *error);
