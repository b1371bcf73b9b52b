#include "import/html_lines.h"

#include <ctype.h>
#include <string.h>

#include "import/line_writer.h"
#include "import/paste.h"

enum {
    DEEPEST_LIST = 8
};

typedef struct Tag {
    Text name;
    Text attributes;
    bool is_end;
} Tag;

typedef struct HtmlReader {
    Arena *arena;
    Text rest;
    LineWriter writer;
    int list_depth;
    bool is_numbered[DEEPEST_LIST + 1];
    bool has_cell;
    const char *link_end; /* NULL outside a link */
    const char *power_end;
} HtmlReader;

static bool is_in(const HtmlReader *reader, LineKind kind) {
    return reader->writer.next.kind == kind;
}

static void start_block(HtmlReader *reader, LineKind kind, int level) {
    line_writer_end_line(&reader->writer);
    reader->writer.next = (Line){.kind = kind, .level = level, .opens_block = true};
    memset(reader->writer.faces, 0, sizeof reader->writer.faces);
}

static void on_break(HtmlReader *reader, const Tag *tag) {
    (void)tag;
    line_writer_add(&reader->writer, text_of("\n"));
    reader->writer.next.opens_block |= is_in(reader, LINE_PROSE);
}

static void on_paragraph(HtmlReader *reader, const Tag *tag) {
    bool is_empty = !tag->is_end && text_starts_with(reader->rest, "</");
    if (is_in(reader, LINE_PROSE)) {
        start_block(reader, LINE_PROSE, 0);
    } else if (!is_in(reader, LINE_CODE) || reader->writer.text.size || is_empty) {
        line_writer_add(&reader->writer, text_of("\n"));
    }
}

static void on_heading(HtmlReader *reader, const Tag *tag) {
    start_block(reader, tag->is_end ? LINE_PROSE : LINE_HEADING, tag->name.data[1] - '0');
}

/* A newline right after the tags that open code is only layout. */
static void skip_opening_newline(HtmlReader *reader) {
    const LineWriter *writer = &reader->writer;
    if (is_in(reader, LINE_CODE) && writer->next.opens_block && writer->text.size == 0) {
        reader->rest = text_skip(reader->rest, text_starts_with(reader->rest, "\n"));
    }
}

/* Empty code still gets a line, since it may be a sample's whole output. */
static void on_pre(HtmlReader *reader, const Tag *tag) {
    if (tag->is_end && is_in(reader, LINE_CODE) && reader->writer.next.opens_block) {
        line_writer_add(&reader->writer, text_of("\n"));
    }
    start_block(reader, tag->is_end ? LINE_PROSE : LINE_CODE, 0);
    skip_opening_newline(reader);
}

static void on_list(HtmlReader *reader, const Tag *tag) {
    int depth = reader->list_depth + (tag->is_end ? -1 : 1);
    if (depth < 0 || depth > DEEPEST_LIST) {
        return;
    }
    if (depth == 0 || reader->list_depth == 0) {
        start_block(reader, LINE_PROSE, 0);
    }
    reader->list_depth = depth;
    if (!tag->is_end) {
        reader->is_numbered[depth] = text_is_any_case(tag->name, "ol");
    }
}

static void on_item(HtmlReader *reader, const Tag *tag) {
    LineWriter *writer = &reader->writer;
    line_writer_end_line(writer);
    if (!tag->is_end) {
        writer->next.kind = LINE_ITEM;
        writer->next.level = reader->list_depth ? reader->list_depth : 1;
        writer->next.is_numbered = reader->is_numbered[reader->list_depth];
    }
}

static void on_table(HtmlReader *reader, const Tag *tag) {
    (void)tag;
    start_block(reader, LINE_PROSE, 0);
}

static void on_row(HtmlReader *reader, const Tag *tag) {
    (void)tag;
    line_writer_end_line(&reader->writer);
    reader->writer.next.kind = LINE_ROW;
    reader->has_cell = false;
}

static void on_cell(HtmlReader *reader, const Tag *tag) {
    if (!tag->is_end && reader->has_cell && is_in(reader, LINE_ROW)) {
        line_writer_end_cell(&reader->writer);
    }
    reader->has_cell = true;
}

static void set_face(HtmlReader *reader, const Tag *tag, Face face) {
    int *count = &reader->writer.faces[face];
    *count += tag->is_end ? -(*count > 0) : 1;
}

static void on_strong(HtmlReader *reader, const Tag *tag) {
    set_face(reader, tag, FACE_STRONG);
}

static void on_emphasis(HtmlReader *reader, const Tag *tag) {
    set_face(reader, tag, FACE_EMPHASIS);
}

static void on_code(HtmlReader *reader, const Tag *tag) {
    set_face(reader, tag, FACE_CODE);
    skip_opening_newline(reader);
}

static void on_quote(HtmlReader *reader, const Tag *tag) {
    (void)tag;
    line_writer_add(&reader->writer, text_of("\""));
}

static void on_superscript(HtmlReader *reader, const Tag *tag) {
    static const char *const unraised[] = {"", "st", "nd", "rd", "th"};
    line_writer_add(&reader->writer, text_of(reader->power_end));
    reader->power_end = NULL;
    Text power = text_trim(text_until(reader->rest, "<"));
    bool is_raised = !tag->is_end;
    for (size_t i = text_starts_with(reader->rest, "</") ? 0 : 1; i < COUNT_OF(unraised); i++) {
        is_raised = is_raised && !text_is(power, unraised[i]);
    }
    if (is_raised) {
        Text tail = text_skip(power, 1);
        bool is_sum = text_find(tail, "-") || text_find(tail, "+") || text_find(tail, " ");
        line_writer_add(&reader->writer, text_of(is_sum ? "^(" : "^"));
        reader->power_end = is_sum ? ")" : NULL;
    }
}

static void on_subscript(HtmlReader *reader, const Tag *tag) {
    Text index = text_until(reader->rest, "<");
    if (!tag->is_end && index.size && isalnum((unsigned char)index.data[0])) {
        line_writer_add(&reader->writer, text_of("_"));
    }
}

/* NULL unless it is on the web: any other address leads nowhere from a saved statement. */
static const char *web_address(Arena *arena, const Tag *tag, const char *attribute) {
    Text address = text_until(text_past(tag->attributes, attribute), "\"");
    if (!text_starts_with(address, "https://") && !text_starts_with(address, "http://")) {
        return NULL;
    }
    Buffer encoded = {.arena = arena};
    address = paste_decode_entities(arena, address);
    for (size_t i = 0; i < address.size; i++) {
        char c = address.data[i];
        buffer_printf(&encoded, is_space(c) || strchr("()<>\\", c) ? "%%%02X" : "%c", c);
    }
    return buffer_string(&encoded);
}

static void on_link(HtmlReader *reader, const Tag *tag) {
    if (reader->link_end) {
        line_writer_add_markup(&reader->writer, reader->link_end, true);
    }
    const char *address = web_address(reader->arena, tag, "href=\"");
    bool is_shown = address && !reader->writer.faces[FACE_CODE];
    reader->link_end = is_shown ? string_printf(reader->arena, "](%s)", address) : NULL;
    if (is_shown) {
        line_writer_add_markup(&reader->writer, "[", false);
    }
}

static void on_image(HtmlReader *reader, const Tag *tag) {
    const char *address = web_address(reader->arena, tag, " src=\"");
    if (address) {
        const char *image = string_printf(reader->arena, "![](%s)", address);
        line_writer_add_markup(&reader->writer, image, false);
    }
}

static void skip_past(HtmlReader *reader, const char *end) {
    reader->rest = text_past(reader->rest, end);
}

static void on_unseen(HtmlReader *reader, const Tag *tag) {
    if (!tag->is_end && !text_ends_with(tag->attributes, "/")) {
        skip_past(reader, string_printf(reader->arena, "</%.*s>", TEXT_FORMAT(tag->name)));
    }
}

typedef void TagHandler(HtmlReader *reader, const Tag *tag);

static const struct {
    const char *names;
    TagHandler *handle;
} elements[] = {
    {"p div section article blockquote center dl dt dd hr details summary", on_paragraph},
    {"strong b", on_strong},
    {"code tt kbd samp", on_code},
    {"em i", on_emphasis},
    {"li", on_item},
    {"ul ol", on_list},
    {"br", on_break},
    {"h1 h2 h3 h4 h5 h6", on_heading},
    {"pre", on_pre},
    {"table", on_table},
    {"tr", on_row},
    {"td th", on_cell},
    {"q", on_quote},
    {"sup", on_superscript},
    {"sub", on_subscript},
    {"a", on_link},
    {"img", on_image},
    {"script style head nav footer button svg select noscript annotation", on_unseen},
};

static TagHandler *handler_of(Text name) {
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        Text names = text_of(elements[i].names);
        for (Text known; text_split(&names, ' ', &known);) {
            if (known.size == name.size && strncasecmp(known.data, name.data, name.size) == 0) {
                return elements[i].handle;
            }
        }
    }
    return NULL;
}

/* The `<` of "a <b" is text: another comes before any `>`. */
static bool take_tag(HtmlReader *reader, Tag *tag) {
    Text rest = reader->rest;
    *tag = (Tag){.is_end = text_starts_with(rest, "</")};
    size_t start = tag->is_end ? 2 : 1;
    size_t end = start;
    while (end < rest.size && (isalnum((unsigned char)rest.data[end]) || rest.data[end] == '-')) {
        end++;
    }
    Text attributes = text_until(text_skip(rest, end), "<");
    const char *close = text_find(attributes, ">");
    if (end == start || !isalpha((unsigned char)rest.data[start]) || !close) {
        return false;
    }
    tag->name = text_between(rest.data + start, rest.data + end);
    tag->attributes = text_between(attributes.data, close);
    reader->rest = text_between(close + 1, text_end(rest));
    return true;
}

static void read_next(HtmlReader *reader) {
    Text rest = reader->rest;
    Tag tag;
    Text characters;
    if (text_starts_with(rest, "<!") || text_starts_with(rest, "<?")) {
        skip_past(reader, text_starts_with(rest, "<!--") ? "-->" : ">");
    } else if (rest.data[0] == '<' && take_tag(reader, &tag)) {
        TagHandler *handle = handler_of(tag.name);
        if (handle) {
            handle(reader, &tag);
        }
    } else if (paste_take_entity(reader->arena, &reader->rest, &characters)) {
        line_writer_add(&reader->writer, characters);
    } else {
        size_t size = 1;
        while (size < rest.size && rest.data[size] != '<' && rest.data[size] != '&') {
            size++;
        }
        line_writer_add(&reader->writer, text_head(rest, size));
        reader->rest = text_skip(rest, size);
    }
}

Lines html_lines(Arena *arena, Text html) {
    HtmlReader reader = {.arena = arena, .rest = html, .writer = line_writer_start(arena)};
    while (reader.rest.size) {
        read_next(&reader);
    }
    line_writer_end_line(&reader.writer);
    return reader.writer.lines;
}
