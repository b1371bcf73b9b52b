"""Lists and runs tests with unittest, which starts far sooner than pytest."""
from __future__ import annotations

import marshal
import os
import sys
import unittest
from types import ModuleType

from judge_failure import shorten
from judge_mirror import Mirror
from judge_solver_files import read_bytes
from judge_test_outcome import Outcome, is_tests_own
from judge_wire import REHEARSALS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

COMPILED = ".compiled"
LONGEST_VALUE = 400
SIGNS = {"Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=", "Is": "is",
         "IsNot": "is not", "In": "in", "NotIn": "not in"}


def explain_comparison(left: Any, sign: str, right: Any, *message: Any) -> str:
    shown = f"assert {shorten(repr(left), LONGEST_VALUE)} {sign} "
    return "\n".join([shown + shorten(repr(right), LONGEST_VALUE), *map(str, message)])


def compile_file(path: str) -> None:
    """Makes each `assert` of a comparison show both of its values, as it does under pytest."""
    import ast

    tree = ast.parse(read_bytes(path), path)
    for node in ast.walk(tree):
        if not isinstance(node, ast.Assert):
            continue
        test = node.test
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            test.left = ast.NamedExpr(ast.Name("_judge_left", ast.Store()), test.left)
            test.comparators = [
                ast.NamedExpr(ast.Name("_judge_right", ast.Store()), test.comparators[0])]
            sign = SIGNS[type(test.ops[0]).__name__]
            call: Any = ast.parse(f"_judge_explain(_judge_left, {sign!r}, _judge_right)").body[0]
            for part in ast.walk(call):
                ast.copy_location(part, node)
            call.value.args += [node.msg] if node.msg else []
            node.msg = call.value
    code = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
    with open(path + COMPILED, "wb") as file:
        marshal.dump(code, file)


def load_module(path: str) -> ModuleType:
    module = ModuleType(os.path.splitext(os.path.basename(path))[0])
    whole_path = os.path.abspath(path)
    vars(module).update(__file__=whole_path, _judge_explain=explain_comparison)
    sys.modules[module.__name__] = module
    sys.path.insert(0, os.path.dirname(whole_path))
    exec(marshal.loads(read_bytes(path + COMPILED)), vars(module))
    return module


def load_tests(path: str) -> dict[str, Any]:
    """Names each test by the file's own name for its class."""
    classes: dict[str, Any] = {
        name: kind for name, kind in vars(load_module(path)).items()
        if isinstance(kind, type) and issubclass(kind, unittest.TestCase) and is_tests_own(kind)}
    return {f"{path}::{name}::{method}": kind(method) for name, kind in classes.items()
            for method in unittest.defaultTestLoader.getTestCaseNames(kind)}


def list_tests(files: list[str]) -> list[dict[str, Any]]:
    import inspect

    listed = []
    for path in files:
        compile_file(path)
        for name, test in load_tests(path).items():
            method = getattr(test, test._testMethodName)
            if not any(getattr(each, "__unittest_skip__", False) for each in (test, method)):
                listed.append({"name": name, "line": inspect.unwrap(method).__code__.co_firstlineno,
                               "points": getattr(method, "__weight__", None)})
    return listed


class Result(unittest.TestResult):
    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self.outcome = outcome

    def addError(self, test: Any, err: Any) -> None:
        self.outcome.end_failed(err[1])

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self.outcome.end_failed(err[1])

    def addSkip(self, test: Any, reason: str) -> None:
        self.outcome.end_skipped(reason)

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.outcome.end("WA", "the test passed, and is marked as one that must fail")


def run_test(name: str, outcome: Outcome) -> NoReturn:
    outcome.watch_side_effects()
    path, class_name, method = name.split("::")
    try:
        kind = vars(load_module(path)).get(class_name)
    except BaseException as error:
        outcome.end_failed(error)
    if type(kind) is Mirror or not isinstance(kind, type) or not hasattr(kind, method):
        outcome.end_unsure("which tests there are depends on the solver")
    unittest.TestSuite([kind(method)]).run(Result(outcome))
    outcome.end_passed()


def warm_up() -> None:
    """Imports what tests commonly do, and fills the interpreter's caches with an empty test."""
    for name in ("copy", "math", "string", "typing"):
        __import__(name)
    for _ in range(REHEARSALS):
        empty = type("Empty", (unittest.TestCase,), {"test": lambda self: None})
        unittest.TestSuite([empty("test")]).run(unittest.TestResult())
