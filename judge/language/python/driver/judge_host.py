"""The Python host: it compiles a solver once, then runs each case on a clean copy of itself.

usage: judge_host.pyc SETTING=VALUE... -- ARGUMENT...

Whatever the host does before `ready` is done once and not charged, and every page that a case
writes to must be copied for it. So the host imports ahead what this solver needs, and no more.
The drivers' files start with `judge_` so that no solver's module can be taken for one of them.
"""
from __future__ import annotations

import gc
import os
import posix
import resource  # noqa: F401 (os.wait4 imports it, and the solver's folder must not be searched)
import sys

import judge_interpreter
from judge_failure import reply_syntax_error
from judge_solver_files import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, NoReturn

LAUNCHER = 4


def end_at_once() -> NoReturn:
    os._exit(0)


def prepare(settings: dict[str, str]) -> Callable[[], NoReturn]:
    """Returns the function that runs one case."""
    try:
        solver = Solver(settings["solver"], settings["plan"])
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        reply_syntax_error(error, settings["solver"])
        sys.exit(1)

    if solver.plan["kind"] == "check":
        return end_at_once

    judge_interpreter.configure(settings)
    judge_interpreter.import_ahead(settings["imports"].split())
    if solver.is_called:
        from judge_function import prepare_function as prepare_case
    else:
        from judge_program import prepare_program as prepare_case
    run_case = prepare_case(solver)
    judge_interpreter.lift_recursion_limit(int(settings["recursion_limit"]))
    solver.open_folder(is_first=settings["locals"] == "first")
    return run_case


def serve(run_case: Callable[[], NoReturn], forks: bool) -> NoReturn:
    # A collection in a case would otherwise write to every object of the host.
    gc.freeze()
    gc.enable()
    os.write(LAUNCHER, b"ready\n")
    while os.read(LAUNCHER, 1):
        child = posix.fork() if forks else 0
        if child == 0:
            os.close(LAUNCHER)
            run_case()
        _, status, usage = os.wait4(child, 0)
        cpu_us = (usage.ru_utime + usage.ru_stime) * 1e6
        os.write(LAUNCHER, b"done %d %d %d\n" % (status, cpu_us, usage.ru_maxrss))
    os._exit(0)


def main() -> None:
    gc.disable()
    end = sys.argv.index("--")
    settings = dict(word.split("=", 1) for word in sys.argv[1:end])
    del sys.argv[1:end + 1]
    serve(prepare(settings), forks=settings["mode"] == "forking")


if __name__ == "__main__":
    main()
