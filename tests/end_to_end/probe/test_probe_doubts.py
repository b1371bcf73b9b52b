"""Where `stress`, `regress`, `bench` and `check` have no grounds for a verdict, they say so."""
import subprocess

import pytest

pytestmark = pytest.mark.needs("python")

SIGNATURE = "low(nums: int[]) -> int"
BOUNDS = ["1 <= nums.length <= 30", "0 <= nums[i] <= 50"]
CASES = [([[1, 2]], 1)]
LEAST = "def low(nums):\n    return min(nums)\n"
FIRST = "def low(nums):\n    return nums[0]\n"
FRAGILE = "def low(nums):\n    return min(nums) if len(nums) < 9 else 1 // 0\n"


def problem(suite, files, cases=CASES, **settings):
    settings = {"signature": SIGNATURE, "constraints": BOUNDS, **settings}
    return suite.problem(cases, files, **settings)


def stress(suite, *arguments):
    return suite.judge("stress", "p", *arguments, "--seed", 2, "--count", 40, "--format", "json")


def commit(suite):
    for words in "init -q", "add .", "-c user.name=a -c user.email=a@example.org commit -qm old":
        subprocess.run(["git", *words.split()], cwd=suite.root, check=True)


@pytest.mark.parametrize("constraints, statement, doubt", [
    ([*BOUNDS, "nums climbs like a ladder"], "", "ladder"),
    ([], "", 'no "constraints"'),
    (BOUNDS[:1], "", "leave nums unbounded"),
    (BOUNDS, "You are given a **sorted** list `nums`. Return its least value.", "a sorted list"),
    (BOUNDS, "You may assume that no value is\nless than the first.", "You may assume"),
])
def test_a_difference_on_a_doubtful_input_is_a_suspect(suite, constraints, statement, doubt):
    files = {"a.py": LEAST, "b.py": FIRST, "statement.md": statement}
    problem(suite, files, constraints=constraints, reference="a.py")
    report = stress(suite, "--save").exits(4).json
    assert report["counterexample"] is None and report["unsure"]
    assert doubt in report["suspect"]["doubts"][0]
    assert len(report["suspect"]["input"]["nums"]) == 2
    assert not (suite.root / "testcases/p").exists()


@pytest.mark.parametrize("settings", [
    {"constraints": [*BOUNDS, "nums is lucky"], "validator": "tools/valid.py"},
    {"constraints": [BOUNDS[0], "There are no other constraints."]},
])
def test_a_validator_or_the_authors_word_settles_the_doubt(suite, settings):
    files = {"a.py": LEAST, "b.py": FIRST, "tools/valid.py": "input()",
             "statement.md": "You may assume that the list fits in memory."}
    problem(suite, files, reference="a.py", **settings)
    assert stress(suite).exits(1).json["counterexample"]["verdict"] == "WA"


@pytest.mark.parametrize("giving_up", ["1 // 0", "None"])
def test_an_input_that_the_reference_cannot_answer_is_a_suspect(suite, giving_up):
    files = {"a.py": FRAGILE.replace("1 // 0", giving_up), "b.py": FRAGILE + "\n"}
    problem(suite, files, reference="a.py")
    assert "gives no answer" in stress(suite).exits(4).json["suspect"]["doubts"][0]


def test_a_reference_whose_answers_vary_blames_nobody(suite):
    varying = "import os\ndef low(a):\n    return min(a) + (len(a) > 2) * os.urandom(1)[0]\n"
    problem(suite, {"a.py": varying, "b.py": LEAST}, reference="a.py")
    assert "vary from run to run" in stress(suite).exits(4).json["suspect"]["doubts"][0]


@pytest.mark.needs("javascript")
def test_a_reference_is_not_believed_on_what_earlier_inputs_left_behind(suite):
    remembering = """
        function low(nums) {
            const host = console.log.constructor("return globalThis")();
            host.calls = (host.calls || 0) + 1;
            return Math.min(...nums) + host.calls - 1;
        }
        """
    problem(suite, {"a.js": remembering, "b.py": LEAST}, reference="a.js")
    suite.judge("stress", "p", "--count", 6).exits(0)


def test_a_stored_case_fails_a_solver_whatever_the_doubts(suite):
    cases = [*CASES, {"name": "rare", "input": [[777, 555]], "expected": 555}]
    files = {"a.py": LEAST, "b.py": "def low(nums):\n    return min(nums) % 500\n"}
    problem(suite, files, cases, constraints=[], reference="a.py")
    found = stress(suite).exits(1).json["counterexample"]
    assert (found["case"], found["input"], found["expected"]) == ("rare", {"nums": [777, 555]}, 555)


def test_solvers_without_a_reference_are_compared_and_neither_is_blamed(suite):
    problem(suite, {"a.py": LEAST, "b.py": FIRST})
    result = suite.judge("stress", "p", "--seed", 2, "--count", 40, "--save").exits(1)
    result.says("disagrees with a.py", "disagrees with b.py", "1 counterexample", "was not saved")
    assert "wrong answer" not in result.stdout and not (suite.root / "testcases/p").exists()


def test_a_named_file_is_compared_with_a_solver_that_passes_the_cases(suite):
    problem(suite, {"a.py": "def low(nums):\n    return 0\n", "b.py": LEAST})
    suite.write("draft.py", LEAST)
    assert stress(suite, "draft.py").exits(0).json["solvers"][0]["against"].endswith("b.py")


def test_a_lone_solver_does_not_pass(suite):
    (run,) = stress(problem(suite, {"a.py": LEAST})).exits(4).json["solvers"]
    assert (run["verdict"], run["unsure"]) == ("SK", True)
    assert "nothing to compare with" in run["doubts"][0]


def test_a_search_that_compares_under_half_does_not_pass(suite):
    choosy = "def low(nums):\n    assert len(nums) <= 2\n    return min(nums)\n"
    problem(suite, {"a.py": choosy, "b.py": LEAST}, reference="a.py")
    stress(suite).exits(4).says("of 40 inputs could be compared")


def test_a_search_of_one_input_does_not_pass(suite):
    files = {"a.py": LEAST, "b.py": FIRST, "tools/make.py": "print([[3, 4]])"}
    problem(suite, files, reference="a.py", generator="tools/make.py")
    stress(suite).exits(4).says("only 1 different input")


def test_several_answers_excuse_a_difference_but_no_crash(suite):
    problem(suite, {"a.py": LEAST, "b.py": FIRST}, reference="a.py", several_answers=True)
    assert "several right answers" in stress(suite).exits(4).json["suspect"]["doubts"][0]
    suite.write("problems/p/b.py", FRAGILE.replace("min(nums)", "nums[0]"))
    assert stress(suite).exits(1).json["counterexample"]["verdict"] == "RE"


@pytest.mark.parametrize("command, code", [
    ("stress", 4), ("bench", 4), ("check", 4), ("regress", 0),
])
def test_an_unsupported_problem_is_unsure_everywhere(suite, command, code):
    commit(suite.problem([("1", "1")], {"a.py": "print(1)"}, unsupported="a SQL problem"))
    suite.write("problems/p/a.py", "print(2)")
    suite.judge(command, "p").exits(code).says("UNSURE", "SQL")
    suite.judge(command, "p", "--format", "json").exits(code).says('"unsure":true')


def test_check_cannot_tell_another_answer_from_a_wrong_one(suite):
    other = "def low(nums):\n    return max(nums)\n"
    problem(suite, {"a.py": LEAST, "b.py": other, "wrong/c.py": other}, several_answers=True)
    (checked,) = suite.judge("check", "--format", "json").exits(4).json["problems"]
    assert (checked["sound"], checked["faults"]) == (None, [])
    suite.write("problems/p/d.py", "def low(nums):\n    raise KeyError\n")
    suite.judge("check").exits(1)


def test_regress_shows_a_doubtful_change_and_passes(suite):
    commit(problem(suite, {"a.py": LEAST}, constraints=[*BOUNDS, "nums climbs like a ladder"]))
    suite.write("problems/p/a.py", FIRST)
    suite.judge("regress", "--count", 40).exits(0).says("UNSURE", "ladder", "1 unsure")
    (run,) = suite.judge("regress", "--count", 40, "--format", "json").json["solvers"]
    assert run["unsure"] and not run["worse"] and "counterexample" not in run
    assert "ladder" in run["suspect"]["doubts"][0]


def slow_on(condition):
    """Takes a tenth of a millisecond for each item where the condition holds."""
    return f"""
        import time
        def low(nums):
            end = time.process_time() + len(nums) * 1e-4 * ({condition})
            while time.process_time() < end:
                pass
            return min(nums)
        """


LONG = ["1 <= nums.length <= 200", "0 <= nums[i] <= 10^6"]


@pytest.mark.parametrize("more, code, words", [
    ([], 1, "and slower"), (["it is tame"], 0, "UNSURE"),
])
def test_regress_times_the_worst_kind_of_input(suite, more, code, words):
    commit(problem(suite, {"a.py": slow_on("len(set(nums)) == 0")}, constraints=LONG + more))
    suite.write("problems/p/a.py", slow_on("len(set(nums)) == 1"))
    suite.judge("regress", "--count", 10).exits(code).says(words, "times slower", "all equal")


def test_bench_names_each_solvers_worst_kind_of_input(suite):
    files = {
        "a.py": slow_on("nums[0] > nums[-1] and nums == sorted(nums)[::-1]"),
        "b.py": slow_on("1 < len(set(nums)) < 4"),
    }
    rows = problem(suite, files, constraints=LONG).judge("bench", "p", "--format", "json").json
    assert {row["solver"][-4:]: row["worst_input"] for row in rows["solvers"]} == {
        "a.py": "reversed",
        "b.py": "few distinct values",
    }


def test_bench_finds_a_crash_on_a_degenerate_tree(suite):
    source = "def f(t):\n    depth = 1 + f(t.left) if t else 0\n    return depth // (depth < 90)\n"
    constraints = ["The number of nodes is in the range [1, 100].", "0 <= Node.val <= 9"]
    suite.problem([], {"a.py": source}, signature="f(t: TreeNode) -> int", constraints=constraints)
    suite.judge("bench", "p").exits(1).says("left chain", "runtime error")


def test_bench_gives_no_verdict_on_doubtful_inputs(suite):
    problem(suite, {"a.py": LEAST, "b.py": FRAGILE}, constraints=[*BOUNDS, "it is tame"])
    result = suite.judge("bench", "p").exits(4).says("UNSURE: runtime error", "it is tame")
    assert "passes" not in result.stdout
