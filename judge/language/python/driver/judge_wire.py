"""Turns values into JSON for the other side, and back. docs/drivers.md has the format.

A container that has crossed is *shared*: each side has a copy, and every message carries the
changes to it, until one side no longer refers to it."""
from __future__ import annotations

import sys
from operator import is_
from types import TracebackType

import judge_plain
from judge_mirror import Mirror, local_exception, make_mirror, own_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SCALARS = {type(None), bool, float, str}
LARGEST_INTEGER = 1 << 63
VIEWS: list[type] = [type({}.keys()), type({}.values()), type({}.items())]
CONSTANTS = (NotImplemented, Ellipsis)
# A Shared's own reference to its container, and the one that is passed to getrefcount.
OWN_REFERENCES = 2
# The interpreter adapts a function to its use after a few calls.
REHEARSALS = 16


class Shared:
    def __init__(self, container: Any, base: Any) -> None:
        self.container = container
        self.base = base
        self.known: list[Any] | None = None

    def take_change(self) -> list[Any] | None:
        """Returns its contents if the other side does not know them."""
        known, self.known = self.known, judge_plain.contents(self.container, self.base)
        is_same = known is not None and len(known) == len(self.known) and all(
            map(is_, known, self.known))
        return None if is_same else self.known

    def is_unused(self) -> bool:
        return hasattr(sys, "getrefcount") and sys.getrefcount(self.container) <= OWN_REFERENCES


class Wire:
    def __init__(self, first_key: int) -> None:
        """One side numbers its containers from 0 and the other from 1, in steps of 2."""
        self.next_key = first_key
        self.shared: dict[int, Shared] = {}
        self.key_of: dict[int, int] = {}
        self.exported: list[Any] = []
        self.export_of: dict[int, int] = {}
        self.passed_classes: set[int] = set()
        self.proxies: dict[int, Any] = {}
        self.handle_of: dict[int, int] = {}
        self.hashes: dict[int, int] = {}
        self.is_reading = False
        self.new_classes: list[Any] = []
        self.new_containers: list[Any] = []
        self.unsent: list[int] = []

    def export(self, value: Any) -> int:
        if id(value) not in self.export_of:
            self.export_of[id(value)] = len(self.exported)
            self.exported.append(value)
        return self.export_of[id(value)]

    def share(self, key: int, container: Any, base: Any) -> None:
        self.shared[key] = Shared(container, base)
        self.key_of[id(container)] = key

    def unshare(self, key: int) -> None:
        del self.key_of[id(self.shared.pop(key).container)]

    def encode_class(self, kind: type) -> Any:
        if id(kind) in self.handle_of:
            return ["yours", self.handle_of[id(kind)]]
        if judge_plain.name_of(kind):
            return ["plain class", judge_plain.name_of(kind)]
        if id(kind) not in self.export_of:
            bases = [self.encode_class(base) for base in kind.__bases__]
            self.new_classes.append(
                [self.export(kind), str(kind.__module__), kind.__name__, bases, own_names(kind)])
        return ["class", self.export(kind)]

    def encode_container(self, container: Any, base: Any) -> Any:
        if id(container) not in self.key_of:
            key, self.next_key = self.next_key, self.next_key + 2
            handle = None if type(container) is base else self.export(container)
            self.new_containers.append([key, self.encode_class(type(container)), handle])
            self.share(key, container, base)
            self.unsent.append(key)
        return ["shared", self.key_of[id(container)]]

    def encode_object(self, value: Any, is_key: bool) -> Any:
        kind = type(value)
        base = next((base for base in judge_plain.BASES if issubclass(kind, base)), object)
        name = judge_plain.name_of(base)
        parts = judge_plain.VALUES[name](value) if base is not object else ()
        if isinstance(value, BaseException):
            parts = value.__reduce__()[1] if isinstance(value, OSError) else value.args
        return ["object", self.export(value), self.encode_class(kind), name,
                self.encode_all(parts, is_key), hash(value) if is_key else None]

    def encode(self, value: Any, is_key: bool = False) -> Any:
        kind = type(value)
        if kind in SCALARS or (kind is int and abs(value) < LARGEST_INTEGER):
            return value
        if id(value) in self.handle_of:
            return ["yours", self.handle_of[id(value)]]
        if issubclass(kind, type):
            self.passed_classes.add(id(value))
            return self.encode_class(value)
        name = judge_plain.name_of(kind)
        if name in judge_plain.VALUES:
            parts = judge_plain.VALUES[name](value)
            return ["value", name, self.encode_all(parts, is_key or kind is frozenset)]
        if value is NotImplemented or value is Ellipsis:
            return ["constant", CONSTANTS.index(value)]
        if kind is TracebackType:
            return None
        if kind in VIEWS:
            return ["view", VIEWS.index(kind), self.encode_all(value, kind is VIEWS[0])]
        if kind.__module__ == "numpy" and getattr(value, "shape", None) == ():
            return self.encode(value.item())
        base = judge_plain.container_base(kind)
        return self.encode_container(value, base) if base else self.encode_object(value, is_key)

    def encode_all(self, values: Any, are_keys: bool = False) -> list[Any]:
        values = list(values)
        kinds = set(map(type, values))
        are_small = kinds == {int} and max(max(values), -min(values)) < LARGEST_INTEGER
        if are_small or kinds <= SCALARS:
            return list(values)
        return [self.encode(value, are_keys) for value in values]

    def encode_contents(self, items: list[Any], base: Any) -> list[Any]:
        if not issubclass(base, dict):
            return self.encode_all(items, base is set)
        return [self.encode(item, (len(items) - at) % 2 == 0) for at, item in enumerate(items)]

    def write(self, values: Any) -> list[Any]:
        self.unsent = list(self.shared)
        old_keys = self.unsent[:]
        encoded = self.encode_all(values)
        changes = []
        while self.unsent:
            key = self.unsent.pop()
            items = self.shared[key].take_change()
            if items is not None:
                changes.append([key, self.encode_contents(items, self.shared[key].base)])
        dropped = []
        for key in old_keys:
            if self.shared[key].is_unused():
                self.unshare(key)
                dropped.append(key)
        message = [encoded, self.new_classes, self.new_containers, changes, dropped]
        self.new_classes, self.new_containers = [], []
        return message

    def adopt(self, handle: int, proxy: Any) -> Any:
        self.proxies[handle] = proxy
        if isinstance(proxy, Mirror) or isinstance(type(proxy), Mirror):
            self.handle_of[id(proxy)] = handle
        return proxy

    def decode_object(self, handle: int, kind: Any, base: str, parts: Any, hashed: Any) -> Any:
        kind, parts = self.decode_class(kind), self.decode_all(parts)
        if issubclass(kind, BaseException) and not isinstance(kind, Mirror):
            return make_exception(kind, parts)
        if handle not in self.proxies:
            if issubclass(kind, BaseException):
                self.adopt(handle, make_exception(kind, parts))
            elif base != "builtins.object":
                self.adopt(handle, judge_plain.make_value(kind, base, parts))
            else:
                self.adopt(handle, object.__new__(kind if kind is not object else ANY_OBJECT))
        if hashed is not None:
            self.hashes[id(self.proxies[handle])] = int(hashed)
        return self.proxies[handle]

    def decode(self, data: Any) -> Any:
        if type(data) is not list:
            if type(data) is dict:
                raise ValueError("an object")
            return data
        form, first = data[:2]
        if form == "shared":
            return self.shared[first].container
        if form == "value":
            parts = self.decode_all(data[2])
            return judge_plain.make_value(judge_plain.class_named(first), first, parts)
        if form == "view":
            items = self.decode_all(data[2])
            pairs = (zip(items, items), enumerate(items), items)[first]
            return (dict.keys, dict.values, dict.items)[first](dict(pairs))
        if form == "object":
            return self.decode_object(*data[1:])
        if form == "plain class":
            return judge_plain.class_named(first)
        tables: dict[str, Any] = {
            "yours": self.exported, "class": self.proxies, "constant": CONSTANTS}
        return tables[form][first]

    def decode_all(self, items: list[Any]) -> list[Any]:
        is_flat = not {list, dict} & set(map(type, items))
        return list(items) if is_flat else [self.decode(item) for item in items]

    def decode_class(self, data: Any) -> Any:
        """A class of this side's own is never a base, nor the class of a new object."""
        kind = self.decode(data)
        if not isinstance(kind, type) or data[0] == "yours":
            raise ValueError("no class")
        return kind

    def read(self, message: list[Any]) -> list[Any]:
        encoded, classes, containers, changes, dropped = message
        self.is_reading = True
        for handle, module, name, bases, names in classes:
            self.adopt(handle, local_exception(module, name) or make_mirror(
                module, name, [self.decode_class(base) for base in bases], names))
        for key, kind, handle in containers:
            kind = self.decode_class(kind)
            base = judge_plain.container_base(kind)
            self.share(key, base.__new__(kind), base)
            if handle is not None:
                self.adopt(handle, self.shared[key].container)
        for key, items in changes:
            judge_plain.refill(
                self.shared[key].container, self.shared[key].base, self.decode_all(items))
            self.shared[key].take_change()
        values = self.decode_all(encoded)
        for key in dropped:
            self.unshare(key)
        self.is_reading = False
        return values


ANY_OBJECT = make_mirror("builtins", "object", [object], [])


def make_exception(kind: Any, arguments: list[Any]) -> Any:
    """A library's constructor sets fields such as `errno`, but need not take the `args`."""
    if not isinstance(kind, Mirror):
        try:
            return kind(*arguments)
        except Exception:
            pass
    error = kind.__new__(kind)
    vars(BaseException)["args"].__set__(error, tuple(arguments))
    return error


def rehearse() -> None:
    """Fills the interpreter's caches, for which each forked case would otherwise copy pages."""
    for _ in range(REHEARSALS):
        Wire(1).read(Wire(0).write([rehearse, (1, [2.5], {"a": None})]))
