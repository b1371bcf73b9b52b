"""`judge grade` where several of a student's files could be the solver, or none was used."""
import json

import pytest

RIGHT = "print(2 * int(input()))"
HALF = "input()\nprint(2)"
WRONG = "input()\nprint(0)"
USES_HELPER = "from util import twice\nprint(twice(int(input())))"
HELPER = "def twice(x): return 2 * x"
TEST = "import unittest\nif __name__ == '__main__':\n    unittest.main()"
C_MAIN = '#include <stdio.h>\nint twice(int);\nint main() { int x; scanf("%d", &x); ' \
         'printf("%d", twice(x)); }'
C_RIGHT = "int twice(int x) { return 2 * x; }"
C_WRONG = "int twice(int x) { return x; }"
CPP = "#include <iostream>\nint main() { int x; std::cin >> x; std::cout << 2 * x; }"

pytestmark = pytest.mark.needs("python")


@pytest.fixture
def course(suite):
    return suite.problem([("1\n", "2\n"), ("4\n", "8\n")], {}, id="double", points=10)


def hand_in(suite, **students):
    for student, files in students.items():
        for name, content in files.items():
            suite.write(f"class/{student}/{name}", content)


def grade(suite, *flags, out="out"):
    return suite.judge("grade", "class", "--out", out, *flags).exits(0)


def runs_of(suite, *flags):
    return {run["student"]: run for run in grade(suite, "--format", "json", *flags).runs}


def outcomes(runs):
    """Each student's score, and whether it is marked."""
    return {student: (run["score"], "review" in run) for student, run in runs.items()}


def test_the_best_of_several_counts_and_each_is_named_with_its_score(course):
    hand_in(
        course,
        a={"double.py": WRONG, "double_final.py": RIGHT, "try.py": HALF},
        b={"backup/double.py": WRONG, "src/double.py": RIGHT},
        c={"double-1.py": WRONG, "double (1).py": HALF},
        d={"double.py": RIGHT, "guess.py": "print(0)"},
    )
    runs = runs_of(course)
    assert outcomes(runs) == {"a": (10, True), "b": (10, True), "c": (5, True), "d": (10, True)}
    assert (runs["a"]["solver"], runs["a"]["source"].strip()) == ("a/double_final.py", RIGHT)
    for part in "a/double_final.py (10/10) counts", "a/double.py (0/10)", "a/try.py (5/10)":
        assert part in runs["a"]["review"]
    course.judge("report", "out/results.json").says("a/try.py (5/10)")


def test_tests_helpers_and_copies_are_no_rivals(course):
    self_test = HELPER + "\nif __name__ == '__main__':\n    print(twice(int(input())) == 2)"
    hand_in(
        course,
        a={"main.py": RIGHT, "test_double.py": TEST},
        b={"main.py": HALF, "test_double.py": TEST, "README.md": "Mine.", "report.pdf": "%PDF"},
        c={"main.py": USES_HELPER, "util.py": HELPER},
        d={"main.py": USES_HELPER, "util.py": self_test},
        e={"double.py": RIGHT, "backup/double.py": RIGHT},
        f={"double.py": RIGHT, "tests/by_hand.py": "print('hello')"},
        g={"double.py": RIGHT, "check.py": "import double\nprint('ok')"},
    )
    assert outcomes(runs_of(course)) == {**dict.fromkeys("acdefg", (10, False)), "b": (5, False)}


def test_a_file_that_was_set_aside_counts_only_for_review(course):
    with_tests = "import unittest, util\nutil.run()"
    util = "def run():\n    " + RIGHT
    hand_in(course, a={"one.py": with_tests, "util.py": util, "two.py": WRONG},
            b={"test.py": "print(2)", "double.py": WRONG})
    assert outcomes(runs_of(course)) == {"a": (10, True), "b": (5, True)}


def test_a_version_number_decides_even_against_the_student(course):
    hand_in(
        course,
        a={"double.py": RIGHT, "double_v2.py": HALF},
        b={"double/main.py": RIGHT, "Double-2/solve.py": HALF},
    )
    assert outcomes(runs_of(course)) == {"a": (5, False), "b": (5, False)}


def test_canvas_orders_the_versions_of_one_file_and_no_others(course):
    files = {
        "a_1_7_double-1.py": RIGHT, "a_1_8_double.py": HALF,
        "b_2_9_main.py": RIGHT, "b_2_10_test_double.py": TEST,
        "c_3_11_one.py": RIGHT, "c_3_12_two.py": WRONG,
    }
    for name, source in files.items():
        course.write(f"class/{name}", source)
    assert outcomes(runs_of(course)) == {"a": (5, False), "b": (10, False), "c": (10, True)}


def test_a_later_batch_replaces_the_solver_unless_it_only_adds_to_it(course):
    hand_in(course, a={"double.py": RIGHT}, b={"double.py": USES_HELPER}, c={"double.py": RIGHT},
            d={"double.py": RIGHT})
    later = {"a/new.py": HALF, "b/util.py": HELPER, "c/test_double.py": TEST, "d/new.zip": "cut"}
    for name, content in later.items():
        course.write(f"more/{name}", content)
    assert outcomes(runs_of(course, "--add", "more")) == {
        "a": (5, False), "b": (10, False), "c": (10, False), "d": (10, True)}


def test_past_the_limit_the_review_says_that_some_were_not_judged(course):
    guesses = {f"a{n}.py": f"input()\nprint({n + 10})" for n in range(9)}
    hand_in(course, a={**guesses, "double.py": HALF}, b={"double.py": RIGHT})
    run = runs_of(course)["a"]
    assert run["score"] == 5 and run["review"].count("/10)") == 8
    assert "the rest were not judged" in run["review"]


@pytest.mark.needs("c")
def test_a_main_file_takes_the_helper_beside_it_or_each_of_its_equals(course):
    hand_in(
        course,
        a={"src/main.c": C_MAIN, "src/util.c": C_RIGHT, "backup/util.c": C_WRONG},
        b={"main.c": C_MAIN, "first.c": C_WRONG, "second.c": C_RIGHT},
    )
    runs = runs_of(course)
    assert outcomes(runs) == {"a": (10, False), "b": (10, True)}
    assert "b/main.c with b/second.c (10/10) counts" in runs["b"]["review"]


@pytest.mark.needs("cpp")
def test_the_other_usual_extensions_are_sources(course):
    hand_in(course, a={"double.c++": CPP}, b={"double.C": CPP}, c={"double.py3": RIGHT})
    assert outcomes(runs_of(course)) == dict.fromkeys("abc", (10, False))


def test_what_looks_like_work_marks_a_problem_that_is_otherwise_missing(course):
    names = ["double.py.txt", "double.hs", "hw.ipynb", "onlinetext.html", "hw.pdf", "hw.docx",
             "hw.zip", "double.class"]
    hand_in(course, **{f"s{n}": {name: "not empty"} for n, name in enumerate(names)})
    hand_in(
        course,
        only_a_test={"test_double.py": TEST, "double.py.txt": RIGHT},
        starter={"double.py": WRONG, "double.ipynb": "{}"},
        damaged={"double.py": WRONG, "final.zip": "not empty"},
        passed={"double.py": RIGHT, "data.zip": "not empty"},
        no_work={"README.md": "Sorry.", "Makefile": "all:", "pom.xml": "<project/>"},
    )
    runs = runs_of(course)
    for n, name in enumerate(names):
        assert f"s{n}/{name}" in runs[f"s{n}"]["review"]
    assert "double.py.txt" in runs["only_a_test"]["review"]
    assert "double.ipynb" in runs["starter"]["review"]
    assert "final.zip was refused" in runs["damaged"]["review"]
    assert "review" not in runs["passed"] and "review" not in runs["no_work"]


def test_a_misnamed_source_marks_only_the_missing_problem(course):
    course.problem([("1\n", "3\n")], {}, id="triple", points=10)
    hand_in(
        course,
        a={"double.py": WRONG, "tripel.py": "print(3)"},
        b={"double.py": USES_HELPER, "util.py": HELPER, "__init__.py": "", "double.pdf": "%PDF"},
    )
    runs = grade(course, "--format", "json").runs
    assert [(run["student"], run["problem"]) for run in runs if "review" in run] == [
        ("a", "triple")]
    course.judge("report", "out/results.json").says("review missing")


def test_notes_that_cannot_change_a_grade_are_counted_apart(course):
    project = {"double.py": RIGHT, "README.md": "Mine.", "Makefile": "all:", "pom.xml": "<a/>"}
    hand_in(course, a=project, b={**project, "double-2.py": RIGHT})
    apart, others = grade(course).stdout.split("Notes on the files:")
    assert "Minor notes on files (6)" in apart and "and 3 more" in apart
    assert "b/double.py was not used" in others and "README" not in others
    report = ["report", "out/results.json"]
    course.judge(*report, "-v").says("b/pom.xml")
    course.judge(*report, "--format", "markdown").says("Minor notes on files (6)")
    student = json.loads((course.root / "out/results.json").read_text())["students"][1]
    assert len(student["minor_notes"]) == 3 and set(student["minor_notes"]) < set(student["notes"])


def test_only_marked_work_is_judged_again(course):
    hand_in(course, a={"one.py": RIGHT, "two.py": WRONG}, b={"double.py": HALF, "t.py": TEST})
    assert "reused" not in grade(course).stdout
    for _ in range(2):
        grade(course).says("4 of them reused")


def test_shards_give_the_same_marks(course):
    hand_in(course, a={"one.py": WRONG, "two.py": RIGHT}, b={"hw.pdf": "%PDF", "README": "Hi."})
    grade(course)
    for k in 1, 2:
        grade(course, "--shard", f"{k}/2", out=f"part{k}")
    merged = course.judge("report", "part1/results.json", "part2/results.json", "--format", "csv")
    whole = course.judge("report", "out/results.json", "--format", "csv")
    assert merged.stdout == whole.stdout and "a/two.py (10/10)" in whole.stdout


def test_a_candidate_that_was_killed_from_outside_is_run_again(course):
    mark = course.root / "mark"
    killed_once = (f"import os\nif not os.path.exists({str(mark)!r}):\n"
                   f"    open({str(mark)!r}, 'w').close()\n    os.kill(os.getpid(), 9)\n{RIGHT}")
    hand_in(course, a={"one.py": HALF, "two.py": killed_once}, b={"double.py": WRONG})
    runs = runs_of(course, "--no-sandbox")
    assert outcomes(runs) == {"a": (10, True), "b": (0, False)}
    assert "a/one.py (5/10)" in runs["a"]["review"]


def test_a_later_source_under_another_name_marks_a_grade_that_is_not_full(course):
    course.problem([("1\n", "3\n")], {}, id="triple", points=10)
    first = {"double.py": WRONG, "triple.py": "print(3)"}
    hand_in(course, a=first, b=first, c={**first, "scrap.py": WRONG + " "})
    for name, source in {"a/fixed.py": RIGHT, "b/test_it.py": TEST}.items():
        course.write(f"more/{name}", source)
    marked = [run for run in grade(course, "--format", "json", "--add", "more").runs
              if "review" in run]
    assert [(run["student"], run["problem"]) for run in marked] == [("a", "double")]
    assert "fixed.py" in marked[0]["review"]


def test_a_number_is_a_version_only_after_the_name_of_a_problem(course):
    hand_in(
        course,
        a={"ex1-1.py": RIGHT, "ex1-2.py": WRONG},
        b={"ex-1/main.py": RIGHT, "ex-2/main.py": WRONG},
        c={"hw/double.py": USES_HELPER, "hw/util.py": "def twice(x): return 0",
           "hw_v2/double.py": USES_HELPER, "hw_v2/util.py": HELPER},
    )
    course.write("class/d_4_7_part-1.py", RIGHT)
    course.write("class/d_4_8_part-2.py", WRONG)
    assert outcomes(runs_of(course)) == {**dict.fromkeys("abd", (10, True)), "c": (10, False)}


def test_an_empty_last_attempt_replaces_no_code_and_is_marked(course):
    hand_in(course, a={"double.py": RIGHT, "double (1).py": ""}, b={"double.py": RIGHT},
            c={"double.py": "", "double (1).py": RIGHT})
    course.write("more/b/double.py", "\n")
    runs = runs_of(course, "--add", "more")
    assert outcomes(runs) == {"a": (10, True), "b": (10, True), "c": (10, False)}
    assert "double (1).py was not used: it came last, but is empty" in runs["a"]["review"]


def test_a_package_is_found_from_the_folder_of_the_project(course):
    main = USES_HELPER.replace("util", "src.util")
    hand_in(
        course,
        a={"src/main.py": main, "src/util.py": HELPER},
        b={"hw/app/double.py": main, "hw/src/__init__.py": "", "hw/src/deep.py": HELPER,
           "hw/src/util.py": "from .deep import twice"},
    )
    assert outcomes(runs_of(course)) == dict.fromkeys("ab", (10, False))


def test_a_first_draft_does_not_replace_the_name_with_no_number(course):
    hand_in(
        course,
        a={"double.py": RIGHT, "double_v1.py": HALF},
        b={"double.py": HALF, "double-v1.py": RIGHT, "double-v2.py": WRONG},
        c={"double/main.py": RIGHT, "double_v1/main.py": HALF},
        d={"double.py": RIGHT, "double (1).py": HALF},
    )
    assert outcomes(runs_of(course)) == {
        "a": (10, True), "b": (5, True), "c": (10, True), "d": (5, False)}


def test_a_misnamed_source_beside_a_starter_counts_only_if_it_scores_more(course):
    course.problem([("1\n", "3\n")], {}, id="triple", points=10)
    triple = "print(3 * int(input()))"
    hand_in(
        course,
        a={"double.py": WRONG, "doubel.py": RIGHT, "triple.py": triple},
        b={"double.py": HALF, "hw1.py": WRONG, "triple.py": triple},
        c={"double.py": RIGHT, "hw1.py": RIGHT + " ", "triple.py": triple},
        d={"double.py": WRONG, "tripel.py": triple},
    )
    result = grade(course, "--format", "json")
    runs = {run["student"] + run["problem"][0]: run for run in result.runs}
    assert outcomes(runs) == {
        "ad": (10, True), "bd": (5, False), "cd": (10, False), "dd": (0, False),
        "at": (10, False), "bt": (10, False), "ct": (10, False), "dt": (0, True)}
    a = result.json["students"][0]
    assert a["minor_notes"] == ["a/doubel.py was taken as the solver for double"]
    assert not any("doubel.py was not used" in note for note in a["notes"])
