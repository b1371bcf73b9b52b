/* Parses quantities that are said in words: "the number of nodes", "the length of s", "the depth of
 * the tree", "the number of 1s in grid". One about nodes may stand for several, since it applies to
 * each tree or list that it does not tell apart. */
#include "inputs/model/nodes.h"
#include "inputs/parse/line_parser.h"

bool parser_all_sequences(LineParser *parser, Formulas *sequences, FieldKind first,
                          FieldKind last) {
    size_t before = sequences->count;
    FOR_EACH(variable, &parser->constraints->variables) {
        InputField *sequence = field_leaf(*variable)->parent;
        if (sequence && sequence->kind >= first && sequence->kind <= last) {
            LIST_PUSH(parser->arena, sequences, formula_of_field(parser->arena, sequence));
        }
    }
    return sequences->count > before;
}

bool parse_node_sequences(LineParser *parser, Formulas *sequences) {
    if (parser_accept(parser, "each? of? input|original? tree|bst")) {
        return parser_all_sequences(parser, sequences, FIELD_LINKED, FIELD_TREE);
    }
    if (parser_accept(parser, "each? of? input|nested? list")) {
        return parser_all_sequences(parser, sequences, FIELD_LIST, FIELD_LINKED);
    }
    if (!parser_look_up(parser, text_of("graph")) && parser_accept(parser, "graph")) {
        return parser_all_sequences(parser, sequences, FIELD_LINKED, FIELD_LINKED);
    }
    const Formula *named = parse_reference(parser);
    if (!named || named->kind != FORMULA_SEQUENCE || named->field->kind < FIELD_LIST) {
        return false;
    }
    parser_accept(parser, "tree|list");
    LIST_PUSH(parser->arena, sequences, named);
    return true;
}

static bool parse_node_term(LineParser *parser, Formulas *terms, bool is_count) {
    Formulas sequences = {0};
    bool is_found = parser_accept(parser, "in|of")
                        ? parse_node_sequences(parser, &sequences)
                        : parser_all_sequences(parser, &sequences, FIELD_LIST, FIELD_TREE);
    FOR_EACH(sequence, &sequences) {
        InputField *field = (*sequence)->field;
        LIST_PUSH(parser->arena, terms,
                  formula_quantity(parser->arena, is_count ? field : field->each));
    }
    return is_found;
}

static bool parse_node_total(LineParser *parser, Formulas *terms) {
    Formulas counts = {0};
    if (!parse_node_term(parser, &counts, true)) {
        return false;
    }
    const Formula *total = NULL;
    FOR_EACH(count, &counts) {
        const Formula *own =
            field_last_wildcard((*count)->field) < 0 ? *count : parser_sum_of(parser, *count);
        total = count == counts.items ? own : formula_apply(parser->arena, FORMULA_ADD, total, own);
    }
    LIST_PUSH(parser->arena, terms, total);
    return total != NULL;
}

bool parse_term(LineParser *parser, Formulas *terms) {
    if (parser_accept(parser, "total number of node")) {
        return parse_node_total(parser, terms);
    }
    if (parser_accept(parser, "number of node")) {
        return parse_node_term(parser, terms, true);
    }
    if (parser_accept(parser, "node|treenode|listnode .? val|value") ||
        parser_accept(parser, "each? value of each? node|integer")) {
        return parse_node_term(parser, terms, false);
    }
    size_t start = parser->at;
    if (text_is(parser_peek(parser, 1)->text, "of") && parser_accept(parser, "length|size") &&
        parse_node_term(parser, terms, true)) {
        return true;
    }
    parser->at = start;
    const Formula *term = parse_formula(parser);
    if (term) {
        LIST_PUSH(parser->arena, terms, term);
    }
    return term != NULL;
}

const Formula *parser_aggregate(LineParser *parser, FormulaKind kind, InputField *sequence,
                                Ranges set) {
    if (!sequence || !sequence->each || field_last_wildcard(sequence) >= 0 ||
        (kind == FORMULA_WORDS && sequence->kind != FIELD_STRING)) {
        return NULL;
    }
    InputField *items = field_leaf(sequence);
    /* The different values of an array of strings are its strings. */
    if (kind == FORMULA_WORDS || (kind == FORMULA_DIFFERENT && items->parent != sequence &&
                                  items->parent->kind == FIELD_STRING)) {
        items = items->parent;
    }
    return formula_new(parser->arena, (Formula){.kind = kind, .field = items, .set = set});
}

/* Parses a name, or "the array" where there is only one. An item stands for its sequence. */
static InputField *parse_whole(LineParser *parser) {
    Formulas all = {0};
    if (!parser_look_up(parser, parser_peek(parser, 0)->text) && parser_accept(parser, "array")) {
        parser_all_sequences(parser, &all, FIELD_ARRAY, FIELD_ARRAY);
        return all.count == 1 ? all.items[0]->field : NULL;
    }
    const Formula *named = parse_reference(parser);
    if (!named || !named->field || !reference_is_plain(named)) {
        return NULL;
    }
    return field_last_wildcard(named->field) == 0 ? named->field->parent : named->field;
}

static const Formula *parse_depth(LineParser *parser) {
    Formulas trees = {0};
    bool is_found = parser_accept(parser, "any integer")
                        ? parser_all_sequences(parser, &trees, FIELD_LINKED, FIELD_LINKED)
                        : parse_node_sequences(parser, &trees);
    if (!is_found || trees.count != 1 || !nodes_have_depth(trees.items[0]->field)) {
        return NULL;
    }
    return formula_new(parser->arena,
                       (Formula){.kind = FORMULA_DEPTH, .field = trees.items[0]->field});
}

/* Parses the rest of "the number of 1s in grid". The values can only be read once the field is
 * known, so the field is read first. */
static const Formula *parse_count(LineParser *parser) {
    size_t start = parser->at;
    while (!parser_at_end(parser) && !parser_accept(parser, "in")) {
        parser->at++;
    }
    size_t values_end = parser->at - 1;
    InputField *whole = parse_whole(parser);
    size_t end = parser->at;
    Ranges set;
    parser->at = start;
    if (!whole || !parse_value_set(parser, field_leaf(whole), &set) || parser->at != values_end) {
        return NULL;
    }
    parser->at = end;
    return parser_aggregate(parser, FORMULA_COUNT, whole, set);
}

static const Formula *parse_sum(LineParser *parser) {
    Formulas terms = {0};
    if (text_is(text_of(parser_peek(parser, 0)->word), "node")) {
        return parse_term(parser, &terms) && terms.count == 1
                   ? parser_sum_of(parser, terms.items[0])
                   : NULL;
    }
    return parser_sum_of(parser, parse_reference(parser));
}

static const Formula *parse_worded(LineParser *parser) {
    if (parser_accept(parser, "length|size of") ||
        parser_accept(parser, "number of element|character in")) {
        return parser_length_of(parser, parse_reference(parser));
    }
    if (parser_accept(parser, "sum of")) {
        return parse_sum(parser);
    }
    if (parser_accept(parser, "maximum? depth|height of")) {
        return parse_depth(parser);
    }
    if (parser_accept(parser, "number of unique")) {
        parser_accept(parser, "element|value|integer|character in");
        return parser_aggregate(parser, FORMULA_DIFFERENT, parse_whole(parser), (Ranges){0});
    }
    if (parser_accept(parser, "number of word in")) {
        return parser_aggregate(parser, FORMULA_WORDS, parse_whole(parser), (Ranges){0});
    }
    return parser_accept(parser, "number of") ? parse_count(parser) : NULL;
}

const Formula *parser_accept_quantity(LineParser *parser) {
    size_t start = parser->at;
    const Formula *quantity = parse_worded(parser);
    parser->at = quantity ? parser->at : start;
    return quantity;
}
