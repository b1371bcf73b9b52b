/* The two kinds of noun phrase in a sentence. The first half of this file parses subjects: "s and
 * t", "all the integers of nums", "the pairs (u, v)". The second half parses lists of values: "0 or
 * 1", "'L', 'R' or '.'", "lowercase English letters, digits and spaces". */
#include <math.h>
#include <string.h>

#include "base/unicode.h"
#include "inputs/parse/line_parser.h"

/* What the noun in "the ... of X" selects from X. */
typedef enum NounPart {
    PART_VALUE,   /* a number or a string, however deep */
    PART_ELEMENT, /* like PART_VALUE, but in an array of tuples it is the tuple */
    PART_STRING,
    PART_CHARACTER,
    PART_ROW,
} NounPart;

static const struct {
    const char *pattern;
    NounPart part;
} nouns[] = {
    {"integer|number", PART_VALUE},
    {"value|element|entry|entries", PART_ELEMENT},
    {"string|word", PART_STRING},
    {"character|letter", PART_CHARACTER},
    {"pair|point|row|array|tuple|interval|edge|list", PART_ROW},
};

/* Returns NULL if the sequence has no such parts. */
static InputField *find_part(InputField *sequence, NounPart part) {
    InputField *leaf = field_leaf(sequence);
    InputField *string =
        leaf->parent->kind == FIELD_STRING && leaf->parent != sequence ? leaf->parent : 0;
    switch (part) {
    case PART_VALUE:
        return string ? string : leaf;
    case PART_STRING:
        return string;
    case PART_CHARACTER:
        return leaf->kind == FIELD_CHAR ? leaf : NULL;
    default:
        return sequence->each->each ? sequence->each : NULL;
    }
}

/* Whether it is an array of rows such as [x, y], and not a grid or rows of varying length. */
static bool holds_tuples(const LineParser *parser, const InputField *sequence) {
    if (sequence->type.depth != 2 || sequence->columns.count) {
        return false;
    }
    const InputField *row = sequence->each;
    return parser_row_width(parser, row) > 0 ||
           !LIST_ANY(rule, &parser->constraints->rules,
                     rule->field == row || rule->field == row->each);
}

static bool add_parts(LineParser *parser, Subjects *subjects, InputField *sequence, NounPart part) {
    if (part == PART_ELEMENT) {
        part = holds_tuples(parser, sequence) ? PART_ROW : PART_VALUE;
    }
    InputField *field = sequence->each ? find_part(sequence, part) : NULL;
    if (field) {
        Subject subject = {.formula = formula_of_field(parser->arena, field), .whole = sequence};
        LIST_PUSH(parser->arena, subjects, subject);
    }
    return field != NULL;
}

static bool parse_sequences(LineParser *parser, Formulas *sequences) {
    size_t start = parser->at;
    bool is_unnamed = !parser_look_up(parser, parser_peek(parser, 0)->text) &&
                      !parser_look_up(parser, parser_peek(parser, 1)->text);
    if (is_unnamed && parser_accept(parser, "input? string")) {
        return parser_all_sequences(parser, sequences, FIELD_STRING, FIELD_STRING);
    }
    if (is_unnamed && parser_accept(parser, "array")) {
        return parser_all_sequences(parser, sequences, FIELD_ARRAY, FIELD_ARRAY) &&
               sequences->count == 1;
    }
    parser_accept(parser, "array|string|matrix|list");
    const Formula *named = parse_reference(parser);
    if (!named || named->kind != FORMULA_SEQUENCE) {
        parser->at = start;
        named = parse_reference(parser);
    }
    if (named && named->kind == FORMULA_SEQUENCE && reference_is_plain(named)) {
        parser_accept(parser, "array");
        LIST_PUSH(parser->arena, sequences, named);
        return true;
    }
    parser->at = start;
    return parse_node_sequences(parser, sequences);
}

static bool parse_parts(LineParser *parser, Subjects *subjects, NounPart part) {
    Formulas sequences = {0};
    size_t end = parser->at;
    while (parse_sequences(parser, &sequences)) {
        end = parser->at;
        if (!parser_accept_separator(parser)) {
            break;
        }
    }
    parser->at = end;
    return sequences.count > 0 &&
           LIST_ALL(sequence, &sequences, add_parts(parser, subjects, (*sequence)->field, part));
}

/* Whether two fields are columns of one row, or items of two arrays at one index. */
static bool are_side_by_side(const InputField *a, const InputField *b) {
    return a->parent == b->parent
               ? a != a->parent->each && b != b->parent->each
               : a->depth == 1 && b->depth == 1 && a == a->parent->each && b == b->parent->each;
}

static bool parse_tuple(LineParser *parser, Subjects *subjects) {
    Subject subject = {0};
    do {
        const Formula *member = parse_reference(parser);
        if (!member || !member->field || !reference_is_plain(member) || !member->field->parent ||
            (subject.formula && !are_side_by_side(subject.formula->field, member->field))) {
            return false;
        }
        subject.formula = subject.formula ? subject.formula : member;
        LIST_PUSH(parser->arena, &subject.tuple, member->field);
    } while (parser_accept(parser, ","));
    subject.tuple.count = subject.tuple.count > 1 ? subject.tuple.count : 0;
    LIST_PUSH(parser->arena, subjects, subject);
    return parser_accept(parser, ")|]|}");
}

static bool is_name_ahead(const LineParser *parser, size_t ahead) {
    const LineToken *token = parser_peek(parser, ahead);
    return token->kind == LINE_WORD &&
           (parser_look_up(parser, token->text) || text_is(text_of(token->word), "node"));
}

static bool parse_plain_subject(LineParser *parser, Formulas *terms) {
    size_t start = parser->at;
    if (!is_name_ahead(parser, 0) && parser_accept(parser, "input? string") &&
        !is_name_ahead(parser, 0)) {
        return parser_all_sequences(parser, terms, FIELD_STRING, FIELD_STRING);
    }
    parser->at = start;
    /* Skip the "values" of "the values x_i". */
    if (is_name_ahead(parser, 1)) {
        parser_accept(parser, "value|pair|string|array|list|integer|point|position|argument");
    }
    /* "Each node has a unique value" is a statement about the tree. */
    if (!parser_look_up(parser, parser_peek(parser, 0)->text) &&
        text_is_one_of(text_of(parser_peek(parser, 1)->word), "have will") &&
        parser_accept(parser, "node")) {
        return parser_all_sequences(parser, terms, FIELD_LIST, FIELD_TREE);
    }
    size_t count = terms->count;
    size_t noun = parser->at;
    if (!is_name_ahead(parser, 0) && parse_node_sequences(parser, terms)) {
        parser_accept(parser, "in input");
        if (parser_accept(parser, "rooted at")) {
            parse_reference(parser);
        }
        return true;
    }
    terms->count = count;
    parser->at = noun;
    return parse_term(parser, terms);
}

static bool parse_subject(LineParser *parser, Subjects *subjects) {
    parser_accept(parser, "each? of?");
    size_t start = parser->at;
    size_t count = subjects->count;
    /* A parameter may be named "nodes". */
    bool counts_nodes = parser_accept(parser, "number of node in");
    parser->at = start;
    FOR_EACH_ROW(noun, nouns) {
        if (!counts_nodes && parser_accept(parser, noun->pattern) &&
            parser_accept(parser, "of|in") && parse_parts(parser, subjects, noun->part)) {
            return true;
        }
        parser->at = start;
        subjects->count = count;
    }
    if (parser_accept(parser, "pair|tuple|point|edge? (|[|{")) {
        return parse_tuple(parser, subjects);
    }
    Formulas terms = {0};
    bool is_read = parse_plain_subject(parser, &terms);
    FOR_EACH(term, &terms) {
        LIST_PUSH(parser->arena, subjects, (Subject){.formula = *term});
    }
    /* Skip the "time" of "each arrival_i time". */
    if (is_read && !is_name_ahead(parser, 0)) {
        parser_accept(parser, "time|name|node|location");
    }
    return is_read;
}

bool parse_subjects(LineParser *parser, Subjects *subjects) {
    do {
        if (!parse_subject(parser, subjects)) {
            return false;
        }
    } while (parser_accept_separator(parser));
    return true;
}

typedef struct CharacterClass {
    const char *pattern;
    const char *ranges; /* pairs of first and last characters; "" if a list must follow */
} CharacterClass;

/* A class that is directly followed by characters, as in "digits '0' and '1'", means only those. */
static const CharacterClass classes[] = {
    {"lowercase|lower and|or? uppercase letter|character", "azAZ"},
    {"uppercase|upper and|or? lowercase letter|character", "azAZ"},
    {"letter ( lowercase and|or uppercase )", "azAZ"},
    {"letter ( uppercase and|or lowercase )", "azAZ"},
    {"lowercase letter|character", "az"},
    {"uppercase|capital letter|character", "AZ"},
    {"letter", "azAZ"},
    {"alphanumeric character", "azAZ09"},
    {"digit", "09"},
    {"space character?", "  "},
    {"printable ascii? character", " ~"},
    {"any? possible|valid? ascii character", "\x01\x7f"},
    {"symbol", "!/:@[`{~"},
    {"parentheses", "()"},
    {"round bracket", "()"},
    {"square bracket", "[[]]"},
    {"curly bracket", "{{}}"},
    {"following? character|operator|bracket|dash|dashes|dot|period|slash|comma|plus|minus|hash",
     ""},
    {"exclamation|question mark", ""},
    {"integer|number|value", ""},
};

typedef struct ValueList {
    LineParser *parser;
    const InputField *field; /* the field whose values are listed */
    bool are_characters;
    Ranges set;
    LIST_OF(InputValue) words; /* every quotation in the list */
    bool has_unquoted;         /* the list has a class, a range or a number */
} ValueList;

/* Converts a constant to a value of the field. Statements are loose about whether the digit 1 has
 * quotes, so a digit may be written either way. */
static bool convert_constant(const ValueList *list, const Formula *constant, Number *converted) {
    if (!constant || constant->kind != FORMULA_NUMBER) {
        return false;
    }
    Number value = constant->number - (constant->is_character ? '0' : 0);
    *converted = value + (list->are_characters ? '0' : 0);
    return value == floorl(value) &&
           (constant->is_character == list->are_characters || (value >= 0 && value <= 9));
}

static bool add_range(ValueList *list, const Formula *low, const Formula *high) {
    Range range;
    if (!convert_constant(list, low, &range.low) || !convert_constant(list, high, &range.high)) {
        return false;
    }
    LIST_PUSH(list->parser->arena, &list->set, range);
    list->has_unquoted |= low != high || !low->is_character;
    return !range_is_empty(range);
}

static const Formula *parse_single(ValueList *list) {
    LineParser *parser = list->parser;
    const LineToken *next = parser_peek(parser, 0);
    bool starts_range = next->kind == LINE_NUMBER && text_is(parser_peek(parser, 1)->text, "-");
    if (!(list->are_characters || starts_range) || next->kind == LINE_END) {
        return parse_formula(parser);
    }
    /* Some statements set a character in code type, and not in quotes. */
    bool is_bare = list->are_characters && next->text.size == 1 && next->kind != LINE_NUMBER &&
                   next->kind != LINE_QUOTE && !parser_look_up(parser, next->text) &&
                   *next->text.data != ',';
    if (is_bare) {
        parser->at++;
        return formula_new(parser->arena,
                           (Formula){*next->text.data, FORMULA_NUMBER, .is_character = true});
    }
    /* Only one token is parsed, because `0-9` is a range and not a subtraction. */
    size_t end = parser->end;
    parser->end = parser->at + 1;
    const Formula *single = parse_formula(parser);
    parser->end = end;
    return single;
}

/* A quotation of several characters is one word for a string, and otherwise a list of characters.
 * `is_announced` says that a word such as "characters" came before it. */
static bool parse_long_quote(ValueList *list, bool is_announced) {
    LineParser *parser = list->parser;
    const LineToken *quote = parser_peek(parser, 0);
    InputValue word = value_string(parser->arena, quote->text);
    parser->at++;
    if (list->field->kind == FIELD_STRING) {
        LIST_PUSH(parser->arena, &list->words, word);
        return true;
    }
    FOR_EACH(character, &word) {
        LIST_PUSH(parser->arena, &list->set, (Range){character->number, character->number});
    }
    return list->are_characters && !strchr(text_copy(parser->arena, quote->text), '\\') &&
           (is_announced || !quote->is_double_quoted);
}

static bool parse_literal(ValueList *list, bool is_announced) {
    LineParser *parser = list->parser;
    const LineToken *next = parser_peek(parser, 0);
    const Formula *low;
    const Formula *high;
    if (parser_accept_range(parser, &low, &high)) {
        return add_range(list, low, high);
    }
    if (next->kind == LINE_QUOTE && utf8_length(next->text) > 1) {
        return parse_long_quote(list, is_announced);
    }
    if (next->kind == LINE_QUOTE) {
        LIST_PUSH(parser->arena, &list->words, value_string(parser->arena, next->text));
    }
    low = parse_single(list);
    high = parser_accept(parser, "-|to|through") ? parse_single(list) : low;
    parser_accept(parser, "character|letter|digit");
    return add_range(list, low, high);
}

static bool accept_or(LineParser *parser) {
    return parser_accept(parser, ",? and|or ,?") || parser_accept(parser, ",");
}

static bool parse_literals(ValueList *list, bool is_announced) {
    LineParser *parser = list->parser;
    if (!parser_accept(parser, "from|in? set? (|[|{")) {
        return parse_literal(list, is_announced);
    }
    const LineToken *opener = &parser->line->tokens.items[parser->at - 1];
    do {
        if (!parse_literal(list, is_announced)) {
            return false;
        }
    } while (accept_or(parser));
    return parser_accept_closer(parser, opener);
}

static bool accept_literals(ValueList *list, bool is_announced) {
    ValueList before = *list;
    size_t start = list->parser->at;
    if (parse_literals(list, is_announced)) {
        return true;
    }
    list->set.count = before.set.count;
    list->words.count = before.words.count;
    list->has_unquoted = before.has_unquoted;
    list->parser->at = start;
    return false;
}

static bool accept_member(ValueList *list) {
    LineParser *parser = list->parser;
    if (!text_is_one_of(text_of(parser_peek(parser, 1)->word), ", and or") &&
        parser->at + 1 < parser->end) {
        parser_accept(parser, "a");
    }
    parser_accept(parser, "one of?");
    const CharacterClass *class = ROW_FIND(row, classes, parser_accept(parser, row->pattern));
    if (!class) {
        return accept_literals(list, false);
    }
    parser_accept(parser, ":");
    if (!*class->ranges && parser_peek(parser, 1)->kind == LINE_QUOTE) {
        parser_accept(parser, "in");
    }
    if (accept_literals(list, true)) {
        return true;
    }
    for (const char *ends = class->ranges; *ends; ends += 2) {
        LIST_PUSH(parser->arena, &list->set, (Range){ends[0], ends[1]});
    }
    list->has_unquoted = true;
    return list->are_characters && *class->ranges;
}

static bool parse_members(ValueList *list) {
    LineParser *parser = list->parser;
    if (!accept_member(list)) {
        return false;
    }
    for (size_t end = parser->at; accept_or(parser); end = parser->at) {
        size_t count = list->set.count;
        if (!accept_member(list)) {
            list->set.count = count;
            parser->at = end;
            break;
        }
    }
    return true;
}

static bool add_member_rule(ValueList *list, InputField *field) {
    ranges_normalize(&list->set);
    return parser_add_rule(list->parser,
                           (Rule){.kind = RULE_IN_SET, .field = field, .set = list->set});
}

/* A string that "is" one of the values is either one of some words, or a single character. */
static bool add_string_rules(ValueList *list, InputField *field) {
    LineParser *parser = list->parser;
    if (LIST_ALL(word, &list->words, word->count <= 1)) {
        return add_member_rule(list, field->each) && parser_add_length(parser, field, 1);
    }
    InputValue words = {.items = list->words.items};
    value_truncate(&words, list->words.count);
    list->set = (Ranges){0};
    FOR_EACH(word, &words) {
        LIST_PUSH(parser->arena, &list->set, (Range){word->number, word->number});
    }
    return !list->has_unquoted &&
           parser_add_rule(parser, (Rule){.kind = RULE_IN_WORDS, .field = field, .words = words}) &&
           add_member_rule(list, field);
}

bool parse_value_set(LineParser *parser, const InputField *field, Ranges *set) {
    ValueList list = {
        .parser = parser, .field = field, .are_characters = field->kind == FIELD_CHAR};
    bool is_read = (list.are_characters || field->kind == FIELD_INTEGER) && parse_members(&list);
    ranges_normalize(&list.set);
    *set = list.set;
    return is_read;
}

bool parse_value_list(LineParser *parser, InputField *field, bool is_alphabet) {
    if (is_alphabet && !field->each && (!field->parent || field->is_subscripted)) {
        return false;
    }
    field = is_alphabet ? field_leaf(field) : field;
    ValueList list = {.parser = parser, .field = field};
    list.are_characters = field->kind == FIELD_CHAR || field->kind == FIELD_STRING;
    if (!(list.are_characters || field->kind == FIELD_INTEGER) || !parse_members(&list)) {
        return false;
    }
    return field->kind == FIELD_STRING ? add_string_rules(&list, field)
                                       : add_member_rule(&list, field);
}
