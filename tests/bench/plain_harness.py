"""The baseline for samples: an uncontained harness of the usual design, on two threads. Each sample
gets a process, a folder, and a manager process that carries its result.

usage: plain_harness.py TASKS SAMPLES
"""
import json
import multiprocessing
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any


def run_program(program: str, passes: Any) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            exec(program, {})
        except Exception:
            return
        passes.append(True)


def has_passed(program: str) -> bool:
    with multiprocessing.Manager() as manager:
        passes = manager.list()
        process = multiprocessing.Process(target=run_program, args=(program, passes))
        process.start()
        process.join()
        return len(passes) > 0


def read_lines(path: str) -> list[dict[str, str]]:
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def main() -> None:
    tasks = {task["task_id"]: task for task in read_lines(sys.argv[1])}
    programs = []
    for sample in read_lines(sys.argv[2]):
        task = tasks[sample["task_id"]]
        programs.append(
            f"{task['prompt']}{sample['completion']}\n{task['test']}\ncheck({task['entry_point']})")
    with ThreadPoolExecutor(2) as pool:
        if 2 * sum(pool.map(has_passed, programs)) != len(programs):
            sys.exit("half of the samples must pass")


if __name__ == "__main__":
    main()
