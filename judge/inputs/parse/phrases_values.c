/* The phrases about single values and plain sequences: ranges, alphabets, order, repeats and
 * membership. */
#include <math.h>

#include "inputs/parse/phrase.h"

/* The options that a row can pass to its function, besides a Relation or a StringFormat. */
enum {
    STRICT = 1,
    DESCENDING = 2,
    REVERSED = 4,   /* with a Relation: the subject is on its right */
    OF_ITEMS = 1,   /* "nums has unique values", as opposed to "nums[i] is unique" */
    UNORDERED = 2,  /* of a pair: [a, b] repeats [b, a] */
    NEEDS_ONLY = 1, /* the phrase may need the word "only" to mean an alphabet */
    HIGHEST_EXPONENT = 62,
};

static bool is_in_range(LineParser *parser, const PhraseMatch *match) {
    return match_add_bounds(parser, match, match->subject->formula);
}

/* The option is the kind of field. */
static bool is_number(LineParser *parser, const PhraseMatch *match) {
    const Formula *subject = parser_resolve_leaf(parser, match->subject->formula);
    return subject && subject->kind == FORMULA_QUANTITY &&
           (int)subject->field->kind == match->option &&
           (!match->formula_count || is_in_range(parser, match));
}

/* Parses the rest of "S is a string of length N consisting of digits", in either order. */
static bool is_string(LineParser *parser, const PhraseMatch *match) {
    if (!match->sequence || match->sequence->kind != FIELD_STRING) {
        return false;
    }
    const Formula *length = parser_length_of(parser, match->subject->formula);
    for (bool is_read = true; is_read;) {
        PhraseMatch range = {0};
        if (parser_accept(parser, ",? of|with a? length of?")) {
            if (!parser_accept_range(parser, &range.formulas[0], &range.formulas[1])) {
                range.formulas[0] = parse_formula(parser);
            }
            is_read = range.formulas[1] ? match_add_bounds(parser, &range, length)
                                        : range.formulas[0] &&
                                              parser_add_comparison(parser, length, RELATION_EQUAL,
                                                                    range.formulas[0]);
        } else if (parser_accept(parser, ",? that? consisting|consist|composed? of")) {
            is_read = parse_value_list(parser, match->sequence, true);
        } else {
            return true;
        }
    }
    return false;
}

static bool has_values_in_range(LineParser *parser, const PhraseMatch *match) {
    return match->field &&
           match_add_bounds(parser, match,
                            formula_of_field(parser->arena, field_leaf(match->field)));
}

static bool compares(LineParser *parser, const PhraseMatch *match) {
    Relation relation = (Relation)(match->option & ~REVERSED);
    const Formula *other =
        match->formula_count ? match->formulas[0] : formula_number(parser->arena, 0);
    return match->option & REVERSED
               ? parser_add_comparison(parser, other, relation, match->subject->formula)
               : parser_add_comparison(parser, match->subject->formula, relation, other);
}

/* "The number of nodes is n" defines n, but "its length is prime" defines nothing. */
static bool equals(LineParser *parser, const PhraseMatch *match) {
    const Formula *other = match->formulas[0];
    return (other->kind == FORMULA_NAME && other->name.size <= 2 &&
            parser_define_by_equation(parser, other, match->subject->formula)) ||
           parser_add_comparison(parser, match->subject->formula, RELATION_EQUAL, other);
}

static bool is_not_empty(LineParser *parser, const PhraseMatch *match) {
    return match->sequence &&
           parser_add_comparison(parser, formula_number(parser->arena, 1), RELATION_AT_MOST,
                                 formula_quantity(parser->arena, match->sequence));
}

static bool is_multiple(LineParser *parser, const PhraseMatch *match) {
    Rule rule = {.kind = RULE_MULTIPLE, .field = match->subject->formula->field, .modulus = 2};
    rule.remainder = match->option;
    if (match->formula_count) {
        const Formula *modulus = match->formulas[0];
        const Formula *remainder = match->formulas[1];
        if (!formula_is_whole_number(modulus) ||
            (remainder && !formula_is_whole_number(remainder))) {
            return false;
        }
        rule.modulus = modulus->number;
        rule.remainder = remainder ? remainder->number : 0;
    }
    return match->subject->formula->kind == FORMULA_QUANTITY &&
           reference_is_plain(match->subject->formula) &&
           (rule.field->each || rule.field->kind == FIELD_INTEGER) && rule.remainder >= 0 &&
           rule.remainder < rule.modulus && parser_add_rule(parser, rule);
}

/* For a sum, or a divisor that is not a constant. The option is the remainder. */
static bool leaves_remainder(LineParser *parser, const PhraseMatch *match) {
    Arena *arena = parser->arena;
    const Formula *divisor = match->formula_count ? match->formulas[0] : formula_number(arena, 2);
    const Formula *remainder =
        formula_apply(arena, FORMULA_REMAINDER, match->subject->formula, divisor);
    return remainder && parser_add_comparison(parser, remainder, RELATION_EQUAL,
                                              formula_number(arena, match->option));
}

/* Parses the rest of "n == 2^x where 0 <= x <= 6", or of "n is a power of two". */
static bool is_power_of_two(LineParser *parser, const PhraseMatch *match) {
    PhraseMatch range = {.formulas = {formula_number(parser->arena, 0),
                                      formula_number(parser->arena, HIGHEST_EXPONENT)}};
    Conditions bounds = {0};
    if (parser_accept(parser, "x|k is?")) {
        parser_accept_range(parser, &range.formulas[0], &range.formulas[1]);
    } else if (!parser_at_end(parser) && parse_conditions(parser, &bounds) && bounds.count == 2 &&
               LIST_ALL(each, &bounds, each->relation == RELATION_AT_MOST)) {
        range = (PhraseMatch){.formulas = {bounds.items[0].left, bounds.items[1].right}};
    } else if (bounds.count) {
        return false;
    }
    Rule rule = {.kind = RULE_IN_SET, .field = match->subject->formula->field};
    for (int exponent = 0; exponent <= HIGHEST_EXPONENT; exponent++) {
        Number power = (Number)((uint64_t)1 << exponent);
        if (exponent >= range.formulas[0]->number && exponent <= range.formulas[1]->number) {
            LIST_PUSH(parser->arena, &rule.set, (Range){power, power});
        }
    }
    return match->subject->formula->kind == FORMULA_QUANTITY && rule.set.count &&
           formula_is_whole_number(range.formulas[0]) &&
           formula_is_whole_number(range.formulas[1]) && parser_add_rule(parser, rule);
}

/* "a, b and c are different", of values that occur once each. */
static bool differ(LineParser *parser, const PhraseMatch *match) {
    return match->subjects.count > 1 && match->field && !match->field->parent &&
           !match->subject->whole && (!match->sequence || match->sequence->kind == FIELD_STRING) &&
           LIST_ALL(other, &match->subjects,
                    other >= match->subject ||
                        parser_add_comparison(parser, other->formula, RELATION_UNEQUAL,
                                              match->subject->formula));
}

static bool is_unique(LineParser *parser, const PhraseMatch *match) {
    Rule rule = {.kind = RULE_DISTINCT, .field = match->field, .fields = match->subject->tuple};
    rule.spans_columns =
        rule.fields.count && rule.fields.items[0]->parent != rule.fields.items[1]->parent;
    rule.is_unordered = match->option == UNORDERED && rule.fields.count == 2;
    /* "u and v are distinct" probably means u != v, so it is refused. */
    bool is_unclear =
        match->subjects.count > 1 && !match->subject->whole && match->option != OF_ITEMS;
    if (!rule.field || is_unclear) {
        return false;
    }
    rule.group_depth = match->subject->whole ? match->subject->whole->depth : 0;
    if (match->sequence && !rule.fields.count &&
        (match->option == OF_ITEMS || field_last_wildcard(rule.field) < 0)) {
        rule.group_depth = rule.field->depth;
        rule.field = rule.field->each;
    }
    return field_last_wildcard(rule.field) >= rule.group_depth && rule.field->kind != FIELD_TREE &&
           parser_add_rule(parser, rule);
}

/* Parses the rest of `(u_i, v_i) != (u_j, v_j)`. With braces, the order in a pair does not count.
 */
static bool differs_from_other_tuples(LineParser *parser, const PhraseMatch *match) {
    PhraseMatch unique = *match;
    unique.option = text_is(parser_peek(parser, 0)->text, "{") ? UNORDERED : 0;
    Subjects others = {0};
    const InputFields *tuple = &match->subject->tuple;
    return tuple->count && parse_subjects(parser, &others) && others.count == 1 &&
           others.items[0].tuple.count == tuple->count &&
           LIST_ALL(field, tuple, *field == others.items[0].tuple.items[field - tuple->items]) &&
           is_unique(parser, &unique);
}

/* This waits for the phrases about graphs, in which two edges are equal in either direction. */
static bool has_no_repeats(LineParser *parser, const PhraseMatch *match) {
    return parser->reads_graphs && is_unique(parser, match);
}

static bool is_unique_in_range(LineParser *parser, const PhraseMatch *match) {
    return is_unique(parser, match) && has_values_in_range(parser, match);
}

static bool is_permutation(LineParser *parser, const PhraseMatch *match) {
    Arena *arena = parser->arena;
    const Formula *span =
        formula_apply(arena, FORMULA_SUBTRACT, match->formulas[1], match->formulas[0]);
    const Formula *count = formula_apply(arena, FORMULA_ADD, span, formula_number(arena, 1));
    PhraseMatch whole = *match;
    if (!match->sequence && match->field && match->field->depth == 1) {
        whole.field = whole.sequence = match->field->parent;
    }
    return count && whole.sequence && whole.sequence->each->kind == FIELD_INTEGER &&
           is_unique_in_range(parser, &whole) &&
           parser_add_comparison(parser, formula_quantity(arena, whole.sequence), RELATION_EQUAL,
                                 count);
}

static bool add_order(LineParser *parser, const PhraseMatch *match, InputField *field) {
    Rule rule = {.kind = RULE_ORDER, .field = field, .is_descending = match->option & DESCENDING};
    rule.relation = match->option & STRICT ? RELATION_LESS : RELATION_AT_MOST;
    return field_last_wildcard(field) >= 0 && parser_add_rule(parser, rule);
}

static bool is_sorted(LineParser *parser, const PhraseMatch *match) {
    InputField *field = match->field;
    if (field && match->formula_count) {
        const Formula *key = match->formulas[0];
        bool is_column = key->kind == FORMULA_QUANTITY && key->field->parent &&
                         key->field->parent == field->each && key->field != field->each->each;
        return is_column && !key->field->each && add_order(parser, match, key->field);
    }
    if (match->sequence && !match->subject->whole) {
        field = match->sequence->each;
    }
    /* The values of a grid or a tree have no one obvious order, so those are refused. */
    bool is_clear = field && field->parent && field->parent->kind < FIELD_LINKED &&
                    (!match->subject->whole ||
                     (match->subject->whole == field->parent && field->type.depth == 0));
    return is_clear && add_order(parser, match, field);
}

static bool is_search_tree(LineParser *parser, const PhraseMatch *match) {
    return match->sequence && match->sequence->kind == FIELD_TREE &&
           add_order(parser, match, match->sequence->each);
}

/* Returns the items of the one sequence that the rest of the clause names, or NULL. */
static InputField *parse_pool(LineParser *parser) {
    Subjects pools = {0};
    bool is_read = parse_subjects(parser, &pools) && pools.count == 1 &&
                   pools.items[0].formula->kind == FORMULA_SEQUENCE &&
                   reference_is_plain(pools.items[0].formula);
    return is_read ? pools.items[0].formula->field->each : NULL;
}

static bool is_in_array(LineParser *parser, const PhraseMatch *match) {
    InputField *pool = parse_pool(parser);
    Rule rule = {.kind = RULE_IN_ARRAY, .field = match->field};
    if (!rule.field || !pool) {
        return false;
    }
    /* A string of one letter is in another string. */
    if (rule.field->kind == FIELD_STRING && pool->kind == FIELD_CHAR &&
        match->option == NEEDS_ONLY) {
        rule.field = rule.field->each;
    }
    LIST_PUSH(parser->arena, &rule.fields, rule.field);
    LIST_PUSH(parser->arena, &rule.fields, pool);
    return pool->depth == 1 && pool->variable != rule.field->variable &&
           (pool->kind <= FIELD_CHAR || pool->kind == FIELD_STRING) &&
           pool->kind == rule.field->kind && parser_add_rule(parser, rule);
}

/* Parses the rest of "there is a node in the tree where Node.val == k". */
static bool is_a_node(LineParser *parser, const PhraseMatch *match) {
    const Formula *value = match->formulas[0];
    return value->kind == FORMULA_QUANTITY && !value->field->parent &&
           parser_add_own_line(
               &(LineParser){parser->arena, .constraints = parser->constraints},
               string_printf(parser->arena, "%s is in the tree", value->field->name),
               parser->line->text);
}

/* With the option, it may also be -1. */
static bool is_index(LineParser *parser, const PhraseMatch *match) {
    InputField *pool = parse_pool(parser);
    const Formula *index = match->subject->formula;
    return pool &&
           parser_add_comparison(parser, formula_number(parser->arena, -match->option),
                                 RELATION_AT_MOST, index) &&
           parser_add_comparison(parser, index, RELATION_LESS,
                                 formula_quantity(parser->arena, pool->parent));
}

static bool starts_with(LineParser *parser, const PhraseMatch *match) {
    Formula first = *match->subject->formula;
    return match->sequence && parser_step_into(parser, &first, 0) && is_not_empty(parser, match) &&
           parse_value_list(parser, first.field, false);
}

/* Parses the rest of "s contains each lowercase letter exactly once". */
static bool has_each_once(LineParser *parser, const PhraseMatch *match) {
    Rule rule = {.kind = RULE_IN_SET, .field = match->sequence ? match->sequence->each : NULL};
    return rule.field && parse_value_set(parser, rule.field, &rule.set) &&
           parser_accept(parser, "exactly once in? some? order?") &&
           parser_add_rule(parser, rule) && is_unique(parser, match) &&
           parser_add_length(parser, match->sequence,
                             ranges_count(&rule.set, (Range){-INFINITY, INFINITY}));
}

static bool is_not_in_array(LineParser *parser, const PhraseMatch *match) {
    InputField *pool = parse_pool(parser);
    return pool && match->field && !match->field->parent &&
           parser_add_comparison(parser, formula_of_field(parser->arena, pool), RELATION_UNEQUAL,
                                 match->subject->formula);
}

static bool lacks(LineParser *parser, const PhraseMatch *match) {
    Formula item = *match->subject->formula;
    return match->sequence && parser_step_into(parser, &item, WILDCARD) &&
           parser_add_comparison(parser, formula_new(parser->arena, item), RELATION_UNEQUAL,
                                 match->formulas[0]);
}

static bool has_format(LineParser *parser, const PhraseMatch *match) {
    if (!match->sequence) {
        return false;
    }
    Rule rule = {
        .kind = RULE_FORMAT, .field = field_leaf(match->sequence), .format = match->option};
    bool is_digits = rule.format == NO_LEADING_ZERO && rule.field->kind == FIELD_INTEGER &&
                     rule.field->parent->kind < FIELD_LINKED;
    return (is_digits || rule.field->kind == FIELD_CHAR) && parser_add_rule(parser, rule);
}

static bool string_has_format(LineParser *parser, const PhraseMatch *match) {
    PhraseMatch string = *match;
    string.sequence = match_subject_of_kind(parser, match, FIELD_STRING);
    return has_format(parser, &string);
}

static bool has_no_leading_zero(LineParser *parser, const PhraseMatch *match) {
    parser_accept(parser, ",? except for? number? zero|0 itself?");
    return has_format(parser, match);
}

static bool has_a_word(LineParser *parser, const PhraseMatch *match) {
    return has_format(parser, match) && match->sequence->each->kind == FIELD_CHAR &&
           is_not_empty(parser, match);
}

static bool is_one_of(LineParser *parser, const PhraseMatch *match) {
    const Formula *subject = match->subject->formula;
    if (match->field && !parser->conditions.count) {
        return parse_value_list(parser, match->field, false);
    }
    Ranges set;
    return subject->kind == FORMULA_QUANTITY && parse_value_set(parser, subject->field, &set) &&
           parser_add_general(parser, formula_member(parser->arena, subject, set), RELATION_EQUAL,
                              formula_number(parser->arena, 1));
}

/* Without "only", "s contains 'a'" does not give an alphabet, but "s contains digits" does. */
static bool consists_of(LineParser *parser, const PhraseMatch *match) {
    const LineToken *next = parser_peek(parser, 0);
    bool is_class = next->kind == LINE_WORD && !text_is(next->text, "a") &&
                    parser_peek(parser, 1)->kind != LINE_QUOTE;
    return match->field &&
           (match->option != NEEDS_ONLY || parser->line->tokens.says_only || is_class) &&
           parse_value_list(parser, match->field, true);
}

static bool consists_of_unique(LineParser *parser, const PhraseMatch *match) {
    return match->sequence && is_unique(parser, match) &&
           parse_value_list(parser, match->sequence, true);
}

/* "s and t are lowercase letters" is about their characters, unlike "s is a letter". */
static bool are_characters(LineParser *parser, const PhraseMatch *match) {
    bool is_plural = text_ends_with(parser_peek(parser, 0)->text, "s") ||
                     text_ends_with(parser_peek(parser, 1)->text, "s");
    return is_plural && parser_peek(parser, 0)->kind == LINE_WORD && consists_of(parser, match);
}

/* With several subjects, each is as long as the first. With one, its rows have equal lengths. */
static bool have_one_length(LineParser *parser, const PhraseMatch *match) {
    const Subject *first = match->subjects.items;
    InputField *field = match->sequence;
    bool has_several = match->subjects.count > 1;
    if (!field || (has_several && field->depth)) {
        return false;
    }
    Formula own = {.kind = FORMULA_QUANTITY, .field = field, .letters = "i"};
    Formula other = {.kind = FORMULA_QUANTITY, .field = first->formula->field, .letters = "j"};
    if (!has_several && !field->depth) {
        own.field = other.field = field->each;
    }
    return (has_several && match->subject == first) ||
           (own.field->each &&
            parser_add_comparison(parser, formula_new(parser->arena, own), RELATION_EQUAL,
                                  formula_new(parser->arena, other)));
}

#define HAS_UNIQUE                                                                                 \
    "contain|consist|have of? a? list? of? unique node? value|integer|element|number|character"
#define SORTED "is? sorted? in? a?"
#define ORDER " order|array|sequence?"

/* What can be said about a subject. The first row that matches is used. */
static const Phrase predicates[] = {
    {"is? a? valid? integer $R", is_number, FIELD_INTEGER},
    {"is? a? real|decimal number $R", is_number, FIELD_REAL},
    {"is a? real|decimal number", is_number, FIELD_REAL},
    {"is a? string", is_string, 0},
    {"is? $R", is_in_range, 0},
    {"is integer", is_number, FIELD_INTEGER},
    {"will? have|contain node? value|integer|element $R", has_values_in_range, 0},
    {"is? at most $E", compares, RELATION_AT_MOST},
    {"no exceed $E", compares, RELATION_AT_MOST},
    {"is? less than or equal to $E", compares, RELATION_AT_MOST},
    {"is? less than $E", compares, RELATION_LESS},
    {"is? at least $E", compares, RELATION_AT_MOST | REVERSED},
    {"is? greater than or equal to $E", compares, RELATION_AT_MOST | REVERSED},
    {"is? greater than $E", compares, RELATION_LESS | REVERSED},
    {"is? a? positive integer?", compares, RELATION_LESS | REVERSED},
    {"is? a? non negative integer?", compares, RELATION_AT_MOST | REVERSED},
    {"is? not|non zero", compares, RELATION_UNEQUAL},
    {"is? not|non empty", is_not_empty, 0},
    {"is? even integer|number?", is_multiple, 0},
    {"is? odd integer|number?", is_multiple, 1},
    {"is? a multiple of $E", is_multiple, 0},
    {"is? divisible by $E", is_multiple, 0},
    {"% $E == $E", is_multiple, 0},
    {"is even", leaves_remainder, 0},
    {"is odd", leaves_remainder, 1},
    {"is? divisible by $E", leaves_remainder, 0},
    {"is a power of two|2", is_power_of_two, 0},
    {"== 2 ^ x|k where", is_power_of_two, 0},
    {"is|have two? unique value|node?", differ, 0},
    {"is not equal", differ, 0},
    {"is? unique", is_unique, 0},
    {"occur|appear at most one|once time? in? input?", is_unique, 0},
    {"!=", differs_from_other_tuples, 0},
    {"consist of unique", consists_of_unique, OF_ITEMS},
    {"will? " HAS_UNIQUE " $R", is_unique_in_range, OF_ITEMS},
    {"will? " HAS_UNIQUE, is_unique, OF_ITEMS},
    {"contain|have no duplicate value|element|point|character?", is_unique, OF_ITEMS},
    {"no contain|have any? duplicate value|element|character?", is_unique, OF_ITEMS},
    {"is a permutation of integer|number? $R", is_permutation, OF_ITEMS},
    {"form a strictly ascending sequence", is_sorted, STRICT},
    {SORTED " strictly ascending" ORDER, is_sorted, STRICT},
    {SORTED " strictly descending" ORDER, is_sorted, STRICT | DESCENDING},
    {SORTED " ascending|nondecreasing" ORDER, is_sorted, 0},
    {SORTED " descending|nonincreasing" ORDER, is_sorted, DESCENDING},
    {"is? sorted by $E in ascending|nondecreasing order", is_sorted, 0},
    {"is? sorted", is_sorted, 0},
    {"is a? valid? bst", is_search_tree, STRICT},
    {"is? also? appear|exist|occur? in", is_in_array, 0},
    {"occur|appear at least once in", is_in_array, NEEDS_ONLY},
    {"is a? value|integer|node|element in|from|of", is_in_array, 0},
    {"is value of one of node in", is_in_array, 0},
    {"is one of", is_in_array, 0},
    {"is? no|not be|exist|appear|occur? in", is_not_in_array, 0},
    {"is not", is_not_in_array, 0},
    {"no contain $E", lacks, 0},
    {"is a valid index in|of", is_index, false},
    {"is - 1 or a valid index in|of", is_index, true},
    {"start|begin with", starts_with, 0},
    {"contain each", has_each_once, OF_ITEMS},
    {"its? element|value is unique", is_unique, OF_ITEMS},
    {"represent a number that no have leading zero", has_no_leading_zero, NO_LEADING_ZERO},
    {"have|contain no two? consecutive space", has_format, NO_DOUBLE_SPACE},
    {"no have|contain any? leading zero|0", has_no_leading_zero, NO_LEADING_ZERO},
    {"have|contain no leading zero|0", has_no_leading_zero, NO_LEADING_ZERO},
    {"no have|contain any? leading or trailing space", has_format, NO_OUTER_SPACE},
    {"have|contain no leading or trailing space", has_format, NO_OUTER_SPACE},
    {"contain|have at least one word", has_a_word, NOT_BLANK},
    {"have|is of? same length", have_one_length, 0},
    {"will? is? consist|consisting|composed|made up? of of?", consists_of, 0},
    {"will? contain|have", consists_of, NEEDS_ONLY},
    {"is", are_characters, 0},
    {"is|== equal? to?", is_one_of, 0},
    {"is not equal to $E", compares, RELATION_UNEQUAL},
    {"is|equal equal? to? $E", equals, 0},
    {0},
};

/* Sentences that do not start with their subject. */
static const Phrase sentences[] = {
    {"there is no duplicate|multiple $S", has_no_repeats, 0},
    {"there is no duplicate value|element? in|on $S", is_unique, OF_ITEMS},
    {"there is no leading or trailing space in $S", has_format, NO_OUTER_SPACE},
    {"there is no leading or trailing space", string_has_format, NO_OUTER_SPACE},
    {"there is one space between 2|two word", string_has_format, NO_DOUBLE_SPACE},
    {"there is|exist a|some node in tree where node . val == $E", is_a_node, 0},
    {"value of node of $S is unique", is_unique, OF_ITEMS},
    {"there is at least one word in $S", has_a_word, NOT_BLANK},
    {"word|token in|of $S is separated by a? single space", has_format, NO_DOUBLE_SPACE},
    {"number represented by $S no have|contain any? leading zero", has_no_leading_zero,
     NO_LEADING_ZERO},
    {0},
};

const PhraseTables value_phrases = {predicates, sentences};
