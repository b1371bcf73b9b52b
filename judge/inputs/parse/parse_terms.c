/* Numbers, references such as `grid[i].length`, and arithmetic on them. */
#include <math.h>
#include <string.h>

#include "base/unicode.h"
#include "inputs/parse/line_parser.h"

/* Each column that is named multiplies the slots of the levels above it. */
enum {
    LAST_COLUMN = 15,
    DEEPEST_COLUMN = 2,
    MOST_SLOTS = 300,
};

/* `start_row` is `start[0]`. */
static const char *const coordinate_names[] = {"row|r|x", "col|column|c|y"};

static const Formula *read_signed(Reading *reading);

static const Formula *length_of(Reading *reading, const Formula *sequence) {
    if (!sequence || sequence->kind != FORMULA_SEQUENCE) {
        return NULL;
    }
    Formula length = *sequence;
    length.kind = FORMULA_QUANTITY;
    return formula_new(reading->arena, length);
}

bool step_into(Reading *reading, Formula *reference, int step) {
    if (reference->kind != FORMULA_SEQUENCE) {
        return false;
    }
    if (step != EVERY && (reference->slot->kind == SLOT_TREE || step > LAST_COLUMN ||
                          reference->slot->depth > DEEPEST_COLUMN ||
                          reading->constraints->slots.count > MOST_SLOTS)) {
        return false;
    }
    reference->slot =
        slot_step(reading->arena, &reading->constraints->slots, reference->slot, step);
    reference->kind = reference->slot->each ? FORMULA_SEQUENCE : FORMULA_QUANTITY;
    return true;
}

/* Takes `+ 1` or `- 1`. */
static int take_offset(Reading *reading) {
    const Lexeme *amount = peek_lexeme(reading, 1);
    if (amount->kind != LEXEME_NUMBER || amount->number != 1) {
        return 0;
    }
    int offset = take_sign(reading, "+") ? 1 : -take_sign(reading, "-");
    reading->at += offset != 0;
    return offset;
}

static bool read_index(Reading *reading, Formula *reference) {
    const Lexeme *index = peek_lexeme(reading, 0);
    if (index->kind == LEXEME_NUMBER) {
        reading->at++;
        return index->number <= LAST_COLUMN && index->number == floorl(index->number) &&
               step_into(reading, reference, (int)index->number);
    }
    bool is_free = !look_up_name(reading, index->text);
    if (!take_words(reading, is_free ? "i|j|k|d|r|c|x|y|row|col" : "i|j") || reference->offset ||
        memchr(reference->letters, index->word[0], PATH_LIMIT) ||
        !step_into(reading, reference, EVERY)) {
        return false;
    }
    reference->letters[reference->slot->depth - 1] = index->word[0];
    reference->offset = take_offset(reading);
    return true;
}

static const Formula *look_up_coordinate(Reading *reading, Text name) {
    const char *mark = memrchr(name.data, '_', name.size);
    const Formula *pair = mark ? look_up_name(reading, text_between(name.data, mark)) : NULL;
    if (!pair || pair->kind != FORMULA_SEQUENCE || pair->slot->type.depth != 1) {
        return NULL;
    }
    for (int axis = 0; axis < 2; axis++) {
        Text choices = text_of(coordinate_names[axis]);
        Formula coordinate = *pair;
        for (Text choice; text_split(&choices, '|', &choice);) {
            if (text_equal(choice, text_between(mark + 1, text_end(name))) &&
                step_into(reading, &coordinate, axis)) {
                return formula_new(reading->arena, coordinate);
            }
        }
    }
    return NULL;
}

const Formula *read_reference(Reading *reading) {
    const Lexeme *name = peek_lexeme(reading, 0);
    if (name->kind != LEXEME_WORD) {
        return NULL;
    }
    reading->at++;
    const Formula *known = look_up_name(reading, name->text);
    known = known ? known : look_up_coordinate(reading, name->text);
    Formula reference = known ? *known : (Formula){.kind = FORMULA_NAME, .name = name->text};
    /* `end_i+1` is how a pasted statement shows the next row's `end`. */
    if (reference.slot && slot_last_every(reference.slot) >= 0 && name->text.size > 1 &&
        strchr("ij", text_end(name->text)[-1]) && peek_lexeme(reading, 0)->is_joined) {
        reference.offset = take_offset(reading);
    }
    while (peek_lexeme(reading, 0)->is_joined && take_sign(reading, "[")) {
        if (!read_index(reading, &reference) || !take_sign(reading, "]")) {
            return NULL;
        }
    }
    const Formula *whole = formula_new(reading->arena, reference);
    return take_words(reading, ". length|size|len") ? length_of(reading, whole) : whole;
}

static const Formula *closed_by(Reading *reading, const char *sign, const Formula *formula) {
    return take_sign(reading, sign) ? formula : NULL;
}

static const Formula *read_extreme(Reading *reading, FormulaKind kind) {
    const Formula *result = read_formula(reading);
    if (!take_sign(reading, ",")) {
        return NULL;
    }
    do {
        result = formula_apply(reading->arena, kind, result, read_formula(reading));
    } while (take_sign(reading, ","));
    return closed_by(reading, ")", result);
}

static const Formula *sum_over(Reading *reading, const Formula *summed) {
    if (!summed || !summed->slot || summed->offset) {
        return NULL;
    }
    Slot *slot = summed->kind == FORMULA_SEQUENCE ? summed->slot->each : summed->slot;
    bool is_numeric = slot->each ? summed->kind == FORMULA_QUANTITY : slot->kind <= SLOT_REAL;
    /* sum(grid[i]) would be one sum for each row. */
    bool is_one_sum = summed->kind != FORMULA_SEQUENCE || slot_last_every(summed->slot) < 0;
    if (!is_numeric || !is_one_sum || slot_last_every(slot) < 0) {
        return NULL;
    }
    return formula_new(reading->arena, (Formula){.kind = FORMULA_SUM, .slot = slot});
}

/* Bars are a sequence's length, and a number's magnitude. */
static const Formula *magnitude_of(Reading *reading, const Formula *inner) {
    const Formula *length = length_of(reading, inner);
    return length ? length : formula_apply(reading->arena, FORMULA_ABS, inner, NULL);
}

static const Formula *read_character(Reading *reading) {
    Text text = peek_lexeme(reading, 0)->text;
    reading->at++;
    Formula character = {.kind = FORMULA_NUMBER, .is_character = true};
    character.number = utf8_take(&text);
    return text.size ? NULL : formula_new(reading->arena, character);
}

static const Formula *read_primary(Reading *reading) {
    Arena *arena = reading->arena;
    const Lexeme *next = peek_lexeme(reading, 0);
    if (next->kind == LEXEME_NUMBER) {
        reading->at++;
        return isfinite(next->number) ? formula_number(arena, next->number) : NULL;
    }
    if (next->kind == LEXEME_QUOTE) {
        return read_character(reading);
    }
    if (take_words(reading, "(|{")) {
        const Formula *inside = read_formula(reading);
        return take_closer(reading, next) ? inside : NULL;
    }
    if (take_words(reading, "min|max (")) {
        return read_extreme(reading, next->word[1] == 'i' ? FORMULA_MIN : FORMULA_MAX);
    }
    if (take_words(reading, "floor|abs (")) {
        FormulaKind kind = *next->word == 'f' ? FORMULA_FLOOR : FORMULA_ABS;
        return closed_by(reading, ")", formula_apply(arena, kind, read_formula(reading), NULL));
    }
    if (take_words(reading, "len|length|size (")) {
        return closed_by(reading, ")", length_of(reading, read_reference(reading)));
    }
    if (take_words(reading, "sum (")) {
        return closed_by(reading, ")", sum_over(reading, read_reference(reading)));
    }
    if (take_words(reading, "sum of")) {
        return sum_over(reading, read_reference(reading));
    }
    if (take_sign(reading, "|")) {
        return closed_by(reading, "|", magnitude_of(reading, read_formula(reading)));
    }
    return read_reference(reading);
}

static const Formula *read_signed(Reading *reading) {
    Arena *arena = reading->arena;
    if (take_sign(reading, "-")) {
        return formula_apply(arena, FORMULA_SUBTRACT, formula_number(arena, 0),
                             read_signed(reading));
    }
    const Formula *base = read_primary(reading);
    if (base && take_sign(reading, "^")) {
        return formula_apply(arena, FORMULA_POWER, base, read_signed(reading));
    }
    return base;
}

/* Also the unwritten one of `2n`, and the letter of `5 x 10^4`. */
static bool take_times(Reading *reading, const Formula *left) {
    const Lexeme *next = peek_lexeme(reading, 0);
    if (take_sign(reading, "*")) {
        return true;
    }
    if (left->kind != FORMULA_NUMBER) {
        return false;
    }
    return (peek_lexeme(reading, 1)->kind == LEXEME_NUMBER && take_sign(reading, "x")) ||
           (next->kind == LEXEME_WORD && next->is_joined);
}

static const Formula *read_product(Reading *reading) {
    const Formula *product = read_signed(reading);
    while (product) {
        bool is_division = take_sign(reading, "/");
        if (!is_division && !take_times(reading, product)) {
            break;
        }
        product = formula_apply(reading->arena, is_division ? FORMULA_DIVIDE : FORMULA_MULTIPLY,
                                product, read_signed(reading));
    }
    return product;
}

const Formula *read_formula(Reading *reading) {
    const Formula *sum = read_product(reading);
    while (sum) {
        bool is_addition = take_sign(reading, "+");
        if (!is_addition && !take_sign(reading, "-")) {
            break;
        }
        sum = formula_apply(reading->arena, is_addition ? FORMULA_ADD : FORMULA_SUBTRACT, sum,
                            read_product(reading));
    }
    return sum;
}

/* Adds the parameters, or their items, that are of the kind `a` or `b`. */
static bool add_holders(Reading *reading, Formulas *holders, SlotKind a, SlotKind b) {
    size_t before = holders->count;
    FOR_EACH(variable, &reading->constraints->variables) {
        Slot *holder = slot_leaf(*variable)->parent;
        if (holder && (holder->kind == a || holder->kind == b)) {
            LIST_PUSH(reading->arena, holders, formula_of_slot(reading->arena, holder));
        }
    }
    return holders->count > before;
}

bool find_node_holders(Reading *reading, Formulas *holders) {
    return add_holders(reading, holders, SLOT_TREE, SLOT_LIST);
}

bool read_node_holders(Reading *reading, Formulas *holders) {
    if (take_words(reading, "each? of? input? tree")) {
        return add_holders(reading, holders, SLOT_TREE, SLOT_TREE);
    }
    if (take_words(reading, "each? of? input? list")) {
        return add_holders(reading, holders, SLOT_LIST, SLOT_LIST);
    }
    const Formula *named = read_reference(reading);
    if (!named || named->kind != FORMULA_SEQUENCE || named->slot->kind < SLOT_LIST) {
        return false;
    }
    take_words(reading, "tree|list");
    LIST_PUSH(reading->arena, holders, named);
    return true;
}

static bool read_node_term(Reading *reading, Formulas *terms, bool is_count) {
    Formulas holders = {0};
    bool is_found = take_words(reading, "in|of") ? read_node_holders(reading, &holders)
                                                 : find_node_holders(reading, &holders);
    FOR_EACH(holder, &holders) {
        Slot *slot = (*holder)->slot;
        LIST_PUSH(reading->arena, terms,
                  formula_quantity(reading->arena, is_count ? slot : slot->each));
    }
    return is_found;
}

static bool read_node_total(Reading *reading, Formulas *terms) {
    Formulas counts = {0};
    if (!read_node_term(reading, &counts, true)) {
        return false;
    }
    const Formula *total = NULL;
    FOR_EACH(count, &counts) {
        const Formula *own =
            slot_last_every((*count)->slot) < 0 ? *count : sum_over(reading, *count);
        total =
            count == counts.items ? own : formula_apply(reading->arena, FORMULA_ADD, total, own);
    }
    LIST_PUSH(reading->arena, terms, total);
    return total != NULL;
}

bool read_term(Reading *reading, Formulas *terms) {
    if (take_words(reading, "total number of node")) {
        return read_node_total(reading, terms);
    }
    if (take_words(reading, "number of node")) {
        return read_node_term(reading, terms, true);
    }
    if (take_words(reading, "node|treenode|listnode .? val|value") ||
        take_words(reading, "value of each? node")) {
        return read_node_term(reading, terms, false);
    }
    bool is_length = take_words(reading, "length|size of") ||
                     take_words(reading, "number of element|character in");
    const Formula *term =
        is_length ? length_of(reading, read_reference(reading)) : read_formula(reading);
    if (term) {
        LIST_PUSH(reading->arena, terms, term);
    }
    return term != NULL;
}

static bool read_ends(Reading *reading, const char *middle, const Formula **low,
                      const Formula **high) {
    *low = read_formula(reading);
    *high = *low && take_words(reading, middle) ? read_formula(reading) : NULL;
    return *high != NULL;
}

bool take_range(Reading *reading, const Formula **low, const Formula **high) {
    size_t start = reading->at;
    bool is_read = false;
    if (take_words(reading, "in|within? range of? [") || take_words(reading, "in|between [")) {
        is_read = read_ends(reading, ",", low, high) && take_sign(reading, "]");
    } else if (take_words(reading, "between")) {
        is_read = read_ends(reading, "and", low, high);
    } else if (take_words(reading, "in range from?") || take_words(reading, "from")) {
        is_read = read_ends(reading, "to|through", low, high);
    }
    reading->at = is_read ? reading->at : start;
    return is_read;
}
