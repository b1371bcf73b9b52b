/* Merges several sets of results, the *parts*, into one. They are either all the shards of one
 * command, or the results of separate commands.
 *
 * The order of the parts does not matter. The runs of shards come out in the order that the whole
 * command would have had, and other runs by student, problem and solver. */
#pragma once

#include "base/error.h"
#include "results/results.h"

typedef struct ResultsPart {
    const char *name; /* how messages name it: its file */
    Results results;
} ResultsPart;

typedef LIST_OF(ResultsPart) ResultsParts;

/* `merged` borrows from the parts, of which there is at least one. The error names each shard that
 * is missing, doubled or of other work, or a run that two parts both have. */
bool results_merge(Arena *arena, const ResultsParts *parts, Results *merged, Error *error);
