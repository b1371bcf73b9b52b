/* Statements say `edges[i] = [u_i, v_i]` in their text, and often not again in their constraints.
 */
#include <string.h>

#include "inputs/parse/line_parser.h"

enum {
    /* Wider rows are too often bounded in another order than they are written. */
    WIDEST_GUESS = 3
};

static bool has_comparison(const Line *line) {
    FOR_EACH(lexeme, &line->lexemes) {
        if (lexeme->kind == LEXEME_SIGN && strpbrk(lexeme->word, "<>")) {
            return true;
        }
    }
    return false;
}

static bool has_name(const Texts *names, Text name) {
    FOR_EACH(known, names) {
        if (names_match(*known, name)) {
            return true;
        }
    }
    return false;
}

/* The unknown names that end in `_i`, or in a comparison just in `i`, as a paste leaves them. */
static Texts subscripted_names(Reading *reading, const Lines *lines, const char *subscript) {
    Texts names = {0};
    FOR_EACH(line, lines) {
        const char *ending = subscript + has_comparison(line);
        FOR_EACH(lexeme, &line->lexemes) {
            Text name = lexeme->text;
            if (lexeme->kind == LEXEME_WORD && name.size > 1 && text_ends_with(name, ending) &&
                names.count <= WIDEST_GUESS && !look_up_name(reading, name) &&
                !has_name(&names, name)) {
                LIST_PUSH(reading->arena, &names, name);
            }
        }
    }
    return names;
}

size_t stated_width(const Constraints *constraints, const Slot *row) {
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind != RULE_COMPARE || rule->relation != RELATION_EQUAL || rule->slot != row) {
            continue;
        }
        const Formula *width = rule->left->slot == row ? rule->right : rule->left;
        if (width->kind == FORMULA_NUMBER) {
            return (size_t)range_clamp((Range){1, WIDEST_GUESS + 1}, width->number);
        }
    }
    return 0;
}

/* Rows whose columns have no names yet. A grid's rows are known by their first's length. */
static Slots unnamed_rows(Reading *reading) {
    Slots rows = {0};
    FOR_EACH(variable, &reading->constraints->variables) {
        Slot *row = (*variable)->each;
        bool is_unnamed = (*variable)->type.depth == 2 && !(*variable)->columns.count;
        FOR_EACH(definition, &reading->definitions) {
            const Slot *named = definition->formula->slot;
            is_unnamed &= !named || named->parent != row;
        }
        if (is_unnamed) {
            LIST_PUSH(reading->arena, &rows, row);
        }
    }
    return rows;
}

static bool name_columns(Reading *reading, Slot *row, const Texts *names) {
    size_t width = stated_width(reading->constraints, row);
    size_t widest = row->each->kind == SLOT_INTEGER ? WIDEST_GUESS : 2;
    if (names->count < 2 || names->count > widest || (width && width != names->count)) {
        return false;
    }
    for (size_t i = 0; i < names->count; i++) {
        Slot *column = slot_step(reading->arena, &reading->constraints->slots, row, (int)i);
        define_name(reading, names->items[i], formula_of_slot(reading->arena, column));
    }
    return true;
}

Slots guess_columns(Reading *reading, const Lines *lines) {
    Texts groups[] = {subscripted_names(reading, lines, "_i"),
                      subscripted_names(reading, lines, "_j")};
    Slots rows = unnamed_rows(reading);
    Slots guessed = {0};
    if (rows.count == 1 && !groups[0].count) {
        groups[0] = groups[1];
    }
    if (rows.count > 2 || (rows.count == 2 && (!groups[0].count || !groups[1].count))) {
        return guessed;
    }
    for (size_t i = 0; i < rows.count; i++) {
        if (name_columns(reading, rows.items[i], &groups[i])) {
            LIST_PUSH(reading->arena, &guessed, rows.items[i]);
        }
    }
    return guessed;
}

static const char *first_line_about_columns(const Constraints *constraints, const Slot *row) {
    FOR_EACH(rule, &constraints->rules) {
        FOR_EACH(slot, &rule->slots) {
            if ((*slot)->parent == row && *slot != row->each) {
                return rule->line;
            }
        }
    }
    return NULL;
}

static void note_guess(Reading *reading, const Slot *row) {
    Arena *arena = reading->arena;
    Strings names = {0};
    FOR_EACH(definition, &reading->definitions) {
        if (definition->formula->slot && definition->formula->slot->parent == row) {
            LIST_PUSH(arena, &names, text_copy(arena, definition->name));
        }
    }
    const char *guess = string_printf(
        arena,
        "the constraints are read as if they said \"%s = [%s]\"; add that line, or the right one",
        slot_name(arena, row, NULL), strings_join(arena, &names, ", "));
    LIST_PUSH(arena, &reading->constraints->guesses, guess);
}

void bound_guessed_rows(Reading *reading, const Slots *rows) {
    Arena *arena = reading->arena;
    FOR_EACH(row, rows) {
        Rule width = rule_comparing(arena, formula_quantity(arena, *row), RELATION_EQUAL,
                                    formula_number(arena, (Number)(*row)->columns.count));
        width.line = first_line_about_columns(reading->constraints, *row);
        if (!width.line) {
            continue;
        }
        note_guess(reading, *row);
        if (!stated_width(reading->constraints, *row)) {
            LIST_PUSH(arena, &reading->constraints->rules, width);
        }
    }
}
