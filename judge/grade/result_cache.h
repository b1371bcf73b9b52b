/* The result cache keeps finished runs in a folder, so that grading again runs only what changed.
 *
 * A run's file is named by a digest of everything that can change its verdicts except the cases,
 * and each case in it has a key of its own. Names, groups and points are in neither, and are taken
 * from the problem as it stands. JE and UNSURE are never kept, so they are tried again.
 *
 * A file is written whole or not at all, and one that cannot be read counts as absent. */
#pragma once

#include <pthread.h>

#include "engine/engine.h"

/* A run that was looked up. */
typedef struct CacheLookup {
    const char *file;
    const char *student;
    const char *problem;
} CacheLookup;

/* Its owner sets the first two fields, and releases the arena at the end. */
typedef struct ResultCache {
    const char *folder; /* it must exist */

    pthread_mutex_t lock; /* guards what follows */
    Arena arena;
    LIST_OF(CacheLookup) lookups;
    size_t cases_reused;
    const char *failure; /* why a run could not be saved, or NULL */
} ResultCache;

/* These three serve as the engine's TaskHooks, with the cache as their context. If a run cannot be
 * saved, the last sets the cache's failure and returns false. */
void *result_cache_key_problem(void *context, struct LoadedProblem *loaded);
bool result_cache_recall(void *context, Arena *keep, struct Task *task);
bool result_cache_save(ResultCache *cache, const struct Task *task);

/* Removes the runs that the final results mark for review, so that they are judged again. If the
 * results are those of the whole class, it also removes outdated runs and half-written files. No
 * other thread may be using the cache. */
void result_cache_tidy(const ResultCache *cache, const Results *results, bool is_whole_class);

/* Removes half-written files, and the runs of these problems that were not looked up. */
void result_cache_remove_outdated(const ResultCache *cache, const Strings *problems);
