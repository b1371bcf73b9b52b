/* Values as statements write them: JSON, and also 'a', True, None, +5, .5, (1, 2), {1, 2}, a comma
 * too many, and comments. */
#pragma once

#include "base/buffer.h"

typedef struct Looseness {
    bool takes_words;  /* an unquoted word is a string */
    bool takes_blanks; /* `_` in an array is an item that does not count */
} Looseness;

/* Takes one value off `rest`, and gives it as checked, compact JSON. On failure `rest` stays. */
bool loose_value_take(Arena *arena, Text *rest, Looseness looseness, Text *json);
