#include "import/draft/draft_names.h"
#include "support/unit.h"

static const struct {
    const char *title;
    const char *source;
    const char *id;
} ids[] = {
    {"A. Sum, again", "a.json", "a-sum-again"},
    {"../../etc/x", "a.json", "etc-x"},
    {"Pascal’s triangle", "a.json", "pascals-triangle"},
    {"글자 세기", "a.json", "글자-세기"},
    {"Über «Größe» 🙂", "a.json", "über-größe"},
    {"a\x1b[0m\xff", "a.json", "a-0m"},
    {"Test", "a.json", "test"},
    {"❤️ हिन्दी। 2²", "a.json", "हिन्दी-2"},
    {"???", "/x/Two Sum.txt", "two-sum"},
    {"README", "/x/word-chain/README.md", "word-chain"},
    {NULL, "/x/word-chain/statement.html", "word-chain"},
    {NULL, "/x/round-1.tar.gz", "round-1"},
    {NULL, "-", "problem"},
};

START_TEST(an_id_comes_from_the_title_or_else_the_source) {
    Draft draft = {.arena = arena, .name = ids[_i].title};
    ck_assert_str_eq(draft_id(&draft, ids[_i].source, NULL), ids[_i].id);
}
END_TEST

static const char *const bad_ids[] = {"", "..", ".x", "a/b", "-x", "a\nb", "a.json", "x~"};

START_TEST(an_id_must_name_a_folder_that_the_suite_sees) {
    Error error = {.arena = arena};
    ck_assert(!draft_check_id(bad_ids[_i], &error));
    ASSERT_CONTAINS(error.cause, "cannot be a problem's id");
}
END_TEST

static const char *const file_names[][2] = {
    {"fast-2.c++", "fast-2.c++"},
    {"../up.py", "_._up.py"},
    {"-rf x.py", "_rf_x.py"},
    {"", "_"},
};

START_TEST(a_file_name_is_made_safe) {
    ck_assert_str_eq(safe_file_name(arena, file_names[_i][0]), file_names[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, an_id_comes_from_the_title_or_else_the_source, ids);
    ADD_TABLE_TEST(tests, an_id_must_name_a_folder_that_the_suite_sees, bad_ids);
    ADD_TABLE_TEST(tests, a_file_name_is_made_safe, file_names);
}
