"""UNSURE in every report: never a pass, a failure or a firm grade."""
import csv
import json
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.needs("python")

PLUS_ONE = "def f(x):\n    return x + 1 // x\n"


@pytest.fixture
def doubtful(suite):
    """Its first case gets another answer than the stored one, and its second passes."""
    return suite.problem([([1], 1), ([2], 2)], {"a.py": PLUS_ONE}, several_answers=True)


@pytest.fixture
def unsupported(suite):
    return suite.problem([([1], 1), ([2], 2)], {"a.py": PLUS_ONE}, unsupported="a SQL problem")


def test_json_has_a_skipped_case_with_the_evidence(doubtful):
    result = doubtful.run().exits(4).expect("SK", "AC")
    assert (result.run["verdict"], result.run["unsure"]) == ("SK", True)
    assert [case.get("unsure") for case in result.cases] == [True, None]
    assert (result.cases[0]["expected"], result.cases[0]["actual"]) == ("1", "2")


def test_an_unsupported_problem_is_not_run(unsupported):
    result = unsupported.run().exits(4).expect("SK", "SK")
    assert result.run["unsure"] and "a SQL problem" in result.run["message"]
    unsupported.judge("run", "-q").says("UNSURE  p  a.py", "a SQL problem", "1 solver unsure")


def test_the_terminal_gives_the_reason_and_counts_it(doubtful):
    doubtful.judge("run", "-q").exits(4).says("UNSURE  p  a.py", "checker", "1 passed, 1 unsure")


@pytest.mark.parametrize("problem, skipped", [("doubtful", 1), ("unsupported", 2)])
def test_every_report_says_it_and_is_drawn_again_from_the_results(request, problem, skipped):
    suite = request.getfixturevalue(problem)
    endings = {"xml": "junit", "tap": "tap", "csv": "csv", "md": "markdown", "html": "html"}
    suite.judge("run", *[f"--report=r.{ending}" for ending in ("json", *endings)]).exits(4)
    for ending, name in endings.items():
        written = (suite.root / f"r.{ending}").read_bytes().decode()
        assert "UNSURE" in written
        assert suite.judge("report", "r.json", "--format", name).exits(0).stdout == written
    counts = ElementTree.parse(suite.root / "r.xml").find("testsuite").attrib
    assert (counts["failures"], counts["errors"], counts["skipped"]) == ("0", "0", str(skipped))
    assert (suite.root / "r.tap").read_text().count("# SKIP UNSURE: ") == skipped
    scope = suite.judge("report", "r.json", "--format", "gradescope").json
    assert scope["extra_data"]["ungraded"] and "UNSURE" in scope["output"]


def test_a_failure_outranks_it(doubtful):
    doubtful.write("testcases/p/more.json", [{"input": [0], "expected": 0}])
    result = doubtful.run().exits(1).expect("SK", "AC", "RE")
    assert (result.run["verdict"], result.run["unsure"]) == ("RE", True)
    doubtful.judge("run", "--report", "base.json")
    doubtful.run("--baseline", "base.json").exits(4)


def test_grade_marks_it_for_review_each_time(doubtful):
    doubtful.write("class/ana.py", PLUS_ONE)
    doubtful.write("class/bo.py", "def f(x):\n    return x\n")
    for _ in range(2):
        graded = doubtful.judge("grade", "class", "--out", "out").exits(0)
        graded.says("1 to review", "ana, p: UNSURE")
        with open(doubtful.root / "out/grades.csv", encoding="utf-8-sig") as file:
            rows = [(row["total"], row["review"][:9]) for row in csv.DictReader(file)]
        assert rows == [("50", "p: UNSURE"), ("100", "")]
    ana, bo = json.loads((doubtful.root / "out/results.json").read_text())["runs"]
    assert "checker" in ana["review"] and "review" not in bo
    assert "provisional" in (doubtful.root / "out/students/ana.html").read_text()
    assert "provisional" not in (doubtful.root / "out/students/bo.html").read_text()
