/* The phrases that are not about the input's values: promises about the answer, permissions, and
 * remarks on how to solve the problem. Only the first add a rule. */
#include <math.h>

#include "inputs/parse/phrase.h"

static bool bounds_answer(LineParser *parser, const PhraseMatch *match) {
    Range range = {-INFINITY, INFINITY};
    const Formula *high = match->formula_count ? match->formulas[match->formula_count - 1] : NULL;
    if (match->formula_count == 2) {
        range.low = match->formulas[0]->number;
    }
    range.high = high ? high->number - match->option : ldexpl(1, match->option - 1) - 1;
    range.low = high ? range.low : -range.high - 1;
    Rule rule = {.kind = RULE_ANSWER};
    LIST_PUSH(parser->arena, &rule.set, range);
    return (!high ||
            (formula_is_whole_number(high) && formula_is_whole_number(match->formulas[0]))) &&
           !parser_look_up(parser, text_of("answer")) &&
           !parser_look_up(parser, text_of("result")) && parser_add_rule(parser, rule);
}

static bool needs_no_rule(LineParser *parser, const PhraseMatch *match) {
    (void)parser;
    (void)match;
    return true;
}

/* "The graph may contain self-loops" forbids nothing, unless it goes on to limit what it allows. */
static bool permits(LineParser *parser, const PhraseMatch *match) {
    for (parser->at -= 2; !parser_at_end(parser); parser->at++) {
        const LineToken *token = parser_peek(parser, 0);
        if (token->follows_only || token->kind == LINE_NUMBER || token->kind == LINE_QUOTE ||
            text_is_one_of(text_of(token->word),
                           "no not most least exactly up but if unless is . ; , letters digits")) {
            return false;
        }
    }
    return needs_no_rule(parser, match);
}

/* The rest of the line is about the solver, whatever it says. */
static bool instructs(LineParser *parser, const PhraseMatch *match) {
    parser->at = parser->end;
    return needs_no_rule(parser, match);
}

static bool are_all_integers(LineParser *parser, const PhraseMatch *match) {
    return !LIST_ANY(field, &parser->constraints->fields, (*field)->kind == FIELD_REAL) &&
           needs_no_rule(parser, match);
}

/* Every node that is made has its links set, and every node that is named is there. */
static bool is_about_nodes(LineParser *parser, const PhraseMatch *match) {
    return LIST_ANY(field, &parser->constraints->fields, (*field)->kind >= FIELD_LIST) &&
           (!match->subject || (match->field && match->field->kind == FIELD_INTEGER)) &&
           needs_no_rule(parser, match);
}

/* `n == nums.length`, where the input has no sequence, is about one that the solver imagines. */
static bool sizes_no_input(LineParser *parser, const PhraseMatch *match) {
    return match->field && !LIST_ANY(field, &parser->constraints->fields, (*field)->each) &&
           needs_no_rule(parser, match);
}

#define ANSWER "answer|result [? i? ]? for? input? "
#define FITS ANSWER "is? guaranteed? to? will? fit in|into|inside|within a? signed? "
#define BITS " -? bit signed? integer|int"

static const Phrase predicates[] = {
    {"may|can|could have|contain", permits, 0},
    {"!= null", is_about_nodes, 0},
    {"is not null", is_about_nodes, 0},
    {"== $N . length", sizes_no_input, 0},
    {0},
};

static const Phrase sentences[] = {
    {FITS "32" BITS, bounds_answer, 32},
    {FITS "64" BITS, bounds_answer, 64},
    {ANSWER "is $R", bounds_answer, 0},
    {ANSWER "is at most $E", bounds_answer, 0},
    {ANSWER "is less than or equal to $E", bounds_answer, 0},
    {ANSWER "no exceed $E", bounds_answer, 0},
    {ANSWER "is less than $E", bounds_answer, 1},
    {"there may|can|could be", permits, 0},
    {"answer within $E of actual|correct value|answer is accepted", needs_no_rule, 0},
    {"answer is accepted as correct if they is within $E of actual|correct value|answer",
     needs_no_rule, 0},
    {"node . random is null or is? pointing to some node in list", is_about_nodes, 0},
    {"please? no use", instructs, 0},
    {"input? value|number|coordinate? in|of? input? is integer", are_all_integers, 0},
    {"they is integer", are_all_integers, 0},
    {0},
};

const PhraseTables remark_phrases = {predicates, sentences};
