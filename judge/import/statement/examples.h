/* A statement's examples, in whichever form it writes them. */
#pragma once

#include "import/draft/draft.h"
#include "import/statement/sections.h"

enum {
    MOST_EXAMPLES = 200
};

typedef enum ExampleKind {
    EXAMPLE_CALL,   /* a function's arguments and result */
    EXAMPLE_DESIGN, /* two arguments: the calls' names, and their arguments */
    EXAMPLE_TEXT,   /* one argument: standard input */
} ExampleKind;

/* Its values are checked JSON. */
typedef struct Example {
    size_t number; /* from 1, counting those that were left out */
    Strings names; /* of the arguments; none where they are not named */
    Texts arguments;
    Text expected;
    const char *prefix_of; /* the argument whose first elements are the answer, or NULL */
    bool has_bits;         /* a number was written in binary */
} Example;

typedef struct Examples {
    Example *items;
    size_t count;
    ExampleKind kind;
    bool is_table;
} Examples;

/* An example that cannot be read with certainty is left out, with a note in the draft. */
Examples examples_read(Arena *arena, const Sections *sections, Draft *draft);

/* Puts the arguments in the order of `names`, if it has just those. */
void example_arrange(Arena *arena, Example *example, const Strings *names);

/* The start of the first line, for a note. A NUL follows. */
Text example_excerpt(Arena *arena, Text text);

/* Notes that an example was left out: `why` is "its answer is not a value", and `text` shows it. */
void example_refuse(Arena *arena, Draft *draft, size_t number, const char *why, Text text);

/* Notes the characters, if any, that were dropped from an example or replaced in it. */
void example_note_changed(Arena *arena, Draft *draft, size_t number, const Strings *characters);

/* What an "Input" label heads, and what the "Output" label after it does. */
typedef struct ExamplePair {
    Lines input; /* what follows a label on its own line is a line here too */
    Lines output;
    bool is_sample;        /* the labels are those of programs */
    bool is_inline;        /* the input starts on its label's line */
    bool is_open;          /* no label follows the output, so a site's footer may */
    bool is_split;         /* the two stood side by side, and where they part is a guess */
    bool has_blank_output; /* more blank lines follow the output's label than the input's */
} ExamplePair;

typedef LIST_OF(ExamplePair) ExamplePairs;

/* The forms. */
Examples examples_of_values(Arena *arena, const ExamplePairs *pairs, Draft *draft);
Examples examples_of_text(Arena *arena, const ExamplePairs *pairs, Draft *draft);
Examples examples_of_table(Arena *arena, const Lines *lines, Draft *draft);

/* Whether the pair's input is a function's arguments or a class's calls, and not a program's. */
bool example_has_values(Arena *arena, const ExamplePair *pair);
