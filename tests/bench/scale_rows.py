"""The rows of scale: ten times the work against the work, and judge's own memory."""
import json
from dataclasses import dataclass
from typing import Callable

from samples import SAMPLES
from workbench import HERE, Unmeasurable, Workbench, make_cases

MB = 1 << 20
CASES = 10_000
CASE_MB = 10
PROBLEMS = 200
SHORT_COMMAND_RUNS = 20
OUTPUT_RUNS = 5
LIMITS = json.dumps({"time_limit_ms": 20_000, "memory_limit_mb": 2048, "output_limit_mb": 256})

Timers = tuple[Callable[[], float], Callable[[], float]]

SUM = SAMPLES["c"].function
SEVENS = """
    int *sevens(int n, int *returnSize) {
        int *items = malloc(n * sizeof *items);
        for (int i = 0; i < n; i++) items[i] = 7;
        *returnSize = n;
        return items;
    }
"""
COUNT_LINES = r"""
    #include <stdio.h>
    int main(void) {
        int lines = 0;
        for (int c; (c = getchar_unlocked()) != EOF;) lines += c == '\n';
        printf("%d\n", lines);
    }
"""
PRINT_NUMBERS = r"""
    #include <stdio.h>
    int main(void) {
        int n = 0;
        if (scanf("%d", &n) != 1) return 1;
        for (int i = 0; i < n; i++) printf("%d\n", 100000000 + i % 1000);
    }
"""
ECHO = """
    #include <stdio.h>
    int main(void) {
        for (int c; (c = getchar_unlocked()) != EOF;) putchar_unlocked(c);
    }
"""
THOUSAND_LINES = "".join(f"{100_000_000 + i}\n" for i in range(1000))


@dataclass(frozen=True)
class Suite:
    """One problem. Each shape below makes one, from a size."""

    solver: str
    files: dict[str, str]  # below testcases/
    results: int = 1
    exit_code: int = 0


def many_cases(count: int) -> Suite:
    return Suite(SUM, {"p.json": json.dumps(make_cases(count, False))}, results=count)


def json_input(megabytes: int) -> Suite:
    count = megabytes * MB // 2
    return Suite(SUM, {"p.json": f'{{"input": [[{"1," * count}0]], "expected": {count}}}'})


def json_answer(megabytes: int, item: str = "7,", last: str = "7") -> Suite:
    count = megabytes * MB // len(item)
    case = f'{{"input": [{count + 1}], "expected": [{item * count}{last}]}}'
    return Suite(SEVENS, {"p.json": case}, exit_code=int(last != "7"))


def json_text(megabytes: int) -> Suite:
    count = megabytes * MB // 10
    case = {"input": "12345678\n" * count, "expected": count}
    return Suite(COUNT_LINES, {"p.json": json.dumps(case)})


def text_answer(megabytes: int, extra: str = "") -> Suite:
    blocks = megabytes * MB // len(THOUSAND_LINES)
    files = {"p/1.in": str(blocks * 1000), "p/1.ans": THOUSAND_LINES * blocks + extra}
    return Suite(PRINT_NUMBERS, files, exit_code=int(extra != ""))


def text_files(megabytes: int) -> Suite:
    """Four cases with a large input and a large answer each, as Windows saves them."""
    lines = THOUSAND_LINES.replace("\n", "\r\n")
    text = lines * (megabytes * MB // len(lines))
    names = [f"p/{number}.{ending}" for number in range(4) for ending in ("in", "ans")]
    return Suite(ECHO, dict.fromkeys(names, text), results=4)


def write_suite(bench: Workbench, folder: str, suite: Suite) -> list[str]:
    """Gives the command that judges it, having seen that it does."""
    bench.write(f"{folder}/problems/p/solver.c", suite.solver)
    bench.write(f"{folder}/problems/p/problem.json", LIMITS)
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
    command = write_suite(bench, "suite", text_answer(CASE_MB))
    bench.call(["cc", "-O2", "-static", "suite/problems/p/solver.c", "-o", "plain"])
    pipeline = "./plain < suite/testcases/p/1.in | cmp - suite/testcases/p/1.ans"
    return (
        lambda: bench.seconds(command, OUTPUT_RUNS),
        lambda: bench.seconds(["sh", "-c", pipeline], OUTPUT_RUNS),
    )


def own_memory(make: Callable[[], Suite], bench: Workbench) -> tuple[float, float]:
    """judge's own peak at -j 2, and what the suite allows it, in megabytes."""
    suite = make()
    command = write_suite(bench, "suite", suite)
    bench.call(["cc", "-O2", str(HERE / "peak.c"), "-o", "peak"])
    peak_kb = int(bench.call(["./peak", *command, "-j", "2"], suite.exit_code).stderr.split()[-1])
    largest = max(len(content) for content in suite.files.values())
    return peak_kb / 1024, 1.5 * largest / MB + 32 + suite.results / 1024


TENFOLD_SHAPES: dict[str, tuple[Callable[[int], Suite], int]] = {
    "cases": (many_cases, CASES),
    "json-input": (json_input, CASE_MB),
    "json-answer": (json_answer, CASE_MB),
    "json-text": (json_text, CASE_MB),
    "text-answer": (text_answer, CASE_MB),
}

MEMORY_SHAPES: dict[str, Callable[[], Suite]] = {
    "cases": lambda: many_cases(10 * CASES),
    "json-input": lambda: json_input(10 * CASE_MB),
    "json-answer": lambda: json_answer(10 * CASE_MB),
    "json-spaced": lambda: json_answer(10 * CASE_MB, item="7, "),
    "json-wrong": lambda: json_answer(10 * CASE_MB, last="8"),
    "json-text": lambda: json_text(10 * CASE_MB),
    "text-files": lambda: text_files(10 * CASE_MB),
    "text-wrong": lambda: text_answer(10 * CASE_MB, extra="more\n"),
}
