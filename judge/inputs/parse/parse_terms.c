/* Parses numbers, references such as `grid[i].length`, and arithmetic on them, with the usual
 * precedence: parse_formula for sums, parse_product, parse_signed for signs and powers, and
 * parse_primary. parse_term adds the ways to say a quantity in words. */
#include <math.h>
#include <string.h>

#include "base/unicode.h"
#include "inputs/parse/line_parser.h"

/* Each column that a line names multiplies the number of fields, so columns are limited. */
enum {
    LAST_COLUMN = 15,
    DEEPEST_COLUMN = 2,
    MOST_SLOTS = 300,
};

/* `start_row` means `start[0]`, and `start_col` means `start[1]`. */
static const char *const coordinate_names[] = {"row r x", "col column c y"};

static const Formula *parse_signed(LineParser *parser);

static const Formula *length_of(LineParser *parser, const Formula *sequence) {
    if (!sequence || sequence->kind != FORMULA_SEQUENCE) {
        return NULL;
    }
    Formula length = *sequence;
    length.kind = FORMULA_QUANTITY;
    return formula_new(parser->arena, length);
}

bool parser_step_into(LineParser *parser, Formula *reference, int step) {
    if (reference->kind != FORMULA_SEQUENCE) {
        return false;
    }
    if (step != WILDCARD && (reference->field->kind == FIELD_TREE || step > LAST_COLUMN ||
                             reference->field->depth > DEEPEST_COLUMN ||
                             parser->constraints->fields.count > MOST_SLOTS)) {
        return false;
    }
    reference->field = field_step(parser->arena, reference->field, step);
    reference->kind = reference->field->each ? FORMULA_SEQUENCE : FORMULA_QUANTITY;
    return true;
}

/* Consumes `+ 1` or `- 1`, and returns 1, -1 or 0. */
static int accept_offset(LineParser *parser) {
    const LineToken *amount = parser_peek(parser, 1);
    if (amount->kind != LINE_NUMBER || amount->number != 1) {
        return 0;
    }
    int offset = parser_accept(parser, "+") ? 1 : -parser_accept(parser, "-");
    parser->at += offset != 0;
    return offset;
}

static bool parse_index(LineParser *parser, Formula *reference) {
    const LineToken *index = parser_peek(parser, 0);
    if (index->kind == LINE_NUMBER) {
        parser->at++;
        return index->number <= LAST_COLUMN && index->number == floorl(index->number) &&
               parser_step_into(parser, reference, (int)index->number);
    }
    bool is_free = !parser_look_up(parser, index->text);
    if (!parser_accept(parser, is_free ? "i|j|k|d|r|c|x|y|row|col" : "i|j") || reference->offset ||
        memchr(reference->letters, index->word[0], PATH_LIMIT) ||
        !parser_step_into(parser, reference, WILDCARD)) {
        return false;
    }
    reference->letters[reference->field->depth - 1] = index->word[0];
    reference->offset = accept_offset(parser);
    return true;
}

static const Formula *look_up_coordinate(LineParser *parser, Text name) {
    const char *mark = memrchr(name.data, '_', name.size);
    const Formula *pair = mark ? parser_look_up(parser, text_between(name.data, mark)) : NULL;
    if (!pair || pair->kind != FORMULA_SEQUENCE || pair->field->type.depth != 1) {
        return NULL;
    }
    for (int axis = 0; axis < 2; axis++) {
        Formula coordinate = *pair;
        if (text_is_one_of(text_between(mark + 1, text_end(name)), coordinate_names[axis]) &&
            parser_step_into(parser, &coordinate, axis)) {
            return formula_new(parser->arena, coordinate);
        }
    }
    return NULL;
}

const Formula *parse_reference(LineParser *parser) {
    const LineToken *name = parser_peek(parser, 0);
    if (name->kind != LINE_WORD) {
        return NULL;
    }
    parser->at++;
    const Formula *known = parser_look_up(parser, name->text);
    known = known ? known : look_up_coordinate(parser, name->text);
    Formula reference = known ? *known : (Formula){.kind = FORMULA_NAME, .name = name->text};
    /* A pasted statement shows the `end` of the next row as `end_i+1`. */
    if (reference.field && field_last_wildcard(reference.field) >= 0 && name->text.size > 1 &&
        strchr("ij", text_end(name->text)[-1]) && parser_peek(parser, 0)->is_joined) {
        reference.offset = accept_offset(parser);
    }
    while (parser_peek(parser, 0)->is_joined && parser_accept(parser, "[")) {
        if (!parse_index(parser, &reference) || !parser_accept(parser, "]")) {
            return NULL;
        }
    }
    const Formula *whole = formula_new(parser->arena, reference);
    return parser_accept(parser, ". length|size|len") ? length_of(parser, whole) : whole;
}

static const Formula *closed_by(LineParser *parser, const char *sign, const Formula *formula) {
    return parser_accept(parser, sign) ? formula : NULL;
}

static const Formula *parse_min_or_max(LineParser *parser, FormulaKind kind) {
    const Formula *result = parse_formula(parser);
    if (!parser_accept(parser, ",")) {
        return NULL;
    }
    do {
        result = formula_apply(parser->arena, kind, result, parse_formula(parser));
    } while (parser_accept(parser, ","));
    return closed_by(parser, ")", result);
}

static const Formula *sum_over(LineParser *parser, const Formula *summed) {
    if (!summed || !summed->field || summed->offset) {
        return NULL;
    }
    InputField *field = summed->kind == FORMULA_SEQUENCE ? summed->field->each : summed->field;
    bool is_numeric = field->each ? summed->kind == FORMULA_QUANTITY : field->kind <= FIELD_REAL;
    /* `sum(grid[i])` is refused, because it would be one sum for each row. */
    bool is_one_sum = summed->kind != FORMULA_SEQUENCE || field_last_wildcard(summed->field) < 0;
    if (!is_numeric || !is_one_sum || field_last_wildcard(field) < 0) {
        return NULL;
    }
    return formula_new(parser->arena, (Formula){.kind = FORMULA_SUM, .field = field});
}

static const Formula *parse_character(LineParser *parser) {
    Text text = parser_peek(parser, 0)->text;
    parser->at++;
    Formula character = {.kind = FORMULA_NUMBER, .is_character = true};
    character.number = utf8_take(&text);
    return text.size ? NULL : formula_new(parser->arena, character);
}

/* A pattern cannot name this sign, which separates its alternatives. */
static bool accept_bar(LineParser *parser) {
    bool is_next = strcmp(parser_peek(parser, 0)->word, "|") == 0;
    parser->at += is_next;
    return is_next;
}

static const Formula *parse_primary(LineParser *parser) {
    Arena *arena = parser->arena;
    const LineToken *next = parser_peek(parser, 0);
    if (next->kind == LINE_NUMBER) {
        parser->at++;
        return isfinite(next->number) ? formula_number(arena, next->number) : NULL;
    }
    if (next->kind == LINE_QUOTE) {
        return parse_character(parser);
    }
    if (parser_accept(parser, "(|{")) {
        const Formula *inside = parse_formula(parser);
        return parser_accept_closer(parser, next) ? inside : NULL;
    }
    if (parser_accept(parser, "min|max (")) {
        return parse_min_or_max(parser, next->word[1] == 'i' ? FORMULA_MIN : FORMULA_MAX);
    }
    if (parser_accept(parser, "floor|abs (")) {
        FormulaKind kind = *next->word == 'f' ? FORMULA_FLOOR : FORMULA_ABS;
        return closed_by(parser, ")", formula_apply(arena, kind, parse_formula(parser), NULL));
    }
    if (parser_accept(parser, "len|length|size (")) {
        return closed_by(parser, ")", length_of(parser, parse_reference(parser)));
    }
    if (parser_accept(parser, "sum (")) {
        return closed_by(parser, ")", sum_over(parser, parse_reference(parser)));
    }
    if (parser_accept(parser, "sum of")) {
        return sum_over(parser, parse_reference(parser));
    }
    if (accept_bar(parser)) {
        /* `|x|` is the length of a sequence, or the magnitude of a number. */
        const Formula *inner = parse_formula(parser);
        const Formula *length = length_of(parser, inner);
        const Formula *magnitude = length ? length : formula_apply(arena, FORMULA_ABS, inner, NULL);
        return accept_bar(parser) ? magnitude : NULL;
    }
    return parse_reference(parser);
}

static const Formula *parse_signed(LineParser *parser) {
    Arena *arena = parser->arena;
    if (parser_accept(parser, "-")) {
        return formula_apply(arena, FORMULA_SUBTRACT, formula_number(arena, 0),
                             parse_signed(parser));
    }
    const Formula *base = parse_primary(parser);
    if (base && parser_accept(parser, "^")) {
        return formula_apply(arena, FORMULA_POWER, base, parse_signed(parser));
    }
    return base;
}

/* Besides `*`, accepts the implied multiplication in `2n`, and the letter in `5 x 10^4`. */
static bool accept_times(LineParser *parser, const Formula *left) {
    const LineToken *next = parser_peek(parser, 0);
    if (left->kind == FORMULA_NUMBER && next->kind == LINE_WORD) {
        return (parser_peek(parser, 1)->kind == LINE_NUMBER && parser_accept(parser, "x")) ||
               next->is_joined;
    }
    return parser_accept(parser, "*");
}

static const Formula *parse_product(LineParser *parser) {
    const Formula *product = parse_signed(parser);
    while (product) {
        bool is_division = parser_accept(parser, "/");
        if (!is_division && !accept_times(parser, product)) {
            break;
        }
        product = formula_apply(parser->arena, is_division ? FORMULA_DIVIDE : FORMULA_MULTIPLY,
                                product, parse_signed(parser));
    }
    return product;
}

const Formula *parse_formula(LineParser *parser) {
    const Formula *sum = parse_product(parser);
    for (const LineToken *sign = parser_peek(parser, 0); sum && parser_accept(parser, "+|-");
         sign = parser_peek(parser, 0)) {
        FormulaKind kind = *sign->word == '+' ? FORMULA_ADD : FORMULA_SUBTRACT;
        sum = formula_apply(parser->arena, kind, sum, parse_product(parser));
    }
    return sum;
}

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
    if (parser_accept(parser, "each? of? input? tree")) {
        return parser_all_sequences(parser, sequences, FIELD_TREE, FIELD_TREE);
    }
    if (parser_accept(parser, "each? of? input? list")) {
        return parser_all_sequences(parser, sequences, FIELD_LIST, FIELD_LIST);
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
            field_last_wildcard((*count)->field) < 0 ? *count : sum_over(parser, *count);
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
        parser_accept(parser, "value of each? node")) {
        return parse_node_term(parser, terms, false);
    }
    bool is_length = parser_accept(parser, "length|size of") ||
                     parser_accept(parser, "number of element|character in");
    const Formula *term =
        is_length ? length_of(parser, parse_reference(parser)) : parse_formula(parser);
    if (term) {
        LIST_PUSH(parser->arena, terms, term);
    }
    return term != NULL;
}

static bool parse_range_ends(LineParser *parser, const char *middle, const Formula **low,
                             const Formula **high) {
    *low = parse_formula(parser);
    *high = *low && parser_accept(parser, middle) ? parse_formula(parser) : NULL;
    return *high != NULL;
}

bool parser_accept_range(LineParser *parser, const Formula **low, const Formula **high) {
    size_t start = parser->at;
    bool is_read = false;
    if (parser_accept(parser, "in|within? range of? [") || parser_accept(parser, "in|between [")) {
        is_read = parse_range_ends(parser, ",", low, high) && parser_accept(parser, "]");
    } else if (parser_accept(parser, "between")) {
        is_read = parse_range_ends(parser, "and", low, high);
    } else if (parser_accept(parser, "in range from?") || parser_accept(parser, "from")) {
        is_read = parse_range_ends(parser, "to|through", low, high);
    }
    parser->at = is_read ? parser->at : start;
    return is_read;
}
