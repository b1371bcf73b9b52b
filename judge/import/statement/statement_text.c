#include "import/statement/statement_text.h"

#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "base/unicode.h"
#include "import/statement/characters.h"
#include "import/statement/formulas.h"
#include "import/statement/paste.h"
#include "import/statement/samples.h"
#include "import/statement/statement_html.h"
#include "import/statement/statement_lines.h"
#include "import/statement/statement_markdown.h"

/* They stand in for `*`, `_`, `\` and `<` while Markdown is parsed. Unicode sets U+FDD0 and its
 * neighbours aside for such uses. */
#define HIDDEN_STAR "\xEF\xB7\x90"
#define HIDDEN_BAR "\xEF\xB7\x91"
#define HIDDEN_BACKSLASH "\xEF\xB7\x92"
#define HIDDEN_ANGLE "\xEF\xB7\x93"

enum {
    LONGEST_QUOTE = 200
};

static const char *const block_tags[] = {
    "<p>", "<p ", "<pre", "<div",      "<table", "<ul",   "<ol",      "<h1",      "<h2",
    "<h3", "<h4", "<h5",  "<!doctype", "<html",  "<meta", "<section", "<article",
};

static const char *const markdown_rules[] = {"```", "~~~", "|--", "| --", "|:-", "| :-"};

typedef struct Markup {
    bool has_html;
    bool has_markdown;
} Markup;

static bool starts_with_one_of(Text line, const char *const *starts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_is_any_case(text_head(line, strlen(starts[i])), starts[i])) {
            return true;
        }
    }
    return false;
}

static bool word_follows(Text line, const char *mark) {
    Text rest = text_skip(line, strlen(mark));
    return text_starts_with(line, mark) && rest.size &&
           (is_word_character(rest.data[0]) || rest.data[0] == '[');
}

/* Further down, "# " may as well start a comment in Python or a row of a maze. */
static bool is_markdown_line(Text line, bool is_first) {
    return starts_with_one_of(line, markdown_rules, COUNT_OF(markdown_rules)) ||
           word_follows(line, "## ") || word_follows(line, "### ") || word_follows(line, "#### ") ||
           (word_follows(line, "**") && text_find(text_skip(line, 2), "**")) ||
           (is_first && word_follows(line, "# "));
}

/* A sample may be a drawing, so there only the marks of code count. */
static Markup markup_of(Text text, const Lines *lines, const char *name) {
    Markup markup = {.has_markdown = strcmp(path_extension(name), ".md") == 0};
    bool is_first = true;
    FOR_EACH(line, lines) {
        Text words = text_trim(line->text);
        if (!line->is_data || text_starts_with(words, "```") || text_starts_with(words, "<pre")) {
            markup.has_html |= starts_with_one_of(words, block_tags, COUNT_OF(block_tags));
            markup.has_markdown |= is_markdown_line(words, is_first);
        }
        is_first = is_first && words.size == 0;
    }
    if (markup.has_html && text_starts_with(text_trim(text), "<") && text_find(text, "</html>")) {
        markup.has_markdown = false;
    }
    return markup;
}

static Text without_front_matter(Text text) {
    bool has_it = text_starts_with(text, "---\n") && text_find(text, "\n---\n");
    return has_it ? text_past(text, "\n---\n") : text;
}

static bool is_product(Text text, size_t at) {
    size_t after = at + 1 + (at + 1 < text.size && text.data[at + 1] == '*');
    return at > 0 && after < text.size && isalnum((unsigned char)text.data[at - 1]) &&
           (after == at + 1 ? isalnum((unsigned char)text.data[after]) != 0
                            : is_digit(text.data[at - 1]) && is_digit(text.data[after]));
}

/* People write "a*b*", "<b>" and 2*n*m without escapes, and mean no markup. */
static Text hide_literal_marks(Arena *arena, Text text, bool has_html) {
    Buffer hidden = {.arena = arena};
    Scanner scanner = {0};
    bool is_hiding = false;
    for (Text rest = text; rest.size;) {
        size_t at = rest.data - text.data;
        int32_t c = utf8_take(&rest);
        bool is_escaped = at > 0 && text.data[at - 1] == '\\';
        /* In prose, a single quote may open nothing: "**the '90s**". */
        bool is_quoted = scanner_step(&scanner, c) && !is_escaped &&
                         (scanner.quote != '\'' ||
                          text_find(text_until(text_head(rest, LONGEST_QUOTE), "\n"), "'"));
        is_hiding = c == '*' && !is_escaped && (is_hiding || is_quoted || is_product(text, at));
        if (is_hiding || (c == '_' && is_quoted)) {
            buffer_add_string(&hidden, c == '*' ? HIDDEN_STAR : HIDDEN_BAR);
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
            buffer_add_string(buffer, c == '*' ? HIDDEN_STAR : HIDDEN_BAR);
        } else {
            buffer_add_char(buffer, c);
        }
    }
}

static bool heads_examples(Text line) {
    Text words = text_starts_with(line, "**") ? text_until(text_past(line, "**"), "**") : line;
    return label_of(words).kind == LABEL_EXAMPLE;
}

/* GitHub starts a table right below a line of prose, where MD4C needs a blank line. And it takes a
 * heading or a fence for one only with plain spaces. */
static Text mend_layout(Arena *arena, Text text) {
    Buffer apart = {.arena = arena};
    for (Text line; text_split(&text, '\n', &line);) {
        Text tidy = characters_tidy(arena, line);
        line = is_markdown_line(tidy, apart.size == 0) ? tidy : line;
        bool heads_table = text_starts_with(text, "|") && heads_examples(line);
        buffer_printf(&apart, "%.*s\n%s", TEXT_FORMAT(line), heads_table ? "\n" : "");
    }
    return buffer_text(&apart);
}

static Text html_of_markdown(Arena *arena, Text markdown, bool has_html) {
    Text source = mend_layout(arena, without_front_matter(markdown));
    source =
        hide_literal_marks(arena, formulas_rewrite(arena, source, add_hidden_formula), has_html);
    Text html = markdown_render(arena, source, !has_html);
    if (!has_html) {
        /* A blank line that opens a fenced block is data, and not the layout of HTML. */
        html = text_of(text_replace(arena, html, "<code>\n", "<code>\n\n"));
    }
    html = text_of(text_replace(arena, html, HIDDEN_ANGLE, "&lt;"));
    html = text_of(text_replace(arena, html, HIDDEN_STAR, "*"));
    html = text_of(text_replace(arena, html, HIDDEN_BAR, "_"));
    return text_of(text_replace(arena, html, HIDDEN_BACKSLASH, "\\"));
}

static Lines plain_lines(Arena *arena, Text text) {
    Lines lines = {0};
    for (Text verbatim; text_split(&text, '\n', &verbatim);) {
        Text line = characters_tidy(arena, verbatim);
        LineKind kind = text_find(text_trim(line), "\t") ? LINE_ROW : LINE_PROSE;
        bool goes_on = kind == LINE_ROW && lines.count && lines.items[lines.count - 1].kind == kind;
        LIST_PUSH(arena, &lines,
                  {.text = line, .kind = kind, .opens_block = !goes_on, .verbatim = verbatim});
    }
    samples_mark(&lines);
    return lines;
}

/* An entity in a sample is meant as it stands, unless the paste left some in the words too. */
static void decode_entities(Arena *arena, Page *page) {
    bool is_encoded = false;
    FOR_EACH(line, &page->lines) {
        Text decoded = line->is_data ? line->text : paste_decode_entities(arena, line->text);
        is_encoded |= decoded.size != line->text.size;
    }
    FOR_EACH(line, &page->lines) {
        Text decoded = is_encoded ? paste_decode_entities(arena, line->verbatim) : line->verbatim;
        if (decoded.size != line->verbatim.size) {
            page->has_decoded_samples |= line->is_data;
            line->verbatim = decoded;
            line->text = characters_tidy(arena, decoded);
        }
        line->markdown = markdown_escape(arena, text_trim(line->text));
    }
}

bool page_read(Arena *arena, Text text, const char *name, Page *page, Error *error) {
    text = characters_unify(arena, text);
    *page = (Page){.lines = plain_lines(arena, text)};
    Markup markup = markup_of(lines_join(arena, &page->lines), &page->lines, name);
    if (!markup.has_markdown && !markup.has_html) {
        page->is_plain = true;
        decode_entities(arena, page);
        return true;
    }
    Text html = markup.has_markdown ? html_of_markdown(arena, text, markup.has_html) : text;
    return html_lines(arena, html, &page->lines) ||
           error_in_file(error, name, "a statement may have at most %d HTML tags", MOST_HTML_TAGS);
}

Lines lines_between(const Lines *lines, size_t start, size_t end) {
    return start < end ? (Lines){lines->items + start, end - start} : (Lines){0};
}

bool line_is_blank(const Line *line) {
    return text_trim(line->text).size == 0;
}

Lines lines_trim(Lines lines) {
    while (lines.count && line_is_blank(lines.items)) {
        lines = lines_between(&lines, 1, lines.count);
    }
    while (lines.count && line_is_blank(&lines.items[lines.count - 1])) {
        lines.count--;
    }
    return lines;
}

Text lines_join(Arena *arena, const Lines *lines) {
    Buffer joined = {.arena = arena};
    FOR_EACH(line, lines) {
        buffer_add(&joined, line->text);
        buffer_add_char(&joined, '\n');
    }
    return text_of(buffer_string(&joined));
}
