"""Nothing hidden reaches a student, whatever fails and however.

A marker goes into every part of a hidden case, the reference and the judges' messages. Every output
that a student can get is then searched for it.
"""
import json
import random
import zipfile

import pytest

from harness import AMPLE_MS, case_verdicts
from leak_solvers import MISFITS, SOLVERS, SPIN, WAYS

MARKER = "SECRET"
MARKED_NUMBER = 7654321
LANGUAGES = [pytest.param(name, marks=pytest.mark.needs(name)) for name in SOLVERS]
LIMITS = {"time_limit_ms": AMPLE_MS, "memory_limit_mb": 96, "output_limit_mb": 1}


def assert_unmarked(text):
    for marker in MARKER, str(MARKED_NUMBER):
        at = text.find(marker)
        assert at < 0, text[max(at - 300, 0):at + 300]


def grade_and_search(suite):
    """Grades class/, searches all that any student can get, and returns the teacher's results."""
    # With Moodle's worksheet as the roster, every student's page goes into feedback.zip too.
    names = sorted(path.stem for path in (suite.root / "class").iterdir())
    rows = [f"Participant {number},{name},,1\n" for number, name in enumerate(names, 1)]
    suite.write("roster.csv", "Identifier,Full name,Grade,Maximum grade\n" + "".join(rows))
    suite.judge("grade", "class", "--out", "out", "--roster", "roster.csv")
    saved = (suite.root / "out/results.json").read_text()
    results = json.loads(saved)
    pages = list((suite.root / "out/students").iterdir())
    assert len(pages) == len(results["students"]) > 0
    for page in pages:
        assert_unmarked(page.name + page.read_text())
    with zipfile.ZipFile(suite.root / "out/feedback.zip") as feedback:
        assert len(feedback.namelist()) == len(pages)
        for name in feedback.namelist():
            assert_unmarked(name + feedback.read(name).decode())
    for student in results["students"]:
        for name in suite.completions("report", "--format", ""):
            view = suite.judge("report", "out", "-v", f"--student={student['name']}",
                               "--format", name)
            assert_unmarked(view.exits(0).text)
    return results


def search_gradescope(suite, *arguments):
    assert_unmarked(suite.judge("run", *arguments, "--format", "gradescope", "-j", 1).stdout)


def hidden_case(part, **keys):
    return {"name": f"{MARKER}name{part}", "comment": f"{MARKER}comment", "hidden": True,
            "group": f"{MARKER}group", "expected": f"{MARKER}expected", **keys}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_failure_of_a_solver_shows_a_hidden_case(suite, language):
    extension, function, program = SOLVERS[language]
    ways = list(WAYS.values())
    random.Random(language).shuffle(ways)
    calls = [hidden_case(way, input=[way, f"{MARKER}input"]) for way, _ in ways]
    texts = [hidden_case(way, input=f"{way} {MARKER}input\n", argv=[f"{MARKER}argv"],
                         files={f"{MARKER}file": f"{MARKER}content"}) for way, _ in ways]
    # The visible case comes last, so that it could show what a hidden one left behind.
    last_hidden = hidden_case("last", input=[0, f"{MARKER}input"], expected=f"{MARKER}input")
    suite.problem([*calls, last_hidden, ([0, "seen"], "other")], {}, id="call",
                  signature="f(way: int, text: string) -> string", **LIMITS)
    suite.problem([*texts, ("0 seen\n", "other\n")], {}, id="text", **LIMITS)
    suite.write(f"class/ana/call{extension}", function)
    suite.write(f"class/ana/text{extension}", program)
    suite.problem([hidden_case("", input=f"{SPIN} {MARKER}input\n")], {}, id="spin",
                  time_limit_ms=100)
    suite.write(f"class/ana/spin{extension}", program)

    call, spin, text = grade_and_search(suite)["runs"]
    assert spin["verdict"] == "TLE"
    wanted = [verdict for _, verdict in ways]
    assert (case_verdicts(call), case_verdicts(text)) == ([*wanted, "AC", "WA"], [*wanted, "WA"])
    assert f"{MARKER}input" in json.dumps(call) and f"{MARKER}argv" in json.dumps(text)
    assert "seen" in (suite.root / "out/students/ana.html").read_text()
    search_gradescope(suite, "call", f"class/ana/call{extension}")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_function_that_does_not_fit_shows_no_hidden_case(suite, language):
    extension = SOLVERS[language][0]
    arguments = {"by-name": {f"{MARKER}name": MARKED_NUMBER, "b": f"{MARKER}input"},
                 "by-position": [MARKED_NUMBER, f"{MARKER}input"],
                 "design": [["f", f"{MARKER}call"], [[], [MARKED_NUMBER]]]}
    for problem, given in arguments.items():
        expected = [None, MARKED_NUMBER] if problem == "design" else MARKED_NUMBER
        suite.problem([hidden_case("", input=given, expected=expected)], {}, id=problem)
        for number, source in enumerate(MISFITS[language]):
            suite.write(f"class/s{number}/{problem}{extension}", source)
    assert {run["score"] for run in grade_and_search(suite)["runs"]} == {0}
    for problem in arguments:
        search_gradescope(suite, problem, f"class/s0/{problem}{extension}")


# A class with one method. In Python, it also prints the methods that the driver knows of.
BINS = {
    "c": "typedef struct { int n; } Bin;\nBin *binCreate(void) { static Bin bin; return &bin; }\n"
         "int binGet(Bin *bin) { return bin->n + 1; }",
    "cpp": "class Bin { public: int get() { return 1; } };",
    "python": "import gc\nclass Bin:\n    def get(self):\n"
              "        print([e.name for e in gc.get_objects() if type(e).__name__ == 'Entry'])\n"
              "        return 1\n",
    "javascript": "class Bin { get() { return 1; } }",
    "typescript": "class Bin { get(): number { return 1; } }",
    "java": "class Bin { public int get() { return 1; } }",
    "rust": "struct Bin {}\nimpl Bin { fn new() -> Self { Bin {} } fn get(&self) -> i32 { 1 } }",
    "go": "package main\ntype Bin struct{}\nfunc Constructor() Bin { return Bin{} }\n"
          "func (bin *Bin) Get() int { return 1 }",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_method_that_only_a_hidden_case_calls_costs_that_case_and_is_not_named(suite, language):
    get = [["Bin", "get"], [[], []]]
    hidden = hidden_case("", input=[["Bin", f"{MARKER}call"], [[], [MARKED_NUMBER]]],
                         expected=[None, 1])
    suite.problem([(get, [None, 1]), hidden, (get, [None, 2])], {})
    path = f"class/ana{SOLVERS[language][0]}"
    suite.write(path, BINS[language])
    run, = grade_and_search(suite)["runs"]
    assert case_verdicts(run) == ["AC", "RE", "WA"]
    assert f"{MARKER}call" in run["cases"][1]["message"]
    search_gradescope(suite, "p", path)


KATTIS_JUDGE = f"""
    import sys
    for name in "judgemessage.txt", "judgeerror.txt":
        open(sys.argv[3] + "/" + name, "w").write("{MARKER}message")
    print("{MARKER}log", file=sys.stderr)
    sys.exit(%d)
    """
# A problem's keys and its tool, with the verdict of its visible case or of its run.
JUDGES = {
    "kattis-rejects": ({"checker": "tools/t.py", "protocol": "kattis"}, KATTIS_JUDGE % 43, "WA"),
    "kattis-accepts": ({"checker": "tools/t.py", "protocol": "kattis"}, KATTIS_JUDGE % 42, "AC"),
    "kattis-breaks": ({"checker": "tools/t.py", "protocol": "kattis"}, KATTIS_JUDGE % 1, "JE"),
    "interactor": ({"interactor": "tools/t.py", "protocol": "kattis"}, KATTIS_JUDGE % 43, "WA"),
    "interactor-throws": ({"interactor": "tools/t.py"}, f"raise KeyError('{MARKER}')", "JE"),
    "testlib-fails": ({"checker": "tools/t.py"},
                      f"import sys\nprint('{MARKER}', file=sys.stderr)\nsys.exit(3)", "JE"),
    "checker-throws": ({"checker": "tools/t.py"},
                       f"def check(a, b, c):\n    raise KeyError('{MARKER}')", "JE"),
    "checker-unbuilt": ({"checker": "tools/t.py"}, f"def check(a, b, c): {MARKER} (", "JE"),
    "reference-throws": ({"reference": "tools/t.py"}, f"raise KeyError('{MARKER}')", "JE"),
    "reference-unbuilt": ({"reference": "tools/t.py"}, f"print({MARKER} (", "JE"),
    "reference-logs": ({"reference": "tools/t.py"},
                       f"import sys\nprint('{MARKER}', file=sys.stderr)\nprint(2)", "WA"),
}


@pytest.mark.needs("python")
def test_the_reference_and_the_judges_messages_stay_with_the_teacher(suite):
    for problem, (keys, tool, _) in JUDGES.items():
        cases = [{"input": "1\n"}, hidden_case("", input=f"{MARKER}input\n")]
        suite.problem(cases, {"tools/t.py": tool}, id=problem, **keys)
        suite.write(f"class/ana/{problem}.py", "print(1)\n")
    results = grade_and_search(suite)
    assert {run["problem"]: run["verdict"] for run in results["runs"]} == {
        problem: verdict for problem, (_, _, verdict) in JUDGES.items()}
    assert f"{MARKER}message" in (suite.root / "out/index.html").read_text()


@pytest.mark.needs("python")
def test_a_doubt_about_a_hidden_case_does_not_show_it(suite):
    suite.problem([hidden_case("", input=f"{MARKER}input\n")], {}, several_answers=True)
    suite.write("class/ana.py", "print(input())\n")
    assert grade_and_search(suite)["runs"][0]["unsure"]


@pytest.mark.needs("python")
@pytest.mark.parametrize("name, content", [
    (f"hidden/{MARKER}.json", f'[{{"input": "{MARKER}", "expected": {MARKER}}}]'),
    (f"hidden/{MARKER}.in", f"{MARKER} has no answer"),
    ("more.json", f'[{{"input": "1", "expected": "1", "{MARKER}": 1, "expeted": 1}}]'),
])
def test_a_case_that_does_not_load_is_not_quoted(suite, name, content):
    for problem in "p", "q":
        suite.problem([("1\n", "1\n")], {}, id=problem)
        suite.write(f"class/ana/{problem}.py", "print(1)\n")
    suite.write(f"testcases/p/{name}", content)
    assert MARKER in grade_and_search(suite)["errors"][0]["message"]
    search_gradescope(suite, "p", "class/ana/p.py")
