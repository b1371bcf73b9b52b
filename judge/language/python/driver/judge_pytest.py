"""Lists and runs tests with pytest."""
from __future__ import annotations

import os

from judge_json import parse_values
from judge_solver_files import read_bytes
from judge_test_outcome import Outcome
from judge_tests import LIST_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator, NoReturn

# Plugins that happen to be installed would make a verdict depend on the machine.
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
pytest: Any = __import__("pytest")

UNUSED_PLUGINS = "cacheprovider doctest faulthandler junitxml pastebin stepwise".split()
OPTIONS = ["-q", "--capture=sys", "--tb=line", "--rootdir=.", "--confcutdir=.", "--color=no",
           "-W", "ignore::pytest.PytestUnknownMarkWarning",
           *(f"-pno:{name}" for name in UNUSED_PLUGINS)]


def cause_of(call: Any) -> BaseException:
    """pytest wraps what fails in the import of a test file."""
    error: BaseException = call.excinfo.value
    return error.__cause__ if type(error).__name__ == "CollectError" and error.__cause__ else error


def points_of(item: Any) -> Any:
    marker = item.get_closest_marker("points") or item.get_closest_marker("weight")
    return marker.args[0] if marker else getattr(getattr(item, "obj", None), "__weight__", None)


def is_run(item: Any) -> bool:
    is_skipped = getattr(getattr(item, "obj", None), "__unittest_skip__", False)
    return not is_skipped and not item.get_closest_marker("skip")


class Lister:
    def __init__(self) -> None:
        self.tests: list[dict[str, Any]] = []
        self.errors: list[BaseException] = []

    def pytest_exception_interact(self, call: Any) -> None:
        self.errors.append(cause_of(call))

    def pytest_collection_finish(self, session: Any) -> None:
        self.tests = [
            {"name": item.nodeid, "line": (item.location[1] or 0) + 1, "points": points_of(item)}
            for item in session.items if is_run(item)]


def list_tests(files: list[str]) -> list[dict[str, Any]]:
    lister = Lister()
    files = [name for name in files if os.path.basename(name) not in ("conftest.py", "__init__.py")]
    code = pytest.main([*OPTIONS, "--collect-only", "--no-summary", *files], plugins=[lister])
    if lister.errors:
        raise lister.errors[0]
    if code not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        raise SystemExit(1)
    return lister.tests


def find_test(name: str, items: list[Any]) -> list[Any]:
    """A parameter that comes from the solver changes the name, so a test is found by its place."""
    family = name.partition("[")[0]
    listed = [test["name"] for test in parse_values(read_bytes(LIST_FILE))[0]
              if test["name"].partition("[")[0] == family]
    found = [item for item in items if item.nodeid.partition("[")[0] == family and is_run(item)]
    return [found[listed.index(name)]] if len(found) == len(listed) else []


class Runner:
    def __init__(self, name: str, outcome: Outcome) -> None:
        self.name = name
        self.outcome = outcome
        self.is_collected = False

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        self.is_collected = True
        items[:] = find_test(self.name, items)
        self.outcome.watch_monkeypatch(pytest.MonkeyPatch)
        self.outcome.watch_side_effects()

    def pytest_exception_interact(self, call: Any) -> None:
        self.outcome.end_failed(cause_of(call))

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore[misc]
    def pytest_runtest_makereport(self, call: Any) -> Iterator[None]:
        made: Any = yield
        report = made.get_result()
        if report.failed and call.excinfo:
            self.outcome.end_failed(call.excinfo.value)
        if report.failed:
            self.outcome.end("WA", str(report.longrepr))
        if report.skipped and not hasattr(report, "wasxfail"):
            self.outcome.end_skipped(str(report.longrepr[-1]))
        if report.when == "teardown" and report.passed:
            self.outcome.end_passed()


def run_test(name: str, outcome: Outcome) -> NoReturn:
    runner = Runner(name, outcome)
    pytest.main([*OPTIONS, name.partition("::")[0]], plugins=[runner])
    # A conftest.py that cannot import the solver stops pytest before any hook.
    if outcome.solvers_errors and not runner.is_collected:
        outcome.end_failed(outcome.solvers_errors[-1][0])
    outcome.end_unsure("which tests there are depends on the solver")


def warm_up() -> None:
    """Imports the plugins, which would otherwise be imported for each test."""
    config = __import__("_pytest.config").config
    for name in set(config.default_plugins) - set(UNUSED_PLUGINS):
        __import__(f"_pytest.{name}")
    __import__("pdb")
