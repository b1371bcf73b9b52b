#include "import/draft_save.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "suite/layout.h"
#include "support/files.h"
#include "support/unit.h"

enum {
    PART_COUNT = 2
};

static int moves_before_trouble = -1;
static bool trouble_is_fatal;

/* Stands in for the C library's, so that any one move into the suite can fail or be the last. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    if (moves_before_trouble-- != 0) {
        return (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
    }
    if (trouble_is_fatal) {
        raise(SIGKILL);
    }
    errno = ENOSPC;
    return -1;
}

static Draft sample_draft(void) {
    Draft draft = {.statement = text_of("# Echo")};
    draft_set_string(arena, &draft, "title", text_of("Echo"));
    LIST_PUSH(arena, &draft.cases,
              (DraftCase){.name = "one", .input = text_of("\"1\""), .expected = text_of("\"1\"")});
    LIST_PUSH(arena, &draft.case_files, {"two.in", text_of("2"), NULL});
    LIST_PUSH(arena, &draft.case_files, {"two.ans", text_of("2"), NULL});
    return draft;
}

static DraftEnd save(const Draft *draft, SavedProblem *saved, Error *error) {
    *error = (Error){.arena = arena};
    return draft_save(arena, &(Suite){.root = path_real(arena, ".")}, "p", draft, saved, error);
}

static void assert_saves_whole(const Draft *draft) {
    SavedProblem saved;
    Error error;
    ck_assert_int_eq(save(draft, &saved, &error), DRAFT_SAVED);
    ck_assert(strings_contain(&saved.paths, "testcases/p"));
    ck_assert_uint_eq(saved.case_count, 2);
    ck_assert(!path_exists(".judge-import"));
    ck_assert_int_eq(save(draft, &saved, &error), DRAFT_PRESENT);
}

static const char *const own_files[] = {"problems/p/problem.json", "testcases/p/two.ans",
                                        "testcases/p.json"};

START_TEST(a_problem_that_differs_is_refused) {
    Draft draft = sample_draft();
    Error error = {.arena = arena};
    assert_saves_whole(&draft);
    ck_assert(file_write(own_files[_i], text_of("[]"), &error));
    ck_assert_int_eq(save(&draft, &(SavedProblem){0}, &error), DRAFT_REFUSED);
    ASSERT_CONTAINS(error.cause, "already exists");
}
END_TEST

START_TEST(a_full_disk_leaves_nothing) {
    Draft draft = sample_draft();
    SavedProblem saved;
    Error error;
    moves_before_trouble = _i;
    ck_assert_int_eq(save(&draft, &saved, &error), DRAFT_UNWRITTEN);
    ASSERT_CONTAINS(error.cause, "No space left");
    ck_assert(!layout_has_problem(".", "p"));
    assert_saves_whole(&draft);
}
END_TEST

START_TEST(a_killed_save_can_be_repeated) {
    Draft draft = sample_draft();
    pid_t child = fork();
    if (child == 0) {
        moves_before_trouble = _i;
        trouble_is_fatal = true;
        save(&draft, &(SavedProblem){0}, &(Error){0});
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert(WIFSIGNALED(status));
    ck_assert_uint_eq(layout_case_roots(arena, ".", "p").count, 0);
    assert_saves_whole(&draft);
}
END_TEST

static const char *const escapes[] = {"../q/a.py", "/a.py", "a/../../a.py", "."};

START_TEST(a_file_stays_in_its_folder) {
    Draft draft = sample_draft();
    LIST_PUSH(arena, &draft.files, {escapes[_i], text_of("x"), NULL});
    Error error;
    ck_assert_int_eq(save(&draft, &(SavedProblem){0}, &error), DRAFT_REFUSED);
    ASSERT_CONTAINS(error.cause, "would lie outside problems/p");
}
END_TEST

START_TEST(what_would_not_load_is_not_saved) {
    Draft draft = sample_draft();
    draft_set_string(arena, &draft, "order", text_of("sideways"));
    Error error;
    ck_assert_int_eq(save(&draft, &(SavedProblem){0}, &error), DRAFT_REFUSED);
    ASSERT_CONTAINS(error.cause, "would not load");
    ck_assert(!path_exists("problems"));
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    tcase_add_loop_test(tests, a_full_disk_leaves_nothing, 0, PART_COUNT);
    tcase_add_loop_test(tests, a_killed_save_can_be_repeated, 0, PART_COUNT);
    ADD_TABLE_TEST(tests, a_problem_that_differs_is_refused, own_files);
    ADD_TABLE_TEST(tests, a_file_stays_in_its_folder, escapes);
    tcase_add_test(tests, what_would_not_load_is_not_saved);
}
