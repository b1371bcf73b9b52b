/* Works out which parts of the file system a sandbox may read. */
#pragma once

#include "base/string_list.h"

/* A name that leads to an exposed path, which a mount namespace must be given anew. */
typedef struct Link {
    const char *path;
    const char *target;
} Link;

typedef struct ReadablePaths {
    Strings paths; /* real, and none below another */
    LIST_OF(Link) links;
} ReadablePaths;

/* The wanted paths that exist, and with `has_system` the folders that programs and libraries live
 * in. A folder that holds a secret is replaced by its other contents, since Landlock can only add
 * rights. A wanted path inside a secret stays. */
ReadablePaths readable_paths_plan(Arena *arena, const Strings *wanted, bool has_system,
                                  const Strings *secrets);
