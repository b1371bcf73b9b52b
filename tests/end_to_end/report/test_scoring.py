"""Points and groups, through the real program."""
import pytest

SMALL_ONLY = "def f(x): return 2 * x if x < 100 else 0"
GROUPS = [
    {"name": "small", "points": 30},
    {"name": "large", "points": 50, "scoring": "all", "hidden": True},
    {"name": "bonus", "points": 20, "requires": ["large"]},
]


@pytest.fixture
def grouped(suite):
    inputs = [(1, "small"), (2, "large"), (500, "large"), (3, "bonus")]
    cases = [{"name": group, "group": group, "input": [x], "expected": 2 * x}
             for x, group in inputs]
    return suite.problem(cases, {"a.py": SMALL_ONLY}, groups=GROUPS, title="Twice")


def test_the_results_have_each_groups_score(grouped):
    run = grouped.run().exits(1).run
    assert (run["title"], run["score"], run["max_score"]) == ("Twice", 30, 100)
    assert run["groups"] == [
        {"name": "small", "score": 30, "max_score": 30},
        {"name": "large", "score": 0, "max_score": 50},
        {"name": "bonus", "score": 0, "max_score": 20, "blocked_by": "large"},
    ]
    assert [case.get("hidden", False) for case in run["cases"]] == [False, True, True, False]


def test_the_text_report_shows_points_only_where_they_are_set(grouped):
    grouped.judge("run").says("30/100 points", "bonus  0/20  (requires all of large)")
    grouped.judge("run", "--case", "small").exits(0).says("30/30 points")
    grouped.write("problems/p/problem.json", {})
    assert "points" not in grouped.judge("run").text


def test_other_cases_need_no_group(grouped):
    grouped.write("mine.json", [{"input": [1], "expected": 2}])
    run = grouped.run("problems/p/a.py", "--cases", "mine.json").passes().run
    assert "groups" not in run


def test_a_broken_checker_leaves_the_run_ungraded(suite):
    suite.problem([([1], 2)], {"a.py": SMALL_ONLY, "tools/c.py": "def check(a, b, c): 1 / 0"},
                  points=5, checker="tools/c.py")
    assert "points" not in suite.judge("run").exits(3).says("ungraded").text
