/* A Text is a run of bytes with its length, which points into memory that something else owns.
 * It may hold NUL or invalid UTF-8, and need not end in NUL. Only the functions that take an
 * arena make a copy. Paths, names and finished messages are plain C strings instead. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/list.h"

typedef struct Text {
    const char *data;
    size_t size;
} Text;

typedef LIST_OF(Text) Texts;

/* Gives the two arguments for "%.*s" in a printf format. */
#define TEXT_FORMAT(text) (int)(text).size, (text).data ? (text).data : ""

/* NULL gives the empty text. */
Text text_of(const char *string);
Text text_between(const char *start, const char *end);
const char *text_end(Text text);

/* These return the first `size` bytes, and all the bytes after those. A size past the end counts
 * as the end. */
Text text_head(Text text, size_t size);
Text text_skip(Text text, size_t size);

/* Returns the rest of the text from `start`, which points into it. */
Text text_from(Text text, const char *start);

/* Removes ASCII white space from both ends. */
Text text_trim(Text text);

bool text_equal(Text a, Text b);
bool text_is(Text text, const char *string);
/* Ignores the case of ASCII letters. */
bool text_is_any_case(Text text, const char *string);
/* `words` are separated by spaces: "sum min max". */
bool text_is_one_of(Text text, const char *words);
bool text_starts_with(Text text, const char *prefix);
bool text_ends_with(Text text, const char *suffix);

/* These return the first and the last occurrence of `needle`, or NULL. */
const char *text_find(Text text, const char *needle);
const char *text_find_last(Text text, const char *needle);

/* Whether any of the phrases occurs. The array ends with NULL, and may itself be NULL. */
bool text_has_any(Text text, const char *const *phrases);

/* These return what comes before the first `mark`, and what follows it. If there is no mark, the
 * first returns all of the text and the second none. */
Text text_until(Text text, const char *mark);
Text text_past(Text text, const char *mark);

/* Returns what lies between the first `opener` and the next `closer`, or the end. It is empty if
 * there is no `opener`. */
Text text_inside(Text text, const char *opener, const char *closer);

/* Returns the word characters that the text starts with. */
Text text_leading_word(Text text);

/* Takes the piece before the next `separator`, and the separator, off `rest`. Returns false once
 * `rest` is empty, so a final separator is not followed by an empty piece. */
bool text_split(Text *rest, char separator, Text *piece);

/* Returns a copy that ends in NUL. */
char *text_copy(Arena *arena, Text text);
/* Returns a copy, or NULL for NULL. */
char *string_copy(Arena *arena, const char *string);
/* Returns a copy with every `old` replaced. `old` must not be empty. */
char *text_replace(Arena *arena, Text text, const char *old, const char *replacement);
/* Returns a copy with `addition` after the first `offset` bytes. */
Text text_insert(Arena *arena, Text text, size_t offset, const char *addition);

/* These two are inline, because they run for every byte of a case. */
static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Whether it is a letter, a digit, an underscore, or any byte of a non-ASCII character. */
bool is_word_character(char c);
