/* Fits a failure's values to a terminal, keeping the place where they differ in sight. */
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

/* A one-line value, cut to `width` columns around its focus. With a focus, it has a caret. */
ShownLines excerpt_show_value(Arena *arena, Excerpt value, size_t width);

/* The lines of a text around its focus. The line that has the focus gets the caret, and has its
 * spaces, tabs and line end made visible. */
ShownLines excerpt_show_difference(Arena *arena, Excerpt excerpt, size_t width);

/* A text's lines, each cut to `width`. Of more than `most_lines`, the middle ones are left out. */
ShownLines excerpt_show_text(Arena *arena, const char *text, size_t width, size_t most_lines);
