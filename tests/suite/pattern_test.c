#include "suite/pattern.h"

#include "support/unit.h"

static PathPattern parse(const char *written, PatternUse use) {
    PathPattern pattern;
    ck_assert(pattern_parse(arena, written, use, &pattern, &(Error){.arena = arena}));
    return pattern;
}

static const struct {
    const char *pattern;
    const char *path;
    const char *ids;
} solvers[] = {
    {"src/{id}/*", "src/a b/main.c", "a b"},
    {"src/{id}/*", "src/a/b/main.c", ""},
    {"./src/{id}/", "src/a/main.c", "a"},
    {"src/{id}/**", "src/a/b/c/main.c", "a"},
    {"*-{id}.py", "1-two-sum.py", "sum|two-sum"},
    {"[0-9][0-9]-{id}.py", "01-two-sum.py", "two-sum"},
    {"{id}_*.c", "a_b_c.c", "a|a_b"},
    {"{id}.c", "[x]*?.c", "[x]*?"},
    {"{id}.c", ".c", ""},
    {"{id}/{id}.c", "a/a.c", "a"},
    {"{id}/{id}.c", "a/b.c", ""},
    {"**/{id}/*.go", "a/main.go", "a"},
    {"**/{id}/*.go", "x/y/a/main.go", "a"},
    {"**/x/**/{id}.go", "x/q/x/a.go", "a"},
    {"**/x/**/{id}.go", "y/q/a.go", ""},
};

START_TEST(a_path_gives_its_possible_ids) {
    PathPattern pattern = parse(solvers[_i].pattern, PATTERN_SOLVERS);
    Strings ids = pattern_ids(arena, &pattern, solvers[_i].path);
    strings_sort_unique(&ids);
    ck_assert_str_eq(strings_join(arena, &ids, "|"), solvers[_i].ids);
}
END_TEST

static const struct {
    const char *pattern;
    const char *path;
    bool matches;
} exclusions[] = {
    {"**/util.py", "util.py", true},    {"**/util.py", "a/b/util.py", true},
    {"util.py", "a/util.py", true},     {"./util.py", "a/util.py", false},
    {"util.py", "a/my_util.py", false}, {"src/old", "src/old/a/b.c", true},
    {"old/", "src/old/b.c", true},      {"src/old", "x/src/old/b.c", false},
    {"src/{id}/t*", "src/a/t.c", true}, {"src/*.c", "src/a/b.c", false},
};

START_TEST(an_exclusion_takes_files_and_folders) {
    PathPattern pattern = parse(exclusions[_i].pattern, PATTERN_EXCLUDE);
    ck_assert_int_eq(pattern_matches(&pattern, NULL, exclusions[_i].path), exclusions[_i].matches);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_path_gives_its_possible_ids, solvers);
    ADD_TABLE_TEST(tests, an_exclusion_takes_files_and_folders, exclusions);
}
