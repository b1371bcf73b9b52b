/* A mutant is a source with one small mistake put in, of the kind that people make: another
 * comparison, operator or constant, `min` for `max`, a statement left out. Mutants are made from
 * tokens alone, so one table serves every language. Some do not build, and some are still right. */
#pragma once

#include "source/tokenizer.h"

typedef struct Mutant {
    Text original; /* the part of the source that changes */
    const char *replacement;
    size_t line;
    const char *change; /* "< to <=", "without `total += x`" */
} Mutant;

typedef LIST_OF(Mutant) Mutants;

/* Lists them in the order of the source. */
Mutants mutants_of(Arena *arena, const Syntax *syntax, Text source);

/* Returns the changed source, followed by a NUL. Its lines keep their numbers. */
Text mutant_apply(Arena *arena, const Mutant *mutant, Text source);
