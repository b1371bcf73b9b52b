#include "inputs/samples.h"

static Text timed(const Constraints *constraints, size_t size) {
    Text input;
    Error error = {.arena = arena};
    ck_assert_msg(generate_for_timing(arena, constraints, INPUT_RANDOM, 3, size, &input, &error),
                  "%s", error.cause);
    return input;
}

START_TEST(a_series_is_legal_and_reaches_the_largest_size) {
    const Constraints *constraints = parse(samples[_i].signature, samples[_i].lines);
    InputSeries series = {.seed = 7, .count = 300};
    size_t largest = 0;
    for (size_t i = 0; i < series.count; i++) {
        Text input = series_input(constraints, series, i);
        ck_assert_msg(satisfies(samples[_i].obeys, input), "%s", input.data);
        size_t size = input_size(constraints, input);
        largest = size > largest ? size : largest;
    }
    ck_assert_uint_eq(largest, samples[_i].largest);
    ck_assert_uint_eq(constraints_sizes(constraints).largest, samples[_i].largest);
}
END_TEST

START_TEST(a_series_keeps_under_its_ceiling) {
    const Constraints *constraints = parse(samples[_i].signature, samples[_i].lines);
    InputSeries series = {.seed = 8, .count = 60, .size_ceiling = 7};
    for (size_t i = 0; i < series.count; i++) {
        ck_assert_uint_le(input_size(constraints, series_input(constraints, series, i)), 7);
    }
}
END_TEST

START_TEST(a_timed_input_has_its_size) {
    const Constraints *constraints = parse(samples[_i].signature, samples[_i].lines);
    Text input = timed(constraints, 24);
    ck_assert_msg(satisfies(samples[_i].obeys, input), "%s", input.data);
    ck_assert_uint_eq(input_size(constraints, input), 24);
}
END_TEST

START_TEST(an_input_follows_from_its_seed_and_number) {
    const Constraints *constraints = parse(samples[_i].signature, samples[_i].lines);
    Text first = series_input(constraints, (InputSeries){1, 100, 0}, 90);
    ck_assert_str_ne(series_input(constraints, (InputSeries){2, 100, 0}, 90).data, first.data);
    ck_assert_str_eq(series_input(constraints, (InputSeries){1, 100, 0}, 90).data, first.data);
}
END_TEST

static bool is_all_highest(const cJSON *input) {
    return count_within(item(input, 0), 1e6, 1e6) == 3000;
}

static bool is_all_equal(const cJSON *input) {
    double first = number(item(input, 0), 0);
    return between(2, first, 1e6 - 2) && count_within(item(input, 0), first, first) > 4;
}

static bool is_sorted_widely(const cJSON *input) {
    const cJSON *value = item(input, 0)->child;
    while (value->next && value->valuedouble + 9 < value->next->valuedouble) {
        value = value->next;
    }
    return !value->next && length(input, 0) > 6;
}

static bool shares_a_value(const cJSON *input) {
    return between(99, number(input, 1), 9e5) && number(item(input, 0), 0) == number(input, 1);
}

static bool (*const favourites[])(const cJSON *) = {is_all_highest, is_all_equal, is_sorted_widely,
                                                    shares_a_value};

START_TEST(a_series_is_mostly_small_and_has_what_chance_would_not_give) {
    const Constraints *constraints =
        parse("f(a: int[], x: int)", "1 <= a.length <= 3000 | 0 <= a[i], x <= 10^6");
    InputSeries series = {.seed = 1, .count = 1000};
    size_t found = 0;
    size_t small = 0;
    for (size_t i = 0; i < series.count; i++) {
        Text input = series_input(constraints, series, i);
        found += satisfies(favourites[_i], input);
        small += input_size(constraints, input) <= 12;
    }
    ck_assert_uint_gt(found, 0);
    ck_assert_uint_gt(small, 750);
}
END_TEST

static const struct {
    const char *signature;
    const char *lines;
    SizeRange range;
} sizes[] = {
    {"f(n: long)", "2 <= n <= 10^12", {2, 1000000000000, .is_number = true, .quantity = "n"}},
    {"f(s: string)", "s.length <= 10^9", {0, 1000000, .is_capped = true, .quantity = "s.length"}},
    {"f(g: int[][])",
     "n == g.length == g[i].length | 1 <= n <= 10^5",
     {1, 1000, .is_capped = true, .quantity = "g.length"}},
    {"f(a: int[], b: int[])", "a.length <= 5 | b.length <= 9", {0, 9, .quantity = "b.length"}},
    {"f(g: int[][])", "g[i].length == 10^18", {0, 0, .is_default = true, .quantity = "g.length"}},
    {"f(a: int[])", "", {1, 100000, .is_default = true, .quantity = "a.length"}},
};

START_TEST(the_legal_sizes_are_known) {
    SizeRange range = constraints_sizes(parse(sizes[_i].signature, sizes[_i].lines));
    ck_assert_uint_eq(range.smallest, sizes[_i].range.smallest);
    ck_assert_uint_eq(range.largest, sizes[_i].range.largest);
    ck_assert_int_eq(range.is_capped, sizes[_i].range.is_capped);
    ck_assert_int_eq(range.is_default, sizes[_i].range.is_default);
    ck_assert_int_eq(range.is_number, sizes[_i].range.is_number);
    ck_assert_str_eq(range.quantity, sizes[_i].range.quantity);
}
END_TEST

START_TEST(a_number_is_its_own_size) {
    ASSERT_TEXT(timed(parse("f(n: int)", "1 <= n <= 10^9"), 5000), "{\"n\":5000}");
}
END_TEST

START_TEST(a_timed_constructor_fills_rows_that_nothing_bounds) {
    Text input = timed(parse("Bag(rows: int[][]) | clear()", "rows[i][j] == 7"), 1);
    ASSERT_CONTAINS(input.data, "[[[[7,7,7,7,7,7,7,7,7,7]]]");
}
END_TEST

START_TEST(unique_doubles_do_not_run_out) {
    const Constraints *constraints =
        parse("f(a: double[])", "a.length <= 1000 | 0 <= a[i] <= 1 | a is strictly increasing");
    ck_assert_uint_eq(input_size(constraints, timed(constraints, 1000)), 1000);
}
END_TEST

START_TEST(every_type_has_small_defaults) {
    const Constraints *constraints =
        parse("f(a: long[][], b: double, c: bool, d: char, e: string[], f: ListNode[], "
              "g: TreeNode, h: any)",
              "");
    for (size_t i = 0; i < 100; i++) {
        Text input = series_input(constraints, (InputSeries){1, 100, 0}, i);
        ck_assert_msg(is_legal(constraints, input), "%s", input.data);
        ck_assert_uint_lt(input.size, 1500);
    }
}
END_TEST

/* Lines at whose edges a value was once made that did not survive being written. */
static const struct {
    const char *signature;
    const char *lines;
} edges[] = {
    {"f(x: double)", "0 <= x <= 2^63 - 1"},
    {"f(n: int, x: double)", "1 <= n <= 50 | 0 <= x <= n / 3"},
};

START_TEST(what_is_made_is_legal_as_written) {
    const Constraints *constraints = parse(edges[_i].signature, edges[_i].lines);
    for (size_t i = 0; i < 200; i++) {
        Text input = series_input(constraints, (InputSeries){1, 200, 0}, i);
        ck_assert_msg(is_legal(constraints, input), "%s", input.data);
    }
}
END_TEST

static const struct {
    const char *lines;
    const char *cause;
} impossible[] = {
    {"a.length == 10^7", "more than 1000000 values"},
    {"a.length == 2 | a[0] == 9 | a[i] >= 0 | sum(a) <= 10", "that obeys the constraints"},
    {"1 <= a.length <= 3 | 24 <= a[i] <= 28 | a[i] is prime", "\"a[i] is prime\""},
};

START_TEST(it_says_when_no_input_can_be_made) {
    Text input;
    Error error = {.arena = arena};
    const Constraints *constraints = parse("f(a: int[])", impossible[_i].lines);
    ck_assert(!generate_for_stress(arena, constraints, (InputSeries){1, 10, 0}, 0, &input, &error));
    ASSERT_CONTAINS(error.cause, impossible[_i].cause);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_series_is_legal_and_reaches_the_largest_size, samples);
    ADD_TABLE_TEST(tests, a_series_keeps_under_its_ceiling, samples);
    ADD_TABLE_TEST(tests, a_timed_input_has_its_size, samples);
    ADD_TABLE_TEST(tests, an_input_follows_from_its_seed_and_number, samples);
    ADD_TABLE_TEST(tests, a_series_is_mostly_small_and_has_what_chance_would_not_give, favourites);
    ADD_TABLE_TEST(tests, the_legal_sizes_are_known, sizes);
    tcase_add_test(tests, a_number_is_its_own_size);
    tcase_add_test(tests, a_timed_constructor_fills_rows_that_nothing_bounds);
    tcase_add_test(tests, unique_doubles_do_not_run_out);
    tcase_add_test(tests, every_type_has_small_defaults);
    ADD_TABLE_TEST(tests, what_is_made_is_legal_as_written, edges);
    ADD_TABLE_TEST(tests, it_says_when_no_input_can_be_made, impossible);
}
