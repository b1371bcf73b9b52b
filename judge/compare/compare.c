/* A comparison has three steps: find the mismatch, put it into words, and look for a hint. A right
 * answer pays only for the first. */
#include "compare/compare.h"

#include "compare/difference.h"

bool values_match(Arena *arena, const Comparison *comparison, Type type, Text expected, Text actual,
                  Difference *difference) {
    AnswerPair pair = {*comparison, type, expected, actual};
    Mismatch mismatch = {0};
    if (values_agree(&pair, &mismatch)) {
        return true;
    }
    *difference = difference_of_values(arena, &pair, mismatch);
    difference->hint = hint_for_values(&pair, &mismatch);
    return false;
}

/* A mismatch is located by pointers, so even an empty text needs an address. */
static Text with_address(Text text) {
    return text.data ? text : text_of("");
}

bool texts_match(Arena *arena, const Comparison *comparison, Text expected, Text actual,
                 Difference *difference) {
    AnswerPair pair = {
        .comparison = *comparison,
        .expected = with_address(expected),
        .actual = with_address(actual),
    };
    Mismatch mismatch = {0};
    if (texts_agree(&pair, &mismatch)) {
        return true;
    }
    *difference = difference_of_texts(arena, &pair, mismatch);
    difference->hint = hint_for_texts(&pair, &mismatch);
    return false;
}
