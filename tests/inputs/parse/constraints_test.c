#include "inputs/parsed.h"
#include "inputs/validate/coverage.h"

#define CACHE "Cache(room: int) | get(key: int) -> int | put(key: int, value: int)"

/* Each form, with an input that just obeys it and one that just breaks it. */
static const struct {
    const char *signature;
    const char *lines;
    const char *legal;
    const char *illegal;
} forms[] = {
    {"f(n: int)", "1 ≤ n ≤ 2 × 10⁴.", "[20000]", "[20001]"},
    {"f(n: int)", "`0 <= n < 1e9`", "[999999999]", "[1000000000]"},
    {"f(n: int)", "1,000 >= n > 0", "[1000]", "[1001]"},
    {"f(n: int)", "n is in the range [1,100]", "[100]", "[101]"},
    {"f(n: int)", "n is between 1 and 1,500, inclusive.", "[1500]", "[1501]"},
    {"f(n: int)", "$1 \\le n \\le 5 \\times 10^{3}$", "[5000]", "[5001]"},
    {"f(n: long)", "-2^31 <= n <= 2^31 - 1", "[-2147483648]", "[2147483648]"},
    {"f(n: long)", "n <= 10**18 - 1", "[999999999999999999]", "[1000000000000000000]"},
    {"f(n: int)", "n ≠ 0", "[-1]", "[0]"},
    {"f(n: int)", "|n| <= 5", "[-5]", "[-6]"},
    {"f(n: int)", "n is odd", "[-3]", "[4]"},
    {"f(n: int)", "n is a positive integer", "[1]", "[0]"},
    {"f(x: double)", "0.1 < x <= 2.5", "[2.5]", "[0.1]"},
    {"f(a: int, b: int)", "1 <= a <= 9, 20 <= b <= 30", "[9,20]", "[9,19]"},
    {"f(a: int, b: int)", "1 <= a, b <= 9", "[9,1]", "[10,1]"},
    {"f(a: int[], l: int, r: int)", "0 <= l <= r < n | n == a.length", "[[5,5],1,1]", "[[5],0,1]"},
    {"f(a: int[], k: int)", "k <= min(3, len(a))", "[[1,1],2]", "[[1,1],3]"},
    {"f(a: int[], k: int)", "k <= sum(a)", "[[1,4],5]", "[[1,4],6]"},
    {"f(a: int[], k: int)", "k is in a", "[[1,4],4]", "[[1,4],2]"},
    {"f(a: int[])", "a.length == 2n | 1 <= n <= 2", "[[1,2,3,4]]", "[[1,2,3]]"},
    {"f(a: int[])", "n == a.length + 1 | a[i] < n", "[[2,2]]", "[[3,2]]"},
    {"f(a: int[])", "0 <= a[i] <= i", "[[0,1,2]]", "[[0,2,2]]"},
    {"f(a: int[])", "a[i] is -1, 0, or 7.", "[[-1,7]]", "[[1]]"},
    {"f(a: int[])", "a[i] is a digit 1-9", "[[1,9]]", "[[0]]"},
    {"f(a: int[])", "a[i] is 0-4 or 2^3-1", "[[0,4,7]]", "[[5]]"},
    {"f(a: int[])", "All the values of a are distinct.", "[[3,1,2]]", "[[3,1,3]]"},
    {"f(a: int[])", "a is sorted in non-decreasing order.", "[[1,1,2]]", "[[1,2,1]]"},
    {"f(a: int[])", "a is strictly decreasing", "[[2,1]]", "[[2,2]]"},
    {"f(a: int[])", "a[i] < a[i + 1]", "[[1,2]]", "[[2,2]]"},
    {"f(a: int[])", "n == a.length | a is a permutation of the integers from 1 to n", "[[2,1]]",
     "[[2,3]]"},
    {"f(a: int[], b: int[])", "a[i] <= b[i]", "[[1,5],[1,5]]", "[[1,5],[5,1]]"},
    {"f(a: int[], b: int[])", "a and b have the same length", "[[1],[2]]", "[[1],[]]"},
    {"f(g: int[][])", "m == g.length | n == g[i].length | m * n <= 4", "[[[1,1],[1,1]]]",
     "[[[1,1],[1]]]"},
    {"f(g: int[][])", "g[0].length <= 2", "[[[1,1],[1,1]]]", "[[[1,1],[1,1,1]]]"},
    {"f(g: int[][])", "g[0].length == 1 | g[i].length <= 2", "[[[1],[1,1]]]", "[[[1,1]]]"},
    {"f(g: int[][])", "All the values of g[i] are unique | g[i].length <= 5", "[[[1,2],[1]]]",
     "[[[1],[2,2]]]"},
    {"f(g: int[][])", "g[i].length == i + 1", "[[[1],[1,1]]]", "[[[1,1],[1,1]]]"},
    {"f(g: int[][])", "n == g.length | g[i].length == n - i", "[[[1,1],[1]]]", "[[[1],[1]]]"},
    {"f(g: char[][])", "g[i][j] is either '0' or '1'.", "[[[`0`,`1`]]]", "[[[`2`]]]"},
    {"f(e: int[][])", "u_i != v_i | e[i] = [u_i, v_i]", "[[[1,2]]]", "[[[2,2]]]"},
    {"f(e: int[][])", "e[i] = [u_i, v_i] | ui < vi", "[[[1,2]]]", "[[[1,2,3]]]"},
    {"f(e: int[][])", "0 <= start_i < end_i <= 9", "[[[0,9]]]", "[[[9,0]]]"},
    {"f(e: int[][])", "e[i] = [u, v, w] | All pairs (u, v) are unique", "[[[1,2,0],[2,1,0]]]",
     "[[[1,2,0],[1,2,5]]]"},
    {"f(e: int[][])", "e[i].length == 2 | The elements of e are unique", "[[[1,1],[1,2]]]",
     "[[[1,2],[1,2]]]"},
    {"f(edges: int[][])", "There are no repeated edges.", "[[[1,2],[1,3]]]", "[[[1,2],[2,1]]]"},
    {"f(e: int[][])", "e[i] = [x, y] | e is sorted by y in ascending order", "[[[2,1],[1,2]]]",
     "[[[1,2],[2,1]]]"},
    {"f(at: int[])", "0 <= at_row < 3 | at_col > 5", "[[2,6]]", "[[6,2]]"},
    {"f(s: string)", "s consists of lowercase English letters.", "[`az`]", "[`aZ`]"},
    {"f(s: string)", "s contains only digits, spaces and '+'", "[`1 +`]", "[`1-`]"},
    {"f(s: string)", "s consists of the digits '0' and '1'", "[`01`]", "[`2`]"},
    {"f(s: string)", "s consists of letters from 'a' to 'c'", "[`ac`]", "[`d`]"},
    {"f(s: string)", "s consists of digits and has no leading zeros", "[`0`]", "[`01`]"},
    {"f(s: string)", "The words in s are separated by a single space", "[`a b`]", "[`a  b`]"},
    {"f(s: string)", "There is at least one word in s", "[` a `]", "[`  `]"},
    {"f(s: string)", "s is \"on\" or \"off\"", "[`off`]", "[`of`]"},
    {"f(s: string)", "s.length == 2", "[`é\\n`]", "[`é`]"},
    {"f(s: string, t: string)", "s != t", "[`a`,`ab`]", "[`ab`,`ab`]"},
    {"f(w: string[])", "sum(w[i].length) <= 3", "[[`ab`,`c`]]", "[[`ab`,`cd`]]"},
    {"f(w: string[])", "All the strings of w are unique.", "[[`a`,`ab`]]", "[[`ab`,`ab`]]"},
    {"f(t: TreeNode)", "The number of nodes in the tree is in the range [0, 2].", "[[1,null,2]]",
     "[[1,2,3]]"},
    {"f(t: TreeNode)", "t is a valid binary search tree", "[[5,1,9,null,4]]", "[[5,1,9,null,6]]"},
    {"f(t: TreeNode)", "Each node has a unique value.", "[[1,null,2]]", "[[1,null,1]]"},
    {"f(h: ListNode, k: int)", "The number of nodes in the list is n. | k <= n", "[null,0]",
     "[[7],2]"},
    {"f(l: ListNode[])", "The total number of nodes is at most 2", "[[[9],[9]]]", "[[[9],[9,9]]]"},
    {"f(l: ListNode[])", "0 <= Node.val <= 9", "[[[9],[]]]", "[[[],[10]]]"},
    {CACHE, "0 <= key < room", "[[`Cache`,`get`],[[2],[1]]]", "[[`Cache`,`put`],[[2],[2,0]]]"},
    {CACHE, "At most 1 call will be made to get.", "[[`Cache`,`get`,`put`],[[1],[1],[1,1]]]",
     "[[`Cache`,`get`,`get`],[[1],[1],[1]]]"},
    {CACHE, "At most 1 calls will be made to get and put.", "[[`Cache`,`get`],[[1],[1]]]",
     "[[`Cache`,`get`,`put`],[[1],[1],[1,1]]]"},
};

START_TEST(a_form_accepts_and_rejects_at_its_boundary) {
    const Constraints *constraints = parse(forms[_i].signature, forms[_i].lines);
    Violation violation;
    ck_assert_msg(is_legal(constraints, json(forms[_i].legal)), "%s", forms[_i].lines);
    ck_assert(!constraints_check(arena, constraints, json(forms[_i].illegal), &violation));
    ck_assert_msg(violation.line, "%s", violation.message);
}
END_TEST

static const char *const unclear_lines[] = {
    "k is the height of a friendly giraffe",
    "a.length is prime",
    "1 <= k <= 5 unless a is empty",
    "1 <= k <= 5, and k is lucky",
    "1 <= k, m <= 5",
    "a[i] < a[j]",
    "0 <= a <= 5",
    "0 <= s[i] <= 9",
    "s contains 'x'",
    "s consists of lowercase letters and emoji",
    "The words in s are unique",
    "k consists of 6 and 9",
    "1 <= Node.val <= 5",
    "At most 5 calls will be made",
    "k <= 1 / 0",
    "k <= 9^9^9",
    "a[i] + a[j] <= 9",
    "The graph is a tree",
    "a may contain at most a few zeros",
    "a may only contain small values",
    "The answer is unique",
    "pop is never called on an empty stack",
    "((((",
    "'",
    "1 < 2",
    "k is in [0, 5)",
    "s is \"\xcaon\" or \"off\"",
    "k and a[0] are not both zero",
    "The values of a are not all zero",
    "a and s are distinct",
};

START_TEST(a_line_is_understood_in_full_or_not_at_all) {
    Error error = {.arena = arena};
    const Constraints *constraints =
        try_parse("f(a: int[], k: int, s: string)", unclear_lines[_i], &error);
    ck_assert_str_eq(strings_join(arena, &constraints_gaps(constraints)->unread, "|"),
                     unclear_lines[_i]);
    ck_assert(is_legal(constraints, json("[[9,1,1],77,`?`]")));
}
END_TEST

START_TEST(a_huge_line_is_not_understood) {
    Buffer line = {.arena = arena};
    buffer_add_repeated(&line, '(', 1000000);
    const Constraints *constraints =
        try_parse("f(n: int)", buffer_string(&line), &(Error){.arena = arena});
    ck_assert_uint_eq(constraints_gaps(constraints)->unread.count, 1);
}
END_TEST

START_TEST(names_that_keep_doubling_are_not_understood) {
    Buffer lines = {.arena = arena};
    buffer_add_string(&lines, "n0 == a.length");
    for (int i = 0; i < 50; i++) {
        buffer_printf(&lines, " | n%d == n%d + n%d", i + 1, i, i);
    }
    const Constraints *constraints =
        try_parse("f(a: int[])", buffer_string(&lines), &(Error){.arena = arena});
    ck_assert_str_eq(constraints_gaps(constraints)->unread.items[0], "n7 == n6 + n6");
}
END_TEST

static const struct {
    const char *lines;
    const char *cause;
} contradictions[] = {
    {"5 <= k <= 3", "no input of the signature's types obeys the constraint `5 <= k <= 3`"},
    {"k > 10^10", "no input of the signature's types obeys the constraint `k > 10^10`"},
    {"k >= 9 | 0 <= n <= 1 | k < 9", "the constraints `k >= 9` and `k < 9` contradict each other"},
    {"k < n | n <= k", "the constraints `k < n` and `n <= k` contradict each other"},
    {"k == n | k != n", "the constraints `k == n` and `k != n` contradict each other"},
    {"a[i] is 0 or 1 | a[i] > 1", "`a[i] is 0 or 1` and `a[i] > 1` contradict"},
    {"a.length == 3 | a.length is even", "`a.length == 3` and `a.length is even` contradict"},
    {"4 <= k <= a.length | a.length <= 3", "`4 <= k <= a.length` and `a.length <= 3` contradict"},
    {"a.length > 2 | 1 <= a[i] <= 2 | a[i] is unique",
     "`a.length > 2` and `1 <= a[i] <= 2` and `a[i] is unique` contradict"},
};

START_TEST(a_contradiction_names_its_lines) {
    Error error = {.arena = arena};
    ck_assert_ptr_null(try_parse("f(a: int[], k: int, n: int)", contradictions[_i].lines, &error));
    ASSERT_CONTAINS(error.cause, json(contradictions[_i].cause).data);
}
END_TEST

static const struct {
    const char *signature;
    const char *lines;
    const char *input;
    const char *place;
    const char *span;
    const char *message;
} violations[] = {
    {"f(a: int[], b: int[])", "0 <= a[i], b[i] <= 10", "{`b`: [1, 11], `a`: []}", "b[1]", "11",
     "b[1] is 11, which breaks `0 <= a[i], b[i] <= 10`"},
    {"f(a: int[], k: int)", "k <= a.length", "[[4], 2]", "k", "2",
     "k is 2 and a.length is 1, which breaks `k <= a.length`"},
    {"f(a: int[])", "a[i] is unique", "[[4, 5, 4.0]]", "a[2]", "4.0",
     "a[2] is 4 and a[0] is 4, which breaks `a[i] is unique`"},
    {"f(a: int[])", "sum(a) < 9", "[[4, 5]]", "the sum of a[i]", "[4, 5]",
     "the sum of a[i] is 9, which breaks `sum(a) < 9`"},
    {"f(w: string[])", "w[i] consists of digits", "[[`1`, `2x`]]", "w[1][1]", "`2x`",
     "w[1][1] is `x`, which breaks `w[i] consists of digits`"},
    {"f(t: TreeNode)", "Node.val < 9", "[[1, null, 2, 9]]", "t[3]", "9",
     "t[3] is 9, which breaks `Node.val < 9`"},
    {CACHE, "room > key", "[[`Cache`, `get`], [[1], [5]]]", "key", "5",
     "in call 2 (get), key is 5 and room is 1, which breaks `room > key`"},
    {CACHE, "At most 0 calls", "[[`Cache`, `get`], [[1], [5]]]", "call 2 (get)", "`get`",
     "call 2 (get) is one too many, which breaks `At most 0 calls`"},
};

START_TEST(a_violation_has_its_place) {
    const Constraints *constraints = parse(violations[_i].signature, violations[_i].lines);
    Violation violation;
    ck_assert(!constraints_check(arena, constraints, json(violations[_i].input), &violation));
    ck_assert_str_eq(violation.place, violations[_i].place);
    ck_assert_str_eq(violation.line, violations[_i].lines);
    ASSERT_TEXT(violation.span, json(violations[_i].span).data);
    ck_assert_str_eq(violation.message, json(violations[_i].message).data);
}
END_TEST

static const struct {
    const char *lines;
    const char *defaulted;
} defaults[] = {
    {"", "a k"},
    {"0 <= a[i] <= 5 | 1 <= k <= a.length", "a"},
    {"a.length <= 5 | 0 <= a[i] <= 5 | k > 0", "k"},
    {"1 <= k <= a.length <= 5 | 0 <= a[i] < k", ""},
};

START_TEST(what_no_line_bounds_is_named) {
    const Constraints *constraints = parse("f(a: int[], k: int, b: bool)", defaults[_i].lines);
    ck_assert_str_eq(strings_join(arena, &constraints_gaps(constraints)->defaulted, " "),
                     defaults[_i].defaulted);
}
END_TEST

START_TEST(guessed_columns_are_told) {
    const char *signature = "f(spans: int[][])";
    const Strings *guesses = &constraints_gaps(parse(signature, "0 <= from_i < to_i"))->guesses;
    ck_assert_uint_eq(guesses->count, 1);
    ASSERT_CONTAINS(guesses->items[0], "\"spans[i] = [from_i, to_i]\"");
    guesses = &constraints_gaps(parse(signature, "0 <= from_i < to_i | spans[i] = [to_i, from_i]"))
                   ->guesses;
    ck_assert_uint_eq(guesses->count, 0);
}
END_TEST

START_TEST(bounds_that_no_case_reaches_are_listed) {
    const Constraints *constraints =
        parse("f(a: int[], k: int)", "1 <= k <= a.length <= 4 | 0 <= a[i] < 10 | k <= 99");
    Coverage *coverage = coverage_start(arena, constraints);
    coverage_add(coverage, json("[[0, 7], 2]"));
    coverage_add(coverage, json("[[3], 1]"));
    coverage_add(coverage, json("[]"));
    MissedBounds missed = coverage_missed(arena, coverage);
    Buffer list = {.arena = arena};
    FOR_EACH(bound, &missed) {
        buffer_printf(&list, "%s %s %s (%s); ", bound->quantity, bound->is_upper ? "max" : "min",
                      bound->bound, bound->nearest);
    }
    ck_assert_str_eq(buffer_string(&list), "a.length max 4 (2); a[i] max 9 (7); ");
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_form_accepts_and_rejects_at_its_boundary, forms);
    ADD_TABLE_TEST(tests, a_line_is_understood_in_full_or_not_at_all, unclear_lines);
    tcase_add_test(tests, a_huge_line_is_not_understood);
    tcase_add_test(tests, names_that_keep_doubling_are_not_understood);
    ADD_TABLE_TEST(tests, a_contradiction_names_its_lines, contradictions);
    ADD_TABLE_TEST(tests, a_violation_has_its_place, violations);
    ADD_TABLE_TEST(tests, what_no_line_bounds_is_named, defaults);
    tcase_add_test(tests, guessed_columns_are_told);
    tcase_add_test(tests, bounds_that_no_case_reaches_are_listed);
}
