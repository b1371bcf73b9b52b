/* Expected and actual in; a match or the first difference out. Pure. */
#pragma once

#include "compare/letter_case.h"
#include "value/type.h"

typedef enum Order {
    ORDER_EXACT,
    ORDER_ANY,      /* the outer array, or a text's lines */
    ORDER_ANY_DEEP, /* every array; in a text, the lines and the tokens on each */
} Order;

typedef enum Whitespace {
    WHITESPACE_LINES,
    WHITESPACE_TOKENS,
    WHITESPACE_EXACT,
} Whitespace;

/* Which part of a program's output counts. */
typedef enum TextMatch {
    MATCH_WHOLE,
    MATCH_ENDING,  /* its last words, as many as are expected */
    MATCH_NUMBERS, /* the numbers in it */
} TextMatch;

/* How a problem compares. Zeroed, it is the default. */
typedef struct Comparison {
    Order order;
    bool is_order_unstated; /* an order that `order` does not free cannot be called wrong */
    Whitespace whitespace;
    TextMatch match;
    LetterCase ignore_case;
    bool has_tolerance;
    double tolerance;
    bool is_tolerance_absolute; /* else a number may be off by that share of itself too */
    bool has_exact_integers;    /* the tolerance does not cover two numbers written as integers */
} Comparison;

/* Where two answers first differ. Its strings are printable. */
typedef struct Difference {
    const char *message; /* "at [3][1]: expected 0, got 2", "line 2, column 5: expected ..." */
    const char *hint;    /* for a near miss, how it differs; else NULL */
    size_t expected_at;  /* byte offsets of the place, to cut long values around */
    size_t actual_at;
} Difference;

/* Both values are checked JSON. `type` is the answer's type in the problem's signature, or
 * TYPE_ANY: with TYPE_DOUBLE, integers get the tolerance too. `difference` is filled, in the
 * arena, only where they do not match. */
bool values_match(Arena *arena, const Comparison *comparison, Type type, Text expected, Text actual,
                  Difference *difference);

/* Both texts are any bytes. */
bool texts_match(Arena *arena, const Comparison *comparison, Text expected, Text actual,
                 Difference *difference);
