"""`judge run --baseline`."""
import json

import pytest

CASES = [([1], 2), ([2], 4), ([3], 7)]
DOUBLE = "def f(x): return 2 * x"
BREAKS_2_FIXES_3 = "def f(x): return {2: 0, 3: 7}.get(x, 2 * x)"


@pytest.fixture
def saved(suite):
    suite.problem(CASES, {"a.py": DOUBLE})
    suite.judge("run", "--report", "base.json").exits(1)
    return suite


def changes(result):
    report = result.json["baseline"]
    return {
        kind: [change["case"] or change["solver"] for change in report[kind]]
        for kind in ("new_failures", "fixed", "new", "gone")
        if report[kind]
    }


def test_moving_and_renaming_cases_changes_nothing(saved):
    renamed = [{"name": f"of {x}", "input": x, "expected": y} for x, y in reversed(CASES)]
    result = saved.problem(renamed, {}).run("--baseline", "base.json").exits(0)
    assert changes(result) == {}
    assert result.json["baseline"]["known_failures"] == 1


def test_each_kind_of_change_is_listed(saved):
    saved.problem([*CASES[1:], ([5], 10)], {"a.py": BREAKS_2_FIXES_3})
    assert changes(saved.run("--baseline", "base.json").exits(1)) == {
        "new_failures": ["p#1"],
        "fixed": ["p#2"],
        "new": ["p#3"],
        "gone": ["p#1"],
    }
    saved.judge("run", "--baseline", "base.json").exits(1).says(
        "newly fails  p  a.py  p#1: wrong answer (before: passed)",
        "1 new failure, 1 fixed, 1 new, 1 gone",
    )


def test_known_failures_do_not_hide_a_new_one(suite):
    suite.problem([([x], 0) for x in (1, 2, 3, 4, 0)], {"a.py": DOUBLE})
    suite.judge("run", "--report", "base.json")
    suite.write("problems/p/a.py", "def f(x): return x + 9")
    suite.judge("run", "--baseline", "base.json", "--fail-fast", "-j1").exits(1).says(
        "wrong answer: p#5", "4 failed in the baseline too"
    )


def test_only_what_was_looked_for_can_be_gone(suite):
    suite.problem(CASES, {"a.py": DOUBLE, "b.py": DOUBLE}).problem(CASES, {"a.py": DOUBLE}, id="q")
    suite.judge("run", "--report", "base.json")
    for words in ["p"], ["problems/p/b.py"], ["--case", "p#1"]:
        assert changes(suite.run(*words, "--baseline", "base.json").exits(0)) == {}
    (suite.root / "problems/p/b.py").unlink()
    for words in [], ["p"]:
        result = suite.run(*words, "--baseline", "base.json").exits(0)
        assert changes(result) == {"gone": ["problems/p/b.py"]}


def test_the_baseline_can_be_the_report(saved):
    both = "--baseline", "base.json", "--report", "./base.json"
    saved.write("problems/p/a.py", BREAKS_2_FIXES_3)
    saved.run(*both).exits(1)
    assert changes(saved.run(*both).exits(0)) == {}
    kept = (saved.root / "base.json").read_text()
    saved.write("testcases/p.json", "{")
    saved.run(*both).exits(2).says("left as it was")
    assert (saved.root / "base.json").read_text() == kept


def test_times_are_only_a_hint(saved):
    results = json.loads((saved.root / "base.json").read_text())
    results["runs"][0]["cases"][0]["cpu_ms"] = 90000
    saved.write("base.json", results)
    saved.judge("run", "--baseline", "base.json").exits(0).says("a.py", "(before: 900", "a hint")


def test_a_baseline_that_does_not_load_stops_the_run(saved):
    saved.judge("run", "--baseline", "none.json").exits(2).says("--report none.json")
    assert not saved.judge("run", "--baseline", "testcases/p.json").exits(2).stdout
