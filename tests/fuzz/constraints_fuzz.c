/* Signatures, then constraints, one to a line. What is made or shrunk by them must be legal. */
#include "fuzz/fuzz.h"
#include "inputs/coverage.h"
#include "inputs/generate.h"
#include "inputs/shrink.h"

enum {
    INPUTS = 3,
    LARGEST_SIZE = 12,
    LARGEST_SHRUNK_BYTES = 400,
    SHRINKING_STEPS = 5,
};

static void try_shrinking(Arena *arena, const Constraints *constraints, Text input) {
    Shrinker *shrinker = shrinker_start(arena, constraints, input);
    Text smaller;
    for (int i = 0; i < SHRINKING_STEPS && shrinker_next(shrinker, arena, &smaller); i++) {
        assert(constraints_check(arena, constraints, smaller, &(Violation){0}));
        assert(input_compare(constraints, smaller, input) < 0);
    }
}

static void try_making(Arena *arena, const Constraints *constraints, uint64_t seed) {
    Hunt hunt = {.seed = seed, .count = 100, .size_ceiling = LARGEST_SIZE};
    Coverage *coverage = coverage_start(arena, constraints);
    Text made;
    for (size_t i = 0; i < INPUTS && input_sizes(constraints).smallest <= LARGEST_SIZE; i++) {
        if (!generate_for_hunt(arena, constraints, hunt, i, &made, &(Error){.arena = arena})) {
            break;
        }
        assert(constraints_check(arena, constraints, made, &(Violation){0}));
        coverage_add(coverage, made);
        if (made.size <= LARGEST_SHRUNK_BYTES) {
            try_shrinking(arena, constraints, made);
        }
    }
    coverage_missed(arena, coverage);
}

void try_input(Arena *arena, Text input) {
    Error error = {.arena = arena};
    uint64_t seed = input.size;
    Signatures signatures = {0};
    Strings lines = {0};
    for (Text line; text_split(&input, '\n', &line);) {
        Signature signature;
        if (lines.count == 0 && signature_parse(arena, line, &signature, &(Text){0}, &error)) {
            LIST_PUSH(arena, &signatures, signature);
        } else {
            LIST_PUSH(arena, &lines, text_copy(arena, line));
        }
    }
    const Constraints *constraints =
        signatures.count
            ? constraints_parse(arena, &signatures, signatures.count > 1, &lines, &error)
            : NULL;
    if (constraints) {
        try_making(arena, constraints, seed);
    }
}
