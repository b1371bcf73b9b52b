#include "base/terminal.h"
#include "support/unit.h"

static const char *const quotings[][2] = {
    {"problems/a-b/c_1.py", "problems/a-b/c_1.py"},
    {"", "''"},
    {"p#1", "'p#1'"},
    {"it's $HOME", "'it'\\''s $HOME'"},
    {"합계", "'합계'"},
    {"a\nb\x1b'", "$'a\\012b\\033\\047'"},
    {"\xff", "$'\\377'"},
};

START_TEST(words_are_quoted_for_a_shell) {
    Strings words = {0};
    STRINGS_ADD(arena, &words, "judge", quotings[_i][0]);
    ck_assert_str_eq(shell_join(arena, &words), string_printf(arena, "judge %s", quotings[_i][1]));
}
END_TEST

START_TEST(wide_characters_take_two_columns) {
    ASSERT_TEXT(terminal_fit_head(text_of("a한글b"), 4), "a한");
    ASSERT_TEXT(terminal_fit_tail(text_of("a한글b"), 4), "글b");
    Buffer cell = {.arena = arena};
    terminal_add_padded(&(Terminal){.has_color = true}, &cell, STYLE_BOLD, "한", 3);
    ck_assert_str_eq(buffer_string(&cell), "\x1b[1m한\x1b[0m ");
}
END_TEST

static const char *prose(bool is_live, const char *words) {
    Buffer text = {.arena = arena};
    terminal_add_prose(&(Terminal){.is_live = is_live, .width = 26}, &text, text_of(words), 2);
    return buffer_string(&text);
}

START_TEST(prose_is_broken_only_on_a_screen) {
    const char *words = "one two three four five six seven\n  eight";
    ck_assert_str_eq(prose(true, words), "one two three four five\n  six seven\n    eight\n");
    ck_assert_str_eq(prose(false, words), "one two three four five six seven\n    eight\n");
}
END_TEST

START_TEST(a_name_stays_on_one_line) {
    ck_assert_str_eq(printable_line(arena, "a\n\tb\x1b"), "a\\n\\tb\\x1b");
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, words_are_quoted_for_a_shell, quotings);
    tcase_add_test(tests, wide_characters_take_two_columns);
    tcase_add_test(tests, prose_is_broken_only_on_a_screen);
    tcase_add_test(tests, a_name_stays_on_one_line);
}
