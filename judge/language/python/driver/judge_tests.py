"""A problem's own tests. Run as a program, which is the step that builds them, this lists them.

usage: judge_tests.pyc MODULE SITE_FOLDERS FILE...
"""
from __future__ import annotations

import os
import sys

from judge_failure import describe_syntax_error
from judge_json import encode
from judge_solver_files import read_bytes
from judge_stand_in import SolverClient, install_stand_in
from judge_test_outcome import Outcome, explain, frames_in_tests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

LIST_FILE = "judge_tests.json"
PYTEST_MARK = "judge_uses_pytest"
MOCK_MARK = "judge_uses_mock"


def needs_pytest(path: str) -> bool:
    """Whether the file has anything that unittest would not run."""
    import ast

    tree = ast.parse(read_bytes(path), path)
    return os.path.basename(path) == "conftest.py" or any(
        isinstance(node, ast.FunctionDef) and node.name.startswith("test") or
        isinstance(node, ast.ClassDef) and node.name.startswith("Test") and
        not {getattr(base, "id", "") for base in node.bases} - {"object"} for node in tree.body
    ) or any(
        isinstance(node, ast.alias) and node.name == "pytest" or
        isinstance(node, ast.ImportFrom) and node.module == "pytest" for node in ast.walk(tree))


def import_framework(name: str) -> Any:
    return __import__(f"judge_{name}")


def describe_fault(error: BaseException, module_name: str) -> str:
    if isinstance(error, SyntaxError):
        return describe_syntax_error(error, "")
    places = [f"{frame.f_code.co_filename}:{line}: " for frame, line in frames_in_tests(error)]
    advice = ""
    if isinstance(error, ModuleNotFoundError) and error.name == "pytest":
        advice = "; install it with: apt install python3-pytest"
    elif isinstance(error, ModuleNotFoundError):
        advice = f'; the solver is imported as {module_name}, and the key "file" changes that'
    return "".join(places[-1:]) + explain(error) + advice


def write_list(module_name: str, files: list[str]) -> None:
    Outcome(module_name)
    uses_pytest = any([needs_pytest(path) for path in files])
    framework = import_framework("pytest" if uses_pytest else "unittest")
    install_stand_in(module_name, None)
    tests = framework.list_tests(files)
    with open(LIST_FILE, "wb") as file:
        file.write(encode(tests, repr))
    if uses_pytest:
        open(PYTEST_MARK, "wb").close()
    if any(b"mock" in read_bytes(path) for path in files):
        open(MOCK_MARK, "wb").close()


def run_case(framework: Any, module_name: str, test_name: str) -> NoReturn:
    outcome = Outcome(module_name)
    install_stand_in(module_name, SolverClient(outcome))
    if os.access(MOCK_MARK, os.F_OK):
        outcome.watch_mock()
    framework.run_test(test_name, outcome)
    raise AssertionError("a test ends the process")


def main() -> None:
    module_name, site_folders, *files = sys.argv[1:]
    sys.path += site_folders.split(os.pathsep)
    # What the tests print is not a part of any message.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        write_list(module_name, files)
    except Exception as error:
        sys.exit(describe_fault(error, module_name).replace(os.getcwd() + "/", ""))


if __name__ == "__main__":
    main()
