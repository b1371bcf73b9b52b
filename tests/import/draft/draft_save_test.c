#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "import/draft/draft_save.h"
#include "suite/layout.h"
#include "support/files.h"
#include "support/unit.h"

enum {
    MOVE_COUNT = 2,
    KILL_COUNT = 2 * MOVE_COUNT, /* before and after each */
    FORM_COUNT = 2,              /* the cases are in a folder, or in one file */
};

static int moves_before_failure = -1;
static int moments_before_kill = -1;
static bool are_flags_unknown;

static void pass_a_moment(void) {
    if (moments_before_kill-- == 0) {
        raise(SIGKILL);
    }
}

/* Stands in for the C library's, so that any one move into the suite can fail or be the last. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    if (are_flags_unknown || moves_before_failure-- == 0) {
        errno = are_flags_unknown ? EINVAL : ENOSPC;
        return -1;
    }
    pass_a_moment();
    int result = (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
    pass_a_moment();
    return result;
}

static Draft sample_draft(void) {
    Draft draft = {.arena = arena, .statement = text_of("# Echo")};
    draft_set_string(&draft, "title", "Echo");
    LIST_PUSH(arena, &draft.cases,
              (DraftCase){.name = "one", .input = text_of("\"1\""), .expected = text_of("\"1\"")});
    LIST_PUSH(arena, &draft.case_files, {"two.in", text_of("2"), NULL});
    LIST_PUSH(arena, &draft.case_files, {"two.ans", text_of("2"), NULL});
    return draft;
}

static Draft draft_in_form(int form) {
    Draft draft = sample_draft();
    if (form) {
        draft.case_files.count = 0;
        LIST_PUSH(
            arena, &draft.cases,
            (DraftCase){.name = "two", .input = text_of("\"2\""), .expected = text_of("\"2\"")});
    }
    return draft;
}

static void assert_loads_whole(void) {
    Suite suite = {.root = path_real(arena, ".")};
    Problem problem;
    ck_assert(problem_load(arena, &suite, &(Target){.id = "p"}, &(Overrides){0}, &problem,
                           &(Error){.arena = arena}));
    ck_assert_str_eq(problem.title, "Echo");
    ck_assert_uint_eq(problem.cases.count, 2);
}

static void assert_tidy(void) {
    assert_loads_whole();
    ck_assert(path_is_absent(".judge-import"));
    ck_assert(path_is_absent("problems/p/.cases"));
    ck_assert(!path_is_link("testcases/p"));
}

static DraftOutcome save(const Draft *draft, SavedProblem *saved, Error *error) {
    *error = (Error){.arena = arena};
    return draft_save(arena, &(Suite){.root = path_real(arena, ".")}, "p", draft, saved, error);
}

static void assert_saves_whole(const Draft *draft) {
    SavedProblem saved;
    Error error;
    ck_assert_int_eq(save(draft, &saved, &error), DRAFT_SAVED);
    ck_assert(strings_contain(&saved.paths,
                              draft->case_files.count ? "testcases/p" : "testcases/p.json"));
    ck_assert_uint_eq(saved.case_count, 2);
    assert_tidy();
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
    Draft draft = draft_in_form(_i % FORM_COUNT);
    SavedProblem saved;
    Error error;
    moves_before_failure = _i / FORM_COUNT;
    ck_assert_int_eq(save(&draft, &saved, &error), DRAFT_UNWRITTEN);
    ASSERT_CONTAINS(error.cause, "No space left");
    ck_assert(!layout_has_problem(".", "p"));
    ck_assert(path_is_absent("testcases/p"));
    assert_saves_whole(&draft);
}
END_TEST

static void kill_a_save(const Draft *draft, int moment) {
    pid_t child = fork();
    if (child == 0) {
        moments_before_kill = moment;
        save(draft, &(SavedProblem){0}, &(Error){0});
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert(WIFSIGNALED(status));
}

START_TEST(a_killed_save_leaves_all_or_none_and_can_be_repeated) {
    Draft draft = draft_in_form(_i % FORM_COUNT);
    int moment = _i / FORM_COUNT;
    kill_a_save(&draft, moment);
    if (moment == 0) {
        ck_assert(!layout_has_problem(".", "p"));
        ck_assert_uint_eq(layout_ids(arena, ".").count, 0);
    } else {
        assert_loads_whole();
    }
    DraftOutcome end = save(&draft, &(SavedProblem){0}, &(Error){0});
    ck_assert_int_eq(end, moment == KILL_COUNT - 1 ? DRAFT_PRESENT : DRAFT_SAVED);
    assert_tidy();
}
END_TEST

START_TEST(plain_renames_are_enough) {
    Draft draft = draft_in_form(_i);
    are_flags_unknown = true;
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
    draft_set_string(&draft, "order", "sideways");
    Error error;
    ck_assert_int_eq(save(&draft, &(SavedProblem){0}, &error), DRAFT_REFUSED);
    ASSERT_CONTAINS(error.cause, "would not load");
    ck_assert(!path_exists("problems"));
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    tcase_add_loop_test(tests, a_full_disk_leaves_nothing, 0, MOVE_COUNT * FORM_COUNT);
    tcase_add_loop_test(tests, a_killed_save_leaves_all_or_none_and_can_be_repeated, 0,
                        KILL_COUNT * FORM_COUNT);
    tcase_add_loop_test(tests, plain_renames_are_enough, 0, FORM_COUNT);
    ADD_TABLE_TEST(tests, a_problem_that_differs_is_refused, own_files);
    ADD_TABLE_TEST(tests, a_file_stays_in_its_folder, escapes);
    tcase_add_test(tests, what_would_not_load_is_not_saved);
}
