#include "inputs/model/rule.h"

#include <math.h>

const ConstraintGaps *constraints_gaps(const Constraints *constraints) {
    return &constraints->gaps;
}

SizeRange constraints_sizes(const Constraints *constraints) {
    return constraints->sizes;
}

uint64_t field_variable_bit(const InputField *field) {
    return (uint64_t)1 << field->variable;
}

bool rule_applies_to(const Constraints *constraints, const Rule *rule, const Method *method) {
    uint64_t known = method->variables | constraints->methods.items[0].variables;
    return rule->kind != RULE_HISTORY && (rule->variables & method->variables) &&
           !(rule->variables & ~known);
}

/* The rule is checked at the positions of the field with the deepest wildcard. */
static void mention(Arena *arena, Rule *rule, InputField *field) {
    if (LIST_ANY(known, &rule->fields, *known == field)) {
        return;
    }
    LIST_PUSH(arena, &rule->fields, field);
    if (rule->field && field_last_wildcard(field) >= 0 && field_last_wildcard(rule->field) >= 0) {
        rule->is_per_position = true;
    }
    if (!rule->field || field_last_wildcard(field) > field_last_wildcard(rule->field)) {
        rule->field = field;
    }
}

Rule rule_comparing(Arena *arena, const Formula *left, Relation relation, const Formula *right) {
    Rule rule = {.kind = RULE_COMPARE, .left = left, .relation = relation, .right = right};
    Formulas leaves = formula_leaves(arena, left, right);
    FOR_EACH(leaf, &leaves) {
        FormulaKind kind = (*leaf)->kind;
        if (kind == FORMULA_QUANTITY || kind == FORMULA_SEQUENCE) {
            mention(arena, &rule, (*leaf)->field);
        }
        rule.variables |= (*leaf)->field ? field_variable_bit((*leaf)->field) : 0;
        rule.has_aggregate |= formula_is_aggregate(*leaf);
        rule.is_per_position |= kind == FORMULA_INDEX;
    }
    rule.is_per_position |= rule.has_aggregate || relation == RELATION_UNEQUAL;
    return rule;
}

bool rule_needs_repair(const Rule *rule) {
    return rule->kind == RULE_GENERAL || rule->kind == RULE_PROPERTY ||
           rule->kind == RULE_HISTORY || rule->kind == RULE_IN_ARRAY || rule->has_aggregate ||
           rule->spans_columns;
}

bool rule_forbids_repeats(const Rule *rule) {
    return (rule->kind == RULE_DISTINCT && rule->fields.count == 1) ||
           (rule->kind == RULE_ORDER && rule->relation == RELATION_LESS);
}

const Rule *field_find_rule(const InputField *field, RuleKind kind) {
    const Rule **found = LIST_FIND(rule, &field->rules,
                                   (*rule)->kind == kind && field_covers((*rule)->field, field));
    return found ? *found : NULL;
}

Number field_min_length(const Constraints *constraints, const InputField *field) {
    Range legal = constraints->legal[field->id];
    return legal.low == 0 && isinf(legal.high) ? 1 : legal.low;
}

bool relation_holds(Relation relation, int order) {
    switch (relation) {
    case RELATION_LESS:
        return order < 0;
    case RELATION_AT_MOST:
        return order <= 0;
    case RELATION_EQUAL:
        return order == 0;
    default:
        return order != 0;
    }
}

/* A condition on a value that is not there is false. */
static bool condition_holds(const Condition *condition, const CallScope *scope,
                            const Position *position) {
    Number left = formula_value(condition->left, scope, position);
    Number right = formula_value(condition->right, scope, position);
    return !isunordered(left, right) &&
           relation_holds(condition->relation, (left > right) - (left < right));
}

bool rule_holds_at(const Rule *rule, const CallScope *scope, const Position *position) {
    if (!LIST_ALL(each, &rule->conditions, condition_holds(each, scope, position))) {
        return true;
    }
    if (rule->left->kind == FORMULA_SEQUENCE) {
        const InputValue *left = value_find(scope, rule->left->field, position);
        const InputValue *right = value_find(scope, rule->right->field, position);
        return !left || !right || relation_holds(rule->relation, value_compare(left, right));
    }
    Number left = formula_value(rule->left, scope, position);
    Number right = formula_value(rule->right, scope, position);
    return isunordered(left, right) ||
           relation_holds(rule->relation, (left > right) - (left < right));
}

static InputValue value_or_unset(const CallScope *scope, const InputField *field,
                                 const Position *position) {
    const InputValue *value = value_find(scope, field, position);
    return value ? *value : (InputValue){0};
}

InputValue rule_distinct_key(Arena *arena, const Rule *rule, const CallScope *scope,
                             const Position *position) {
    if (rule->fields.count == 1) {
        return value_or_unset(scope, rule->field, position);
    }
    InputValue key = value_sequence(arena, rule->fields.count);
    for (size_t i = 0; i < key.count; i++) {
        key.items[i] = value_or_unset(scope, rule->fields.items[i], position);
    }
    if (rule->is_unordered && value_compare(&key.items[0], &key.items[1]) > 0) {
        InputValue first = key.items[0];
        key.items[0] = key.items[1];
        key.items[1] = first;
    }
    return key;
}

bool rule_format_allows(const Rule *rule, const InputValue *sequence, size_t index, Number value) {
    switch (rule->format) {
    case NO_LEADING_ZERO:
        return index > 0 || sequence->count == 1 ||
               value != (rule->field->kind == FIELD_CHAR ? '0' : 0);
    case NO_OUTER_SPACE:
        return value != ' ' || (index > 0 && index + 1 < sequence->count);
    case NOT_BLANK:
        return value != ' ' || index + 1 < sequence->count ||
               LIST_ANY(item, sequence, item < &sequence->items[index] && item->number != ' ');
    default:
        return value != ' ' || index == 0 || sequence->items[index - 1].number != ' ';
    }
}
