#include "import/statement/statement_html.h"

#include <ctype.h>
#include <string.h>

#include "import/statement/html_tree.h"
#include "import/statement/line_writer.h"
#include "import/statement/statement_lines.h"

enum {
    DEEPEST_LIST = 8,
    FEWEST_SPACES_OF_A_SENTENCE = 4,
};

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
    bool is_numbered[DEEPEST_LIST + 1];
    bool has_cell;
    int code_depth;
    bool may_skip_newline;
    SampleColumns columns;
    size_t example_count;
    bool is_in_sample;
} HtmlReader;

/* The start or the end of an element. */
typedef struct Tag {
    const GumboNode *element;
    bool is_end;
} Tag;

static void read_tree(HtmlReader *reader, const GumboNode *root);

static bool is_in(const HtmlReader *reader, LineKind kind) {
    return reader->writer.next.kind == kind;
}

static void start_block(HtmlReader *reader, LineKind kind, int level) {
    line_writer_end_line(&reader->writer);
    reader->writer.next = (Line){.kind = kind, .level = level, .opens_block = true};
}

static void on_break(HtmlReader *reader, Tag tag) {
    if (tag.is_end) {
        return;
    }
    if (reader->is_in_sample && is_in(reader, LINE_PROSE)) {
        line_writer_break_line(&reader->writer);
    } else {
        line_writer_add(&reader->writer, text_of("\n"));
    }
    reader->writer.next.opens_block |= is_in(reader, LINE_PROSE);
}

static void on_paragraph(HtmlReader *reader, Tag tag) {
    bool is_empty = !tag.is_end && !html_child(tag.element, 0);
    if (is_in(reader, LINE_PROSE)) {
        start_block(reader, LINE_PROSE, 0);
    } else if (!is_in(reader, LINE_CODE) || reader->writer.verbatim.size || is_empty) {
        line_writer_add(&reader->writer, text_of("\n"));
    }
}

static void on_heading(HtmlReader *reader, Tag tag) {
    int level = gumbo_normalized_tagname(html_tag(tag.element))[1] - '0';
    start_block(reader, tag.is_end ? LINE_PROSE : LINE_HEADING, level);
}

/* Empty code still gets a line, since it may be a sample's whole output. */
static void on_pre(HtmlReader *reader, Tag tag) {
    if (tag.is_end && is_in(reader, LINE_CODE) && reader->writer.next.opens_block) {
        line_writer_add(&reader->writer, text_of("\n"));
    }
    reader->code_depth += tag.is_end ? -1 : 1;
    start_block(reader, reader->code_depth ? LINE_CODE : LINE_PROSE, 0);
}

static void on_list(HtmlReader *reader, Tag tag) {
    int depth = reader->list_depth + (tag.is_end ? -1 : 1);
    if (depth == 0 || reader->list_depth == 0) {
        start_block(reader, LINE_PROSE, 0);
    }
    reader->list_depth = depth;
    if (!tag.is_end && depth <= DEEPEST_LIST) {
        reader->is_numbered[depth] = html_tag(tag.element) == GUMBO_TAG_OL;
    }
}

static void on_item(HtmlReader *reader, Tag tag) {
    LineWriter *writer = &reader->writer;
    int depth = reader->list_depth < DEEPEST_LIST ? reader->list_depth : DEEPEST_LIST;
    line_writer_end_line(writer);
    if (!tag.is_end) {
        writer->next.kind = LINE_ITEM;
        writer->next.level = depth ? depth : 1;
        writer->next.is_numbered = reader->is_numbered[depth];
    } else if (depth == 0) {
        start_block(reader, LINE_PROSE, 0);
    }
}

static void on_table(HtmlReader *reader, Tag tag) {
    (void)tag;
    reader->columns = (SampleColumns){0};
    start_block(reader, LINE_PROSE, 0);
}

static void on_row(HtmlReader *reader, Tag tag) {
    (void)tag;
    line_writer_end_line(&reader->writer);
    reader->writer.next.kind = LINE_ROW;
    reader->has_cell = false;
}

static void on_cell(HtmlReader *reader, Tag tag) {
    if (!tag.is_end && reader->has_cell && is_in(reader, LINE_ROW)) {
        line_writer_end_cell(&reader->writer);
    }
    reader->has_cell = true;
}

static void on_strong(HtmlReader *reader, Tag tag) {
    reader->writer.faces[FACE_STRONG] += tag.is_end ? -1 : 1;
}

static void on_emphasis(HtmlReader *reader, Tag tag) {
    reader->writer.faces[FACE_EMPHASIS] += tag.is_end ? -1 : 1;
}

/* Authors take a newline after <pre><code> for layout, as one after <pre> is. */
static void on_code(HtmlReader *reader, Tag tag) {
    LineWriter *writer = &reader->writer;
    writer->faces[FACE_CODE] += tag.is_end ? -1 : 1;
    reader->may_skip_newline = !tag.is_end && is_in(reader, LINE_CODE) &&
                               writer->next.opens_block && writer->verbatim.size == 0;
}

static void on_quote(HtmlReader *reader, Tag tag) {
    (void)tag;
    line_writer_add(&reader->writer, text_of("\""));
}

/* The text that the element starts with, before any element inside it. */
static Text first_text(Arena *arena, const GumboNode *element) {
    const GumboNode *child = html_child(element, 0);
    return text_trim(child ? characters_tidy(arena, html_characters(child)) : text_of(""));
}

static void on_superscript(HtmlReader *reader, Tag tag) {
    Text power = first_text(reader->arena, tag.element);
    const GumboNode *child = html_child(tag.element, 0);
    bool is_empty = !child || (power.size == 0 && html_tag(child) == GUMBO_TAG_LAST);
    if (is_empty || text_is_one_of(power, "st nd rd th")) {
        return;
    }
    Text tail = text_skip(power, 1);
    if (text_find(tail, "-") || text_find(tail, "+") || text_find(tail, " ")) {
        line_writer_add(&reader->writer, text_of(tag.is_end ? ")" : "^("));
    } else if (!tag.is_end) {
        line_writer_add(&reader->writer, text_of("^"));
    }
}

static void on_subscript(HtmlReader *reader, Tag tag) {
    Text index = first_text(reader->arena, tag.element);
    if (!tag.is_end && index.size && isalnum((unsigned char)index.data[0])) {
        line_writer_add(&reader->writer, text_of("_"));
    }
}

/* NULL unless it is on the web: any other address leads nowhere from a saved statement. */
static const char *web_address(Arena *arena, Text address) {
    if (!text_starts_with(address, "https://") && !text_starts_with(address, "http://")) {
        return NULL;
    }
    Buffer encoded = {.arena = arena};
    for (size_t i = 0; i < address.size; i++) {
        char c = address.data[i];
        buffer_printf(&encoded, is_space(c) || strchr("()<>\\", c) ? "%%%02X" : "%c", c);
    }
    return buffer_string(&encoded);
}

static void on_link(HtmlReader *reader, Tag tag) {
    const char *address = web_address(reader->arena, html_attribute(tag.element, "href"));
    if (address && !reader->writer.faces[FACE_CODE]) {
        const char *markup = tag.is_end ? string_printf(reader->arena, "](%s)", address) : "[";
        line_writer_add_markup(&reader->writer, markup, tag.is_end);
    }
}

static void on_image(HtmlReader *reader, Tag tag) {
    const char *address = web_address(reader->arena, html_attribute(tag.element, "src"));
    if (address && !tag.is_end) {
        const char *image = string_printf(reader->arena, "![](%s)", address);
        line_writer_add_markup(&reader->writer, image, false);
    }
}

static const struct {
    const char *names;
    void (*handle)(HtmlReader *reader, Tag tag);
} elements[] = {
    {"p div section article blockquote center dl dt dd hr details summary main header aside figure "
     "figcaption caption fieldset legend",
     on_paragraph},
    {"strong b", on_strong},
    {"code tt kbd samp", on_code},
    {"em i", on_emphasis},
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

static void handle_tag(HtmlReader *reader, Tag tag) {
    Text name = text_of(gumbo_normalized_tagname(html_tag(tag.element)));
    for (size_t i = 0; i < COUNT_OF(elements) && name.size; i++) {
        if (text_is_one_of(name, elements[i].names)) {
            elements[i].handle(reader, tag);
            return;
        }
    }
}

/* A table of samples is written as other pages lay samples out: each cell is code, under a heading
 * of its own. */

typedef struct Cell {
    const GumboNode *element;
    Text opening;
    LabelKind label;
} Cell;

typedef LIST_OF(Cell) Cells;

static Cells cells_of(Arena *arena, const GumboNode *row) {
    Cells cells = {0};
    const GumboNode *child;
    for (size_t i = 0; (child = html_child(row, i)); i++) {
        if (html_tag(child) == GUMBO_TAG_TD || html_tag(child) == GUMBO_TAG_TH) {
            Text opening = html_opening(arena, child);
            LIST_PUSH(arena, &cells, {child, opening, label_of_heading(opening)});
        }
    }
    return cells;
}

static bool is_input(LabelKind label) {
    return label == LABEL_INPUT || label == LABEL_SAMPLE_INPUT;
}

static bool is_output(LabelKind label) {
    return label == LABEL_OUTPUT || label == LABEL_SAMPLE_OUTPUT;
}

/* Beside the two there may be the example's number and a remark, but no other argument. */
static SampleColumns columns_headed_by(const Cells *cells) {
    SampleColumns columns = {0};
    for (size_t i = 0; i < cells->count; i++) {
        const Cell *cell = &cells->items[i];
        bool is_number = i == 0 && (cell->opening.size == 0 || cell->label == LABEL_EXAMPLE ||
                                    text_is_one_of(cell->opening, "# No No. № Test Case"));
        if (is_input(cell->label) && !columns.input) {
            columns.input = i + 1;
            columns.are_samples = cell->label == LABEL_SAMPLE_INPUT;
        } else if (is_output(cell->label) && columns.input && !columns.output) {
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

static void read_cell(HtmlReader *reader, const Cell *cell) {
    SampleColumns columns = reader->columns;
    reader->is_in_sample = true;
    read_tree(reader, cell->element);
    start_block(reader, LINE_PROSE, 0);
    reader->is_in_sample = false;
    reader->columns = columns;
}

static void add_sample(HtmlReader *reader, const char *heading, const Cell *cell) {
    add_heading(reader, heading);
    Lines *lines = &reader->writer.lines;
    size_t start = lines->count;
    read_cell(reader, cell);
    if (lines->count == start) {
        line_writer_break_line(&reader->writer);
    }
    Lines added = lines_between(lines, start, lines->count);
    FOR_EACH(line, &added) {
        if (line->kind == LINE_CODE) {
            return;
        }
    }
    FOR_EACH(line, &added) {
        line->kind = LINE_CODE;
        line->opens_block = line == added.items;
    }
}

static void add_example(HtmlReader *reader, const Cells *cells) {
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

/* "Input" and "Output" also head the descriptions of the two. */
static bool is_description(const Cell *cell) {
    size_t space_count = 0;
    for (size_t i = 0; i < cell->opening.size; i++) {
        space_count += cell->opening.data[i] == ' ';
    }
    return space_count >= FEWEST_SPACES_OF_A_SENTENCE && text_ends_with(cell->opening, ".");
}

/* Returns false for a row that is no part of a table of samples. */
static bool read_sample_row(HtmlReader *reader, const GumboNode *row) {
    SCOPED_ARENA(scratch);
    Cells cells = cells_of(&scratch, row);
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
               (is_input(cells.items[0].label) || is_output(cells.items[0].label)) &&
               !is_result_heading(cells.items[1].opening)) {
        add_sample(reader, text_copy(&scratch, cells.items[0].opening), &cells.items[1]);
    } else {
        return false;
    }
    return true;
}

static void read_text(HtmlReader *reader, Text characters) {
    bool skips = reader->may_skip_newline && text_starts_with(characters, "\n");
    reader->may_skip_newline = false;
    line_writer_add(&reader->writer, text_skip(characters, skips));
}

static bool enter_node(void *context, const GumboNode *node) {
    HtmlReader *reader = context;
    if (node->type != GUMBO_NODE_ELEMENT) {
        read_text(reader, html_characters(node));
        return false;
    }
    if (html_tag(node) == GUMBO_TAG_TR && !reader->is_in_sample && read_sample_row(reader, node)) {
        return false;
    }
    handle_tag(reader, (Tag){node, .is_end = false});
    return true;
}

static void leave_element(void *reader, const GumboNode *element) {
    handle_tag(reader, (Tag){element, .is_end = true});
}

static void read_tree(HtmlReader *reader, const GumboNode *root) {
    html_walk(root, (HtmlVisitor){enter_node, leave_element, reader});
}

static size_t count_start_tags(Text html) {
    size_t count = 0;
    for (size_t i = 1; i < html.size; i++) {
        count += html.data[i - 1] == '<' && isalpha((unsigned char)html.data[i]);
    }
    return count;
}

bool html_lines(Arena *arena, Text html, Lines *lines) {
    if (count_start_tags(html) > MOST_HTML_TAGS) {
        return false;
    }
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    GumboOutput *tree = gumbo_parse_with_options(&options, html.data, html.size);
    HtmlReader reader = {.arena = arena, .writer = line_writer_start(arena)};
    read_tree(&reader, tree->root);
    gumbo_destroy_output(&options, tree);
    line_writer_end_line(&reader.writer);
    *lines = reader.writer.lines;
    return true;
}
