/* What the Check suites share. Each *_test.c file is one program, and defines add_tests. */
#pragma once

#include <check.h>

#include "base/text.h"

/* Released after every test. */
extern Arena *arena;

void add_tests(TCase *tests);

/* Runs the test once per row of the array; the row's index is `_i`. */
#define ADD_TABLE_TEST(tests, test, table) tcase_add_loop_test(tests, test, 0, COUNT_OF(table))

#define ASSERT_TEXT(text, expected) ck_assert_str_eq(text_copy(arena, text), expected)

#define ASSERT_CONTAINS(string, part)                                                              \
    ck_assert_msg(text_find(text_of(string), part), "no \"%s\" in \"%.2000s\"", part, string)
