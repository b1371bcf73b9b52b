#include "engine/plan/unsupported.h"
#include "planned.h"

static const char *shape_of(const char *signature, const char *cases, const char *language,
                            const char *text, bool trusts_problem) {
    Planner planner = planner_of(problem_of(signature, cases), language, text);
    plan_choose(&planner);
    Source source = {.text = text_of(text), .outline = *planner.outline};
    PlanFailure failure = unsupported_find(&planner, &source, trusts_problem);
    ck_assert_int_eq(failure.is_unsure, failure.message != NULL);
    return failure.message ? failure.message : "no objection";
}

#define GUESSING "def first(n):\n    return isBadVersion(n)\n"
#define CODEC "def encode(s):\n    return s\ndef decode(s):\n    return s\n"

static const struct {
    const char *signature;
    const char *cases;
    const char *language;
    const char *source;
    const char *shape;
} shapes[] = {
    {NULL, "[5] => 4", "python", GUESSING, "a hidden API, isBadVersion"},
    {NULL, "['a'] => 'a'", "python", CODEC, "a pair of functions that undo each other"},
    {NULL, "[[1]] => 1", "cpp", "int f(Robot& r) { return 0; }", "the type Robot"},
    {NULL, "[[1, 2]] => [1, 2]", "cpp", "ListNode* clone(ListNode* a) { return a; }",
     "a deep copy"},
    {NULL, "{'head': [1, 2], 'pos': 0} => true", "cpp", "bool f(ListNode* head) { return 0; }",
     "a list whose cycle"},
    {NULL, "[[1, 2], 2] => 1", "cpp", "int f(TreeNode* root, TreeNode* p) { return 0; }",
     "a node, \"p\", that the input names by its value"},
    {NULL, "['function() {}'] => 1", "javascript", "function f(fn) { return fn(1); }",
     "a function as an argument"},
    /* These only look alike. */
    {NULL, "['a'] => 'b'", "python", "def encode(s):\n    return s\n", "no objection"},
    {NULL, "[[1, 2]] => [2, 1]", "cpp", "ListNode* copyBack(ListNode* a) { return a; }",
     "no objection"},
    /* A written signature says what the shape is, and a guessed one does not. */
    {"first(n: int) -> int", "[5] => 4", "python", GUESSING, "no objection"},
    {"solution(n: int) -> int", "[5] => 4", "python", GUESSING, "a hidden API"},
    {"solution(a: ListNode, pos: cycle of a) -> bool", "[[1], 0] => true", "python",
     "def f(a, pos): return 1", "The signature was guessed"},
    {"f(a: ListNode, pos: cycle of a) -> bool", "[[1], 0] => true", "python",
     "def f(a, pos): return 1", "no objection"},
    {"solution(a: NaryNode) -> NaryNode", "[[1]] => [1]", "python", "def f(a): return a",
     "a deep copy"},
};

START_TEST(a_shape_is_recognized_before_anything_runs) {
    const char *shape = shape_of(shapes[_i].signature, shapes[_i].cases, shapes[_i].language,
                                 shapes[_i].source, false);
    ASSERT_CONTAINS(shape, shapes[_i].shape);
}
END_TEST

START_TEST(a_trusted_problems_guessed_signature_counts_as_written) {
    ck_assert_str_eq(shape_of("solution(n: int) -> int", "[5] => 4", "python", GUESSING, true),
                     "no objection");
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_shape_is_recognized_before_anything_runs, shapes);
    tcase_add_test(tests, a_trusted_problems_guessed_signature_counts_as_written);
}
