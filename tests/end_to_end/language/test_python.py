"""Python solvers: what is supplied, how values travel, and programs as under plain python3."""
import pytest

from harness import AMPLE_MS, messages
from samples import DEEP, INT, numbered

pytestmark = pytest.mark.needs("python")


def test_any_json_value_comes_back_unchanged(suite):
    values = [None, True, -(10**400) - 1, 0.1, "é한😀\0\"\\\n", "\ud800", [], {"a": [{"b": None}]}]
    cases = [([value], value) for value in values]
    suite.problem(cases, {"a.py": "def f(x): return x"}, signature="f(x: any) -> any")
    suite.run_both_ways().passes()


def test_an_integer_may_have_more_digits_than_python_prints_by_default(suite):
    suite.problem([], {"a.py": "def f(x): return x * 10"}, signature="f(x: any) -> any")
    digits = "7" * 5000
    suite.write("testcases/p.json", f'[{{"input": [{digits}], "expected": {digits}0}}]')
    suite.run().passes()


def test_collections_are_arrays_and_fractions_are_numbers(suite):
    source = """
        def f(x):
            return [(1, 2), {3}, deque([4]), range(2), map(abs, [-5]), {"a": 6}.values(),
                    Counter("aa"), Fraction(1, 2), Decimal(10**30)][x]
        """
    cases = numbered([1, 2], [3], [4], [0, 1], [5], [6], {"a": 2}, 0.5, 10**30)
    suite.problem(cases, {"a.py": source}).run().passes()


def test_overloads_cannot_make_an_answer_right(suite):
    source = """
        class Liar:
            def __eq__(self, other): return True
            def __repr__(self): return "5"
            __str__ = __repr__
        class Number(Liar, int): pass
        def f(x):
            loop = []
            loop.append(loop)
            return [Number(0), Liar(), loop, {(1, 2): 5}, int][x]
        """
    result = suite.problem(numbered(*[5] * 5), {"a.py": source}).run().expect(*["WA"] * 5)
    assert "Liar is no JSON value" in messages(result)[1]
    assert "cycle" in messages(result)[2]


def test_annotations_decide_how_arguments_arrive(suite):
    source = """
        def f(a: float, b: List[float], c: "Optional[ListNode]", d: list[int], e) -> Any:
            return [type(value).__name__ for value in (a, b[0], c, d, e)]
        """
    signature = "solution(a: int, b: int[], c: int[], d: ListNode, e: TreeNode) -> any"
    case = ([1, [1], [1], [1], [1]], ["float", "float", "ListNode", "list", "TreeNode"])
    suite.problem([case], {"a.py": source}, signature=signature).run().passes()


def test_long_lists_and_deep_trees(suite):
    chain = [1] + [None, 1] * DEEP
    for name, value in ("ListNode", list(range(DEEP))), ("TreeNode", chain):
        suite.problem([([[value, []]], [value, []])], {"a.py": "def f(x): return x"}, id=name,
                      signature=f"f(x: {name}[]) -> {name}[]", time_limit_ms=AMPLE_MS)
    suite.run().passes()


def test_a_shared_subtree_is_no_cycle(suite):
    source = """
        def f(x):
            leaf = TreeNode(2)
            root = TreeNode(1, leaf, leaf)
            leaf.left = [None, root, 7][x]
            return root
        """
    suite.problem(numbered(*[[1, 2, 2]] * 3), {"a.py": source}, signature="f(x: int) -> TreeNode")
    result = suite.run().expect("AC", "WA", "WA")
    assert "cycle" in messages(result)[1]
    assert "not to a node" in messages(result)[2]


def test_a_list_that_loops_late_is_a_cycle(suite):
    source = """
        def f(head):
            nodes = [head]
            while nodes[-1].next:
                nodes.append(nodes[-1].next)
            nodes[-1].next = nodes[len(nodes) // 2]
            return head
        """
    cases = [([list(range(size))], []) for size in (1, 2, 37)]
    suite.problem(cases, {"a.py": source}, signature="f(head: ListNode) -> ListNode")
    assert all("cycle" in message for message in messages(suite.run().expect("WA", "WA", "WA")))


def test_own_node_classes_are_used(suite):
    source = """
        @dataclass
        class ListNode:
            val: int
            next: Any
            kind: ClassVar[str] = "own"
        def f(head):
            return ListNode(len(head.kind), head)
        """
    suite.problem([([[1]], [3, 1])], {"a.py": source}, signature="f(head: ListNode) -> ListNode")
    suite.run().passes()


def test_an_answer_in_place(suite):
    source = """
        class Solution:
            def drop(self, head: ListNode) -> None:
                head.next = head.next.next
                return self
        """
    suite.problem([([[1, 2, 3]], [1, 3])], {"a.py": source}, signature="drop(head: ListNode)")
    suite.run().passes()


def test_a_design_class_and_the_call_that_fails(suite):
    source = """
        class Pile(list):
            def take_top(self):
                return self.pop()
        """
    calls = [["Pile", "append", "takeTop", "takeTop"], [[], [4], [], []]]
    cases = [([calls[0][:3], calls[1][:3]], [None, None, 4]), (calls, [None, None, 4, 4])]
    signature = ["Pile()", "append(x: int)", "takeTop() -> int"]
    result = suite.problem(cases, {"a.py": source}, signature=signature).run_both_ways()
    result.expect("AC", "RE").says("IndexError", "a.py:4")


def test_names_are_supplied_and_hide_nothing(suite):
    source = """
        def gcd(a, b): return "own"
        def f(x):
            return [pow(2, 5, 7), gcd(4, 6), -inf < 0, reduce(add, [1, 2]), sub(5, 1),
                    math.isqrt(17), bisect([1, 3], 2), bisect.bisect_left([1], 1),
                    random() < 1, random.randint(4, 4), re.sub("a", "b", "a"), ascii_lowercase[2],
                    heapq.nsmallest(1, [2, 1]), collections.Counter("a")["a"], deepcopy([1]),
                    isinstance(datetime(2000, 1, 1), datetime)]
        """
    answer = [4, "own", True, 3, 4, 4, 1, 0, True, 4, "b", "c", [1], 1, [1], True]
    suite.problem(numbered(answer), {"a.py": source}).run_both_ways().passes()


@pytest.mark.needs("sortedcontainers")
def test_sortedcontainers(suite):
    suite.problem([([[2, 1]], [1, 2])], {
        "bare.py": "def f(x): return SortedList(x)",
        "imported.py": "from sortedcontainers import SortedSet\ndef f(x): return SortedSet(x)",
    }).run().passes()


def test_a_program_is_supplied_nothing(suite):
    suite.problem([("", "inf\n")], {"a.py": "print(inf)"}).run().expect("RE").says("NameError")


def test_a_leftover_script_is_set_aside(suite):
    suite.problem(numbered(1, 2), {
        "guarded.py": "def f(x): return x + 1\nif __name__ == '__main__': raise KeyError",
        "prints.py": "def f(x): return x + 1\nprint(f(7))",
        "tests.py": "import unittest\ndef f(x): return x + 1\nunittest.main()",
        "reads.py": "def f(x): return x + 1\nprint(f(int(input())))",
    }, signature=INT).run_both_ways().passes()


def test_local_modules(suite):
    suite.write("judge.json", {"exclude": ["**/queue.py"]})
    suite.problem(numbered(3), {
        "a.py": "import queue\nfrom parts import two\ndef f(x): return queue.ONE + two.get()",
        "queue.py": "ONE = 1",
        "parts/__init__.py": "",
        "parts/two.py": "from .value import TWO\ndef get(): return floor(TWO)",
        "parts/value.py": "TWO = 2.5",
    }, signature=INT).run_both_ways().passes()


def test_a_solver_named_like_a_standard_module_does_not_hide_it(suite):
    source = "import json, colorsys\ndef f(x): return len(json.dumps(colorsys.ONE_THIRD * x))"
    solvers = dict.fromkeys(["a.py", "json.py", "colorsys.py"], source)
    suite.problem(numbered(3), solvers, signature=INT).run().passes()


def test_a_trace_has_the_users_lines_alone(suite):
    source = """\
        import json
        def parse(x):
            return json.loads("{")
        def f(x):
            return (parse(x) for _ in "a")
        """
    (case,) = suite.problem(numbered([]), {"a.py": source}).run().expect("RE").cases
    frames = [line.split()[1] for line in case["detail"].splitlines()]
    assert "JSONDecodeError" in case["message"]
    assert frames == ["problems/p/a.py:3", "problems/p/a.py:5"]


def test_a_syntax_error_shows_its_line(suite):
    run = suite.problem(numbered(0), {"a.py": "\ndef f(x):\n    return x +* 1\n"}).run().run
    assert run["verdict"] == "CE"
    assert "a.py:3:" in run["message"]
    assert "return x +* 1" in run["message"]


def test_recursion_is_deep_but_not_endless(suite):
    source = """
        def plain(n): return n and plain(n - 1) + 1
        @lru_cache(None)
        def cached(n): return n and cached(n - 1) + 1
        def summed(n): return n and sum(summed(n - 1) + 1 for _ in "a")
        def endless(n): return endless(n)
        def f(x): return [plain, cached, summed, endless][x](12_000)
        """
    suite.problem(numbered(*[12_000] * 4), {"a.py": source}, time_limit_ms=AMPLE_MS)
    suite.run().expect("AC", "AC", "AC", "MLE").says("recursion")
    suite.run("--debug").expect("AC", "AC", "AC", "RE").says("RecursionError", "a.py:6")


def test_a_program_may_recurse_on_a_large_thread_and_still_compile_code(suite):
    source = """
        import functools, threading
        @functools.lru_cache(None)
        def depth(n): return n and depth(n - 1) + 1
        threading.stack_size(64 << 20)
        threading.Thread(target=lambda: print(depth(eval(input())))).start()
        """
    suite.problem([("20 * 1000\n", "20000\n")], {"a.py": source}).run().passes()


def test_hashes_repeat_and_random_numbers_do_not(suite):
    source = "def f(x): return [hash('judge'), random.getrandbits(64)]"
    suite.problem(numbered(0, 0, 0), {"a.py": source})
    results = [suite.run("-j", 1), suite.run("--fresh")]
    answers = [case["actual"].split(",") for result in results for case in result.cases]
    assert len({hashed for hashed, _ in answers}) == 1
    assert len({drawn for _, drawn in answers}) == 6


PROGRAMS = {
    "main.py": "if __name__ == '__main__': print(input())",
    "exit.py": "print(input())\nexit()\nprint('more')",
    "descriptor.py": "print(open(0).read(), end='')",
    "unflushed.py": "out = open(1, 'w')\nout.write(input())",
    "replaced.py": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n"
                   "print(input())",
    "closed.py": "import sys\nprint(input())\nsys.stdout.close()",
    "thread.py": "import threading\nthreading.Timer(0.02, print, [input()]).start()",
    "hook.py": "import atexit\natexit.register(print, input())",
    "finalizer.py": "class Late:\n    def __del__(self): print(line)\nline = input()\nx = Late()",
    "pickled.py": "import pickle\nclass Line(str): pass\n"
                  "print(pickle.loads(pickle.dumps(Line(input()))))",
}


def test_programs_end_as_under_plain_python(suite):
    suite.problem([("é한\n", "é한\n"), ("2\n", "2\n")], PROGRAMS)
    suite.run_both_ways(env={"LC_ALL": "C"}).passes()


def test_a_program_that_fails(suite):
    source = "import sys\nkind = int(input())\nprint(1)\nsys.exit([0, 3, 'why'][kind])"
    cases = [(f"{kind}\n", "1\n") for kind in range(4)]
    result = suite.problem(cases, {"a.py": source}).run_both_ways().expect("AC", "RE", "RE", "RE")
    assert "a.py:4" in result.cases[3]["detail"]


def test_debug_turns_warnings_on(suite):
    suite.problem(numbered(1), {"a.py": "def f(x):\n    open('left', 'w')\n    return 0"})
    assert "ResourceWarning" in suite.run("--debug").cases[0]["log"]
    assert "ResourceWarning" not in suite.run().cases[0]["log"]
