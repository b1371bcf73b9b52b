#include "base/digest.h"

#include <endian.h>
#include <nettle/base16.h>

static void add_size(Digest *digest, size_t size) {
    uint64_t portable = htole64(size);
    sha256_update(&digest->state, sizeof portable, (const uint8_t *)&portable);
}

Digest digest_start(void) {
    Digest digest;
    sha256_init(&digest.state);
    return digest;
}

void digest_add(Digest *digest, Text part) {
    add_size(digest, part.size);
    if (part.size) {
        sha256_update(&digest->state, part.size, (const uint8_t *)part.data);
    }
}

void digest_add_string(Digest *digest, const char *part) {
    digest_add(digest, text_of(part));
}

void digest_add_strings(Digest *digest, const Strings *parts) {
    add_size(digest, parts->count);
    FOR_EACH(part, parts) {
        digest_add_string(digest, *part);
    }
}

char *digest_finish(Arena *arena, Digest *digest, size_t digits) {
    uint8_t bytes[SHA256_DIGEST_SIZE];
    char hexadecimal[BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE)];
    sha256_digest(&digest->state, sizeof bytes, bytes);
    base16_encode_update(hexadecimal, sizeof bytes, bytes);
    return text_copy(arena, text_head((Text){hexadecimal, sizeof hexadecimal}, digits));
}
