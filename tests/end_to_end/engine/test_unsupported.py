"""Shapes that judge cannot check, and classes that answer at random, are UNSURE."""
import pytest

from harness import by_language

pytestmark = pytest.mark.needs("python", "javascript")

GRAPH = [([[[2], [1]]], [[2], [1]])]
N_ARY = [([[1, None, 2, 3]], 2)]
TREE_AND_VALUE = [({"root": [1, 2], "p": 2}, 2)]
GUESSED = "solution(root: TreeNode, p: int) -> int"

SHAPES = {
    "a copy that is none": (GRAPH, None, "a.py", "def again(node): return node"),
    "a copy, by its signature": (
        [([[1, 2]], [1, 2])], "cloneTree(root: TreeNode) -> TreeNode", "a.py",
        "def f(t): return t"),
    "a declared node": (N_ARY, None, "a.py", "def depth(top: 'Node'): return 2"),
    "a node in a comment": (
        N_ARY, None, "a.js", "/** @param {_Node} top */\nconst f = (top) => 2;"),
    "a node by its use": (N_ARY, None, "a.js", "const f = (top) => top.children.length;"),
    "a node that a helper uses": (
        N_ARY, "solution(root: any) -> int", "a.py",
        "def walk(n, d): return len(n.children)\ndef depth(root): return walk(root, 0)"),
    "next pointers": (
        [([[1]], [1, "#"])], None, "a.py", "def link(root): return root.next or root"),
    "a node by its value": (
        TREE_AND_VALUE, GUESSED, "a.py", "def find(root: TreeNode, p: TreeNode): return p"),
    "the same with no types": (TREE_AND_VALUE, None, "a.js", "const f = (root, p) => root === p;"),
    "a cycle": (
        [([[1], 0], True)], "solution(head: ListNode, pos: int) -> bool",
        "a.py", "def loops(head): return True"),
    "a cycle with no signature": (
        [([[1], 0], True)], None, "a.py", "def hasCycle(head): return True"),
    "a round trip": (
        [([["a"]], ["a"])], None, "a.py", "def encode(w): return w\ndef decode(s): return s"),
    "a round trip, by its signature": (
        [([[1]], [1])], "serialize(root: TreeNode) -> TreeNode", "a.py",
        "def serialize(root): return ''"),
    "a hidden API as an argument": (
        [([5, 4], 4)], "solution(n: int, bad: int) -> int", "a.js",
        "var solution = function (isBadVersion) { return (n) => n - isBadVersion(n); };"),
    "a hidden API": ([([5, 4], 4)], None, "a.py", "def first(n): return n - isBadVersion(n)"),
    "a callback": ([([2, "x => x"], 2)], None, "a.js", "const f = (n, change) => change(n);"),
    "threads": (
        [([1], "ab")], None, "a.py",
        "class Turns:\n    def a(self, say): say()\n    def b(self, say): say()"),
    "a class in a design": (
        [([["Peek", "peek"], [[[1]], []]], [None, 1])], None, "a.py",
        "class Peek:\n    def __init__(self, feed): self.more = feed.hasNext()"),
}


def problem(suite, cases, signature, name, source):
    return suite.problem(cases, {name: source}, **({"signature": signature} if signature else {}))


@pytest.mark.parametrize("row", SHAPES.values(), ids=SHAPES)
def test_an_unsupported_shape_is_unsure(suite, row):
    run = problem(suite, *row).run().exits(4).expect("SK").run
    assert run["unsure"] and "is not supported" in run["message"]


COMPILED = {
    "c": ["a.c", "int depth(struct Node *root) { return root->numChildren; }"],
    "cpp": [
        "a.cpp", "struct Solution { int depth(Node *root) { return root->parts.size(); } };"],
    "java": ["a.java", "class Solution { int depth(Node root) { return root.parts.size(); } }"],
    "go": ["a.go", "func depth(root *Node) int { return len(root.Parts) }"],
    "rust": ["a.rs", "fn first(n: i32) -> i32 { if isBadVersion(n) { 1 } else { 0 } }"],
}


@pytest.mark.parametrize("name, source", by_language(COMPILED))
def test_it_need_not_compile(suite, name, source):
    suite.problem(N_ARY, {name: source}).run().exits(4).says("is not supported")


ONE = [([1], 1)]
PLAIN = "f(x: int) -> int"
MISTAKES = {
    "a type's name": ("CE", ONE, PLAIN, "a.py", "def f(x: 'Node'): return x"),
    "the same where it was guessed": (
        "CE", ONE, "solution(x: int) -> int", "a.py", "def f(x: 'Node'): return x"),
    "an API's name": ("RE", ONE, PLAIN, "a.py", "# The knows API.\ndef f(x): return knows(x)"),
    "a node for a number": (
        "CE", TREE_AND_VALUE, "f(root: TreeNode, p: int) -> int", "a.py",
        "def f(root, p: TreeNode): return 2"),
    "a comment": (
        "WA", TREE_AND_VALUE, GUESSED, "a.js",
        "/** @param {TreeNode} root\n@param {TreeNode} p */\nconst f = (root, p) => 0;"),
    "a syntax error": ("CE", N_ARY, None, "a.py", "def f(top: 'Node'): return ("),
    "a hidden builtin": ("RE", [(["a"], "1")], None, "a.py", "def f(str): return str(1)"),
    "a nested helper": (
        "AC", ONE, None, "a.py", "def f(x):\n    def guess(y): return y\n    return guess(x)"),
    "nodes that are numbers": (
        "AC", [([1, 1, [0]], True)], None, "a.py",
        "def f(node, target, edges): return node == target"),
    "links that the solver adds": (
        "AC", [([[1]], 1)], "solution(root: TreeNode) -> int", "a.js",
        "function f(root) { const n = {children: [root]}; return n.children.length; }"),
    "an object's own children": (
        "AC", [([{"children": [5]}], 1)], None, "a.js",
        "const f = (root) => root.children.length;"),
}


@pytest.mark.parametrize("row", MISTAKES.values(), ids=MISTAKES)
def test_a_supported_shape_gets_a_plain_verdict(suite, row):
    assert problem(suite, *row[1:]).run().run["verdict"] == row[0]


@pytest.mark.needs("cpp")
def test_a_misspelt_type_is_a_compile_error(suite):
    suite.problem(ONE, {"a.cpp": "int f(Itn x) { return x; }"})
    assert suite.run().run["verdict"] == "CE"


def bag(method, body, size="len(self.items)"):
    return (f"import random\nclass Bag:\n    items = range(10 ** 6)\n"
            f"    def size(self): return {size}\n    def {method}(self): return {body}\n")


def test_a_shuffle_that_draws_nothing_is_judged(suite):
    cases = [([["Deck", "shuffle"], [[], []]], [None, [2, 1]])]
    source = "class Deck:\n    def shuffle(self): return [2, 1]"
    suite.problem(cases, {"a.py": source}).run().passes()


@pytest.mark.parametrize("method, body, size, verdict", [
    ("getRandom", "5", "10 ** 6", "SK"),
    ("pick", "random.choice([6])", "10 ** 6", "SK"),
    ("draw", "random.choice(self.items)", "10 ** 6", "SK"),
    ("getRandom", "random.choice(self.items)", "0", "WA"),
    ("least", "5 + 0 * random.randint(0, 9)", "10 ** 6", "AC"),
    ("least", "6 + 0 * random.randint(0, 9)", "10 ** 6", "WA"),
])
def test_a_class_that_answers_at_random_is_unsure(suite, method, body, size, verdict):
    cases = [([["Bag", "size", method], [[], [], []]], [None, 10 ** 6, 5])]
    suite.problem(cases, {"a.py": bag(method, body, size)}).run().expect(verdict)
