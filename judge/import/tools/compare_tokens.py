"""Compares as Kattis does by default, with the flags that "checker_args" gives."""
import math
import re
import sys
from pathlib import Path
from typing import Optional

ACCEPTED = 42
WRONG_ANSWER = 43
NUMBER = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
FLAGS = sys.argv[4:]


def tolerance(kind: str) -> float:
    """Negative where there is none."""
    names = ("float_tolerance", f"float_{kind}_tolerance")
    values = [float(value) for flag, value in zip(FLAGS, FLAGS[1:]) if flag in names]
    return values[-1] if values else -1


ABSOLUTE = tolerance("absolute")
RELATIVE = tolerance("relative")


def split(text: bytes) -> list[bytes]:
    return re.findall(rb"\s+|\S+", text) if "space_change_sensitive" in FLAGS else text.split()


def is_number(token: bytes) -> bool:
    return bool(NUMBER.fullmatch(token)) and math.isfinite(float(token))


def matches(expected: bytes, actual: bytes) -> bool:
    if max(ABSOLUTE, RELATIVE) >= 0 and is_number(expected) and is_number(actual):
        error = abs(float(expected) - float(actual))
        return error <= ABSOLUTE or RELATIVE >= 0 and error <= RELATIVE * abs(float(expected))
    return "case_sensitive" not in FLAGS and expected.lower() == actual.lower()


def shown(token: bytes) -> str:
    return repr(token[:60].decode(errors="replace"))


def difference(expected: list[bytes], actual: list[bytes]) -> Optional[str]:
    for number, (wanted, got) in enumerate(zip(expected, actual), 1):
        if wanted != got and not matches(wanted, got):
            return f"token {number}: expected {shown(wanted)}, got {shown(got)}"
    if len(expected) != len(actual):
        return f"expected {len(expected)} tokens, got {len(actual)}"
    return None


if __name__ == "__main__":
    fault = difference(split(Path(sys.argv[2]).read_bytes()), split(sys.stdin.buffer.read()))
    if fault:
        print(fault, file=sys.stderr)
    sys.exit(WRONG_ANSWER if fault else ACCEPTED)
