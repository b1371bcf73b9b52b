#include <string.h>

#include "report/terminal/text_report.h"
#include "support/unit.h"

static const char *rerun(Arena *owner, const void *context, const Run *run, const char *case_name) {
    return string_printf(owner, "%s %s %s", (const char *)context, run->solver, case_name);
}

static Run *add_run(Results *results, const char *problem, const char *solver) {
    LIST_PUSH(arena, &results->runs, (Run){.problem = problem, .solver = solver});
    return &results->runs.items[results->runs.count - 1];
}

static CaseResult *add_case(Run *run, const char *name, Verdict verdict) {
    CaseResult result = {.name = name, .verdict = verdict, .cpu_ms = 0.42, .memory_kb = 820};
    LIST_PUSH(arena, &run->cases, result);
    run_conclude(run);
    return &run->cases.items[run->cases.count - 1];
}

static const char *render(const Results *results, Verbosity verbosity) {
    TextReport report = {
        .terminal.width = 80,
        .verbosity = verbosity,
        .rerun = rerun,
        .context = "again",
    };
    Buffer text = {.arena = arena};
    FOR_EACH(run, &results->runs) {
        text_report_expect(&report, run->problem, run->solver);
    }
    FOR_EACH(run, &results->runs) {
        text_report_add_run(&report, &text, run);
    }
    text_report_add_summary(&report, &text, results, 0.06);
    return buffer_string(&text);
}

START_TEST(columns_line_up) {
    Results results = {0};
    add_case(add_run(&results, "합계", "problems/합계/a.c"), "one", VERDICT_AC);
    CaseResult *slow = add_case(add_run(&results, "p", "src/b\x1b.py"), "one", VERDICT_AC);
    slow->cpu_ms = 1500;
    slow->memory_kb = 200L * 1024;
    ck_assert_str_eq(render(&results, VERBOSITY_NORMAL),
                     "PASS  합계  a.c             1/1    max  0.4 ms   0.8 MB\n"
                     "PASS  p     src/b\\x1b.py    1/1    max 1500 ms   200 MB\n"
                     "\n"
                     "2 passed in 0.06 s\n");
    ck_assert_str_eq(render(&results, VERBOSITY_QUIET), "2 passed in 0.06 s\n");
}
END_TEST

START_TEST(a_failure_shows_all_that_is_known) {
    Failure failure = {
        .place = "testcases/p.json:14",
        .input = "[[1,2]]",
        .expected = {"[1,2]", 3},
        .actual = {"[1,3]", 3},
        .detail = "  first\n   second",
        .log = "note\n",
        .hint = "look closer",
    };
    LIST_PUSH(arena, &failure.arguments, (ShownArgument){"intervals", "[1,2]"});
    Results results = {0};
    Run *run = add_run(&results, "p", "a.c");
    run->entry = "function f (line 3)";
    CaseResult *result = add_case(run, "pair", VERDICT_WA);
    result->failure = &failure;
    result->message = "at [1]: expected 2, got 3";
    ck_assert_str_eq(render(&results, VERBOSITY_QUIET),
                     "FAIL  p  a.c    0/1    max  0.4 ms   0.8 MB\n"
                     "\n"
                     "  wrong answer: pair (testcases/p.json:14)\n"
                     "    at [1]: expected 2, got 3\n"
                     "    intervals  [1,2]\n"
                     "    expected   [1,2]\n"
                     "    got        [1,3]\n"
                     "                  ^\n"
                     "    detail     first\n"
                     "                second\n"
                     "    log        note\n"
                     "    hint       look closer\n"
                     "    ran as     function f (line 3)\n"
                     "    rerun      again a.c pair\n"
                     "\n"
                     "0 passed, 1 failed in 0.06 s\n");
}
END_TEST

START_TEST(a_text_that_differs_at_its_start_shows_its_whitespace) {
    Failure failure = {
        .is_text = true, .input = "", .expected.text = "7\n", .actual.text = "\n7\n"};
    Results results = {0};
    add_case(add_run(&results, "p", "a.c"), "one", VERDICT_WA)->failure = &failure;
    ASSERT_CONTAINS(render(&results, VERBOSITY_NORMAL), "    input     (nothing)\n"
                                                        "    expected  7↵\n"
                                                        "              ^\n"
                                                        "    got       ↵\n"
                                                        "              ^\n"
                                                        "              7\n");
}
END_TEST

START_TEST(an_answer_that_is_absent_has_no_row) {
    Failure failure = {.input = "[6]", .expected.text = "", .actual.text = "4"};
    Results results = {0};
    add_case(add_run(&results, "p", "a.c"), "one", VERDICT_WA)->failure = &failure;
    ASSERT_CONTAINS(render(&results, VERBOSITY_NORMAL), "    input     [6]\n    got       4\n");
}
END_TEST

START_TEST(later_failures_are_only_counted) {
    static const Verdict verdicts[] = {VERDICT_WA,  VERDICT_WA, VERDICT_RE,
                                       VERDICT_TLE, VERDICT_WA, VERDICT_WA};
    Results results = {0};
    Run *run = add_run(&results, "p", "a.c");
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        add_case(run, string_printf(arena, "case%zu", i), verdicts[i]);
    }
    const char *text = render(&results, VERBOSITY_NORMAL);
    ASSERT_CONTAINS(text, "runtime error: case2");
    ASSERT_CONTAINS(text, "and 3 more: 2 × wrong answer, 1 × time limit exceeded");
    ck_assert_ptr_null(strstr(text, "case3"));
    ASSERT_CONTAINS(render(&results, VERBOSITY_VERBOSE), "      TLE   0.4 ms   0.8 MB  case3\n");
}
END_TEST

START_TEST(solvers_that_did_not_run_say_why) {
    Results results = {.was_interrupted = true};
    Run *run = add_run(&results, "p", "a.c");
    run->verdict = VERDICT_CE;
    run->message = "a.c:1: error\n  x\n";
    add_case(run, "one", VERDICT_SK);
    run = add_run(&results, "p", "b.c");
    run->message = "cc is not installed";
    add_case(run, "one", VERDICT_SK);
    run = add_run(&results, "p", "c.c");
    add_case(run, "one", VERDICT_AC);
    add_case(run, "two", VERDICT_SK);
    ck_assert_str_eq(render(&results, VERBOSITY_NORMAL),
                     "FAIL  p  a.c   compile error\n"
                     "\n"
                     "  a.c:1: error\n"
                     "    x\n"
                     "\n"
                     "SKIP  p  b.c   skipped\n"
                     "      cc is not installed\n"
                     "SKIP  p  c.c    1/2    max  0.4 ms   0.8 MB  (1 not run)\n"
                     "\n"
                     "interrupted: 1 passed, 1 not run in 0.06 s; 1 solver did not build; "
                     "1 solver skipped\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, columns_line_up);
    tcase_add_test(tests, a_failure_shows_all_that_is_known);
    tcase_add_test(tests, a_text_that_differs_at_its_start_shows_its_whitespace);
    tcase_add_test(tests, an_answer_that_is_absent_has_no_row);
    tcase_add_test(tests, later_failures_are_only_counted);
    tcase_add_test(tests, solvers_that_did_not_run_say_why);
}
