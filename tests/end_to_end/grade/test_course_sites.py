"""upload.csv and feedback.zip, read as Canvas's and Moodle's importers read them."""
import csv
import io
import zipfile

import pytest

RIGHT = "print(2 * int(input()))"
THIRD = "print(2)"
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (70),Lab 10 (71),Current Score\n"
    ",,,,,Manual Posting,,\n"
    "    Points Possible,,,,,50.00,5.00,(read only)\n"
    '"Fox, Di",30,007,df,"A and B",{},"1.00",20\n'
    '"Park, Jin",31,s1,jp1,A,{},2.00,40\n'
    '"Park, Jin",32,s2,jp2,A,{},,\n'
    '"Student, Test",39,,a1b2,A,,,\n'
)
CANVAS_CLASS = {"parkjin_LATE_31_801_p.py": RIGHT, "parkjin_32_802_p.py": THIRD}
WORKSHEET = (
    '\ufeffIdentifier,"Full name",Status,Grade,"Maximum grade","Grade can be changed",'
    '"Last modified (grade)","Feedback comments"\r\n'
    '"Participant 5","Zoë Wu",Submitted,{},"30,00",Yes,-,"one\r\n""two"""\r\n'
    '"Participant 6","Di Fox",Submitted,{},"30,00",Yes,"Friday, 2 May 2025, 9:00 AM",\r\n'
    '"Participant 7","Ed Orr",Submitted,,"30,00",No,-,\r\n'
)
MOODLE_CLASS = {"Zoë Wu_5_assignsubmission_file/p.py": RIGHT,
                "Di Fox_6_assignsubmission_file/p.py": THIRD}

pytestmark = pytest.mark.needs("python")


def grade(suite, files, roster, *flags, out="out"):
    suite.problem([("1\n", "2\n"), ("2\n", "4\n"), ("3\n", "6\n")], {}, points=9)
    for name, source in files.items():
        suite.write(f"class/{name}", source)
    suite.write("roster.csv", roster if isinstance(roster, bytes) else roster.encode())
    return suite.judge("grade", "class", "--out", out, "--roster", "roster.csv", *flags,
                       env={"LC_ALL": "C"})


def upload(suite):
    return (suite.root / "out/upload.csv").read_bytes().decode()


def pages(suite):
    with zipfile.ZipFile(suite.root / "out/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def resaved(text, delimiter):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(csv.reader(io.StringIO(text)))
    return saved.getvalue()


def test_canvas_gets_its_export_back_with_one_column_filled(suite):
    result = grade(suite, CANVAS_CLASS, CANVAS.format("", "3.00", ""), "--column", "lab 1")
    result.exits(0).says('3 grades in "Lab 1 (70)", out of 50', "no work was found: Fox, Di")
    assert upload(suite) == CANVAS.format("0.00", "50.00", "16.67")
    sent = pages(suite)
    assert list(sent) == ["parkjin_LATE_31_801_feedback.html", "parkjin_32_802_feedback.html"]
    assert "Park, Jin (32)" in sent["parkjin_32_802_feedback.html"]
    assert "Test" not in (suite.root / "out/grades.csv").read_text()


def test_canvas_may_split_the_names_and_write_decimal_commas(suite):
    roster = ("LastName;FirstName;ID;SIS Login ID;Section;Lab (70)\n"
              "    Points Possible;;;;;1.200,00\nPark;Jin;32;jp;A;{}\n")
    grade(suite, {"parkjin_32_802_p.py": THIRD}, roster.format("")).exits(0).says("Park, Jin")
    assert upload(suite) == roster.format("400,00")


def test_a_spreadsheets_copy_becomes_what_canvas_reads(suite):
    roster = ("My class\n\n" + resaved(CANVAS.format("", "", ""), "\t")).encode("utf-16")
    grade(suite, CANVAS_CLASS, roster, "--column", "Lab 1").exits(0)
    assert resaved(upload(suite), ",") == resaved(CANVAS.format("0.00", "50.00", "16.67"), ",")


def test_a_grade_that_the_site_has_is_not_lost(suite):
    grade(suite, CANVAS_CLASS, CANVAS.format("45.00", "EX", ""), "--column", "Lab 1").exits(0)
    assert upload(suite) == CANVAS.format("45.00", "EX", "16.67")


def test_a_groups_other_members_get_no_zero(suite):
    roster = CANVAS.format("", "", "")
    result = grade(suite, {"teamred_31_801_p.py": RIGHT}, roster, "--column", "Lab 1").exits(0)
    result.says("may be in a group: Fox, Di", "as a group's does: Park, Jin (31)")
    assert upload(suite) == CANVAS.format("", "50.00", "")


def test_an_ungraded_student_keeps_their_cell(suite):
    suite.write("testcases/broken.json", "[")
    roster = CANVAS.format("", "3.00", "")
    grade(suite, CANVAS_CLASS, roster, "--column", "Lab 1").exits(2).says("a problem is ungraded")
    assert upload(suite) == roster


def test_a_column_is_never_guessed(suite):
    roster = CANVAS.format("", "", "")
    grade(suite, CANVAS_CLASS, roster, "--column", "Lab").exits(2).says("several", "Lab 10 (71)")
    grade(suite, CANVAS_CLASS, roster, "--column", "Current").exits(2).says("Lab 1 (70)")
    grade(suite, CANVAS_CLASS, "student\na\n", "--column", "Lab").exits(2).says("own export")
    grade(suite, CANVAS_CLASS, roster, "--column", "Lab 10").exits(0)
    grade(suite, CANVAS_CLASS, roster).exits(0).says("upload.csv was not written", "--column")
    assert not (suite.root / "out/upload.csv").exists()


def test_work_of_one_of_two_namesakes_waits_for_the_teacher(suite):
    roster = CANVAS.format("", "", "")
    files = {"Jin Park/p.py": RIGHT}
    grade(suite, files, roster, "--column", "Lab 1").exits(0).says("until --adjust settles")
    assert upload(suite) == roster
    suite.write("adjust.csv", 'student,problem,score\nJin Park,p,+0\n"Park, Jin (31)",p,9\n'
                              '"Park, Jin (32)",p,0\n')
    grade(suite, files, roster, "--column", "Lab 1", "--adjust", "adjust.csv").exits(0)
    assert upload(suite) == CANVAS.format("0.00", "50.00", "0.00")


def test_a_provisional_grade_is_sent_only_with_full_marks(suite):
    files = {"Zoe Wu/p.py": RIGHT, "Fox Di/p.py": THIRD}
    result = grade(suite, files, WORKSHEET.format("", "")).exits(0)
    result.says("has full marks): Zoë Wu", "settles the review: Di Fox")
    assert upload(suite) == WORKSHEET.format('"30,00"', "")
    assert list(pages(suite)) == ["Ed Orr_7_assignsubmission_file_feedback.html"]


def test_moodle_gets_its_worksheet_back(suite):
    grade(suite, MOODLE_CLASS, WORKSHEET.format("", "")).exits(0).says("locked the grade: Ed Orr")
    assert upload(suite) == WORKSHEET.format('"30,00"', '"10,00"')
    page = pages(suite)["Zoë Wu_5_assignsubmission_file_feedback.html"]
    assert page in [path.read_text() for path in (suite.root / "out/students").iterdir()]
    assert "Zoë Wu" in page and "Di Fox" not in page


@pytest.mark.parametrize("roster, flags, grades", [
    ("Identifier,Status,Grade,Maximum Grade\nParticipant 5,,{},3.00\nParticipant 6,,{},3.00\n",
     [], ["3.00", "1.00"]),
    ("ID,Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden\n"
     'Teilnehmer/in5,Zoë Wu,,{},"3,00",Ja\nTeilnehmer/in6,Di Fox,,{},"3,00",Ja\n',
     ["--column", "Bewertung"], ['"3,00"', '"1,00"']),
    ("First name,Surname,Email address,Assignment: Lab (Real),Assignment: Lab (Percentage),"
     "Course total (Real)\nZoë,Wu,z@example.org,{},-,-\nDi,Fox,d@example.org,{},-,-\n",
     [], ["9.00", "3.00"]),
    ("Vorname,Nachname,Aufgabe: Lab (Punkte),Test: Quiz (Punkte),Zuletzt geladen\n"
     "Zoë,Wu,{},1.00,1700000000\nDi,Fox,{},-,1700000000\n", ["--column", "Lab"], ["9.00", "3.00"]),
], ids=["anonymous", "german worksheet", "gradebook", "german gradebook"])
def test_moodles_other_exports(suite, roster, flags, grades):
    grade(suite, MOODLE_CLASS, roster.format("-", "-"), *flags).exits(0)
    assert upload(suite) == roster.format(*grades)
    assert sorted(name.split("_")[1] for name in pages(suite)) == ["5", "6"]


def test_a_scale_gets_no_numbers(suite):
    roster = 'Identifier,Full name,Grade,Scale\nParticipant 5,Zoë Wu,,"Fail\nPass"\n'
    grade(suite, MOODLE_CLASS, roster).exits(0).says("gives no maximum")
    assert not (suite.root / "out/upload.csv").exists()


def test_shards_give_the_same_files(suite):
    roster = CANVAS.format("", "", "")
    flags = ["--column", "Lab 1", "--late", "10%"]
    grade(suite, CANVAS_CLASS, roster, *flags).exits(0)
    assert upload(suite) == CANVAS.format("0.00", "45.00", "16.67")
    for part in 1, 2:
        grade(suite, {}, roster, *flags, "--shard", f"{part}/2", out=f"part{part}").exits(0)
        assert not (suite.root / f"part{part}/upload.csv").exists()
    whole = upload(suite), list(pages(suite))
    (suite.root / "out").rename(suite.root / "whole")
    suite.judge("report", "part1", "part2", "--out", "out", "--roster", "roster.csv",
                "--column", "Lab 1").exits(0)
    assert (upload(suite), list(pages(suite))) == whole
