/* An archive of sources, unpacked for as long as they are read. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

typedef struct Unpacked {
    const char *folder; /* a real path; NULL before there is one */
    Strings refusals;   /* a sentence for each entry that was not unpacked */
} Unpacked;

/* Links that lead to the archive's own files are kept. Call unpacked_remove, even on failure. */
bool unpacked_make(Arena *arena, const char *archive, Unpacked *unpacked, Error *error);
void unpacked_remove(const Unpacked *unpacked);
