"""Stands in for the parts of CPython that the driver uses and PyPy lacks. CPython never imports it.
"""
from __future__ import annotations

import gc
from json import loads
from json.encoder import encode_basestring  # type: ignore[attr-defined]

from judge_failure import NotJson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

SPECIAL_FLOATS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}

# Freezing only saves time, and PyPy's collector has nothing like it.
vars(gc).setdefault("freeze", lambda: None)


def parse_values(lines: bytes) -> list[Any]:
    return [loads(line) for line in lines.decode("utf-8", "surrogateescape").split("\n") if line]


def scalar_text(value: object) -> str | None:
    """Returns None for any value but null, a boolean, a number or a string."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return int.__repr__(value)
    if isinstance(value, float):
        text = float.__repr__(value)
        return SPECIAL_FLOATS.get(text, text)
    return str(encode_basestring(str.__str__(value))) if isinstance(value, str) else None


def key_text(key: object) -> str:
    text = scalar_text(key)
    if text is None:
        raise NotJson("the answer is no JSON value: keys must be str, int, float, bool or None, "
                      f"not {type(key).__name__}")
    return text if isinstance(key, str) else f'"{text}"'


class Encoder:
    """PyPy's own encoder would let a subclass of a built-in type decide how it is written."""

    def __init__(self, convert: Callable[[Any], object]) -> None:
        self.convert = convert
        self.out = __import__("__pypy__").builders.StringBuilder()
        self.open_values = __import__("__pypy__").identity_dict()

    def add(self, value: Any) -> None:
        text = scalar_text(value)
        if text is not None:
            self.out.append(text)
            return
        if value in self.open_values:
            raise NotJson("the answer has a cycle: it holds itself")
        self.open_values[value] = True
        if isinstance(value, (list, tuple)):
            self.add_array(value)
        elif isinstance(value, dict):
            self.add_object(value)
        else:
            self.add(self.convert(value))
        del self.open_values[value]

    def add_array(self, items: Any) -> None:
        each: Any = list.__iter__ if isinstance(items, list) else tuple.__iter__
        separator = ""
        self.out.append("[")
        for item in each(items):
            self.out.append(separator)
            self.add(item)
            separator = ","
        self.out.append("]")

    def add_object(self, members: dict[Any, Any]) -> None:
        separator = ""
        self.out.append("{")
        for key, item in dict.items(members):
            self.out.append(f"{separator}{key_text(key)}:")
            self.add(item)
            separator = ","
        self.out.append("}")


def encode(value: object, convert: Callable[[Any], object]) -> bytes:
    encoder = Encoder(convert)
    encoder.add(value)
    text: str = encoder.out.build()
    return text.encode("utf-8", "backslashreplace")
