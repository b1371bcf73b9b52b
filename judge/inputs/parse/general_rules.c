/* Builds the rules that propagation cannot use: those with computed indexes, as in
 * `g[i][j] == g[j][i]` or `grid[m - 1][n - 1] == 0`, and those with conditions.
 *
 * One reference is the *anchor*. The rule is checked at each of its positions, and its letters are
 * the indexes of that position. Every reference then becomes an element whose indexes are computed
 * from those. A letter that the anchor lacks makes the line not understood, so a check never takes
 * more than one pass over the input. */
#include <string.h>

#include "inputs/parse/line_parser.h"

typedef struct Anchor {
    InputField *field; /* NULL if the rule is checked only once */
    char letters[PATH_LIMIT];
    int wildcards;
} Anchor;

static const Formula *resolve_product(LineParser *parser, Text name) {
    const Formula *product = formula_number(parser->arena, 1);
    for (size_t i = 0; i < name.size; i++) {
        Text letter = {name.data + i, 1};
        InputField **factor = LIST_FIND(variable, &parser->constraints->variables,
                                        !(*variable)->each && text_is(letter, (*variable)->name));
        const Formula *value = factor ? formula_quantity(parser->arena, *factor) : NULL;
        product = i ? formula_apply(parser->arena, FORMULA_MULTIPLY, product, value) : value;
    }
    return product;
}

const Formula *parser_resolve_leaf(LineParser *parser, const Formula *leaf) {
    if (leaf->kind == FORMULA_NAME) {
        const Formula *known = parser_look_up(parser, leaf->name);
        return known || !parser->constraints->format ? known : resolve_product(parser, leaf->name);
    }
    bool is_bare = leaf->kind == FORMULA_SEQUENCE && leaf->field->is_subscripted &&
                   !leaf->field->parent && field_leaf(leaf->field)->kind <= FIELD_REAL;
    return is_bare ? formula_quantity(parser->arena, field_leaf(leaf->field)) : leaf;
}

bool formula_is_character(const Formula *formula) {
    return formula->is_character ||
           ((formula->kind == FORMULA_QUANTITY || formula->kind == FORMULA_ELEMENT) &&
            formula->field->kind == FIELD_CHAR);
}

/* The anchor that a reference offers: the start of its path, as far as each index is a new letter.
 */
static Anchor anchor_in(const Formula *leaf) {
    Anchor anchor = {0};
    int depth = 0;
    for (int level = 0; level < leaf->field->depth; level++) {
        const Formula *index = leaf->indexes[level];
        char letter = leaf->letters[level];
        if (leaf->field->path[level] != WILDCARD) {
            continue;
        }
        if (index && (index->kind != FORMULA_NAME || !letter ||
                      memchr(anchor.letters, letter, PATH_LIMIT))) {
            break;
        }
        anchor.letters[level] = letter;
        anchor.wildcards++;
        depth = level + 1;
    }
    for (anchor.field = depth ? leaf->field : NULL; anchor.field && anchor.field->depth > depth;) {
        anchor.field = anchor.field->parent;
    }
    return anchor;
}

static Anchor find_anchor(const Formulas *leaves) {
    Anchor best = {0};
    FOR_EACH(leaf, leaves) {
        Anchor offered = (*leaf)->kind == FORMULA_QUANTITY ? anchor_in(*leaf) : best;
        best = offered.wildcards > best.wildcards ? offered : best;
    }
    return best;
}

static const Formula *anchor_index(LineParser *parser, const Anchor *anchor, int level) {
    if (!anchor->field || level >= anchor->field->depth || anchor->field->path[level] != WILDCARD) {
        return NULL;
    }
    return formula_new(parser->arena,
                       (Formula){.kind = FORMULA_INDEX, .field = anchor->field, .level = level});
}

static const Formula *bind(LineParser *parser, const Anchor *anchor, const Formula *formula);

static const Formula *bind_reference(LineParser *parser, const Anchor *anchor,
                                     const Formula *leaf) {
    Arena *arena = parser->arena;
    Formula element = {.kind = FORMULA_ELEMENT, .field = leaf->field};
    for (int level = 0; level < leaf->field->depth; level++) {
        if (leaf->field->path[level] != WILDCARD) {
            continue;
        }
        /* A column's name, such as `end_i`, has no written index. */
        const Formula *shift = formula_number(arena, leaf->offset);
        element.indexes[level] =
            leaf->indexes[level]
                ? bind(parser, anchor, leaf->indexes[level])
                : formula_apply(arena, FORMULA_ADD, anchor_index(parser, anchor, level), shift);
        if (!element.indexes[level]) {
            return NULL;
        }
    }
    return formula_new(arena, element);
}

/* Returns NULL if the formula has an unknown name or letter, or a whole sequence. */
static const Formula *bind(LineParser *parser, const Anchor *anchor, const Formula *formula) {
    if (formula->left) {
        const Formula *left = bind(parser, anchor, formula->left);
        if (formula->kind == FORMULA_MEMBER) {
            return left ? formula_member(parser->arena, left, formula->set) : NULL;
        }
        return formula_apply(parser->arena, formula->kind, left,
                             formula->right ? bind(parser, anchor, formula->right) : NULL);
    }
    const char *letter = formula->kind == FORMULA_NAME && formula->name.size == 1
                             ? memchr(anchor->letters, formula->name.data[0], PATH_LIMIT)
                             : NULL;
    if (letter) {
        return anchor_index(parser, anchor, (int)(letter - anchor->letters));
    }
    const Formula *leaf = parser_resolve_leaf(parser, formula);
    if (!leaf || leaf->kind == FORMULA_SEQUENCE) {
        return NULL;
    }
    bool is_repeated = leaf->kind == FORMULA_QUANTITY && field_last_wildcard(leaf->field) >= 0;
    return is_repeated ? bind_reference(parser, anchor, leaf) : leaf;
}

/* Binds a comparison, and adds its fields to the rule. An aggregate is refused where it would be
 * computed again at every position. */
static bool bind_comparison(LineParser *parser, const Anchor *anchor, Condition *comparison,
                            Rule *rule) {
    comparison->left = bind(parser, anchor, comparison->left);
    comparison->right = bind(parser, anchor, comparison->right);
    if (!comparison->left || !comparison->right ||
        formula_is_character(comparison->left) != formula_is_character(comparison->right)) {
        return false;
    }
    Formulas leaves = formula_leaves(parser->arena, comparison->left, comparison->right);
    FOR_EACH(leaf, &leaves) {
        InputField *field = (*leaf)->field;
        if (field && !LIST_ANY(known, &rule->fields, *known == field)) {
            LIST_PUSH(parser->arena, &rule->fields, field);
        }
    }
    return !anchor->field || !LIST_ANY(leaf, &leaves, formula_is_aggregate(*leaf));
}

bool parser_add_general(LineParser *parser, const Formula *left, Relation relation,
                        const Formula *right) {
    Formulas leaves = formula_leaves(parser->arena, left, right);
    Anchor anchor = find_anchor(&leaves);
    Rule rule = {.kind = RULE_GENERAL, .field = anchor.field, .relation = relation};
    Condition own = {left, relation, right};
    LIST_ADD_ALL(parser->arena, &rule.conditions, &parser->conditions);
    if (!bind_comparison(parser, &anchor, &own, &rule) ||
        !LIST_ALL(each, &rule.conditions, bind_comparison(parser, &anchor, each, &rule))) {
        return false;
    }
    rule.left = own.left;
    rule.right = own.right;
    return parser_add_rule(parser, rule);
}
