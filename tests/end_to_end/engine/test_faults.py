"""Kinds of fault that judges are known for, each in every language."""
import json
import os
import subprocess
import sys
import xml.etree.ElementTree as xml

import pytest

from fault_solvers import (CLASS_SIGNATURE, CLASSES, FLOOD, INFINITY, LITERAL, NAMESAKES, NAN, NOTE,
                           ODD_BYTES, PLAIN, PROGRAMS, SLEEP)
from harness import messages
from samples import EXTENSIONS, INT, calls, in_every_language

pytestmark = in_every_language

TOOL_VARIABLES = {"c": "CC", "cpp": "CXX", "python": "PYTHON", "javascript": "NODE",
                  "typescript": "ESBUILD", "java": "JAVAC", "rust": "RUSTC", "go": "GO"}
SHOWN_BYTES = 2000


def program(suite, language, *rows, **settings):
    """Each row is what the program does, the text that it prints, and the expected output."""
    cases = [(f"{action}\n{text}\n", expected) for action, text, expected in rows]
    return suite.problem(cases, {f"a.{EXTENSIONS[language]}": PROGRAMS[language]}, **settings)


def design(suite, language, *rows, **settings):
    """Each row is a case of one call."""
    cases = [calls(("Odd", [], None), row) for row in rows]
    solvers = {f"a.{EXTENSIONS[language]}": CLASSES[language]}
    return suite.problem(cases, solvers, signature=CLASS_SIGNATURE, **settings)


def test_notes_and_debug_prints_are_only_a_log(suite, language):
    program(suite, language, (NOTE, 1, "1"), (FLOOD, 1, "1"), (FLOOD, 1, "2"))
    design(suite, language, ("chat", [0], 0), ("chat", [1024], 1024), ("chat", [1024], 0), id="q")
    for run in suite.run().expect("AC", "AC", "WA").runs:
        assert 0 < len(run["cases"][2]["log"].encode()) <= SHOWN_BYTES


def test_a_number_or_a_string_is_not_true(suite, language):
    design(suite, language, ("five", [], True), ("word", [], True))
    five, word = messages(suite.run().expect("WA", "WA"))
    assert "bool" in five and "number" in five
    assert "bool" in word and "string" in word


def test_a_tolerance_takes_any_spelling_of_a_number_but_no_nan_or_infinity(suite, language):
    rows = (PLAIN, 3, "3.000000"), (NAN, "", "0.0"), (INFINITY, "", "1e308")
    program(suite, language, *rows, tolerance=0.5)
    rows = ("chat", [3], 3.0), ("divide", [0], 0.0), ("divide", [1], 1e308)
    design(suite, language, *rows, id="q", tolerance=0.5)
    suite.run().expect("AC", "WA", "WA").exits(1)


def test_stray_white_space_and_prompts_are_shown_where_they_are(suite, language):
    long = "7|" * 5000
    program(suite, language, (PLAIN, "|7", "7"), (PLAIN, "4|5", "4 5"),
            (PLAIN, f"{long}Enter n: 9", long.replace("|", "\n") + "9"))
    blank, broken, prompted = suite.run().expect("WA", "WA", "WA").cases
    assert 'got "\\n7"' in blank["message"] and 'got "\\n5"' in broken["message"]
    assert broken["hint"] == blank["hint"] == "only whitespace differs"
    assert "line 5001, column 1" in prompted["message"] and "Enter n: 9" in prompted["actual"]


def test_text_is_the_same_however_it_was_saved_and_whatever_the_locale(suite, language):
    program(suite, language, (LITERAL, "", "é한😀"))
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        suite.write(f"testcases/p/{encoding}.in", f"{PLAIN}\r\né\r\n".encode(encoding))
        suite.write(f"testcases/p/{encoding}.ans", "é\r\n".encode(encoding))
    suite.run(env={"LANG": "C", "LC_ALL": "C"}).expect("AC", "AC", "AC", "AC")


def test_a_sleeper_is_told_that_it_was_waiting(suite, language):
    program(suite, language, (SLEEP, "", ""), time_limit_ms=300)
    design(suite, language, ("rest", [], 0), id="q", time_limit_ms=300)
    for run in suite.run("-j", 2).expect("TLE").runs:
        assert "waiting, not computing" in run["cases"][0]["message"]


def test_a_quick_solver_passes_on_a_busy_cpu(suite, language):
    program(suite, language, (PLAIN, 1, "1"), time_limit_ms=300).run().passes()
    on_one_cpu = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    spin = [*on_one_cpu, sys.executable, "-Sc", "while True: pass"]
    with subprocess.Popen(spin, start_new_session=True) as rival:
        try:
            suite.run(wrapper=on_one_cpu).passes()
        finally:
            rival.kill()


def test_own_names_win_and_the_code_on_disk_is_what_runs(suite, language):
    def save(name, content):
        os.utime(suite.write(f"problems/p/{name}", content), (0, 0))

    source, local, content = NAMESAKES[language]
    name = f"a.{EXTENSIONS[language]}"
    suite.problem([([2], 16)], {}, signature=INT)
    save(name, source)
    for step, verdict in (1, "AC"), (2, "WA"), (1, "AC"):
        save(local, content % step)
        suite.run().expect(verdict)

    save(name, source.replace("max(x, 5)", "max(x,,5)"))
    run = suite.run().exits(1).run
    line = source[:source.index("max(x, 5)")].count("\n") + 1
    assert run["verdict"] == "CE" and f"{name}:{line}" in run["message"], run["message"]
    save(name, source)
    suite.run().passes()


@pytest.mark.parametrize("is_built", [False, True], ids=["unbuilt", "built"])
def test_a_sandbox_that_does_not_start_is_the_machines_fault(suite, language, is_built):
    program(suite, language, (PLAIN, 1, "1"))
    if is_built:
        suite.run().passes()
    cache = {} if is_built else {"JUDGE_CACHE": suite.root / "cache"}
    result = suite.run(env={"JUDGE_WITHOUT": "namespaces", "TMPDIR": "/dev/null", **cache})
    assert result.exits(3).run["verdict"] == "JE"


def test_a_toolchain_that_does_not_start_is_the_machines_fault(suite, language):
    broken = suite.write("bin/tool", "#!/bin/sh\necho cannot load a library >&2\nexit 1\n")
    broken.chmod(0o755)
    result = program(suite, language, (PLAIN, 1, "1")).run(env={TOOL_VARIABLES[language]: broken})
    assert result.exits(3).run["verdict"] == "JE"


def test_without_namespaces_it_runs_and_says_so_once(suite, language):
    refusing = suite.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: no permission' >&2\nexit 1\n")
    refusing.chmod(0o755)
    program(suite, language, (PLAIN, 1, "1"))
    design(suite, language, ("chat", [1], 1), id="q")
    path = f"{refusing.parent}:{os.environ['PATH']}"
    result = suite.run(env={"PATH": path, "JUDGE_WITHOUT": None}).passes()
    assert "namespaces" not in result.json["containment"]
    assert result.stderr.count("bwrap: no permission") == 1
    assert "seccomp" in result.stderr and "judge doctor" in result.stderr


def test_odd_bytes_harm_no_report(suite, language):
    reports = [f"r.{ending}" for ending in ("json", "xml", "tap", "csv", "md", "html")]
    flags = [word for report in reports for word in ("--report", report)]
    shown = program(suite, language, (ODD_BYTES, "", "1")).judge("run", *flags).exits(1)
    written = [(suite.root / report).read_text(encoding="utf-8") for report in reports]
    for text in shown.says("\\x1b[2J", "\\xff").text, *written:
        assert "\x1b" not in text and "\0" not in text
    assert json.loads(written[0])["runs"][0]["verdict"] == "WA"
    assert "\\xff" in xml.fromstring(written[1]).find(".//failure").text
