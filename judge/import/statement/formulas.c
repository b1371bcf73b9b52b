#include "import/statement/formulas.h"

#include <ctype.h>

static Text leading_dollars(Text text) {
    size_t size = 0;
    while (size < text.size && text.data[size] == '$') {
        size++;
    }
    return text_head(text, size);
}

/* One character, or an escape, or a row of dollar signs. */
static Text next_piece(Text text) {
    Text dollars = leading_dollars(text);
    bool is_escape = text.size > 1 && text.data[0] == '\\' && ispunct((unsigned char)text.data[1]);
    return dollars.size ? dollars : text_head(text, is_escape ? 2 : 1);
}

static bool ends_inside(Text rest, bool is_inline) {
    return rest.size == 0 || rest.data[0] == '$' || rest.data[0] == '"' || rest.data[0] == '`' ||
           text_starts_with(rest, is_inline ? "\n" : "\n\n");
}

/* The formula that the text starts with, or else nothing. */
static Text leading_formula(Text text) {
    size_t mark_size = leading_dollars(text).size;
    if (mark_size == 0) {
        return (Text){0};
    }
    Text rest = text_skip(text, mark_size);
    while (!ends_inside(rest, mark_size == 1)) {
        rest = text_skip(rest, next_piece(rest).size);
    }
    if (leading_dollars(rest).size != mark_size) {
        return (Text){0};
    }
    char first = text.data[mark_size];
    bool is_spaced = mark_size == 1 && (is_space(first) || is_space(rest.data[-1]));
    return is_spaced || first == '\'' ? (Text){0} : text_between(text.data, rest.data + mark_size);
}

Text formulas_rewrite(Arena *arena, Text text, FormulaWriter *add) {
    Buffer written = {.arena = arena};
    bool is_quoted = false;
    bool is_code = false;
    char before = '\n';
    while (text.size) {
        bool may_open = !is_quoted && !is_code && !isalnum((unsigned char)before);
        Text formula = may_open ? leading_formula(text) : (Text){0};
        Text piece = formula.size ? formula : next_piece(text);
        FormulaWriter *add_piece = formula.size ? add : buffer_add;
        add_piece(&written, piece);
        before = piece.data[piece.size - 1];
        is_quoted = before != '\n' && is_quoted != text_is(piece, "\"");
        is_code = before != '\n' && is_code != text_is(piece, "`");
        text = text_skip(text, piece.size);
    }
    return (Text){buffer_string(&written), written.size};
}

static void add_unescaped(Buffer *buffer, Text formula) {
    while (formula.size) {
        Text piece = next_piece(formula);
        buffer_add(buffer, text_skip(piece, piece.size == 2 && piece.data[0] == '\\'));
        formula = text_skip(formula, piece.size);
    }
}

Text formulas_unescape(Arena *arena, Text text) {
    return formulas_rewrite(arena, text, add_unescaped);
}
