#include "compare/difference.h"

#include "base/unicode.h"

/* No-break and typographic spaces, and characters with no width. */
static bool is_unseen(int32_t character) {
    return character == 0xa0 || character == 0xad || character == 0x2060 || character == 0x3000 ||
           (character >= 0x2000 && character <= 0x200f);
}

void add_shown(Buffer *message, Text text) {
    for (Text rest = utf8_head(text, SHOWN_BYTES); rest.size;) {
        const char *start = rest.data;
        int32_t character = utf8_take(&rest);
        if (character == '\n' || character == '\t') {
            buffer_add_string(message, character == '\n' ? "\\n" : "\\t");
        } else if (is_unseen(character)) {
            buffer_printf(message, "\\u%04x", (unsigned)character);
        } else {
            buffer_add_printable(message, text_between(start, rest.data));
        }
    }
    buffer_add_string(message, text.size > SHOWN_BYTES ? "…" : "");
}

void add_counts(Buffer *message, const char *noun, size_t expected, size_t actual) {
    buffer_printf(message, "expected %zu %s%s, got %zu", expected, noun, expected == 1 ? "" : "s",
                  actual);
}

void add_leftovers(Buffer *message, const char *noun, void (*add_item)(Buffer *, Text),
                   Mismatch *mismatch) {
    const Leftovers *left = &mismatch->leftovers;
    const char *separator = "";
    if (left->expected_count != left->actual_count) {
        add_counts(message, noun, left->expected_count, left->actual_count);
        separator = ": ";
    }
    if (left->missing.item.data) {
        buffer_printf(message, "%sthe %s ", separator, noun);
        add_item(message, left->missing.item);
        buffer_add_string(message,
                          left->missing.is_repeat ? " occurs too few times" : " is missing");
        mismatch->expected = left->missing.item;
        separator = ", and ";
    }
    if (left->extra.item.data) {
        buffer_printf(message, "%sthe %s ", separator, noun);
        add_item(message, left->extra.item);
        buffer_add_string(message, left->extra.is_repeat ? " occurs too often" : " is extra");
        mismatch->actual = left->extra.item;
    }
}

Difference difference_of(Buffer *message, const Question *question, const Mismatch *mismatch) {
    return (Difference){
        .message = buffer_string(message),
        .expected_at = (size_t)(mismatch->expected.data - question->expected.data),
        .actual_at = (size_t)(mismatch->actual.data - question->actual.data),
    };
}
