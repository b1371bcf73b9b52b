/* What all shards of one command must agree on, so that merging can tell one that is of other work.
 * It is the same on every machine, wherever the suite lies. */
#pragma once

#include "base/digest.h"
#include "suite/suite.h"

/* Adds the problem's id, limits, points and cases. It loads the problem, and reads every case that
 * matches the glob, which may be NULL. False if none does, so that there is no work in it. */
bool shard_digest_add_problem(Digest *digest, const Suite *suite, const Target *target,
                              const Overrides *overrides, const char *case_glob);

/* For Results.shard_digest. It ends the digest. */
const char *shard_digest_finish(Arena *arena, Digest *digest);
