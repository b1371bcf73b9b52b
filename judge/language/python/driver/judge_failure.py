"""Writes to the reply, and describes a failure by the places in the user's own files."""
from __future__ import annotations

import os

REPLY = 3
MOST_FRAMES = 8
FRAMES_READ_AT_EACH_END = 1000
LONGEST_SUMMARY = 1000
LONGEST_LINE = 120

SORTED_NAMES = ("SortedDict", "SortedKeyList", "SortedList", "SortedSet", "sortedcontainers")


class NotJson(Exception):
    """The answer cannot be sent, for the reason given."""


def reply(data: bytes) -> None:
    while data:
        data = data[os.write(REPLY, data):]


def reply_text(text: str) -> None:
    reply(text.encode("utf-8", "backslashreplace"))


def source_line(path: str, number: int) -> str:
    try:
        with open(path, "rb") as file:
            return file.read().splitlines()[number - 1].decode("utf-8", "replace")
    except (OSError, IndexError):
        return ""


def shorten(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def describe_syntax_error(error: SyntaxError, path: str) -> str:
    path = error.filename or path
    line, column = error.lineno or 1, max(error.offset or 1, 1)
    text = f"{path}:{line}:{column}: {type(error).__name__}: {error.msg}"
    shown = source_line(path, line).replace("\t", " ")
    if not shown.strip():
        return text
    skipped = max(column - LONGEST_LINE // 2, 0) if len(shown) > LONGEST_LINE else 0
    shown = shorten(shown[skipped:], LONGEST_LINE)
    return f"{text}\n{line:5} | {shown}\n      | {'^':>{column - skipped}}"


def reply_syntax_error(error: Exception, path: str) -> None:
    if isinstance(error, SyntaxError):
        text = describe_syntax_error(error, path)
    else:
        text = f"{path}: {summarize(error)}"
    reply_text("#" + text.replace(os.getcwd() + "/", ""))


def summarize(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        code = "" if error.code is None else repr(error.code)
        return f"it called exit({code}), and so never returned"
    try:
        detail = " ".join(str(error).splitlines())
    except Exception:
        detail = ""
    return shorten(type(error).__name__ + (f": {detail}" if detail else ""), LONGEST_SUMMARY)


def own_frames(error: BaseException, folder: str) -> list[tuple[str, int, str]]:
    """Returns the frames that are in the user's files, innermost first and without repeats."""
    stack = []
    traceback = error.__traceback__
    while traceback:
        stack.append(traceback)
        traceback = traceback.tb_next
    del stack[FRAMES_READ_AT_EACH_END:-FRAMES_READ_AT_EACH_END]
    places = dict.fromkeys(
        (entry.tb_frame.f_code.co_filename, entry.tb_lineno, entry.tb_frame.f_code.co_name)
        for entry in reversed(stack))
    return [place for place in places if place[0].startswith(folder + "/")]


def describe(error: BaseException, folder: str, advice: str) -> str:
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(folder + "/"):
        return describe_syntax_error(error, folder)
    lines = [summarize(error) + advice]
    frames = own_frames(error, folder)
    for path, line, function in frames[:MOST_FRAMES]:
        where = "" if function == "<module>" else f" in {function}"
        code = shorten(source_line(path, line).strip(), LONGEST_LINE)
        lines.append(f"  at {path}:{line}{where}: {code}")
    if len(frames) > MOST_FRAMES:
        lines.append(f"  and {len(frames) - MOST_FRAMES} more")
    return "\n".join(lines)


def lacks_sortedcontainers(error: BaseException) -> bool:
    if type(error) is NameError and str(error).partition("'")[2].split("'")[0] in SORTED_NAMES:
        try:
            __import__("sortedcontainers")
        except ImportError:
            return True
    return isinstance(error, ModuleNotFoundError) and error.name == "sortedcontainers"


def reply_failure(error: BaseException, folder: str, advice: str = "") -> None:
    """`advice` names an import that the solver lacks, which makes the failure its own."""
    if isinstance(error, MemoryError):
        reply(b"\nM")
    elif isinstance(error, NotJson):
        reply_text(f"\n?{error}")
    elif not advice and lacks_sortedcontainers(error):
        reply(b"\nJsortedcontainers")
    else:
        reply_text("\n!" + describe(error, folder, advice))
