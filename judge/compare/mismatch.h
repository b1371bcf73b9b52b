/* Finds where two answers differ. values.c does so for JSON, texts.c for whole texts, and prompts.c
 * for the part of a text that the `match` setting chooses. This header is private to the folder. */
#pragma once

#include "compare/compare.h"
#include "compare/unordered.h"

/* Two answers and the rules for comparing them. */
typedef struct AnswerPair {
    Comparison comparison;
    Type type; /* only for JSON */
    Text expected;
    Text actual;
} AnswerPair;

/* Each kind says what a Mismatch's `expected` and `actual` hold. */
typedef enum MismatchKind {
    MISMATCH_TOKENS,      /* two JSON tokens, or two runs of text, that should have matched */
    MISMATCH_UNORDERED,   /* two arrays or two texts; `leftovers` says how they differ */
    MISMATCH_MISSING_KEY, /* a key of the expected object, and the actual object */
    MISMATCH_EXTRA_KEY,   /* the expected object, and a key of the actual one */
} MismatchKind;

/* Its texts point into the two answers. Where a text has ended early, its part is empty. */
typedef struct Mismatch {
    MismatchKind kind;
    Text expected;
    Text actual;
    Leftovers leftovers;
    TextMatch match; /* the rule under which two texts differ */
} Mismatch;

/* Fills `mismatch` unless it is NULL, and returns false. Its `leftovers` are left as they are. */
static inline bool mismatch_set(Mismatch *mismatch, MismatchKind kind, Text expected, Text actual) {
    if (mismatch) {
        mismatch->kind = kind;
        mismatch->expected = expected;
        mismatch->actual = actual;
    }
    return false;
}

/* These return whether the answers match, and fill `mismatch` if they do not. It starts zeroed, or
 * is NULL, which is faster. whole_texts_agree ignores the `match` setting. */
bool values_agree(const AnswerPair *pair, Mismatch *mismatch);
bool texts_agree(const AnswerPair *pair, Mismatch *mismatch);
bool whole_texts_agree(const AnswerPair *pair, Mismatch *mismatch);

/* Returns the end of `actual` that has as many words as `expected`, or all of it if it has fewer. A
 * prompt that touches the first of those words, as in "n:42", is left out. */
Text last_words(Text expected, Text actual);

/* Takes the characters that both JSON strings start with off their insides, however each is
 * escaped. Returns how many characters that is. */
size_t take_common_characters(Text *expected, Text *actual);

/* Returns the number of bytes that both texts start with. */
size_t common_prefix_size(Text a, Text b);
