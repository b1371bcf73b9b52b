/* Gathers the text of an HTML page into lines, each both as plain text and as Markdown. The caller
 * sets the kind of the next line and the depths of the styles as it enters and leaves elements. A
 * mark of emphasis is written only when a character needs it, so that no space ends up just inside
 * a pair of marks. */
#pragma once

#include "import/statement/characters.h"
#include "import/statement/statement_lines.h"

/* The styles are in the order in which their marks nest, the outermost first. */
typedef enum TextStyle {
    TEXT_STRONG,
    TEXT_EMPHASIS,
    TEXT_CODE,
    TEXT_STYLE_COUNT,
} TextStyle;

typedef struct LineWriter {
    Arena *arena;
    StatementLines lines;
    StatementLine next;                 /* the kind and level of the line being written */
    int style_depths[TEXT_STYLE_COUNT]; /* how many open elements ask for each */
    bool is_marked[TEXT_STYLE_COUNT];   /* its opening mark has been written */
    bool has_pending_space; /* white space was seen, and is written only if a character follows */
    QuoteScanner scanner;   /* spaces inside a quoted string do not collapse */
    Buffer verbatim;
    Buffer text;
    Buffer markdown;
} LineWriter;

LineWriter line_writer_start(Arena *arena);

/* Outside code, white space collapses. A newline ends a line of code or prose, and is a space in
 * any other. */
void line_writer_add(LineWriter *writer, Text characters);

/* Adds Markdown that a reader does not see as text, such as the brackets of a link. */
void line_writer_add_markup(LineWriter *writer, const char *markup, bool is_closing);

void line_writer_end_cell(LineWriter *writer);

/* Ends the line. A blank one is dropped unless `keeps_blank` is set. */
void line_writer_end_line(LineWriter *writer, bool keeps_blank);
