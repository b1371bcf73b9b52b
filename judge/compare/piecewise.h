/* Compares an answer that is left in a file, through a window on it. These decide the usual cases,
 * and decide them as compare.h would, though with no hint. Where they return false, they cannot
 * tell without the whole answer, or could not read it. */
#pragma once

#include "base/content.h"
#include "compare/compare.h"

typedef struct Ruling {
    bool is_match;
    /* Where they do not match: the difference, and the parts of the answers that its places count
     * from. */
    Difference difference;
    Text expected;
    Text actual;
} Ruling;

bool texts_rule(Arena *arena, const Comparison *comparison, Content expected, FilePart actual,
                Ruling *ruling);

/* `expected` is checked JSON. `actual` may be any bytes, and matches only if it is JSON. */
bool values_rule(Arena *arena, const Comparison *comparison, Type type, Text expected,
                 FilePart actual, Ruling *ruling);
