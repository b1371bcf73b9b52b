#include "inputs/shrink/reduction.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "inputs/model/propagator.h"

enum {
    CODE_POINTS = 0x110000
};

typedef struct Reducer {
    Arena *arena;
    const Constraints *constraints;
    const Reduction *reduction;
    size_t scalars_seen;
} Reducer;

Number field_complexity(const InputField *field, Number value) {
    if (field->kind == FIELD_CHAR) {
        return value >= 'a' ? value - 'a' : value + CODE_POINTS;
    }
    return fabsl(value);
}

/* The allowed integer nearest to `from` in one direction, or `fallback` if there is none. */
static Number next_number(const InputField *field, Range range, Number from, bool goes_up,
                          Number fallback) {
    Range side = goes_up ? (Range){from, INFINITY} : (Range){-INFINITY, from};
    Range rest = range_intersect((Range){ceill(range.low), floorl(range.high)}, side);
    rest = field_trim_range(field, rest);
    if (range_is_empty(rest)) {
        return fallback;
    }
    return goes_up ? rest.low : rest.high;
}

Number field_simple_value(const Constraints *constraints, const InputField *field, Number value,
                          size_t place) {
    Range range = range_intersect(constraints->legal[field->id], field_type_range(field));
    bool is_character = field->kind == FIELD_CHAR;
    bool goes_up = value >= 0 || is_character;
    /* Characters go up from 'a', and then wrap around to the lowest. */
    Number from = is_character ? 'a' : 0;
    Number fallback = is_character ? field_trim_range(field, range).low : value;
    Number simple = 0;
    for (size_t i = 0; i <= place; i++) {
        simple = next_number(field, range, from, goes_up, fallback);
        from = goes_up ? simple + 1 : simple - 1;
    }
    return field_complexity(field, simple) < field_complexity(field, value) ? simple : value;
}

static Number reduced_value(Reducer *reducer, const InputField *field, Number value) {
    const Reduction *reduction = reducer->reduction;
    bool is_chosen = reducer->scalars_seen++ - reduction->start < reduction->count;
    switch (reduction->kind) {
    case REDUCE_SIMPLEST:
        return is_chosen ? field_simple_value(reducer->constraints, field, value, 0) : value;
    case REDUCE_ONE:
        return is_chosen ? reduction->to : value;
    case REDUCE_EQUAL:
        return field->kind == reduction->field->kind && value == reduction->from ? reduction->to
                                                                                 : value;
    default:
        return value;
    }
}

/* Returns how many items the reduction removes from a sequence, and from which index. A tied
 * sequence may be shorter than the one that the cut was chosen for. */
static size_t find_cut(const Reduction *reduction, const InputField *field,
                       const InputValue *sequence, size_t *start) {
    bool is_tied =
        field && reduction->field && field->is_tied && field->tie == reduction->field->tie;
    *start = 0;
    if (reduction->kind != REDUCE_CUT || (sequence != reduction->sequence && !is_tied)) {
        return 0;
    }
    size_t count = MIN(reduction->count, sequence->count);
    *start = MIN(reduction->start, sequence->count - count);
    return count;
}

/* `plain` is the field with a wildcard at every level, which is the one that has the ties. */
static InputValue copy(Reducer *reducer, const InputField *field, const InputField *plain,
                       const InputValue *value) {
    InputValue result = *value;
    if (field->kind < FIELD_ANY) {
        result.number = field_nearest(field, reduced_value(reducer, field, value->number));
    }
    if (!field->each) {
        return result;
    }
    size_t start;
    size_t cut = find_cut(reducer->reduction, plain, value, &start);
    result = value_sequence(reducer->arena, value->count - cut);
    for (size_t i = 0; i < result.count; i++) {
        size_t source = i < start ? i : i + cut;
        result.items[i] =
            copy(reducer, field_item(field, source), plain->each, &value->items[source]);
    }
    return result;
}

InputValue reduction_apply(Arena *arena, const Constraints *constraints, const InputValue *input,
                           const Reduction *reduction) {
    Reducer reducer = {.arena = arena, .constraints = constraints, .reduction = reduction};
    size_t start;
    size_t cut = find_cut(reduction, NULL, input, &start);
    InputValue result = value_sequence(arena, input->count - cut);
    for (size_t i = 0; i < result.count; i++) {
        const InputValue *source = &input->items[i < start ? i : i + cut];
        const InputFields *parameters = &call_method(constraints, source)->parameters;
        InputValue *call = &result.items[i];
        *call = value_sequence(arena, source->count);
        call->rank = source->rank;
        for (size_t j = 0; j < source->count; j++) {
            const InputField *field = parameters->items[j];
            call->items[j] = copy(&reducer, field, field, &source->items[j]);
        }
    }
    return result;
}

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

static bool repair_call(Propagator *propagator, const InputFields *parameters, InputValue *call) {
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

bool reduction_repair(Arena *arena, const Constraints *constraints, InputValue *input) {
    const Method *first = &constraints->methods.items[0];
    Propagator constructor =
        propagator_start(arena, constraints, &first->links, STRENGTH_IMPLIED, constraints->legal);
    Propagator later = propagator_start(arena, constraints, NULL, STRENGTH_IMPLIED, NULL);
    if (!repair_call(&constructor, &first->parameters, input->items)) {
        return false;
    }
    for (size_t i = 1; i < input->count; i++) {
        const Method *method = call_method(constraints, &input->items[i]);
        if (!propagator_enter_method(&later, method, constructor.ranges, constraints->legal) ||
            !repair_call(&later, &method->parameters, &input->items[i])) {
            return false;
        }
    }
    return true;
}
