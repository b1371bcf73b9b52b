#include "inputs/validate/validate.h"

#include <math.h>
#include <stdlib.h>

#include "inputs/property/property.h"
#include "inputs/validate/history.h"
#include "value/json.h"
#include "value/number.h"

/* One position of a rule's field, with the value or tuple that is found there. */
typedef struct KeyedPosition {
    InputValue key;
    size_t group;   /* keys are compared only within a group */
    size_t ordinal; /* the index of the position in the walk */
} KeyedPosition;

typedef LIST_OF(KeyedPosition) KeyedPositions;

static int compare_keys(const void *a, const void *b) {
    const KeyedPosition *left = a;
    const KeyedPosition *right = b;
    if (left->group != right->group) {
        return left->group < right->group ? -1 : 1;
    }
    return value_compare(&left->key, &right->key);
}

static int compare_entries(const void *a, const void *b) {
    size_t left = ((const KeyedPosition *)a)->ordinal;
    size_t right = ((const KeyedPosition *)b)->ordinal;
    int order = compare_keys(a, b);
    return order ? order : (left > right) - (left < right);
}

static KeyedPositions sorted_entries(Arena *arena, const BrokenRule *check,
                                     const InputField *field) {
    const Rule *rule = check->rule;
    KeyedPositions entries = {0};
    const InputValue *holder = NULL;
    size_t group = 0;
    for (FieldWalk walk = field_walk_start(&check->scope, field); field_walk_next(&walk);) {
        group += holder && holder != walk.trail[rule->group_depth];
        holder = walk.trail[rule->group_depth];
        InputValue key = rule->kind == RULE_DISTINCT
                             ? rule_distinct_key(arena, rule, &check->scope, &walk.position)
                             : *walk.value;
        LIST_PUSH(arena, &entries, (KeyedPosition){key, group, entries.count});
    }
    LIST_SORT(&entries, compare_entries);
    return entries;
}

static Position position_of(const BrokenRule *check, size_t ordinal) {
    FieldWalk walk = field_walk_start(&check->scope, check->rule->field);
    for (size_t i = 0; i <= ordinal; i++) {
        field_walk_next(&walk);
    }
    return walk.position;
}

/* Reports the earliest position that repeats another. */
static bool is_distinct(BrokenRule *check) {
    SCOPED_ARENA(scratch);
    KeyedPositions entries = sorted_entries(&scratch, check, check->rule->field);
    const KeyedPosition *repeat = NULL;
    for (size_t i = 1; i < entries.count; i++) {
        const KeyedPosition *entry = &entries.items[i];
        if (compare_keys(entry - 1, entry) == 0 && (!repeat || entry->ordinal < repeat->ordinal)) {
            repeat = entry;
        }
    }
    if (repeat) {
        check->position = position_of(check, repeat->ordinal);
        check->earlier = position_of(check, repeat[-1].ordinal);
    }
    return !repeat;
}

static bool follows_in_order(BrokenRule *check, const FieldWalk *walk) {
    const Rule *rule = check->rule;
    check->earlier = walk->position;
    bool is_first = check->earlier.at[field_last_wildcard(rule->field)]-- == 0;
    const InputValue *previous =
        is_first ? NULL : value_find(&check->scope, rule->field, &check->earlier);
    int sign = rule->is_descending ? -1 : 1;
    return !previous || relation_holds(rule->relation, sign * value_compare(previous, walk->value));
}

/* For a RULE_IN_ARRAY, `pool` has the array's values, sorted. */
static bool holds_at(BrokenRule *check, const FieldWalk *walk, const KeyedPositions *pool) {
    const Rule *rule = check->rule;
    int last = rule->field->depth - 1;
    switch (rule->kind) {
    case RULE_COMPARE:
    case RULE_GENERAL:
        return rule_holds_at(rule, &check->scope, &walk->position);
    case RULE_PROPERTY:
        return rule->property->holds(
            &(PropertyUse){rule, &check->scope, &walk->position, .value = walk->value});
    case RULE_IN_SET:
        return ranges_contain(&rule->set, walk->value->number);
    case RULE_IN_WORDS:
        return LIST_ANY(word, &rule->words, value_compare(word, walk->value) == 0);
    case RULE_MULTIPLE:
        return fmodl(walk->value->number - rule->remainder, rule->modulus) == 0;
    case RULE_IN_ARRAY:
        return pool->count && bsearch(&(KeyedPosition){.key = *walk->value}, pool->items,
                                      pool->count, sizeof *pool->items, compare_keys);
    case RULE_ORDER:
        return follows_in_order(check, walk);
    default:
        return rule_format_allows(rule, walk->trail[last], walk->position.at[last],
                                  walk->value->number);
    }
}

bool rule_is_kept(BrokenRule *check) {
    const Rule *rule = check->rule;
    check->position = (Position){0};
    if (rule->kind == RULE_DISTINCT) {
        return is_distinct(check);
    }
    if (!rule->field) {
        return rule_holds_at(rule, &check->scope, &check->position);
    }
    SCOPED_ARENA(scratch);
    KeyedPositions pool = {0};
    if (rule->kind == RULE_IN_ARRAY && !rule->field->parent) {
        /* One value is found sooner without sorting, and a design case may have thousands of calls.
         */
        const InputValue *value = check->scope.arguments[rule->field->variable];
        return LIST_ANY(each, check->scope.arguments[rule->fields.items[1]->variable],
                        value_compare(each, value) == 0);
    }
    if (rule->kind == RULE_IN_ARRAY) {
        pool = sorted_entries(&scratch, check, rule->fields.items[1]);
    }
    for (FieldWalk walk = field_walk_start(&check->scope, rule->field); field_walk_next(&walk);) {
        if (!holds_at(check, &walk, &pool)) {
            check->position = walk.position;
            return false;
        }
    }
    return true;
}

static bool has_few_enough_calls(const Rule *rule, const InputValue *input, BrokenRule *broken) {
    size_t count = 0;
    for (size_t call = 1; call < input->count; call++) {
        count += rule->methods >> input->items[call].rank & 1;
        if (count > rule->most_calls) {
            *broken = (BrokenRule){.rule = rule, .call = call};
            return false;
        }
    }
    return true;
}

static bool has_legal_history(const Constraints *constraints, const Rule *rule,
                              const InputValue *input, BrokenRule *broken) {
    *broken = (BrokenRule){.rule = rule};
    scope_enter(&broken->scope, constraints, input, 0);
    if (rule->history == HISTORY_COUNT) {
        return broken->scope.arguments[rule->field->variable]->number == input->number - 1;
    }
    SCOPED_ARENA(scratch);
    CallHistory history = history_start(&scratch, constraints, rule, input);
    for (broken->call = 1; broken->call < input->count; broken->call++) {
        scope_enter(&broken->scope, constraints, input, broken->call);
        if (!history_admits(&history, &input->items[broken->call], &broken->scope)) {
            return false;
        }
    }
    return true;
}

bool calls_are_legal(const Constraints *constraints, const Rule *rule, const InputValue *input,
                     BrokenRule *broken) {
    return (rule->kind != RULE_CALLS || has_few_enough_calls(rule, input, broken)) &&
           (rule->kind != RULE_HISTORY || has_legal_history(constraints, rule, input, broken));
}

bool input_is_legal(const Constraints *constraints, const InputValue *input, Strength weakest,
                    BrokenRule *broken) {
    *broken = (BrokenRule){0};
    for (; broken->call < input->count; broken->call++) {
        scope_enter(&broken->scope, constraints, input, broken->call);
        FOR_EACH(rule, &call_method(constraints, &input->items[broken->call])->rules) {
            broken->rule = *rule;
            if (rule_is_checked(*rule, weakest) && !rule_is_kept(broken)) {
                return false;
            }
        }
    }
    return LIST_ALL(rule, &constraints->rules,
                    !rule_is_checked(rule, weakest) ||
                        calls_are_legal(constraints, rule, input, broken));
}

bool constraints_bound_answer(const Constraints *constraints) {
    return LIST_ANY(rule, &constraints->rules, rule->kind == RULE_ANSWER);
}

bool constraints_allow_answer(const Constraints *constraints, Text answer) {
    FOR_EACH(rule, &constraints->rules) {
        SCOPED_ARENA(scratch);
        Text rest = answer;
        for (Text token; rule->kind == RULE_ANSWER && (token = json_take_token(&rest)).size;) {
            if (number_is_decimal(token) &&
                !ranges_contain(&rule->set, strtold(text_copy(&scratch, token), NULL))) {
                return false;
            }
        }
    }
    return true;
}
