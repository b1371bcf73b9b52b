/* The bubblewrap command that puts the launcher in namespaces of its own. */
#pragma once

#include <stdint.h>

#include "process/exposure.h"

/* All but the program to run, which the caller adds. */
Strings bubblewrap_command(Arena *arena, const char *bubblewrap, const Exposure *exposure,
                           int64_t scratch_bytes);
