/* Lays text out for people to read: colour, columns, wrapping, and commands to paste into a
 * shell. Everything is added to a buffer or returned, and nothing is printed here. */
#pragma once

#include "base/buffer.h"
#include "base/string_list.h"

/* Describes where the text will go, which may also be a pipe or a file. */
typedef struct Terminal {
    bool is_live; /* it is a screen, on which a line can be redrawn */
    bool has_color;
    size_t width; /* in columns; a pipe or a file gets a default */
} Terminal;

/* Describes `fd`, going by its device and by the variables TERM, NO_COLOR and COLUMNS. */
Terminal terminal_detect(int fd);

typedef enum Style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_NOTICE,
} Style;

/* Returns to the start of a live terminal's line, and erases it. */
#define TERMINAL_ERASE_LINE "\r\x1b[K"

/* Adds the string between the style's escape codes, or as it is if there is no colour. */
void terminal_add(const Terminal *terminal, Buffer *buffer, Style style, const char *string);

/* Works like terminal_add, with a printf format. */
void terminal_printf(const Terminal *terminal, Buffer *buffer, Style style, const char *format, ...)
    PRINTF_LIKE(4);

/* Widens a column to fit the cell. A cell wider than `most_width` is ignored, so that it pushes its
 * own line aside and no other. */
void column_widen(size_t *width, const char *cell, size_t most_width);

/* Works like terminal_add, and then adds spaces to fill `width` columns. */
void terminal_add_padded(const Terminal *terminal, Buffer *buffer, Style style, const char *string,
                         size_t width);

/* Adds lines, each ended by a newline. The caller has already filled the first line up to column
 * `indent`, and the other lines are indented to that column. */
void buffer_add_indented(Buffer *buffer, Text lines, size_t indent);

/* Works like buffer_add_indented. For a live terminal, it also breaks the lines at spaces to
 * fit. */
void terminal_add_prose(const Terminal *terminal, Buffer *buffer, Text lines, size_t indent);

/* These return as much of the start or of the end as fits in `width` columns. */
Text terminal_fit_head(Text text, size_t width);
Text terminal_fit_tail(Text text, size_t width);

/* Works like text_printable, and escapes newlines and tabs too, so that the result is one line. */
char *printable_line(Arena *arena, const char *string);

/* Returns a count with its noun: "1 case", "2 cases". */
char *counted_noun(Arena *arena, size_t count, const char *noun);

/* Returns the words as a printable command line, quoted where a shell would change them. */
char *shell_join(Arena *arena, const Strings *words);
