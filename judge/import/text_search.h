/* Ways to search a statement's text: for one of several strings, and for regular expressions in its
 * sentences.
 *
 * A `choices` argument lists literal strings with `|` between them. A `pattern` is a POSIX extended
 * regular expression, and matches in any letter case; an invalid one is a bug. */
#pragma once

#include "base/buffer.h"
#include "base/string_list.h"

bool text_contains_any(Text text, const char *choices);
bool text_starts_with_any(Text text, const char *choices);

/* Unlike the two above, this ignores letter case. */
bool text_equals_any(Text text, const char *choices);

/* These return the longest start of the text that consists of `characters`, and what follows it. */
Text text_leading(Text text, const char *characters);
Text text_skip_leading(Text text, const char *characters);

/* Returns the ASCII identifier that the text starts with, which may be empty. */
Text text_leading_identifier(Text text);

/* If `rest` starts with a double quote, moves that string to the buffer and returns true. The
 * string ends with its line at the latest. */
bool text_move_quoted(Text *rest, Buffer *buffer);

#define DECIMAL_DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DECIMAL_DIGITS

enum {
    REGEX_GROUP_COUNT = 6
};

typedef struct RegexMatch {
    const char *sentence;
    Text groups[REGEX_GROUP_COUNT]; /* the first is the whole match */
} RegexMatch;

bool regex_matches(const char *string, const char *pattern);
bool regex_capture(const char *string, const char *pattern, RegexMatch *match);

/* Returns the first sentence that matches `pattern` and does not match `unless`, or NULL. `unless`
 * may be NULL. */
const char *sentences_find(const Strings *sentences, const char *pattern, const char *unless);
bool sentences_have(const Strings *sentences, const char *pattern);

/* Like sentences_find, but fills `match`, which may be NULL, and leaves in `rest` only the
 * sentences after the one that was found. */
bool sentences_take(Strings *rest, const char *pattern, const char *unless, RegexMatch *match);

/* Like sentences_take, without `unless`, for a list that is not to change. */
bool sentences_capture(Strings sentences, const char *pattern, RegexMatch *match);
