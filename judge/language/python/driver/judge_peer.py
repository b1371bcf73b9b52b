"""One side of the talk between a test and a solver. The sides take turns: while one waits for an
answer, it serves the other's questions. judge_module.py and judge_stand_in.py are the two sides."""
from __future__ import annotations

import os

from judge_json import encode, parse_values
from judge_mirror import SPECIAL_METHODS, Mirror
from judge_wire import Wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def take_pipes() -> tuple[Any, Any]:
    """Moves the pipes off standard input and output, so that no print can get into them."""
    pipes = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    return pipes


class Peer:
    def __init__(self, first_key: int) -> None:
        self.reader, self.writer = take_pipes()
        self.wire = Wire(first_key)
        self.turn = __import__("_thread").RLock()
        Mirror.peer = self

    def lose(self, reason: str) -> NoReturn:
        """Ends the process, because the other side is gone or makes no sense."""
        raise NotImplementedError

    def refuse(self, reason: str) -> NoReturn:
        """Ends the case, because this side does something that cannot cross."""
        raise NotImplementedError

    def describe(self, error: BaseException) -> str:
        """Returns what the other side may know of where an exception came from."""
        return ""

    def take_prints(self) -> list[str]:
        return []

    def show_prints(self, prints: list[str]) -> None:
        """Takes what the other side's take_prints gave."""

    def note_trace(self, error: BaseException, trace: str) -> None:
        """Takes what the other side's describe gave."""

    def send(self, kind: str, values: Any) -> None:
        self.writer.write(encode([kind, self.wire.write(values), self.take_prints()], repr) + b"\n")
        self.writer.flush()

    def receive(self) -> tuple[str, list[Any]]:
        line = self.reader.readline()
        if not line.endswith(b"\n"):
            self.lose("it ended while the test was waiting for it")
        try:
            kind, message, prints = parse_values(line)[0]
            values = self.wire.read(message)
            if type(kind) is not str or not values or (
                    kind == "raise" and not isinstance(values[0], BaseException)):
                raise ValueError(kind)
        except MemoryError:
            raise
        except Exception:
            self.lose("it sent the test something that is no value")
        self.show_prints(prints)
        return kind, values

    def answer(self, kind: str, values: list[Any]) -> None:
        """A call that returns one of its arguments says so, which keeps that one's identity."""
        result = getattr(self, f"serve_{kind}")(*values)
        for at, argument in enumerate(values[1] if kind == "call" else ()):
            if argument is result:
                return self.send("argument", [at])
        self.send("return", [result])

    def wait(self, arguments: Any = ()) -> Any:
        """Serves questions until the answer to this side's own comes."""
        while True:
            kind, values = self.receive()
            if kind == "return":
                return values[0]
            if kind == "argument" and type(values[0]) is int and 0 <= values[0] < len(arguments):
                return arguments[values[0]]
            if kind == "raise":
                self.note_trace(values[0], str(values[-1]))
                raise values[0]
            try:
                self.answer(kind, values)
            except BaseException as error:
                self.send("raise", [error, self.describe(error)])

    def ask(self, question: str, *values: Any) -> Any:
        with self.turn:
            self.send(question, values)
            return self.wait(values[1] if question == "call" else ())

    def call(self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        return self.ask("call", function, arguments, tuple(keywords.items()))

    def operate(self, proxy: Any, name: str, arguments: tuple[Any, ...]) -> Any:
        # A set or a dict is being filled from a message, so nothing can be asked now.
        if self.wire.is_reading:
            is_hash = name == "__hash__"
            return self.wire.hashes.get(id(proxy), id(proxy)) if is_hash else proxy is arguments[0]
        return self.ask("special", proxy, name, arguments)

    def serve_call(self, function: Any, arguments: Any, keywords: Any) -> Any:
        return function(*arguments, **dict(keywords))

    def serve_special(self, target: Any, name: str, arguments: Any) -> Any:
        if type(name) is not str or name not in SPECIAL_METHODS - {"__call__"}:
            raise AttributeError(name)
        method = getattr(type(target), name, None)
        if method is None:
            raise TypeError(f"{type(target).__name__} has no {name}")
        return method(target, *arguments)

    def serve_getattr(self, target: Any, name: str) -> Any:
        return getattr(target, name)

    def serve_setattr(self, target: Any, name: str, value: Any) -> None:
        setattr(target, name, value)
