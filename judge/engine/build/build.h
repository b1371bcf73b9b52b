/* Follows a language's recipe in a sandbox, and keeps what it makes in the build cache. A recipe
 * that is cached is not followed again. A failure is never cached. */
#pragma once

#include "engine/build/build_env.h"

typedef enum BuildStatus {
    BUILD_DONE,
    BUILD_REJECTED, /* a step failed, and the message is what it printed */
    BUILD_TOO_BIG,  /* a step went over a limit */
    BUILD_BROKEN,   /* the machine is at fault, or judge was interrupted */
} BuildStatus;

typedef struct Builder {
    Arena *arena;
    BuildEnv *build_env;
    const Toolchain *toolchain;
    const char *prebuilt; /* a folder that the steps may read; NULL while that is being built */
    const char *context;  /* anything else that can change what the steps make, for the cache key */
    Strings readable;     /* more folders that the steps may read; `context` must cover them */
} Builder;

typedef struct BuildResult {
    BuildStatus status;
    CacheEntry entry; /* with BUILD_DONE; the caller must release it */
    Text message;
} BuildResult;

/* Takes the first recipe that is cached, or else the first that builds. If each is rejected, it
 * returns the first one's failure, or with `reports_last` that of the last one that was tried. */
BuildResult build_any(const Builder *builder, const Recipes *recipes, bool reports_last);
