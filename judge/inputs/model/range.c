#include "inputs/model/range.h"

#include <math.h>

Range range_intersect(Range a, Range b) {
    return (Range){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

bool range_is_empty(Range range) {
    return range.low > range.high;
}

Number range_clamp(Range range, Number number) {
    if (number < range.low) {
        return range.low;
    }
    return number > range.high ? range.high : number;
}

void range_include(Range *range, Number number) {
    range->low = number < range->low ? number : range->low;
    range->high = number > range->high ? number : range->high;
}

static int compare_ranges(const void *a, const void *b) {
    Number left = ((const Range *)a)->low;
    Number right = ((const Range *)b)->low;
    return (left > right) - (left < right);
}

void ranges_normalize(Ranges *set) {
    if (set->count == 0) {
        return;
    }
    LIST_SORT(set, compare_ranges);
    Range *last = set->items;
    FOR_EACH(range, set) {
        if (range->low <= last->high + 1) {
            last->high = fmaxl(last->high, range->high);
        } else {
            *++last = *range;
        }
    }
    set->count = (size_t)(last - set->items) + 1;
}

Ranges ranges_intersect(Arena *arena, const Ranges *a, const Ranges *b) {
    Ranges both = {0};
    FOR_EACH(left, a) {
        FOR_EACH(right, b) {
            Range shared = range_intersect(*left, *right);
            if (!range_is_empty(shared)) {
                LIST_PUSH(arena, &both, shared);
            }
        }
    }
    return both;
}

Range ranges_trim(const Ranges *set, Range range) {
    Range trimmed = {INFINITY, -INFINITY};
    FOR_EACH(part, set) {
        Range shared = range_intersect(*part, range);
        if (!range_is_empty(shared)) {
            trimmed.low = range_is_empty(trimmed) ? shared.low : trimmed.low;
            trimmed.high = shared.high;
        }
    }
    return trimmed;
}

bool ranges_contain(const Ranges *set, Number number) {
    return LIST_ANY(part, set, part->low <= number && number <= part->high);
}

Number ranges_count(const Ranges *set, Range range) {
    Number count = set->count ? 0 : range.high - range.low + 1;
    FOR_EACH(part, set) {
        Range shared = range_intersect(*part, range);
        count += range_is_empty(shared) ? 0 : shared.high - shared.low + 1;
    }
    return count;
}
