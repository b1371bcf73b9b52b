#include "inputs/generate/distribution.h"

#include <math.h>
#include <stdlib.h>

#include "inputs/model/propagator.h"

enum {
    REAL_STEPS = 1 << 30,
    RANK_LIMIT = 1 << 30,
};

DrawStyle style_at_random(Random *random) {
    static const Spread spreads[] = {SPREAD_NEAR,   SPREAD_NEAR,    SPREAD_NEAR,   SPREAD_NEAR,
                                     SPREAD_NEAR,   SPREAD_NEAR,    SPREAD_NEAR,   SPREAD_EVEN,
                                     SPREAD_EVEN,   SPREAD_EVEN,    SPREAD_EVEN,   SPREAD_SCALED,
                                     SPREAD_EVEN,   SPREAD_NEAR,    SPREAD_BOUNDS, SPREAD_BOUNDS,
                                     SPREAD_BOUNDS, SPREAD_HIGHEST, SPREAD_LOWEST};
    DrawStyle style = {.spread = spreads[random_below(random, COUNT_OF(spreads))]};
    style.palette = random_one_in(random, 5) ? 1 + random_below(random, LARGEST_PALETTE) : 0;
    style.shares = random_one_in(random, 3);
    if (random_one_in(random, 4)) {
        style.arrangement = (Arrangement)(1 + random_below(random, ARRANGE_RUNS));
    }
    if (random_one_in(random, 2)) {
        style.shape = (TreeShape)random_below(random, TREE_SHAPE_COUNT);
    }
    return style;
}

Range draw_range(const Slot *slot, Range range, Number magnitude) {
    bool is_open = isinf(range.low) && isinf(range.high);
    if (slot->kind == SLOT_CHAR && !slot->allowed.count) {
        Range usual = range_intersect(range, is_open ? (Range){'a', 'z'} : (Range){' ', '~'});
        range = range_is_empty(usual) ? range : usual;
    }
    if (range_is_empty(range)) {
        return range;
    }
    if (isinf(range.high)) {
        range.high = fmaxl(range.low, 0) + magnitude;
    }
    if (isinf(range.low)) {
        range.low = fminl(range.high, 0) - magnitude;
    }
    return narrow_to_allowed(slot, range_intersect(range, slot_type_range(slot)));
}

static Number draw_whole(Random *random, Range range, Number home, Spread spread, Number width) {
    switch (spread) {
    case SPREAD_SCALED:
        width = ldexpl(1, (int)random_below(random, 1 + ilogbl(range.high - range.low + 1)) + 1);
        return random_in(random, range_intersect(range, (Range){home - width, home + width}));
    case SPREAD_NEAR:
        return random_in(random, range_intersect(range, (Range){home - width, home + width}));
    case SPREAD_BOUNDS: {
        Number bounds[] = {range.low,     range.low,      range.high, range.high, range.high,
                           range.low + 1, range.high - 1, home,       home - 1,   home + 1};
        return range_clamp(range, bounds[random_below(random, COUNT_OF(bounds))]);
    }
    case SPREAD_HIGHEST:
        return range.high;
    case SPREAD_LOWEST:
        return range.low;
    case SPREAD_MIDDLE:
        return range.low + ceill((range.high - range.low) / 2);
    default:
        return random_in(random, range);
    }
}

Number draw_fraction(Random *random, Range range) {
    Number share = (Number)random_below(random, REAL_STEPS) / REAL_STEPS;
    return range_clamp(range, (double)(range.low + (range.high - range.low) * share));
}

/* With few decimals where the range has room for them, as people write numbers. */
static Number draw_real(Random *random, Range range, Spread spread, Number width) {
    Number scale = random_one_in(random, 3) ? 1 : random_one_in(random, 2) ? 10 : 1e5L;
    Range steps = {ceill(range.low * scale), floorl(range.high * scale)};
    steps = range_intersect(steps, (Range){INT64_MIN, INT64_MAX});
    if (steps.low >= steps.high) {
        return draw_fraction(random, range);
    }
    Number step = draw_whole(random, steps, range_clamp(steps, 0), spread, width * scale);
    return range_clamp(range, (double)(step / scale));
}

static Number set_member(const Ranges *set, Range range, Number index) {
    FOR_EACH(part, set) {
        Range shared = range_intersect(*part, range);
        if (shared.low + index <= shared.high) {
            return shared.low + index;
        }
        index -= range_is_empty(shared) ? 0 : shared.high - shared.low + 1;
    }
    return range.high;
}

/* Counts through the members, so that the gaps between them favour none. */
static Number draw_member(Random *random, const Slot *slot, Range range, Number home, Spread spread,
                          Number width) {
    const Ranges *set = &slot->allowed;
    /* Now and then each part has an equal chance, or the one space would be lost among letters. */
    if (spread < SPREAD_HIGHEST && random_one_in(random, 4)) {
        Range part = range_intersect(set->items[random_below(random, set->count)], range);
        range = range_is_empty(part) ? range : part;
    }
    Range indexes = {0, set_count(set, range) - 1};
    Number home_index = range_clamp(indexes, set_count(set, (Range){range.low, home - 1}));
    return set_member(set, range, draw_whole(random, indexes, home_index, spread, width));
}

Number draw_value(Random *random, const Slot *slot, Range range, Spread spread, Number width) {
    if (slot->kind == SLOT_REAL) {
        return draw_real(random, range, spread, width);
    }
    Number home = range_clamp(range, slot->kind == SLOT_CHAR ? 'a' : 0);
    Number value = slot->allowed.count > 1 ? draw_member(random, slot, range, home, spread, width)
                                           : draw_whole(random, range, home, spread, width);
    if (slot_find_rule(slot, RULE_MULTIPLE)) {
        return range_clamp(range, narrow_to_allowed(slot, (Range){value, range.high}).low);
    }
    return value;
}

typedef struct Order {
    const Slot *key; /* the item's own slot, or one of its columns */
    int item_depth;
    bool is_descending;
} Order;

static const Datum *key_of(const Order *order, const Datum *item) {
    for (int level = order->item_depth; level < order->key->depth; level++) {
        size_t column = (size_t)order->key->path[level];
        item = column < item->count ? &item->items[column] : item;
    }
    return item;
}

static int compare_items(const void *a, const void *b, void *context) {
    const Order *order = context;
    int result = datum_compare(key_of(order, a), key_of(order, b));
    result = result ? result : datum_compare(a, b);
    return order->is_descending ? -result : result;
}

static void sort_runs(Random *random, Datum *sequence, Order order) {
    for (size_t start = 0, length; start < sequence->count; start += length) {
        length = 1 + random_below(random, sequence->count - start);
        order.is_descending = random_one_in(random, 3);
        qsort_r(sequence->items + start, length, sizeof(Datum), compare_items, &order);
    }
}

/* Whether what is legal for an item depends on where it is. */
static bool has_placed_items(const Slot *slot) {
    bool is_placed = slot->columns.count > 0 && !slot->each->each;
    FOR_EACH(rule, &slot->each->rules) {
        is_placed |= (*rule)->is_local || (*rule)->kind == RULE_SPELLING;
    }
    return is_placed;
}

static uint32_t rank_for(Random *random, TreeShape shape, uint32_t index, uint32_t count) {
    switch (shape) {
    case TREE_BALANCED:
        return (uint32_t)__builtin_clz((index + 1) & -(index + 1));
    case TREE_LEFT_CHAIN:
        return count - index;
    case TREE_RIGHT_CHAIN:
        return index;
    case TREE_ZIGZAG:
        return index < count - index ? index : count - index;
    default:
        return (uint32_t)random_below(random, RANK_LIMIT);
    }
}

void arrange_items(Random *random, const Slot *slot, Datum *sequence, DrawStyle style) {
    Order order = {slot->each, slot->depth + 1, style.arrangement == ARRANGE_DESCENDING};
    Arrangement arrangement =
        style.arrangement && !has_placed_items(slot) ? style.arrangement : ARRANGE_NOT;
    FOR_EACH(rule, &slot->item_rules) {
        if ((*rule)->kind == RULE_ORDER) {
            order.key = (*rule)->slot;
            order.is_descending = (*rule)->is_descending;
            arrangement = ARRANGE_ASCENDING;
        }
    }
    if (arrangement == ARRANGE_RUNS) {
        sort_runs(random, sequence, order);
    } else if (arrangement != ARRANGE_NOT) {
        qsort_r(sequence->items, sequence->count, sizeof(Datum), compare_items, &order);
    }
    for (uint32_t i = 0; slot->kind == SLOT_TREE && i < sequence->count; i++) {
        sequence->items[i].rank = rank_for(random, style.shape, i, sequence->count);
    }
}
