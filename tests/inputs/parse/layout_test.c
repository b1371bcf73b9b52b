/* A program's format. In an input here, / stands for the end of a line. */
#include "inputs/generate/generate.h"
#include "inputs/parsed.h"

static Text input_of(const char *written) {
    return text_of(text_replace(arena, text_of(written), "/", "\n"));
}

static const Constraints *parse_layout(const char *format, const char *test, const char *lines,
                                       const char *sample, Error *error) {
    InputLayout layout = {*split(format), .test_lines = *split(test)};
    LIST_PUSH(arena, &layout.samples, input_of(sample));
    return constraints_parse_layout(arena, &layout, split(lines), error);
}

static const struct {
    const char *format;
    const char *test;
    const char *lines;
    const char *legal;
    const char *illegal;
    const char *cause;
} layouts[] = {
    {"N | a_1 ... a_N", "", "1 <= N <= 9 | 0 <= a_i <= 9", "2/0 9/", "2/0 10/", "a_2 is 10"},
    {"N | a_0 a_1 \\ldots a_{N - 1}", "", "1 \\le N \\le 9 | 0 \\leq a_i \\lt N | a_0 = 0",
     "2/0 1/", "2/1 1/", "a_0 is 1"},
    {"N | A_1 … A_N", "", "1≤N≤9 | 1≤A_1<A_2<⋯<A_N≤99", "2/1 2/", "2/2 2/",
     "A_2 is 2 and A_1 is 2"},
    {"N | P_1 ... P_N", "", "1 <= N <= 9 | (P_1, ..., P_N) is a permutation of (1, 2, ..., N).",
     "2/2 1/", "2/2 2/", "P_2 is 2"},
    {"N | A_1 | ⋮ | A_N", "", "1 <= N <= 9 | 1 <= A_i <= 99 (1 <= i <= N) | A_i != A_j (i != j)",
     "2/1/2/", "2/1/100/", "A_2 is 100"},
    {"N | p_2 ... p_N", "", "2 <= N <= 9 | 1 <= p_i < i", "3/1 2/", "3/2 2/", "p_2 is 2"},
    {"N | a_0 ... a_{2^N - 1}", "", "0 <= N <= 4 | 0 <= a_i <= 9", "1/3 4/", "1/3/",
     "line 2 of the input ends before a_1"},
    {"N Q | l_1 r_1 | : | l_Q r_Q", "", "1 <= N <= 9 | 0 <= Q <= 9 | 0 <= l < r <= N", "3 1/0 3/",
     "3 1/0 3/1 2/", "the format ends before line 3"},
    {"N | u_1 v_1 | \\vdots | u_{N-1} v_{N-1}", "",
     "2 <= N <= 30 | 1 <= u_i, v_i <= N | The given graph is a tree.", "3/1 2/3 2/", "3/1 2/2 1/",
     "is a tree"},
    {"N M | u_1 v_1 w_1 | ... | u_M v_M w_M", "",
     "2 <= N <= 9 | 0 <= M <= \\frac{N(N-1)}{2} | 1 <= u_i < v_i <= N | (u_i, v_i) \\neq (u_j, "
     "v_j) | 1 <= w_i <= 9",
     "3 2/1 2 5/1 3 5/", "3 2/1 2 5/1 2 6/", "(u_i, v_i)"},
    {"H W | A_{1,1} ... A_{1,W} | ... | A_{H,1} ... A_{H,W}", "",
     "1 <= H, W <= 9 | HW <= 20 | 0 <= A_{i,j} <= 9", "2 1/1/2/", "1 2/1 10/", "A_{1,2} is 10"},
    {"N | a_{11} a_{12} ... a_{1N} | : | a_{N1} a_{N2} ... a_{NN}", "",
     "1 <= N <= 5 | 0 <= a_{ij} <= 9", "2/1 2/3 4/", "2/1 2 3/4/", "has more than the format says"},
    {"N | K_1 A_{1,1} ... A_{1,K_1} | ... | K_N A_{N,1} ... A_{N,K_N}", "",
     "1 <= N, K_i <= 5 | 0 <= A_{i,j} <= 9", "2/1 7/2 8 9/", "1/2 7/", "ends before A_{1,2}"},
    {"N | S", "", "1 <= N <= 9 | S is a string of length N consisting of 0 and 1.", "2/10/",
     "2/101/", "S.length is 3"},
    {"S", "", "1 <= |S| <= 9 | S consists of lowercase letters and spaces", "a b/", "a B/",
     "S_3 is"},
    {"H W | S_1 | ... | S_H", "",
     "1 <= H, W <= 9 | S_i is a string of length W consisting of . and #.", "1 2/.#/", "1 2/.x/",
     "S_{1,2}"},
    {"H W | c_{1,1} ... c_{1,W} | ... | c_{H,1} ... c_{H,W}", "",
     "1 <= H, W <= 9 | c_{i,j} is '.' or '#'", "1 2/.#/", "1 2/.##/", "c_1.length is 3"},
    {"N | s_1 t_1 | ... | s_N t_N", "",
     "1 <= N <= 9 | 1 <= |s_i| <= 5 | s_i consists of lowercase letters | 0 <= t_i <= 9", "1/ab 3/",
     "1/ab c/", "t_1 is \"c\", which is not an integer"},
    {"x_1 y_1 | x_2 y_2 | r", "", "0 <= x_i, y_i <= 9 | 0 < r <= 9", "1 2/3 4/0.5/", "1 2/3 4/9.5/",
     "r is 9.5"},
    {"T | case_1 | ... | case_T", "N | a_1 ... a_N",
     "1 <= T, N <= 9 | 0 <= a_i <= 9 | The sum of N over all test cases does not exceed 12.",
     "2/1/5/2/6 7/", "2/9/1 1 1 1 1 1 1 1 1/4/1 1 1 1/", "test 2 is one too many"},
    {"N Q | query_1 | ... | query_Q", "l r", "1 <= N, Q <= 9 | 1 <= l <= r <= N", "3 2/1 3/2 2/",
     "3 2/1 3/2 4/", "in test 2, r is 4"},
};

START_TEST(a_format_reads_checks_and_writes) {
    Error error = {.arena = arena};
    const Constraints *constraints = parse_layout(layouts[_i].format, layouts[_i].test,
                                                  layouts[_i].lines, layouts[_i].legal, &error);
    ck_assert_msg(constraints, "%s", error.cause);
    const ConstraintGaps *gaps = constraints_gaps(constraints);
    ck_assert_str_eq(strings_join(arena, &gaps->unread, " | "), "");
    ck_assert_str_eq(strings_join(arena, &gaps->defaulted, " | "), "");
    Violation violation;
    ck_assert_msg(constraints_check(arena, constraints, input_of(layouts[_i].legal), &violation),
                  "%s", violation.message);
    ck_assert(!constraints_check(arena, constraints, input_of(layouts[_i].illegal), &violation));
    ASSERT_CONTAINS(violation.message, layouts[_i].cause);
    for (size_t i = 0; i < 30; i++) {
        Text made;
        ck_assert_msg(
            generate_for_stress(arena, constraints, (InputSeries){3, 30, 0}, i, &made, &error),
            "%s", error.cause);
        ck_assert_msg(constraints_check(arena, constraints, made, &violation), "%s: %s", made.data,
                      violation.message);
    }
}
END_TEST

static const struct {
    const char *format;
    const char *test;
    const char *cause;
} mistakes[] = {
    {"N | a_1 ... b_N", "", "\"a_1 ... b_N\" has an ellipsis"},
    {"a_1 ... a_N | N", "", "counts up to N, which is not made of the integers before it"},
    {"N | a_1 ... a_M", "", "counts up to M"},
    {"N N", "", "names N a second time"},
    {"N, M", "", "has \",\" where a name should be"},
    {"T | case_1 | ... | case_T", "", "lay one out in \"case_format\""},
    {"N", "a b", "\"case_format\" is not used"},
    {"case_1 | ... | case_T", "a", "no integer before it counts"},
};

START_TEST(a_mistake_in_a_format_is_named) {
    Error error = {.arena = arena};
    ck_assert(!parse_layout(mistakes[_i].format, mistakes[_i].test, "", "1/", &error));
    ASSERT_CONTAINS(error.cause, mistakes[_i].cause);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_format_reads_checks_and_writes, layouts);
    ADD_TABLE_TEST(tests, a_mistake_in_a_format_is_named, mistakes);
}
