#include "base/document.h"

#include "support/unit.h"

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

static const struct {
    Text saved;
    const char *read;
} encodings[] = {
    {BYTES(""), ""},
    {BYTES("\xef\xbb\xbf\xef\xbb\xbfx"), "x"},
    {BYTES("\xff\xfex\0\xe9\0"), "xé"},
    {BYTES("\xfe\xff\xd8\x3d\xde\x00"), "😀"},
    {BYTES("[\0]\0"), "[]"},
    {BYTES("\0[\0]"), "[]"},
    {BYTES("\xff\xfe"), ""},
    {BYTES("\xe9\r\n"), "\xe9\r\n"},
};

START_TEST(a_document_is_utf8) {
    Text text = document_of(arena, "f", encodings[_i].saved).text;
    ck_assert_str_eq(text.data, encodings[_i].read);
    ck_assert_uint_eq(text.size, strlen(encodings[_i].read));
}
END_TEST

static const char *describe_at(const char *content, const char *marked) {
    Document document = document_of(arena, "f", text_of(content));
    Text span = {text_find(document.text, marked), strlen(marked)};
    Error error = {.arena = arena};
    ck_assert(!error_at(&error, &document, span, "no %d", 7));
    return error_describe(arena, &error);
}

static const struct {
    const char *content;
    const char *marked;
    const char *description;
} places[] = {
    {"a\r\n\tb XY c\r\nd", "XY", "f:2:4: error: no 7\n    2 |  b XY c\n      |    ^^"},
    {"한 X", "X", "f:1:3: error: no 7\n    1 | 한 X\n      |    ^"},
    {"\x1b X\nY", "X\nY", "f:1:3: error: no 7\n    1 | \\x1b X\n      |      ^"},
};

START_TEST(the_caret_is_under_the_place) {
    ck_assert_str_eq(describe_at(places[_i].content, places[_i].marked), places[_i].description);
}
END_TEST

START_TEST(a_long_line_is_cut_around_the_place) {
    const char *description = describe_at(string_printf(arena, "%09999dX%09999d", 0, 0), "X");
    ASSERT_CONTAINS(description, "f:1:10000:");
    ASSERT_CONTAINS(description, "| …000");
    ASSERT_CONTAINS(description, "000…\n");
    ck_assert_uint_lt(strlen(description), 300);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_document_is_utf8, encodings);
    ADD_TABLE_TEST(tests, the_caret_is_under_the_place, places);
    tcase_add_test(tests, a_long_line_is_cut_around_the_place);
}
