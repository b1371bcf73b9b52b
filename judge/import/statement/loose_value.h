/* Reads values as statements write them. That is JSON, and also 'a', True, None, +5, .5, (1, 2),
 * {1, 2}, 1->2->NULL, trailing commas and // comments. */
#pragma once

#include "base/buffer.h"

typedef struct LooseOptions {
    bool takes_words;  /* an unquoted word is a string */
    bool takes_blanks; /* `_` in an array is a placeholder, and is skipped */
    bool takes_marks;  /* an unquoted `#` is a string */
} LooseOptions;

/* Takes one value off `rest`, and gives it as checked, compact JSON. On failure `rest` is
 * unchanged. */
bool loose_value_take(Arena *arena, Text *rest, LooseOptions options, Text *json);

/* Like loose_value_take, but the text must hold nothing but the value. */
bool loose_value_read(Arena *arena, Text text, LooseOptions options, Text *json);
