/* Cuts a line of constraints into words, numbers, quotations and signs. The many spellings of one
 * thing become one (`≤`, `\le`, `<=`; "distinct", "unique"), and words that say nothing ("the",
 * "it is guaranteed that") are left out, so that the grammar stays small. */
#pragma once

#include "inputs/model/input_field.h"

typedef enum LexemeKind {
    LEXEME_END,
    LEXEME_WORD,
    LEXEME_NUMBER,
    LEXEME_QUOTE,
    LEXEME_SIGN,
} LexemeKind;

typedef struct Lexeme {
    LexemeKind kind;
    Text text;        /* as written; a quotation's without its marks */
    const char *word; /* in its one spelling, in lower case; "" for a quotation */
    Number number;
    bool is_joined; /* no space comes before it */
    bool is_double_quoted;
} Lexeme;

typedef struct Lexemes {
    Lexeme *items;
    size_t count;
    bool says_only; /* "only" was left out */
} Lexemes;

Lexemes lexemes_of(Arena *arena, const char *line);
