"""A course with one problem, `p`, for the tests of `judge grade`.

The submissions are in class/, and the grades go to out/.
"""
import csv

SIGNATURE = "f(x: int) -> int"
DOUBLING = [([1], 2), ([2], 4)]
RIGHT = "def f(x):\n    return 2 * x\n"
HALF_RIGHT = "def f(x):\n    return x + 1\n"


def course(suite, cases=DOUBLING, files=None, **settings):
    return suite.problem(cases, files or {}, **{"signature": SIGNATURE, **settings})


def hand_in(suite, **sources):
    for student, source in sources.items():
        suite.write(f"class/{student}/p.py", source)


def grade(suite, *arguments, **options):
    return suite.judge("grade", "class", "--out", "out", *arguments, **options)


def grade_json(suite, *arguments, **options):
    return grade(suite, "--format", "json", *arguments, **options)


def grades(suite, out="out"):
    with open(suite.root / out / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row["total"] for row in csv.DictReader(file)}


def outputs(suite):
    out = suite.root / "out"
    paths = [path for path in out.rglob("*") if path.is_file() and ".judge" not in path.parts]
    return {str(path.relative_to(out)): path.read_bytes() for path in paths}
