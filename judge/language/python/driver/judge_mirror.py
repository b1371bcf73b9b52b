"""A *mirror* is a local class that stands for a class on the other side, and its objects are
*proxies*. A mirror has the same name and bases, so `isinstance` and `except` work on it."""
from __future__ import annotations

import sys
from types import GeneratorType, MethodType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from judge_peer import Peer

ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor".split()
OPERATORS = {f"__{name}__" for name in [
    *"eq ne lt le gt ge contains".split(), *ARITHMETIC, *(f"r{name}" for name in ARITHMETIC),
]}
SPECIAL_METHODS = OPERATORS | {f"__{name}__" for name in [
    *"call repr str bytes format bool hash len iter next reversed getitem setitem delitem".split(),
    *"neg pos abs invert int float complex index round trunc floor ceil enter exit".split(),
    *(f"i{name}" for name in ARITHMETIC),
]}
CROSSING_ATTRIBUTES = {
    "__name__", "__qualname__", "__doc__", "__dict__", "__slots__", "__match_args__",
}
# `isinstance` takes a proxy of one of these for the real thing.
BUILT_IN_KINDS = {kind.__name__: kind for kind in (
    GeneratorType, property, staticmethod, classmethod, map, filter, zip, enumerate)}

# The test runners give some of their own exceptions a meaning, such as that a test is skipped.
RUNNERS = ("_pytest", "pytest", "unittest", "judge_")


def crosses(name: str) -> bool:
    """Whether an attribute is looked up on the other side. Test runners probe for many others."""
    return name in CROSSING_ATTRIBUTES or not name.startswith(("__", "_pytest"))


class Mirror(type):
    """The class of all mirrors. A process has one peer."""

    peer: Peer

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Mirror:
        Mirror.peer.refuse(f"it derives the class {name} from one on the other side")
        raise TypeError("a mirror cannot be a base class")

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        return Mirror.peer.call(cls, arguments, keywords)

    def __getattr__(cls, name: str) -> Any:
        return get_attribute(cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        Mirror.peer.refuse(f"it patches {cls.__name__}.{name}")

    @property
    def __dict__(cls) -> Any:  # type: ignore[override]
        return Mirror.peer.ask("getattr", cls, "__dict__")

    def __bool__(cls) -> bool:
        return True

    def __iter__(cls) -> Any:
        return Mirror.peer.operate(cls, "__iter__", ())

    def __len__(cls) -> Any:
        return Mirror.peer.operate(cls, "__len__", ())

    def __getitem__(cls, key: Any) -> Any:
        return Mirror.peer.operate(cls, "__getitem__", (key,))


class RemoteAttribute:
    """Hides an attribute that a proxy would inherit, where the other side has its own."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, proxy: Any, mirror: Any = None) -> Any:
        return Mirror.peer.ask("getattr", mirror if proxy is None else proxy, self.name)


def get_attribute(proxy: Any, name: str) -> Any:
    if not crosses(name):
        raise AttributeError(name)
    return Mirror.peer.ask("getattr", proxy, name)


def set_attribute(proxy: Any, name: str, value: Any) -> None:
    if crosses(name):
        Mirror.peer.ask("setattr", proxy, name, value)
    else:
        object.__setattr__(proxy, name, value)


def forward(name: str) -> Callable[..., Any]:
    if name == "__call__":
        return lambda proxy, /, *arguments, **keywords: Mirror.peer.call(proxy, arguments, keywords)
    return lambda proxy, *arguments: Mirror.peer.operate(proxy, name, arguments)


def own_names(kind: type) -> list[str]:
    """Returns what make_mirror needs to know of a class's attributes."""
    return [name for name, value in vars(kind).items()
            if value is not None and (name in SPECIAL_METHODS or not name.startswith("_"))]


def local_exception(module: str, name: str) -> Any:
    """Returns this side's own class for an exception of a library that both sides use, or None."""
    kind = vars(sys.modules.get(module, object)).get(name)
    if kind is BaseException:
        return Exception
    is_exception = type(kind) is type and issubclass(kind, (Exception, SystemExit))
    return kind if is_exception and not kind.__module__.startswith(RUNNERS) else None


def make_mirror(module: str, name: str, bases: list[type], names: list[str]) -> Any:
    namespace: dict[str, Any] = {
        "__module__": module,
        "__doc__": RemoteAttribute("__doc__"),
        "__dict__": property(lambda proxy: get_attribute(proxy, "__dict__")),
        "__getattr__": get_attribute,
        "__setattr__": set_attribute,
        "__delattr__": lambda proxy, name: Mirror.peer.ask("delattr", proxy, name),
        "__copy__": lambda proxy: Mirror.peer.ask("copy", proxy, False),
        "__deepcopy__": lambda proxy, _: Mirror.peer.ask("copy", proxy, True),
    }
    if module == "builtins" and name in BUILT_IN_KINDS:
        namespace["__class__"] = BUILT_IN_KINDS[name]
    if module == "builtins" and name == "function":
        namespace["__get__"] = lambda proxy, owner, _=None: (
            proxy if owner is None else MethodType(proxy, owner))
    inherited = {each for base in bases for kind in base.__mro__ if type(kind) is not Mirror
                 for each in vars(kind)}
    for each in names:
        if each in SPECIAL_METHODS:
            namespace[each] = forward(each)
        elif each in inherited and not each.startswith("_"):
            namespace[each] = RemoteAttribute(each)
    return type.__new__(Mirror, name, tuple(bases), namespace)
