#include "inputs/model/random.h"

enum {
    FIRST_CAPACITY = 32
};

static const uint64_t golden_ratio = 0x9e3779b97f4a7c15;

/* This is SplitMix64's output function. */
static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

uint64_t hash_mix(uint64_t hash, uint64_t more) {
    return scramble(scramble(hash + golden_ratio) ^ more);
}

uint64_t hash_of_text(Text text) {
    uint64_t hash = text.size;
    for (size_t i = 0; i < text.size; i++) {
        hash = (hash ^ (unsigned char)text.data[i]) * golden_ratio;
        hash ^= hash >> 32;
    }
    return hash;
}

uint64_t random_nth(uint64_t seed, uint64_t index) {
    return scramble(seed + (index + 1) * golden_ratio);
}

uint64_t random_below(Random *random, uint64_t limit) {
    random->state += golden_ratio;
    uint64_t bits = scramble(random->state);
    return limit ? bits % limit : bits;
}

bool random_one_in(Random *random, uint64_t count) {
    return random_below(random, count) == 0;
}

Number random_in(Random *random, Range range) {
    return range.low + (Number)random_below(random, (uint64_t)(range.high - range.low) + 1);
}

void random_shuffle(Random *random, void *items, size_t count, size_t size) {
    for (; count > 1; count--) {
        char *last = (char *)items + (count - 1) * size;
        char *other = (char *)items + random_below(random, count) * size;
        for (size_t i = 0; i < size; i++) {
            char kept = last[i];
            last[i] = other[i];
            other[i] = kept;
        }
    }
}

/* Returns the hash's bucket, or the empty one where it belongs. */
static size_t find_bucket(const HashSet *set, uint64_t hash) {
    size_t mask = set->capacity - 1;
    size_t at = hash & mask;
    while (set->hashes[at] && set->hashes[at] != hash) {
        at = (at + 1) & mask;
    }
    return at;
}

static bool insert(HashSet *set, uint64_t hash) {
    size_t at = find_bucket(set, hash);
    bool is_new = !set->hashes[at];
    set->hashes[at] = hash;
    set->count += is_new;
    return is_new;
}

bool hash_set_add(Arena *arena, HashSet *set, uint64_t hash) {
    if (2 * set->count >= set->capacity) {
        HashSet larger = {.capacity = set->capacity ? 4 * set->capacity : FIRST_CAPACITY};
        larger.hashes = arena_alloc(arena, larger.capacity * sizeof *larger.hashes);
        for (size_t i = 0; i < set->capacity; i++) {
            if (set->hashes[i]) {
                insert(&larger, set->hashes[i]);
            }
        }
        *set = larger;
    }
    /* 0 marks an empty bucket. */
    return insert(set, hash ? hash : 1);
}

bool hash_set_has(const HashSet *set, uint64_t hash) {
    return set->count && set->hashes[find_bucket(set, hash ? hash : 1)];
}

void hash_set_clear(HashSet *set) {
    for (size_t i = 0; i < set->capacity; i++) {
        set->hashes[i] = 0;
    }
    set->count = 0;
}
