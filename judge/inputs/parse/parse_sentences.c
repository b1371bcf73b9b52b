/* Parses constraints that are written in words. The two tables in the middle of this file pair each
 * phrase with the function that adds its rules; those functions come first, and the matcher last.
 * To understand a new wording, add a row. A row's pattern is one for parser_accept, and may also
 * contain:
 *
 *     $E  a formula      $R  a range, as two formulas      $S  subjects      $M  methods */
#include <math.h>

#include "inputs/parse/line_parser.h"

/* The options that a row can pass to its function, besides a Relation or a StringFormat. */
enum {
    STRICT = 1,
    DESCENDING = 2,
    REVERSED = 4,    /* with a Relation: the subject is on its right */
    OF_ITEMS = 1,    /* "nums has unique values", as opposed to "nums[i] is unique" */
    EACH_METHOD = 1, /* the limit applies to each method, and not to all together */
    NEEDS_ONLY = 1,  /* the phrase may need the word "only" to mean an alphabet */
};

enum {
    MOST_CALLS = 1000000000
};

/* What the placeholders of a pattern matched. */
typedef struct PhraseMatch {
    LineParser *parser;
    const Formula *formulas[2];
    size_t formula_count;
    Subjects subjects;
    uint64_t methods;
    int option;
} PhraseMatch;

typedef struct Phrase {
    const char *pattern; /* NULL ends a table */
    /* Adds the rules for one subject. It may parse on from the end of the pattern. */
    bool (*add_rules)(const PhraseMatch *match, const Subject *subject);
    int option;
} Phrase;

static bool is_sequence(const Subject *subject) {
    return subject->formula->kind == FORMULA_SEQUENCE;
}

/* The field that the subject names. Returns NULL for arithmetic, and for a length unless
 * `may_be_length`. */
static InputField *field_of(const Subject *subject, bool may_be_length) {
    const Formula *formula = subject->formula;
    bool is_quantity = formula->kind == FORMULA_QUANTITY;
    return is_sequence(subject) || (is_quantity && (may_be_length || !formula->field->each))
               ? formula->field
               : NULL;
}

static bool is_whole_number(const Formula *formula) {
    return formula->kind == FORMULA_NUMBER && formula->number == floorl(formula->number);
}

static bool is_in_range(const PhraseMatch *match, const Subject *subject) {
    return parser_add_comparison(match->parser, match->formulas[0], RELATION_AT_MOST,
                                 subject->formula) &&
           parser_add_comparison(match->parser, subject->formula, RELATION_AT_MOST,
                                 match->formulas[1]);
}

static bool is_integer(const PhraseMatch *match, const Subject *subject) {
    const InputField *field = field_of(subject, false);
    return field && field->kind == FIELD_INTEGER &&
           (!match->formula_count || is_in_range(match, subject));
}

static bool has_values_in_range(const PhraseMatch *match, const Subject *subject) {
    InputField *field = field_of(subject, false);
    if (!field) {
        return false;
    }
    Subject values = {.formula = formula_of_field(match->parser->arena, field_leaf(field))};
    return is_in_range(match, &values);
}

static bool compares(const PhraseMatch *match, const Subject *subject) {
    Relation relation = (Relation)(match->option & ~REVERSED);
    const Formula *other =
        match->formula_count ? match->formulas[0] : formula_number(match->parser->arena, 0);
    return match->option & REVERSED
               ? parser_add_comparison(match->parser, other, relation, subject->formula)
               : parser_add_comparison(match->parser, subject->formula, relation, other);
}

/* "The number of nodes is n" defines n, but "its length is prime" defines nothing. */
static bool equals(const PhraseMatch *match, const Subject *subject) {
    const Formula *other = match->formulas[0];
    return (other->kind == FORMULA_NAME && other->name.size <= 2 &&
            parser_define_by_equation(match->parser, other, subject->formula)) ||
           parser_add_comparison(match->parser, subject->formula, RELATION_EQUAL, other);
}

static bool is_not_empty(const PhraseMatch *match, const Subject *subject) {
    Arena *arena = match->parser->arena;
    return is_sequence(subject) &&
           parser_add_comparison(match->parser, formula_number(arena, 1), RELATION_AT_MOST,
                                 formula_quantity(arena, subject->formula->field));
}

static bool is_multiple(const PhraseMatch *match, const Subject *subject) {
    Rule rule = {.kind = RULE_MULTIPLE, .field = field_of(subject, true), .modulus = 2};
    rule.remainder = match->option;
    if (match->formula_count) {
        const Formula *modulus = match->formulas[0];
        const Formula *remainder = match->formulas[1];
        if (!is_whole_number(modulus) || (remainder && !is_whole_number(remainder))) {
            return false;
        }
        rule.modulus = modulus->number;
        rule.remainder = remainder ? remainder->number : 0;
    }
    return rule.field && !is_sequence(subject) &&
           (rule.field->each || rule.field->kind == FIELD_INTEGER) && rule.remainder >= 0 &&
           rule.remainder < rule.modulus && parser_add_rule(match->parser, rule);
}

static bool is_unique(const PhraseMatch *match, const Subject *subject) {
    Rule rule = {
        .kind = RULE_DISTINCT, .field = field_of(subject, false), .fields = subject->tuple};
    /* "u and v are distinct" probably means u != v, so it is refused. */
    bool is_unclear = match->subjects.count > 1 && !subject->whole && match->option != OF_ITEMS;
    if (!rule.field || is_unclear) {
        return false;
    }
    rule.group_depth = subject->whole ? subject->whole->depth : 0;
    if (is_sequence(subject) &&
        (match->option == OF_ITEMS || field_last_wildcard(rule.field) < 0)) {
        rule.group_depth = rule.field->depth;
        rule.field = rule.field->each;
    }
    return field_last_wildcard(rule.field) >= rule.group_depth && rule.field->kind != FIELD_TREE &&
           parser_add_rule(match->parser, rule);
}

static bool is_unique_in_range(const PhraseMatch *match, const Subject *subject) {
    return is_unique(match, subject) && has_values_in_range(match, subject);
}

static bool is_permutation(const PhraseMatch *match, const Subject *subject) {
    Arena *arena = match->parser->arena;
    if (!is_sequence(subject) || subject->formula->field->each->kind != FIELD_INTEGER) {
        return false;
    }
    const Formula *span =
        formula_apply(arena, FORMULA_SUBTRACT, match->formulas[1], match->formulas[0]);
    const Formula *count = formula_apply(arena, FORMULA_ADD, span, formula_number(arena, 1));
    const Formula *length = formula_quantity(arena, subject->formula->field);
    return count && is_unique_in_range(match, subject) &&
           parser_add_comparison(match->parser, length, RELATION_EQUAL, count);
}

static bool add_order(const PhraseMatch *match, InputField *field) {
    Rule rule = {.kind = RULE_ORDER, .field = field, .is_descending = match->option & DESCENDING};
    rule.relation = match->option & STRICT ? RELATION_LESS : RELATION_AT_MOST;
    return field && field_last_wildcard(field) >= 0 && parser_add_rule(match->parser, rule);
}

static bool is_sorted(const PhraseMatch *match, const Subject *subject) {
    InputField *field = field_of(subject, false);
    if (field && match->formula_count) {
        const Formula *key = match->formulas[0];
        bool is_column = key->kind == FORMULA_QUANTITY && key->field->parent &&
                         key->field->parent == field->each && key->field != field->each->each;
        return is_column && !key->field->each && add_order(match, key->field);
    }
    if (field && is_sequence(subject) && !subject->whole) {
        field = field->each;
    }
    /* The values of a grid or a tree have no one obvious order, so those are refused. */
    bool is_clear =
        field && field->parent && field->parent->kind != FIELD_TREE &&
        (!subject->whole || (subject->whole == field->parent && field->type.depth == 0));
    return is_clear && add_order(match, field);
}

static bool is_search_tree(const PhraseMatch *match, const Subject *subject) {
    return is_sequence(subject) && subject->formula->field->kind == FIELD_TREE &&
           add_order(match, subject->formula->field->each);
}

static bool is_in_array(const PhraseMatch *match, const Subject *subject) {
    LineParser *parser = match->parser;
    Subjects pools = {0};
    Rule rule = {.kind = RULE_IN_ARRAY, .field = field_of(subject, false)};
    if (!rule.field || parser->constraints->is_design || !parse_subjects(parser, &pools) ||
        pools.count != 1 || !is_sequence(pools.items)) {
        return false;
    }
    InputField *pool = pools.items[0].formula->field->each;
    LIST_PUSH(parser->arena, &rule.fields, rule.field);
    LIST_PUSH(parser->arena, &rule.fields, pool);
    return pool->depth == 1 && pool->variable != rule.field->variable && !pool->each &&
           pool->kind == rule.field->kind && parser_add_rule(parser, rule);
}

static bool has_format(const PhraseMatch *match, const Subject *subject) {
    InputField *field = field_of(subject, false);
    if (!field || !field->each) {
        return false;
    }
    Rule rule = {.kind = RULE_FORMAT, .field = field_leaf(field), .format = match->option};
    bool is_digits = rule.format == NO_LEADING_ZERO && rule.field->kind == FIELD_INTEGER &&
                     rule.field->parent->kind != FIELD_TREE;
    return (is_digits || rule.field->parent->kind == FIELD_STRING) &&
           parser_add_rule(match->parser, rule);
}

static bool has_no_leading_zero(const PhraseMatch *match, const Subject *subject) {
    parser_accept(match->parser, ",? except for? number? zero|0 itself?");
    return has_format(match, subject);
}

static bool has_a_word(const PhraseMatch *match, const Subject *subject) {
    return has_format(match, subject) && subject->formula->field->kind == FIELD_STRING &&
           is_not_empty(match, subject);
}

static bool is_one_of(const PhraseMatch *match, const Subject *subject) {
    InputField *field = field_of(subject, false);
    return field && parse_value_list(match->parser, field, false);
}

/* Without "only", "s contains 'a'" does not give an alphabet, but "s contains digits" does. */
static bool consists_of(const PhraseMatch *match, const Subject *subject) {
    LineParser *parser = match->parser;
    InputField *field = field_of(subject, false);
    const LineToken *next = parser_peek(parser, 0);
    bool is_class = next->kind == LINE_WORD && !text_is(next->text, "a") &&
                    parser_peek(parser, 1)->kind != LINE_QUOTE;
    return field && (match->option != NEEDS_ONLY || parser->line->tokens.says_only || is_class) &&
           parse_value_list(parser, field, true);
}

/* "s and t are lowercase letters" is about their characters, unlike "s is a letter". */
static bool are_characters(const PhraseMatch *match, const Subject *subject) {
    LineParser *parser = match->parser;
    bool is_plural = text_ends_with(parser_peek(parser, 0)->text, "s") ||
                     text_ends_with(parser_peek(parser, 1)->text, "s");
    return is_plural && parser_peek(parser, 0)->kind == LINE_WORD && consists_of(match, subject);
}

static bool have_one_length(const PhraseMatch *match, const Subject *subject) {
    Arena *arena = match->parser->arena;
    const Subject *first = match->subjects.items;
    if (!is_sequence(subject) || !is_sequence(first)) {
        return false;
    }
    InputField *field = subject->formula->field;
    Formula own = {.kind = FORMULA_QUANTITY, .field = field, .letters = "i"};
    Formula other = {.kind = FORMULA_QUANTITY, .field = first->formula->field, .letters = "j"};
    if (match->subjects.count > 1) {
        return !field->depth && (subject == first ||
                                 parser_add_comparison(match->parser, formula_new(arena, own),
                                                       RELATION_EQUAL, formula_new(arena, other)));
    }
    own.field = other.field = field->depth ? field : field->each;
    return own.field->each && parser_add_comparison(match->parser, formula_new(arena, own),
                                                    RELATION_EQUAL, formula_new(arena, other));
}

/* If the subject is an array of integer rows, `ends` gets the first two columns. */
static bool are_edges(const PhraseMatch *match, const Subject *subject, InputFields *ends) {
    LineParser *parser = match->parser;
    InputField *edges = field_of(subject, false);
    if (!edges || edges->type.depth != 2 || field_leaf(edges)->kind != FIELD_INTEGER) {
        return false;
    }
    for (int end = 0; end < 2; end++) {
        LIST_PUSH(parser->arena, ends,
                  field_step(parser->arena, &parser->constraints->fields, edges->each, end));
    }
    return true;
}

static bool has_no_duplicates(const PhraseMatch *match, const Subject *subject) {
    static const char *const edge_names[] = {"edges", "connections", "roads"};
    Rule rule = {.kind = RULE_DISTINCT, .is_unordered = true};
    for (size_t i = 0; is_sequence(subject) && i < COUNT_OF(edge_names); i++) {
        if (text_is(text_of(subject->formula->field->name), edge_names[i]) &&
            are_edges(match, subject, &rule.fields)) {
            rule.field = rule.fields.items[0];
            return parser_add_rule(match->parser, rule);
        }
    }
    return is_unique(match, subject);
}

static bool is_simple_graph(const PhraseMatch *match, const Subject *subject) {
    Arena *arena = match->parser->arena;
    InputFields ends = {0};
    return are_edges(match, subject, &ends) && has_no_duplicates(match, subject) &&
           parser_add_comparison(match->parser, formula_quantity(arena, ends.items[0]),
                                 RELATION_UNEQUAL, formula_quantity(arena, ends.items[1]));
}

static bool limits_calls(const PhraseMatch *match, const Subject *subject) {
    (void)subject;
    const Formula *limit = match->formulas[0];
    size_t count = match->parser->constraints->methods.count;
    if (!match->parser->constraints->is_design || !is_whole_number(limit) || limit->number < 0) {
        return false;
    }
    Rule rule = {.kind = RULE_CALLS, .methods = match->methods ? match->methods : ~(uint64_t)1};
    rule.most_calls = (size_t)fminl(limit->number, MOST_CALLS);
    if (match->option != EACH_METHOD) {
        return parser_add_rule(match->parser, rule);
    }
    for (size_t i = 1; i < count; i++) {
        Rule own = rule;
        own.methods &= (uint64_t)1 << i;
        if (own.methods && !parser_add_rule(match->parser, own)) {
            return false;
        }
    }
    return true;
}

#define HAS_UNIQUE "contain|consist|have of? a? unique node? value|integer|element|number|character"
#define SORTED "is? sorted? in? a?"
#define ORDER " order|array|sequence?"
#define CALLS "at most $E total? function? call|operation in? total? is? made? in? total?"

/* What can be said about a subject. The first row that matches is used. */
static const Phrase predicates[] = {
    {"is? a? valid? integer $R", is_integer, 0},
    {"is? $R", is_in_range, 0},
    {"is integer", is_integer, 0},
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
    {"is? unique", is_unique, 0},
    {"will? " HAS_UNIQUE " $R", is_unique_in_range, OF_ITEMS},
    {"will? " HAS_UNIQUE, is_unique, OF_ITEMS},
    {"contain|have no duplicate value|element|point|character?", is_unique, OF_ITEMS},
    {"no contain|have any? duplicate value|element|character?", is_unique, OF_ITEMS},
    {"is a permutation of integer|number? $R", is_permutation, OF_ITEMS},
    {SORTED " strictly ascending" ORDER, is_sorted, STRICT},
    {SORTED " strictly descending" ORDER, is_sorted, STRICT | DESCENDING},
    {SORTED " ascending|nondecreasing" ORDER, is_sorted, 0},
    {SORTED " descending|nonincreasing" ORDER, is_sorted, DESCENDING},
    {"is? sorted by $E in ascending|nondecreasing order", is_sorted, 0},
    {"is? sorted", is_sorted, 0},
    {"is a valid? binary search tree", is_search_tree, STRICT},
    {"is? also? appear|exist|occur? in", is_in_array, 0},
    {"is value in", is_in_array, 0},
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
    {"there? is? " CALLS " to $M each", limits_calls, EACH_METHOD},
    {"there? is? " CALLS " to each method|function? of? $M", limits_calls, EACH_METHOD},
    {"there? is? " CALLS " to $M in? total?", limits_calls, 0},
    {"there? is? " CALLS " to function|method combined?", limits_calls, 0},
    {"there? is? " CALLS, limits_calls, 0},
    {"there is no self - loop or duplicate $S", is_simple_graph, 0},
    {"there is no duplicate|multiple $S", has_no_duplicates, 0},
    {"there is no duplicate value|element in $S", is_unique, OF_ITEMS},
    {"there is no leading or trailing space in $S", has_format, NO_OUTER_SPACE},
    {"there is at least one word in $S", has_a_word, NOT_BLANK},
    {"word in|of $S is separated by a? single space", has_format, NO_DOUBLE_SPACE},
    {0},
};

static uint64_t accept_method(LineParser *parser) {
    const Signatures *signatures = parser->constraints->signatures;
    for (size_t i = 1; i < signatures->count; i++) {
        if (names_match(parser_peek(parser, 0)->text, text_of(signatures->items[i].name))) {
            parser->at++;
            return (uint64_t)1 << i;
        }
    }
    return 0;
}

static bool parse_methods(PhraseMatch *match) {
    parser_accept(match->parser, "function|method");
    do {
        uint64_t method = accept_method(match->parser);
        if (!method) {
            return false;
        }
        match->methods |= method;
    } while (parser_accept_separator(match->parser));
    return true;
}

static bool match_part(PhraseMatch *match, Text part) {
    const Formula **formula = &match->formulas[match->formula_count];
    if (text_is(part, "$E")) {
        match->formula_count++;
        *formula = parse_formula(match->parser);
        return *formula != NULL;
    }
    if (text_is(part, "$R")) {
        match->formula_count += 2;
        return parser_accept_range(match->parser, formula, formula + 1);
    }
    if (text_is(part, "$S")) {
        return parse_subjects(match->parser, &match->subjects);
    }
    return text_is(part, "$M") ? parse_methods(match) : parser_accept_word(match->parser, part);
}

static bool parse_phrase(LineParser *parser, const Phrase *phrase, Subjects subjects) {
    PhraseMatch match = {.parser = parser, .subjects = subjects, .option = phrase->option};
    Text rest = text_of(phrase->pattern);
    for (Text part; text_split(&rest, ' ', &part);) {
        if (!match_part(&match, part)) {
            return false;
        }
    }
    if (!match.subjects.count) {
        return phrase->add_rules(&match, NULL);
    }
    size_t end = parser->at;
    FOR_EACH(subject, &match.subjects) {
        parser->at = end;
        /* The only thing that can be said about a tuple is that it is unique. */
        if ((subject->tuple.count && phrase->add_rules != is_unique) ||
            !phrase->add_rules(&match, subject)) {
            return false;
        }
    }
    return true;
}

/* Accepts the first phrase that is followed by the end of the clause, "and" or "sorted". */
static bool accept_phrase(LineParser *parser, const Phrase *phrases, Subjects subjects) {
    ParserCheckpoint checkpoint = parser_checkpoint(parser);
    for (const Phrase *phrase = phrases; phrase->pattern; phrase++) {
        if (parse_phrase(parser, phrase, subjects) &&
            (parser_at_end(parser) || text_is(parser_peek(parser, 0)->text, "sorted") ||
             (parser_accept(parser, ",? and") && !parser_at_end(parser)))) {
            return true;
        }

        parser_backtrack(parser, checkpoint);
    }
    return false;
}

bool parse_sentence(LineParser *parser) {
    Subjects subjects = {0};
    if (accept_phrase(parser, sentences, subjects)) {
        return true;
    }
    if (!parse_subjects(parser, &subjects)) {
        return false;
    }
    do {
        if (!accept_phrase(parser, predicates, subjects)) {
            return false;
        }
    } while (!parser_at_end(parser));
    return true;
}
