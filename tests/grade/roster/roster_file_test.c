#include "grade/roster/roster_file.h"

#include "support/files.h"

static const char *read_as_line(Text content) {
    put_bytes("r.csv", content);
    Roster roster;
    Error error = {.arena = arena};
    if (!roster_read(arena, "r.csv", NULL, &roster, &error)) {
        return string_printf(arena, "%s: %s", error.place, error.cause);
    }
    Buffer line = {.arena = arena};
    buffer_add_string(&line, strings_join(arena, &roster.columns, "+"));
    FOR_EACH(row, &roster.rows) {
        buffer_printf(&line, " [%s: %s]", row->student, strings_join(arena, &row->details, "+"));
    }
    return buffer_string(&line);
}

typedef struct Sample {
    const char *content;
    const char *expected;
} Sample;

static const Sample sound[] = {
    {"student,g\na,1\nb,2\n", "g [a: 1] [b: 2]"},
    {"\xef\xbb\xbfg,Student ,h\r\n1, a ,\r\n\r\n,,\r\n2,b", "g+h [a: 1+] [b: 2+]"},
    {"sep=;\nSTUDENT;g\na, b;1,5\n", "g [a, b: 1,5]"},
    {"A title, with a comma\n\nstudent\tg\ra\t1\r", "g [a: 1]"},
    {"\"student\",\"g, h\"\n\"a, \"\"b\"\"\",\"1\r\n2\"\n", "g, h [a, \"b\": 1\n2]"},
    {"student\nLast, First\ne\u0301\u00a0\n", " [Last, First: ] [\u00e9: ]"},
    {",student,,\n0,=\"007\",,\nx,student\n", " [007: ]"},
    {"student,g\na,\x1b[2J\n", "g [a: \\x1b[2J]"},
    {"student\tg\th\nRob \"Bob\" Lee\t\t \"x\" \n", "g+h [Rob \"Bob\" Lee: +x]"},
    {"student,\na,\n", " [a: ]"},
    {"Student,g\n,Manual Posting\n    Points Possible,5\nMax,1\nTOTAL:,1\n,Average", "g [Max: 1]"},
};

START_TEST(a_roster_is_read_as_it_was_saved) {
    ck_assert_str_eq(read_as_line(text_of(sound[_i].content)), sound[_i].expected);
}
END_TEST

static const Sample faulty[] = {
    {"", "r.csv: it has no column named \"student\""},
    {"name,g\na,1\n", "r.csv: it has no column named \"student\""},
    {"student,g\n", "r.csv: it has no students"},
    {"student,g\na,\"1\n2\"\nb,\nA,3\n", "r.csv:5: \"A\" is also on line 2"},
    {"student,g\nLast, First,1\n", "r.csv:2:1: this row has more cells"},
    {"student,g\n\xe9\x80,1\n", "r.csv:2:1: this text is not UTF-8"},
    {"```csv\nstudent,g\na,1\n```\n", "r.csv:4:1: this is a Markdown fence"},
    {"Student,ID,SIS Login ID\na,1.2E+16,a\n", "r.csv:2:3: a spreadsheet has rounded this id"},
    {"student,g\n,1\n", "r.csv:2:1: this row has no student"},
    {"student,g\na,\"1\nb,2\n", "r.csv:2:3: this quote is never closed"},
    {"student,g\n\"Bob\" Lee,1\n\"Ann\",2\n", "r.csv:2:1: this quote is never closed"},
    {"student,g\r\n\r\na,1\r\nA,2\r\n", "r.csv:4: \"A\" is also on line 3"},
};

START_TEST(a_fault_has_its_place) {
    ASSERT_CONTAINS(read_as_line(text_of(faulty[_i].content)), faulty[_i].expected);
}
END_TEST

START_TEST(utf16_is_text_and_a_workbook_is_not) {
    static const char utf16[] = "\xff\xfes\0t\0u\0d\0e\0n\0t\0\n\0\xe9\0";
    ck_assert_str_eq(read_as_line((Text){utf16, sizeof utf16 - 1}), " [\u00e9: ]");
    ASSERT_CONTAINS(read_as_line((Text){"PK\3\4\0\0x", 7}), "save the spreadsheet as CSV");
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, a_roster_is_read_as_it_was_saved, sound);
    ADD_TABLE_TEST(tests, a_fault_has_its_place, faulty);
    tcase_add_test(tests, utf16_is_text_and_a_workbook_is_not);
}
