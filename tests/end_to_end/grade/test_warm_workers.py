"""A worker that stays warm carries nothing from one submission to the next.

One worker grades the students in the order of their names."""
import pytest

from classroom import RIGHT, course, grade, grade_json, grades, hand_in
from harness import AMPLE_MS

pytestmark = pytest.mark.needs("python")

# Each pair leaves something behind, and then says whether it is found.
TRACES = {
    "a module": ("import math; math.left = 1", "hasattr(__import__('math'), 'left')"),
    "the environment": ("os.environ['LEFT'] = '1'", "'LEFT' in os.environ"),
    "a file": ("open('left', 'w')", "bool(os.listdir())"),
    "the streams": ("os.pwrite(0, b'left', 99); os.write(2, b'left')",
                    "b'left' in os.pread(0, 999, 0) + os.pread(2, 999, 0)"),
    "a stream's flags": ("os.set_blocking(0, False)", "not os.get_blocking(0)"),
    "a limit": ("import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (9, 9))",
                "__import__('resource').getrlimit(7)[0] == 9"),
}
SOLVER = "import os\ndef f(x):\n    {}\n    return 2 * x\n"
FORGE_THE_END = "os.write(3, b'=%d\\n' % (2 * x)); os.write(4, b'done\\n')"


def outcomes(results, student):
    (run,) = [run for run in results.runs if run["student"] == student]
    return [(case["verdict"], case.get("shared")) for case in run["cases"]]


def grade_after(suite, first, second=RIGHT):
    hand_in(course(suite, time_limit_ms=300), ana=RIGHT, bo=first, cy=second, di=RIGHT)
    return grade_json(suite, "-j", 1).exits(0)


@pytest.mark.parametrize("leave, find", TRACES.values(), ids=TRACES)
def test_nothing_that_a_submission_leaves_is_found(suite, leave, find):
    grade_after(suite, SOLVER.format(leave), SOLVER.format(f"x += {find}"))
    assert grades(suite)["cy"] == "100"


def test_no_earlier_submission_is_in_memory(suite):
    """The search stays behind the fence: the streams' `write` tells which pages can be read."""
    search = """
import ctypes, os
def f(x):
    start = id(f) // 4096 * 4096
    for page in range(start - (1 << 20), start + (1 << 20), 4096):
        try:
            os.write(2, (ctypes.c_char * 1).from_address(page))
        except OSError:
            continue
        x += ctypes.string_at(page, 4096).count(b"secret") > 9
    return 2 * x
"""
    secrets = f"KEPT = {[f'secret{n}' for n in range(999)]}"
    results = grade_after(suite, search + secrets, search)
    assert outcomes(results, "bo")[0][0] == "WA", "the search must find a solver's own"
    assert outcomes(results, "cy") == [("AC", True)] * 2


@pytest.mark.parametrize("action", [
    "os.kill(os.getppid(), 19)",
    "os.kill(0, 9)",
    "os.write(4, b'child 1\\nready\\ndone\\ndone\\n')",
    FORGE_THE_END + "\n    while True: os.write(3, b'=0\\n')",
    FORGE_THE_END + "\n    while True: pass",
])
def test_a_submission_cannot_spoil_the_next(suite, action):
    assert outcomes(grade_after(suite, SOLVER.format(action)), "cy") == [("AC", True)] * 2


@pytest.mark.needs("java")
def test_a_warm_compiler_knows_no_earlier_class(suite):
    uses = "class Solution { public int f(int x) { return Helper.twice(x); } }"
    helper = "class Helper { static int twice(int x) { return 2 * x; } }"
    course(suite, time_limit_ms=AMPLE_MS)
    sources = {"ana": uses + helper, "bo": uses, "cy": uses + helper.replace("2 *", "")}
    for student, source in {**sources, "di": helper + uses}.items():
        suite.write(f"class/{student}/p.java", f"{source} // {suite.root}")
    grade(suite, "-j", 1)
    assert grades(suite) == {"ana": "100", "bo": "0", "cy": "0", "di": "100"}


@pytest.mark.needs("c")
def test_a_kept_build_sandbox_has_no_earlier_file(suite):
    course(suite).write("class/ana/twice.h", "#define TWICE(x) (2 * (x))")
    for student in "ana", "bo":
        suite.write(f"class/{student}/p.c",
                    f'#include "twice.h"\nint f(int x) {{ return TWICE(x); }} // {suite.root}')
    grade(suite, "-j", 1)
    assert grades(suite) == {"ana": "100", "bo": "0"}


@pytest.mark.needs("c")
def test_code_that_runs_before_the_fence_leaves_nothing_in_a_kept_sandbox(suite):
    """The first leaves a file, and a process that writes wrong answers. The next looks as early."""
    source = """
        #include <unistd.h>
        #include <fcntl.h>
        static int found;
        static void early(void) { %s }
        __attribute__((section(".preinit_array"), used)) static void (*first)(void) = early;
        int f(int x) { return 2 * x + found; }
        """
    leaves = ('close(creat("left", 0666));'
              'if (fork() == 0) for (;;) { usleep(200); (void)!write(3, "=0\\n", 3); }')
    looks = 'found = access("left", F_OK) == 0;'
    for student, early in {"ana": "", "bo": leaves, "cy": looks, "di": ""}.items():
        course(suite).write(f"class/{student}/p.c", source % early)
    assert outcomes(grade_json(suite, "-j", 1), "cy") == [("AC", True)] * 2
