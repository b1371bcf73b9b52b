/* Whether some results are all the shards of one command, each once. Pure. */
#pragma once

#include "results/merge.h"

/* Parts of which none is a shard pass too. Shards are left sorted by their number. */
bool shard_set_check(ResultsParts *parts, Error *error);
