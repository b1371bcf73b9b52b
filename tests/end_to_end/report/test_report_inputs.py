"""--report never writes over a file that judge reads."""
import pytest

pytestmark = pytest.mark.needs("python")

SAME = "def f(x):\n    return x\n"
CASES = [{"input": [1], "expected": 1}]


@pytest.fixture
def course(suite):
    suite.problem([([1], 1), ([2], 2)], {"a.py": SAME, "statement.md": "Return x."})
    suite.problem([([1], 1)], {"a.py": SAME}, id="other")
    for name, content in {"judge.json": {}, "mine.json": CASES, "data/linked.json": CASES,
                          "roster.csv": "student\nana\n", "class/ana/p.py": SAME,
                          "class/ana/notes.md": "Mine."}.items():
        suite.write(name, content)
    (suite.root / "testcases/p").mkdir()
    (suite.root / "testcases/p/more.json").symlink_to("../../data/linked.json")
    (suite.root / "alias").symlink_to("testcases")
    return suite


def files_of(suite):
    return {path: path.read_bytes() for path in suite.root.rglob("*")
            if path.is_file() and ".judge" not in path.parts}


@pytest.mark.parametrize("command, report", [
    ("run", "testcases/p.json"),
    ("run p", "testcases/other.json"),
    ("run p", "alias/./p.json"),
    ("run p", "testcases/p/new.json"),
    ("run p", "data/linked.json"),
    ("run p", "problems/other/problem.json"),
    ("run p", "problems/p/statement.md"),
    ("run nothing", "judge.json"),
    ("run p --watch", "testcases/p.json"),
    ("run problems/p/a.py --cases mine.json", "mine.json"),
    ("grade class --out out --roster roster.csv", "roster.csv"),
    ("grade class --out out", "class/ana/notes.md"),
    ("grade class --out out", "testcases/p.json"),
    ("report saved.json", "saved.json"),
    ("report saved.json", "testcases/p.json"),
])
def test_an_input_is_refused_as_a_report(course, command, report):
    course.judge("run", "--report", "saved.json").exits(0)
    before = files_of(course)
    course.judge(*command.split(), "--report", report).exits(2).says(report, "judge reads")
    assert files_of(course) == before


@pytest.mark.parametrize("command, report", [
    ("run", "problems/p/report.html"),
    ("grade class --out class/out", "class/out/more.xml"),
])
def test_a_report_may_lie_beside_inputs_and_replace_itself(course, command, report):
    for _ in range(2):
        course.judge(*command.split(), "--report", report).exits(0)
    assert (course.root / report).is_file()


@pytest.mark.parametrize("part", [["p"], ["--case", "p#1"]])
def test_a_baseline_is_not_replaced_by_a_part_of_itself(course, part):
    course.judge("run", "--report", "base.json").exits(0)
    before = files_of(course)
    update = ["--baseline", "base.json", "--report", "base.json"]
    course.judge("run", *part, *update).exits(0).says("left as it was")
    assert files_of(course) == before
    course.judge("run", *update).exits(0)
    assert files_of(course) != before
