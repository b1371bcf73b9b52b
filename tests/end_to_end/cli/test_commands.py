"""The commands, their flags and their exit codes."""
import json
import os
import signal

import pytest

SAME = "def f(x):\n    return x\n"
NEXT = "def f(x):\n    return x + 1\n"
ONE = [([1], 1)]


def test_help_and_version(suite):
    suite.judge("--help").exits(0).says("run", "list", "doctor")
    suite.judge().exits(2).says("Usage:")
    assert suite.judge("--version").exits(0).stdout.startswith("judge 0.")
    for command in "run", "list", "doctor", "help":
        page = suite.judge(command, "--help").exits(0).says("Examples:", f"  judge {command}")
        assert suite.judge("help", command).stdout == page.stdout


@pytest.mark.parametrize("arguments, words", [
    (["rnu"], 'did you mean "run"'),
    (["grade", "class.zip"], "--out grades"),
    (["stress", "--format", "csv"], "one of: text, json"),
    (["run", "--report", "out.pdf"], "must end in one of: .json"),
    (["run", "--report", "absent/out.json"], "no folder absent"),
    (["-C", "absent", "run"], "No such file"),
    (["doctor", "p"], "takes only flags"),
])
def test_bad_usage_runs_nothing(suite, arguments, words):
    suite.problem(ONE, {"a.py": SAME})
    assert suite.judge(*arguments).exits(2).says(words).stdout == ""


def test_no_suite_and_no_solver_are_explained(suite):
    suite.judge("run").exits(2).says("--cases")
    suite.write("testcases/p.json", [{"input": [1], "expected": 1}])
    suite.judge("run").exits(2).says("no problem has a solver")


def test_a_filter_that_leaves_nothing_is_an_error(suite):
    suite.problem([{"name": "largest", "input": [1], "expected": 1}], {"a.py": SAME})
    suite.judge("run", "--case", "lagrest").exits(2).says('did you mean "largest"')
    suite.judge("run", "--language", "go").exits(2).says("no go solver")
    assert suite.run("--case", "z*").exits(2).json["errors"][0]["problem"] is None


def test_only_a_named_problem_must_have_a_solver(suite):
    suite.problem(ONE, {"a.py": SAME}).problem(ONE, {}, id="q")
    suite.run().passes()
    suite.run("p", "q").exits(2).expect("AC").says("q has no solver")


def test_skipping_every_solver_is_not_success(suite):
    suite.problem(ONE, {"a.c": "int f(int x) { return x; }"})
    missing = {"CC": "no-such-compiler"}
    suite.judge("run", env=missing).exits(3).says("ERR", "no-such-compiler")
    suite.judge("run", "--skip-missing", env=missing).exits(2).says("every solver was skipped")
    suite.write("problems/p/b.py", SAME)
    suite.judge("run", "--skip-missing", env=missing).exits(0).says("SKIP", "1 solver skipped")


def test_a_load_error_is_in_the_json_and_on_standard_error(suite):
    suite.problem(ONE, {"a.py": NEXT}).problem(ONE, {"a.py": SAME}, id="q")
    suite.write("testcases/q.json", "[{]")
    result = suite.run().exits(2).expect("WA")
    (error,) = result.json["errors"]
    assert error["problem"] == "q"
    assert result.stderr.count(error["message"]) == 1


def test_flags_override_the_problem(suite):
    suite.problem(ONE, {"a.py": "def g(x): return x\n" + NEXT + "print(input())\n"},
                  signature="f(x: int) -> int", time_limit_ms=3000)
    run = suite.run("--mode=program", "--time-limit", 4000, "--memory-limit", 99).passes().run
    assert (run["time_limit_ms"], run["memory_limit_mb"]) == (4000, 99)
    suite.write("problems/p/a.py", "def g(x): return x\n" + NEXT)
    suite.run().expect("WA")
    suite.run("--signature", "g(x: int) -> int").passes()


def test_reports_are_written_beside_the_text(suite):
    suite.problem(ONE, {"a.py": NEXT})
    suite.judge("run", "--report", "a.json", "--report=b.JSON").exits(1).says("FAIL")
    saved = (suite.root / "a.json").read_text()
    assert json.loads(saved)["runs"][0]["cases"][0]["actual"] == "2"
    assert (suite.root / "b.JSON").read_text() == saved


@pytest.mark.parametrize("arguments", [["run"], ["run", "--format", "json"], ["list"], ["--help"]])
def test_a_full_disk_is_named(suite, arguments):
    suite.problem(ONE, {"a.py": SAME})
    with open("/dev/full", "wb") as full:
        suite.judge(*arguments, stdout=full).exits(3).says("No space left")


def test_a_closed_pipe_ends_quietly_and_still_writes_reports(suite):
    suite.problem(ONE, {"a.py": SAME, "b.py": SAME})
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert "error" not in suite.judge("run", stdout=pipe).exits(3).stderr
        suite.judge("run", "--report", "all.json", stdout=pipe).exits(3)
    saved = json.loads((suite.root / "all.json").read_text())
    assert [run["verdict"] for run in saved["runs"]] == ["AC", "AC"]


@pytest.mark.parametrize("copies", [1, 200], ids=["once", "echoed"])
def test_an_interrupt_keeps_what_was_judged(suite, copies):
    sleeper = "import time\ndef f(x):\n    time.sleep(100)\n"
    suite.problem(ONE, {"a.py": SAME, "b.py": sleeper}, time_limit_ms=60_000)
    process = suite.start("run", "--report", "part.json", bufsize=0,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert process.stdout.readline().startswith(b"PASS")
    for _ in range(copies):
        process.send_signal(signal.SIGINT)
    suite.finish(process).exits(-signal.SIGINT).says("interrupted: 1 passed")
    saved = json.loads((suite.root / "part.json").read_text())
    assert saved["interrupted"]
    assert [run["verdict"] for run in saved["runs"]] in (["AC"], ["AC", "SK"])


def test_an_echoed_interrupt_ends_a_judge_that_is_stuck(suite):
    suite.write("cases.json", [{"input": [1], "expected": 1}])
    os.mkfifo(suite.root / "a.py")
    process = suite.start("run", "a.py", "--cases", "cases.json")
    with open(suite.root / "a.py", "w"):
        process.send_signal(signal.SIGHUP)
        process.send_signal(signal.SIGTERM)
        assert -suite.finish(process).code in (signal.SIGHUP, signal.SIGTERM)


def test_list_points_out_what_is_missing(suite):
    suite.problem(ONE * 2, {"a.py": SAME, "b.c": ""}, id="whole", title="All there")
    suite.problem(ONE, {}, id="unsolved")
    suite.write("problems/untested/a.py", SAME)
    assert suite.judge("list").exits(0).stdout.splitlines() == [
        "unsolved  1 case",
        "    no solver",
        "untested  no cases: put them in testcases/untested.json",
        "    a.py",
        "whole     2 cases     All there",
        "    a.py, b.c",
        "",
        "3 problems, 3 cases, 3 solvers",
    ]


def test_list_names_a_file_that_does_not_load(suite):
    suite.problem(ONE, {"a.py": SAME}).problem(ONE, {}, id="q")
    suite.write("testcases/q.json", "[{]")
    suite.judge("list").exits(2).says("does not load", "testcases/q.json:1:")
    listed = suite.judge("list", "--format", "json").exits(2).json
    assert [error["problem"] for error in listed["errors"]] == ["q"]
    assert listed["problems"] == [
        {"id": "p", "title": None, "cases": 1,
         "solvers": [{"solver": "problems/p/a.py", "language": "python"}]},
        {"id": "q", "title": None, "cases": None, "solvers": []},
    ]


def test_doctor_tries_a_language(suite):
    suite.judge("doctor", "--language", "c").exits(0).says("rlimits", "ok       c ", "test-cache")
    found = suite.judge("doctor", "--language", "c", "--format", "json").exits(0).json
    (language,) = found["languages"]
    assert language["status"] == "ok"
    assert os.path.isfile(language["path"])
    assert "rlimits" in [layer["name"] for layer in found["layers"] if layer["on"]]


def test_doctor_tells_missing_from_broken(suite):
    doctor = "doctor", "--language", "c"
    suite.judge(*doctor, env={"CC": "no-such-compiler"}).exits(0).says("missing  c ")
    broken = suite.write("bin/cc", '#!/bin/sh\ncase "$*" in *.c*) exit 1;; esac\nexec cc "$@"\n')
    broken.chmod(0o755)
    suite.judge(*doctor, env={"CC": broken}).exits(3).says("broken   c ")
