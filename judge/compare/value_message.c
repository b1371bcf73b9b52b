/* Puts a mismatch of two JSON values into words. Its path is worked out only now, so that comparing
 * need not keep one. */
#include "base/unicode.h"
#include "compare/difference.h"
#include "value/json.h"

enum {
    SHOWN_STEPS = 12,
};

/* One step of a path: into an array or an object. */
typedef struct Step {
    const char *container;
    size_t index; /* among an array's elements, or among an object's keys and values */
    Text key;
} Step;

typedef struct Path {
    Step *steps;
    size_t depth;
} Path;

static bool is_closing(Text token) {
    return token.data[0] == ']' || token.data[0] == '}';
}

/* The containers that are open when the token at `place` is reached. */
static Path path_to(Arena *arena, Text rest, const char *place) {
    Step *steps = arena_alloc(arena, (JSON_DEPTH_LIMIT + 2) * sizeof(Step));
    Step *step = steps;
    for (Text token = json_take_token(&rest); token.data < place; token = json_take_token(&rest)) {
        if (token.data[0] == '[' || token.data[0] == '{') {
            *++step = (Step){.container = token.data};
            continue;
        }
        step -= is_closing(token);
        if (step->index++ % 2 == 0) {
            step->key = token;
        }
    }
    return (Path){steps + 1, (size_t)(step - steps)};
}

static void add_path(Buffer *message, Path path) {
    buffer_add_string(message, path.depth ? "at " : "");
    for (size_t i = 0; i < path.depth && i < SHOWN_STEPS; i++) {
        buffer_add_char(message, '[');
        if (path.steps[i].container[0] == '{') {
            add_shown(message, path.steps[i].key);
        } else {
            buffer_printf(message, "%zu", path.steps[i].index);
        }
        buffer_add_char(message, ']');
    }
    buffer_add_string(message, path.depth > SHOWN_STEPS ? "…" : "");
    buffer_add_string(message, path.depth ? ": " : "");
}

static void add_value(Buffer *message, Text value) {
    SCOPED_ARENA(scratch);
    add_shown(message, json_compact(&scratch, value));
}

/* The elements of an array from the one that starts with `token` on. */
static size_t count_from(Text token, Text whole) {
    Text rest = text_between(token.data, text_end(whole));
    size_t count = 0;
    for (Text element; json_take_value(&rest, &element);) {
        count++;
    }
    return count;
}

/* Adds a long token from a little before `place`. */
static void add_around(Buffer *message, Text token, const char *place) {
    Text lead = utf8_tail(text_between(token.data, place), LEAD_BYTES);
    buffer_add_string(message, lead.data > token.data ? "…" : "");
    add_shown(message, text_between(lead.data, text_end(token)));
}

/* Moves the mismatch's places to the first character that differs. */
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
    add_around(message, expected, mismatch->expected.data);
    buffer_add_string(message, ", got ");
    add_around(message, actual, mismatch->actual.data);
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

Difference describe_value_mismatch(Arena *arena, const Question *question,
                                   const Mismatch *mismatch) {
    SCOPED_ARENA(scratch);
    Buffer message = {.arena = arena};
    Mismatch place = *mismatch;
    Path path = path_to(&scratch, question->expected, place.expected.data);
    bool is_length = is_closing(place.expected) || is_closing(place.actual);
    path.depth -= is_length || place.kind == MISMATCH_MISSING_KEY;
    add_path(&message, path);
    if (is_length) {
        size_t common = path.steps[path.depth].index;
        add_counts(&message, "element", common + count_from(place.expected, question->expected),
                   common + count_from(place.actual, question->actual));
    } else if (place.kind == MISMATCH_UNORDERED) {
        add_leftovers(&message, "element", add_value, &place);
    } else if (place.kind == MISMATCH_MISSING_KEY) {
        add_key(&message, place.expected, "missing");
    } else if (place.kind == MISMATCH_EXTRA_KEY) {
        add_key(&message, place.actual, "extra");
    } else {
        add_tokens(&message, &place);
    }
    return difference_of(&message, question, &place);
}
