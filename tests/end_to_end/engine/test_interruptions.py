"""`judge import` and `judge stress --save`, killed or short of disk at random points."""
import random
import resource
import shutil
import signal
import time
from pathlib import Path

import pytest

IMPORT = ["import", "contest"]
SAVE = ["stress", "old", "draft.py", "--save", "--seed", 1]


def files_of(suite):
    """All that the suite holds, but for hidden work in progress."""
    paths = (path.relative_to(suite.root) for path in suite.root.rglob("*") if path.is_file())
    return {
        path: (suite.root / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") for part in path.parts)
    }


def prepare(suite):
    suite.problem(
        [([1], 1)], {"right.py": "def f(n): return n"}, id="old",
        signature="f(n: int) -> int", constraints=["1 <= n <= 9"], reference="right.py",
    )
    suite.write("draft.py", "def f(n): return 1")
    for problem in range(1, 9):
        for name in ("1.in", "1.ans", "2.in", "2.ans"):
            suite.write(f"contest/p{problem}/{name}", "1" * 10 * problem)
    return files_of(suite)


def restore(suite, files):
    case_folders = filter(Path.is_dir, suite.root.glob("testcases/*"))
    for folder in [*suite.root.glob("problems/p?"), *case_folders]:
        shutil.rmtree(folder)
    assert files_of(suite) == files


def kill(suite, command, chance, duration_s):
    process = suite.start(*command)
    time.sleep(chance * duration_s)
    process.kill()
    suite.finish(process)


def fill_disk(suite, command, chance, _):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(80 * chance),) * 2)

    suite.judge(*command, preexec_fn=limit_files).exits(3)


@pytest.mark.needs("python")
@pytest.mark.parametrize("interrupt", [kill, fill_disk])
@pytest.mark.parametrize(
    "command, code, rounds", [(IMPORT, 0, 8), (SAVE, 1, 3)], ids=["import", "save"]
)
def test_files_stay_whole_and_a_second_try_works(suite, command, code, rounds, interrupt):
    before = prepare(suite)
    start = time.monotonic()
    suite.judge(*command).exits(code)
    duration_s = time.monotonic() - start
    after = files_of(suite)
    assert before.items() < after.items()
    for seed in range(rounds):
        restore(suite, before)
        interrupt(suite, command, random.Random(seed).random(), duration_s)
        left = files_of(suite)
        assert before.items() <= left.items() <= after.items()
        if left != after:
            suite.judge(*command).exits(code)
        assert files_of(suite) == after
