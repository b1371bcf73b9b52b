"""The HTML reports, used in a real browser."""
import pytest

from browser import Browser

NAMES = "tr[data-is] > th > a:first-child"
NOISE = "</script><!--<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    started = Browser(tmp_path_factory.mktemp("profile"))
    yield started
    started.close()


@pytest.fixture
def browser(chromium):
    chromium.complaints.clear()
    yield chromium
    assert chromium.complaints == []


def saved_case(number, verdict):
    case = {"name": f"case {number}", "id": str(number), "verdict": verdict}
    if verdict == "WA":
        case.update(input=f"[{number}]", expected="20", actual="31", log=NOISE)
    return case


def saved_run(student, score, verdict="WA", **changes):
    return {
        "student": student,
        "problem": "p",
        "solver": "p.py",
        "verdict": verdict,
        "score": score,
        "max_score": 100,
        "source": f"# by {student}\n",
        "cases": [saved_case(1, "AC"), saved_case(2, verdict)],
        **changes,
    }


@pytest.fixture
def grades(suite):
    """The teacher's page for a class of every kind of student."""
    runs = [
        saved_run("student-2", 50),
        saved_run("student-3", 0, "JE"),
        saved_run("student-4", 0, "SK", solver=None, cases=[]),
        saved_run("student-10", 100, "AC"),
        saved_run("student-ë", 9.5),
    ]
    students = [
        {"name": run["student"], "details": ["evening" if run["score"] else "day"], "notes": []}
        for run in runs
    ]
    results = {"format": 1, "students": students, "roster_columns": ["section"], "runs": runs}
    suite.write("results.json", results)
    page = suite.judge("report", "results.json", "--format", "html").exits(0).stdout
    return suite.write("index.html", page.encode())


def numbers_shown(browser):
    return [name.removeprefix("student-") for name in browser.texts(NAMES)]


@pytest.mark.needs("chromium")
def test_the_grid_sorts_by_number_and_by_name(browser, grades):
    browser.open(grades)
    browser.click("th:last-child button")
    assert numbers_shown(browser) == ["3", "4", "ë", "2", "10"]
    assert browser.texts("tbody td:nth-child(3)")[:2] == ["ungraded", "missing"]
    browser.press("Enter")
    assert numbers_shown(browser) == ["10", "2", "ë", "4", "3"]
    browser.click("th:first-child button")
    assert numbers_shown(browser) == ["2", "3", "4", "10", "ë"]


@pytest.mark.needs("chromium")
def test_the_grid_filters(browser, grades):
    browser.open(grades)
    for words, shown in [("T-E", ["ë"]), ("day", ["3", "4"]), ("evening wrong", ["2", "ë"])]:
        browser.fill("input", words)
        assert numbers_shown(browser) == shown
    assert browser.texts("output") == ["2 of 5 shown"]
    browser.fill("input", "")
    for kind, shown in [("missing", ["4"]), ("ungraded", ["3"]), ("short", ["2", "4", "ë"])]:
        browser.fill("select", kind)
        assert numbers_shown(browser) == shown


@pytest.mark.needs("chromium")
@pytest.mark.parametrize("scripts", [True, False])
def test_a_click_shows_the_failure_beside_the_source(browser, grades, scripts):
    browser.open(grades, scripts=scripts)
    assert browser.texts(".panel") == []
    browser.click("td a")
    assert browser.texts(".evidence pre") == ["[2]", "20", "31", NOISE]
    assert browser.texts("mark") == ["20", "31"]
    assert browser.texts(".source") == ["# by student-2"]
    browser.click(".panel nav a")
    assert browser.texts(".panel") == []


@pytest.mark.needs("chromium")
def test_keys_step_through_the_filtered_grid(browser, grades):
    browser.open(grades)
    browser.fill("input", "evening")
    browser.click("td a")
    browser.press("ArrowRight")
    assert browser.texts(".panel h2") == ["student-10 · p"]
    browser.press("Escape")
    assert browser.texts(".panel") == []
    browser.press("Enter")
    browser.press("ArrowLeft")
    assert browser.texts(".panel h2") == ["student-2 · p"]


@pytest.mark.needs("chromium")
def test_a_hard_case_leads_to_those_who_failed_it(browser, grades):
    browser.open(grades)
    assert browser.texts(".hardest td") == ["2 of 3"]
    browser.click(".hardest a")
    assert browser.texts(".panel li a") == ["student-2", "student-ë"]
    browser.click(".panel li:last-child a")
    assert browser.texts(".source") == ["# by student-ë"]


@pytest.mark.needs("chromium")
def test_the_page_suits_a_phone_the_dark_and_paper(browser, grades):
    paper = "getComputedStyle(document.body).backgroundColor"
    browser.open(grades, width=360, scheme="dark")
    assert browser.evaluate("document.documentElement.scrollWidth") <= 360
    assert browser.evaluate(paper) != "rgb(255, 255, 255)"
    browser.open(grades, media="print", scheme="dark")
    assert browser.evaluate(paper) == "rgb(255, 255, 255)"
    assert browser.texts("input") == []


@pytest.mark.needs("chromium", "python")
def test_a_run_leads_from_a_cell_to_the_line_that_crashed(browser, suite):
    solvers = {
        "good.py": "def f(n):\n    return 12 // n if n else 0\n",
        "crash.py": "def f(n):\r\n    return 12 // n\r\n",
        "unbuilt.py": "def f(n:\n",
    }
    suite.problem([([4], 3), ([0], 0)], solvers)
    result = suite.run("--report", "r.html", "--report", "r.json").exits(1)
    assert "source" not in result.run_of("good.py")
    page = suite.root / "r.html"
    assert suite.judge("report", "r.json", "--format", "html").stdout == page.read_text()

    browser.open(page)
    browser.fill("select", "short")
    assert browser.texts("td a") == ["RE", "compile error"]
    browser.click("td a")
    assert "ZeroDivisionError" in browser.texts(":target")[0]
    assert browser.texts(".source mark") == ["return 12 // n"]

    browser.open(page, media="print")
    assert browser.texts(".panel h2") == ["crash.py · p", "unbuilt.py · p"]
