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

static void try_texts(Arena *arena, const Comparison *comparison, Text expected, Text actual) {
    Difference difference = {0};
    assert(texts_match(arena, comparison, expected, expected, &difference));
    bool is_match = texts_match(arena, comparison, expected, actual, &difference);
    if (!is_match) {
        assert_placed(&difference, expected, actual);
    }
}

static void try_values(Arena *arena, const Comparison *comparison, Text expected, Text actual) {
    Difference difference = {0};
    bool is_json = check_json(arena, &actual);
    bool is_match =
        is_json && values_match(arena, comparison, (Type){0}, expected, actual, &difference);
    if (is_json && !is_match) {
        assert_placed(&difference, expected, actual);
    }
}

void try_input(Arena *arena, Text input) {
    Text actual = text_skip(input, 1);
    Text expected;
    if (!text_split(&actual, '|', &expected)) {
        return;
    }
    Comparison comparison = comparison_of((unsigned char)input.data[0]);
    try_texts(arena, &comparison, expected, actual);
    if (check_json(arena, &expected)) {
        try_values(arena, &comparison, expected, actual);
    }
}
