/* The expected value is in memory, and the actual one is read beside it, token by token. Commas and
 * colons are tokens here, so what matches to the end is JSON, and needs no check of its own. */
#include "compare/mismatch.h"
#include "compare/piecewise.h"
#include "compare/window.h"
#include "value/json_check.h"

typedef struct Walk {
    Question question;
    Text expected; /* what is left of it */
    Window actual;
    size_t open_objects;
    Buffer token; /* an actual token, with the NUL that checking needs */
} Walk;

static bool is_mark(char c) {
    return c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}';
}

/* The token at the start of any text. A string that is not closed there is empty. */
static Text first_token(Text text) {
    if (text.size == 0 || is_mark(text.data[0])) {
        return text_head(text, 1);
    }
    size_t size = 1;
    if (text.data[0] == '"') {
        while (size < text.size && text.data[size] != '"') {
            size += 1U + (text.data[size] == '\\');
        }
        return (Text){text.data, size < text.size ? size + 1 : 0};
    }
    while (size < text.size && !is_mark(text.data[size]) && !is_space(text.data[size])) {
        size++;
    }
    return (Text){text.data, size};
}

static Text next_expected(Walk *walk) {
    while (walk->expected.size && is_space(walk->expected.data[0])) {
        walk->expected = (Text){walk->expected.data + 1, walk->expected.size - 1};
    }
    return first_token(walk->expected);
}

/* Empty at the end, and for a token that the window cuts. */
static Text next_actual(Window *window) {
    for (;; window->at++) {
        if (window->bytes.size - window->at < PIECE_BYTES) {
            window_fill(window, PIECE_BYTES);
        }
        Text rest = {window->bytes.data + window->at, window->bytes.size - window->at};
        if (rest.size == 0 || !is_space(rest.data[0])) {
            Text token = first_token(rest);
            token.size = token.size == rest.size && window->unread.size ? 0 : token.size;
            return token;
        }
    }
}

static void pass(Walk *walk, size_t expected_size, size_t actual_size) {
    walk->expected.data += expected_size;
    walk->expected.size -= expected_size;
    walk->actual.at += actual_size;
}

/* A string too long for the window passes only if it is spelled the same. */
static bool pass_long_string(Walk *walk, Text wanted) {
    while (wanted.size) {
        window_fill(&walk->actual, 1);
        size_t common = common_prefix_size(wanted, window_rest(&walk->actual));
        if (common == 0) {
            return false;
        }
        pass(walk, common, common);
        wanted = text_skip(wanted, common);
    }
    return true;
}

/* A scalar, or a bracket that opens. */
static bool starts_value(Walk *walk, Text token) {
    if (token.size == 0 || is_mark(token.data[0])) {
        return text_is(token, "[") || text_is(token, "{");
    }
    SCOPED_ARENA(scratch);
    walk->token.size = 0;
    buffer_add(&walk->token, token);
    return json_check_answer((Text){buffer_string(&walk->token), token.size}, &token,
                             &(Error){.arena = &scratch});
}

/* Nodes are respelled before they are compared, so only the same spelling is sure to match. */
static bool tokens_agree(Walk *walk, Text wanted, Text got) {
    if (text_equal(wanted, got)) {
        return wanted.data[0] != 'N';
    }
    if (is_mark(wanted.data[0]) || !starts_value(walk, got) || is_mark(got.data[0]) ||
        type_has_nodes(walk->question.type)) {
        return false;
    }
    Question scalars = walk->question;
    scalars.expected = wanted;
    scalars.actual = got;
    return values_agree(&scalars, NULL);
}

/* Stops at the end of the expected value, or at two tokens that differ. False if it is lost. */
static bool pass_what_agrees(Walk *walk) {
    for (Text wanted = next_expected(walk); wanted.size; wanted = next_expected(walk)) {
        Text got = next_actual(&walk->actual);
        if (got.size == 0) {
            if (wanted.data[0] != '"' || !pass_long_string(walk, wanted)) {
                return false;
            }
        } else if (tokens_agree(walk, wanted, got)) {
            walk->open_objects += (size_t)((got.data[0] == '{') - (got.data[0] == '}'));
            pass(walk, wanted.size, got.size);
            Text rest = window_rest(&walk->actual);
            skip_common_numbers(&walk->expected, &rest);
            window_move(&walk->actual, rest);
        } else {
            return true;
        }
    }
    return true;
}

/* The elements that are left of the array that the window is in. 0 if it cannot tell. */
static size_t count_elements(Window *window) {
    size_t count = 1;
    size_t depth = 0;
    for (Text token = next_actual(window); token.size; token = next_actual(window)) {
        char first = token.data[0];
        if (first == ']' && depth == 0) {
            return count;
        }
        count += first == ',' && depth == 0;
        depth += (size_t)((first == '[' || first == '{') - (first == ']' || first == '}'));
        window->at += token.size;
    }
    return 0;
}

/* Where one array ends and the other goes on, the difference is the next element. */
static void pass_lone_comma(Walk *walk) {
    Text wanted = next_expected(walk);
    Text got = next_actual(&walk->actual);
    pass(walk, text_is(wanted, ",") && text_is(got, "]"),
         text_is(wanted, "]") && text_is(got, ","));
}

static bool describe(Arena *arena, Walk *walk, Ruling *ruling) {
    pass_lone_comma(walk);
    Text wanted = next_expected(walk);
    Text got = next_actual(&walk->actual);
    bool is_longer = text_is(wanted, "]");
    bool is_shorter = !is_longer && text_is(got, "]") && wanted.data > walk->question.expected.data;
    if (text_is(wanted, ",") || !(is_shorter || starts_value(walk, got))) {
        return false;
    }
    Text window = buffer_text(&walk->actual.bytes);
    window.data = text_copy(arena, window);
    Question shown = walk->question;
    shown.actual = text_head(window, walk->actual.at);
    Mismatch mismatch = {.expected = wanted, .actual = {text_end(shown.actual), got.size}};
    shown.outside.elements = is_longer ? count_elements(&walk->actual) : 0;
    *ruling = (Ruling){
        .difference = describe_value_mismatch(arena, &shown, &mismatch),
        .expected = shown.expected,
        .actual = window,
    };
    return !is_longer || shown.outside.elements > 0;
}

bool values_rule(Arena *arena, const Comparison *comparison, Type type, Text expected,
                 FilePart actual, Ruling *ruling) {
    Walk walk = {
        .question = {.comparison = *comparison, .type = type, .expected = expected},
        .expected = expected,
        .actual = {.bytes.arena = arena, .unread = actual},
        .token.arena = arena,
    };
    buffer_reserve(&walk.actual.bytes, 0);
    if (!pass_what_agrees(&walk)) {
        return false;
    }
    if (walk.expected.size == 0) {
        next_actual(&walk.actual);
        *ruling = (Ruling){.is_match = true};
        return window_rest(&walk.actual).size == 0 && !walk.actual.has_failed;
    }
    /* Keys, unordered elements and nodes may differ here and still match. */
    bool is_final =
        walk.open_objects == 0 && comparison->order == ORDER_EXACT && !type_has_nodes(type);
    return is_final && describe(arena, &walk, ruling) && !walk.actual.has_failed;
}
