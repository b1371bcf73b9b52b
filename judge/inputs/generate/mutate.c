/* Makes a new input by changing a known one a little. Random inputs rarely meet a problem's
 * interesting condition, but an example does, and so do many inputs near it. Some mutations make
 * one argument out of the others, since that condition is so often a relation between them. */
#include <math.h>
#include <sys/param.h>

#include "inputs/generate/generate.h"
#include "inputs/generate/repair.h"

enum {
    ATTEMPTS = 8,
    MOST_MUTATIONS = 3,
};

/* A value of the input. `plain` is its field with a wildcard at every level, which has the ties. */
typedef struct InputPart {
    InputValue *value;
    const InputField *field;
    const InputField *plain;
    size_t call;
} InputPart;

typedef LIST_OF(InputPart) InputParts;

typedef struct Mutator {
    Arena *arena;
    const Constraints *constraints;
    Random *random;
    InputValue *input;
    InputValue *donor;
    InputParts scalars;
    InputParts sequences;
} Mutator;

static void list_parts(Mutator *mutator, InputPart part) {
    if (part.field->kind != FIELD_ANY) {
        LIST_PUSH(mutator->arena, part.field->each ? &mutator->sequences : &mutator->scalars, part);
    }
    for (size_t i = 0; part.field->each && i < part.value->count; i++) {
        list_parts(mutator, (InputPart){&part.value->items[i], field_item(part.field, i),
                                        part.plain->each, part.call});
    }
}

static void list_all_parts(Mutator *mutator, InputValue *input) {
    mutator->scalars = mutator->sequences = (InputParts){0};
    for (size_t call = 0; call < input->count; call++) {
        const InputFields *fields =
            &call_method(mutator->constraints, &input->items[call])->parameters;
        for (size_t i = 0; i < fields->count; i++) {
            list_parts(mutator, (InputPart){&input->items[call].items[i], fields->items[i],
                                            fields->items[i], call});
        }
    }
}

static size_t below(const Mutator *mutator, size_t limit) {
    return limit ? random_below(mutator->random, limit) : 0;
}

/* Picks a part of the same type as `like`, or any if that is NULL. Each field is as likely as
 * another, so a lone `k` is not lost among an array's items. Returns NULL if there is none. */
static const InputPart *pick(const Mutator *mutator, const InputParts *parts,
                             const InputField *like) {
    const InputPart *chosen = NULL;
    uint64_t salt = random_below(mutator->random, 0);
    uint64_t best = 0;
    FOR_EACH(part, parts) {
        uint64_t score = hash_mix(salt, part->plain->id) << 32 | below(mutator, UINT32_MAX);
        if ((!like || type_equal(like->type, part->field->type)) && score >= best) {
            chosen = part;
            best = score;
        }
    }
    return chosen;
}

/* Scalars. */

static Number new_value(const Mutator *mutator, const InputPart *part) {
    const InputField *field = part->field;
    Range range =
        distribution_range(field, mutator->constraints->usual[field->id], DEFAULT_MAGNITUDE);
    Number own = part->value->number;
    Number other = pick(mutator, &mutator->scalars, field)->value->number;
    const InputPart *sequence = pick(mutator, &mutator->sequences, NULL);
    if (range_is_empty(range)) {
        return own;
    }
    Number choices[] = {
        own + 1,
        own - 1,
        other,
        other,
        other + pick(mutator, &mutator->scalars, field)->value->number,
        sequence ? sequence->value->number : -own,
        distribution_sample(mutator->random, field, range, VALUES_BOUNDS, 0),
        distribution_sample(mutator->random, field, range, VALUES_SMALL, DEFAULT_LENGTH),
    };
    Number value = choices[below(mutator, COUNT_OF(choices))];
    range_include(&range, own);
    return field_nearest(field, range_clamp(range, value));
}

static void change_scalar(Mutator *mutator) {
    const InputPart *part = pick(mutator, &mutator->scalars, NULL);
    if (part) {
        part->value->number = new_value(mutator, part);
    }
}

/* Replaces a value wherever it occurs, which keeps most relations between the arguments. */
static void replace_everywhere(Mutator *mutator) {
    const InputPart *part = pick(mutator, &mutator->scalars, NULL);
    if (!part) {
        return;
    }
    Number from = part->value->number;
    Number to = random_one_in(mutator->random, 3)
                    ? new_value(mutator, part)
                    : pick(mutator, &mutator->scalars, part->field)->value->number;
    FOR_EACH(each, &mutator->scalars) {
        if (type_equal(each->field->type, part->field->type) && each->value->number == from) {
            each->value->number = to;
        }
    }
}

/* Sequences. */

/* Appends copies of at most `count` items from `start` on. */
static void append(Arena *arena, InputValue *to, const InputValue *from, size_t start,
                   size_t count) {
    start = MIN(start, from->count);
    count = MIN(count, from->count - start);
    InputValue longer = value_sequence(arena, to->count + count);
    for (size_t i = 0; i < longer.count; i++) {
        longer.items[i] =
            i < to->count ? to->items[i] : value_copy(arena, &from->items[start + i - to->count]);
    }
    longer.rank = to->rank;
    *to = longer;
}

/* Keeps the items before `end`, and continues with those of `rest` from `start` on. */
static void splice(Arena *arena, InputValue *sequence, size_t end, InputValue rest, size_t start) {
    value_truncate(sequence, MIN(end, sequence->count));
    append(arena, sequence, &rest, start, rest.count);
}

/* Cuts out a run of items or repeats one, and does the same to each sequence of the same length. */
static void resize(Mutator *mutator) {
    const InputPart *part = pick(mutator, &mutator->sequences, NULL);
    size_t end = part ? below(mutator, part->value->count + 1) : 0;
    size_t start = part ? below(mutator, part->value->count + 1) : 0;
    for (size_t i = mutator->sequences.count; part && i-- > 0;) {
        const InputPart *each = &mutator->sequences.items[i];
        if (each == part || (part->plain->is_tied && each->plain->tie == part->plain->tie &&
                             each->call == part->call)) {
            splice(mutator->arena, each->value, end, *each->value, start);
        }
    }
}

static void reverse(InputValue *items, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        InputValue kept = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = kept;
    }
}

static void reorder(Mutator *mutator) {
    const InputPart *part = pick(mutator, &mutator->sequences, NULL);
    if (part && part->value->count) {
        size_t start = below(mutator, part->value->count);
        reverse(&part->value->items[start], 1 + below(mutator, part->value->count - start));
    }
}

static void take_from_donor(Mutator *mutator) {
    const InputPart *part = pick(mutator, &mutator->sequences, NULL);
    list_all_parts(mutator, mutator->donor);
    const InputPart *given = part ? pick(mutator, &mutator->sequences, part->field) : NULL;
    if (given) {
        size_t end = below(mutator, part->value->count + 1);
        splice(mutator->arena, part->value, end, *given->value,
               part->plain->is_tied ? end : below(mutator, given->value->count + 1));
    }
}

/* Takes items from the fronts of two sequences at random. With `skips`, some are left out. */
static InputValue interleave(const Mutator *mutator, InputValue first, InputValue second,
                             bool skips) {
    InputValue merged = value_sequence(mutator->arena, first.count + second.count);
    size_t count = 0;
    while (first.count + second.count) {
        InputValue *source =
            below(mutator, first.count + second.count) < first.count ? &first : &second;
        merged.items[count] = value_copy(mutator->arena, source->items++);
        source->count--;
        count += !skips || !random_one_in(mutator->random, 3);
    }
    value_truncate(&merged, count);
    return merged;
}

/* Makes a sequence out of one or two others of its type. */
static void relate(Mutator *mutator) {
    const InputPart *part = pick(mutator, &mutator->sequences, NULL);
    const InputValue *own = part ? part->value : NULL;
    InputParts others = {0};
    LIST_ADD_ALL(mutator->arena, &others, &mutator->sequences);
    LIST_KEEP(each, &others, each->value != own);
    const InputPart *first = part ? pick(mutator, &others, part->field) : NULL;
    if (!first) {
        return;
    }
    InputValue made = value_copy(mutator->arena, first->value);
    LIST_KEEP(each, &others, each->value != first->value);
    const InputPart *second =
        random_one_in(mutator->random, 3) ? NULL : pick(mutator, &others, part->field);
    size_t way = below(mutator, 6);
    if (second && way < 2) {
        append(mutator->arena, &made, second->value, 0, second->value->count);
    } else if (second || way == 0) {
        made = interleave(mutator, made, second ? *second->value : (InputValue){0}, !second);
    } else if (way == 1) {
        reverse(made.items, made.count);
    } else if (way == 2) {
        random_shuffle(mutator->random, made.items, made.count, sizeof *made.items);
    } else if (way < 5) {
        splice(mutator->arena, &made, 0, made, below(mutator, made.count));
        value_truncate(&made, made.count - below(mutator, made.count));
    }
    *part->value = made;
}

/* Cuts or repeats a run of the calls after the first, or continues with the donor's. */
static void splice_calls(Mutator *mutator) {
    InputValue *input = mutator->input;
    InputValue rest = random_one_in(mutator->random, 2) ? *input : *mutator->donor;
    splice(mutator->arena, input, 1 + below(mutator, input->count), rest,
           1 + below(mutator, rest.count));
}

static void mutate(Mutator *mutator) {
    static void (*const mutations[])(Mutator *) = {
        change_scalar,
        change_scalar,
        replace_everywhere,
        replace_everywhere,
        resize,
        resize,
        reorder,
        take_from_donor,
        relate,
        relate,
    };
    list_all_parts(mutator, mutator->input);
    if (mutator->input->count > 1 && random_one_in(mutator->random, 3)) {
        splice_calls(mutator);
    } else {
        mutations[below(mutator, COUNT_OF(mutations))](mutator);
    }
}

/* A sequence that no line bounds is not left empty, as it is not in a generated input. */
static bool has_usual_lengths(Mutator *mutator) {
    list_all_parts(mutator, mutator->input);
    return LIST_ALL(part, &mutator->sequences,
                    part->value->number >= field_min_length(mutator->constraints, part->field));
}

bool generate_by_mutation(Arena *arena, const Constraints *constraints, Text parent, Text donor,
                          uint64_t seed, Text *input) {
    SCOPED_ARENA(scratch);
    InputValue original;
    InputValue given;
    if (!constraints->usual || !input_read(&scratch, constraints, parent, &original) ||
        !input_read(&scratch, constraints, donor, &given)) {
        return false;
    }
    Repair repair = {&scratch, constraints, STRENGTH_ASSUMED, .random = {seed}};
    for (size_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        InputValue made = value_copy(&scratch, &original);
        Mutator mutator = {&scratch, constraints, &repair.random, &made, .donor = &given};
        for (size_t left = 1 + below(&mutator, MOST_MUTATIONS); left > 0; left--) {
            mutate(&mutator);
        }
        if (input_repair(&repair, &made, &(const Rule *){0}) && has_usual_lengths(&mutator) &&
            value_compare(&made, &original) != 0) {
            *input = input_write(arena, constraints, &made);
            return true;
        }
    }
    return false;
}
