#include "value/number.h"

#include "support/unit.h"

static const struct {
    const char *text;
    bool is_decimal;
} spellings[] = {
    {"-3", true},   {"+3", true},   {"007", true},  {".5", true},  {"3.", true},
    {"1E-9", true}, {"", false},    {"-", false},   {".", false},  {"1e", false},
    {"e5", false},  {"nan", false}, {"0x1", false}, {"1 ", false}, {"1.2.3", false},
};

START_TEST(only_decimals_are_numbers) {
    ck_assert_int_eq(number_is_decimal(text_of(spellings[_i].text)), spellings[_i].is_decimal);
}
END_TEST

/* The spellings in a row are equal. */
static const char *const ascending[][3] = {
    {"-1e400", "-10E399", "-0.1e+401"},
    {"-10", "-1e1", "-10.00"},
    {"-0.5", "-.5", "-5e-1"},
    {"0", "-0.0", "0e99999999999999999999"},
    {"1e-400", "0.01e-398", "100e-402"},
    {"0.1", "00.10", "1e-1"},
    {"0.10000000000000000001", "1.0000000000000000001e-1", ".100000000000000000010"},
    {"1", "+1.", "1000e-3"},
    {"10.01", "1.001e1", "1001e-2"},
    {"9007199254740992", "9007199254740992.0", "9.007199254740992e15"},
    {"9007199254740993", "09007199254740993", "90071992547409930e-1"},
};

START_TEST(numbers_compare_exactly) {
    for (int other = 0; other < (int)COUNT_OF(ascending); other++) {
        for (size_t pair = 0; pair < 9; pair++) {
            const char *a = ascending[_i][pair / 3];
            const char *b = ascending[other][pair % 3];
            int order = number_compare(text_of(a), text_of(b));
            ck_assert_msg((order > 0) - (order < 0) == (_i > other) - (_i < other),
                          "%s against %s gives %d", a, b, order);
        }
    }
}
END_TEST

static const struct {
    const char *text;
    int64_t integer;
} integers[] = {
    {"-0", 0},
    {"+7", 7},
    {"3.0", 3},
    {"1.5e1", 15},
    {"0e999", 0},
    {"999999999999999999", 999999999999999999},
    {"9223372036854775807", INT64_MAX},
    {"-9223372036854775808", INT64_MIN},
    {"00000000000000000000001", 1},
};

START_TEST(whole_numbers_become_integers) {
    int64_t integer = -1;
    ck_assert(number_to_integer(text_of(integers[_i].text), &integer));
    ck_assert_int_eq(integer, integers[_i].integer);
}
END_TEST

static const char *const others[] = {
    "0.5",
    "1e-1",
    "9223372036854775808",
    "-9223372036854775809",
    "18446744073709551617",
    "1e19",
    "1e99999999999999999999",
};

START_TEST(other_numbers_do_not) {
    int64_t integer = 0;
    ck_assert(!number_to_integer(text_of(others[_i]), &integer));
}
END_TEST

START_TEST(a_double_is_read_from_the_span_alone) {
    ck_assert_double_eq(number_to_double((Text){"2.51", 3}), 2.5);
    ck_assert_double_infinite(number_to_double(text_of("1e400")));
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, only_decimals_are_numbers, spellings);
    ADD_TABLE_TEST(tests, numbers_compare_exactly, ascending);
    ADD_TABLE_TEST(tests, whole_numbers_become_integers, integers);
    ADD_TABLE_TEST(tests, other_numbers_do_not, others);
    tcase_add_test(tests, a_double_is_read_from_the_span_alone);
}
