"""Judges the bundled suite again and again on a busy machine.

It fails if a verdict changes, or if a round leaves a process, a descriptor or a scratch file. Every
second round is without namespaces, where the clean-up is all judge's own.

usage: soak.py JUDGE ROUNDS
"""
import contextlib
import ctypes
import json
import os
import resource
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORKERS = 8
PR_SET_CHILD_SUBREAPER = 36
# The rest of a round takes turns with one of these on each core. It ends when this script does.
SPINNER = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(99999))"

Verdicts = dict[str, str]


@contextlib.contextmanager
def busy_cores() -> Iterator[set[int]]:
    spinners = [subprocess.Popen([sys.executable, "-c", SPINNER]) for _ in os.sched_getaffinity(0)]
    try:
        yield {spinner.pid for spinner in spinners}
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def verdicts_in(report: bytes) -> Verdicts:
    verdicts = {}
    for run in json.loads(report)["runs"]:
        verdicts[run["solver"]] = run["verdict"]
        for number, case in enumerate(run["cases"], 1):
            verdicts[f"{run['solver']}, case {number}"] = case["verdict"]
    return verdicts


def judge_suite(judge: str, variables: dict[str, str]) -> tuple[Verdicts, list[str]]:
    """The verdicts, and the faults. A pipe handed to judge shows if any process keeps it."""
    reader, writer = os.pipe()
    command = [judge, "-C", str(ROOT), "run", f"-j{WORKERS}", "--skip-missing", "--format=json"]
    with tempfile.TemporaryFile() as report, tempfile.TemporaryFile("w+") as errors:
        code = subprocess.call(command, env={**os.environ, **variables}, stdout=report,
                               stderr=errors, pass_fds=[writer])
        report.seek(0)
        errors.seek(0)
        verdicts = verdicts_in(report.read() or b'{"runs": []}')
        faults = [f"judge exited with {code}: {errors.read().strip()}"] if code else []
    os.close(writer)
    if not select.select([reader], [], [], 0)[0]:
        faults.append("a descriptor is still open")
    os.close(reader)
    return verdicts, faults


def end_orphans(spinners: set[int]) -> list[str]:
    """Whatever outlives judge becomes a child of this script, even if it has ended since."""
    children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    faults = []
    for pid in set(map(int, children)) - spinners:
        faults.append(f"a process was left: {Path(f'/proc/{pid}/comm').read_text().strip()}")
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
    return faults


def files_in(*folders: Path) -> set[Path]:
    return {path for folder in folders for path in folder.rglob("*")}


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def soak(judge: str, rounds: int, scratch: Path) -> int:
    cache = ROOT / "build/soak-cache"
    variables = {"JUDGE_CACHE": str(cache), "TMPDIR": str(scratch)}
    print("building, and taking the verdicts of a quiet round", flush=True)
    first, faults = judge_suite(judge, variables)
    faults += end_orphans(set()) + [f"a file was left: {path}" for path in files_in(scratch)]
    watched = scratch, cache, ROOT / "problems", ROOT / "testcases"
    known = files_in(*watched)
    with busy_cores() as spinners:
        for number in range(1, rounds + 1):
            if faults:
                break
            began_s, cpu_before_s = time.monotonic(), children_cpu_s()
            layers = {} if number % 2 else {"JUDGE_WITHOUT": "namespaces"}
            verdicts, faults = judge_suite(judge, {**variables, **layers})
            faults += [f"{name} was {verdict}, and is {verdicts.get(name, 'missing')}"
                       for name, verdict in first.items() if verdicts.get(name) != verdict]
            faults += end_orphans(spinners)
            faults += [f"a file was left: {path}" for path in files_in(*watched) - known]
            print(f"round {number}: {len(verdicts)} verdicts in {time.monotonic() - began_s:.1f} s,"
                  f" {children_cpu_s() - cpu_before_s:.1f} s of CPU", flush=True)
    print("\n".join(faults[:50]) or "no verdict changed, and nothing was left")
    return 1 if faults else 0


def main() -> int:
    judge, rounds = sys.argv[1:]
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory(prefix="judge-soak-") as scratch:
        # Solvers may run as another user.
        os.chmod(scratch, 0o755)
        return soak(judge, int(rounds), Path(scratch))


if __name__ == "__main__":
    sys.exit(main())
