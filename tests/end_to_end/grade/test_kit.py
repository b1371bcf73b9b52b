"""`judge kit`."""
import json

import pytest

from classroom import RIGHT, SIGNATURE


def kit(suite, *arguments):
    return suite.judge("kit", "--out", "kit", *arguments)


def held(suite):
    paths = [path for path in (suite.root / "kit").rglob("*") if path.is_file()]
    return {str(path.relative_to(suite.root / "kit")): path.read_text() for path in paths}


def run_in_kit(suite, id, source):
    return suite.judge(
        "-C", "kit", "run", id, str(suite.write("mine.py", source)), "--format", "json"
    )


def test_no_marker_gets_into_a_kit(suite):
    secret = "# SECRET\n" + RIGHT
    cases = [
        {"input": [1], "group": "open", "comment": "SECRET"},
        {"input": [7654321], "group": "open", "hidden": True, "name": "SECRET"},
        {"input": [7654321], "group": "SECRET"},
        {"input": [7654321], "group": "open", "name": "masked"},
    ]
    files = {
        name: secret for name in ("model.py", "other.py", "wrong/a.py", "tools/make.py", "notes.md")
    }
    suite.problem(
        cases,
        {**files, "statement.md": "Double it."},
        signature=SIGNATURE,
        comment="SECRET",
        reference="model.py",
        generator="tools/make.py",
        groups=[
            {"name": "open", "points": 6, "requires": ["SECRET"]},
            {"name": "SECRET", "points": 4, "hidden": True},
        ],
        case_overrides={"masked": {"shown_input": "?"}, "SECRET": {"checker_args": ["SECRET"]}},
    )
    suite.write("problems/t/problem.json", {"tests": "test_a.py", "hidden_tests": "test_SECRET.py"})
    suite.write("problems/t/test_a.py", "import t\ndef test_a(): assert t.f(1) == 2")
    suite.write("problems/t/test_SECRET.py", "def test_b(): 'SECRET'")
    suite.write("testcases/io/hidden/SECRET.in", "SECRET")
    suite.write("testcases/io/hidden/SECRET.ans", "SECRET")
    suite.write("testcases/io/1.in", "1")
    suite.write("testcases/io/1.ans", "2")
    kit(suite).exits(0).says("3 problems with 3 visible cases")
    everything = json.dumps(held(suite))
    assert "SECRET" not in everything and "7654321" not in everything and "Double it." in everything
    assert run_in_kit(suite, "p", RIGHT).passes().run["max_score"] == 2
    run_in_kit(suite, "t", RIGHT).expect("AC")
    run_in_kit(suite, "io", "print(2 * int(input()))").expect("AC")


def test_a_kit_has_the_rules_of_grade(suite):
    suite.write("judge.json", {"defaults": {"forbid": ["abs"], "file": "hw1"}})
    cases = [
        {"input": [4], "expected": 2, "also_accepted": [-2], "points": 2},
        {"input": [-1], "raises": "ValueError"},
    ]
    suite.problem(
        cases, {"tools/hw1.py": "def f(x): pass"}, signature=SIGNATURE, starter="tools/hw1.py"
    )
    kit(suite).exits(0)
    assert (
        run_in_kit(suite, "p", "import math\ndef f(x): return -math.isqrt(x)").passes().run["score"]
        == 3
    )
    run_in_kit(suite, "p", "def f(x): return math.isqrt(x)").expect("RE", "RE")
    assert run_in_kit(suite, "p", "def f(x): return abs(x)").run["verdict"] == "CE"
    for operands in [], ["hw1.py"]:
        suite.judge("-C", "kit", "run", *operands).exits(1).says("expected  2")


def test_a_kit_has_the_checker_but_never_through_it_the_reference(suite):
    files = {
        "tools/model.py": RIGHT,
        "tools/check.py": "def check(input, output, expected): return output > 0",
    }
    suite.problem(
        [{"input": [1]}],
        files,
        signature=SIGNATURE,
        reference="tools/model.py",
        checker="tools/check.py",
    )
    kit(suite).exits(0).says("can read the checker")
    run_in_kit(suite, "p", "def f(x): return 9").passes()
    suite.write("problems/p/tools/check.py", "import model\n" + files["tools/check.py"])
    kit(suite).exits(2).says("model.py", "it is a reference")
    assert "import model" not in json.dumps(held(suite))


def test_a_new_kit_replaces_the_old_one_and_loses_nothing(suite):
    suite.problem([([1], 2), ([7654321], 0)], {}, signature=SIGNATURE)
    kit(suite).exits(0)
    suite.problem([([1], 2)], {}, signature=SIGNATURE)
    kit(suite).exits(0)
    assert "7654321" not in json.dumps(held(suite)) and not (suite.root / "kit.old").exists()
    suite.write("kit/README.md", "mine")
    kit(suite).exits(0).says("kit.old")
    assert (suite.root / "kit.old/README.md").read_text() == "mine"


@pytest.mark.parametrize("out", [".", "problems/kit", "notes"])
def test_a_folder_with_other_files_is_refused(suite, out):
    suite.problem([([1], 2)], {}).write("notes/a.txt", "mine")
    suite.judge("kit", "--out", out).exits(2)
    assert sorted(path.name for path in suite.root.iterdir()) == ["notes", "problems", "testcases"]
