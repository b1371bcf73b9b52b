"""The names that a pasted function may use without importing them.

They are added to the built-ins, so the solver's own definitions hide them, and they hide none of
Python's own. The prebuilt folder has an index of the module that has each name in this Python.
"""
from __future__ import annotations

import builtins
import marshal
import os

from judge_failure import SORTED_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Where several modules have a name, the first one wins: `Counter` is not typing's, nor `sub` re's.
MODULES = (
    "collections", "itertools", "functools", "heapq", "bisect", "math", "operator", "typing",
    "string", "random", "copy", "re", "datetime", "statistics", "io", "sys", "json",
    "dataclasses", "fractions", "decimal",
)
INDEX_PATH = os.path.join(os.path.dirname(__file__), "judge_supplied.index")
INDEX: dict[str, str] = {}


def write_index() -> None:
    index = dict.fromkeys(SORTED_NAMES, "sortedcontainers")
    index.update((name, name) for name in MODULES)
    for name in MODULES:
        module = __import__(name)
        for member in getattr(module, "__all__", dir(module)):
            if not member.startswith("_") and not hasattr(builtins, member):
                index.setdefault(member, name)
    with open(INDEX_PATH, "wb") as file:
        marshal.dump(index, file)


class ModuleAndMember:
    """`bisect`, `random`, `copy` and `datetime` each name a module and a thing in it. Solvers
    write both `bisect(a, x)` and `bisect.insort(a, x)`."""

    def __init__(self, module: Any) -> None:
        self._member = getattr(module, module.__name__)
        vars(self).update(vars(module))

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._member(*arguments, **options)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._member)

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self).get("_member"), name)


def find(name: str, module_name: str) -> object:
    module = __import__(module_name)
    if name != module_name:
        return getattr(module, name)
    return ModuleAndMember(module) if hasattr(module, name) else module


def read_index() -> dict[str, str]:
    if not INDEX:
        with open(INDEX_PATH, "rb") as file:
            INDEX.update(marshal.loads(file.read()))
    return INDEX


def advise_import(error: BaseException) -> str:
    """Returns a clause that names the import which a strict solver lacks, or else ""."""
    name = str(error).partition("name '")[2].partition("' is not defined")[0]
    module = read_index().get(name) if type(error) is NameError else None
    if module is None:
        return ""
    line = f"import {name}" if module == name else f"from {module} import {name}"
    return f"; the file may lack `{line}`"


def supply(names: set[str]) -> None:
    index = read_index()
    supplied = vars(builtins)
    for name in [name for name in names if name in index and name not in supplied]:
        try:
            supplied[name] = find(name, index[name])
        except ImportError:
            continue  # The solver is told what to install if it does use the name.


if __name__ == "__main__":
    write_index()
