/* Text laid out for people: colour, columns, wrapping, and commands to paste into a shell. */
#pragma once

#include "base/buffer.h"
#include "base/string_list.h"

/* Where text is going. */
typedef struct Terminal {
    bool is_live; /* a person's screen, on which a line can be redrawn */
    bool has_color;
    size_t width; /* in columns; a pipe has a customary one */
} Terminal;

/* What `fd` leads to, going by the device and by TERM, NO_COLOR and COLUMNS. */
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

/* The string between the style's escape codes, or as it is without colour. */
void terminal_add(const Terminal *terminal, Buffer *buffer, Style style, const char *string);

/* The same, then spaces up to `width` columns. */
void terminal_add_padded(const Terminal *terminal, Buffer *buffer, Style style, const char *string,
                         size_t width);

/* Adds lines, each ended by a newline. The first goes on from column `indent`, and the others are
 * indented to it. */
void buffer_add_indented(Buffer *buffer, Text lines, size_t indent);

/* The same for prose, which a live terminal gets broken at spaces to fit its width. */
void terminal_add_prose(const Terminal *terminal, Buffer *buffer, Text lines, size_t indent);

/* As much of the start or the end as fits in `width` columns. */
Text columns_head(Text text, size_t width);
Text columns_tail(Text text, size_t width);

/* Any bytes as one printable line: like text_printable, with newlines and tabs spelled out too. */
char *printable_line(Arena *arena, const char *string);

/* "1 case", "2 cases". */
char *count_of(Arena *arena, size_t count, const char *noun);

/* The words as a printable command line, quoted where a shell would change them. */
char *shell_join(Arena *arena, const Strings *words);
