/* The top of the parser. It creates a field for each parameter, splits each line into clauses, and
 * repeats while lines define new names. A line counts only if all of it is understood; otherwise
 * everything that it added is dropped, and it is reported as unread. derive.c then analyses the
 * rules. */
#include <string.h>

#include "base/unicode.h"
#include "inputs/parse/derive.h"
#include "inputs/parse/line_parser.h"

enum {
    /* Parsing takes more than linear time. Real statements stay far below these limits, and a line
     * that exceeds one is reported as unread. */
    LONGEST_LINE = 600,
    MOST_LINES = 100,
    MOST_PASSES = 8,
    MOST_CLAUSES_TRIED = 20,
    /* Statements about wider rows too often name the columns out of order for a guess to be safe.
     */
    WIDEST_GUESS = 3,
};

typedef LIST_OF(LexedLine) LexedLines;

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

static bool add_method(Arena *arena, Constraints *constraints, const Signature *signature,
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

static bool accept_clause(LineParser *parser, size_t start, size_t end,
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
        if (accept_clause(parser, start, end, parse_comparison) ||
            accept_clause(parser, start, end, parse_sentence)) {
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

/* A line may use a name that a later line defines, so the unread lines are tried again. */
static void parse_while_names_appear(LineParser *parser, LexedLines *lines) {
    size_t known;
    size_t passes = 0;
    do {
        known = parser->definitions.count;
        FOR_EACH(line, lines) {
            line->is_parsed = line->is_parsed || parse_line(parser, line);
        }
    } while (parser->definitions.count > known && ++passes < MOST_PASSES);
}

/* Lists the undefined names that end in the subscript `_i`. In a comparison a plain `i` counts too,
 * because pasting a statement turns `u_i` into `ui`. */
static Texts subscripted_names(LineParser *parser, const LexedLines *lines, const char *subscript) {
    Texts names = {0};
    FOR_EACH(line, lines) {
        bool has_comparison =
            LIST_ANY(token, &line->tokens, token->kind == LINE_SIGN && strpbrk(token->word, "<>"));
        const char *ending = has_comparison ? subscript + 1 : subscript;
        FOR_EACH(token, &line->tokens) {
            Text name = token->text;
            if (token->kind == LINE_WORD && name.size > 1 && text_ends_with(name, ending) &&
                names.count <= WIDEST_GUESS && !parser_look_up(parser, name) &&
                !LIST_ANY(known, &names, names_match(*known, name))) {
                LIST_PUSH(parser->arena, &names, name);
            }
        }
    }
    return names;
}

static Strings column_names(LineParser *parser, const InputField *row) {
    return STRINGS_FROM(parser->arena, known, &parser->definitions,
                        known->formula->field && known->formula->field->parent == row
                            ? text_copy(parser->arena, known->name)
                            : NULL);
}

/* Lists the rows of two-dimensional arrays whose columns have no names. A grid is left out: lines
 * mention the length of its first row. */
static InputFields unnamed_rows(LineParser *parser) {
    InputFields rows = {0};
    FOR_EACH(variable, &parser->constraints->variables) {
        InputField *row = (*variable)->each;
        if ((*variable)->type.depth == 2 && !(*variable)->columns.count &&
            !column_names(parser, row).count) {
            LIST_PUSH(parser->arena, &rows, row);
        }
    }
    return rows;
}

static bool name_columns(LineParser *parser, InputField *row, const Texts *names) {
    size_t width = parser_row_width(parser, row);
    size_t widest = row->each->kind == FIELD_INTEGER ? WIDEST_GUESS : 2;
    if (names->count < 2 || names->count > widest || (width && width != names->count)) {
        return false;
    }
    for (size_t i = 0; i < names->count; i++) {
        InputField *column = field_step(parser->arena, row, (int)i);
        parser_define(parser, names->items[i], formula_of_field(parser->arena, column));
    }
    return true;
}

/* Statements often say `edges[i] = [u_i, v_i]` only in their prose. If no line defines `u_i` and
 * `v_i`, this takes them as the columns of an array of rows, in the order of their first mention.
 * It returns the rows whose columns it named. */
static InputFields guess_columns(LineParser *parser, const LexedLines *lines) {
    Texts groups[] = {subscripted_names(parser, lines, "_i"),
                      subscripted_names(parser, lines, "_j")};
    InputFields rows = unnamed_rows(parser);
    InputFields guessed = {0};
    if (rows.count == 1 && !groups[0].count) {
        groups[0] = groups[1];
    }
    if (rows.count > 2 || (rows.count == 2 && (!groups[0].count || !groups[1].count))) {
        return guessed;
    }
    for (size_t i = 0; i < rows.count; i++) {
        if (name_columns(parser, rows.items[i], &groups[i])) {
            LIST_PUSH(parser->arena, &guessed, rows.items[i]);
        }
    }
    return guessed;
}

/* If a line went on to use the guessed columns, tells the user and fixes the width of the row. */
static void confirm_guess(LineParser *parser, InputField *row) {
    Arena *arena = parser->arena;
    Constraints *constraints = parser->constraints;
    const Rule *first =
        LIST_FIND(rule, &constraints->rules,
                  LIST_ANY(field, &rule->fields, (*field)->parent == row && *field != row->each));
    if (!first) {
        return;
    }
    Strings names = column_names(parser, row);
    strings_printf(
        arena, &constraints->gaps.guesses,
        "the constraints are read as if they said \"%s = [%s]\"; add that line, or the right one",
        field_name(arena, row, NULL), strings_join(arena, &names, ", "));
    if (!parser_row_width(parser, row)) {
        Rule width = rule_comparing(arena, formula_quantity(arena, row), RELATION_EQUAL,
                                    formula_number(arena, (Number)row->columns.count));
        width.line = first->line;
        LIST_PUSH(arena, &constraints->rules, width);
    }
}

static void parse_lines(Arena *arena, Constraints *constraints, const Strings *texts) {
    LexedLines lines = {0};
    FOR_EACH(text, texts) {
        Text words = text_trim(text_of(*text));
        bool is_closing = text_is_any_case(words, NO_OTHER_CONSTRAINTS) ||
                          text_is_any_case(words, NO_OTHER_CONSTRAINTS ".");
        constraints->gaps.is_complete |= is_closing;
        LexedLine line = {.text = *text, .is_parsed = words.size == 0 || is_closing};
        if (lines.count < MOST_LINES && strlen(*text) <= LONGEST_LINE &&
            utf8_is_valid(text_of(*text))) {
            line.tokens = line_lex(arena, *text);
        }
        LIST_PUSH(arena, &lines, line);
    }
    LineParser parser = {.arena = arena, .constraints = constraints};
    parse_while_names_appear(&parser, &lines);
    InputFields rows = guess_columns(&parser, &lines);
    if (rows.count) {
        parse_while_names_appear(&parser, &lines);
    }
    FOR_EACH(row, &rows) {
        confirm_guess(&parser, *row);
    }
    constraints->gaps.unread =
        STRINGS_FROM(arena, line, &lines, line->is_parsed ? NULL : line->text);
}

const Constraints *constraints_parse(Arena *arena, const Signatures *signatures, bool is_design,
                                     const Strings *lines, Error *error) {
    if (signatures->count == 0) {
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
        if (!add_method(arena, constraints, signature, error)) {
            return NULL;
        }
    }
    parse_lines(arena, constraints, lines);
    return constraints_derive(arena, constraints, lines, error) ? constraints : NULL;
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
