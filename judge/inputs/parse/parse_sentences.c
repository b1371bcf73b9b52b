#include "inputs/parse/phrases.h"

#include <math.h>

enum {
    STRICT = 1,
    DESCENDING = 2,
    REVERSED = 4,    /* beside a Relation: the subject is on its right */
    OF_ITEMS = 1,    /* "nums has unique values", as against "nums[i] is unique" */
    EACH_METHOD = 1, /* the limit is not one for all the methods together */
    NEEDS_ONLY = 1,
    MOST_CALLS = 1000000000,
};

static bool is_sequence(const Subject *subject) {
    return subject->formula->kind == FORMULA_SEQUENCE;
}

/* NULL for arithmetic, and for a length unless it is allowed. */
static Slot *slot_of(const Subject *subject, bool may_be_length) {
    const Formula *formula = subject->formula;
    bool is_quantity = formula->kind == FORMULA_QUANTITY;
    return is_sequence(subject) || (is_quantity && (may_be_length || !formula->slot->each))
               ? formula->slot
               : NULL;
}

static bool is_whole_number(const Formula *formula) {
    return formula->kind == FORMULA_NUMBER && formula->number == floorl(formula->number);
}

static bool is_in_range(const Match *match, const Subject *subject) {
    return add_comparison(match->reading, match->formulas[0], RELATION_AT_MOST, subject->formula) &&
           add_comparison(match->reading, subject->formula, RELATION_AT_MOST, match->formulas[1]);
}

static bool is_integer(const Match *match, const Subject *subject) {
    const Slot *slot = slot_of(subject, false);
    return slot && slot->kind == SLOT_INTEGER &&
           (!match->formula_count || is_in_range(match, subject));
}

static bool has_values_in_range(const Match *match, const Subject *subject) {
    Slot *slot = slot_of(subject, false);
    if (!slot) {
        return false;
    }
    Subject values = {.formula = formula_of_slot(match->reading->arena, slot_leaf(slot))};
    return is_in_range(match, &values);
}

static bool compares(const Match *match, const Subject *subject) {
    Relation relation = (Relation)(match->option & ~REVERSED);
    const Formula *other =
        match->formula_count ? match->formulas[0] : formula_number(match->reading->arena, 0);
    return match->option & REVERSED
               ? add_comparison(match->reading, other, relation, subject->formula)
               : add_comparison(match->reading, subject->formula, relation, other);
}

/* "The number of nodes is n" defines n, but "its length is prime" defines nothing. */
static bool equals(const Match *match, const Subject *subject) {
    const Formula *other = match->formulas[0];
    return (other->kind == FORMULA_NAME && other->name.size <= 2 &&
            define_by_equation(match->reading, other, subject->formula)) ||
           add_comparison(match->reading, subject->formula, RELATION_EQUAL, other);
}

static bool is_not_empty(const Match *match, const Subject *subject) {
    Arena *arena = match->reading->arena;
    return is_sequence(subject) &&
           add_comparison(match->reading, formula_number(arena, 1), RELATION_AT_MOST,
                          formula_quantity(arena, subject->formula->slot));
}

static bool is_multiple(const Match *match, const Subject *subject) {
    Rule rule = {.kind = RULE_MULTIPLE, .slot = slot_of(subject, true), .modulus = 2};
    rule.remainder = match->option;
    for (size_t i = 0; i < match->formula_count; i++) {
        if (!is_whole_number(match->formulas[i])) {
            return false;
        }
        *(i ? &rule.remainder : &rule.modulus) = match->formulas[i]->number;
    }
    return rule.slot && !is_sequence(subject) &&
           (rule.slot->each || rule.slot->kind == SLOT_INTEGER) && rule.remainder >= 0 &&
           rule.remainder < rule.modulus && add_rule(match->reading, rule);
}

static bool is_unique(const Match *match, const Subject *subject) {
    Rule rule = {.kind = RULE_DISTINCT, .slot = slot_of(subject, false), .slots = subject->tuple};
    /* "u and v are distinct" more likely sets one against the other. */
    bool is_unclear = match->subjects.count > 1 && !subject->whole && match->option != OF_ITEMS;
    if (!rule.slot || is_unclear) {
        return false;
    }
    rule.within = subject->whole ? subject->whole->depth : 0;
    if (is_sequence(subject) && (match->option == OF_ITEMS || slot_last_every(rule.slot) < 0)) {
        rule.within = rule.slot->depth;
        rule.slot = rule.slot->each;
    }
    return slot_last_every(rule.slot) >= rule.within && rule.slot->kind != SLOT_TREE &&
           add_rule(match->reading, rule);
}

static bool is_unique_in_range(const Match *match, const Subject *subject) {
    return is_unique(match, subject) && has_values_in_range(match, subject);
}

static bool is_permutation(const Match *match, const Subject *subject) {
    Arena *arena = match->reading->arena;
    if (!is_sequence(subject) || subject->formula->slot->each->kind != SLOT_INTEGER) {
        return false;
    }
    const Formula *span =
        formula_apply(arena, FORMULA_SUBTRACT, match->formulas[1], match->formulas[0]);
    const Formula *count = formula_apply(arena, FORMULA_ADD, span, formula_number(arena, 1));
    const Formula *length = formula_quantity(arena, subject->formula->slot);
    return count && is_unique_in_range(match, subject) &&
           add_comparison(match->reading, length, RELATION_EQUAL, count);
}

static bool add_order(const Match *match, Slot *slot) {
    Rule rule = {.kind = RULE_ORDER, .slot = slot, .is_descending = match->option & DESCENDING};
    rule.relation = match->option & STRICT ? RELATION_LESS : RELATION_AT_MOST;
    return slot && slot_last_every(slot) >= 0 && add_rule(match->reading, rule);
}

static bool is_sorted(const Match *match, const Subject *subject) {
    Slot *slot = slot_of(subject, false);
    if (slot && match->formula_count) {
        const Formula *key = match->formulas[0];
        bool is_column = key->kind == FORMULA_QUANTITY && key->slot->parent &&
                         key->slot->parent == slot->each && key->slot != slot->each->each;
        return is_column && !key->slot->each && add_order(match, key->slot);
    }
    if (slot && is_sequence(subject) && !subject->whole) {
        slot = slot->each;
    }
    /* Of a grid's values, or of a tree's, it is not clear in which order they are taken. */
    bool is_clear = slot && slot->parent && slot->parent->kind != SLOT_TREE &&
                    (!subject->whole || (subject->whole == slot->parent && slot->type.depth == 0));
    return is_clear && add_order(match, slot);
}

static bool is_search_tree(const Match *match, const Subject *subject) {
    return is_sequence(subject) && subject->formula->slot->kind == SLOT_TREE &&
           add_order(match, subject->formula->slot->each);
}

static bool is_among(const Match *match, const Subject *subject) {
    Reading *reading = match->reading;
    Subjects pools = {0};
    Rule rule = {.kind = RULE_AMONG, .slot = slot_of(subject, false)};
    if (!rule.slot || reading->constraints->is_design || !read_subjects(reading, &pools) ||
        pools.count != 1 || !is_sequence(pools.items)) {
        return false;
    }
    Slot *pool = pools.items[0].formula->slot->each;
    LIST_PUSH(reading->arena, &rule.slots, rule.slot);
    LIST_PUSH(reading->arena, &rule.slots, pool);
    return pool->depth == 1 && pool->variable != rule.slot->variable && !pool->each &&
           pool->kind == rule.slot->kind && add_rule(reading, rule);
}

static bool is_spelled(const Match *match, const Subject *subject) {
    Slot *slot = slot_of(subject, false);
    if (!slot || !slot->each) {
        return false;
    }
    Rule rule = {.kind = RULE_SPELLING, .slot = slot_leaf(slot), .spelling = match->option};
    bool is_digits = rule.spelling == SPELLING_NO_LEADING_ZERO && rule.slot->kind == SLOT_INTEGER &&
                     rule.slot->parent->kind != SLOT_TREE;
    return (is_digits || rule.slot->parent->kind == SLOT_STRING) && add_rule(match->reading, rule);
}

static bool has_no_leading_zero(const Match *match, const Subject *subject) {
    take_words(match->reading, ",? except for? number? zero|0 itself?");
    return is_spelled(match, subject);
}

static bool has_a_word(const Match *match, const Subject *subject) {
    return is_spelled(match, subject) && subject->formula->slot->kind == SLOT_STRING &&
           is_not_empty(match, subject);
}

static bool is_one_of(const Match *match, const Subject *subject) {
    Slot *slot = slot_of(subject, false);
    return slot && read_set(match->reading, slot, false);
}

/* Without "only", "s contains 'a'" is no alphabet, though "s contains digits" is. */
static bool consists_of(const Match *match, const Subject *subject) {
    Reading *reading = match->reading;
    Slot *slot = slot_of(subject, false);
    const Lexeme *next = peek_lexeme(reading, 0);
    bool is_class = next->kind == LEXEME_WORD && !text_is(next->text, "a") &&
                    peek_lexeme(reading, 1)->kind != LEXEME_QUOTE;
    return slot && (match->option != NEEDS_ONLY || reading->line->lexemes.says_only || is_class) &&
           read_set(reading, slot, true);
}

/* "s and t are lowercase letters" speaks of their characters, as "s is a letter" does not. */
static bool are_characters(const Match *match, const Subject *subject) {
    Reading *reading = match->reading;
    bool is_plural = text_ends_with(peek_lexeme(reading, 0)->text, "s") ||
                     text_ends_with(peek_lexeme(reading, 1)->text, "s");
    return is_plural && peek_lexeme(reading, 0)->kind == LEXEME_WORD && consists_of(match, subject);
}

static bool have_one_length(const Match *match, const Subject *subject) {
    Arena *arena = match->reading->arena;
    const Subject *first = match->subjects.items;
    if (!is_sequence(subject) || !is_sequence(first)) {
        return false;
    }
    Slot *slot = subject->formula->slot;
    Formula own = {.kind = FORMULA_QUANTITY, .slot = slot, .letters = "i"};
    Formula other = {.kind = FORMULA_QUANTITY, .slot = first->formula->slot, .letters = "j"};
    if (match->subjects.count > 1) {
        return !slot->depth &&
               (subject == first || add_comparison(match->reading, formula_new(arena, own),
                                                   RELATION_EQUAL, formula_new(arena, other)));
    }
    own.slot = other.slot = slot->depth ? slot : slot->each;
    return own.slot->each && add_comparison(match->reading, formula_new(arena, own), RELATION_EQUAL,
                                            formula_new(arena, other));
}

/* The two ends of an edge are a row's first columns. */
static bool are_edges(const Match *match, const Subject *subject, Slots *ends) {
    Reading *reading = match->reading;
    Slot *edges = slot_of(subject, false);
    if (!edges || edges->type.depth != 2 || slot_leaf(edges)->kind != SLOT_INTEGER) {
        return false;
    }
    for (int end = 0; end < 2; end++) {
        LIST_PUSH(reading->arena, ends,
                  slot_step(reading->arena, &reading->constraints->slots, edges->each, end));
    }
    return true;
}

static bool has_no_duplicates(const Match *match, const Subject *subject) {
    static const char *const edge_names[] = {"edges", "connections", "roads"};
    Rule rule = {.kind = RULE_DISTINCT, .is_unordered = true};
    for (size_t i = 0; is_sequence(subject) && i < COUNT_OF(edge_names); i++) {
        if (text_is(text_of(subject->formula->slot->name), edge_names[i]) &&
            are_edges(match, subject, &rule.slots)) {
            rule.slot = rule.slots.items[0];
            return add_rule(match->reading, rule);
        }
    }
    return is_unique(match, subject);
}

static bool is_simple_graph(const Match *match, const Subject *subject) {
    Arena *arena = match->reading->arena;
    Slots ends = {0};
    return are_edges(match, subject, &ends) && has_no_duplicates(match, subject) &&
           add_comparison(match->reading, formula_quantity(arena, ends.items[0]), RELATION_UNEQUAL,
                          formula_quantity(arena, ends.items[1]));
}

static bool limits_calls(const Match *match, const Subject *subject) {
    (void)subject;
    const Formula *limit = match->formulas[0];
    size_t count = match->reading->constraints->methods.count;
    if (!match->reading->constraints->is_design || !is_whole_number(limit) || limit->number < 0) {
        return false;
    }
    Rule rule = {.kind = RULE_CALLS, .methods = match->methods ? match->methods : ~(uint64_t)1};
    rule.most_calls = (size_t)fminl(limit->number, MOST_CALLS);
    if (match->option != EACH_METHOD) {
        return add_rule(match->reading, rule);
    }
    for (size_t i = 1; i < count; i++) {
        Rule own = rule;
        own.methods &= (uint64_t)1 << i;
        if (own.methods && !add_rule(match->reading, own)) {
            return false;
        }
    }
    return true;
}

#define HAS_UNIQUE "contain|consist|have of? a? unique node? value|integer|element|number|character"
#define SORTED "is? sorted? in? a?"
#define ORDER " order|array|sequence?"
#define CALLS "at most $E total? function? call|operation in? total? is? made? in? total?"

static const Phrase predicate_rows[] = {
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
    {"is? also? appear|exist|occur? in", is_among, 0},
    {"is value in", is_among, 0},
    {"no have|contain any? leading zero|0", has_no_leading_zero, SPELLING_NO_LEADING_ZERO},
    {"have|contain no leading zero|0", has_no_leading_zero, SPELLING_NO_LEADING_ZERO},
    {"no have|contain any? leading or trailing space", is_spelled, SPELLING_NO_OUTER_SPACE},
    {"have|contain no leading or trailing space", is_spelled, SPELLING_NO_OUTER_SPACE},
    {"contain|have at least one word", has_a_word, SPELLING_NOT_BLANK},
    {"have|is of? same length", have_one_length, 0},
    {"will? is? consist|consisting|composed|made up? of of?", consists_of, 0},
    {"will? contain|have", consists_of, NEEDS_ONLY},
    {"is", are_characters, 0},
    {"is|== equal? to?", is_one_of, 0},
    {"is not equal to $E", compares, RELATION_UNEQUAL},
    {"is|equal equal? to? $E", equals, 0},
};

static const Phrase sentence_rows[] = {
    {"there? is? " CALLS " to $M each", limits_calls, EACH_METHOD},
    {"there? is? " CALLS " to each method|function? of? $M", limits_calls, EACH_METHOD},
    {"there? is? " CALLS " to $M in? total?", limits_calls, 0},
    {"there? is? " CALLS " to function|method combined?", limits_calls, 0},
    {"there? is? " CALLS, limits_calls, 0},
    {"there is no self - loop or duplicate $S", is_simple_graph, 0},
    {"there is no duplicate|multiple $S", has_no_duplicates, 0},
    {"there is no duplicate value|element in $S", is_unique, OF_ITEMS},
    {"there is no leading or trailing space in $S", is_spelled, SPELLING_NO_OUTER_SPACE},
    {"there is at least one word in $S", has_a_word, SPELLING_NOT_BLANK},
    {"word in|of $S is separated by a? single space", is_spelled, SPELLING_SINGLE_SPACES},
};

const Phrases predicates = {predicate_rows, COUNT_OF(predicate_rows)};
const Phrases sentences = {sentence_rows, COUNT_OF(sentence_rows)};
Meaning *const tuple_meaning = is_unique;
