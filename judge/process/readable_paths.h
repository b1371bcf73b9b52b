/* Works out which parts of the file system a sandbox may read. The same plan is given to
 * bubblewrap, as mounts, and to Landlock, as rules. */
#pragma once

#include "base/string_list.h"

/* A symbolic link that leads to a readable path, and that a mount namespace must be given too. */
typedef struct Symlink {
    const char *path;
    const char *target;
} Symlink;

typedef struct ReadablePaths {
    Strings paths; /* real paths, none of which is below another */
    LIST_OF(Symlink) links;
} ReadablePaths;

/* Returns those of the wanted paths that exist, and with `has_system` the folders of the system's
 * programs and libraries. Landlock can only add rights, so a folder that holds a secret is replaced
 * by its other contents. A wanted path inside a secret stays readable. */
ReadablePaths readable_paths_plan(Arena *arena, const Strings *wanted, bool has_system,
                                  const Strings *secrets);
