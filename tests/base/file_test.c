#include "base/file.h"

#include <unistd.h>

#include "base/path.h"
#include "support/files.h"

static const char *names_in(const char *folder) {
    Strings names;
    ck_assert(folder_list(arena, folder, &names, &(Error){.arena = arena}));
    return strings_join(arena, &names, " ");
}

START_TEST(what_is_written_is_read_back) {
    put_file("a/b/file", "a longer, older content");
    put_bytes("a/b/file", (Text){"x\0y", 3});
    Text content;
    ck_assert(file_read(arena, "a/b/file", &content, &(Error){.arena = arena}));
    ck_assert_uint_eq(content.size, 3);
    ck_assert_mem_eq(content.data, "x\0y", 4);
    ck_assert_str_eq(names_in("a/b"), "file");
}
END_TEST

START_TEST(a_failed_write_leaves_nothing) {
    put_files("taken/x");
    Error error = {.arena = arena};
    ck_assert(!file_write("taken", text_of("x"), &error));
    ck_assert_str_eq(error_describe(arena, &error),
                     "taken: error: cannot write it: Is a directory");
    ck_assert_str_eq(names_in("."), "taken");
}
END_TEST

static const struct {
    const char *path;
    const char *cause;
} unreadable[] = {
    {"missing", "cannot read it: No such file or directory"},
    {"folder", "cannot read it: Is a directory"},
    {"huge", "it is larger than 1024 MB, the most that judge reads"},
};

START_TEST(a_failed_read_says_why) {
    put_files("folder/|huge");
    ck_assert_int_eq(truncate("huge", FILE_SIZE_LIMIT + 1), 0);
    Error error = {.arena = arena};
    Text content;
    ck_assert(!file_read(arena, unreadable[_i].path, &content, &error));
    ck_assert_str_eq(error.place, unreadable[_i].path);
    ck_assert_str_eq(error.cause, unreadable[_i].cause);
}
END_TEST

START_TEST(folders_are_made_and_listed) {
    put_files("d/10|d/9|d/.a|d/sub/deeper/");
    ck_assert_str_eq(names_in("d"), ".a 9 10 sub");
    Error error = {.arena = arena};
    ck_assert(!folder_make("d/9/below", &error));
    ck_assert_str_eq(error.cause, "cannot make the folder d/9: File exists");
}
END_TEST

START_TEST(a_broken_link_neither_exists_nor_is_absent) {
    put_link("link", "nowhere");
    ck_assert(path_is_link("link"));
    ck_assert(!path_exists("link"));
    ck_assert(!path_is_absent("link"));
    ck_assert(path_is_absent("nowhere"));
    ck_assert_ptr_null(path_real(arena, "link"));
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    tcase_add_test(tests, what_is_written_is_read_back);
    tcase_add_test(tests, a_failed_write_leaves_nothing);
    ADD_TABLE_TEST(tests, a_failed_read_says_why, unreadable);
    tcase_add_test(tests, folders_are_made_and_listed);
    tcase_add_test(tests, a_broken_link_neither_exists_nor_is_absent);
}
