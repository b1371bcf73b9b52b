/* A *fingerprint* is the hash of a short run of a source's tokens. Names, comments and layout play
 * no part in it, and neither does its place in the file. */
#pragma once

#include <stdint.h>

#include "language/language.h"

typedef struct Fingerprint {
    uint64_t hash;
    uint32_t first_line;
    uint32_t last_line;
} Fingerprint;

typedef LIST_OF(Fingerprint) Fingerprints;

/* Returns them in the order of their hashes. A hash comes once for each place that has it. */
Fingerprints fingerprints_of(Arena *arena, const Language *language, Text source);
