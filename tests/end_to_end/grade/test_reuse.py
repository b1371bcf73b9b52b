"""`grade` reuses an outcome only while all that decided it is the same."""
import json
import re
import shutil
import subprocess
import sys

import pytest

from harness import JUDGE

pytestmark = pytest.mark.needs("python")


def grade(suite, *arguments, **options):
    """The verdict, and the names of the saved outcomes."""
    suite.judge("grade", "class", "--out", "out", *arguments, **options)
    (run,) = json.loads((suite.root / "out/results.json").read_text())["runs"]
    return run["verdict"], {file.name for file in suite.root.glob("out/.judge/**/*-*.json")}


def test_another_build_of_judge_reuses_nothing(suite, tmp_path):
    suite.problem([("", "1")], {}).write("class/ana/p.py", "print(1)")
    _, saved = grade(suite)
    assert saved and grade(suite, program=shutil.copy(JUDGE, tmp_path / "copy"))[1] == saved

    # The note's header: a name of 4 bytes, an id of 20, and the type of a build id.
    program = bytearray(JUDGE.read_bytes())
    header = b"".join(n.to_bytes(4, sys.byteorder) for n in (4, 20, 3)) + b"GNU\0"
    program[re.search(re.escape(header), program).end()] ^= 1
    (tmp_path / "copy").write_bytes(program)
    assert not grade(suite, program=tmp_path / "copy")[1] & saved


def test_a_library_that_is_installed_later_is_noticed(suite, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    python = {"PYTHON": tmp_path / "venv/bin/python"}
    suite.problem([("", "1")], {}).write("class/ana/p.py", "from unity import ONE\nprint(ONE)")
    assert grade(suite, env=python)[0] == "RE"
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    for one, verdict in (2, "WA"), (1, "AC"):
        (packages / "unity.py").write_text(f"ONE = {one}")
        assert grade(suite, env=python)[0] == verdict


def test_a_doubt_and_its_settling_are_each_judged_afresh(suite):
    suite.write("class/ana/p.py", "print(2)")
    for has_several, verdict in (False, "WA"), (True, "SK"), (True, "SK"), (False, "WA"):
        suite.problem([("", "1")], {}, several_answers=has_several)
        assert grade(suite)[0] == verdict


def test_another_encoding_is_judged_afresh(suite):
    suite.problem([("", "é")], {}).write("class/ana/p.py", "print('é')".encode("cp1252"))
    assert grade(suite, "--encoding", "cp1251")[0] == "WA"
    assert grade(suite, "--encoding", "cp1252")[0] == "AC"
