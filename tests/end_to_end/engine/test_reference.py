"""Cases that take their answers from the reference."""
DOUBLE = "def f(x):\n    return 2 * x\n"
SQUARE = "def f(x):\n    return x * x\n"


def unanswered(*inputs):
    return [{"input": input} for input in inputs]


def test_a_case_with_no_answer_takes_the_references(suite):
    cases = [*unanswered([2], [3]), ([4], 16)]
    suite.problem(cases, {"double.py": DOUBLE, "square.py": SQUARE}, reference="double.py")
    result = suite.run().exits(1)
    assert [case["verdict"] for case in result.run_of("double.py")["cases"]] == ["AC", "AC", "WA"]
    square = result.run_of("square.py")["cases"]
    assert [case["verdict"] for case in square] == ["AC", "WA", "AC"]
    assert (square[1]["expected"], square[1]["actual"]) == ("6", "9")


def test_an_input_file_needs_no_answer_file(suite):
    solvers = {"upper.py": "print(input().upper())", "same.py": "print(input())"}
    suite.problem([], solvers, reference="upper.py").write("testcases/p/one.in", "abc\n")
    assert suite.run().verdicts_by_solver == {"upper.py": "AC", "same.py": "WA"}


def test_the_reference_is_asked_once_for_all_solvers(suite):
    files = {
        "tools/random.py": "import os\ndef f(x):\n    return os.urandom(8).hex()\n",
        "a.py": DOUBLE,
        "b.py": SQUARE,
    }
    suite.problem(unanswered([1]), files, reference="tools/random.py")
    first, second = (run["cases"][0] for run in suite.run("-j", 2).runs)
    assert first["expected"] == second["expected"]
    again = suite.run().runs[0]["cases"][0]
    assert again["expected"] != first["expected"]
    assert again["id"] == first["id"]


def test_a_reference_that_fails_is_not_the_solvers_fault(suite):
    files = {"tools/right.py": "def f(x):\n    return 8 // x\n", "a.py": DOUBLE}
    suite.problem(unanswered([2], [0]), files, reference="tools/right.py")
    suite.run().expect("AC", "JE").exits(3).says("tools/right.py", "ZeroDivisionError")
    suite.write("problems/p/tools/right.py", "def f(x):\n    return (\n")
    suite.run().expect("JE", "JE").exits(3).says("cannot be used")


def test_the_mode_flag_leaves_the_reference_alone(suite):
    files = {"tools/right.py": DOUBLE, "a.py": "print(int(input()) * 2)"}
    suite.problem(unanswered([2]), files, reference="tools/right.py")
    suite.run("--mode", "program").passes()


def test_a_reference_must_know_the_length_of_its_answer(suite):
    files = {
        "tools/right.c": "int* solution(int x) { static int a[1]; a[0] = x; return a; }",
        "a.py": "def f(x):\n    return []\n",
    }
    suite.problem(unanswered([2]), files, reference="tools/right.c")
    suite.judge("run").exits(3).says("without its length")
