/* One tokenizer serves all the languages, each of which describes its comments and literals in a
 * Syntax. It accepts any bytes and takes linear time. A string or a comment that is left open
 * ends with its line, or with the file. */
#pragma once

#include "source/token.h"

typedef enum QuoteStyle {
    QUOTE_ESCAPED,   /* a backslash protects the next character */
    QUOTE_VERBATIM,  /* a backslash is an ordinary character */
    QUOTE_TEMPLATE,  /* escaped, with code in ${holes} */
    QUOTE_FORMATTED, /* escaped, with code in {holes:before a format} */
    QUOTE_DELIMITED, /* R"tag(verbatim)tag" */
    QUOTE_HASHED,    /* r#"verbatim"# */
} QuoteStyle;

typedef struct Quote {
    const char *mark; /* opens and closes it */
    QuoteStyle style;
    bool spans_lines;
    const char *prefixes; /* choices, one of which must touch the mark; NULL if none is needed */
} Quote;

typedef struct Syntax {
    /* The first that fits is taken, and the last has no mark. If none fits or this is NULL, text in
     * double or single quotes is an escaped string on one line. */
    const Quote *quotes;
    const char *line_comment;
    const char *empty_statement; /* where a block may not be empty; else NULL */
    bool has_block_comments;
    bool nests_comments;
    bool has_directives;
    bool has_attributes;       /* [[these]] and __attribute__((these)), which count as comments */
    bool has_digit_separators; /* 1'000 */
    bool has_lifetimes;
    bool has_regexes;
    /* Set where <angles> can be brackets. These choices cannot occur between such brackets, so they
     * show that a `<` before them is a comparison. */
    const char *angle_breakers;
} Syntax;

/* The tokens point into `text`. Comments and the lines under `#if 0` give none. */
Span tokenize(Arena *arena, const Syntax *syntax, Text text);
