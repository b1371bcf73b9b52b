/* A statement is handled as a list of lines, whether it came as HTML, as Markdown or as pasted
 * text. Pasted text has only prose and table rows, and keeps its blank lines. HTML and Markdown
 * give every kind of line, and blank ones only inside code.
 *
 * A line may start with a label: the words, such as "Input:" or "Constraints", that head a part of
 * a statement. Labels are known in English, Korean, Japanese and Chinese. */
#pragma once

#include "base/buffer.h"
#include "base/string_list.h"

typedef enum LineKind {
    LINE_PROSE,
    LINE_HEADING,
    LINE_ITEM,
    LINE_CODE,
    LINE_ROW, /* of a table: tabs are between its cells */
} LineKind;

typedef struct StatementLine {
    Text text;     /* what a reader sees, with `^` before an exponent */
    Text markdown; /* the same with its emphasis and links, but without a leading `#` or `-` */
    LineKind kind;
    int level;        /* of a heading or a list item, from 1 */
    bool is_numbered; /* it is an item of a numbered list */
    bool is_data;     /* it is pasted text inside a program's sample, and so has no label */
    bool opens_block; /* it starts a paragraph, list, table or piece of code */
    Text verbatim;    /* `text` with its invisible characters and special spaces, for samples */
} StatementLine;

typedef LIST_OF(StatementLine) StatementLines;

/* The index of the first line from `start` on for which the condition holds, or the count of lines.
 * The condition sees each line through `line`, as in LIST_FIND. */
#define LINES_NEXT(line, lines, start, ...)                                                        \
    __extension__({                                                                                \
        StatementLines line##_rest = lines_between(lines, start, (lines)->count);                  \
        const StatementLine *line##_next = LIST_FIND(line, &line##_rest, __VA_ARGS__);             \
        line##_next ? (size_t)(line##_next - (lines)->items) : (lines)->count;                     \
    })

bool line_is_blank(const StatementLine *line);

/* These two return a part of the list, which shares its lines. Trimming drops the blank lines at
 * either end. */
StatementLines lines_between(const StatementLines *lines, size_t start, size_t end);
StatementLines lines_trim(StatementLines lines);

/* Returns the lines' texts, each ended by a newline. A NUL follows. */
Text lines_join(Arena *arena, const StatementLines *lines);

/* Joins wrapped lines, and cuts the text into sentences. To bound the cost of searching them, it
 * leaves out very long sentences and all after the first thousand. */
Strings lines_sentences(Arena *arena, const StatementLines *lines);

/* The same for code and data, where each line stands alone. */
Strings lines_strings(Arena *arena, const StatementLines *lines);

typedef enum LabelKind {
    LABEL_NONE,
    LABEL_DESCRIPTION,
    LABEL_FORMAT, /* "Input format" and the like */
    LABEL_EXAMPLE,
    LABEL_INPUT,
    LABEL_OUTPUT,
    LABEL_SAMPLE_INPUT,
    LABEL_SAMPLE_OUTPUT,
    LABEL_EXPLANATION,
    LABEL_CONSTRAINTS,
    LABEL_NOTE,
    LABEL_FOOTER, /* what sites put below a statement: "Solutions", "Discussion" */
} LabelKind;

typedef struct Label {
    LabelKind kind;
    Text name; /* as written, with its number */
    Text rest; /* what follows on the line */
} Label;

/* These return the label that the text or the line starts with, whose kind may be LABEL_NONE. */
Label label_of(Text line);
Label label_of_line(const StatementLine *line);

/* These accept "Sample Input" and "Sample Output" as well as "Input" and "Output". */
bool label_is_input(LabelKind kind);
bool label_is_output(LabelKind kind);

/* Returns the index of the first labelled line from `start` on, or the count of lines. */
size_t label_next(const StatementLines *lines, size_t start);

/* Returns what a table's heading says that its column or row holds. Beyond the labels, it knows
 * names such as "stdin" and "output.txt". */
LabelKind label_of_heading(Text heading);

/* Whether a table's heading names the column of a function's results. */
bool label_is_result_heading(Text heading);

/* Whether the line is the "Copy" button that sites put beside a sample. */
bool line_is_copy_button(const StatementLine *line);

/* Whether the line looks like the first of a site's starter code. */
bool line_starts_code(const StatementLine *line);
