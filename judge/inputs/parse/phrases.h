/* Constraints in words, as two tables of patterns. A pattern is one for take_words, and may hold:
 *     $E a formula     $R a range, as two formulas     $S subjects     $M methods */
#pragma once

#include "inputs/parse/line_parser.h"

typedef struct Match {
    Reading *reading;
    const Formula *formulas[2];
    size_t formula_count;
    Subjects subjects;
    uint64_t methods;
    int option;
} Match;

/* Adds the rules for one subject. It may read on from the end of the pattern. */
typedef bool Meaning(const Match *match, const Subject *subject);

typedef struct Phrase {
    const char *pattern;
    Meaning *meaning;
    int option;
} Phrase;

typedef LIST_OF(const Phrase) Phrases;

/* What may be said of a subject: "is sorted". */
extern const Phrases predicates;

/* Sentences of other shapes: "There are no repeated edges". */
extern const Phrases sentences;

/* The one thing that can be said of a tuple: that it is unique. */
extern Meaning *const tuple_meaning;
