/* Splits a line of constraints into words, numbers, quotations and signs. To keep the grammar
 * small, the lexer gives each thing one spelling ("distinct" becomes "unique"), and drops
 * filler ("the", "it is guaranteed that"). */
#pragma once

#include "base/text.h"
#include "inputs/model/range.h"

typedef enum LineTokenKind {
    LINE_END,
    LINE_WORD,
    LINE_NUMBER,
    LINE_QUOTE,
    LINE_SIGN,
} LineTokenKind;

typedef struct LineToken {
    LineTokenKind kind;
    Text text;        /* as written, but without a quotation's marks */
    const char *word; /* normalized and in lower case; "" for a quotation and for the end */
    Number number;
    bool is_joined; /* no space comes before it */
    bool is_double_quoted;
    bool follows_only; /* the word "only" came before it, and was dropped */
} LineToken;

typedef struct LineTokens {
    LineToken *items;
    size_t count;
    bool says_only; /* the line had the word "only", which was dropped */
} LineTokens;

/* The line comes from plain_math. */
LineTokens line_lex(Arena *arena, const char *line);
