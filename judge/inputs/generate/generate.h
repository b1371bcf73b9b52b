/* Makes legal inputs. Each is a pure function of the constraints and the request, and has passed
 * the check. It is compact JSON followed by a NUL: an object with the arguments by name, or a
 * design case's two arrays. Where no legal input can be made, the error says which line stood in
 * the way, and has no place.
 *
 * An input's *size* is the length of its longest argument (items, characters or nodes), or a design
 * case's calls after the constructor. Where no argument has a length that can vary, it is the
 * magnitude of the largest integer argument. */
#pragma once

#include <stdint.h>

#include "inputs/constraints.h"

/* Whatever the constraints allow, an argument is made with no more values and characters than
 * about this. */
enum {
    LARGEST_GENERATED_TOTAL = 1000000
};

typedef struct SizeRange {
    size_t smallest;
    size_t largest;
    bool is_capped;  /* larger inputs are legal, but LARGEST_GENERATED_TOTAL stops them */
    bool is_default; /* no line bounds the size: a hunt stays small, and timing goes to `largest` */
    bool is_number;  /* the size is an integer argument, not a length */
    const char *quantity; /* what the size is: `nums.length`, `n`; NULL if nothing can vary */
} SizeRange;

SizeRange input_sizes(const Constraints *constraints);

/* 0 for an input that does not fit the signature. */
size_t input_size(const Constraints *constraints, Text input);

/* A hunt goes from tiny inputs to the largest legal ones. Most are small, and even a short hunt
 * ends with a few of the largest. It favours bounds, duplicates, sorted runs, all-equal values and
 * values that arguments share. */
typedef struct Hunt {
    uint64_t seed;
    size_t count;
    size_t size_ceiling; /* 0 for none. One below the smallest legal size counts as that size. */
} Hunt;

/* Input number `index`, from 0, of the hunt. A failure is of that input alone: others may work. */
bool generate_for_hunt(Arena *arena, const Constraints *constraints, Hunt hunt, size_t index,
                       Text *input, Error *error);

/* The kinds of input that are known to be worst for some algorithms. */
typedef enum InputKind {
    INPUT_RANDOM, /* values are distinct where they can be */
    INPUT_ALL_HIGHEST,
    INPUT_ALL_LOWEST,
    INPUT_SORTED,
    INPUT_REVERSED,
    INPUT_FEW_VALUES,
    INPUT_LOW_ITEMS_HIGH_NUMBERS,
    INPUT_HIGH_NUMBERS,
    INPUT_KIND_COUNT,
} InputKind;

/* "all equal, highest"; with the shape of its trees, if the input has any. */
const char *input_kind_name(Arena *arena, const Constraints *constraints, InputKind kind);

/* An input of the legal size nearest to `size`, as much of that kind as the constraints allow. */
bool generate_for_timing(Arena *arena, const Constraints *constraints, InputKind kind,
                         uint64_t seed, size_t size, Text *input, Error *error);
