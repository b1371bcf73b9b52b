#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"
#include "process/readable_paths.h"
#include "support/unit.h"

static const char *const folders[] = {"tool/bin", "tool/lib/course/venv", "tool/lib/python", NULL};

/* Paths are below a temporary folder, and separated by spaces. */
static const struct {
    const char *wanted;
    const char *secrets;
    const char *exposed;
} plans[] = {
    {"tool", "", "tool"},
    {"tool/bin tool tool/absent", "", "tool"},
    {"tool", "tool/lib/course", "tool/bin tool/lib/python"},
    {"tool tool/lib/course/venv", "tool/lib/course",
     "tool/bin tool/lib/python tool/lib/course/venv"},
    {"tool", "tool", ""},
    {"alias", "tool/lib", "tool/bin"},
};

static Strings paths_in(const char *root, const char *names) {
    Strings paths = {0};
    Text rest = text_of(names);
    for (Text name; text_split(&rest, ' ', &name);) {
        STRINGS_ADD(arena, &paths, path_join(arena, root, text_copy(arena, name)));
    }
    return paths;
}

static const char *make_folders(void) {
    const char *root = path_real(arena, mkdtemp(text_copy(arena, text_of("/tmp/judge-XXXXXX"))));
    Error error = {.arena = arena};
    for (const char *const *folder = folders; *folder; folder++) {
        ck_assert(folder_make(path_join(arena, root, *folder), &error));
    }
    ck_assert_int_eq(symlink("tool", path_join(arena, root, "alias")), 0);
    return root;
}

START_TEST(a_secret_is_cut_out_of_what_is_exposed) {
    const char *root = make_folders();
    Strings wanted = paths_in(root, plans[_i].wanted);
    Strings secrets = paths_in(root, plans[_i].secrets);
    Strings expected = paths_in(root, plans[_i].exposed);
    ReadablePaths readable = readable_paths_plan(arena, &wanted, false, &secrets);

    SCOPED_FD folder = folder_tree_open(AT_FDCWD, root);
    ck_assert(folder_tree_clear(folder) && rmdir(root) == 0);
    ck_assert_str_eq(strings_join(arena, &readable.paths, " "),
                     strings_join(arena, &expected, " "));
}
END_TEST

START_TEST(the_systems_prefix_never_opens_its_sources) {
    Strings wanted = {0};
    STRINGS_ADD(arena, &wanted, "/usr", "/usr/local", "/");
    ReadablePaths readable = readable_paths_plan(arena, &wanted, true, &(Strings){0});
    ck_assert(strings_contain(&readable.paths, "/usr/lib"));
    FOR_EACH(path, &readable.paths) {
        ck_assert_ptr_null(path_below(*path, "/usr/src"));
        ck_assert_ptr_null(path_below(*path, "/usr/local/src"));
    }
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_secret_is_cut_out_of_what_is_exposed, plans);
    tcase_add_test(tests, the_systems_prefix_never_opens_its_sources);
}
