/* Ranges of numbers, and *sets*: lists of ranges of whole numbers. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"

/* Holds every 64-bit integer and every double exactly. */
typedef long double Number;

/* Both ends are included, and infinite where nothing bounds them. Empty if low > high. */
typedef struct Range {
    Number low;
    Number high;
} Range;

typedef LIST_OF(Range) Ranges;

Range range_intersect(Range a, Range b);
bool range_is_empty(Range range);
Number range_clamp(Range range, Number number);

/* Sorts the ranges of whole numbers, and joins those that touch. */
void set_normalize(Ranges *set);
Ranges set_intersect(Arena *arena, const Ranges *a, const Ranges *b);
/* From the lowest to the highest member that the range holds. */
Range set_trim(const Ranges *set, Range range);
bool set_has(const Ranges *set, Number number);
/* How many members the range holds. Here a set with no ranges stands for all whole numbers. */
Number set_count(const Ranges *set, Range range);
