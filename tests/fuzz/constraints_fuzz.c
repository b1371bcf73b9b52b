/* Signatures, then constraints and inputs, one to a line. What is made or shrunk must be legal. */
#include "fuzz/fuzz.h"
#include "inputs/generate/generate.h"
#include "inputs/model/random.h"
#include "inputs/shrink/shrink.h"
#include "inputs/validate/coverage.h"
#include "value/json_check.h"

enum {
    SERIES_LENGTH = 20,
    LARGEST_SIZE = 8,
    LARGEST_SHRUNK_BYTES = 200,
    SHRINKING_STEPS = 6,
};

typedef struct CallScript {
    Signatures signatures;
    Strings lines;
    Texts inputs;
} CallScript;

/* A problem with two methods of one name does not load. */
static void add_method(Arena *arena, Signatures *methods, Signature method) {
    FOR_EACH(known, methods) {
        if (names_match(text_of(known->name), text_of(method.name))) {
            return;
        }
    }
    LIST_PUSH(arena, methods, method);
}

static CallScript read_script(Arena *arena, Text rest) {
    CallScript script = {0};
    Error error = {.arena = arena};
    for (Text line; text_split(&rest, '\n', &line);) {
        Signature signature;
        Text value;
        line.data = text_copy(arena, line);
        if (!script.lines.count && signature_parse(arena, line, &signature, &value, &error)) {
            add_method(arena, &script.signatures, signature);
        } else if (text_starts_with(line, "[") && json_check_answer(line, &value, &error)) {
            LIST_PUSH(arena, &script.inputs, value);
        } else {
            LIST_PUSH(arena, &script.lines, line.data);
        }
    }
    return script;
}

static void try_shrinking(Arena *arena, const Constraints *constraints, Text input,
                          Random *random) {
    Shrinker *shrinker = shrinker_start(arena, constraints, input);
    Text smaller;
    for (int i = 0; i < SHRINKING_STEPS && shrinker_next(shrinker, arena, &smaller); i++) {
        assert(constraints_check(arena, constraints, smaller, &(Violation){0}));
        assert(input_compare(constraints, smaller, input) < 0);
        if (random_one_in(random, 2)) {
            shrinker_accept(shrinker, smaller);
            input = smaller;
        }
    }
}

static void try_given(Arena *arena, const Constraints *constraints, Text input, Random *random) {
    Violation violation;
    if (constraints_check(arena, constraints, input, &violation)) {
        try_shrinking(arena, constraints, input, random);
        return;
    }
    assert(violation.message);
    assert(violation.span.data >= input.data && text_end(violation.span) <= text_end(input));
}

/* Lengths are kept short for speed, but a number may have any size. */
static bool make_one(Arena *arena, const Constraints *constraints, Random *random, Text *made) {
    SizeRange sizes = constraints_sizes(constraints);
    Error error = {.arena = arena};
    if (!sizes.is_number && sizes.smallest > LARGEST_SIZE) {
        return false;
    }
    if (random_one_in(random, 8)) {
        return generate_for_timing(arena, constraints, INPUT_RANDOM, random->state, 2, made,
                                   &error);
    }
    InputSeries series = {random->state, SERIES_LENGTH, sizes.is_number ? 0 : LARGEST_SIZE};
    return generate_for_stress(arena, constraints, series, random_below(random, SERIES_LENGTH),
                               made, &error);
}

static void try_making(Arena *arena, const Constraints *constraints, Random *random) {
    Text made;
    if (!make_one(arena, constraints, random, &made)) {
        return;
    }
    assert(constraints_check(arena, constraints, made, &(Violation){0}));
    Coverage *coverage = coverage_start(arena, constraints);
    coverage_add(coverage, made);
    coverage_missed(arena, coverage);
    if (made.size <= LARGEST_SHRUNK_BYTES) {
        try_shrinking(arena, constraints, made, random);
    }
}

void try_input(Arena *arena, Text input) {
    Random random = {hash_of_text(input)};
    CallScript script = read_script(arena, input);
    const Constraints *constraints =
        constraints_parse(arena, &script.signatures, script.signatures.count > 1, &script.lines,
                          &(Error){.arena = arena});
    if (!constraints) {
        return;
    }
    FOR_EACH(given, &script.inputs) {
        try_given(arena, constraints, *given, &random);
    }
    try_making(arena, constraints, &random);
}
