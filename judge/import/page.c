#include "import/page.h"

#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "import/formulas.h"
#include "import/html_lines.h"
#include "import/labels.h"
#include "import/page_markdown.h"
#include "import/paste.h"
#include "import/samples.h"

/* They stand in for `*`, `_` and `\` while Markdown is parsed. Cleaned text has no control
 * bytes. */
#define HIDDEN_STAR "\x01"
#define HIDDEN_BAR "\x02"
#define HIDDEN_BACKSLASH "\x03"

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
    const char *start = text_trim(text).data;
    FOR_EACH(line, lines) {
        Text words = text_trim(line->text);
        if (!line->is_data || text_starts_with(words, "```") || text_starts_with(words, "<pre")) {
            markup.has_html |= starts_with_one_of(words, block_tags, COUNT_OF(block_tags));
            markup.has_markdown |= is_markdown_line(words, words.data == start);
        }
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

/* People write "a*b*" and 2*n*m without escapes, and mean no emphasis. */
static Text hide_literal_marks(Arena *arena, Text text) {
    Buffer hidden = {.arena = arena};
    bool is_quoted = false;
    bool is_hiding = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        bool is_escaped = i > 0 && text.data[i - 1] == '\\';
        is_quoted = c != '\n' && is_quoted != (c == '"' && !is_escaped);
        is_hiding = c == '*' && !is_escaped && (is_hiding || is_quoted || is_product(text, i));
        if (is_hiding || (c == '_' && is_quoted && !is_escaped)) {
            buffer_add_string(&hidden, c == '*' ? HIDDEN_STAR : HIDDEN_BAR);
        } else {
            buffer_add_char(&hidden, c);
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

/* GitHub starts a table right below a line of prose. MD4C needs a blank line between them. */
static Text set_tables_apart(Arena *arena, Text text) {
    Buffer apart = {.arena = arena};
    for (Text line; text_split(&text, '\n', &line);) {
        bool heads_table = text_starts_with(text, "|") && heads_examples(line);
        buffer_printf(&apart, "%.*s\n%s", TEXT_FORMAT(line), heads_table ? "\n" : "");
    }
    return buffer_text(&apart);
}

static Text html_of_markdown(Arena *arena, Text markdown, bool has_html) {
    Text source = set_tables_apart(arena, without_front_matter(markdown));
    source = hide_literal_marks(arena, formulas_rewrite(arena, source, add_hidden_formula));
    Text html = markdown_render(arena, source, !has_html);
    html = text_of(text_replace(arena, html, HIDDEN_STAR, "*"));
    html = text_of(text_replace(arena, html, HIDDEN_BAR, "_"));
    return text_of(text_replace(arena, html, HIDDEN_BACKSLASH, "\\"));
}

static Lines plain_lines(Arena *arena, Text text) {
    Lines lines = {0};
    for (Text line; text_split(&text, '\n', &line);) {
        LineKind kind = text_find(text_trim(line), "\t") ? LINE_ROW : LINE_PROSE;
        bool goes_on = kind == LINE_ROW && lines.count && lines.items[lines.count - 1].kind == kind;
        LIST_PUSH(arena, &lines, {.text = line, .kind = kind, .opens_block = !goes_on});
    }
    samples_mark(&lines);
    return lines;
}

/* An entity in a sample is meant as it stands, unless the paste left some in the words too. */
static void decode_entities(Arena *arena, const Lines *lines) {
    bool is_encoded = false;
    FOR_EACH(line, lines) {
        Text decoded = line->is_data ? line->text : paste_decode_entities(arena, line->text);
        is_encoded |= decoded.size != line->text.size;
    }
    FOR_EACH(line, lines) {
        line->text = is_encoded ? paste_decode_entities(arena, line->text) : line->text;
        line->markdown = markdown_escape(arena, text_trim(line->text));
    }
}

Page page_read(Arena *arena, Text text, const char *name) {
    text = paste_clean(arena, text);
    Lines lines = plain_lines(arena, text);
    Markup markup = markup_of(text, &lines, name);
    if (markup.has_markdown) {
        return (Page){.lines = html_lines(arena, html_of_markdown(arena, text, markup.has_html))};
    }
    if (markup.has_html) {
        return (Page){.lines = html_lines(arena, text)};
    }
    decode_entities(arena, &lines);
    return (Page){lines, .is_plain = true};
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
