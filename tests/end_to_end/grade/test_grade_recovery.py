"""A grade that is killed, or fills its disk, loses nothing: the same command then finishes it."""
import json
import random
import shutil
import time

import pytest

from classroom import HALF_RIGHT, RIGHT, course, grade, grades, hand_in, outputs

pytestmark = pytest.mark.needs("python")

GRADES = {"a": "100", "b": "50", "c": "0", "d": "100"}


@pytest.fixture
def graded(suite):
    """An earlier grade, at other points and limits, so that all is to be run and written again."""
    hand_in(suite, a=RIGHT, b=HALF_RIGHT, c="def f(:\n", d=RIGHT)
    grade(course(suite, points=7, time_limit_ms=3000)).exits(0)
    shutil.copytree(suite.root / "out", suite.root / "earlier")
    return course(suite)


def restore(suite):
    shutil.rmtree(suite.root / "out")
    shutil.copytree(suite.root / "earlier", suite.root / "out")


def assert_whole(reports, earlier):
    assert reports.keys() == earlier.keys()
    assert len(json.loads(reports["results.json"])["runs"]) == len(GRADES)
    assert reports["grades.csv"].count(b"\r\n") == len(GRADES) + 1
    assert all(b"</html>" in reports[name] for name in reports if name.endswith(".html"))
    if reports["grades.csv"] != earlier["grades.csv"]:
        assert all(reports[name] != earlier[name] for name in reports)


def test_a_grade_may_be_killed_at_any_moment(graded):
    earlier = outputs(graded)
    start = time.monotonic()
    grade(graded).exits(0)
    seconds = time.monotonic() - start
    chance = random.Random(5)
    for _ in range(5):
        restore(graded)
        process = graded.start("grade", "class", "--out", "out")
        time.sleep(chance.uniform(0, seconds))
        process.kill()
        graded.finish(process)
        assert_whole(outputs(graded), earlier)
        grade(graded).exits(0)
        assert grades(graded) == GRADES


# Where out/ is a small disk and real/ the folder below it, runs a command with $0 bytes free.
WITH_LITTLE_ROOM = """
    cp -r real/. out
    cat /dev/zero >out/filler 2>/dev/null
    truncate --size=-"$0" out/filler
    "$@"
    code=$?
    rm out/filler && cp -r out/. real && exit $code
    """


@pytest.mark.needs("bubblewrap")
def test_a_full_disk_leaves_the_earlier_reports(graded):
    earlier = outputs(graded)
    out = graded.root / "out"
    small_disk = ["bwrap", "--dev-bind", "/", "/", "--bind", out, graded.root / "real",
                  "--size", 4 << 20, "--tmpfs", out]
    for free_kb in 0, 12, 24, 48:
        restore(graded)
        wrapper = [*small_disk, "sh", "-c", WITH_LITTLE_ROOM, free_kb << 10]
        grade(graded, wrapper=wrapper).exits(3).says("No space left on device")
        assert outputs(graded) == earlier
        grade(graded).exits(0)
        assert grades(graded) == GRADES
