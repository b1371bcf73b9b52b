#include "suite/problem.h"
#include "support/files.h"

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

static const struct {
    Text saved;
    bool is_verbatim;
    const char *read;
} files[] = {
    {BYTES("12\n"), false, "12\n"},
    {BYTES("1\r\n2\r\n"), false, "1\n2\n"},
    {BYTES("\xef\xbb\xbf\r\r\n1\r"), false, "\n1\r"},
    {BYTES("\xef\xbb\xbf!\r\n"), true, "\xef\xbb\xbf!\r\n"},
    {BYTES("1\r2\r"), false, "1\n2\n"},
    {BYTES("\xff\xfe!\0\n\0"), false, "!\n"},
};

START_TEST(a_file_gets_plain_line_ends_and_loses_its_mark_unless_it_is_verbatim) {
    put_bytes("1.in", files[_i].saved);
    Case test = {.input_path = "1.in", .is_verbatim = files[_i].is_verbatim};
    CaseData data;
    ck_assert(case_read(arena, &test, &data, &(Error){.arena = arena}));
    ASSERT_TEXT(data.input, files[_i].read);
}
END_TEST

START_TEST(a_file_that_is_gone_is_not_taken_for_empty) {
    ck_assert(
        !case_read(arena, &(Case){.input_path = "1.in"}, &(CaseData){0}, &(Error){.arena = arena}));
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, a_file_gets_plain_line_ends_and_loses_its_mark_unless_it_is_verbatim,
                   files);
    tcase_add_test(tests, a_file_that_is_gone_is_not_taken_for_empty);
}
