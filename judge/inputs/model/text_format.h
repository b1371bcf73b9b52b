/* A program's input format, after parsing: a tree of parts that reads the text into the values of a
 * call, and writes them back. Each name in the format is a variable. A name inside a repeat is an
 * array with one level for each repeat around it, so columns that stand side by side are separate
 * arrays of one length.
 *
 * Values are separated by spaces and lines by line ends, exactly as the format has them. Blank
 * lines, and the number of spaces, do not matter. */
#pragma once

#include "inputs/model/rule.h"

typedef enum PartKind {
    PART_FIELD,
    PART_REPEAT,
    PART_LINE_END,
} PartKind;

typedef LIST_OF(struct FormatPart) FormatParts;

typedef struct FormatPart {
    PartKind kind;
    const InputField *field; /* for PART_FIELD; its wildcards stand for the repeats around it */
    bool takes_line;         /* it is text that stands alone on its line, and may have spaces */

    FormatParts parts; /* for PART_REPEAT, as is the rest */
    const Formula *count;
    InputFields arrays; /* those that get one item in each round */
    bool is_joined;     /* its items are characters, with no spaces between them */
} FormatPart;

typedef struct TextFormat {
    FormatParts header;
    FormatParts test; /* follows the header Constraints.test_count times */
} TextFormat;

/* How a value is written. */
typedef enum Spelling {
    SPELLING_INTEGER,
    SPELLING_REAL,
    SPELLING_TEXT,
    SPELLING_JOINED, /* a character in a run that has no spaces */
} Spelling;

/* A sign that reading failed because a variable has another spelling. */
typedef struct Misreading {
    const InputField *field; /* NULL if there is no such sign */
    Spelling spelling;
} Misreading;

/* On failure, the error's cause names the line of the text and the value. */
bool text_format_read(Arena *arena, const Constraints *constraints, Text text, InputValue *input,
                      Misreading *misreading, Error *error);

/* The text is followed by a NUL. */
Text text_format_write(Arena *arena, const Constraints *constraints, const InputValue *input);
