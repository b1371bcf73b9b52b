#include "import/statement/statement_markdown.h"

#include <ctype.h>
#include <md4c-html.h>

#include "import/statement/formulas.h"

static void add_output(const MD_CHAR *bytes, MD_SIZE size, void *buffer) {
    buffer_add(buffer, (Text){bytes, size});
}

Text markdown_render(Arena *arena, Text markdown, bool is_indented_code) {
    unsigned flags = MD_FLAG_TABLES | (is_indented_code ? 0 : MD_FLAG_NOINDENTEDCODEBLOCKS);
    Buffer html = {.arena = arena};
    if (md_html(markdown.data, markdown.size, add_output, &html, flags, 0) != 0) {
        arena_out_of_memory();
    }
    return text_of(buffer_string(&html));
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

static void add_code(Buffer *buffer, const Lines *block) {
    Text code = lines_join(buffer->arena, block);
    const char *fence = text_find(code, "```") ? "~~~~~~" : "```";
    buffer_printf(buffer, "%s\n%.*s%s\n", fence, TEXT_FORMAT(code), fence);
}

static void add_table(Buffer *buffer, const Lines *block) {
    FOR_EACH(row, block) {
        size_t count = 0;
        Text rest = row->markdown;
        for (Text cell; text_split(&rest, '\t', &cell); count++) {
            cell = formulas_unescape(buffer->arena, text_trim(cell));
            buffer_printf(buffer, "| %s ", text_replace(buffer->arena, cell, "|", "\\|"));
        }
        buffer_add_string(buffer, "|\n");
        for (size_t i = 0; row == block->items && i < count; i++) {
            buffer_add_string(buffer, i + 1 < count ? "|---" : "|---|\n");
        }
    }
}

static void add_line(Buffer *buffer, const Line *line) {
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

/* A formula may run over several lines, so only here is it known which escapes are in one. */
static void add_prose(Buffer *buffer, const Lines *block) {
    SCOPED_ARENA(scratch);
    Buffer prose = {.arena = &scratch};
    FOR_EACH(line, block) {
        add_line(&prose, line);
    }
    buffer_add(buffer, formulas_unescape(&scratch, buffer_text(&prose)));
}

static void add_block(Buffer *buffer, const Lines *block) {
    buffer_add_string(buffer, buffer->size ? "\n" : "");
    if (block->items[0].kind == LINE_CODE) {
        add_code(buffer, block);
    } else if (block->items[0].kind == LINE_ROW) {
        add_table(buffer, block);
    } else {
        add_prose(buffer, block);
    }
}

void markdown_add_lines(Buffer *buffer, const Lines *lines) {
    size_t start = 0;
    for (size_t end = 1; end <= lines->count; end++) {
        if (end == lines->count || lines->items[end].opens_block ||
            lines->items[end].kind != lines->items[start].kind) {
            Lines block = lines_trim(lines_between(lines, start, end));
            if (block.count) {
                add_block(buffer, &block);
            }
            start = end;
        }
    }
}
