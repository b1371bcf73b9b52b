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


@pytest.mark.parametrize("signature, expected, answer, message", [
    ("solution(x: int) -> int[]", [1], "None", "must be an array (int[]), but it is null"),
    ("solution(x: int) -> string", "ab", "['a', 'b']", "must be a string, but it is an array"),
    ("solution(x: int) -> int[]", [1], "[2, 'a']", "the answer[1] must be an int"),
    ("f(x: int) -> int", 1, "2.5", "must be an int"),
    ("f(x: int) -> int[]", [1], "[2, None, 3]", "the answer[1] must be an int"),
    ("f(x: int) -> int[]", [1], "[2] * 600_000 + ['a']", "the answer[600000] must be an int"),
])
def test_an_answer_that_the_signature_rules_out_is_wrong(suite, signature, expected, answer,
                                                         message):
    suite.problem([([1], expected)], {"a.py": f"def f(x):\n    return {answer}\n"},
                  signature=signature, several_answers=True)
    assert message in suite.run().exits(1).expect("WA").cases[0]["message"]


@pytest.mark.parametrize("signature, expected, answer", [
    ("solution(x: int) -> int", 1, "2.5"),
    ("solution(x: int) -> int[]", [1, 2], "[2, None, 1]"),
    ("f(x: int) -> TreeNode", [1], "None"),
    ("f(x: int) -> any", [1], "None"),
])
def test_an_answer_that_may_have_the_type_is_unsure(suite, signature, expected, answer):
    suite.problem([([1], expected)], {"a.py": f"def f(x):\n    return {answer}\n"},
                  signature=signature, several_answers=True)
    suite.run().exits(4)


def test_a_later_call_of_the_wrong_type_is_wrong(suite):
    calls = [["Counter", "pick", "name"], [[], [2], []]]
    suite.problem([(calls, [None, 2, "a"])], {"a.py": COUNTER + "    def name(self): pass\n"},
                  signature=["Counter()", "pick(x: int) -> int", "name() -> string"],
                  several_answers=True)
    assert "call 3, name(): the answer must" in suite.run().expect("WA").cases[0]["message"]
