"""From a statement to a verdict, through `judge import`."""
import json

PASTE = """12. Drop the Last
Remove the last node of a linked list, and return its head.

Example 1:

Input: head = [1,\u200b2]
Output: [1]
Example 2:

Input:\u00a0head = [7]
Output: []

Constraints:

The number of nodes in the list is in the range [1, 105].
Every value is a favourite of someone.
"""
SOLVER = """def drop(first):
    if first.next:
        first.next = drop(first.next)
        return first
"""


def settings(suite):
    return json.loads((suite.root / "problems/p/problem.json").read_text())


def test_a_paste_becomes_a_sound_problem(suite):
    suite.write("s.txt", PASTE)
    suite.judge("import", "s.txt", "--id", "p").exits(0).says("105 as 10^5")
    suite.write("problems/p/a.py", SOLVER)
    suite.run().expect("AC", "AC")
    suite.judge("check").exits(0)


def test_a_solver_gives_the_name_and_the_order_of_arguments(suite):
    suite.write("s.txt", "Input: k = 2, a = [3]\nOutput: 6\n")
    suite.write("a.py", "def scale(a: list[int], k: int) -> int:\n    return a[0] * k\n")
    suite.judge("import", "s.txt", "--id", "p", "--solver", "a.py").exits(0)
    assert settings(suite)["signature"] == "scale(a: int[], k: int) -> int"
    suite.run().expect("AC")


def test_a_statement_with_only_prose_answers_is_refused(suite):
    suite.write("s.txt", "Input: n = 2\nOutput: the second door\n")
    suite.judge("import", "s.txt", "--id", "p").exits(2).says("the second door")
    assert not (suite.root / "problems/p").exists()


def test_a_web_address_is_explained(suite):
    suite.judge("import", "https://judge.invalid/p/1").exits(2).says("offline", "judge import -")


def test_a_source_inside_the_problem_is_not_written_over(suite):
    text = "Double it.\nInput: n = 2\nOutput: 4\n"
    suite.write("problems/p/statement.md", text)
    suite.judge("import", "problems/p/statement.md", "--id", "p").exits(2).says("already exists")
    assert (suite.root / "problems/p/statement.md").read_text() == text


def test_another_answer_is_unsure_where_the_statement_allows_several(suite):
    suite.write("s.txt", "Return any divisor of n.\nInput: n = 6\nOutput: 2\n")
    suite.judge("import", "s.txt", "--id", "p").exits(0).says("several_answers")
    suite.write("problems/p/a.py", "def f(n):\n    return n\n")
    suite.judge("run").exits(4).says("UNSURE", "checker")


def test_a_shape_that_is_not_supported_never_passes(suite):
    suite.write("s.txt", "Return a deep copy of the rows.\nInput: rows = [[1]]\nOutput: [[1]]\n")
    suite.judge("import", "s.txt", "--id", "p").exits(0).says("does not support a deep copy")
    suite.write("problems/p/a.py", "def f(rows):\n    return rows\n")
    suite.judge("run").exits(4).says("UNSURE", "a deep copy")


def test_a_cycle_with_answers_in_prose_is_judged_by_its_node(suite):
    suite.write(
        "s.txt",
        "Return the node where the cycle starts. pos is not passed.\n"
        "Example 1:\nInput: head = [4,4,4], pos = 1\nOutput: tail connects to node index 1\n"
        "Example 2:\nInput: head = [4], pos = -1\nOutput: no cycle\n",
    )
    suite.write(
        "a.py",
        "def start(head):\n    seen = set()\n    while head and head not in seen:\n"
        "        seen.add(head)\n        head = head.next\n    return head\n",
    )
    suite.judge("import", "s.txt", "--id", "p", "--solver", "a.py").exits(0)
    assert settings(suite)["signature"].startswith("start(head: ListNode, pos: cycle of head)")
    suite.run().expect("AC", "AC")
    suite.write("problems/p/a.py", "def start(head):\n    return head.next and head\n")
    suite.run().expect("WA", "AC")
