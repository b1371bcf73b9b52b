#include <stdlib.h>

#include "results/score.h"
#include "support/problems.h"

/* `outcomes` has two characters for each case: its group, and + for AC, - for WA, ~ for half the
 * credit, ? for JE or . for SK. */
static Run run_of(const char *outcomes) {
    static const Verdict verdicts[] = {
        ['+'] = VERDICT_AC, ['-'] = VERDICT_WA, ['~'] = VERDICT_WA,
        ['?'] = VERDICT_JE, ['.'] = VERDICT_SK,
    };
    Run run = {.solver = "a.c"};
    for (const char *at = outcomes; *at; at += 2) {
        CaseResult result = {
            .group = string_printf(arena, "%c", at[0]),
            .verdict = verdicts[(unsigned char)at[1]],
            .credit = at[1] == '~' ? 0.5 : at[1] == '+',
        };
        LIST_PUSH(arena, &run.cases, result);
    }
    run_conclude(&run);
    return run;
}

/* Of a problem with the cases a, a, b and c. */
static Scheme scheme_of(const char *settings) {
    put_json("problems/p/problem.json", settings);
    put_json("testcases/p.json", "{'input': '', 'expected': '', 'group': 'a'}"
                                 "{'input': '', 'expected': '', 'group': 'a'}"
                                 "{'input': '', 'expected': '', 'group': 'b'}"
                                 "{'input': '', 'expected': '', 'group': 'c'}");
    return load_p().scheme;
}

static const char *describe(const Run *run) {
    Buffer all = {.arena = arena};
    buffer_add_string(&all, score_text(arena, run->score, run->max_score));
    FOR_EACH(group, &run->groups) {
        buffer_printf(&all, " %s=%s", group->name,
                      score_text(arena, group->score, group->max_score));
        if (group->blocked_by) {
            buffer_printf(&all, "!%s", group->blocked_by);
        }
    }
    return buffer_string(&all);
}

#define GROUPS(a, b, c)                                                                            \
    "'groups': [{'name': 'a', " a "}, {'name': 'b', " b "}, {'name': 'c', " c "}]"
#define PLAIN GROUPS("'points': 10", "'points': 20", "'points': 40")

static const char chain[] = "{" GROUPS("'points': 10", "'points': 20, 'requires': ['a']",
                                       "'points': 40, 'requires': ['b']") "}";
static const char all[] = "{" GROUPS("'points': 10, 'scoring': 'all'", "", "") "}";

static const struct {
    const char *settings;
    const char *outcomes;
    const char *score;
} rows[] = {
    {"{}", "a+a+b+c-", "75/100"},
    {"{'points': 2}", "a+a-b-", "0.67/2"},
    {"{'points': 0}", "a+a-", "0/0"},
    {"{'points': 0.125}", "a+", "0.125/0.125"},
    {"{'points': 0.01}", "a+a+b+c-", "0/0.01"},
    {"{'points': 8, 'groups': []}", "a+a~b.c?", "3/8"},
    {"{" PLAIN "}", "a+a~b+c-", "27.5/70 a=7.5/10 b=20/20 c=0/40"},
    {"{" PLAIN "}", "b+", "20/20 b=20/20"},
    {"{" PLAIN "}", "", "0/70 a=0/10 b=0/20 c=0/40"},
    {"{'points': 7, " PLAIN "}", "a+a-b+c-", "2.5/7 a=0.5/1 b=2/2 c=0/4"},
    {"{" GROUPS("", "", "") "}", "a+a-b+c-", "50/100 a=25/50 b=25/25 c=0/25"},
    {"{" GROUPS("'points': 0.1", "'points': 0.2", "") "}", "a+a+b+c-",
     "0.3/0.3 a=0.1/0.1 b=0.2/0.2 c=0/0"},
    {"{'points': 100, " GROUPS("'points': 1", "'points': 1", "'points': 1") "}", "a+a+b+c+",
     "100/100 a=33.3333/33.3333 b=33.3334/33.3334 c=33.3333/33.3333"},
    {all, "a+a~b+c+", "0/10 a=0/10 b=0/0 c=0/0"},
    {all, "a+a+b-c-", "10/10 a=10/10 b=0/0 c=0/0"},
    {chain, "a+a-b+c+", "45/70 a=5/10 b=0/20!a c=40/40"},
    {chain, "a+a+b.c+", "10/70 a=10/10 b=0/20 c=0/40!b"},
    {chain, "c+", "40/40 c=40/40"},
};

START_TEST(outcomes_become_a_score) {
    Scheme scheme = scheme_of(rows[_i].settings);
    Run run = run_of(rows[_i].outcomes);
    score_run(arena, &scheme, &run);
    ck_assert_str_eq(describe(&run), rows[_i].score);
}
END_TEST

START_TEST(a_run_can_be_scored_again) {
    Run run = run_of("a+a-b+c+");
    Scheme scheme = scheme_of(chain);
    score_run(arena, &scheme, &run);
    scheme = scheme_of("{'points': 4}");
    score_run(arena, &scheme, &run);
    ck_assert_str_eq(describe(&run), "3/4");
}
END_TEST

START_TEST(only_full_marks_are_full) {
    unsigned short seed[3] = {5, 0, (unsigned short)_i};
    double points = 0.01 + 3 * erand48(seed);
    Scheme scheme = scheme_of(string_printf(
        arena, "{'points': %f, " GROUPS("'points': %f", "'points': %f", "'points': %f") "}", points,
        1 + erand48(seed), 1 + erand48(seed), 1 + erand48(seed)));
    Run run = run_of("a+a+b+c+");
    score_run(arena, &scheme, &run);
    Total total = {0};
    for (int i = 0; i < 10; i++) {
        total_add(&total, &run);
    }
    ck_assert_double_eq(run.score, scheme.points);
    ck_assert_double_eq(total.score, total.max_score);

    run.cases.items[0].verdict = VERDICT_WA;
    run.cases.items[0].credit = 1 - 1e-16;
    score_run(arena, &scheme, &run);
    total_add(&total, &run);
    ck_assert_str_ne(points_text(arena, run.score), points_text(arena, run.max_score));
    ck_assert_str_ne(points_text(arena, total.score), points_text(arena, total.max_score));
}
END_TEST

START_TEST(a_judge_error_leaves_a_run_ungraded) {
    Run missing = run_of("");
    missing.solver = NULL;
    Run runs[] = {run_of("a+a-"), missing, run_of("a+a-a?"), run_of("a.")};
    Total total = {0};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        ck_assert_int_eq(run_is_ungraded(&runs[i]), i >= 2);
        total_add(&total, &runs[i]);
    }
    ck_assert_str_eq(score_text(arena, total.score, total.max_score), "50/400");
    ck_assert_uint_eq(total.ungraded, 2);
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, outcomes_become_a_score, rows);
    tcase_add_test(tests, a_run_can_be_scored_again);
    tcase_add_loop_test(tests, only_full_marks_are_full, 0, 50);
    tcase_add_test(tests, a_judge_error_leaves_a_run_ungraded);
}
