#include "compare/letter_case.h"

#include <utf8proc.h>

#include "base/unicode.h"

static void fold_next(Folding *folding) {
    unsigned char first = (unsigned char)folding->rest.data[0];
    int32_t character = utf8_take(&folding->rest);
    folding->taken_count = 0;
    folding->pending_count = 1;
    if (character == INVALID_CHARACTER) {
        folding->pending[0] = -first;
    } else if (character < 0x80 || folding->rule == CASE_IGNORED_ASCII) {
        folding->pending[0] =
            character >= 'A' && character <= 'Z' ? character + 'a' - 'A' : character;
    } else {
        folding->pending_count = (int)utf8proc_decompose_char(
            character, folding->pending, LONGEST_FOLDING, UTF8PROC_CASEFOLD, NULL);
    }
}

bool folding_take(Folding *folding, int32_t *character) {
    if (folding->taken_count == folding->pending_count) {
        if (folding->rest.size == 0) {
            return false;
        }
        fold_next(folding);
    }
    *character = folding->pending[folding->taken_count++];
    return true;
}

bool folding_equal(Text a, Text b, LetterCase rule) {
    Folding left = {.rest = a, .rule = rule};
    Folding right = {.rest = b, .rule = rule};
    int32_t wanted = 0;
    int32_t got = 0;
    while (folding_take(&left, &wanted)) {
        if (!folding_take(&right, &got) || got != wanted) {
            return false;
        }
    }
    return !folding_take(&right, &got);
}
