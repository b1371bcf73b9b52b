#include "inputs/validate/coverage.h"

#include <math.h>

#include "inputs/model/input.h"

struct Coverage {
    const Constraints *constraints;
    Range *reached; /* indexed by field id */
};

Coverage *coverage_start(Arena *arena, const Constraints *constraints) {
    Coverage *coverage = ARENA_NEW(arena, Coverage);
    coverage->constraints = constraints;
    coverage->reached = arena_alloc(arena, constraints->fields.count * sizeof(Range));
    for (size_t i = 0; i < constraints->fields.count; i++) {
        coverage->reached[i] = (Range){INFINITY, -INFINITY};
    }
    return coverage;
}

void coverage_add(Coverage *coverage, Text input) {
    SCOPED_ARENA(scratch);
    InputValue calls;
    if (!input_read(&scratch, coverage->constraints, input, &calls)) {
        return;
    }
    FOR_EACH(call, &calls) {
        CallScope scope = {0};
        scope_add_call(&scope, coverage->constraints, call);
        FOR_EACH(field, &coverage->constraints->fields) {
            for (FieldWalk walk = field_walk_start(&scope, *field); field_walk_next(&walk);) {
                range_include(&coverage->reached[(*field)->id], walk.value->number);
            }
        }
    }
}

/* Finds the line that compares the field with the constant `bound`. Returns NULL if other lines put
 * that constant out of reach, or if the comparison is strict and the field is real. */
static const char *line_of_bound(const InputField *field, bool is_upper, Number bound) {
    FOR_EACH(item, &field->rules) {
        const Rule *rule = *item;
        if (rule->kind != RULE_COMPARE || rule->strength > STRENGTH_CAUTIOUS ||
            rule->relation > RELATION_AT_MOST) {
            continue;
        }
        const Formula *own = is_upper ? rule->left : rule->right;
        const Formula *other = is_upper ? rule->right : rule->left;
        bool is_strict = rule->relation == RELATION_LESS;
        if (own->kind == FORMULA_QUANTITY && own->field == field && other->kind == FORMULA_NUMBER &&
            fabsl(other->number - bound) == (Number)is_strict) {
            return rule->line;
        }
    }
    return NULL;
}

static void add_if_missed(Arena *arena, MissedBounds *missed, const Coverage *coverage,
                          const InputField *field, bool is_upper) {
    Range legal = coverage->constraints->legal[field->id];
    Range reached = coverage->reached[field->id];
    Number bound = is_upper ? legal.high : legal.low;
    Number nearest = is_upper ? reached.high : reached.low;
    const char *line = line_of_bound(field, is_upper, bound);
    bool fits_type = range_clamp(field_type_range(field), bound) == bound;
    if (!line || !fits_type || (is_upper ? nearest >= bound : nearest <= bound)) {
        return;
    }
    MissedBound miss = {.quantity = field_quantity_name(arena, field, NULL),
                        .is_upper = is_upper,
                        .bound = field_format_quantity(arena, field, bound),
                        .line = line};
    miss.nearest = range_is_empty(reached) ? NULL : field_format_quantity(arena, field, nearest);
    LIST_PUSH(arena, missed, miss);
}

MissedBounds coverage_missed(Arena *arena, const Coverage *coverage) {
    MissedBounds missed = {0};
    FOR_EACH(variable, &coverage->constraints->variables) {
        FOR_EACH(field, &coverage->constraints->fields) {
            if ((*field)->variable == (*variable)->variable) {
                add_if_missed(arena, &missed, coverage, *field, false);
                add_if_missed(arena, &missed, coverage, *field, true);
            }
        }
    }
    return missed;
}
