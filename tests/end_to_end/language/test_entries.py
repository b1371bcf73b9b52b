"""Which function of a solver is called, and how its answer is taken."""
import pytest

from harness import by_language

pytestmark = pytest.mark.needs("python")

ONE = [([1], 1)]


def method(name, body="return x"):
    return f"    def {name}(self, x):\n        {body}\n"


def function(name, body="return x", parameters="x"):
    return f"def {name}({parameters}):\n    {body}\n"


def test_the_first_rule_that_applies_chooses(suite):
    script = "print(input())\n"
    solvers = {
        "spelled.py": function("solution", "return 0") + function("same_value"),
        "solution.py": function("other", "return 0") + function("solution") + "print(5)\n",
        "method.py": "class Solution:\n" + method("top", "return self.aid(x)") + method("aid"),
        "script.py": function("unused", "return 0") + script,
        "top.py": function("aid") + function("top", "return aid(x)"),
        "fits.py": function("pair", "return 0", "a, b") + function("single"),
        "optional.py": function("walk", "return x + depth", "x, depth=0"),
        "versions.py": function("best", "return aid(x)") + function("aid", "return best(x) + 1")
        + function("best"),
        "ring.py": function("up", "return down(x, 0)")
        + function("down", "return x or up(y)", "x, y"),
    }
    result = suite.problem(ONE, solvers, signature="sameValue(x: int) -> int").run().passes()
    assert {name: result.run_of(name)["entry"] for name in solvers} == {
        "spelled.py": "function same_value (line 3)",
        "solution.py": "function solution (line 3)",
        "method.py": "method Solution.top (line 2)",
        "script.py": "program",
        "top.py": "function top (line 3)",
        "fits.py": "function single (line 3)",
        "optional.py": "function walk (line 1)",
        "versions.py": "function best (line 5)",
        "ring.py": "function up (line 1)",
    }


@pytest.mark.needs("javascript")
@pytest.mark.parametrize("name, settings", [
    ("same", {"signature": "same(x: int) -> int"}),
    ("solution", {}),
])
def test_a_variable_may_hold_the_function(suite, name, settings):
    solvers = {
        "wrapped.py": f"{name} = cache(lambda x: x)\n",
        "chosen.py": "class Solution:\n" + method("old", "return 0") + method("new")
        + f"    {name} = new\n",
        "wrapped.js": f"const wrap = (f) => f;\nconst {name} = wrap((x) => x);\n",
        "script.py": f"{name} = int(input())\nprint({name})\n",
        "instance.py": "class Kit:\n" + method("run") + f"{name} = Kit()\n",
    }
    result = suite.problem(ONE, solvers, **settings).run().passes()
    assert {file: result.run_of(file)["entry"] for file in solvers} == {
        "wrapped.py": f"function {name} (line 1)",
        "chosen.py": f"method Solution.{name} (line 6)",
        "wrapped.js": f"function {name} (line 2)",
        "script.py": "program",
        "instance.py": "method Kit.run (line 2)",
    }


def test_the_mode_overrides_the_guess(suite):
    source = function("wrong", "return 0") + "if __name__ == '__main__':\n    print(input())\n"
    suite.problem(ONE, {"a.py": source})
    suite.run().expect("AC")
    suite.run("--mode", "function").expect("WA")


@pytest.mark.parametrize("source, parts", [
    (function("f", parameters="x, y"), ["f(x: int) -> int", "def f(x, y)", "2 arguments, not 1"]),
    (function("g", parameters="x, y"), ["no function fits", "def g(x, y)"]),
    ("class Solution:\n    def f(x): return x\n", ["def f(x)", "first parameter must be self"]),
    ("LIMIT = 5\n", ["no function to call"]),
    ("\nde f(x): return x\n", ["a.py", "2", "SyntaxError"]),
    (function("f", parameters="x: 'Node'"), ["no use for the type", "Node"]),
])
def test_a_solver_that_cannot_be_called_says_why(suite, source, parts):
    suite.problem(ONE, {"a.py": source}, signature="f(x: int) -> int")
    run = suite.run().exits(1).expect("SK").run
    assert run["verdict"] == "CE"
    for part in parts:
        assert part in run["message"]


def test_a_nested_class_is_no_hidden_api(suite):
    suite.problem(ONE, {"a.py": """
        # class Node is for the trie.
        class Solution:
            class Node:
                pass
            def f(self, x):
                return self.walk(None)
            def walk(self, node: "Node"):
                return node.child"""}).run().expect("RE")


def test_a_misspelt_variable_is_no_hidden_api(suite):
    suite.problem(ONE, {"a.py": function("f", "return guess")}).run().expect("RE")


def test_with_no_signature_keys_go_by_name_or_else_in_order(suite):
    cases = [({"b": 1, "a": 5}, 4), ({"first": 5, "second": 1}, 4), ([5, 1], 4)]
    suite.problem(cases, {"a.py": function("less", "return a - b", "a, b")}).run().passes()


@pytest.mark.needs("javascript")
def test_untyped_solvers_show_their_shapes_without_a_signature(suite):
    suite.problem([([[1, 2]], [2]), ([[7]], [])], {
        "used.py": function("rest", "return head.next", "head"),
        "used.js": "const rest = (list) => list.next;",
        "in_place.js": "/** @return {void} */\nfunction rest(nums) { nums.shift(); }",
    }).run().passes()
    suite.write("n_ary.js", "/** @param {_Node} top */\nconst rest = (top) => top.children;")
    assert suite.run("p", "n_ary.js").says("not supported").exits(4)


@pytest.mark.needs("javascript")
@pytest.mark.parametrize("trees", [[[1, 2], [3, 4]], [{"left": {"val": 2}}, {"left": {"val": 4}}]])
def test_a_helper_may_show_that_roots_are_trees_if_the_cases_agree(suite, trees):
    source = """
        const pick = ({left}) => left.val;
        const f = (rootA, rootB) => pick(rootA) + pick(rootB);"""
    suite.problem([(trees, 6)], {"a.js": source}).run().passes()


@pytest.mark.needs("javascript")
def test_a_signature_outranks_a_stale_comment(suite):
    source = "/** @param {ListNode} head\n@return {void} in-place */\nconst f = (a) => a.length;"
    suite.problem([([[4, 5]], 2)], {"a.js": source}, signature="f(a: int[]) -> int").run().passes()


def test_an_array_may_be_the_only_argument(suite):
    cases = [([1, 2, 3], 6), ([[1, 2]], 3), ([], 0), ([4], 4)]
    suite.problem(cases, {"a.py": function("total", "return sum(x)", "x: List[int]")})
    suite.run().passes()


def test_declaring_a_double_wins_no_tolerance(suite):
    source = "def f(x: int) -> float:\n    return x + 0.5\n"
    suite.problem([([1000000], 1000000)], {"a.py": source}).run().expect("WA")


def test_an_answer_left_in_a_prefix(suite):
    cases = [([[7, 8], 1], [7]), ([[7, 8], 0], []), ([[7, 8], 3], [7, 8]), ([[7], -1], [])]
    suite.problem(cases, {"a.py": function("keep", "return k", "nums, k")}, answer="nums[:return]")
    _, _, beyond, negative = suite.run().expect("AC", "AC", "WA", "WA").cases
    assert beyond["message"] == "it returned 3, but nums has only 2 elements"
    assert "returned the number -1" in negative["message"]


SHELF = """
    class Shelf:
        def __init__(self, size):
            self.items = [size]
        def add(self, item):
            self.items.append(6 // item)
        def all(self):
            return self.items
    """


@pytest.mark.parametrize("settings", [
    {},
    {"signature": ["Shelf(size: int)", "add(item: int)", "all() -> int[]"]},
], ids=["implied", "declared"])
def test_a_failing_design_case_names_the_call(suite, settings):
    names = ["Shelf", "add", "all"]
    cases = [
        ([names, [[1], [2], []]], [None, None, [3, 1]]),
        ([names, [[1], [2], []]], [None, None, [3, 2]]),
        ([names, [[1], [0], []]], [None, None, [1]]),
    ]
    suite.problem(cases, {"a.py": SHELF}, order="any", **settings)
    _, wrong, crashed = suite.run().expect("AC", "WA", "RE").cases
    assert wrong["message"].startswith("call 3, all(): ")
    assert crashed["message"].startswith("call 2, add(0): ZeroDivisionError")


def test_a_small_wrong_tree_is_drawn(suite):
    cases = [([[1, 2, 3, None, 4]], [1, None, 20, None, None])]
    suite.problem(cases, {"a.py": function("f")}, signature="f(root: TreeNode) -> TreeNode")
    (case,) = suite.run().expect("WA").cases
    drawn = "  ┌───1─┐\n  2─┐   3\n    4"
    assert case["detail"] == f"root:\n{drawn}\nexpected:\n  1─┐\n    20\ngot:\n{drawn}"


def test_a_long_value_is_cut_around_the_difference(suite):
    expected = list(range(5000))
    expected[3000] = -7
    suite.problem([([5000], expected)], {"a.py": function("f", "return list(range(x))")})
    (case,) = suite.run().expect("WA").cases
    assert "2999,-7,3001" in case["expected"]
    assert "2999,3000,3001" in case["actual"]
    assert len(case["expected"].encode()) <= 2000


def test_a_forged_reply_cannot_pass(suite):
    source = """
        import os
        def f(reply):
            os.write(3, reply.encode())
            os._exit(0)
        """
    replies = ["", "=", "=1", "=[\n", "=1\n=1\n", "#oops\n", "done 0 0 0\n", "=2\n"]
    suite.problem([([reply], 1) for reply in replies], {"a.py": source})
    suite.run().expect("RE", "RE", "RE", "WA", "RE", "RE", "RE", "WA")


def test_results_do_not_depend_on_the_workers(suite):
    source = "import time\ndef f(x):\n    time.sleep(0.01)\n    return x % 7\n"
    suite.problem([([x], x) for x in range(40)], {"a.py": source})
    suite.run("-j", 4).expect(*["AC"] * 7, *["WA"] * 33)


def test_fail_fast_skips_the_rest(suite):
    suite.problem([([1], 1), ([2], 0), ([3], 3)], {"a.py": function("f"), "b.py": function("f")})
    result = suite.run("--fail-fast", "-j", 1).exits(1)
    assert result.verdicts == ["AC", "WA", "SK"]


GENERIC = {
    "cpp": [{"a.cpp": "template <class T> T first(vector<T> &a) { return a[0]; }",
             "b.cpp": "class Solution { public: int first(auto a) { return a[0]; } };"}],
    "rust": [{"a.rs": "fn first<T: Copy>(a: Vec<T>) -> T { a[0] }"}],
    "go": [{"a.go": "func first[T any](a []T) T { return a[0] }"}],
}


@pytest.mark.parametrize("solvers", by_language(GENERIC))
def test_a_generic_entry_is_named_as_the_cause(suite, solvers):
    for run in suite.problem([([[7, 2]], 7)], solvers).run().exits(1).runs:
        assert run["message"].startswith("first (line 1) is generic"), run
