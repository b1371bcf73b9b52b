#include "results/shard.h"

#include <string.h>

/* A number past the limit reads as the first one past it. */
static bool read_digits(Text digits, int *number) {
    *number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!is_digit(digits.data[i])) {
            return false;
        }
        int longer = *number * 10 + (digits.data[i] - '0');
        *number = longer > MOST_SHARDS ? MOST_SHARDS + 1 : longer;
    }
    return digits.size > 0;
}

bool shard_parse(const char *written, Shard *shard, Error *error) {
    *shard = (Shard){1, 1};
    if (!written) {
        return true;
    }
    const char *slash = strchr(written, '/');
    if (!slash || !read_digits(text_between(written, slash), &shard->number) ||
        !read_digits(text_of(slash + 1), &shard->count)) {
        return error_set(error, "a shard is K/N, as in 2/4 for the second of four, not \"%s\"",
                         written);
    }
    if (shard->count < 1 || shard->count > MOST_SHARDS) {
        return error_set(error, "there is no shard %s: N must be from 1 to %d", written,
                         MOST_SHARDS);
    }
    if (shard->number < 1 || shard->number > shard->count) {
        return error_set(error, "there is no shard %s: they go from 1/%d to %d/%d", written,
                         shard->count, shard->count, shard->count);
    }
    return true;
}

char *shard_name(Arena *arena, Shard shard) {
    return string_printf(arena, "%d/%d", shard.number, shard.count);
}

/* Items are dealt like cards, and each round starts one shard further on. Otherwise a suite with a
 * C and a Java solver for every problem would give one of two shards all the Java. */
bool shard_holds(Shard shard, size_t index) {
    size_t count = (size_t)shard.count;
    return (index + index / count) % count == (size_t)shard.number - 1;
}
