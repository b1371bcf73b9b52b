/* Reads and measures UTF-8, and makes any bytes safe to show. Decoding and the widths of
 * characters come from utf8proc. Every function accepts invalid UTF-8, and counts a bad byte as
 * one character. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"

enum {
    INVALID_CHARACTER = -1
};

/* Takes one character off `text`, which is not empty. A byte that starts no valid sequence is
 * taken alone, and gives INVALID_CHARACTER. */
int32_t utf8_take(Text *text);

/* Adds a code point as UTF-8. A lone surrogate is written like any other, so that strings which
 * hold one can still be compared. */
void utf8_add(Buffer *buffer, uint32_t code_point);

/* These return at most `size` bytes from the start or the end, without splitting a character. */
Text utf8_head(Text text, size_t size);
Text utf8_tail(Text text, size_t size);

bool utf8_is_valid(Text text);

/* Returns the size of the longest prefix that is valid UTF-8 and holds no NUL. */
size_t utf8_text_size(Text text);

/* Returns the number of characters. */
size_t utf8_length(Text text);

/* Returns the number of columns on a terminal: two for a wide character, none for a combining
 * one. */
size_t utf8_width(Text text);

/* JSON's \u escapes spell a character above U+FFFF as a high and a low UTF-16 surrogate. */
bool is_high_surrogate(uint32_t unit);
bool is_low_surrogate(uint32_t unit);
uint32_t join_surrogates(uint32_t high, uint32_t low);

/* Adds `text` as valid UTF-8 that cannot control a terminal. Newlines and tabs stay. Other
 * control characters and invalid bytes are escaped, as in `\r`, `\x1b` and `\xff`. */
void buffer_add_printable(Buffer *buffer, Text text);
char *text_printable(Arena *arena, Text text);
