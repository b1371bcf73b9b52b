#include "results/baseline.h"

#include "base/buffer.h"
#include "support/unit.h"

static Verdict verdict_named(Text code) {
    Verdict verdict = VERDICT_SK;
    while (!text_is(code, verdict_code(verdict))) {
        verdict++;
    }
    return verdict;
}

/* "a.py x=AC y=WA" is a solver and its cases' ids; "a.py CE x=SK" did not compile. */
static Run run_of(Text words) {
    Text word;
    text_split(&words, ' ', &word);
    Run run = {.problem = "p", .solver = text_copy(arena, word), .is_own_solver = true};
    run.language = text_ends_with(word, ".c") ? "c" : "python";
    while (text_split(&words, ' ', &word)) {
        if (word.data[1] != '=') {
            run.verdict = verdict_named(word);
            continue;
        }
        const char *id = text_copy(arena, text_head(word, 1));
        LIST_PUSH(
            arena, &run.cases,
            {.name = id, .id = id, .verdict = verdict_named(text_skip(word, 2)), .cpu_ms = 2});
    }
    run_conclude(&run);
    return run;
}

static Results *results_of(const char *runs) {
    Results *results = ARENA_NEW(arena, Results);
    Text rest = text_of(runs);
    for (Text run; text_split(&rest, '|', &run);) {
        LIST_PUSH(arena, &results->runs, run_of(run));
    }
    return results;
}

static const char *compare(const char *before, Results *now, BaselineScope extent) {
    static const char *const labels[] = {"fails", "fixed", "new", "gone"};
    now->changes =
        baseline_compare(arena, baseline_index(arena, "b", results_of(before)), now, &extent);
    Strings words = {0};
    for (ChangeKind kind = 0; kind <= CHANGE_GONE; kind++) {
        FOR_EACH(change, &now->changes->of_kind[kind]) {
            const char *what = change->case_id ? change->case_id : change->solver;
            STRINGS_ADD(arena, &words, labels[kind], what);
        }
    }
    return strings_join(arena, &words, " ");
}

static const BaselineScope everything = {.has_all_cases = true, .has_all_problems = true};

static const struct {
    const char *before;
    const char *now;
    const char *changes;
    size_t known_failures;
    ExitCode code;
} rows[] = {
    {"a.py x=AC y=WA", "a.py y=WA x=AC", "", 1, 0},
    {"a.py x=AC y=WA", "a.py x=WA y=AC", "fails x fixed y", 0, 1},
    {"a.py x=WA", "a.py x=TLE", "", 1, 0},
    {"a.py x=AC", "a.py x=AC y=AC", "new y", 0, 0},
    {"a.py x=AC", "a.py x=AC y=RE", "fails y", 0, 1},
    {"a.py x=AC y=WA", "a.py x=AC", "gone y", 0, 0},
    {"a.py x=WA", "./a.py x=WA", "", 1, 0},
    {"a.py x=WA", "a.py x=WA x=WA", "", 1, 0},
    {"a.py x=AC x=AC y=AC y=AC", "a.py x=AC x=TLE", "fails x gone y", 0, 1},
    {"a.py x=AC x=TLE", "a.py x=TLE x=AC", "", 1, 0},
    {"a.py x=SK y=JE", "a.py x=WA y=WA", "fails x fails y", 0, 1},
    {"a.py x=WA y=WA", "a.py x=SK y=WA", "", 1, 0},
    {"a.py x=AC", "a.py x=JE", "", 0, 3},
    {"a.py x=WA", "a.py CE x=SK", "fails a.py", 0, 1},
    {"a.py CE x=SK", "a.py CE x=SK", "", 1, 0},
    {"a.py CE x=SK y=SK", "a.py x=AC y=WA", "fixed a.py", 1, 0},
    {"a.py CE x=SK", "a.py x=AC y=WA", "fails y fixed a.py", 0, 1},
    {"a.py CE x=SK", "a.py JE x=SK", "", 0, 3},
    {"a.py JE x=SK", "a.py CE x=SK", "fails a.py", 0, 1},
    {"a.py x=WA", "a.py x=WA|b.py x=WA", "fails x new b.py", 1, 1},
    {"a.py x=AC", "a.py x=AC|b.py CE x=SK", "fails b.py", 0, 1},
    {"a.py x=AC|b.py x=WA", "a.py x=AC", "gone b.py", 0, 0},
    {"", "a.py x=AC", "new a.py", 0, 0},
};

START_TEST(finds_what_changed) {
    Results *now = results_of(rows[_i].now);
    ck_assert_str_eq(compare(rows[_i].before, now, everything), rows[_i].changes);
    ck_assert_uint_eq(now->changes->known_failures, rows[_i].known_failures);
    ck_assert_int_eq(results_exit_code(now), rows[_i].code);
}

START_TEST(what_was_left_out_is_not_gone) {
    const char *before = "a.py x=AC y=AC|b.py x=AC|c.c x=AC";
    Results *now = results_of("a.py x=AC");
    BaselineScope extent = {0};
    ck_assert_str_eq(compare(before, now, extent), "");
    STRINGS_ADD(arena, &extent.whole_problems, "q");
    ck_assert_str_eq(compare(before, now, extent), "");
    STRINGS_ADD(arena, &extent.whole_problems, "p");
    ck_assert_str_eq(compare(before, now, extent), "gone b.py gone c.c");
    extent.language = "python";
    ck_assert_str_eq(compare(before, now, extent), "gone b.py");
    now->was_interrupted = true;
    ck_assert_str_eq(compare(before, now, extent), "");
}

START_TEST(a_problem_that_does_not_load_is_not_gone) {
    Results *now = results_of("");
    LIST_PUSH(arena, &now->errors, (LoadError){"p", "broken"});
    ck_assert_str_eq(compare("a.py x=AC", now, everything), "");
    ck_assert_int_eq(results_exit_code(now), EXIT_BAD_INPUT);
}

START_TEST(times_are_of_the_cases_passed_on_both_sides) {
    Results *now = results_of("a.py x=AC y=AC z=AC");
    now->runs.items[0].cases.items[0].cpu_ms = 900;
    compare("a.py x=AC y=WA", now, everything);
    ck_assert_double_eq(now->changes->times.items[0].before_ms, 2);
    ck_assert_double_eq(now->changes->times.items[0].now_ms, 900);
    ck_assert_int_eq(results_exit_code(now), EXIT_ALL_WELL);
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, finds_what_changed, rows);
    tcase_add_test(tests, what_was_left_out_is_not_gone);
    tcase_add_test(tests, a_problem_that_does_not_load_is_not_gone);
    tcase_add_test(tests, times_are_of_the_cases_passed_on_both_sides);
}
