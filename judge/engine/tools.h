/* Finds a language's tools on this machine. */
#pragma once

#include "engine/cache.h"
#include "language/language.h"

typedef struct Toolchain {
    Tool tools[TOOLS_PER_LANGUAGE];
    Strings readable;     /* the tools and their folders */
    const char *path;     /* a PATH that has the tools first */
    const char *version;  /* of all the tools, for people */
    const char *identity; /* changes when any tool does */
    const char *failure;  /* why it cannot be used, with the remedy; else NULL */
} Toolchain;

/* Asking a tool about itself can take longer than judging, so the answer is cached. With
 * `asks_afresh` the cached one is replaced. */
Toolchain toolchain_find(Arena *arena, const Cache *cache, const Language *language,
                         bool asks_afresh);
