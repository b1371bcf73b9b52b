"""Files and solvers that a command might pass over are used, or named in a warning."""
import subprocess

import pytest

pytestmark = pytest.mark.needs("python")

CASES = [([[1, 2]], 1)]
LEAST = "def low(nums):\n    return min(nums)\n"
FIRST = "def low(nums):\n    return nums[0]\n"


def test_check_names_the_wrong_solvers_that_it_cannot_run(suite):
    files = {"a.py": LEAST, "wrong/b.py.txt": FIRST, "wrong/c.hs": "", "wrong/notes.md": ""}
    warnings = suite.problem(CASES, files).judge("check").exits(0).stderr
    assert "wrong/b.py.txt is not judged" in warnings and "wrong/c.hs is not judged" in warnings
    assert "notes.md" not in warnings
    assert suite.judge("run").exits(0).stderr == ""


def test_a_whole_run_names_cases_that_belong_to_nothing(suite):
    suite.problem(CASES, {"a.py": LEAST}).problem(CASES, {}, id="unsolved")
    suite.write("testcases/pp.json", [{"input": [[1]], "expected": 1}])
    assert "no folder in problems/: pp. " in suite.judge("run").exits(0).stderr
    assert suite.judge("run", "p").exits(0).stderr == ""


@pytest.mark.parametrize("source, words", [
    (LEAST + "\n", ["agree with a.py"]),
    (FIRST, ["UNSURE", "differ from those of a.py", "cannot tell which"]),
])
def test_regress_compares_a_new_solver_with_another(suite, source, words):
    suite.problem(CASES, {"a.py": LEAST}, signature="low(nums: int[]) -> int",
                  constraints=["1 <= nums.length <= 9", "0 <= nums[i] <= 9"])
    for line in "init -q", "add .", "-c user.name=a -c user.email=a@example.org commit -qm old":
        subprocess.run(["git", *line.split()], cwd=suite.root, check=True)
    suite.write("problems/p/b.py", source)
    suite.judge("regress", "--count", 30).exits(0).says(*words)
