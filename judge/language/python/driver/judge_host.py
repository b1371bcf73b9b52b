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
from judge_solver_files import Solver, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, NoReturn

LAUNCHER = 4
PIPES_BYTES = 8
ARGUMENTS_FILE = ".judge-arguments"


def end_at_once() -> NoReturn:
    os._exit(0)


def take_arguments() -> list[str]:
    """A forked child finds its own arguments in a file, each ended by a NUL."""
    if not os.access(ARGUMENTS_FILE, os.F_OK):
        return []
    words = read_bytes(ARGUMENTS_FILE).split(b"\0")[:-1]
    os.unlink(ARGUMENTS_FILE)
    return [os.fsdecode(word) for word in words]


def prepare(settings: dict[str, str]) -> Callable[[], NoReturn]:
    """Returns the function that runs one case."""
    try:
        solver = Solver(settings["solver"], settings["plan"])
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        reply_syntax_error(error, settings["solver"])
        os._exit(1)

    if solver.plan["kind"] == "check":
        return end_at_once

    judge_interpreter.configure(settings)
    judge_interpreter.import_ahead(settings["imports"].split())
    if solver.is_called:
        from judge_function import prepare_function as prepare_case
    elif solver.plan["kind"] == "module":
        from judge_module import prepare_module as prepare_case
    else:
        from judge_program import prepare_program as prepare_case
    run_case = prepare_case(solver)
    judge_interpreter.lift_recursion_limit(int(settings["recursion_limit"]))
    solver.open_folder(is_first=settings["locals"] == "first")
    return run_case


def report_end(child: int) -> None:
    _, status, usage = os.wait4(child, 0)
    cpu_us = (usage.ru_utime + usage.ru_stime) * 1e6
    os.write(LAUNCHER, b"done %d %d %d\n" % (status, cpu_us, usage.ru_maxrss))


def serve(run_case: Callable[[], NoReturn], forks: bool) -> NoReturn:
    # A collection in a case would otherwise write to every object of the host.
    gc.freeze()
    gc.enable()
    os.write(LAUNCHER, b"ready\n")
    while os.read(LAUNCHER, 1):
        child = posix.fork() if forks else 0
        if child == 0:
            os.close(LAUNCHER)
            sys.argv[1:] = take_arguments() or sys.argv[1:]
            run_case()
        report_end(child)
    os._exit(0)


def read_settings(words: list[str]) -> dict[str, str]:
    return dict(word.split("=", 1) for word in words)


def warm_up() -> None:
    """Does what each child of a zygote would otherwise do for itself."""
    import judge_function  # noqa: F401
    import judge_program  # noqa: F401
    import judge_supplied

    judge_supplied.read_index()
    # The first call makes the classes of the syntax tree.
    compile("", "", "exec")


def serve_as_zygote() -> NoReturn:
    """Forks for each solver, and that child runs each case from a snapshot of itself."""
    import ctypes

    warm_up()
    library = ctypes.PyDLL(os.path.join(os.path.dirname(__file__), "judge_zygote.so"))
    take_snapshot = library.judge_snapshot_serve
    library.judge_zygote_serve()

    settings = read_settings(take_arguments())
    settings["solver"] = os.path.abspath(settings["solver"])
    run_case = prepare(settings)
    gc.freeze()
    gc.enable()
    take_snapshot()
    if "random" in sys.modules:
        sys.modules["random"].seed()
    run_case()


def prepare_tests(settings: dict[str, str]) -> Callable[[dict[str, str]], NoReturn]:
    import random  # noqa: F401 (its seed is passed on to the solver)

    import judge_tests

    sys.path += settings["site"].split(os.pathsep)
    framework = judge_tests.import_framework(settings["framework"])
    framework.warm_up()

    def run_test(case: dict[str, str]) -> NoReturn:
        judge_tests.run_case(framework, case["module"], case["test"])

    return run_test


def run_module(settings: dict[str, str]) -> NoReturn:
    prepare({**settings, "solver": os.path.abspath(settings["solver"])})()


def serve_piped(settings: dict[str, str]) -> NoReturn:
    """Forks for each case, whose child gets new pipes, and finds its files where it starts."""
    import judge_wire

    sockets = __import__("_socket")
    if "framework" in settings:
        run_case = prepare_tests(settings)
    else:
        import judge_module

        judge_interpreter.import_ahead(["heapq", "math", "string", "typing"])
        judge_module.warm_up()
        run_case = run_module
    judge_wire.rehearse()
    launcher = sockets.socket(sockets.AF_UNIX, sockets.SOCK_STREAM, 0, LAUNCHER)
    gc.freeze()
    gc.enable()
    os.write(LAUNCHER, b"ready\n")
    while attached := launcher.recvmsg(1, sockets.CMSG_SPACE(PIPES_BYTES))[1]:
        pipes = memoryview(attached[0][2]).cast("i").tolist()
        child = posix.fork()
        for stream, pipe in enumerate(pipes):
            if child == 0:
                os.dup2(pipe, stream)
            os.close(pipe)
        if child == 0:
            launcher.close()
            run_case(read_settings(take_arguments()))
        report_end(child)
    os._exit(0)


def main() -> None:
    gc.disable()
    end = sys.argv.index("--")
    settings = read_settings(sys.argv[1:end])
    del sys.argv[1:end + 1]
    if settings["mode"] == "zygote":
        serve_as_zygote()
    if settings["mode"] == "piped":
        serve_piped(settings)
    serve(prepare(settings), forks=settings["mode"] == "forking")


if __name__ == "__main__":
    main()
