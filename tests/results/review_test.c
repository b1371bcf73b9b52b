#include "results/review.h"

#include "support/unit.h"

START_TEST(each_reason_is_kept_once_on_one_line) {
    Run run = {0};
    run_mark_for_review(arena, &run, "two files\nand their scores");
    run_mark_for_review(arena, &run, "a library is missing");
    run_mark_for_review(arena, &run, "two files");
    ck_assert_str_eq(run.review, "two files; a library is missing");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_reason_is_kept_once_on_one_line);
}
