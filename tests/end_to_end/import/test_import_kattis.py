"""`judge import` of Kattis problem packages."""
import json
import shutil
import tarfile
import zipfile

import pytest

ECHO = "import sys\nsys.stdout.write(sys.stdin.read())\n"
CURRENT = "problem_format_version: 2025-09\n"
LEGACY_SCORING = "type: scoring\n"
REJECTS = {"output_validator/v.py": "raise SystemExit(43)\n"}


def package(suite, metadata="", files=(), folder="pack"):
    """A package whose one sample and one secret case ask for an echo."""
    for path, content in {
        "problem.yaml": metadata,
        "data/sample/1.in": "1\n",
        "data/sample/1.ans": "1\n",
        **({} if any("secret/" in path for path in files) else case("secret/1", "2\n")),
        **dict(files),
    }.items():
        suite.write(f"{folder}/{path}", content)
    return suite.root / folder


def case(name, text, answer=None):
    return {f"data/{name}.in": text, f"data/{name}.ans": answer or text}


def imported(suite, metadata="", files=()):
    package(suite, metadata, files)
    return suite.judge("import", "pack", "--id", "p")


def settings(suite, id="p"):
    return json.loads((suite.root / f"problems/{id}/problem.json").read_text())


def test_a_legacy_package_becomes_a_sound_problem(suite):
    package(suite, "limits: {memory: 300, output: 2}\nauthor: the club\n", {
        "problem_statement/problem.en.tex": "\\problemname{Echo It}\nSay it \\emph{back}.",
        "input_validators/validate.py": "import sys\nsys.exit(42 if int(input()) else 43)\n",
        "submissions/accepted/a.py": ECHO,
        "submissions/accepted/old.py": "#!/usr/bin/env python2\nprint raw_input()\n",
        "submissions/accepted/a.hs": "",
        "submissions/wrong_answer/b.py": "print(1)\n",
        "submissions/run_time_error/b.py": "raise SystemExit(1)\n",
        "attachments/hint.txt": "",
    })
    suite.judge("import", "pack").exits(0).says(
        "no time limit", "Python 2: accepted/old.py", "a.hs", "attachments", "run echo-it\n"
    )
    folder = suite.root / "problems/echo-it"
    assert sorted(path.name for path in (folder / "wrong").iterdir()) == ["b-2.py", "b.py"]
    assert (folder / "statement.md").read_text().startswith("# Echo It\n\nSay it *back*.\n")
    written = settings(suite, "echo-it")
    assert (written["memory_limit_mb"], written["output_limit_mb"]) == (300, 2)
    assert written["validator"] == "tools/validate.py"
    assert written["comment"] == "author: the club"
    assert [case.get("hidden") for case in suite.run().passes().cases] == [None, True]
    suite.judge("check").exits(0)


def test_names_that_kattis_ignores_are_left_out(suite):
    imported(suite, files={
        **case("secret/_a-1.b", "2\n"),
        **case("secret/1 copy", "3\n", "stale\n"),
        **case("secret/-old/1", "4\n", "stale\n"),
        "data/sample/é.in": "5\n",
        "submissions/accepted/a.py": ECHO,
        "submissions/accepted/a(1).py": "print(0)\n",
    }).exits(0).says(
        "Kattis ignores", "data/secret/1 copy.in", "data/secret/-old", "é.in", "accepted/a(1).py"
    )
    suite.run().expect("AC", "AC").exits(0)


def test_a_package_whose_cases_are_all_ignored_says_so(suite):
    for path, content in case("secret/case 1", "1\n").items():
        suite.write(f"pack/{path}", content)
    suite.judge("import", "pack").exits(2).says("no cases", "Kattis ignores", "case 1.in")


@pytest.mark.parametrize("metadata, files, milliseconds", [
    (CURRENT + "limits:\n  time_limit: 1.1\n", {}, 1100),
    ("", {".timelimit": "3\r\n"}, 3000),
    ("", {"domjudge-problem.ini": "color = red\ntimelimit='0.5'\n"}, 500),
])
def test_the_time_limit_is_found(suite, metadata, files, milliseconds):
    imported(suite, metadata, files).exits(0)
    assert settings(suite)["time_limit_ms"] == milliseconds


@pytest.mark.parametrize("flags, output, answer, verdict", [
    ("", "YES  1\n\n2", "yes 1 2\n", "AC"),
    ("", "1.0", "1\n", "WA"),
    ("case_sensitive", "YES", "yes\n", "WA"),
    ("space_change_sensitive", "A B\n", "a b\n", "AC"),
    ("space_change_sensitive", "a  b\n", "a b\n", "WA"),
    ("float_tolerance 1e-3", "1000.5", "1000\n", "AC"),
    ("float_absolute_tolerance 1e-3", "1000.5", "1000\n", "WA"),
    ("float_absolute_tolerance 1e-3", "X 5e-4", "x 0\n", "AC"),
    ("float_absolute_tolerance 1e-3", "nan", "0\n", "WA"),
    ("float_relative_tolerance 1e-3", "0.0005", "0.0001\n", "WA"),
    ("float_relative_tolerance 1e-3", "1000.5", "1000\n", "AC"),
    ("float_relative_tolerance 1e-3", "5", "1e999\n", "WA"),
    ("", "É", "é\n", "WA"),
    ("", "ſ", "s\n", "WA"),
    ("", "9007199254740993", "9007199254740992\n", "WA"),
    ("float_tolerance 0", "9007199254740993", "9007199254740992\n", "AC"),
    ("float_tolerance 1e-9", "9007199254740993", "9007199254740992\n", "AC"),
    ("", "é A 1E0", "é a 1e0\n", "AC"),
])
def test_the_default_validator_keeps_its_rule(suite, flags, output, answer, verdict):
    files = {**case("secret/1", output, answer), "submissions/accepted/a.py": ECHO}
    imported(suite, f"validator_flags: {flags}\n", files).exits(0)
    suite.run().expect("AC", verdict)


@pytest.mark.parametrize("nearer, ignores_case", [
    ("output_validator_flags: ''", True),
    ("output_validator_flags: Null", False),
    ("a: &a {b: 1}\nc: &c {output_validator_flags: ''}\n<<: [*a, *c]", True),
    ("---\noutput_validator_flags: ''\n---\n", True),
])
def test_a_group_may_take_back_the_flags_that_it_inherits(suite, nearer, ignores_case):
    imported(suite, "", {
        **case("secret/1", "a\n"),
        "data/testdata.yaml": "output_validator_flags: case_sensitive\n",
        "data/secret/testdata.yaml": nearer,
    }).exits(0)
    suite.run("p", suite.write("a.py", "print({'1': '1', 'a': 'A'}[input()])\n")).expect(
        "AC", "AC" if ignores_case else "WA")


@pytest.mark.parametrize("files, is_kept", [
    ({"data/testdata.yaml": "input_validator_flags: ''\n"}, True),
    ({"data/sample/1.yaml": "args: [x]\n"}, False),
])
def test_an_input_validator_is_kept_if_it_needs_only_the_input(suite, files, is_kept):
    imported(suite, CURRENT, {**files, "input_validators/v.py": "raise SystemExit(42)"}).exits(0)
    assert ("validator" in settings(suite)) == is_kept


@pytest.mark.parametrize("metadata, files, part", [
    (CURRENT, {"statement/problem.en.tex": "$n < \\constant{most.tex}$"}, "$n < 10^3$"),
    (CURRENT, {"statement/problem.en.tex": "$n < {{most}}$"}, "$n < 1000$"),
    (CURRENT, {"statement/problem.en.md": "n < {{most}}"}, "n < 1000"),
    (CURRENT, {"data/sample/1.in": "{{most}}\n"}, "```\n{{most}}\n```"),
    (CURRENT, {"data/sample/1.out": "one\n"}, "output 1\n\n```\none\n"),
    (CURRENT, {"data/sample/1.in.statement": "one\n"}, "input 1\n\n```\none\n"),
    (CURRENT, {"data/sample/1.interaction": "<1\n"}, "interaction 1\n\n```\n<1\n"),
    ("", {"problem_statement/problem.tex": "\\problemname{$x$}\n%% plainproblemname: x"}, "# x\n"),
])
def test_the_statement_shows_what_kattis_would(suite, metadata, files, part):
    imported(suite, metadata + "constants: {most: {value: 1000, tex: 10^3}}\n", files).exits(0)
    assert part in (suite.root / "problems/p/statement.md").read_text()


def test_the_later_forms_of_the_metadata_are_read(suite):
    imported(suite, CURRENT + """
name: {sv: Eko, en: Echo}
credits: {authors: [Ann, {name: Bo, email: bo@example.org}]}
source: [Spring Cup, {name: Autumn Cup, url: "https://example.org/cup"}]
languages: [python3numpy, cppgmp]
limits: {code: 100}
keywords: [echo]
""", {"static_validator/v.py": ""}).exits(0).says("code", "keywords", "static validator")
    written = settings(suite)
    assert written["title"] == "Echo"
    assert written["comment"] == "source: Spring Cup, Autumn Cup; credits: Ann, Bo"
    assert written["url"] == "https://example.org/cup"
    assert written["languages"] == ["python", "cpp"]


def test_a_validator_of_several_files_gets_its_flags_and_constants(suite):
    imported(suite, CURRENT + "constants: {pass: 42}\n", {
        **case("secret/1", "2\n"),
        "data/secret/test_group.yaml": "output_validator_args: [2]\n",
        "data/sample/1.yaml": "output_validator_args: [1]\n",
        "output_validator/rule.h": "int verdict(int wanted);\n",
        "output_validator/rule.c": """
            #include <stdio.h>
            int verdict(int wanted) { return getchar() == wanted ? {{pass}} : 43; }
            """,
        "output_validator/check.c": """
            #include "rule.h"
            int main(int count, char **words) { return verdict(words[4][0]); }
            """,
        "submissions/accepted/a.py": ECHO,
    }).exits(0)
    suite.run().expect("AC", "AC")


@pytest.mark.parametrize("metadata, folder", [
    ("validation: custom interactive\n", "output_validators"),
    (CURRENT + "type: [pass-fail, interactive]\n", "output_validator/host"),
])
def test_an_interactor_is_carried_over(suite, metadata, folder):
    imported(suite, metadata, {
        f"{folder}/host.py": """
            import sys
            print(open(sys.argv[1]).read().strip(), flush=True)
            sys.exit(42 if input() == "1" else 43)
            """,
        "submissions/accepted/a.py": "print(input())\n",
    }).exits(0)
    suite.run().expect("AC", "WA")


def test_an_interactor_may_say_much_then_close_its_output_and_read_on(suite):
    imported(suite, "validation: custom interactive\nlimits: {output: 1}\n", {
        "output_validators/host/run": "#!/bin/sh\n",
        "output_validators/host/host.py": """
            import os, sys
            print("x" * 2000000, flush=True)
            os.close(1)
            sys.exit(42 if len(sys.stdin.read()) == 200001 else 43)
            """,
        "submissions/accepted/a.py": "import sys\nprint(sys.stdin.read()[1800000:-1])\n",
    }).exits(0).says("through a run script")
    suite.run().expect("AC", "AC")


def test_the_first_failure_decides_an_interaction(suite):
    imported(suite, "validation: custom interactive\n", {
        "output_validators/host.py": "import sys\nsys.stdin.readline()\nsys.exit(43)\n",
        "submissions/accepted/crashes.py": "raise SystemExit(1)\n",
        "submissions/accepted/late.py": "import sys\nprint(0, flush=True)\nsys.stdin.read()\n1 / 0",
    }).exits(0)
    assert suite.run().verdicts_by_solver == {"crashes.py": "RE", "late.py": "WA"}


@pytest.mark.parametrize("metadata, files, score, most", [
    (LEGACY_SCORING, {
        "data/testdata.yaml": "grader_flags: ignore_sample\n",
        "data/secret/testdata.yaml": "grader_flags: always_accept\n",
        "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min\n",
        "data/secret/b/testdata.yaml": "accept_score: 35\non_reject: continue\n",
    }, 65, 100),
    (LEGACY_SCORING, {}, 0, 4),
    (CURRENT + "type: scoring\n", {
        "data/secret/a/test_group.yaml": "max_score: 40\n",
        "data/secret/b/test_group.yaml": "max_score: 60\nscore_aggregation: sum\n",
    }, 70, 100),
    (CURRENT + "type: scoring\n", {
        "data/secret/a/test_group.yaml": "max_score: 40\nrequire_pass: secret/b\n",
        "data/secret/b/test_group.yaml": "max_score: 60\n",
    }, 0, 100),
    ("", {}, 0, 100),
])
def test_groups_keep_their_scores(suite, metadata, files, score, most):
    cases = {**case("secret/a/1", "1"), **case("secret/b/1", "1"), **case("secret/b/2", "1", "2")}
    imported(suite, metadata, {**cases, **files, "submissions/accepted/a.py": ECHO}).exits(0)
    run = suite.run().run
    assert (run["score"], run["max_score"]) == (score, most)


@pytest.mark.parametrize("metadata, files, score", [
    (CURRENT + "type: scoring\n", {
        "data/secret/a/test_group.yaml": "max_score: 1\n",
        "data/secret/b/test_group.yaml": "max_score: 1\nrequire_pass: secret/a\n",
        "data/secret/c/test_group.yaml": "max_score: 1\nrequire_pass: secret/b\n",
    }, 0),
    (LEGACY_SCORING, {
        "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted\n",
        "data/secret/a/testdata.yaml": "grader_flags: min\n",
    }, 1),
    (LEGACY_SCORING, {"data/secret/testdata.yaml": "grader_flags: always_accept\n"}, 3),
    (LEGACY_SCORING, {"data/testdata.yaml": "on_reject: continue\n"}, 0),
    (LEGACY_SCORING, {"data/testdata.yaml": "on_reject: continue\ngrader_flags: always_accept"}, 3),
    (LEGACY_SCORING + "grading: {on_reject: grade, accept_score: 5}\n", {}, 15),
])
def test_a_group_that_kattis_would_not_run_earns_nothing(suite, metadata, files, score):
    cases = {**case("secret/a/1", "1", "2"), **case("secret/b/1", "1"), **case("secret/c/1", "1")}
    imported(suite, metadata, {**cases, **files, "submissions/accepted/a.py": ECHO}).exits(0)
    assert suite.run().run["score"] == score


@pytest.mark.parametrize("flags, is_noted", [("sum", True), ("always_accept", False)])
def test_a_score_that_one_failure_would_lose_gets_a_note(suite, flags, is_noted):
    done = imported(suite, LEGACY_SCORING + "validation: custom score\n",
                    {"data/testdata.yaml": f"grader_flags: {flags}\n", **REJECTS})
    assert ("loses the whole score" in done.exits(0).stdout) == is_noted


@pytest.mark.parametrize("metadata, files, file, scores", [
    (CURRENT + "type: scoring\n", {}, "score", ["33.333333", "20", "0"]),
    (CURRENT + "type: scoring\n", {}, "score_multiplier", ["1", "0.6", "0"]),
    (LEGACY_SCORING + "validation: custom score\n", {
        "data/testdata.yaml": "grader_flags: ignore_sample\n",
        "data/secret/testdata.yaml": "range: 0 100\ngrader_flags: avg\non_reject: continue\n",
    }, "score", ["100", "60", "0"]),
    (LEGACY_SCORING + "validation: custom score\n", {
        "data/testdata.yaml": "range: 0 100\ngrader_flags: ignore_sample avg\non_reject: continue",
    }, "score", ["100", "60", "0"]),
])
def test_a_validator_gives_a_case_its_points(suite, metadata, files, file, scores):
    for number, score in enumerate(scores):
        files = {**files, **case(f"secret/{number}", score)}
    imported(suite, metadata, {
        **files,
        "output_validator/score.py": f"""
            import sys
            open(sys.argv[3] + "{file}.txt", "w").write(input())
            sys.exit(42)
            """,
        "submissions/accepted/a.py": ECHO,
    }).exits(0)
    run = suite.run().expect("AC", "AC", "WA", "WA").run
    assert (run["score"], run["max_score"]) == (53.33, 100)


def test_included_code_arguments_and_files_reach_the_solver(suite):
    imported(suite, CURRENT, {
        **case("secret/1", "", "x y z\n"),
        "data/secret/1.yaml": "args: [x]\n",
        "data/secret/1.files/note.txt": "y",
        "include/python3/given.py": "LAST = 'z'\n",
        "include/default/other.py": "",
        "submissions/accepted/a/main.py": """
            import sys, given
            print(*([sys.argv[1], open("note.txt").read(), given.LAST] if sys.argv[1:] else [1]))
            """,
    }).exits(0)
    assert settings(suite)["support"] == ["tools/include/given.py"]
    suite.run().expect("AC", "AC")


def test_binary_files_and_folders_reach_the_solver(suite):
    imported(suite, CURRENT, {
        **case("secret/1", "2\n", "00ff80\n"),
        "data/secret/1.files/deep/er/raw.bin": b"\0\xff\x80",
        "submissions/accepted/a.py":
            "print(1 if input() == '1' else open('deep/er/raw.bin', 'rb').read().hex())\n",
    }).exits(0)
    suite.run().expect("AC", "AC")


def test_cases_run_in_the_order_of_their_names(suite):
    files = {**case("secret/1", "1"), **case("secret/2", "2"), **case("secret/10", "3")}
    imported(suite, CURRENT, {**files, "data/secret/10.yaml": "args: [x]\n"}).exits(0)
    cases = suite.run("p", suite.write("a.py", ECHO)).cases
    assert [case["name"] for case in cases] == ["sample/1", "secret/1", "secret/10", "secret/2"]


def students_view(suite):
    solver = suite.write("a.py", "print('wrong')\n")
    return suite.judge("run", "p", solver, "--format", "gradescope").stdout


INTERACTIVE = CURRENT + "type: interactive\n"


@pytest.mark.parametrize("metadata, files, shown", [
    (CURRENT, {}, ["<in>", "<ans>"]),
    (CURRENT, {"data/sample/1.out": "<out>"}, ["<in>", "<out>"]),
    (CURRENT, {"data/sample/1.out": "<out>", **REJECTS}, ["<in>", "<out>"]),
    (CURRENT, {"data/sample/1.in.statement": "<a>", "data/sample/1.ans.statement": "<b>"},
     ["<a>", "<b>"]),
    (INTERACTIVE, REJECTS, []),
    (INTERACTIVE, {"data/sample/1.interaction": "<a>", **REJECTS}, ["<a>"]),
    (CURRENT, {"data/sample/test_group.yaml": "full_feedback: false"}, []),
    (CURRENT, {"data/secret/1.yaml": "full_feedback: true"}, ["<in>", "<ans>", "<one>"]),
    (CURRENT, {"data/secret/test_group.yaml": "full_feedback: true",
               "data/secret/1.yaml": "full_feedback: false"}, ["<in>", "<ans>", "<two>"]),
])
def test_students_see_what_the_format_displays(suite, metadata, files, shown):
    cases = {**case("sample/1", "<in>", "<ans>"), **case("secret/1", "<one>"),
             **case("secret/2", "<two>")}
    imported(suite, metadata, {**cases, **files}).exits(0)
    view = students_view(suite)
    marks = ["<in>", "<ans>", "<out>", "<a>", "<b>", "<one>", "<two>"]
    assert [mark for mark in marks if mark in view] == shown


def test_an_override_must_name_a_case(suite):
    imported(suite, CURRENT, {"data/sample/1.out": "1"}).exits(0)
    for ending in "in", "ans":
        path = suite.root / f"testcases/p/sample/1.{ending}"
        path.rename(path.with_stem("2"))
    suite.run("p", suite.write("a.py", ECHO)).exits(2).says("no case has this name")


@pytest.mark.parametrize("limits, milliseconds", [("", 60000), ("validation_time: 0.1", 100)])
def test_a_validator_gets_its_time(suite, limits, milliseconds):
    validator = "import time\nwhile time.process_time() < 0.2:\n    pass\nraise SystemExit(42)\n"
    imported(suite, CURRENT + f"limits: {{{limits}}}\n", {"output_validator/v.py": validator})
    assert settings(suite)["checker_time_limit_ms"] == milliseconds
    result = suite.run("p", suite.write("a.py", ECHO))
    assert result.run["verdict"] == ("JE" if limits else "AC")


@pytest.mark.parametrize("metadata, least, step", [
    ("limits: {time_multiplier: 50}\n", 5000, 1000),
    (CURRENT + "limits: {time_multipliers: {ac_to_time_limit: 30}, time_resolution: 0.7}",
     3000, 700),
])
def test_a_missing_time_limit_comes_from_the_accepted_solvers(suite, metadata, least, step):
    imported(suite, metadata, {
        "submissions/accepted/quick.py": ECHO,
        "submissions/accepted/slow.py":
            "import time\nwhile time.process_time() < 0.12:\n    pass\n" + ECHO,
        "submissions/accepted/wrong.py": "print(0)\n",
    }).exits(0).says("slow.py", "wrong.py (WA)")
    limit = settings(suite)["time_limit_ms"]
    assert limit >= least and limit % step == 0
    suite.judge("import", "pack", "--id", "p").says("kept p")


def test_files_and_keys_that_are_not_used_are_named(suite):
    imported(suite, CURRENT, {
        **case("secret/1", "2\n"),
        "data/secret/1.yaml": "hint: Think.\n",
        "data/secret/2.ans": "3\n",
        "data/secret/test_group.yaml": "full_feedbak: true\n",
    }).exits(0).says("hint", "data/secret/2.ans", "full_feedbak")


def linked_package(suite):
    folder = package(suite, "name: Linked\n", {"submissions/accepted/a.py": ECHO})
    for ending in ("in", "ans"):
        (folder / f"data/secret/2.{ending}").symlink_to(f"../sample/1.{ending}")
        (folder / f"data/secret/3.{ending}").symlink_to(suite.write("private.txt", "3\n"))
    return folder


@pytest.mark.parametrize("source", ["pack", "pack.tar.gz"])
def test_links_are_followed_only_inside_the_package(suite, source):
    with tarfile.open(suite.root / "pack.tar.gz", "w:gz") as archive:
        archive.add(linked_package(suite), "pack")
    suite.judge("import", source).exits(0).says("data/secret/3.in", "left out")
    suite.run("linked").expect("AC", "AC", "AC")


def test_a_contest_holds_folders_and_archives(suite, tmp_path):
    package(suite, "name: First\n", folder="contest/a")
    package(suite, "name: [\n", folder="contest/b")
    third = shutil.make_archive(suite.root / "c", "zip", package(suite))
    shutil.move(third, suite.root / "contest/third.kpp")
    shutil.make_archive(suite.root / "round", "zip", suite.root / "contest")
    with zipfile.ZipFile(suite.root / "round.zip", "a") as archive:
        archive.writestr("../stray.txt", "")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    suite.judge("import", "round.zip", env={"TMPDIR": scratch}).exits(2).says(
        "round.zip/b/problem.yaml:2:1: error", "../stray.txt", "2 problems imported, 1 failed"
    )
    assert sorted(path.name for path in (suite.root / "problems").iterdir()) == ["first", "third"]
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("metadata, files, cause", [
    (CURRENT + "type: multi-pass\n", {}, "multi-pass problem cannot be imported"),
    ("validation: custom\n", {}, "needs one output validator"),
    ("validation: custom\n", {"output_validators/v.hs": ""}, "cannot be judged without"),
    ("validator_flags: float_tolerance\n", {}, "needs a number"),
    ("validator_flags: loose\n", {}, 'no flag "loose"'),
    ("limits: {memory: lots}\n", {}, "memory limit must be a number"),
    ("limits: {time_limit: 0, output: 0}\n", {}, "time limit must be a number"),
    ("", {"data/secret/1.in": "1\n"}, "this input has no answer"),
    ("just words\n", {}, "KEY: VALUE"),
    ("name: A\n---\nvalidation: custom\n", {}, '"---" between them'),
    ("name: A\nauthor: é\x01\n", {}, "problem.yaml:2:10: error"),
    ("name: 'A\nauthor: B\n", {}, "starts on line 1"),
    ("a: " + "[" * 1000, {}, "nested too deeply"),
], ids=lambda value: str(value)[:30])
def test_what_cannot_be_judged_rightly_is_refused(suite, metadata, files, cause):
    imported(suite, metadata, files).exits(2).says(cause)
    assert not (suite.root / "problems").exists()


def test_a_circle_of_links_is_refused(suite):
    (package(suite) / "data/secret/again").symlink_to(".")
    suite.judge("import", "pack").exits(2).says("circle")
