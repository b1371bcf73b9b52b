/* Letter case, the same in every locale. Folding may make several characters of one: "ß" is "ss".
 */
#pragma once

#include <stdint.h>

#include "base/text.h"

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

/* False at the end of the text. A byte that is not UTF-8 gives its own value, negated. */
bool folding_take(Folding *folding, int32_t *character);

bool equal_when_folded(Text a, Text b, LetterCase rule);
