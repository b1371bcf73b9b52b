#include "base/string_list.h"

#include "support/unit.h"

static const char *const in_natural_order[] = {
    "",
    "0",
    "00",
    "01",
    "1",
    "1.in",
    "1a",
    "2",
    "10",
    "99999999999999999999",
    "100000000000000000000",
    "a",
    "a-1",
    "a2",
    "a2b9",
    "a2b10",
    "a10",
    "ab",
    "é",
};

START_TEST(natural_order_is_total) {
    for (int other = 0; other < (int)COUNT_OF(in_natural_order); other++) {
        int order = natural_compare(in_natural_order[_i], in_natural_order[other]);
        ck_assert_int_eq((order > 0) - (order < 0), (_i > other) - (_i < other));
    }
}
END_TEST

START_TEST(a_sorted_list_can_be_searched) {
    Strings strings = {0};
    ck_assert(!strings_search(&strings, "a"));
    STRINGS_ADD(arena, &strings, "a10", "a01", "a2", "a10", "a1", "a2");
    strings_sort_unique(&strings);
    ck_assert_str_eq(strings_join(arena, &strings, " "), "a01 a1 a2 a10");
    ck_assert(strings_search(&strings, "a01"));
    ck_assert(!strings_search(&strings, "a02"));
    ck_assert_ptr_null(strings_to_array(arena, &strings)[4]);
}
END_TEST

static const struct {
    const char *word;
    const char *nearest;
} typos[] = {
    {"expeted", "expected"}, {"expcted_", "expected"}, {"inptu", "input"}, {"INPUT", "input"},
    {"inputs2", "inputs"},   {"note", NULL},           {"id", NULL},       {"", NULL},
    {"explanation", NULL},
};

START_TEST(only_a_close_word_is_suggested) {
    Strings words = {0};
    STRINGS_ADD(arena, &words, "name", "input", "inputs", "expected");
    ck_assert_pstr_eq(strings_nearest(&words, text_of(typos[_i].word)), typos[_i].nearest);
}
END_TEST

START_TEST(a_long_list_is_joined_up_to_a_limit) {
    Strings strings = {0};
    STRINGS_ADD(arena, &strings, "a", "b", "c");
    ck_assert_str_eq(strings_join_some(arena, &strings, ", ", 3), "a, b, c");
    ck_assert_str_eq(strings_join_some(arena, &strings, ", ", 2), "a, b and 1 more");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_long_list_is_joined_up_to_a_limit);
    ADD_TABLE_TEST(tests, natural_order_is_total, in_natural_order);
    tcase_add_test(tests, a_sorted_list_can_be_searched);
    ADD_TABLE_TEST(tests, only_a_close_word_is_suggested, typos);
}
