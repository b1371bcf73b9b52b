/* Gathers marked-up text into lines, each both as plain text and as Markdown. Marks of style are
 * written only when a character needs them, so that no space ends up inside a pair of them. */
#pragma once

#include "import/statement/characters.h"
#include "import/statement/statement_text.h"

/* From the outermost in. */
typedef enum Face {
    FACE_STRONG,
    FACE_EMPHASIS,
    FACE_CODE,
    FACE_COUNT,
} Face;

typedef struct LineWriter {
    Arena *arena;
    Lines lines;
    Line next;             /* the kind and level of the line being written */
    int faces[FACE_COUNT]; /* how many elements ask for each */
    bool is_marked[FACE_COUNT];
    bool owes_space;
    Scanner scanner; /* in a string, spaces are data */
    Buffer verbatim;
    Buffer text;
    Buffer markdown;
} LineWriter;

LineWriter line_writer_start(Arena *arena);

/* Outside code, white space collapses, and a newline ends only a line of prose. */
void line_writer_add(LineWriter *writer, Text characters);

/* Markdown that a reader does not see as text: the parts of a link. */
void line_writer_add_markup(LineWriter *writer, const char *markup, bool is_closing);

void line_writer_end_cell(LineWriter *writer);

/* The first drops a blank line, and the second keeps it. */
void line_writer_end_line(LineWriter *writer);
void line_writer_break_line(LineWriter *writer);
