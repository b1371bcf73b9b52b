"""A student whose parameters cannot hold a hidden case is told the types, and no value."""
import json

import pytest

LARGE = 7340032123
FUNCTION = "int first(int a, int b) { return b; }\n"
CLASS = "class Box { public: Box() {} int put(int a) { return 1; } };\n"
CALLS = [["Box", "put"], [[], [LARGE]]]


def hidden_case_as_seen(suite, visible, hidden, solvers, **settings):
    hidden = {"input": hidden[0], "expected": hidden[1], "hidden": True}
    suite.problem([visible, hidden], solvers, **settings)
    suite.run("--report", "r.json").exits(1)
    seen = suite.judge("report", "r.json", "--format", "gradescope").stdout
    assert str(LARGE) not in seen
    [test] = [test for test in json.loads(seen)["tests"] if "hidden case 1" in test["name"]]
    return test["output"]


@pytest.mark.parametrize("settings", [{}, {"signature": "first(a: long, b: int) -> int"}])
def test_a_function_is_told_the_wider_type(suite, settings):
    output = hidden_case_as_seen(suite, ([1, 2], 2), ([LARGE, 2], 2), {"a.c": FUNCTION}, **settings)
    assert output.endswith("it needs first(long, int)")


@pytest.mark.needs("python")
def test_a_function_is_told_of_an_argument_that_it_lacks(suite):
    solvers = {"a.py": "def first(a, b):\n    return a\n"}
    output = hidden_case_as_seen(suite, ([1, 2], 1), ([LARGE, 2, "word"], 2), solvers)
    assert output.endswith("it needs first(long, int, string)")


@pytest.mark.needs("cpp")
def test_a_class_is_told_which_method(suite):
    visible = ([["Box", "put"], [[], [1]]], [None, 1])
    output = hidden_case_as_seen(suite, visible, (CALLS, [None, 1]), {"a.cpp": CLASS})
    assert output.endswith("it needs put(long)")


@pytest.mark.needs("python")
def test_any_other_crash_tells_nothing(suite):
    solvers = {"a.py": "def first(a: int):\n    return {1: 1}[a]\n"}
    assert hidden_case_as_seen(suite, ([1], 1), ([LARGE], 2), solvers) == "runtime error"
