"""The rows of `judge grade`. Each gives judge's measure, then the baseline's."""
import csv
import json
import os
import shutil
import subprocess
from typing import Callable

from samples import SAMPLES
from workbench import Unmeasurable, Workbench, environment, make_cases

STUDENTS = 200
PROBLEMS = ("first", "second", "third")
CASES = 20
LANGUAGES = ("c", "python")
# Of the plain compiles, which are all alike, this many are timed.
COMPILES = 30
REGRADES = 3

Timers = tuple[Callable[[], float], Callable[[], float]]


def write_class(bench: Workbench, students: int) -> None:
    """No two sources are the same. Half are in each language."""
    for problem in PROBLEMS:
        bench.write(f"course/testcases/{problem}.json", json.dumps(make_cases(CASES, False)))
    for number in range(students):
        sample = SAMPLES[LANGUAGES[number % len(LANGUAGES)]]
        for problem in PROBLEMS:
            name = f"class-{students}/student-{number}/{sample.file.replace('sum', problem)}"
            bench.write(name, f"{sample.function}{sample.comment} {name}\n")


def judge_command(bench: Workbench) -> list[str]:
    return ["env", f"JUDGE_CACHE={bench.folder}/cache", bench.judge, "-C", "course", "-j", "1"]


def grade_command(bench: Workbench, students: int) -> list[str]:
    folder = f"../class-{students}"
    return [*judge_command(bench), "grade", folder, "--out", f"{folder}-out"]


def check_grades(bench: Workbench, students: int) -> None:
    with open(bench.folder / f"class-{students}-out/grades.csv", encoding="utf-8-sig") as file:
        totals = [row["total"] for row in csv.DictReader(file)]
    if totals != [str(100 * len(PROBLEMS))] * students:
        raise Unmeasurable("not every student got full marks")


def start_afresh(bench: Workbench, students: int) -> None:
    for folder in ("cache", f"class-{students}-out"):
        shutil.rmtree(bench.folder / folder, ignore_errors=True)
    write_class(bench, students)


def first_grade(bench: Workbench, students: int) -> float:
    start_afresh(bench, students)
    seconds = bench.seconds(grade_command(bench, students))
    check_grades(bench, students)
    return seconds


def plain_work(bench: Workbench) -> float:
    """The class's C compiles by hand, and `judge run` on its files, which a grade has built."""
    sample = SAMPLES["c"]
    bench.write(sample.file, sample.wrapper.replace("FUNCTION", sample.function))
    submissions = bench.folder / f"class-{STUDENTS}"
    seconds = bench.seconds(sample.build, COMPILES) * len(list(submissions.rglob("*.c")))
    for problem in PROBLEMS:
        files = [str(path) for path in submissions.rglob(f"{problem}.*")]
        seconds += bench.seconds([*judge_command(bench), "run", problem, *files])
    return seconds


def whole_class(bench: Workbench) -> Timers:
    return lambda: first_grade(bench, STUDENTS), lambda: plain_work(bench)


def regrade(bench: Workbench) -> Timers:
    first_s = first_grade(bench, STUDENTS)
    return lambda: bench.seconds(grade_command(bench, STUDENTS), REGRADES), lambda: first_s


def ten_times(bench: Workbench) -> Timers:
    return lambda: first_grade(bench, 10 * STUDENTS), lambda: first_grade(bench, STUDENTS)


def peak_megabytes(bench: Workbench) -> float:
    """Of the largest process, be it judge or a compiler, for ten times the class."""
    start_afresh(bench, 10 * STUDENTS)
    command = grade_command(bench, 10 * STUDENTS)
    with subprocess.Popen(
        command, cwd=bench.folder, env=environment(), stdout=subprocess.DEVNULL
    ) as process:
        usage = os.wait4(process.pid, 0)[2]
    check_grades(bench, 10 * STUDENTS)
    return int(usage.ru_maxrss) / 1024
