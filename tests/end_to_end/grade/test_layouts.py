"""`judge grade --layout` and `--add`. submitters_test.c has the forms of the names."""
import io
import shlex
import tarfile
import zipfile

import pytest

RIGHT = "def f(x): return 2 * x"
WRONG = "def f(x): return 0"

pytestmark = pytest.mark.needs("python")


@pytest.fixture
def course(suite):
    for problem in "double", "twice":
        suite.problem([([4], 8)], {}, id=problem, signature="f(x: int) -> int")
    return suite


def hand_in(suite, files, folder="class"):
    for name, content in files.items():
        suite.write(f"{folder}/{name}", content)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def tarred(name, source):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(source)
        archive.addfile(entry, io.BytesIO(source.encode()))
    return content.getvalue()


def grade(suite, *arguments, source="class"):
    return suite.judge("grade", source, "--out", "out", *arguments)


def scores(suite, *arguments, source="class"):
    found = {}
    for run in grade(suite, "--format", "json", *arguments, source=source).exits(0).runs:
        found.setdefault(run["student"], []).append(run["score"])
    return found


def test_the_layout_is_named(course):
    hand_in(course, {"a_1_7_double.py": RIGHT})
    grade(course).exits(0).says("layout of class: canvas")
    assert course.judge("report", "out", "--format", "json").json["layouts"] == ["canvas"]


def test_a_refusal_gives_flags_that_work(course):
    hand_in(course, {f"{name}.py": RIGHT for name in ("mon/a", "mon/b", "tue/c", "tue/d")})
    refused = grade(course, "double").exits(2).says("mon/a.py")
    assert not (course.root / "out/grades.csv").exists()
    offers = [line.split("  for ") for line in refused.text.splitlines() if "  --layout" in line]
    assert [names for _, names in offers] == ["mon, tue", "a, b, c, d"]
    assert list(scores(course, "double", *shlex.split(offers[1][0]))) == ["a", "b", "c", "d"]


def test_an_archive_that_was_renamed_is_opened(course):
    packed = tarred("double.py", RIGHT)
    files = {"a_1_7_work.tar.gz": tarred("double.py", WRONG), "a_1_8_work.tar-1.gz": packed,
             "b.tar (2).gz": packed}
    course.write("all.zip", zipped(files))
    assert scores(course, "double", source="all.zip") == {"a": [100], "b": [100]}


def test_the_last_attempt_counts_even_if_it_is_worse(course):
    hand_in(course, {
        "5-9 - A - Sep 30, 2026 1100 PM/double.py": RIGHT,
        "5-9 - A - Sep 30, 2026 1100 PM/twice.py": RIGHT,
        "5-9 - A - Oct 1, 2026 900 AM/double.py": WRONG,
    })
    assert scores(course) == {"A": [0, 100]}


def test_a_student_in_an_archive_may_be_named_like_a_tools_folder(course):
    files = {"venv/double.py": RIGHT, "b/double.py": WRONG, "b/venv/double.py": RIGHT}
    course.write("all.zip", zipped(files))
    assert scores(course, "double", source="all.zip") == {"b": [0], "venv": [100]}


def test_each_section_may_have_a_download_of_its_own(course):
    hand_in(course, {"mon.zip": zipped({"a_1_7_x.py": RIGHT, "b_2_8_x.py": WRONG}),
                     "tue.zip": zipped({"c_3_9_x.py": RIGHT})})
    assert scores(course, "double") == {"a": [100], "b": [0], "c": [100]}


def test_a_damaged_archive_is_a_students_to_review_but_stops_a_problem(course):
    cut = zipped({"double.py": RIGHT})[:-30]
    hand_in(course, {"a.zip": cut, "b/double.py": WRONG})
    runs = grade(course, "double", "--format", "json").exits(0).runs
    assert [(run["student"], "review" in run) for run in runs] == [("a", True), ("b", False)]
    hand_in(course, {"double.zip": cut, "twice.zip": zipped({"a_1_7_x.py": RIGHT})}, "each")
    grade(course, source="each").exits(2).says("double.zip", "damaged")


def test_a_later_batch_replaces_work_problem_by_problem(course):
    hand_in(course, {"a/double.py": RIGHT, "a/twice.py": RIGHT, "b/double.py": WRONG})
    hand_in(course, {"a_1_7_my_double.py": WRONG, "c_3_9_twice.py": RIGHT}, "class/second")
    course.write("third.zip", zipped({"b.zip": zipped({"double.py": RIGHT})}))
    assert scores(course, "--add", "class/second", "--add", "third.zip") == {
        "a": [0, 100], "b": [100, 0], "c": [0, 100]}


def test_a_later_batch_is_an_input_like_the_first(course):
    hand_in(course, {"a/double.py": RIGHT})
    hand_in(course, {"a/double.py": WRONG, "a/notes.md": "Mine."}, "more")
    grade(course, "--add", "more", "--report", "more/a/notes.md").exits(2).says("judge reads")
    course.judge("grade", "class", "--add", "more", "--out", "more").exits(2).says("among the")
    grade(course, "--add", "absent").exits(2).says("absent")
    grade(course, "--add", "./class").exits(2).says("twice")
    shard = ["--shard", "1/2", "--format", "json"]
    digests = [course.judge("grade", "class", "--out", f"part{len(more)}", *shard, *more)
               .exits(0).json["shard_digest"] for more in ([], ["--add", "more"])]
    assert digests[0] != digests[1]


def marked(suite, *arguments):
    runs = grade(suite, "--format", "json", *arguments).exits(0).runs
    return {(run["student"], run["problem"]) for run in runs if "review" in run}


def test_a_later_batch_reaches_its_row_by_login(course):
    course.write("r.csv", "identifier,github_username,github_id,name\nAl Wu,aw,1,\nDi,df,2,D\n")
    hand_in(course, {"hw3-aw/double.py": WRONG, "hw3-df/double.py": WRONG})
    hand_in(course, {"Al Wu/double.py": RIGHT, "df/twice.py": RIGHT}, "more")
    flags = ["--roster", "r.csv", "--add", "more"]
    assert scores(course, *flags) == {"Al Wu": [100, 0], "Di": [0, 100]}
    assert marked(course, *flags) == set()


def test_a_student_who_may_be_split_has_no_firm_zero(course):
    hand_in(course, {"sec1/a/double.py": RIGHT, "sec1/b/double.py": RIGHT,
                     "late/a/twice.py": RIGHT})
    assert marked(course) == {(student, problem) for student in ("a (sec1)", "a (late)")
                              for problem in ("double", "twice")}


def test_a_source_that_fits_no_pattern_leaves_no_firm_zero(course):
    course.write("r.csv", "student\nal\nbo\ncy\n")
    hand_in(course, {"al_1.py": WRONG, "al-again.py": RIGHT, "bo_1.py": WRONG, "mine.py": RIGHT})
    flags = ["double", "--layout", "{student}_{attempt}.py", "--roster", "r.csv"]
    assert marked(course, *flags) == {("al", "double"), ("cy", "double")}
    grade(course, *flags[:3], "-q").exits(0).says("mine.py was not used")


def test_a_refusal_names_the_batch_that_was_renamed(course):
    hand_in(course, {"a/double.py": RIGHT})
    hand_in(course, {"b/double.py": RIGHT}, "more")
    grade(course, "--add", "more").exits(0)
    (course.root / "more").rename(course.root / "done")
    grade(course).exits(2).says("/more is gone", "new path with `--add`")
    assert list(scores(course, "--add", "done")) == ["a", "b"]


def test_a_repeated_download_does_not_replace_work_that_came_in_between(course):
    download = {"a_1_7_double.py": WRONG, "b_2_8_double.py": WRONG}
    hand_in(course, download)
    hand_in(course, {"a/double.py": RIGHT, "b/double.py": RIGHT}, "email")
    hand_in(course, {"a_1_7_double.py": WRONG, "b_2_9_double.py": WRONG}, "again")
    assert scores(course, "--add", "email", "--add", "again") == {"a": [100, 0], "b": [0, 0]}


def test_a_student_who_may_be_a_section_is_marked_with_both_readings(course):
    hand_in(course, {"a/double.py": RIGHT, "extra time/b/double.py": RIGHT,
                     "extra time/c/twice.py": RIGHT})
    runs = grade(course, "--format", "json").exits(0).runs
    (review,) = {run["review"] for run in runs if "review" in run}
    as_section, as_student = review.split(": give ")[1].split(" if it does, or confirm it with ")
    assert marked(course, *shlex.split(as_student)) == set()
    assert list(scores(course, *shlex.split(as_section))) == ["a", "b", "c"]


def test_a_file_with_only_a_problems_name_is_nobodys(course):
    hand_in(course, {"a_double.py": RIGHT, "b_double.py": RIGHT, "b_twice.py": RIGHT,
                     "twice.py": RIGHT})
    grade(course).exits(0).says("twice.py was not used: its name was read as the student's")
    course.write("r.csv", "student\na\nb\n")
    assert list(scores(course, "--roster", "r.csv")) == ["a", "b"]
    assert marked(course, "--roster", "r.csv") == {("a", "twice")}


def test_a_namesakes_review_names_all_the_work_that_went_to_nobody(course):
    course.write("r.csv", "student,id\nk,1\nk,2\n")
    hand_in(course, {"sec1/k/double.py": RIGHT, "sec2/k/double.py": RIGHT})
    grade(course, "--roster", "r.csv").exits(0).says("as k (sec1) and as k (sec2) went to nobody")


def test_a_second_moodle_download_does_not_undo_work_in_between(course):
    a, b, c = (f"{name}_{number}_assignsubmission_file" for number, name in enumerate("abc", 1))
    hand_in(course, {f"{folder}/double.py": WRONG for folder in (a, b, c)})
    hand_in(course, {"a/double.py": RIGHT, "b/double.py": RIGHT}, "mail")
    hand_in(course, {f"{a}/double.py": WRONG, f"{b}/double.py": WRONG, f"{b}/twice.py": RIGHT,
                     f"{c}/double.py": RIGHT}, "again")
    flags = "--add", "mail", "--add", "again"
    assert scores(course, *flags) == {"a": [100, 0], "b": [0, 100], "c": [100, 0]}
    assert {student for student, _ in marked(course, *flags)} == {"b"}


def test_a_student_may_go_back_to_their_first_upload_on_moodle(course):
    path = "a_1_assignsubmission_file/double.py"
    for batch, source in ("class", RIGHT), ("two", WRONG), ("three", RIGHT):
        hand_in(course, {path: source}, batch)
    assert scores(course, "--add", "two", "--add", "three") == {"a": [100, 0]}


@pytest.mark.parametrize("inner, doubted", [("hw1", set()), ("src", {"a"})])
def test_a_later_batch_with_a_students_name_is_theirs(course, inner, doubted):
    hand_in(course, {"a/double.py": WRONG, "src/double.py": WRONG})
    course.write(f"a/{inner}/double.py", RIGHT)
    assert scores(course, "--add", "a") == {"a": [100, 0], "src": [0, 0]}
    assert {student for student, _ in marked(course, "--add", "a")} == doubted
    grade(course, "--add", "a").says(f"was not used: a/{inner}/double.py is a later")


@pytest.mark.parametrize("flags, late", [((), "class/late"), (("--add", "late"), "late")])
def test_late_work_does_not_go_to_a_student_called_late(course, flags, late):
    course.write("r.csv", "student\na\nb\nLate\n")
    hand_in(course, {"class/b/double.py": RIGHT, f"{late}/a/double.py": RIGHT}, ".")
    found = scores(course, "--roster", "r.csv", *flags)
    assert found == {"a": [100, 0], "b": [100, 0], "Late": [0, 0]}


def test_a_starter_hides_no_work_in_another_part_or_a_notebook(course):
    course.write("r.csv", "student\na\nb\n")
    hand_in(course, {"a/part-1/double.py": RIGHT, "a/part-2/double.py": WRONG,
                     "b/double.py": WRONG, "b/hw1.ipynb": "{}", "b/twice.py": RIGHT})
    assert scores(course, "--roster", "r.csv") == {"a": [100, 0], "b": [0, 100]}
    assert marked(course, "--roster", "r.csv") == {("a", "double"), ("b", "double")}
