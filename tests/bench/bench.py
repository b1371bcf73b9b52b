"""Measures judge beside a baseline for each speed target. Exits 1 unless all are met."""
import argparse
import statistics
import sys
import tempfile
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Callable, Sequence

from grade_rows import peak_megabytes, regrade, ten_times, two_grading_workers
from sample_rows import samples, samples_memory
from samples import SAMPLES, SLOW_C_FUNCTION, Sample
from scale_rows import (
    MEMORY_SHAPES, TENFOLD_SHAPES, long_output, one_of_many, own_memory, tenfold, tenfold_problems,
)
from stress_rows import overflow, small_inputs
from submission_rows import RUNTIME_STARTS, build_and_run, edited, submission
from workbench import Timers, Unmeasurable, Workbench, require_two_cpus

CASES = 1000
SHORT_COMMAND_RUNS = 20


def set_up(language: str, bench: Workbench) -> Sample:
    sample = SAMPLES[language]
    if sample.set_up:
        bench.call(sample.set_up)
    return sample


def per_case(language: str, bench: Workbench, as_program: bool = False) -> Timers:
    """One case of many, against starting an empty program in the same language."""
    sample = set_up(language, bench)
    bench.write(sample.file, sample.empty)
    if sample.build:
        bench.call([*sample.build, "-static"] if language in ("c", "cpp") else sample.build)
    source = sample.program if as_program else sample.function
    bench.write_problem(sample.file, source, CASES, as_text=as_program)
    starts = CASES if sample.run == ("./sum",) else RUNTIME_STARTS
    return (
        lambda: bench.seconds(bench.judge_command()) / CASES,
        lambda: bench.seconds(sample.run, starts),
    )


def after_edit(language: str, bench: Workbench) -> Timers:
    """From a changed source to its verdict, against the plain compiler and one run."""
    sample = set_up(language, bench)
    bench.write_problem(sample.file, sample.function, 1)

    def with_judge() -> float:
        bench.write_solver(sample.file, edited(sample))
        return bench.seconds(bench.judge_command())

    return with_judge, lambda: build_and_run(sample, bench)


def two_workers(bench: Workbench) -> Timers:
    require_two_cpus()
    bench.write_problem("sum.c", SLOW_C_FUNCTION, CASES)
    return (
        lambda: bench.seconds(bench.judge_command(workers=2)) / CASES,
        lambda: bench.seconds(bench.judge_command(workers=1)) / CASES,
    )


def one_case(bench: Workbench) -> Timers:
    bench.write_problem("sum.c", SAMPLES["c"].function, 1)
    sandbox = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--dev", "/dev", "true"]
    return (
        lambda: bench.seconds(bench.judge_command(), SHORT_COMMAND_RUNS),
        lambda: bench.seconds(sandbox, SHORT_COMMAND_RUNS),
    )


@dataclass(frozen=True)
class AtMost:
    """judge may take `factor` times the baseline's time, and `extra_ms` more."""

    factor: float
    extra_ms: int = 0

    def allowed_s(self, baseline_s: float) -> float:
        return baseline_s * self.factor + self.extra_ms / 1000

    def describe(self, judge_s: float, baseline_s: float) -> str:
        extra = f" + {self.extra_ms} ms" if self.extra_ms else ""
        return f"{judge_s / baseline_s:6.3f}x the time  at most {self.factor:g}x{extra}"


@dataclass(frozen=True)
class Faster:
    """judge must be `factor` times as fast as the baseline."""

    factor: float

    def allowed_s(self, baseline_s: float) -> float:
        return baseline_s / self.factor

    def describe(self, judge_s: float, baseline_s: float) -> str:
        return f"{baseline_s / judge_s:6.2f}x as fast   at least {self.factor:g}x"


# Each has the target of a function's case, and of a program's.
CASE_TARGETS = {
    "c": (AtMost(0.7), AtMost(0.7)),
    "cpp": (AtMost(0.7), AtMost(0.7)),
    "python": (AtMost(0.05), AtMost(0.05)),
    "javascript": (AtMost(0.034), AtMost(0.1)),
    "typescript": (AtMost(0.05), AtMost(0.1)),
    "java": (AtMost(0.018), AtMost(0.1)),
    "kotlin": (AtMost(0.05), AtMost(0.1)),
    "rust": (AtMost(1.5), AtMost(1.5)),
    "go": (AtMost(1.5), AtMost(1.5)),
}

# Each has the size of the class, and the target.
SUBMISSION_TARGETS = {
    "python": (200, 1.0),
    "javascript": (40, 2.5),
    "c": (40, 1.15),
    "java": (40, 0.4),
    "cpp": (10, 0.4),
    "typescript": (20, 2.5),
    "rust": (10, 1.5),
    "kotlin": (2, 1.0),
}

ROWS: dict[str, tuple[Callable[[Workbench], Timers], AtMost | Faster]] = {
    **{
        f"{language}-{kind}": (partial(per_case, language, as_program=kind == "program"), target)
        for language, targets in CASE_TARGETS.items()
        for kind, target in zip(("function", "program"), targets)
    },
    **{
        f"{language}-submission": (partial(submission, language, students), AtMost(factor))
        for language, (students, factor) in SUBMISSION_TARGETS.items()
    },
    "two-workers": (two_workers, Faster(1.8)),
    "one-case": (one_case, AtMost(3)),
    "stress-small": (small_inputs, AtMost(2.5)),
    "stress-overflow": (overflow, AtMost(10)),
    "grade-two-workers": (two_grading_workers, Faster(1.8)),
    "grade-again": (regrade, AtMost(0.05)),
    "grade-samples": (samples, Faster(2)),
    "scale-students": (ten_times, AtMost(11)),
    **{
        f"scale-{name}": (partial(tenfold, shape, size), AtMost(11))
        for name, (shape, size) in TENFOLD_SHAPES.items()
    },
    "scale-problems": (tenfold_problems, AtMost(11)),
    "scale-one-id": (partial(one_of_many, "problems/{id}/sum.c", "p0"), AtMost(1.2)),
    "scale-one-file": (
        partial(one_of_many, "problems/{id}/sum.c", "problems/p0/sum.c"), AtMost(1.2)
    ),
    "scale-one-pattern": (partial(one_of_many, "src/{id}.c", "p0"), AtMost(1.2)),
    "scale-output": (long_output, AtMost(2)),
    "c-edit": (partial(after_edit, "c"), AtMost(1)),
    "cpp-edit": (partial(after_edit, "cpp"), Faster(2.5)),
    "python-edit": (partial(after_edit, "python"), AtMost(1.3, extra_ms=30)),
    "javascript-edit": (partial(after_edit, "javascript"), AtMost(1.3, extra_ms=30)),
    "typescript-edit": (partial(after_edit, "typescript"), AtMost(1.3, extra_ms=30)),
    "java-edit": (partial(after_edit, "java"), AtMost(1)),
    "rust-edit": (partial(after_edit, "rust"), AtMost(1.3, extra_ms=30)),
    "go-edit": (partial(after_edit, "go"), AtMost(1.3, extra_ms=30)),
}

# One round of these is thousands of starts already, and needs no warming up.
LONG_ROWS = ("grade-*", "scale-students")

# These are measured only if they are named.
SCALE_ROWS = ("scale-*", "memory-*")

# Each gives megabytes: the peak, and the figure that it must stay under.
MEMORY_ROWS: dict[str, Callable[[Workbench], tuple[float, float]]] = {
    "memory-students": lambda bench: (peak_megabytes(bench), 200),
    "memory-samples": samples_memory,
    **{f"memory-{name}": partial(own_memory, shape) for name, shape in MEMORY_SHAPES.items()},
}


def matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def medians(timers: Timers, rounds: int) -> tuple[float, float]:
    """The timers take turns, so that a change in the machine's load falls on both. The first
    round only warms the caches."""
    times = [[timer() for timer in timers] for _ in range(rounds + 1)]
    judge_s, baseline_s = (statistics.median(column) for column in zip(*times[1:]))
    return judge_s, baseline_s


def measure_time(name: str, bench: Workbench, rounds: int) -> bool:
    prepare, target = ROWS[name]
    timers = prepare(bench)
    is_long = matches(name, LONG_ROWS)
    judge_s, baseline_s = (timers[0](), timers[1]()) if is_long else medians(timers, rounds)
    met = judge_s <= target.allowed_s(baseline_s)
    times = f"{judge_s * 1000:9.3f} {baseline_s * 1000:12.3f}"
    verdict = "ok" if met else "MISS"
    print(f"{verdict:4}  {name:24} {times} {target.describe(judge_s, baseline_s)}", flush=True)
    return met


def measure_memory(name: str, bench: Workbench) -> bool:
    peak_mb, limit_mb = MEMORY_ROWS[name](bench)
    verdict = "ok" if peak_mb < limit_mb else "MISS"
    print(f"{verdict:4}  {name:24} {peak_mb:6.0f} MB{'':32}under {limit_mb:.0f} MB", flush=True)
    return peak_mb < limit_mb


def measure(name: str, judge: Path, rounds: int) -> bool:
    try:
        with tempfile.TemporaryDirectory(prefix="judge-bench-") as folder:
            bench = Workbench(judge, Path(folder))
            if name in MEMORY_ROWS:
                return measure_memory(name, bench)
            return measure_time(name, bench, rounds)
    except Unmeasurable as cause:
        print(f"FAIL  {name:24} not measured: {cause}", flush=True)
        return False


def main() -> int:
    rows = [*ROWS, *MEMORY_ROWS]
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"rows: {' '.join(rows)}")
    everyday = [name for name in rows if not matches(name, SCALE_ROWS)]
    parser.add_argument("rows", nargs="*", default=everyday,
                        help="names or globs; default: all but those of scale and memory")
    parser.add_argument("--judge", type=Path, default=Path("build/judge"))
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 100), metavar="N")
    options = parser.parse_args()
    for pattern in options.rows:
        if not any(fnmatch(name, pattern) for name in rows):
            parser.error(f"no row is called {pattern}; the rows are: {' '.join(rows)}")

    names = [name for name in rows if matches(name, options.rows)]
    print(f"{'':4}  {'row':24} {'judge ms':>9} {'baseline ms':>12} {'ratio':>7}{'':11}target")
    met = [measure(name, options.judge, options.rounds) for name in names]
    print(f"{sum(met)} met, {len(met) - sum(met)} missed")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
