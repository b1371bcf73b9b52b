#include "value/json.h"

#include "support/unit.h"

static const struct {
    const char *container;
    size_t count;
    const char *compact;
} containers[] = {
    {"[ ]", 0, "[]"},
    {"[1 ,\n-2e3,null]", 3, "[1,-2e3,null]"},
    {"[[1, 2], {\"a\": []}]", 2, "[[1,2],{\"a\":[]}]"},
    {"[\"] ,\\\"\", \"\\\\\"]", 2, "[\"] ,\\\"\",\"\\\\\"]"},
    {"{\"a b\" : 1, \"\": {}}", 2, "{\"a b\":1,\"\":{}}"},
};

START_TEST(a_container_comes_apart) {
    Text container = text_of(containers[_i].container);
    ck_assert_uint_eq(json_count(container), containers[_i].count);
    Buffer compact = {.arena = arena};
    json_add_compact(&compact, container);
    ck_assert_str_eq(buffer_string(&compact), containers[_i].compact);
}
END_TEST

START_TEST(members_are_exact_spans) {
    Text rest = json_inside(text_of("{\"a\": [1, 2], \"b\":5000000000000001}"));
    Text key;
    Text value;
    ck_assert(json_take_member(&rest, &key, &value));
    ASSERT_TEXT(key, "\"a\"");
    ASSERT_TEXT(json_items(arena, value).items[1], "2");
    ck_assert(json_take_member(&rest, &key, &value));
    ASSERT_TEXT(value, "5000000000000001");
    ck_assert(!json_take_member(&rest, &key, &value));
}
END_TEST

static const struct {
    const char *string;
    const char *characters;
} strings[] = {
    {"\"\"", ""},
    {"\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"", "\"\\/\b\f\n\r\t"},
    {"\"\\u00E9é\"", "éé"},
    {"\"\\ud83d\\ude00\"", "😀"},
    {"\"\\ud83d\\u0041\"", "\xed\xa0\xbd\x41"},
    {"\"\\ud83d\"", "\xed\xa0\xbd"},
};

START_TEST(escapes_are_decoded) {
    ASSERT_TEXT(json_decode_string(arena, text_of(strings[_i].string)), strings[_i].characters);
}
END_TEST

START_TEST(every_byte_survives_being_a_string) {
    Buffer bytes = {.arena = arena};
    for (int byte = 0; byte < 256; byte++) {
        buffer_add_char(&bytes, (char)byte);
    }
    Buffer string = {.arena = arena};
    json_add_string(&string, buffer_text(&bytes));
    ck_assert(text_equal(json_decode_string(arena, buffer_text(&string)), buffer_text(&bytes)));
    ASSERT_CONTAINS(buffer_string(&string), "\"\\u0000\\u0001");
}
END_TEST

static const struct {
    const char *value;
    const char *description;
} descriptions[] = {
    {"null", "null"},
    {"false", "the boolean false"},
    {"\"3\"", "the string \"3\""},
    {"[1]", "an array"},
    {"12345678901234567890123456789012345678901",
     "the number 1234567890123456789012345678901234567890…"},
};

START_TEST(a_value_is_described_with_its_kind) {
    ck_assert_str_eq(json_describe(arena, text_of(descriptions[_i].value)),
                     descriptions[_i].description);
}
END_TEST

START_TEST(an_object_gives_its_values_for_an_array) {
    Texts values = json_items(arena, text_of("{\"a\": [1, 2], \"b\": \"c\"}"));
    ASSERT_TEXT(json_array_of(arena, &values), "[[1, 2],\"c\"]");
    ASSERT_TEXT(json_array_of(arena, &(Texts){0}), "[]");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_object_gives_its_values_for_an_array);
    ADD_TABLE_TEST(tests, a_container_comes_apart, containers);
    tcase_add_test(tests, members_are_exact_spans);
    ADD_TABLE_TEST(tests, escapes_are_decoded, strings);
    tcase_add_test(tests, every_byte_survives_being_a_string);
    ADD_TABLE_TEST(tests, a_value_is_described_with_its_kind, descriptions);
}
