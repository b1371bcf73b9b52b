/* A folder of finished runs, one file for each, named by the digest of all that decided it. A file
 * is whole or absent whatever happens, and one that cannot be read is as good as absent. Any number
 * of threads may use a ledger. */
#pragma once

#include <pthread.h>

#include "base/error.h"
#include "results/results.h"

/* Start one with ledger_of. The folder must exist. */
typedef struct Ledger {
    const char *folder;

    pthread_mutex_t lock; /* guards what follows */
    Arena arena;
    Strings used;        /* the names of the files that were asked for */
    size_t cases_reused; /* of those that were asked for */
    const char *failure; /* why a run could not be kept, or NULL */
} Ledger;

Ledger ledger_of(const char *folder);
void ledger_release(Ledger *ledger);

bool ledger_find(Arena *arena, Ledger *ledger, const char *problem, const char *key, Run *run);
void ledger_count_reuse(Ledger *ledger, size_t cases);

/* False sets the ledger's failure. */
bool ledger_keep(Ledger *ledger, const char *key, const Run *run);

/* Removes these problems' runs that nobody asked for, and files that were left half written. */
void ledger_prune(Ledger *ledger, const Strings *problems);
