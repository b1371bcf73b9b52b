/* Mends a comparison by changing one of the values that it reads. For most that is a short search.
 * An aggregate, such as a sum or a count, is moved straight to the nearest value that would do. */
#include <math.h>

#include "inputs/generate/repair.h"

enum {
    TRIES = 16
};

typedef LIST_OF(InputValue *) ValuePointers;

/* A parameter that is a scalar has been fixed at its value, so its legal range is used instead. */
static Range range_in_call(const Repair *repair, const InputField *field) {
    return (field->parent ? repair->ranges : repair->constraints->legal)[field->id];
}

static bool is_allowed(const Repair *repair, const InputField *field, Number value) {
    Range range = range_intersect(range_in_call(repair, field), field_type_range(field));
    return range_clamp(range, value) == value &&
           !range_is_empty(field_trim_range(field, (Range){value, value}));
}

Range repair_range(const Repair *repair, const InputField *field) {
    return distribution_range(field, range_in_call(repair, field), DEFAULT_MAGNITUDE);
}

Number repair_sample(Repair *repair, const InputField *field) {
    Range range = repair_range(repair, field);
    Distribution distribution = random_one_in(&repair->random, 3) ? VALUES_SMALL : VALUES_UNIFORM;
    return range_is_empty(range) ? field_nearest(field, 0)
                                 : distribution_sample(&repair->random, field, range, distribution,
                                                       DEFAULT_MAGNITUDE);
}

/* The first tries are the other side's value and its neighbours. */
static Number candidate_for(Repair *repair, const Rule *rule, const Formula *leaf,
                            const Position *position, size_t attempt) {
    static const int offsets[] = {0, 1, -1};
    const Formula *other = leaf == rule->left ? rule->right : rule->left;
    Number near = formula_value(other, &repair->scope, position);
    if (attempt >= COUNT_OF(offsets) || !isfinite(near)) {
        return repair_sample(repair, leaf->field);
    }
    near = leaf->field->kind == FIELD_REAL ? near : floorl(near);
    return field_nearest(leaf->field, near + offsets[attempt]);
}

/* Of the leaves that may change, returns the one that lies last in its sequence, so that the
 * positions which are already mended stay so. */
static const Formula *last_leaf(const Repair *repair, const Formulas *leaves,
                                const Position *position) {
    const Formula *last = leaves->items[0];
    Position latest = {0};
    FOR_EACH(leaf, leaves) {
        Position found;
        if (!(*leaf)->field->parent || !formula_find(*leaf, &repair->scope, position, &found)) {
            continue;
        }
        int level = 0;
        while (level + 1 < PATH_LIMIT && found.at[level] == latest.at[level]) {
            level++;
        }
        if (found.at[level] >= latest.at[level]) {
            last = *leaf;
            latest = found;
        }
    }
    return last;
}

static void mend_position(Repair *repair, const Rule *rule, const Formulas *leaves,
                          const Position *position) {
    for (size_t attempt = 0; attempt < TRIES; attempt++) {
        const Formula *leaf = attempt < TRIES / 2
                                  ? last_leaf(repair, leaves, position)
                                  : leaves->items[random_below(&repair->random, leaves->count)];
        InputValue *value = formula_find(leaf, &repair->scope, position, &(Position){0});
        if (!value) {
            continue;
        }
        Number kept = value->number;
        value->number = candidate_for(repair, rule, leaf, position, attempt % (TRIES / 2));
        if (is_allowed(repair, leaf->field, value->number) &&
            rule_holds_at(rule, &repair->scope, position)) {
            return;
        }
        value->number = kept;
    }
}

/* Aggregates. */

static bool is_counted(const Repair *repair, const InputField *field, Number value) {
    FOR_EACH(rule, &repair->constraints->rules) {
        const Formula *sides[] = {rule->left, rule->right};
        if (rule->has_aggregate &&
            ROW_FIND(side, sides,
                     (*side)->kind == FORMULA_COUNT && (*side)->field == field &&
                         ranges_contain(&(*side)->set, value))) {
            return true;
        }
    }
    return false;
}

/* Values that another rule counts are neither made nor taken away, so that its count stays. */
static void adjust_count(Repair *repair, const Formula *count, const ValuePointers *values,
                         Number missing) {
    const InputField *field = count->field;
    for (size_t i = 0; i < values->count && missing != 0; i++) {
        Number *value = &values->items[i]->number;
        if (missing > 0 && !is_counted(repair, field, *value)) {
            *value = random_in(&repair->random,
                               count->set.items[random_below(&repair->random, count->set.count)]);
            missing--;
        } else if (missing < 0 && ranges_contain(&count->set, *value)) {
            for (size_t tried = 0; tried < TRIES && is_counted(repair, field, *value); tried++) {
                *value = repair_sample(repair, field);
            }
            missing++;
        }
    }
}

static void join_words(InputValue *string, Number extra) {
    for (size_t i = string->count; i-- > 1 && extra > 0;) {
        if (string->items[i - 1].number == ' ' && string->items[i].number != ' ') {
            string->items[i - 1] = string->items[i];
            extra -= i > 1 && string->items[i - 2].number != ' ';
        }
    }
}

static void adjust_value(Repair *repair, const Formula *aggregate, const ValuePointers *values,
                         size_t index, Number target, Number *missing) {
    const InputField *field = aggregate->field;
    InputValue *value = values->items[index];
    Number kept = value->number;
    if (aggregate->kind == FORMULA_DEPTH) {
        nodes_link(&repair->random, field, value, TREE_BALANCED);
    } else if (aggregate->kind == FORMULA_WORDS) {
        join_words(value, -*missing);
    } else if (aggregate->kind == FORMULA_DIFFERENT && *missing < 0 && target >= 1) {
        *value = value_copy(repair->arena, values->items[index % (size_t)target]);
    } else if (field->each) {
        return;
    } else if (aggregate->kind == FORMULA_DIFFERENT) {
        value->number = repair_sample(repair, field);
    } else if (aggregate->kind == FORMULA_SUM) {
        value->number = range_clamp(repair_range(repair, field), kept + *missing);
        *missing -= value->number - kept;
    } else {
        value->number = *missing < 0 ? fminl(kept, target) : (index ? kept : target);
    }
}

static void mend_aggregate(Repair *repair, const Rule *rule, const Formula *aggregate) {
    SCOPED_ARENA(scratch);
    ValuePointers values = {0};
    for (FieldWalk walk = field_walk_start(&repair->scope, aggregate->field);
         field_walk_next(&walk);) {
        LIST_PUSH(&scratch, &values, walk.value);
    }
    random_shuffle(&repair->random, values.items, values.count, sizeof *values.items);
    bool is_left = aggregate == rule->left;
    if ((!is_left && aggregate != rule->right) || rule->relation == RELATION_UNEQUAL) {
        if (values.count && !aggregate->field->each) {
            values.items[0]->number = repair_sample(repair, aggregate->field);
        }
        return;
    }
    Number other =
        formula_value(is_left ? rule->right : rule->left, &repair->scope, &(Position){0});
    Number margin = rule->relation == RELATION_LESS;
    Number target = is_left ? floorl(other - margin) : ceill(other + margin);
    Number missing = target - formula_value(aggregate, &repair->scope, &(Position){0});
    if (aggregate->kind == FORMULA_COUNT) {
        adjust_count(repair, aggregate, &values, missing);
        return;
    }
    for (size_t i = 0; i < values.count && missing != 0; i++) {
        adjust_value(repair, aggregate, &values, i, target, &missing);
    }
}

void repair_comparison(Repair *repair, const Rule *rule) {
    SCOPED_ARENA(scratch);
    Formulas leaves = formula_leaves(&scratch, rule->left, rule->right);
    const Formula **found = LIST_FIND(leaf, &leaves, formula_is_aggregate(*leaf));
    const Formula *aggregate = found ? *found : NULL;
    LIST_KEEP(leaf, &leaves,
              ((*leaf)->kind == FORMULA_QUANTITY || (*leaf)->kind == FORMULA_ELEMENT) &&
                  !(*leaf)->field->each);
    if (leaves.count && !rule->field) {
        mend_position(repair, rule, &leaves, &(Position){0});
    } else if (leaves.count) {
        for (FieldWalk walk = field_walk_start(&repair->scope, rule->field);
             field_walk_next(&walk);) {
            if (!rule_holds_at(rule, &repair->scope, &walk.position)) {
                mend_position(repair, rule, &leaves, &walk.position);
            }
        }
    }
    if (aggregate && !rule_holds_at(rule, &repair->scope, &(Position){0})) {
        mend_aggregate(repair, rule, aggregate);
    }
}
