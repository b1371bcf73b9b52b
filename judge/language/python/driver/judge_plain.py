"""The types whose values cross between a test and a solver as data, and how each is taken apart
and put together. Only a class that is named here is ever made from what the other side sends."""
from __future__ import annotations

import builtins
import sys
from itertools import chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    Parts = Callable[[Any], Any]


def fields(names: str) -> Parts:
    return lambda value: [getattr(value, name) for name in names.split()]


# Each gives the arguments from which its class makes the value again.
VALUES: dict[str, Parts] = {
    "builtins.int": lambda value: [int.__format__(value, "x"), 16],
    "builtins.float": lambda value: [float.__float__(value)],
    "builtins.str": lambda value: [str.__str__(value)],
    "builtins.bytes": lambda value: [bytes.decode(value, "latin-1"), "latin-1"],
    "builtins.complex": fields("real imag"),
    "builtins.range": fields("start stop step"),
    "builtins.slice": fields("start stop step"),
    "builtins.tuple": tuple.__iter__,
    "builtins.frozenset": frozenset.__iter__,
    "fractions.Fraction": fields("numerator denominator"),
    "decimal.Decimal": lambda value: [str(value)],
    "datetime.date": fields("year month day"),
    "datetime.time": fields("hour minute second microsecond tzinfo"),
    "datetime.datetime": fields("year month day hour minute second microsecond tzinfo"),
    "datetime.timedelta": fields("days seconds microseconds"),
    "datetime.timezone": lambda value: [value.utcoffset(None)],
}
# These take their parts as one argument.
COLLECTIONS = ("builtins.tuple", "builtins.frozenset")
# An object of a class that is derived from one of these crosses with its value.
BASES = (int, float, str, bytes, tuple, frozenset)

CONTAINERS = (
    "builtins.list", "builtins.dict", "builtins.set", "builtins.bytearray", "collections.deque",
    "collections.Counter", "collections.OrderedDict", "collections.defaultdict",
)
SETTINGS = ("maxlen", "default_factory")
NAMES = {*VALUES, *CONTAINERS, "builtins.bool", "builtins.object"}
BUILT_IN_NAMES = {id(getattr(builtins, name.partition(".")[2])): name
                  for name in NAMES if name.startswith("builtins.")}


def name_of(kind: type) -> str:
    """Returns the class's name in the tables, or "" if it is in none."""
    if id(kind) in BUILT_IN_NAMES:
        return BUILT_IN_NAMES[id(kind)]
    module, name = kind.__module__, kind.__name__
    is_listed = f"{module}.{name}" in NAMES and getattr(sys.modules.get(module), name, None) is kind
    return f"{module}.{name}" if is_listed else ""


def class_named(name: str) -> Any:
    if name not in NAMES:
        raise ValueError(name)
    module, _, attribute = name.partition(".")
    return getattr(__import__(module), attribute)


def make_value(kind: Any, base_name: str, parts: list[Any]) -> Any:
    """`kind` is the class named `base_name`, or one that is derived from it."""
    if base_name not in VALUES:
        raise ValueError(base_name)
    arguments = [parts] if base_name in COLLECTIONS else parts
    return class_named(base_name).__new__(kind, *arguments)


def container_base(kind: type) -> Any:
    """Returns the nearest of the class's bases that is among the CONTAINERS, or None."""
    for base in kind.__mro__:
        if name_of(base) in CONTAINERS:
            return base
    return None


def contents(container: Any, base: Any) -> list[Any]:
    """Returns its items. A deque's limit and a defaultdict's factory come before them."""
    if base is list:
        return list.copy(container)
    head = [getattr(container, name) for name in SETTINGS if name in vars(base)]
    is_mapping = issubclass(base, dict)
    return [*head, *(chain(*base.items(container)) if is_mapping else base.__iter__(container))]


def refill(container: Any, base: Any, items: list[Any]) -> None:
    if "maxlen" in vars(base):
        base.__init__(container, items[1:], items[0])
    elif issubclass(base, dict):
        if "default_factory" in vars(base):
            base.default_factory.__set__(container, items.pop(0))
        base.clear(container)
        for key, value in zip(items[::2], items[1::2]):
            base.__setitem__(container, key, value)
    else:
        base.__init__(container, items)
