/* Puts a mismatch of two texts into words. Lines and columns are those of the actual output. */
#include "base/unicode.h"
#include "compare/difference.h"

static void add_quoted(Buffer *message, Text text) {
    buffer_add_char(message, '"');
    add_shown(message, text);
    buffer_add_char(message, '"');
}

static void add_position(Buffer *message, Text before) {
    size_t line = 1;
    size_t line_start = 0;
    for (size_t i = 0; i < before.size; i++) {
        if (before.data[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    size_t column = utf8_length(text_skip(before, line_start)) + 1;
    buffer_printf(message, "line %zu, column %zu: ", line, column);
}

/* Adds a piece from a little before its byte `at`. */
static void add_piece(Buffer *message, Text piece, size_t at) {
    if (piece.size == 0) {
        buffer_add_string(message, "the end of the output");
        return;
    }
    Text lead = utf8_tail(text_head(piece, at), LEAD_BYTES);
    buffer_add_string(message, lead.data > piece.data ? "…" : "");
    add_quoted(message, text_between(lead.data, text_end(piece)));
}

/* Short pieces are shown whole, and long ones from the first character that differs. */
static size_t shared_size(Text expected, Text actual) {
    if (expected.size <= SHOWN_BYTES && actual.size <= SHOWN_BYTES) {
        return 0;
    }
    return utf8_head(actual, common_prefix_size(expected, actual)).size;
}

/* What comes before the mismatch in the output. Where that ends a line or more too early, the line
 * ends that it lacks are added, so that the place is that of the missing text. */
static Text text_before(Arena *arena, const Question *question, const Mismatch *mismatch,
                        bool ends_early) {
    Text before = text_between(question->actual.data, mismatch->actual.data);
    Text gap = {mismatch->expected.data, 0};
    while (ends_early && gap.data > question->expected.data && is_space(gap.data[-1])) {
        gap = (Text){gap.data - 1, gap.size + 1};
    }
    if (!text_find(gap, "\n")) {
        return before;
    }
    Buffer longer = {.arena = arena};
    buffer_add(&longer, before);
    buffer_add(&longer, gap);
    return buffer_text(&longer);
}

static void add_pieces(Buffer *message, const Question *question, Mismatch *mismatch) {
    Text expected = mismatch->expected;
    Text actual = mismatch->actual;
    size_t shared = shared_size(expected, actual);
    mismatch->expected = text_skip(expected, shared);
    mismatch->actual = text_skip(actual, shared);
    add_position(message, text_before(message->arena, question, mismatch, actual.size == 0));
    bool is_of_numbers = mismatch->match == MATCH_NUMBERS;
    buffer_add_string(message, "expected ");
    if (is_of_numbers && expected.size == 0) {
        buffer_add_string(message, "no more numbers");
    } else {
        add_piece(message, expected, shared);
    }
    if (actual.size == 0) {
        buffer_add_string(message, is_of_numbers ? ", but the output has no more numbers"
                                                 : ", but the output ends early");
        return;
    }
    buffer_add_string(message, ", got ");
    add_piece(message, actual, shared);
}

static void add_match_rule(Buffer *message, TextMatch match) {
    static const char *const rules[] = {
        [MATCH_WHOLE] = "",
        [MATCH_ENDING] = " (the output must end with the answer)",
        [MATCH_NUMBERS] = " (every number in the output counts, and nothing else)",
    };
    buffer_add_string(message, rules[match]);
}

Difference describe_text_mismatch(Arena *arena, const Question *question,
                                  const Mismatch *mismatch) {
    Buffer message = {.arena = arena};
    Mismatch place = *mismatch;
    if (question->actual.size == 0) {
        Text words = text_trim(question->expected);
        buffer_add_string(&message, "the output is empty; expected ");
        add_quoted(&message, words.size ? words : question->expected);
    } else if (place.kind == MISMATCH_UNORDERED) {
        add_leftovers(&message, "line", add_quoted, &place);
    } else {
        add_pieces(&message, question, &place);
        add_match_rule(&message, place.match);
    }
    return difference_of(&message, question, &place);
}
