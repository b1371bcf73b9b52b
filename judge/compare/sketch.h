/* A sketch is a numeric summary of one item of an unordered answer. Sorting by sketches brings the
 * items that may match together. Sorting the items themselves would not, because with a tolerance
 * [1.000001, 2] and [0.999999, 9] may change places.
 *
 * A sketch gives a range of keys. For an actual item the range is a single key, and the item can
 * match an expected one only if that key lies in the expected item's range. The reverse does not
 * hold, so a sketch only narrows the search and never decides a verdict.
 *
 * An item's sketch is the sum of the sketches of its parts, added in any order. Where the order of
 * the parts counts, the caller gives each a different `place`, which is any hash of its position.
 */
#pragma once

#include <stdint.h>

#include "compare/tolerance.h"

/* A number that grows with each number in the item. It is fixed-point, so that a sum is the same in
 * any order, and it is wide enough for any sum. */
typedef __int128 Weight;

/* A zeroed Sketch is that of an item with no parts. */
typedef struct Sketch {
    uint64_t structure; /* a hash of everything but the values of the numbers */
    uint64_t digits;    /* a hash of the numbers' digits, to order items that have the same key */
    Weight least;       /* the range that the tolerance allows */
    Weight most;
} Sketch;

/* These return a hash of `hash` followed by the second argument. */
uint64_t hash_next(uint64_t hash, uint64_t more);
uint64_t hash_text(uint64_t hash, Text text);

/* `number` must be decimal. For a number of the actual answer, the tolerance is zero. */
Sketch sketch_of_number(uint64_t place, Text number, Tolerance tolerance);

void sketch_add(Sketch *whole, Sketch part);

/* Returns the key for a weight. For one structure, a greater weight never has a lower key. */
uint64_t sketch_key(uint64_t structure, Weight weight);
