/* The build cache is a folder of entries, each named by a digest of what made it. Any number of
 * threads and processes may share it. An entry is checked before each use, and is made again if it
 * was damaged or if a file that it was made from has changed. When the cache outgrows
 * $JUDGE_CACHE_MB, the entries that were used least recently are removed. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/string_list.h"

typedef struct BuildCache {
    const char *root; /* a real path */
    const char *builds;
    const char *probes; /* what tools said about themselves */
    const char *empty;  /* stands in for a build, in a sandbox that only tests the containment */
    const char *boot;   /* identifies this start of the machine */
    int64_t limit_bytes;
} BuildCache;

typedef struct CacheEntry {
    const char *path; /* the folder that holds its files; NULL if there is no entry */
    const char *folder;
    int use_lock;       /* shared by all its users, so that it is not evicted under them */
    int write_lock;     /* held by whoever is filling it */
    const char *digest; /* of its files' names and contents; NULL until it is ready to use */
} CacheEntry;

bool build_cache_open(Arena *arena, BuildCache *cache, Error *error);

/* Takes the entry if it exists and is ready. */
bool build_cache_find(Arena *arena, const BuildCache *cache, const char *key, CacheEntry *entry);

/* Takes the entry, after waiting for anyone who is filling it. It is then either ready, or empty
 * and the caller's to fill and publish. `entry` must start zeroed. */
bool build_cache_claim(Arena *arena, const BuildCache *cache, const char *key, CacheEntry *entry,
                       Error *error);

/* Makes a filled entry ready. `inputs` are the outside files that it was made from. */
bool build_cache_publish(Arena *arena, const BuildCache *cache, CacheEntry *entry,
                         const Strings *inputs, Error *error);

/* Releases any entry, even a zeroed one. One that was claimed and not published is removed. */
void cache_entry_release(CacheEntry *entry);
