#include "import/statement/statement_html.h"

#include <ctype.h>
#include <gumbo.h>
#include <string.h>

#include "base/unicode.h"
#include "import/statement/line_writer.h"
#include "import/text_search.h"

enum {
    OPENING_BYTES = 200,
    DEEPEST_LIST = 8,
    FEWEST_SPACES_OF_A_SENTENCE = 4,
    MOST_ENTITY_DIGITS = 7,
};

/* Returns GUMBO_TAG_LAST for text and comments. */
static GumboTag node_tag(const GumboNode *node) {
    return node->type == GUMBO_NODE_ELEMENT ? node->v.element.tag : GUMBO_TAG_LAST;
}

static Text node_attribute(const GumboNode *element, const char *name) {
    const GumboAttribute *attribute = gumbo_get_attribute(&element->v.element.attributes, name);
    return text_of(attribute ? attribute->value : "");
}

static Text node_text(const GumboNode *node) {
    bool is_text = node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE ||
                   node->type == GUMBO_NODE_CDATA;
    return text_of(is_text ? node->v.text.text : "");
}

/* Returns NULL past the last child, and for a node that is not an element. */
static const GumboNode *node_child(const GumboNode *node, size_t index) {
    bool has_it = node->type == GUMBO_NODE_ELEMENT && index < node->v.element.children.length;
    return has_it ? node->v.element.children.data[index] : NULL;
}

/* Scripts, a site's controls, hidden elements and the TeX source inside MathML are not shown. */
static bool node_is_shown(const GumboNode *node) {
    const GumboElement *element = &node->v.element;
    Text name = text_of(gumbo_normalized_tagname(element->tag));
    /* Some pages hide themselves until a script has run. */
    if (text_is_one_of(name, "html body")) {
        return true;
    }
    Text written = {element->original_tag.data, element->original_tag.length};
    return !gumbo_get_attribute(&element->attributes, "hidden") &&
           !text_contains_any(node_attribute(node, "style"), "display:none|display: none") &&
           !text_is_one_of(name, "script style head title nav footer button svg select noscript "
                                 "iframe annotation-xml") &&
           !text_starts_with(written, "<annotation");
}

/* The start or the end of a node, which may also be a text. */
typedef struct HtmlTag {
    const GumboNode *element;
    bool is_end;
} HtmlTag;

/* Returns the tag after `tag` in the tree of `root`, or one with no element after the last. Unless
 * `enters` is set, it passes over the inside and the end of the node. Walks use this and do not
 * recurse, since HTML may be nested very deeply. */
static HtmlTag next_tag(const GumboNode *root, HtmlTag tag, bool enters) {
    const GumboNode *node = tag.element;
    if (enters && !tag.is_end) {
        const GumboNode *child = node_child(node, 0);
        return (HtmlTag){child ? child : node, .is_end = !child};
    }
    if (node == root) {
        return (HtmlTag){0};
    }
    const GumboNode *next = node_child(node->parent, node->index_within_parent + 1);
    return (HtmlTag){next ? next : node->parent, .is_end = !next};
}

/* Returns the start of the text that is shown inside the element, on one line and trimmed. */
static Text cell_opening(Arena *arena, const GumboNode *cell) {
    Buffer opening = {.arena = arena};
    for (HtmlTag tag = {.element = cell}; tag.element && opening.size < OPENING_BYTES;) {
        Text characters = node_text(tag.element);
        buffer_add(&opening,
                   utf8_head(opening.size ? characters : text_trim(characters), OPENING_BYTES));
        bool enters = tag.element->type == GUMBO_NODE_ELEMENT &&
                      node_tag(tag.element) != GUMBO_TAG_TABLE && node_is_shown(tag.element);
        tag = next_tag(cell, tag, enters);
    }
    Text line = text_of(text_replace(arena, text_of(buffer_string(&opening)), "\n", " "));
    return text_trim(characters_plain_spaces(arena, line));
}

/* The columns of the current table that hold samples, counted from 1; 0 where it has none. */
typedef struct SampleColumns {
    size_t input;
    size_t output;
    bool are_samples; /* they are headed as a program's: "Sample Input", and not just "Input" */
} SampleColumns;

typedef struct HtmlReader {
    Arena *arena;
    LineWriter writer;
    int list_depth;
    bool is_numbered[DEEPEST_LIST + 1]; /* the open list at each depth */
    bool has_cell;                      /* the current row has had a cell */
    int code_depth;
    bool may_skip_newline;
    SampleColumns columns;
    size_t example_count;
    bool is_in_sample; /* it is reading a cell of a table of samples */
} HtmlReader;

static void read_tree(HtmlReader *reader, const GumboNode *root);

static bool is_in(const HtmlReader *reader, LineKind kind) {
    return reader->writer.next.kind == kind;
}

static void start_block(HtmlReader *reader, LineKind kind, int level) {
    line_writer_end_line(&reader->writer, false);
    reader->writer.next = (StatementLine){.kind = kind, .level = level, .opens_block = true};
}

static void on_break(HtmlReader *reader, HtmlTag tag) {
    if (tag.is_end) {
        return;
    }
    if (reader->is_in_sample && is_in(reader, LINE_PROSE)) {
        line_writer_end_line(&reader->writer, true);
    } else {
        line_writer_add(&reader->writer, text_of("\n"));
    }
    reader->writer.next.opens_block |= is_in(reader, LINE_PROSE);
}

static void on_paragraph(HtmlReader *reader, HtmlTag tag) {
    bool is_empty = !tag.is_end && !node_child(tag.element, 0);
    if (is_in(reader, LINE_PROSE)) {
        start_block(reader, LINE_PROSE, 0);
    } else if (!is_in(reader, LINE_CODE) || reader->writer.verbatim.size || is_empty) {
        line_writer_add(&reader->writer, text_of("\n"));
    }
}

static void on_heading(HtmlReader *reader, HtmlTag tag) {
    int level = gumbo_normalized_tagname(node_tag(tag.element))[1] - '0';
    start_block(reader, tag.is_end ? LINE_PROSE : LINE_HEADING, level);
}

/* Empty code still gets a line, since it may be a sample's whole output. */
static void on_pre(HtmlReader *reader, HtmlTag tag) {
    if (tag.is_end && is_in(reader, LINE_CODE) && reader->writer.next.opens_block) {
        line_writer_add(&reader->writer, text_of("\n"));
    }
    reader->code_depth += tag.is_end ? -1 : 1;
    start_block(reader, reader->code_depth ? LINE_CODE : LINE_PROSE, 0);
}

static void on_list(HtmlReader *reader, HtmlTag tag) {
    int depth = reader->list_depth + (tag.is_end ? -1 : 1);
    if (depth == 0 || reader->list_depth == 0) {
        start_block(reader, LINE_PROSE, 0);
    }
    reader->list_depth = depth;
    if (!tag.is_end && depth <= DEEPEST_LIST) {
        reader->is_numbered[depth] = node_tag(tag.element) == GUMBO_TAG_OL;
    }
}

static void on_item(HtmlReader *reader, HtmlTag tag) {
    LineWriter *writer = &reader->writer;
    int depth = reader->list_depth < DEEPEST_LIST ? reader->list_depth : DEEPEST_LIST;
    line_writer_end_line(writer, false);
    if (!tag.is_end) {
        writer->next.kind = LINE_ITEM;
        writer->next.level = depth ? depth : 1;
        writer->next.is_numbered = reader->is_numbered[depth];
    } else if (depth == 0) {
        start_block(reader, LINE_PROSE, 0);
    }
}

static void on_table(HtmlReader *reader, HtmlTag tag) {
    (void)tag;
    reader->columns = (SampleColumns){0};
    start_block(reader, LINE_PROSE, 0);
}

static void on_row(HtmlReader *reader, HtmlTag tag) {
    (void)tag;
    line_writer_end_line(&reader->writer, false);
    reader->writer.next.kind = LINE_ROW;
    reader->has_cell = false;
}

static void on_cell(HtmlReader *reader, HtmlTag tag) {
    if (!tag.is_end && reader->has_cell && is_in(reader, LINE_ROW)) {
        line_writer_end_cell(&reader->writer);
    }
    reader->has_cell = true;
}

static void on_emphasis(HtmlReader *reader, HtmlTag tag) {
    bool is_strong =
        node_tag(tag.element) == GUMBO_TAG_STRONG || node_tag(tag.element) == GUMBO_TAG_B;
    reader->writer.style_depths[is_strong ? TEXT_STRONG : TEXT_EMPHASIS] += tag.is_end ? -1 : 1;
}

/* A newline directly after <pre><code> is layout, as one after <pre> is. */
static void on_code(HtmlReader *reader, HtmlTag tag) {
    LineWriter *writer = &reader->writer;
    writer->style_depths[TEXT_CODE] += tag.is_end ? -1 : 1;
    reader->may_skip_newline = !tag.is_end && is_in(reader, LINE_CODE) &&
                               writer->next.opens_block && writer->verbatim.size == 0;
}

static void on_quote(HtmlReader *reader, HtmlTag tag) {
    (void)tag;
    line_writer_add(&reader->writer, text_of("\""));
}

/* Returns the text that the element starts with, before any element inside it. */
static Text first_text(Arena *arena, const GumboNode *element) {
    const GumboNode *child = node_child(element, 0);
    return text_trim(child ? characters_plain_spaces(arena, node_text(child)) : text_of(""));
}

/* Writes an exponent as ^2 or ^(n-1). The "th" of an ordinal is not one. */
static void on_superscript(HtmlReader *reader, HtmlTag tag) {
    Text power = first_text(reader->arena, tag.element);
    const GumboNode *child = node_child(tag.element, 0);
    bool is_empty = !child || (power.size == 0 && node_tag(child) == GUMBO_TAG_LAST);
    if (is_empty || text_is_one_of(power, "st nd rd th")) {
        return;
    }
    Text tail = text_skip(power, 1);
    if (text_contains_any(tail, "-|+| ")) {
        line_writer_add(&reader->writer, text_of(tag.is_end ? ")" : "^("));
    } else if (!tag.is_end) {
        line_writer_add(&reader->writer, text_of("^"));
    }
}

static void on_subscript(HtmlReader *reader, HtmlTag tag) {
    Text index = first_text(reader->arena, tag.element);
    if (!tag.is_end && index.size && isalnum((unsigned char)index.data[0])) {
        line_writer_add(&reader->writer, text_of("_"));
    }
}

/* Returns the address ready for a Markdown link, or NULL unless it is on the web. A relative
 * address would lead nowhere from statement.md. */
static const char *web_address(Arena *arena, Text address) {
    if (!text_starts_with_any(address, "https://|http://")) {
        return NULL;
    }
    Buffer encoded = {.arena = arena};
    for (size_t i = 0; i < address.size; i++) {
        char c = address.data[i];
        buffer_printf(&encoded, is_space(c) || strchr("()<>\\", c) ? "%%%02X" : "%c", c);
    }
    return buffer_string(&encoded);
}

static void on_link(HtmlReader *reader, HtmlTag tag) {
    const char *address = web_address(reader->arena, node_attribute(tag.element, "href"));
    if (address && !reader->writer.style_depths[TEXT_CODE]) {
        const char *markup = tag.is_end ? string_printf(reader->arena, "](%s)", address) : "[";
        line_writer_add_markup(&reader->writer, markup, tag.is_end);
    }
}

static void on_image(HtmlReader *reader, HtmlTag tag) {
    const char *address = web_address(reader->arena, node_attribute(tag.element, "src"));
    if (address && !tag.is_end) {
        const char *image = string_printf(reader->arena, "![](%s)", address);
        line_writer_add_markup(&reader->writer, image, false);
    }
}

/* Each handler is called at the start and at the end of its elements. Any other element only passes
 * its text on. */
static const struct {
    const char *names;
    void (*handle)(HtmlReader *reader, HtmlTag tag);
} elements[] = {
    {"p div section article blockquote center dl dt dd hr details summary main header aside figure "
     "figcaption caption fieldset legend",
     on_paragraph},
    {"code tt kbd samp", on_code},
    {"strong b em i", on_emphasis},
    {"li", on_item},
    {"ul ol", on_list},
    {"br", on_break},
    {"h1 h2 h3 h4 h5 h6", on_heading},
    {"pre textarea xmp listing", on_pre},
    {"table", on_table},
    {"tr", on_row},
    {"td th", on_cell},
    {"q", on_quote},
    {"sup", on_superscript},
    {"sub", on_subscript},
    {"a", on_link},
    {"img", on_image},
};

static void handle_tag(HtmlReader *reader, HtmlTag tag) {
    Text name = text_of(gumbo_normalized_tagname(node_tag(tag.element)));
    FOR_EACH_ROW(row, elements) {
        if (name.size && text_is_one_of(name, row->names)) {
            row->handle(reader, tag);
            return;
        }
    }
}

/* Some sites put samples in a table. It is rewritten into the usual layout, with each cell as
 * code under a heading of its own, so that later stages need not know of it. */

typedef struct HtmlCell {
    const GumboNode *element;
    Text opening;
    LabelKind label;
} HtmlCell;

typedef LIST_OF(HtmlCell) HtmlCells;

static HtmlCells cells_of(Arena *arena, const GumboNode *row) {
    HtmlCells cells = {0};
    const GumboNode *child;
    for (size_t i = 0; (child = node_child(row, i)); i++) {
        if (node_tag(child) == GUMBO_TAG_TD || node_tag(child) == GUMBO_TAG_TH) {
            Text opening = cell_opening(arena, child);
            LIST_PUSH(arena, &cells, {child, opening, label_of_heading(opening)});
        }
    }
    return cells;
}

/* If the row heads a table of samples, returns its columns. Only a column of numbers may come
 * before the input, and only remarks after the output. */
static SampleColumns columns_headed_by(const HtmlCells *cells) {
    SampleColumns columns = {0};
    for (size_t i = 0; i < cells->count; i++) {
        const HtmlCell *cell = &cells->items[i];
        bool is_number = i == 0 && (cell->opening.size == 0 || cell->label == LABEL_EXAMPLE ||
                                    text_is_one_of(cell->opening, "# No No. № Test Case"));
        if (label_is_input(cell->label) && !columns.input) {
            columns.input = i + 1;
            columns.are_samples = cell->label == LABEL_SAMPLE_INPUT;
        } else if (label_is_output(cell->label) && columns.input && !columns.output) {
            columns.output = i + 1;
        } else if (!is_number && !columns.output && cell->opening.size) {
            return (SampleColumns){0};
        }
    }
    return columns.output ? columns : (SampleColumns){0};
}

static void add_heading(HtmlReader *reader, const char *words) {
    start_block(reader, LINE_HEADING, 3);
    line_writer_add(&reader->writer, text_of(words));
    start_block(reader, LINE_PROSE, 0);
}

/* A table inside the cell would reset the columns, so they are restored. */
static void read_cell(HtmlReader *reader, const HtmlCell *cell) {
    SampleColumns columns = reader->columns;
    reader->is_in_sample = true;
    read_tree(reader, cell->element);
    start_block(reader, LINE_PROSE, 0);
    reader->is_in_sample = false;
    reader->columns = columns;
}

/* Writes the cell as code. If it has code of its own, the rest of it is left as prose. */
static void add_sample(HtmlReader *reader, const char *heading, const HtmlCell *cell) {
    add_heading(reader, heading);
    StatementLines *lines = &reader->writer.lines;
    size_t start = lines->count;
    read_cell(reader, cell);
    if (lines->count == start) {
        line_writer_end_line(&reader->writer, true);
    }
    StatementLines added = lines_between(lines, start, lines->count);
    if (LIST_ANY(line, &added, line->kind == LINE_CODE)) {
        return;
    }
    FOR_EACH(line, &added) {
        line->kind = LINE_CODE;
        line->opens_block = line == added.items;
    }
}

static void add_example(HtmlReader *reader, const HtmlCells *cells) {
    SampleColumns columns = reader->columns;
    size_t number = ++reader->example_count;
    const char *input = "Input";
    const char *output = "Output";
    if (columns.are_samples) {
        input = string_printf(reader->arena, "Sample Input %zu", number);
        output = string_printf(reader->arena, "Sample Output %zu", number);
    } else {
        add_heading(reader, string_printf(reader->arena, "Example %zu", number));
    }
    add_sample(reader, input, &cells->items[columns.input - 1]);
    add_sample(reader, output, &cells->items[columns.output - 1]);
    for (size_t i = columns.output; i < cells->count; i++) {
        if (cells->items[i].opening.size) {
            add_heading(reader, "Explanation");
            read_cell(reader, &cells->items[i]);
        }
    }
}

/* "Input" and "Output" may also head sentences that describe the two. */
static bool is_description(const HtmlCell *cell) {
    size_t space_count = 0;
    for (size_t i = 0; i < cell->opening.size; i++) {
        space_count += cell->opening.data[i] == ' ';
    }
    return space_count >= FEWEST_SPACES_OF_A_SENTENCE && text_ends_with(cell->opening, ".");
}

/* Returns false, and writes nothing, for a row that is not part of a table of samples. */
static bool read_sample_row(HtmlReader *reader, const GumboNode *row) {
    SCOPED_ARENA(scratch);
    HtmlCells cells = cells_of(&scratch, row);
    SampleColumns headed = columns_headed_by(&cells);
    const SampleColumns *columns = &reader->columns;
    if (headed.output) {
        reader->columns = headed;
    } else if (columns->output && cells.count >= columns->output) {
        if (!columns->are_samples && reader->example_count == 0 &&
            is_description(&cells.items[columns->input - 1]) &&
            is_description(&cells.items[columns->output - 1])) {
            return false;
        }
        add_example(reader, &cells);
    } else if (cells.count == 2 && !is_description(&cells.items[1]) &&
               (label_is_input(cells.items[0].label) || label_is_output(cells.items[0].label)) &&
               !label_is_result_heading(cells.items[1].opening)) {
        add_sample(reader, text_copy(&scratch, cells.items[0].opening), &cells.items[1]);
    } else {
        return false;
    }
    return true;
}

/* Returns whether to go inside the tag's node. */
static bool read_tag(HtmlReader *reader, HtmlTag tag) {
    const GumboNode *node = tag.element;
    if (node->type != GUMBO_NODE_ELEMENT) {
        bool skips = reader->may_skip_newline && text_starts_with(node_text(node), "\n");
        reader->may_skip_newline = false;
        line_writer_add(&reader->writer, text_skip(node_text(node), skips));
        return false;
    }
    bool may_hold_samples = node_tag(node) == GUMBO_TAG_TR && !reader->is_in_sample;
    if (!tag.is_end &&
        (!node_is_shown(node) || (may_hold_samples && read_sample_row(reader, node)))) {
        return false;
    }
    handle_tag(reader, tag);
    return true;
}

static void read_tree(HtmlReader *reader, const GumboNode *root) {
    for (HtmlTag tag = {.element = root}; tag.element;) {
        tag = next_tag(root, tag, read_tag(reader, tag));
    }
}

static size_t count_start_tags(Text html) {
    size_t count = 0;
    for (size_t i = 1; i < html.size; i++) {
        count += html.data[i - 1] == '<' && isalpha((unsigned char)html.data[i]);
    }
    return count;
}

/* A numeric entity beyond an int overflows in Gumbo, which then gives bytes that are not UTF-8. So
 * one with more digits than any character needs is replaced by &#0, which also reads as U+FFFD. */
static Text without_huge_entities(Arena *arena, Text html) {
    Buffer safe = {.arena = arena};
    for (const char *at; (at = text_find(html, "&#"));) {
        Text rest = text_from(html, at + strlen("&#"));
        bool is_hex = text_starts_with_any(rest, "x|X");
        Text digits = text_leading(text_skip(rest, is_hex),
                                   is_hex ? DECIMAL_DIGITS "abcdefABCDEF" : DECIMAL_DIGITS);
        bool is_huge = text_skip_leading(digits, "0").size > MOST_ENTITY_DIGITS;
        buffer_add(&safe, text_between(html.data, rest.data));
        buffer_add(&safe, is_huge ? text_of("0") : text_between(rest.data, text_end(digits)));
        html = text_from(html, text_end(digits));
    }
    buffer_add(&safe, html);
    return text_of(buffer_string(&safe));
}

/* The tree points into the arena. */
static GumboOutput *parse(Arena *arena, Text html) {
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    html = without_huge_entities(arena, html);
    return gumbo_parse_with_options(&options, html.data, html.size);
}

bool html_read_lines(Arena *arena, Text html, StatementLines *lines) {
    if (count_start_tags(html) > MOST_HTML_TAGS) {
        return false;
    }
    HtmlReader reader = {.arena = arena, .writer = line_writer_start(arena)};
    GumboOutput *tree = parse(arena, html);
    read_tree(&reader, tree->root);
    gumbo_destroy_output(&kGumboDefaultOptions, tree);
    line_writer_end_line(&reader.writer, false);
    *lines = reader.writer.lines;
    return true;
}

/* The entity is parsed as an attribute's value, where an unknown name stays as it is. */
static void add_decoded(Buffer *buffer, Text entity) {
    SCOPED_ARENA(scratch);
    GumboOutput *tree = parse(
        &scratch, text_of(string_printf(&scratch, "<html title=\"%.*s\">", TEXT_FORMAT(entity))));
    buffer_add(buffer, node_attribute(tree->root, "title"));
    gumbo_destroy_output(&kGumboDefaultOptions, tree);
}

/* The text starts with `&`. Returns the entity there, with its semicolon, or the empty text. */
static Text leading_entity(Text text) {
    size_t size = text_starts_with(text, "&#") ? 2 : 1;
    size += text_leading_word(text_skip(text, size)).size;
    bool is_entity = size > 2 && text_starts_with(text_skip(text, size), ";");
    return text_head(text, is_entity ? size + 1 : 0);
}

Text html_decode_entities(Arena *arena, Text line) {
    if (!text_find(line, "&")) {
        return line;
    }
    Buffer decoded = {.arena = arena};
    while (line.size) {
        Text entity = line.data[0] == '&' ? leading_entity(line) : (Text){0};
        if (entity.size) {
            add_decoded(&decoded, entity);
            line = text_skip(line, entity.size);
        } else if (!text_move_quoted(&line, &decoded)) {
            buffer_add_char(&decoded, line.data[0]);
            line = text_skip(line, 1);
        }
    }
    return text_of(buffer_string(&decoded));
}
