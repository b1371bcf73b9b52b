#include "planned.h"

typedef struct FitRow {
    const char *signature;
    const char *cases;
    const char *language;
    const char *source;
    FitLevel level;
    const char *why; /* with FIT_NONE */
} FitRow;

static const FitRow rows[] = {
    /* Against a signature, each parameter must hold its argument. */
    {"f(n: int) -> int", "", "c", "int f(int n) { return n; }", FIT_EXACT, NULL},
    {"f(n: int) -> int", "", "c", "long long f(long long n) { return n; }", FIT_EXACT, NULL},
    {"f(n: int) -> int", "", "c", "int f(int a, int b) { return a; }", FIT_NONE,
     "it takes 2 arguments, not 1"},
    {"f(s: string) -> int", "", "cpp", "int f(int n) { return n; }", FIT_NONE,
     "argument 1 is int, not string"},
    /* In C, a pointer and a length are one array. */
    {"f(a: int[]) -> int", "", "c", "int f(int* a, int aSize) { return 0; }", FIT_EXACT, NULL},
    /* A result of another type is left for the comparison to catch, but there must be one. */
    {"f(n: int) -> int", "", "cpp", "string f(int n) { return {}; }", FIT_LOOSE, NULL},
    {"f(n: int) -> int", "", "c", "void f(int n) {}", FIT_NONE, "it returns no answer"},
    /* An array and a list look the same in JSON, so one cannot stand for the other. */
    {"f(n: int) -> ListNode", "", "cpp", "vector<int> f(int n) { return {}; }", FIT_NONE,
     "it returns int[], not ListNode"},
    {"f(a: int[]) -> int", "", "cpp", "int f(ListNode* a) { return 0; }", FIT_NONE,
     "argument 1 is ListNode, not int[]"},
    /* A signature that was guessed from examples cannot tell them apart. */
    {"solution(a: int[]) -> int", "", "cpp", "int f(ListNode* a) { return 0; }", FIT_EXACT, NULL},
    /* Nothing enforces Python's annotations. */
    {"f(n: int) -> int", "", "python", "def f(n: str) -> int:\n    return 1\n", FIT_LOOSE, NULL},
    {"f(n: int) -> int", "", "python", "class S:\n    def f(n):\n        return n\n", FIT_NONE,
     "a method's first parameter must be self"},
    /* Optional, variadic and keyword-only parameters take what the signature has. */
    {"f(n: int) -> int", "", "python", "def f(n, memo=None):\n    return n\n", FIT_EXACT, NULL},
    {"f(a: int, b: int) -> int", "", "python", "def f(*all):\n    return 1\n", FIT_EXACT, NULL},
    {"f(k: int, a: int[]) -> int", "", "python", "def f(a, *, k):\n    return k\n", FIT_EXACT,
     NULL},
    /* With no signature, it is enough to take one of the inputs. */
    {NULL, "[1, 2]", "c", "int f(int a, int b) { return a; }", FIT_EXACT, NULL},
    {NULL, "[1, 2, 3]|[1, 2]", "c", "int f(int a, int b) { return a; }", FIT_EXACT, NULL},
    {NULL, "[1, 2, 3]", "cpp", "int f(vector<int> a) { return 0; }", FIT_EXACT, NULL},
    {NULL, "[1]", "c", "int f(int a, int b) { return a; }", FIT_NONE,
     "it takes 2 arguments, not 1"},
    {NULL, "[1, 'x']", "c", "int f(int a, int b) { return a; }", FIT_NONE,
     "argument 2 is int, which cannot hold the input's"},
    {NULL, "['x', 'y']", "cpp", "int f(vector<int> a) { return 0; }", FIT_NONE,
     "it takes one array, and the input is not one of that type"},
};

static FitLevel fit_row(const FitRow *row, Requirement *needs, Entry *entry) {
    const Problem *problem = problem_of(row->signature, row->cases);
    Planner planner = planner_of(problem, row->language, row->source);
    *needs = (Requirement){planner.language, problem->signatures.items, .needs_result = true};
    FOR_EACH(test, &problem->cases) {
        LIST_PUSH(arena, &needs->inputs, test->input);
    }
    return fit_function(arena, planner.outline->functions.items, needs, entry);
}

START_TEST(a_function_fits_or_is_told_why_not) {
    Requirement needs;
    Entry entry;
    ck_assert_int_eq(fit_row(&rows[_i], &needs, &entry), rows[_i].level);
    ck_assert_pstr_eq(fit_explain(arena, &entry, &needs), rows[_i].why);
}
END_TEST

static PlanFailure failure_of(FitRow row) {
    Requirement needs;
    Entry entry;
    ck_assert_int_eq(fit_row(&row, &needs, &entry), FIT_NONE);
    return fit_failure(arena, "headline", &needs, &(Entries){&entry, 1});
}

START_TEST(a_failure_shows_types_and_no_values) {
    PlanFailure failure = failure_of((FitRow){
        .cases = "[77, 'secret']", .language = "c", .source = "int f(int n) { return n; }"});
    ck_assert_str_eq(failure.message, "headline\n"
                                      "  the input    (int, string)\n"
                                      "  line 1       int f(int n)\n"
                                      "               (it takes 1 argument, not 2)");
    ck_assert(!failure.lacks_types);
}
END_TEST

START_TEST(a_failure_names_a_type_that_judge_lacks) {
    PlanFailure failure = failure_of(
        (FitRow){.cases = "[1]", .language = "cpp", .source = "int f(Robot& r) { return 0; }"});
    ASSERT_CONTAINS(failure.message, "no use for the type Robot");
    ck_assert(failure.lacks_types);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_function_fits_or_is_told_why_not, rows);
    tcase_add_test(tests, a_failure_shows_types_and_no_values);
    tcase_add_test(tests, a_failure_names_a_type_that_judge_lacks);
}
