/* One attempt at an input. Lengths are fixed first, then numbers, then what the sequences hold, and
 * each is drawn from the range that the earlier ones leave it. That nearly always gives a legal
 * input, but only the check can tell. */
#pragma once

#include "inputs/generate/distribution.h"
#include "inputs/model/input.h"
#include "inputs/model/propagator.h"

typedef enum Fullness {
    FULLNESS_ANY,   /* lengths are drawn up to their limits */
    FULLNESS_FULL,  /* they are at their limits */
    FULLNESS_TIMED, /* likewise, but rows keep the length that they have in the largest input */
} Fullness;

typedef struct InputRecipe {
    uint64_t seed;
    size_t size;  /* the limit for the parameters' lengths, or for the numbers or the calls */
    size_t inner; /* the limit for the lengths of their items */
    Fullness fullness;
    bool numbers_first; /* for `a.length == m * n`, where most lengths would leave no m and n */
    DrawStyle styles[VARIABLE_LIMIT];
} InputRecipe;

/* `culprit` gets a rule that stood in the way, if one is known. */
bool make_input(Arena *arena, const Constraints *constraints, const InputRecipe *recipe,
                Datum *input, const Rule **culprit);

/* The rest is shared by make.c and make_value.c. */

typedef struct SlotMemory {
    Datum palette[LARGEST_PALETTE];
    Number cursor; /* where the search for an unused value goes on */
    bool has_cursor;
} SlotMemory;

enum {
    SHARED_VALUES = 8
};

typedef struct Maker {
    Arena *arena;
    const Constraints *constraints;
    const InputRecipe *recipe;
    Random random;
    Narrower narrower;
    Scope scope;
    Position position;
    size_t call;
    size_t longest; /* the limit for this call's lengths */
    size_t retries; /* of the item being made: its style gave way to plain chance */
    size_t total;   /* values made */
    SlotMemory *memories;
    HashSet used; /* values that may not come again, hashed with their rule and group */
    Number shared[SHARED_VALUES];
    size_t shared_count;
} Maker;

/* The slot's range at the maker's position, given what is made so far. */
Range range_here(const Maker *maker, const Slot *slot);

/* Notes that the key is taken under a rule that forbids repeats. False if it was already. */
bool claim_key(Maker *maker, const Rule *rule, const Datum *key);

/* For a slot that is no sequence. */
bool make_value(Maker *maker, const Slot *slot, Datum *datum);
