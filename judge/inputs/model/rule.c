#include "inputs/model/rule.h"

#include <math.h>

uint64_t variable_bit(const Slot *slot) {
    return (uint64_t)1 << slot->variable;
}

bool rule_bears_on(const Constraints *constraints, const Rule *rule, const Method *method) {
    uint64_t known = method->variables | constraints->methods.items[0].variables;
    return (rule->variables & method->variables) && !(rule->variables & ~known);
}

static void mention(Arena *arena, Rule *rule, Slot *slot) {
    FOR_EACH(known, &rule->slots) {
        if (*known == slot) {
            return;
        }
    }
    LIST_PUSH(arena, &rule->slots, slot);
    if (rule->slot && slot_last_every(slot) >= 0 && slot_last_every(rule->slot) >= 0) {
        rule->is_local = true;
    }
    if (!rule->slot || slot_last_every(slot) > slot_last_every(rule->slot)) {
        rule->slot = slot;
    }
}

Rule rule_comparing(Arena *arena, const Formula *left, Relation relation, const Formula *right) {
    Rule rule = {.kind = RULE_COMPARE, .left = left, .relation = relation, .right = right};
    Formulas leaves = {0};
    formula_leaves(arena, left, &leaves);
    formula_leaves(arena, right, &leaves);
    FOR_EACH(leaf, &leaves) {
        FormulaKind kind = (*leaf)->kind;
        if (kind == FORMULA_QUANTITY || kind == FORMULA_SEQUENCE) {
            mention(arena, &rule, (*leaf)->slot);
        }
        rule.variables |= (*leaf)->slot ? variable_bit((*leaf)->slot) : 0;
        rule.has_sum |= kind == FORMULA_SUM;
        rule.is_local |= kind == FORMULA_INDEX;
    }
    rule.is_local |= rule.has_sum || relation == RELATION_UNEQUAL;
    return rule;
}

bool rule_forbids_repeats(const Rule *rule) {
    return (rule->kind == RULE_DISTINCT && rule->slots.count == 1) ||
           (rule->kind == RULE_ORDER && rule->relation == RELATION_LESS);
}

const Rule *slot_find_rule(const Slot *slot, RuleKind kind) {
    FOR_EACH(rule, &slot->rules) {
        if ((*rule)->kind == kind && slot_covers((*rule)->slot, slot)) {
            return *rule;
        }
    }
    return NULL;
}

Number slot_shortest(const Constraints *constraints, const Slot *slot) {
    Range legal = constraints->legal[slot->id];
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

bool rule_holds_at(const Rule *rule, const Scope *scope, const Position *position) {
    if (rule->left->kind == FORMULA_SEQUENCE) {
        const Datum *left = datum_find(scope, rule->left->slot, position);
        const Datum *right = datum_find(scope, rule->right->slot, position);
        return !left || !right || relation_holds(rule->relation, datum_compare(left, right));
    }
    Number left = formula_value(rule->left, scope, position);
    Number right = formula_value(rule->right, scope, position);
    return isunordered(left, right) ||
           relation_holds(rule->relation, (left > right) - (left < right));
}

static Datum value_or_unset(const Scope *scope, const Slot *slot, const Position *position) {
    const Datum *value = datum_find(scope, slot, position);
    return value ? *value : (Datum){0};
}

Datum distinct_key(Arena *arena, const Rule *rule, const Scope *scope, const Position *position) {
    if (rule->slots.count == 1) {
        return value_or_unset(scope, rule->slot, position);
    }
    Datum key = datum_sequence(arena, rule->slots.count);
    for (size_t i = 0; i < key.count; i++) {
        key.items[i] = value_or_unset(scope, rule->slots.items[i], position);
    }
    if (rule->is_unordered && datum_compare(&key.items[0], &key.items[1]) > 0) {
        Datum first = key.items[0];
        key.items[0] = key.items[1];
        key.items[1] = first;
    }
    return key;
}

static bool is_blank(const Datum *string, size_t length) {
    while (length > 0 && string->items[length - 1].number == ' ') {
        length--;
    }
    return length == 0;
}

bool spelling_allows(const Rule *rule, const Datum *sequence, size_t index, Number value) {
    switch (rule->spelling) {
    case SPELLING_NO_LEADING_ZERO:
        return index > 0 || sequence->count == 1 ||
               value != (rule->slot->kind == SLOT_CHAR ? '0' : 0);
    case SPELLING_NO_OUTER_SPACE:
        return value != ' ' || (index > 0 && index + 1 < sequence->count);
    case SPELLING_NOT_BLANK:
        return value != ' ' || index + 1 < sequence->count || !is_blank(sequence, index);
    default:
        return value != ' ' || index == 0 || sequence->items[index - 1].number != ' ';
    }
}
