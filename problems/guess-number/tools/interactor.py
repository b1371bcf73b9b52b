"""Called as `interactor INPUT ANSWER FEEDBACK_DIR/`, the Kattis way.

Standard input and output lead to the solver, and the exit code is the verdict.
"""
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

ACCEPTED = 42
WRONG_ANSWER = 43
GUESSES = 20


def reject(reason: str) -> NoReturn:
    Path(sys.argv[3], "teammessage.txt").write_text(reason + "\n", encoding="utf-8")
    sys.exit(WRONG_ANSWER)


def say(line: str) -> None:
    # If the solver has gone, the next read finds that out.
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), f"{line}\n".encode())


def read_guess(limit: int) -> int:
    line = sys.stdin.buffer.readline(100)
    if not line:
        reject("the solver stopped before it found the number")
    text = line.decode(errors="replace").strip()
    if not re.fullmatch("[0-9]+", text) or not 1 <= int(text) <= limit:
        reject(f"expected a guess from 1 to {limit}, got {text!r}")
    return int(text)


def main() -> None:
    limit, secret = map(int, Path(sys.argv[1]).read_text(encoding="utf-8").split())
    say(str(limit))
    for _ in range(GUESSES):
        guess = read_guess(limit)
        if guess == secret:
            say("correct")
            sys.exit(ACCEPTED)
        say("higher" if secret > guess else "lower")
    reject(f"{GUESSES} guesses did not find {secret}")


if __name__ == "__main__":
    main()
