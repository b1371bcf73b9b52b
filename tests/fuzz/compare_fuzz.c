/* A byte that picks the comparison, then two answers with a bar between them. */
#include "compare/compare.h"
#include "fuzz/fuzz.h"
#include "value/json_check.h"

static Comparison comparison_of(unsigned choice) {
    return (Comparison){
        .order = choice % 3,
        .whitespace = choice / 3 % 3,
        .match = choice / 9 % 3,
        .ignore_case = choice / 27 % 2,
        .has_tolerance = choice / 54 % 2,
        .tolerance = choice / 54 % 2 * 0.01,
    };
}

static void assert_placed(const Difference *difference, Text expected, Text actual) {
    assert(difference->message);
    assert(difference->expected_at <= expected.size);
    assert(difference->actual_at <= actual.size);
}

static bool check_json(Arena *arena, Text *text) {
    Text alone = {text_copy(arena, *text), text->size};
    return json_check_answer(alone, text, &(Error){.arena = arena});
}

void try_input(Arena *arena, Text input) {
    Text actual = text_skip(input, 1);
    Text expected;
    if (!text_split(&actual, '|', &expected)) {
        return;
    }
    Comparison comparison = comparison_of((unsigned char)input.data[0]);
    Difference difference = {0};
    assert(texts_match(arena, &comparison, expected, expected, &difference));
    if (!texts_match(arena, &comparison, expected, actual, &difference)) {
        assert_placed(&difference, expected, actual);
    }
    if (check_json(arena, &expected) && check_json(arena, &actual) &&
        !values_match(arena, &comparison, (Type){0}, expected, actual, &difference)) {
        assert_placed(&difference, expected, actual);
    }
}
