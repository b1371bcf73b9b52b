#include "probe/implied_signature.h"

#include "support/problems.h"

static const struct {
    const char *first;
    const char *second;
    const char *implied; /* the signature, or the cause of having none */
} rows[] = {
    {"{'nums': [1], 'k': 2}", "{'nums': [], 'k': 0}", "solution(nums: int[], k: int)"},
    {"[1, true]", "[5000000000, false]", "solution(arg1: long, arg2: bool)"},
    {"[[]]", "[[[1, 2.5]]]", "solution(arg1: double[][])"},
    {"['a', ['b']]", "['c', ['d']]", "solution(arg1: string, arg2: string[])"},
    {"{'grid': [['0']]}", "{'grid': [['1', '0']]}", "solution(grid: char[][])"},
    {"{'x': 1}", "{'x': 'one'}", "neither the solver nor the cases show the type of x"},
    {"[[1, null]]", "[[2]]", "neither the solver nor the cases show the type of arg1"},
};

START_TEST(the_cases_values_give_the_types) {
    put_json("testcases/p.json",
             string_printf(arena, "[{'input': %s, 'expected': 0}, {'input': %s, 'expected': 0}]",
                           rows[_i].first, rows[_i].second));
    Problem problem = load_p();
    Signatures signatures;
    Error error = {.arena = arena};
    bool is_implied = signatures_infer(arena, &problem, NULL, &signatures, &error);
    ASSERT_CONTAINS(is_implied ? signature_format(arena, signatures.items) : error.cause,
                    rows[_i].implied);
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, the_cases_values_give_the_types, rows);
}
