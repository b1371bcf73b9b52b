/* Compares two collections whose items may come in any order. They match if each expected item can
 * be paired with an actual item of its own, and no item is left over. */
#pragma once

#include "compare/sketch.h"

/* Describes the items: array elements, lines or words. Each function gets the caller's `rules`. */
typedef struct ItemKind {
    /* Takes the next item off `rest`. Returns false at the end. */
    bool (*take)(const void *rules, Text *rest, Text *item);
    Sketch (*sketch)(const void *rules, Text item, bool is_expected);
    bool (*match)(const void *rules, Text expected, Text actual);
} ItemKind;

/* An item that has no partner. */
typedef struct Leftover {
    Text item;      /* its data is NULL if no such item was found */
    bool is_repeat; /* the other side has the item too, but less often */
} Leftover;

/* Why two collections differ. For a large collection, at most one of the two items is found. */
typedef struct Leftovers {
    size_t expected_count;
    size_t actual_count;
    Leftover missing;
    Leftover extra;
} Leftovers;

/* `leftovers` may be NULL, which is faster. Each text must be shorter than 4 GB.
 *
 * The items are sorted in linear time. After that, each costs one binary search, and one comparison
 * for each candidate that its sketch lets through. Those are few, unless the items are rows of
 * several numbers and the tolerance is a large part of their spread. */
bool unordered_match(const ItemKind *kind, const void *rules, Text expected, Text actual,
                     Leftovers *leftovers);
