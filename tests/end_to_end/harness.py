"""A scratch suite, and the real program run in it.

    def test_a_wrong_sum_is_rejected(suite):
        suite.problem([([1, 2], 3), ([2, 2], 5)], {"add.py": "def add(a, b): return a + b"})
        suite.run_both_ways().expect("AC", "WA").exits(1)

The checks on a Result return it, so that they chain. With EVERY_WAY=1, each `judge run` of every
test is repeated in all of OTHER_WAYS, and must come out the same.
"""
import ctypes
import json
import os
import re
import signal
import subprocess
import textwrap
import time
from functools import cached_property
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
JUDGE = Path(os.environ.get("JUDGE") or ROOT / "build/judge").resolve()
CACHE = ROOT / "build/test-cache"

IS_ROOT = os.geteuid() == 0
NOBODY = 65534
AS_NOBODY = {"user": NOBODY, "group": NOBODY, "extra_groups": []}

TIMEOUT_S = 300
# The time limit of a test that is not about time, where a case does more than a moment's work.
AMPLE_MS = 60_000
SANITIZER_EXIT = 99
CRASHES = {-signal.SIGSEGV, -signal.SIGABRT, -signal.SIGBUS, -signal.SIGILL, -signal.SIGFPE}

# Ways to run that must change no verdict: the flags and the variables that each adds.
OTHER_WAYS = {
    "with --fresh": (["--fresh"], {}),
    "without namespaces": ([], {"JUDGE_WITHOUT": "namespaces"}),
}
# A repeat would replace a report, and which cases a failure cuts off is a race.
UNREPEATABLE = {"--report", "--fail-fast"}

# A shell, a hook or a CI service may have set these, and they would change what a test sees. make
# exports the CC that built judge, which judge would then use for solvers.
UNINHERITED = ["NO_COLOR", "COLUMNS", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "CC"]
# These make git ignore the user's settings, and leave no work running in the background.
PLAIN_GIT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": 1,
    "GIT_CONFIG_COUNT": 1,
    "GIT_CONFIG_KEY_0": "maintenance.auto",
    "GIT_CONFIG_VALUE_0": "false",
}


def environment(changes=None):
    """The environment that judge is tested in. A change to None removes the variable."""
    variables = {
        **os.environ,
        **dict.fromkeys(UNINHERITED),
        **PLAIN_GIT,
        "JUDGE_CACHE": CACHE,
        "ASAN_OPTIONS": f"exitcode={SANITIZER_EXIT}",
        "UBSAN_OPTIONS": f"exitcode={SANITIZER_EXIT}:halt_on_error=1:print_stacktrace=1",
        **(changes or {}),
    }
    return {name: str(value) for name, value in variables.items() if value is not None}


def wait_until(condition, what):
    deadline = time.monotonic() + TIMEOUT_S
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)


def landlock_version():
    create_ruleset, ask_version = 444, 1
    return ctypes.CDLL(None).syscall(create_ruleset, None, 0, ask_version)


def can_repeat(arguments):
    """Whether a command is a `judge run` that must come out the same again."""
    words = [str(word).split("=")[0] for word in arguments]
    while words[:1] == ["-C"]:
        words = words[2:]
    return words[:1] == ["run"] and not UNREPEATABLE.intersection(words)


def describe(run):
    """A run's verdict, and what it says about every case that did not pass."""
    lines = [f"{run['solver']}: {run['verdict']} {run.get('message', '')}"]
    for case in run["cases"]:
        if case["verdict"] not in ("AC", "SK"):
            lines.append(f"  {case['name']}: {case['verdict']} {case.get('message', '')}")
            lines.extend(f"    | {line}" for line in case.get("log", "").splitlines()[:10])
    return "\n".join(lines[:60])


def failure(case):
    """All that is said about a case."""
    return "\n".join(case.get(key, "") for key in ("message", "detail", "log"))


def messages(result):
    return [case.get("message", "") for case in result.cases]


def case_verdicts(run):
    return [case["verdict"] for case in run["cases"]]


class Result:
    """What one command did. `text` is its standard output and error together."""

    def __init__(self, code, stdout, stderr):
        if code == SANITIZER_EXIT or code in CRASHES:
            report = stderr.decode(errors="replace")
            pytest.fail(f"judge itself failed, with status {code}:\n{report}", pytrace=False)
        self.code = code
        self.stdout = stdout.decode()
        self.stderr = stderr.decode()
        self.text = self.stdout + self.stderr

    def __repr__(self):
        return f"exit {self.code}\nstdout: {self.stdout[-3000:]}\nstderr: {self.stderr[-3000:]}"

    @cached_property
    def json(self):
        assert self.stdout, f"no results were printed: {self}"
        return json.loads(self.stdout)

    @property
    def runs(self):
        return self.json["runs"]

    @property
    def run(self):
        """The only run."""
        assert len(self.runs) == 1, f"there are {len(self.runs)} runs, not one: {self}"
        return self.runs[0]

    @property
    def cases(self):
        return self.run["cases"]

    @property
    def verdicts(self):
        """The verdicts of the only run's cases."""
        return case_verdicts(self.run)

    @property
    def verdicts_by_solver(self):
        """Each solver's file name, with its run's verdict."""
        return {Path(run["solver"]).name: run["verdict"] for run in self.runs}

    @property
    def outcome(self):
        """The exit code, with the verdicts as JSON or the terminal's report shows them."""
        if not self.stdout.startswith('{"format"'):
            return self.code, re.findall(r"\d+ passed, \d+ failed", self.stdout)
        return self.code, [(run["solver"], run["verdict"], case_verdicts(run)) for run in self.runs]

    def run_of(self, file_name):
        (run,) = [run for run in self.runs if Path(run["solver"]).name == file_name]
        return run

    def exits(self, code):
        assert self.code == code, self
        return self

    def says(self, *parts):
        for part in parts:
            assert part in self.text, self
        return self

    def expect(self, *verdicts):
        """There is a run, and every run's cases have these verdicts, in this order."""
        assert self.runs, self
        for run in self.runs:
            assert case_verdicts(run) == list(verdicts), describe(run)
        return self

    def passes(self):
        """There is a run, and every case of every run passed."""
        assert self.runs, self
        for run in self.runs:
            assert set(case_verdicts(run)) == {"AC"}, describe(run)
        return self.exits(0)


class Suite:
    """A folder to write files in, and judge's working directory."""

    def __init__(self, root):
        self.root = root
        self.processes = []
        root.mkdir()

    def write(self, name, content):
        """Writes bytes as they are, a string without its indentation, and the rest as JSON."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        elif isinstance(content, str):
            path.write_bytes(textwrap.dedent(content).encode())
        else:
            path.write_text(json.dumps(content))
        return path

    def problem(self, cases, solvers, id="p", **settings):
        """Writes a problem. A case is a dict, or an (input, expected) tuple; `solvers` maps names
        in the problem's folder to their content; `settings` are the keys of problem.json."""
        cases = [
            {"input": case[0], "expected": case[1]} if isinstance(case, tuple) else case
            for case in cases
        ]
        self.write(f"testcases/{id}.json", {"cases": cases})
        self.write(f"problems/{id}/problem.json", settings)
        for name, source in solvers.items():
            self.write(f"problems/{id}/{name}", source)
        return self

    def start(self, *arguments, env=None, wrapper=(), program=JUDGE, **options):
        """Starts judge, under the command `wrapper` if there is one, for `finish` to wait for.
        `options` are Popen's."""
        process = subprocess.Popen(
            [str(word) for word in (*wrapper, program, *arguments)],
            env=environment(env),
            **{
                "cwd": self.root,
                "stdin": subprocess.PIPE,
                "stdout": subprocess.PIPE,
                "stderr": subprocess.PIPE,
                **options,
            },
        )
        self.processes.append(process)
        return process

    def finish(self, process, input=None):
        stdout, stderr = process.communicate(input, timeout=TIMEOUT_S)
        return Result(process.returncode, stdout or b"", stderr or b"")

    def judge(self, *arguments, input=None, ways=(), **options):
        """Runs any command of judge to its end, then again in each of `ways`, which must give the
        same outcome. `options` are those of `start`."""
        result = self.finish(self.start(*arguments, **options), input)
        if os.environ.get("EVERY_WAY") and can_repeat(arguments):
            ways = OTHER_WAYS
        for way in ways:
            other = self.judge_in_way(way, arguments, input, **options)
            assert other.outcome == result.outcome, f"as given: {result}\n{way}: {other}"
        return result

    def judge_in_way(self, way, arguments, input, env=None, **options):
        """A variable that the test sets itself stays."""
        flags, variables = OTHER_WAYS[way]
        after = arguments.index("run") + 1
        words = (*arguments[:after], *flags, *arguments[after:])
        return self.finish(self.start(*words, env={**variables, **(env or {})}, **options), input)

    def run(self, *arguments, **options):
        """`judge run`, with the results as JSON."""
        return self.judge("run", "--format", "json", *arguments, **options)

    def run_both_ways(self, *arguments, **options):
        """`run` on the fast path, which must give the verdicts that --fresh gives."""
        return self.run(*arguments, ways=["with --fresh"], **options)

    def completions(self, *words):
        """What the last word may become."""
        lines = self.judge("complete", "--", *words).exits(0).stdout.splitlines()
        return [line.split("\t")[0] for line in lines]

    def close(self):
        for process in self.processes:
            with process:
                process.kill()


def by_language(table):
    return [pytest.param(*row, id=name, marks=pytest.mark.needs(name))
            for name, row in table.items()]
