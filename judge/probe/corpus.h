/* A corpus keeps the inputs of a series that got a new kind of answer, so that later inputs can be
 * mutations of them. Most random inputs get the same dull answer, such as `false` or 0. Picking a
 * kind first, and then an input of that kind, gives the rare answers as much attention.
 *
 * An input sees only what was added more than CORPUS_LAG inputs before it. So that many can be
 * tested at once, and the series is still the same on any number of threads. */
#pragma once

#include "inputs/model/random.h"

enum {
    CORPUS_LAG = 64,
    CORPUS_CAPACITY = 400,
    MOST_MUTATED_BYTES = 1000,
};

typedef struct CorpusEntry {
    Text input;
    size_t index; /* in the series */
    uint64_t kind;
    bool is_first; /* of its kind */
} CorpusEntry;

/* Start one with `Corpus corpus = {.arena = arena}`. Its entries never move or change. */
typedef struct Corpus {
    Arena *arena;
    CorpusEntry entries[CORPUS_CAPACITY];
    size_t count;
} Corpus;

/* Some of a corpus's first entries. It may be read while another thread adds more. */
typedef struct CorpusView {
    const CorpusEntry *items;
    size_t count;
} CorpusView;

/* Returns a number that is the same for answers which are roughly alike: in how many values they
 * have, and in the signs and sizes of those. It is never 0. */
uint64_t answer_kind(Text answer);

/* Keeps a copy of the input, unless enough of its kind and size are kept. Call it in the order of
 * the series. */
void corpus_add(Corpus *corpus, Text input, size_t index, uint64_t kind);

/* What the input at `index` may see. */
CorpusView corpus_view(const Corpus *corpus, size_t index);

/* Returns a text with no data if the view is empty. */
Text corpus_pick(CorpusView view, Random *random);
