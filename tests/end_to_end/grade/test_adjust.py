"""`judge grade --adjust` and `--late`: what they do to a score, and where that shows."""
import csv
import json
import xml.etree.ElementTree as ElementTree

import pytest

from classroom import HALF_RIGHT, RIGHT, course, grade, grade_json, grades, hand_in, outputs

pytestmark = pytest.mark.needs("python")

HEADER = "student,problem,score,comment\n"


@pytest.fixture
def room(suite):
    """Judged, mia has 10 of 10 points and noa has 5."""
    hand_in(course(suite, points=10), mia=RIGHT, noa=HALF_RIGHT)
    return suite


def adjust(suite, rows, *arguments, header=HEADER):
    suite.write("by-hand.csv", header + rows)
    return grade(suite, "--adjust", "by-hand.csv", *arguments)


def saved(suite, out="out"):
    return json.loads((suite.root / out / "results.json").read_text())


def test_each_form_of_a_score(suite):
    forms = {
        "8": "8", "0": "0", "10.00": "10", "7,25": "7.25", "set 2": "2", "": "5",
        "+1": "6", "'+1": "6", '="+1"': "6", "Plus 1.5": "6.5", "+9": "10",
        "-2": "3", "\u22122": "3", "minus .5": "4.5", "-9": "0",
        "-20%": "4", "-20.00%": "4", "-12,5\u00a0%": "4.38", "minus 100%": "0",
    }
    names = {f"s{number}": form for number, form in enumerate(forms)}
    hand_in(course(suite, points=10), **dict.fromkeys(names, HALF_RIGHT))
    rows = "".join(f"{name.upper()};p;{form}\n" for name, form in names.items())
    adjust(suite, rows, header="Week 3\n\nStudent;Problem;Score\n").exits(0).says(
        "+9, stops at the maximum", "-9, stops at 0")
    assert grades(suite) == {name: forms[form] for name, form in names.items()}


def test_several_changes_add_up_in_their_order(room):
    adjust(room, "mia,p,-2,Untidy\nmia,p,-50%,\nmia,p,,See me\n").exits(0)
    run = saved(room)["runs"][0]
    assert run["score"] == 4
    assert run["adjustment"] == {
        "judged_score": 10, "changes": ["-2", "-50%"], "comment": "Untidy\nSee me",
        "reviewed": True}


@pytest.mark.parametrize("rows, words", [
    ("mia,p,1\nnoah,p,7\n", ["by-hand.csv:3:1", 'did you mean "noa"?']),
    ("mia,quiz,7\n", ["by-hand.csv:2:5", 'no problem "quiz"']),
    (",p,7\n", ["names no student"]),
    ("mia,p,7\nnoa,p,1\nmia,p,6\n", ["by-hand.csv:4", "contradicts line 2"]),
    ("mia,p,7\nmia,p,+1\n", ["contradicts line 2"]),
    ("mia,p,-1\nmia,p,-1\n", ["repeats line 2"]),
    ("mia,p,70\n", ["by-hand.csv:2:7", "p is worth 10"]),
    ("mia,p,7,5\n", ["write 7.5"]),
    ("Lim, Ana,p1,5,x\n", ["more cells", "put quotes around"]),
    ("mia,p,7,Good, but slow\n", ["more cells"]),
    *[(f'mia,p,"{score}"\n', ["is not a score"])
      for score in ["20%", "+5%", "-101%", "7/10", "1,000", "1e1", "-", "nan"]],
])
def test_a_bad_row_changes_nothing(room, rows, words):
    adjust(room, rows).exits(2).says(*words)
    assert outputs(room) == {}


def test_a_misspelt_column_or_share_is_refused(room):
    adjust(room, "", header="student,problem,points\n").exits(2).says("problem and score")
    adjust(room, "", header="student,problem,score,coment\n").exits(2).says('"comment"?')
    grade(room, "--late", "0.1").exits(2).says("such as 10%")


def test_a_sign_that_a_spreadsheet_dropped_is_noticed(room):
    adjust(room, "noa,p,1\n").exits(0).says("lowers the score from 5 to 1")
    adjust(room, "noa,p,+1\nmia,p,-20%\n").exits(0)
    adjust(room, "noa,p,1\nmia,p,-20%\n").exits(2).says("by-hand.csv:2", '"plus 1"', '"set 1"')
    adjust(room, "noa,p,+1\nmia,p,-0.2\n").exits(2).says("by-hand.csv:3", '"minus 20%"')
    assert grades(room) == {"mia": "8", "noa": "6"}
    adjust(room, "noa,p,set 1\nmia,p,minus 0.2\n").exits(0)
    assert grades(room) == {"mia": "9.8", "noa": "1"}


def test_a_regrade_cannot_forget_the_flags(room):
    for _ in range(2):
        adjust(room, "noa,p,+1\n", "--late", "5%").exits(0).says("--late changed no score")
    grade(room, "--late", "5%").exits(2).says("`--adjust by-hand.csv`")
    adjust(room, "noa,p,+1\n").exits(2).says("`--late 5%`")
    assert grades(room) == {"mia": "10", "noa": "6"}
    adjust(room, "", "--late", "0%").exits(0)
    grade(room).exits(0)
    assert grades(room) == {"mia": "10", "noa": "5"}


def test_the_late_penalty_comes_before_a_change_and_spares_a_set_score(suite):
    course(suite, points=10)
    for name in "ames_1_11", "bell_LATE_2_12", "cole_LATE_3_13", "dunn_LATE_4_14":
        suite.write(f"class/{name}_p.py", RIGHT)
    adjust(suite, "cole,p,+1\ndunn,p,10\n", "--late", "30%").exits(0).says("late -30%, +1")
    assert grades(suite) == {"ames": "10", "bell": "7", "cole": "8", "dunn": "10"}


def test_a_row_settles_a_review(room):
    room.write("class/noa/p_other.py", "def f(x):\n    return 0\n")
    room.write("class/noa/p_third.py", HALF_RIGHT + "# again\n")
    (room.root / "class/noa/p.py").unlink()
    reason = grade_json(room).exits(0).runs[1]["review"]
    adjust(room, "noa,p,,\n").exits(0)
    run = saved(room)["runs"][1]
    assert "review" not in run and run["score"] == 5
    assert run["adjustment"]["settled_review"] == reason
    view = room.judge("report", "out", "--student", "noa", "--format", "json")
    assert "settled_review" not in view.runs[0]["adjustment"]


def test_a_set_score_grades_what_is_missing_or_ungraded(suite):
    tools = {"tools/check.py": "def check(a, b, c):\n    raise OSError\n"}
    hand_in(course(suite, files=tools, checker="tools/check.py", points=10), mia=HALF_RIGHT)
    roster = ["--roster", suite.write("roster.csv", "student\nmia\nnoa\n")]
    adjust(suite, "mia,p,+1\nnoa,p,4\n", *roster).exits(3).says("no score to change")
    assert grades(suite) == {"mia": "ungraded", "noa": "4"}
    adjust(suite, "mia,p,6\nnoa,p,4\n", *roster).exits(0).says("not judged, set to 6")
    assert grades(suite) == {"mia": "6", "noa": "4"}


def test_every_report_has_both_scores_and_a_comment_reaches_one_student(room):
    adjust(room, "noa,p,8,Nearly there\n").exits(0).says("adjusted 8", "judged 5/10, set to 8")

    def report(form, *arguments):
        return room.judge("report", "out", "--format", form, *arguments).exits(0).stdout

    row = list(csv.DictReader(report("csv").splitlines()))[1]
    assert (row["p"], row["total"], row["judged total"]) == ("8", "8", "5")
    assert list(row)[-1] == "review"
    assert "8/10 (judged 5/10, set to 8)" in report("markdown")
    scores = ElementTree.fromstring(report("junit")).findall(".//property[@name='score']")
    assert [score.get("value") for score in scores] == ["10/10", "8/10 (judged 5)"]
    sheet = json.loads(report("gradescope", "--student", "noa"))
    assert sheet["score"] == 8
    assert [test["score"] for test in sheet["tests"] if "score" in test] == [5, 3]
    for form in "text", "json", "csv", "junit", "gradescope":
        assert "Nearly there" in report(form, "--student", "noa")
        assert "Nearly there" not in report(form, "--student", "mia")
    files = outputs(room)
    assert b"Nearly there" in files["students/noa.html"]
    assert b"Nearly there" not in files["students/mia.html"]
    room.judge("report", "out", "--report", "again.json", "--report", "again.csv").exits(0)
    assert (room.root / "again.json").read_bytes() == files["results.json"]
    assert (room.root / "again.csv").read_bytes() == files["grades.csv"]


def test_shards_merge_only_if_they_were_adjusted_alike(room):
    def shard(number, rows):
        room.write("by-hand.csv", HEADER + rows)
        room.judge("grade", "class", "--out", f"part{number}", "--shard", f"{number}/2",
                   "--adjust", "by-hand.csv").exits(0)

    for number in 1, 2:
        shard(number, "mia,p,-1\nnoa,p,+1\n")
    first = room.root / "part1/results.json"
    first.write_text(first.read_text().replace('"graded_at":"20', '"graded_at":"19'))
    merged = json.loads(room.judge("report", "part1", "part2", "--format", "json").stdout)
    assert [run["score"] for run in merged["runs"]] == [9, 6]
    assert merged["graded_at"] == saved(room, "part2")["graded_at"]
    shard(2, "mia,p,-3\nnoa,p,+1\n")
    room.judge("report", "part1", "part2").exits(2)


def test_rows_for_a_problem_that_is_left_out_wait(room):
    room.problem([("a\n", "a\n")], {}, id="q")
    adjust(room, "noa,p,+1\nnoa,q,50\n", "p").exits(0)
    assert grades(room) == {"mia": "10", "noa": "6"}


def test_the_file_may_lie_among_the_submissions(suite):
    course(suite, points=10).write("class/mia.py", RIGHT)
    suite.write("class/noa.py", HALF_RIGHT)
    suite.write("class/by-hand.csv", HEADER + "noa,p,+1\n")
    grade(suite, "--adjust", "class/by-hand.csv").exits(0)
    assert grades(suite) == {"mia": "10", "noa": "6"}
