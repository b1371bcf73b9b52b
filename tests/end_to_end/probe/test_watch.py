"""`judge run --watch`."""
import json
import os
import select
import signal
import subprocess
from pathlib import Path

from harness import TIMEOUT_S

CASES = [([1], 2), ([2], 4), ([3], 6)]
DOUBLE = "def f(x): return 2 * x"
SQUARE = "def f(x): return x * x"


class Watcher:
    def __init__(self, suite, *arguments):
        self.suite = suite
        self.process = suite.start("run", "--watch", *arguments, stderr=subprocess.STDOUT)
        self.unread = ""

    def until(self, ending):
        """What is printed from here on, through `ending`."""
        while ending not in self.unread:
            assert select.select([self.process.stdout], [], [], TIMEOUT_S)[0], self.unread
            more = os.read(self.process.stdout.fileno(), 1 << 16)
            assert more, f"judge ended after: {self.unread}"
            self.unread += more.decode()
        text, _, self.unread = self.unread.partition(ending)
        return text + ending

    def round(self):
        return self.until("Ctrl-C ends\n")

    def save(self, name, content):
        """Saves as vim and its kin do, and gives the round that follows."""
        self.suite.write(".draft", content).rename(self.suite.root / name)
        return self.round()

    def judged_after(self, name, content):
        lines = [line.split() for line in self.save(name, content).splitlines()]
        return [" ".join(words[:3]) for words in lines if words[:1] in (["PASS"], ["FAIL"])]


def test_only_what_a_file_affects_is_rerun(suite):
    uses_module = "from lib.ops import twice\ndef f(x): return twice(x)"
    module = "def twice(x): return 2 * x"
    suite.problem(CASES, {"a.py": DOUBLE, "b.py": uses_module, "lib/ops.py": module})
    suite.problem(CASES, {"a.py": DOUBLE, "tools/c.py": ""}, id="q")
    watcher = Watcher(suite)
    assert "9 passed" in watcher.round()
    after = watcher.judged_after
    assert after("problems/p/a.py", SQUARE) == ["FAIL p a.py"]
    assert after("problems/p/lib/ops.py", module) == ["PASS p b.py"]
    one_case = [{"input": [2], "expected": 4}]
    assert after("testcases/p.json", one_case) == ["PASS p a.py", "PASS p b.py"]
    suite.write("problems/q/tools/c.py", "def check(i, o, e): return False")
    assert after("problems/q/problem.json", {"checker": "tools/c.py"}) == ["FAIL q a.py"]
    assert after("problems/q/tools/c.py", "def check(i, o, e): return True") == ["PASS q a.py"]
    assert len(after("judge.json", {"defaults": {"time_limit_ms": 3000}})) == 3


def test_the_reference_affects_only_cases_that_take_its_answer(suite):
    suite.problem(CASES, {"a.py": DOUBLE, "r.py": DOUBLE}, reference="r.py")
    watcher = Watcher(suite)
    watcher.round()
    assert watcher.judged_after("problems/p/r.py", DOUBLE) == ["PASS p r.py"]
    watcher.save("testcases/p.json", [{"input": [5]}])
    assert watcher.judged_after("problems/p/r.py", SQUARE) == ["FAIL p a.py", "PASS p r.py"]


def test_last_times_failures_come_first_even_after_a_typo(suite):
    suite.problem(CASES, {"a.py": SQUARE})
    watcher = Watcher(suite, "--report", "last.json")
    watcher.round()
    assert watcher.save("problems/p/a.py", "def f(x) return").count("FAIL") == 1
    text = watcher.save("problems/p/a.py", "def f(x): return min(2 * x, 4)")
    assert text.index("still fails  p  a.py  p#3") < text.index("now passes   p  a.py  p#1")
    assert text.index("now passes") < text.index("FAIL")
    (run,) = json.loads((suite.root / "last.json").read_text())["runs"]
    assert [case["verdict"] for case in run["cases"]] == ["AC", "AC", "WA"]


def test_folders_come_and_go_and_nothing_piles_up(suite):
    suite.problem(CASES, {"a.py": DOUBLE})
    watcher = Watcher(suite)
    watcher.round()
    descriptors = Path(f"/proc/{watcher.process.pid}/fd")
    held = len(list(descriptors.iterdir()))
    suite.write("testcases/q/deep/1.json", [{"input": [1], "expected": 1}])
    suite.write(".new/a.py", DOUBLE).parent.rename(suite.root / "problems/q")
    watcher.until("1 failing (problems/q/a.py)")
    watcher.round()
    assert watcher.judged_after("problems/q/a.py", SQUARE) == ["PASS q a.py"]
    (suite.root / "problems/q").rename(suite.root / ".old")
    assert "watching 1 solver;" in watcher.round()
    # A look at the files holds one folder or file open.
    assert len(list(descriptors.iterdir())) <= held + 1


def test_a_file_that_does_not_load_does_not_end_it(suite):
    suite.problem(CASES, {"a.py": DOUBLE}).write("judge.json", "{")
    watcher = Watcher(suite)
    watcher.until("judge.json:1")
    assert watcher.judged_after("judge.json", {}) == ["PASS p a.py"]
    assert "problem.json:1" in watcher.save("problems/p/problem.json", "[")
    assert watcher.judged_after("problems/p/problem.json", {}) == ["PASS p a.py"]


def test_a_save_during_a_round_is_not_lost(suite):
    slow = "import time\ndef f(x): return time.sleep(0.5) or 2 * x"
    suite.problem(CASES, {"a.py": DOUBLE, "slow.py": slow})
    watcher = Watcher(suite, "-j1")
    watcher.until("PASS  p  a.py")
    assert "6 passed" in watcher.save("problems/p/a.py", SQUARE)
    assert "FAIL  p  a.py" in watcher.round()


def test_what_fail_fast_left_out_is_run_after_the_next_save(suite):
    suite.problem(CASES, {"a.py": SQUARE, "b.py": DOUBLE})
    watcher = Watcher(suite, "--fail-fast", "-j1")
    assert "b.py" not in watcher.round()
    assert watcher.judged_after("problems/p/a.py", DOUBLE) == ["PASS p a.py", "PASS p b.py"]


def test_it_needs_no_suite_and_ends_on_ctrl_c(suite):
    suite.write("a.py", DOUBLE)
    suite.write("t.json", [{"input": [3], "expected": 9}])
    watcher = Watcher(suite, "a.py", "--cases", "t.json")
    watcher.round()
    (suite.root / "a.py").unlink()
    watcher.until("error:")
    assert watcher.judged_after("a.py", SQUARE) == ["PASS t a.py"]
    watcher.process.send_signal(signal.SIGINT)
    assert watcher.process.wait(TIMEOUT_S) == -signal.SIGINT


def test_a_command_that_makes_no_sense_ends_at_once(suite):
    suite.problem(CASES, {"a.py": DOUBLE}).judge("run", "--watch", "nothing").exits(2)


def test_a_library_and_a_suites_language_are_followed(suite):
    suite.write("lib/kit/ops.py", "def twice(x): return 2 * x")
    suite.problem(CASES, {"a.py": "from kit.ops import twice\ndef f(x): return twice(x)"},
                  libraries=["lib"])
    suite.problem([("", "1")], {"a.py": "print(1)", "b.sh": "echo $N"}, id="q")
    watcher = Watcher(suite)
    watcher.round()
    assert watcher.judged_after("lib/kit/ops.py", "def twice(x): return x") == ["FAIL p a.py"]
    for number, verdict in (1, "PASS"), (2, "FAIL"):
        row = {"extensions": [".sh"], "run": ["sh", "{source}"], "environment": [f"N={number}"]}
        assert f"{verdict} q b.sh" in watcher.judged_after("judge.json", {"languages": {"sh": row}})
