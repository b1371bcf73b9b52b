"""Checks the rules between the folders of judge/, and prints each breach with its place.

A folder includes only folders before it in LAYERS, a room of engine/ includes only rooms before it
in ENGINE_ROOMS, and only process/ starts processes.

usage: layers.py [ROOT]
"""
import re
import sys
from pathlib import Path
from typing import Iterator

# The one way that a case goes, from the folder that knows least to the one that knows most.
LAYERS = [
    "base",
    "value",
    "process",
    "source",
    "compare",
    "inputs",
    "language",
    "suite",
    "results",
    "engine",
    "report",
    "import",
    "probe",
    "kit",
    "grade",
    "cli",
]
RANKS = {folder: rank for rank, folder in enumerate(LAYERS)}

# The files directly in engine/ come after all of its rooms.
ENGINE_ROOMS = ["plan", "build", "run", "verdict"]

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"]*)"', re.MULTILINE)
COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|//[^\n]*|(["'])(?:\\.|(?!\1).)*\1""", re.DOTALL)
STARTS_PROCESS = re.compile(
    r"(?<![\w.>])(v?fork|forkpty|clone3?|daemon|posix_spawnp?|popen|system|f?exec[lv]\w*)\s*\("
    r"|\b(?:SYS|__NR)_(v?fork|clone3?|execve\w*)\b"
)

Breach = tuple[int, str]


def line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def wrong_includes(folder: str, code: str) -> Iterator[Breach]:
    for match in INCLUDE.finditer(code):
        other, slash, _ = match[1].partition("/")
        if ".." in match[1]:
            yield line_of(match), "an include is spelled from judge/ down, without .."
        elif slash and other != folder and RANKS.get(other, len(LAYERS)) >= RANKS[folder]:
            yield line_of(match), f"{folder}/ may not include {other}/"


def room_rank(path: str) -> int:
    room = path.split("/")[1]
    return ENGINE_ROOMS.index(room) if room in ENGINE_ROOMS else len(ENGINE_ROOMS)


def later_rooms(path: str, code: str) -> Iterator[Breach]:
    for match in INCLUDE.finditer(code):
        if match[1].startswith("engine/") and room_rank(match[1]) > room_rank(path):
            yield line_of(match), f"{path.rpartition('/')[0]}/ may not include {match[1]}"


def started_processes(code: str) -> Iterator[Breach]:
    bare = COMMENT_OR_LITERAL.sub(lambda match: "\n" * match[0].count("\n"), code)
    for match in STARTS_PROCESS.finditer(bare):
        yield line_of(match), f"only process/ may call {match[1] or match[2]}"


def breaches(folder: str, path: str, code: str) -> Iterator[Breach]:
    if folder not in RANKS:
        yield 1, f"{folder}/ has no place in LAYERS, in scripts/lint/layers.py"
        return
    yield from wrong_includes(folder, code)
    if folder == "engine":
        yield from later_rooms(path.removeprefix("judge/"), code)
    if folder != "process":
        yield from started_processes(code)


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
    # The drivers are no part of judge's own process: they are built into solvers.
    files = [path for path in root.glob("judge/*/**/*.[ch]") if "driver" not in path.parts]
    folders = {path: path.relative_to(root).parts[1] for path in files}
    folders.update({path: "cli" for path in root.glob("runner.c")})
    found = [
        f"{path}:{line}: error: {message}\n"
        for path, folder in sorted(folders.items())
        for line, message in breaches(
            folder, path.relative_to(root).as_posix(), path.read_text(encoding="utf-8")
        )
    ]
    sys.stdout.writelines(found)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
