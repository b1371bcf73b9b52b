/* Chains such as `1 <= m, n <= grid.length`, and the equations that define names. */
#include <math.h>
#include <string.h>

#include "inputs/reading.h"

typedef struct Comparator {
    const char *sign;
    Relation relation;
    bool is_reversed;
} Comparator;

static const Comparator comparators[] = {
    {"<", RELATION_LESS, false},   {"<=", RELATION_AT_MOST, false},
    {">", RELATION_LESS, true},    {">=", RELATION_AT_MOST, true},
    {"==", RELATION_EQUAL, false}, {"!=", RELATION_UNEQUAL, false},
};

/* The terms between two comparators, and the comparator before them. */
typedef struct Link {
    const Comparator *comparator;
    Formulas terms;
} Link;

typedef LIST_OF(Link) Chain;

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

/* How many of a formula's parts stand for many places. */
static size_t count_repeated(Reading *reading, const Formula *formula) {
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

static size_t count_unknown(Reading *reading, const Formula *formula) {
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

/* Terms that are all equal are each tied to the plainest of them. So `a[i].length == b[j].length ==
 * 2` needs no rule about two rows at once. */
static bool add_equalities(Reading *reading, const Formulas *terms) {
    const Formula **plainest = NULL;
    FOR_EACH(term, terms) {
        if (!count_unknown(reading, *term) &&
            (!plainest || (*term)->kind == FORMULA_NUMBER ||
             count_repeated(reading, *term) < count_repeated(reading, *plainest))) {
            plainest = term;
        }
    }
    if (!plainest) {
        return false;
    }
    FOR_EACH(term, terms) {
        if (term == plainest) {
            continue;
        }
        if (!define_by_equation(reading, *term, *plainest) &&
            !add_comparison(reading, *term, RELATION_EQUAL, *plainest)) {
            return false;
        }
    }
    return true;
}

static bool add_equal_runs(Reading *reading, const Chain *chain) {
    for (size_t start = 0, end; start < chain->count; start = end) {
        Formulas run = {0};
        end = start;
        do {
            FOR_EACH(term, &chain->items[end].terms) {
                LIST_PUSH(reading->arena, &run, *term);
            }
            end++;
        } while (end < chain->count && chain->items[end].comparator->relation == RELATION_EQUAL);
        if (end - start > 1 && !add_equalities(reading, &run)) {
            return false;
        }
    }
    return true;
}

static bool add_inequalities(Reading *reading, const Link *before, const Link *after) {
    const Comparator *comparator = after->comparator;
    FOR_EACH(left, &before->terms) {
        FOR_EACH(right, &after->terms) {
            const Formula *lesser = comparator->is_reversed ? *right : *left;
            const Formula *greater = comparator->is_reversed ? *left : *right;
            if (!add_comparison(reading, lesser, comparator->relation, greater)) {
                return false;
            }
        }
    }
    /* `a != b != c` may or may not mean that a differs from c. */
    return comparator->relation != RELATION_UNEQUAL || before->comparator != comparator;
}

static const Comparator *take_comparator(Reading *reading) {
    for (size_t i = 0; i < COUNT_OF(comparators); i++) {
        if (take_sign(reading, comparators[i].sign)) {
            return &comparators[i];
        }
    }
    return NULL;
}

/* With a constant among them, as in `a <= 10, 1 <= b`, the comma parts two clauses instead. */
static bool read_term_list(Reading *reading, Formulas *terms) {
    do {
        if (!read_term(reading, terms)) {
            return false;
        }
    } while (take_sign(reading, ","));
    FOR_EACH(term, terms) {
        if (terms->count > 1 && (*term)->kind == FORMULA_NUMBER) {
            return false;
        }
    }
    return true;
}

/* `edges[i] = [u, v]`, after its bracket. */
static bool read_column_names(Reading *reading, const Formula *row) {
    Arena *arena = reading->arena;
    if (row->kind != FORMULA_SEQUENCE || row->slot->kind != SLOT_ARRAY) {
        return false;
    }
    int count = 0;
    do {
        const Lexeme *name = peek_lexeme(reading, 0);
        Formula column = *row;
        if (name->kind != LEXEME_WORD || look_up_name(reading, name->text) ||
            !step_into(reading, &column, count++)) {
            return false;
        }
        reading->at++;
        define_name(reading, name->text, formula_of_slot(arena, column.slot));
    } while (take_sign(reading, ","));
    return take_sign(reading, "]") && add_comparison(reading, formula_quantity(arena, row->slot),
                                                     RELATION_EQUAL, formula_number(arena, count));
}

bool read_comparison(Reading *reading) {
    Chain chain = {0};
    Link link = {0};
    do {
        if (chain.count == 1 && link.comparator->relation == RELATION_EQUAL &&
            take_sign(reading, "[")) {
            const Formulas *rows = &chain.items[0].terms;
            return rows->count == 1 && read_column_names(reading, rows->items[0]);
        }
        if (!read_term_list(reading, &link.terms)) {
            return false;
        }
        LIST_PUSH(reading->arena, &chain, link);
        link = (Link){.comparator = take_comparator(reading)};
    } while (link.comparator);
    if (take_words(reading, "for each? valid? i|j")) {
        take_words(reading, ",|and j");
    }
    if (chain.count < 2 || !at_clause_end(reading) || !add_equal_runs(reading, &chain)) {
        return false;
    }
    for (size_t i = 1; i < chain.count; i++) {
        if (chain.items[i].comparator->relation != RELATION_EQUAL &&
            !add_inequalities(reading, &chain.items[i - 1], &chain.items[i])) {
            return false;
        }
    }
    return true;
}
