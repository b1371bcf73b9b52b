"""Loads a solver's folder, which holds its plan, its source and the modules beside it."""
from __future__ import annotations

import __future__
import os
import sys

from judge_json import parse_values

CodeType = type((lambda: None).__code__)
ModuleType = type(sys)

TYPE_CHECKING = False
if TYPE_CHECKING:
    import types

# A function's annotations are left unevaluated, unless it is strict or names something that reads
# them. That spares it `typing`, and lets it use spellings that are newer than the interpreter.
ANNOTATION_READERS = {
    "__annotations__", "dataclass", "dataclasses", "get_type_hints", "inspect",
    "singledispatch", "singledispatchmethod",
}


def read_bytes(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()


def names_in(code: types.CodeType) -> set[str]:
    """Returns the globals, attributes and modules that the code and its functions name."""
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= names_in(constant)
    return names


def bare_names_in(code: types.CodeType, source: bytes) -> set[str]:
    """Returns the code's names without those that only ever follow a dot."""
    words = source.translate(WORD_BYTES).replace(b".", b" .").decode("latin-1").split()
    return names_in(code).intersection(words)


# Turns all but ASCII words and dots into spaces.
WORD_BYTES = bytes(c if bytes([c]).isalnum() or c in b"._" else ord(" ") for c in range(256))


class Solver:
    def __init__(self, path: str, plan_path: str) -> None:
        """Raises the solver's syntax error, if it has one."""
        self.path = path
        self.folder = os.path.dirname(path)
        self.plan = parse_values(read_bytes(plan_path))[0]
        self.is_called = self.plan["kind"] in ("function", "design")
        self.source = read_bytes(path)
        self.is_strict: bool = self.plan["is_strict"]
        self.code = self.compile(with_annotations=self.is_strict or not self.is_called)
        self.names = names_in(self.code)
        if self.is_called and self.names & ANNOTATION_READERS:
            self.code = self.compile(with_annotations=True)

    def compile(self, with_annotations: bool) -> types.CodeType:
        flags = 0 if with_annotations else __future__.annotations.compiler_flag
        code: types.CodeType = compile(self.source, self.path, "exec", flags, dont_inherit=True)
        return code

    def local_modules(self) -> list[str]:
        paths = [os.path.join(folder, name)
                 for folder, _, names in os.walk(self.folder) for name in names]
        return [path for path in paths if path.endswith(".py") and path != self.path]

    def bare_names(self) -> set[str]:
        """Returns all the names that the solver or its modules may expect to be supplied."""
        names = bare_names_in(self.code, self.source)
        for path in self.local_modules():
            source = read_bytes(path)
            try:
                names |= bare_names_in(compile(source, path, "exec", dont_inherit=True), source)
            except (SyntaxError, ValueError):
                continue  # It is reported if the module is ever imported.
        return names

    def new_module(self, name: str) -> types.ModuleType:
        module = ModuleType(name)
        module.__file__ = self.path
        return module

    def open_folder(self, is_first: bool) -> None:
        """Lets the solver import its own modules, before or after the standard library's."""
        sys.argv[0] = self.path
        del sys.path[0]
        if not is_first:
            sys.path.append(self.folder)
            return
        sys.path.insert(0, self.folder)
        own = {os.path.splitext(name)[0] for name in os.listdir(self.folder)}
        own -= set(sys.builtin_module_names)
        for name in list(sys.modules):
            if name.partition(".")[0] in own:
                del sys.modules[name]
