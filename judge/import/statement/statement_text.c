/* The first stage: from a statement's text to its lines.
 *
 * The text is HTML or Markdown if some line starts as only they would, and is otherwise a plain
 * paste from a web page. Markdown is rendered to HTML, so that one reader serves both. In a paste
 * nothing marks a program's samples, whose lines may look like labels, Markdown or code. So the
 * samples are found first, and no such line inside one counts. */
#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "import/statement/characters.h"
#include "import/statement/statement.h"
#include "import/statement/statement_html.h"
#include "import/statement/statement_markdown.h"
#include "import/text_search.h"

/* Returns the index of the output label that belongs to the input label at `input`. If there is
 * none before the next input, it returns the count of lines. */
static size_t find_output(const StatementLines *lines, size_t input) {
    LabelKind own = label_of_line(&lines->items[input]).kind;
    LabelKind wanted = own == LABEL_INPUT ? LABEL_OUTPUT : LABEL_SAMPLE_OUTPUT;
    size_t next_input = LINES_NEXT(line, lines, input + 1, label_of_line(line).kind == own);
    StatementLines before = lines_between(lines, 0, next_input);
    size_t output = LINES_NEXT(line, &before, input + 1, label_of_line(line).kind == wanted);
    return output < next_input ? output : lines->count;
}

/* An output ends at a blank line or a label. But programs print words such as "Accepted" and
 * "note", so those are not labels here. */
static bool ends_output(const StatementLine *line) {
    Label label = label_of_line(line);
    if (label.kind == LABEL_NONE || label_is_input(label.kind)) {
        return label.kind != LABEL_NONE || line_is_blank(line);
    }
    unsigned char first = (unsigned char)label.name.data[0];
    return label.kind == LABEL_FOOTER ? !isalpha(first) : !islower(first);
}

static void mark_output(const StatementLines *lines, size_t at) {
    at = LINES_NEXT(line, lines, at, !line_is_blank(line) && !line_is_copy_button(line));
    for (; at < lines->count && !ends_output(&lines->items[at]); at++) {
        lines->items[at].is_data = true;
    }
}

/* Sets `is_data` on each sample's input, and on its output up to the first blank line. */
static void mark_samples(const StatementLines *lines) {
    bool is_among_examples = false;
    for (size_t i = label_next(lines, 0); i < lines->count; i = label_next(lines, i + 1)) {
        Label label = label_of_line(&lines->items[i]);
        is_among_examples |= label.kind == LABEL_EXAMPLE;
        bool is_input =
            label.kind == LABEL_SAMPLE_INPUT || (label.kind == LABEL_INPUT && is_among_examples);
        size_t output = is_input && label.rest.size == 0 ? find_output(lines, i) : lines->count;
        if (output == lines->count) {
            continue;
        }
        while (++i < output) {
            lines->items[i].is_data = true;
        }
        if (label_of_line(&lines->items[output]).rest.size == 0) {
            mark_output(lines, output + 1);
        }
    }
}

typedef struct MarkupFound {
    bool has_html;
    bool has_markdown;
} MarkupFound;

static bool starts_html_block(Text line) {
    Text tags = text_of(
        "<p>|<p "
        "|<pre|<div|<table|<ul|<ol|<h1|<h2|<h3|<h4|<h5|<!doctype|<html|<meta|<section|<article");
    for (Text tag; text_split(&tags, '|', &tag);) {
        if (line.size >= tag.size && strncasecmp(line.data, tag.data, tag.size) == 0) {
            return true;
        }
    }
    return false;
}

/* A sample may be a drawing that looks like markup, so inside one only the marks of code count. */
static MarkupFound markup_of(Text text, const StatementLines *lines, const char *name) {
    MarkupFound markup = {.has_markdown = strcmp(path_extension(name), ".md") == 0};
    bool is_first = true;
    FOR_EACH(line, lines) {
        Text words = text_trim(line->text);
        if (!line->is_data || text_starts_with_any(words, "```|<pre")) {
            markup.has_html |= starts_html_block(words);
            markup.has_markdown |= markdown_is_marked_line(words, is_first);
        }
        is_first = is_first && words.size == 0;
    }
    if (markup.has_html && text_starts_with(text_trim(text), "<") && text_find(text, "</html>")) {
        markup.has_markdown = false;
    }
    return markup;
}

static StatementLines plain_lines(Arena *arena, Text text) {
    StatementLines lines = {0};
    for (Text verbatim; text_split(&text, '\n', &verbatim);) {
        Text line = characters_plain_spaces(arena, verbatim);
        LineKind kind = text_find(text_trim(line), "\t") ? LINE_ROW : LINE_PROSE;
        bool goes_on = kind == LINE_ROW && lines.count && lines.items[lines.count - 1].kind == kind;
        LIST_PUSH(arena, &lines,
                  {.text = line, .kind = kind, .opens_block = !goes_on, .verbatim = verbatim});
    }
    mark_samples(&lines);
    return lines;
}

/* An entity in a sample is data, unless the paste has left entities in the prose too. */
static void decode_entities(Statement *statement) {
    Arena *arena = statement->arena;
    bool is_encoded = false;
    FOR_EACH(line, &statement->lines) {
        Text decoded = line->is_data ? line->text : html_decode_entities(arena, line->text);
        is_encoded |= decoded.size != line->text.size;
    }
    FOR_EACH(line, &statement->lines) {
        Text decoded = is_encoded ? html_decode_entities(arena, line->verbatim) : line->verbatim;
        if (decoded.size != line->verbatim.size) {
            if (line->is_data) {
                draft_note(statement->draft, "guessed that entities in the samples, such as &lt;, "
                                             "are left over from HTML, and decoded them");
            }
            line->verbatim = decoded;
            line->text = characters_plain_spaces(arena, decoded);
        }
        line->markdown = markdown_escape(arena, text_trim(line->text));
    }
}

bool statement_read_lines(Statement *statement, const Document *document, Error *error) {
    Arena *arena = statement->arena;
    Text text = text_of(text_replace(arena, document->text, "\r\n", "\n"));
    text = text_of(text_replace(arena, text, "\r", "\n"));
    StatementLines *lines = &statement->lines;
    *lines = plain_lines(arena, text);
    MarkupFound markup = markup_of(lines_join(arena, lines), lines, document->name);
    if (!markup.has_markdown && !markup.has_html) {
        statement->is_plain = true;
        decode_entities(statement);
        return true;
    }
    Text html = markup.has_markdown ? markdown_to_html(arena, text, markup.has_html) : text;
    return html_read_lines(arena, html, lines) ||
           error_in_file(error, document->name, "a statement may have at most %d HTML tags",
                         MOST_HTML_TAGS);
}
