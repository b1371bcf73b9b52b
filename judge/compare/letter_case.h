/* Compares text without regard to letter case, in the same way in every locale. Unicode's case
 * folding comes from utf8proc, and may turn one character into several: "ß" becomes "ss". */
#pragma once

#include <stdint.h>

#include "base/text.h"

/* The `ignore_case` setting. */
typedef enum LetterCase {
    CASE_COUNTS,
    CASE_IGNORED,       /* by Unicode's full case folding */
    CASE_IGNORED_ASCII, /* for A to Z alone */
} LetterCase;

enum {
    LONGEST_FOLDING = 3 /* Unicode folds no character into more */
};

/* Reads a text as folded characters. Set `rest` and `rule`, and zero the other fields. */
typedef struct Folding {
    Text rest;
    LetterCase rule;
    int32_t pending[LONGEST_FOLDING];
    int pending_count;
    int taken_count;
} Folding;

/* Takes the next folded character, or returns false at the end of the text. A byte that is not
 * UTF-8 gives its own value, negated. */
bool folding_take(Folding *folding, int32_t *character);

bool folding_equal(Text a, Text b, LetterCase rule);
