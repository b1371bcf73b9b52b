#include "suite/case_text.h"

#include <stdint.h>
#include <unistd.h>

#include "support/files.h"

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

/* Lines of odd lengths, so that a piece ends at each place in them. */
static const struct {
    Text start;
    Text line;
    bool is_verbatim;
    bool is_left;
} files[] = {
    {BYTES(""), BYTES("12\n"), false, true},
    {BYTES(""), BYTES("1\r\n"), false, true},
    {BYTES("\xef\xbb\xbf"), BYTES("\r\r\n1\r"), false, true},
    {BYTES("\xef\xbb\xbf"), BYTES("1\r\n"), true, true},
    {BYTES(""), BYTES("12\r"), false, false},
    {BYTES("\xff\xfe"), BYTES("1\0\n\0"), false, false},
};

static void put_long_file(Text start, Text line) {
    Buffer bytes = {.arena = arena};
    buffer_add(&bytes, start);
    while (bytes.size <= LONG_TEXT_BYTES) {
        buffer_add(&bytes, line);
    }
    put_bytes("1.in", buffer_text(&bytes));
}

START_TEST(a_file_that_is_left_gives_the_bytes_of_one_that_is_read) {
    put_long_file(files[_i].start, files[_i].line);
    Content content;
    ck_assert_int_eq(case_text_leave("1.in", files[_i].is_verbatim, &content), files[_i].is_left);
    Text whole;
    ck_assert(
        case_text_read(arena, "1.in", files[_i].is_verbatim, &whole, &(Error){.arena = arena}));
    ck_assert(!files[_i].is_left || text_equal(content_head(arena, content, SIZE_MAX), whole));
}
END_TEST

START_TEST(a_file_that_is_gone_is_not_taken_for_empty) {
    put_long_file(text_of(""), text_of("1\n"));
    Content content;
    ck_assert(case_text_leave("1.in", false, &content));
    unlink("1.in");
    ck_assert(!content_add(&(Buffer){.arena = arena}, content));
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, a_file_that_is_left_gives_the_bytes_of_one_that_is_read, files);
    tcase_add_test(tests, a_file_that_is_gone_is_not_taken_for_empty);
}
