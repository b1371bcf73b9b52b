"""The Gradescope recipe, and grading where solvers can only be made another user."""
import json
import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest

from classroom import HALF_RIGHT, RIGHT, course, grade_json, hand_in
from harness import IS_ROOT, JUDGE, ROOT

pytestmark = pytest.mark.needs("python")


class Autograder:
    """The recipe on a machine like Gradescope's: root, with no namespaces and no Landlock."""

    def __init__(self, suite, folder):
        self.suite = suite
        self.home = folder / "autograder"
        self.cache = folder / "cache"
        self.programs = folder / "bin"
        self.programs.mkdir()
        (self.programs / "judge").symlink_to(JUDGE)

    def run(self, source, without="namespaces,landlock"):
        shutil.copytree(self.suite.root, self.home / "source/suite")
        self.suite.write(self.home / "submission/p.py", source)
        result = self.suite.judge(program=ROOT / "examples/gradescope/run_autograder", env={
            "AUTOGRADER": self.home,
            "AUTOGRADER_PATH": f"{self.programs}:/usr/bin:/bin",
            "JUDGE_CACHE": self.cache,
            "JUDGE_WITHOUT": without,
        })
        self.printed = result.text
        return json.loads((self.home / "results/results.json").read_text())


@pytest.fixture
def autograder(suite):
    if not IS_ROOT:
        pytest.skip("an autograder runs as root")
    with tempfile.TemporaryDirectory(prefix="judge-test-") as folder:
        os.chmod(folder, 0o755)
        yield Autograder(suite, Path(folder))


def test_the_autograder_keeps_the_answers_and_the_reference(suite, autograder):
    """The reference is still running during the case, and its command line names its build."""
    course(suite, [{"input": [1]}], {"r.py": RIGHT}, reference="r.py")
    known = [str(autograder.home / "source/suite" / name)
             for name in ("testcases/p.json", "problems/p/r.py")]
    results = autograder.run(f"""
        import contextlib, glob, os
        def f(x):
            words = []
            for line in glob.glob("/proc/[0-9]*/cmdline"):
                with contextlib.suppress(OSError):
                    words += open(line, errors="replace").read().split("\\0")
            builds = {{word[7:] for word in words if word.startswith("solver={autograder.cache}")}}
            readable = [path for path in [*builds, *{known!r}] if os.access(path, os.R_OK)]
            return len(builds) if len(readable) == 1 else -len(readable)
        """)
    assert results["score"] == 100, results


def test_the_autograder_prints_for_the_staff_what_it_hides(suite, autograder):
    course(suite, [{"input": [4321], "expected": 0, "hidden": True}])
    results = autograder.run(RIGHT)
    assert "4321" in autograder.printed
    assert "4321" not in json.dumps(results)
    assert results["stdout_visibility"] == "hidden"


def test_the_autograder_refuses_where_solvers_would_be_root(suite, autograder):
    course(suite)
    results = autograder.run(RIGHT, without="namespaces,landlock,uid")
    assert results["score"] == 0 and "UNGRADED" in results["output"]
    assert "nothing was graded" in autograder.printed


def test_the_autograder_has_results_even_without_judge(suite, autograder):
    course(suite)
    (autograder.programs / "judge").unlink()
    results = autograder.run(RIGHT)
    assert results["score"] == 0 and "not a grade" in results["output"]


def test_a_sandbox_that_is_weaker_than_the_one_tried_runs_nothing(suite, autograder):
    """No other user can run this solver, as its build is root's alone."""
    course(suite)
    hand_in(suite, a=RIGHT)
    machine = {"JUDGE_WITHOUT": "namespaces,landlock", "JUDGE_CACHE": autograder.cache,
               "PYTHON": "/usr/bin/python3"}
    suite.root.chmod(0o700)
    assert "uid" in grade_json(suite, env=machine).passes().json["containment"]
    (autograder.cache / "builds").chmod(0o700)
    hand_in(suite, a=HALF_RIGHT)
    run = grade_json(suite, env=machine).exits(3).run
    assert run["verdict"] == "JE" and "could not be kept from the answers" in run["message"]


def test_the_doctor_sees_that_solvers_can_be_another_user(suite, autograder):
    machine = {"JUDGE_WITHOUT": "namespaces", "JUDGE_CACHE": autograder.cache}
    report = suite.judge("doctor", "--language", "python", env=machine).exits(0).stdout
    assert re.search(r"\bon +uid\b", report)
