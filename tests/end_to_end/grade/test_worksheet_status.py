"""The Status column of Moodle's grading worksheet: who submitted, and who was late."""
import csv

import pytest

pytestmark = pytest.mark.needs("python")


def grade(suite, header, rows, *flags):
    """Each row is a status, and whether the download has that student's work."""
    suite.problem([("", "1")], {}, points=10)
    lines = [header]
    for number, (status, has_work) in enumerate(rows, 1):
        lines.append(f'Participant {number},Kim {"ABCDEFG"[number]},"{status}",,100.00')
        if has_work:
            folder = f'Kim {"ABCDEFG"[number]}_{number}_assignsubmission_file'
            suite.write(f"class/{folder}/p.py", "print(1)")
    suite.write("roster.csv", "\n".join(lines))
    return suite.judge("grade", "class", "--out", "out", "--roster", "roster.csv", "--late", "10%",
                       *flags).exits(0)


def test_late_work_loses_its_share_and_absent_work_is_held(suite):
    result = grade(suite, "Identifier,Full name,Status,Grade,Maximum Grade", [
        ("Submitted for grading - 2 days 3 hours late", True),
        ("Submitted for grading - 5 mins late - Graded", True),
        ("Submitted for grading - Extension granted until: Friday, 2 May 2025", True),
        ("Reopened - 3 days late", True),
        ("Submitted for grading", False),
        ("No submission - Assignment is overdue by: 2 days", False),
    ])
    result.says("no work was found in the download")
    rows = csv.DictReader((suite.root / "out/upload.csv").read_text().splitlines())
    assert [row["Grade"] for row in rows] == ["90.00", "90.00", "100.00", "100.00", "", "0.00"]


def test_lateness_in_another_language_is_said_to_be_unreadable(suite):
    result = grade(suite, "ID,Name,Status,Bewertung,Bestwertung",
                   [("Zur Bewertung abgegeben - 2 Tage zu spät", True)], "--column", "Bewertung")
    assert "lateness cannot be read" in result.stderr and "marked late" not in result.stderr
