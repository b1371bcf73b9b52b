#include "support/files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"

static Arena folder_arena;
static char *folder;

static void enter_new_folder(void) {
    const char *temporary = getenv("TMPDIR");
    folder = path_join(&folder_arena, temporary ? temporary : "/tmp", "judge-test-XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
}

static void remove_folder(void) {
    SCOPED_FD top = folder_tree_open(AT_FDCWD, folder);
    ck_assert(folder_tree_clear(top));
    ck_assert_int_eq(chdir("/"), 0);
    ck_assert_int_eq(rmdir(folder), 0);
    arena_release(&folder_arena);
}

void run_each_in_a_new_folder(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_new_folder, remove_folder);
}

static void put_folder(const char *path) {
    Error error = {.arena = arena};
    ck_assert_msg(folder_make(path, &error), "%s", error.cause);
}

void put_bytes(const char *path, Text content) {
    Error error = {.arena = arena};
    put_folder(path_folder(arena, path));
    ck_assert_msg(file_write(path, content, &error), "%s", error.cause);
}

void put_file(const char *path, const char *content) {
    put_bytes(path, text_of(content));
}

void put_link(const char *path, const char *target) {
    put_folder(path_folder(arena, path));
    ck_assert_int_eq(symlink(target, path), 0);
}

void put_files(const char *paths) {
    Text rest = text_of(paths);
    for (Text path; text_split(&rest, '|', &path);) {
        if (text_ends_with(path, "/")) {
            put_folder(text_copy(arena, path));
        } else {
            put_file(text_copy(arena, path), "");
        }
    }
}
