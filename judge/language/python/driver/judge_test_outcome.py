"""Gives one test its verdict. A test may rely on something that does not reach the solver's
sandbox, such as a patch or a file. Its result then says nothing of the solver, and is UNSURE."""
from __future__ import annotations

import os
import sys
from types import FunctionType, ModuleType

from judge_failure import reply, shorten, source_line
from judge_json import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, NoReturn

LONGEST_TEXT = 2000
CROSSING_PATCHES = {"builtins.input", "builtins.print", "sys.stdin", "sys.stdout", "sys.stderr"}
# What these modules and names look at exists only in the solver's own process.
INSPECTING_MODULES = {
    "abc", "ast", "asyncio", "dataclasses", "dis", "doctest", "enum", "inspect", "numpy", "pandas",
    "pickle", "_pickle", "runpy", "tracemalloc", "types",
}
INSPECTING_NAMES = {
    "assertLogs", "assertWarns", "caplog", "recwarn", "warns", "spec_from_file_location",
    "__annotations__", "__cause__", "__code__", "__context__", "__defaults__", "__wrapped__",
}
FILE_NAMES = {"open", "os", "glob", "Path", "pathlib", "exists", "isfile", "read_text"}
SIDE_EFFECTS = {
    "os.chdir": "changes its folder", "os.mkdir": "makes a folder",
    "os.putenv": "sets an environment variable", "open": "writes a file",
}
PROCESS_EVENTS = ("subprocess.Popen", "os.system")
FOLDER = ""


def is_tests_own(thing: Any) -> bool:
    """Whether a module, or the module that defines a class, is one of the test files."""
    module = thing if isinstance(thing, ModuleType) else sys.modules.get(thing.__module__)
    return str(vars(module or object).get("__file__")).startswith(FOLDER)


def frames_in_tests(error: BaseException) -> list[tuple[FrameType, int]]:
    frames = []
    traceback = error.__traceback__
    while traceback:
        path = traceback.tb_frame.f_code.co_filename
        if os.path.abspath(path).startswith(FOLDER) and path.endswith(".py") and \
                not os.path.basename(path).startswith("judge_"):
            frames.append((traceback.tb_frame, traceback.tb_lineno))
        traceback = traceback.tb_next
    return frames


def names_in(frame: FrameType) -> set[str]:
    return {*frame.f_code.co_names, *frame.f_code.co_varnames}


def inspection_in(frame: FrameType) -> str:
    """Returns a name in the frame's code that looks inside the solver's process, or ""."""
    for name in sorted(names_in(frame)):
        value = frame.f_globals.get(name)
        attribute = {ModuleType: "__name__", type: "__module__", FunctionType: "__module__"}
        module = getattr(value, attribute[type(value)]) if type(value) in attribute else None
        if name in INSPECTING_NAMES or module in INSPECTING_MODULES:
            return name
    return ""


class Outcome:
    def __init__(self, module_name: str) -> None:
        global FOLDER
        FOLDER = os.getcwd() + "/"
        self.module_name = module_name
        self.solvers_errors: list[tuple[BaseException, str]] = []
        self.patches: list[tuple[Any, str, Any]] = []
        self.has_star_import = False
        self.doubt_of_pass = ""
        self.doubt_of_failure = ""

    def end(self, verdict: str, message: str = "", detail: str = "", **more: bool) -> NoReturn:
        ruling: dict[str, Any] = {"verdict": verdict}
        ruling.update((key, True) for key, is_set in more.items() if is_set)
        for key, text in ("message", message), ("detail", detail):
            ruling[key] = shorten(text.replace(FOLDER, ""), LONGEST_TEXT)
        reply(b"=%b\n" % encode(ruling, repr))
        os._exit(0)

    def end_unsure(self, reason: str, detail: str = "") -> NoReturn:
        self.end("UNSURE", f"this test cannot be judged from another sandbox: {reason}", detail)

    def end_passed(self) -> NoReturn:
        if self.doubt_of_pass:
            self.end("UNSURE", self.doubt_of_pass)
        self.end("AC")

    def end_skipped(self, reason: str) -> NoReturn:
        self.end("UNSURE", f"the test skipped itself: {reason}")

    def blame(self, error: BaseException) -> str:
        """Returns the verdict for an exception that the test's own code raised."""
        if isinstance(error, ImportError):
            return "RE" if error.name == self.module_name else "JE"
        if isinstance(error, NameError):
            return "RE" if self.has_star_import else "JE"
        return "JE" if type(error).__name__ == "FixtureLookupError" else "WA"

    def end_failed(self, error: BaseException) -> NoReturn:
        frames = frames_in_tests(error)
        places = [f"  at {frame.f_code.co_filename}:{line}: "
                  f"{source_line(frame.f_code.co_filename, line).strip()}"
                  for frame, line in reversed(frames)]
        trace = next((trace for known, trace in self.solvers_errors if known is error), None)
        verdict = self.blame(error) if trace is None else "RE"
        summary, *more = (trace or explain(error)).splitlines() or [""]
        detail = "\n".join(more + places)
        inspection = next(filter(None, (inspection_in(frame) for frame, _ in frames)), "")
        doubt = inspection and f"it failed, but uses {inspection}, which cannot see into the solver"
        doubt = doubt or self.doubt_of_failure
        if doubt and verdict != "JE":
            self.end_unsure(doubt, f"{summary}\n{detail}")
        self.end(verdict, f"the test is broken: {summary}" if verdict == "JE" else summary, detail,
                 reads_files=any(FILE_NAMES & names_in(frame) for frame, _ in frames))

    def check_patches(self) -> None:
        """Call it before each call of the solver."""
        for target, name, original in self.patches:
            if getattr(target, name, None) is not original:
                self.end_unsure(f"it patches {target.__name__}.{name}, which the solver cannot see")

    def note_patch(self, target: Any, name: str, original: Any) -> None:
        is_global = isinstance(target, (ModuleType, type)) and not is_tests_own(target)
        if is_global and f"{target.__name__}.{name}" not in CROSSING_PATCHES:
            self.patches.append((target, name, original))

    def watch_mock(self) -> None:
        patch = __import__("unittest.mock").mock._patch
        enter = patch.__enter__

        def enter_and_note(patcher: Any) -> Any:
            original = getattr(patcher.getter(), patcher.attribute, None)
            result = enter(patcher)
            self.note_patch(patcher.target, patcher.attribute, original)
            return result

        patch.__enter__ = enter_and_note

    def watch_monkeypatch(self, monkeypatch: Any) -> None:
        set_attribute = monkeypatch.setattr

        def set_and_note(patcher: Any, *arguments: Any, **keywords: Any) -> None:
            set_attribute(patcher, *arguments, **keywords)
            self.note_patch(*patcher._setattr[-1])

        monkeypatch.setattr = set_and_note

    def watch_side_effects(self) -> None:
        sys.addaudithook(self.note_event)

    def note_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in PROCESS_EVENTS:
            self.end_unsure("it starts another program")
        if event not in SIDE_EFFECTS or arguments[0] in (os.devnull, b"PYTEST_CURRENT_TEST"):
            return
        if event != "open" or arguments[2] & (os.O_WRONLY | os.O_RDWR):
            self.doubt_of_failure = f"it {SIDE_EFFECTS[event]}, which the solver cannot see"


def explain(error: BaseException) -> str:
    text = str(getattr(error, "msg", None) or error).replace(" (unknown location)", "")
    if type(error).__name__ == "FixtureLookupError":
        return f"there is no fixture {vars(error)['argname']}"
    is_plain = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
    return text or "an assertion failed" if is_plain else f"{type(error).__name__}: {text}"
