/* A cache entry's manifest says whether its files may still be used: they must be as they were
 * made, and so must the outside files that they were made from, such as system headers.
 *
 * It holds a digest of the files' contents. Reading them all for each use would be slow, so they
 * are read only when their sizes and change times differ from those recorded, or when the machine
 * has restarted since: a power cut can lose a file's contents and keep all the rest. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/string_list.h"

typedef struct Manifest {
    const char *digest; /* of the files' names and contents */
    int64_t bytes;
} Manifest;

/* `folder` holds `files` and `manifest`. `boot` names this start of the machine. */
bool manifest_write(Arena *arena, const char *folder, const char *boot, const Strings *inputs,
                    Manifest *manifest, Error *error);

/* False if the manifest is absent or damaged, or no longer holds. */
bool manifest_check(Arena *arena, const char *folder, const char *boot, Manifest *manifest);
