"""`judge check`."""
import pytest

CASES = [([[0]], 0), ([[9, 1, 9]], 19)]
TOTAL = "def f(a): return sum(a)"
FIRST = "def f(a): return a[0]"
RULES = {"signature": "f(a: int[]) -> int", "constraints": ["1 <= a.length <= 3", "0 <= a[i] <= 9"]}


def check(suite, *arguments, **options):
    return suite.judge("check", "--format", "json", *arguments, **options)


def remarks(result, severity):
    return [
        (remark["kind"], remark["place"])
        for problem in result.json["problems"]
        for remark in problem[severity]
    ]


def test_a_sound_problem_has_nothing_said_against_it(suite):
    suite.problem(CASES, {"a.py": TOTAL, "wrong/first.py": FIRST}, **RULES)
    (problem,) = check(suite).exits(0).json["problems"]
    assert (problem["sound"], problem["faults"], problem["warnings"]) == (True, [], [])
    assert problem["wrong"] == [
        {"solver": "problems/p/wrong/first.py", "verdict": "WA", "case": "p#2"}
    ]
    suite.judge("check", "p", "-v").exits(0).says(
        "2/2 cases legal, 1/1 solvers pass, 1/1 wrong ones rejected",
        'wrong/first.py: wrong answer on "p#2"',
    )


def test_an_illegal_case_is_named_with_its_place(suite):
    suite.problem(CASES, {"a.py": TOTAL}, **RULES)
    suite.write("testcases/p/more.json", '[\n{"input": [[1, 10]], "expected": 11}]')
    assert remarks(check(suite).exits(1), "faults") == [
        ("illegal_case", "testcases/p/more.json:2:16")
    ]
    suite.judge("check").exits(1).says("a[1] is 10", "0 <= a[i] <= 9", "2/3 cases legal")


def test_a_validator_holds_text_cases(suite):
    solvers = {"a.py": "print(input())", "tools/v.py": "if int(input()) > 5: exit('too large')"}
    suite.problem([("5\n", "5\n")], solvers, validator="tools/v.py")
    check(suite).exits(0)
    suite.write("testcases/p/big.in", "6\n")
    suite.write("testcases/p/big.ans", "6\n")
    suite.judge("check").exits(1).says("testcases/p/big.in: error:", "too large")


def test_every_solver_is_held_to_its_folder(suite):
    solvers = {
        "a.py": FIRST,
        "tools/model.py": FIRST,
        "wrong/right.py": TOTAL,
        "wrong/typo.py": "def f(a) return",
        "wrong/throws.py": "def f(a): return a[2]",
    }
    suite.problem(CASES, solvers, reference="tools/model.py", **RULES)
    assert remarks(check(suite).exits(1), "faults") == [
        ("solver_failed", "problems/p/a.py"),
        ("solver_failed", "problems/p/tools/model.py"),
        ("wrong_accepted", "problems/p/wrong/right.py"),
        ("wrong_not_built", "problems/p/wrong/typo.py"),
    ]
    suite.judge("check").says("no rejection", "run problems/p/a.py --case")


def test_warnings_do_not_fail_it(suite):
    rules = {**RULES, "constraints": [*RULES["constraints"], "a is a lucky draw"]}
    suite.problem([([[0, 9]], 9), ({"a": [0, 9]}, 9), ([[1]], 1)], {"a.py": TOTAL}, **rules)
    kinds = [kind for kind, _ in remarks(check(suite).exits(0), "warnings")]
    assert kinds == ["unread_constraint", "duplicate_case", "only_examples", "missed_bound"]
    suite.judge("check").says("lucky draw", '"p#2" is a duplicate: "p#1"', "a.length, 3", "is 2")


def test_a_limit_close_to_the_references_time_is_a_warning(suite):
    slow = """
        import time
        def f(a):
            start = time.thread_time()
            while time.thread_time() < start + 0.55:
                pass
            return 0
        """
    suite.problem(CASES[:1], {"a.py": TOTAL, "slow.py": slow}, reference="slow.py",
                  time_limit_ms=1000)
    assert remarks(check(suite).exits(0), "warnings") == [
        ("only_examples", None),
        ("tight_time_limit", "problems/p/slow.py"),
    ]


@pytest.mark.parametrize(
    "generator, code, words",
    [
        ("print('[[10]]')", 0, "none of its small inputs is legal"),
        ("print(1 / 0)", 3, "ZeroDivision"),
        ("def unused(): pass", 3, "2 cases not checked"),
    ],
)
def test_the_generator_is_tried(suite, generator, code, words):
    suite.problem(CASES, {"a.py": TOTAL, "tools/g.py": generator}, generator="tools/g.py", **RULES)
    suite.judge("check").exits(code).says(words)


def test_one_bad_problem_does_not_stop_the_others(suite):
    contradiction = {**RULES, "constraints": ["a.length <= 1", "a.length >= 2"]}
    suite.problem(CASES, {"a.py": TOTAL}, id="a", **contradiction)
    suite.problem([], {}, id="b", **RULES)
    suite.problem(CASES, {"a.py": TOTAL, "b.py": TOTAL}, id="c", titel="")
    suite.problem(CASES, {}, id="d", **RULES)
    result = check(suite).exits(2)
    assert [error["problem"] for error in result.json["errors"]] == ["a", "b", "c"]
    assert remarks(result, "warnings") == [("not_checked", None)]
    suite.judge("check", "problems/a/a.py").exits(2).says("takes whole problems")


def test_a_missing_toolchain_is_no_rejection(suite):
    solvers = {"a.py": TOTAL, "wrong/b.c": "int f(int *a, int n) { return 0; }"}
    suite.problem(CASES, solvers, **RULES)
    without_c = {"env": {"CC": "/nonexistent/cc"}}
    check(suite, **without_c).exits(3)
    skipped = check(suite, "--skip-missing", **without_c).exits(0)
    assert remarks(skipped, "warnings") == [("not_checked", "problems/p/wrong/b.c")]
