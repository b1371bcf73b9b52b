"""How the commands treat a language that runs programs only. Ruby is the example."""
import json
import subprocess

import pytest

from harness import AMPLE_MS

pytestmark = pytest.mark.needs("ruby")

NEXT = "puts gets.to_i + 1"
TEXT = [("1\n", "2\n")]
FUNCTION = {"signature": "f(x: int) -> int", "constraints": ["1 <= x <= 100"]}


def problem(suite, solvers, cases=TEXT, **settings):
    return suite.problem(cases, solvers, time_limit_ms=AMPLE_MS, **settings)


def test_an_imported_file_is_taken_along(suite):
    problem(suite, {"a.rb": "require_relative 'lib/two'\nputs TWO", "lib/two.rb": "TWO = 2"})
    suite.run().passes()


@pytest.mark.needs("landlock")
def test_the_cases_are_out_of_reach(suite):
    source = f"puts File.read('{suite.root}/testcases/p.json') && 2"
    problem(suite, {"a.rb": source}).run().expect("RE")


def test_an_exception_is_not_an_expected_exit_code(suite):
    cases = [{"input": "", "expected": "", "exit_code": 1}]
    result = problem(suite, {"exits.rb": "exit 1", "raises.rb": "raise 'no'"}, cases).run()
    assert result.verdicts_by_solver == {"exits.rb": "AC", "raises.rb": "RE"}


def test_a_function_is_never_given_a_verdict(suite):
    function = "def f(x) # gets\n  x + 1\nend\np f(5)"
    problem(suite, {"function.rb": function, "program.rb": NEXT}, [([1], 2)], **FUNCTION)
    result = suite.run().exits(4).says("ruby runs programs only")
    assert result.verdicts_by_solver == {"function.rb": "SK", "program.rb": "AC"}
    result = suite.run("--mode", "function").exits(4).says("needs a function")
    assert set(result.verdicts_by_solver.values()) == {"SK"}


def test_the_starter_is_a_program(suite):
    suite.judge("new", "p", "--language", "ruby", "--signature", FUNCTION["signature"]).exits(
        0).says("ruby runs programs only")
    assert (suite.root / "problems/p/solution.rb").read_text().startswith("# Your code goes here.")
    suite.problem([([1], 2)], {}, id="q", mode="function", **FUNCTION)
    suite.judge("new", "q", "--language", "ruby").exits(2).says("ruby runs programs only")


def test_doctor_runs_the_self_test(suite):
    suite.judge("doctor", "--language", "ruby").exits(0).says("ok       ruby ")


def test_without_ruby_there_is_no_verdict(suite):
    problem(suite, {"a.rb": NEXT}).run(env={"RUBY": "/absent"}).exits(3).says("apt install ruby")


@pytest.mark.parametrize("checker, verdict", [
    ("exit(File.read(ARGV[1]).to_i == 2 ? 0 : 1)", "AC"),
    ("File.read(ARGV[1]).no_such_method", "JE"),
    ("def check(input, output, expected)\n  false\nend", "JE"),
])
def test_a_checker_must_be_a_working_program(suite, checker, verdict):
    problem(suite, {"a.rb": NEXT, "tools/check.rb": checker}, checker="tools/check.rb")
    assert suite.run().run["verdict"] == verdict


def test_stress_with_a_generator(suite):
    problem(suite, {
        "right.rb": NEXT,
        "wrong.rb": "x = gets.to_i\nputs x == 1 ? 2 : 0",
        "tools/generate.rb": "puts ARGV[0].to_i % 5 + 2",
    }, reference="right.rb", generator="tools/generate.rb")
    suite.judge("stress", "problems/p/wrong.rb", "--count", 3).exits(1)


def test_regress_compares_a_program_with_its_old_self(suite):
    problem(suite, {"a.rb": NEXT}, [([1], 2)], **FUNCTION)
    for command in "init -q", "add .", "-c user.name=T -c user.email=t@example.org commit -qm old":
        subprocess.run(["git", *command.split()], cwd=suite.root, check=True)
    suite.write("problems/p/a.rb", "gets\nputs 2")
    suite.judge("regress", "--count", 5).exits(1)


def test_the_problems_main_file_drives_the_solver(suite):
    problem(suite, {
        "given/main.rb": "require_relative 'student'\nputs f(gets.to_i)",
        "right.rb": "def f(x)\n  x + 1\nend",
        "broken.rb": "def f(x)\n  x +\n",
    }, support=["given/main.rb"])
    assert suite.run().verdicts_by_solver == {"right.rb": "AC", "broken.rb": "CE"}


def test_grading(suite):
    problem(suite, {})
    suite.write("class/ann/p.rb", "require_relative 'helper'\nputs step(gets.to_i)")
    suite.write("class/ann/helper.rb", "def step(x)\n  x + 1\nend")
    suite.write("class/bob/p.rb", "require 'elsewhere'")
    suite.judge("grade", "class", "--out", "out")
    ann, bob = json.loads((suite.root / "out/results.json").read_text())["runs"]
    assert ann["verdict"] == "AC" and not ann.get("review")
    assert bob["verdict"] == "RE" and "elsewhere" in bob["review"]


@pytest.mark.needs("python")
def test_a_stray_file_costs_a_student_nothing_where_ruby_is_missing(suite):
    problem(suite, {})
    suite.write("class/ann/answer.py", "print(int(input()) + 1)")
    suite.write("class/ann/build.rb", "puts 'building'")
    suite.judge("grade", "class", "--out", "out", "--layout", "folders",
                env={"RUBY": "/absent"}).exits(0)
    (run,) = json.loads((suite.root / "out/results.json").read_text())["runs"]
    assert run["verdict"] == "AC"
