/* A sketch sums up one item of an unordered answer, so that sorting brings the items that may match
 * together. Sorting the items themselves would not: with a tolerance, [1.000001, 2] and
 * [0.999999, 9] may change places.
 *
 * An actual item can match an expected one only if their shapes are equal, and its weight lies in
 * the expected one's range. The reverse does not hold, so a sketch never decides a verdict.
 *
 * Parts may be added in any order. Where their order matters, each is given another `place`. */
#pragma once

#include <stdint.h>

#include "compare/tolerance.h"

/* Fixed point, so that a sum is the same in any order, and wide enough for any sum. */
typedef __int128 Weight;

/* Zeroed, it is the sketch of nothing. */
typedef struct Sketch {
    uint64_t shape;  /* a hash of all but the numbers' values */
    uint64_t digits; /* a hash of the numbers' digits, to order items of the same weight */
    Weight least;    /* a sum that grows with each number; a range only with a tolerance */
    Weight most;
} Sketch;

/* A hash of `hash` followed by `more`. */
uint64_t hash_next(uint64_t hash, uint64_t more);
uint64_t hash_text(uint64_t hash, Text text);

/* `number` is decimal. The tolerance is 0 for an actual number. */
Sketch sketch_of_number(uint64_t place, Text number, Tolerance tolerance);

void sketch_add(Sketch *whole, Sketch part);
