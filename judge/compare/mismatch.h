/* Inside this folder: finding where two answers differ, and then putting that into words. */
#pragma once

#include "compare/compare.h"
#include "compare/unordered.h"

typedef enum MismatchKind {
    MISMATCH_PIECES,      /* two JSON tokens, or two runs of text, that should have matched */
    MISMATCH_UNORDERED,   /* two arrays or two texts, with `leftovers` */
    MISMATCH_MISSING_KEY, /* a key of the expected object, and the actual object */
    MISMATCH_EXTRA_KEY,   /* the expected object, and a key of the actual one */
} MismatchKind;

/* Its texts are parts of the two answers. Where an answer has ended, its part is empty. */
typedef struct Mismatch {
    MismatchKind kind;
    Text expected;
    Text actual;
    Leftovers leftovers;
    TextMatch match; /* the rule by which two texts differ */
} Mismatch;

/* What is asked of one pair of answers. */
typedef struct Question {
    Comparison comparison;
    Type type;
    Text expected;
    Text actual;
} Question;

/* `mismatch` is filled where these return false. It may be NULL, which is faster. */
bool values_agree(const Question *question, Mismatch *mismatch);
bool texts_agree(const Question *question, Mismatch *mismatch);

/* Takes the characters that two JSON strings start with off their insides. Returns how many. */
size_t take_common_characters(Text *expected, Text *actual);

/* The number of bytes that both start with. */
size_t common_prefix_size(Text a, Text b);

/* A difference with no hint. */
Difference describe_value_mismatch(Arena *arena, const Question *question,
                                   const Mismatch *mismatch);
Difference describe_text_mismatch(Arena *arena, const Question *question, const Mismatch *mismatch);

/* NULL unless the answer is a near miss. */
const char *value_hint(Arena *arena, const Question *question, const Mismatch *mismatch);
const char *text_hint(Arena *arena, const Question *question, const Mismatch *mismatch);
