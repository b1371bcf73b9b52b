"""Inputs and answers of several megabytes get the verdicts that short ones do."""
import hashlib

import pytest
from harness import messages

pytestmark = pytest.mark.needs("python")

LINES = 300_000
TEXT = "1234 678\n" * LINES
ECHO = {"echo.py": "import sys\nsys.stdout.write(sys.stdin.read())"}
ITEMS = [123456789] * LINES
SAME = {"same.py": "def same(items): return items"}


def id_of(*parts):
    framed = [len(part).to_bytes(8, "little") + part.encode() for part in parts]
    return hashlib.sha256(b"".join(framed)).hexdigest()[:16]


def test_a_long_text_is_the_same_case_however_it_is_saved(suite):
    suite.problem([(TEXT, TEXT)], ECHO)
    for name, saved in [("plain", TEXT), ("windows", "\ufeff" + TEXT.replace("\n", "\r\n"))]:
        suite.write(f"testcases/p/{name}.in", saved.encode())
        suite.write(f"testcases/p/{name}.ans", saved.encode())
    cases = suite.run().expect("AC", "AC", "AC").cases
    assert {case["id"] for case in cases} == {id_of(TEXT, TEXT)}


def test_a_long_wrong_text_is_shown_where_it_differs(suite):
    suite.problem([(f"{TEXT}x 1\n{TEXT}", f"{TEXT}x 2\n{TEXT}")], ECHO)
    (case,) = suite.run().expect("WA").cases
    assert case["message"] == f'line {LINES + 1}, column 3: expected "2", got "1"'
    assert "678\nx 2\n1234" in case["expected"]
    assert "678\nx 1\n1234" in case["actual"]
    assert case["input"].startswith("1234 678\n") and case["input"].endswith("…")


def test_a_text_that_is_kept_in_mapped_files_leaves_none_behind(suite):
    text = 4 * TEXT
    suite.problem([(text, text), (f"{text}1", f"{text}2")], ECHO)
    folder = suite.write("temporary/kept", "").parent
    suite.run(env={"TMPDIR": str(folder)}).expect("AC", "WA")
    assert [path.name for path in folder.iterdir()] == ["kept"]


def test_a_crash_shows_the_start_of_a_long_answer(suite):
    suite.problem([("", TEXT)], {"crash.py": "print(1 // 0)"})
    (case,) = suite.run().expect("RE").cases
    assert case["expected"].startswith("1234 678\n") and case["expected"].endswith("…")


def test_long_lines_may_come_in_any_order(suite):
    suite.problem([(f"a\n{TEXT}", f"{TEXT}a\n"), (f"b\n{TEXT}", f"{TEXT}a\n")], ECHO, order="any")
    suite.run().expect("AC", "WA")


@pytest.mark.parametrize("checker", [
    "import sys\nsys.exit(len({open(path).read() for path in sys.argv[1:]}) != 1)",
    "def check(input, output, expected): return input == output == expected",
])
def test_a_checker_gets_long_texts_whole(suite, checker):
    cases = [(TEXT, TEXT), (TEXT, TEXT + "x")]
    suite.problem(cases, {**ECHO, "tools/check.py": checker}, checker="tools/check.py")
    assert suite.run().expect("AC", "WA").cases[1]["actual"].startswith("1234 678\n")


def test_a_long_array_is_compared_by_value(suite):
    cases = [([ITEMS], ITEMS), ([ITEMS + [1]], ITEMS + [2]), ([ITEMS + [1]], ITEMS)]
    suite.problem(cases, {**SAME, "program.py": "import json\nprint(json.loads(input()))"})
    for run in suite.run().expect("AC", "WA", "WA").runs:
        assert [case["message"] for case in run["cases"][1:]] == [
            f"at [{LINES}]: expected 2, got 1",
            f"expected {LINES} elements, got {LINES + 1}",
        ]


def test_a_long_array_may_come_in_any_order(suite):
    suite.problem([([[1] + ITEMS], ITEMS + [1]), ([[2] + ITEMS], ITEMS + [1])], SAME, order="any")
    suite.run().expect("AC", "WA")


def test_a_long_answer_may_be_left_in_an_argument(suite):
    solvers = {"sort.py": "def sort(items): items.sort()"}
    suite.problem([([ITEMS + [1]], [1] + ITEMS)], solvers, signature="sort(items: int[])")
    suite.run().expect("AC")


def test_a_checker_gets_a_long_value_on_one_line(suite):
    checker = "def check(input, output, expected): return output == expected"
    suite.problem([], {**SAME, "tools/check.py": checker}, checker="tools/check.py")
    spread = "[" + "123456789,\n" * LINES + "1]"
    suite.write("testcases/p.json", f'{{"input": [{spread}], "expected": {spread}}}'.encode())
    suite.run().expect("AC")


def test_a_long_output_that_is_no_json_says_so(suite):
    suite.problem([([1], ITEMS)], {"program.py": f"print('[' + '123456789 ' * {LINES} + ']')"})
    assert "not one JSON value" in messages(suite.run().expect("WA"))[0]


def test_a_long_design_case_names_the_call_that_went_wrong(suite):
    relay = "class Relay:\n    def give(self, value): return value"
    calls = [["Relay"] + ["give"] * (LINES + 1), [[]] + [[item] for item in ITEMS] + [[1]]]
    suite.problem([(calls, [None, *ITEMS, 1]), (calls, [None, *ITEMS, 2])], {"relay.py": relay},
                  time_limit_ms=20_000)
    result = suite.run().expect("AC", "WA")
    assert result.cases[1]["message"] == f"call {LINES + 2}, give(1): expected 2, got 1"


def test_a_fault_in_a_long_file_has_its_place(suite):
    suite.problem([([ITEMS], ITEMS)], SAME)
    commented = "// saved by an old Mac\r[" + '{"input": [1], "expected": 1},\r' * LINES + "{]"
    suite.write("testcases/p/more.json", commented.encode("utf-16"))
    assert f"more.json:{LINES + 2}:2" in suite.judge("run").exits(2).text
