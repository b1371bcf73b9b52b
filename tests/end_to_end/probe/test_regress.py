"""`judge regress`: each changed solver against its old self."""
import os
import subprocess

import pytest

from harness import environment

pytestmark = pytest.mark.needs("python", "git")

SETTINGS = {"signature": "f(n: int) -> int", "constraints": ["1 <= n <= 1000"]}
CASES = [([1], 2), ([2], 4)]


def solver(answer="2 * n", milliseconds="0"):
    """It spends time by the clock, and always so much that a few page faults change no ratio."""
    return f"""
        import time
        def f(n):
            end = time.process_time() + max({milliseconds}, 0.5) / 1000
            while time.process_time() < end:
                pass
            return {answer}
        """


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.run(["git", *identity, *arguments], cwd=folder, env=environment(), check=True,
                          capture_output=True, text=True).stdout


def commit(suite):
    """The repository's root is the folder above the suite."""
    git(suite.root.parent, "init", "--quiet", "--initial-branch=main")
    git(suite.root, "add", "--all")
    git(suite.root, "commit", "--quiet", "--message=change")


def start(suite, solvers, cases=CASES, **settings):
    commit(suite.problem(cases, solvers, **SETTINGS, **settings))


def regress(suite, *arguments, **options):
    return suite.judge("regress", "--count", 60, *arguments, **options)


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_with_nothing_changed_it_says_since_what(suite):
    start(suite, {"a.py": solver()})
    os.utime(suite.root / "problems/p/a.py", (0, 0))
    suite.write("problems/p/statement.md", "Double it.")
    short = git(suite.root, "rev-parse", "--short=7", "HEAD").strip()
    regress(suite).exits(0).says(f"no solver or case has changed since HEAD ({short})")


def test_a_harmless_change_passes_and_nothing_is_touched(suite, tmp_path_factory):
    start(suite, {"a.py": solver(), "b.py": solver()})
    suite.write("problems/p/a.py", solver("n + n"))
    temporary = tmp_path_factory.mktemp("temporary")
    before = snapshot(suite.root.parent)
    result = regress(suite, env={"TMPDIR": temporary}).exits(0)
    result.says("a.py  changed", "2/2 pass", "agree with", "no clear change", "1 solver compared")
    assert "b.py" not in result.text
    assert snapshot(suite.root.parent) == before
    assert os.listdir(temporary) == []


def test_a_changed_answer_that_the_cases_miss_is_found_and_shrunk(suite):
    start(suite, {"a.py": solver()})
    suite.write("problems/p/a.py", solver("2 * n + (n >= 70)"))
    (row,) = regress(suite, "--format", "json").exits(1).json["solvers"]
    assert row["new_failures"] == []
    assert (row["counterexample"]["expected"], row["counterexample"]["actual"]) == ("140", "141")


def test_a_changed_local_module_counts_as_a_change(suite):
    files = {"a.py": "from lib.double import f as g\nf = lambda n: g(n)\n",
             "lib/double.py": solver()}
    start(suite, files)
    suite.write("problems/p/lib/double.py", solver("2 * n % 100"))
    regress(suite).exits(1).says("a.py  changed", "differ from those of")


def test_the_reference_shows_a_fix(suite):
    start(suite, {"a.py": solver("2 * n % 100"), "right.py": solver()}, reference="right.py")
    suite.write("problems/p/a.py", solver())
    regress(suite).exits(0).says("each a fix by the reference")


def test_a_changed_reference_cannot_vouch_for_itself(suite):
    start(suite, {"right.py": solver()}, reference="right.py")
    suite.write("problems/p/right.py", solver("2 * n % 100"))
    regress(suite).exits(1).says("differ from those of")


def test_the_old_versions_own_failure_shows_a_fix(suite):
    start(suite, {"crashed.py": solver("2 * n // (n < 50)"), "erred.py": solver("2 * n % 100")})
    suite.problem([*CASES, ([60], 120)], {"crashed.py": solver(), "erred.py": solver()}, **SETTINGS)
    regress(suite).exits(0).says("counts as a fix")


def test_a_fix_does_not_hide_a_new_crash(suite):
    start(suite, {"a.py": solver("2 * n % 100")}, cases=[*CASES, ([60], 120)])
    suite.write("problems/p/a.py", solver("2 * n // (n < 1000)"))
    regress(suite).exits(1).says("ZeroDivisionError")


@pytest.mark.parametrize("body", ["raise NotImplementedError", "return 0"])
def test_filling_in_a_stub_is_no_regression(suite, body):
    start(suite, {"a.py": f"def f(n):\n    {body}\n"})
    suite.write("problems/p/a.py", solver())
    regress(suite).exits(0).says("the old version passes no case")


DOUBLES = "def check(input, output, expected):\n    return output == 2 * input[0]\n"
MATCHES = "def check(input, output, expected):\n    return output == expected\n"


def test_an_answer_that_the_checker_rejected_before_is_not_new(suite):
    files = {"a.py": solver("2 * n % 100"), "tools/check.py": DOUBLES}
    start(suite, files, checker="tools/check.py")
    suite.write("problems/p/a.py", solver("(n + n) % 100"))
    regress(suite).exits(0)
    suite.write("problems/p/a.py", solver("2 * n % 10"))
    regress(suite).exits(1)


def test_a_case_shows_a_fix_where_the_checker_needs_an_answer(suite):
    files = {"a.py": solver("2 * n % 100"), "tools/check.py": MATCHES}
    start(suite, files, cases=[*CASES, ([60], 120)], checker="tools/check.py")
    suite.write("problems/p/a.py", solver())
    regress(suite).exits(0).says("counts as a fix")


def test_a_changed_checker_counts_wherever_it_is(suite):
    start(suite, {"a.py": solver(), "check.py": MATCHES}, checker="check.py")
    suite.write("problems/p/check.py", MATCHES.replace("==", "!="))
    regress(suite).exits(1).says("its problem changed", "2 new failures")


def test_answers_that_always_varied_raise_no_alarm(suite):
    source = solver("2 * n if n < 3 else random.getrandbits(24)")
    start(suite, {"a.py": source})
    suite.write("problems/p/a.py", source + "# A comment.\n")
    regress(suite).exits(0).says("answers vary from run to run")


def test_a_time_out_does_not_count_where_the_old_version_was_close(suite):
    start(suite, {"a.py": solver(milliseconds="85 * (n == 1000)")}, time_limit_ms=100)
    suite.write("problems/p/a.py", solver(milliseconds="110 * (n == 1000)"))
    regress(suite).exits(0)


def test_with_no_generator_the_largest_case_is_timed(suite):
    def program(milliseconds):
        return solver(milliseconds=milliseconds) + "\n        print(f(int(input())))\n"

    cases = [("1", "2"), {"name": "big", "input": "100", "expected": "200"}]
    commit(suite.problem(cases, {"a.py": program("n * 0.2")}))
    suite.write("problems/p/a.py", program("n * 0.8"))
    regress(suite).exits(1).says("times slower", "largest case, big")


def test_only_a_new_failure_counts(suite):
    start(suite, {"a.py": solver()}, cases=[([1], 2), ([2], 5)])
    suite.write("problems/p/a.py", solver("n + n"))
    regress(suite).exits(0).says("1 failed before too")
    commit(suite)
    suite.write("testcases/p/more.json", [{"name": "added", "input": [3], "expected": 7}])
    result = regress(suite, "--seed", 2).exits(1).says("its problem changed", "1 new failure")
    (rerun,) = [line.split()[2:] for line in result.stdout.splitlines() if "rerun" in line]
    suite.judge(*rerun).exits(1).says("wrong answer: added", "0 passed, 1 failed")


def test_a_solver_that_no_longer_compiles_is_worse(suite):
    start(suite, {"a.py": solver()})
    suite.write("problems/p/a.py", "def f(n) return n")
    regress(suite).exits(1).says("compile error", "1 got worse")


@pytest.mark.parametrize("milliseconds, words", [
    ("n * 0.015", "times slower"),
    ("9999 if n > 900 else 0", "over the limit at size 1000"),
])
def test_a_slowdown_says_slower(suite, milliseconds, words):
    start(suite, {"a.py": solver(milliseconds="n * 0.005")}, time_limit_ms=100)
    suite.write("problems/p/a.py", solver(milliseconds=milliseconds))
    regress(suite).exits(1).says("and slower", words)


def test_new_renamed_and_removed_solvers_since_a_merge_base(suite):
    start(suite, {"a.py": solver(), "gone.py": "f = lambda n: n << 1\n"})
    git(suite.root, "switch", "--quiet", "--create", "work")
    git(suite.root, "mv", "problems/p/a.py", "problems/p/renamed.py")
    git(suite.root, "rm", "--quiet", "problems/p/gone.py")
    suite.write("problems/p/renamed.py", solver("2 * n % 100"))
    commit(suite)
    suite.write("problems/p/fresh.py", "def f(n):\n    return n + n\n")
    results = regress(suite, "--since", "main", "--format", "json").exits(1).json
    assert results["removed"] == ["problems/p/gone.py"]
    fresh, renamed = results["solvers"]
    assert (fresh["old_solver"], fresh["worse"]) == (None, False)
    assert renamed["old_solver"].startswith("problems/p/a.py@")
    assert renamed["worse"]


def test_what_git_cannot_tell_gets_a_remedy(suite):
    suite.problem(CASES, {"a.py": solver()}, **SETTINGS)
    outside = {"GIT_CEILING_DIRECTORIES": suite.root.parent.parent}
    regress(suite, env=outside).exits(2).says("not a git repository")
    git(suite.root.parent, "init", "--quiet")
    regress(suite).exits(2).says("no commit to compare with yet")
    commit(suite)
    regress(suite, "--since=--output=x").exits(2).says("git knows no commit named --output=x")
    suite.write("problems/p/a.py", solver("n + n"))
    commit(suite)
    clone = suite.root.parent / "clone"
    git(suite.root, "clone", "--quiet", "--depth=1", f"file://{suite.root.parent}", clone)
    regress(suite, "--since", "HEAD~1", cwd=clone / "suite").exits(2).says("git fetch --unshallow")


TOP = "def f(a: int, b: int) -> int:\n    return max(a, b)\n"


def change_without_cases(suite, old, new, name="top.py"):
    suite.write(f"python/{name}", old)
    suite.write("python/untouched.py", TOP)
    commit(suite)
    suite.write("judge.json", {"solvers": ["python/{id}.*"]})
    suite.write(f"python/{name}", new)


def test_with_no_cases_a_typed_function_is_compared_with_its_old_self(suite):
    change_without_cases(suite, TOP, TOP.replace("max(a, b)", "a"))
    result = regress(suite).exits(0).says("UNSURE", "top.py", "differ from", "1 solver compared")
    assert "untouched" not in result.text
    suite.write("problems/top/problem.json", {"constraints": ["0 <= a, b <= 9"]})
    regress(suite).exits(1).says("1 got worse")


def test_it_needs_no_suite(suite):
    change_without_cases(suite, TOP, TOP.replace("a, b)\n", "b, a)\n"))
    (suite.root / "judge.json").unlink()
    regress(suite).exits(0).says("python/top.py", "agree with", "1 solver compared")


@pytest.mark.parametrize("old, new, code, words", [
    (TOP, TOP.replace("max(a, b)", "max(a, b"), 1, "SyntaxError"),
    ("def f(a): return a", "def f(a): return (", 1, "SyntaxError"),
    ("def f(a): return a", "def f(a): return -a", 0, 'declares no type for "a"'),
    ("def f(a: int): return (", "def f(a: int): return [", 0, "neither version compiles"),
    ("print(input())", "print(input() * 2)", 0, "it is a program"),
    (TOP, "def f(a: int) -> int:\n    return a\n", 0, "the old version cannot be run"),
])
def test_with_no_cases_only_a_new_compile_error_is_certain(suite, old, new, code, words):
    change_without_cases(suite, old, new)
    regress(suite).exits(code).says(words, "FAIL" if code else "UNSURE")


@pytest.mark.needs("javascript")
def test_the_changed_function_is_called_with_the_types_of_its_comment(suite):
    source = "".join(
        f"/**\n * @param {{boolean}} a\n */\nvar {name} = (a) => {{\n    return {body};\n}};\n"
        for name, body in [("first", "a"), ("second", "!a"), ("third", "!!a")])
    change_without_cases(suite, source, source.replace("return !a", "return a"), "top.js")
    regress(suite).says("second(a: bool)", "differ from")


@pytest.mark.needs("javascript")
def test_an_old_version_that_always_crashes_ends_the_search_early(suite):
    source = "/** @param {number} n */\nfunction f(n) { return n.no.such; }\n"
    change_without_cases(suite, source, source + "\n", "top.js")
    regress(suite).exits(0).says("UNSURE", "20 inputs not compared")


def test_a_design_class_needs_no_cases(suite):
    source = """
        class Tally:
            def __init__(self):
                self.on = False
                self.flip(False)
            def flip(self, really: bool) -> bool:
                self.on ^= really
                return self.on
        """
    change_without_cases(suite, source, source.replace("^=", "|="))
    regress(suite).exits(0).says("UNSURE", "differ from", '"flip"', "which inputs are legal")


def test_agreeing_on_one_answer_is_no_pass(suite):
    source = "def f(s: str) -> bool:\n    return s == '([])'\n"
    change_without_cases(suite, source, source.replace("([])", "([)]"))
    regress(suite).exits(0).says("UNSURE", "nearly every input had the same answer")


@pytest.mark.parametrize("edited, words", [("(a, b)", "agree with"), ("(b, a)", "line 5 changed")])
def test_a_change_in_a_namesake_that_is_not_called_is_no_pass(suite, edited, words):
    source = "".join(
        f"class {name}:\n    def f(self, a: int, b: int) -> int:\n        return {it}\n"
        for name, it in [("Solution", "max(a, b)"), ("Solution2", "max(b, a)")])
    change_without_cases(suite, source, source.replace(edited, edited + " + 0"))
    regress(suite).exits(0).says(words, "PASS" if "agree" in words else "UNSURE")


def test_a_class_that_answers_at_random_is_not_said_to_differ(suite):
    source = """
        import random
        class Die:
            def __init__(self):
                self.sides = 6
            def getRandom(self) -> int:
                return random.randrange(self.sides)
        """
    change_without_cases(suite, source, source.replace("6", "2 * 3"))
    result = regress(suite).exits(0).says("UNSURE", "not compared", "vary from run to run")
    assert "differ" not in result.text


def test_a_problem_that_lost_its_cases_is_an_error(suite):
    start(suite, {"a.py": solver()})
    (suite.root / "testcases/p.json").unlink()
    regress(suite).exits(2).says("p has no cases, though it had some")


def test_the_old_solver_gets_the_old_library(suite):
    suite.write("lib/kit.py", "def twice(n): return 2 * n")
    suite.write(".gitignore", "vendor")
    suite.write("vendor/zero.py", "ZERO = 0")
    solvers = {"user.py": "import kit, zero\ndef f(n): return kit.twice(n) + zero.ZERO",
               "other.py": "def f(n): return 2 * n"}
    start(suite, solvers, libraries=["lib", "vendor"])
    suite.write("lib/kit.py", "def twice(n): return 2 * n if n < 3 else 0")
    lines = regress(suite).exits(1).says("user.py@").stdout
    assert "other.py@" not in lines
