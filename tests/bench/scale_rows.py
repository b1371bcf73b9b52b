"""The rows of scale: ten times the work against the work, and judge's own memory."""
import json
from typing import Callable

import shapes
from shapes import LIMITS, MB, SUM, Suite
from workbench import HERE, Timers, Unmeasurable, Workbench, make_cases

CASES = 10_000
CASE_MB = 10
LARGE_MB = 10 * CASE_MB
NODES = 100_000
PROBLEMS = 200
SHORT_COMMAND_RUNS = 20
OUTPUT_RUNS = 5


def write_suite(bench: Workbench, folder: str, suite: Suite) -> list[str]:
    """Gives the command that judges it, having seen that it does."""
    bench.write(f"{folder}/problems/p/solver.c", suite.solver)
    bench.write(f"{folder}/problems/p/problem.json", json.dumps({**LIMITS, **suite.settings}))
    for name, content in suite.tools.items():
        bench.write(f"{folder}/problems/p/{name}", content)
    for name, content in suite.files.items():
        bench.write(f"{folder}/testcases/{name}", content)
    command = [bench.judge, "-C", folder, "run", "--format", "json"]
    cases = json.loads(bench.call(command, suite.exit_code).stdout)["runs"][0]["cases"]
    if [case["verdict"] for case in cases] != ["WA" if suite.exit_code else "AC"] * suite.results:
        raise Unmeasurable("judge did not give the expected verdicts")
    return command


def tenfold(shape: Callable[[int], Suite], size: int, bench: Workbench) -> Timers:
    large = write_suite(bench, "large", shape(10 * size))
    small = write_suite(bench, "small", shape(size))
    return lambda: bench.seconds([*large, "-j", "1"]), lambda: bench.seconds([*small, "-j", "1"])


def write_problems(bench: Workbench, count: int, solver: str = "problems/{id}/sum.c") -> list[str]:
    folder = f"problems-{count}"
    if not solver.startswith("problems/"):
        bench.write(f"{folder}/judge.json", json.dumps({"solvers": [solver]}))
    for number in range(count):
        bench.write(f"{folder}/{solver.format(id=f'p{number}')}", SUM)
        bench.write(f"{folder}/testcases/p{number}.json", json.dumps(make_cases(1, False)))
    return [bench.judge, "-C", folder, "run", "-j", "1"]


def tenfold_problems(bench: Workbench) -> Timers:
    large, small = write_problems(bench, 10 * PROBLEMS), write_problems(bench, PROBLEMS)
    return lambda: bench.seconds(large), lambda: bench.seconds(small)


def one_of_many(solver: str, word: str, bench: Workbench) -> Timers:
    among, alone = write_problems(bench, 10 * PROBLEMS, solver), write_problems(bench, 1, solver)
    return (
        lambda: bench.seconds([*among, word], SHORT_COMMAND_RUNS),
        lambda: bench.seconds([*alone, word], SHORT_COMMAND_RUNS),
    )


def long_output(bench: Workbench) -> Timers:
    command = write_suite(bench, "suite", shapes.text_answer(CASE_MB))
    bench.call(["cc", "-O2", "-static", "suite/problems/p/solver.c", "-o", "plain"])
    pipeline = "./plain < suite/testcases/p/1.in | cmp - suite/testcases/p/1.ans"
    return (
        lambda: bench.seconds(command, OUTPUT_RUNS),
        lambda: bench.seconds(["sh", "-c", pipeline], OUTPUT_RUNS),
    )


def own_memory(make: Callable[[], Suite], bench: Workbench) -> tuple[float, float]:
    """The peak of judge's own anonymous memory at -j 2, and the limit, in megabytes."""
    suite = make()
    command = write_suite(bench, "suite", suite)
    bench.call(["cc", "-O2", str(HERE / "peak.c"), "-o", "peak"])
    peak_kb = int(bench.call(["./peak", *command, "-j", "2"], suite.exit_code).stderr.split()[-1])
    largest = max(len(content) for content in suite.files.values())
    return peak_kb / 1024, 1.5 * largest / MB + 32 + suite.results / 1024


TENFOLD_SHAPES: dict[str, tuple[Callable[[int], Suite], int]] = {
    "cases": (shapes.many_cases, CASES),
    "json-input": (shapes.json_input, CASE_MB),
    "json-answer": (shapes.json_answer, CASE_MB),
    "json-text": (shapes.json_text, CASE_MB),
    "json-any-order": (shapes.json_reversed, CASE_MB),
    "list": (lambda count: shapes.same_nodes("ListNode", count), NODES),
    "tree": (lambda count: shapes.same_nodes("TreeNode", count), NODES),
    "design": (shapes.design, CASE_MB),
    "text-answer": (shapes.text_answer, CASE_MB),
}

MEMORY_SHAPES: dict[str, Callable[[], Suite]] = {
    "cases": lambda: shapes.many_cases(10 * CASES),
    "json-input": lambda: shapes.json_input(LARGE_MB),
    "json-answer": lambda: shapes.json_answer(LARGE_MB),
    "json-spaced": lambda: shapes.json_answer(LARGE_MB, item="7, "),
    "json-wrong": lambda: shapes.json_answer(LARGE_MB, last="8"),
    "json-text": lambda: shapes.json_text(LARGE_MB),
    "json-files": lambda: shapes.json_files(CASE_MB, count=20),
    "json-small-files": lambda: shapes.json_files(1, count=200),
    "json-any-order": lambda: shapes.json_reversed(LARGE_MB),
    "json-any-wrong": lambda: shapes.json_reversed(LARGE_MB, first=5),
    "list-wrong": lambda: shapes.wrong_list(LARGE_MB),
    "design": lambda: shapes.design(LARGE_MB),
    "text-files": lambda: shapes.text_files(LARGE_MB),
    "text-wrong": lambda: shapes.text_answer(LARGE_MB, extra="more\n"),
    "text-any-order": lambda: shapes.text_reversed(LARGE_MB),
    "text-numbers": lambda: shapes.text_numbers(LARGE_MB),
    "checker": lambda: shapes.checker_function(LARGE_MB),
    "reference": lambda: shapes.from_reference(LARGE_MB),
}
