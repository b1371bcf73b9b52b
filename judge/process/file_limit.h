/* A hard `ulimit -f` that judge was started under applies to everything that it starts, and to a
 * sandbox's streams. A failure that it causes is the machine's fault, and never a verdict. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

/* Returns the limit in bytes if a file of `needed_bytes` would reach it, and otherwise INT64_MAX.
 */
int64_t file_limit_below(int64_t needed_bytes);

/* Returns a message with the cause and the remedy, for something that ran into the limit. */
const char *file_limit_describe(Arena *arena);
