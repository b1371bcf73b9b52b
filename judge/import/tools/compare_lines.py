"""Compares as CPH does: line by line, without the blanks at either end of a line or the text."""
from typing import Union


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.strip().split("\n")]


def check(input: str, output: str, expected: str) -> Union[bool, str]:
    wanted_lines = lines_of(expected)
    got_lines = lines_of(output)
    for number, (wanted, got) in enumerate(zip(wanted_lines, got_lines), 1):
        if wanted != got:
            return f"line {number}: expected {wanted[:80]!r}, got {got[:80]!r}"
    if len(wanted_lines) != len(got_lines):
        return f"expected {len(wanted_lines)} lines, got {len(got_lines)}"
    return True
