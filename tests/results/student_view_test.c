#include "results/student_view.h"

#include "results/results_file.h"
#include "support/unit.h"

static const char *json_of_view(const Results *results, const char *student) {
    Results view = student_view(arena, results, student);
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

static const char *json_of_run(Run run) {
    run.problem = "p";
    run.solver = "a.py";
    return json_of_view(&(Results){.runs = {&run, 1}}, NULL);
}

START_TEST(a_compile_error_is_shown_unless_a_hidden_case_caused_it) {
    Run run = {.verdict = VERDICT_CE, .message = "got 777"};
    ASSERT_CONTAINS(json_of_run(run), "got 777");
    run.is_message_hidden = true;
    ASSERT_CONTAINS(json_of_run(run),
                    "\"compile error on a hidden case, so the details are not shown\"");
}

static const Verdict not_the_students[] = {VERDICT_SK, VERDICT_JE, VERDICT_UNSURE};

START_TEST(what_is_not_about_the_code_gets_a_fixed_sentence) {
    CaseResult result = failed_case("secret", false);
    result.name = result.id = "visible";
    result.verdict = not_the_students[_i];
    const char *json = json_of_run((Run){
        .verdict = result.verdict, .message = "secret", .review = "secret", .cases = {&result, 1}});
    ASSERT_CONTAINS(json, "\"name\":\"visible\"");
    ck_assert_ptr_null(text_find(text_of(json), "secret"));
}

START_TEST(a_visible_failure_keeps_the_teachers_fields_back) {
    Failure failure = {.hint = "print less", .teacher_hint = "secret"};
    CaseResult result = {
        .name = "one", .verdict = VERDICT_WA, .failure = &failure, .teacher_note = "secret"};
    const char *json = json_of_run((Run){.verdict = VERDICT_WA, .cases = {&result, 1}});
    ASSERT_CONTAINS(json, "print less");
    ck_assert_ptr_null(text_find(text_of(json), "secret"));
}

START_TEST(a_hidden_case_shows_its_group_only_if_that_is_scored) {
    CaseResult results[] = {{.group = "large", .is_hidden = true},
                            {.group = "secret", .is_hidden = true}};
    GroupScore group = {.name = "large"};
    const char *json = json_of_run((Run){.groups = {&group, 1}, .cases = {results, 2}});
    ASSERT_CONTAINS(json, "\"group\":\"large\"");
    ck_assert_ptr_null(text_find(text_of(json), "secret"));
}

START_TEST(an_error_shows_only_its_problem) {
    Results results = {0};
    LIST_PUSH(arena, &results.errors, (LoadError){"p", "testcases/p/secret.in: error: secret"});
    LIST_PUSH(arena, &results.errors, (LoadError){NULL, "error: secret"});
    const char *json = json_of_view(&results, NULL);
    ASSERT_CONTAINS(json, "could not be loaded from problems/p/");
    ck_assert_ptr_null(text_find(text_of(json), "secret"));
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_student_sees_only_what_is_theirs);
    tcase_add_test(tests, a_compile_error_is_shown_unless_a_hidden_case_caused_it);
    ADD_TABLE_TEST(tests, what_is_not_about_the_code_gets_a_fixed_sentence, not_the_students);
    tcase_add_test(tests, a_visible_failure_keeps_the_teachers_fields_back);
    tcase_add_test(tests, a_hidden_case_shows_its_group_only_if_that_is_scored);
    tcase_add_test(tests, an_error_shows_only_its_problem);
}
