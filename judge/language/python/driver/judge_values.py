"""Arguments into the solver's types, and its answers into JSON."""
from __future__ import annotations

import os

import judge_json
import judge_nodes
from judge_failure import NotJson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NODE_BUILDERS = {"ListNode": judge_nodes.build_list, "TreeNode": judge_nodes.build_tree}
NODE_TESTS = {"ListNode": judge_nodes.is_list_node, "TreeNode": judge_nodes.is_tree_node}
NUMBERS = ("int", "long", "double")


class Slot:
    """A parameter or a result. What the solver declared decides, and else the signature."""

    def __init__(self, described: dict[str, str], checks_nodes: bool = False) -> None:
        declared, sent = described["declared"], described["type"]
        is_vague = declared.startswith("any") and declared.count("[") <= sent.count("[")
        chosen = sent if is_vague else declared
        self.base = chosen.rstrip("[]")
        self.depth = chosen.count("[")
        self.is_void = sent == "void"
        self.wanted = sent
        self.checks_nodes = checks_nodes and not sent.startswith("any")
        self.has_nodes = self.base in NODE_BUILDERS
        self.is_converted = self.has_nodes or (self.base in NUMBERS and chosen != sent)

    def decode(self, value: Any, names: dict[str, Any]) -> Any:
        """`names` are the solver's globals, where its own node classes are."""
        return self.convert(value, self.depth, names) if self.is_converted else value

    def convert(self, value: Any, depth: int, names: dict[str, Any]) -> Any:
        if not isinstance(value, list):
            return self.convert_number(value)
        if depth > 0:
            return [self.convert(item, depth - 1, names) for item in value]
        if self.has_nodes:
            node_class = names.get(self.base) or getattr(judge_nodes, self.base)
            return NODE_BUILDERS[self.base](value, node_class)
        return value

    def convert_number(self, value: Any) -> Any:
        if self.base == "double":
            return float(value) if type(value) is int else value
        return int(value) if type(value) is float and value.is_integer() else value

    def encode(self, value: object) -> bytes:
        if self.is_void:
            return b"null"
        if self.has_nodes:
            value = self.spell_nodes(value, self.depth)
        takes_nodes = self.has_nodes or not self.checks_nodes
        try:
            return judge_json.encode(value, stand_in if takes_nodes else self.stand_in_for_no_node)
        except (TypeError, ValueError) as error:
            raise as_encoder_fault(error)

    def spell_nodes(self, value: Any, depth: int) -> Any:
        """None is the empty list or tree."""
        if depth > 0 and is_array(value):
            return [self.spell_nodes(item, depth - 1) for item in as_list(value)]
        if value is None:
            return None if depth else []
        if self.checks_nodes and (depth or not NODE_TESTS[self.base](value)):
            self.refuse(node_kind(value) or ("an array" if is_array(value) else None))
        return value

    def stand_in_for_no_node(self, value: Any) -> object:
        self.refuse(node_kind(value))
        return stand_in(value)

    def refuse(self, kind: str | None) -> None:
        """Once they are JSON, arrays, lists and trees cannot be told apart."""
        if kind:
            raise NotJson(f"it returned {kind}, but the signature's result is {self.wanted}")


def as_encoder_fault(error: Exception) -> Exception:
    """An error from deeper than the encoder is the solver's own, as from a generator."""
    traceback = error.__traceback__
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    if not traceback or traceback.tb_frame.f_code is not judge_json.encode.__code__:
        return error
    if isinstance(error, ValueError):
        return NotJson("the answer has a cycle: it holds itself")
    return NotJson(f"the answer is no JSON value: {error}")


def node_kind(value: object) -> str | None:
    if judge_nodes.is_tree_node(value):
        return "a TreeNode"
    return "a ListNode" if judge_nodes.is_list_node(value) else None


def is_array(value: object) -> bool:
    return hasattr(type(value), "__iter__") and not isinstance(value, (str, bytes, bytearray))


def as_list(items: Any) -> list[Any]:
    is_sequence = hasattr(items, "__getitem__") and not hasattr(items, "isdisjoint")
    if not is_sequence and "JUDGE_REFUSE_SETS" in os.environ:
        kind = type(items).__name__
        raise NotJson(f"the answer has a value of type {kind} where an array is wanted: use a list")
    return list(items)


def stand_in(value: Any) -> object:
    if judge_nodes.is_tree_node(value):
        return judge_nodes.flatten_tree(value)
    if judge_nodes.is_list_node(value):
        return judge_nodes.flatten_list(value)
    if isinstance(value, type):
        raise NotJson(f"the class {value.__name__} is no JSON value")
    if hasattr(value, "tolist"):
        return value.tolist()
    if is_array(value):
        is_mapping = hasattr(value, "keys") and hasattr(value, "items")
        return dict(value) if is_mapping else as_list(value)
    if hasattr(value, "as_integer_ratio"):
        return exact_or_nearest(value)
    raise NotJson(f"a value of type {type(value).__name__} is no JSON value")


def exact_or_nearest(number: Any) -> int | float:
    """For a Fraction or a Decimal."""
    try:
        numerator, denominator = number.as_integer_ratio()
    except (OverflowError, ValueError):
        return float(number)
    return int(numerator) if denominator == 1 else float(number)
