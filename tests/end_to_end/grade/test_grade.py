"""`judge grade`: its outputs, what it keeps secret, and what it runs again."""
import os
import pty
import re
import shutil
import signal
import sys

import pytest

from classroom import (
    DOUBLING, HALF_RIGHT, RIGHT, course, grade, grade_json, grades, hand_in, outputs,
)
from harness import wait_until

pytestmark = pytest.mark.needs("python")

# Its wrong answer is new each time that it runs.
NOISY = "import random\ndef f(x):\n    return random.randrange(1000, 10**9)\n"
TOOLS = {"tools/given.py": "N = 1\n", "tools/check.py": "def check(a, b, c):\n    return False\n"}


def undated(files):
    """The files without the time of the grade."""
    time = rb"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d"
    return {name: re.sub(time, b"", content) for name, content in files.items()}


def answers(suite, *arguments):
    return [case["actual"] for case in grade_json(suite, *arguments).exits(0).cases]


def wait_for_a_saved_run(suite):
    wait_until(lambda: any(suite.root.glob("out/.judge/runs/[0-9a-f]*")), "a run to be saved")


def test_runs_come_by_student_and_a_missing_one_scores_nothing(suite):
    course(suite).problem([("a\n", "a\n")], {}, id="q", points=5)
    hand_in(suite, s2=RIGHT, s10=HALF_RIGHT)
    suite.write("class/s2/q.py", "print(input())\n")
    runs = grade_json(suite).exits(0).runs
    assert [(run["student"], run["problem"], run["verdict"], run["score"]) for run in runs] == [
        ("s2", "p", "AC", 100), ("s2", "q", "AC", 5), ("s10", "p", "WA", 50), ("s10", "q", "SK", 0)]
    assert (runs[3]["solver"], runs[3]["message"], runs[3]["max_score"]) == (None, "missing", 5)
    assert runs[0]["source"] == RIGHT
    assert sorted(outputs(suite)) == [
        "grades.csv", "index.html", "results.json", "students/s10.html", "students/s2.html"]
    assert not (suite.root / "out/.judge/scratch").exists()


def test_a_problem_that_does_not_load_stops_no_other(suite):
    course(suite).write("testcases/broken.json", "[{")
    hand_in(suite, a=RIGHT)
    result = grade_json(suite).exits(2).says("broken.json")
    assert (result.run["problem"], result.run["score"]) == ("p", 100)
    grade(suite, "p").exits(0)
    assert grades(suite) == {"a": "100"}


def test_a_case_that_the_function_cannot_take_costs_only_that_case(suite):
    suite.problem(DOUBLING * 50 + [({"x": 1, "y": 2}, 3)], {})
    hand_in(suite, a="def solution(x):\n    return 2 * x\n")
    run = grade_json(suite).exits(0).run
    assert [case["verdict"] for case in run["cases"]] == ["AC"] * (50 * len(DOUBLING)) + ["RE"]


def test_a_judge_error_is_ungraded_and_is_tried_again(suite):
    course(suite)
    hand_in(suite, a=RIGHT)
    grade(suite, env={"PYTHON": "/absent"}).exits(3).says("a, p: PYTHON is", "1 ungraded")
    assert grades(suite) == {"a": "ungraded"}
    grade(suite).exits(0)
    assert grades(suite) == {"a": "100"}


def test_a_case_that_a_checker_failed_on_is_never_kept(suite):
    checker = "def check(input, output, expected):\n    return 1 / (input[0] - 2) != 0\n"
    course(suite, files={"tools/check.py": checker}, checker="tools/check.py")
    hand_in(suite, a=RIGHT)
    grade(suite).exits(3)
    grade(suite).exits(3).says("2 cases", "1 of them reused")


@pytest.mark.parametrize("out, words", [
    ("class", "among the submissions"),
    ("testcases/p", "a part of a problem"),
    ("problems/grades", "a part of a problem"),
    ("roster.csv", "it is a file"),
])
def test_a_harmful_place_for_the_outputs_is_refused(suite, out, words):
    course(suite).write("roster.csv", "student\na\n")
    hand_in(suite, a=RIGHT)
    suite.judge("grade", "class", "--out", out).exits(2).says(words)
    assert not list(suite.root.rglob(".judge"))


def test_outputs_inside_the_submissions_are_no_student(suite):
    course(suite)
    hand_in(suite, a=RIGHT, b=RIGHT)
    for _ in range(2):
        suite.judge("grade", "class", "--out", "class/marked").exits(0)
        assert grades(suite, "class/marked") == {"a": "100", "b": "100"}


def test_only_the_pages_of_students_who_are_gone_are_removed(suite):
    course(suite)
    hand_in(suite, a=RIGHT, b=RIGHT)
    grade(suite).exits(0)
    suite.write("out/students/letter.html", "mine")
    shutil.rmtree(suite.root / "class/b")
    grade(suite).exits(0)
    assert sorted(os.listdir(suite.root / "out/students")) == ["a.html", "letter.html"]
    assert len(os.listdir(suite.root / "out/.judge/runs")) == 1


def test_an_unchanged_regrade_runs_nothing_and_changes_nothing(suite):
    course(suite)
    hand_in(suite, a=NOISY, b="def f(:\n", c=RIGHT)
    grade(suite).exits(0)
    before = outputs(suite)
    grade(suite).exits(0).says("6 cases", "6 of them reused")
    assert undated(outputs(suite)) == undated(before)


def test_new_points_names_and_order_run_nothing(suite):
    course(suite)
    hand_in(suite, a=NOISY)
    before = answers(suite)
    cases = [{"name": f"n{x}", "input": [x], "expected": 2 * x, "group": "g"} for x in (2, 1)]
    course(suite, cases, title="New", groups=[{"name": "g", "points": 7, "hidden": True}])
    run = grade_json(suite).run
    assert [(case["name"], case["actual"], case["hidden"]) for case in run["cases"]] == [
        ("n2", before[1], True), ("n1", before[0], True)]
    assert run["max_score"] == 7


def test_only_new_and_changed_cases_run(suite):
    course(suite)
    hand_in(suite, a=NOISY)
    before = answers(suite)
    course(suite, [([3], 6), ([1], 2), ([2], 5)])
    assert [answer in before for answer in answers(suite)] == [False, True, False]


def test_a_new_reference_runs_only_the_cases_that_take_its_answer(suite):
    course(suite, [([1], 2), {"input": [2]}], {"r.py": RIGHT}, reference="r.py")
    hand_in(suite, a=NOISY)
    before = answers(suite)
    suite.write("problems/p/r.py", HALF_RIGHT)
    assert [answer in before for answer in answers(suite)] == [True, False]


@pytest.mark.parametrize("change", [
    {"time_limit_ms": 3000}, {"memory_limit_mb": 300}, {"output_limit_mb": 1}, {"tolerance": 0.1},
    {"order": "any"}, {"signature": "f(x: int) -> long"}, {"compile": {"python": ["-O"]}},
    {"checker": "tools/check.py"},
], ids=lambda change: next(iter(change)))
def test_a_changed_setting_runs_everything_again(suite, change):
    course(suite, DOUBLING[:1], TOOLS)
    hand_in(suite, a=NOISY)
    before = answers(suite)
    course(suite, DOUBLING[:1], TOOLS, **change)
    assert answers(suite) != before


@pytest.mark.parametrize("name", [
    "class/a/p/main.py", "class/a/p/mine.py", "problems/p/tools/given.py",
    "problems/p/tools/check.py",
])
def test_a_changed_file_runs_everything_again(suite, name):
    course(suite, DOUBLING[:1], TOOLS, support=["tools/given.py"], checker="tools/check.py")
    suite.write("class/a/p/main.py", "import given, mine\n" + NOISY)
    suite.write("class/a/p/mine.py", "M = 1\n")
    before = answers(suite)
    suite.write(name, (suite.root / name).read_text() + "# edited\n")
    assert answers(suite) != before


def test_a_language_that_is_no_longer_allowed_loses_its_grade(suite):
    course(suite)
    hand_in(suite, a=RIGHT)
    for languages, verdict in (["python"], "AC"), (["c"], "CE"), (["python"], "AC"):
        course(suite, languages=languages)
        assert grade_json(suite).run["verdict"] == verdict


def test_a_missing_name_fails_only_the_case_that_uses_it(suite):
    course(suite)
    hand_in(suite, a="def f(x):\n    return isBadVersion(x) if x == 2 else 2 * x\n")
    assert grade_json(suite).run["verdict"] == "RE"
    course(suite, DOUBLING[:1])
    assert grade_json(suite).run["verdict"] == "AC"


@pytest.mark.parametrize("role, source", [
    ("reference", "def f(x):\n    return SECRET +\n"),
    ("reference", "def f(x):\n    return x // 0  # SECRET\n"),
    ("checker", "def check(a, b, c):\n    return SECRET +\n"),
    ("checker", "def check(a, b, c):\n    return 1 // 0  # SECRET\n"),
])
def test_a_student_is_not_shown_the_lines_of_a_broken_tool(suite, role, source):
    course(suite, [{"input": [1]}], {"tools/t.py": source}, **{role: "tools/t.py"})
    hand_in(suite, a=RIGHT)
    result = grade(suite, "--format", "gradescope").exits(3).says("UNGRADED", "own tools failed")
    pages = outputs(suite)
    assert b"SECRET" in pages["index.html"]
    assert b"SECRET" not in pages["students/a.html"]
    assert "SECRET" not in result.stdout


def test_a_damaged_record_is_run_again(suite):
    course(suite)
    hand_in(suite, a=RIGHT)
    grade(suite)
    (record,) = (suite.root / "out/.judge/runs").iterdir()
    record.write_bytes(record.read_bytes()[:100])
    assert "reused" not in grade(suite).exits(0).text
    assert grades(suite) == {"a": "100"}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=lambda stop: stop.name)
def test_a_stopped_grade_writes_no_report_and_resumes(suite, stop):
    course(suite, time_limit_ms=60000)
    hand_in(suite, a=RIGHT, b="import time\ndef f(x):\n    time.sleep(150)\n")
    process = suite.start("grade", "class", "--out", "out")
    wait_for_a_saved_run(suite)
    grade(suite).exits(2).says("another `judge grade` is writing to out")
    process.send_signal(stop)
    suite.finish(process).exits(-stop)
    assert outputs(suite) == {}
    hand_in(suite, b=HALF_RIGHT)
    grade(suite).exits(0).says("2 of them reused")
    assert grades(suite) == {"a": "100", "b": "50"}
    assert not (suite.root / "out/.judge/scratch").exists()


def test_answers_corrected_after_a_stopped_grade_are_judged_afresh(suite):
    course(suite, [([1], 2), ([2], 5)], time_limit_ms=60000)
    hand_in(suite, a=RIGHT, b="import time\ndef f(x):\n    time.sleep(150)\n")
    process = suite.start("grade", "class", "--out", "out")
    wait_for_a_saved_run(suite)
    process.send_signal(signal.SIGINT)
    suite.finish(process)
    course(suite, time_limit_ms=60000)
    hand_in(suite, b=HALF_RIGHT)
    grade(suite).exits(0)
    assert grades(suite) == {"a": "100", "b": "50"}


def test_a_report_that_cannot_be_written_leaves_all_as_they_were(suite):
    course(suite)
    hand_in(suite, a=RIGHT)
    grade(suite, "--no-sandbox")
    before = outputs(suite)
    course(suite, points=7)
    (suite.root / "out/index.html").unlink()
    (suite.root / "out/index.html").mkdir()
    grade(suite, "--no-sandbox").exits(3).says("out/index.html", "the work is saved")
    assert outputs(suite) == {name: before[name] for name in before if name != "index.html"}


def test_a_run_that_cannot_be_kept_stops_the_grade(suite):
    course(suite)
    hand_in(suite, a=RIGHT)
    grade(suite)
    before = outputs(suite)
    (record,) = (suite.root / "out/.judge/runs").iterdir()
    record.unlink()
    record.mkdir()
    grade(suite).exits(3).says("the same command goes on from here")
    assert outputs(suite) == before
    record.rmdir()
    grade(suite).exits(0)


# It counts its runs in a file, and is slow in as many of the first ones as it is told.
SLOW_AT_FIRST = """
    import time
    def f(x):
        with open({log!r}, "a") as log:
            log.write(".")
            end = time.thread_time() + ({seconds} if log.tell() <= {slow_runs} else 0)
        while time.thread_time() < end:
            pass
        return 2 * x
    """


@pytest.mark.parametrize("seconds, slow_runs, verdict, runs", [
    (0.42, 1, "AC", 2), (0.42, 2, "TLE", 2), (100, 2, "TLE", 1)])
def test_only_a_case_near_the_limit_is_run_again(suite, seconds, slow_runs, verdict, runs):
    log = suite.root / "log"
    course(suite, DOUBLING[:1], time_limit_ms=400)
    hand_in(suite, a=SLOW_AT_FIRST.format(log=str(log), seconds=seconds, slow_runs=slow_runs))
    for _ in range(2):
        grade_json(suite, "--no-sandbox").exits(0).expect(verdict)
        assert log.read_text() == "." * runs


# Its answer is how many of the files it could read.
SNOOP = """
    import glob
    def f(x):
        read = 0
        for path in [path for pattern in {patterns!r} for path in glob.glob(pattern)]:
            try:
                read += bool(open(path, "rb").read(1))
            except OSError:
                pass
        return read
    """


@pytest.mark.parametrize("without", [
    pytest.param("landlock", marks=pytest.mark.needs("bubblewrap")),
    pytest.param("namespaces,uid", marks=pytest.mark.needs("landlock")),
])
def test_nothing_can_be_read_even_inside_the_toolchain(suite, tmp_path, without):
    """Solvers may read a virtual environment's packages, as they may /usr/lib."""
    suite.judge("-m", "venv", "--without-pip", tmp_path / "venv", program=sys.executable).exits(0)
    (site,) = tmp_path.glob("venv/lib/python*/site-packages")
    (site / "open.txt").write_text("this alone is readable")
    (site / "reference.py").write_text(RIGHT)
    (site / "roster.csv").write_text("student\na\nb\n")
    course(suite, [([0], 1)], reference="r.py")
    (suite.root / "problems/p/r.py").symlink_to(site / "reference.py")
    secrets = ["class/*/*", "out/*", "out/.judge/*", "out/.judge/*/*", "out/.judge/*/*/*/*"]
    patterns = [str(site / name) for name in ("open.txt", "reference.py", "roster.csv", *secrets)]
    hand_in(suite, a=SNOOP.format(patterns=patterns), b=HALF_RIGHT)
    shutil.move(suite.root / "class", site / "class")
    suite.judge(
        "grade", site / "class", "--out", site / "out", "--roster", site / "roster.csv",
        "--format", "json", env={"JUDGE_WITHOUT": without, "PYTHON": tmp_path / "venv/bin/python"},
    ).passes()


def test_a_machine_that_keeps_no_secret_is_refused(suite):
    course(suite)
    hand_in(suite, a=RIGHT)
    bare = {"JUDGE_WITHOUT": "namespaces,landlock,uid"}
    grade(suite, env=bare).exits(2).says("could read", "testcases/p.json", "--no-sandbox")
    assert outputs(suite) == {}
    grade(suite, "--no-sandbox", env=bare).exits(0)


def test_shards_share_out_the_students_and_know_each_other(suite):
    course(suite)
    hand_in(suite, a=RIGHT, b=HALF_RIGHT, c=RIGHT)
    parts = [grade_json(suite, "--shard", f"{k}/4").exits(0).json for k in range(1, 5)]
    assert [[run["student"] for run in part["runs"]] for part in parts] == [["a"], ["b"], ["c"], []]
    assert len({part["shard_digest"] for part in parts}) == 1
    hand_in(suite, b=RIGHT)
    assert grade_json(suite, "--shard", "1/4").json["shard_digest"] != parts[0]["shard_digest"]


def test_a_students_page_can_be_drawn_from_the_results(suite):
    hand_in(suite, a=RIGHT, b=HALF_RIGHT)
    grade(course(suite, [([1], 2), {"input": [2], "expected": 4, "hidden": True}])).exits(0)
    page = suite.judge("report", "out", "--student", "b", "--format", "html").exits(0)
    assert page.stdout.encode() == (suite.root / "out/students/b.html").read_bytes()


def test_a_terminal_is_shown_an_estimate(suite):
    course(suite, DOUBLING[:1])
    slow = "import time\ndef f(x):\n    time.sleep(0.4)\n    return 2 * x\n"
    hand_in(suite, **{f"s{number}": slow for number in range(6)})
    screen, terminal = pty.openpty()
    process = suite.start("grade", "class", "--out", "out", "-j1", stderr=terminal,
                          env={"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as file, pytest.raises(OSError):
        while True:
            shown += file.read(4096)
    suite.finish(process).exits(0)
    assert re.search(rb"\d/6 submissions, about \d+ s left", shown)
