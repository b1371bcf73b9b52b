#include "results/results_file.h"

#include "results/baseline.h"
#include "support/problems.h"

static const char *json_of(const Results *results) {
    Buffer json = {.arena = arena};
    results_write_json(&json, results);
    return buffer_string(&json);
}

static Failure *full_failure(Arena *owner) {
    Failure *failure = ARENA_NEW(owner, Failure);
    *failure = (Failure){
        .place = "testcases/p.json:3",
        .is_text = true,
        .input = text_copy(owner, text_of("1 2\n")),
        .expected = {"größe 3", 8},
        .actual = {"größer", 7},
        .detail = "a\n\ttrace",
        .log = "\"quoted\"",
        .hint = "a hint",
        .teacher_hint = "a setting",
    };
    LIST_PUSH(owner, &failure->arguments, (ShownArgument){"nums", "[1,2]"});
    return failure;
}

/* Every field is set, and to a value of its own. */
static Results full_results(Arena *owner) {
    const Failure *failure = full_failure(owner);
    Run run = {
        .problem = "p",
        .solver = "a.c",
        .language = "c",
        .toolchain = "gcc 12",
        .entry = "program",
        .message = "a note",
        .review = "a doubt",
        .is_own_solver = true,
        .verdict = VERDICT_WA,
        .score = 62.5,
        .max_score = 100,
        .time_limit_ms = 20,
        .memory_limit_mb = 64,
        .student = string_copy(owner, "ann"),
    };
    Adjustment *adjustment = ARENA_NEW(owner, Adjustment);
    *adjustment = (Adjustment){.judged_score = 50, .comment = string_copy(owner, "well done")};
    STRINGS_ADD(owner, &adjustment->changes, string_copy(owner, "+12.5"));
    run.adjustment = adjustment;
    LIST_PUSH(owner, &run.groups, {string_copy(owner, "big"), 0, 40, "small"});
    LIST_PUSH(owner, &run.cases, {.name = "first", .id = "01", .verdict = VERDICT_AC, .credit = 1});
    CaseResult failed = {
        .name = "na\x1bme",
        .id = "02",
        .group = "big",
        .message = "differs",
        .failure = failure,
        .teacher_note = "for the judges",
        .verdict = VERDICT_WA,
        .is_hidden = true,
        .is_shared = true,
        .credit = 0.25,
        .cpu_ms = 1.5,
        .wall_ms = 2.5,
        .memory_kb = 812,
    };
    LIST_PUSH(owner, &run.cases, failed);
    LIST_PUSH(owner, &run.cases,
              {.name = "open", .id = "03", .failure = failure, .verdict = VERDICT_UNSURE});
    Results results = {.was_interrupted = true};
    STRINGS_ADD(arena, &results.containment, "rlimits", "seccomp");
    LIST_PUSH(arena, &results.errors, (LoadError){"q", "q.json: error: broken"});
    LIST_PUSH(arena, &results.errors, (LoadError){NULL, "nothing to run"});
    LIST_PUSH(arena, &results.runs, run);
    LIST_PUSH(arena, &results.students, {.name = "ann", .feedback_name = "ann.html"});
    static const Verdict before = VERDICT_AC;
    Changes *changes = ARENA_NEW(arena, Changes);
    *changes = (Changes){.baseline_name = "old.json", .known_failures = 2};
    LIST_PUSH(arena, &changes->of_kind[CHANGE_GONE], {"p", "a.c", "old", "04", .before = &before});
    LIST_PUSH(arena, &changes->times, {"p", "a.c", 1.5, 2.25});
    results.changes = changes;
    return results;
}

START_TEST(what_is_written_reads_back_whole) {
    Results written = full_results(arena);
    put_file("r.json", json_of(&written));
    Results read;
    ck_assert(results_read(arena, "r.json", &read, &(Error){.arena = arena}));
    ck_assert_str_eq(json_of(&read), json_of(&written));
    ck_assert_uint_eq(read.runs.items[0].cases.items[1].failure->expected.focus, 8);
}

START_TEST(a_copy_outlives_its_original) {
    Arena owner = {0};
    Results results = full_results(&owner);
    const char *before = json_of(&results);
    results.runs.items[0] = run_copy(arena, &results.runs.items[0]);
    arena_release(&owner);
    ck_assert_str_eq(json_of(&results), before);
}

START_TEST(a_failure_shares_only_the_equal_texts_of_its_case) {
    Failure like = {.input = "1 2", .expected = {.text = "3"}, .actual = {.text = "4"}};
    Failure own = {
        .input = string_copy(arena, "1 2"), .expected = {.text = "5"}, .actual = like.actual};
    const Failure *copy = failure_copy(arena, &own, &like);
    ck_assert_ptr_eq(copy->input, like.input);
    ck_assert_str_eq(copy->expected.text, "5");
    ck_assert_ptr_ne(copy->actual.text, like.actual.text);
}

#define WITH_CASE(members)                                                                         \
    "{'runs': [{'problem': 'p', 'solver': 'a.c', 'verdict': 'AC', 'cases': [\n{" members "}]}]}"

static const struct {
    const char *json;
    const char *fault;
} files[] = {
    {"{'runs': [], 'added later': {'runs': 5}}", ""},
    {WITH_CASE("'name': '', 'id': '1', 'verdict': 'AC', 'names': 3"), ""},
    {"", "r.json: this file holds no results"},
    {"[]", "r.json:1:1: this file must hold an object"},
    {"{'runs': [", "r.json:1:"},
    {"{'runs': 5, 'format': 2}", "r.json:1:23: this file is in format 2"},
    {"{'cases': []}", "r.json:1:1: 'runs' is missing here"},
    {"{'runs': {}}", "r.json:1:10: 'runs' must be an array"},
    {"{'runs': [7]}", "r.json:1:11: each of 'runs' must be an object"},
    {WITH_CASE("'name': 'a', 'verdict': 'AC'"), "r.json:2:1: 'id' is missing here"},
    {WITH_CASE("'id': null"), "r.json:2:8: 'id' must be a string"},
    {WITH_CASE("'verdict': 'OK'"), "r.json:2:13: 'verdict' must be a verdict"},
    {WITH_CASE("'cpu_ms': 1e999"), "r.json:2:12: 'cpu_ms' must be a number"},
    {WITH_CASE("'memory_kb': -1"), "r.json:2:15: 'memory_kb' must be a whole number"},
};

START_TEST(a_fault_has_its_place) {
    put_json("r.json", files[_i].json);
    Results results;
    Error error = {.arena = arena};
    bool is_read = results_read(arena, "r.json", &results, &error);
    ck_assert_int_eq(is_read, files[_i].fault[0] == '\0');
    if (!is_read) {
        ASSERT_CONTAINS(error_line(&error), files[_i].fault);
    }
}

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    tcase_add_test(tests, what_is_written_reads_back_whole);
    tcase_add_test(tests, a_copy_outlives_its_original);
    tcase_add_test(tests, a_failure_shares_only_the_equal_texts_of_its_case);
    ADD_TABLE_TEST(tests, a_fault_has_its_place, files);
}
