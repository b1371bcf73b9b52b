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


def page_of(suite, runs, student=None, **fields):
    """The page of these runs: the teacher's, one student's, or with no students a run's."""
    names = dict.fromkeys(run["student"] for run in runs if run["student"])
    students = [{"name": name} for name in names]
    suite.write("results.json", {"format": 1, "students": students, "runs": runs, **fields})
    whose = ["--student", student] if student else []
    page = suite.judge("report", "results.json", "--format", "html", *whose).exits(0).stdout
    return suite.write(f"{student or 'index'}.html", page.encode())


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
    return page_of(suite, runs, students=students, roster_columns=["section"])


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


def missing_run(student, **changes):
    return saved_run(student, 0, "SK", solver=None, cases=[], **changes)


def unsure_run(student, **changes):
    cases = [{**saved_case(1, "SK"), "unsure": True}]
    return saved_run(student, 0, "SK", unsure=True, cases=cases, review="no checker", **changes)


@pytest.fixture
def mixed(suite):
    """Two problems, and names that hold the verdicts' codes and the starts of their words."""
    return page_of(suite, [
        saved_run("Alice", 50, "TLE"), saved_run("Alice", 50, problem="q"),
        saved_run("Lim", 0, "CE", cases=[]), missing_run("Lim", problem="q", review="a .docx"),
        saved_run("Slater", 50), saved_run("Slater", 0, "CE", cases=[], problem="q"),
        saved_run("Wanda", 100, "AC", late=True), unsure_run("Wanda", problem="q"),
    ])


def steps(browser):
    """The open panel's heading, and each that the right arrow leads to."""
    headings = browser.texts(".panel header h2")
    while browser.texts("[rel=next]"):
        browser.press("ArrowRight")
        headings += browser.texts(".panel header h2")
    return headings


def wide_class(suite, problems):
    runs = [
        saved_run(name, first + number, problem=f"task{number:02}", max_score=1000)
        for name, first in (("Ada", 100), ("Ben", 500))
        for number in range(problems)
    ]
    students = [{"name": name, "details": [f"{name}.with.a.long.address@students.example.edu"]}
                for name in ("Ada", "Ben")]
    return page_of(suite, runs, students=students, roster_columns=["email"])


@pytest.mark.needs("chromium", "pdftotext")
@pytest.mark.parametrize("problems", [8, 40])
def test_every_column_of_a_wide_grid_prints(browser, suite, problems):
    browser.open(wide_class(suite, problems), media="")
    words = browser.printed_text().partition("Students")[2].split()
    assert {"email", "Total", *(f"task{number:02}" for number in range(problems))} <= set(words)
    for first in 100, 500:
        scores = range(first, first + problems)
        assert {str(score) for score in (*scores, sum(scores))} <= set(words)


@pytest.mark.needs("chromium")
@pytest.mark.parametrize("width", [360, 1280])
def test_names_stay_while_a_wide_grid_scrolls(browser, suite, width):
    browser.open(wide_class(suite, 20), width=width)
    browser.evaluate("document.querySelector('tbody .total').scrollIntoView()")
    browser.evaluate("document.querySelector('.scroll').scrollLeft = 10000")
    assert browser.in_view(NAMES) == ["Ada", "Ben"]
    assert browser.in_view(".total") == ["2190", "10190"]


@pytest.mark.needs("chromium")
def test_a_solvers_row_shows_failures_that_are_past_the_edge(browser, suite):
    cases = [saved_case(number, "WA" if number > 46 else "AC") for number in range(1, 49)]
    browser.open(page_of(suite, [saved_run(None, 0, cases=cases)]), width=360)
    for scrolled in 0, 700:
        browser.evaluate(f"document.querySelector('.scroll').scrollLeft = {scrolled}")
        assert browser.in_view("tbody a") == ["p.py", "2 failed"]
    browser.click("th a.tag")
    assert browser.texts(":target b") == ["case 47"]


@pytest.mark.needs("chromium")
def test_the_words_of_the_grid_find_their_rows(browser, mixed):
    browser.open(mixed)
    searches = {
        "CE": ["Lim", "Slater"], "wa": ["Alice", "Slater"], "TLE": ["Alice"], "RE": [],
        "missing": ["Lim"], "unsure": ["Wanda"], "review": ["Lim", "Wanda"], "late": ["Wanda"],
        "time limit": ["Alice"], "lim": ["Lim"], "an": ["Wanda"], "sla ce": ["Slater"],
    }
    for words, shown in searches.items():
        browser.fill("input", words)
        assert browser.texts(NAMES) == shown, words


@pytest.mark.needs("chromium")
def test_a_runs_page_is_searched_and_stepped_through_across_problems(browser, suite):
    cases = [saved_case(1, "WA"), saved_case(2, "TLE")]
    browser.open(page_of(suite, [
        saved_run(None, 0, solver="a.py", cases=cases),
        saved_run(None, 0, solver="little.py"),
        saved_run(None, 0, "TLE", solver="b.py", problem="q"),
    ]))
    browser.fill("input", "TLE")
    browser.click("td a")
    assert steps(browser) == ["a.py · p", "b.py · q"]


@pytest.mark.needs("chromium")
def test_the_filter_and_the_order_hold_after_back(browser, suite, mixed):
    browser.open(mixed)
    browser.fill("input", "ce")
    browser.fill("select", "short")
    browser.click("th:first-child button")
    browser.press("Enter")
    browser.click("td a")
    browser.press("Escape")
    browser.open(page_of(suite, [saved_run("Lim", 0)], "Lim"))
    browser.back()
    assert browser.texts(NAMES) == ["Slater", "Lim"]
    assert browser.evaluate("document.querySelector('input').value") == "ce"
    assert browser.evaluate("document.querySelector('select').value") == "short"


@pytest.mark.needs("chromium")
@pytest.mark.parametrize("field, value, expected", [
    ("input", "CE", ["Lim · p", "Slater · q"]),
    ("select", "review", ["Lim · q", "Wanda · q"]),
])
def test_the_arrow_steps_through_the_matching_cells(browser, mixed, field, value, expected):
    browser.open(mixed)
    browser.fill(field, value)
    browser.click("td.points:not(.unmatched) a")
    assert steps(browser) == expected


@pytest.mark.needs("chromium")
def test_the_arrow_steps_through_the_list_that_was_followed(browser, mixed):
    browser.open(mixed)
    browser.click(".hardest a")
    browser.click(".panel li a")
    assert steps(browser) == ["Alice · p", "Slater · p"]
    browser.press("Escape")
    assert browser.texts(".review li span") == ["a .docx", "no checker"]
    browser.click(".review a")
    assert steps(browser) == ["Lim · q", "Wanda · q"]
    browser.press("Escape")
    browser.click(".students td a")
    assert steps(browser) == ["Alice · p", "Lim · p", "Slater · p", "Wanda · p"]


@pytest.mark.needs("chromium")
def test_marks_for_review_fit_their_cells(browser, mixed):
    browser.open(mixed)
    cells = [cell.split() for cell in browser.texts("td[data-is~=review]")]
    assert cells == [["missing", "review"], ["0", "UNSURE", "review"]]
    tags = browser.visible(".students .tag")
    assert browser.evaluate(f"{tags}.every((tag) => tag.scrollWidth <= tag.clientWidth)")


@pytest.mark.needs("chromium")
def test_the_judged_score_stands_beside_the_adjusted_one(browser, suite):
    late = {"judged_score": 50, "late_percent": 10, "comment": "Close.\nMind <b>."}
    given = {"judged_score": 0, "set": True, "settled_review": "a .docx"}
    runs = [saved_run("Ada", 45, late=True, adjustment=late),
            missing_run("Ada", problem="q", adjustment=given) | {"score": 70}]
    browser.open(page_of(suite, runs, graded_at="2026-10-01T09:00:00Z", layouts=["canvas"]))
    assert browser.texts("h1 + p") == ["graded 2026-10-01 09:00:00 UTC · layout: canvas"]
    assert [" ".join(cell.split()) for cell in browser.texts("td.points")] == [
        "45 WA judged 50 late comment", "70 missing", "115 judged 50"]
    page = page_of(suite, runs, "Ada")
    browser.open(page)
    assert browser.texts(".figures dd") == [
        "115/200", "50/200", "45/100 judged 50", "70/100 missing"]
    assert browser.texts(".teacher") == [
        "Adjusted score: judged 50/100, late -10%",
        "Teacher’s comment: Close.\nMind <b>.",
        "Adjusted score: missing, set to 70",
    ]
    assert ".docx" not in page.read_text()


@pytest.mark.needs("chromium")
@pytest.mark.parametrize("student", [None, "Ada"])
def test_notes_that_cannot_change_a_grade_are_counted_apart(browser, suite, student):
    minor = ["README was not used", "Makefile was not used"]
    students = [{"name": "Ada", "notes": ["b.py was not used", *minor], "minor_notes": minor}]
    browser.open(page_of(suite, [saved_run("Ada", 50)], student, students=students))
    assert browser.texts(".notes dd, .notice li, .minor li") == ["b.py was not used"]
    assert browser.texts(".minor summary") == ["2 minor notes"]
    browser.click(".minor summary")
    assert len(browser.texts(".minor li")) == 2


@pytest.mark.needs("chromium")
def test_a_group_that_is_all_or_nothing_says_so(browser, suite):
    verdicts = {"whole": ["AC", "WA"], "failed": ["WA", "WA"], "free": ["AC", "WA"]}
    cases = [{**saved_case(1, verdict), "group": name, "hidden": True}
             for name in verdicts for verdict in verdicts[name]]
    groups = [{"name": name, "score": 0, "max_score": 0 if name == "free" else 50}
              for name in verdicts]
    browser.open(page_of(suite, [saved_run("Ada", 0, cases=cases, groups=groups)], "Ada"))
    assert browser.texts(".groups ~ p") == [
        "The group whole earns its points only if all of its cases pass, and 1 of 2 did."]


@pytest.mark.needs("chromium", "python")
def test_a_difference_late_in_a_word_is_marked(browser, suite):
    long = "x" * 60
    pairs = [(485000000, 485000001), ("café", "cafè"), ("à un café", "à un cafè"),
             ([1, 4850], [1, 4851]), (f"{long}a", f"{long}b")]
    suite.problem([([got], expected) for expected, got in pairs], {"a.py": "def f(x): return x\n"})
    texts = [{"input": f"{got}\n", "expected": f"{expected}\n"} for expected, got in pairs[:3]]
    suite.problem(texts, {"a.py": "print(input())\n"}, id="q")
    suite.run("--report", "r.html").exits(1)
    browser.open(suite.root / "r.html", media="print")
    words = ["485000000", "485000001", "café", "cafè", "café", "cafè"]
    escaped = [word.replace("é", r"\u00e9") for word in words]
    assert browser.texts("mark") == [
        *escaped, "4850", "4851", f"{long[:20]}a", f"{long[:20]}b", *words]


@pytest.mark.needs("chromium")
@pytest.mark.parametrize("student, width, marks",
                         [(None, 1280, 2), (None, 360, 1), ("Ada", 360, 1)])
def test_a_far_line_is_in_view_and_its_caret_aligned(browser, suite, student, width, marks):
    code = "total = " + "first + " * 8 + "?"
    message = f"p.py:150: error: bad sign\n  150 | {code}\n      | {'^':>{len(code)}}"
    source = "pass\n" * 149 + code + "\npass" * 50
    run = saved_run("Ada", 0, "CE", cases=[], message=message, source=source)
    browser.open(page_of(suite, [run], student), width=width)
    if not student:
        browser.click("td a")
    assert browser.in_view(".source mark") == [code] * marks
    sign, caret = browser.evaluate("""["?", "^"].map((character) => {
        const text = document.querySelector(".message .aligned").firstChild;
        const range = new Range();
        range.setStart(text, text.data.indexOf(character));
        range.setEnd(text, range.startOffset + 1);
        return range.getBoundingClientRect().toJSON();
    })""")
    assert caret["x"] == pytest.approx(sign["x"], abs=1)
    assert 0 < caret["y"] - sign["y"] < 2 * sign["height"]
    assert browser.evaluate("document.documentElement.scrollWidth") <= width
