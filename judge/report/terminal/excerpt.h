/* Cuts a failure's values to the width of a terminal, and keeps the place where they differ in
 * sight. */
#pragma once

#include "base/terminal.h"
#include "results/results.h"

typedef struct ShownLine {
    const char *text;
    bool is_remark; /* the report's own words, such as "(nothing)", and no part of the value */
    bool has_caret;
    size_t caret; /* the column to point at */
} ShownLine;

typedef LIST_OF(ShownLine) ShownLines;

/* Cuts a one-line value to `width` columns around its focus, which gets a caret. */
ShownLines excerpt_show_value(Arena *arena, Excerpt value, size_t width);

/* Returns the lines of a text around its focus. The line with the focus gets the caret, and its
 * spaces, tabs and line end are made visible. */
ShownLines excerpt_show_difference(Arena *arena, Excerpt excerpt, size_t width);

/* Returns a text's lines, each cut to `width`. If there are more than `most_lines`, the middle ones
 * are left out. */
ShownLines excerpt_show_text(Arena *arena, const char *text, size_t width, size_t most_lines);
