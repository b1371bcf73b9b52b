/* Follows a recipe in a sandbox, and keeps what it makes in the cache. */
#pragma once

#include "engine/build/build_env.h"

typedef enum BuildEnd {
    BUILD_DONE,
    BUILD_REJECTED, /* a step failed, and the message is what it printed */
    BUILD_TOO_BIG,  /* a step went over a limit */
    BUILD_BROKEN,   /* the machine's fault, or an interrupt */
} BuildEnd;

typedef struct Builder {
    Arena *arena;
    BuildEnv *build_env;
    const Toolchain *toolchain;
    const char *kit;     /* readable by the steps; NULL while the kit itself is built */
    const char *context; /* all else that can change what the steps make, for the key */
} Builder;

typedef struct Build {
    BuildEnd end;
    CacheEntry entry; /* for the caller to release, when it is done */
    Text message;
    Strings inputs; /* the outside files that the steps read */
} Build;

/* The first recipe that is cached, else the first that builds, else the first one's failure. */
Build build_first(const Builder *builder, const Recipes *recipes);

/* Goes on to the next recipe only while that `mends` a failure, and gives the last one's end. */
Build build_last(const Builder *builder, const Recipes *recipes);
