#include "inputs/model/propagator.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    /* Without a limit, `a < b` and `b < a` would narrow each other by 1 for billions of rounds. */
    ROUND_LIMIT = 24,
    NEIGHBOURS_TRIED = 4,
};

static const Range nothing = {INFINITY, -INFINITY};
static const Range searched = {INT64_MIN, INT64_MAX};

static bool may_hold(const Rule *rule, KnownRanges *known, Number low, Number high) {
    known->trial_range = (Range){low, high};
    Range left = formula_range(rule->left, known);
    Range right = formula_range(rule->right, known);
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

/* Bisects from `end` toward `other` for the first value at which the rule may hold. Bisection needs
 * no inverse of the formula, so `n * (n - 1) / 2` is no harder than `n + 1`. */
static Number search_end(const Rule *rule, KnownRanges *known, Number end, Number other) {
    Number start = range_clamp(searched, end);
    if (may_hold(rule, known, start, start)) {
        return end;
    }
    Number bad = start;
    Number good = range_clamp(searched, other);
    while (fabsl(good - bad) > 1) {
        Number middle = bad + truncl((good - bad) / 2);
        if (may_hold(rule, known, fminl(bad, middle), fmaxl(bad, middle))) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    return good;
}

/* The highest value of the field's type within the bound. A Number is more precise than a
 * double. */
static Number just_below(const InputField *field, Number bound, bool is_strict) {
    if (field->kind != FIELD_REAL) {
        return is_strict ? ceill(bound) - 1 : floorl(bound);
    }
    if (fabsl(bound) > DBL_MAX) {
        return bound;
    }
    double nearest = (double)bound;
    bool is_within = is_strict ? nearest < bound : nearest <= bound;
    return is_within ? nearest : nextafter(nearest, -INFINITY);
}

static bool is_quantity(const Formula *formula, const InputField *field) {
    return formula->kind == FORMULA_QUANTITY && formula->field == field;
}

/* Narrows a field that is one whole side of the comparison, which needs no search. */
static Range narrow_side(const Rule *rule, const InputField *field, Range range,
                         const KnownRanges *known) {
    bool is_left = is_quantity(rule->left, field);
    bool is_strict = rule->relation == RELATION_LESS;
    Range other = formula_range(is_left ? rule->right : rule->left, known);
    Range bound = {-INFINITY, INFINITY};
    if (is_left || rule->relation == RELATION_EQUAL) {
        bound.high = just_below(field, other.high, is_strict);
    }
    if (!is_left || rule->relation == RELATION_EQUAL) {
        bound.low = 0 - just_below(field, -other.low, is_strict);
    }
    return range_intersect(range, bound);
}

Range rule_narrow_range(const Rule *rule, const InputField *field, Range range, KnownRanges known) {
    if (range_is_empty(range) || rule->left->kind == FORMULA_SEQUENCE) {
        return range;
    }
    known.trial = field;
    if (!may_hold(rule, &known, range.low, range.high)) {
        return nothing;
    }
    bool is_side = is_quantity(rule->left, field) || is_quantity(rule->right, field);
    if (is_side && rule->relation != RELATION_UNEQUAL) {
        return narrow_side(rule, field, range, &known);
    }
    if (field->kind != FIELD_REAL && range.low < range.high) {
        range.low = search_end(rule, &known, range.low, range.high);
        range.high = search_end(rule, &known, range.high, range.low);
    }
    return range;
}

static Range trim_to_multiples(const Rule *rule, Range range) {
    Number step = rule->modulus;
    return (Range){ceill((range.low - rule->remainder) / step) * step + rule->remainder,
                   floorl((range.high - rule->remainder) / step) * step + rule->remainder};
}

Range field_trim_range(const InputField *field, Range range) {
    FOR_EACH(rule, &field->rules) {
        if ((*rule)->kind == RULE_MULTIPLE) {
            range = trim_to_multiples(*rule, range);
        }
    }
    return field->allowed.count ? ranges_trim(&field->allowed, range) : range;
}

static bool lies_within(const InputField *field, const InputField *sequence) {
    /* A program's columns that stand side by side have their items together. */
    bool is_beside = field && field->block && field->depth == 1 && !sequence->parent &&
                     sequence->block == field->block;
    return field &&
           (field->parent == sequence || is_beside || lies_within(field->parent, sequence));
}

/* Whether `field` has a value whenever `given` has one. A NULL `given` means always. */
static bool is_there(const InputField *field, const InputField *given, const Range *ranges) {
    for (; field->parent; field = field->parent) {
        int step = field->path[field->depth - 1];
        bool is_long_enough = ranges[field->parent->id].low > (step == WILDCARD ? 0 : step);
        if (!is_long_enough && !(step <= 0 && lies_within(given, field->parent))) {
            return false;
        }
    }
    return true;
}

bool field_is_certain(const InputField *field, const Range *ranges) {
    return is_there(field, NULL, ranges);
}

bool field_is_possible(const InputField *field, const Range *ranges) {
    for (; field->parent; field = field->parent) {
        int step = field->path[field->depth - 1];
        size_t first = step == WILDCARD ? 0 : (size_t)step;
        while (field_item(field->parent, first) != field) {
            first++;
        }
        if (ranges[field->parent->id].high <= (Number)first) {
            return false;
        }
    }
    return true;
}

/* A rule narrows one field only if its others exist: `0 <= a[i] < n` says nothing about n while `a`
 * may be empty. */
static bool can_narrow(const Rule *rule, const InputField *field, const Range *ranges) {
    return LIST_ALL(other, &rule->fields,
                    *other == field ||
                        (is_there(*other, field, ranges) && !range_is_empty(ranges[(*other)->id])));
}

static Range narrowed(const Rule *rule, const InputField *field, const Range *ranges) {
    Range range = ranges[field->id];
    switch (rule->kind) {
    case RULE_COMPARE:
        return rule_narrow_range(rule, field, range, (KnownRanges){.ranges = ranges});
    case RULE_IN_SET:
        return ranges_trim(&rule->set, range);
    case RULE_MULTIPLE:
        return trim_to_multiples(rule, range);
    case RULE_IN_ARRAY:
        return field == rule->field ? range_intersect(range, ranges[rule->fields.items[1]->id])
                                    : range;
    default:
        return range;
    }
}

/* Returns whether the range changed. An empty range cannot get any narrower. */
static bool update(Range *range, Range next) {
    bool is_changed =
        !range_is_empty(*range) && (range->low != next.low || range->high != next.high);
    *range = next;
    return is_changed;
}

static bool propagate_once(Propagator *propagator) {
    Range *ranges = propagator->ranges;
    bool is_changed = false;
    FOR_EACH(rule, propagator->rules) {
        FOR_EACH(field, &(*rule)->fields) {
            Range *range = &ranges[(*field)->id];
            if ((*rule)->strength <= propagator->weakest && can_narrow(*rule, *field, ranges) &&
                update(range, narrowed(*rule, *field, ranges))) {
                is_changed = true;
                propagator->conflict = range_is_empty(*range) ? *rule : propagator->conflict;
            }
        }
    }
    FOR_EACH(field, &propagator->constraints->fields) {
        Range *range = &ranges[(*field)->id];
        FOR_EACH(wide, &(*field)->wider) {
            is_changed |= update(range, range_intersect(*range, ranges[(*wide)->id]));
        }
    }
    return is_changed;
}

bool propagator_run(Propagator *propagator) {
    int round = 0;
    while (round < ROUND_LIMIT && propagate_once(propagator)) {
        round++;
    }
    return !LIST_ANY(field, &propagator->constraints->fields,
                     range_is_empty(propagator->ranges[(*field)->id]) &&
                         field_is_certain(*field, propagator->ranges));
}

Propagator propagator_start(Arena *arena, const Constraints *constraints, const RuleList *rules,
                            Strength weakest, const Range *ranges) {
    size_t count = constraints->fields.count;
    Propagator propagator = {.constraints = constraints, .rules = rules, .weakest = weakest};
    propagator.ranges = arena_alloc(arena, 2 * count * sizeof(Range));
    propagator.saved = propagator.ranges + count;
    FOR_EACH(field, &constraints->fields) {
        Range open = {(*field)->each ? 0 : -INFINITY, INFINITY};
        open = (*field)->kind == FIELD_BOOL ? field_type_range(*field) : open;
        propagator.ranges[(*field)->id] = ranges ? ranges[(*field)->id] : open;
    }
    return propagator;
}

bool propagator_enter_method(Propagator *propagator, const Method *method, const Range *constructed,
                             const Range *fresh) {
    FOR_EACH(field, &propagator->constraints->fields) {
        const Range *source = method->variables & field_variable_bit(*field) ? fresh : constructed;
        propagator->ranges[(*field)->id] = source[(*field)->id];
    }
    propagator->rules = &method->links;
    return propagator_run(propagator);
}

bool propagator_fix(Propagator *propagator, const InputField *field, Number value) {
    Range *range = &propagator->ranges[field->id];
    Range fixed = range_intersect(*range, (Range){value, value});
    if (range_is_empty(field_trim_range(field, fixed))) {
        return false;
    }
    if (range->low == range->high) {
        return true;
    }
    size_t size = propagator->constraints->fields.count * sizeof(Range);
    memcpy(propagator->saved, propagator->ranges, size);
    *range = fixed;
    if (propagator_run(propagator) && !range_is_empty(*range)) {
        return true;
    }
    memcpy(propagator->ranges, propagator->saved, size);
    return false;
}

static bool fix_at_a_neighbour(Propagator *propagator, const InputField *field, Number *value) {
    for (int i = 0; i <= 2 * NEIGHBOURS_TRIED; i++) {
        int offset = i <= NEIGHBOURS_TRIED ? -i : i - NEIGHBOURS_TRIED;
        Number neighbour = field_nearest(field, *value + offset);
        if (propagator_fix(propagator, field, neighbour)) {
            *value = neighbour;
            return true;
        }
    }
    return false;
}

static bool would_fix(Propagator *propagator, const InputField *field, Number value) {
    size_t size = propagator->constraints->fields.count * sizeof(Range);
    memcpy(propagator->saved, propagator->ranges, size);
    bool works = fix_at_a_neighbour(propagator, field, &value);
    memcpy(propagator->ranges, propagator->saved, size);
    return works;
}

bool propagator_fix_near(Propagator *propagator, const InputField *field, Number *value) {
    if (fix_at_a_neighbour(propagator, field, value)) {
        return true;
    }
    Number good = propagator->ranges[field->id].low;
    Number bad = *value;
    if (!isfinite(good) || field->kind == FIELD_REAL) {
        return false;
    }
    while (bad - good > 1) {
        Number middle = good + floorl((bad - good) / 2);
        if (would_fix(propagator, field, middle)) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    *value = good;
    return fix_at_a_neighbour(propagator, field, value);
}
