/* Random tables of numbers, compared as JSON and as text, against a naive comparer that tries every
 * permutation in integer arithmetic. The numbers crowd within a few tolerances of each other. */
#include <stdlib.h>

#include "compare/compare.h"
#include "support/unit.h"

enum {
    MOST_ITEMS = 6,
    ROUNDS = 3000,
    /* Numbers are counted in steps of 0.000004, so the default tolerance is 2.5 steps. */
    MILLIONTHS_PER_STEP = 4,
    STEPS_ALLOWED = 2,
};

/* A number where `count` is 0, else an array. */
typedef struct Node {
    int steps;
    bool is_integer; /* written as 0, which a value must match exactly */
    int count;
    struct Node *items;
} Node;

typedef struct NaiveComparer {
    int unordered_levels;
    bool has_exact_integers;
} NaiveComparer;

static int below(unsigned *seed, int limit) {
    return rand_r(seed) % limit;
}

static Node new_array(int count) {
    return (Node){.count = count, .items = arena_alloc(arena, (size_t)count * sizeof(Node))};
}

static Node random_table(unsigned *seed) {
    Node table = new_array(1 + below(seed, MOST_ITEMS));
    int width = 1 + below(seed, 3);
    for (int i = 0; i < table.count; i++) {
        table.items[i] = new_array(width);
        for (int j = 0; j < width; j++) {
            int steps = below(seed, 7) - 3;
            table.items[i].items[j] =
                (Node){.steps = steps, .is_integer = !steps && below(seed, 2)};
        }
    }
    return table;
}

/* A copy with its numbers moved a little, and its outer `levels` shuffled. */
static Node disturbed(unsigned *seed, Node node, int levels) {
    if (node.count == 0) {
        int reach = below(seed, 4);
        return (Node){.steps = node.steps + below(seed, 2 * reach + 1) - reach};
    }
    Node copy = new_array(node.count);
    for (int i = 0; i < node.count; i++) {
        int other = levels > 0 ? below(seed, i + 1) : i;
        copy.items[i] = copy.items[other];
        copy.items[other] = disturbed(seed, node.items[i], levels - 1);
    }
    return copy;
}

static bool naive_match(NaiveComparer naive, Node expected, Node actual);

static bool can_place(NaiveComparer naive, Node expected, Node actual, int next, unsigned used) {
    NaiveComparer inner = {naive.unordered_levels - 1, naive.has_exact_integers};
    for (int i = 0; next < expected.count && i < actual.count; i++) {
        bool is_open = !(used >> i & 1) && (naive.unordered_levels > 0 || i == next);
        if (is_open && naive_match(inner, expected.items[next], actual.items[i]) &&
            can_place(naive, expected, actual, next + 1, used | 1U << i)) {
            return true;
        }
    }
    return next == expected.count;
}

static bool naive_match(NaiveComparer naive, Node expected, Node actual) {
    if (expected.count) {
        return can_place(naive, expected, actual, 0, 0);
    }
    bool is_exact = naive.has_exact_integers && expected.is_integer;
    return abs(expected.steps - actual.steps) <= (is_exact ? 0 : STEPS_ALLOWED);
}

static Text spelled(Node table, bool as_json) {
    Buffer text = {.arena = arena};
    for (int i = 0; i < table.count; i++) {
        buffer_add_string(&text, as_json ? (i ? "],[" : "[[") : (i ? "\n" : ""));
        for (int j = 0; j < table.items[i].count; j++) {
            Node number = table.items[i].items[j];
            buffer_add_string(&text, j ? (as_json ? "," : " ") : "");
            buffer_printf(&text, "%d%s", number.steps * MILLIONTHS_PER_STEP,
                          number.is_integer ? "" : "e-6");
        }
    }
    buffer_add_string(&text, as_json ? "]]" : "\n");
    return buffer_text(&text);
}

static bool judged_match(Order order, bool as_json, Text expected, Text actual) {
    Comparison comparison = {.order = order, .has_tolerance = !as_json, .tolerance = 1e-5};
    Difference difference;
    return as_json ? values_match(arena, &comparison, (Type){0}, expected, actual, &difference)
                   : texts_match(arena, &comparison, expected, actual, &difference);
}

START_TEST(verdicts_are_those_of_a_naive_comparer) {
    unsigned seed = (unsigned)_i;
    int levels = _i / 2;
    bool as_json = _i % 2;
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Node table = random_table(&seed);
        Node answer = disturbed(&seed, table, below(&seed, 3));
        Text expected = spelled(table, as_json);
        Text actual = spelled(answer, as_json);
        bool is_right = naive_match((NaiveComparer){levels, as_json}, table, answer);
        ck_assert_msg(judged_match((Order)levels, as_json, expected, actual) == is_right,
                      "%.*s against %.*s", TEXT_FORMAT(expected), TEXT_FORMAT(actual));
        accepted += is_right;
    }
    ck_assert_int_gt(accepted, ROUNDS / 20);
    ck_assert_int_lt(accepted, ROUNDS - ROUNDS / 20);
}

/* The text as the whitespace rule sees it, built the slow way. Line ends are LF or CRLF. */
static Text normalized(Text text, Whitespace whitespace) {
    if (whitespace == WHITESPACE_EXACT) {
        return text;
    }
    Buffer result = {.arena = arena};
    for (size_t i = 0; i <= text.size; i++) {
        char c = i < text.size ? text.data[i] : '$';
        bool joins_gap = whitespace == WHITESPACE_TOKENS && is_space(c);
        while (result.size && is_space(result.data[result.size - 1]) &&
               (c == '$' || joins_gap || (c == '\n' && result.data[result.size - 1] != '\n'))) {
            result.size--;
        }
        buffer_add_char(&result, joins_gap ? ' ' : c);
    }
    return whitespace == WHITESPACE_TOKENS ? text_trim(buffer_text(&result)) : buffer_text(&result);
}

static Text random_text(unsigned *seed) {
    static const char *const pieces[] = {"a", "a", " ", "\t", "\n", "\r\n"};
    Buffer text = {.arena = arena};
    for (int count = below(seed, 6); count > 0; count--) {
        buffer_add_string(&text, pieces[below(seed, COUNT_OF(pieces))]);
    }
    return buffer_text(&text);
}

START_TEST(whitespace_rules_are_those_of_a_naive_comparer) {
    unsigned seed = (unsigned)_i;
    Comparison comparison = {.whitespace = (Whitespace)_i};
    for (int round = 0; round < 4 * ROUNDS; round++) {
        Text expected = random_text(&seed);
        Text actual = random_text(&seed);
        bool is_right = text_equal(normalized(expected, comparison.whitespace),
                                   normalized(actual, comparison.whitespace));
        Difference difference;
        ck_assert_msg(texts_match(arena, &comparison, expected, actual, &difference) == is_right,
                      "\"%.*s\" against \"%.*s\"", TEXT_FORMAT(expected), TEXT_FORMAT(actual));
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, verdicts_are_those_of_a_naive_comparer, 0, 2 * (ORDER_ANY_DEEP + 1));
    tcase_add_loop_test(tests, whitespace_rules_are_those_of_a_naive_comparer, 0,
                        WHITESPACE_EXACT + 1);
}
