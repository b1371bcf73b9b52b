#include "inputs/generate/sampler.h"

#include <math.h>
#include <string.h>

#include "inputs/parse/derive.h"

enum {
    ITEM_RETRIES = 24,
    HEAVIEST_METHOD = 4,
};

/* The order in which a call's parameters are made. */
typedef enum Turn {
    TURN_NUMBERS,
    TURN_SEQUENCES,
    TURN_DEPENDENT, /* on what the sequences hold */
} Turn;

static bool make_datum(Maker *maker, const Slot *slot, Datum *datum);

static Number length_limit(const Maker *maker, const Slot *slot) {
    const Constraints *constraints = maker->constraints;
    Number limit = (Number)maker->longest;
    if (slot->parent && maker->recipe->fullness == FULLNESS_TIMED && !maker->call) {
        limit = fmaxl(0, constraints->largest[slot->id].high);
    } else if (slot->parent) {
        limit = (Number)(maker->recipe->inner + maker->retries);
    }
    bool grows = !slot->parent && !maker->call && maker->recipe->fullness == FULLNESS_TIMED;
    if (isinf(constraints->legal[slot->id].high) && !grows) {
        return fminl(limit, constraints->legal[slot->id].low + DEFAULT_LENGTH);
    }
    return limit;
}

static bool choose_length(Maker *maker, const Slot *slot, Number *length) {
    Range range = narrow_to_allowed(slot, range_here(maker, slot));
    if (range_is_empty(range)) {
        return false;
    }
    range.low = range_clamp(range, slot_shortest(maker->constraints, slot));
    range.high = range_clamp(range, length_limit(maker, slot));
    Random *random = &maker->random;
    bool is_full = maker->recipe->fullness != FULLNESS_ANY && !maker->retries;
    bool is_sized = slot == maker->constraints->sized && !random_one_in(random, 8);
    *length =
        is_full || is_sized || random_one_in(random, 3) ? range.high : random_in(random, range);
    Range allowed = narrow_to_allowed(slot, (Range){range.low, *length});
    *length = range_is_empty(allowed) ? range.low : allowed.high;
    return slot_last_every(slot) >= 0 || narrower_fix_near(&maker->narrower, slot, length);
}

/* Fixes the lengths of the places that there is only one of, such as `grid` and `grid[0]`. */
static bool fix_lengths(Maker *maker, const Slot *slot) {
    Number length;
    if (!slot->each || !slot_is_certain(slot, maker->narrower.ranges) ||
        slot_find_rule(slot, RULE_WORD)) {
        return true;
    }
    if (!choose_length(maker, slot, &length)) {
        return false;
    }
    FOR_EACH(column, &slot->columns) {
        if (!fix_lengths(maker, *column)) {
            return false;
        }
    }
    return true;
}

/* Single values were claimed as they were drawn. */
static bool is_new_item(Maker *maker, const Slot *sequence) {
    FOR_EACH(item, &sequence->item_rules) {
        const Rule *rule = *item;
        if (rule->kind == RULE_COMPARE && !rule_holds_at(rule, &maker->scope, &maker->position)) {
            return false;
        }
        bool is_compound = rule->slots.count > 1 || rule->slot->each;
        if (is_compound && (rule->kind == RULE_DISTINCT || rule_forbids_repeats(rule))) {
            Datum key = distinct_key(maker->arena, rule, &maker->scope, &maker->position);
            if (!claim_key(maker, rule, &key)) {
                return false;
            }
        }
    }
    return true;
}

static bool make_item(Maker *maker, const Slot *sequence, size_t index, Datum *item) {
    const Slot *slot = slot_item(sequence, index);
    size_t outer_retries = maker->retries;
    size_t limit = slot->each && !outer_retries ? ITEM_RETRIES : 0;
    bool is_made;
    maker->position.at[sequence->depth] = index;
    do {
        *item = (Datum){0};
        is_made = make_datum(maker, slot, item) && is_new_item(maker, sequence);
    } while (!is_made && maker->retries++ < limit);
    maker->retries = outer_retries;
    return is_made;
}

static bool make_sequence(Maker *maker, const Slot *slot, Datum *sequence) {
    const Rule *choice = slot_find_rule(slot, RULE_WORD);
    if (choice) {
        *sequence = choice->words.items[random_below(&maker->random, choice->words.count)];
        return true;
    }
    Number length;
    if (!choose_length(maker, slot, &length)) {
        return false;
    }
    *sequence = datum_sequence(maker->arena, (size_t)length);
    for (size_t i = 0; i < sequence->count; i++) {
        /* Items may run out, as unique ones do. The check decides if fewer are enough. */
        if (!make_item(maker, slot, i, &sequence->items[i])) {
            datum_truncate(sequence, i);
        }
    }
    arrange_items(&maker->random, slot, sequence, maker->recipe->styles[slot->variable]);
    return sequence->number >= maker->constraints->legal[slot->id].low;
}

static bool make_datum(Maker *maker, const Slot *slot, Datum *datum) {
    maker->total++;
    return slot->each ? make_sequence(maker, slot, datum) : make_value(maker, slot, datum);
}

static Turn turn_of(const Maker *maker, Slot *slot) {
    bool is_dependent = slot_find_rule(slot_leaf(slot), RULE_AMONG) != NULL;
    FOR_EACH(rule, &slot->rules) {
        is_dependent |= (*rule)->has_sum && !slot->each;
    }
    /* A number that shares waits for values to share, unless others depend on it. */
    bool waits = maker->recipe->styles[slot->variable].shares;
    FOR_EACH(rule, &slot->rules) {
        waits &= (*rule)->slots.count == 1;
    }
    if (is_dependent || (waits && !slot->each)) {
        return TURN_DEPENDENT;
    }
    return slot->each ? TURN_SEQUENCES : TURN_NUMBERS;
}

static bool make_turn(Maker *maker, const Method *method, Datum *call, Turn turn) {
    for (size_t i = 0; i < call->count; i++) {
        Slot *slot = method->parameters.items[i];
        if (turn_of(maker, slot) == turn && !make_datum(maker, slot, &call->items[i])) {
            return false;
        }
    }
    return true;
}

static bool fix_all_lengths(Maker *maker, const Method *method) {
    const Slot *sized = maker->constraints->sized;
    if (sized && !fix_lengths(maker, sized)) {
        return false;
    }
    FOR_EACH(slot, &method->parameters) {
        if (*slot != sized && !fix_lengths(maker, *slot)) {
            return false;
        }
    }
    return true;
}

static bool make_call(Maker *maker, Datum *input, size_t index, size_t method_index) {
    const Method *method = &maker->constraints->methods.items[method_index];
    Datum *call = &input->items[index];
    *call = datum_sequence(maker->arena, method->parameters.count);
    call->rank = (uint32_t)method_index;
    maker->call = index;
    scope_enter(&maker->scope, maker->constraints, input, index);
    bool is_begun =
        maker->recipe->numbers_first
            ? make_turn(maker, method, call, TURN_NUMBERS) && fix_all_lengths(maker, method)
            : fix_all_lengths(maker, method) && make_turn(maker, method, call, TURN_NUMBERS);
    return is_begun && make_turn(maker, method, call, TURN_SEQUENCES) &&
           make_turn(maker, method, call, TURN_DEPENDENT);
}

/* Counts a call of the method against its limits, and takes the weight off those that are spent. */
static void count_call(const Constraints *constraints, size_t method, size_t *counts,
                       size_t *weights) {
    for (size_t i = 0; i < constraints->rules.count; i++) {
        const Rule *rule = &constraints->rules.items[i];
        counts[i] += rule->methods >> method & 1;
        for (size_t other = 1; rule->kind == RULE_CALLS && counts[i] >= rule->most_calls &&
                               other < constraints->methods.count;
             other++) {
            weights[other] *= !(rule->methods >> other & 1);
        }
    }
}

/* 0 when none is left. */
static size_t choose_method(Maker *maker, const size_t *weights) {
    size_t chosen = 0;
    size_t total = 0;
    for (size_t i = 1; i < maker->constraints->methods.count; i++) {
        total += weights[i];
        chosen = weights[i] && random_below(&maker->random, total) < weights[i] ? i : chosen;
    }
    return chosen;
}

static void make_method_calls(Maker *maker, Datum *input) {
    const Constraints *constraints = maker->constraints;
    size_t *counts = arena_alloc(maker->arena, constraints->rules.count * sizeof *counts);
    size_t weights[VARIABLE_LIMIT] = {0};
    for (size_t i = 1; i < constraints->methods.count; i++) {
        bool is_even = maker->recipe->fullness == FULLNESS_TIMED;
        weights[i] = is_even ? 1 : 1 + random_below(&maker->random, HEAVIEST_METHOD);
    }
    size_t size = constraints->slots.count * sizeof(Range);
    Range *constructed = memcpy(arena_alloc(maker->arena, size), maker->narrower.ranges, size);
    size_t share = LARGEST_GENERATED_TOTAL / input->count;
    maker->longest = maker->recipe->inner < share ? maker->recipe->inner : share;
    maker->total = 0;
    size_t made = 1;
    count_call(constraints, 0, counts, weights);
    for (size_t failures = 0; made < input->count && failures < ITEM_RETRIES + made &&
                              maker->total < LARGEST_GENERATED_TOTAL;) {
        size_t method = choose_method(maker, weights);
        if (method &&
            narrower_enter(&maker->narrower, &constraints->methods.items[method], constructed,
                           constraints->usual) &&
            make_call(maker, input, made, method)) {
            count_call(constraints, method, counts, weights);
            made++;
        } else {
            failures++;
        }
    }
    datum_truncate(input, made);
}

bool make_input(Arena *arena, const Constraints *constraints, const InputRecipe *recipe,
                Datum *input, const Rule **culprit) {
    Maker maker = {.arena = arena,
                   .constraints = constraints,
                   .recipe = recipe,
                   .random = {recipe->seed},
                   .longest = recipe->size};
    maker.memories = arena_alloc(arena, constraints->slots.count * sizeof(SlotMemory));
    maker.narrower = narrower_start(arena, constraints, &constraints->methods.items[0].links,
                                    FORCE_CAP, constraints->usual);
    *input = datum_sequence(arena, 1 + (constraints->is_design ? recipe->size : 0));
    if (!make_call(&maker, input, 0, 0)) {
        *culprit = maker.narrower.culprit && maker.narrower.culprit->line ? maker.narrower.culprit
                                                                          : *culprit;
        return false;
    }
    if (constraints->is_design) {
        make_method_calls(&maker, input);
    }
    return true;
}
