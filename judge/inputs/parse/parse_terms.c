/* Parses numbers, references such as `grid[i].length`, and arithmetic on them, with the usual
 * precedence: parse_formula for sums, parse_product, parse_signed for signs and powers, and
 * parse_primary. */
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

const Formula *parser_length_of(LineParser *parser, const Formula *sequence) {
    if (!sequence || sequence->kind != FORMULA_SEQUENCE) {
        return NULL;
    }
    Formula length = *sequence;
    length.kind = FORMULA_QUANTITY;
    return formula_new(parser->arena, length);
}

bool reference_is_plain(const Formula *reference) {
    return reference->offset == 0 && !reference->is_computed;
}

bool parser_step_into(LineParser *parser, Formula *reference, int step) {
    if (reference->kind != FORMULA_SEQUENCE) {
        return false;
    }
    if (step != WILDCARD && (reference->field->kind >= FIELD_LINKED || step > LAST_COLUMN ||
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

/* Returns the letter of an index such as `i` or `i + 1`, and its offset. Returns 0 for any other.
 */
static char index_letter(const LineParser *parser, const Formula *index, int *offset) {
    bool is_shifted = (index->kind == FORMULA_ADD || index->kind == FORMULA_SUBTRACT) &&
                      index->right->kind == FORMULA_NUMBER && index->right->number == 1;
    *offset = is_shifted ? (index->kind == FORMULA_ADD ? 1 : -1) : 0;
    const Formula *letter = is_shifted ? index->left : index;
    return letter->kind == FORMULA_NAME && !parser_look_up(parser, letter->name) &&
                   text_is_one_of(letter->name, "i j k d r c u v x y row col")
               ? letter->name.data[0]
               : 0;
}

static bool parse_index(LineParser *parser, Formula *reference) {
    const Formula *index = parse_formula(parser);
    if (!index || reference->kind != FORMULA_SEQUENCE) {
        return false;
    }
    int level = reference->field->depth;
    Number column = index->number - reference->field->first_index[level];
    if (index->kind == FORMULA_NUMBER && column >= 0 && column <= LAST_COLUMN) {
        return column == floorl(column) && parser_step_into(parser, reference, (int)column);
    }
    int offset;
    char letter = index_letter(parser, index, &offset);
    reference->is_computed |=
        !letter || reference->offset || memchr(reference->letters, letter, PATH_LIMIT);
    reference->letters[level] = letter;
    reference->offset = offset;
    reference->indexes[level] = index;
    return reference->field->kind < FIELD_LINKED && parser_step_into(parser, reference, WILDCARD);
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
    if (reference.field && field_last_wildcard(reference.field) >= 0 &&
        !reference.field->is_subscripted && name->text.size > 1 &&
        strchr("ij", text_end(name->text)[-1]) && parser_peek(parser, 0)->is_joined) {
        reference.offset = accept_offset(parser);
    }
    while (parser_peek(parser, 0)->is_joined && parser_accept(parser, "[")) {
        if (!parse_index(parser, &reference) || !parser_accept(parser, "]")) {
            return NULL;
        }
    }
    /* `root.val` is said of every node. */
    if (reference.kind == FORMULA_SEQUENCE && reference.field->kind >= FIELD_LIST &&
        parser_accept(parser, ". val")) {
        parser_step_into(parser, &reference, WILDCARD);
    }
    const Formula *whole = formula_new(parser->arena, reference);
    return parser_accept(parser, ". length|size|len") ? parser_length_of(parser, whole) : whole;
}

static const Formula *closed_by(LineParser *parser, const char *sign, const Formula *formula) {
    return parser_accept(parser, sign) ? formula : NULL;
}

static const Formula *parse_min_or_max(LineParser *parser, FormulaKind kind) {
    const Formula *result = parse_formula(parser);
    if (!parser_accept(parser, ",")) {
        const Formula *sum = kind == FORMULA_MAX ? parser_sum_of(parser, result) : NULL;
        return sum && parser_accept(parser, ")")
                   ? formula_new(parser->arena,
                                 (Formula){.kind = FORMULA_LARGEST, .field = sum->field})
                   : NULL;
    }
    do {
        result = formula_apply(parser->arena, kind, result, parse_formula(parser));
    } while (parser_accept(parser, ","));
    return closed_by(parser, ")", result);
}

const Formula *parser_sum_of(LineParser *parser, const Formula *summed) {
    if (!summed || !summed->field || !reference_is_plain(summed)) {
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
        return closed_by(parser, ")", parser_length_of(parser, parse_reference(parser)));
    }
    if (parser_accept(parser, "sum (")) {
        return closed_by(parser, ")", parser_sum_of(parser, parse_reference(parser)));
    }
    if (accept_bar(parser)) {
        /* `|x|` is the length of a sequence, or the magnitude of a number. */
        const Formula *inner = parse_formula(parser);
        const Formula *length = parser_length_of(parser, inner);
        const Formula *magnitude = length ? length : formula_apply(arena, FORMULA_ABS, inner, NULL);
        return accept_bar(parser) ? magnitude : NULL;
    }
    const Formula *worded = parser_accept_quantity(parser);
    return worded ? worded : parse_reference(parser);
}

static const Formula *parse_signed(LineParser *parser) {
    Arena *arena = parser->arena;
    if (parser_accept(parser, "-")) {
        return formula_apply(arena, FORMULA_SUBTRACT, formula_number(arena, 0),
                             parse_signed(parser));
    }
    const Formula *base = parse_primary(parser);
    if (base && parser_peek(parser, 0)->is_joined && parser_accept(parser, "!")) {
        base = formula_apply(arena, FORMULA_FACTORIAL, base, NULL);
    }
    if (base && parser_accept(parser, "^")) {
        return formula_apply(arena, FORMULA_POWER, base, parse_signed(parser));
    }
    return base;
}

/* Besides `*`, accepts the implied multiplication in `2n` and `n(n - 1)`, and the letter in
 * `5 x 10^4`. */
static bool accept_times(LineParser *parser, const Formula *left) {
    const LineToken *next = parser_peek(parser, 0);
    if (left->kind == FORMULA_NUMBER && next->kind == LINE_WORD) {
        return (parser_peek(parser, 1)->kind == LINE_NUMBER && parser_accept(parser, "x")) ||
               next->is_joined;
    }
    return parser_accept(parser, "*") ||
           (next->is_joined && text_is(next->text, "(") && left->kind == FORMULA_QUANTITY);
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
    } else if (parser_accept(parser, "(|{ from")) {
        is_read = parse_range_ends(parser, "to", low, high) && parser_accept(parser, ")|}");
    } else if (parser_accept(parser, "in range from?") || parser_accept(parser, "from")) {
        is_read = parse_range_ends(parser, "to|through", low, high);
    }
    parser->at = is_read ? parser->at : start;
    return is_read;
}
