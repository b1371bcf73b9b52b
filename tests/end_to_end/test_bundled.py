"""The bundled suite: its solvers pass, and its cases and tools reject the usual mistakes."""
import pytest

from harness import ROOT

EXTENSIONS = {
    "c": "c",
    "cpp": "cpp",
    "python": "py",
    "javascript": "js",
    "typescript": "ts",
    "java": "java",
    "rust": "rs",
    "go": "go",
}

# A bundled solver, a part of it, a mistake to put there, and a case that must catch the mistake.
MISTAKES = [
    ("balanced-brackets/stack.py", "return not awaited", "return True", "2-one-bracket"),
    ("best-average/sliding_window.js", "let best = sum", "let best = 0", "all negative"),
    (
        "bowling-winner/simulation.py",
        "2 if pins == 10",
        "max(doubled_turns - 1, 0) + 2 if pins == 10",
        "a second strike does not lengthen the bonus",
    ),
    (
        "count-islands/flood.py",
        "(i, j - 1)",
        "(i, j - 1), (i + 1, j + 1), (i - 1, j - 1)",
        "example",
    ),
    ("divisors/pairs.py", " if divisor * divisor != n", "", "a square has its root once"),
    ("group-anagrams/sorted_letters.py", "(word))", "(set(word)))", "same letters, other counts"),
    ("invert-tree/by_level.py", "(node.left, node.right)", "[node.left]", "three full levels"),
    ("lru-cache/ordered_dict.py", "last=False", "last=True", "a get saves its key"),
    ("merge-lists/heap.py", "heapify(heads)", "pass", "the last list comes first"),
    (
        "range-sums/prefix_sums.c",
        "right] - prefix[left - 1]",
        "right] - prefix[left]",
        "2-one-number",
    ),
    ("remove-duplicates/two_pointers.js", "nums[kept - 1]", "nums[0]", "only the last repeats"),
    ("rotate-matrix/flip.py", "matrix.reverse()", "matrix = matrix[::-1]", "example"),
    ("word-chain/linear.py", "said.add(word)", "said = {word}", "a repeat of a middle word"),
]

# The same, for the problems with a tool, and what the tool must say about the case.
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


@pytest.mark.parametrize(
    "language", [pytest.param(name, marks=pytest.mark.needs(name)) for name in EXTENSIONS]
)
def test_every_solver_passes(suite, language):
    runs = suite.run("--language", language, cwd=ROOT).passes().runs
    on_disk = ROOT.glob(f"problems/*/*.{EXTENSIONS[language]}")
    assert sorted(ROOT / run["solver"] for run in runs) == sorted(on_disk)
    assert {run["problem"] for run in runs} >= {"bowling-winner", "word-chain"}


@pytest.mark.parametrize("solver, right, wrong, case", [with_toolchain(row) for row in MISTAKES])
def test_a_mistake_is_caught(suite, solver, right, wrong, case):
    judge_mistake(suite, solver, right, wrong, case).expect("WA").exits(1)


@pytest.mark.parametrize(
    "solver, right, wrong, case, message", [with_toolchain(row) for row in TOOL_MESSAGES]
)
def test_a_tool_says_what_is_wrong(suite, solver, right, wrong, case, message):
    result = judge_mistake(suite, solver, right, wrong, case).expect("WA").exits(1)
    assert message in result.cases[0]["message"]
