#include <string.h>

#include "compare/compare.h"
#include "support/unit.h"

#define ANY                                                                                        \
    { .order = ORDER_ANY }
#define DEEP                                                                                       \
    { .order = ORDER_ANY_DEEP }
#define WITHIN(error)                                                                              \
    { .has_tolerance = true, .tolerance = (error) }
#define ANY_WITHIN(error)                                                                          \
    { .order = ORDER_ANY, .has_tolerance = true, .tolerance = (error) }
#define FORTY "0123456789012345678901234567890123456789"

typedef struct Row {
    const char *expected;
    const char *actual;
    const char *says;
    Comparison comparison;
    Type type;
} Row;

#define ROW(wanted, got, ...)                                                                      \
    { .expected = (wanted), .actual = (got), __VA_ARGS__ }

static const Row matches[] = {
    ROW("1", "1.0"),
    ROW("0", "-0.0"),
    ROW("1000", "1e3"),
    ROW("[1, [2, null], true]", "[1,[2,null],true]"),
    ROW("\"\\u00e9\\ud83d\\ude00\\/\\u0000\"", "\"é😀/\\u0000\""),
    ROW("{\"a\":1,\"b\":{\"c\":2,\"d\":3}}", "{\"\\u0062\":{\"d\":3,\"c\":2},\"a\":1}"),
    ROW("0.33333", "0.3333333333"),
    ROW("0.5", "0.50001"),
    ROW("1e12", "1000000000001.5"),
    ROW("2.000004", "2"),
    ROW("1e20", "100000000000000020000"),
    ROW("500500.0", "500499", .comparison = WITHIN(1e-5)),
    ROW("1e400", "10e399"),
    ROW("[\"NaN\"]", "[\"NaN\"]"),
    ROW("2", "2.0000001", .type = {.base = TYPE_DOUBLE}),
    ROW("100", "101", .comparison = WITHIN(0.01)),
    ROW("[0.1,2e23]", "[1.9999999999999998E23,0.10000000000000001]", .comparison = ANY_WITHIN(0)),
    ROW("[[1,2],[3]]", "[[3],[1.0,2]]", .comparison = ANY),
    ROW("[\"a\",null,{\"k\":1,\"l\":2}]", "[{\"l\":2,\"k\":1},\"\\u0061\",null]",
        .comparison = ANY),
    ROW("[[1,2],[3]]", "[[3],[2,1]]", .comparison = DEEP),
    ROW("{\"a\":[1,2]}", "{\"a\":[2,1]}", .comparison = DEEP),
    ROW("[1e400,-1e400,1.7e308]", "[1.7000000001e308,-1e400,1e400]", .comparison = ANY),
    /* The rows sort the other way round. */
    ROW("[[1.0,9],[1.000001,2]]", "[[1.0,2],[1.000001,9]]", .comparison = ANY),
    /* The exact 1 needs the 1, which would suit 0.999999 too. */
    ROW("[0.999999,1]", "[1,1.000001]", .comparison = ANY),
    /* Pairing the equal numbers would leave 0.1 and 0.3. */
    ROW("[0.2,0.1]", "[0.2,0.3]", .comparison = ANY_WITHIN(0.1)),
};

static const Row messages[] = {
    ROW("0", "2", "expected 0, got 2"),
    ROW("123456.7", "123456.8", "expected 123456.7, got 123456.8"),
    ROW("1e12", "1000000000001", "expected 1e12, got 1000000000001"),
    ROW("1e18", "1000000000000000001", "expected 1e18, got 1000000000000000001"),
    ROW("4000000000", "4000000001", "expected 4000000000, got 4000000001",
        .type = {.base = TYPE_DOUBLE}),
    ROW("[1,7e9]", "[7000000001,1]",
        "the element 7e9 is missing, and the element 7000000001 is extra", ANY),
    ROW("true", "5", "expected the boolean true, got the number 5"),
    ROW("1", "\"1\"", "expected the number 1, got the string \"1\""),
    ROW("[]", "null", "expected an array, got null"),
    ROW("{}", "[]", "expected an object, got an array"),
    ROW("[[],[1],{\"a\":[]},[5,0]]", "[[],[1],{\"a\":[]},[5,2]]", "at [3][1]: expected 0, got 2"),
    ROW("[1,2,3]", "[1,2]", "expected 3 elements, got 2"),
    ROW("[[1]]", "[[1,[2,3],4]]", "at [0]: expected 1 element, got 3"),
    ROW("[]", "[[]]", "expected 0 elements, got 1"),
    ROW("[1,12]", "[1,123]", "at [1]: expected 12, got 123"),
    ROW("{\"a\":[1],\"b\":[1]}", "{\"b\":[2],\"a\":[1]}", "at [\"b\"][0]: expected 1, got 2"),
    ROW("[{\"a\":1,\"b\":2}]", "[{\"a\":1,\"c\":2}]", "at [0]: the key \"b\" is missing"),
    ROW("[{\"b\":1}]", "[{\"b\":1,\"a\":2,\"c\":3}]", "at [0]: the key \"a\" is extra"),
    ROW("{\"a\":1}", "{\"a\":1,\"a\":1}", "the key \"a\" is extra"),
    ROW("9007199254740993", "9007199254740992", "expected 9007199254740993, got 9007199254740992"),
    ROW("1000000", "1000000.5", "expected 1000000, got 1000000.5"),
    ROW("0.5", "0.500011", "expected 0.5, got 0.500011"),
    ROW("0.1", "0.10000000000000000001", "expected 0.1, got 0.10000000000000000001", WITHIN(0)),
    ROW("1.5", "NaN", "expected 1.5, got NaN"),
    ROW("[1,NaN,2]", "[1,NaN,2]", "at [1]: expected NaN, got NaN"),
    ROW("0.1", "0.10000000000000002", "expected 0.1, got 0.10000000000000002", WITHIN(0)),
    ROW("1e308", "Infinity", "expected 1e308, got Infinity", WITHIN(10)),
    ROW("1e400", "1.0000001e400", "expected 1e400, got 1.0000001e400"),
    ROW("\"a\\u0000b\"", "\"a\\u0000c\"", "expected \"a\\u0000b\", got \"a\\u0000c\""),
    ROW("\"\xfe\"", "\"\xff\"", "expected \"\\xfe\", got \"\\xff\""),
    ROW("\"a\"", "\"A\"", "expected \"a\", got \"A\"", {.ignore_case = true}),
    ROW("\"\\u00e9" FORTY "x\"", "\"é" FORTY "y\"",
        "character 42 differs: expected …0123456789x\", got …0123456789y\""),
    ROW("1" FORTY "1", "1" FORTY "2",
        "character 42 differs: expected …01234567891, got …01234567892"),
    ROW("[1, [2, 3]]", "[[3,2],1]", "the element [2,3] is missing, and the element [3,2] is extra",
        ANY),
    ROW("[1,2,2]", "[1,1,2]",
        "the element 2 occurs too few times, and the element 1 occurs too often", ANY),
    ROW("[1,2,3]", "[3,1]", "expected 3 elements, got 2: the element 2 is missing", ANY),
    ROW("[]", "[true]", "expected 0 elements, got 1: the element true is extra", DEEP),
    ROW("{\"a\":[1,2]}", "{\"a\":[2,1]}", "at [\"a\"][0]: expected 1, got 2", ANY),
    ROW("[1]", "1", "expected an array, got the number 1", ANY),
};

static const Row hints[] = {
    ROW("[1,2]", "[2,1]", "same elements in another order"),
    ROW("[[1,2]]", "[[2,1]]", "same elements in another order, in inner arrays too", ANY),
    ROW("[1,2]", "[2,1]", "", .type = NODE_TYPE(SHAPE_LIST, 0)),
    ROW("[1,2]", "[2,2]", ""),
    ROW("0.333", "0.33333", "the numbers are close: check the precision and rounding"),
    ROW("[0.333,1]", "[0.33333,2]", ""),
    ROW("1000000", "1000001", ""),
    ROW("[1,2]", "\"[1, 2]\"", "the right value, but as a string: return the value itself"),
    ROW("\"12\"", "12", "the right value, but it must be a string"),
    ROW("12", "\"13\"", ""),
    ROW("7", "[7]", "the right value, but wrapped in an array: return the value itself"),
    ROW("[7]", "7", "the right value, but it must be wrapped in an array"),
    ROW("7", "[7,7]", ""),
    ROW("\"Yes\"", "\"YES\"", "only letter case differs"),
    ROW("\"a b\"", "\"a b\\n\"", "only whitespace differs"),
};

static bool compare_row(const Row *row, Difference *difference) {
    return values_match(arena, &row->comparison, row->type, text_of(row->expected),
                        text_of(row->actual), difference);
}

START_TEST(right_answers_match) {
    Difference difference;
    ck_assert_msg(compare_row(&matches[_i], &difference), "%s", difference.message);
}

START_TEST(wrong_answers_are_explained) {
    Difference difference;
    ck_assert(!compare_row(&messages[_i], &difference));
    ck_assert_str_eq(difference.message, messages[_i].says);
}

START_TEST(only_near_misses_get_a_hint) {
    Difference difference;
    ck_assert(!compare_row(&hints[_i], &difference));
    ASSERT_TEXT(text_of(difference.hint), hints[_i].says);
}

START_TEST(offsets_point_at_the_difference) {
    Difference difference;
    ck_assert(!compare_row(&(Row)ROW("[1, 2, 3]", "[1,2,4]"), &difference));
    ck_assert_uint_eq(difference.expected_at, 7);
    ck_assert_uint_eq(difference.actual_at, 5);
}

static char *nested(const char *opening, const char *core, const char *closing, int depth) {
    Buffer value = {.arena = arena};
    for (int i = 0; i <= 2 * depth; i++) {
        buffer_add_string(&value, i < depth ? opening : i == depth ? core : closing);
    }
    return buffer_string(&value);
}

/* The two numbers have the same sketch, so every level is compared before the last one fails. */
START_TEST(the_deepest_values_are_compared) {
    Row row =
        ROW(nested("[{\"k\":", "100000000000000000001", "}]", 500),
            nested("[{\"k\":", "100000000000000000010", "}]", 500), .comparison = {.order = _i});
    Difference difference;
    ck_assert(!compare_row(&row, &difference));
    ck_assert_uint_lt(strlen(difference.message), 200);
}

/* Rows that are hard to tell apart by sorting: a quadratic pairing would not finish. */
static const struct {
    const char *expected;
    const char *actual;
    int distinct;
} crowds[] = {
    {"1000000000000%06d", "1000000000000%06d.0", 50000},
    {"[0.5,%d]", "[0.500001,%d]", 50000},
    {"[0.5,%d]", "[0.499999,%d]", 2},
    {"0.%07d", "0.%07d9", 50000},
};

static char *crowd(const char *format, int distinct, int stride, const char *last) {
    Buffer value = {.arena = arena};
    buffer_add_char(&value, '[');
    for (int i = 0; i < 50000; i++) {
        buffer_printf(&value, format, i * stride % distinct);
        buffer_add_char(&value, ',');
    }
    buffer_printf(&value, "%s]", last);
    return buffer_string(&value);
}

START_TEST(crowds_are_paired) {
    Row row = ROW(crowd(crowds[_i].expected, crowds[_i].distinct, 1, "null"),
                  crowd(crowds[_i].actual, crowds[_i].distinct, 7919, "null"), .comparison = ANY);
    Difference difference;
    ck_assert(compare_row(&row, &difference));
    row.expected = crowd(crowds[_i].expected, crowds[_i].distinct, 1,
                         string_printf(arena, crowds[_i].expected, 1));
    ck_assert(!compare_row(&row, &difference));
    ASSERT_CONTAINS(difference.message, "occurs too few times");
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, right_answers_match, matches);
    ADD_TABLE_TEST(tests, wrong_answers_are_explained, messages);
    ADD_TABLE_TEST(tests, only_near_misses_get_a_hint, hints);
    tcase_add_test(tests, offsets_point_at_the_difference);
    tcase_add_loop_test(tests, the_deepest_values_are_compared, ORDER_EXACT, ORDER_ANY_DEEP + 1);
    ADD_TABLE_TEST(tests, crowds_are_paired, crowds);
}
