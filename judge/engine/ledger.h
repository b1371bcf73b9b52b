/* A folder of finished runs, one file for each, named by the digest of all that decided it. A file
 * is whole or absent whatever happens, and one that cannot be read is as good as absent. Any number
 * of threads may use a ledger. */
#pragma once

#include <pthread.h>

#include "base/error.h"
#include "results/results.h"

/* A run that was asked for. */
typedef struct LedgerRequest {
    const char *file;
    const char *student; /* "" with none */
    const char *problem;
} LedgerRequest;

/* Start one with ledger_of. The folder must exist. */
typedef struct Ledger {
    const char *folder;

    pthread_mutex_t lock; /* guards what follows */
    Arena arena;
    LIST_OF(LedgerRequest) requests;
    size_t cases_reused; /* of those that were asked for */
    const char *failure; /* why a run could not be kept, or NULL */
} Ledger;

Ledger ledger_of(const char *folder);
void ledger_release(Ledger *ledger);

/* `wanted` gives the student and the problem. */
bool ledger_find(Arena *arena, Ledger *ledger, const Run *wanted, const char *key, Run *run);
void ledger_count_reuse(Ledger *ledger, size_t cases);

/* False sets the ledger's failure. */
bool ledger_keep(Ledger *ledger, const char *key, const Run *run);

/* Removes every run of this student's on this problem that was asked for, so that it is judged
 * again next time. No other thread may be using the ledger. */
void ledger_forget(Ledger *ledger, const char *student, const char *problem);

/* Removes these problems' runs that nobody asked for, and files that were left half written. */
void ledger_prune(Ledger *ledger, const Strings *problems);
