"""A scratch folder in which commands are timed, judge's and the baselines' alike."""
import csv
import json
import os
import random
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Callable, Sequence

HERE = Path(__file__).resolve().parent
CACHE = HERE.parents[1] / "build/bench-cache"

# How to ask a version manager's shim for the program behind it. Timing the shim would flatter
# judge, which never starts one.
REAL_PROGRAM = {
    "python3": ("-c", "import sys; print(sys.executable)"),
    "node": ("--print", "process.execPath"),
    "rustc": ("--print", "sysroot"),
}

# These can double a runtime's start-up, as NODE_EXTRA_CA_CERTS does, and judge's solvers never
# see them.
RUNTIME_SETTINGS = ("NODE_", "PYTHON", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")

# Each gives seconds: judge's timer first, then the baseline's.
Timers = tuple[Callable[[], float], Callable[[], float]]


class Unmeasurable(Exception):
    """A toolchain is missing, or a command failed."""


def require_two_cpus() -> None:
    if len(os.sched_getaffinity(0)) < 2:
        raise Unmeasurable("there is only one CPU")


def search_path() -> str:
    """Where judge looks for toolchains."""
    usual = [str(Path.home() / ".local/share/judge"), "/usr/local/share/judge"]
    data = [os.environ["JUDGE_DATA"]] if "JUDGE_DATA" in os.environ else usual
    own = [str(found) for folder in data for found in Path(folder).glob("toolchains/*/bin")]
    return os.pathsep.join([*own, os.environ["PATH"]])


@cache
def real_program(name: str) -> str:
    if "/" in name:
        return name
    found = shutil.which(name, path=search_path())
    if not found:
        raise Unmeasurable(f"{name} is not installed")
    if name in REAL_PROGRAM:
        found = subprocess.check_output([found, *REAL_PROGRAM[name]], text=True).strip()
    return f"{found}/bin/{name}" if Path(found).is_dir() else found


def environment() -> dict[str, str]:
    kept = {name: os.environ[name] for name in os.environ if not name.startswith(RUNTIME_SETTINGS)}
    return {**kept, "JUDGE_CACHE": str(CACHE), "GOCACHE": f"{CACHE}-go"}


def make_cases(count: int, as_text: bool) -> list[dict[str, object]]:
    generator = random.Random(count)
    arrays = [[generator.randrange(1000) for _ in range(10)] for _ in range(count)]
    if as_text:
        return [{"input": " ".join(map(str, nums)), "expected": str(sum(nums))} for nums in arrays]
    return [{"input": {"nums": nums}, "expected": sum(nums)} for nums in arrays]


class Workbench:
    def __init__(self, judge: Path, folder: Path) -> None:
        self.judge = str(judge.resolve())
        self.folder = folder
        self.call(["cc", "-D_GNU_SOURCE", "-O2", "-static", str(HERE / "spawn.c"), "-o", "spawn"])

    def write(self, name: str, content: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)

    def call(self, command: Sequence[str], exit_code: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [real_program(command[0]), *command[1:]],
            cwd=self.folder,
            env=environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if done.returncode != exit_code:
            raise Unmeasurable(f"{' '.join(command)} failed:\n{done.stdout[:2000]}{done.stderr}")
        return done

    def seconds(self, command: Sequence[str], count: int = 1) -> float:
        """The wall time of one run of the command, as the mean of `count`."""
        done = self.call(["./spawn", str(count), real_program(command[0]), *command[1:]])
        return float(done.stderr.split()[-1])

    def write_solver(self, file: str, source: str) -> None:
        self.write(f"suite/problems/sum/{file}", source)

    def write_problem(self, file: str, source: str, count: int, as_text: bool = False) -> None:
        """Also judges it, to fill the cache and to see that the figure will be of real work."""
        self.write_solver(file, source)
        self.write("suite/testcases/sum.json", json.dumps(make_cases(count, as_text)))
        results = json.loads(self.call([*self.judge_command(), "--format", "json"]).stdout)
        if [case["verdict"] for case in results["runs"][0]["cases"]] != ["AC"] * count:
            raise Unmeasurable("judge did not pass every case")
        if "seccomp" not in results["containment"]:
            raise Unmeasurable("containment is off")

    def check_totals(self, out: str, totals: list[str]) -> None:
        with open(self.folder / out / "grades.csv", encoding="utf-8-sig") as file:
            if [row["total"] for row in csv.DictReader(file)] != totals:
                raise Unmeasurable("not every student got full marks")

    def judge_command(self, workers: int = 1) -> list[str]:
        return [self.judge, "-C", "suite", "run", "-j", str(workers)]
