/* Parses one clause: a comparison or a sentence, with what may stand around it. Before it may come
 * words that only say that it is promised. After it may come the items that it is about, as in "for
 * each node", or conditions, as in "for i > 0", "(1 <= i <= N)" and "if k > 0". */
#include <math.h>

#include "inputs/parse/line_parser.h"

static const char *const preambles[] = {
    "it is? also? guaranteed that?",
    "you may|can assume that?",
    "input|testcase is generated such|so? that",
    "input|testcase is generated in a way that",
    "note that",
    "each node in list|tree have",
};

/* These end a clause, and mean no more than its wildcards do. */
static const char *const scopes[] = {
    "for each? valid? i|j ,|and? j?",
    "for each node in? list? and? tree?",
    "for each row i?",
    "if it is non empty",
};

static bool accept_whole(LineParser *parser, size_t start, size_t end,
                         bool (*parse)(LineParser *)) {
    parser->at = start;
    parser->end = end;
    ParserCheckpoint checkpoint = parser_checkpoint(parser);
    if (parse(parser) && parser_at_end(parser)) {
        return true;
    }
    parser_backtrack(parser, checkpoint);
    return false;
}

static bool accept_body(LineParser *parser, size_t start, size_t end) {
    return accept_whole(parser, start, end, parse_comparison) ||
           accept_whole(parser, start, end, parse_sentence);
}

static char free_letter(const LineParser *parser, const Formula *formula) {
    bool is_free = formula->kind == FORMULA_NAME && formula->name.size == 1 &&
                   !parser_look_up(parser, formula->name);
    return is_free ? formula->name.data[0] : 0;
}

/* Whether the conditions only say that indexes run from a constant, which `lowest` gets, up to some
 * size. It notes one that relates two indexes. */
static bool are_index_ranges(LineParser *parser, const Conditions *conditions, Number *lowest) {
    FOR_EACH(each, conditions) {
        char left = free_letter(parser, each->left);
        char right = free_letter(parser, each->right);
        if (left && right && each->relation != RELATION_EQUAL) {
            parser->pair_letters[0] = left;
            parser->pair_letters[1] = right;
            parser->pair_relation = each->relation;
        } else if (each->relation <= RELATION_AT_MOST && right &&
                   each->left->kind == FORMULA_NUMBER) {
            *lowest = fmaxl(*lowest, each->left->number + (each->relation == RELATION_LESS));
        } else if (each->relation > RELATION_AT_MOST || !left ||
                   each->right->kind == FORMULA_NUMBER) {
            return false;
        }
    }
    return true;
}

/* Parses the body as if it had no conditions, where they only seem to name all the indexes. */
static bool accept_unconditional(LineParser *parser, size_t start, size_t end,
                                 const Conditions *conditions) {
    ParserCheckpoint checkpoint = parser_checkpoint(parser);
    Number lowest = 0;
    bool is_read = are_index_ranges(parser, conditions, &lowest) && accept_body(parser, start, end);
    for (size_t i = checkpoint.rules; is_read && i < parser->constraints->rules.count; i++) {
        const Rule *rule = &parser->constraints->rules.items[i];
        /* Statements count pairs from 1 even where they count items from 0. */
        is_read =
            rule->field && lowest <= rule->field->first_index[0] + (parser->pair_letters[0] != 0);
        is_read &= !parser->pair_letters[0] || rule->kind != RULE_GENERAL;
    }
    parser->pair_letters[0] = parser->pair_letters[1] = 0;
    if (!is_read) {
        parser_backtrack(parser, checkpoint);
    }
    return is_read;
}

/* A range of indexes may stop short of the end. So where the body can be read both with and without
 * its conditions, the reading without them is only a cautious one. */
static bool accept_conditional(LineParser *parser, size_t start, size_t end,
                               const Conditions *conditions) {
    size_t first = parser->constraints->rules.count;
    bool is_plain = accept_unconditional(parser, start, end, conditions);
    size_t last = parser->constraints->rules.count;
    parser->conditions = *conditions;
    bool is_general = accept_body(parser, start, end);
    parser->conditions = (Conditions){0};
    for (size_t i = first; is_general && i < last; i++) {
        parser->constraints->rules.items[i].strength = STRENGTH_CAUTIOUS;
    }
    return is_plain || is_general;
}

/* Consumes "for the given n and k", or "for the given input". */
static bool accept_parameters(LineParser *parser) {
    bool is_read = parser_accept(parser, "for");
    do {
        is_read = is_read && (parser_look_up(parser, parser_peek(parser, 0)->text) ||
                              text_is(parser_peek(parser, 0)->text, "input"));
        parser->at++;
    } while (is_read && parser_accept_separator(parser));
    return is_read && parser->at == parser->end;
}

static bool parse_conditions_between(LineParser *parser, size_t start, size_t end,
                                     Conditions *conditions) {
    parser->at = start;
    parser->end = end;
    return parse_conditions(parser, conditions);
}

/* Tries "BODY or COMPARISON", which is the body on the condition that the comparison is false, and
 * "A if and only if B", which is each on the condition of the other. */
static bool accept_with_connective(LineParser *parser, size_t start, size_t cut, size_t end) {
    static const Relation opposites[] = {RELATION_AT_MOST, RELATION_LESS, RELATION_UNEQUAL,
                                         RELATION_EQUAL};
    parser->at = cut;
    parser->end = end;
    bool is_either = parser_accept(parser, "or");
    size_t second = is_either || parser_accept(parser, "if and if") ? parser->at : 0;
    Conditions before = {0};
    Conditions after = {0};
    if (!second || !parse_conditions_between(parser, second, end, &after) || after.count != 1) {
        return false;
    }
    if (is_either) {
        after.items[0] = (Condition){after.items[0].right, opposites[after.items[0].relation],
                                     after.items[0].left};
        return accept_conditional(parser, start, cut, &after);
    }
    ParserCheckpoint checkpoint = parser_checkpoint(parser);
    if (parse_conditions_between(parser, start, cut, &before) &&
        accept_conditional(parser, start, cut, &after) &&
        accept_conditional(parser, second, end, &before)) {
        return true;
    }
    parser_backtrack(parser, checkpoint);
    return false;
}

/* Tries the clause as a body up to `cut`, and a scope or conditions from there. */
static bool accept_with_ending(LineParser *parser, size_t start, size_t cut, size_t end) {
    parser->end = end;
    FOR_EACH_ROW(scope, scopes) {
        parser->at = cut;
        if (parser_accept(parser, *scope) && parser_at_end(parser)) {
            return accept_body(parser, start, cut);
        }
    }
    parser->at = cut;
    if (accept_parameters(parser)) {
        return accept_body(parser, start, cut);
    }
    parser->at = cut;
    bool is_bracketed =
        text_is(parser->line->tokens.items[end - 1].text, ")") && parser_accept(parser, "( for?");
    if (!is_bracketed && !parser_accept(parser, ",? for each?") &&
        !parser_accept(parser, ",? if|when|where")) {
        return false;
    }
    Conditions conditions = {0};
    parser->end = end - is_bracketed;
    return parse_conditions(parser, &conditions) &&
           accept_conditional(parser, start, cut, &conditions);
}

/* Tries "if CONDITIONS, BODY" and "CONDITIONS implies BODY", where the conditions end at `cut`. */
static bool accept_with_premise(LineParser *parser, size_t start, size_t cut, size_t end) {
    parser->at = start;
    parser->end = end;
    bool has_if = parser_accept(parser, "if");
    start = parser->at;
    parser->at = cut;
    if (!parser_accept(parser, has_if ? ",? then" : "implies") &&
        !(has_if && parser_accept(parser, ","))) {
        return false;
    }
    size_t body = parser->at;
    Conditions conditions = {0};
    return parse_conditions_between(parser, start, cut, &conditions) &&
           accept_conditional(parser, body, end, &conditions);
}

bool parser_accept_clause(LineParser *parser, size_t start, size_t end) {
    parser->at = start;
    parser->end = end;
    if (ROW_FIND(preamble, preambles, parser_accept(parser, *preamble))) {
        start = parser->at;
    }
    bool is_read = start < end && accept_body(parser, start, end);
    for (size_t cut = start + 1; !is_read && cut < end; cut++) {
        is_read = accept_with_ending(parser, start, cut, end) ||
                  accept_with_premise(parser, start, cut, end) ||
                  accept_with_connective(parser, start, cut, end);
    }
    return is_read;
}
