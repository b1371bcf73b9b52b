/* Markdown: into HTML, and out of a page's lines. */
#pragma once

#include "import/statement/statement_text.h"

/* Among HTML, indented lines are layout; elsewhere they are code. */
Text markdown_render(Arena *arena, Text markdown, bool is_indented_code);

/* Adds the text's byte at `at`, with a backslash where Markdown would act on it. */
void markdown_add_escaped(Buffer *buffer, Text text, size_t at);
Text markdown_escape(Arena *arena, Text text);

/* Adds the lines' blocks, each after a blank line. */
void markdown_add_lines(Buffer *buffer, const Lines *lines);
