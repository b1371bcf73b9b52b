/* One attempt to sample an input by a plan. Lengths are fixed first, then scalar parameters, then
 * the items of sequences, and each is sampled from the range that propagation leaves it. The result
 * keeps nearly all rules but those that need repair, so the caller must repair it. */
#pragma once

#include "inputs/generate/distribution.h"
#include "inputs/model/input.h"

typedef enum LengthMode {
    LENGTHS_RANDOM,  /* lengths are sampled up to their limits */
    LENGTHS_MAXIMAL, /* lengths are at their limits */
    LENGTHS_TIMED,   /* likewise, but rows keep the length that they have in the largest input */
} LengthMode;

typedef struct SamplingPlan {
    uint64_t seed;
    size_t size;  /* the limit on the input's size */
    size_t inner; /* the limit on the lengths of nested sequences, and of methods' arguments */
    LengthMode lengths;
    bool numbers_first;  /* for `a.length == m * n`, where most lengths would leave no m and n */
    bool has_many_tests; /* a program gets as many tests as it may */
    Strategy strategies[VARIABLE_LIMIT]; /* indexed by variable */
} SamplingPlan;

/* On failure, `conflict` is set if a line's rule is known to be the cause. */
bool sample_input(Arena *arena, const Constraints *constraints, const SamplingPlan *plan,
                  InputValue *input, const Rule **conflict);
