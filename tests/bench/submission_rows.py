"""The rows of one submission under `judge grade`. Each gives judge's timer, then the baseline's."""
import json
import time
from itertools import count

from samples import SAMPLES, Sample
from workbench import Timers, Workbench, make_cases

CASES = 10
RUNTIME_STARTS = 20


def edited(sample: Sample) -> str:
    """Returns the function with a comment that no cache has seen."""
    return f"{sample.function}{sample.comment} edit {time.time_ns()}\n"


def build_and_run(sample: Sample, bench: Workbench) -> float:
    bench.write(sample.file, sample.wrapper.replace("FUNCTION", edited(sample)))
    return sum(bench.seconds(command) for command in (sample.build, sample.run) if command)


def by_hand(sample: Sample, bench: Workbench) -> float:
    """Times the plain compiler and one run, or else the start of the runtime."""
    if not sample.build:
        bench.write(sample.file, sample.empty)
        return bench.seconds(sample.run, RUNTIME_STARTS)
    return build_and_run(sample, bench)


def grade_new_class(sample: Sample, students: int, name: str, bench: Workbench) -> float:
    for number in range(students):
        bench.write(f"{name}/student-{number}/sum.{sample.file.split('.')[1]}", edited(sample))
    seconds = bench.seconds(
        [bench.judge, "-C", "course", "-j", "1", "grade", f"../{name}", "--out", f"../{name}-out"])
    bench.check_totals(f"{name}-out", ["100"] * students)
    return seconds


def submission(language: str, students: int, bench: Workbench) -> Timers:
    """The whole command's time, with its reports, over the number of students."""
    sample = SAMPLES[language]
    if sample.set_up:
        bench.call(sample.set_up)
    bench.write("course/testcases/sum.json", json.dumps(make_cases(CASES, False)))
    names = (f"class-{number}" for number in count())
    return (
        lambda: grade_new_class(sample, students, next(names), bench) / students,
        lambda: by_hand(sample, bench),
    )
