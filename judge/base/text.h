/* Text is a borrowed run of bytes that carries its length. It may hold NUL or invalid UTF-8, and
 * need not end in NUL. Paths, names and finished messages are plain C strings. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"

typedef struct Text {
    const char *data;
    size_t size;
} Text;

typedef LIST_OF(Text) Texts;

/* For printf: printf("%.*s", TEXT_FORMAT(text)). */
#define TEXT_FORMAT(text) (int)(text).size, (text).data ? (text).data : ""

/* NULL gives the empty text. */
Text text_of(const char *string);
Text text_between(const char *start, const char *end);
const char *text_end(Text text);

/* The first `size` bytes, and all but them. A size past the end counts as the end. */
Text text_head(Text text, size_t size);
Text text_skip(Text text, size_t size);

/* Without ASCII white space at either end. */
Text text_trim(Text text);

bool text_equal(Text a, Text b);
bool text_is(Text text, const char *string);
bool text_is_any_case(Text text, const char *string);
bool text_is_one_of(Text text, const char *words); /* between spaces: "sum min max" */
bool text_starts_with(Text text, const char *prefix);
bool text_ends_with(Text text, const char *suffix);

/* Where `needle` first occurs, or NULL. */
const char *text_find(Text text, const char *needle);

/* What comes before the first `mark`, and what follows it. With no mark there, the first is all of
 * the text and the second is empty. */
Text text_until(Text text, const char *mark);
Text text_past(Text text, const char *mark);

/* The word characters that the text starts with. */
Text text_leading_word(Text text);

/* Takes what comes before the next `separator` off `rest`. False once `rest` is empty. */
bool text_split(Text *rest, char separator, Text *piece);

/* A copy that ends in NUL. */
char *text_copy(Arena *arena, Text text);
/* NULL gives NULL. */
char *string_copy(Arena *arena, const char *string);
char *text_replace(Arena *arena, Text text, const char *old, const char *replacement);

/* These two run for every byte of a case. */
static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* A letter, digit, underscore, or any byte of a non-ASCII character. */
bool is_word_character(char c);
