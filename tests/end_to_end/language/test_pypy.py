"""PyPy as the Python. The driver has a JSON encoder of its own there."""
import pytest

from harness import AMPLE_MS, messages

pytestmark = pytest.mark.needs("pypy")

PYPY = {"PYTHON": "pypy3"}


def run(suite, cases, source, **settings):
    suite.problem(cases, {"a.py": source}, time_limit_ms=AMPLE_MS, **settings)
    return suite.run(env=PYPY)


def test_any_json_value_comes_back_unchanged(suite):
    value = {"a": [None, True, -2.5, 10**30, "\u00e9\n\"\U0001f600", [], {}]}
    result = run(suite, [([value], value)], "def f(x): return x", signature="f(x: any) -> any")
    assert "PyPy" in result.passes().run["toolchain"]


def test_answers_are_written_as_under_cpython(suite):
    source = """
        class Liar(list):
            def __iter__(self): return iter([9])
        def f(x):
            loop = []
            loop.append(loop)
            return [(Liar([1]), deque([2])), {1: Fraction(1, 2)}, loop, {(): 1}][x]
        """
    cases = [([0], [[1], [2]]), ([1], {"1": 0.5}), ([2], []), ([3], {})]
    result = run(suite, cases, source).expect("AC", "AC", "WA", "WA")
    assert "holds itself" in messages(result)[2] and "not tuple" in messages(result)[3]


def test_a_long_list_is_reversed_by_recursion_and_a_cycle_is_found(suite):
    source = """
        def f(head: ListNode, done=None) -> ListNode:
            if not head:
                return done
            rest, head.next = head.next, head if head.val < 0 else done
            return f(rest, head)
        """
    values = list(range(30_000))
    cases = [([values], values[::-1]), ([[-1]], [-1])]
    run(suite, cases, source, signature="f(head: ListNode) -> ListNode").expect("AC", "WA").says(
        "cycle")


def test_a_program_has_its_files_flushed_and_its_limits(suite):
    source = """
        out, x, rows = open(1, "w"), int(input()), []
        while x < 0:
            rows.append([0] * 100_000)
        out.write(str(2 // x))
        """
    run(suite, [("1", "2"), ("0", ""), ("-1", "")], source, memory_limit_mb=128).expect(
        "AC", "RE", "MLE").says("a.py:5")
