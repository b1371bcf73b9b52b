/* A source file is an array of tokens, and a Span is a run of them.
 *
 * A token may open a group: a bracket, a string with code inside it, or a preprocessor line. The
 * group's tokens follow it, and the span_* functions step over them as one, so a reader sees one
 * level of nesting at a time and never counts brackets.
 *
 * A `choices` string lists spellings with spaces between them, as in "class struct". NULL lists
 * none. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"

typedef enum TokenKind {
    TOKEN_NONE, /* beyond the file's ends, or from an empty span */
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING, /* also a character, a regular expression, or an #include's <name> */
    TOKEN_SYMBOL,
    TOKEN_LIFETIME,
    TOKEN_DIRECTIVE, /* the `#` of a preprocessor line */
} TokenKind;

enum {
    TOKEN_MARGIN = 3 /* this many tokens may be looked at on either side of any token */
};

typedef struct Token {
    Text text;
    uint32_t line;
    uint32_t inside; /* how many tokens its group holds */
    uint16_t indent; /* of its line */
    uint8_t kind;
    bool starts_line;  /* not after a backslash that joins lines */
    bool is_closed;    /* a closing bracket follows its group */
    bool closes_group; /* it is that bracket */
} Token;

typedef struct Span {
    const Token *start;
    const Token *end;
} Span;

bool token_in(const Token *token, const char *choices);

/* These return the tokens of its group, and the first token after the group's closing
 * bracket. */
Span token_inside(const Token *token);
const Token *token_after(const Token *token);

/* Returns a string token without its prefix and quotes. */
Text token_unquoted(const Token *token);

/* Visits a span's own level. */
#define FOR_EACH_TOKEN(token, span)                                                                \
    for (const Token *token = (span).start; token < (span).end; token = token_after(token))

/* These visit a span's tokens at every depth: all of them, or only the words. */
#define FOR_EACH_NESTED(token, span)                                                               \
    for (const Token *token = (span).start; token < (span).end; token++)
#define FOR_EACH_WORD(word, span)                                                                  \
    for (const Token *word = (span).start; (word = token_find_word(word, (span).end)); word++)

/* Returns the first word from `token` up to `end`, or NULL. */
const Token *token_find_word(const Token *token, const Token *end);

bool span_is_empty(Span span);

/* These return the first token, or a TOKEN_NONE if the span is empty. span_next also takes that
 * token, with its group, off the span. */
const Token *span_first(Span span);
const Token *span_next(Span *span);

/* These take the first token off and return it if it is one of the choices, or a word. Otherwise
 * they return NULL. */
const Token *span_take(Span *span, const char *choices);
const Token *span_take_word(Span *span);

/* Takes off a statement, which ends at a semicolon or before a later token for which
 * `starts_statement` is true. */
Span span_take_statement(Span *rest, bool (*starts_statement)(const Token *token));

/* Takes tokens off while they are among the choices, and returns them. */
Span span_take_all(Span *span, const char *choices);

/* Takes off and returns the tokens before the first of the choices, or all the tokens if none of
 * the choices is there. */
Span span_take_until(Span *span, const char *choices);

/* These take the tokens before the next separator off `rest`, and the separator too. span_split
 * returns false once `rest` is empty. */
Span span_cut(Span *rest, const char *separators);
bool span_split(Span *rest, const char *separators, Span *piece);

/* Returns the first of the choices at the span's own level, or NULL. */
const Token *span_find(Span span, const char *choices);

/* Returns whether one of the choices is there at any depth. */
bool span_mentions(Span span, const char *choices);

/* Returns the tokens on one line, with one space wherever the source has any gap. `omitted` may be
 * NULL. */
char *span_spell(Arena *arena, Span span, const Token *omitted);
