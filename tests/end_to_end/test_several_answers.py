"""Without a checker, another answer to a problem with several right ones is not called wrong."""
import pytest

pytestmark = pytest.mark.needs("python")

COUNTER = """
    class Counter:
        def pick(self, x):
            return 1
    """
LONG = "1\n" * 1_100_000


@pytest.mark.parametrize("cases, source", [
    ([([1], 1), ([2], 2)], "def f(x):\n    return 1\n"),
    ([("1\n", "1\n"), ("2\n", "2\n")], "print(1)\n"),
    ([([["Counter", "pick"], [[], [x]]], [None, x]) for x in (1, 2)], COUNTER),
    ([("1\n", LONG), ("2\n", LONG + "2\n")], "print('1\\n' * 1_100_000)\n"),
], ids=["function", "program", "design", "long"])
def test_another_answer_is_unsure(suite, cases, source):
    suite.problem(cases, {"a.py": source}, several_answers=True)
    same, other = suite.run().exits(4).cases
    assert (same["verdict"], other["verdict"], other["unsure"]) == ("AC", "SK", True)
    assert "checker" in other["message"]


def test_a_crash_is_still_a_failure(suite):
    suite.problem([([0], 1)], {"a.py": "def f(x):\n    return 1 // x\n"}, several_answers=True)
    suite.run().expect("RE")
