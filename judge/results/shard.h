/* One of N parts of the work, as `--shard K/N` names it. Pure. */
#pragma once

#include "base/error.h"

enum {
    MOST_SHARDS = 10000
};

typedef struct Shard {
    int number; /* K, from 1 */
    int count;  /* N */
} Shard;

/* NULL gives 1/1, which is all of the work. The error has a cause and no place. */
bool shard_parse(const char *written, Shard *shard, Error *error);

/* "K/N". */
char *shard_name(Arena *arena, Shard shard);

/* Whether item `index` of a list, from 0, is this shard's. Each item is in one shard, and the sizes
 * of any two shards differ by one at most. */
bool shard_holds(Shard shard, size_t index);
