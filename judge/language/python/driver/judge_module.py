"""Runs a solver as a module, for a test in another sandbox."""
from __future__ import annotations

import builtins
import io
import os
import sys

import judge_supplied
from judge_failure import describe, reply
from judge_peer import Peer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, NoReturn

    from judge_solver_files import Solver

LOG = 2


class Prints(io.RawIOBase):
    """Keeps what is printed for the test, and copies it to the log."""

    def __init__(self) -> None:
        self.unsent = bytearray()
        self.text = io.TextIOWrapper(io.BufferedWriter(self), "utf-8", line_buffering=True)

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.unsent += data
        return os.write(LOG, data)

    def take(self) -> str:
        if not self.closed:
            self.text.flush()
        taken, self.unsent = self.unsent, bytearray()
        return taken.decode("utf-8", "replace")


class TestsInput(io.TextIOBase):
    """Reads from whatever the test has as its standard input."""

    def __init__(self, peer: Peer) -> None:
        self.peer = peer

    def read(self, size: int | None = -1) -> Any:
        return self.peer.ask("read", False, size)

    def readline(self, size: int | None = -1) -> Any:
        return self.peer.ask("read", True, size)


class ModuleServer(Peer):
    def __init__(self, solver: Solver) -> None:
        super().__init__(first_key=1)
        self.solver = solver
        self.module = sys.modules[solver.plan["module"]] = solver.new_module(solver.plan["module"])
        self.prints = [Prints(), Prints()]
        self.own_print = print
        sys.stdout, sys.stderr = (prints.text for prints in self.prints)
        vars(sys)["stdin"] = TestsInput(self)
        vars(builtins)["input"] = lambda *prompt: self.ask("input", prompt)

    def lose(self, reason: str) -> NoReturn:
        os._exit(0)

    def refuse(self, reason: str) -> NoReturn:
        self.ask("refusal", reason)
        self.lose(reason)

    def describe(self, error: BaseException) -> str:
        if isinstance(error, MemoryError):
            reply(b"\nM")
            self.lose("")
        advice = judge_supplied.advise_import(error) if self.solver.is_strict else ""
        return describe(error, self.solver.folder, advice).replace(self.solver.folder + "/", "")

    def take_prints(self) -> list[str]:
        return [prints.take() for prints in self.prints]

    def serve_load(self, _: None) -> None:
        exec(self.solver.code, vars(self.module))

    def serve_global(self, name: str) -> Any:
        return getattr(self.module, name)

    def serve_names(self, _: None) -> Any:
        """Returns each public name, with whether the solver itself defines what it means."""
        names = vars(self.module)
        own = self.module.__name__
        return tuple(
            (name, type(names[name]) is not type(sys) and
             getattr(names[name], "__module__", own) == own)
            for name in names.get("__all__", [name for name in names if name[0] != "_"]))

    def serve_print(self, replacement: Any) -> None:
        vars(builtins)["print"] = replacement or self.own_print

    def serve_recursion_limit(self, limit: int) -> None:
        sys.setrecursionlimit(limit)

    def serve_getattr(self, target: Any, name: str) -> Any:
        value = getattr(target, name)
        return dict(value) if name == "__dict__" and isinstance(target, type) else value

    def serve_seed(self, arguments: Any) -> None:
        __import__("random").seed(*arguments)

    def serve_copy(self, target: Any, is_deep: bool) -> Any:
        copy = __import__("copy")
        return copy.deepcopy(target) if is_deep else copy.copy(target)

    def serve_delattr(self, target: Any, name: str) -> None:
        delattr(target, name)


def warm_up() -> None:
    """The first call makes the classes of the syntax tree."""
    compile("", "", "exec")


def prepare_module(solver: Solver) -> Callable[[], NoReturn]:
    if not solver.is_strict:
        judge_supplied.supply(solver.bare_names())

    def run_case() -> NoReturn:
        server = ModuleServer(solver)
        server.wait()
        server.lose("")

    return run_case
