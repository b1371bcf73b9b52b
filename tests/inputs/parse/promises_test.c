#include "inputs/parse/promises.h"

#include "inputs/parsed.h"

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
    {"a[i] > 0", "## Constraints\n- a[i] > 0\n\nNeighbours differ.", "Neighbours differ."},
    {"a[i] > 0", "## Constraints\n- a[i] > 0\n## Hint\nIt zigzags.", "It zigzags."},
    {"a[i] > 0", "## Constraints\n- a[i] > 0\n- It zigzags.", "It zigzags."},
    {"a[i] > 0", "## Constraints\n- Each value is above zero.\n\n---\n", ""},
    {"a[i] > 0", "## Constraints\n- a[i] > 0\n\n**Follow-up:** Be quick.\n\nUse no memory.", ""},
    {"a[i] > 0", "## Constraints\n- a[i] > 0\n## Example\nIt zigzags.", ""},
    {"a[i] > 0", "## 제한사항\n- a[i] > 0\n\n값은 다릅니다.\n## 입출력 예\n하나", "값은 다릅니다."},
    {"", "Note: no two are the same.", "Note: no two are the same."},
    {"0 <= a[i] <= 9", "Given n values in the range [0, n], return one.",
     "Given n values in the range [0, n], return one."},
    {"0 <= a[i] <= 9", "`a` has values from 1 to 9.", "`a` has values from 1 to 9."},
    {"0 <= a[i] <= 9", "`a` has values between 0 and 9.", ""},
    {"", "Given `a`, count its values in the range [1, 5].", ""},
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
