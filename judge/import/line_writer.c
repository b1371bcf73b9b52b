#include "import/line_writer.h"

#include "import/page_markdown.h"

static const char *const marks[FACE_COUNT] = {"**", "*", "`"};

LineWriter line_writer_start(Arena *arena) {
    return (LineWriter){.arena = arena,
                        .next = {.opens_block = true},
                        .text = {.arena = arena},
                        .markdown = {.arena = arena}};
}

static void close_marks_from(LineWriter *writer, int outermost) {
    for (int face = FACE_COUNT - 1; face >= outermost; face--) {
        buffer_add_string(&writer->markdown, writer->is_marked[face] ? marks[face] : "");
        writer->is_marked[face] = false;
    }
}

static void pay_space(LineWriter *writer) {
    Buffer *text = &writer->text;
    if (writer->owes_space && text->size && text->data[text->size - 1] != '\t') {
        buffer_add_char(text, ' ');
        buffer_add_char(&writer->markdown, ' ');
    }
    writer->owes_space = false;
}

/* Code has no emphasis inside it. */
static bool is_wanted(const LineWriter *writer, int face) {
    bool is_inside_code = writer->is_marked[FACE_CODE] && writer->faces[FACE_CODE];
    return face != FACE_CODE && is_inside_code ? writer->is_marked[face] : writer->faces[face] > 0;
}

static void settle_marks(LineWriter *writer) {
    int changed = 0;
    while (changed < FACE_COUNT && is_wanted(writer, changed) == writer->is_marked[changed]) {
        changed++;
    }
    close_marks_from(writer, changed);
    pay_space(writer);
    for (int face = changed; face < FACE_COUNT; face++) {
        writer->is_marked[face] = writer->faces[face] > 0;
        buffer_add_string(&writer->markdown, writer->is_marked[face] ? marks[face] : "");
    }
}

static void push_line(LineWriter *writer) {
    close_marks_from(writer, 0);
    Line line = writer->next;
    line.text = text_of(text_copy(writer->arena, buffer_text(&writer->text)));
    line.markdown = text_of(text_copy(writer->arena, buffer_text(&writer->markdown)));
    LIST_PUSH(writer->arena, &writer->lines, line);
    writer->next.opens_block = false;
}

static void clear_line(LineWriter *writer) {
    writer->text.size = 0;
    writer->markdown.size = 0;
    writer->is_quoted = false;
    writer->owes_space = false;
}

void line_writer_end_line(LineWriter *writer) {
    if (text_trim(buffer_text(&writer->text)).size || writer->markdown.size > writer->text.size) {
        push_line(writer);
    }
    clear_line(writer);
}

static void add_to_code(LineWriter *writer, char c) {
    if (c != '\n') {
        buffer_add_char(&writer->text, c);
        return;
    }
    push_line(writer);
    clear_line(writer);
}

static void add_visible(LineWriter *writer, Text characters, size_t at) {
    char c = characters.data[at];
    settle_marks(writer);
    writer->is_quoted = writer->is_quoted != (c == '"');
    buffer_add_char(&writer->text, c);
    if (writer->is_marked[FACE_CODE]) {
        buffer_add_char(&writer->markdown, c);
    } else if (characters.size == 1 && (c == '<' || c == '&')) {
        /* What follows an entity is not known yet. */
        buffer_printf(&writer->markdown, "\\%c", c);
    } else {
        markdown_add_escaped(&writer->markdown, characters, at);
    }
}

void line_writer_add(LineWriter *writer, Text characters) {
    for (size_t i = 0; i < characters.size; i++) {
        char c = characters.data[i];
        if (writer->next.kind == LINE_CODE) {
            add_to_code(writer, c);
        } else if (c == '\n' && writer->next.kind == LINE_PROSE) {
            line_writer_end_line(writer);
        } else if (is_space(c) && !(c == ' ' && writer->is_quoted)) {
            writer->owes_space = true;
        } else {
            add_visible(writer, characters, i);
        }
    }
}

void line_writer_add_markup(LineWriter *writer, const char *markup, bool is_closing) {
    if (writer->next.kind == LINE_CODE) {
        return;
    }
    close_marks_from(writer, 0);
    if (!is_closing) {
        pay_space(writer);
    }
    buffer_add_string(&writer->markdown, markup);
}

void line_writer_end_cell(LineWriter *writer) {
    close_marks_from(writer, 0);
    writer->owes_space = false;
    buffer_add_char(&writer->text, '\t');
    buffer_add_char(&writer->markdown, '\t');
}
