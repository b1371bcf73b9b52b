/* A window must decide as the whole comparison does, and in the same words. */
#include "compare/piecewise.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/file.h"
#include "support/unit.h"
#include "value/json_check.h"

enum {
    ROUNDS = 150,
    LONG_REPEATS = 3 * PIECE_BYTES,
};

static const Type any = {TYPE_ANY, 0};

static size_t below(unsigned *seed, size_t limit) {
    return (size_t)rand_r(seed) % limit;
}

#define PICK(seed, array) (array)[below(seed, COUNT_OF(array))]

/* It starts past the file's start, as a reply's value does. */
static FilePart in_a_file(Text text) {
    int fd = memfd_create("answer", 0);
    ck_assert(
        content_write(fd, content_of(text_of(string_printf(arena, "=%.*s", TEXT_FORMAT(text))))));
    return (FilePart){fd, 1, text.size};
}

static Text around(const char *start, const char *repeated, size_t count, const char *end) {
    Buffer text = {.arena = arena};
    buffer_add_string(&text, start);
    for (size_t i = 0; i < count; i++) {
        buffer_add_string(&text, repeated);
    }
    buffer_add_string(&text, end);
    return (Text){buffer_string(&text), text.size};
}

static void assert_same(const Ruling *ruling, bool is_match, const Difference *whole, Text actual) {
    ck_assert_int_eq(ruling->is_match, is_match);
    if (!is_match) {
        ck_assert_str_eq(ruling->difference.message, whole->message);
        Text shown = text_head(text_skip(ruling->actual, ruling->difference.actual_at), 100);
        ck_assert(text_equal(shown, text_head(text_skip(actual, whole->actual_at), 100)));
    }
}

static void assert_texts_ruled_alike(const Comparison *comparison, Text expected, Text actual) {
    Difference whole;
    Ruling ruling;
    FilePart part = in_a_file(actual);
    bool is_match = texts_match(arena, comparison, expected, actual, &whole);
    ck_assert(texts_rule(arena, comparison, content_of(expected), part, &ruling));
    assert_same(&ruling, is_match, &whole, actual);
    fd_close(&part.fd);
}

/* Whether the window could tell. */
static bool values_ruled_alike(const Comparison *comparison, Type type, Text expected,
                               Text actual) {
    Difference whole;
    Ruling ruling;
    Text value;
    FilePart part = in_a_file(actual);
    bool is_ruled = values_rule(arena, comparison, type, expected, part, &ruling);
    fd_close(&part.fd);
    if (is_ruled && json_check_answer(actual, &value, &(Error){.arena = arena})) {
        bool is_match = values_match(arena, comparison, type, expected, value, &whole);
        assert_same(&ruling, is_match, &whole, text_between(value.data, text_end(actual)));
    } else if (is_ruled) {
        ck_assert(!ruling.is_match);
    }
    return is_ruled;
}

static const char *random_words(unsigned *seed) {
    static const char *const parts[] = {"1", "1", "1.0", "é", "É", " ", " ", "\n", "\n", "\r\n"};
    Buffer words = {.arena = arena};
    for (size_t count = below(seed, 5); count; count--) {
        buffer_add_string(&words, PICK(seed, parts));
    }
    return buffer_string(&words);
}

/* The texts end, and so may differ, close to the edge of a window. */
START_TEST(texts_are_ruled_as_when_whole) {
    static const char *const fillers[][2] = {
        {"12 4567\n", "12 4567\n"}, {"12 4567\n", "12 4567 \r\n"}, {"éé4 567", "éé4 567"},
        {"éé4567", "éé4567"},       {"       \n", "       \n"},    {"1.00000\n", "1\n"},
    };
    unsigned seed = (unsigned)_i;
    Comparison comparison = {
        .whitespace = (Whitespace)below(&seed, 3),
        .ignore_case = below(&seed, 2),
        .has_tolerance = below(&seed, 2),
    };
    const char *const *filler = PICK(&seed, fillers);
    size_t count = below(&seed, 4) * PIECE_BYTES / strlen(filler[0]);
    const char *start = random_words(&seed);
    const char *end = random_words(&seed);
    Text expected = around(start, filler[0], count, end);
    const char *other_start = below(&seed, 6) ? start : random_words(&seed);
    const char *other_end = below(&seed, 2) ? end : random_words(&seed);
    size_t other_count = below(&seed, 6) ? count : below(&seed, 2 * count + 1);
    assert_texts_ruled_alike(&comparison, expected,
                             around(other_start, filler[1], other_count, other_end));
}
END_TEST

START_TEST(a_word_after_a_long_gap_still_counts) {
    Text late = around("5", " ", LONG_REPEATS, "6");
    assert_texts_ruled_alike(&(Comparison){0}, text_of("5"), late);
    assert_texts_ruled_alike(&(Comparison){0}, late, text_of("5"));
}
END_TEST

START_TEST(lines_in_another_order_need_the_whole_text) {
    Comparison comparison = {.order = ORDER_ANY};
    Content expected = content_of(text_of("a\nb\n"));
    Ruling ruling;
    ck_assert(!texts_rule(arena, &comparison, expected, in_a_file(text_of("b\na\n")), &ruling));
    ck_assert(texts_rule(arena, &comparison, expected, in_a_file(text_of("a\nb")), &ruling));
    ck_assert(ruling.is_match);
}
END_TEST

START_TEST(an_answer_that_was_cut_short_is_not_ruled_on) {
    FilePart part = in_a_file(text_of("5"));
    part.size++;
    Ruling ruling;
    ck_assert(!texts_rule(arena, &(Comparison){0}, content_of(text_of("5")), part, &ruling));
    ck_assert(!values_rule(arena, &(Comparison){0}, any, text_of("5"), part, &ruling));
}
END_TEST

/* How two long arrays end. */
static const struct {
    const char *expected;
    const char *actual;
    bool is_ruled;
    Order order;
} endings[] = {
    {"1]", "1]\n", true, ORDER_EXACT},
    {"1]", "12]", true, ORDER_EXACT},
    {"1]", "1.0]", true, ORDER_EXACT},
    {"0.5]", "0.5000001]", true, ORDER_EXACT},
    {"1]", "1.0000001]", true, ORDER_EXACT},
    {"1]", "\"1\"]", true, ORDER_EXACT},
    {"1]", "[1]]", true, ORDER_EXACT},
    {"1, 2]", "1]", true, ORDER_EXACT},
    {"1]", "1,[2,3],\"],\",{\"a\":4,\"b\":5}]", true, ORDER_EXACT},
    {"[]]", "[1,2]]", true, ORDER_EXACT},
    {"[1]]", "[]]", true, ORDER_EXACT},
    {"\"\\u00e9 \"]", "\"é \"]", true, ORDER_EXACT},
    {"\"a b\"]", "\"ab\"]", true, ORDER_EXACT},
    {"NaN]", "NaN]", true, ORDER_EXACT},
    {"{\"a\": 1}]", "{\"a\":1}]", true, ORDER_EXACT},
    {"{\"a\": 1}, 2]", "{\"a\":1},3]", true, ORDER_EXACT},
    {"{\"a\": 1, \"b\": 2}]", "{\"b\":2,\"a\":1}]", false, ORDER_EXACT},
    {"1, 2]", "1,2]", true, ORDER_ANY},
    {"1, 2]", "2,1]", false, ORDER_ANY},
    {"1, 2]", "1 2]", false, ORDER_EXACT},
    {"1]", "01]", false, ORDER_EXACT},
    {"true]", "tr ue]", false, ORDER_EXACT},
    {"1]", "1,]", false, ORDER_EXACT},
    {"1]", "1", false, ORDER_EXACT},
    {"1]", "1] 2", false, ORDER_EXACT},
};

START_TEST(values_are_ruled_as_when_whole) {
    Comparison comparison = {.order = endings[_i].order};
    Text expected = around("[", "[10, 2], ", PIECE_BYTES / 3, endings[_i].expected);
    Text actual = around("[", "[10,2],", PIECE_BYTES / 3, endings[_i].actual);
    ck_assert_int_eq(values_ruled_alike(&comparison, any, expected, actual), endings[_i].is_ruled);
}
END_TEST

START_TEST(a_long_string_passes_in_the_same_spelling) {
    Text string = around("\"", "a\\\"", LONG_REPEATS, "\"");
    Text other = around("\"", "a\\\"", LONG_REPEATS, "b\"");
    ck_assert(values_ruled_alike(&(Comparison){0}, any, string, string));
    ck_assert(!values_ruled_alike(&(Comparison){0}, any, string, other));
}
END_TEST

START_TEST(a_tree_in_another_spelling_needs_the_whole_value) {
    Type tree = {TYPE_TREE, 0};
    ck_assert(!values_ruled_alike(&(Comparison){0}, tree, text_of("[1]"), text_of("[1,null]")));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, texts_are_ruled_as_when_whole, 0, ROUNDS);
    tcase_add_test(tests, a_word_after_a_long_gap_still_counts);
    tcase_add_test(tests, lines_in_another_order_need_the_whole_text);
    tcase_add_test(tests, an_answer_that_was_cut_short_is_not_ruled_on);
    ADD_TABLE_TEST(tests, values_are_ruled_as_when_whole, endings);
    tcase_add_test(tests, a_long_string_passes_in_the_same_spelling);
    tcase_add_test(tests, a_tree_in_another_spelling_needs_the_whole_value);
}
