/* The top of the parser. It creates a field for each parameter, splits each line into clauses, and
 * repeats while that makes more lines understood. A line counts only if all of it is understood;
 * otherwise everything that it added is dropped, and it is reported as unread. derive.c then
 * analyses the rules. */
#include <string.h>

#include "base/unicode.h"
#include "inputs/parse/derive.h"
#include "inputs/parse/line_parser.h"
#include "inputs/parse/plain_math.h"
#include "inputs/parse/subscripts.h"

enum {
    /* Parsing takes more than linear time. Real statements stay far below these limits, and a line
     * that exceeds one is reported as unread. */
    LONGEST_LINE = 600,
    MOST_LINES = 100,
    MOST_PASSES = 8,
    MOST_CLAUSES_TRIED = 20,
};

/* Returns an earlier method's parameter with the same name and type, or else a new one. Returns
 * NULL if there are too many. */
static InputField *variable_for(Arena *arena, Constraints *constraints, const Method *method,
                                const Parameter *parameter) {
    InputFields *variables = &constraints->variables;
    FOR_EACH(known, variables) {
        if (strcmp((*known)->name, parameter->name) == 0 &&
            type_equal((*known)->type, parameter->type) &&
            !(method->variables & field_variable_bit(*known))) {
            return *known;
        }
    }
    if (variables->count == VARIABLE_LIMIT) {
        return NULL;
    }
    InputField root = {.all = &constraints->fields,
                       .variable = variables->count,
                       .name = parameter->name,
                       .type = parameter->type};
    LIST_PUSH(arena, variables, field_add(arena, root));
    return variables->items[root.variable];
}

bool constraints_add_method(Arena *arena, Constraints *constraints, const Signature *signature,
                            Error *error) {
    Method method = {.signature = signature};
    FOR_EACH(parameter, &signature->parameters) {
        if (parameter->type.depth >= PATH_LIMIT) {
            return error_set(error, "\"%s\" is nested too deeply for constraints: the limit is %d",
                             parameter->name, PATH_LIMIT - 1);
        }
        InputField *field = variable_for(arena, constraints, &method, parameter);
        if (!field) {
            return error_set(error, "constraints serve at most %d parameters", VARIABLE_LIMIT);
        }
        LIST_PUSH(arena, &method.parameters, field);
        method.variables |= field_variable_bit(field);
    }
    LIST_PUSH(arena, &constraints->methods, method);
    return true;
}

/* Counts the tokens at `at` that could separate two clauses. */
static size_t break_length(LineParser *parser, size_t at) {
    parser->at = at;
    parser->end = parser->line->tokens.count;
    if (!parser_accept_separator(parser)) {
        parser_accept(parser, ";|.");
    }
    return parser->at - at;
}

/* Parses the longest clause at `start`. Returns where the next one starts, or 0 on failure. */
static size_t parse_longest_clause(LineParser *parser, size_t start, size_t *tried) {
    size_t count = parser->line->tokens.count;
    for (size_t end = count; end > start && *tried < MOST_CLAUSES_TRIED; end--) {
        size_t gap = break_length(parser, end);
        if (end < count && !gap) {
            continue;
        }
        ++*tried;
        if (parser_accept_clause(parser, start, end)) {
            return end + gap;
        }
    }
    return 0;
}

static bool parse_line(LineParser *parser, const LexedLine *line) {
    ParserCheckpoint checkpoint = parser_checkpoint(parser);
    parser->line = line;
    size_t at = 0;
    size_t tried = 0;
    do {
        at = parse_longest_clause(parser, at, &tried);
    } while (at && at < line->tokens.count);
    if (!at) {
        parser_backtrack(parser, checkpoint);
    }
    return at != 0;
}

/* A line may use a name or a bound that a later line gives, so the unread lines are tried again. */
static void parse_until_settled(LineParser *parser, LexedLines *lines) {
    size_t parsed;
    size_t passes = 0;
    do {
        parsed = LIST_COUNT(line, lines, line->is_parsed);
        FOR_EACH(line, lines) {
            line->is_parsed = line->is_parsed || parse_line(parser, line);
        }
    } while (LIST_COUNT(line, lines, line->is_parsed) > parsed && ++passes < MOST_PASSES);
}

static LineTokens lex(const LineParser *parser, const char *line) {
    Arena *arena = parser->arena;
    line = plain_math(arena, line);
    return line_lex(arena, parser->constraints->format
                               ? subscripts_as_indexes(arena, parser->constraints, line)
                               : line);
}

bool parser_add_own_line(LineParser *parser, const char *line, const char *shown_as) {
    LexedLine *own = ARENA_NEW(parser->arena, LexedLine);
    *own = (LexedLine){shown_as, .tokens = lex(parser, line)};
    return parse_line(parser, own);
}

static void parse_lines(LineParser *parser, const Strings *texts) {
    Arena *arena = parser->arena;
    Constraints *constraints = parser->constraints;
    LexedLines lines = {0};
    FOR_EACH(text, texts) {
        Text words = text_trim(text_of(*text));
        bool is_closing = text_is_any_case(words, NO_OTHER_CONSTRAINTS) ||
                          text_is_any_case(words, NO_OTHER_CONSTRAINTS ".");
        constraints->gaps.is_complete |= is_closing;
        LexedLine line = {.text = *text, .is_parsed = words.size == 0 || is_closing};
        if (lines.count < MOST_LINES && strlen(*text) <= LONGEST_LINE &&
            utf8_is_valid(text_of(*text))) {
            line.tokens = lex(parser, *text);
        }
        LIST_PUSH(arena, &lines, line);
    }
    parse_until_settled(parser, &lines);
    InputFields rows =
        constraints->format ? (InputFields){0} : parser_guess_columns(parser, &lines);
    if (rows.count) {
        parse_until_settled(parser, &lines);
    }
    FOR_EACH(row, &rows) {
        parser_confirm_guess(parser, *row);
    }
    parser->reads_graphs = true;
    parse_until_settled(parser, &lines);
    constraints->gaps.unread =
        STRINGS_FROM(arena, line, &lines, line->is_parsed ? NULL : line->text);
}

const Constraints *parser_finish(LineParser *parser, const Strings *lines, Error *error) {
    Constraints *constraints = parser->constraints;
    Strings all = {0};
    FOR_EACH(rule, &constraints->rules) {
        strings_add_once(parser->arena, &all, rule->line);
    }
    strings_add_all(parser->arena, &all, lines);
    parse_lines(parser, lines);
    return constraints_derive(parser->arena, constraints, &all, error) ? constraints : NULL;
}

/* Returns the lines that a parameter's role or shape stands for. */
static Strings lines_of_role(Arena *arena, const Signature *signature, const Parameter *parameter) {
    const char *name = parameter->name;
    const char *host = signature->parameters.items[parameter->host].name;
    const Parameter *other =
        LIST_FIND(each, &signature->parameters, each < parameter && each->role == NODE_JOIN);
    const char *items = parameter->type.depth ? "[i]" : "";
    Strings lines = {0};
    if (parameter->role == NODE_BY_VALUE) {
        strings_printf(arena, &lines, "%s%s is in %s", name, items, host);
        strings_printf(arena, &lines, "%s has unique values", host);
    } else if (parameter->role > NODE_BY_VALUE) {
        strings_printf(arena, &lines, "%d <= %s%s %s %s.length",
                       parameter->role == NODE_CYCLE ? -1 : 0, name, items,
                       parameter->role == NODE_JOIN ? "<=" : "<", host);
    }
    if (parameter->role == NODE_JOIN && other) {
        const char *first = signature->parameters.items[other->host].name;
        strings_printf(arena, &lines, "%s.length - %s == %s.length - %s", host, name, first,
                       other->name);
        strings_printf(arena, &lines, "%s[i] == %s[i - %s + %s] for i >= %s", host, first, name,
                       other->name, name);
    }
    return lines;
}

/* Adds what the signature itself says of the nodes. Cases are checked for that when they load. */
static void add_node_rules(LineParser *parser, const Signature *signature) {
    Arena *arena = parser->arena;
    Constraints *constraints = parser->constraints;
    FOR_EACH(parameter, &signature->parameters) {
        Strings lines = lines_of_role(arena, signature, parameter);
        FOR_EACH(line, &lines) {
            parser_add_own_line(parser, *line, *line);
        }
    }
    FOR_EACH(field, &constraints->fields) {
        if ((*field)->type.shape == &shape_table[SHAPE_GRAPH] && (*field)->kind == FIELD_LINKED) {
            Formula index = {.kind = FORMULA_INDEX, .field = *field, .level = (*field)->depth};
            Rule rule =
                rule_comparing(arena, formula_quantity(arena, (*field)->each), RELATION_EQUAL,
                               formula_apply(arena, FORMULA_ADD, formula_new(arena, index),
                                             formula_number(arena, 1)));
            rule.line = "the nodes of a graph are numbered from 1";
            LIST_PUSH(arena, &constraints->rules, rule);
        }
    }
    FOR_EACH(rule, &constraints->rules) {
        rule->strength = STRENGTH_CAUTIOUS;
    }
}

const Constraints *constraints_parse(Arena *arena, const Signatures *signatures, bool is_design,
                                     const Strings *lines, Error *error) {
    if (!signatures->items || signatures->count == 0) {
        error_set(error, "constraints need a signature: add one to problem.json");
        return NULL;
    }
    if (signatures->count > VARIABLE_LIMIT) {
        error_set(error, "constraints serve at most %d methods", VARIABLE_LIMIT - 1);
        return NULL;
    }
    Constraints *constraints = ARENA_NEW(arena, Constraints);
    constraints->signatures = signatures;
    constraints->is_design = is_design;
    FOR_EACH(signature, signatures) {
        if (!constraints_add_method(arena, constraints, signature, error)) {
            return NULL;
        }
    }
    LineParser parser = {.arena = arena, .constraints = constraints};
    add_node_rules(&parser, signatures->items);
    return parser_finish(&parser, lines, error);
}

bool constraints_need_long(const Constraints *constraints, const char *parameter) {
    FOR_EACH(item, &constraints->fields) {
        const InputField *field = *item;
        Range legal = constraints->legal[field->id];
        Range widest = field_type_range(field);
        /* An unbounded end lies near the limit of the type, even after other lines shift it. */
        bool is_high = legal.high > INT32_MAX && legal.high < widest.high / 2;
        bool is_low = legal.low < INT32_MIN && legal.low > widest.low / 2;
        if (field->kind == FIELD_INTEGER && strcmp(field->name, parameter) == 0 &&
            (is_high || is_low)) {
            return true;
        }
    }
    return false;
}
