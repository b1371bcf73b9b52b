/* What one comparison of two formulas means: a rule, or the definition of a name. */
#include <math.h>
#include <string.h>

#include "inputs/parse/line_parser.h"

static Formulas leaves_of(Reading *reading, const Formula *left, const Formula *right) {
    Formulas leaves = {0};
    formula_leaves(reading->arena, left, &leaves);
    if (right) {
        formula_leaves(reading->arena, right, &leaves);
    }
    return leaves;
}

static bool is_repeated(const Formula *leaf) {
    return leaf->slot && leaf->kind != FORMULA_SUM && slot_last_every(leaf->slot) >= 0;
}

static bool is_length(const Formula *formula) {
    return formula->kind == FORMULA_QUANTITY && formula->slot->each;
}

size_t count_repeated(Reading *reading, const Formula *formula) {
    size_t count = 0;
    Formulas leaves = leaves_of(reading, formula, NULL);
    FOR_EACH(leaf, &leaves) {
        count += is_repeated(*leaf);
    }
    return count;
}

static Slot *first_place(Reading *reading, Slot *slot) {
    if (!slot->parent) {
        return slot;
    }
    int step = slot->path[slot->depth - 1];
    return slot_step(reading->arena, &reading->constraints->slots,
                     first_place(reading, slot->parent), step == EVERY ? 0 : step);
}

/* Makes a length the same at all its places, and gives it at the first. */
static const Formula *make_uniform(Reading *reading, Slot *slot) {
    Arena *arena = reading->arena;
    const Formula *first = formula_quantity(arena, first_place(reading, slot));
    Rule rule = rule_comparing(arena, formula_quantity(arena, slot), RELATION_EQUAL, first);
    return first->slot == slot || add_rule(reading, rule) ? first : NULL;
}

static const Formula *as_index(Reading *reading, Text name, const Formulas *leaves) {
    FOR_EACH(leaf, leaves) {
        const char *letter =
            name.size == 1 ? memchr((*leaf)->letters, name.data[0], PATH_LIMIT) : 0;
        if (letter) {
            Formula index = {.kind = FORMULA_INDEX, .level = (int)(letter - (*leaf)->letters)};
            for (index.slot = (*leaf)->slot; index.slot->depth > index.level;) {
                index.slot = index.slot->parent;
            }
            return formula_new(reading->arena, index);
        }
    }
    return NULL;
}

/* Gives the names their meanings; NULL if one has none. */
static const Formula *resolve(Reading *reading, const Formula *formula, const Formulas *leaves) {
    if (formula->kind == FORMULA_NAME) {
        const Formula *known = look_up_name(reading, formula->name);
        return known ? known : as_index(reading, formula->name, leaves);
    }
    if (!formula->left) {
        return formula;
    }
    return formula_apply(reading->arena, formula->kind, resolve(reading, formula->left, leaves),
                         formula->right ? resolve(reading, formula->right, leaves) : NULL);
}

static bool is_character(const Formula *formula) {
    return formula->is_character ||
           (formula->kind == FORMULA_QUANTITY && formula->slot->kind == SLOT_CHAR);
}

static bool have_one_type(const Rule *rule, const Formulas *leaves) {
    if (rule->left->kind == FORMULA_SEQUENCE && rule->right->kind == FORMULA_SEQUENCE) {
        return rule->relation == RELATION_UNEQUAL && rule->left->slot->kind != SLOT_TREE &&
               type_equal(rule->left->slot->type, rule->right->slot->type);
    }
    FOR_EACH(leaf, leaves) {
        if ((*leaf)->kind == FORMULA_SEQUENCE || is_character(*leaf) != is_character(rule->left)) {
            return false;
        }
    }
    return true;
}

/* The `a[i + 1] <= 9` that ends a chain is taken to be about every item. Beside another item or an
 * index, the offset cannot be dropped like that. */
static bool can_drop_offsets(const Rule *rule, const Formulas *leaves) {
    size_t repeated = 0;
    bool is_shifted = false;
    FOR_EACH(leaf, leaves) {
        repeated += is_repeated(*leaf);
        is_shifted |= (*leaf)->offset != 0;
    }
    return !is_shifted || (repeated == 1 && !rule->is_local);
}

/* A rule is checked in one walk, so its slots must all follow the same indexes. */
static bool share_indexes(const Rule *rule, const Formulas *leaves) {
    char letters[PATH_LIMIT] = {0};
    FOR_EACH(item, leaves) {
        const Formula *leaf = *item;
        if (!is_repeated(leaf)) {
            continue;
        }
        if (rule->has_sum) {
            return false;
        }
        for (int level = 0; level < leaf->slot->depth; level++) {
            bool is_walked = level < rule->slot->depth && rule->slot->path[level] == EVERY;
            char letter = leaf->letters[level];
            if ((leaf->slot->path[level] == EVERY && !is_walked) ||
                (letter && letters[level] && letter != letters[level])) {
                return false;
            }
            letters[level] = letter ? letter : letters[level];
        }
    }
    return true;
}

/* `a[i] < a[i + 1]` or `a[i].length == a[j].length`. */
static bool compare_with_itself(Reading *reading, const Formula *left, Relation relation,
                                const Formula *right) {
    Slot *slot = left->slot;
    int shift = right->offset - left->offset;
    int level = slot_last_every(slot);
    bool is_same_row = memcmp(left->letters, right->letters, (size_t)level) == 0;
    if (left->letters[level] != right->letters[level]) {
        return !shift && is_same_row && level == 0 && relation == RELATION_EQUAL &&
               is_length(left) && make_uniform(reading, slot);
    }
    Rule rule = {.kind = RULE_ORDER, .slot = slot, .relation = relation};
    rule.is_descending = shift < 0;
    return is_same_row && (shift == 1 || shift == -1) && relation <= RELATION_AT_MOST &&
           !slot->each && add_rule(reading, rule);
}

/* A statement that speaks of `grid[0].length` means every row's. */
static bool make_rows_uniform(Reading *reading, const Formulas *leaves) {
    FOR_EACH(leaf, leaves) {
        const Slot *slot = (*leaf)->slot;
        if (is_length(*leaf) && slot->depth == 1 && slot->path[0] == 0 && (*leaf)->name.size == 0 &&
            !make_uniform(reading, slot->parent->each)) {
            return false;
        }
    }
    return true;
}

bool add_comparison(Reading *reading, const Formula *left, Relation relation,
                    const Formula *right) {
    Formulas leaves = leaves_of(reading, left, right);
    left = resolve(reading, left, &leaves);
    right = resolve(reading, right, &leaves);
    if (!left || !right) {
        return false;
    }
    if (is_repeated(left) && is_repeated(right) && left->slot == right->slot) {
        return compare_with_itself(reading, left, relation, right);
    }
    leaves = leaves_of(reading, left, right);
    Rule rule = rule_comparing(reading->arena, left, relation, right);
    /* But `triangle[0].length == 1` is about the first row alone. */
    bool is_exact = relation == RELATION_EQUAL && right->kind == FORMULA_NUMBER;
    return can_drop_offsets(&rule, &leaves) && have_one_type(&rule, &leaves) &&
           share_indexes(&rule, &leaves) && add_rule(reading, rule) &&
           (is_exact || make_rows_uniform(reading, &leaves));
}

size_t count_unknown(Reading *reading, const Formula *formula) {
    size_t count = 0;
    Formulas leaves = leaves_of(reading, formula, NULL);
    FOR_EACH(leaf, &leaves) {
        count += (*leaf)->kind == FORMULA_NAME && !look_up_name(reading, (*leaf)->name);
    }
    return count;
}

/* Solves `unknown == value`, where the one is a name under constants and signs. */
static bool solve(Reading *reading, const Formula *unknown, const Formula *value) {
    Arena *arena = reading->arena;
    if (!value) {
        return false;
    }
    if (unknown->kind == FORMULA_NAME) {
        Formula named = *value;
        named.name = unknown->name;
        define_name(reading, unknown->name, formula_new(arena, named));
        return true;
    }
    if (unknown->kind < FORMULA_ADD || unknown->kind > FORMULA_MULTIPLY) {
        return false;
    }
    bool is_left = unknown->right->kind == FORMULA_NUMBER;
    const Formula *constant = is_left ? unknown->right : unknown->left;
    const Formula *rest = is_left ? unknown->left : unknown->right;
    if (constant->kind != FORMULA_NUMBER || constant->number != floorl(constant->number)) {
        return false;
    }
    if (unknown->kind == FORMULA_MULTIPLY) {
        Rule whole = {.kind = RULE_MULTIPLE, .slot = value->slot, .modulus = constant->number};
        return is_length(value) && constant->number > 0 && add_rule(reading, whole) &&
               solve(reading, rest, formula_apply(arena, FORMULA_DIVIDE, value, constant));
    }
    FormulaKind inverse = unknown->kind == FORMULA_ADD ? FORMULA_SUBTRACT : FORMULA_ADD;
    return (is_left || unknown->kind == FORMULA_ADD) &&
           solve(reading, rest, formula_apply(arena, inverse, value, constant));
}

/* As the `i + 1` of `rows[i].length == i + 1` does. */
static bool names_an_index(Reading *reading, const Formula *formula, const Formulas *indexed) {
    Formulas leaves = leaves_of(reading, formula, NULL);
    FOR_EACH(leaf, &leaves) {
        if ((*leaf)->kind == FORMULA_NAME && as_index(reading, (*leaf)->name, indexed)) {
            return true;
        }
    }
    return false;
}

bool define_by_equation(Reading *reading, const Formula *left, const Formula *right) {
    const Formula *unknown = count_unknown(reading, left) ? left : right;
    const Formula *value = unknown == left ? right : left;
    Formulas leaves = leaves_of(reading, value, NULL);
    if (count_unknown(reading, unknown) != 1 || value->kind == FORMULA_NUMBER ||
        names_an_index(reading, unknown, &leaves)) {
        return false;
    }
    FOR_EACH(leaf, &leaves) {
        bool is_plain = is_length(*leaf) && (*leaf == value || !is_repeated(*leaf));
        if (!is_plain && (*leaf)->kind != FORMULA_NUMBER) {
            return false;
        }
    }
    if (is_length(value)) {
        bool is_first_row = value->slot->depth == 1 && value->slot->path[0] == 0;
        value = make_uniform(reading, is_first_row ? value->slot->parent->each : value->slot);
    }
    return solve(reading, unknown, value);
}
