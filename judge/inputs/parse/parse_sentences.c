/* Matches a sentence against the tables of phrases, which phrase.h describes. */
#include "inputs/parse/phrase.h"

static const PhraseTables *const tables[] = {
    &graph_phrases, &call_phrases, &structure_phrases, &value_phrases, &remark_phrases,
};

static bool parse_methods(LineParser *parser, uint64_t *methods) {
    const Signatures *signatures = parser->constraints->signatures;
    parser_accept(parser, "function|method");
    size_t end = 0;
    do {
        Text name = parser_peek(parser, 0)->text;
        const Signature *method = LIST_FIND(
            each, signatures, each != signatures->items && names_match(name, text_of(each->name)));
        if (!method) {
            break;
        }
        end = ++parser->at;
        *methods |= (uint64_t)1 << (method - signatures->items);
    } while (parser_accept(parser, ",? or") || parser_accept_separator(parser));
    parser->at = end;
    return end && parser_accept(parser, "operation|method|function?");
}

/* Parses a formula, or a small number in words. */
static const Formula *parse_amount(LineParser *parser) {
    static const char *const names[] = {"one|once|a", "two|twice", "three", "four", "five"};
    const char *const *name = ROW_FIND(each, names, parser_accept(parser, *each));
    if (name) {
        return formula_number(parser->arena, (Number)(name - names + 1));
    }
    /* In "at most 2 -1s", the value that follows is not subtracted. */
    const LineToken *next = parser_peek(parser, 0);
    if (next->kind == LINE_NUMBER && !text_is_one_of(parser_peek(parser, 1)->text, "^ *")) {
        parser->at++;
        return formula_number(parser->arena, next->number);
    }
    return parse_formula(parser);
}

/* Parses "exactly one", "at least 2" or "between 1 and 9". An open end is left NULL. */
static bool parse_how_many(LineParser *parser, const Formula **low, const Formula **high) {
    if (parser_accept(parser, "at least")) {
        return (*low = parse_amount(parser)) != NULL;
    }
    if (parser_accept(parser, "at most") || parser_accept(parser, "no be? more than")) {
        return (*high = parse_amount(parser)) != NULL;
    }
    if (parser_accept(parser, "exactly|precisely") || parser->line->tokens.says_only) {
        return (*low = *high = parse_amount(parser)) != NULL;
    }
    return parser_accept_range(parser, low, high);
}

static bool match_part(LineParser *parser, PhraseMatch *match, Text part) {
    const Formula **formula = &match->formulas[match->formula_count];
    if (text_is(part, "$E")) {
        match->formula_count++;
        *formula = parse_formula(parser);
        return *formula != NULL;
    }
    if (text_is_one_of(part, "$R $Q")) {
        match->formula_count += 2;
        return (text_is(part, "$R") ? parser_accept_range : parse_how_many)(parser, formula,
                                                                            formula + 1);
    }
    if (text_is(part, "$S")) {
        return parse_subjects(parser, &match->subjects);
    }
    if (text_is(part, "$N")) {
        const LineToken *noun = parser_peek(parser, 0);
        parser->at++;
        return noun->kind == LINE_WORD && !text_is_one_of(text_of(noun->word), "no not non and or");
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
        match.field =
            (is_scalar || formula->kind == FORMULA_SEQUENCE) && reference_is_plain(formula)
                ? formula->field
                : NULL;
        match.sequence = is_scalar ? NULL : match.field;
        parser->at = end;
        size_t first = parser->constraints->rules.count;
        /* The only thing that can be said about a tuple is that it is unique. */
        if (!phrase->add_rules(parser, &match) ||
            (subject->tuple.count &&
             (parser->constraints->rules.count != first + 1 ||
              parser->constraints->rules.items[first].fields.items != subject->tuple.items))) {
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

static bool accept_predicates(LineParser *parser, bool (*parse)(LineParser *, Subjects *)) {
    ParserCheckpoint checkpoint = parser_checkpoint(parser);
    Subjects subjects = {0};
    bool is_read = parse(parser, &subjects);
    do {
        if (!parser_accept(parser, "is guaranteed to")) {
            parser_accept(parser, "will");
        }
        is_read = is_read &&
                  ROW_FIND(table, tables, accept_phrase(parser, (*table)->predicates, subjects));
    } while (is_read && !parser_at_end(parser));
    if (!is_read) {
        parser_backtrack(parser, checkpoint);
    }
    return is_read;
}

bool parse_sentence(LineParser *parser) {
    return ROW_FIND(table, tables, accept_phrase(parser, (*table)->sentences, (Subjects){0})) ||
           accept_predicates(parser, parse_graph_subject) ||
           accept_predicates(parser, parse_subjects);
}
