/* Statements often say `edges[i] = [u_i, v_i]` only in their prose. If no line defines `u_i` and
 * `v_i`, this file takes them as the columns of an array of rows, in the order of their first
 * mention. */
#include <string.h>

#include "inputs/parse/line_parser.h"

/* Statements about wider rows too often name the columns out of order for a guess to be safe. */
enum {
    WIDEST_GUESS = 3
};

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

InputFields parser_guess_columns(LineParser *parser, const LexedLines *lines) {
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

void parser_confirm_guess(LineParser *parser, InputField *row) {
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
