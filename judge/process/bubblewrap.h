/* The bubblewrap command that puts the launcher in namespaces of its own. */
#pragma once

#include <stdint.h>

#include "process/readable_paths.h"

/* All but the program to run, which the caller adds. A `scratch_bytes` of 0 leaves the scratch
 * folder's file system at its default size. */
Strings bubblewrap_command(Arena *arena, const char *bubblewrap, const ReadablePaths *exposure,
                           int64_t scratch_bytes);

/* Whether this is how bubblewrap before 0.7 refuses to size a file system. */
bool bubblewrap_lacks_size(const char *complaint);
