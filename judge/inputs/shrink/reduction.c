#include "inputs/shrink/reduction.h"

#include <math.h>
#include <stdlib.h>

#include "inputs/model/propagator.h"

enum {
    CODE_POINTS = 0x110000
};

typedef struct Editor {
    Arena *arena;
    const Constraints *constraints;
    const Edit *edit;
    size_t values_passed;
} Editor;

Number value_complexity(const Slot *slot, Number value) {
    if (slot->kind == SLOT_CHAR) {
        return value >= 'a' ? value - 'a' : value + CODE_POINTS;
    }
    return fabsl(value);
}

static Number next_character(const Slot *slot, Range range, Number from) {
    Range rest = narrow_to_allowed(slot, range_intersect(range, (Range){from, INFINITY}));
    return range_is_empty(rest) ? narrow_to_allowed(slot, range).low : rest.low;
}

/* The allowed whole number nearest to `from`, going up or down; `fallback` if there is none. */
static Number next_number(const Slot *slot, Range range, Number from, bool goes_up,
                          Number fallback) {
    Range side = goes_up ? (Range){from, INFINITY} : (Range){-INFINITY, from};
    Range rest = range_intersect((Range){ceill(range.low), floorl(range.high)}, side);
    rest = narrow_to_allowed(slot, rest);
    return range_is_empty(rest) ? fallback : goes_up ? rest.low : rest.high;
}

Number simple_value(const Constraints *constraints, const Slot *slot, Number value, size_t place) {
    Range range = range_intersect(constraints->legal[slot->id], slot_type_range(slot));
    bool goes_up = value >= 0;
    Number simple = 0;
    if (slot->kind == SLOT_CHAR) {
        for (size_t i = 0; i <= place; i++) {
            simple = next_character(slot, range, i ? simple + 1 : 'a');
        }
    } else {
        for (size_t i = 0; i <= place; i++) {
            simple = next_number(slot, range, i ? simple + (goes_up ? 1 : -1) : 0, goes_up, value);
        }
    }
    return value_complexity(slot, simple) < value_complexity(slot, value) ? simple : value;
}

static Number edited_value(Editor *editor, const Slot *slot, Number value) {
    const Edit *edit = editor->edit;
    bool is_chosen = editor->values_passed++ - edit->start < edit->count;
    switch (edit->kind) {
    case EDIT_SIMPLEST:
        return is_chosen ? simple_value(editor->constraints, slot, value, 0) : value;
    case EDIT_ONE:
        return is_chosen ? edit->to : value;
    case EDIT_ALIKE:
        return slot->kind == edit->slot->kind && value == edit->from ? edit->to : value;
    default:
        return value;
    }
}

/* How many items the edit takes out of a sequence. A tied one may be shorter than its own. */
static size_t find_cut(const Edit *edit, const Slot *slot, const Datum *sequence, size_t *start) {
    bool is_tied = slot && edit->slot && slot->is_tied && slot->tie == edit->slot->tie;
    *start = 0;
    if (edit->kind != EDIT_CUT || (sequence != edit->sequence && !is_tied)) {
        return 0;
    }
    size_t count = edit->count < sequence->count ? edit->count : sequence->count;
    *start = edit->start + count < sequence->count ? edit->start : sequence->count - count;
    return count;
}

/* `plain` is the slot as reached by `[i]` alone, which is where ties are kept. */
static Datum copy(Editor *editor, const Slot *slot, const Slot *plain, const Datum *datum) {
    Datum result = *datum;
    if (!slot->each) {
        if (slot->kind != SLOT_ANY) {
            result.number = slot_nearest(slot, edited_value(editor, slot, datum->number));
        }
        return result;
    }
    size_t start;
    size_t cut = find_cut(editor->edit, plain, datum, &start);
    result = datum_sequence(editor->arena, datum->count - cut);
    for (size_t i = 0; i < result.count; i++) {
        size_t source = i < start ? i : i + cut;
        result.items[i] = copy(editor, slot_item(slot, source), plain->each, &datum->items[source]);
    }
    return result;
}

Datum edit_apply(Arena *arena, const Constraints *constraints, const Datum *input,
                 const Edit *edit) {
    Editor editor = {.arena = arena, .constraints = constraints, .edit = edit};
    size_t start;
    size_t cut = find_cut(edit, NULL, input, &start);
    Datum result = datum_sequence(arena, input->count - cut);
    for (size_t i = 0; i < result.count; i++) {
        const Datum *source = &input->items[i < start ? i : i + cut];
        const Slots *parameters = &call_method(constraints, source)->parameters;
        Datum *call = &result.items[i];
        *call = datum_sequence(arena, source->count);
        call->rank = source->rank;
        for (size_t j = 0; j < source->count; j++) {
            const Slot *slot = parameters->items[j];
            call->items[j] = copy(&editor, slot, slot, &source->items[j]);
        }
    }
    return result;
}

static bool fix_lengths_as_they_are(Narrower *narrower, const Slot *slot, const Datum *datum) {
    if (!slot->each) {
        return true;
    }
    if (!narrower_fix(narrower, slot, datum->number)) {
        return false;
    }
    FOR_EACH(column, &slot->columns) {
        size_t index = (size_t)(*column)->path[slot->depth];
        if (index < datum->count &&
            !fix_lengths_as_they_are(narrower, *column, &datum->items[index])) {
            return false;
        }
    }
    return true;
}

static int compare_pointed(const void *a, const void *b) {
    return datum_compare(*(const Datum *const *)a, *(const Datum *const *)b);
}

/* Lowers unique values under `high` and keeps their order, so a permutation stays one. */
static void squeeze_items(Datum *sequence, Number high) {
    SCOPED_ARENA(scratch);
    Datum **sorted = arena_alloc(&scratch, sequence->count * sizeof *sorted);
    for (size_t i = 0; i < sequence->count; i++) {
        sorted[i] = &sequence->items[i];
    }
    qsort(sorted, sequence->count, sizeof *sorted, compare_pointed);
    for (size_t i = sequence->count; i-- > 0 && sorted[i]->number > high;) {
        sorted[i]->number = high--;
    }
}

static void clamp_values(const Range *ranges, const Slot *slot, Datum *datum) {
    if (!slot->each) {
        Range range = range_intersect(ranges[slot->id], slot_type_range(slot));
        if (slot->kind != SLOT_ANY && !range_is_empty(range)) {
            datum->number = range_clamp(range, datum->number);
        }
        return;
    }
    FOR_EACH(rule, &slot->each->rules) {
        if (rule_forbids_repeats(*rule) && slot->each->kind == SLOT_INTEGER) {
            squeeze_items(datum, ranges[slot->each->id].high);
        }
    }
    for (size_t i = 0; i < datum->count; i++) {
        clamp_values(ranges, slot_item(slot, i), &datum->items[i]);
    }
}

static bool mend_call(Narrower *narrower, const Slots *parameters, Datum *call) {
    for (size_t i = 0; i < call->count; i++) {
        if (!fix_lengths_as_they_are(narrower, parameters->items[i], &call->items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < call->count; i++) {
        const Slot *slot = parameters->items[i];
        if (slot->kind < SLOT_ANY) {
            clamp_values(narrower->ranges, slot, &call->items[i]);
            if (!narrower_fix_near(narrower, slot, &call->items[i].number)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < call->count; i++) {
        clamp_values(narrower->ranges, parameters->items[i], &call->items[i]);
    }
    return true;
}

bool edit_mend(Arena *arena, const Constraints *constraints, Datum *input) {
    const Method *first = &constraints->methods.items[0];
    Narrower constructor =
        narrower_start(arena, constraints, &first->links, FORCE_IMPLIED, constraints->legal);
    Narrower later = narrower_start(arena, constraints, NULL, FORCE_IMPLIED, NULL);
    if (!mend_call(&constructor, &first->parameters, input->items)) {
        return false;
    }
    for (size_t i = 1; i < input->count; i++) {
        const Method *method = call_method(constraints, &input->items[i]);
        if (!narrower_enter(&later, method, constructor.ranges, constraints->legal) ||
            !mend_call(&later, &method->parameters, &input->items[i])) {
            return false;
        }
    }
    return true;
}
