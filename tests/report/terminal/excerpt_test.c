#include <string.h>

#include "base/unicode.h"
#include "report/terminal/excerpt.h"
#include "support/unit.h"

enum {
    WIDTH = 20
};

/* A "|" in the text marks the focus. */
static Excerpt excerpt_of(const char *marked) {
    return (Excerpt){text_replace(arena, text_of(marked), "|", ""), strcspn(marked, "|")};
}

static const char *draw(ShownLines lines) {
    Buffer drawing = {.arena = arena};
    FOR_EACH(line, &lines) {
        buffer_printf(&drawing, "%s\n", line->text);
        if (line->has_caret) {
            buffer_printf(&drawing, "%*s^\n", (int)line->caret, "");
        }
    }
    return buffer_string(&drawing);
}

static const char *const values[][2] = {
    {"|12", "12\n"},
    {"[1,|2]", "[1,2]\n   ^\n"},
    {"\"한|글\"", "\"한글\"\n   ^\n"},
    {"[1,|2,3,4,5,6,7,8,9,10,11]", "[1,2,3,4,5,6,7,8,9,…\n   ^\n"},
    {"[1,2,3,4,5,6,7,8,9,10,|11]", "…4,5,6,7,8,9,10,11]\n                ^\n"},
    {"[1,2,3,4,5,6,7,8,|9,10,11,12,13,14]", "…,5,6,7,8,9,10,11,1…\n          ^\n"},
};

START_TEST(a_value_is_cut_around_its_focus) {
    ck_assert_str_eq(draw(excerpt_show_value(arena, excerpt_of(values[_i][0]), WIDTH)),
                     values[_i][1]);
}
END_TEST

static const char *const differences[][2] = {
    {"4| 5\n", "4·5↵\n ^\n"},
    {"a b\nc|\td\ne f\n", "a b\nc→d↵\n ^\ne f\n"},
    {"|\n7\n", "↵\n^\n7\n"},
    {"7|", "7\n ^\n"},
    {"7\n|", "7\n(no more lines)\n"},
    {"|", "(nothing)\n"},
    {"1\n2\n3\n4\n|5\n6\n7\n8\n9\n", "…\n3\n4\n5↵\n^\n6\n7\n…\n"},
};

START_TEST(the_differing_line_shows_its_whitespace) {
    ck_assert_str_eq(draw(excerpt_show_difference(arena, excerpt_of(differences[_i][0]), WIDTH)),
                     differences[_i][1]);
}
END_TEST

START_TEST(a_long_text_keeps_both_ends) {
    ck_assert_str_eq(draw(excerpt_show_text(arena, "1\n2\n3\n4\n5\n6\n", WIDTH, 5)),
                     "1\n2\n…\n5\n6\n");
}
END_TEST

/* For every focus, at widths around the length of the value. */
START_TEST(the_caret_is_under_the_focus) {
    for (size_t width = WIDTH; width < 70; width++) {
        for (size_t focus = 1; focus < 60; focus++) {
            Buffer value = {.arena = arena};
            buffer_add_repeated(&value, 'a', 60);
            value.data[focus] = 'X';
            Excerpt excerpt = {buffer_string(&value), focus};
            ShownLine line = excerpt_show_value(arena, excerpt, width).items[0];
            ck_assert_uint_le(utf8_width(text_of(line.text)), width);
            ck_assert_int_eq(*text_end(terminal_fit_head(text_of(line.text), line.caret)), 'X');
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_value_is_cut_around_its_focus, values);
    ADD_TABLE_TEST(tests, the_differing_line_shows_its_whitespace, differences);
    tcase_add_test(tests, a_long_text_keeps_both_ends);
    tcase_add_test(tests, the_caret_is_under_the_focus);
}
