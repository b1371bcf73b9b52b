/* SHA-256 over a sequence of parts. Each part is framed by its length, so two different sequences
 * never feed the hash the same bytes. */
#pragma once

#include <nettle/sha2.h>

#include "base/string_list.h"

typedef struct Digest {
    struct sha256_ctx state;
} Digest;

Digest digest_start(void);
void digest_add(Digest *digest, Text part);
void digest_add_string(Digest *digest, const char *part);
void digest_add_strings(Digest *digest, const Strings *parts);

/* The first `digits` hexadecimal digits, at most 64. It ends the digest. */
char *digest_finish(Arena *arena, Digest *digest, size_t digits);
