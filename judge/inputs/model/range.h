/* Closed ranges of numbers, and sets of integers stored as sorted lists of disjoint ranges. */
#pragma once

#include <stdbool.h>

#include "base/list.h"

/* This type holds every 64-bit integer and every double exactly. */
typedef long double Number;

/* Both ends are included, and an unbounded end is infinite. It is empty if low > high. */
typedef struct Range {
    Number low;
    Number high;
} Range;

typedef LIST_OF(Range) Ranges;

Range range_intersect(Range a, Range b);
bool range_is_empty(Range range);
Number range_clamp(Range range, Number number);
/* Widens the range to hold the number, unless that is NaN. */
void range_include(Range *range, Number number);

/* Sorts the ranges, and merges those that overlap or are adjacent. */
void ranges_normalize(Ranges *set);
Ranges ranges_intersect(Arena *arena, const Ranges *a, const Ranges *b);
/* Shrinks `range` to its lowest and highest member of the set. */
Range ranges_trim(const Ranges *set, Range range);
bool ranges_contain(const Ranges *set, Number number);
/* Counts the members in `range`. Here a set with no ranges stands for all integers. */
Number ranges_count(const Ranges *set, Range range);
