#include "base/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/unicode.h"

enum {
    DEFAULT_WIDTH = 100,
    LEAST_PROSE_WIDTH = 24,
};

static size_t detect_width(int fd) {
    struct winsize size;
    if (ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        return size.ws_col;
    }
    const char *variable = getenv("COLUMNS");
    long columns = variable ? strtol(variable, NULL, 10) : 0;
    return columns > 0 ? (size_t)columns : DEFAULT_WIDTH;
}

Terminal terminal_detect(int fd) {
    bool is_live = isatty(fd) && !text_is(text_of(getenv("TERM")), "dumb");
    return (Terminal){
        .is_live = is_live,
        .has_color = is_live && text_of(getenv("NO_COLOR")).size == 0,
        .width = detect_width(fd),
    };
}

void terminal_add(const Terminal *terminal, Buffer *buffer, Style style, const char *string) {
    static const char *const codes[] = {
        [STYLE_BOLD] = "1",   [STYLE_FAINT] = "2",     [STYLE_GOOD] = "1;32",
        [STYLE_BAD] = "1;31", [STYLE_NOTICE] = "1;33",
    };
    if (terminal->has_color && style != STYLE_PLAIN && string[0]) {
        buffer_printf(buffer, "\x1b[%sm%s\x1b[0m", codes[style], string);
    } else {
        buffer_add_string(buffer, string);
    }
}

void terminal_printf(const Terminal *terminal, Buffer *buffer, Style style, const char *format,
                     ...) {
    SCOPED_ARENA(scratch);
    va_list arguments;
    va_start(arguments, format);
    terminal_add(terminal, buffer, style, string_vprintf(&scratch, format, arguments));
    va_end(arguments);
}

void column_widen(size_t *width, const char *cell, size_t most_width) {
    size_t needed = utf8_width(text_of(cell));
    if (needed > *width && needed <= most_width) {
        *width = needed;
    }
}

void terminal_add_padded(const Terminal *terminal, Buffer *buffer, Style style, const char *string,
                         size_t width) {
    size_t taken = utf8_width(text_of(string));
    terminal_add(terminal, buffer, style, string);
    buffer_add_repeated(buffer, ' ', taken < width ? width - taken : 0);
}

void buffer_add_indented(Buffer *buffer, Text lines, size_t indent) {
    Text line = {0};
    text_split(&lines, '\n', &line);
    buffer_add(buffer, line);
    buffer_add_char(buffer, '\n');
    while (text_split(&lines, '\n', &line)) {
        buffer_add_repeated(buffer, ' ', line.size ? indent : 0);
        buffer_add(buffer, line);
        buffer_add_char(buffer, '\n');
    }
}

/* A word longer than `width` stays whole, so that a path can still be copied. */
static void add_broken_line(Buffer *buffer, Text line, size_t width) {
    size_t column = 0;
    Text word;
    for (bool is_first = true; text_split(&line, ' ', &word); is_first = false) {
        size_t word_width = utf8_width(word);
        if (!is_first) {
            bool fits = column + 1 + word_width <= width;
            buffer_add_char(buffer, fits ? ' ' : '\n');
            column = fits ? column + 1 : 0;
        }
        buffer_add(buffer, word);
        column += word_width;
    }
    buffer_add_char(buffer, '\n');
}

void terminal_add_prose(const Terminal *terminal, Buffer *buffer, Text lines, size_t indent) {
    if (!terminal->is_live || terminal->width < indent + LEAST_PROSE_WIDTH) {
        buffer_add_indented(buffer, lines, indent);
        return;
    }
    SCOPED_ARENA(scratch);
    Buffer broken = {.arena = &scratch};
    for (Text line; text_split(&lines, '\n', &line);) {
        add_broken_line(&broken, line, terminal->width - indent);
    }
    buffer_add_indented(buffer, buffer_text(&broken), indent);
}

static size_t take_width(Text *text) {
    const char *start = text->data;
    utf8_take(text);
    return utf8_width(text_between(start, text->data));
}

Text terminal_fit_head(Text text, size_t width) {
    Text rest = text;
    for (size_t taken = 0; rest.size;) {
        const char *end = rest.data;
        taken += take_width(&rest);
        if (taken > width) {
            return text_between(text.data, end);
        }
    }
    return text;
}

Text terminal_fit_tail(Text text, size_t width) {
    for (size_t left = utf8_width(text); left > width;) {
        left -= take_width(&text);
    }
    return text;
}

char *printable_line(Arena *arena, const char *string) {
    const char *printable = text_printable(arena, text_of(string));
    const char *joined = text_replace(arena, text_of(printable), "\n", "\\n");
    return text_replace(arena, text_of(joined), "\t", "\\t");
}

char *counted_noun(Arena *arena, size_t count, const char *noun) {
    return string_printf(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static bool needs_quotes(const char *word) {
    for (const char *c = word; *c; c++) {
        bool is_ascii = (unsigned char)*c < 0x80;
        if (!is_ascii || !(is_word_character(*c) || strchr("+,-./:@", *c))) {
            return true;
        }
    }
    return word[0] == '\0';
}

/* $'...' is the only quoting that can spell a byte without printing it. */
static void add_escaped_word(Buffer *buffer, const char *word) {
    buffer_add_string(buffer, "$'");
    for (const char *c = word; *c; c++) {
        if (*c >= ' ' && *c <= '~' && !strchr("'\\!", *c)) {
            buffer_add_char(buffer, *c);
        } else {
            buffer_printf(buffer, "\\%03o", (unsigned char)*c);
        }
    }
    buffer_add_char(buffer, '\'');
}

static void add_shell_word(Buffer *buffer, const char *word) {
    SCOPED_ARENA(scratch);
    if (!needs_quotes(word)) {
        buffer_add_string(buffer, word);
    } else if (strcmp(printable_line(&scratch, word), word) == 0) {
        buffer_printf(buffer, "'%s'", text_replace(&scratch, text_of(word), "'", "'\\''"));
    } else {
        add_escaped_word(buffer, word);
    }
}

char *shell_join(Arena *arena, const Strings *words) {
    Buffer line = {.arena = arena};
    FOR_EACH(word, words) {
        buffer_add_string(&line, line.size ? " " : "");
        add_shell_word(&line, *word);
    }
    return buffer_string(&line);
}
