#include "results/results_file.h"
#include "support/unit.h"

/* A run whose cases have these verdicts, as in "AC WA". */
static Run run_of(const char *codes) {
    Run run = {.problem = "p", .solver = "a.c", .language = "c"};
    Text rest = text_of(codes);
    for (Text code; text_split(&rest, ' ', &code);) {
        Verdict verdict = VERDICT_SK;
        while (!text_is(code, verdict_code(verdict))) {
            verdict++;
        }
        CaseResult result = {.name = "c", .id = "0", .verdict = verdict};
        result.credit = verdict == VERDICT_AC;
        LIST_PUSH(arena, &run.cases, result);
    }
    run_conclude(&run);
    return run;
}

static Results results_of(Run run) {
    Results results = {0};
    LIST_PUSH(arena, &results.runs, run);
    return results;
}

START_TEST(each_reason_for_a_review_is_kept_once_on_one_line) {
    Run run = {0};
    run_mark_for_review(arena, &run, "two files\nand their scores");
    run_mark_for_review(arena, &run, "a library is missing");
    run_mark_for_review(arena, &run, "two files");
    ck_assert_str_eq(run.review, "two files; a library is missing");
}

static const char *json_of(const Results *results) {
    Buffer json = {.arena = arena};
    results_write_json(&json, results);
    cJSON *parsed = cJSON_ParseWithOpts(buffer_string(&json), NULL, true);
    ck_assert_ptr_nonnull(parsed);
    cJSON_Delete(parsed);
    return buffer_string(&json);
}

static const struct {
    const char *cases;
    double score;
    Verdict verdict;
    ExitCode exit_code;
} conclusions[] = {
    {"AC AC AC", 100, VERDICT_AC, 0},
    {"AC WA", 50, VERDICT_WA, 1},
    {"SK TLE WA AC", 25, VERDICT_TLE, 1},
    {"WA JE", 0, VERDICT_WA, 3},
    {"AC SK", 50, VERDICT_SK, 2},
    {"SK", 0, VERDICT_SK, 2},
    {"", 0, VERDICT_SK, 2},
};

START_TEST(a_run_follows_its_cases) {
    Run run = run_of(conclusions[_i].cases);
    Results results = results_of(run);
    ck_assert_int_eq(run.verdict, conclusions[_i].verdict);
    ck_assert_double_eq(run.score, conclusions[_i].score);
    ck_assert_int_eq(results_exit_code(&results), conclusions[_i].exit_code);
}
END_TEST

START_TEST(a_run_that_was_not_built_keeps_its_verdict) {
    Run run = run_of("SK SK");
    run.verdict = VERDICT_CE;
    run_conclude(&run);
    ck_assert_int_eq(run.verdict, VERDICT_CE);
}
END_TEST

START_TEST(the_highest_exit_code_applies) {
    Results results = {0};
    ck_assert_int_eq(results_exit_code(&results), 2);
    LIST_PUSH(arena, &results.runs, run_of("AC"));
    LIST_PUSH(arena, &results.runs, run_of("SK"));
    ck_assert_int_eq(results_exit_code(&results), 0);
    LIST_PUSH(arena, &results.runs, run_of("RE"));
    ck_assert_int_eq(results_exit_code(&results), 1);
    LIST_PUSH(arena, &results.errors, (LoadError){"q", "error: broken"});
    ck_assert_int_eq(results_exit_code(&results), 2);
    LIST_PUSH(arena, &results.runs, (Run){.verdict = VERDICT_JE});
    ck_assert_int_eq(results_exit_code(&results), 3);
}
END_TEST

START_TEST(a_passed_case_is_one_short_line) {
    Results results = results_of(run_of("AC"));
    CaseResult *result = results.runs.items->cases.items;
    result->cpu_ms = 0.1 + 0.2;
    result->wall_ms = 1234.56789;
    result->memory_kb = 812;
    STRINGS_ADD(arena, &results.containment, "rlimits");
    ck_assert_str_eq(
        json_of(&results),
        "{\"format\":1,\"judge\":\"" JUDGE_VERSION "\",\"containment\":[\"rlimits\"],"
        "\"errors\":[],\"runs\":[\n"
        " {\"problem\":\"p\",\"solver\":\"a.c\",\"language\":\"c\",\"verdict\":\"AC\","
        "\"score\":100,\"max_score\":100,\"time_limit_ms\":0,\"memory_limit_mb\":0,\"cases\":[\n"
        "  {\"name\":\"c\",\"id\":\"0\",\"verdict\":\"AC\",\"cpu_ms\":0.3,\"wall_ms\":1234.568,"
        "\"memory_kb\":812}]}]}\n");
}
END_TEST

START_TEST(a_failure_is_written_whole) {
    Failure failure = {
        .place = "p.json:2",
        .input = "[\"é\"]",
        .expected = {"\"éa\"", 3},
        .actual = {"\"éb\"", 3},
        .hint = "try again",
    };
    LIST_PUSH(arena, &failure.arguments, (ShownArgument){"s", "\"é\""});
    Results results = results_of(run_of("WA AC"));
    results.runs.items->cases.items->failure = &failure;
    results.runs.items->cases.items->credit = 0.25;
    const char *json = json_of(&results);
    ASSERT_CONTAINS(json, "\"credit\":0.25");
    ASSERT_CONTAINS(json, "\"place\":\"p.json:2\"");
    ASSERT_CONTAINS(json, "\"arguments\":[{\"name\":\"s\",\"value\":\"\\\"é\\\"\"}]");
    ASSERT_CONTAINS(json, "\"actual_focus\":2,\"log\":\"\",\"hint\":\"try again\"");
}
END_TEST

START_TEST(names_become_valid_utf8) {
    Results results = results_of(run_of("AC"));
    results.runs.items->solver = "caf\xe9.c";
    results.runs.items->cases.items->name = "한\x1b[";
    LIST_PUSH(arena, &results.errors, (LoadError){NULL, "error: no suite"});
    const char *json = json_of(&results);
    ASSERT_CONTAINS(json, "\"caf\\\\xe9.c\"");
    ASSERT_CONTAINS(json, "\"한\\u001b[\"");
    ASSERT_CONTAINS(json, "{\"problem\":null,\"message\":\"error: no suite\"}");
}
END_TEST

START_TEST(a_score_is_never_rounded_up_to_full_marks) {
    Results results = results_of(run_of("AC AC WA"));
    ASSERT_CONTAINS(json_of(&results), "\"score\":66.67,");
    results.runs.items->score = 99.999;
    ASSERT_CONTAINS(json_of(&results), "\"score\":99.99,");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_reason_for_a_review_is_kept_once_on_one_line);
    ADD_TABLE_TEST(tests, a_run_follows_its_cases, conclusions);
    tcase_add_test(tests, a_run_that_was_not_built_keeps_its_verdict);
    tcase_add_test(tests, the_highest_exit_code_applies);
    tcase_add_test(tests, a_passed_case_is_one_short_line);
    tcase_add_test(tests, a_failure_is_written_whole);
    tcase_add_test(tests, names_become_valid_utf8);
    tcase_add_test(tests, a_score_is_never_rounded_up_to_full_marks);
}
