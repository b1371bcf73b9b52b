"""`judge try`: one solver on one typed input; and the prints that `judge run -v` shows."""
import json

import pytest

from harness import by_language

pytestmark = pytest.mark.needs("python")

SCALE = """
    class Solution:
        def scale(self, nums: List[int], k: int) -> int:
            print("looking")
            return sum(nums) * k
    """
DOUBLE = {"a.py": "def f(n): return 2 * n", "off.py": "def f(n): return 2 * n + (n > 5)"}
SETTINGS = {"signature": "f(n: int) -> int", "constraints": ["1 <= n <= 100"]}


def attempt(suite, *arguments, **options):
    return suite.judge("try", "--format", "json", *arguments, **options)


def saved_cases(suite):
    files = sorted((suite.root / "testcases/p").glob("try-*.json"))
    return [case for file in files for case in json.loads(file.read_text())["cases"]]


def test_it_shows_the_answer_the_prints_the_time_and_the_memory(suite):
    suite.write("a.py", SCALE)
    result = suite.judge("try", "a.py", "nums=[100,23]", "k=2").exits(0)
    result.says("RAN ", "answer    246", "printed   looking", " ms ", " MB", "Solution.scale")
    assert [path.name for path in suite.root.iterdir()] == ["a.py"]


def test_a_program_reads_standard_input(suite):
    suite.write("a.py", "import sys\nprint('note', file=sys.stderr)\nprint(int(input()) * 111)")
    result = attempt(suite, "a.py", input=b"7\n").exits(0).json
    assert (result["actual"], result["log"], result["verdict"]) == ("777\n", "note\n", None)
    suite.judge("try", "a.py", "7").exits(2).says("standard input")


def test_the_reference_checks_the_answer_and_gives_the_saved_one(suite):
    suite.problem([([1], 2)], DOUBLE, reference="a.py", **SETTINGS)
    suite.judge("try", "p", "problems/p/off.py", "n=3").exits(0).says("PASS", "the reference")
    suite.judge("try", "problems/p/off.py", "n=7", "--save").exits(1).says("14", "15", "saved as")
    assert [(case["input"], case["expected"]) for case in saved_cases(suite)] == [([7], 14)]
    suite.judge("try", "problems/p/a.py", "7", "--save").exits(0).says("already a case")
    suite.judge("try", "problems/p/a.py", "2", "--save").exits(0).says("is the reference")
    assert suite.run().verdicts_by_solver == {"a.py": "AC", "off.py": "WA"}


def test_an_unchecked_answer_is_saved_only_with_a_mark(suite):
    suite.problem([({"n": 1}, 2)], DOUBLE, **SETTINGS)
    suite.judge("try", "problems/p/off.py", "7", "--save").exits(0).says("nothing has checked")
    suite.judge("run", "problems/p/a.py").exits(1).says("the unchecked answer of off.py")
    suite.judge("try", "problems/p/off.py", "7", "--expect", "14", "--save").says("already a case")
    assert [(case["input"], case["expected"]) for case in saved_cases(suite)] == [({"n": 7}, 15)]


def test_the_users_own_answer_is_compared_and_saved(suite):
    suite.problem([([1], 2)], DOUBLE, **SETTINGS)
    suite.judge("try", "problems/p/off.py", "7", "--expect", "14", "--save").exits(1)
    suite.judge("try", "problems/p/off.py", "8", "--against", "a.py", "--save").exits(1)
    suite.judge("try", "problems/p/a.py", "9", "--expect", "x", "--save").exits(2).says("not saved")
    assert sorted(case["expected"] for case in saved_cases(suite)) == [14, 16]


def test_saving_replaces_no_file(suite):
    suite.problem([([1], 2)], DOUBLE, **SETTINGS)
    name = attempt(suite, "problems/p/a.py", "7", "--save").exits(0).json["saved"]
    edited = suite.write(name, [{"input": [8], "expected": 16}]).read_text()
    assert attempt(suite, "problems/p/a.py", "7", "--save").exits(0).json["saved"] != name
    assert (suite.root / name).read_text() == edited


def test_nothing_is_saved_or_blamed_without_grounds(suite):
    solvers = {**DOUBLE, "ref.py": "def f(n): return 2 * n + 0 // (n - 4)"}
    suite.problem([([1], 2)], solvers, reference="ref.py", **SETTINGS)
    suite.judge("try", "problems/p/off.py", "500").exits(4).says("UNSURE", "1 <= n <= 100")
    suite.judge("try", "problems/p/a.py", "500", "--save").exits(2).says("not saved", "not legal")
    suite.judge("try", "problems/p/a.py", "4").exits(4).says("ref.py gave no answer")
    suite.judge("try", "problems/p/a.py", "4", "--save").exits(2).says("not saved", "--expect")
    suite.write("loose.py", DOUBLE["a.py"])
    suite.judge("try", "loose.py", "4", "--save").exits(2).says("belongs to none")
    assert saved_cases(suite) == []


def test_a_stored_case_or_a_checker_checks_the_answer(suite):
    checker = "def check(input, output, expected): return output == 2 * input[0] or 'not double'"
    suite.problem([([7], 14)], DOUBLE)
    suite.judge("try", "problems/p/off.py", "n=7").exits(1).says("the case in testcases/p.json")
    suite.problem([([1], 2)], {"tools/c.py": checker}, checker="tools/c.py")
    suite.judge("try", "problems/p/off.py", "8", "--save").exits(1).says("not double")
    assert "expected" not in saved_cases(suite)[0]


@pytest.mark.parametrize("parameters, words, answer", [
    ("a, b", ["a = [1, 2], b = 'x'"], [[1, 2], "x"]),
    ("a, b", ["a", "=", "[1,", "2],", "b", "=", "True"], [[1, 2], True]),
    ("a, b", ["b=-1", "a=two words"], ["two words", -1]),
    ("a, b", ["-5", "[a,b]"], [-5, ["a", "b"]]),
    ("a: str, b: List[List[str]]", ["a=123", "b=[[1,0]]"], ["123", [["1", "0"]]]),
    ("a: str, b: str", ["(() ", ""], ["(() ", ""]),
    ("a: str, b: int", ["a", "=", "()[],", "b", "=", "2"], ["()[]", 2]),
])
def test_arguments_are_read_as_statements_and_shells_leave_them(suite, parameters, words, answer):
    suite.write("a.py", f"def f({parameters}): return [a, b]")
    assert attempt(suite, "a.py", *words).exits(0).json["actual"] == answer


def test_arguments_may_be_piped_in(suite):
    suite.write("a.py", SCALE)
    assert attempt(suite, "a.py", input=b"[1,2]\r\n3\r\n").exits(0).json["actual"] == 9


@pytest.mark.parametrize("words, reason", [
    ([], "nums=VALUE k=VALUE"),
    (["nums=[1,2", "k=3"], "cannot read [1,2"),
    (["nums=[1]", "3"], "name all of them"),
    (["k=1", "k=2"], "k is given twice"),
    (["k=1", "numz=[2]"], '"numz" is not a parameter'),
    (["[1]", "2", "3"], "it takes 2 arguments, not 3"),
])
def test_bad_arguments_are_no_verdict(suite, words, reason):
    suite.write("a.py", SCALE)
    suite.judge("try", "a.py", *words).exits(2).says(reason)


def test_a_design_class_takes_its_calls(suite):
    suite.write("a.py", """
        class Words:
            def add(self, word: str) -> int:
                return len(word)
        """)
    for words in ['["Words","add"]', '[[],["abc"]]'], ['[["Words","add"],[[],["abc"]]]']:
        assert attempt(suite, "a.py", *words).exits(0).json["actual"] == [None, 3]


ANCESTOR = """
    def lowestCommonAncestor(root, p, q):
        while (root.val - p.val) * (root.val - q.val) > 0:
            root = root.left if p.val < root.val else root.right
        return root
    """
CODEC = "def encode(words): return ' '.join(words)\ndef decode(text): return text.split()"


@pytest.mark.parametrize("source, line, answer", [
    ("def f(a, b): return a - b", "x = 5, y = 2", 3),
    ("def hasCycle(head): return head.next.next is head", "head = [1,2], pos = 0", True),
    ("def detectCycle(head): return head.next", "head = [7,8], pos = 1", 1),
    ("def getIntersectionNode(a, b): return b",
     "intersectVal = 8, listA = [7,8], listB = [8], skipA = 1, skipB = 0", 1),
    (ANCESTOR, "root = [5,2,8,1,3], p = 1, q = 3", 2),
    ("def hasCycle(head): return head.next is head", "pos = 0, head = [1]", True),
    ("def deleteNode(n): n.val, n.next = n.next.val, None", "head = [4,5,1], node = 5", [4, 1]),
    (CODEC, 'strs = ["a", "b"]', ["a", "b"]),
])
def test_a_pasted_input_needs_no_problem_to_explain_it(suite, source, line, answer):
    suite.write("a.py", source)
    assert attempt(suite, "a.py", line).exits(0).json["actual"] == answer


def test_a_round_trip_must_give_its_input_back(suite):
    suite.write("a.py", CODEC)
    suite.judge("try", "a.py", 'strs = ["a b"]').exits(1).says("must come back")


def test_a_whole_example_may_be_piped_in(suite):
    suite.write("a.py", SCALE)
    example = b"Input: nums = [1,2], k = 3\nOutput: 9\n"
    assert attempt(suite, "a.py", input=example).exits(0).json["actual"] == 9


def test_other_names_are_taken_in_order_and_noted(suite):
    suite.write("a.py", "def f(a, b): return a - b")
    suite.judge("try", "a.py", "y = 5, x = 2").exits(0).says("in the order that they were typed")


def test_a_shallow_copy_is_not_shown_as_a_deep_one(suite):
    suite.write("a.py", "def copyRandomList(head): return head")
    suite.judge("try", "a.py", "head = [[7,null],[13,0]]").exits(1).says("RandomListNode")


def test_a_crash_shows_its_trace_and_the_prints(suite):
    suite.write("a.py", "def f(n):\n    print('so far')\n    return 1 // n")
    suite.judge("try", "a.py", "0").exits(1).says("ZeroDivisionError", "so far", "a.py:3")
    suite.write("a.py", "def f(n)\n    return n")
    suite.judge("try", "a.py", "0").exits(1).says("SyntaxError")


@pytest.mark.needs("c")
def test_an_array_without_its_length_is_not_shown_as_empty(suite):
    suite.write("a.c", "int* f(int n) { static int pair[2] = {1, 2}; return pair; }")
    result = attempt(suite, "a.c", "1").exits(4).json
    assert result["unsure"] and "actual" not in result


@pytest.mark.parametrize("name, source", by_language({
    "c": ("a.c", 'int f(char* s, int k) { printf("hi\\n"); return strlen(s) * k; }'),
    "javascript": ("a.js", '/** @param {string} s */\n'
                           'function f(s, k) { console.log("hi"); return s.length * k; }'),
    "java": ("a.java", 'class Solution { public int f(String s, int k) {'
                       'System.out.println("hi"); return s.length() * k; } }'),
}))
def test_other_runtimes_give_their_prints(suite, name, source):
    suite.write(name, source)
    result = attempt(suite, name, "s=123", "k=2").exits(0).json
    assert (result["actual"], result["log"]) == (6, "hi\n")


def test_its_words_complete(suite):
    suite.problem([([1], 2)], DOUBLE).write("draft.py", "")
    assert suite.completions("try", "p", "dr") == ["draft.py"]
    assert suite.completions("try", "p", "draft.py", "dr") == []


def test_run_v_shows_what_a_passing_case_printed_but_not_to_a_student(suite):
    cases = [{"input": [11], "expected": 11}, {"input": [77], "expected": 77, "hidden": True}]
    suite.problem(cases, {"a.py": "def f(n):\n    print(f'saw {n}\\x1b')\n    return n"})
    suite.judge("run", "-v", "--report", "all.json").exits(0).says("| saw 11\\x1b", "| saw 77")
    suite.judge("report", "all.json", "-v").says("| saw 11")
    assert "saw" not in suite.run().text
    assert "saw 77" not in suite.judge("run", "-v", "--format", "gradescope").text
    assert "saw 77" not in suite.judge("report", "all.json", "-v", "--format", "gradescope").text
