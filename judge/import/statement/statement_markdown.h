/* Markdown, in both directions. A statement in Markdown is rendered to HTML by MD4C, to be read
 * from there, and a statement's lines are written as Markdown for statement.md. Either way, TeX
 * formulas between dollar signs are kept from Markdown's escapes and emphasis. */
#pragma once

#include "import/statement/statement_lines.h"

/* Whether the line starts as only Markdown would: with a fence, a table's rule, a heading or bold
 * text. `is_first` says that no text comes before it. */
bool markdown_is_marked_line(Text line, bool is_first);

/* Renders a statement. `has_html` says that it has blocks of HTML too, among which an indented line
 * is layout and not code. */
Text markdown_to_html(Arena *arena, Text markdown, bool has_html);

/* Adds the byte at `at`, after a backslash if Markdown would treat it as markup there. */
void markdown_add_escaped(Buffer *buffer, Text text, size_t at);
Text markdown_escape(Arena *arena, Text text);

/* Returns the text without the backslashes that escape punctuation inside its formulas. */
Text markdown_unescape_formulas(Arena *arena, Text text);

/* Returns the lines as Markdown, with a blank line between blocks. */
Text markdown_of_lines(Arena *arena, const StatementLines *lines);
