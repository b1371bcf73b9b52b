/* Statements write mathematics in Unicode or in TeX. This gives all of it one spelling in ASCII,
 * for the lexer and for the parser of input formats. */
#pragma once

#include "base/text.h"

/* `10⁴` becomes `10^4`, `a₁` becomes `a_1`, `\le` becomes `<=`, `\frac{a}{b}` becomes `({a}/{b})`
 * and every kind of ellipsis becomes `...`. Fonts and spacing are dropped. */
const char *plain_math(Arena *arena, const char *line);

typedef struct Respelling {
    const char *written; /* one or more alternatives, separated by `|` */
    const char *meant;
} Respelling;

/* If `rest` starts with a spelling from the table, skips it and returns what it means. */
const char *take_respelled(Text *rest, const Respelling *table, size_t count);

/* If `rest` starts with a brace, takes that group off it and returns what is inside. Otherwise it
 * returns a text with no data. */
Text take_braced(Text *rest);
