#include "base/path.h"

#include "support/unit.h"

static const struct {
    const char *path;
    const char *folder;
    const char *stem;
    const char *extension;
} parts[] = {
    {"a/b.c", "a", "b", ".c"}, {"b.tar.gz", ".", "b.tar", ".gz"}, {"/b", "/", "b", ""},
    {"a.d/b", "a.d", "b", ""}, {"a/.hidden", "a", ".hidden", ""}, {"a/..", "a", "..", ""},
};

START_TEST(a_path_comes_apart) {
    ck_assert_str_eq(path_folder(arena, parts[_i].path), parts[_i].folder);
    ck_assert_str_eq(path_stem(arena, parts[_i].path), parts[_i].stem);
    ck_assert_str_eq(path_extension(parts[_i].path), parts[_i].extension);
}
END_TEST

typedef struct Row {
    const char *folder;
    const char *path;
    const char *result;
} Row;

static const Row joins[] = {
    {"a", "b", "a/b"}, {"a/", "b", "a/b"}, {"/", "b", "/b"},
    {".", "b", "b"},   {"", "b", "b"},     {"a", "/b", "/b"},
};

START_TEST(paths_are_joined) {
    ck_assert_str_eq(path_join(arena, joins[_i].folder, joins[_i].path), joins[_i].result);
}
END_TEST

static const Row belows[] = {
    {"/a", "/a/b/c", "b/c"}, {"/a", "/a", ""}, {"/a", "/ab", NULL},
    {"/a/b", "/a", NULL},    {"/", "/a", "a"}, {"/", "/", ""},
};

START_TEST(below_means_whole_names) {
    ck_assert_pstr_eq(path_below(belows[_i].folder, belows[_i].path), belows[_i].result);
}
END_TEST

static const struct {
    const char *path;
    const char *normal;
} normals[] = {
    {"./a//b/", "a/b"},
    {"a/../b", "b"},
    {"a/..", "."},
    {"", "."},
    {"/..", "/"},
    {"/a/../b", "/b"},
    {"../a/../../b", "../../b"},
};

START_TEST(a_normal_path_has_no_detours) {
    ck_assert_str_eq(path_normal(arena, normals[_i].path), normals[_i].normal);
}
END_TEST

START_TEST(only_paths_that_exist_are_the_same) {
    ck_assert(path_is_same("/dev/null", "/dev/../dev/null"));
    ck_assert(!path_is_same("/dev/null", "/dev"));
    ck_assert(!path_is_same("/dev/null/a", "/dev/null/a"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, only_paths_that_exist_are_the_same);
    ADD_TABLE_TEST(tests, a_path_comes_apart, parts);
    ADD_TABLE_TEST(tests, paths_are_joined, joins);
    ADD_TABLE_TEST(tests, below_means_whole_names, belows);
    ADD_TABLE_TEST(tests, a_normal_path_has_no_detours, normals);
}
