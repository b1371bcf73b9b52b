/* Turns comparisons into rules. The second half of this file parses a chain such as `1 <= m, n <=
 * grid.length` and splits it into single comparisons. The first half decides what one comparison
 * means: usually a RULE_COMPARE, but `a[i] < a[i + 1]` is a RULE_ORDER, and `n == a.length` defines
 * the name n. */
#include <math.h>
#include <string.h>

#include "inputs/parse/line_parser.h"

/* Whether a leaf stands for many positions, as `a[i]` does. */
static bool is_repeated(const Formula *leaf) {
    return leaf->field && !formula_is_aggregate(leaf) && field_last_wildcard(leaf->field) >= 0;
}

static bool is_length(const Formula *formula) {
    return formula->kind == FORMULA_QUANTITY && formula->field->each;
}

static bool is_first_row(const InputField *field) {
    return field->depth == 1 && field->path[0] == 0;
}

static size_t count_repeated(LineParser *parser, const Formula *formula) {
    Formulas leaves = formula_leaves(parser->arena, formula, NULL);
    return LIST_COUNT(leaf, &leaves, is_repeated(*leaf));
}

/* Replaces each wildcard in the field's path by 0. */
static InputField *first_position(LineParser *parser, InputField *field) {
    if (!field->parent) {
        return field;
    }
    int step = field->path[field->depth - 1];
    return field_step(parser->arena, first_position(parser, field->parent),
                      step == WILDCARD ? 0 : step);
}

/* Adds the rule that a length is the same at all its positions, and returns the first one's. */
static const Formula *make_uniform(LineParser *parser, InputField *field) {
    Arena *arena = parser->arena;
    const Formula *first = formula_quantity(arena, first_position(parser, field));
    Rule rule = rule_comparing(arena, formula_quantity(arena, field), RELATION_EQUAL, first);
    return first->field == field || parser_add_rule(parser, rule) ? first : NULL;
}

/* If one of the leaves uses `name` as a wildcard, returns the formula for that index. */
static const Formula *as_index(LineParser *parser, Text name, const Formulas *leaves) {
    FOR_EACH(leaf, leaves) {
        const char *letter =
            name.size == 1 ? memchr((*leaf)->letters, name.data[0], PATH_LIMIT) : 0;
        if (letter) {
            Formula index = {.kind = FORMULA_INDEX, .level = (int)(letter - (*leaf)->letters)};
            for (index.field = (*leaf)->field; index.field->depth > index.level;) {
                index.field = index.field->parent;
            }
            return formula_new(parser->arena, index);
        }
    }
    return NULL;
}

/* Replaces each name by its meaning. Returns NULL if one is undefined. */
static const Formula *resolve(LineParser *parser, const Formula *formula, const Formulas *leaves) {
    if (!formula->left) {
        const Formula *known = parser_resolve_leaf(parser, formula);
        return known ? known : as_index(parser, formula->name, leaves);
    }
    return formula_apply(parser->arena, formula->kind, resolve(parser, formula->left, leaves),
                         formula->right ? resolve(parser, formula->right, leaves) : NULL);
}

static bool have_one_type(const Rule *rule, const Formulas *leaves) {
    if (rule->left->kind == FORMULA_SEQUENCE && rule->right->kind == FORMULA_SEQUENCE) {
        return rule->relation == RELATION_UNEQUAL && rule->left->field->kind != FIELD_TREE &&
               type_equal(rule->left->field->type, rule->right->field->type);
    }
    return LIST_ALL(leaf, leaves,
                    (*leaf)->kind != FORMULA_SEQUENCE &&
                        formula_is_character(*leaf) == formula_is_character(rule->left));
}

/* The `a[i + 1] <= 9` that ends a chain is taken to mean `a[i] <= 9`. That is not sound if the
 * comparison also has another item or an index. */
static bool can_drop_offsets(const Rule *rule, const Formulas *leaves) {
    return LIST_ALL(leaf, leaves, (*leaf)->offset == 0) ||
           (LIST_COUNT(leaf, leaves, is_repeated(*leaf)) == 1 && !rule->is_per_position);
}

/* A rule is checked in one walk, so all its fields must use the same wildcards. */
static bool share_indexes(const Rule *rule, const Formulas *leaves) {
    char letters[PATH_LIMIT] = {0};
    FOR_EACH(item, leaves) {
        const Formula *leaf = *item;
        if (!is_repeated(leaf)) {
            continue;
        }
        if (rule->has_aggregate) {
            return false;
        }
        for (int level = 0; level < leaf->field->depth; level++) {
            bool is_walked = level < rule->field->depth && rule->field->path[level] == WILDCARD;
            char letter = leaf->letters[level];
            if ((leaf->field->path[level] == WILDCARD && !is_walked) ||
                (letter && letters[level] && letter != letters[level])) {
                return false;
            }
            letters[level] = letter ? letter : letters[level];
        }
    }
    return true;
}

/* Handles `a[i] != a[j]`, and `a[i] < a[j]` where a condition says that i < j. */
static bool compare_any_two(LineParser *parser, const Formula *left, Relation relation) {
    InputField *field = left->field;
    int level = field_last_wildcard(field);
    if (relation == RELATION_UNEQUAL && !is_length(left)) {
        return parser_add_rule(parser,
                               (Rule){.kind = RULE_DISTINCT, .field = field, .group_depth = level});
    }
    Rule rule = {.kind = RULE_ORDER, .field = field, .relation = relation};
    rule.is_descending = left->letters[level] == parser->pair_letters[1];
    return parser->pair_letters[0] && parser->pair_relation == RELATION_LESS &&
           relation <= RELATION_AT_MOST && !field->each && parser_add_rule(parser, rule);
}

/* Handles `a[i] < a[i + 1]` and `a[i].length == a[j].length`. */
static bool compare_with_itself(LineParser *parser, const Formula *left, Relation relation,
                                const Formula *right) {
    InputField *field = left->field;
    int shift = right->offset - left->offset;
    int level = field_last_wildcard(field);
    bool is_same_row = memcmp(left->letters, right->letters, (size_t)level) == 0;
    if (left->letters[level] != right->letters[level]) {
        return !left->offset && !right->offset && is_same_row &&
               (relation == RELATION_EQUAL
                    ? level == 0 && is_length(left) && make_uniform(parser, field)
                    : compare_any_two(parser, left, relation));
    }
    Rule rule = {.kind = RULE_ORDER, .field = field, .relation = relation};
    rule.is_descending = shift < 0;
    return is_same_row && (shift == 1 || shift == -1) && relation <= RELATION_AT_MOST &&
           !field->each && parser_add_rule(parser, rule);
}

/* A statement that bounds `grid[0].length` means that all rows have that length. */
static bool make_rows_uniform(LineParser *parser, const Formulas *leaves) {
    return LIST_ALL(leaf, leaves,
                    !is_length(*leaf) || !is_first_row((*leaf)->field) || (*leaf)->name.size ||
                        make_uniform(parser, (*leaf)->field->parent->each));
}

/* `s <= t` may compare two strings as words or as numbers. Inputs are made to obey both. */
static bool order_strings(LineParser *parser, const Formula *left, Relation relation,
                          const Formula *right) {
    Arena *arena = parser->arena;
    Rule rules[] = {
        rule_comparing(arena, left, relation, right),
        rule_comparing(arena, parser_length_of(parser, left), RELATION_AT_MOST,
                       parser_length_of(parser, right)),
    };
    rules[0].strength = rules[1].strength = STRENGTH_CAUTIOUS;
    return !left->field->parent && !right->field->parent && parser_add_rule(parser, rules[0]) &&
           parser_add_rule(parser, rules[1]);
}

static bool is_string(const Formula *formula) {
    return formula->kind == FORMULA_SEQUENCE && formula->field->kind == FIELD_STRING;
}

static bool add_plain_comparison(LineParser *parser, const Formula *left, Relation relation,
                                 const Formula *right) {
    Formulas leaves = formula_leaves(parser->arena, left, right);
    if (parser->conditions.count || LIST_ANY(leaf, &leaves, (*leaf)->is_computed)) {
        return false;
    }
    left = resolve(parser, left, &leaves);
    right = resolve(parser, right, &leaves);
    if (!left || !right) {
        return false;
    }
    if (is_string(left) && is_string(right) && relation <= RELATION_AT_MOST) {
        return order_strings(parser, left, relation, right);
    }
    if (is_repeated(left) && is_repeated(right) && left->field == right->field) {
        return compare_with_itself(parser, left, relation, right);
    }
    leaves = formula_leaves(parser->arena, left, right);
    Rule rule = rule_comparing(parser->arena, left, relation, right);
    /* `triangle[0].length == 1` is about the first row alone. */
    bool is_exact = relation == RELATION_EQUAL && right->kind == FORMULA_NUMBER;
    return can_drop_offsets(&rule, &leaves) && have_one_type(&rule, &leaves) &&
           share_indexes(&rule, &leaves) && parser_add_rule(parser, rule) &&
           (is_exact || make_rows_uniform(parser, &leaves));
}

bool parser_add_comparison(LineParser *parser, const Formula *left, Relation relation,
                           const Formula *right) {
    ParserCheckpoint checkpoint = parser_checkpoint(parser);
    if (add_plain_comparison(parser, left, relation, right)) {
        return true;
    }
    parser_backtrack(parser, checkpoint);
    return parser_add_general(parser, left, relation, right);
}

bool parser_add_length(LineParser *parser, InputField *sequence, Number length) {
    return parser_add_comparison(parser, formula_quantity(parser->arena, sequence), RELATION_EQUAL,
                                 formula_number(parser->arena, length));
}

static size_t count_undefined(LineParser *parser, const Formula *formula) {
    Formulas leaves = formula_leaves(parser->arena, formula, NULL);
    return LIST_COUNT(leaf, &leaves,
                      (*leaf)->kind == FORMULA_NAME && !parser_resolve_leaf(parser, *leaf));
}

/* Solves `unknown == value` for the one name in `unknown`, by undoing +, - and * by constants. */
static bool solve(LineParser *parser, const Formula *unknown, const Formula *value) {
    Arena *arena = parser->arena;
    if (!value) {
        return false;
    }
    if (unknown->kind == FORMULA_NAME) {
        Formula named = *value;
        named.name = unknown->name;
        parser_define(parser, unknown->name, formula_new(arena, named));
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
        Rule whole = {.kind = RULE_MULTIPLE, .field = value->field, .modulus = constant->number};
        return is_length(value) && constant->number > 0 && parser_add_rule(parser, whole) &&
               solve(parser, rest, formula_apply(arena, FORMULA_DIVIDE, value, constant));
    }
    FormulaKind inverse = unknown->kind == FORMULA_ADD ? FORMULA_SUBTRACT : FORMULA_ADD;
    return (is_left || unknown->kind == FORMULA_ADD) &&
           solve(parser, rest, formula_apply(arena, inverse, value, constant));
}

/* Whether the formula uses a wildcard of `indexed`, as in `rows[i].length == i + 1`. */
static bool names_an_index(LineParser *parser, const Formula *formula, const Formulas *indexed) {
    Formulas leaves = formula_leaves(parser->arena, formula, NULL);
    return LIST_ANY(leaf, &leaves,
                    (*leaf)->kind == FORMULA_NAME && as_index(parser, (*leaf)->name, indexed));
}

bool parser_define_by_equation(LineParser *parser, const Formula *left, const Formula *right) {
    const Formula *unknown = count_undefined(parser, left) ? left : right;
    const Formula *value = unknown == left ? right : left;
    Formulas leaves = formula_leaves(parser->arena, value, NULL);
    if (count_undefined(parser, unknown) != 1 || value->kind == FORMULA_NUMBER ||
        parser->conditions.count || !LIST_ALL(leaf, &leaves, reference_is_plain(*leaf)) ||
        names_an_index(parser, unknown, &leaves)) {
        return false;
    }
    if (is_length(value)) {
        InputField *field = value->field;
        return solve(parser, unknown,
                     make_uniform(parser, is_first_row(field) ? field->parent->each : field));
    }
    return LIST_ALL(leaf, &leaves,
                    (*leaf)->kind == FORMULA_NUMBER || (is_length(*leaf) && !is_repeated(*leaf))) &&
           solve(parser, unknown, value);
}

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

/* One group of terms in a chain, with the comparator before it. */
typedef struct ChainLink {
    const Comparator *comparator;
    Formulas terms;
} ChainLink;

typedef LIST_OF(ChainLink) ComparisonChain;

/* Equates each term with the simplest of them, so that `a[i].length == b[j].length == 2` needs no
 * rule about two rows at once. */
static bool add_equalities(LineParser *parser, const Formulas *terms) {
    const Formula **simplest = NULL;
    FOR_EACH(term, terms) {
        if (!count_undefined(parser, *term) &&
            (!simplest || (*term)->kind == FORMULA_NUMBER ||
             count_repeated(parser, *term) < count_repeated(parser, *simplest))) {
            simplest = term;
        }
    }
    if (!simplest) {
        return false;
    }
    /* A name that the chain defines is simpler still. */
    const Formula **defined = LIST_FIND(
        term, terms, term != simplest && parser_define_by_equation(parser, *term, *simplest));
    const Formula *common = defined && (*defined)->kind == FORMULA_NAME ? *defined : *simplest;
    return LIST_ALL(term, terms,
                    term == simplest || term == defined ||
                        parser_define_by_equation(parser, *term, *simplest) ||
                        parser_add_comparison(parser, *term, RELATION_EQUAL, common));
}

static bool add_equal_runs(LineParser *parser, const ComparisonChain *chain) {
    for (size_t start = 0, end; start < chain->count; start = end) {
        Formulas run = {0};
        end = start;
        do {
            LIST_ADD_ALL(parser->arena, &run, &chain->items[end].terms);
            end++;
        } while (end < chain->count && chain->items[end].comparator->relation == RELATION_EQUAL);
        if (end - start > 1 && !add_equalities(parser, &run)) {
            return false;
        }
    }
    return true;
}

static bool add_inequalities(LineParser *parser, const ChainLink *before, const ChainLink *after) {
    const Comparator *comparator = after->comparator;
    FOR_EACH(left, &before->terms) {
        FOR_EACH(right, &after->terms) {
            const Formula *lesser = comparator->is_reversed ? *right : *left;
            const Formula *greater = comparator->is_reversed ? *left : *right;
            if (!parser_add_comparison(parser, lesser, comparator->relation, greater)) {
                return false;
            }
        }
    }
    /* `a != b != c` is refused, because it may or may not mean that a differs from c. */
    return comparator->relation != RELATION_UNEQUAL || before->comparator != comparator;
}

/* Fails on a list with a constant in it: in `a <= 10, 1 <= b` the comma separates two clauses. */
static bool parse_term_list(LineParser *parser, Formulas *terms) {
    do {
        if (!parse_term(parser, terms)) {
            return false;
        }
    } while (parser_accept(parser, ","));
    return terms->count == 1 || !LIST_ANY(term, terms, (*term)->kind == FORMULA_NUMBER);
}

/* Parses the rest of `edges[i] = [u, v]`, after the opening bracket. */
static bool parse_column_names(LineParser *parser, const Formula *row) {
    if (row->kind != FORMULA_SEQUENCE || row->field->kind != FIELD_ARRAY ||
        !reference_is_plain(row)) {
        return false;
    }
    int count = 0;
    do {
        const LineToken *name = parser_peek(parser, 0);
        Formula column = *row;
        if (name->kind != LINE_WORD || parser_look_up(parser, name->text) ||
            !parser_step_into(parser, &column, count++)) {
            return false;
        }
        parser->at++;
        parser_define(parser, name->text, formula_of_field(parser->arena, column.field));
    } while (parser_accept(parser, ","));
    return parser_accept(parser, "]") && parser_add_length(parser, row->field, count);
}

/* Stops after the `=` of `edges[i] = [u, v]`, and leaves the chain with only its first link. */
static bool parse_chain(LineParser *parser, ComparisonChain *chain) {
    ChainLink link = {0};
    do {
        if (chain->count == 1 && link.comparator->relation == RELATION_EQUAL &&
            text_is(parser_peek(parser, 0)->text, "[")) {
            return true;
        }
        if (!parse_term_list(parser, &link.terms)) {
            return false;
        }
        LIST_PUSH(parser->arena, chain, link);
        link =
            (ChainLink){.comparator = ROW_FIND(row, comparators, parser_accept(parser, row->sign))};
    } while (link.comparator);
    return chain->count > 1;
}

static void add_conditions(Arena *arena, const ChainLink *after, Conditions *conditions) {
    FOR_EACH(left, &after[-1].terms) {
        FOR_EACH(right, &after->terms) {
            bool is_reversed = after->comparator->is_reversed;
            LIST_PUSH(arena, conditions,
                      {is_reversed ? *right : *left, after->comparator->relation,
                       is_reversed ? *left : *right});
        }
    }
}

bool parse_conditions(LineParser *parser, Conditions *conditions) {
    size_t end = parser->end;
    /* A comma may part two chains, or the terms of one. The first reading is tried first. */
    for (size_t start = parser->at, cut = start + 1; cut <= end; cut++) {
        parser->at = cut;
        parser->end = end;
        size_t next = cut == end || parser_accept_separator(parser) ? parser->at : 0;
        ComparisonChain chain = {0};
        parser->at = start;
        parser->end = cut;
        if (next && parse_chain(parser, &chain) && parser_at_end(parser)) {
            for (size_t i = 1; i < chain.count; i++) {
                add_conditions(parser->arena, &chain.items[i], conditions);
            }
            start = cut = next;
            if (next == end) {
                return true;
            }
        }
    }
    return false;
}

bool parse_comparison(LineParser *parser) {
    ComparisonChain chain = {0};
    if (!parse_chain(parser, &chain)) {
        return false;
    }
    if (chain.count == 1) {
        const Formulas *rows = &chain.items[0].terms;
        return rows->count == 1 && parser_accept(parser, "[") &&
               parse_column_names(parser, rows->items[0]);
    }
    if (!parser_at_end(parser) || !add_equal_runs(parser, &chain)) {
        return false;
    }
    return LIST_ALL(after, &chain,
                    !after->comparator || after->comparator->relation == RELATION_EQUAL ||
                        add_inequalities(parser, after - 1, after));
}
