#include "base/unicode.h"

#include "support/unit.h"

START_TEST(every_character_survives_encoding) {
    Buffer buffer = {.arena = arena};
    for (uint32_t character = 0; character <= 0x10ffff; character++) {
        buffer.size = 0;
        utf8_add(&buffer, character);
        Text rest = buffer_text(&buffer);
        bool is_surrogate = is_high_surrogate(character) || is_low_surrogate(character);
        int32_t taken = utf8_take(&rest);
        if (taken != (is_surrogate ? INVALID_CHARACTER : (int32_t)character)) {
            ck_abort_msg("U+%04X came back as %d", character, taken);
        }
    }
}
END_TEST

static const struct {
    const char *text;
    const char *printable;
} printables[] = {
    {"é한😀\t\n", "é한😀\t\n"},
    {"\x1b[2J\r\x7f", "\\x1b[2J\\r\\x7f"},
    {"\xc0\x80", "\\xc0\\x80"},
    {"\xe2\x82", "\\xe2\\x82"},
    {"\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80"},
    {"\xc2\x9b\xef\xbb\xbf", "\\u009b\\ufeff"},
};

START_TEST(what_could_steer_a_terminal_is_spelled_out) {
    ck_assert_str_eq(text_printable(arena, text_of(printables[_i].text)), printables[_i].printable);
}
END_TEST

static const struct {
    size_t size;
    const char *head;
    const char *tail;
} cuts[] = {
    {0, "", ""},     {1, "a", ""},      {3, "a", ""},
    {4, "a한", "😀"}, {7, "a한", "한😀"}, {9, "a한😀", "a한😀"},
};

START_TEST(a_cut_splits_no_character) {
    ASSERT_TEXT(utf8_head(text_of("a한😀"), cuts[_i].size), cuts[_i].head);
    ASSERT_TEXT(utf8_tail(text_of("a한😀"), cuts[_i].size), cuts[_i].tail);
}
END_TEST

START_TEST(width_is_not_length) {
    Text text = text_of("e\u0301한\xff");
    ck_assert_uint_eq(utf8_length(text), 4);
    ck_assert_uint_eq(utf8_width(text_of("e\u0301")), 1);
    ck_assert_uint_eq(utf8_width(text_of("한😀")), 4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_character_survives_encoding);
    ADD_TABLE_TEST(tests, what_could_steer_a_terminal_is_spelled_out, printables);
    ADD_TABLE_TEST(tests, a_cut_splits_no_character, cuts);
    tcase_add_test(tests, width_is_not_length);
}
