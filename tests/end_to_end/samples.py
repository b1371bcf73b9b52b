"""Cases and signatures that the tests of several languages use."""
import pytest

EXTENSIONS = {
    "c": "c",
    "cpp": "cpp",
    "python": "py",
    "javascript": "js",
    "typescript": "ts",
    "java": "java",
    "rust": "rs",
    "go": "go",
}
in_every_language = pytest.mark.parametrize(
    "language", [pytest.param(name, marks=pytest.mark.needs(name)) for name in EXTENSIONS]
)

INT = "f(x: int) -> int"
DEEP = 100_000
LEFT_CHAIN = [0] + [0, None] * (DEEP - 2) + [0]


def numbered(*answers):
    """Cases that give a solver 0, 1, 2 and so on."""
    return [([number], answer) for number, answer in enumerate(answers)]


def calls(*rows):
    """A design case from (method, arguments, answer) rows."""
    names, arguments, answers = zip(*rows)
    return [list(names), list(arguments)], list(answers)


# A design class that hands lists and trees back. Its `knot` returns a tree with a cycle.
NODES = [
    "Nodes()",
    "lists(all: ListNode[]) -> ListNode[]",
    "tree(root: TreeNode) -> TreeNode",
    "left(root: TreeNode) -> TreeNode[]",
    "share(root: TreeNode) -> TreeNode",
    "knot(root: TreeNode) -> TreeNode",
]
LISTS = [[1, 2], [], list(range(DEEP))]
RAGGED = [1, 2, 3, None, 4, 5, None, 6]
SOUND_NODES = calls(
    ("Nodes", [], None),
    ("lists", [LISTS], LISTS),
    ("tree", [[]], []),
    ("tree", [RAGGED], RAGGED),
    ("tree", [LEFT_CHAIN], LEFT_CHAIN),
    ("left", [RAGGED], [[2, None, 4, 6]]),
    ("share", [[1, 2]], [0, 1, 1, 2, None, 2]),
)
KNOTTED_NODES = calls(("Nodes", [], None), ("knot", [[1, 2, 3]], [1]))
