"""Where a problem leaves the order of an answer open, another order is neither right nor wrong."""
import json

import pytest


@pytest.mark.parametrize("case, solver, code", [
    ({"input": [2], "expected": [[1, 2], [3]]}, "def f(n):\n    return [[1, 2], [3]]\n", 0),
    ({"input": [2], "expected": [[1, 2], [3]]}, "def f(n):\n    return [[3], [2, 1]]\n", 4),
    ({"input": [2], "expected": [[1, 2], [3]]}, "def f(n):\n    return [[1, 3], [2]]\n", 1),
    ({"input": "", "expected": "a\nb\n"}, "print('b')\nprint('a')\n", 4),
    ({"input": "", "expected": "a\nb\n"}, "print('b')\nprint('c')\n", 1),
])
def test_only_other_items_are_wrong(suite, case, solver, code):
    suite.write("problems/p/problem.json", json.dumps({"order": "unstated"}))
    suite.write("testcases/p.json", json.dumps([case]))
    suite.write("problems/p/a.py", solver)
    suite.judge("run").exits(code)


@pytest.mark.parametrize("answer, code", [
    ([[3], [1, 2]], 0), ([[3], [2, 1]], 4), ([[1, 3], [2]], 1),
])
def test_the_order_within_rows_may_be_open_alone(suite, answer, code):
    solvers = {"a.py": f"def f(n):\n    return {answer}\n"}
    suite.problem([([2], [[1, 2], [3]])], solvers, order="unstated-inner").judge("run").exits(code)


@pytest.mark.parametrize("answer, verdict", [([1], "AC"), ([3, 2], "AC"), ([2], "WA")])
def test_a_case_may_list_further_answers(suite, answer, verdict):
    case = {"input": [6], "expected": [1], "also_accepted": [[6], [2, 3]]}
    suite.write("problems/p/problem.json", json.dumps({"order": "any"}))
    suite.write("testcases/p.json", json.dumps([case]))
    suite.write("problems/p/a.py", f"def f(n):\n    return {answer}\n")
    suite.run().expect(verdict)


@pytest.mark.parametrize("others, message", [
    (2, "must be an array of answers"), ([2, "3"], '"also_accepted[1]" must be an int'),
])
def test_further_answers_are_checked(suite, others, message):
    case = {"input": [6], "expected": 1, "also_accepted": others}
    suite.write("problems/p/problem.json", json.dumps({"signature": "f(n: int) -> int"}))
    suite.write("testcases/p.json", json.dumps([case]))
    suite.write("problems/p/a.py", "def f(n):\n    return 1\n")
    suite.judge("run").exits(2).says(message)
