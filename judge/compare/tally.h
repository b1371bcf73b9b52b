/* Compares two collections of very many items by their spellings, in a fixed amount of memory. */
#pragma once

#include "compare/unordered.h"

typedef enum Tally {
    TALLY_MATCH,
    TALLY_MISMATCH,
    TALLY_UNSURE, /* some item is spelled in another way, and may match all the same */
} Tally;

/* With a mismatch, `leftovers` gets one item that shows it. */
Tally tally_compare(const ItemKind *kind, const void *rules, Text expected, Text actual,
                    Leftovers *leftovers);
