#include <unistd.h>

#include "base/path.h"
#include "support/problems.h"

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

static const char text_case[] = "{'input': '', 'expected': ''}";

/* Each case as NAME, or NAME(GROUP), then = and its answer's file where it has one. */
static const char *describe_cases(const Problem *problem) {
    Buffer all = {.arena = arena};
    FOR_EACH(test, &problem->cases) {
        buffer_printf(&all, "%s%s", all.size ? " " : "", test->name);
        if (test->group) {
            buffer_printf(&all, "(%s)", test->group);
        }
        if (test->answer_path) {
            buffer_printf(&all, "=%s", path_name(test->answer_path));
        }
    }
    return buffer_string(&all);
}

/* The cases of "p", or why it does not load. */
static const char *outcome(void) {
    const char *fault = fault_of_p();
    if (*fault) {
        return fault;
    }
    Problem problem = load_p();
    return describe_cases(&problem);
}

static void put_cases(const char *paths) {
    Text rest = text_of(paths);
    for (Text path; text_split(&rest, '|', &path);) {
        put_files(string_printf(arena, "testcases/p/%.*s", TEXT_FORMAT(path)));
    }
}

#define UNREAD ": this file is among the cases, but is not read: "
#define BESIDE                                                                                     \
    "the cases are in testcases/p.json and under testcases/p/. Rename it, or move it elsewhere"

static const struct {
    const char *files;
    const char *outcome;
} folders[] = {
    {"10.in|10.ans|2.in|2.out|1.IN|1.Ans", "1=1.Ans 2=2.out 10=10.ans"},
    {"1.in|1.ans|1.out", "testcases/p/1.out" UNREAD "1.ans is the answer. Remove one of them"},
    {"1.in|1.ans|g/2.JSON.txt",
     "testcases/p/g/2.JSON.txt" UNREAD "rename it to 2.JSON, or remove it"},
    {"1.in|1.ans|../p.json.txt", "testcases/p.json.txt" UNREAD BESIDE},
    {"1.in|1.ans|../p.in", "testcases/p.in" UNREAD BESIDE},
    {"1.in|1.ans|../p.jSoN", "testcases/p.jSoN" UNREAD BESIDE},
    {"1.in|1.ans|../p.2.jsonl|../p.2/|../pq.txt|../p.md|../p.json~", "1=1.ans"},
    {"a.b.in|a.b.ans|a.in|a.ans", "a.b=a.b.ans a=a.ans"},
    {"big/x/1.in|big/x/1.ans|small/1.in|small/1.ans", "big/x/1(big)=1.ans small/1(small)=1.ans"},
    {"1.in|1.ans|readme|1.desc|1.in.bak|._1.in|1.in~|.git/2.in|__MACOSX/3.in|old.out/", "1=1.ans"},
    {"1.in", "testcases/p/1.in: this input has no answer: add 1.ans or 1.out beside it"},
    {"1.in|1.ans|g/2.ans",
     "testcases/p/g/2.ans: this answer has no input: add 2.in beside it, or remove it"},
    {"notes.txt",
     "testcases/p/notes.txt" UNREAD "cases are in .json and .jsonl files, and in NAME.in with "
     "NAME.ans. Rename it, or move it elsewhere"},
    {"notes.md", "p has no cases: write testcases/p.json, as in [{'input': [1, 2], 'expected': "
                 "3}], or put NAME.in and NAME.ans in testcases/p/"},
};

START_TEST(inputs_are_paired_with_answers) {
    put_cases(folders[_i].files);
    ck_assert_str_eq(outcome(), folders[_i].outcome);
}
END_TEST

START_TEST(the_file_comes_before_the_folder) {
    put_cases("a.in|a.ans");
    put_json("testcases/p/g/more.jsonl", text_case);
    put_json("testcases/p/b.JSON", "{'input': '', 'expected': '', 'group': 'own'}");
    put_json("testcases/p.jsonl", text_case);
    put_json("testcases/p.JSON", "{'name': 'first', 'input': '', 'expected': ''}");
    ck_assert_str_eq(outcome(), "first p#1 a=a.ans b#1(own) g/more#1(g)");
}
END_TEST

START_TEST(links_are_followed_but_not_in_circles) {
    put_cases("g/1.in|g/1.ans");
    put_files("elsewhere/2.in|elsewhere/2.ans|testcases/q/3.in|testcases/q/3.ans");
    put_link("testcases/p/again", "g");
    put_link("testcases/p/g/self", ".");
    put_link("testcases/p/g/up", "../..");
    put_link("testcases/p/more", "../../elsewhere");
    put_link("elsewhere/back", "../testcases/p");
    ck_assert_str_eq(outcome(), "g/1(g)=1.ans more/2(more)=2.ans");
}
END_TEST

START_TEST(a_broken_link_is_named) {
    put_cases("1.ans");
    put_link("testcases/p/1.in", "nowhere");
    ck_assert_str_eq(outcome(), "testcases/p/1.in: cannot read it: No such file or directory");
}
END_TEST

START_TEST(a_broken_link_to_a_folder_is_named) {
    put_json("testcases/p.json", text_case);
    put_link("testcases/p", "../private/p");
    ck_assert_str_eq(outcome(), "testcases/p: cannot read it: No such file or directory");
    ck_assert_int_eq(unlink("testcases/p"), 0);
    put_cases("1.in|1.ans");
    put_link("testcases/p/secret", "nowhere");
    ck_assert_str_eq(outcome(), "testcases/p/secret: cannot read it: No such file or directory");
}
END_TEST

static const struct {
    const char *file;
    const char *of_case;
    const char *of_group;
    bool is_hidden;
} hidings[] = {
    {"g/Secret/deep/a.json", "null", "null", true},
    {"PRIVATE/a.json", "null", "null", true},
    {"hidden/a.json", "false", "null", false},
    {"hidden/a.json", "null", "false", false},
    {"hidden/a.json", "true", "false", true},
    {"not-hidden/hidden.json", "null", "null", false},
};

START_TEST(a_folder_hides_its_cases_unless_they_say_otherwise) {
    put_json(path_join(arena, "testcases/p", hidings[_i].file),
             string_printf(arena, "{'input': '', 'expected': '', 'group': 'g', 'hidden': %s}",
                           hidings[_i].of_case));
    put_json(
        "problems/p/problem.json",
        string_printf(arena, "{'groups': [{'name': 'g', 'hidden': %s}]}", hidings[_i].of_group));
    ck_assert_int_eq(load_p().cases.items[0].is_hidden, hidings[_i].is_hidden);
}
END_TEST

static const char *try_named_cases(const char *path, Problem *problem) {
    Selection selection = {.cases_path = path};
    STRINGS_ADD(arena, &selection.words, "work/a.py");
    return try_to_load(&selection, &(Overrides){0}, problem);
}

START_TEST(named_cases_are_hidden_by_their_folder) {
    static const char *const paths[] = {"data", "data/secret", "data/secret/g/1.in"};
    put_files("work/a.py|data/secret/g/1.in|data/secret/g/1.ans");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Problem problem;
        ck_assert_str_eq(try_named_cases(paths[i], &problem), "");
        ck_assert(problem.cases.items[0].is_hidden);
    }
}
END_TEST

START_TEST(only_the_solvers_own_folder_may_hold_other_files) {
    put_files(
        "work/a.py|work/a.out|work/1.in|work/1.ans|work/1.out|data/1.in|data/1.ans|data/2.txt");
    Problem problem;
    ck_assert_str_eq(try_named_cases("work", &problem), "");
    ASSERT_CONTAINS(try_named_cases("data", &problem), "data/2.txt" UNREAD);
    put_files("work/2.in.txt");
    ASSERT_CONTAINS(try_named_cases("work", &problem), "work/2.in.txt" UNREAD);
}
END_TEST

START_TEST(a_tool_needs_no_answer) {
    put_cases("1.in|2.in|2.ans");
    put_files("problems/p/tools/t.c");
    put_json("problems/p/problem.json", "{'checker': 'tools/t.c'}");
    Problem problem = load_p();
    ck_assert(!problem.cases.items[0].has_expected);
    ck_assert(problem.cases.items[1].has_expected);
}
END_TEST

START_TEST(a_signature_takes_no_input_files) {
    put_cases("1.in|1.ans");
    put_json("problems/p/problem.json", "{'signature': 'f(s: string) -> string'}");
    ASSERT_CONTAINS(outcome(), "testcases/p/1.in: this is a program's text, but the problem has a");
}
END_TEST

static const struct {
    Text saved;
    Text read;
} encodings[] = {
    {BYTES("1 2\n"), BYTES("1 2\n")},
    {BYTES(""), BYTES("")},
    {BYTES("\xef\xbb\xbfx\r\ny\r\n"), BYTES("x\ny\n")},
    {BYTES("x\r\r\ny"), BYTES("x\ny")},
    {BYTES("x\ry\r"), BYTES("x\ny\n")},
    {BYTES("x\ry\n"), BYTES("x\ry\n")},
    {BYTES("\xff\xfex\0\r\0\n\0"), BYTES("x\n")},
    {BYTES("\0x\0\n"), BYTES("\0x\0\n")},
    {BYTES("\xff\xfe\x01"), BYTES("\xff\xfe\x01")},
    {BYTES("\xe9\n"), BYTES("\xe9\n")},
    {BYTES("\0\0\r\n"), BYTES("\0\0\r\n")},
};

static void assert_both_files_read_as(Text saved, Text read) {
    put_bytes("testcases/p/1.in", saved);
    put_bytes("testcases/p/1.ans", saved);
    CaseData data;
    ck_assert(case_read(arena, load_p().cases.items, &data, &(Error){.arena = arena}));
    ck_assert(text_equal(data.input, read));
    ck_assert(text_equal(data.expected, read));
}

START_TEST(text_files_are_read_as_plain_utf8) {
    assert_both_files_read_as(encodings[_i].saved, encodings[_i].read);
}
END_TEST

START_TEST(exact_white_space_keeps_the_bytes) {
    put_json("problems/p/problem.json", "{'whitespace': 'exact'}");
    assert_both_files_read_as(encodings[_i].saved, encodings[_i].saved);
}
END_TEST

static const struct {
    const char *path;
    const char *id;
    const char *cases;
} named_paths[] = {
    {"data", "data", "1=1.ans 2=2.out more#1"},
    {"./data/", "data", "1=1.ans 2=2.out more#1"},
    {"data/2.in", "2", "2=2.out"},
    {"data/more.json", "more", "more#1"},
    {"mine.txt", "mine", "mine#1"},
};

START_TEST(cases_may_be_named_outright) {
    put_files("a.py|data/1.in|data/1.ans|data/2.in|data/2.out");
    put_json("data/more.json", text_case);
    put_json("mine.txt", text_case);
    Selection selection = {.cases_path = named_paths[_i].path};
    STRINGS_ADD(arena, &selection.words, "a.py");
    Problem problem;
    ck_assert_str_eq(try_to_load(&selection, &(Overrides){0}, &problem), "");
    ck_assert_str_eq(problem.id, named_paths[_i].id);
    ck_assert_str_eq(describe_cases(&problem), named_paths[_i].cases);
}
END_TEST

START_TEST(cases_outside_the_suite_are_secret_too) {
    put_files("s/testcases/p/1.in|far/1.ans|far/public.txt|more/2.in|more/2.ans");
    put_link("s/testcases/p/1.ans", "../../../far/1.ans");
    put_link("s/testcases/p/g", "../../../more");
    const char *top = path_real(arena, ".");
    ck_assert_int_eq(chdir("s"), 0);
    Error error = {.arena = arena};
    Suite suite;
    Targets targets;
    ck_assert(suite_find(arena, &suite, &error));
    ck_assert(suite_select(arena, &suite, &(Selection){0}, &targets, &error));
    Strings paths = suite_secret_paths(arena, &suite, &targets);
    Text all = text_of(strings_join(arena, &paths, " "));
    ck_assert_str_eq(text_replace(arena, all, top, ""), "/far/1.ans /more /s");
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, inputs_are_paired_with_answers, folders);
    tcase_add_test(tests, the_file_comes_before_the_folder);
    tcase_add_test(tests, links_are_followed_but_not_in_circles);
    tcase_add_test(tests, a_broken_link_is_named);
    tcase_add_test(tests, a_broken_link_to_a_folder_is_named);
    ADD_TABLE_TEST(tests, a_folder_hides_its_cases_unless_they_say_otherwise, hidings);
    tcase_add_test(tests, named_cases_are_hidden_by_their_folder);
    tcase_add_test(tests, only_the_solvers_own_folder_may_hold_other_files);
    tcase_add_test(tests, a_tool_needs_no_answer);
    tcase_add_test(tests, a_signature_takes_no_input_files);
    ADD_TABLE_TEST(tests, text_files_are_read_as_plain_utf8, encodings);
    ADD_TABLE_TEST(tests, exact_white_space_keeps_the_bytes, encodings);
    ADD_TABLE_TEST(tests, cases_may_be_named_outright, named_paths);
    tcase_add_test(tests, cases_outside_the_suite_are_secret_too);
}
