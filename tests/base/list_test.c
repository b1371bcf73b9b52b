#include "base/list.h"

#include "support/unit.h"

typedef LIST_OF(int) Numbers;

static int descending(const void *a, const void *b) {
    return *(const int *)b - *(const int *)a;
}

START_TEST(a_list_is_searched_by_a_condition) {
    Numbers numbers = {(int[]){1, 4, 6}, 3};
    ck_assert_ptr_eq(LIST_FIND(number, &numbers, *number % 2 == 0), &numbers.items[1]);
    ck_assert(!LIST_ANY(number, &numbers, *number > 6));
    ck_assert(LIST_ALL(number, &numbers, *number > 0));
    ck_assert_uint_eq(LIST_COUNT(number, &numbers, *number), 3);
}
END_TEST

START_TEST(a_table_is_searched_by_a_condition) {
    static const int rows[] = {5, 7};
    ck_assert_ptr_eq(ROW_FIND(row, rows, *row > 5), &rows[1]);
    ck_assert(!ROW_FIND(row, rows, *row > 7));
}
END_TEST

START_TEST(a_list_is_filtered_and_sorted_in_place) {
    Numbers numbers = {(int[]){4, 1, 6}, 3};
    LIST_KEEP(number, &numbers, *number % 2 == 0);
    LIST_SORT(&numbers, descending);
    ck_assert_uint_eq(numbers.count, 2);
    ck_assert(numbers.items[0] == 6 && numbers.items[1] == 4);
}
END_TEST

START_TEST(an_empty_list_has_nothing_that_fails_a_condition) {
    Numbers none = {0};
    LIST_SORT(&none, descending);
    ck_assert(LIST_ALL(number, &none, *number > 0));
    ck_assert(!LIST_ANY(number, &none, *number > 0));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_list_is_searched_by_a_condition);
    tcase_add_test(tests, a_table_is_searched_by_a_condition);
    tcase_add_test(tests, a_list_is_filtered_and_sorted_in_place);
    tcase_add_test(tests, an_empty_list_has_nothing_that_fails_a_condition);
}
