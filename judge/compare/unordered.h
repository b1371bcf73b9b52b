/* Compares two collections in any order: each expected item needs an actual one of its own. */
#pragma once

#include "compare/sketch.h"

/* What the collections are made of. Each function is given the caller's `rules`. */
typedef struct ItemKind {
    bool (*take)(const void *rules, Text *rest, Text *item);
    Sketch (*sketch)(const void *rules, Text item, bool is_expected);
    bool (*match)(const void *rules, Text expected, Text actual);
} ItemKind;

/* An item with no partner. */
typedef struct Leftover {
    Text item;      /* its data is NULL if none was found */
    bool is_repeat; /* the other side has it, but not as often */
} Leftover;

/* Why two collections differ. Both leftovers are looked for only where that is cheap. */
typedef struct Leftovers {
    size_t expected_count;
    size_t actual_count;
    Leftover missing;
    Leftover extra;
} Leftovers;

/* `leftovers` may be NULL, which is faster. The time is n log n, plus one comparison for each
 * candidate that a sketch lets through in vain. Those are few, unless the items are rows of several
 * numbers and the tolerance is a large part of their spread. */
bool unordered_match(const ItemKind *kind, const void *rules, Text expected, Text actual,
                     Leftovers *leftovers);
