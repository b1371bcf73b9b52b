#include "planned.h"

#define ADD "add(a: int, b: int) -> int"
#define PY(name) "def " name "(a, b):\n    return a + b\n"
#define PY_CALLING(name, other) "def " name "(a, b):\n    return " other "(a, b)\n"
#define PY_METHOD(name) "class Solution:\n    def " name "(self, a, b):\n        return a + b\n"
#define C_PLUS "int plus(int a, int b) { return a + b; }\n"
#define C_READING_MAIN "int main(void) { int a; scanf(\"%d\", &a); return 0; }\n"
#define C_IDLE_MAIN "int main(void) { return plus(1, 2); }\n"

/* The plan in words, or the first line of the failure. */
static const char *outcome_of(Planner *planner) {
    if (plan_choose(planner)) {
        return plan_describe(arena, &planner->plan);
    }
    return text_copy(arena, text_until(text_of(planner->failure.message), "\n"));
}

static const struct {
    const char *signature;
    const char *language;
    const char *source;
    const char *chosen;
} choices[] = {
    /* The signature's name comes first, in any letter case, and in class Solution before others. */
    {ADD, "python", PY("solution") PY("add"), "function add (line 3)"},
    {"twoSum(a: int, b: int) -> int", "python", PY("f") PY("two_sum"), "function two_sum (line 3)"},
    {ADD, "python", PY("add") PY_METHOD("add"), "method Solution.add (line 4)"},
    /* Of two definitions, the last stands. */
    {ADD, "python", PY("add") PY("add"), "function add (line 3)"},
    /* Then come the sites' conventions. */
    {ADD, "python", PY("f") PY("solution"), "function solution (line 3)"},
    {NULL, "python", PY("f") PY_METHOD("g"), "method Solution.g (line 4)"},
    /* A variable may hold the function. */
    {ADD, "python", PY("f") "add = cache(f)\n", "function add (line 3)"},
    /* A main that reads input comes before a function with another name. One that does not read
     * comes after it. */
    {ADD, "c", C_PLUS C_READING_MAIN, "program"},
    {"plus(a: int, b: int) -> int", "c", C_PLUS C_READING_MAIN, "function plus (line 1)"},
    {ADD, "c", C_PLUS C_IDLE_MAIN, "function plus (line 1)"},
    /* Last is the function that no other calls, or the only one that fits in a ring of calls. */
    {NULL, "python", PY("helper") PY_CALLING("outer", "helper"), "function outer (line 3)"},
    {NULL, "python",
     "def odd(n, p, q):\n    return f(n, 1)\ndef f(a, b):\n    return odd(a, a, a)\n",
     "function f (line 3)"},
    {NULL, "python", PY("f") "def test_f():\n    assert f(1, 2) == 3\n", "function f (line 1)"},
    /* An overload that fits stands in for an outermost one that does not. */
    {NULL, "cpp", "int f(int a) { return a; }\nint f(int a, int b) { return f(a) + b; }\n",
     "function f (line 2)"},
};

START_TEST(the_rules_choose_in_order) {
    Planner planner = planner_of(problem_of(choices[_i].signature, "[1, 2] => 3"),
                                 choices[_i].language, choices[_i].source);
    ck_assert_str_eq(outcome_of(&planner), choices[_i].chosen);
}
END_TEST

static const struct {
    const char *signature;
    const char *language;
    const char *source;
    const char *reason;
    bool is_unsure;
} failures[] = {
    {ADD, "python", "x = 1\n", "the file has no function to call, and no main", false},
    {ADD, "python", "def f(a):\n    return a\n", "no function fits", false},
    /* A function with the right name and the wrong parameters is not passed over for another. */
    {ADD, "python", "def add(a):\n    return a\n" PY("f"), "does not fit the problem's", false},
    {ADD, "cpp", "class Solution { int f(int a, int b) { return a; } };", "is not public", false},
    /* Where several functions could be meant, the solver may be right. */
    {ADD, "python", PY("f") PY("g"), "several functions fit, and none calls the others", true},
    {NULL, "python", PY("f") "def g(n, p, q):\n    return f(n, n)\n", "is called by another", true},
    {ADD, "python", PY("f") "def show(a, b):\n    print(f(a, b))\n", "show returns nothing", true},
};

START_TEST(a_failure_says_why) {
    Planner planner = planner_of(problem_of(failures[_i].signature, "[1, 2] => 3"),
                                 failures[_i].language, failures[_i].source);
    ck_assert(!plan_choose(&planner));
    ASSERT_CONTAINS(planner.failure.message, failures[_i].reason);
    ck_assert_int_eq(planner.failure.is_unsure, failures[_i].is_unsure);
}
END_TEST

static const struct {
    const char *signature;
    const char *source;
    const char *outcome;
} strict_choices[] = {
    {ADD, PY("add"), "function add (line 1)"},
    {ADD, PY("solution"), "the file has no function named add"},
    {NULL, PY("f"), "function f (line 1)"},
};

START_TEST(a_strict_solver_must_use_the_signatures_name) {
    Planner planner = planner_of(problem_of(strict_choices[_i].signature, "[1, 2]"), "python",
                                 strict_choices[_i].source);
    planner.is_strict = true;
    ck_assert_str_eq(outcome_of(&planner), strict_choices[_i].outcome);
}
END_TEST

START_TEST(the_mode_overrules_the_source) {
    Problem *problem = problem_of(ADD, "[1, 2]");
    problem->mode = MODE_FUNCTION;
    Planner planner = planner_of(problem, "c", C_PLUS C_READING_MAIN);
    ck_assert_str_eq(outcome_of(&planner), "function plus (line 1)");
    problem->mode = MODE_PROGRAM;
    planner = planner_of(problem, "python", PY("add"));
    ck_assert_str_eq(outcome_of(&planner), "program");
}
END_TEST

static const struct {
    const char *signature;
    const char *answer_key;
    int argument;
} answer_places[] = {
    {"f(a: int[], b: int[]) -> int", NULL, NO_ARGUMENT},
    {"f(a: int[], b: int[]) -> void", NULL, 0},
    {"f(a: int[], b: int[]) -> void", "b", 1},
};

START_TEST(the_answer_may_be_left_in_an_argument) {
    Problem *problem = problem_of(answer_places[_i].signature, "[[1], [2]]");
    problem->answer.argument = answer_places[_i].answer_key;
    Planner planner = planner_of(problem, "python", PY("f"));
    ck_assert(plan_choose(&planner));
    ck_assert_int_eq(planner.plan.answer_argument, answer_places[_i].argument);
}
END_TEST

START_TEST(later_cases_choose_where_the_first_fit_nothing) {
    Buffer cases = {.arena = arena};
    for (int i = 0; i < 40; i++) {
        buffer_add_string(&cases, "[1, 2, 3]|");
    }
    buffer_add_string(&cases, "[1, 2]");
    Planner planner = planner_of(problem_of(NULL, buffer_string(&cases)), "c", C_PLUS);
    ck_assert_str_eq(outcome_of(&planner), "function plus (line 1)");
}
END_TEST

static const struct {
    const char *language;
    const char *source;
    const char *cases;
    size_t entries;
} call_forms[] = {
    {"python", "def f(a, b=1):\n    return a\n", "[1, 2]|[3, 4]", 1},
    {"python", "def f(a, b=1):\n    return a\n", "[1]|[3, 4]|[5]", 2},
    {"python", "def f(a, b=1, c=2):\n    return a\n", "{'a': 1, 'c': 2}|{'a': 1, 'b': 2}", 2},
    {"cpp", "int f(int a) { return a; }\nint f(int a, int b) { return b; }\n", "[1]|[1, 2]", 2},
};

START_TEST(each_way_to_call_gets_an_entry) {
    Planner planner = planner_of(problem_of(NULL, call_forms[_i].cases), call_forms[_i].language,
                                 call_forms[_i].source);
    ck_assert(plan_choose(&planner));
    ck_assert_uint_eq(planner.plan.entries.count, call_forms[_i].entries);
}
END_TEST

#define COUNTER "Counter(start: int) -> void|next() -> int"
#define COUNTER_CALLS "[['Counter', 'next'], [[1], []]]"
#define CPP_COUNTER(members) "class Counter { public: " members " };"

static const struct {
    const char *signatures;
    const char *language;
    const char *source;
    const char *outcome;
    size_t missing_methods;
} classes[] = {
    {COUNTER, "cpp", CPP_COUNTER("Counter(int n) {} int next() { return 1; }"), "class Counter", 0},
    {NULL, "cpp", CPP_COUNTER("Counter(int n) {} int next() { return 1; }"), "class Counter", 0},
    {COUNTER, "cpp", CPP_COUNTER("int next() { return 1; }"), "Counter has no constructor", 0},
    {COUNTER, "cpp", CPP_COUNTER("Counter(int n) {}"), "Counter has no method next", 0},
    /* With no signature, only the cases that call a missing method fail. */
    {NULL, "cpp", CPP_COUNTER("Counter(int n) {}"), "class Counter", 1},
    /* A Python class may inherit what its source does not show. */
    {COUNTER, "python", "class Counter(Base):\n    pass\n", "class Counter", 0},
    {COUNTER, "c", C_READING_MAIN, "program", 0},
    {COUNTER, "python", PY("f"), "the problem calls a class Counter, which the file does not have",
     0},
};

START_TEST(a_class_needs_the_members_that_are_called) {
    Planner planner = planner_of(problem_of(classes[_i].signatures, COUNTER_CALLS),
                                 classes[_i].language, classes[_i].source);
    ck_assert_str_eq(outcome_of(&planner), classes[_i].outcome);
    ck_assert_uint_eq(planner.plan.missing_methods.count, classes[_i].missing_methods);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, the_rules_choose_in_order, choices);
    ADD_TABLE_TEST(tests, a_failure_says_why, failures);
    ADD_TABLE_TEST(tests, a_strict_solver_must_use_the_signatures_name, strict_choices);
    tcase_add_test(tests, the_mode_overrules_the_source);
    ADD_TABLE_TEST(tests, the_answer_may_be_left_in_an_argument, answer_places);
    tcase_add_test(tests, later_cases_choose_where_the_first_fit_nothing);
    ADD_TABLE_TEST(tests, each_way_to_call_gets_an_entry, call_forms);
    ADD_TABLE_TEST(tests, a_class_needs_the_members_that_are_called, classes);
}
