"""The rows of a batch of samples."""
import json
import os
import shutil
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

from workbench import Timers, Unmeasurable, Workbench, environment, require_two_cpus

TASKS = 40
SAMPLES = 1600
MANY_SAMPLES = 100_000
# One in two passes. The others give a wrong answer, or raise an exception.
BODIES = ["sorted(x + {n} for x in xs)", "xs", "[x + {n} for x in sorted(xs)]", "xs[99]"]
ROUNDS = count()


def make_task(number: int) -> dict[str, str]:
    inputs = [list(range(size, 0, -1)) for size in range(8)]
    checks = [f"    assert f({xs}) == {sorted(x + number + 1 for x in xs)}\n" for xs in inputs]
    return {
        "task_id": f"Bench/{number}",
        "entry_point": "shifted",
        "prompt": "from typing import List\n\n\ndef shifted(xs: List[int]) -> List[int]:\n",
        "test": "def check(f):\n" + "".join(checks),
    }


def import_tasks(bench: Workbench) -> None:
    tasks = (json.dumps(make_task(number)) + "\n" for number in range(TASKS))
    bench.write("set/tasks.jsonl", "".join(tasks))
    bench.call([bench.judge, "-C", "set", "import", "tasks.jsonl"])


def write_samples(bench: Workbench, total: int) -> None:
    """No two samples are the same, even in different rounds."""
    lines = []
    this_round = next(ROUNDS)
    for index in range(total):
        number = index * TASKS // total
        body = BODIES[index % len(BODIES)].format(n=number + 1)
        completion = f"    return {body}  # {this_round} {index}\n"
        lines.append(json.dumps({"task_id": f"Bench/{number}", "completion": completion}) + "\n")
    bench.write("samples.jsonl", "".join(lines))


def grade(bench: Workbench, total: int) -> tuple[float, float]:
    """Returns the seconds, and the megabytes of the largest process."""
    write_samples(bench, total)
    shutil.rmtree(bench.folder / "scores", ignore_errors=True)
    command = [bench.judge, "-C", "set", "grade", "../samples.jsonl", "--out", "../scores", "-j2"]
    variables = {**environment(), "JUDGE_CACHE": f"{bench.folder}/cache", "PYTHON": sys.executable}
    start_s = time.perf_counter()
    with subprocess.Popen(
        command, cwd=bench.folder, env=variables, stdout=subprocess.DEVNULL
    ) as process:
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - start_s
    if json.loads((bench.folder / "scores/results.json").read_text())["pass_at_k"]["1"] != 0.5:
        raise Unmeasurable("half of the samples must pass")
    return seconds, usage.ru_maxrss / 1024


def samples(bench: Workbench) -> Timers:
    require_two_cpus()
    import_tasks(bench)
    plain = [sys.executable, str(Path(__file__).with_name("plain_harness.py"))]
    return (
        lambda: grade(bench, SAMPLES)[0] / SAMPLES,
        lambda: bench.seconds([*plain, "set/tasks.jsonl", "samples.jsonl"]) / SAMPLES,
    )


def samples_memory(bench: Workbench) -> tuple[float, float]:
    import_tasks(bench)
    return grade(bench, MANY_SAMPLES)[1], 200
