/* JSON files, and everything that takes a checked value apart. */
#include "compare/compare.h"
#include "fuzz/fuzz.h"
#include "value/json.h"
#include "value/json_check.h"

static void assert_same_value(Arena *arena, Text value, Buffer *respelled) {
    Text checked;
    buffer_string(respelled);
    assert(json_check_answer(buffer_text(respelled), &checked, &(Error){.arena = arena}));
    assert(values_match(arena, &(Comparison){0}, (Type){0}, value, checked, &(Difference){0}));
}

static void try_value(Arena *arena, Text value) {
    Buffer compact = {.arena = arena};
    json_add_compact(&compact, value);
    assert_same_value(arena, value, &compact);
    json_describe(arena, value);

    Type type = type_of_values(&(Texts){&value, 1});
    assert(type_check(arena, type, value, &(TypeMismatch){0}));
    for (type.base = TYPE_INT; type.base <= TYPE_NODE; type.base++) {
        type.shape = type.base == TYPE_NODE ? &shape_table[value.size % 2] : NULL;
        Buffer normalized = {.arena = arena};
        type_check(arena, type, value, &(TypeMismatch){0});
        type_add_normalized(&normalized, type, value);
    }
    if (json_kind(value) == JSON_STRING) {
        Buffer encoded = {.arena = arena};
        json_add_string(&encoded, json_decode_string(arena, value));
        assert(
            json_check_answer(text_of(buffer_string(&encoded)), &value, &(Error){.arena = arena}));
    }
}

void try_input(Arena *arena, Text input) {
    Document document = document_of(arena, "cases.json", input);
    Error error = {.arena = arena};
    Texts values = {0};
    if (!json_check_document(arena, &document, &values, &error)) {
        assert(error.place && error.cause);
        return;
    }
    FOR_EACH(value, &values) {
        try_value(arena, *value);
    }
}
