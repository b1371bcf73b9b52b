"""Nothing that a case starts or changes is left for the next case, or outlives judge."""
import os
import signal
from pathlib import Path

import pytest

from harness import AMPLE_MS, wait_until

pytestmark = pytest.mark.needs("c", "python")


def processes_named(name):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            status = (process / "stat").read_text(errors="replace")
        except OSError:
            continue
        if f"({name}) " in status and f"({name}) Z" not in status:
            found.append(process.name)
    return found


def lingerer(name):
    """Case 0 leaves a process behind and returns. Any other leaves one, and never returns."""
    return f"""
        #include <sys/prctl.h>
        #include <unistd.h>
        int f(int x) {{
            fclose(fopen("litter", "w"));
            if (fork() == 0) {{
                setsid();
                prctl(PR_SET_NAME, x ? "{name}" : "{name}-0");
                sleep(100);
            }}
            sleep(x ? 100 : 0);
            return x;
        }}"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["interrupt", "kill"])
def test_nothing_outlives_judge(machine, stop):
    name = f"j{os.getpid()}"
    machine.suite.problem([([0], 0), ([1], 1)], {"a.c": lingerer(name)}, time_limit_ms=AMPLE_MS)
    judge = machine.start("-j", 1, "--format", "json")
    wait_until(lambda: processes_named(name), "the second case")
    assert processes_named(f"{name}-0") == []
    judge.send_signal(stop)
    result = machine.suite.finish(judge).exits(-stop)
    if stop == signal.SIGINT:
        result.expect("AC", "SK")
        assert processes_named(name) == []
    wait_until(lambda: not processes_named(name), "the process to end")
    wait_until(lambda: not os.listdir(machine.temporary), "the scratch folder to go")


def test_without_containment_leftovers_are_still_killed(suite):
    name = f"j{os.getpid()}"
    suite.problem([([0], 0)], {"a.c": lingerer(name)})
    result = suite.run("--no-sandbox").passes()
    assert result.json["containment"] == []
    assert processes_named(f"{name}-0") == []


def test_a_case_leaves_no_mark_on_the_streams(suite):
    source = """
        import fcntl, os
        print(input(), os.lseek(2, 0, os.SEEK_CUR), flush=True)
        fcntl.fcntl(0, fcntl.F_SETFL, os.O_APPEND)
        os.lseek(2, 7, os.SEEK_SET)
        """
    suite.problem([("a\n", "a 0"), ("b\n", "b 0")], {"a.py": source}).run("-j", 1).passes()
