/* Generates legal inputs. Each input is a pure function of the constraints and the request: this
 * file turns the request into a SamplingPlan, samples an input, repairs it, and retries with a
 * looser plan if it is not legal. An input is followed by a NUL. It is a program's text, or compact
 * JSON: an object with the arguments by name, or the two arrays of a design case. If no legal input
 * is found, the error names the line that was in the way, and has no place. */
#pragma once

#include <stdint.h>

#include "inputs/constraints.h"

/* The inputs of a stress test. They grow from tiny to the largest legal size. Most are small, and
 * even a short series ends with a few of the largest. */
typedef struct InputSeries {
    uint64_t seed;
    size_t count;
    size_t size_ceiling; /* 0 for none; raised to the smallest legal size if it is below that */
} InputSeries;

/* Generates input number `index`, from 0, of the series. After a failure, other indexes may
 * work. */
bool generate_for_stress(Arena *arena, const Constraints *constraints, InputSeries series,
                         size_t index, Text *input, Error *error);

/* The kinds of largest input, with which a series ends. They are numbered from 0. */
enum {
    LARGEST_KIND_COUNT = 8
};

/* Case files hold these names, such as "sorted", so they must not change. */
const char *largest_kind_name(size_t kind);

/* Generates an input of that kind, with everything as large as it can be at the legal size nearest
 * to `size`. */
bool generate_largest(Arena *arena, const Constraints *constraints, size_t kind, uint64_t seed,
                      size_t size, Text *input, Error *error);

/* mutate.c: changes `parent` a little, perhaps with parts of `donor`. Both are inputs as a case may
 * have them. Returns false if it finds no legal change. */
bool generate_by_mutation(Arena *arena, const Constraints *constraints, Text parent, Text donor,
                          uint64_t seed, Text *input);

/* The kinds of input that are known to be worst for some algorithms. */
typedef enum InputKind {
    INPUT_RANDOM, /* uniformly random, so values seldom repeat */
    INPUT_ALL_HIGHEST,
    INPUT_ALL_LOWEST,
    INPUT_SORTED,
    INPUT_REVERSED,
    INPUT_FEW_VALUES,
    INPUT_LOW_ITEMS_HIGH_NUMBERS,
    INPUT_HIGH_NUMBERS,
    INPUT_KIND_COUNT,
} InputKind;

/* Returns a name such as "all equal, highest", with the shape of the trees if the input has any. */
const char *input_kind_name(Arena *arena, const Constraints *constraints, InputKind kind);

/* Generates an input of the legal size nearest to `size`, as close to that kind as the rules
 * allow. */
bool generate_for_timing(Arena *arena, const Constraints *constraints, InputKind kind,
                         uint64_t seed, size_t size, Text *input, Error *error);
