"""Linked nodes, to and from the tables in which they travel. docs/drivers.md describes a table.

The plan lists the shapes, so nothing here knows of any one of them.
"""
from __future__ import annotations

import builtins
import gc

from judge_failure import NotJson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MARKS_IN_BLOCK = 1 << 14

# A structure of so many nodes is kept from the collector for good, which would spend a tenth of a
# case's time on it. Reference counts still free its nodes.
FROZEN_FROM_NODES = 10_000

# The class is compiled from text, so that it is as quick as one that a solver writes.
NODE_CLASS = """
class {name}:
    def __init__(self, val=0, {parameters}):
        self.val = val
        {assignments}

    def __repr__(self):
        return f"{name}({{self.val!r}})"
"""


class Shape:
    def __init__(self, described: dict[str, Any]) -> None:
        self.name: str = described["name"]
        self.noun: str = described["noun"]
        self.links: list[str] = described["links"]
        self.tag = "\0" + self.name
        source = NODE_CLASS.format(
            name=self.name, parameters=", ".join(f"{link}=None" for link in self.links),
            assignments="; ".join(f"self.{link} = {link}" for link in self.links))
        # As a global of this module, the class can be pickled.
        exec(source, globals())
        self.node_class = globals()[self.name]
        if described["is_supplied"]:
            setattr(builtins, self.name, self.node_class)

    def fits(self, value: object) -> bool:
        for link in self.links:
            if not hasattr(value, link):
                return False
        return hasattr(value, "val")

    def build(self, table: list[Any], node_class: Any) -> Any:
        """Makes the table's nodes, and returns the root."""
        if table[:1] != [self.tag]:
            raise ValueError(f"the values of an argument do not form a {self.name}")
        stride = len(self.links) + 1
        nodes = self.make_nodes(table[2::stride], node_class)
        del table[2::stride]
        numbered = [None, *nodes]
        take_unmentioned = iter(nodes).__next__
        targets = [take_unmentioned() if link > 0 else numbered[-link] for link in table[1:]]
        for at, name in enumerate(self.links, 1):
            for node, target in zip(nodes, targets[at::stride - 1]):
                setattr(node, name, target)
        return targets[0]

    def make_nodes(self, values: list[Any], node_class: Any) -> list[Any]:
        # The collector would search the growing structure again and again, and find no garbage.
        collects = gc.isenabled()
        gc.disable()
        try:
            nodes = list(map(node_class, values))
        except TypeError:
            # A solver's own constructor may take more than the value, or less.
            nodes = [node_class.__new__(node_class) for _ in values]
        if len(nodes) >= FROZEN_FROM_NODES:
            gc.freeze()
        if collects:
            gc.enable()
        if node_class is not self.node_class:
            for node, value in zip(nodes, values):
                node.val = value
        return nodes

    def describe(self, root: Any) -> list[Any]:
        """Returns the table of all the nodes that `root` leads to."""
        table: list[Any] = [self.tag, 1]
        nodes = [root]
        repeats = []  # where the table has a node in place of its number
        blocks: dict[int, bytearray] = {}
        start, marks = find_block(blocks, root)
        marks[(id(root) - start) >> 4] = 1
        links = self.links
        try:
            for node in nodes:
                table.append(node.val)
                for name in links:
                    target = getattr(node, name)
                    if target is None:
                        table.append(0)
                        continue
                    at = (id(target) - start) >> 4
                    if at < 0 or at >= MARKS_IN_BLOCK:
                        start, marks = find_block(blocks, target)
                        at = (id(target) - start) >> 4
                    if marks[at]:
                        repeats.append(len(table))
                        table.append(target)
                    else:
                        marks[at] = 1
                        nodes.append(target)
                        table.append(1)
        except AttributeError:
            raise NotJson(f"the {self.noun} links to a value of type {type(node).__name__}, "
                          "not to a node") from None
        numbers = {id(node): number for number, node in enumerate(nodes, 1)} if repeats else {}
        for at in repeats:
            table[at] = -numbers[id(table[at])]
        return table


def find_block(blocks: dict[int, bytearray], node: object) -> tuple[int, bytearray]:
    """The nodes that a walk has met are kept as one mark for each 16 bytes of memory, because a set
    of their ids would take as much of the solver's memory as the nodes do. This returns the first
    address, and the marks, of the block of memory that the node is in."""
    start = id(node) & -(16 * MARKS_IN_BLOCK)
    if start not in blocks:
        blocks[start] = bytearray(MARKS_IN_BLOCK)
    return start, blocks[start]


# By name, in the plan's order.
SHAPES: dict[str, Shape] = {}


def define_shapes(described: list[dict[str, Any]]) -> None:
    SHAPES.update((shape["name"], Shape(shape)) for shape in described)


def shape_of(value: object) -> Shape | None:
    for shape in SHAPES.values():
        if shape.fits(value):
            return shape
    return None
