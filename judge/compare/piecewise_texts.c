/* The expected text comes in pieces, and the actual one is read to keep up with it. What agrees is
 * dropped, until the two windows settle the matter. They are then compared as whole texts are. */
#include "compare/mismatch.h"
#include "compare/piecewise.h"
#include "compare/window.h"

typedef struct Pair {
    const Comparison *comparison;
    Window expected;
    Window actual;
    size_t awaited;  /* the expected bytes that make it worth looking again */
    bool is_settled; /* the windows hold the first difference, if there is one */
} Pair;

/* Whether the text shows its next word whole, and whether another follows. */
static bool shows_enough(Text text) {
    int word_ends = 0;
    for (size_t i = 1; i < text.size && word_ends < 2; i++) {
        word_ends += is_space(text.data[i]) && !is_space(text.data[i - 1]);
    }
    return word_ends == 2;
}

/* A window that shows too little is doubled, so that a long word costs linear time. */
static void advance(Pair *pair, bool has_all_expected) {
    while (!pair->is_settled) {
        Text expected = window_rest(&pair->expected);
        Text actual = window_rest(&pair->actual);
        skip_agreeing_words(pair->comparison, &expected, &actual);
        window_move(&pair->expected, expected);
        window_move(&pair->actual, actual);
        if (!has_all_expected && !shows_enough(expected)) {
            pair->awaited = 2 * expected.size;
            return;
        }
        pair->is_settled = pair->actual.unread.size == 0 || shows_enough(actual);
        window_fill(&pair->actual, 2 * actual.size + CONTEXT_BYTES);
    }
}

static void take_expected(void *taker, Text piece) {
    Pair *pair = taker;
    if (pair->is_settled && window_rest(&pair->expected).size > pair->awaited) {
        return;
    }
    window_slide(&pair->expected);
    buffer_add(&pair->expected.bytes, piece);
    if (!pair->is_settled && window_rest(&pair->expected).size >= pair->awaited) {
        window_fill(&pair->actual, window_rest(&pair->expected).size);
        advance(pair, false);
        if (pair->is_settled) {
            pair->awaited = window_rest(&pair->expected).size + CONTEXT_BYTES;
        }
    }
}

static void count_lines(void *taker, Text piece) {
    Outside *outside = taker;
    for (size_t i = 0; i < piece.size; i++) {
        bool starts_character = (piece.data[i] & 0xc0) != 0x80;
        outside->lines += piece.data[i] == '\n';
        outside->columns = piece.data[i] == '\n' ? 0 : outside->columns + starts_character;
    }
}

static Ruling describe(Arena *arena, const Pair *pair, FilePart actual, const Mismatch *mismatch) {
    Question shown = {
        .comparison = *pair->comparison,
        .expected = buffer_text(&pair->expected.bytes),
        .actual = buffer_text(&pair->actual.bytes),
    };
    actual.size = pair->actual.unread.offset - actual.offset - shown.actual.size;
    content_pour(file_part_content(&actual), (Drain){count_lines, &shown.outside});
    return (Ruling){
        .difference = describe_text_mismatch(arena, &shown, mismatch),
        .expected = shown.expected,
        .actual = shown.actual,
    };
}

bool texts_rule(Arena *arena, const Comparison *comparison, Content expected, FilePart actual,
                Ruling *ruling) {
    Comparison in_order = *comparison;
    in_order.order = ORDER_EXACT;
    Pair pair = {
        .comparison = &in_order,
        .expected.bytes.arena = arena,
        .actual = {.bytes.arena = arena, .unread = actual},
    };
    buffer_reserve(&pair.expected.bytes, 0);
    buffer_reserve(&pair.actual.bytes, 0);
    if (comparison->match != MATCH_WHOLE ||
        !content_pour(expected, (Drain){take_expected, &pair})) {
        return false;
    }
    advance(&pair, true);
    if (pair.actual.has_failed) {
        return false;
    }
    Question rests = {
        .comparison = in_order,
        .expected = window_rest(&pair.expected),
        .actual = window_rest(&pair.actual),
    };
    Mismatch mismatch;
    if (texts_agree(&rests, &mismatch)) {
        *ruling = (Ruling){.is_match = true};
        return true;
    }
    *ruling = describe(arena, &pair, actual, &mismatch);
    return comparison->order == ORDER_EXACT;
}
