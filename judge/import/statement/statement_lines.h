/* The words with which statements head their parts, in English, Korean, Japanese and Chinese. */
#pragma once

#include "import/statement/statement_text.h"

typedef enum LabelKind {
    LABEL_NONE,
    LABEL_DESCRIPTION,
    LABEL_FORMAT, /* of a program's input or output */
    LABEL_EXAMPLE,
    LABEL_INPUT,
    LABEL_OUTPUT,
    LABEL_SAMPLE_INPUT,
    LABEL_SAMPLE_OUTPUT,
    LABEL_EXPLANATION,
    LABEL_CONSTRAINTS,
    LABEL_NOTE,
    LABEL_AFTERWORD, /* what sites put below a statement */
} LabelKind;

typedef struct Label {
    LabelKind kind;
    Text name; /* as written, with its number */
    Text rest; /* what follows on the line */
} Label;

Label label_of(Text line);

/* What a table's heading says that its column or row holds: also "stdin" or "output.txt". */
LabelKind label_of_heading(Text heading);

/* Whether it heads the column of a function's results. */
bool is_result_heading(Text heading);

/* A sample's data has none, whatever it says. */
Label label_of_line(const Line *line);

/* The index of the first labelled line from `start` on, or the count. */
size_t label_next(const Lines *lines, size_t start);

/* Whether the line is one of a site's buttons or badges: "Copy", "Medium", "Companies". */
bool is_site_chrome(Text line);
bool is_copy_button(const Line *line);
