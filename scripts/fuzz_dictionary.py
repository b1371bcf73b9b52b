"""Prints a libFuzzer dictionary of the string literals in some C files, and of their words.

usage: fuzz_dictionary.py FILE...
"""
import ast
import re
import sys
from pathlib import Path

LONGEST_ENTRY = 40

# Includes, comments and characters are matched too, so that a quote in one starts no string.
PIECE = re.compile(r'''#include.*|/\*[\s\S]*?\*/|'(?:[^'\\]|\\.)+'|("(?:[^"\\]|\\.)*")''')


def entries_of(source: str) -> set[str]:
    entries = set()
    for piece in PIECE.finditer(source):
        text = ast.literal_eval(piece[1] or '""')
        entries.add(text)
        entries.update(" " + word for word in re.split("[ |?]", text))
    return {entry for entry in entries if 0 < len(entry) <= LONGEST_ENTRY}


def main() -> None:
    source = "".join(Path(name).read_text(encoding="utf-8") for name in sys.argv[1:])
    for entry in sorted(entries_of(source)):
        print('"' + "".join(f"\\x{byte:02x}" for byte in entry.encode()) + '"')


if __name__ == "__main__":
    main()
