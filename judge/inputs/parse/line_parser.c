/* The token cursor, the table of names, and the list of rules that the grammar adds to. */
#include "inputs/parse/line_parser.h"

/* Propagation takes more than linear time, so a line that would exceed this is not understood. */
enum {
    MOST_RULES = 600
};

ParserCheckpoint parser_checkpoint(const LineParser *parser) {
    return (ParserCheckpoint){parser->at, parser->constraints->rules.count,
                              parser->definitions.count};
}

void parser_backtrack(LineParser *parser, ParserCheckpoint checkpoint) {
    parser->at = checkpoint.at;
    parser->constraints->rules.count = checkpoint.rules;
    parser->definitions.count = checkpoint.definitions;
}

const LineToken *parser_peek(const LineParser *parser, size_t ahead) {
    static const LineToken end = {.kind = LINE_END, .word = ""};
    size_t at = parser->at + ahead;
    return at < parser->end ? &parser->line->tokens.items[at] : &end;
}

bool parser_at_end(const LineParser *parser) {
    return parser->at >= parser->end;
}

bool parser_accept_word(LineParser *parser, Text choices) {
    bool is_optional = text_ends_with(choices, "?");
    choices.size -= is_optional;
    Text word = text_of(parser_peek(parser, 0)->word);
    Text singular = text_head(word, word.size - (word.size > 3 && text_ends_with(word, "s")));
    for (Text choice; text_split(&choices, '|', &choice);) {
        if (text_equal(word, choice) || text_equal(singular, choice)) {
            parser->at++;
            return true;
        }
    }
    return is_optional;
}

bool parser_accept(LineParser *parser, const char *pattern) {
    size_t start = parser->at;
    Text rest = text_of(pattern);
    for (Text choices; text_split(&rest, ' ', &choices);) {
        if (!parser_accept_word(parser, choices)) {
            parser->at = start;
            return false;
        }
    }
    return true;
}

bool parser_accept_separator(LineParser *parser) {
    return parser_accept(parser, ",? and") || parser_accept(parser, ",");
}

bool parser_accept_closer(LineParser *parser, const LineToken *opener) {
    if (opener->word[0] == '(') {
        return parser_accept(parser, ")");
    }
    return parser_accept(parser, opener->word[0] == '[' ? "]" : "}");
}

/* If two methods have parameters of this name with different types, the name means neither. */
static const Formula *find_parameter(const LineParser *parser, Text name,
                                     bool (*matches)(Text, Text)) {
    InputField *found = NULL;
    FOR_EACH(variable, &parser->constraints->variables) {
        if (matches(text_of((*variable)->name), name)) {
            if (found) {
                return NULL;
            }
            found = *variable;
        }
    }
    return found && found->kind != FIELD_ANY ? formula_of_field(parser->arena, found) : NULL;
}

static const Formula *find_definition(const LineParser *parser, Text name,
                                      bool (*matches)(Text, Text)) {
    const DefinedName *found = LIST_FIND(known, &parser->definitions, matches(known->name, name));
    return found ? found->formula : NULL;
}

const Formula *parser_look_up(const LineParser *parser, Text name) {
    const Formula *found = find_parameter(parser, name, text_equal);
    found = found ? found : find_definition(parser, name, text_equal);
    /* A loose match takes `u_i` for `ui`, and a statement's `k` for its solver's `K`. */
    found = found ? found : find_definition(parser, name, names_match);
    return found ? found : find_parameter(parser, name, names_match);
}

void parser_define(LineParser *parser, Text name, const Formula *formula) {
    LIST_PUSH(parser->arena, &parser->definitions, (DefinedName){name, formula});
}

bool parser_add_rule(LineParser *parser, Rule rule) {
    Constraints *constraints = parser->constraints;
    if (rule.field && !rule.fields.count) {
        LIST_PUSH(parser->arena, &rule.fields, rule.field);
    }
    FOR_EACH(field, &rule.fields) {
        rule.variables |= field_variable_bit(*field);
    }
    bool has_call =
        rule.kind == RULE_CALLS || rule.kind == RULE_HISTORY || rule.kind == RULE_ANSWER ||
        LIST_ANY(method, &constraints->methods, rule_applies_to(constraints, &rule, method));
    if (!has_call || (parser->conditions.count && rule.kind != RULE_GENERAL) ||
        constraints->rules.count >= MOST_RULES ||
        LIST_ANY(field, &rule.fields, (*field)->kind == FIELD_ANY)) {
        return false;
    }
    rule.line = parser->line->text;
    LIST_PUSH(parser->arena, &constraints->rules, rule);
    return true;
}

bool parser_add_both_readings(LineParser *parser, Rule rule) {
    Rule cautious = rule;
    cautious.strength = STRENGTH_CAUTIOUS;
    return parser_add_rule(parser, rule) && parser_add_rule(parser, cautious);
}

size_t parser_row_width(const LineParser *parser, const InputField *row) {
    FOR_EACH(rule, &parser->constraints->rules) {
        if (rule->kind != RULE_COMPARE || rule->relation != RELATION_EQUAL || rule->field != row) {
            continue;
        }
        const Formula *width = rule->left->field == row ? rule->right : rule->left;
        if (width->kind == FORMULA_NUMBER) {
            return (size_t)range_clamp((Range){1, INT32_MAX}, width->number);
        }
    }
    return 0;
}
