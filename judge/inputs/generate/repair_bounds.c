/* The first step of a repair. It fixes the call's lengths in a propagator as they are, and then
 * clamps the scalars into the ranges that remain, such as an n that counts an array, or an index
 * into it. */
#include <stdlib.h>

#include "inputs/generate/repair.h"

static bool fix_lengths_as_they_are(Propagator *propagator, const InputField *field,
                                    const InputValue *value) {
    if (field->each && !propagator_fix(propagator, field, value->number)) {
        return false;
    }
    FOR_EACH(column, &field->columns) {
        size_t index = (size_t)(*column)->path[field->depth];
        if (index < value->count &&
            !fix_lengths_as_they_are(propagator, *column, &value->items[index])) {
            return false;
        }
    }
    return true;
}

static int compare_pointed(const void *a, const void *b) {
    return value_compare(*(const InputValue *const *)a, *(const InputValue *const *)b);
}

/* Lowers unique values to at most `high` and keeps their order, so that a permutation stays one. */
static void squeeze_items(InputValue *sequence, Number high) {
    SCOPED_ARENA(scratch);
    InputValue **sorted = arena_alloc(&scratch, sequence->count * sizeof *sorted);
    for (size_t i = 0; i < sequence->count; i++) {
        sorted[i] = &sequence->items[i];
    }
    qsort(sorted, sequence->count, sizeof *sorted, compare_pointed);
    for (size_t i = sequence->count; i-- > 0 && sorted[i]->number > high;) {
        sorted[i]->number = high--;
    }
}

static void clamp_values(const Range *ranges, const InputField *field, InputValue *value) {
    if (!field->each) {
        Range range = range_intersect(ranges[field->id], field_type_range(field));
        if (field->kind != FIELD_ANY && !range_is_empty(range)) {
            value->number = range_clamp(range, value->number);
        }
        return;
    }
    if (field->each->kind == FIELD_INTEGER &&
        LIST_ANY(rule, &field->each->rules, rule_forbids_repeats(*rule))) {
        squeeze_items(value, ranges[field->each->id].high);
    }
    for (size_t i = 0; i < value->count; i++) {
        clamp_values(ranges, field_item(field, i), &value->items[i]);
    }
}

bool repair_bounds(Propagator *propagator, const InputFields *parameters, InputValue *call) {
    for (size_t i = 0; i < call->count; i++) {
        if (!fix_lengths_as_they_are(propagator, parameters->items[i], &call->items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < call->count; i++) {
        const InputField *field = parameters->items[i];
        if (field->kind < FIELD_ANY) {
            clamp_values(propagator->ranges, field, &call->items[i]);
            if (!propagator_fix_near(propagator, field, &call->items[i].number)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < call->count; i++) {
        clamp_values(propagator->ranges, parameters->items[i], &call->items[i]);
    }
    return true;
}
