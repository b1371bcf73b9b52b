#include "inputs/generate/distribution.h"

#include <math.h>
#include <stdlib.h>

#include "inputs/model/propagator.h"

enum {
    REAL_STEPS = 1 << 30
};

Strategy strategy_at_random(Random *random) {
    static const Distribution distributions[] = {
        VALUES_SMALL,   VALUES_SMALL,       VALUES_SMALL,   VALUES_SMALL,   VALUES_SMALL,
        VALUES_SMALL,   VALUES_SMALL,       VALUES_UNIFORM, VALUES_UNIFORM, VALUES_UNIFORM,
        VALUES_UNIFORM, VALUES_LOG_UNIFORM, VALUES_UNIFORM, VALUES_SMALL,   VALUES_BOUNDS,
        VALUES_BOUNDS,  VALUES_BOUNDS,      VALUES_HIGHEST, VALUES_LOWEST};
    Strategy strategy = {.distribution =
                             distributions[random_below(random, COUNT_OF(distributions))]};
    strategy.few_values = random_one_in(random, 5) ? 1 + random_below(random, MOST_FEW_VALUES) : 0;
    strategy.reuses_values = random_one_in(random, 3);
    if (random_one_in(random, 4)) {
        strategy.arrangement = (Arrangement)(1 + random_below(random, ARRANGE_RUNS));
    }
    if (random_one_in(random, 2)) {
        strategy.form = (TreeForm)random_below(random, TREE_FORM_COUNT);
    }
    return strategy;
}

Range distribution_range(const InputField *field, Range range, Number magnitude) {
    bool is_open = isinf(range.low) && isinf(range.high);
    if (field->kind == FIELD_CHAR && !field->allowed.count) {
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
    return field_trim_range(field, range_intersect(range, field_type_range(field)));
}

static Number sample_integer(Random *random, Range range, Number origin, Distribution distribution,
                             Number width) {
    if (distribution == VALUES_LOG_UNIFORM) {
        width = ldexpl(1, (int)random_below(random, 1 + ilogbl(range.high - range.low + 1)) + 1);
    }
    switch (distribution) {
    case VALUES_LOG_UNIFORM:
    case VALUES_SMALL:
        return random_in(random, range_intersect(range, (Range){origin - width, origin + width}));
    case VALUES_BOUNDS: {
        Number bounds[] = {range.low,     range.low,      range.high, range.high, range.high,
                           range.low + 1, range.high - 1, origin,     origin - 1, origin + 1};
        return range_clamp(range, bounds[random_below(random, COUNT_OF(bounds))]);
    }
    case VALUES_HIGHEST:
        return range.high;
    case VALUES_LOWEST:
        return range.low;
    case VALUES_MIDDLE:
        return range.low + ceill((range.high - range.low) / 2);
    default:
        return random_in(random, range);
    }
}

Number distribution_sample_fraction(Random *random, Range range) {
    Number share = (Number)random_below(random, REAL_STEPS) / REAL_STEPS;
    return range_clamp(range, (double)(range.low + (range.high - range.low) * share));
}

/* Prefers numbers with few decimals, which are easier to read in a counterexample. */
static Number sample_real(Random *random, Range range, Distribution distribution, Number width) {
    Number scale = 1;
    if (!random_one_in(random, 3)) {
        scale = random_one_in(random, 2) ? 10 : 1e5L;
    }
    Range steps = {ceill(range.low * scale), floorl(range.high * scale)};
    steps = range_intersect(steps, (Range){INT64_MIN, INT64_MAX});
    if (steps.low >= steps.high) {
        return distribution_sample_fraction(random, range);
    }
    Number step = sample_integer(random, steps, range_clamp(steps, 0), distribution, width * scale);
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

/* Samples an index into the allowed values, so that the gaps between them cause no bias. */
static Number sample_member(Random *random, const InputField *field, Range range, Number origin,
                            Distribution distribution, Number width) {
    const Ranges *set = &field->allowed;
    /* Sometimes one range of the set is chosen first, or a space would be rare among letters. */
    if (distribution < VALUES_HIGHEST && random_one_in(random, 4)) {
        Range part = range_intersect(set->items[random_below(random, set->count)], range);
        range = range_is_empty(part) ? range : part;
    }
    Range indexes = {0, ranges_count(set, range) - 1};
    Number origin_index = range_clamp(indexes, ranges_count(set, (Range){range.low, origin - 1}));
    return set_member(set, range,
                      sample_integer(random, indexes, origin_index, distribution, width));
}

Number distribution_sample(Random *random, const InputField *field, Range range,
                           Distribution distribution, Number width) {
    if (field->kind == FIELD_REAL) {
        return sample_real(random, range, distribution, width);
    }
    Number origin = range_clamp(range, field->kind == FIELD_CHAR ? 'a' : 0);
    Number value = field->allowed.count > 1
                       ? sample_member(random, field, range, origin, distribution, width)
                       : sample_integer(random, range, origin, distribution, width);
    if (field_find_rule(field, RULE_MULTIPLE)) {
        return range_clamp(range, field_trim_range(field, (Range){value, range.high}).low);
    }
    return value;
}

typedef struct SortKey {
    const InputField *key; /* the item's own field, or one of its columns */
    int item_depth;
    bool is_descending;
} SortKey;

static const InputValue *key_of(const SortKey *order, const InputValue *item) {
    for (int level = order->item_depth; level < order->key->depth; level++) {
        size_t column = (size_t)order->key->path[level];
        item = column < item->count ? &item->items[column] : item;
    }
    return item;
}

static int compare_items(const void *a, const void *b, void *context) {
    const SortKey *order = context;
    int result = value_compare(key_of(order, a), key_of(order, b));
    result = result ? result : value_compare(a, b);
    return order->is_descending ? -result : result;
}

static void sort_runs(Random *random, InputValue *sequence, SortKey order) {
    for (size_t start = 0, length; start < sequence->count; start += length) {
        length = 1 + random_below(random, sequence->count - start);
        order.is_descending = random_one_in(random, 3);
        qsort_r(sequence->items + start, length, sizeof(InputValue), compare_items, &order);
    }
}

/* Whether an item's legality depends on its index, so that the items must not be reordered. */
static bool has_positional_rules(const InputField *field) {
    return (field->columns.count > 0 && !field->each->each) ||
           LIST_ANY(rule, &field->each->rules,
                    (*rule)->is_per_position || (*rule)->kind == RULE_FORMAT);
}

void strategy_arrange(Random *random, const InputField *field, InputValue *sequence,
                      Strategy strategy) {
    SortKey order = {field->each, field->depth + 1, strategy.arrangement == ARRANGE_DESCENDING};
    Arrangement arrangement =
        strategy.arrangement && !has_positional_rules(field) ? strategy.arrangement : ARRANGE_NONE;
    FOR_EACH(rule, &field->item_rules) {
        if ((*rule)->kind == RULE_ORDER) {
            order.key = (*rule)->field;
            order.is_descending = (*rule)->is_descending;
            arrangement = ARRANGE_ASCENDING;
        }
    }
    if (arrangement == ARRANGE_RUNS) {
        sort_runs(random, sequence, order);
    } else if (arrangement != ARRANGE_NONE) {
        qsort_r(sequence->items, sequence->count, sizeof(InputValue), compare_items, &order);
    }
    nodes_link(random, field, sequence, strategy.form);
}
