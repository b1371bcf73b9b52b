/* Reads HTML as a browser shows it. Gumbo builds the tree, and a walk over that writes the lines.
 */
#pragma once

#include "import/statement/statement_text.h"

enum {
    MOST_HTML_TAGS = 50000
};

/* False for more than MOST_HTML_TAGS start tags: parsing takes time in the square of their
 * depth. */
bool html_lines(Arena *arena, Text html, Lines *lines);
