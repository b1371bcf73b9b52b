/* The phrases that give a value a Property, and those that count its items. */
#include <math.h>

#include "inputs/parse/phrase.h"
#include "inputs/property/property.h"

/* A row's option is an index into this table. */
enum {
    ROTATED,
    MOUNTAIN,
    PALINDROME,
    PALINDROMIC_ARRAY,
    BALANCED,
    COMPLETE,
    MAJORITY,
    PRIME,
    CLOCK_TIME,
    IP_ADDRESS,
};

static const struct {
    const Property *property;
    FieldKind kind; /* of the field that may have it */
    bool needs_integers;
} simple_properties[] = {
    [ROTATED] = {&property_rotated, FIELD_ARRAY, true},
    [MOUNTAIN] = {&property_mountain, FIELD_ARRAY, true},
    [PALINDROME] = {&property_palindrome, FIELD_STRING, false},
    [PALINDROMIC_ARRAY] = {&property_palindrome, FIELD_ARRAY, true},
    [BALANCED] = {&property_balanced, FIELD_STRING, false},
    [COMPLETE] = {&property_complete_tree, FIELD_TREE, true},
    [MAJORITY] = {&property_majority, FIELD_ARRAY, true},
    [PRIME] = {&property_prime, FIELD_INTEGER, false},
    [CLOCK_TIME] = {&property_clock_time, FIELD_STRING, false},
    [IP_ADDRESS] = {&property_ip_address, FIELD_STRING, false},
};

static bool add_property(LineParser *parser, InputField *field, const Property *property,
                         Rule rule) {
    rule.kind = RULE_PROPERTY;
    rule.field = field;
    rule.property = property;
    return field && parser_add_rule(parser, rule);
}

static bool has_property(LineParser *parser, const PhraseMatch *match) {
    InputField *field = match_subject_of_kind(parser, match, simple_properties[match->option].kind);
    return field &&
           (!simple_properties[match->option].needs_integers ||
            field->each->kind == FIELD_INTEGER) &&
           add_property(parser, field, simple_properties[match->option].property, (Rule){0});
}

static bool is_clock_time(LineParser *parser, const PhraseMatch *match) {
    bool is_quoted = text_is_any_case(parser_peek(parser, 0)->text, "hh:mm");
    parser->at += is_quoted;
    return (is_quoted || parser_accept(parser, "hh : mm")) && has_property(parser, match);
}

/* `00 <= hh <= 23` says no more than that the strings are times. */
static bool bounds_clock(LineParser *parser, const PhraseMatch *match) {
    return match->formulas[0]->number == 0 &&
           LIST_ANY(rule, &parser->constraints->rules, rule->property == &property_clock_time);
}

static bool is_numeral(LineParser *parser, const PhraseMatch *match) {
    Rule rule = {.left = match->formulas[0], .right = match->formulas[1]};
    if (!match->formula_count) {
        rule.left = formula_number(parser->arena, 1);
        rule.right = formula_number(parser->arena, INFINITY);
    }
    return rule.left->kind == FORMULA_NUMBER && rule.right->kind == FORMULA_NUMBER &&
           rule.left->number >= 0 && rule.left->number <= fminl(rule.right->number, INT64_MAX) &&
           add_property(parser, match_subject_of_kind(parser, match, FIELD_STRING),
                        &property_numeral, rule);
}

/* The relation is that of the lengths. */
static bool add_relative(LineParser *parser, InputField *field, InputField *other,
                         const Property *property, Relation relation) {
    Arena *arena = parser->arena;
    Rule rule = {0};
    LIST_PUSH(arena, &rule.fields, field);
    LIST_PUSH(arena, &rule.fields, other);
    return field && other && other->each && field->kind <= FIELD_STRING &&
           field_last_wildcard(other) < 0 && type_equal(field->type, other->type) &&
           parser_add_rule(parser, rule_comparing(arena, formula_quantity(arena, field), relation,
                                                  formula_quantity(arena, other))) &&
           add_property(parser, field, property, rule);
}

static bool is_anagram(LineParser *parser, const PhraseMatch *match) {
    InputField *field = match->sequence;
    InputField *other = NULL;
    if (match->formula_count && match->formulas[0]->kind == FORMULA_SEQUENCE) {
        other = match->formulas[0]->field;
    } else if (!match->formula_count && field && field->depth == 1) {
        other = field_step(parser->arena, field->parent, 0);
    }
    return add_relative(parser, field, other, &property_anagram, RELATION_EQUAL);
}

static bool is_subsequence(LineParser *parser, const PhraseMatch *match) {
    return match->formulas[0]->kind == FORMULA_SEQUENCE &&
           add_relative(parser, match->sequence, match->formulas[0]->field, &property_subsequence,
                        RELATION_AT_MOST);
}

enum {
    ROWS = 1,
    COLUMNS = 2,
};

static bool has_sorted_lines(LineParser *parser, const PhraseMatch *match) {
    InputField *grid = match_subject_of_kind(parser, match, FIELD_ARRAY);
    if (!grid || grid->type.depth != 2 || field_leaf(grid)->kind != FIELD_INTEGER) {
        return false;
    }
    Rule rows = {.kind = RULE_ORDER, .field = field_leaf(grid), .relation = RELATION_AT_MOST};
    return (!(match->option & ROWS) || parser_add_rule(parser, rows)) &&
           (!(match->option & COLUMNS) ||
            add_property(parser, grid, &property_sorted_columns, (Rule){0}));
}

static bool differs_from_neighbours(LineParser *parser, const PhraseMatch *match) {
    InputField *grid = match_subject_of_kind(parser, match, FIELD_ARRAY);
    const char *line =
        grid
            ? text_replace(parser->arena, text_of("@[i][j] != @[i][j + 1], @[i][j] != @[i + 1][j]"),
                           "@", grid->name)
            : NULL;
    return line &&
           parser_add_own_line(&(LineParser){parser->arena, .constraints = parser->constraints},
                               line, parser->line->text);
}

/* No two points are the same, within an array of points, between two such arrays, or with a lone
 * point. */
static bool points_differ(LineParser *parser, const PhraseMatch *match) {
    Arena *arena = parser->arena;
    const InputFields *variables = &parser->constraints->variables;
    bool is_added = !match->subject && parser->reads_graphs;
    size_t first = parser->constraints->rules.count;
    FOR_EACH(array, variables) {
        if ((*array)->type.depth != 2) {
            continue;
        }
        is_added = is_added && parser_row_width(parser, (*array)->each) == 2 &&
                   parser_add_rule(parser, (Rule){.kind = RULE_DISTINCT, .field = (*array)->each});
        FOR_EACH(other, variables) {
            Rule rule = {0};
            LIST_PUSH(arena, &rule.fields, *array);
            LIST_PUSH(arena, &rule.fields, *other);
            if ((*other)->type.depth == 1) {
                is_added = is_added &&
                           parser_add_comparison(parser, formula_of_field(arena, (*array)->each),
                                                 RELATION_UNEQUAL, formula_of_field(arena, *other));
            } else if ((*other)->type.depth == 2 && other < array) {
                is_added = is_added && add_property(parser, *array, &property_disjoint, rule);
            }
        }
    }
    return is_added && parser->constraints->rules.count > first;
}

static bool has_no_empty_lists(LineParser *parser, const PhraseMatch *match) {
    InputField *list = match_subject_of_kind(parser, match, FIELD_ARRAY);
    return list && list->each->each &&
           parser_add_comparison(parser, formula_number(parser->arena, 1), RELATION_AT_MOST,
                                 formula_quantity(parser->arena, list->each));
}

/* The array of integers whose values the subject is, or NULL. */
static InputField *array_of_subject(LineParser *parser, const PhraseMatch *match) {
    InputField *sole = match->subject ? NULL : match_subject_of_kind(parser, match, FIELD_ARRAY);
    InputField *field = sole ? sole->each : match->field;
    return field && field->kind == FIELD_INTEGER && field->depth == 1 &&
                   field == field->parent->each && field->parent->kind == FIELD_ARRAY
               ? field->parent
               : NULL;
}

static bool has_few_repeats(LineParser *parser, const PhraseMatch *match) {
    const Formula *most =
        match->formula_count ? match->formulas[1] : formula_number(parser->arena, 2);
    return (!match->formulas[0] || match->formulas[0]->number == 1) && most &&
           formula_is_whole_number(most) && most->number >= 1 &&
           add_property(parser, array_of_subject(parser, match), &property_few_repeats,
                        (Rule){.left = most});
}

/* Parses the rest of "each value appears twice, except for one that appears once". */
static bool has_repeats(LineParser *parser, const PhraseMatch *match) {
    Arena *arena = parser->arena;
    InputField *array = array_of_subject(parser, match);
    int singles = parser_accept(parser, "two") ? 2 : parser_accept(parser, "one");
    Rule length = {.kind = RULE_MULTIPLE,
                   .field = array,
                   .modulus = match->option,
                   .remainder = singles % match->option};
    Rule rule = {.left = formula_number(arena, match->option),
                 .right = formula_number(arena, singles)};
    return singles &&
           parser_accept(parser, "element|integer|value|number? which|that? will? appear once") &&
           add_property(parser, array, &property_repeats, rule) &&
           parser_add_rule(parser, length) &&
           parser_add_comparison(parser, rule.right, RELATION_AT_MOST,
                                 formula_quantity(arena, array));
}

/* Counts. */

static bool limits_aggregate(LineParser *parser, const PhraseMatch *match) {
    return match_add_bounds(
        parser, match,
        parser_aggregate(parser, (FormulaKind)match->option, match->sequence, (Ranges){0}));
}

static bool limits_nodes(LineParser *parser, const PhraseMatch *match) {
    return match->sequence && match->sequence->kind >= FIELD_LIST &&
           match_add_bounds(parser, match, formula_quantity(parser->arena, match->sequence));
}

static bool limits_all_items(LineParser *parser, const PhraseMatch *match) {
    InputField *rows = match_subject_of_kind(parser, match, FIELD_ARRAY);
    return rows && rows->type.depth == 2 &&
           match_add_bounds(parser, match,
                            parser_sum_of(parser, formula_quantity(parser->arena, rows->each)));
}

/* With the option, each of the values is counted by itself, as in "one each of 'S' and 'T'". */
static bool add_counts(LineParser *parser, const PhraseMatch *match, InputField *whole) {
    Ranges set;
    if (!whole || !parse_value_set(parser, field_leaf(whole), &set)) {
        return false;
    }
    if (!match->option) {
        return match_add_bounds(parser, match, parser_aggregate(parser, FORMULA_COUNT, whole, set));
    }
    FOR_EACH(range, &set) {
        for (int64_t value = (int64_t)range->low; (Number)value <= range->high; value++) {
            Ranges one = {0};
            LIST_PUSH(parser->arena, &one, (Range){(Number)value, (Number)value});
            if (!match_add_bounds(parser, match,
                                  parser_aggregate(parser, FORMULA_COUNT, whole, one))) {
                return false;
            }
        }
    }
    return true;
}

/* Parses the rest of "there is exactly one cell with board[i][j] == 'R'". */
static bool has_some_cells(LineParser *parser, const PhraseMatch *match) {
    const Formula *cell = parse_reference(parser);
    return cell && cell->kind == FORMULA_QUANTITY && reference_is_plain(cell) &&
           parser_accept(parser, "==") &&
           add_counts(parser, match, parser->constraints->variables.items[cell->field->variable]);
}

static bool contains_some(LineParser *parser, const PhraseMatch *match) {
    return add_counts(parser, match, match->sequence);
}

/* Parses the rest of "there is exactly one '@' in grid". The values can only be read once their
 * field is known, and its name ends the clause. */
static bool there_are_some(LineParser *parser, const PhraseMatch *match) {
    if (parser->at + 2 >= parser->end) {
        return false;
    }
    const Formula *whole = parser_look_up(parser, parser->line->tokens.items[parser->end - 1].text);
    parser->end--;
    bool is_read = whole && whole->kind == FORMULA_SEQUENCE &&
                   add_counts(parser, match, whole->field) && parser_accept(parser, "in") &&
                   parser_at_end(parser);
    parser->at = ++parser->end;
    return is_read;
}

#define ASCENDING " is sorted in ascending|nondecreasing order"
#define EXCEPT " ,? except? for?"

static const Phrase predicates[] = {
    {"is sorted and rotated between 1 and $N time", has_property, ROTATED},
    {"is sorted and then? rotated", has_property, ROTATED},
    {"is a? ascending|sorted array that is possibly? rotated", has_property, ROTATED},
    {"is rotated at some pivot", has_property, ROTATED},
    {"is a mountain array?", has_property, MOUNTAIN},
    {"is a palindrome", has_property, PALINDROME},
    {"is a palindrome", has_property, PALINDROMIC_ARRAY},
    {"is a balanced|valid parentheses|bracket string|sequence", has_property, BALANCED},
    {"is a? complete tree?", has_property, COMPLETE},
    {"is a? prime number?", has_property, PRIME},
    {"is a valid ipv4 address", has_property, IP_ADDRESS},
    {"is a? valid? time? in format|form", is_clock_time, CLOCK_TIME},
    {"is? represent|representing? integer $R", is_numeral, 0},
    {"represent a positive integer", is_numeral, 0},
    {"is? anagram of each other", is_anagram, 0},
    {"is a? anagram|permutation of $E", is_anagram, 0},
    {"is a subsequence of $E", is_subsequence, 0},
    {"appear|occur once or twice", has_few_repeats, 0},
    {"appear|occur $Q time?", has_few_repeats, 0},
    {"appear exactly? twice" EXCEPT, has_repeats, 2},
    {"appear exactly? three time" EXCEPT, has_repeats, 3},
    {"contain|have $Q unique value|element|character", limits_aggregate, FORMULA_DIFFERENT},
    {"contain|consist|have of? $Q word", limits_aggregate, FORMULA_WORDS},
    {"contain|have $Q node", limits_nodes, 0},
    {"contain|have $Q", contains_some, false},
    {0},
};

static const Phrase sentences[] = {
    {"a majority element will? exist in? array?", has_property, MAJORITY},
    {"parentheses is balanced|matched", has_property, BALANCED},
    {"parentheses is properly matched", has_property, BALANCED},
    {"integer|value in each row" ASCENDING, has_sorted_lines, ROWS},
    {"integer|value in each column" ASCENDING, has_sorted_lines, COLUMNS},
    {"row and column of $S" ASCENDING, has_sorted_lines, ROWS | COLUMNS},
    {"there is $Q unique value|element|character in $S", limits_aggregate, FORMULA_DIFFERENT},
    {"there is $Q integer in array", limits_all_items, 0},
    {"number of edge in graph is $R", limits_all_items, 0},
    {"frequency of each element|value is $R", has_few_repeats, 0},
    {"no two adjacent cell is equal", differs_from_neighbours, 0},
    {"position|location|point is unique", points_differ, 0},
    {"$N and $N position|location is unique", points_differ, 0},
    {"no two $N is at same coordinate? point|position|location", points_differ, 0},
    {"there is no empty list", has_no_empty_lists, 0},
    {"$E <= hh <= 23", bounds_clock, 0},
    {"$E <= hh < 24", bounds_clock, 0},
    {"$E <= mm <= 59", bounds_clock, 0},
    {"$E <= mm < 60", bounds_clock, 0},
    {"there is $Q cell with", has_some_cells, false},
    {"there is $Q of? each? character", there_are_some, true},
    {"there is $Q", there_are_some, false},
    {0},
};

const PhraseTables structure_phrases = {predicates, sentences};
