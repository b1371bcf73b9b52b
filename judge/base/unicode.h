/* UTF-8, and making any bytes safe to show. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"

enum {
    INVALID_CHARACTER = -1
};

/* Takes one character off `text`, which is not empty. A byte that starts no valid sequence is
 * taken alone, and gives INVALID_CHARACTER. */
int32_t utf8_take(Text *text);

/* A lone surrogate is written like any other code point, so that it can still be compared. */
void utf8_add(Buffer *buffer, uint32_t code_point);

/* At most `size` bytes from the start or the end, without splitting a character. */
Text utf8_head(Text text, size_t size);
Text utf8_tail(Text text, size_t size);

bool utf8_is_valid(Text text);

/* The size of the longest start that is valid and holds no NUL. */
size_t utf8_text_size(Text text);

size_t utf8_length(Text text);

/* The columns that a terminal gives the text: two for wide characters, none for combining ones. */
size_t utf8_width(Text text);

bool is_high_surrogate(uint32_t unit);
bool is_low_surrogate(uint32_t unit);
uint32_t join_surrogates(uint32_t high, uint32_t low);

/* Adds `text` as valid UTF-8 that cannot steer a terminal. Newlines and tabs stay; other control
 * characters and invalid bytes are spelled out, as in `\r`, `\x1b` and `\xff`. */
void buffer_add_printable(Buffer *buffer, Text text);
char *text_printable(Arena *arena, Text text);
