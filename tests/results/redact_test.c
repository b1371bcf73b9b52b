#include "results/redact.h"

#include "results/results_file.h"
#include "support/unit.h"

static const char *json_of_view(const Results *results, const char *student) {
    Results view = results_redact(arena, results, student);
    Buffer json = {.arena = arena};
    results_write_json(&json, &view);
    return buffer_string(&json);
}

static CaseResult failed_case(const char *word, bool is_hidden) {
    Failure *failure = ARENA_NEW(arena, Failure);
    *failure = (Failure){
        .place = word,
        .input = word,
        .expected.text = word,
        .actual.text = word,
        .detail = word,
        .log = word,
        .hint = word,
    };
    return (CaseResult){
        .name = word,
        .id = word,
        .message = word,
        .failure = failure,
        .verdict = VERDICT_RE,
        .is_hidden = is_hidden,
        .cpu_ms = is_hidden ? 777 : 1,
        .wall_ms = is_hidden ? 777 : 1,
        .memory_kb = is_hidden ? 777 : 1,
    };
}

static void enrol(Results *results, const char *name, const char *own) {
    Student student = {.name = name};
    STRINGS_ADD(arena, &student.details, "secret");
    STRINGS_ADD(arena, &student.notes, own);
    LIST_PUSH(arena, &results->students, student);
    Run run = {.student = name, .problem = "p", .solver = own, .verdict = VERDICT_RE};
    LIST_PUSH(arena, &run.cases, failed_case(own, false));
    LIST_PUSH(arena, &run.cases, failed_case("secret", true));
    LIST_PUSH(arena, &results->runs, run);
}

START_TEST(a_student_sees_only_what_is_theirs) {
    Results results = {0};
    STRINGS_ADD(arena, &results.notes, "secret");
    STRINGS_ADD(arena, &results.roster_columns, "secret");
    enrol(&results, "secret", "secret");
    enrol(&results, "s1", "mine");
    const char *json = json_of_view(&results, "s1");
    ck_assert_ptr_null(text_find(text_of(json), "secret"));
    ck_assert_ptr_null(text_find(text_of(json), "777"));
    ASSERT_CONTAINS(json, "\"log\":\"mine\"");
    ASSERT_CONTAINS(json, "\"notes\":[\"mine\"]");
    ASSERT_CONTAINS(json, "{\"name\":\"hidden case 1\",\"id\":\"\",\"verdict\":\"RE\"");
}

START_TEST(a_message_from_a_hidden_case_is_withheld) {
    Run run = {.verdict = VERDICT_CE, .message = "got 777"};
    ck_assert_str_eq(run_redact(arena, &run).message, "got 777");
    run.is_message_hidden = true;
    ck_assert_str_eq(run_redact(arena, &run).message,
                     "compile error on a hidden case, so the details are not shown");
}

static const struct {
    const char *message;
    const char *shown;
} errors[] = {
    {"testcases/p.json:4:2: error: it is \"777\"\n    4 | 777", "testcases/p.json:4:2: error: the"},
    {"problems/p/problem.json:1:2: error: unknown key\n    1 | 777", "error: unknown key"},
    {"error: there is no file a.py", "error: there is no file a.py"},
};

START_TEST(an_error_quotes_no_case) {
    Results results = {0};
    LIST_PUSH(arena, &results.errors, (LoadError){"p", errors[_i].message});
    const char *json = json_of_view(&results, NULL);
    ASSERT_CONTAINS(json, errors[_i].shown);
    ck_assert_ptr_null(text_find(text_of(json), "777"));
}

static const struct {
    const char *hint;
    const char *shown;
} hints[] = {
    {"only whitespace differs: set whitespace to tokens", "only whitespace differs"},
    {"it follows text: print less, or set match to ending", "it follows text: print less"},
    {"it is lost: return it; if it is in place, set answer", "it is lost: return it"},
    {"print it as JSON; to judge a function, use --mode function", "print it as JSON"},
    {"run it again with --debug to see the line", NULL},
    {"the output is empty: print the answer", "the output is empty: print the answer"},
    {NULL, NULL},
};

START_TEST(a_hint_names_no_setting_and_no_flag) {
    Failure failure = {.hint = hints[_i].hint};
    CaseResult result = {.verdict = VERDICT_WA, .failure = &failure};
    Run run = {.verdict = VERDICT_WA, .cases = {&result, 1}};
    ck_assert_pstr_eq(run_redact(arena, &run).cases.items[0].failure->hint, hints[_i].shown);
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_hint_names_no_setting_and_no_flag, hints);
    tcase_add_test(tests, a_student_sees_only_what_is_theirs);
    tcase_add_test(tests, a_message_from_a_hidden_case_is_withheld);
    ADD_TABLE_TEST(tests, an_error_quotes_no_case, errors);
}
