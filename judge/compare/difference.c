/* Writes the message for a mismatch. The first part of this file serves both kinds of answer, the
 * second is for JSON values, and the third is for texts.
 *
 * A function that takes the mismatch by pointer also narrows it to the place that the message
 * names, and that place becomes the offsets of the Difference. */
#include "compare/difference.h"

#include <utf8proc.h>

#include "base/unicode.h"
#include "value/json.h"

enum {
    SHOWN_BYTES = 40, /* of one value or word */
    LEAD_BYTES = 10,  /* of a longer one, before the place where it differs */
    SHOWN_PATH_STEPS = 12,
};

/* Whether a reader would take the character for a plain space, or not see it at all. */
static bool is_invisible(int32_t character) {
    if (character < 0x80) {
        return false;
    }
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF;
}

/* Adds the start of `text` with its invisible characters escaped, and "…" if it is cut. */
static void add_shown(Buffer *message, Text text) {
    for (Text rest = utf8_head(text, SHOWN_BYTES); rest.size;) {
        const char *start = rest.data;
        int32_t character = utf8_take(&rest);
        if (character == '\n' || character == '\t') {
            buffer_add_string(message, character == '\n' ? "\\n" : "\\t");
        } else if (is_invisible(character)) {
            buffer_printf(message, "\\u%04x", (unsigned)character);
        } else {
            buffer_add_printable(message, text_between(start, rest.data));
        }
    }
    buffer_add_string(message, text.size > SHOWN_BYTES ? "…" : "");
}

/* Adds a long token or word with `add`, from a little before `place`. */
static void add_around(Buffer *message, void (*add)(Buffer *, Text), Text token,
                       const char *place) {
    Text lead = utf8_tail(text_between(token.data, place), LEAD_BYTES);
    buffer_add_string(message, lead.data > token.data ? "…" : "");
    add(message, text_between(lead.data, text_end(token)));
}

/* Adds "expected 3 elements, got 2". */
static void add_counts(Buffer *message, const char *noun, size_t expected, size_t actual) {
    buffer_printf(message, "expected %zu %s%s, got %zu", expected, noun, expected == 1 ? "" : "s",
                  actual);
}

/* Adds "expected 3 lines, got 2: the line "a" is missing". */
static void add_leftovers(Buffer *message, const char *noun, void (*add_item)(Buffer *, Text),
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

static Difference finish_difference(Buffer *message, const AnswerPair *pair,
                                    const Mismatch *mismatch) {
    return (Difference){
        .message = buffer_string(message),
        .expected_at = (size_t)(mismatch->expected.data - pair->expected.data),
        .actual_at = (size_t)(mismatch->actual.data - pair->actual.data),
    };
}

/* One step of a path such as [3]["key"], which leads into an array or an object. */
typedef struct JsonStep {
    const char *container;
    size_t index; /* among an array's elements, or among an object's keys and values */
    Text key;
} JsonStep;

typedef struct JsonPath {
    JsonStep *steps;
    size_t depth;
} JsonPath;

static bool is_closing(Text token) {
    return token.data[0] == ']' || token.data[0] == '}';
}

/* Returns the containers that are open at the token that starts at `place`. The path is worked out
 * only here, so that comparing need not keep track of it. */
static JsonPath path_to(Arena *arena, Text rest, const char *place) {
    JsonStep *steps = arena_alloc(arena, (JSON_DEPTH_LIMIT + 2) * sizeof(JsonStep));
    JsonStep *step = steps;
    for (Text token = json_take_token(&rest); token.data < place; token = json_take_token(&rest)) {
        if (token.data[0] == '[' || token.data[0] == '{') {
            *++step = (JsonStep){.container = token.data};
            continue;
        }
        step -= is_closing(token);
        if (step->index++ % 2 == 0) {
            step->key = token;
        }
    }
    return (JsonPath){steps + 1, (size_t)(step - steps)};
}

static void add_path(Buffer *message, JsonPath path) {
    if (path.depth == 0) {
        return;
    }
    buffer_add_string(message, "at ");
    for (size_t i = 0; i < path.depth && i < SHOWN_PATH_STEPS; i++) {
        buffer_add_char(message, '[');
        if (path.steps[i].container[0] == '{') {
            add_shown(message, path.steps[i].key);
        } else {
            buffer_printf(message, "%zu", path.steps[i].index);
        }
        buffer_add_char(message, ']');
    }
    buffer_add_string(message, path.depth > SHOWN_PATH_STEPS ? "…: " : ": ");
}

static void add_value(Buffer *message, Text value) {
    SCOPED_ARENA(scratch);
    add_shown(message, json_compact(&scratch, value));
}

/* Counts the elements of an array from the one that starts with `token` on. */
static size_t count_from(Text token, Text whole) {
    Text rest = text_between(token.data, text_end(whole));
    size_t count = 0;
    for (Text element; json_take_value(&rest, &element);) {
        count++;
    }
    return count;
}

/* Shows two tokens of one kind around the first character that differs. */
static void add_long_tokens(Buffer *message, Mismatch *mismatch) {
    Text expected = mismatch->expected;
    Text actual = mismatch->actual;
    size_t common = 0;
    if (json_kind(expected) == JSON_STRING) {
        mismatch->expected = json_inside(expected);
        mismatch->actual = json_inside(actual);
        common = take_common_characters(&mismatch->expected, &mismatch->actual);
    } else {
        common = common_prefix_size(expected, actual);
        mismatch->expected = text_skip(expected, common);
        mismatch->actual = text_skip(actual, common);
    }
    buffer_printf(message, "character %zu differs: expected ", common + 1);
    add_around(message, add_shown, expected, mismatch->expected.data);
    buffer_add_string(message, ", got ");
    add_around(message, add_shown, actual, mismatch->actual.data);
}

static void add_tokens(Buffer *message, Mismatch *mismatch) {
    Text expected = mismatch->expected;
    Text actual = mismatch->actual;
    if (json_kind(expected) != json_kind(actual)) {
        buffer_printf(message, "expected %s, got %s", json_describe(message->arena, expected),
                      json_describe(message->arena, actual));
    } else if (expected.size > SHOWN_BYTES || actual.size > SHOWN_BYTES) {
        add_long_tokens(message, mismatch);
    } else {
        buffer_add_string(message, "expected ");
        add_shown(message, expected);
        buffer_add_string(message, ", got ");
        add_shown(message, actual);
    }
}

static void add_key(Buffer *message, Text key, const char *fault) {
    buffer_add_string(message, "the key ");
    add_shown(message, key);
    buffer_printf(message, " is %s", fault);
}

Difference difference_of_values(Arena *arena, const AnswerPair *pair, Mismatch mismatch) {
    SCOPED_ARENA(scratch);
    Buffer message = {.arena = arena};
    JsonPath path = path_to(&scratch, pair->expected, mismatch.expected.data);
    bool lengths_differ = is_closing(mismatch.expected) || is_closing(mismatch.actual);
    if (lengths_differ || mismatch.kind == MISMATCH_MISSING_KEY) {
        path.depth--; /* The message is about the container, and not about one of its items. */
    }
    add_path(&message, path);
    if (lengths_differ) {
        size_t common = path.steps[path.depth].index;
        add_counts(&message, "element", common + count_from(mismatch.expected, pair->expected),
                   common + count_from(mismatch.actual, pair->actual));
    } else if (mismatch.kind == MISMATCH_UNORDERED) {
        add_leftovers(&message, "element", add_value, &mismatch);
    } else if (mismatch.kind == MISMATCH_MISSING_KEY) {
        add_key(&message, mismatch.expected, "missing");
    } else if (mismatch.kind == MISMATCH_EXTRA_KEY) {
        add_key(&message, mismatch.actual, "extra");
    } else {
        add_tokens(&message, &mismatch);
    }
    return finish_difference(&message, pair, &mismatch);
}

static void add_quoted(Buffer *message, Text text) {
    buffer_add_char(message, '"');
    add_shown(message, text);
    buffer_add_char(message, '"');
}

typedef struct OutputPosition {
    size_t line;
    size_t column;
} OutputPosition;

static OutputPosition position_after(OutputPosition position, Text text) {
    size_t line_start = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '\n') {
            position = (OutputPosition){position.line + 1, 1};
            line_start = i + 1;
        }
    }
    position.column += utf8_length(text_skip(text, line_start));
    return position;
}

/* Returns the line and column of the mismatch in the actual output. If whole lines are missing from
 * its end, that is where the first missing word should have been. */
static OutputPosition position_of(const AnswerPair *pair, const Mismatch *mismatch,
                                  bool ends_early) {
    Text before = text_between(pair->actual.data, mismatch->actual.data);
    OutputPosition position = position_after((OutputPosition){1, 1}, before);
    Text gap = {mismatch->expected.data, 0};
    while (ends_early && gap.data > pair->expected.data && is_space(gap.data[-1])) {
        gap = (Text){gap.data - 1, gap.size + 1};
    }
    return text_find(gap, "\n") ? position_after(position, gap) : position;
}

/* Short words are shown whole, and long ones around the first character that differs. */
static void add_words(Buffer *message, const AnswerPair *pair, Mismatch *mismatch) {
    Text expected = mismatch->expected;
    Text actual = mismatch->actual;
    if (expected.size > SHOWN_BYTES || actual.size > SHOWN_BYTES) {
        size_t common = utf8_head(actual, common_prefix_size(expected, actual)).size;
        mismatch->expected = text_skip(expected, common);
        mismatch->actual = text_skip(actual, common);
    }
    OutputPosition position = position_of(pair, mismatch, actual.size == 0);
    buffer_printf(message, "line %zu, column %zu: expected ", position.line, position.column);
    bool is_of_numbers = mismatch->match == MATCH_NUMBERS;
    if (expected.size) {
        add_around(message, add_quoted, expected, mismatch->expected.data);
    } else {
        buffer_add_string(message, is_of_numbers ? "no more numbers" : "the end of the output");
    }
    if (actual.size) {
        buffer_add_string(message, ", got ");
        add_around(message, add_quoted, actual, mismatch->actual.data);
    } else {
        buffer_printf(message, ", but the output %s",
                      is_of_numbers ? "has no more numbers" : "ends early");
    }
}

Difference difference_of_texts(Arena *arena, const AnswerPair *pair, Mismatch mismatch) {
    static const char *const match_rules[] = {
        [MATCH_WHOLE] = "",
        [MATCH_ENDING] = " (the output must end with the answer)",
        [MATCH_NUMBERS] = " (every number in the output counts, and nothing else)",
    };
    Buffer message = {.arena = arena};
    if (pair->actual.size == 0) {
        Text words = text_trim(pair->expected);
        buffer_add_string(&message, "the output is empty; expected ");
        add_quoted(&message, words.size ? words : pair->expected);
    } else if (mismatch.kind == MISMATCH_UNORDERED) {
        add_leftovers(&message, "line", add_quoted, &mismatch);
    } else {
        add_words(&message, pair, &mismatch);
        buffer_add_string(&message, match_rules[mismatch.match]);
    }
    return finish_difference(&message, pair, &mismatch);
}
