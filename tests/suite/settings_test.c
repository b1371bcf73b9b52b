#include <string.h>

#include "support/problems.h"

static const char problem_file[] = "problems/p/problem.json";

static void put_settings(const char *json) {
    put_json(problem_file, json);
    put_json("testcases/p.json", "[{'input': [[1]], 'expected': null}]");
}

static const char *const files_that_set_nothing[] = {NULL, "", "{}", "// soon", "{'order': null}"};

START_TEST(everything_has_a_default) {
    put_settings(files_that_set_nothing[_i]);
    Problem problem = load_p();
    ck_assert_str_eq(problem.id, "p");
    ck_assert_int_eq(problem.time_limit_ms, 2000);
    ck_assert_int_eq(problem.memory_limit_mb, 256);
    ck_assert_int_eq(problem.output_limit_mb, 64);
    ck_assert_int_eq(problem.mode, MODE_GUESS);
    ck_assert_int_eq(problem.comparison.order, ORDER_EXACT);
    ck_assert(!problem.comparison.has_tolerance);
    ck_assert_uint_eq(problem.signatures.count, 0);
}
END_TEST

START_TEST(every_key_is_read) {
    put_files("problems/p/tools/check.py");
    put_settings(
        "{'format': 1, '$schema': 's', 'url': 'u', 'comment': ['a'], 'title': 'Caf\\u00e9',"
        "'answer': 'a[:return]', 'signature': 'f(a: int[]) -> int', 'order': 'any-deep',"
        "'tolerance': 1e-3, 'whitespace': ' Tokens', 'ignoreCase': true,"
        "'time_limit_ms': 5e2, 'Memory-Limit-MB': 32, 'output_limit_mb': 1,"
        "'mode': 'program', 'compile': {'c': ['-std=c99', '-Wall'], 'go': []},"
        "'checker': './tools/check.py', 'protocol': 'kattis'}");
    Problem problem = load_p();
    ck_assert_str_eq(problem.title, "Café");
    ck_assert_str_eq(signature_format(arena, problem.signatures.items), "f(a: int[]) -> int");
    ck_assert_str_eq(problem.answer.argument, "a");
    ck_assert(problem.answer.is_prefix);
    ck_assert_int_eq(problem.comparison.order, ORDER_ANY_DEEP);
    ck_assert(problem.comparison.has_tolerance);
    ck_assert_double_eq(problem.comparison.tolerance, 1e-3);
    ck_assert_int_eq(problem.comparison.whitespace, WHITESPACE_TOKENS);
    ck_assert(problem.comparison.ignore_case);
    ck_assert_int_eq(problem.time_limit_ms, 500);
    ck_assert_int_eq(problem.memory_limit_mb, 32);
    ck_assert_int_eq(problem.output_limit_mb, 1);
    ck_assert_int_eq(problem.mode, MODE_PROGRAM);
    Strings flags = problem_flags(&problem, language_of_file("a.c"));
    ck_assert_str_eq(strings_join(arena, &flags, " "), "-std=c99 -Wall");
    ck_assert_uint_eq(problem_flags(&problem, language_of_file("a.rs")).count, 0);
    ck_assert_str_eq(problem.checker.name, "problems/p/tools/check.py");
    ck_assert_str_eq(problem.checker.language->name, "python");
    ck_assert_int_eq(problem.protocol, PROTOCOL_KATTIS);
}
END_TEST

static const struct {
    const char *json;
    const char *fault;
} faults[] = {
    {"[]", "problems/p/problem.json:1:1: this file must hold an object"},
    {"{} {}", ":1:4: more follows the file's object"},
    {"{\n 'ordr': 'any'}", ":2:2: unknown key 'ordr': did you mean 'order'?"},
    {"{\r'title': 't',\r'ordr': 1}", ":3:1: unknown key"},
    {"{'groups': [{'name': [], 'points': -1}, 7]}", "'name' must be a string"},
    {"{'timeout': 5}", "did you mean 'time_limit_ms'?"},
    {"{'difficulty': 5}", "unknown key 'difficulty': the keys are title, file, task_id"},
    {"{'order': 'any',\n'order': 'any'}", ":2:1: 'order' is given twice, first on line 1"},
    {"{'ignore_case': true, 'ignoreCase': true}", "'ignoreCase' is another name for 'ignore_case'"},
    {"{'novelty': 1, 'format': 2}", ":1:26: this file is in format 2"},
    {"{'format': '1'}", "'format' must be the number 1, but it is the string '1'"},
    {"{'format': 1, 'format': 1}", "'format' is given twice"},
    {"{'title': 7}", "'title' must be a string"},
    {"{'order': true}", "'order' must be 'exact', 'any', 'any-deep', 'unstated' or "
                        "'unstated-inner', but it is the boolean true"},
    {"{'mode': 'script'}", "'mode' must be 'function' or 'program'"},
    {"{'tolerance': -1}", "'tolerance' must be a number that is 0 or more"},
    {"{'tolerance': 1e999}", "'tolerance' must be a number"},
    {"{'ignore_case': 'yes'}", "'ignore_case' must be true or false"},
    {"{'time_limit_ms': 0}", "a whole number of milliseconds from 1 to 3600000"},
    {"{'time_limit_ms': 1.5}", "but it is the number 1.5"},
    {"{'time_limit_ms': '2s'}", "but it is the string '2s'"},
    {"{'memory_limit_mb': 268435456}", "megabytes from 1 to 65536"},
    {"{'output_limit_mb': 1025}", "megabytes from 1 to 1024"},
    {"{'compile': ['-O0']}", "'compile' must be an object"},
    {"{'compile': {'c++': []}}", ":1:14: there is no such language: the languages are c, cpp"},
    {"{'compile': {'c': '-O0'}}", "'c' must be an array of strings"},
    {"{'compile': {'c': ['-O0', 2]}}", ":1:27: 'c[1]' must be a string"},
    {"{'compile': {'c': ['a\\u0000b']}}", "a string without \\u0000"},
    {"{'compile': {'c': [], 'C': []}}", "'c' is given twice"},
    {"{'checker': 'tools/no.py'}",
     "the checker is missing: there is no file problems/p/tools/no.py"},
    {"{'interactor': 'tools/host'}", "the interactor must be a source file"},
    {"{'reference': 'no.c'}", "the reference is missing: there is no file problems/p/no.c"},
    {"{'constraints': 'n < 5'}", "'constraints' must be an array of lines"},
    {"{'constraints': ['n < 5', 5]}", ":1:27: 'constraints' must be a string"},
    {"{'checker': ''}", "'checker' is empty"},
    {"{'signature': 'f(a: str)'}", ":1:21: unknown type 'str'"},
    {"{'signature': 'f(a:\\tstr)'}", ":1:15: unknown type 'str'"},
    {"{'signature': ''}", ":1:16: expected the function's name"},
    {"{'signature': {}}", "'signature' must be a string such as"},
    {"{'signature': []}", "lists the constructor and then the methods"},
    {"{'signature': ['f(a: int) -> int']}", "its first is the constructor"},
    {"{'signature': ['A()', 'get()', 'get(i: int)']}", ":1:32: two methods are named 'get'"},
    {"{'signature': ['A(a: int[])'], 'answer': 'a'}", "a design problem's answer is what"},
    {"{'signature': 'f(a: int[])', 'answer': 'b'}", "must name a parameter of f(a: int[])"},
    {"{'signature': 'f(a: int[])', 'answer': 'a[:return]'}", "returns its new length"},
    {"{'signature': 'f(a: int) -> int', 'answer': 'a[:return]'}", "[:return] needs an array"},
    {"{'answer': 'a[:k]'}", "'answer' must be a parameter's name"},
    {"{'match': 'end'}", "'match' must be 'whole', 'ending' or 'numbers'"},
    {"{'languages': 'c'}", "'languages' must be an array"},
    {"{'languages': []}", "this allows no language"},
    {"{'languages': ['c', 'c++']}", ":1:21: there is no such language"},
    {"{'support': 5}", "'support' must be"},
    {"{'support': 'a.h'}", ":1:13: the support file is missing"},
    {"{'support': ['a.h']}", ":1:14: the support file is missing: there is no file problems/p/a.h"},
    {"{'points': -1}", "'points' must be a number from 0 to 1000000"},
    {"{'points': '5'}", "but it is the string '5'"},
    {"{'groups': {}}", "'groups' must be an array"},
    {"{'groups': ['a']}", "a group must be an object"},
    {"{'groups': [{'points': 1}]}", "this group has no 'name'"},
    {"{'groups': [{'name': 'a', 'point': 1}]}", "did you mean 'points'?"},
    {"{'groups': [{'name': 'a', 'scoring': 'min'}]}", "'scoring' must be 'each' or 'all'"},
    {"{'groups': [{'name': 'a'}, {'name': 'a'}]}", "two groups have this name"},
    {"{'groups': [{'name': 'small', 'requires': ['smal']}]}", ":1:44: there is no such group: did"},
    {"{'groups': [{'name': 'a', 'requires': ['a']}]}", "this group requires itself"},
    {"{'groups': [{'name': 'a', 'requires': ['b']}, {'name': 'b', 'requires': ['a']}]}",
     "requires 'a', which leads back to it"},
    {"{'groups': [{'name': 'a'}]}", "this case is in none: give it a 'group'; the groups are a"},
};

START_TEST(a_fault_has_a_place_and_a_cause) {
    put_settings(faults[_i].json);
    ASSERT_CONTAINS(fault_of_p(), faults[_i].fault);
}
END_TEST

static const struct {
    const char *groups;
    const char *fault;
} groupings[] = {
    {"{'name': 'a'}, {'name': 2}, {'name': 'spare'}", ""},
    {"{'name': 'a'}", "p.json:2:11: this case is in the group '2', which problems/p/problem.json"},
    {"{'name': 'a'}, {'name': 2}, {'name': 'b', 'points': 1}", ":1:50: no case is in this group"},
};

START_TEST(cases_and_groups_must_agree) {
    put_json(problem_file, string_printf(arena, "{'groups': [%s]}", groupings[_i].groups));
    put_json("testcases/p.json", "{'input': '', 'expected': '', 'group': 'a'}\n"
                                 "{'input': '', 'expected': '', 'group': 2}");
    const char *fault = fault_of_p();
    ck_assert_int_eq(*fault == 0, *groupings[_i].fault == 0);
    ck_assert_msg(strstr(fault, groupings[_i].fault), "the fault is %s", fault);
}
END_TEST

START_TEST(support_files_are_sources_with_names_of_their_own) {
    put_files("problems/p/a/x.h|problems/p/b/x.h|problems/p/c/data.txt");
    put_settings("{'support': ['a/x.h', 'b']}");
    Problem problem = load_p();
    ck_assert_str_eq(problem.support.items[0].name, "x.h");
    ck_assert_str_eq(problem.support.items[1].name, "b/x.h");
    put_settings("{'support': ['a/x.h', 'b/x.h']}");
    ASSERT_CONTAINS(fault_of_p(), ":1:23: there would be two files named x.h");
    put_settings("{'support': ['c/data.txt']}");
    ASSERT_CONTAINS(fault_of_p(), "must be a source file or a header");
    put_settings("{'support': ['c']}");
    ASSERT_CONTAINS(fault_of_p(), "this folder has no source files");
}
END_TEST

START_TEST(a_problem_overrides_the_defaults) {
    put_json("judge.json", "{'defaults': {'order': 'any', 'time_limit_ms': 7, 'tolerance': 1}}");
    put_settings("{'time_limit_ms': 9, 'tolerance': null}");
    Problem problem = load_p();
    ck_assert_int_eq(problem.comparison.order, ORDER_ANY);
    ck_assert_int_eq(problem.time_limit_ms, 9);
    ck_assert(!problem.comparison.has_tolerance);
}
END_TEST

START_TEST(only_a_default_tool_may_lie_at_the_root) {
    put_json("judge.json", "{'defaults': {'checker': 'tools/check.py'}}");
    put_settings(NULL);
    put_files("tools/check.py");
    ck_assert_str_eq(load_p().checker.name, "tools/check.py");
    put_settings("{'checker': 'tools/check.py'}");
    ASSERT_CONTAINS(fault_of_p(), "the checker is missing");
    put_settings("{}");
    put_files("problems/p/tools/check.py");
    ck_assert_str_eq(load_p().checker.name, "problems/p/tools/check.py");
}
END_TEST

static const struct {
    const char *json;
    const char *fault;
} suite_faults[] = {
    {"{'solver': []}", "judge.json:1:2: unknown key 'solver': did you mean 'solvers'?"},
    {"{'order': 'any'}", "judge.json:1:2: 'order' is a key of problem.json"},
    {"{'format': 3}", "this file is in format 3"},
    {"{'defaults': []}", "'defaults' must be an object"},
    {"{'defaults': {'order': 1}}", "judge.json:1:24: 'order' must be"},
    {"{'defaults': {'points': []}}", "'points' must be a number"},
    {"{'solvers': 'src/{id}/*'}", "'solvers' must be an array of strings"},
    {"{'solvers': ['{id}.c', 'src/*']}", "judge.json:1:24: a solvers' pattern needs {id}"},
    {"{'solvers': ['{id}.{c,py}']}", "the only braces in a pattern are {id}"},
    {"{'solvers': ['../{id}.c']}", "cannot leave the suite"},
    {"{'solvers': ['src\\\\{id}.c']}", "write / between folders"},
    {"{'exclude': ['/a']}", "cannot leave the suite"},
};

START_TEST(a_fault_in_the_suites_file_has_a_place) {
    put_settings(NULL);
    put_json("judge.json", suite_faults[_i].json);
    ASSERT_CONTAINS(fault_of_p(), suite_faults[_i].fault);
}
END_TEST

START_TEST(the_command_line_overrides_the_problem) {
    put_settings("{'signature': 'g(s: string)', 'time_limit_ms': 9, 'mode': 'function'}");
    Overrides overrides = {1, 2, "f(a: long[]) -> bool", .mode = MODE_PROGRAM};
    Problem problem;
    ck_assert_str_eq(try_to_load(&(Selection){0}, &overrides, &problem), "");
    ck_assert_int_eq(problem.time_limit_ms, 1);
    ck_assert_int_eq(problem.memory_limit_mb, 2);
    ck_assert_int_eq(problem.mode, MODE_PROGRAM);
    ck_assert_uint_eq(problem.signatures.count, 1);
    ck_assert_str_eq(problem.signatures.items[0].name, "f");

    overrides.signature = "f(a int)";
    ASSERT_CONTAINS(try_to_load(&(Selection){0}, &overrides, &problem),
                    "--signature:1:5: expected");

    put_json("testcases/p.json", "{'input': [['A', 'get'], [[], []]], 'expected': [null, 1]}");
    overrides.signature = "[\"A()\", \"get() -> int\"]";
    ck_assert_str_eq(try_to_load(&(Selection){0}, &overrides, &problem), "");
    ck_assert(problem.is_design);
}
END_TEST

void add_tests(TCase *tests) {
    run_each_in_a_new_folder(tests);
    ADD_TABLE_TEST(tests, everything_has_a_default, files_that_set_nothing);
    tcase_add_test(tests, every_key_is_read);
    ADD_TABLE_TEST(tests, a_fault_has_a_place_and_a_cause, faults);
    ADD_TABLE_TEST(tests, cases_and_groups_must_agree, groupings);
    tcase_add_test(tests, support_files_are_sources_with_names_of_their_own);
    tcase_add_test(tests, a_problem_overrides_the_defaults);
    tcase_add_test(tests, only_a_default_tool_may_lie_at_the_root);
    ADD_TABLE_TEST(tests, a_fault_in_the_suites_file_has_a_place, suite_faults);
    tcase_add_test(tests, the_command_line_overrides_the_problem);
}
