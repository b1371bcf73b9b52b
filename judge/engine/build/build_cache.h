/* The build cache: folders named by the digest of what made them. Any number of threads and
 * processes may share it. An entry is checked before each use and made anew if it was damaged. The
 * least recently used go when the cache outgrows $JUDGE_CACHE_MB. */
#pragma once

#include <stdint.h>

#include "engine/build/cache_manifest.h"

typedef struct Cache {
    const char *root; /* a real path */
    const char *builds;
    const char *probes; /* what toolchains said of themselves */
    const char *empty;  /* stands in for a build, in a sandbox that only tries the containment */
    const char *boot;   /* names this start of the machine */
    int64_t limit_bytes;
} Cache;

typedef struct CacheEntry {
    const char *path; /* the folder with its files; NULL for no entry */
    const char *folder;
    int use_lock;   /* shared by all its users, so that it is not evicted under them */
    int write_lock; /* held by the one who is filling it */
    bool is_ready;
    Manifest manifest; /* once it is ready */
} CacheEntry;

bool cache_open(Arena *arena, Cache *cache, Error *error);

/* Takes the entry if it is there and whole. */
bool cache_find(Arena *arena, const Cache *cache, const char *key, CacheEntry *entry);

/* Waits for anyone who is filling it. Then it is either ready, or empty and the caller's to fill
 * and publish. */
bool cache_claim(Arena *arena, const Cache *cache, const char *key, CacheEntry *entry,
                 Error *error);

/* `inputs` are the outside files that it was made from. It is made anew when one changes. */
bool cache_publish(Arena *arena, const Cache *cache, CacheEntry *entry, const Strings *inputs,
                   Error *error);

/* For any entry, a zeroed one too. One that was claimed and not published is removed. */
void cache_release(CacheEntry *entry);

/* Counts new bytes, and evicts if they take the cache past its limit. */
void cache_charge(const Cache *cache, int64_t bytes);
