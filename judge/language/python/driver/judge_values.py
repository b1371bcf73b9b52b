"""Converts arguments to the types that the solver wants, and its answers to JSON."""
from __future__ import annotations

import os

import judge_json
from judge_failure import NotJson
from judge_nodes import SHAPES, NestedShape, shape_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NUMBERS = ("int", "long", "double")


class Slot:
    """A parameter or a result, as the plan describes it."""

    def __init__(self, described: dict[str, Any]) -> None:
        self.base: str = described["base"]
        self.depth: int = described["depth"]
        self.wanted: str = described["type"]
        self.checks_nodes: bool = described["checks_nodes"]
        self.shape = SHAPES.get(self.base)
        is_other_number = self.base in NUMBERS and self.base + "[]" * self.depth != self.wanted
        self.is_converted = bool(self.shape) or is_other_number

    def decode(self, value: Any, names: dict[str, Any]) -> Any:
        """`names` are the solver's globals, where its own node classes are."""
        return self.convert(value, self.depth, names) if self.is_converted else value

    def convert(self, value: Any, depth: int, names: dict[str, Any]) -> Any:
        if not isinstance(value, list) and not isinstance(self.shape, NestedShape):
            return self.convert_number(value)
        if depth > 0:
            return [self.convert(item, depth - 1, names) for item in value]
        if self.shape:
            node_class = names.get(self.shape.class_name) or self.shape.node_class
            return self.shape.build(value, node_class)
        return value

    def convert_number(self, value: Any) -> Any:
        if self.base == "double":
            return float(value) if type(value) is int else value
        return int(value) if type(value) is float and value.is_integer() else value

    def encode(self, value: object) -> bytes:
        if self.base == "void":
            return b"null"
        if self.shape:
            value = self.with_empty_nodes(value, self.depth)
        takes_nodes = self.shape or not self.checks_nodes
        try:
            return judge_json.encode(value, stand_in if takes_nodes else self.stand_in_for_no_node)
        except (TypeError, ValueError) as error:
            raise as_encoder_fault(error)

    def with_empty_nodes(self, value: Any, depth: int) -> Any:
        """Replaces each None that stands for no nodes by the empty array."""
        if depth > 0 and is_array(value):
            return [self.with_empty_nodes(item, depth - 1) for item in as_list(value)]
        if value is None:
            return None if depth else []
        if self.checks_nodes and (depth or not (self.shape and self.shape.fits(value))):
            self.refuse_node(value)
            if is_array(value):
                kind = "a dict" if isinstance(value, dict) else "an array"
                self.refuse(f"{kind} in place of a {self.base}" if self.depth else kind)
        return value

    def stand_in_for_no_node(self, value: Any) -> object:
        self.refuse_node(value)
        return stand_in(value)

    def refuse_node(self, value: object) -> None:
        shape = shape_of(value)
        if shape:
            self.refuse(f"a {shape.name}")

    def refuse(self, kind: str) -> None:
        """Once they are JSON, arrays and nodes cannot be told apart, so they are checked here."""
        raise NotJson(f"it returned {kind}, but the signature's result is {self.wanted}")


def as_encoder_fault(error: Exception) -> Exception:
    """Rewords an error of the encoder. One that the solver's code raised while it was being
    encoded, such as a generator's, is returned as it is."""
    traceback = error.__traceback__
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    if not traceback or traceback.tb_frame.f_code is not judge_json.encode.__code__:
        return error
    if isinstance(error, ValueError):
        return NotJson("the answer has a cycle: it holds itself")
    return NotJson(f"the answer is no JSON value: {error}")


def is_array(value: object) -> bool:
    return hasattr(type(value), "__iter__") and not isinstance(value, (str, bytes, bytearray))


def as_list(items: Any) -> list[Any]:
    is_sequence = hasattr(items, "__getitem__") and not hasattr(items, "isdisjoint")
    if not is_sequence and "JUDGE_REFUSE_SETS" in os.environ:
        kind = type(items).__name__
        raise NotJson(f"the answer has a value of type {kind} where an array is wanted: use a list")
    return list(items)


def stand_in(value: Any) -> object:
    """Returns what to write in place of a value that JSON has no kind for."""
    shape = shape_of(value)
    if shape:
        return shape.describe(value)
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
    """Converts a Fraction or a Decimal to an int if it is whole, and else to a float."""
    try:
        numerator, denominator = number.as_integer_ratio()
    except (OverflowError, ValueError):
        return float(number)
    return int(numerator) if denominator == 1 else float(number)
