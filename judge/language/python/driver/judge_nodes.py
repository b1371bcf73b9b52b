"""Lists and trees, to and from their arrays. Nothing here recurses."""
from __future__ import annotations

from judge_failure import NotJson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next

    def __repr__(self) -> str:
        return f"ListNode({self.val!r})"


class TreeNode:
    def __init__(self, val: Any = 0, left: TreeNode | None = None,
                 right: TreeNode | None = None) -> None:
        self.val = val
        self.left = left
        self.right = right

    def __repr__(self) -> str:
        return f"TreeNode({self.val!r})"


def new_node(node_class: Any, value: object) -> Any:
    """A solver's own class may have a constructor that takes more than the value, or less."""
    try:
        node = node_class(value)
    except TypeError:
        node = node_class.__new__(node_class)
    node.val = value
    return node


def build_list(values: list[Any], node_class: Any) -> Any:
    head = None
    for value in reversed(values):
        node = new_node(node_class, value)
        node.next = head
        head = node
    return head


def build_tree(values: list[Any], node_class: Any) -> Any:
    nodes = [None if value is None else new_node(node_class, value) for value in values]
    children = iter(nodes)
    root = next(children, None)
    for node in nodes:
        if node is not None:
            node.left = next(children, None)
            node.right = next(children, None)
    return root


def is_list_node(value: object) -> bool:
    return hasattr(value, "val") and hasattr(value, "next")


def is_tree_node(value: object) -> bool:
    return hasattr(value, "val") and hasattr(value, "left") and hasattr(value, "right")


def not_a_node(value: object, shape: str) -> NotJson:
    return NotJson(f"the {shape} links to a value of type {type(value).__name__}, not to a node")


def flatten_list(node: Any) -> list[Any]:
    """A cycle comes back to the marked node, which moves on whenever the length doubles."""
    values = []
    marked = None
    while node is not None:
        if node is marked:
            raise NotJson("the list has a cycle")
        if not is_list_node(node):
            raise not_a_node(node, "list")
        values.append(node.val)
        if len(values) & (len(values) - 1) == 0:
            marked = node
        node = node.next
    return values


def check_tree(root: Any) -> None:
    """Subtrees may be shared: only a node below itself is a cycle."""
    is_finished: dict[int, bool] = {}
    pending = [(root, False)]
    while pending:
        node, is_leaving = pending.pop()
        if is_leaving:
            is_finished[id(node)] = True
        elif id(node) in is_finished:
            if not is_finished[id(node)]:
                raise NotJson("the tree has a cycle")
        elif is_tree_node(node):
            is_finished[id(node)] = False
            pending += (node, True), (node.left, False), (node.right, False)
        elif node is not None:
            raise not_a_node(node, "tree")


def flatten_tree(root: Any) -> list[Any]:
    check_tree(root)
    nodes = [root]
    for node in nodes:
        if node is not None:
            nodes += node.left, node.right
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]
