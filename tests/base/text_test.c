#include "base/text.h"

#include "base/buffer.h"
#include "support/unit.h"

static const struct {
    const char *text;
    const char *pieces;
} splits[] = {
    {"", ""}, {"a", "<a>"}, {"a,b", "<a><b>"}, {"a,", "<a>"}, {",a,,b", "<><a><><b>"},
};

START_TEST(splitting_keeps_empty_pieces_but_the_last) {
    Buffer pieces = {.arena = arena};
    Text rest = text_of(splits[_i].text);
    for (Text piece; text_split(&rest, ',', &piece);) {
        buffer_printf(&pieces, "<%.*s>", TEXT_FORMAT(piece));
    }
    ck_assert_str_eq(buffer_string(&pieces), splits[_i].pieces);
}
END_TEST

static const struct {
    const char *text;
    const char *old;
    const char *replacement;
    const char *result;
} replacements[] = {
    {"", "a", "b", ""},
    {"aaa", "aa", "b", "ba"},
    {"a-a", "a", "aa", "aa-aa"},
    {"{id}/{id}", "{id}", "", "/"},
};

START_TEST(replacing_goes_left_to_right_once) {
    Text text = text_of(replacements[_i].text);
    ck_assert_str_eq(text_replace(arena, text, replacements[_i].old, replacements[_i].replacement),
                     replacements[_i].result);
}
END_TEST

START_TEST(sizes_past_the_end_count_as_the_end) {
    Text text = text_of("abc");
    ASSERT_TEXT(text_head(text, 9), "abc");
    ASSERT_TEXT(text_skip(text, 9), "");
    ASSERT_TEXT(text_skip((Text){0}, 1), "");
    ASSERT_TEXT(text_trim(text_of(" \t\r\na b\f\v")), "a b");
    ck_assert(!text_starts_with(text, "abcd"));
    ck_assert(!text_ends_with(text, "zabc"));
    ck_assert(text_ends_with(text, "bc"));
}
END_TEST

START_TEST(a_nul_is_an_ordinary_byte) {
    Text text = {"a\0b", 3};
    ck_assert(!text_is(text, "a"));
    ck_assert(!text_is_any_case(text, "A"));
    ck_assert(!text_equal(text, (Text){"a\0c", 3}));
    ck_assert_ptr_eq(text_find(text, "b"), text.data + 2);
    ck_assert_mem_eq(text_copy(arena, text), "a\0b", 4);
}
END_TEST

START_TEST(a_buffer_grows) {
    Buffer buffer = {.arena = arena};
    ASSERT_TEXT(buffer_text(&buffer), "");
    for (int i = 0; i < 1000; i++) {
        buffer_printf(&buffer, "%03d", i);
    }
    buffer_add_repeated(&buffer, '-', 5000);
    buffer_add_char(&buffer, '!');
    ck_assert_uint_eq(strlen(buffer_string(&buffer)), 8001);
    ASSERT_TEXT(text_head(text_skip(buffer_text(&buffer), 2994), 8), "998999--");
}
END_TEST

/* A text, then what is before its first "::" and what follows that. */
static const char *const cuts[][3] = {
    {"a::b::c", "a", "b::c"},
    {"a:b", "a:b", ""},
    {"::", "", ""},
    {"", "", ""},
};

START_TEST(a_text_is_cut_at_the_first_mark) {
    ASSERT_TEXT(text_until(text_of(cuts[_i][0]), "::"), cuts[_i][1]);
    ASSERT_TEXT(text_past(text_of(cuts[_i][0]), "::"), cuts[_i][2]);
}
END_TEST

START_TEST(a_word_ends_at_a_symbol_or_with_the_text) {
    ASSERT_TEXT(text_leading_word(text_of("max_2(a)")), "max_2");
    ASSERT_TEXT(text_leading_word(text_of(" a")), "");
    ASSERT_TEXT(text_leading_word((Text){"abc", 2}), "ab");
}
END_TEST

START_TEST(only_a_whole_word_is_one_of_a_list) {
    ck_assert(text_is_one_of(text_of("max"), "sum min max"));
    ck_assert(!text_is_one_of(text_of("mi"), "sum min max"));
    ck_assert(!text_is_one_of(text_of(""), "sum min max"));
}
END_TEST

START_TEST(parts_are_found_and_inserted) {
    Text text = text_of("a(b)(c");
    ASSERT_TEXT(text_inside(text, "(", ")"), "b");
    ASSERT_TEXT(text_inside(text, ")(", ")"), "c");
    ASSERT_TEXT(text_inside(text, "[", ")"), "");
    ASSERT_TEXT(text_from(text, text_find_last(text, "(")), "(c");
    ck_assert_ptr_null(text_find_last(text, "["));
    ck_assert(text_has_any(text, (const char *[]){"x", ")(", NULL}));
    ck_assert(!text_has_any(text, (const char *[]){"x", NULL}) && !text_has_any(text, NULL));
    ASSERT_TEXT(text_insert(arena, text, 1, "--"), "a--(b)(c");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, parts_are_found_and_inserted);
    tcase_add_test(tests, only_a_whole_word_is_one_of_a_list);
    ADD_TABLE_TEST(tests, a_text_is_cut_at_the_first_mark, cuts);
    tcase_add_test(tests, a_word_ends_at_a_symbol_or_with_the_text);
    ADD_TABLE_TEST(tests, splitting_keeps_empty_pieces_but_the_last, splits);
    ADD_TABLE_TEST(tests, replacing_goes_left_to_right_once, replacements);
    tcase_add_test(tests, sizes_past_the_end_count_as_the_end);
    tcase_add_test(tests, a_nul_is_an_ordinary_byte);
    tcase_add_test(tests, a_buffer_grows);
}
