#include "inputs/generate/repair.h"

#include "inputs/property/property.h"
#include "inputs/validate/history.h"

enum {
    MOST_ROUNDS = 10,
    /* The last edges of a dense graph take many draws, but a large one must not take as many for
     * each edge. */
    SPARE_DRAWS = 2000,
    DRAWS_PER_ITEM = 4,
};

/* Rules within one call. */

static void resample(Repair *repair, const InputField *field, InputValue *value) {
    if (!field->each) {
        value->number = repair_sample(repair, field);
    }
    for (size_t i = 0; field->each && i < value->count; i++) {
        resample(repair, field_item(field, i), &value->items[i]);
    }
}

/* Returns whether the new values suit the comparisons between them, such as `u < v`. */
static bool resample_tuple(Repair *repair, const Rule *rule, const Position *position) {
    FOR_EACH(field, &rule->fields) {
        InputValue *value = value_find(&repair->scope, *field, position);
        if (value) {
            resample(repair, *field, value);
        }
    }
    return LIST_ALL(other, &rule->field->rules,
                    (*other)->kind != RULE_COMPARE || (*other)->has_aggregate ||
                        rule_holds_at(*other, &repair->scope, position));
}

static uint64_t key_hash(const Repair *repair, const Rule *rule, const Position *position) {
    SCOPED_ARENA(scratch);
    uint64_t hash = 0;
    for (int level = 0; level < rule->group_depth; level++) {
        hash = hash_mix(hash, position->at[level]);
    }
    InputValue key = rule_distinct_key(&scratch, rule, &repair->scope, position);
    return value_hash(hash, &key);
}

static void mend_repeats(Repair *repair, const Rule *rule) {
    SCOPED_ARENA(scratch);
    HashSet used = {0};
    LIST_OF(Position) repeats = {0};
    for (FieldWalk walk = field_walk_start(&repair->scope, rule->field); field_walk_next(&walk);) {
        if (!hash_set_add(&scratch, &used, key_hash(repair, rule, &walk.position))) {
            LIST_PUSH(&scratch, &repeats, walk.position);
        }
    }
    size_t draws = SPARE_DRAWS + DRAWS_PER_ITEM * repeats.count;
    FOR_EACH(position, &repeats) {
        while (draws && !(resample_tuple(repair, rule, position) &&
                          hash_set_add(&scratch, &used, key_hash(repair, rule, position)))) {
            draws--;
        }
    }
    repair->has_no_room = draws == 0;
}

static void mend_order(Repair *repair, const Rule *rule) {
    const InputField *sequence = field_indexed_sequence(rule->field);
    for (FieldWalk walk = field_walk_start(&repair->scope, sequence); field_walk_next(&walk);) {
        strategy_arrange(&repair->random, sequence, walk.value, (Strategy){.form = repair->form});
    }
}

static void mend_membership(Repair *repair, const Rule *rule) {
    SCOPED_ARENA(scratch);
    const InputValue *pool = repair->scope.arguments[rule->fields.items[1]->variable];
    HashSet members = {0};
    FOR_EACH(member, pool) {
        hash_set_add(&scratch, &members, value_hash(0, member));
    }
    for (FieldWalk walk = field_walk_start(&repair->scope, rule->field); field_walk_next(&walk);) {
        if (pool->count && !hash_set_has(&members, value_hash(0, walk.value))) {
            *walk.value =
                value_copy(repair->arena, &pool->items[random_below(&repair->random, pool->count)]);
        }
    }
}

static void mend_property(Repair *repair, const Rule *rule) {
    for (FieldWalk walk = field_walk_start(&repair->scope, rule->field); field_walk_next(&walk);) {
        PropertyUse use = {rule,
                           &repair->scope,
                           &walk.position,
                           walk.value,
                           repair->arena,
                           &repair->random,
                           repair_range(repair, field_leaf(rule->field)),
                           repair->form};
        if (!rule->property->holds(&use)) {
            rule->property->establish(&use);
        }
    }
}

/* Returns false if more rounds would not help. */
static bool mend_rule(Repair *repair, const Rule *rule) {
    static void (*const menders[RULE_KIND_COUNT])(Repair *, const Rule *) = {
        [RULE_COMPARE] = repair_comparison, [RULE_GENERAL] = repair_comparison,
        [RULE_DISTINCT] = mend_repeats,     [RULE_ORDER] = mend_order,
        [RULE_IN_ARRAY] = mend_membership,  [RULE_PROPERTY] = mend_property,
    };
    if (menders[rule->kind]) {
        menders[rule->kind](repair, rule);
    }
    return menders[rule->kind] && !repair->has_no_room;
}

static bool is_broken(const Repair *repair, const Rule *rule) {
    return rule_is_checked(rule, repair->weakest) &&
           !rule_is_kept(&(BrokenRule){.rule = rule, .scope = repair->scope});
}

static bool mend_calls(Repair *repair, InputValue *input) {
    SCOPED_ARENA(scratch);
    const Constraints *constraints = repair->constraints;
    const Method *first = &constraints->methods.items[0];
    Propagator constructor = propagator_start(&scratch, constraints, &first->links,
                                              STRENGTH_IMPLIED, constraints->legal);
    Propagator later = propagator_start(&scratch, constraints, NULL, STRENGTH_IMPLIED, NULL);
    for (size_t i = 0; i < input->count; i++) {
        const Method *method = call_method(constraints, &input->items[i]);
        Propagator *propagator = i ? &later : &constructor;
        scope_enter(&repair->scope, constraints, input, i);
        repair->ranges = propagator->ranges;
        if (i && !LIST_ANY(rule, &method->rules, is_broken(repair, *rule))) {
            continue;
        }
        if ((i &&
             !propagator_enter_method(&later, method, constructor.ranges, constraints->legal)) ||
            !repair_bounds(propagator, &method->parameters, &input->items[i])) {
            return false;
        }
        FOR_EACH(rule, &method->rules) {
            if (is_broken(repair, *rule) && !mend_rule(repair, *rule)) {
                return false;
            }
        }
    }
    return true;
}

/* Rules about the sequence of calls. */

static InputValue *checked_value(Repair *repair, const Rule *rule, InputValue *input, size_t call) {
    scope_enter(&repair->scope, repair->constraints, input, call);
    return rule->methods >> input->items[call].rank & 1
               ? repair->scope.arguments[rule->field->variable]
               : NULL;
}

static void sort_across_calls(Repair *repair, const Rule *rule, InputValue *input) {
    SCOPED_ARENA(scratch);
    InputValue values = value_sequence(&scratch, input->count);
    size_t count = 0;
    for (size_t i = 1; i < input->count; i++) {
        const InputValue *value = checked_value(repair, rule, input, i);
        values.items[count] = value ? *value : (InputValue){0};
        count += value != NULL;
    }
    value_truncate(&values, count);
    value_sort(&values);
    for (size_t i = 1, taken = 0; i < input->count; i++) {
        InputValue *value = checked_value(repair, rule, input, i);
        if (value) {
            *value = values.items[taken++];
        }
    }
}

/* A call that names no item of the object is first tried with the item of an earlier call. */
static bool admits_call(Repair *repair, CallHistory *history, InputValue *input, size_t index) {
    InputValue *call = &input->items[index];
    scope_enter(&repair->scope, repair->constraints, input, index);
    if (history_admits(history, call, &repair->scope)) {
        return true;
    }
    const InputValue *earlier = &input->items[random_below(&repair->random, index)];
    if (history->rule->history != HISTORY_PRESENT ||
        !(history->rule->adders >> earlier->rank & 1)) {
        return false;
    }
    call->items[0] = value_copy(repair->arena, &earlier->items[0]);
    return history_admits(history, call, &repair->scope);
}

static void mend_history(Repair *repair, const Rule *rule, InputValue *input) {
    if (rule->history == HISTORY_COUNT) {
        scope_enter(&repair->scope, repair->constraints, input, 0);
        repair->scope.arguments[rule->field->variable]->number = input->number - 1;
        return;
    }
    if (rule->history == HISTORY_ASCENDING) {
        sort_across_calls(repair, rule, input);
    }
    SCOPED_ARENA(scratch);
    CallHistory history = history_start(&scratch, repair->constraints, rule, input);
    size_t kept = 1;
    for (size_t i = 1; i < input->count; i++) {
        input->items[kept] = input->items[i];
        kept += admits_call(repair, &history, input, kept);
    }
    value_truncate(input, kept);
}

bool input_repair(Repair *repair, InputValue *input, const Rule **broken) {
    const Constraints *constraints = repair->constraints;
    BrokenRule check;
    repair->has_no_room = false;
    for (size_t round = 0; !input_is_legal(constraints, input, repair->weakest, &check); round++) {
        *broken = check.rule;
        if (round == MOST_ROUNDS || check.rule->kind == RULE_CALLS) {
            return false;
        }
        FOR_EACH(rule, &constraints->rules) {
            if (rule->kind == RULE_HISTORY && !calls_are_legal(constraints, rule, input, &check)) {
                mend_history(repair, rule, input);
            }
        }
        if (!mend_calls(repair, input)) {
            return false;
        }
    }
    return true;
}
