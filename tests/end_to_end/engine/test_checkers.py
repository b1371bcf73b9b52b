"""Checker functions, checker programs and interactors."""
import pytest

pytestmark = pytest.mark.needs("python")

ECHO = "print(input())\n"

# It exits with the code that the solver's output names, and says the rest.
TESTLIB_PUPPET = """
    import sys
    given, output, answer = (open(path).read() for path in sys.argv[1:])
    assert given == output and answer == "answer"
    code, _, remark = output.strip().partition(" ")
    print(remark, file=sys.stderr)
    sys.exit(int(code))
    """

KATTIS_PUPPET = """
    import sys
    given, answer = (open(path).read() for path in sys.argv[1:3])
    output = sys.stdin.read()
    assert given == output and answer == "answer"
    code, remark, *score = output.split()
    open(sys.argv[3] + "teammessage.txt", "a").write(remark)
    if score:
        open(sys.argv[3] + "score.txt", "w").write(score[0])
    sys.exit(int(code))
    """

# It wants the double of each number that it says.
DOUBLER = """
    import sys
    for number in open(sys.argv[1]).read().split():
        print(number, flush=True)
        reply = sys.stdin.readline().strip()
        if reply != str(2 * int(number)):
            print(f"{reply!r} is not the double of {number}", file=sys.stderr)
            sys.exit(1)
    open(sys.argv[2], "w").write("finished")
    """


def puppet_problem(suite, checker, lines, **settings):
    cases = [(line + "\n", "answer") for line in lines]
    solvers = {"a.py": ECHO, "tools/check.py": checker}
    return suite.problem(cases, solvers, checker="tools/check.py", **settings)


@pytest.mark.parametrize("name, source", [
    ("check.py", """
        def check(input, output, expected):
            if output < 0:
                return f"{output} is negative; expected was {expected}"
            return output * output == input[0]
        """),
    pytest.param("check.js", """
        function check(input, output, expected) {
            if (output < 0) {
                return `${output} is negative; expected was ${expected ?? "None"}`;
            }
            return output * output === input[0];
        }""", marks=pytest.mark.needs("javascript")),
])
def test_a_checker_function_decides(suite, name, source):
    cases = [([9, 3], 0), ([9, 4], 4), {"input": {"square": 9, "root": -3}}]
    solvers = {"a.py": "def f(square, root):\n    return root\n", f"tools/{name}": source}
    suite.problem(cases, solvers, checker=f"tools/{name}")
    _, rejected, explained = suite.run_both_ways().expect("AC", "WA", "WA").cases
    assert rejected["message"] == "the checker rejects this answer"
    assert explained["message"] == "-3 is negative; expected was None"


def test_a_checker_function_gets_text_as_text(suite):
    checker = "def check(input, output, expected):\n    return repr((input, output, expected))\n"
    (case,) = puppet_problem(suite, checker, ["é"]).run().expect("WA").cases
    assert case["message"] == repr(("é\n", "é\n", "answer"))


@pytest.mark.parametrize("source, words", [
    ("def check(a, b, c):\n    return 1 // 0\n", "ZeroDivisionError"),
    ("def check(a, b, c):\n    pass\n", "must return true, false or a string"),
    ("def check(a, b, c):\n    while True:\n        pass\n", "CPU time"),
    ("def check(a, b, c) return True\n", "check.py"),
    ("def verify(a, b, c):\n    return False\n", "no function check"),
    ("import sys\nprint(sys.argv[9])\n", "IndexError"),
])
def test_a_broken_checker_is_never_the_solvers_fault(suite, source, words):
    result = puppet_problem(suite, source, ["1"]).run().exits(3).says(words)
    assert result.run["verdict"] == "JE"


def test_the_testlib_convention(suite):
    lines = ["0 fine", "1 too small", "2 malformed", "7 points 0.25 nearly", "7 1", "7 50", "3 bug"]
    result = puppet_problem(suite, TESTLIB_PUPPET, lines).run().exits(3)
    result.expect("AC", "WA", "WA", "WA", "AC", "JE", "JE")
    messages = [case.get("message") for case in result.cases]
    assert messages[:4] == ["fine", "too small", "malformed", "partly right (25%): nearly"]
    assert result.run["score"] == pytest.approx(100 * 2.25 / 7, abs=0.01)


def test_the_kattis_convention(suite):
    lines = ["42 fine", "43 wrong", "42 half 0.5", "42 again", "0 silent"]
    result = puppet_problem(suite, KATTIS_PUPPET, lines, protocol="kattis").run("-j", 1)
    result.expect("AC", "WA", "WA", "AC", "JE")
    messages = [case["message"] for case in result.cases]
    assert messages[:4] == ["fine", "wrong", "partly right (50%): half", "again"]
    assert "42 to pass" in messages[4]


@pytest.mark.needs("javascript")
def test_a_javascript_checker_gets_its_arguments(suite):
    checker = """
        const output = require("fs").readFileSync(process.argv[3], "utf8");
        process.exit(Number(output));"""
    solvers = {"a.py": ECHO, "tools/check.js": checker}
    suite.problem([("0", ""), ("1", "")], solvers, checker="tools/check.js")
    suite.run().expect("AC", "WA")


@pytest.mark.needs("c")
def test_a_compiled_checker_judges_a_function(suite):
    checker = """
        #include <stdio.h>
        int main(int count, char **paths) {
            int a, b, answer;
            int read = fscanf(fopen(paths[1], "r"), "%d %d", &a, &b);
            read += fscanf(fopen(paths[2], "r"), "%d", &answer);
            return read != 3 || answer <= a || answer >= b;
        }"""
    solvers = {"a.py": "def between(a, b):\n    return a + 2\n", "tools/check.c": checker}
    suite.problem([{"input": [1, 9]}, {"input": [1, 3]}], solvers, checker="tools/check.c")
    suite.run().expect("AC", "WA")


def interactive_problem(suite, solvers, interactor=DOUBLER, **settings):
    files = {**solvers, "tools/host.py": interactor}
    return suite.problem([{"input": "1 2 3"}], files, interactor="tools/host.py",
                         **{"time_limit_ms": 300, "output_limit_mb": 1, **settings})


def test_who_decides_an_interactive_case(suite):
    honest = "for _ in range(3):\n    print(2 * int(input()), flush=True)\n"
    result = interactive_problem(suite, {
        "right.py": honest,
        "wrong.py": honest.replace("2 *", "1 +"),
        "crashes_after.py": honest + "1 // 0\n",
        "crashes_before.py": "1 // 0\n",
        "deadlocks.py": "input()\ninput()\n",
        "spins.py": "print(0, flush=True)\nwhile True:\n    pass\n",
        "floods.py": "while True:\n    print('2' * 9999)\n",
        "unfinished.py": "def (",
    }).run()
    assert result.verdicts_by_solver == {
        "right.py": "AC",
        "wrong.py": "WA",
        "crashes_after.py": "RE",
        "crashes_before.py": "WA",
        "deadlocks.py": "TLE",
        "spins.py": "TLE",
        "floods.py": "OLE",
        "unfinished.py": "CE",
    }
    (wrong,) = result.run_of("wrong.py")["cases"]
    assert wrong["message"] == "'3' is not the double of 2"
    assert wrong["detail"].endswith("interactor  1\nsolver      2\ninteractor  2\nsolver      3")
    assert "flush" in result.run_of("deadlocks.py")["cases"][0]["hint"]
    assert "ZeroDivisionError" in result.run_of("crashes_before.py")["cases"][0]["hint"]


@pytest.mark.parametrize("delay", ["while time.process_time() < 1.6: pass", "time.sleep(0.4)"])
def test_waiting_for_a_slow_interactor_does_not_count(suite, delay):
    interactor = f"import time\nfor _ in range(4):\n    {delay}\n    print(flush=True)\n    input()"
    solver = "for _ in range(4):\n    print(input(), flush=True)\n"
    interactive_problem(suite, {"a.py": solver}, interactor, time_limit_ms=100).run().passes()


def test_a_solvers_own_naps_add_up(suite):
    interactor = "import sys\nfor line in sys.stdin:\n    print(flush=True)\n"
    solver = "import time\nwhile True:\n    print(flush=True)\n    input()\n    time.sleep(0.4)\n"
    interactive_problem(suite, {"a.py": solver}, interactor, time_limit_ms=100)
    suite.run().expect("TLE").says("was waiting")


def test_an_interactor_that_crashes_first_is_at_fault(suite):
    interactive_problem(suite, {"a.py": ECHO}, interactor="print(1 // 0)\n")
    suite.run().exits(3).expect("JE").says("the interactor failed", "ZeroDivisionError")


def test_an_interactor_that_crashes_after_the_solver_is_not(suite):
    interactive_problem(suite, {"a.py": "1 // 0\n"}, interactor="print(input())\n")
    suite.run().exits(1).expect("RE")


def test_both_sides_may_write_much_before_reading(suite):
    talker = "import sys\nprint('x' * 500_000, flush=True)\nassert len(input()) == 500_000\n"
    interactive_problem(suite, {"a.py": talker}, interactor=talker, time_limit_ms=2000)
    suite.run().passes()


def test_a_checker_reads_what_a_testlib_interactor_wrote(suite):
    solvers = {
        "a.py": "for _ in range(3):\n    print(2 * int(input()), flush=True)\n",
        "tools/check.py": "def check(input, output, expected):\n    return f'got {output}'\n",
    }
    interactive_problem(suite, solvers, checker="tools/check.py")
    suite.run().expect("WA").says("got finished")


def test_testlib_gives_a_percentage_through_its_exit_code(suite):
    lines = [f"{n} partially correct ({n}) some" for n in (0, 1, 3, 7, 60, 100)]
    lines += ["70 partially correct (20) for TESTSYS", "1 wrong answer partially correct (1)",
              "150 partially correct (150) too much"]
    puppet_problem(suite, TESTLIB_PUPPET, lines, protocol="testlib")
    cases = suite.run().cases
    assert [case["verdict"] for case in cases] == ["WA"] * 5 + ["AC", "WA", "WA", "JE"]
    assert [case.get("credit", 0) for case in cases] == [0, .01, .03, .07, .6, 0, .2, 0, 0]


@pytest.mark.parametrize("role", ["checker", "interactor"])
def test_only_the_team_message_of_a_kattis_tool_is_for_students(suite, role):
    tool = """
        import sys
        for name in "judgemessage", "judgeerror", "teammessage":
            open(f"{sys.argv[3]}{name}.txt", "w").write("from " + name)
        print("from stderr", file=sys.stderr)
        sys.exit(43)
        """
    suite.problem([("1\n", "1\n")], {"a.py": "print(1)\n", "tools/t.py": tool}, protocol="kattis",
                  **{role: "tools/t.py"})
    case, = suite.run().expect("WA").cases
    assert case["message"] == "from teammessage"
    assert case["teacher_note"] == "from judgemessage\nfrom judgeerror\nfrom stderr"
    suite.judge("run").says("from judgemessage")
    shown = suite.judge("run", "--format", "gradescope").says("from teammessage").stdout
    assert "from judge" not in shown and "from stderr" not in shown
