"""Runs one case of a function or a design class: it reads the arguments, runs the solver's file,
makes the calls that the plan describes, and replies with what they return."""
from __future__ import annotations

import gc
import io
import os
import sys
from time import process_time_ns

import judge_supplied
from judge_failure import REPLY, reply, reply_failure, reply_text
from judge_json import parse_values
from judge_nodes import define_shapes
from judge_values import Slot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, NoReturn

    from judge_solver_files import Solver

MODULE_NAME = "solver"
INPUT_NAMES = {"input", "stdin", "open", "fileinput", "argv"}
TIMES_CALLS = "JUDGE_TIME_CALLS" in os.environ


class Entry:
    def __init__(self, described: dict[str, Any]) -> None:
        self.name: str = described["name"]
        self.owner: str | None = described["owner"]
        self.is_static: bool = described["is_static"]
        self.parameters = [Slot(parameter) for parameter in described["parameters"]]
        self.result = Slot(described["result"])
        self.passing: list[tuple[str | None, bool]] = [
            (parameter["keyword"], parameter["is_spread"]) for parameter in described["parameters"]]
        self.is_plain = not any(keyword or is_spread for keyword, is_spread in self.passing)

    def decode(self, values: list[Any], names: dict[str, Any]) -> list[Any]:
        return [slot.decode(value, names) for slot, value in zip(self.parameters, values)]

    def call(self, function: Any, arguments: list[Any]) -> Any:
        if self.is_plain:
            return invoke(function, arguments, {})
        by_position: list[Any] = []
        by_keyword = {}
        for (keyword, is_spread), argument in zip(self.passing, arguments):
            if keyword:
                by_keyword[keyword] = argument
            else:
                by_position += argument if is_spread else [argument]
        return invoke(function, by_position, by_keyword)


def find_method(instance: object, name: str) -> Any:
    """Ignores case and underscores if need be: the plan names an inherited method as the signature
    does, and the class may spell it in another way."""
    if not hasattr(instance, name):
        wanted = name.replace("_", "").lower()
        spellings = (known for known in dir(instance) if known.replace("_", "").lower() == wanted)
        name = next(spellings, name)
    return getattr(instance, name)


def invoke(function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    started_ns = TIMES_CALLS and process_time_ns()
    try:
        result = function(*arguments, **keywords)
    except BaseException as error:
        reply_text("".join(f"^{kind.__module__}.{kind.__name__}\n" for kind in type(error).__mro__))
        raise
    if TIMES_CALLS:
        reply(b"t%d\n" % (process_time_ns() - started_ns))
    return result


def read_input() -> bytes:
    return os.read(0, os.fstat(0).st_size)


def flush_log() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        try:
            stream.flush()
        except Exception:
            continue  # The solver closed or replaced it, and a log is not worth a failure.


def flush_open_files() -> None:
    """Does what the interpreter would do as it ends."""
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            try:
                thing.flush()
            except (OSError, ValueError):
                continue  # It is closed already.


class Caller:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.is_forked = False
        self.entries = [Entry(entry) for entry in solver.plan["entries"]]
        self.class_name: str | None = solver.plan["class"]
        self.sent_back: list[int] = solver.plan["sent_back"]
        self.call = self.call_design if solver.plan["kind"] == "design" else self.call_function
        sys.modules[MODULE_NAME] = solver.new_module(MODULE_NAME)
        self.names = vars(sys.modules[MODULE_NAME])

    def load(self) -> None:
        """Runs the solver's file. Test code at its top level may fail because it finds no input, or
        may exit, as `unittest.main()` does. That is ignored if the entry is defined by then."""
        try:
            exec(self.solver.code, self.names)
        except (EOFError, IndexError, StopIteration, ValueError, SystemExit) as error:
            entry = self.class_name or self.entries[0].owner or self.entries[0].name
            is_script = isinstance(error, SystemExit) or self.solver.names & INPUT_NAMES
            if entry not in self.names or not is_script:
                raise

    def find(self, name: str) -> Any:
        if name not in self.names:
            raise NameError(f"{name} is not defined once the file has run")
        return self.names[name]

    def call_function(self, values: list[Any]) -> None:
        entry = self.entries[values.pop(0) if len(self.entries) > 1 else 0]
        arguments = entry.decode(values, self.names)
        if entry.owner is None:
            function = self.find(entry.name)
        else:
            owner = self.find(entry.owner)
            function = getattr(owner if entry.is_static else owner(), entry.name)
        reply(b"=%b\n" % entry.result.encode(entry.call(function, arguments)))
        for index in self.sent_back:
            reply(b"=%b\n" % entry.parameters[index].encode(arguments[index]))

    def call_design(self, values: list[Any]) -> None:
        instance = None
        at = 1
        for _ in range(values[0]):
            entry = self.entries[values[at]]
            start = at + 1 if entry.name else at + 2
            end = start + len(entry.parameters)
            arguments = entry.decode(values[start:end], self.names)
            if at == 1:
                instance = entry.call(self.find(self.class_name or entry.name), arguments)
                reply(b"=null\n")
            else:
                result = entry.call(find_method(instance, entry.name or values[at + 1]), arguments)
                reply(b"=%b\n" % entry.result.encode(result))
            at = end

    def leave_reply_to_parent(self) -> None:
        """A process that the solver forks gives no answer, and ends as under plain Python."""
        self.is_forked = True
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, REPLY)
        os.close(nowhere)

    def run_case(self) -> NoReturn:
        os.register_at_fork(after_in_child=self.leave_reply_to_parent)
        try:
            values = parse_values(read_input())
            self.load()
            self.call(values)
        except BaseException as error:
            if self.is_forked:
                raise
            advice = judge_supplied.advise_import(error) if self.solver.is_strict else ""
            reply_failure(error, self.solver.folder, advice)
            flush_log()
            # Leaving the handler would first free every frame of a runaway recursion.
            os._exit(0)
        if "open" in self.solver.names:
            flush_open_files()
        flush_log()
        os._exit(0)


def prepare_function(solver: Solver) -> Callable[[], NoReturn]:
    define_shapes(solver.plan)
    if not solver.is_strict:
        judge_supplied.supply(solver.bare_names())
    # What a function printed before it was stopped is often what explains why.
    stdout: Any = sys.stdout
    stdout.reconfigure(line_buffering=True)
    return Caller(solver).run_case
