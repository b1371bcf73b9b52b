/* Answers in any order, with so many items that they are hashed first and then sorted by radix. */
#include <stdlib.h>

#include "compare/compare.h"
#include "support/unit.h"

enum {
    FILLER_COUNT = 51000
};

static const struct {
    const char *expected;
    const char *actual;
    const char *message; /* NULL for a match */
    Order order;
} values[] = {
    {"-1,-2", "-2,-1", NULL, ORDER_ANY},
    {"-1", "-2", "the element -1 is missing", ORDER_ANY},
    {"-1,-1,-2", "-1,-2,-2", "the element -1 occurs too few times", ORDER_ANY},
    {"-1,-2", "-1", "expected 51002 elements, got 51001: the element -2 is missing", ORDER_ANY},
    {"-1", "-2,-1", "expected 51001 elements, got 51002: the element -2 is extra", ORDER_ANY},
    {"-1", "-1,-1", "expected 51001 elements, got 51002: the element -1 occurs too often",
     ORDER_ANY},
    {"-1", "-1.0", NULL, ORDER_ANY},
    {"\"a\"", "\"\\u0061\"", NULL, ORDER_ANY},
    {"NaN", "NaN", "the element NaN is missing", ORDER_ANY},
    {"[1,2]", "[2,1]", "the element [1,2] is missing", ORDER_ANY},
    {"[1,2]", "[2,1]", NULL, ORDER_ANY_DEEP},
    /* The two that are spelled alike must not be each other's partners. */
    {"-0.5,-0.500008", "-0.500008,-0.500016", NULL, ORDER_ANY},
};

/* The same numbers on both sides, upward or downward, each followed by `separator`. */
static void add_filler(Buffer *text, bool is_upward, char separator) {
    for (int i = 0; i < FILLER_COUNT; i++) {
        buffer_printf(text, "%d%c", (is_upward ? i : FILLER_COUNT - 1 - i) / 2, separator);
    }
}

static Text array_with(const char *items, bool is_upward) {
    Buffer array = {.arena = arena};
    buffer_add_char(&array, '[');
    add_filler(&array, is_upward, ',');
    buffer_printf(&array, "%s]", items);
    return text_of(buffer_string(&array));
}

START_TEST(many_elements_are_judged_as_few_are) {
    Difference difference = {0};
    bool is_match = values_match(arena, &(Comparison){.order = values[_i].order},
                                 (Type){.base = TYPE_ANY}, array_with(values[_i].expected, true),
                                 array_with(values[_i].actual, false), &difference);
    ck_assert_int_eq(is_match, values[_i].message == NULL);
    ck_assert_pstr_eq(difference.message, values[_i].message);
}

static const struct {
    const char *expected;
    const char *actual;
    const char *message;
    bool ignore_case;
} texts[] = {
    {"a\nb\n", "b  \r\na", NULL, false},
    {"a", "A", "the line \"a\" is missing", false},
    {"a", "A", NULL, true},
};

static Text lines_with(const char *lines, bool is_upward) {
    Buffer text = {.arena = arena};
    add_filler(&text, is_upward, '\n');
    buffer_add_string(&text, lines);
    return buffer_text(&text);
}

START_TEST(many_lines_are_judged_as_few_are) {
    Comparison comparison = {.order = ORDER_ANY, .ignore_case = texts[_i].ignore_case};
    Difference difference = {0};
    bool is_match = texts_match(arena, &comparison, lines_with(texts[_i].expected, true),
                                lines_with(texts[_i].actual, false), &difference);
    ck_assert_int_eq(is_match, texts[_i].message == NULL);
    ck_assert_pstr_eq(difference.message, texts[_i].message);
}

/* Each has the item's number in it. The actual items are spelled otherwise, so all are sorted. */
static const struct {
    const char *expected;
    const char *actual;
} spellings[] = {
    {"%d", "%d.0"},
    {"-%d.5", "-%d.500001"},
    {"10000000000000%05d", "10000000000000%05d.0"},
    {"[\"name %d\",0.0]", "[\"name %d\",-0.000001]"},
    {"\"a%d\"", "\"\\u0061%d\""},
};

static Text array_of_numbered(const char *spelling, const int *numbers, int count) {
    Buffer array = {.arena = arena};
    for (int i = 0; i < count; i++) {
        buffer_add_char(&array, i ? ',' : '[');
        buffer_printf(&array, spelling, numbers[i]);
    }
    buffer_add_char(&array, ']');
    return text_of(buffer_string(&array));
}

START_TEST(shuffled_items_in_another_spelling_match_until_one_is_changed) {
    enum {
        COUNT = 20000
    };
    unsigned seed = (unsigned)_i;
    int *ordered = arena_alloc(arena, COUNT * sizeof(int));
    int *shuffled = arena_alloc(arena, COUNT * sizeof(int));
    for (int i = 0; i < COUNT; i++) {
        int other = rand_r(&seed) % (i + 1);
        ordered[i] = i / 2;
        shuffled[i] = shuffled[other];
        shuffled[other] = i / 2;
    }
    Comparison comparison = {.order = ORDER_ANY};
    Text expected = array_of_numbered(spellings[_i].expected, ordered, COUNT);
    Text right = array_of_numbered(spellings[_i].actual, shuffled, COUNT);
    shuffled[COUNT / 2]++;
    Text wrong = array_of_numbered(spellings[_i].actual, shuffled, COUNT);
    Difference difference;
    ck_assert(values_match(arena, &comparison, (Type){0}, expected, right, &difference));
    ck_assert(!values_match(arena, &comparison, (Type){0}, expected, wrong, &difference));
    ck_assert(text_ends_with(text_of(difference.message), "occurs too few times"));
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, shuffled_items_in_another_spelling_match_until_one_is_changed, spellings);
    ADD_TABLE_TEST(tests, many_elements_are_judged_as_few_are, values);
    ADD_TABLE_TEST(tests, many_lines_are_judged_as_few_are, texts);
}
