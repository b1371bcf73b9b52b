/* What the fuzz targets share. Each NAME_fuzz.c is one target, and defines try_input. A target
 * asserts what must hold of any input; the sanitizers watch for the rest. */
#pragma once

#include <assert.h>

#include "base/text.h"

/* A NUL follows the input. The arena is released afterwards. */
void try_input(Arena *arena, Text input);
