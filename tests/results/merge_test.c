#include "results/merge.h"

#include "support/unit.h"

static Results *add_part(ResultsParts *parts, const char *name) {
    LIST_PUSH(arena, parts, (ResultsPart){.name = name});
    return &parts->items[parts->count - 1].results;
}

static void add_run(Results *results, Run run) {
    LIST_PUSH(arena, &results->runs, run);
}

static Results merge(const ResultsParts *parts) {
    Results merged;
    Error error = {.arena = arena};
    ck_assert_msg(results_merge(arena, parts, &merged, &error), "%s", error.cause);
    return merged;
}

static const char *refusal(const ResultsParts *parts) {
    Results merged;
    Error error = {.arena = arena};
    ck_assert(!results_merge(arena, parts, &merged, &error));
    return error.cause;
}

static const char *solvers_of(const Results *results) {
    Strings solvers = {0};
    FOR_EACH(run, &results->runs) {
        LIST_PUSH(arena, &solvers, run->solver ? run->solver : "-");
    }
    return strings_join(arena, &solvers, " ");
}

/* Each word is a file, named a, b, c…: its shard, and after a colon its digest. */
static const struct {
    const char *shards;
    const char *cause;
} bad_sets[] = {
    {"3/3 1/3", "shard 2/3 is missing"},
    {"2/4", "shards 1/4, 3/4, 4/4 are missing"},
    {"1/30", "21/30 and 9 more are missing"},
    {"1/2 2/2 1/2", "shard 1/2 is given twice, in a and in c"},
    {"1/2 1/2", "in a and in b; shard 2/2 is missing"},
    {"1/3:x 2/3:y 3/3:y", "shard 1/3 in a was made from other cases"},
    {"3/3:x 2/3:y 1/3:y", "shard 3/3 in a was made from other cases"},
    {"1/2 2/2 3/3", "shard 3/3 in c is of another number of shards"},
    {"1/1 :", "b is no shard"},
    {"5/2", "there is no shard 5/2"},
};

START_TEST(a_bad_set_of_shards_is_named) {
    ResultsParts parts = {0};
    Text rest = text_of(bad_sets[_i].shards);
    for (Text word, shard; text_split(&rest, ' ', &word) && text_split(&word, ':', &shard);) {
        Results *results = add_part(&parts, string_printf(arena, "%c", 'a' + (int)parts.count));
        results->shard = shard.size ? text_copy(arena, shard) : NULL;
        results->shard_digest = text_copy(arena, word);
    }
    const char *cause = refusal(&parts);
    ASSERT_CONTAINS(cause, bad_sets[_i].cause);
}

START_TEST(shards_return_to_the_order_of_the_whole) {
    ResultsParts parts = {0};
    Results *second = add_part(&parts, "a");
    second->shard = "2/3";
    STRINGS_ADD(arena, &second->containment, "rlimits");
    add_run(second, (Run){.problem = "z", .solver = "two", .position = 2});
    LIST_PUSH(arena, &second->errors, (LoadError){"q", "broken"});
    add_part(&parts, "b")->shard = "3/3";
    Results *first = add_part(&parts, "c");
    first->shard = "1/3";
    first->was_interrupted = true;
    STRINGS_ADD(arena, &first->containment, "rlimits", "landlock");
    add_run(first, (Run){.problem = "z", .solver = "one", .position = 1});
    add_run(first, (Run){.problem = "b", .solver = "six", .position = 6});
    LIST_PUSH(arena, &first->errors, (LoadError){"q", "broken"});

    Results merged = merge(&parts);
    ck_assert_str_eq(solvers_of(&merged), "one two six");
    ck_assert_str_eq(strings_join(arena, &merged.containment, " "), "rlimits");
    ck_assert_uint_eq(merged.errors.count, 1);
    ck_assert(merged.was_interrupted);
    ck_assert_ptr_null(merged.shard);
    ck_assert_int_eq(merged.runs.items[0].position, 0);
}

static void enrol(Results *results, const char *name, const char *detail, const char *solver) {
    Student student = {.name = name};
    STRINGS_ADD(arena, &student.details, detail);
    STRINGS_ADD(arena, &student.notes, "a note");
    LIST_PUSH(arena, &results->students, student);
    add_run(results, (Run){.student = name, .problem = "p", .solver = solver});
}

START_TEST(a_late_submission_fills_a_missing_one) {
    ResultsParts parts = {0};
    Results *early = add_part(&parts, _i ? "a" : "z");
    STRINGS_ADD(arena, &early->roster_columns, "section");
    enrol(early, "s2", "B", NULL);
    enrol(early, "s10", "A", "early.c");
    Results *late = add_part(&parts, "m");
    STRINGS_ADD(arena, &late->roster_columns, "seat");
    enrol(late, "s2", "7", "late.c");
    enrol(late, "s10", "8", NULL);

    Results merged = merge(&parts);
    ck_assert_str_eq(solvers_of(&merged), "late.c early.c");
    ck_assert_uint_eq(merged.students.count, 2);
    ck_assert_str_eq(strings_join(arena, &merged.roster_columns, ","),
                     _i ? "section,seat" : "seat,section");
    ck_assert_str_eq(strings_join(arena, &merged.students.items[0].details, ","),
                     _i ? "B,7" : "7,B");
    ck_assert_uint_eq(merged.students.items[0].notes.count, 1);
}

START_TEST(a_student_is_never_counted_twice) {
    ResultsParts parts = {0};
    enrol(add_part(&parts, "a"), "s1", NULL, "p.c");
    enrol(add_part(&parts, "b"), "s1", NULL, "p.py");
    const char *cause = refusal(&parts);
    ASSERT_CONTAINS(cause, "a and b both have a run of s1 on p");
}

START_TEST(a_class_and_a_suite_do_not_mix) {
    ResultsParts parts = {0};
    enrol(add_part(&parts, "a"), "s1", NULL, "p.c");
    add_run(add_part(&parts, "b"), (Run){.problem = "p", .solver = "p.c"});
    const char *cause = refusal(&parts);
    ASSERT_CONTAINS(cause, "a is from `judge grade` and b from `judge run`");
}

START_TEST(separate_results_go_by_problem_and_solver) {
    ResultsParts parts = {0};
    add_run(add_part(&parts, "a"), (Run){.problem = "p10", .solver = "last"});
    add_run(add_part(&parts, "b"), (Run){.problem = "p2", .solver = "b.py"});
    add_run(add_part(&parts, "c"), (Run){.problem = "p2", .solver = "a.c"});
    Results merged = merge(&parts);
    ck_assert_str_eq(solvers_of(&merged), "a.c b.py last");
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_bad_set_of_shards_is_named, bad_sets);
    tcase_add_test(tests, shards_return_to_the_order_of_the_whole);
    tcase_add_loop_test(tests, a_late_submission_fills_a_missing_one, 0, 2);
    tcase_add_test(tests, a_student_is_never_counted_twice);
    tcase_add_test(tests, a_class_and_a_suite_do_not_mix);
    tcase_add_test(tests, separate_results_go_by_problem_and_solver);
}
