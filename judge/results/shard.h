/* `--shard K/N` splits a command's work into N parts, the *shards*, and runs part K. Each shard
 * saves a digest of the whole work, which is the same on every machine and wherever the suite lies.
 * Merging uses it to refuse a shard of other work. */
#pragma once

#include "base/digest.h"
#include "base/error.h"
#include "suite/suite.h"

enum {
    MOST_SHARDS = 10000
};

typedef struct Shard {
    int number; /* K, from 1 */
    int count;  /* N */
} Shard;

/* Reads "K/N". NULL gives 1/1, which is all of the work. The error has a cause and no place. */
bool shard_parse(const char *written, Shard *shard, Error *error);

/* Returns "K/N". */
char *shard_name(Arena *arena, Shard shard);

/* Whether item `index` of a list, from 0, is this shard's. Each item is in one shard, and the sizes
 * of any two shards differ by one at most. */
bool shard_holds(Shard shard, size_t index);

/* Loads the problem, and adds its id, limits, points and the cases that match the glob, which may
 * be NULL. Returns false if no case matches, so that the problem has no work. */
bool shard_digest_add_problem(Digest *digest, const Suite *suite, const Target *target,
                              const Overrides *overrides, const char *case_glob);

/* Ends the digest, and returns the value for Results.shard_digest. */
const char *shard_digest_finish(Arena *arena, Digest *digest);
