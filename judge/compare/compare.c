#include "compare/compare.h"

#include "compare/mismatch.h"

bool values_match(Arena *arena, const Comparison *comparison, Type type, Text expected, Text actual,
                  Difference *difference) {
    Question question = {
        .comparison = *comparison,
        .type = type,
        .expected = expected,
        .actual = actual,
    };
    Mismatch mismatch;
    if (values_agree(&question, &mismatch)) {
        return true;
    }
    *difference = describe_value_mismatch(arena, &question, &mismatch);
    difference->hint = value_hint(arena, &question, &mismatch);
    return false;
}

/* An empty text may have no address, and places are addresses. */
static Text addressable(Text text) {
    return text.data ? text : text_of("");
}

bool texts_match(Arena *arena, const Comparison *comparison, Text expected, Text actual,
                 Difference *difference) {
    Question question = {
        .comparison = *comparison,
        .expected = addressable(expected),
        .actual = addressable(actual),
    };
    Mismatch mismatch;
    if (texts_agree(&question, &mismatch)) {
        return true;
    }
    *difference = describe_text_mismatch(arena, &question, &mismatch);
    difference->hint = text_hint(arena, &question, &mismatch);
    return false;
}
