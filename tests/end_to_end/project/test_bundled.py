"""The bundled suite: its solvers pass, and its cases and tools reject the usual mistakes."""
import json

import pytest

from harness import ROOT
from samples import EXTENSIONS, in_every_language

# A bundled solver, a part of it, a mistake to put there, a case that must catch the mistake, and
# what the problem's tool must say about it.
TOOL_MESSAGES = [
    (
        "course-order/ready_queue.py",
        "return order",
        "return order[::-1]",
        "example",
        "comes before",
    ),
    (
        "course-order/ready_queue.py",
        "else []",
        "else order",
        "a cycle beside free courses",
        "cycle",
    ),
    ("fewest-coins/table.py", "print(*coins)", "print(3, 4)", "1-example", "add up to 7, not 6"),
    ("fewest-coins/table.py", "print(*coins)", "print(2, 4)", "1-example", "no coin is worth 2"),
    ("fewest-coins/table.py", "in values:", "in values[:1]:", "1-example", "but 2 are enough"),
    (
        "guess-number/halving.py",
        "(low + high) // 2",
        "low",
        "largest range, the middle",
        "20 guesses",
    ),
    ("guess-number/halving.py", "(low + high) // 2", "0", "example", "a guess from 1 to 10"),
]


def with_toolchain(row):
    (language,) = [name for name, ending in EXTENSIONS.items() if row[0].endswith(f".{ending}")]
    return pytest.param(*row, marks=pytest.mark.needs(language), id=f"{row[0]}: {row[-1]}")


def judge_mistake(suite, solver, right, wrong, case):
    problem, name = solver.split("/")
    source = (ROOT / "problems" / solver).read_text()
    assert source.count(right) == 1
    path = suite.write(name, source.replace(right, wrong))
    return suite.run(problem, path, "--case", case, cwd=ROOT)


@in_every_language
def test_every_solver_passes(suite, language):
    runs = suite.run("--language", language, cwd=ROOT).passes().runs
    on_disk = ROOT.glob(f"problems/*/*.{EXTENSIONS[language]}")
    assert sorted(ROOT / run["solver"] for run in runs) == sorted(on_disk)
    assert {run["problem"] for run in runs} >= {"bowling-winner", "word-chain"}


@pytest.mark.needs("c", "cpp", "python")
def test_every_problem_is_sound_and_complete(suite):
    result = suite.judge("check", "--skip-missing", "--format", "json", cwd=ROOT).exits(0)
    problems = {problem["problem"]: problem for problem in result.json["problems"]}
    assert sorted(problems) == sorted(folder.name for folder in (ROOT / "problems").iterdir())
    for id, problem in problems.items():
        settings = json.loads((ROOT / "problems" / id / "problem.json").read_text())
        assert "reference" in settings, id
        assert "constraints" in settings or {"generator", "validator"} <= set(settings), id
        assert {run["verdict"] for run in problem["wrong"]} == {"WA"}, id
        assert {warning["kind"] for warning in problem["warnings"]} <= {"not_checked"}, problem


@pytest.mark.parametrize(
    "solver, right, wrong, case, message", [with_toolchain(row) for row in TOOL_MESSAGES]
)
def test_a_tool_says_what_is_wrong(suite, solver, right, wrong, case, message):
    result = judge_mistake(suite, solver, right, wrong, case).expect("WA").exits(1)
    assert message in result.cases[0]["message"]
