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
        self.val = {value}
        {assignments}

    def __repr__(self):
        return f"{name}({{self.val!r}})"
"""

# The nodes that the call was given, in the order of their numbers, if the plan tracks them.
GIVEN: list[Any] = []


class NestedInteger:
    """An integer or a list of more of these, with the methods that the sites give it."""

    def __init__(self, value: int | None = None) -> None:
        self._integer = value
        self._list: list[NestedInteger] = []

    def isInteger(self) -> bool:
        return self._integer is not None

    def getInteger(self) -> int | None:
        return self._integer

    def setInteger(self, value: int) -> None:
        self._integer = value
        self._list = []

    def add(self, elem: NestedInteger) -> None:
        self._integer = None
        self._list.append(elem)

    def getList(self) -> list[NestedInteger]:
        return self._list

    def __repr__(self) -> str:
        return f"NestedInteger({self._integer if self.isInteger() else self._list!r})"


class Shape:
    """A shape whose nodes have a fixed number of links, in a plan that does not track them."""

    def __init__(self, described: dict[str, Any]) -> None:
        self.name: str = described["name"]
        self.noun: str = described["noun"]
        self.links: list[str] = described["links"]
        self.has_link_list: bool = described["has_link_list"]
        self.class_name: str = described["class"]
        self.tag = "\0" + self.name
        if self.links:
            self.compile_class()
        self.node_class = globals()[self.class_name]
        if described["is_supplied"]:
            setattr(builtins, self.class_name, self.node_class)

    def compile_class(self) -> None:
        assignment = "self.{0} = " + ("[] if {0} is None else {0}" if self.has_link_list else "{0}")
        parameters = ", ".join(f"{link}=None" for link in self.links)
        # Some of the sites' definitions of Node call the value `x`.
        has_alias = self.class_name == "Node"
        source = NODE_CLASS.format(
            name=self.class_name, parameters=parameters + (", *, x=None" if has_alias else ""),
            value="val if x is None else x" if has_alias else "val",
            assignments="; ".join(assignment.format(link) for link in self.links))
        # As a global of this module, the class can be pickled.
        exec(source, globals())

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

    def describe(self, root: Any) -> Any:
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
            raise self.no_node(node) from None
        if repeats:
            number_repeats(table, repeats, nodes)
        return table

    def no_node(self, value: object) -> NotJson:
        return NotJson(f"the {self.noun} links to a value of type {type(value).__name__}, "
                       "not to a node")


class GeneralShape(Shape):
    """A shape with a list of links, or any shape in a plan that tracks nodes. It needs more time
    and memory than Shape does."""

    def __init__(self, described: dict[str, Any], tracks_nodes: bool) -> None:
        super().__init__(described)
        self.tracks_nodes = tracks_nodes

    def link_nodes(self, table: list[Any]) -> Any:
        stride = len(self.links) + 1
        own = table[2::stride]
        numbered = GIVEN if self.tracks_nodes else []
        numbered += own
        take_unmentioned = iter(own).__next__

        def follow(link: Any) -> Any:
            if self.has_link_list and isinstance(link, list):
                return [follow(item) for item in link]
            return take_unmentioned() if link > 0 else numbered[~link] if link else None

        root = follow(table[1])
        for at in range(2, len(table), stride):
            for offset, name in enumerate(self.links, 1):
                setattr(table[at], name, follow(table[at + offset]))
        return root

    def describe(self, root: Any) -> Any:
        origins = {id(node): number for number, node in enumerate(GIVEN, 1)}
        numbers: dict[int, int] = {}
        nodes = []

        def link_to(target: Any) -> int:
            if target is None:
                return 0
            if id(target) in numbers:
                return -numbers[id(target)]
            nodes.append(target)
            numbers[id(target)] = len(nodes)
            return 1

        table: list[Any] = [self.tag, link_to(root)]
        for node in nodes:
            if not self.fits(node):
                raise self.no_node(node)
            table += [origins.get(id(node), 0), node.val] if self.tracks_nodes else [node.val]
            for name in self.links:
                target = getattr(node, name)
                table.append([link_to(item) for item in self.as_links(target)]
                             if self.has_link_list else link_to(target))
        return table

    def as_links(self, targets: Any) -> Any:
        if targets is not None and not hasattr(targets, "__iter__"):
            raise NotJson(f"a node's {self.links[0]} must be a list, "
                          f"not a value of type {type(targets).__name__}")
        return targets or ()


class NestedShape(Shape):
    """NestedInteger, which travels as plain JSON."""

    def fits(self, value: object) -> bool:
        return hasattr(value, "isInteger") and hasattr(value, "getList")

    def build(self, table: Any, node_class: Any) -> Any:
        if not isinstance(table, list):
            return node_class(table)
        nested = node_class()
        for item in table:
            nested.add(self.build(item, node_class))
        return nested

    def describe(self, root: Any) -> Any:
        return root.getInteger() if root.isInteger() else root.getList()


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


def define_shapes(plan: dict[str, Any]) -> None:
    for shape in plan["shapes"]:
        if shape["is_nested"]:
            SHAPES[shape["name"]] = NestedShape(shape)
        elif shape["has_link_list"] or plan["tracks_nodes"]:
            SHAPES[shape["name"]] = GeneralShape(shape, plan["tracks_nodes"])
        else:
            SHAPES[shape["name"]] = Shape(shape)


def shape_of(value: object) -> Shape | None:
    for shape in SHAPES.values():
        if shape.fits(value):
            return shape
    return None
