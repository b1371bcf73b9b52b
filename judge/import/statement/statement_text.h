/* A statement as lines, whether it came as HTML, as Markdown or as pasted text. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef enum LineKind {
    LINE_PROSE,
    LINE_HEADING,
    LINE_ITEM,
    LINE_CODE,
    LINE_ROW, /* of a table: tabs are between its cells */
} LineKind;

typedef struct Line {
    Text text;     /* as a reader sees it, with `^` before an exponent */
    Text markdown; /* the same with its emphasis and links, and no mark of its kind */
    LineKind kind;
    int level;        /* of a heading or an item, from 1 */
    bool is_numbered; /* an item */
    bool is_data;     /* pasted, and part of a sample */
    bool opens_block; /* a paragraph, list, table or piece of code */
    Text verbatim;    /* `text` with its invisible characters and special spaces, for samples */
} Line;

typedef LIST_OF(Line) Lines;

/* Pasted text has only prose and rows, and keeps its blank lines. Marked-up text has blank lines
 * only in code. */
typedef struct Page {
    Lines lines;
    bool is_plain;
    bool has_decoded_samples; /* entities in them were taken for a paste's leftovers */
} Page;

/* `text` is UTF-8, and `name` is its file's. */
bool page_read(Arena *arena, Text text, const char *name, Page *page, Error *error);

/* The lines from `start` up to `end`. They are borrowed. */
Lines lines_between(const Lines *lines, size_t start, size_t end);
Lines lines_trim(Lines lines);
bool line_is_blank(const Line *line);

/* Their texts, each ended by a newline. A NUL follows. */
Text lines_join(Arena *arena, const Lines *lines);
