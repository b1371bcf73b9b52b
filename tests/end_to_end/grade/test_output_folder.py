"""`judge grade` loses nothing that is in its output folder: neither files nor students."""
import datetime
import json
import shutil

import pytest

from classroom import HALF_RIGHT, RIGHT, course, grade, grades, hand_in, outputs

pytestmark = pytest.mark.needs("python")


@pytest.fixture
def graded(suite):
    hand_in(course(suite), mia=RIGHT, noa=HALF_RIGHT)
    grade(suite).exits(0)
    return suite


def kept(suite):
    """The files in every kept folder, by their names there."""
    return sorted((name.split("/", 1)[1], content) for name, content in outputs(suite).items()
                  if name.startswith("kept-"))


def kept_names(suite):
    return [name for name, _ in kept(suite)]


def test_results_have_their_time(graded):
    text = json.loads(outputs(graded)["results.json"])["graded_at"]
    made = datetime.datetime.strptime(text, "%Y-%m-%dT%H:%M:%S%z")
    assert abs(datetime.datetime.now(datetime.timezone.utc) - made) < datetime.timedelta(minutes=10)


def test_its_own_files_are_simply_replaced(graded):
    hand_in(graded, noa=RIGHT)
    for _ in range(2):
        grade(graded, "--report", "out/summary.md").exits(0)
    grade(graded).exits(0)
    assert kept(graded) == [] and "summary.md" in outputs(graded)


def test_edited_and_foreign_files_are_kept(graded):
    names = ["grades.csv", "index.html", "results.json", "students/mia.html", "students/zoe.html",
             "summary.md"]
    for name in [*names, "students/letter.html", "upload.csv"]:
        graded.write(f"out/{name}", f"my {name}")
    hand_in(graded, zoe=RIGHT)
    grade(graded, "--report", "out/summary.md").exits(0).says("kept in out/kept-")
    assert kept(graded) == [(name, f"my {name}".encode()) for name in names]
    assert outputs(graded)["students/letter.html"] == b"my students/letter.html"
    assert outputs(graded)["upload.csv"] == b"my upload.csv"
    assert grades(graded) == {"mia": "100", "noa": "50", "zoe": "100"}

    graded.write("out/grades.csv", "a second edit")
    grade(graded).exits(0)
    assert kept_names(graded).count("grades.csv") == 2


def test_the_files_for_a_course_site_are_adjusted_kept_and_removed_like_the_rest(suite):
    course(suite, points=10).write("class/ames_LATE_31_70_p.py", RIGHT)
    suite.write("canvas.csv", "Student,ID,SIS User ID,SIS Login ID,Section,Lab (9)\n"
                              "Points Possible,,,,,10\nAmes,31,,,A,\n")
    grade(suite, "--roster", "canvas.csv", "--late", "25%").exits(0)
    assert float(outputs(suite)["upload.csv"].split(b",")[-1]) == 7.5
    assert "feedback.zip" in outputs(suite)
    suite.write("out/feedback.zip", "my archive")
    grade(suite, "--roster", "canvas.csv", "--late", "25%").exits(0)
    assert kept(suite) == [("feedback.zip", b"my archive")]
    grade(suite, "--late", "25%").exits(0)
    assert "upload.csv" not in outputs(suite)


def test_a_link_is_kept_and_its_target_left_alone(graded):
    graded.write("mine.html", "my page")
    (graded.root / "out/index.html").unlink()
    (graded.root / "out/index.html").symlink_to(graded.root / "mine.html")
    grade(graded).exits(0)
    assert kept(graded) == [("index.html", b"my page")]


def test_a_student_taken_out_of_the_submissions_stays_in_the_kept_grades(graded):
    earlier = outputs(graded)
    graded.write("out/students/noa.html", "with my remarks")
    shutil.rmtree(graded.root / "class/noa")
    grade(graded).exits(0).says("leaves out")
    assert grades(graded) == {"mia": "100"} and "students/noa.html" not in outputs(graded)
    assert kept(graded) == [("grades.csv", earlier["grades.csv"]),
                            ("results.json", earlier["results.json"]),
                            ("students/noa.html", b"with my remarks")]


def test_fewer_problems_keep_the_earlier_grades(graded):
    graded.problem([("a\n", "a\n")], {}, id="q").write("class/mia/q.py", "print(input())\n")
    grade(graded).exits(0)
    assert kept(graded) == []
    grade(graded, "p").exits(0).says("leaves out")
    assert kept_names(graded) == ["grades.csv", "results.json"]


def test_a_folder_without_a_manifest_keeps_all_that_changes(graded):
    (graded.root / "out/.judge/manifest").unlink()
    graded.write("out/.judge/pages", "mia.html\nnoa.html\ngone.html")
    graded.write("out/students/gone.html", "an old page")
    hand_in(graded, noa=RIGHT)
    grade(graded).exits(0)
    assert {"grades.csv", "students/gone.html", "students/noa.html"} <= set(kept_names(graded))
    assert "students/gone.html" not in outputs(graded)


@pytest.mark.parametrize("flag", ["--roster", "--adjust"])
def test_an_input_may_lie_there_under_any_name_but_a_reports(graded, flag):
    table = "student,problem,score\nmia,p,\nnoa,p,\n"
    for name in "mine.csv", "upload.csv":
        graded.write(f"out/{name}", table)
    grade(graded, flag, "out/upload.csv").exits(2).says("would be lost")
    grade(graded, flag, "out/mine.csv", "--report", "out/mine.csv").exits(2)
    grade(graded, flag, "out/mine.csv").exits(0)
    assert outputs(graded)["mine.csv"] == table.encode()


@pytest.mark.parametrize("roster", [[], ["--roster", "roster.csv"]])
def test_another_source_may_not_drop_work(graded, roster):
    earlier = outputs(graded)
    graded.write("roster.csv", "student\nmia\nnoa\n")
    graded.write("late/noa/p.py", RIGHT)
    graded.judge("grade", "late", "--out", "out", *roster).exits(2).says("(mia)", "`--add late`")
    assert outputs(graded) == earlier
    grade(graded, "--add", "late", *roster).exits(0)
    grade(graded, *roster).exits(2).says("--add", "/late`")
    assert grades(graded) == {"mia": "100", "noa": "100"}


def test_a_new_download_of_everyone_is_no_loss(graded):
    shutil.copytree(graded.root / "class", graded.root / "again")
    graded.judge("grade", "again", "--out", "out").exits(0)
    assert kept(graded) == []


def test_a_shard_may_not_replace_the_whole(graded):
    grade(graded, "--shard", "1/2").exits(2).says("whole class", "remove out/results.json")
    (graded.root / "out/results.json").unlink()
    grade(graded, "--shard", "1/2").exits(0)
    grade(graded, "--shard", "2/2").exits(0)
    assert kept_names(graded) == ["grades.csv", "results.json"]
