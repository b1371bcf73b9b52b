"""What `judge run` shows, in a pipe and on a terminal."""
import contextlib
import os
import pty
import re
import subprocess

import pytest
from harness import TIMEOUT_S, environment

SAME = "def f(x):\n    return x\n"
NEXT = "def f(x):\n    return x + 1\n"
COLOR = re.compile(r"\x1b\[[\d;]*m")


def on_terminal(suite, *arguments, env):
    screen, device = pty.openpty()
    process = suite.start(*arguments, stdout=device, stderr=device, env={"TERM": "xterm", **env})
    os.close(device)
    shown = b""
    # Reading fails once the other end is closed.
    with open(screen, "rb", buffering=0) as reader, contextlib.suppress(OSError):
        while chunk := reader.read(4096):
            shown += chunk
    process.wait(TIMEOUT_S)
    return shown.decode()


def test_a_failure_has_all_that_is_needed_to_mend_it(suite):
    source = "def f(nums, k):\n    print('k is', k)\n    return nums[::-1]\n"
    case = {"name": "pair", "input": {"nums": [1, 2], "k": 7}, "expected": [1, 2]}
    suite.problem([case], {"a.py": source}).judge("run").exits(1).says(
        "FAIL  p  a.py    0/1    max ",
        "  wrong answer: pair (testcases/p.json:1)\n",
        "    nums      [1,2]\n    k         7\n",
        "    expected  [1,2]\n    got       [2,1]\n               ^\n",
        "    log       k is 7\n",
        "    hint      ",
        "    ran as    function f",
        " run problems/p/a.py --case pair\n",
        "0 passed, 1 failed in ",
    )


def test_a_long_value_is_cut_around_the_difference(suite):
    numbers = list(range(10_000))
    suite.problem([([numbers], numbers)], {"a.py": "def f(x):\n    x[7000] = -1\n    return x\n"})
    lines = suite.judge("run", env={"COLUMNS": 60}).exits(1).stdout.splitlines()
    (at,) = [i for i, line in enumerate(lines) if line.startswith("    got ")]
    expected, got, caret = lines[at - 1:at + 2]
    assert len(expected) == len(got) == 60
    assert expected[caret.index("^"):].startswith("7000,")
    assert got[caret.index("^"):].startswith("-1,")


def test_whitespace_is_visible_where_a_text_differs(suite):
    suite.problem([("", "a b\n4 5\n")], {"a.py": "print('a b\\n4\\t5')\n"})
    suite.judge("run").exits(1).says("a b\n", "4·5↵\n", "4→5↵\n")


def test_verbose_and_quiet(suite):
    suite.problem([([x], x) for x in range(5)], {"good.py": SAME, "off.py": NEXT})
    normal = suite.judge("run").says("good.py", "and 2 more: 2 × wrong answer")
    assert "p#5" not in normal.stdout
    suite.judge("run", "-v").says("toolchain  ", "p#5: expected 4, got 5")
    assert "good.py" not in suite.judge("run", "-q").says("off.py", "5 passed, 5 failed").stdout


@pytest.mark.parametrize("folder, arguments", [
    (".", []),
    ("problems/p", []),
    ("testcases", ["p"]),
    ("..", ["-C", "suite"]),
    (".", ["p", "my draft.py", "--time-limit", "3000"]),
    (".", ["my draft.py", "--cases", "testcases/p.json"]),
    ("problems", ["p", "../my draft.py"]),
])
def test_the_rerun_command_judges_that_case_again(suite, folder, arguments):
    odd = {"name": "it's $x [1] \"é\"\t", "input": [1], "expected": 1}
    suite.problem([([1], 2), odd], {"it's.py": NEXT})
    suite.write("my draft.py", NEXT)
    first = suite.judge("run", *arguments, cwd=suite.root / folder).exits(1)
    (command,) = re.findall(r"^    rerun +(.*)$", first.stdout, re.M)
    again = subprocess.run(["bash", "-c", command], cwd=suite.root / folder, env=environment(),
                           capture_output=True, text=True, timeout=TIMEOUT_S)
    assert "0 passed, 1 failed" in again.stdout, again
    assert command in again.stdout


def test_odd_bytes_reach_neither_the_terminal_nor_the_json(suite):
    source = "import os\nos.write(1, b'\\x1b[2J\\0\\xff')\nos.write(2, b'\\x1b]0;\\xfe')\n"
    case = {"name": "a\x1b[31m\nb", "input": "\x1b[1m", "expected": "\x1b[0m"}
    suite.problem([case], {os.fsdecode(b"\x1b[1m\xe9.py"): source})
    assert "\x1b" not in suite.judge("run", "-v").exits(1).says("a\\x1b[31m\\nb", "\\xff").text
    assert suite.run().expect("WA").run["solver"] == "problems/p/\\x1b[1m\\xe9.py"


@pytest.mark.parametrize("arguments, env, is_colored", [
    ([], {}, True),
    ([], {"NO_COLOR": "1"}, False),
    ([], {"TERM": "dumb"}, False),
    (["--color", "never"], {}, False),
    (["--color", "always"], {"NO_COLOR": "1"}, True),
])
def test_color_on_a_terminal(suite, arguments, env, is_colored):
    suite.problem([([1], 1)], {"a.py": SAME})
    shown = on_terminal(suite, "run", *arguments, env=env)
    assert "PASS" in shown
    assert bool(COLOR.search(shown)) == is_colored


def test_progress_is_drawn_on_a_terminal_alone_and_erased(suite):
    suite.problem([([1], 1)], {"a.py": "import time\ndef f(x):\n    time.sleep(0.5)\n    return x"})
    shown = on_terminal(suite, "run", env={"NO_COLOR": "1"})
    assert "0/1 solvers" in shown
    assert "\r\x1b[KPASS" in shown
    assert "solvers" not in suite.judge("run").text
    assert COLOR.search(suite.judge("run", "--color", "always").stdout)


def test_a_function_that_gives_no_answer_is_told_why(suite):
    suite.problem([(["ab"], "ba")], {"a.py": "def f(s): print(s[::-1])"}, id="prints")
    suite.judge("run", "prints").exits(1).says("what it prints is only a log")
    suite.problem([("ab", "ba")], {"a.py": "def f(s): return s[::-1]"}, id="text")
    suite.judge("run", "text").exits(1).says("nothing calls this file's functions")
    suite.problem([("ab", "ba")], {"a.py": "def f(s): return s[::-1]\nf(input())"}, id="text")
    assert "nothing calls" not in suite.judge("run", "text").exits(1).text
