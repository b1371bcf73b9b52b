"""Suites and case files as people keep them, through the real program."""
import re

import pytest

pytestmark = pytest.mark.needs("python")

DOUBLE = "def double(n):\n    return 2 * n\n"
SUM = "print(sum(map(int, open(0).read().split())))\n"
SIGNATURE = "double(n: int) -> int"

CASES = """{"cases": [
  {"name": "größe", "input": {"n": 4}, "expected": 8},
  {"input": {"n": 5}, "expected": 11}
]}
"""
SAVED = {
    "byte order mark": CASES.encode("utf-8-sig"),
    "CRLF": CASES.replace("\n", "\r\n").encode(),
    "CR": CASES.replace("\n", "\r").encode(),
    "UTF-16": CASES.encode("utf-16"),
    "comments": CASES.replace("8},", "8,}, // easy").replace("11}", "11 /* wrong */},").encode(),
    "other names": CASES.replace("cases", "testCases").replace("expected", "OUTPUT").encode(),
    "one a line": "\n".join(CASES.splitlines()[1:3]).replace("8},", "8}").encode(),
}


def test_a_case_file_gives_the_same_cases_however_it_was_saved(suite):
    for name, content in SAVED.items():
        suite.write(f"problems/{name}/a.py", DOUBLE)
        suite.write(f"testcases/{name}.json", content)
    runs = suite.run().expect("AC", "WA").exits(1).runs
    assert len(runs) == len(SAVED)
    assert {run["cases"][0]["name"] for run in runs} == {"größe"}
    assert len({tuple(case["id"] for case in run["cases"]) for run in runs}) == 1


def test_input_files_reach_a_program_as_plain_text(suite):
    suite.write("problems/p/a.py", "import sys\nprint(sys.stdin.buffer.read().hex())\n")
    for number, encoding in enumerate(["utf-8", "utf-8-sig", "utf-16"]):
        suite.write(f"testcases/p/windows/{number}.in", "é\r\n".encode(encoding))
        suite.write(f"testcases/p/windows/{number}.OUT", "c3a90a\r\n".encode(encoding))
    cases = suite.run().passes().cases
    assert [case["name"] for case in cases] == ["windows/0", "windows/1", "windows/2"]
    assert {case["group"] for case in cases} == {"windows"}


def test_exact_white_space_leaves_both_files_alone(suite):
    suite.problem([], {"a.py": "import os\nos.write(1, os.read(0, 99))\n"}, whitespace="exact")
    for name, answer in {"kept": b"1\r\n", "plain": b"1\n"}.items():
        suite.write(f"testcases/p/{name}.in", b"1\r\n")
        suite.write(f"testcases/p/{name}.ans", answer)
    suite.run().expect("AC", "WA")


def test_a_program_may_be_expected_to_print_a_number(suite):
    suite.problem([("1 2", 3), ("2 2", 5)], {"a.py": SUM}).run().expect("AC", "WA")


def test_an_error_shows_its_line_and_stops_no_other_problem(suite):
    suite.problem([([1], 2)], {"a.py": DOUBLE}, id="sound")
    suite.problem([], {"a.py": DOUBLE}, id="broken", signature=SIGNATURE)
    suite.write("testcases/broken.json", '[\n  {"input": ["1"], "expected": 2}\n]\n')
    result = suite.run(cwd=suite.root / "problems/sound").exits(2).expect("AC")
    assert result.run["problem"] == "sound"
    assert result.json["errors"] == [
        {
            "problem": "broken",
            "message": 'testcases/broken.json:2:14: error: "n" must be an int, but it is the '
            'string "1"\n'
            '    2 |   {"input": ["1"], "expected": 2}\n'
            "      |              ^^^",
        }
    ]


@pytest.mark.parametrize(
    "name, content, said",
    [
        ("testcases/p.json", "[{'input': [1]}]", "testcases/p.json:1:3: error: single quotes"),
        ("testcases/p/1.in", "1", "testcases/p/1.in: error: this input is a program's text"),
        ("problems/p/problem.json", {"points": -5}, '"points" must be a number from 0'),
        ("problems/p/problem.json", {"format": 2}, "this file is in format 2"),
        ("judge.json", {"exlude": []}, 'judge.json:1:2: error: unknown key "exlude": did you'),
    ],
)
def test_a_bad_file_is_named(suite, name, content, said):
    suite.problem([([1], 2)], {"a.py": DOUBLE}).write(name, content)
    suite.judge("run").exits(2).says(said)


def test_a_problem_without_cases_names_the_file_to_write(suite):
    suite.write("problems/p/a.py", DOUBLE)
    suite.judge("run").exits(2).says("p has no cases", "testcases/p.json")


def test_named_cases_need_no_suite(suite):
    suite.write("sum.py", SUM)
    for number, answer in (1, "3"), (2, "0"):
        suite.write(f"samples/{number}.in", "1 2\n")
        suite.write(f"samples/{number}.ans", answer)
    run = suite.run("sum.py", "--cases", "samples/").expect("AC", "WA").run
    assert (run["problem"], run["solver"]) == ("samples", "sum.py")
    suite.run("sum.py", "--cases", "samples/1.in").passes()


def test_named_cases_keep_the_settings_of_the_solvers_problem(suite):
    suite.problem([([0], [0, 1])], {"a.py": "def pair(n):\n    return [n + 1, n]\n"}, order="any")
    suite.write("mine.json", {"input": [5], "expected": [5, 6]})
    run = suite.run("problems/p/a.py", "--cases", "mine.json").passes().run
    assert run["problem"] == "mine"


def test_a_file_finds_its_problem_from_any_folder(suite):
    suite.problem([([1], 2)], {"a.py": DOUBLE, "b.py": "broken("})
    for word in "a.py", "problems/p/a.py":
        run = suite.run(word, cwd=suite.root / "problems/p").passes().run
        assert run["solver"] == "problems/p/a.py"


def test_solvers_stay_where_a_repository_has_them(suite):
    suite.write("judge.json", {"solvers": ["py/*-{id}.py"], "defaults": {"time_limit_ms": 1234}})
    suite.write("testcases/sum.json", {"input": "1 2", "expected": "3"})
    suite.write("testcases/two-sum.json", {"input": [2], "expected": 4})
    suite.write("py/01-sum.py", SUM)
    suite.write("py/02-two-sum.py", DOUBLE)
    runs = suite.run().passes().runs
    assert [(run["problem"], run["solver"], run["time_limit_ms"]) for run in runs] == [
        ("sum", "py/01-sum.py", 1234),
        ("two-sum", "py/02-two-sum.py", 1234),
    ]
    suite.write("py/03-later.py", DOUBLE)
    listed = suite.judge("list", "--format", "json").json["problems"]
    assert [(problem["id"], problem["cases"]) for problem in listed] == [
        ("later", 0),
        ("sum", 1),
        ("two-sum", 1),
    ]


def test_a_file_that_looks_like_a_solver_is_not_passed_over_in_silence(suite):
    suite.problem([([1], 2)], {"a.py": DOUBLE, "b.hs": "", "c.py.txt": "", "lib/d.py": ""})
    suite.problem([([1], 2)], {"mine/e.py": DOUBLE, "tools/f.py": ""}, id="q")
    for command in "run", "list", "check":
        warned = re.findall(r"problems/(\S+) is not judged", suite.judge(command).stderr)
        assert warned == ["p/b.hs", "p/c.py.txt", "q/mine/e.py"]
    suite.write("judge.json", {"exclude": ["*.hs", "*.txt"]})
    assert "not judged" not in suite.run("p").passes().stderr


def test_a_solver_that_is_a_broken_link_fails(suite):
    suite.problem([([1], 2)], {"a.py": DOUBLE})
    (suite.root / "problems/p/b.py").symlink_to("moved.py")
    result = suite.run().exits(1).says("cannot read it")
    assert result.verdicts_by_solver == {"a.py": "AC", "b.py": "CE"}
