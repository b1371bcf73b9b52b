/* Finds a language's tools on this machine. */
#pragma once

#include "engine/build/build_cache.h"
#include "language/language.h"

typedef struct Toolchain {
    Tool tools[TOOLS_PER_LANGUAGE];
    Strings readable;     /* the tools and their folders */
    const char *path;     /* a PATH that has the tools first */
    const char *version;  /* of all the tools, for people */
    const char *identity; /* changes when any tool does, or a library is installed */
    const char *failure;  /* why it cannot be used, with the remedy; else NULL */
} Toolchain;

/* Asking a tool about itself can take longer than judging, so the answer is cached. With
 * `asks_afresh` the cached one is replaced. */
Toolchain toolchain_find(Arena *arena, const Cache *cache, const Language *language,
                         bool asks_afresh);

/* Changes when a library is changed in place, which `identity` does not show. It looks at every
 * installed library, and so takes some milliseconds. */
const char *toolchain_libraries_digest(Arena *arena, const Toolchain *toolchain);

/* Changes when a file or folder does that the flags name by its absolute path. */
const char *flags_identity(Arena *arena, const Strings *flags);
