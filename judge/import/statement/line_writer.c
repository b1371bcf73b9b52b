#include "import/statement/line_writer.h"

#include "base/unicode.h"
#include "import/statement/statement_markdown.h"

static const char *const marks[TEXT_STYLE_COUNT] = {"**", "*", "`"};

LineWriter line_writer_start(Arena *arena) {
    Buffer empty = {.arena = arena};
    return (LineWriter){arena, .next.opens_block = true, .verbatim = empty, .text = empty,
                        .markdown = empty};
}

static void close_marks_from(LineWriter *writer, int outermost) {
    for (int style = TEXT_STYLE_COUNT - 1; style >= outermost; style--) {
        buffer_add_string(&writer->markdown, writer->is_marked[style] ? marks[style] : "");
        writer->is_marked[style] = false;
    }
}

static void write_pending_space(LineWriter *writer) {
    Buffer *text = &writer->text;
    if (writer->has_pending_space && text->size && text->data[text->size - 1] != '\t') {
        buffer_add_char(text, ' ');
        buffer_add_char(&writer->markdown, ' ');
    }
    writer->has_pending_space = false;
}

/* Whether the next character should have the style. Emphasis cannot change inside code. */
static bool is_wanted(const LineWriter *writer, int style) {
    bool is_inside_code = writer->is_marked[TEXT_CODE] && writer->style_depths[TEXT_CODE];
    return style != TEXT_CODE && is_inside_code ? writer->is_marked[style]
                                                : writer->style_depths[style] > 0;
}

static void update_marks(LineWriter *writer) {
    int changed = 0;
    while (changed < TEXT_STYLE_COUNT && is_wanted(writer, changed) == writer->is_marked[changed]) {
        changed++;
    }
    close_marks_from(writer, changed);
    write_pending_space(writer);
    for (int style = changed; style < TEXT_STYLE_COUNT; style++) {
        writer->is_marked[style] = writer->style_depths[style] > 0;
        buffer_add_string(&writer->markdown, writer->is_marked[style] ? marks[style] : "");
    }
}

void line_writer_end_line(LineWriter *writer, bool keeps_blank) {
    if (keeps_blank || text_trim(buffer_text(&writer->text)).size ||
        writer->markdown.size > writer->text.size) {
        close_marks_from(writer, 0);
        StatementLine line = writer->next;
        line.verbatim = text_of(text_copy(writer->arena, buffer_text(&writer->verbatim)));
        line.text = text_of(text_copy(writer->arena, buffer_text(&writer->text)));
        line.markdown = text_of(text_copy(writer->arena, buffer_text(&writer->markdown)));
        LIST_PUSH(writer->arena, &writer->lines, line);
        writer->next.opens_block = false;
    }
    writer->text.size = 0;
    writer->markdown.size = 0;
    writer->verbatim.size = 0;
    writer->scanner = (QuoteScanner){0};
    writer->has_pending_space = false;
}

static void add_visible(LineWriter *writer, Text characters, Text character) {
    update_marks(writer);
    buffer_add(&writer->text, character);
    if (writer->is_marked[TEXT_CODE] || character.size > 1) {
        buffer_add(&writer->markdown, character);
    } else {
        markdown_add_escaped(&writer->markdown, characters, character.data - characters.data);
    }
}

/* A browser shows a run of plain white space as one space, and none at the start of a line. */
static void add_verbatim(LineWriter *writer, Text character, bool is_layout) {
    Buffer *verbatim = &writer->verbatim;
    if (!is_layout) {
        buffer_add(verbatim, character);
    } else if (verbatim->size && !is_space(verbatim->data[verbatim->size - 1])) {
        buffer_add_char(verbatim, ' ');
    }
}

/* `character` is a part of `characters`, and `c` is its code point. */
static void add_character(LineWriter *writer, Text characters, Text character, int32_t c) {
    bool is_code = writer->next.kind == LINE_CODE;
    int32_t read = quote_scanner_read(&writer->scanner, c == '\n' ? ' ' : c);
    bool is_data = is_code || (writer->scanner.quote && c != '\n');
    bool is_gap = !is_data && (read == ' ' || read == '\t');
    add_verbatim(writer, character, is_gap && is_space(character.data[0]));
    if (is_gap) {
        writer->has_pending_space = true;
    } else if (read && is_code) {
        utf8_add(&writer->text, read);
    } else if (read) {
        add_visible(writer, characters, character);
    }
}

void line_writer_add(LineWriter *writer, Text characters) {
    for (Text rest = characters; rest.size;) {
        const char *start = rest.data;
        int32_t c = utf8_take(&rest);
        if (c == '\n' && (writer->next.kind == LINE_CODE || writer->next.kind == LINE_PROSE)) {
            line_writer_end_line(writer, writer->next.kind == LINE_CODE);
        } else {
            add_character(writer, characters, text_between(start, rest.data), c);
        }
    }
}

void line_writer_add_markup(LineWriter *writer, const char *markup, bool is_closing) {
    if (writer->next.kind == LINE_CODE) {
        return;
    }
    close_marks_from(writer, 0);
    if (!is_closing) {
        write_pending_space(writer);
    }
    buffer_add_string(&writer->markdown, markup);
}

void line_writer_end_cell(LineWriter *writer) {
    close_marks_from(writer, 0);
    writer->has_pending_space = false;
    writer->scanner = (QuoteScanner){0};
    buffer_add_char(&writer->verbatim, '\t');
    buffer_add_char(&writer->text, '\t');
    buffer_add_char(&writer->markdown, '\t');
}
