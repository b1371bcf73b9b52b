/* What an input's size is, how far it goes, and where defaults stand in for bounds. */
#include <math.h>

#include "inputs/model/propagator.h"
#include "inputs/parse/derive.h"

static bool is_open(const Slot *slot, Range range) {
    return slot->kind == SLOT_ANY || !isfinite(range.low) || !isfinite(range.high);
}

static bool is_chosen_from_words(const Slot *slot) {
    return slot_find_rule(slot, RULE_WORD) || (slot->parent && is_chosen_from_words(slot->parent));
}

/* Lengths come first: with a default for a.length, `k <= a.length` needs none for k. */
static void find_defaulted(Arena *arena, Constraints *constraints, const RuleList *all) {
    Narrower narrower = narrower_start(arena, constraints, all, FORCE_HABIT, constraints->legal);
    uint64_t defaulted = 0;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH(item, &constraints->slots) {
            const Slot *slot = *item;
            Range *range = &narrower.ranges[slot->id];
            if ((slot->each != NULL) != (pass == 0) || !is_open(slot, *range) ||
                !slot_is_possible(slot, narrower.ranges) || is_chosen_from_words(slot)) {
                continue;
            }
            defaulted |= variable_bit(slot);
            range->high =
                isfinite(range->high) ? range->high : fmaxl(range->low, 0) + DEFAULT_LENGTH;
            range->low = isfinite(range->low) ? range->low : range->high - DEFAULT_MAGNITUDE;
            narrower_settle(&narrower);
        }
    }
    FOR_EACH(variable, &constraints->variables) {
        if (defaulted & variable_bit(*variable)) {
            strings_add_once(arena, &constraints->defaulted, (*variable)->name);
        }
    }
}

static Number extent(const Slot *slot, const Range *ranges) {
    Range range = range_intersect(ranges[slot->id], slot_type_range(slot));
    return range.low < range.high ? fmaxl(fabsl(range.low), fabsl(range.high)) : 0;
}

/* The parameter of the kind with the greatest extent; one that lines bound goes first. */
static const Slot *find_widest(const Constraints *constraints, bool is_sequence) {
    const Slot *widest = NULL;
    Number greatest = 0;
    FOR_EACH(item, &constraints->variables) {
        const Slot *slot = *item;
        Number own = extent(slot, constraints->legal);
        own = own > 0 && is_open(slot, constraints->legal[slot->id]) ? 0.5 : own;
        if ((is_sequence ? slot->each && !is_chosen_from_words(slot)
                         : slot->kind == SLOT_INTEGER) &&
            own > greatest) {
            widest = slot;
            greatest = own;
        }
    }
    return widest;
}

static Number largest_fixed(Narrower *narrower, const Slot *slot) {
    Number largest = fminl(narrower->ranges[slot->id].high, slot_type_range(slot).high);
    return narrower_fix_near(narrower, slot, &largest) ? largest : narrower->ranges[slot->id].low;
}

static void measure_length(Arena *arena, Constraints *constraints, Narrower *narrower) {
    const Slot *sized = constraints->sized;
    SizeRange *sizes = &constraints->sizes;
    Range *range = &narrower->ranges[sized->id];
    Number shortest = fmaxl(range->low, slot_shortest(constraints, sized));
    if (sizes->is_default) {
        range->high = range_clamp(*range, DEFAULT_TIMED_SIZE);
    }
    Number longest = largest_fixed(narrower, sized);
    sizes->largest = (size_t)longest;
    sizes->smallest = (size_t)fminl(shortest, longest);

    /* The cap has cut in if it stops any length from growing beyond where it is now. */
    Narrower uncapped =
        narrower_start(arena, constraints, narrower->rules, FORCE_HABIT, constraints->legal);
    narrower_settle(&uncapped);
    largest_fixed(&uncapped, sized);
    for (const Slot *slot = sized; slot->each && !sizes->is_default; slot = slot->each) {
        Number high = uncapped.ranges[slot->id].high;
        sizes->is_capped |= isfinite(high) && high > narrower->ranges[slot->id].high;
    }
}

static void measure_number(Constraints *constraints) {
    const Slot *sized = constraints->sized;
    SizeRange *sizes = &constraints->sizes;
    Range range = constraints->usual[sized->id];
    sizes->smallest = (size_t)fabsl(range_clamp(range, 0));
    sizes->largest = sizes->is_default ? sizes->smallest + DEFAULT_TIMED_SIZE
                                       : (size_t)extent(sized, constraints->usual);
}

static void measure_calls(Constraints *constraints) {
    SizeRange *sizes = &constraints->sizes;
    *sizes = (SizeRange){.is_default = true, .quantity = "the number of calls"};
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind == RULE_CALLS) {
            sizes->is_default = false;
            sizes->largest = rule->most_calls > sizes->largest ? rule->most_calls : sizes->largest;
        }
    }
    sizes->largest = sizes->is_default ? DEFAULT_TIMED_SIZE : sizes->largest;
    sizes->is_capped = sizes->largest > LARGEST_GENERATED_TOTAL / 2;
    sizes->largest = sizes->is_capped ? LARGEST_GENERATED_TOTAL / 2 : sizes->largest;
    sizes->largest = constraints->methods.count > 1 ? sizes->largest : 0;
    sizes->smallest = sizes->largest > 0;
}

void derive_sizes(Arena *arena, Constraints *constraints) {
    RuleList *all = ARENA_NEW(arena, RuleList);
    FOR_EACH(rule, &constraints->rules) {
        LIST_PUSH(arena, all, rule);
    }
    find_defaulted(arena, constraints, all);
    Narrower usual = narrower_start(arena, constraints, all, FORCE_CAP, constraints->legal);
    if (!narrower_settle(&usual)) {
        Narrower uncapped =
            narrower_start(arena, constraints, all, FORCE_HABIT, constraints->legal);
        constraints->sizes.is_capped = narrower_settle(&uncapped);
        return;
    }
    constraints->usual = usual.ranges;
    Narrower largest = narrower_start(arena, constraints, all, FORCE_CAP, usual.ranges);
    constraints->largest = largest.ranges;
    if (constraints->is_design) {
        measure_calls(constraints);
        return;
    }
    const Slot *sequence = find_widest(constraints, true);
    const Slot *sized = sequence ? sequence : find_widest(constraints, false);
    if (!sized) {
        return;
    }
    constraints->sized = sized;
    constraints->sizes = (SizeRange){.is_number = !sequence,
                                     .is_default = is_open(sized, constraints->legal[sized->id]),
                                     .quantity = slot_quantity_name(arena, sized, NULL)};
    if (sequence) {
        measure_length(arena, constraints, &largest);
    } else {
        measure_number(constraints);
    }
}
