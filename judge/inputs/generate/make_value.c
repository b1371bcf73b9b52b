/* Chooses one number, character or boolean. */
#include <math.h>

#include "inputs/generate/sampler.h"
#include "inputs/parse/derive.h"

enum {
    DRAWS = 6,
    TIMED_MAGNITUDE = 1000000,
    /* Besides repeats, few values in a row are ever refused. */
    SPARE_STEPS = 64,
};

static bool is_in_force(const Maker *maker, const Rule *rule) {
    FOR_EACH(slot, &rule->slots) {
        if (!maker->scope.arguments[(*slot)->variable]) {
            return false;
        }
    }
    return true;
}

/* A `!=` rules out one value, so it is cheaper to hold the value drawn to it than the range. */
static Range narrow_locally(const Maker *maker, const Slot *slot, Range range, bool by_unequal) {
    Knowledge knowledge = {
        .scope = &maker->scope, .position = &maker->position, .ranges = maker->narrower.ranges};
    FOR_EACH(rule, &slot->rules) {
        if (!(*rule)->is_local || ((*rule)->relation == RELATION_UNEQUAL) != by_unequal ||
            !is_in_force(maker, *rule)) {
            continue;
        }
        FOR_EACH(mentioned, &(*rule)->slots) {
            if (slot_covers(*mentioned, slot)) {
                range = narrow_by_rule(*rule, *mentioned, range, knowledge);
            }
        }
    }
    return range;
}

Range range_here(const Maker *maker, const Slot *slot) {
    return narrow_locally(maker, slot, maker->narrower.ranges[slot->id], false);
}

bool claim_key(Maker *maker, const Rule *rule, const Datum *key) {
    int within = rule->kind == RULE_ORDER ? slot_last_every(rule->slot) : rule->within;
    uint64_t hash = hash_mix((uint64_t)(rule - maker->constraints->rules.items), maker->call);
    for (int level = 0; level < within; level++) {
        hash = hash_mix(hash, maker->position.at[level]);
    }
    return hash_set_add(maker->arena, &maker->used, datum_hash(hash, key));
}

static bool is_spelled_right(const Maker *maker, const Rule *rule, const Slot *slot, Number value) {
    const Datum *sequence = datum_find(&maker->scope, slot->parent, &maker->position);
    return spelling_allows(rule, sequence, maker->position.at[slot->depth - 1], value);
}

/* Takes the value if nothing forbids it here. */
static bool claim_value(Maker *maker, const Slot *slot, Range range, Number value) {
    if (value < range.low || value > range.high ||
        (slot->allowed.count > 1 && !set_has(&slot->allowed, value))) {
        return false;
    }
    Range point = {value, value};
    if (range_is_empty(narrow_locally(maker, slot, point, true))) {
        return false;
    }
    FOR_EACH(item, &slot->rules) {
        const Rule *rule = *item;
        if ((rule->kind == RULE_SPELLING && !is_spelled_right(maker, rule, slot, value)) ||
            (rule->kind == RULE_MULTIPLE && range_is_empty(narrow_to_allowed(slot, point)))) {
            return false;
        }
    }
    Datum key = datum_number(value);
    FOR_EACH(rule, &slot->rules) {
        if (rule_forbids_repeats(*rule) && !claim_key(maker, *rule, &key)) {
            return false;
        }
    }
    return true;
}

/* Whether it bounds the lengths or the items of sequences, as the n of a graph does. */
static bool is_dimension(const Slot *slot) {
    FOR_EACH(item, &slot->rules) {
        const Rule *rule = *item;
        if (slot->parent || rule->kind != RULE_COMPARE || rule->left->slot == slot) {
            continue;
        }
        FOR_EACH(other, &rule->slots) {
            if ((*other)->each || (*other)->parent) {
                return true;
            }
        }
    }
    return false;
}

static Number draw_shared(Maker *maker) {
    size_t count = maker->shared_count < SHARED_VALUES ? maker->shared_count : SHARED_VALUES;
    Number value = maker->shared[random_below(&maker->random, count)];
    if (random_one_in(&maker->random, 4)) {
        value += maker->shared[random_below(&maker->random, count)];
    }
    return value;
}

/* How far SPREAD_NEAR goes: about as many values as there are items, so that some repeat. */
static Number near_width(Maker *maker, const Slot *slot) {
    size_t size = maker->recipe->size ? maker->recipe->size : DEFAULT_LENGTH;
    uint64_t choice = hash_mix(maker->recipe->seed, slot->variable);
    size_t width = slot->kind == SLOT_CHAR ? 1 + choice % 3 : 1 + choice % (size + 2);
    return (Number)(width + maker->retries);
}

static Number draw_styled(Maker *maker, const Slot *slot, Range range) {
    const InputRecipe *recipe = maker->recipe;
    Random *random = &maker->random;
    DrawStyle style = recipe->styles[slot->variable];
    if (style.shares && maker->shared_count && slot->kind == SLOT_INTEGER &&
        (!slot->parent || random_one_in(random, 2))) {
        return draw_shared(maker);
    }
    Number width = near_width(maker, slot);
    if (!style.palette) {
        return draw_value(random, slot, range, style.spread, width);
    }
    Datum *colour = &maker->memories[slot->id].palette[random_below(random, style.palette)];
    if (!colour->is_set) {
        *colour = datum_number(draw_value(random, slot, range, style.spread, width));
    }
    return colour->number;
}

static Number draw_dimension(Maker *maker, const Slot *slot, Range range) {
    const InputRecipe *recipe = maker->recipe;
    if (recipe->fullness == FULLNESS_ANY) {
        return draw_value(&maker->random, slot, range, SPREAD_NEAR, (Number)recipe->size + 1);
    }
    return recipe->fullness == FULLNESS_FULL ? range.high : range_clamp(range, recipe->size);
}

static Number draw_candidate(Maker *maker, const Slot *slot, Range range, size_t attempt) {
    const InputRecipe *recipe = maker->recipe;
    Spread spread = recipe->styles[slot->variable].spread;
    if (attempt == 0 && maker->retries == 0) {
        bool is_sized = is_dimension(slot) &&
                        (recipe->fullness != FULLNESS_ANY || !random_one_in(&maker->random, 16));
        return is_sized ? draw_dimension(maker, slot, range) : draw_styled(maker, slot, range);
    }
    bool stays_near = spread == SPREAD_NEAR && attempt + maker->retries < DRAWS;
    return draw_value(&maker->random, slot, range, stays_near ? SPREAD_NEAR : SPREAD_EVEN,
                      near_width(maker, slot) * (Number)(1 + attempt));
}

/* Where chance keeps failing, as at the end of a permutation, the values are tried in turn. `pool`
 * has them, or is NULL for all in the range. */
static bool search_value(Maker *maker, const Slot *slot, Range range, const Datum *pool,
                         Number *value) {
    SlotMemory *memory = &maker->memories[slot->id];
    Range places = pool ? (Range){0, pool->number - 1} : range;
    Number steps = fminl(places.high - places.low + 1, (Number)maker->used.count + SPARE_STEPS);
    for (size_t step = 0; (Number)step < steps; step++) {
        Number next = memory->has_cursor ? memory->cursor + 1 : places.low;
        next = pool ? next : narrow_to_allowed(slot, (Range){next, places.high}).low;
        memory->cursor = next < places.low || next > places.high ? places.low : next;
        memory->has_cursor = true;
        *value = pool ? pool->items[(size_t)memory->cursor].number : memory->cursor;
        if (claim_value(maker, slot, range, *value)) {
            return true;
        }
    }
    return false;
}

static bool choose_value(Maker *maker, const Slot *slot, Range range, Number *value) {
    const Rule *among = slot_find_rule(slot, RULE_AMONG);
    const Datum *pool = among ? maker->scope.arguments[among->slots.items[1]->variable] : NULL;
    if (range_is_empty(range) || (pool && !pool->count)) {
        return false;
    }
    for (size_t attempt = 0; attempt < DRAWS; attempt++) {
        *value = pool ? pool->items[random_below(&maker->random, pool->count)].number
                      : draw_candidate(maker, slot, range, attempt);
        if (claim_value(maker, slot, range, *value)) {
            return true;
        }
    }
    if (slot->kind == SLOT_REAL && !pool) {
        *value = draw_fraction(&maker->random, range);
        return claim_value(maker, slot, range, *value);
    }
    return search_value(maker, slot, range, pool, value);
}

/* Where numbers are the size, none goes beyond it. A timed one is at it. */
static Range keep_to_size(const Maker *maker, const Slot *slot, Range range) {
    Number size = (Number)maker->recipe->size;
    if (!maker->constraints->sizes.is_number || slot->kind != SLOT_INTEGER || slot->parent ||
        range_is_empty(range)) {
        return range;
    }
    range = (Range){range_clamp(range, -size), range_clamp(range, size)};
    if (maker->recipe->fullness == FULLNESS_TIMED) {
        range.low = range.high = range.high < -range.low ? range.low : range.high;
    }
    return range;
}

bool make_value(Maker *maker, const Slot *slot, Datum *datum) {
    if (slot->kind == SLOT_ANY) {
        char digit = (char)('0' + random_below(&maker->random, 10));
        *datum = datum_string(maker->arena, (Text){&digit, 1});
        return true;
    }
    bool is_timed = maker->recipe->fullness == FULLNESS_TIMED;
    Range range = keep_to_size(maker, slot, range_here(maker, slot));
    if (is_timed && isinf(range.low) && range.high > 0 && slot->kind != SLOT_CHAR) {
        range.low = 1;
    }
    range = draw_range(slot, range, is_timed && slot->parent ? TIMED_MAGNITUDE : DEFAULT_MAGNITUDE);
    Number value;
    if (!choose_value(maker, slot, range, &value) ||
        (slot_last_every(slot) < 0 && !narrower_fix_near(&maker->narrower, slot, &value))) {
        return false;
    }
    if (slot->kind == SLOT_INTEGER) {
        maker->shared[maker->shared_count++ % SHARED_VALUES] = value;
    }
    *datum = datum_number(value);
    return true;
}
