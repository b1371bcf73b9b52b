/* Reads HTML as a browser would show it. Gumbo does all the parsing, and a walk over its tree
 * writes the lines. */
#pragma once

#include "import/statement/statement_lines.h"

enum {
    MOST_HTML_TAGS = 50000
};

/* Fails if the text has more than MOST_HTML_TAGS start tags, because parsing takes time in the
 * square of their depth. */
bool html_read_lines(Arena *arena, Text html, StatementLines *lines);

/* Decodes entities such as &lt; that a paste has left in plain text. Those between straight double
 * quotes are an example's data, and stay. */
Text html_decode_entities(Arena *arena, Text line);
