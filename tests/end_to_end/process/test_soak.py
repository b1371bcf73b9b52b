"""The soak notices each fault that it looks for, in a stand-in for judge."""
import subprocess
import sys

import pytest

from harness import ROOT, TIMEOUT_S

pytestmark = pytest.mark.tooling

STAND_IN = """\
    #!/bin/sh
    verdict=AC
    if [ -e "$0.ran" ]; then
        FAULT
    fi
    touch "$0.ran"
    printf '{"runs": [{"solver": "a.c", "verdict": "AC", "cases": [{"verdict": "%s"}]}]}' $verdict
    """


@pytest.mark.parametrize("fault, code, said", [
    (":", 0, ["no verdict changed"]),
    ("verdict=TLE", 1, ["a.c, case 1 was AC, and is TLE"]),
    ("sleep 100 &", 1, ["a process was left", "a descriptor is still open"]),
    ('touch "$TMPDIR/litter"', 1, ["a file was left", "litter"]),
    ("exit 3", 1, ["judge exited with 3"]),
])
def test_a_fault_in_a_later_round_is_named(suite, fault, code, said):
    stand_in = suite.write("judge", STAND_IN.replace("FAULT", fault))
    stand_in.chmod(0o755)
    done = subprocess.run([sys.executable, ROOT / "scripts/soak.py", stand_in, "1"],
                          capture_output=True, text=True, timeout=TIMEOUT_S)
    assert done.returncode == code and all(part in done.stdout for part in said), done
