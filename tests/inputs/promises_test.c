#include "inputs/promises.h"

#include "parsed.h"

static const struct {
    const char *lines;
    const char *statement;
    const char *promises;
} statements[] = {
    {"", "Given `a`, return its sum.", ""},
    {"", "Given a **sorted** `a`, return its sum.", "Given a sorted `a`, return its sum."},
    {"a is sorted in ascending order", "Given a sorted `a`, return its sum.", ""},
    {"", "Given `a`, return its distinct values, sorted.", ""},
    {"", "Add `a` up. You may\nassume that it has a peak. Be quick.",
     "You may assume that it has a peak"},
    {"a is sorted in ascending order", "`a` was sorted and then rotated.",
     "`a` was sorted and then rotated."},
    {"", "# Sum\n\n## Example 1\n\nThe given `a` is sorted.\n\n## Notes\n\n- A sum is guaranteed.",
     "A sum is guaranteed."},
    {"", "You are given `a` with these properties:", "You are given `a` with these properties:"},
    {"", "What if the given `a` is sorted?", ""},
    {"", "", ""},
};

START_TEST(it_finds_the_promises_that_no_rule_keeps) {
    const char *lines = statements[_i].lines;
    Strings found = promises_in_prose(arena, parse("f(a: int[])", lines), split(lines),
                                      text_of(statements[_i].statement));
    ck_assert_str_eq(strings_join(arena, &found, " | "), statements[_i].promises);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, it_finds_the_promises_that_no_rule_keeps, statements);
}
