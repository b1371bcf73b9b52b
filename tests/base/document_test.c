#include "base/document.h"

#include "base/encoding.h"
#include "support/unit.h"

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

static const struct {
    Text saved;
    const char *named;
    const char *read; /* the text, or the place of the fault */
} encodings[] = {
    {BYTES(""), NULL, ""},
    {BYTES("\xef\xbb\xbf\xef\xbb\xbfx"), NULL, "x"},
    {BYTES("\xff\xfex\0\xe9\0"), NULL, "xé"},
    {BYTES("\xfe\xff\xd8\x3d\xde\x00"), "cp1252", "😀"},
    {BYTES("\xff\xfe"), NULL, ""},
    {BYTES("é"), "cp1252", "é"},
    {BYTES("\xe9\r\n"), "cp1252", "é\r\n"},
    {BYTES("\xe9"), "cp1251", "й"},
    {BYTES("\xe0"), "cp1255", "א"},
    {BYTES("\x95\x5c\\n"), "Shift_JIS", "表\\n"},
    {BYTES("[\0]\0"), "utf-16le", "[]"},
    {BYTES("\xff\xfe\0\0x\0\0\0"), "utf-32", "x"},
    {BYTES("[\0]\0"), NULL, "f:1:2"},
    {BYTES("a long first line\né\xe9"), NULL, "f:2:2"},
    {BYTES("a long\0first line"), "cp1252", "f:1:7"},
    {BYTES("\xb0\xa1\n\xb0"), "cp949", "f:2:1"},
    {BYTES("\xef\xbb\xbfx\xe9"), "cp1252", "f:1:2"},
    {BYTES("\xff\xfex\0\x3d\xd8y\0"), "cp1252", "f:1:2"},
};

START_TEST(a_document_is_decoded_or_refused) {
    Document document;
    Error error = {.arena = arena};
    encoding_set(ENCODING_OF_FLAG, encodings[_i].named);
    bool is_read = document_decode(arena, "f", encodings[_i].saved, &document, &error);
    encoding_set(ENCODING_OF_FLAG, NULL);
    ASSERT_TEXT(is_read ? document.text : text_of(error.place), encodings[_i].read);
}
END_TEST

START_TEST(a_long_text_is_converted_whole) {
    Buffer bytes = {.arena = arena};
    buffer_add_repeated(&bytes, '\x80', 100000);
    DecodedText decoded = encoding_decode(arena, buffer_text(&bytes), "cp1252");
    ck_assert(decoded.is_whole);
    ck_assert_str_eq(text_replace(arena, decoded.text, "€", "\x80"), buffer_string(&bytes));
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
    ADD_TABLE_TEST(tests, a_document_is_decoded_or_refused, encodings);
    tcase_add_test(tests, a_long_text_is_converted_whole);
    ADD_TABLE_TEST(tests, the_caret_is_under_the_place, places);
    tcase_add_test(tests, a_long_line_is_cut_around_the_place);
}
