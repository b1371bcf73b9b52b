#include "support/problems.h"

/* Each case as NAME@LINE INPUT>EXPECTED, with its group and "hidden" where it has them. */
static const char *describe_cases(const Problem *problem) {
    Buffer all = {.arena = arena};
    FOR_EACH(test, &problem->cases) {
        CaseData data;
        ck_assert(case_read(arena, test, &data, &(Error){.arena = arena}));
        buffer_printf(&all, "%s%s@%zu %.*s>%.*s", all.size ? "; " : "", test->name, test->line,
                      TEXT_FORMAT(data.input), TEXT_FORMAT(data.expected));
        buffer_printf(&all, "%s%s", test->group ? " in " : "", test->group ? test->group : "");
        buffer_add_string(&all, test->is_hidden ? " hidden" : "");
    }
    return text_replace(arena, buffer_text(&all), "\"", "'");
}

static const struct {
    const char *json;
    const char *cases;
} files[] = {
    {"{'cases': [\n{'input': [1], 'expected': 2},\n\n{'input': {'x': 3}, 'expected': null}]}",
     "p#1@2 [1]>2; p#2@4 {'x': 3}>null"},
    {"[{'input': [1], 'expected': 2}]", "p#1@1 [1]>2"},
    {"{'input': [1], 'expected': 2, 'format': 1}", "p#1@1 [1]>2"},
    {"{'format': 1}\n{'input': [1], 'expected': 2}\n{'input': [3], 'expected': 4}\n",
     "p#1@2 [1]>2; p#2@3 [3]>4"},
    {"[{'input': 1, 'expected': 2}]\r[{'input': 3, 'expected': 4}]", "p#1@1 1>2; p#2@2 3>4"},
    {"{'name': 'all', 'TestCases': [{'ARGS': [1], 'expectedOutput': 2, 'x-why': 0}]}",
     "p#1@1 [1]>2"},
    {"{'tests': [{'\\u0069nputs': [1], 'Expected Output': 2}]}", "p#1@1 [1]>2"},
    {"{'description': 'd', 'stdin': 'a\\r\\n', 'stdout': 'b\\n'}", "d@1 a\r\n>b\n"},
    {"{'input': '1 2', 'output': 3.50}", "p#1@1 1 2>3.50"},
    {"{'description': 'd', 'name': 'n', 'input': [], 'expected': 0}", "n@1 []>0"},
    {"{'name': 7, 'group': 2, 'hidden': true, 'input': [], 'expected': 0}", "7@1 []>0 in 2 hidden"},
    {"{'name': '', 'group': null, 'hidden': null, 'input': [], 'expected': 0}", "p#1@1 []>0"},
    {"{'name': 'a\\u0000b', 'input': [], 'expected': 0}", "a\\x00b@1 []>0"},
};

START_TEST(every_form_is_read) {
    put_json("testcases/p.json", files[_i].json);
    Problem problem = load_p();
    ck_assert_str_eq(describe_cases(&problem), files[_i].cases);
}
END_TEST

static const char ints[] = "{'signature': 'f(a: int[], k: int) -> int[]'}";
static const char stack[] = "{'signature': ['Stack()', 'push(x: int)', 'pop() -> int']}";
static const char checked[] = "{'signature': 'f(a: int) -> int', 'checker': 'tools/t.py'}";
static const char interactive[] = "{'interactor': 'tools/t.py'}";

/* A fault of "" means that the case is sound. */
static const struct {
    const char *settings;
    const char *json;
    const char *fault;
} checks[] = {
    {NULL, "", "testcases/p.json: this file has no cases"},
    {NULL, "{'cases': []}", "testcases/p.json: this file has no cases"},
    {NULL, "[[1, 2]]", "testcases/p.json:1:2: a case must be an object"},
    {NULL, "3", "a case must be an object"},
    {NULL, "{'cases': {}}", "'cases' must be an array of cases"},
    {NULL, "{'examples': []}", "unknown key 'examples': the keys are cases"},
    {NULL, "{'title': ''}", "this object has neither 'cases' nor 'input'"},
    {NULL, "{'caess': []}", "did you mean 'cases'?"},
    {NULL, "{'cases': [], 'tests': []}", "'tests' is another name for 'cases'"},
    {NULL, "{'cases': [7], 'format': 2}", "this file is in format 2"},
    {NULL, "[{'expected': 1}]", ":1:2: this case has no 'input'"},
    {NULL, "{'input': [], 'result': 1}", "1:15: unknown key 'result': the keys are"},
    {NULL, "{'input': {'a': 1, 'a': 2}, 'expected': 1}", ":1:20: 'a' is given twice"},
    {NULL, " \n", "testcases/p.json: this file has no cases, as it is empty"},
    {NULL, "{'input': []}", "no 'expected': add the right answer"},
    {NULL, "{'input': [], 'expected': 1, 'points': 5}", ""},
    {NULL, "{'input': [], 'expected': 1, 'points': -1}", "'points' must be a number"},
    {NULL, "{'input': [], 'expected': 1, 'input': []}", "'input' is given twice"},
    {NULL, "{'hidden': true, 'cases': [{'input': [], 'expected': 1}]}", "unknown key 'hidden'"},
    {NULL, "{'input': [], 'expected': 1, 'Note': 1, 'tags': [], 'X-by': 1, 'id': 1}", ""},
    {NULL, "{'$schema': '', 'title': '', 'cases': [{'input': [], 'expected': 1}]}", ""},
    {NULL, "{'input': [], 'expeted': 1}", ":1:15: unknown key 'expeted': did you mean 'expected'?"},
    {NULL, "{'input': [], 'expected': 1, 'hiden': true}", "did you mean 'hidden'?"},
    {NULL, "{'input': [], 'expected': 1, 'hidden': 1}", "'hidden' must be true or false"},
    {NULL, "{'input': [], 'expected': 1, 'name': []}", "'name' must be a string"},
    {NULL, "{'input': [], 'expected': 1, 'output': 2}", "'output' is another name for 'expected'"},
    {NULL, "{'argv': ['', 1], 'files': {'./a/b': '', 'a.b': ''}, 'expected': ''}", ""},
    {NULL, "{'input': [1], 'expected': 1, 'argv': [], 'exitCode': 0}", ""},
    {NULL, "{'input': [1], 'expected': 1, 'exit_code': 1}", "only a program has 'argv'"},
    {NULL, "{'argv': '-n 3', 'input': ''}",
     "'argv' must be an array with a string for each argument"},
    {NULL, "{'argv': ['a', null], 'input': ''}", ":1:16: 'argv[1]' must be a string"},
    {NULL, "{'argv': ['a\\u0000'], 'input': ''}", "a string without \\u0000"},
    {NULL, "{'input': '', 'exit_code': 256}", "a whole number from 0 to 255"},
    {NULL, "{'files': ['a'], 'input': ''}", "'files' must be an object of names and contents"},
    {NULL, "{'files': {'a': []}, 'input': ''}", "'a' must be a string"},
    {NULL, "{'files': {'': ''}, 'input': ''}", "this is no name for a file"},
    {NULL, "{'files': {'/a': ''}, 'input': ''}",
     ":1:12: a file lies in the program's working directory"},
    {NULL, "{'files': {'a/../../b': ''}, 'input': ''}", "its name cannot have .."},
    {NULL, "{'files': {'.judge-arguments': ''}, 'input': ''}", "this name is taken"},
    {NULL, "{'files': {'a': '', './a': ''}, 'input': ''}", "'a' is given twice"},
    {NULL, "{'files': {'a/b': '', 'a.b': '', 'a': ''}, 'input': ''}",
     "'a' is both a file and a folder"},
    {NULL, "{'input': 'a', 'expected': true}", ":1:28: an input that is a string is a program's"},
    {NULL, "{'input': 'a', 'expected': null}", "must be its output as a string, but it is null"},
    {NULL, "{'input': [1], 'expected': 1}\n{'input': 'a', 'expected': 'b'}",
     ":2:11: this input is a program's text, but the one at testcases/p.json:1 is a function's"},
    {"{'mode': 'function'}", "{'input': 'a', 'expected': 'b'}", "but the mode is 'function'"},

    {ints, "{'input': {'k': 1, 'a': []}, 'expected': [1]}", ""},
    {ints, "{'input': [[], 1], 'expected': null}", ""},
    {ints, "{'input': [[1, '2'], 1], 'expected': []}", ":1:16: 'a[1]' must be an int"},
    {ints, "{'input': {'a': [], 'n': 1}, 'expected': []}", ":1:21: 'n' is not a parameter"},
    {ints, "{'input': [[], 1], 'expected': [1, 2.5]}", ":1:36: 'expected[1]' must be an int"},
    {ints, "{'input': '1 2', 'expected': '3'}", "only where there is no signature"},
    {"{'signature': 'f(s: string) -> int'}", "{'input': 'abc', 'expected': 3}", ""},
    {"{'signature': 'f(a: int[])'}", "{'input': [[1]], 'expected': [1]}", ""},
    {"{'signature': 'f(a: int[])'}", "{'input': [[1]], 'expected': 1}", "is the first argument"},
    {"{'signature': 'f()'}", "{'input': [], 'expected': 1}", "'expected' must be null"},
    {"{'signature': 'f(n: int, s: char[]) -> int', 'answer': 's[:return]'}",
     "{'input': [1, ['a']], 'expected': 1}", "'expected' must be an array (char[])"},

    {stack, "{'input': [['Stack', 'push', 'pop'], [[], [1], []]], 'expected': [null, null, 1]}",
     ""},
    {stack, "{'input': [['Stack', 'pop'], [[], []]], 'expected': [1]}", "so 2, but it has 1"},
    {stack, "{'input': [['Stack'], [[]]], 'expected': null}", "so 1, but it is null"},
    {stack, "{'input': [['Stack', 'push'], [[], [1]]], 'expected': [null, 1]}",
     "'expected[1]' must be null, but it is the number 1; that call is push(x: int)"},
    {stack, "{'input': [['Stack', 'top'], [[], []]], 'expected': []}", ":1:22: 'top' is not a"},

    {checked, "{'input': [1], 'expected': 'anything'}", ""},
    {checked, "{'input': [1]}", ""},
    {checked, "{'input': [true]}", "'a' must be an int"},
    {interactive, "{'input': '1'}\n{'input': '2', 'expected': null}", ""},
    {interactive, "{'input': [1]}", "an interactor reads text"},
};

START_TEST(cases_are_checked_against_the_problem) {
    put_files("problems/p/tools/t.py");
    put_json("problems/p/problem.json", checks[_i].settings);
    put_json("testcases/p.json", checks[_i].json);
    const char *fault = fault_of_p();
    ck_assert_msg(*fault == '\0' || *checks[_i].fault, "refused: %s", fault);
    ck_assert_msg(strstr(fault, checks[_i].fault), "the fault is \"%s\"", fault);
}
END_TEST

static const char *id_of(const char *json) {
    put_json("testcases/p.json", json);
    const Case *test = load_p().cases.items;
    CaseData data;
    ck_assert(case_read(arena, test, &data, &(Error){.arena = arena}));
    return case_id(arena, test, &data);
}

START_TEST(an_id_follows_the_input_and_the_answer_alone) {
    const char *id = id_of("{'input':[1,'a b'],'expected':2}");
    ck_assert_uint_eq(strlen(id), 16);
    ck_assert_str_eq(id, id_of("{'name': 'n', 'args': [ 1, /* c */ 'a b', ], 'output': 2}"));
    ck_assert_str_ne(id, id_of("{'input':[1,'ab'],'expected':2}"));
    ck_assert_str_ne(id, id_of("{'input':[1,'a b'],'expected':3}"));
    ck_assert_str_ne(id_of("{'input':'ab','expected':'c'}"),
                     id_of("{'input':'a','expected':'bc'}"));
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, every_form_is_read, files);
    ADD_TABLE_TEST(tests, cases_are_checked_against_the_problem, checks);
    tcase_add_test(tests, an_id_follows_the_input_and_the_answer_alone);
}
