/* `ulimit -f`. A hard limit that judge was started under binds all that it starts, and a sandbox's
 * streams too. What fails for it is the machine's fault. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

/* The limit in bytes, if files of `needed_bytes` do not fit in it; else INT64_MAX. */
int64_t file_limit_below(int64_t needed_bytes);

/* The cause and the remedy, for something that ran into it. */
const char *file_limit_describe(Arena *arena);
