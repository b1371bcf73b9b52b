"""Stress tests with no generator: programs with a format, linked shapes, and rare conditions."""
import json

import pytest

SUMS = {
    "input_format": ["N Q", "a_1 ... a_N", "l_1 r_1", "...", "l_Q r_Q"],
    "constraints": ["1 <= N, Q <= 300", "0 <= a_i <= 10^9", "1 <= l_i <= r_i <= N"],
}
RANGE_SUMS = """
    n, q = map(int, input().split())
    a = list(map(int, input().split()))
    for _ in range(q):
        l, r = map(int, input().split())
        assert 1 <= l <= r <= n == len(a)
        print(sum(a[l - 1:r]))
    """
SAMPLE = [("3 1\n1 2 3\n1 2\n", "3\n")]
STATEMENT = """
    # C - Tallest

    ## Problem Statement

    Each test gives a row of heights. Print the greatest.

    ## Constraints

    - $1 \\leq T \\leq 50$
    - $1 \\leq N \\leq 200$
    - $1 \\leq H_i \\leq 10^9$
    - The sum of $N$ over all test cases is at most $200$.
    - All input values are integers.

    ## Input

    The input has this format:

    ```
    $T$
    $\\mathrm{case}_1$
    $\\vdots$
    $\\mathrm{case}_T$
    ```

    Each case has this format:

    ```
    $N$
    $H_1$ $\\ldots$ $H_N$
    ```

    ## Output

    Print one line for each test.

    ## Sample Input 1

    ```
    1
    2
    3 4
    ```

    ## Sample Output 1

    ```
    4
    ```
    """
TALLEST = "for _ in range(int(input())):\n    input()\n    print(max(map(int, input().split())))\n"


def stress(suite, source, *arguments):
    suite.write("new.py", source)
    return suite.judge("stress", "p", "new.py", "--seed", "1", "--format", "json", *arguments)


def test_a_program_is_stressed_shrunk_and_timed_by_its_format(suite):
    suite.problem(SAMPLE, {"a.py": RANGE_SUMS}, reference="a.py", **SUMS)
    stress(suite, RANGE_SUMS + "\n", "--count", "60").exits(0)
    found = stress(suite, RANGE_SUMS.replace("l - 1:", ":")).exits(1).json["counterexample"]
    assert found["input"] == "2 1\n1 0\n2 2\n"
    suite.judge("bench", "p").exits(0).says("a.length up to 300")


def test_a_format_checks_the_cases_and_is_checked_itself(suite):
    suite.problem([("3 1\n1 2 3\n1 4\n", "6\n")], {"a.py": "print(6)"}, **SUMS)
    suite.judge("check").exits(1).says('r_1 is 4 and N is 3, which breaks "1 <= l_i <= r_i <= N"')
    suite.problem(SAMPLE, {"a.py": RANGE_SUMS}, input_format=["N", "a_1 ... b_N"])
    suite.judge("stress", "p").exits(2).says("problem.json:", "a_1 ... b_N", "ellipsis")
    suite.problem(SAMPLE, {"a.py": RANGE_SUMS})
    suite.judge("stress", "p").exits(2).says('"input_format": ["N", "a_1 ... a_N"]')


def test_import_takes_a_format_only_if_it_reads_the_samples(suite):
    suite.write("page.md", STATEMENT)
    suite.judge("import", "page.md", "--id", "p").exits(0)
    stale = "top = 0\n" + TALLEST.replace("print(max(", "print(top := max(top, *")
    suite.write("right.py", TALLEST)
    assert (
        stress(suite, stale, "--against", "right.py").exits(1).json["counterexample"]["input"]
        == "2\n1\n2\n1\n1\n"
    )
    suite.write("page.md", STATEMENT.replace("3 4", "3 4 5"))
    suite.judge("import", "page.md", "--id", "q").exits(0).says("format was not taken", "line 3")
    assert "input_format" not in (suite.root / "problems/q/problem.json").read_text()


def test_import_reads_a_row_with_the_ellipsis_character(suite):
    suite.write(
        "page.txt",
        "Sum\n\nConstraints\n1 <= N <= 9\n1 <= A_i <= 9\n\nInput\nN\nA_1 A_2 … A_N\n\n"
        "Sample Input 1\n2\n1 2\n\nSample Output 1\n3\n",
    )
    suite.judge("import", "page.txt", "--id", "p").exits(0)
    assert "A_1 A_2 … A_N" in (suite.root / "problems/p/problem.json").read_text()


@pytest.mark.parametrize(
    "promise",
    ["You are given an array a whose values never decrease.", "Neither end of a is a zero."],
)
def test_a_promise_in_plain_words_makes_a_difference_unsure(suite, promise):
    suite.problem(
        [([[1, 2]], 1)],
        {"statement.md": promise},
        signature="f(a: int[]) -> int",
        constraints=["1 <= a.length <= 9", "0 <= a[i] <= 9"],
    )
    suite.write("right.py", "def f(a): return min(a)")
    stress(suite, "def f(a): return a[0]", "--against", "right.py").exits(4)


def test_import_takes_a_simple_graph_from_the_prose(suite):
    suite.write(
        "page.md",
        """
        # Edges

        You are given a simple undirected graph. Print its number of edges.

        ## Constraints

        - 1 <= N <= 4
        - 0 <= M <= 6
        - 1 <= u_i, v_i <= N

        ## Input

        ```
        N M
        u_1 v_1
        :
        u_M v_M
        ```

        ## Sample Input 1

        ```
        2 1
        1 2
        ```

        ## Sample Output 1

        ```
        1
        ```
        """,
    )
    suite.judge("import", "page.md", "--id", "p").exits(0)
    suite.write("right.py", "print(input().split()[1])")
    distinct = """
        edges = {frozenset(input().split()) for _ in range(int(input().split()[1]))}
        print(sum(len(edge) == 2 for edge in edges))
        """
    stress(suite, distinct, "--against", "right.py").exits(0)


def test_import_takes_names_from_the_prose(suite):
    suite.write(
        "page.txt",
        """
        Longest Span

        You get an array spans of length n, where spans[i] = [from_i, to_i]. Return the longest.

        Example 1:
        Input: spans = [[1,3]]
        Output: 2

        Constraints:
        1 <= n <= 9
        0 <= to_i <= 99
        0 <= from_i <= to_i
        """,
    )
    suite.judge("import", "page.txt", "--id", "p").exits(0)
    lines = json.loads((suite.root / "problems/p/problem.json").read_text())["constraints"]
    assert set(lines[3:]) == {"spans[i] = [from_i, to_i]", "spans.length == n"}


NODES = ["The number of nodes is in the range [1, 40].", "0 <= Node.val <= 99"]


@pytest.mark.parametrize(
    "signature, lines, count",
    [
        ("f(x: NaryNode)", NODES, "1 + sum(map(f, x.children))"),
        ("f(x: RandomListNode)", NODES, "bool(x.random) + f(x.next)"),
        ("f(x: MultilevelListNode)", NODES, "bool(x.child) + f(x.child) + f(x.next)"),
        (
            "f(x: GraphNode)",
            NODES,
            "sum(x in n.neighbors and n is not x for n in x.neighbors)"
            " == len(x.neighbors) and len(x.neighbors)",
        ),
        (
            "f(x: NestedInteger[])",
            ["1 <= x.length <= 9", "0 <= Node.val <= 9"],
            "sum(f(n.getList()) + 1 for n in x if not n.isInteger())",
        ),
        ("f(x: TreeNode, p: TreeNode in x)", NODES, "(x is p) * 3 + f(x.left, p) + f(x.right, p)"),
    ],
)
def test_linked_shapes_are_made_well_formed_and_shrunk(suite, signature, lines, count):
    right = f"def f(x, p=None): return ({count}) if x else 0\n"
    suite.problem(
        [], {"a.py": right}, signature=signature + " -> int", constraints=lines, reference="a.py"
    )
    (suite.root / "testcases/p.json").unlink()
    report = stress(suite, right + "\n", "--count", "60").exits(0).json
    assert (report["notes"], report["solvers"][0].get("warnings", [])) == ([], [])
    wrong = (
        right.replace("f(", "g(").replace("(f,", "(g,") + "def f(x, p=None): return min(2, g(x, p))"
    )
    assert len(json.dumps(stress(suite, wrong).exits(1).json["counterexample"]["input"])) < 60


def test_cycles_and_shared_tails_are_made_well_formed(suite):
    lines = ["The number of nodes is in the range [1, 9].", "0 <= Node.val <= 9"]
    walk = (
        "def walk(x, seen=()): return walk(x.next, (*seen, x)) if x and x not in seen else seen\n"
    )
    for signature, body in [
        (
            "f(a: ListNode, pos: cycle of a) -> bool",
            "def f(a): return walk(a)[-1].next is not None",
        ),
        (
            "f(a: ListNode, b: ListNode, i: join of a, j: join of b) -> bool",
            "def f(a, b): return walk(a)[-1] is walk(b)[-1]",
        ),
    ]:
        suite.write("problems/p/a.py", walk + body)
        suite.write(
            "problems/p/problem.json",
            {"signature": signature, "constraints": lines, "reference": "a.py"},
        )
        stress(suite, walk + body + "\n", "--count", "60").exits(0)
        stress(suite, body.split(":")[0] + ": return False").exits(1)


def test_arguments_are_made_from_each_other(suite):
    lines = [
        "4 <= a.length, b.length <= 12",
        "8 <= c.length <= 24",
        "a, b and c consist of lowercase letters",
    ]
    suite.problem(
        [(["abcd", "efgh", "aaaaaaaa"], False)],
        {"a.py": "def f(a, b, c): return c == b + a and len(set(c)) > 4"},
        signature="f(a: string, b: string, c: string) -> bool",
        constraints=lines,
        reference="a.py",
    )
    stress(suite, "def f(a, b, c): return False").exits(1)


def test_a_long_run_of_calls_shrinks_with_its_capacity(suite):
    right = """
        class Cache:
            def __init__(self, capacity):
                self.capacity, self.items = capacity, {}
            def has(self, key):
                return key in self.items
            def put(self, key):
                self.items.pop(key, None)
                self.items[key] = True
                if len(self.items) > self.capacity:
                    del self.items[next(iter(self.items))]
        """
    suite.problem(
        [([["Cache", "has"], [[1], [1]]], [None, False])],
        {"a.py": right},
        reference="a.py",
        signature=["Cache(capacity: int)", "has(key: int) -> bool", "put(key: int)"],
        constraints=[
            "1 <= capacity <= 3000",
            "0 <= key <= 10^4",
            "At most 20000 calls will be made.",
        ],
    )
    found = stress(suite, right.replace("self.items.pop(key, None)", "pass")).exits(1)
    assert len(found.json["counterexample"]["input"][0]) == 6
