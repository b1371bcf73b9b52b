"""The module that a test imports in place of the solver, and the test's side of the talk with it.

Nothing that the solver says is trusted. It may use only what the test hands to it, and an object
of its own cannot pass a comparison just by agreeing."""
from __future__ import annotations

import builtins
import io
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

from judge_mirror import OPERATORS, Mirror, crosses
from judge_peer import Peer
from judge_test_outcome import Outcome, is_tests_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# pytest and unittest give these names a meaning in a test's module.
RUNNERS_NAMES = ("test", "Test", "pytest", "setup", "setUp", "teardown", "tearDown", "load_tests")
REAL_PRINT = print


def may_show(target: Any, name: Any) -> bool:
    """Whether the solver may get or set an attribute. Others could lead it to the test's code."""
    if type(name) is not str or name.startswith("__"):
        return False
    mock = sys.modules.get("unittest.mock")
    if mock and isinstance(target, mock.NonCallableMock):
        return not name.startswith("_") and not hasattr(mock.NonCallableMock, name)
    if isinstance(target, io.IOBase):
        return not name.startswith("_")
    kind = target if isinstance(target, type) else type(target)
    return all(base is object or base.__module__ == "builtins" or is_tests_own(base)
               for base in kind.__mro__) and is_tests_own(kind)


class SolverClient(Peer):
    def __init__(self, outcome: Outcome) -> None:
        super().__init__(first_key=0)
        self.outcome = outcome
        self.print: Any = REAL_PRINT
        self.recursion_limit = sys.getrecursionlimit()
        # The ids of the classes that the test has named, and of the objects that it made from them.
        self.named_classes: set[int] = set()
        self.constructed: set[int] = set()

    def lose(self, reason: str) -> NoReturn:
        self.outcome.end("RE", reason, is_solver_lost=True)

    def refuse(self, reason: str) -> NoReturn:
        self.outcome.end_unsure(reason)

    def show_prints(self, prints: list[str]) -> None:
        for stream, text in zip((sys.stdout, sys.stderr), prints):
            if text:
                stream.write(str(text))

    def note_trace(self, error: BaseException, trace: str) -> None:
        self.outcome.solvers_errors.append((error, trace))

    def send(self, kind: str, values: Any) -> None:
        try:
            super().send(kind, values)
        except BrokenPipeError:
            self.lose("it ended while the test was waiting for it")

    def call(self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        self.outcome.check_patches()
        if builtins.print is not self.print:
            self.print = builtins.print
            self.ask("print", None if self.print is REAL_PRINT else self.print)
        if sys.getrecursionlimit() != self.recursion_limit:
            self.recursion_limit = sys.getrecursionlimit()
            self.ask("recursion_limit", self.recursion_limit)
        result = super().call(function, arguments, keywords)
        if id(function) in self.named_classes:
            self.constructed.add(id(result))
        return result

    def agrees_with_anything(self, proxy: Any, name: str) -> bool:
        try:
            answer = super().operate(proxy, name, (object(),))
        except Exception:
            return False
        return answer is not NotImplemented and bool(answer) != (name == "__ne__")

    def operate(self, proxy: Any, name: str, arguments: tuple[Any, ...]) -> Any:
        result = super().operate(proxy, name, arguments)
        if name not in OPERATORS or result is NotImplemented or self.wire.is_reading:
            return result
        if name in ("__eq__", "__ne__", "__contains__"):
            if result is (name == "__ne__"):
                return result
            if self.agrees_with_anything(proxy, name):
                self.outcome.end("WA", f"the {name} of {type(proxy).__name__} accepts any object")
        if id(proxy) in self.constructed:
            if isinstance(type(result), Mirror):
                self.constructed.add(id(result))
        elif not isinstance(type(arguments[0]), Mirror):
            self.outcome.doubt_of_pass = (
                f"it passes only by the {name} of the solver's own class {type(proxy).__name__}, "
                "which is shown the value that the test compares with")
        return result

    def get_global(self, name: str) -> Any:
        value = self.ask("global", name)
        if name[0].isupper() and isinstance(value, Mirror):
            self.named_classes.add(id(value))
        return value

    def star_names(self, importer: dict[str, Any]) -> list[str]:
        """A name of the solver's must not replace one that the test relies on."""
        self.outcome.has_star_import = True
        names = []
        for name, is_own in self.ask("names", None):
            name = "".join(name)
            is_taken = name in importer or hasattr(builtins, name)
            if is_taken and is_own:
                self.refuse(f"`import *` would replace the test's own {name} with the solver's")
            if not is_taken and not name.startswith(("_", *RUNNERS_NAMES)):
                names.append(name)
        return names

    def check_access(self, target: Any, name: Any) -> None:
        if may_show(target, name):
            return
        if type(name) is str and not name.startswith("__") and hasattr(target, name):
            self.refuse(f"the solver uses .{name} of a {type(target).__name__} that the test gave")
        raise AttributeError(f"{type(target).__name__!r} object has no attribute {name!r}")

    def serve_getattr(self, target: Any, name: str) -> Any:
        if type(name) is not str or name not in ("__name__", "__doc__"):
            self.check_access(target, name)
        return getattr(target, name)

    def serve_setattr(self, target: Any, name: str, value: Any) -> None:
        self.check_access(target, name)
        setattr(target, name, value)

    def serve_call(self, function: Any, arguments: Any, keywords: Any) -> Any:
        is_class = isinstance(function, type)
        if is_class and id(function) not in self.wire.passed_classes and not is_tests_own(function):
            self.refuse(f"the solver makes a {function.__name__}, a class on the test's side")
        return super().serve_call(function, arguments, keywords)

    def serve_input(self, prompt: Any) -> Any:
        return builtins.input(*prompt)

    def serve_read(self, is_line: bool, size: Any) -> Any:
        return sys.stdin.readline(size) if is_line else sys.stdin.read(size)

    def serve_copy(self, target: Any, is_deep: bool) -> Any:
        copy = __import__("copy")
        return copy.deepcopy(target) if is_deep else copy.copy(target)

    def serve_refusal(self, reason: str) -> None:
        self.refuse(f"the solver does something that cannot reach the test: {reason}")


class Placeholder:
    """Stands for all that the solver defines, while the tests are only being listed."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, name: str) -> Placeholder:
        if not crosses(name) or name == "pytestmark":
            raise AttributeError(name)
        return Placeholder(name)

    def __call__(self, *arguments: Any, **keywords: Any) -> Placeholder:
        return self

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (object,)

    def __iter__(self) -> NoReturn:
        raise TypeError("which tests there are must not depend on what the solver returns")


def stand_in_class(client: SolverClient | None) -> type:
    class StandIn(ModuleType):
        def __getattr__(self, name: str) -> Any:
            caller = sys._getframe(1)
            if name == "__all__" and client:
                return client.star_names(caller.f_globals)
            if name == "__all__":
                return [each for each in caller.f_code.co_names
                        if each not in caller.f_globals and not hasattr(builtins, each) and
                        not each.startswith(("_", *RUNNERS_NAMES))]
            is_from_test = caller.f_code.co_filename.startswith(os.getcwd() + "/")
            if name == "__file__" and client and is_from_test:
                client.refuse("it looks for the solver's file")
            if not crosses(name):
                raise AttributeError(name)
            return client.get_global(name) if client else Placeholder(name)

        def __setattr__(self, name: str, value: Any) -> None:
            if client and crosses(name):
                client.refuse(f"it patches {self.__name__}.{name}, inside the solver")
            super().__setattr__(name, value)

        def __dir__(self) -> list[str]:
            return [str(name) for name, _ in client.ask("names", None)] if client else []

    return StandIn


class StandInFinder:
    """With no client, it gives a module of placeholders."""

    def __init__(self, name: str, client: SolverClient | None) -> None:
        self.name = name
        self.client = client

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        loader: Any = self
        return ModuleSpec(name, loader) if name == self.name else None

    def create_module(self, spec: ModuleSpec) -> Any:
        return stand_in_class(self.client)(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if self.client:
            self.client.ask("load", None)


def install_stand_in(name: str, client: SolverClient | None) -> None:
    sys.modules.pop(name, None)
    sys.meta_path.insert(0, StandInFinder(name, client))
    if client and "random" in sys.modules:
        random = vars(sys.modules["random"])
        own_seed = random["seed"]
        ask = client.ask

        def seed(a: Any = None) -> None:
            own_seed(a)
            ask("seed", (a,))

        random["seed"] = seed
