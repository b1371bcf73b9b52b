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
NUMBERS = ("int", "long", "double")


class Slot:
    """A parameter or a result. What the solver declared decides, and else the signature."""

    def __init__(self, described: dict[str, str]) -> None:
        declared, sent = described["declared"], described["type"]
        is_vague = declared.startswith("any") and declared.count("[") <= sent.count("[")
        chosen = sent if is_vague else declared
        self.base = chosen.rstrip("[]")
        self.depth = chosen.count("[")
        self.is_void = sent == "void"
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
            value = spell_empty_nodes(value, self.depth)
        try:
            return judge_json.encode(value, stand_in)
        except (TypeError, ValueError) as error:
            raise as_encoder_fault(error)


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


def spell_empty_nodes(value: Any, depth: int) -> Any:
    """None is the empty list or tree."""
    if depth == 0:
        return [] if value is None else value
    if is_array(value):
        return [spell_empty_nodes(item, depth - 1) for item in as_list(value)]
    return value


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
