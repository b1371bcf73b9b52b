/* Compares a solver's answer with the expected one, under a problem's settings. The result is a
 * match, or the first difference with a message for the user. This is the only header of the
 * folder that other folders include. Nothing here reads or writes a file. */
#pragma once

#include "compare/letter_case.h"
#include "value/type.h"

/* The `order` setting: which items may come in any order. */
typedef enum Order {
    ORDER_EXACT,
    ORDER_ANY,      /* the elements of the outer array, or the lines of a text */
    ORDER_ANY_DEEP, /* the elements of every array, or the lines and the words on each line */
} Order;

/* The `whitespace` setting, for texts. */
typedef enum Whitespace {
    WHITESPACE_LINES,  /* white space is ignored at the end of each line and of the text */
    WHITESPACE_TOKENS, /* all white space only separates words */
    WHITESPACE_EXACT,
} Whitespace;

/* The `match` setting: which part of a program's output counts. */
typedef enum TextMatch {
    MATCH_WHOLE,
    MATCH_ENDING,  /* its last words, as many as are expected */
    MATCH_NUMBERS, /* the numbers in it */
} TextMatch;

/* A problem's settings for comparing. A zeroed Comparison holds the defaults. */
typedef struct Comparison {
    Order order;
    /* The problem does not say whether order counts. The comparer ignores this; the engine uses it
     * to call a reordered answer UNSURE instead of wrong. */
    bool is_order_unstated;
    Whitespace whitespace;
    TextMatch match;
    LetterCase ignore_case;
    bool has_tolerance;
    double tolerance;
    bool is_tolerance_absolute; /* if false, it is allowed as a relative error too */
    bool has_exact_integers;    /* the tolerance does not cover two numbers written as integers */
} Comparison;

/* Where two answers first differ. Its strings are safe to print on a terminal. */
typedef struct Difference {
    const char *message; /* "at [3][1]: expected 0, got 2", "line 2, column 5: expected ..." */
    const char *hint;    /* how a nearly right answer differs, or NULL */
    size_t expected_at;  /* the byte offset of the difference in each answer */
    size_t actual_at;
} Difference;

/* Compares two values that have passed json_check.h. `type` is the answer's type in the problem's
 * signature, or TYPE_ANY; with TYPE_DOUBLE, integers get the tolerance too. `difference` is filled,
 * in the arena, only if the values do not match. */
bool values_match(Arena *arena, const Comparison *comparison, Type type, Text expected, Text actual,
                  Difference *difference);

/* Compares two texts, which may hold any bytes. `difference` is filled as by values_match. */
bool texts_match(Arena *arena, const Comparison *comparison, Text expected, Text actual,
                 Difference *difference);
