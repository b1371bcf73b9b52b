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

/* What the placeholders of a pattern matched, and the subject whose rules are being added. */
typedef struct PhraseMatch {
    const Formula *formulas[2];
    size_t formula_count;
    Subjects subjects;
    uint64_t methods;
    int option;

    const Subject *subject;
    InputField *field;    /* the field that it names; NULL if it is arithmetic or a length */
    InputField *sequence; /* the same, but NULL for a scalar too */
} PhraseMatch;

typedef struct Phrase {
    const char *pattern; /* NULL ends a table */
    /* Adds the rules for one subject. It may parse on from the end of the pattern. */
    bool (*add_rules)(LineParser *parser, const PhraseMatch *match);
    int option;
} Phrase;

static bool is_whole_number(const Formula *formula) {
    return formula->kind == FORMULA_NUMBER && formula->number == floorl(formula->number);
}

static bool add_bounds(LineParser *parser, const PhraseMatch *match, const Formula *bounded) {
    return parser_add_comparison(parser, match->formulas[0], RELATION_AT_MOST, bounded) &&
           parser_add_comparison(parser, bounded, RELATION_AT_MOST, match->formulas[1]);
}

static bool is_in_range(LineParser *parser, const PhraseMatch *match) {
    return add_bounds(parser, match, match->subject->formula);
}

static bool is_integer(LineParser *parser, const PhraseMatch *match) {
    return match->field && match->field->kind == FIELD_INTEGER &&
           (!match->formula_count || is_in_range(parser, match));
}

static bool has_values_in_range(LineParser *parser, const PhraseMatch *match) {
    return match->field &&
           add_bounds(parser, match, formula_of_field(parser->arena, field_leaf(match->field)));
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
        if (!is_whole_number(modulus) || (remainder && !is_whole_number(remainder))) {
            return false;
        }
        rule.modulus = modulus->number;
        rule.remainder = remainder ? remainder->number : 0;
    }
    return match->subject->formula->kind == FORMULA_QUANTITY &&
           (rule.field->each || rule.field->kind == FIELD_INTEGER) && rule.remainder >= 0 &&
           rule.remainder < rule.modulus && parser_add_rule(parser, rule);
}

static bool is_unique(LineParser *parser, const PhraseMatch *match) {
    Rule rule = {.kind = RULE_DISTINCT, .field = match->field, .fields = match->subject->tuple};
    /* "u and v are distinct" probably means u != v, so it is refused. */
    bool is_unclear =
        match->subjects.count > 1 && !match->subject->whole && match->option != OF_ITEMS;
    if (!rule.field || is_unclear) {
        return false;
    }
    rule.group_depth = match->subject->whole ? match->subject->whole->depth : 0;
    if (match->sequence && (match->option == OF_ITEMS || field_last_wildcard(rule.field) < 0)) {
        rule.group_depth = rule.field->depth;
        rule.field = rule.field->each;
    }
    return field_last_wildcard(rule.field) >= rule.group_depth && rule.field->kind != FIELD_TREE &&
           parser_add_rule(parser, rule);
}

static bool is_unique_in_range(LineParser *parser, const PhraseMatch *match) {
    return is_unique(parser, match) && has_values_in_range(parser, match);
}

static bool is_permutation(LineParser *parser, const PhraseMatch *match) {
    Arena *arena = parser->arena;
    const Formula *span =
        formula_apply(arena, FORMULA_SUBTRACT, match->formulas[1], match->formulas[0]);
    const Formula *count = formula_apply(arena, FORMULA_ADD, span, formula_number(arena, 1));
    return count && match->sequence && match->sequence->each->kind == FIELD_INTEGER &&
           is_unique_in_range(parser, match) &&
           parser_add_comparison(parser, formula_quantity(arena, match->sequence), RELATION_EQUAL,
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
    bool is_clear = field && field->parent && field->parent->kind != FIELD_TREE &&
                    (!match->subject->whole ||
                     (match->subject->whole == field->parent && field->type.depth == 0));
    return is_clear && add_order(parser, match, field);
}

static bool is_search_tree(LineParser *parser, const PhraseMatch *match) {
    return match->sequence && match->sequence->kind == FIELD_TREE &&
           add_order(parser, match, match->sequence->each);
}

static bool is_in_array(LineParser *parser, const PhraseMatch *match) {
    Subjects pools = {0};
    Rule rule = {.kind = RULE_IN_ARRAY, .field = match->field};
    if (!rule.field || parser->constraints->is_design || !parse_subjects(parser, &pools) ||
        pools.count != 1 || pools.items[0].formula->kind != FORMULA_SEQUENCE) {
        return false;
    }
    InputField *pool = pools.items[0].formula->field->each;
    LIST_PUSH(parser->arena, &rule.fields, rule.field);
    LIST_PUSH(parser->arena, &rule.fields, pool);
    return pool->depth == 1 && pool->variable != rule.field->variable && !pool->each &&
           pool->kind == rule.field->kind && parser_add_rule(parser, rule);
}

static bool has_format(LineParser *parser, const PhraseMatch *match) {
    if (!match->sequence) {
        return false;
    }
    Rule rule = {
        .kind = RULE_FORMAT, .field = field_leaf(match->sequence), .format = match->option};
    bool is_digits = rule.format == NO_LEADING_ZERO && rule.field->kind == FIELD_INTEGER &&
                     rule.field->parent->kind != FIELD_TREE;
    return (is_digits || rule.field->parent->kind == FIELD_STRING) && parser_add_rule(parser, rule);
}

static bool has_no_leading_zero(LineParser *parser, const PhraseMatch *match) {
    parser_accept(parser, ",? except for? number? zero|0 itself?");
    return has_format(parser, match);
}

static bool has_a_word(LineParser *parser, const PhraseMatch *match) {
    return has_format(parser, match) && match->sequence->kind == FIELD_STRING &&
           is_not_empty(parser, match);
}

static bool is_one_of(LineParser *parser, const PhraseMatch *match) {
    return match->field && parse_value_list(parser, match->field, false);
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

/* If `edges` is an array of integer rows, `ends` gets the first two columns. */
static bool are_edges(Arena *arena, InputField *edges, InputFields *ends) {
    if (!edges || edges->type.depth != 2 || field_leaf(edges)->kind != FIELD_INTEGER) {
        return false;
    }
    LIST_PUSH(arena, ends, field_step(arena, edges->each, 0));
    LIST_PUSH(arena, ends, field_step(arena, edges->each, 1));
    return true;
}

static bool has_no_duplicates(LineParser *parser, const PhraseMatch *match) {
    Rule rule = {.kind = RULE_DISTINCT, .is_unordered = true};
    if (match->sequence &&
        text_is_one_of(text_of(match->sequence->name), "edges connections roads") &&
        are_edges(parser->arena, match->sequence, &rule.fields)) {
        rule.field = rule.fields.items[0];
        return parser_add_rule(parser, rule);
    }
    return is_unique(parser, match);
}

static bool is_simple_graph(LineParser *parser, const PhraseMatch *match) {
    Arena *arena = parser->arena;
    InputFields ends = {0};
    return are_edges(arena, match->sequence, &ends) && has_no_duplicates(parser, match) &&
           parser_add_comparison(parser, formula_quantity(arena, ends.items[0]), RELATION_UNEQUAL,
                                 formula_quantity(arena, ends.items[1]));
}

static bool limits_calls(LineParser *parser, const PhraseMatch *match) {
    const Formula *limit = match->formulas[0];
    if (!parser->constraints->is_design || !is_whole_number(limit) || limit->number < 0) {
        return false;
    }
    Rule rule = {.kind = RULE_CALLS, .methods = match->methods ? match->methods : ~(uint64_t)1};
    rule.most_calls = (size_t)fminl(limit->number, MOST_CALLS);
    if (match->option != EACH_METHOD) {
        return parser_add_rule(parser, rule);
    }
    for (size_t i = 1; i < parser->constraints->methods.count; i++) {
        Rule own = rule;
        own.methods &= (uint64_t)1 << i;
        if (own.methods && !parser_add_rule(parser, own)) {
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

static bool parse_methods(LineParser *parser, uint64_t *methods) {
    const Signatures *signatures = parser->constraints->signatures;
    parser_accept(parser, "function|method");
    do {
        Text name = parser_peek(parser, 0)->text;
        const Signature *method = LIST_FIND(
            each, signatures, each != signatures->items && names_match(name, text_of(each->name)));
        if (!method) {
            return false;
        }
        parser->at++;
        *methods |= (uint64_t)1 << (method - signatures->items);
    } while (parser_accept_separator(parser));
    return true;
}

static bool match_part(LineParser *parser, PhraseMatch *match, Text part) {
    const Formula **formula = &match->formulas[match->formula_count];
    if (text_is(part, "$E")) {
        match->formula_count++;
        *formula = parse_formula(parser);
        return *formula != NULL;
    }
    if (text_is(part, "$R")) {
        match->formula_count += 2;
        return parser_accept_range(parser, formula, formula + 1);
    }
    if (text_is(part, "$S")) {
        return parse_subjects(parser, &match->subjects);
    }
    return text_is(part, "$M") ? parse_methods(parser, &match->methods)
                               : parser_accept_word(parser, part);
}

static bool parse_phrase(LineParser *parser, const Phrase *phrase, Subjects subjects) {
    PhraseMatch match = {.subjects = subjects, .option = phrase->option};
    Text rest = text_of(phrase->pattern);
    for (Text part; text_split(&rest, ' ', &part);) {
        if (!match_part(parser, &match, part)) {
            return false;
        }
    }
    if (!match.subjects.count) {
        return phrase->add_rules(parser, &match);
    }
    size_t end = parser->at;
    FOR_EACH(subject, &match.subjects) {
        const Formula *formula = subject->formula;
        bool is_scalar = formula->kind == FORMULA_QUANTITY && !formula->field->each;
        match.subject = subject;
        match.sequence = formula->kind == FORMULA_SEQUENCE ? formula->field : NULL;
        match.field = is_scalar ? formula->field : match.sequence;
        parser->at = end;
        /* The only thing that can be said about a tuple is that it is unique. */
        if ((subject->tuple.count && phrase->add_rules != is_unique) ||
            !phrase->add_rules(parser, &match)) {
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
