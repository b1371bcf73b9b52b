"""The lint check of the rules between folders finds a breach, and nothing else."""
import subprocess
import sys

import pytest

from harness import ROOT

pytestmark = pytest.mark.tooling


@pytest.mark.parametrize(
    "file, code, finding",
    [
        ("value/a.c", '#include "base/text.h"\n#include "value/a.h"', ""),
        ("value/a.h", '\n#include "suite/suite.h"', "a.h:2: error: value/ may not include suite/"),
        ("value/a.c", '#include "../suite/suite.h"', "without .."),
        ("engine/a.c", "/* one\ntwo */\nint child = fork();", "a.c:3: error: only process/"),
        ("engine/a.c", "syscall(SYS_clone3, 0);", "may call clone3"),
        ("engine/a.c", '/* fork() */ puts("system(x)"); host->fork(); will_fork();', ""),
        ("process/launcher/a.c", "execve(path, 0, 0);", ""),
        ("engine/run/a.c", '#include "engine/plan/a.h"\n#include "engine/run/a.h"', ""),
        ("engine/run/a.c", '#include "engine/verdict/a.h"', "engine/run/ may not include"),
        ("engine/verdict/a.c", '#include "engine/task.h"', "may not include engine/task.h"),
        ("engine/task.c", '#include "engine/verdict/a.h"', ""),
        ("novel/a.c", "", "novel/ has no place"),
    ],
)
def test_the_rules_between_folders(suite, file, code, finding):
    suite.write(f"judge/{file}", code)
    command = [sys.executable, ROOT / "scripts/lint/layers.py", suite.root]
    done = subprocess.run(command, capture_output=True, text=True)
    assert finding in done.stdout
    assert done.returncode == (1 if finding else 0)
