/* The phrases about a design class's calls, and about the tests in a program's input. */
#include <math.h>
#include <string.h>
#include <strings.h>

#include "inputs/parse/phrase.h"

enum {
    EACH_METHOD = 1, /* the limit applies to each method, and not to all together */
    MOST_CALLS = 1000000000,
};

static const uint64_t all_methods = ~(uint64_t)1;

static bool limits_calls(LineParser *parser, const PhraseMatch *match) {
    const Formula *limit = match->formulas[match->formula_count - 1];
    if (!parser->constraints->is_design || !formula_is_whole_number(limit) || limit->number < 0) {
        return false;
    }
    Rule rule = {.kind = RULE_CALLS, .methods = match->methods ? match->methods : all_methods};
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

static bool limits_sum(LineParser *parser, const PhraseMatch *match) {
    Constraints *constraints = parser->constraints;
    size_t first = constraints->rules.count;
    /* The bound holds for each test too, and that rule has the formula with its names resolved. */
    if (!constraints->test_count || !formula_is_whole_number(match->formulas[1]) ||
        !parser_add_comparison(parser, match->formulas[0], RELATION_AT_MOST, match->formulas[1])) {
        return false;
    }
    Rule rule = constraints->rules.items[first];
    bool is_per_test =
        rule.kind == RULE_COMPARE && (!rule.field || field_last_wildcard(rule.field) < 0);
    rule.kind = RULE_HISTORY;
    rule.history = HISTORY_SUM;
    rule.has_aggregate = rule.is_per_position = false;
    rule.fields = (InputFields){0};
    rule.field = NULL;
    return is_per_test && parser_add_rule(parser, rule);
}

static bool starts_with_any(const char *name, const char *prefixes) {
    Text rest = text_of(prefixes);
    for (Text prefix; text_split(&rest, ' ', &prefix);) {
        if (strncasecmp(name, prefix.data, prefix.size) == 0) {
            return true;
        }
    }
    return false;
}

/* Tells the methods that add an item from those that remove one, by the usual verbs. It fails if
 * the items could not be counted: another method returns nothing, and so must change something, or
 * adding may fail, as it does when a queue is full. */
static bool find_adders_and_removers(const Constraints *constraints, Rule *rule) {
    bool may_fail = false;
    bool removes_any = false;
    for (size_t i = 1; i < constraints->methods.count; i++) {
        const Signature *method = constraints->methods.items[i].signature;
        bool returns = method->result.base != TYPE_VOID;
        if (method->parameters.count == 1 &&
            starts_with_any(method->name, "push add insert append enqueue offer inc")) {
            rule->adders |= (uint64_t)1 << i;
            may_fail |= returns;
        } else if (method->parameters.count <= 1 &&
                   starts_with_any(method->name, "pop poll remove delete erase dequeue next dec")) {
            rule->removers |= (uint64_t)1 << i;
            removes_any |= method->parameters.count == 0;
        } else if (!returns) {
            return false;
        }
    }
    bool starts_full =
        LIST_ANY(each, &constraints->methods.items[0].parameters, (*each)->kind == FIELD_ARRAY);
    return (rule->adders != 0) != starts_full && (rule->adders || rule->removers) &&
           !(may_fail && removes_any);
}

/* The option is the History. Methods that only need an item take no argument, and those that need a
 * certain item take it as their only one. */
static bool needs_an_item(LineParser *parser, const PhraseMatch *match) {
    const Constraints *constraints = parser->constraints;
    Rule rule = {
        .kind = RULE_HISTORY, .history = (History)match->option, .methods = match->methods};
    for (size_t i = 1; i < constraints->methods.count; i++) {
        size_t count = constraints->methods.items[i].parameters.count;
        if (rule.methods >> i & 1 && count != (rule.history == HISTORY_PRESENT)) {
            return false;
        }
    }
    return constraints->is_design && find_adders_and_removers(constraints, &rule) &&
           parser_add_both_readings(parser, rule);
}

static bool add_across_calls(LineParser *parser, const PhraseMatch *match, Rule rule) {
    const Constraints *constraints = parser->constraints;
    rule.kind = RULE_HISTORY;
    rule.field = match->field;
    rule.methods = match->methods ? match->methods : all_methods;
    return constraints->is_design && rule.field && !rule.field->parent &&
           match->subjects.count == 1 && !match->subject->whole &&
           !(constraints->methods.items[0].variables & field_variable_bit(rule.field)) &&
           parser_add_rule(parser, rule);
}

static bool grows_across_calls(LineParser *parser, const PhraseMatch *match) {
    return !match->sequence && add_across_calls(parser, match,
                                                (Rule){.history = HISTORY_ASCENDING,
                                                       .relation = (Relation)match->option});
}

static bool is_chronological(LineParser *parser, const PhraseMatch *match) {
    const InputFields *variables = &parser->constraints->variables;
    PhraseMatch time = *match;
    time.subject = &(Subject){0};
    time.subjects.count = LIST_COUNT(each, variables, starts_with_any((*each)->name, "time"));
    InputField **first = LIST_FIND(each, variables, starts_with_any((*each)->name, "time"));
    time.field = first ? *first : NULL;
    return grows_across_calls(parser, &time);
}

static bool differs_across_calls(LineParser *parser, const PhraseMatch *match) {
    return add_across_calls(parser, match, (Rule){.history = HISTORY_UNIQUE});
}

#define CALLS "at most $E total? function? call|operation|queries in? total? is? made? in? total?"
#define OVER_TESTS " over|across|in|for each? testcase"
#define HOLDS_ITEM "there is at least one element|item|value|number in data? $N"
#define ACROSS "across? function? call?"

static const Phrase predicates[] = {
    {ACROSS " is passed? in? strictly ascending order?", grows_across_calls, RELATION_LESS},
    {"of|in|to $M is strictly ascending", grows_across_calls, RELATION_LESS},
    {ACROSS
     " is passed? in? monotonically? ascending|nondecreasing order? (? chronological? order? )?",
     grows_across_calls, RELATION_AT_MOST},
    {"is unique for each unique? call to $M", differs_across_calls, 0},
    {0},
};

static const Phrase sentences[] = {
    {"there? is? " CALLS " to $M each", limits_calls, EACH_METHOD},
    {"there? is? " CALLS " to each method|function? of? $M each? separately?", limits_calls,
     EACH_METHOD},
    {"there? is? " CALLS " to $M in? total?", limits_calls, 0},
    {"there? is? " CALLS " considering method : $M", limits_calls, 0},
    {"there? is? " CALLS " to function|method combined?", limits_calls, 0},
    {"there? is? " CALLS, limits_calls, 0},
    {"$M is called at most $E time", limits_calls, 0},
    {"total call of|to $M is $R", limits_calls, 0},

    {"sum of $E" OVER_TESTS " is at most $E", limits_sum, 0},
    {"sum of $E" OVER_TESTS " no exceed $E", limits_sum, 0},
    {"sum of $E" OVER_TESTS " is? less than or equal to $E", limits_sum, 0},
    {"sum of $E" OVER_TESTS " is? <= $E", limits_sum, 0},
    {"sum of $E <= $E", limits_sum, 0},

    {"$M is called on a? non empty $N", needs_an_item, HISTORY_NOT_EMPTY},
    {"$M is? no|not|never be? called on a? empty $N", needs_an_item, HISTORY_NOT_EMPTY},
    {"$M is? no|not|never be? called when|if $N is empty", needs_an_item, HISTORY_NOT_EMPTY},
    {"$M is? called? when|if not|non empty", needs_an_item, HISTORY_NOT_EMPTY},
    {"$M is? called? when|if $N is not|non empty", needs_an_item, HISTORY_NOT_EMPTY},
    {"$N is not|non empty when|whenever|before $M is called", needs_an_item, HISTORY_NOT_EMPTY},
    {"call to|of $M is valid", needs_an_item, HISTORY_NOT_EMPTY},
    {HOLDS_ITEM " before|when calling $M", needs_an_item, HISTORY_NOT_EMPTY},
    {HOLDS_ITEM " before|when $M is called", needs_an_item, HISTORY_NOT_EMPTY},
    {"for each|any function? call to $M , string? $N will? is? exist|existing in data? $N",
     needs_an_item, HISTORY_PRESENT},

    {"call is being? made to? system? in chronological order", is_chronological, RELATION_AT_MOST},
    {"each testcase will call $M with strictly ascending value of $S", grows_across_calls,
     RELATION_LESS},
    {"value of $S " ACROSS " is strictly ascending", grows_across_calls, RELATION_LESS},
    {"$N $S of $M is strictly ascending", grows_across_calls, RELATION_LESS},
    {"each? call to $M will? have|contain a? unique value? of? $S", differs_across_calls, 0},
    {0},
};

const PhraseTables call_phrases = {predicates, sentences};
