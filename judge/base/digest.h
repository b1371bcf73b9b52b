/* A Digest is the SHA-256 of a sequence of parts. Each part is preceded by its length, so two
 * different sequences never feed the hash the same bytes. Case ids and saved files hold digests,
 * so this framing must not change. */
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

/* Returns the first `digits` hexadecimal digits, at most 64. Nothing can be added afterwards. */
char *digest_finish(Arena *arena, Digest *digest, size_t digits);
