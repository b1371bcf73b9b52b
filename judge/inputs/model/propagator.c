#include "inputs/model/propagator.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    /* `a < b` and `b < a` would narrow each other one step at a time. */
    ROUND_LIMIT = 24,
    NEIGHBOURS_TRIED = 4,
};

static const Range nothing = {INFINITY, -INFINITY};
static const Range searched = {INT64_MIN, INT64_MAX};

static bool may_hold(const Rule *rule, Knowledge *knowledge, Number low, Number high) {
    knowledge->trial_range = (Range){low, high};
    Range left = formula_range(rule->left, knowledge);
    Range right = formula_range(rule->right, knowledge);
    switch (rule->relation) {
    case RELATION_LESS:
        return left.low < right.high;
    case RELATION_AT_MOST:
        return left.low <= right.high;
    case RELATION_EQUAL:
        return !range_is_empty(range_intersect(left, right));
    default:
        return left.low != right.high || left.high != right.low;
    }
}

/* The value nearest to `end` at which the rule may hold, on the way to `other`. Searching needs no
 * inverse of the formula, so `n * (n - 1) / 2` is no harder than `n + 1`. */
static Number search_end(const Rule *rule, Knowledge *knowledge, Number end, Number other) {
    Number start = range_clamp(searched, end);
    if (may_hold(rule, knowledge, start, start)) {
        return end;
    }
    Number bad = start;
    Number good = range_clamp(searched, other);
    while (fabsl(good - bad) > 1) {
        Number middle = bad + truncl((good - bad) / 2);
        if (may_hold(rule, knowledge, fminl(bad, middle), fmaxl(bad, middle))) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    return good;
}

/* The highest value of the slot's kind that keeps to the bound. A Number is finer than a double. */
static Number just_below(const Slot *slot, Number bound, bool is_strict) {
    if (slot->kind != SLOT_REAL) {
        return is_strict ? ceill(bound) - 1 : floorl(bound);
    }
    if (fabsl(bound) > DBL_MAX) {
        return bound;
    }
    double nearest = (double)bound;
    return (is_strict ? nearest < bound : nearest <= bound) ? nearest
                                                            : nextafter(nearest, -INFINITY);
}

static bool is_quantity(const Formula *formula, const Slot *slot) {
    return formula->kind == FORMULA_QUANTITY && formula->slot == slot;
}

/* For a slot that is one whole side of the comparison. */
static Range narrow_side(const Rule *rule, const Slot *slot, Range range,
                         const Knowledge *knowledge) {
    bool is_left = is_quantity(rule->left, slot);
    bool is_strict = rule->relation == RELATION_LESS;
    Range other = formula_range(is_left ? rule->right : rule->left, knowledge);
    Range bound = {-INFINITY, INFINITY};
    if (is_left || rule->relation == RELATION_EQUAL) {
        bound.high = just_below(slot, other.high, is_strict);
    }
    if (!is_left || rule->relation == RELATION_EQUAL) {
        bound.low = 0 - just_below(slot, -other.low, is_strict);
    }
    return range_intersect(range, bound);
}

Range narrow_by_rule(const Rule *rule, const Slot *slot, Range range, Knowledge knowledge) {
    if (range_is_empty(range) || rule->left->kind == FORMULA_SEQUENCE) {
        return range;
    }
    knowledge.trial = slot;
    if (!may_hold(rule, &knowledge, range.low, range.high)) {
        return nothing;
    }
    bool is_side = is_quantity(rule->left, slot) || is_quantity(rule->right, slot);
    if (is_side && rule->relation != RELATION_UNEQUAL) {
        return narrow_side(rule, slot, range, &knowledge);
    }
    if (slot->kind != SLOT_REAL && range.low < range.high) {
        range.low = search_end(rule, &knowledge, range.low, range.high);
        range.high = search_end(rule, &knowledge, range.high, range.low);
    }
    return range;
}

static Range trim_to_multiples(const Rule *rule, Range range) {
    Number step = rule->modulus;
    return (Range){ceill((range.low - rule->remainder) / step) * step + rule->remainder,
                   floorl((range.high - rule->remainder) / step) * step + rule->remainder};
}

Range narrow_to_allowed(const Slot *slot, Range range) {
    FOR_EACH(rule, &slot->rules) {
        if ((*rule)->kind == RULE_MULTIPLE) {
            range = trim_to_multiples(*rule, range);
        }
    }
    return slot->allowed.count ? set_trim(&slot->allowed, range) : range;
}

static bool lies_within(const Slot *slot, const Slot *sequence) {
    for (; slot; slot = slot->parent) {
        if (slot->parent == sequence) {
            return true;
        }
    }
    return false;
}

/* Whether `slot` is there whenever `given` is, which may be NULL. */
static bool is_there(const Slot *slot, const Slot *given, const Range *ranges) {
    for (; slot->parent; slot = slot->parent) {
        int step = slot->path[slot->depth - 1];
        bool is_long_enough = ranges[slot->parent->id].low > (step == EVERY ? 0 : step);
        if (!is_long_enough && !(step <= 0 && lies_within(given, slot->parent))) {
            return false;
        }
    }
    return true;
}

bool slot_is_certain(const Slot *slot, const Range *ranges) {
    return is_there(slot, NULL, ranges);
}

bool slot_is_possible(const Slot *slot, const Range *ranges) {
    for (; slot->parent; slot = slot->parent) {
        int step = slot->path[slot->depth - 1];
        size_t first = step == EVERY ? 0 : (size_t)step;
        while (slot_item(slot->parent, first) != slot) {
            first++;
        }
        if (ranges[slot->parent->id].high <= (Number)first) {
            return false;
        }
    }
    return true;
}

/* `0 <= a[i] < n` says nothing of n while `a` may be empty. */
static bool can_narrow(const Rule *rule, const Slot *slot, const Range *ranges) {
    FOR_EACH(other, &rule->slots) {
        if (*other != slot &&
            (!is_there(*other, slot, ranges) || range_is_empty(ranges[(*other)->id]))) {
            return false;
        }
    }
    return true;
}

static Range narrowed(const Rule *rule, const Slot *slot, const Range *ranges) {
    Range range = ranges[slot->id];
    switch (rule->kind) {
    case RULE_COMPARE:
        return narrow_by_rule(rule, slot, range, (Knowledge){.ranges = ranges});
    case RULE_MEMBER:
        return set_trim(&rule->set, range);
    case RULE_MULTIPLE:
        return trim_to_multiples(rule, range);
    case RULE_AMONG:
        return slot == rule->slot ? range_intersect(range, ranges[rule->slots.items[1]->id])
                                  : range;
    default:
        return range;
    }
}

static bool update(Range *range, Range narrower) {
    bool is_changed = range->low != narrower.low || range->high != narrower.high;
    bool was_empty = range_is_empty(*range);
    *range = narrower;
    return is_changed && !was_empty;
}

static bool narrow_once(Narrower *narrower) {
    Range *ranges = narrower->ranges;
    bool is_changed = false;
    FOR_EACH(rule, narrower->rules) {
        FOR_EACH(slot, &(*rule)->slots) {
            Range *range = &ranges[(*slot)->id];
            if ((*rule)->force <= narrower->weakest && can_narrow(*rule, *slot, ranges) &&
                update(range, narrowed(*rule, *slot, ranges))) {
                is_changed = true;
                narrower->culprit = range_is_empty(*range) ? *rule : narrower->culprit;
            }
        }
    }
    FOR_EACH(slot, &narrower->constraints->slots) {
        Range *range = &ranges[(*slot)->id];
        FOR_EACH(wide, &(*slot)->wider) {
            is_changed |= update(range, range_intersect(*range, ranges[(*wide)->id]));
        }
    }
    return is_changed;
}

bool narrower_settle(Narrower *narrower) {
    int round = 0;
    while (round < ROUND_LIMIT && narrow_once(narrower)) {
        round++;
    }
    FOR_EACH(slot, &narrower->constraints->slots) {
        if (range_is_empty(narrower->ranges[(*slot)->id]) &&
            slot_is_certain(*slot, narrower->ranges)) {
            return false;
        }
    }
    return true;
}

Narrower narrower_start(Arena *arena, const Constraints *constraints, const RuleList *rules,
                        Force weakest, const Range *ranges) {
    size_t count = constraints->slots.count;
    Narrower narrower = {.constraints = constraints, .rules = rules, .weakest = weakest};
    narrower.ranges = arena_alloc(arena, 2 * count * sizeof(Range));
    narrower.spare = narrower.ranges + count;
    FOR_EACH(slot, &constraints->slots) {
        Range open = {(*slot)->each ? 0 : -INFINITY, INFINITY};
        open = (*slot)->kind == SLOT_BOOL ? slot_type_range(*slot) : open;
        narrower.ranges[(*slot)->id] = ranges ? ranges[(*slot)->id] : open;
    }
    return narrower;
}

bool narrower_enter(Narrower *narrower, const Method *method, const Range *constructed,
                    const Range *fresh) {
    FOR_EACH(slot, &narrower->constraints->slots) {
        const Range *source = method->variables & variable_bit(*slot) ? fresh : constructed;
        narrower->ranges[(*slot)->id] = source[(*slot)->id];
    }
    narrower->rules = &method->links;
    return narrower_settle(narrower);
}

bool narrower_fix(Narrower *narrower, const Slot *slot, Number value) {
    Range *range = &narrower->ranges[slot->id];
    Range fixed = range_intersect(*range, (Range){value, value});
    if (range_is_empty(narrow_to_allowed(slot, fixed))) {
        return false;
    }
    if (range->low == range->high) {
        return true;
    }
    size_t size = narrower->constraints->slots.count * sizeof(Range);
    memcpy(narrower->spare, narrower->ranges, size);
    *range = fixed;
    if (narrower_settle(narrower) && !range_is_empty(*range)) {
        return true;
    }
    memcpy(narrower->ranges, narrower->spare, size);
    return false;
}

static bool fix_at_a_neighbour(Narrower *narrower, const Slot *slot, Number *value) {
    for (int i = 0; i <= 2 * NEIGHBOURS_TRIED; i++) {
        int offset = i <= NEIGHBOURS_TRIED ? -i : i - NEIGHBOURS_TRIED;
        Number neighbour = slot_nearest(slot, *value + offset);
        if (narrower_fix(narrower, slot, neighbour)) {
            *value = neighbour;
            return true;
        }
    }
    return false;
}

static bool would_fix(Narrower *narrower, const Slot *slot, Number value) {
    size_t size = narrower->constraints->slots.count * sizeof(Range);
    memcpy(narrower->spare, narrower->ranges, size);
    bool works = fix_at_a_neighbour(narrower, slot, &value);
    memcpy(narrower->ranges, narrower->spare, size);
    return works;
}

bool narrower_fix_near(Narrower *narrower, const Slot *slot, Number *value) {
    if (fix_at_a_neighbour(narrower, slot, value)) {
        return true;
    }
    Number good = narrower->ranges[slot->id].low;
    Number bad = *value;
    if (!isfinite(good) || slot->kind == SLOT_REAL) {
        return false;
    }
    while (bad - good > 1) {
        Number middle = good + floorl((bad - good) / 2);
        *(would_fix(narrower, slot, middle) ? &good : &bad) = middle;
    }
    *value = good;
    return fix_at_a_neighbour(narrower, slot, value);
}
