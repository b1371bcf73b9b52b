"""Shapes beyond plain lists and trees, as judge checks them, in Python and JavaScript."""
import re

import pytest

pytestmark = pytest.mark.needs("python", "javascript")

TREE = [5, 2, 8, 1, 3]
LEVELS = [1, 2, 3, None, None, 7, 8, None, 11]
GRAPH = "f(node: GraphNode) -> copy of node"
CYCLE = "f(head: ListNode, pos: cycle of head) -> ListNode at head"
JOIN = "f(a: ListNode, b: ListNode, i: join of a, k: join of b) -> ListNode at a"
NAMED = "f(root: TreeNode, p: TreeNode in root) -> TreeNode in root"
CODEC = "pack(words: string[]) -> string undone by unpack"

COPY_GRAPH = """
def f(node):
    made = {}
    def copy(old):
        if old not in made:
            made[old] = Node(old.val)
            made[old].neighbors += [copy(each) for each in reversed(old.neighbors)]
        return made[old]
    return node and copy(node)
"""

# Each row has a signature, its cases, and a right solver in Python and in JavaScript.
RIGHT = {
    "N-ary": (
        "f(root: NaryNode) -> NaryNode",
        [([[1, None, 2, 3, None, 4]], [1, None, 3, 2, None, None, 4]), ([[]], []), ([[1]], [1])],
        "def f(root): return root and Node(root.val, root.children[::-1])",
        "const f = (root) => root && new _Node(root.val, root.children.reverse());"),
    "graph": (
        GRAPH, [([[[2, 3], [1, 3], [1, 2]]], [[2, 3], [1, 3], [1, 2]]), ([[[]]], [[]]), ([[]], [])],
        COPY_GRAPH,
        """function f(old, made = new Map()) {
            if (old && !made.has(old)) {
                made.set(old, new Node(old.val));
                old.neighbors.forEach((each) => made.get(old).neighbors.push(f(each, made)));
            }
            return made.get(old) ?? null;
        }"""),
    "random pointer": (
        "f(head: RandomListNode) -> RandomListNode",
        [([[[4, 1], [9, None]]], [[0, 2], [4, 2], [9, None]])],
        "def f(head: 'Optional[Node]'): return Node(0, head, head.random)",
        "const f = (head) => new Node(0, head, head.random);"),
    "next": (
        "f(root: NextTreeNode) -> NextTreeNode", [([[1, 2, 3]], [1, "#", 2, 3, "#"])],
        "def f(root):\n    root.left.next = root.right\n    return root",
        "function f(root) { root.left.next = root.right; return root; }"),
    "parent": (
        "f(root: ParentTreeNode unpassed, p: ParentTreeNode in root) -> ParentTreeNode in root",
        [([TREE, 3], 2), ([TREE, 5], None)],
        "def f(p): return p.parent", "const f = (p) => p.parent;"),
    "doubly linked": (
        "f(head: DoublyListNode) -> DoublyListNode", [([[1, 2]], [0, 1, 2])],
        "def f(head):\n    head.prev = Node(0, None, head)\n    return head.next.prev.prev",
        "const f = (head) => (head.next.prev.prev = new Node(0, null, head));"),
    "multilevel": (
        "f(head: MultilevelListNode) -> int", [([LEVELS], 11)],
        "def f(head): return head.next.child.next.prev.child.val",
        "const f = (head) => head.next.child.next.prev.child.val;"),
    "circular": (
        "f(head: CircularListNode) -> CircularListNode", [([[1, 2, 3]], [2, 3, 1]), ([[4]], [4])],
        "def f(head): return head.next", "const f = (head) => head.next;"),
    "a tree that becomes a ring": (
        "f(root: RingTreeNode) -> RingTreeNode", [([[2, 1]], [1, 2])],
        "def f(b):\n    a = b.right = b.left\n    a.left = a.right = b\n    return a",
        "function f(b) { const a = b.right = b.left; a.left = a.right = b; return a; }"),
    "nested": (
        "f(items: NestedInteger[]) -> NestedInteger", [([[[1, []], 7]], [1, [], 8])],
        "def f(items: List[NestedInteger]):\n"
        "    items[0].add(NestedInteger(items[1].getInteger() + 1))\n    return items[0]",
        "function f([a, b]) { a.add(new NestedInteger(b.getInteger() + 1)); return a; }"),
    "cycle": (
        CYCLE, [([[7, 7, 7], 1], 1), ([[7, 7, 7], -1], None)],
        "def f(head): return head.next.next.next", "const f = (head) => head.next.next.next;"),
    "shared tail": (
        JOIN, [([[1, 8, 9], [8, 9], 1, 0], 1), ([[1, 8], [8], 2, 1], None)],
        "def f(a, b): return b if a.next is b else None",
        "const f = (a, b) => (a.next === b ? b : null);"),
    "a list that is changed and restored": (
        "f(n: int unpassed, a: ListNode, b: ListNode unchanged) -> int", [([0, [1], [2, 3]], 2)],
        "def f(a, b):\n    a.val = b.val = -b.val\n    b.val = -b.val\n    return b.val",
        "function f(a, b) { a.val = b.val = -b.val; return (b.val = -b.val); }"),
    "several named nodes": (
        "f(root: TreeNode, nodes: TreeNode[] in root) -> bool", [([TREE, [8, 2]], True)],
        "def f(root, nodes): return nodes == [root.right, root.left]",
        "const f = (root, [a, b]) => a === root.right && b === root.left;"),
    "one node of a list": (
        "f(head: ListNode unpassed, node: ListNode in head)", [([[4, 5, 1, 9], 5], [4, 1, 9])],
        "def f(node): node.val, node.next = node.next.val, node.next.next",
        "function f(node) { Object.assign(node, node.next); }"),
    "round trip": (
        CODEC, [([["a b", ""]], ["a b", ""]), ([[]], [])],
        "class Codec:\n    def pack(self, words): return json.dumps(words)\n"
        "    def unpack(self, data): return json.loads(data)",
        "const pack = (words) => JSON.stringify(words);\nconst unpack = (s) => JSON.parse(s);"),
    "a round trip through null or an array": (
        "pack(head: ListNode) -> string undone by unpack", [([[4]], [4]), ([[]], [])],
        "def pack(head): return head and [head.val]\ndef unpack(a): return a and ListNode(a[0])",
        "const pack = (a) => a && [a.val];\nconst unpack = (a) => a && new ListNode(a[0]);"),
}


@pytest.mark.parametrize("signature, cases, python, javascript", RIGHT.values(), ids=RIGHT)
def test_a_right_solver_passes(suite, signature, cases, python, javascript):
    suite.problem(cases, {"a.py": python, "a.js": javascript}, signature=signature).run().passes()


@pytest.mark.needs("typescript")
def test_typescript_may_declare_the_class_of_the_site(suite):
    source = ("function f(head: _Node | null): _Node | null {\n"
              "    return new _Node(0, head, head!.random);\n}")
    signature, cases = RIGHT["random pointer"][:2]
    suite.problem(cases, {"a.ts": source}, signature=signature).run().passes()


ONE_EDGE = ([[[2], [1]]], [[2], [1]])
WRONG = {
    "a shared node": (
        GRAPH, ONE_EDGE, "def f(node): return Node(1, node.neighbors)",
        "it shares the node with value 2, at index 1, with node"),
    "a changed original": (
        "f(head: ListNode) -> copy of head", ([[1]], [1]),
        "def f(head):\n    head.next = ListNode(1)\n    return head.next",
        "was not left as it was"),
    "a changed value": (
        "f(head: ListNode unchanged) -> int", ([[1, 2]], 1),
        "def f(head):\n    head.next.val = 0\n    return 1",
        "head was not left as it was: the node with value 2, at index 1, has another value"),
    "a changed link": (
        "f(root: TreeNode unchanged) -> int", ([[1, 2, 2]], 1),
        "def f(a):\n    a.left, a.right = a.right, a.left\n    return 1", "has another link"),
    "a next out of the tree": (
        "f(root: NextTreeNode) -> NextTreeNode", ([[1, 2, 3]], [1, "#", 2, 3, "#"]),
        "def f(root):\n    root.left.next = Node(x=3)\n    return root", "not in the tree"),
    "a node twice": (
        GRAPH, ONE_EDGE, "def f(node): return Node(1, [Node(2, [Node(1)])])",
        "two nodes with value 1"),
    "a look-alike": (NAMED, ([TREE, 2], 2), "def f(root, p): return TreeNode(2)", "a new node"),
    "a value for a node": (NAMED, ([TREE, 2], 2), "def f(root, p): return 2", "must be a node"),
    "an equal value": (CYCLE, ([[7, 7], 1], 1), "def f(head): return head", "↺ next"),
    "the other list": (
        JOIN, ([[1, 8], [1, 8], 1, 1], 1), "def f(a, b): return b", "a node of another argument"),
    "a stale prev": (
        "f(head: DoublyListNode) -> DoublyListNode", ([[1, 2]], [2]),
        "def f(head): return head.next",
        '"prev" of the node with value 2 must be null, but it is the node with value 1'),
    "a stale parent": (
        "f(root: ParentTreeNode) -> ParentTreeNode", ([[1]], [0, 1]),
        "def f(root): return Node(0, root)", '"parent" of the node with value 1'),
    "a child that stays": (
        "f(head: MultilevelListNode) -> MultilevelListNode", ([[1, None, 2]], [1]),
        "def f(head): return head", '"child" of the node with value 1 must be null'),
    "an open ring": (
        "f(head: CircularListNode) -> CircularListNode", ([[1]], [1]),
        "def f(head): return Node(1)", '"next" of the node with value 1 must be the node'),
    "a random pointer out of the list": (
        "f(head: RandomListNode) -> RandomListNode", ([[[1, 0]]], [[1, 0]]),
        "def f(head): return Node(1, None, head)", "is not in the list"),
    "an N-ary tree with a cycle": (
        "f(root: NaryNode) -> NaryNode", ([[1]], [1]),
        "def f(root):\n    root.children = [root]\n    return root", "twice"),
    "kept state": (
        CODEC, ([["a"]], ["a"]),
        "kept = []\ndef pack(words):\n    kept.extend(words)\n    return ''\n"
        "def unpack(data): return kept", "unpack ran in a fresh state"),
    "a kept file": (
        CODEC, ([["a"]], ["a"]),
        "import os\ndef pack(words):\n    open('a', 'w')\n    return ''\n"
        "def unpack(data): return [name for name in os.listdir() if name == 'a']", "fresh state"),
    "nodes for text": (
        "pack(head: ListNode) -> string undone by unpack", ([[4]], [4]),
        "def pack(head): return [head]\ndef unpack(a): return a[0]", "it returned a ListNode"),
    "no text": (
        CODEC, ([["a"]], ["a"]), "def pack(words): return words\ndef unpack(data): return data",
        "what pack returned must be a string"),
}


@pytest.mark.parametrize("signature, case, source, words", WRONG.values(), ids=WRONG)
def test_a_wrong_answer_is_explained(suite, signature, case, source, words):
    result = suite.problem([case], {"a.py": source}, signature=signature).run().expect("WA")
    assert words in " ".join(map(str, result.cases[0].values()))


def test_a_shared_host_keeps_nothing_between_the_two_functions(suite):
    source = ("function pack(words) { Object.prototype.kept = words; return ''; }\n"
              "const unpack = (data) => ({}).kept ?? [];")
    suite.problem([([["a"]], ["a"])], {"a.js": source}, signature=CODEC).run().expect("WA")


@pytest.mark.parametrize("signature, case", [(GRAPH, ONE_EDGE), (CODEC, ([["a"]], ["a"]))])
def test_a_program_cannot_pass_by_printing_its_input(suite, signature, case):
    suite.problem([case], {"a.py": "print(input())"}, signature=signature)
    suite.run().exits(4).says("runs as a program")


BAD_CASES = {
    "no such value": (NAMED, ([TREE, 4], 2), '"p" must be the value of a node of root'),
    "a repeated value": (NAMED, ([[1, 1], 1], 1), 'write "at root"'),
    "no such answer": (NAMED, ([TREE, 2], 4), '"expected" must be the value of a node'),
    "no such position": (CYCLE, ([[1], 1], None), "or -1 for no cycle"),
    "different tails": (JOIN, ([[1, 2], [3], 1, 0], 1), "before equal tails"),
    "a negative count": (JOIN, ([[1], [1], -1, -1], None), "before equal tails"),
    "no such neighbor": (GRAPH, ({"node": [[2]]}, []), '"node[0]" has a neighbor that is no node'),
    "an island": (GRAPH, ({"node": [[], []]}, []), '"node[1]" cannot be reached'),
    "an orphan": ("f(a: NaryNode) -> int", ({"a": [1, 2]}, 0), '"a[1]" has no parent'),
    "a level too far": (
        "f(a: MultilevelListNode) -> int", ({"a": [1, None, None, 2]}, 0), "too many nulls"),
    "a random index": ("f(a: RandomListNode) -> int", ({"a": [[1, 1]]}, 0), "the index of a node"),
    "a nested string": ("f(a: NestedInteger) -> int", ({"a": [["1"]]}, 0), '"a[0][0]" must be'),
}


@pytest.mark.parametrize("signature, case, words", BAD_CASES.values(), ids=BAD_CASES)
def test_a_case_that_spells_no_structure_is_refused(suite, signature, case, words):
    suite.problem([case], {"a.py": "def f(a): return 0"}, signature=signature)
    suite.run().exits(2).says(words)


DRAWINGS = {
    "NaryNode": ([1, None, 2, 3, None, 4], "1\n├─ 2\n│  └─ 4\n└─ 3"),
    "GraphNode": ([[2, 3], [1], [1]], "1 → 2, 3\n2 → 1\n3 → 1"),
    "RandomListNode": ([[4, 1], [9, 0]], "4 → 9\n└───↑ random\n↑───┘ random"),
    "MultilevelListNode": (LEVELS, "1 ⇄ 2 ⇄ 3\n    ↓\n    7 ⇄ 8\n    ↓\n    11"),
    "CircularListNode": ([1, 2], "1 → 2\n↑───┘ next"),
    "ParentTreeNode": ([1, 2, 3], "┌─1─┐\n2   3"),
    "NestedInteger[]": ([[1], 2], "[]\n├─ []\n│  └─ 1\n└─ 2"),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_small_structure_is_drawn(suite, name):
    value, lines = DRAWINGS[name]
    suite.problem([({"a": value}, 1)], {"a.py": "def f(a): return 0"},
                  signature=f"f(a: {name}) -> int")
    assert suite.run().cases[0]["detail"] == f"a:\n{lines}".replace("\n", "\n  ")


def test_certain_declarations_need_no_signature(suite):
    suite.problem([([[1, None, 2, 3]], 2)], {
        "a.py": "def f(root: 'Node'): return len(root.children)",
        "a.js": "/** @param {_Node} top */\nconst f = (top) => top.children.length;"})
    suite.run().passes()


def test_nor_does_a_declared_nested_list(suite):
    source = "def f(items: List[NestedInteger]): return items[0].getList()[0].getInteger()"
    suite.problem([([[[4], 5]], 4)], {"a.py": source}).run().passes()


def test_a_copy_needs_a_signature(suite):
    suite.problem([ONE_EDGE], {"a.py": "def f(top: 'Node'): return Node(1, top.neighbors)"})
    suite.run().exits(4).says("copy of")


def test_so_does_one_whose_answers_come_from_the_reference(suite):
    source = "def f(top: 'Node'): return top.neighbors and top"
    suite.problem([{"input": ONE_EDGE[0]}], {"a.py": source}, reference="a.py")
    suite.run().exits(4).says("copy of")


@pytest.mark.parametrize("row", ["N-ary", "cycle"])
def test_stress_makes_linked_inputs(suite, row):
    signature, cases, python, _ = RIGHT[row]
    suite.problem(cases, {"a.py": python, "b.py": python}, signature=signature)
    suite.judge("stress", "p").exits(0).says("inputs against b.py")


@pytest.mark.parametrize("row", ["graph", "nested", "shared tail", "round trip"])
def test_a_starter_runs_and_fails(suite, row):
    for language in "python", "javascript":
        suite.judge("new", "p", "--signature", RIGHT[row][0], "--language", language).exits(0)
    assert {run["verdict"] for run in suite.run().runs} == {"WA"}
    assert row != "graph" or all(
        "neighbors" in path.read_text() for path in suite.root.glob("problems/p/solution.*"))


def test_shrinking_keeps_the_node_that_a_position_names(suite):
    suite.write("problems/p/tools/make.py", "print('[[5, 6, 7, 8, 9, 4], 2]')")
    suite.write("problems/p/tools/any.py", "input()")
    suite.problem([([[1], 0], True)], {
        "a.py": "def f(head): return True", "b.py": "def f(head): return head.next is head"},
        signature="f(head: ListNode, pos: cycle of head) -> bool", generator="tools/make.py",
        reference="a.py", validator="tools/any.py", constraints=["2 <= pos <= 8"])
    assert re.search(r"head +\[-?\d,-?\d,-?\d\]", suite.judge("stress", "p").says("FAIL").text)
