"""Sets the interpreter up for a solver: its search path, the modules that are imported ahead of
time, and its recursion limit."""
from __future__ import annotations

import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Importing these has no effect that a solver could tell from its own import of them. (`random`
# seeds itself again in each forked child.)
IMPORTED_AHEAD = {
    "abc", "array", "bisect", "cmath", "collections", "contextlib", "copy", "dataclasses",
    "datetime", "decimal", "enum", "fileinput", "fractions", "functools", "graphlib", "hashlib",
    "heapq", "itertools", "json", "math", "numbers", "operator", "pprint", "queue", "random", "re",
    "sortedcontainers", "statistics", "string", "struct", "textwrap", "threading", "time", "types",
    "typing", "unicodedata",
}

THREAD_STACK_BYTES = 8 << 20

# Python's compiler multiplies this limit by three, and the product must fit in an int.
C_RECURSION_LIMIT = 1 << 28


class PackageFinder:
    """Finds one package in a folder whose parent is neither on the path nor readable."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name != os.path.basename(self.folder):
            return None
        from importlib.util import spec_from_file_location
        return spec_from_file_location(name, os.path.join(self.folder, "__init__.py"))


def retrying(call: Any) -> Any:
    """`fork` and `kill` wait until the sandbox permits them, and a signal would fail them."""
    def retry(*arguments: Any) -> Any:
        while True:
            try:
                return call(*arguments)
            except InterruptedError as error:
                # One that a signal's handler raised has that handler's frame below this one.
                if error.__traceback__ and error.__traceback__.tb_next:
                    raise
    return retry


def configure(settings: dict[str, str]) -> None:
    """Does what `site` would have done, had the interpreter not been told to skip it."""
    quitter = __import__("_sitebuiltins").Quitter
    vars(builtins).update({name: quitter(name, "Ctrl-D") for name in ("exit", "quit")})
    vars(os).update({name: retrying(vars(os)[name]) for name in ("fork", "kill", "killpg")})
    sys.path += filter(None, settings["site"].split(os.pathsep))
    if settings["sortedcontainers"]:
        sys.meta_path.append(PackageFinder(settings["sortedcontainers"]))


def import_ahead(imports: list[str]) -> None:
    for name in IMPORTED_AHEAD.intersection(path.partition(".")[0] for path in imports):
        try:
            __import__(name)
        except ImportError:
            continue  # The solver's own import fails in the same way, with its line.


def lift_recursion_limit(calls: int) -> None:
    sys.setrecursionlimit(calls)
    # With an unlimited stack, the C library gives threads less than their usual size.
    __import__("_thread").stack_size(THREAD_STACK_BYTES)
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        lift_c_recursion_limit()
        if "threading" in sys.modules:
            sys.modules["threading"].setprofile(lift_in_new_thread)


def lift_c_recursion_limit() -> None:
    """Python 3.12 and 3.13 stop recursion that passes through C, as in `@cache` or
    `sum(dfs(child) for ...)`, after a few thousand calls, and have no setting for it. The count is
    in the thread's state, right after the ordinary limit, which is how it is found."""
    try:
        import ctypes
    except ImportError:
        return
    state_of_thread = ctypes.pythonapi["PyThreadState_Get"]
    state_of_thread.restype = ctypes.POINTER(ctypes.c_int)
    state = state_of_thread()
    limit = sys.getrecursionlimit()
    for at in range(1, 16):
        if state[at] == limit and 0 < limit - state[at - 1] < 100:
            state[at + 1] = C_RECURSION_LIMIT
            return


def lift_in_new_thread(*_: object) -> None:
    """Lifts the limit in a thread for which the solver asked a larger stack, so as to recurse."""
    sys.setprofile(None)
    stack_size = __import__("_thread").stack_size
    size = stack_size()
    stack_size(size)
    if size > THREAD_STACK_BYTES:
        lift_c_recursion_limit()
