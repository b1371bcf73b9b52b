"""JUnit, TAP, CSV, Markdown and Gradescope, each through a reader, and `judge report`."""
import csv
import io
import random
import re
import subprocess
import xml.etree.ElementTree as xml
from decimal import Decimal

import pytest

SIGNATURE = "f(x: int) -> int"
SMALL_ONLY = "def f(x):\n    print('given', x)\n    return 2 * x if x < 100 else -x\n"
FILES = {"json": "json", "junit": "xml", "tap": "tap", "csv": "csv", "markdown": "md"}
ODD_TEXT = "<b>]]>&\"`|\\# SKIP\nok 9\n  ...\nBail out!\r\x1b[2J\uffff\ud800\\"


def course(suite, solver=SMALL_ONLY):
    cases = [
        {"input": [x], "expected": 2 * x, "group": "small" if x < 100 else "large"}
        for x in (1, 2, 3, 777001)
    ]
    cases[-1]["name"] = "input 777001"
    groups = [{"name": "small", "points": 30}, {"name": "large", "points": 70, "hidden": True}]
    return suite.problem(cases, {"a.py": solver}, signature=SIGNATURE, groups=groups)


def case(verdict, name="c", **more):
    return {"name": name, "id": "0", "verdict": verdict, **more}


def run(verdict, *cases, **more):
    own = {"problem": "p", "solver": "a.c", "score": 0, "max_score": 10}
    return {**own, "verdict": verdict, "cases": cases, **more}


def report(suite, form, *runs, **more):
    suite.write("r.json", {"runs": runs, **more})
    return suite.judge("report", "r.json", "--format", form).exits(0)


def every_kind(suite, form):
    return report(
        suite,
        form,
        run("WA", case("AC"), case("WA", message="differs"), case("JE"), case("SK", "c (2)")),
        run("CE", case("SK"), message="In function f:\na.c:1:1: error: no"),
        run("JE", case("SK"), message="no compiler"),
        run("SK", solver=None, message="missing"),
        run("SK", case("SK", unsure=True, message="cannot tell"), unsure=True),
        errors=[{"problem": "q", "message": "q.json:1:1: error: broken"}],
    ).stdout


def odd_texts(suite, form):
    texts = dict.fromkeys(("name", "message", "input", "expected", "actual", "log"), ODD_TEXT)
    return report(
        suite,
        form,
        run("WA", case("WA", **texts), problem=ODD_TEXT, solver=ODD_TEXT),
        run("CE", message=ODD_TEXT),
        errors=[{"problem": ODD_TEXT, "message": ODD_TEXT}],
    ).stdout


def rows_of(text):
    assert text.startswith("\ufeff") and text.endswith("\r\n")
    return list(csv.reader(io.StringIO(text[1:], newline=""), strict=True))


def test_a_saved_file_gives_the_reports_that_the_run_wrote(suite):
    course(suite).run("--report", "base.json")
    noise = r"import sys; sys.stdout.buffer.write(b'\x1b[2J\x00\xff\r\n\xef\xbf\xbf'); sys.exit(3)"
    suite.problem([{"name": ODD_TEXT, "input": "é\n", "expected": ""}], {"a.py": noise}, id="q")
    suite.write("problems/p/b.py", "def f(x): return (")
    suite.write("problems/unloaded/a.py", "")
    flags = [f"--report=r.{ending}" for ending in FILES.values()]
    scope = suite.judge("run", *flags, "--baseline=base.json", "--format=gradescope").exits(2)

    assert suite.judge("report", "r.json", "--format=gradescope").exits(0).stdout == scope.stdout
    for form, ending in FILES.items():
        written = (suite.root / f"r.{ending}").read_bytes().decode()
        assert suite.judge("report", "r.json", "--format", form).exits(0).stdout == written
        assert "unloaded" in written and "\x1b" not in written and "\0" not in written
    assert "newly fails" in (suite.root / "r.md").read_text()
    suite.judge("report", "r.json").exits(0).says("FAIL", "unloaded", "since base.json")


def test_junit_tells_failures_from_errors_and_names_each_test_once(suite):
    root = xml.fromstring(every_kind(suite, "junit"))
    tests = root.findall(".//testcase")
    outcomes = [[(child.tag, child.get("type")) for child in test] for test in tests]
    skipped = [("skipped", None)]
    assert outcomes == [
        [("error", "error")],
        *([], [("failure", "WA")], [("error", "JE")], skipped),
        *([("failure", "CE")], skipped),
        *([("error", "JE")], skipped),
        skipped,
        skipped,
    ]
    assert len({(test.get("classname"), test.get("name")) for test in tests}) == len(tests)
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["11", "2", "3"]
    assert tests[5][0].get("message") == "compile error: a.c:1:1: error: no"


def test_jenkins_finds_a_package_and_a_class_in_each_class_name(suite):
    runs = [run("AC", case("AC"), solver=f"problems/p/{name}") for name in ("a.b.py", "a_b.py")]
    root = xml.fromstring(report(suite, "junit", *runs).stdout)
    assert [test.get("classname") for test in root.iter("testcase")] == ["p.a_b_py", "p.a_b_py (2)"]
    assert [own.get("name") for own in root] == ["p / a.b.py", "p / a_b.py"]


@pytest.mark.needs("xmllint")
def test_junit_is_well_formed_whatever_the_texts(suite):
    text = odd_texts(suite, "junit").encode()
    subprocess.run(["xmllint", "--noout", "-"], input=text, check=True)
    assert "<b>]]>&" in xml.fromstring(text).find(".//failure").text


def prove(suite, text):
    path = suite.write("r.tap", text.encode())
    output = subprocess.run(["prove", "-e", "cat", path], capture_output=True, text=True).stdout
    assert "Parse errors" not in output
    return output


@pytest.mark.needs("prove")
def test_prove_reads_tap(suite):
    output = prove(suite, every_kind(suite, "tap"))
    assert "Failed tests:  1, 3-4, 6, 8" in output and "less 5 skipped" in output
    assert "Tests: 3 Failed: 3" in prove(suite, odd_texts(suite, "tap"))
    assert "Result: PASS" in prove(suite, report(suite, "tap", run("AC", case("AC"))).stdout)
    assert "skipped" in prove(suite, report(suite, "tap").stdout)


@pytest.mark.needs("prove")
@pytest.mark.parametrize("name", ["a # TODO", "a \\# TODO", "a \\\\# TODO"])
def test_a_name_excuses_no_failure_in_tap(suite, name):
    assert "Result: FAIL" in prove(suite, report(suite, "tap", run("WA", case("WA", name))).stdout)


def test_an_interrupt_shows_in_every_format(suite):
    for form in suite.completions("report", "--format", ""):
        shown = report(suite, form, run("AC", case("AC")), interrupted=True)
        assert "interrupted" in shown.text, form


def test_csv_of_a_class_never_shows_a_judge_error_as_zero(suite):
    text = report(
        suite,
        "csv",
        run("WA", case("WA"), student="s1", score=3.33),
        run("SK", student="s1", problem="total", solver=None),
        run("WA", case("WA"), case("JE"), student='Zoë, "Z"'),
        run("AC", case("AC"), student='Zoë, "Z"', problem="total", score=10),
        students=[{"name": "s1", "details": ["", "x"]}],
        roster_columns=["section", "p"],
    ).stdout
    assert rows_of(text) == [
        ["student", "section", "p (2)", "p", "total (2)", "total", "review"],
        ['Zoë, "Z"', "", "", "ungraded", "10", "ungraded", ""],
        ["s1", "", "x", "3.33", "0", "3.33", ""],
    ]


def test_csv_of_a_class_shows_a_problem_that_did_not_load(suite):
    errors = [{"problem": "q", "message": "error: broken"}]
    text = report(suite, "csv", run("AC", student="s1", score=10), errors=errors).stdout
    assert rows_of(text) == [
        ["student", "p", "q", "total", "error", "review"],
        ["s1", "10", "ungraded", "ungraded", "error: broken", ""],
    ]


def test_no_cell_is_a_formula(suite):
    names = ["=1+1", "+1", "-1", "@A1", " =1", "\t1", "＝1"]
    text = report(suite, "csv", *(run("CE", solver=name) for name in names)).stdout
    assert [row[1] for row in rows_of(text)[1:]] == [f"'{name}" for name in names]
    assert {len(row) for row in rows_of(odd_texts(suite, "csv"))} == {12}


@pytest.mark.parametrize("separator", ",;")
def test_no_formula_starts_inside_a_cell(suite, separator):
    text = report(suite, "csv", run("CE", solver="a;=1;\n@2\n\n-3", message="b; +4")).stdout
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert "=1" in text and not [cell for cell in cells if re.match(r"\s*[-+=@]", cell)]


def test_markdown_counts_a_class_as_the_terminal_does(suite):
    runs = [
        run("AC", case("AC"), student="a"),
        run("JE", case("JE"), student="b"),
        run("SK", case("SK"), student="c", solver=None),
    ]
    summary = "**1 of 2 submissions passed**, and 1 of 2 cases. Missing: 1. **Ungraded: 1.**"
    report(suite, "markdown", *runs).says(summary)


def test_users_text_makes_no_markdown(suite):
    lines = odd_texts(suite, "markdown").split("\n")
    prose = [line for line in lines if not line.startswith("    ")]
    assert not any("<" in line or line.startswith(("ok", "Bail")) for line in prose)
    assert [line.count("|") for line in prose if line.startswith("|")] == [8] * 4


@pytest.mark.parametrize("owner", ["solver", "student"])
def test_markdown_fits_a_job_summary(suite, owner):
    failed = case("WA", log="line\n" * 100)
    passing = [run("AC", **{owner: f"{n}{'x' * 200}"}) for n in range(3000)]
    failing = [run("WA", failed, **{owner: f"bad-{n}"}) for n in range(1000)]
    errors = [{"problem": "q", "message": "\x01" * 5000}] * 20
    text = report(suite, "markdown", *passing, *failing, errors=errors).stdout
    assert len(text.encode()) <= 1000000
    assert "3000 of 4000" in text and text.count("Left out for lack of room") == 3
    assert owner == "student" or "| `bad-999` |" in text


def sum_of(scope, key):
    return sum(Decimal(str(test.get(key, 0))) for test in scope["tests"])


def test_gradescope_shows_a_hidden_case_only_by_its_verdict(suite):
    result = course(suite).judge("run", "--format", "gradescope").exits(1)
    scope = result.json
    assert (scope["score"], sum_of(scope, "score"), sum_of(scope, "max_score")) == (30, 30, 100)
    assert scope["tests"][-1] == {
        "name": "p / large: hidden case 1",
        "status": "failed",
        "output": "wrong answer",
        "output_format": "text",
    }
    assert not re.search("777001|1554002", result.stdout)
    assert scope["output_format"] == scope["test_name_format"] == "text"
    assert not scope["extra_data"]["ungraded"]


@pytest.mark.parametrize("seed", range(8))
def test_gradescope_tests_add_up_to_the_score(suite, seed):
    chance = random.Random(seed)
    groups = [{"name": f"g{n}", "points": 1} for n in range(chance.choice([3, 7]))]
    groups[1]["scoring"] = "all"
    groups[2]["requires"] = ["g0"]
    cases = [
        {"input": [1], "expected": chance.choice([2, 2, 0]), "group": group["name"]}
        for group in groups
        for _ in range(chance.choice([1, 3]))
    ]
    suite.problem(cases, {"a.py": SMALL_ONLY}, signature=SIGNATURE, groups=groups, points=10)
    score = suite.run("--report", "r.json").run["score"]
    scope = suite.judge("report", "r.json", "--format", "gradescope").json
    assert scope["score"] == score
    assert (sum_of(scope, "score"), sum_of(scope, "max_score")) == (Decimal(str(score)), 10)


def test_a_second_solver_earns_nothing_on_gradescope(suite):
    runs = [run("WA", solver=f"{n}.c", score=score) for n, score in enumerate((2, 7, 7))]
    scope = report(suite, "gradescope", *runs).json
    assert (scope["score"], sum_of(scope, "score"), sum_of(scope, "max_score")) == (7, 7, 10)


def test_gradescope_explains_what_went_wrong(suite):
    def explanation(*words, code=2, **options):
        scope = suite.judge(*words, "--format", "gradescope", **options).exits(code).json
        assert scope["score"] == 0 and scope["extra_data"]["ungraded"]
        return scope["output"]

    course(suite).write("a.c", "int f(int x) { return x; }")
    assert "could not start" in explanation("run", "p", "absent.py")
    assert "could not start" in explanation("report", "absent.json")
    assert "judge error" in explanation("run", "p", "a.c", code=3, env={"CC": "/absent/cc"})
    suite.write("testcases/p.json", '[{"hidden": true, "input": ["777001"], "expected": 1}]')
    said = explanation("run", "p")
    assert "testcases/p.json" in said and "777001" not in said


def test_only_the_teacher_is_told_to_change_a_setting(suite):
    failed = {**case("WA"), "hint": "print less", "teacher_hint": "set match"}
    assert "set match" in report(suite, "text", run("WA", failed)).stdout
    shown = report(suite, "gradescope", run("WA", failed)).stdout
    assert "print less" in shown and "set match" not in shown


def test_a_syntax_error_is_shown_though_every_case_is_hidden(suite):
    cases = [{"input": [1], "expected": 2, "hidden": True}]
    suite.problem(cases, {"a.py": "def f(x):\n    return x x\n"}, signature=SIGNATURE)
    assert "return x x" in suite.judge("run", "--format", "gradescope").exits(1).json["output"]


def test_an_error_on_a_hidden_case_has_no_message(suite):
    course(suite, "def f(x):\n    return 2 * x if x < 100 else isBadVersion(x)\n")
    result = suite.judge("run", "--format", "gradescope", "--report", "r.json").exits(1)
    assert "runtime error" in result.stdout
    assert "isBadVersion" not in result.stdout
    suite.judge("report", "r.json").says("isBadVersion")


def test_one_students_view(suite):
    hidden = case("WA", hidden=True, input="777001")
    report(suite, "csv", run("WA", hidden, student="s-1", score=4), run("AC", student="s-2"))
    mixed = suite.judge("report", "r.json", "--format", "gradescope").exits(2).says("--student")
    assert mixed.json["tests"] == []
    for form in "text", "json", "junit", "markdown", "gradescope":
        shown = suite.judge("report", "r.json", "--student", "s-1", "--format", form).exits(0)
        assert "hidden case 1" in shown.stdout and not re.search("777001|s-2", shown.text)
    suite.judge("report", "r.json", "--student", "s-3").exits(2).says('no student "s-3"')
    suite.judge("report", "r.json", "--student=s-1", "--report=r.json").exits(2).says("replace")


def test_a_student_is_told_what_is_missing_and_why(suite):
    missing = run("SK", case("SK"), student="s", solver=None, message="missing")
    report(suite, "csv", missing, students=[{"name": "s", "notes": ["p.txt was not used"]}])
    shown = suite.judge("report", "r.json", "--student", "s").exits(0)
    shown.says("p.txt was not used", "1 submission missing")
    assert not re.search("skipped|ungraded", shown.text)


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "holds no results"),
        ('{"runs": [', "r.json:1"),
        ('{"format": 2, "runs": []}', "format"),
        ('{"runs": [{"problem": "p"}]}', '"solver" is missing'),
        ('{"runs": [], "baseline": 3}', '"baseline" must be an object'),
    ],
)
def test_a_bad_file_leaves_the_old_report(suite, content, cause):
    suite.write("r.json", content)
    old = suite.write("r.xml", "old")
    suite.judge("report", "r.json", "--report", "r.xml").exits(2).says(cause)
    assert old.read_text() == "old"
