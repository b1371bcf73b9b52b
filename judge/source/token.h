/* Tokens, and walking over runs of them.
 *
 * A token may open a group: a bracket, a string with code in its holes, or a preprocessor line.
 * The group's tokens follow it, and the span_* functions step over them as one, so a reader sees
 * one level of nesting at a time and never counts brackets.
 *
 * A `choices` string lists spellings with a space between them: "class struct". NULL lists none. */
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

bool text_in(Text text, const char *choices);
bool token_in(const Token *token, const char *choices);

/* The tokens of its group, and the first token after them and the closing bracket. */
Span token_inside(const Token *token);
const Token *token_after(const Token *token);

/* A string token without its prefix and quotes. */
Text token_unquoted(const Token *token);

/* Visits a span's own level. */
#define FOR_EACH_TOKEN(token, span)                                                                \
    for (const Token *token = (span).start; token < (span).end; token = token_after(token))

bool span_is_empty(Span span);

/* TOKEN_NONE if the span is empty. span_next also takes the token, with its group, off. */
const Token *span_first(Span span);
const Token *span_next(Span *span);

/* Takes the first token off if it is one of the choices, or a word. NULL if it is not. */
const Token *span_take(Span *span, const char *choices);
const Token *span_take_word(Span *span);

/* Takes off a statement whose semicolon may be left out. The first token is never asked about. */
Span span_take_statement(Span *rest, bool (*starts_statement)(const Token *token));

/* Takes tokens off while they are among the choices, and returns them. */
Span span_take_all(Span *span, const char *choices);

/* Takes off and returns all before the first of the choices; with none there, all. */
Span span_take_until(Span *span, const char *choices);

/* Takes what comes before the next separator off `rest`. False once `rest` is empty. */
bool span_split(Span *rest, const char *separators, Span *piece);

/* The first of the choices at the span's own level, or NULL. */
const Token *span_find(Span span, const char *choices);

/* Whether one of the choices is there at any depth. */
bool span_mentions(Span span, const char *choices);

/* The tokens on one line, with one space wherever the source has any gap. `omitted` may be NULL. */
char *span_spell(Arena *arena, Span span, const Token *omitted);
