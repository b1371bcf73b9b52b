/* Finds a language's tools on this machine, and asks each for its version and its folders. */
#pragma once

#include "engine/build/build_cache.h"
#include "language/language.h"

typedef struct Toolchain {
    Tool tools[TOOLS_PER_LANGUAGE];
    Strings readable;     /* the tools and their folders */
    const char *path;     /* "PATH=…", with the tools' folders first */
    const char *version;  /* of all the tools, for people to read */
    const char *identity; /* changes when a tool does, or when a library is installed */
    const char *failure;  /* why it cannot be used, with the remedy; else NULL */
} Toolchain;

/* Asking a tool about itself can take longer than judging, so its answer is cached. With
 * `asks_afresh`, the cached answer is replaced. */
Toolchain toolchain_find(Arena *arena, const BuildCache *cache, const Language *language,
                         bool asks_afresh);

/* Returns a digest that changes when a library is edited in place, which `identity` does not show.
 * It looks at every installed library, and so takes some milliseconds. */
const char *toolchain_libraries_digest(Arena *arena, const Toolchain *toolchain);

/* Returns text that changes with any file or folder that the flags name by its absolute path. */
const char *flags_identity(Arena *arena, const Strings *flags);
