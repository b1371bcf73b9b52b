/* Seeded random numbers (SplitMix64) and hashes, which are the same on every machine. */
#pragma once

#include <stdint.h>

#include "base/text.h"
#include "inputs/model/range.h"

typedef struct Random {
    uint64_t state;
} Random;

uint64_t hash_mix(uint64_t hash, uint64_t more);
uint64_t hash_of_text(Text text);

/* The number at `index`, from 0, in the stream of `seed`. Close seeds give unrelated streams. */
uint64_t random_nth(uint64_t seed, uint64_t index);

/* Returns a number from 0 to `limit` - 1. A limit of 0 stands for 2^64. */
uint64_t random_below(Random *random, uint64_t limit);
bool random_one_in(Random *random, uint64_t count);

/* Returns an integer in `range`, whose ends must be 64-bit integers. */
Number random_in(Random *random, Range range);

/* Puts `count` items of `size` bytes each in a random order. */
void random_shuffle(Random *random, void *items, size_t count, size_t size);

/* A set of hashes. A zeroed one is empty. */
typedef struct HashSet {
    uint64_t *hashes;
    size_t count;
    size_t capacity;
} HashSet;

/* Returns false if the hash was already in the set. */
bool hash_set_add(Arena *arena, HashSet *set, uint64_t hash);
bool hash_set_has(const HashSet *set, uint64_t hash);
void hash_set_clear(HashSet *set);
