"""Reads and writes JSON with `_json`, the C half of the `json` package. The package itself takes
10 ms to import."""
from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

IS_PYPY = sys.implementation.name == "pypy"
_json: Any = None if IS_PYPY else __import__("_json")

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)


class ScannerSettings:
    strict = False
    object_hook = None
    object_pairs_hook = None
    parse_float = float
    parse_int = int
    parse_constant = float


scan: Any = _json and _json.make_scanner(ScannerSettings)


def parse_values(lines: bytes) -> list[Any]:
    """Parses text that has one compact JSON value on each line."""
    text = lines.decode("utf-8", "surrogateescape")
    values = []
    at = 0
    while at < len(text):
        value, end = scan(text, at)
        values.append(value)
        at = end + 1
    return values


def encode(value: object, convert: Callable[[Any], object]) -> bytes:
    """`convert` stands in for each value that JSON has no kind for. Subclasses of the built-in
    types are written by the built-in's own code, whatever they overload."""
    open_containers: dict[int, object] = {}
    indent = None
    sort_keys = skip_keys = False
    allow_nan = True
    encoder = _json.make_encoder(open_containers, convert, _json.encode_basestring, indent,
                                 ":", ",", sort_keys, skip_keys, allow_nan)
    # A lone surrogate comes out as \udXXX, which is its JSON escape too.
    return "".join(encoder(value, 0)).encode("utf-8", "backslashreplace")


if IS_PYPY:
    from judge_pypy import encode, parse_values  # noqa: F401, F811
