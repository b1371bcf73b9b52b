#include "inputs/validate/coverage.h"

#include <math.h>

#include "inputs/model/input.h"

struct Coverage {
    const Constraints *constraints;
    Range *reached; /* by slot */
};

Coverage *coverage_start(Arena *arena, const Constraints *constraints) {
    Coverage *coverage = ARENA_NEW(arena, Coverage);
    coverage->constraints = constraints;
    coverage->reached = arena_alloc(arena, constraints->slots.count * sizeof(Range));
    for (size_t i = 0; i < constraints->slots.count; i++) {
        coverage->reached[i] = (Range){INFINITY, -INFINITY};
    }
    return coverage;
}

static void widen(Range *reached, Number number) {
    *reached = (Range){fminl(reached->low, number), fmaxl(reached->high, number)};
}

static void note(Coverage *coverage, const Slot *slot, const Datum *datum) {
    widen(&coverage->reached[slot->id], datum->number);
    FOR_EACH(wide, &slot->wider) {
        widen(&coverage->reached[(*wide)->id], datum->number);
    }
    for (size_t i = 0; slot->each && i < datum->count; i++) {
        note(coverage, slot_item(slot, i), &datum->items[i]);
    }
}

void coverage_add(Coverage *coverage, Text input) {
    SCOPED_ARENA(scratch);
    Datum calls;
    if (!input_read(&scratch, coverage->constraints, input, &calls)) {
        return;
    }
    FOR_EACH(call, &calls) {
        const Slots *parameters = &call_method(coverage->constraints, call)->parameters;
        for (size_t i = 0; i < call->count; i++) {
            note(coverage, parameters->items[i], &call->items[i]);
        }
    }
}

/* The line that compares the slot with a constant, and so ends its range at `bound`. A bound that
 * other lines put out of reach has none, nor has a strict one on a real number. */
static const char *line_of_bound(const Slot *slot, bool is_upper, Number bound) {
    FOR_EACH(item, &slot->rules) {
        const Rule *rule = *item;
        if (rule->kind != RULE_COMPARE || rule->force != FORCE_STATED ||
            rule->relation > RELATION_AT_MOST) {
            continue;
        }
        const Formula *own = is_upper ? rule->left : rule->right;
        const Formula *other = is_upper ? rule->right : rule->left;
        bool is_strict = rule->relation == RELATION_LESS;
        if (own->kind == FORMULA_QUANTITY && own->slot == slot && other->kind == FORMULA_NUMBER &&
            fabsl(other->number - bound) == (Number)is_strict) {
            return rule->line;
        }
    }
    return NULL;
}

static void add_if_missed(Arena *arena, MissedBounds *missed, const Coverage *coverage,
                          const Slot *slot, bool is_upper) {
    Range legal = coverage->constraints->legal[slot->id];
    Range reached = coverage->reached[slot->id];
    Number bound = is_upper ? legal.high : legal.low;
    Number nearest = is_upper ? reached.high : reached.low;
    const char *line = line_of_bound(slot, is_upper, bound);
    bool fits_type = range_clamp(slot_type_range(slot), bound) == bound;
    if (!line || !fits_type || (is_upper ? nearest >= bound : nearest <= bound)) {
        return;
    }
    MissedBound miss = {.quantity = slot_quantity_name(arena, slot, NULL),
                        .is_upper = is_upper,
                        .bound = quantity_format(arena, slot, bound),
                        .line = line};
    miss.nearest = range_is_empty(reached) ? NULL : quantity_format(arena, slot, nearest);
    LIST_PUSH(arena, missed, miss);
}

MissedBounds coverage_missed(Arena *arena, const Coverage *coverage) {
    MissedBounds missed = {0};
    FOR_EACH(variable, &coverage->constraints->variables) {
        FOR_EACH(slot, &coverage->constraints->slots) {
            if ((*slot)->variable == (*variable)->variable) {
                add_if_missed(arena, &missed, coverage, *slot, false);
                add_if_missed(arena, &missed, coverage, *slot, true);
            }
        }
    }
    return missed;
}
