"""Linked nodes, to and from the tables in which they travel. docs/drivers.md describes a table.

The plan lists the shapes, so nothing here knows of any one of them.
"""
from __future__ import annotations

import builtins
import gc
from itertools import islice

from judge_failure import NotJson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MARKS_IN_BLOCK = 1 << 14

# A table is turned into nodes in place and in pieces, as a copy would count as the solver's memory.
NODES_AT_ONCE = 4096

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
        # The collector would search the growing structure again and again, and find no garbage.
        collects = gc.isenabled()
        gc.disable()
        stride = len(self.links) + 1
        step = NODES_AT_ONCE * stride
        for start in range(2, len(table), step):
            values = slice(start, start + step, stride)
            table[values] = self.make_nodes(table[values], node_class)
        if len(table) >= FROZEN_FROM_NODES * stride:
            gc.freeze()
        if collects:
            gc.enable()
        root = self.link_nodes(table)
        table.clear()
        return root

    def make_nodes(self, values: list[Any], node_class: Any) -> list[Any]:
        try:
            nodes = list(map(node_class, values))
        except TypeError:
            # A solver's own constructor may take more than the value, or less.
            nodes = [node_class.__new__(node_class) for _ in values]
        if node_class is not self.node_class:
            for node, value in zip(nodes, values):
                node.val = value
        return nodes

    def link_nodes(self, table: list[Any]) -> Any:
        """The table has each node in place of its value. Returns the root."""
        stride = len(self.links) + 1
        step = NODES_AT_ONCE * stride
        take_unmentioned = islice(table, 2, None, stride).__next__
        root = take_unmentioned() if table[1] else None
        for start in range(2, len(table), step):
            links = table[start:start + step]
            nodes = links[::stride]
            del links[::stride]
            targets = [take_unmentioned() if link > 0 else table[2 + ~link * stride] if link
                       else None for link in links]
            for at, name in enumerate(self.links):
                for node, target in zip(nodes, targets[at::stride - 1]):
                    setattr(node, name, target)
        return root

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
        if repeats:
            number_repeats(table, repeats, nodes)
        return table


def number_repeats(table: list[Any], repeats: list[int], nodes: list[Any]) -> None:
    """Replaces the nodes that the table has at these places by links to them."""
    wanted = {id(table[at]) for at in repeats}
    numbers = {id(node): number for number, node in enumerate(nodes, 1) if id(node) in wanted}
    for at in repeats:
        table[at] = -numbers[id(table[at])]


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
