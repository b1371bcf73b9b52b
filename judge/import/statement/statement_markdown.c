#include "import/statement/statement_markdown.h"

#include <ctype.h>
#include <md4c-html.h>
#include <string.h>

#include "base/unicode.h"
#include "import/statement/characters.h"
#include "import/text_search.h"

/* These stand in for `*`, `_`, `\` and `<` while Markdown is parsed, where those are not markup.
 * Unicode reserves U+FDD0 and its neighbours for such internal uses. */
#define HIDDEN_STAR "\uFDD0"
#define HIDDEN_UNDERSCORE "\uFDD1"
#define HIDDEN_BACKSLASH "\uFDD2"
#define HIDDEN_ANGLE "\uFDD3"

enum {
    LONGEST_QUOTE = 200
};

/* A dollar sign may also be money or data. So one inside quotes or code opens no formula, and a
 * formula between single ones must stay on one line, with no space just inside them. */

/* Returns the next character, escape or run of dollar signs. */
static Text next_piece(Text text) {
    if (text_starts_with(text, "$")) {
        return text_leading(text, "$");
    }
    bool is_escape = text.size > 1 && text.data[0] == '\\' && ispunct((unsigned char)text.data[1]);
    return text_head(text, is_escape ? 2 : 1);
}

static bool ends_formula(Text rest, bool is_inline) {
    return rest.size == 0 || text_starts_with_any(rest, "$|\"|`") ||
           text_starts_with(rest, is_inline ? "\n" : "\n\n");
}

/* Returns the formula that the text starts with, or the empty text. */
static Text leading_formula(Text text) {
    size_t mark_size = text_leading(text, "$").size;
    if (mark_size == 0) {
        return (Text){0};
    }
    Text rest = text_skip(text, mark_size);
    while (!ends_formula(rest, mark_size == 1)) {
        rest = text_skip(rest, next_piece(rest).size);
    }
    if (text_leading(rest, "$").size != mark_size) {
        return (Text){0};
    }
    char first = text.data[mark_size];
    bool is_spaced = mark_size == 1 && (is_space(first) || is_space(rest.data[-1]));
    return is_spaced || first == '\'' ? (Text){0} : text_between(text.data, rest.data + mark_size);
}

typedef void FormulaWriter(Buffer *buffer, Text formula);

/* Returns a copy of the text in which `add` has written each formula. A NUL follows. */
static Text formulas_rewrite(Arena *arena, Text text, FormulaWriter *add) {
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

Text markdown_unescape_formulas(Arena *arena, Text text) {
    return formulas_rewrite(arena, text, add_unescaped);
}

static void add_output(const MD_CHAR *bytes, MD_SIZE size, void *buffer) {
    buffer_add(buffer, (Text){bytes, size});
}

static bool word_follows(Text line, const char *mark) {
    Text rest = text_skip(line, strlen(mark));
    return text_starts_with(line, mark) && rest.size &&
           (is_word_character(rest.data[0]) || rest.data[0] == '[');
}

/* Below the first line, "# " may as well start a Python comment or a row of a maze. */
bool markdown_is_marked_line(Text line, bool is_first) {
    bool is_table_rule =
        text_starts_with(line, "|") && text_starts_with_any(text_skip(line, 1), "--| --|:-| :-");
    return text_starts_with_any(line, "```|~~~") || is_table_rule || word_follows(line, "## ") ||
           word_follows(line, "### ") || word_follows(line, "#### ") ||
           (word_follows(line, "**") && text_find(text_skip(line, 2), "**")) ||
           (is_first && word_follows(line, "# "));
}

/* Whether the `*` at `at` is arithmetic, as in a*b or 2**8. */
static bool is_product(Text text, size_t at) {
    size_t after = at + 1 + (at + 1 < text.size && text.data[at + 1] == '*');
    return at > 0 && after < text.size && isalnum((unsigned char)text.data[at - 1]) &&
           (after == at + 1 ? isalnum((unsigned char)text.data[after]) != 0
                            : is_digit(text.data[at - 1]) && is_digit(text.data[after]));
}

/* Hides the marks in "a*b*", "<b>" and 2*n*m, which people write without escapes. */
static Text hide_literal_marks(Arena *arena, Text text, bool has_html) {
    Buffer hidden = {.arena = arena};
    QuoteScanner scanner = {0};
    bool is_hiding = false;
    for (Text rest = text; rest.size;) {
        size_t at = rest.data - text.data;
        int32_t c = utf8_take(&rest);
        bool is_escaped = at > 0 && text.data[at - 1] == '\\';
        /* A single quote that is never closed, as in "**the '90s**", opens no string. */
        bool is_quoted = quote_scanner_step(&scanner, c) && !is_escaped &&
                         (scanner.quote != '\'' ||
                          text_find(text_until(text_head(rest, LONGEST_QUOTE), "\n"), "'"));
        is_hiding = c == '*' && !is_escaped && (is_hiding || is_quoted || is_product(text, at));
        if (is_hiding || (c == '_' && is_quoted)) {
            buffer_add_string(&hidden, c == '*' ? HIDDEN_STAR : HIDDEN_UNDERSCORE);
        } else if (c == '<' && is_quoted && !has_html) {
            buffer_add_string(&hidden, HIDDEN_ANGLE);
        } else {
            utf8_add(&hidden, c);
        }
    }
    return text_of(buffer_string(&hidden));
}

/* `\|` is left to Markdown, since a table has no other way to write a `|`. */
static void add_hidden_formula(Buffer *buffer, Text formula) {
    for (size_t i = 0; i < formula.size; i++) {
        char c = formula.data[i];
        if (c == '\\' && !text_starts_with(text_skip(formula, i), "\\|")) {
            buffer_add_string(buffer, HIDDEN_BACKSLASH);
        } else if (c == '*' || c == '_') {
            buffer_add_string(buffer, c == '*' ? HIDDEN_STAR : HIDDEN_UNDERSCORE);
        } else {
            buffer_add_char(buffer, c);
        }
    }
}

/* Fixes two things that GitHub accepts and MD4C does not: a table directly below a line of prose,
 * and special spaces in a heading or a fence. */
static Text fix_layout(Arena *arena, Text text) {
    Buffer apart = {.arena = arena};
    for (Text line; text_split(&text, '\n', &line);) {
        Text tidy = characters_plain_spaces(arena, line);
        line = markdown_is_marked_line(tidy, apart.size == 0) ? tidy : line;
        Text words = text_starts_with(line, "**") ? text_inside(line, "**", "**") : line;
        bool heads_table = text_starts_with(text, "|") && label_of(words).kind == LABEL_EXAMPLE;
        buffer_printf(&apart, "%.*s\n%s", TEXT_FORMAT(line), heads_table ? "\n" : "");
    }
    return buffer_text(&apart);
}

Text markdown_to_html(Arena *arena, Text markdown, bool has_html) {
    bool has_front_matter = text_starts_with(markdown, "---\n") && text_find(markdown, "\n---\n");
    Text source = fix_layout(arena, has_front_matter ? text_past(markdown, "\n---\n") : markdown);
    source =
        hide_literal_marks(arena, formulas_rewrite(arena, source, add_hidden_formula), has_html);
    unsigned flags = MD_FLAG_TABLES | (has_html ? MD_FLAG_NOINDENTEDCODEBLOCKS : 0);
    Buffer rendered = {.arena = arena};
    if (md_html(source.data, source.size, add_output, &rendered, flags, 0) != 0) {
        arena_out_of_memory();
    }
    Text html = buffer_text(&rendered);
    if (!has_html) {
        /* A blank line that opens a fenced block is data, and not the layout of HTML. */
        html = text_of(text_replace(arena, html, "<code>\n", "<code>\n\n"));
    }
    html = text_of(text_replace(arena, html, HIDDEN_ANGLE, "&lt;"));
    html = text_of(text_replace(arena, html, HIDDEN_STAR, "*"));
    html = text_of(text_replace(arena, html, HIDDEN_UNDERSCORE, "_"));
    return text_of(text_replace(arena, html, HIDDEN_BACKSLASH, "\\"));
}

static bool is_markup(char before, char c, char after) {
    switch (c) {
    case '*':
        return before != ' ' || after != ' ';
    case '_':
        return !is_word_character(before) || !is_word_character(after);
    case '<':
        return isalpha((unsigned char)after) || after == '/' || after == '!' || after == '?';
    case '&':
        return isalpha((unsigned char)after) || after == '#';
    case '\\':
        return ispunct((unsigned char)after);
    case '(':
        return before == ']';
    default:
        return false;
    }
}

void markdown_add_escaped(Buffer *buffer, Text text, size_t at) {
    char before = at ? text.data[at - 1] : '\n';
    char after = at + 1 < text.size ? text.data[at + 1] : '\n';
    if (is_markup(before, text.data[at], after)) {
        buffer_add_char(buffer, '\\');
    }
    buffer_add_char(buffer, text.data[at]);
}

Text markdown_escape(Arena *arena, Text text) {
    Buffer escaped = {.arena = arena};
    for (size_t i = 0; i < text.size; i++) {
        markdown_add_escaped(&escaped, text, i);
    }
    return text_of(buffer_string(&escaped));
}

static void add_code(Buffer *buffer, const StatementLines *block) {
    Text code = lines_join(buffer->arena, block);
    const char *fence = text_find(code, "```") ? "~~~~~~" : "```";
    buffer_printf(buffer, "%s\n%.*s%s\n", fence, TEXT_FORMAT(code), fence);
}

static void add_table(Buffer *buffer, const StatementLines *block) {
    FOR_EACH(row, block) {
        size_t count = 0;
        Text rest = row->markdown;
        for (Text cell; text_split(&rest, '\t', &cell); count++) {
            cell = markdown_unescape_formulas(buffer->arena, text_trim(cell));
            buffer_printf(buffer, "| %s ", text_replace(buffer->arena, cell, "|", "\\|"));
        }
        buffer_add_string(buffer, "|\n");
        for (size_t i = 0; row == block->items && i < count; i++) {
            buffer_add_string(buffer, i + 1 < count ? "|---" : "|---|\n");
        }
    }
}

static void add_line(Buffer *buffer, const StatementLine *line) {
    Text text = line->markdown;
    if (line->kind == LINE_HEADING) {
        buffer_add_repeated(buffer, '#', line->level);
        buffer_add_char(buffer, ' ');
    } else if (line->kind == LINE_ITEM) {
        buffer_add_repeated(buffer, ' ', 3 * (size_t)(line->level - 1));
        buffer_add_string(buffer, line->is_numbered ? "1. " : "- ");
    } else if (text_starts_with(text, "#") || text_starts_with(text, ">")) {
        buffer_add_char(buffer, '\\');
    }
    buffer_printf(buffer, "%.*s\n", TEXT_FORMAT(text));
}

/* A formula may span lines, so its escapes are removed from the whole block at once. */
static void add_prose(Buffer *buffer, const StatementLines *block) {
    SCOPED_ARENA(scratch);
    Buffer prose = {.arena = &scratch};
    FOR_EACH(line, block) {
        add_line(&prose, line);
    }
    buffer_add(buffer, markdown_unescape_formulas(&scratch, buffer_text(&prose)));
}

Text markdown_of_lines(Arena *arena, const StatementLines *lines) {
    Buffer markdown = {.arena = arena};
    for (size_t start = 0, end; start < lines->count; start = end) {
        LineKind kind = lines->items[start].kind;
        end = LINES_NEXT(line, lines, start + 1, line->opens_block || line->kind != kind);
        StatementLines block = lines_trim(lines_between(lines, start, end));
        buffer_add_string(&markdown, block.count && markdown.size ? "\n" : "");
        if (kind == LINE_ROW) {
            add_table(&markdown, &block);
        } else if (kind != LINE_CODE) {
            add_prose(&markdown, &block);
        } else if (block.count) {
            add_code(&markdown, &block);
        }
    }
    return text_of(buffer_string(&markdown));
}
