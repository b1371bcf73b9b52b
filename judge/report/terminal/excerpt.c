#include "report/terminal/excerpt.h"

#include <string.h>

#include "base/unicode.h"

#define ELLIPSIS "…"

enum {
    CONTEXT_LINES = 2
};

/* Joins the two, cut to `width`, with the caret at the start of `after`. */
static ShownLine cut_around(Arena *arena, Text before, Text after, size_t width) {
    size_t after_width = utf8_width(after);
    /* Up to half the line is kept for what follows the caret. A caret past the end needs a column.
     */
    size_t kept_for_after = after_width < width / 2 ? after_width + 1 : width / 2;
    Buffer line = {.arena = arena};
    if (utf8_width(before) > width - kept_for_after) {
        buffer_add_string(&line, ELLIPSIS);
        before = terminal_fit_tail(before, width - kept_for_after - 1);
    }
    buffer_add(&line, before);
    size_t caret = utf8_width(buffer_text(&line));
    if (caret + after_width > width) {
        buffer_add(&line, terminal_fit_head(after, width - caret - 1));
        buffer_add_string(&line, ELLIPSIS);
    } else {
        buffer_add(&line, after);
    }
    return (ShownLine){.text = buffer_string(&line), .has_caret = true, .caret = caret};
}

static ShownLine cut_line(Arena *arena, Text line, size_t width) {
    Text spaced = text_of(text_replace(arena, line, "\t", "    "));
    return (ShownLine){.text = cut_around(arena, text_of(""), spaced, width).text};
}

static ShownLine remark(const char *words) {
    return (ShownLine){.text = words, .is_remark = true};
}

ShownLines excerpt_show_value(Arena *arena, Excerpt value, size_t width) {
    Text text = text_of(value.text);
    if (!value.focus || text_find(text, "\n")) {
        return excerpt_show_text(arena, value.text, width, 2 * CONTEXT_LINES + 1);
    }
    ShownLines shown = {0};
    LIST_PUSH(arena, &shown,
              cut_around(arena, text_head(text, value.focus), text_skip(text, value.focus), width));
    return shown;
}

static Texts split_lines(Arena *arena, Text text) {
    Texts lines = {0};
    for (Text line; text_split(&text, '\n', &line);) {
        LIST_PUSH(arena, &lines, line);
    }
    return lines;
}

static void add_lines(Arena *arena, ShownLines *shown, const Text *lines, size_t count,
                      size_t width) {
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(arena, shown, cut_line(arena, lines[i], width));
    }
}

ShownLines excerpt_show_text(Arena *arena, const char *text, size_t width, size_t most_lines) {
    Texts lines = split_lines(arena, text_of(text));
    ShownLines shown = {0};
    if (lines.count == 0) {
        LIST_PUSH(arena, &shown, remark("(nothing)"));
    } else if (lines.count <= most_lines) {
        add_lines(arena, &shown, lines.items, lines.count, width);
    } else {
        size_t half = most_lines / 2;
        add_lines(arena, &shown, lines.items, half, width);
        LIST_PUSH(arena, &shown, remark(ELLIPSIS));
        add_lines(arena, &shown, lines.items + lines.count - half, half, width);
    }
    return shown;
}

static Text make_visible(Arena *arena, Text text) {
    static const char *const marks[][2] = {
        {" ", "·"}, {"\t", "→"}, {"\n", "↵"}, {"\u00a0", "\\u00a0"}, {"\u200b", "\\u200b"},
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        text = text_of(text_replace(arena, text, marks[i][0], marks[i][1]));
    }
    return text;
}

static void add_lines_before(Arena *arena, ShownLines *shown, Text text, size_t width) {
    Texts lines = split_lines(arena, text);
    size_t hidden = lines.count > CONTEXT_LINES + 1 ? lines.count - CONTEXT_LINES : 0;
    if (hidden) {
        LIST_PUSH(arena, shown, remark(ELLIPSIS));
        lines.items += hidden;
    }
    add_lines(arena, shown, lines.items, lines.count - hidden, width);
}

static void add_lines_after(Arena *arena, ShownLines *shown, Text text, size_t width) {
    Texts lines = split_lines(arena, text);
    bool is_cut = lines.count > CONTEXT_LINES + 1;
    add_lines(arena, shown, lines.items, is_cut ? CONTEXT_LINES : lines.count, width);
    if (is_cut) {
        LIST_PUSH(arena, shown, remark(ELLIPSIS));
    }
}

ShownLines excerpt_show_difference(Arena *arena, Excerpt excerpt, size_t width) {
    Text text = text_of(excerpt.text);
    Text before = text_head(text, excerpt.focus);
    Text after = text_skip(text, excerpt.focus);
    const char *previous_end = memrchr(before.data, '\n', before.size);
    const char *start = previous_end ? previous_end + 1 : text.data;
    const char *newline = text_find(after, "\n");
    const char *end = newline ? newline + 1 : text_end(text);

    ShownLines shown = {0};
    add_lines_before(arena, &shown, text_between(text.data, start), width);
    if (start == end) {
        LIST_PUSH(arena, &shown, remark(text.size ? "(no more lines)" : "(nothing)"));
        return shown;
    }
    before = make_visible(arena, text_between(start, after.data));
    after = make_visible(arena, text_between(after.data, end));
    LIST_PUSH(arena, &shown, cut_around(arena, before, after, width));
    add_lines_after(arena, &shown, text_between(end, text_end(text)), width);
    return shown;
}
