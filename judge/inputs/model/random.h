/* Seeded random numbers and hashes, the same on every machine. */
#pragma once

#include "inputs/model/input_field.h"

typedef struct Random {
    uint64_t state;
} Random;

uint64_t hash_mix(uint64_t hash, uint64_t more);
uint64_t hash_of_text(Text text);

/* Number `index`, from 0, of those that `seed` gives. Near seeds give unrelated ones. */
uint64_t random_nth(uint64_t seed, uint64_t index);

/* From 0 to `limit` - 1. A limit of 0 stands for 2^64. */
uint64_t random_below(Random *random, uint64_t limit);
bool random_one_in(Random *random, uint64_t count);

/* A whole number in a range whose ends are 64-bit integers. */
Number random_in(Random *random, Range range);

/* Zeroed, it is empty. */
typedef struct HashSet {
    uint64_t *hashes;
    size_t count;
    size_t capacity;
} HashSet;

/* False if the hash was there already. */
bool hash_set_add(Arena *arena, HashSet *set, uint64_t hash);
void hash_set_clear(HashSet *set);
