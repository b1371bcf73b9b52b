"""Runs one case of a program, as plain python3 would run it."""
from __future__ import annotations

import gc
import os
import sys

from judge_failure import reply_failure
from judge_json import IS_PYPY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, NoReturn

    from judge_solver_files import Solver


def has_work_at_exit() -> bool:
    """Whether there may be a thread to join, a hook to run, or an object such as a file to
    finalize. The host's own objects are frozen, and so are not listed, except by PyPy."""
    if IS_PYPY or "threading" in sys.modules or "atexit" in sys.modules:
        return True
    return any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))


def leave(code: int) -> NoReturn:
    """The interpreter's own shutdown takes longer than most cases, so it runs only if needed."""
    try:
        if sys.stdout is sys.__stdout__ and not has_work_at_exit():
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(code)
    except Exception:
        pass  # The shutdown knows what to do with a closed stream.
    sys.exit(code)


def prepare_program(solver: Solver) -> Callable[[], NoReturn]:
    # The solver becomes `__main__`, and without another name the host's module would be freed.
    sys.modules["judge_host"] = sys.modules["__main__"]

    def run_case() -> NoReturn:
        # If the host made the module, it would be frozen, and its objects never finalized.
        sys.modules["__main__"] = solver.new_module("__main__")
        try:
            exec(solver.code, vars(sys.modules["__main__"]))
        except SystemExit as request:
            if request.code not in (None, 0):
                raise
        except BaseException as error:
            reply_failure(error, solver.folder)
            leave(1)
        leave(0)

    return run_case
