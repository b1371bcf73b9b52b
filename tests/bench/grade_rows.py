"""The rows of `judge grade`. Each gives judge's measure, then the baseline's."""
import json
import os
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from samples import SAMPLES
from workbench import Timers, Workbench, environment, make_cases, require_two_cpus

STUDENTS = 200
PROBLEMS = ("first", "second", "third")
CASES = 20
LANGUAGES = ("c", "python")
REGRADES = 3


def write_class(bench: Workbench, students: int) -> None:
    """No two sources are the same. Half are in each language."""
    for problem in PROBLEMS:
        bench.write(f"course/testcases/{problem}.json", json.dumps(make_cases(CASES, False)))
    for number in range(students):
        sample = SAMPLES[LANGUAGES[number % len(LANGUAGES)]]
        for problem in PROBLEMS:
            name = f"class-{students}/student-{number}/{sample.file.replace('sum', problem)}"
            bench.write(name, f"{sample.function}{sample.comment} {name}\n")


def judge_command(bench: Workbench, workers: int) -> list[str]:
    setting = f"JUDGE_CACHE={bench.folder}/cache"
    return ["env", setting, bench.judge, "-C", "course", "-j", str(workers)]


def grade_command(bench: Workbench, students: int, workers: int = 1) -> list[str]:
    folder = f"../class-{students}"
    return [*judge_command(bench, workers), "grade", folder, "--out", f"{folder}-out"]


def check_grades(bench: Workbench, students: int) -> None:
    bench.check_totals(f"class-{students}-out", [str(100 * len(PROBLEMS))] * students)


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process, be it judge or a compiler


def first_grade(bench: Workbench, students: int, workers: int = 1) -> Cost:
    """Another, tiny class is graded first, which builds the drivers and none of these sources."""
    write_class(bench, len(LANGUAGES))
    bench.call(grade_command(bench, len(LANGUAGES)))
    write_class(bench, students)
    command = grade_command(bench, students, workers)
    start_s = time.perf_counter()
    with subprocess.Popen(
        command, cwd=bench.folder, env=environment(), stdout=subprocess.DEVNULL
    ) as process:
        usage = os.wait4(process.pid, 0)[2]
    cost = Cost(time.perf_counter() - start_s, usage.ru_maxrss / 1024)
    check_grades(bench, students)
    return cost


def two_grading_workers(bench: Workbench) -> Timers:
    require_two_cpus()
    return (
        lambda: first_grade(bench, STUDENTS, workers=2).seconds,
        lambda: graded_once(bench.judge, STUDENTS).seconds,
    )


def regrade(bench: Workbench) -> Timers:
    first_s = first_grade(bench, STUDENTS).seconds
    return lambda: bench.seconds(grade_command(bench, STUDENTS), REGRADES), lambda: first_s


@cache
def graded_once(judge: str, students: int) -> Cost:
    """It is graded by one worker, in a folder of its own. Several rows share the result."""
    with tempfile.TemporaryDirectory(prefix="judge-bench-") as folder:
        return first_grade(Workbench(Path(judge), Path(folder)), students)


def ten_times(bench: Workbench) -> Timers:
    return (
        lambda: graded_once(bench.judge, 10 * STUDENTS).seconds,
        lambda: graded_once(bench.judge, STUDENTS).seconds,
    )


def peak_megabytes(bench: Workbench) -> float:
    return graded_once(bench.judge, 10 * STUDENTS).megabytes
