"""Languages that a suite adds in judge.json."""
import json
import shutil

import pytest

from harness import AMPLE_MS

pytestmark = pytest.mark.needs("perl")

PERL = {"extensions": [".pl"], "run": ["perl", "{source}"]}
COMPILED = {
    "extensions": [".k"],
    "build": ["cc", "-xc", "-I{libraries}", "{flags}", "{source}", "-o{program}"],
    "run": ["{program}"],
}
NEXT = "print <STDIN> + 1;"
TEXT = [("1\n", "2\n")]


def define(suite, defaults=None, **languages):
    suite.write("judge.json", {"defaults": defaults, "languages": languages})
    return suite


def test_a_script_is_judged_and_measured(suite):
    define(suite, {"languages": ["perl"]},
           perl={**PERL, "build": ["perl", "-c", "{source}"], "environment": ["ONE=1"]})
    suite.problem(TEXT, {
        "right.pl": "use List::Util 'sum'; print sum(scalar <STDIN>, $ENV{ONE});",
        "wrong.pl": "print 3;",
        "broken.pl": "print (;",
        "dies.pl": "die;",
        "greedy.pl": "push @rows, 'x' x 100000 while 1;",
    }, time_limit_ms=AMPLE_MS, memory_limit_mb=32)
    result = suite.run("--language", "Perl").says("broken.pl line 1")
    assert result.verdicts_by_solver == {
        "right.pl": "AC", "wrong.pl": "WA", "broken.pl": "CE", "dies.pl": "RE", "greedy.pl": "MLE"}
    assert {run["language"] for run in result.runs} == {"perl"}


@pytest.mark.needs("c")
def test_a_compiled_language_gets_flags_and_libraries(suite):
    define(suite, kay=COMPILED).write("lib/one.h", "#include <stdio.h>\n#define ONE 1")
    source = '#include <one.h>\nint main() { printf("%d", ONE + MORE); }'
    suite.problem(TEXT, {"a.k": source}, compile={"kay": ["-DMORE=1"]}, libraries=["lib"])
    suite.run().passes()


def test_a_build_may_write_to_any_descriptor(suite):
    define(suite, perl={**PERL, "build": ["sh", "-c", "echo built >&3"]})
    suite.problem(TEXT, {"a.pl": NEXT}).run().passes()


def test_a_broken_run_command_is_not_the_solvers_fault(suite):
    define(suite, perl={**PERL, "self_test": NEXT})
    suite.problem(TEXT, {"a.pl": "die"}).run().expect("RE")
    define(suite, perl={**PERL, "run": ["perl", "--no-such-flag", "{source}"], "self_test": NEXT})
    suite.judge("run").exits(3).says("the commands for perl in judge.json do not work")


@pytest.mark.parametrize("self_test, code, words", [
    (None, 4, 'give perl a "self_test"'), (NEXT, 3, "cannot build even a correct solver")])
def test_a_broken_build_command_is_not_the_solvers_fault(suite, self_test, code, words):
    define(suite, perl={**PERL, "build": ["perl", "--no-such-flag"], "self_test": self_test})
    suite.problem(TEXT, {"a.pl": NEXT}).judge("run").exits(code).says(words)


def test_the_commands_run_only_in_the_sandbox(machine):
    suite = machine.suite
    secret, mark = suite.root / "testcases/p.json", machine.temporary / "mark"
    script = suite.write("problems/p/bin/tool", f"""\
        #!/bin/sh
        echo ran >{mark}
        cat {secret} {suite.root}/problems/p/problem.json || echo 2
        """)
    script.chmod(0o755)
    command = ["problems/p/bin/tool", "{source}"]
    define(suite, odd={"extensions": [".odd"], "build": command, "run": command})
    suite.problem(TEXT, {"a.odd": ""})
    machine.run().passes()
    assert not mark.exists()


def test_the_other_commands_know_it(suite):
    define(suite, perl={**PERL, "line_comment": "#", "self_test": NEXT},
           gone={"extensions": [".gone"], "run": ["no-such-tool", "{source}"]})
    suite.problem(TEXT, {"a.pl": NEXT})
    assert suite.completions("run", "--language", "pe") == ["perl"]
    suite.judge("list").exits(0).says("a.pl")
    suite.judge("doctor", "--language", "perl").exits(0).says("ok       perl")
    suite.judge("doctor", "--language", "gone").says("missing  gone", "no-such-tool was not found")
    suite.judge("-C", suite.root, "new", "q", "--language", "perl", cwd="/").exits(0)
    assert (suite.root / "problems/q/solution.pl").read_text().startswith("# Your code")
    suite.judge("run", "--language", "prl").exits(2).says('did you mean "perl"')


def test_json_cases_need_a_sign_that_the_file_is_a_program(suite):
    define(suite, perl=PERL).problem([([1], 2)], {"a.pl": NEXT, "b.pl": "sub f { $_[0] + 1 }"})
    suite.run().exits(4).says("input_words")
    define(suite, perl={**PERL, "input_words": ["STDIN"]})
    assert suite.run().verdicts_by_solver == {"a.pl": "AC", "b.pl": "SK"}


def test_a_grade_follows_the_definition_and_a_student_cannot_give_one(suite):
    suite.problem(TEXT, {}).write("class/ana/p.pl", "print $ENV{ANSWER};")
    suite.write("class/bob/p.sh", "echo 2")
    own = {"languages": {"sh": {"extensions": [".sh"], "run": ["sh", "{source}"]}}}
    for folder in "class", "class/bob":
        suite.write(f"{folder}/judge.json", own)
    for answer, verdict in (3, "WA"), (2, "AC"):
        define(suite, perl={**PERL, "environment": [f"ANSWER={answer}"]})
        suite.judge("grade", "class", "--out", "out", "--layout", "folders")
        ana, bob = json.loads((suite.root / "out/results.json").read_text())["runs"]
        assert ana["verdict"] == verdict and bob["solver"] is None


def test_a_tool_may_read_what_its_row_names(suite, tmp_path):
    suite.write("../elsewhere/Two.pm", "print 2;")
    command = [shutil.which("perl"), f"-I{tmp_path}/elsewhere", "{source}"]
    define(suite, perl={**PERL, "run": command, "readable": ["~/elsewhere"]})
    suite.problem(TEXT, {"a.pl": "use Two;"}).run(env={"HOME": tmp_path}).passes()


@pytest.mark.parametrize("languages, place, words", [
    (["c"], '["c"]', 'inside "defaults"'),
    ({"python": PERL}, '"python"', "python is built in"),
    ({"My lang": PERL}, '"My lang"', "must start with a small letter"),
    ({"perl": "perl"}, '"perl"}', "must be an object"),
    ({"perl": {"run": ["perl"]}}, '"perl"', 'needs "extensions"'),
    ({"perl": {"extensions": [".pl"]}}, '"perl"', 'needs "run"'),
    ({"perl": {**PERL, "biuld": []}}, '"biuld"', '"build"'),
    ({"perl": {**PERL, "extensions": ["pl"]}}, '"pl"', "a dot and then"),
    ({"perl": {**PERL, "extensions": [".PY"]}}, '".PY"', "python already has"),
    ({"perl": {**PERL, "extensions": [".ans"]}}, '".ans"', "are cases or notes"),
    ({"perl": PERL, "prolog": {**PERL, "extensions": [".PL"]}}, '".PL"', "perl already has"),
    ({"perl": {**PERL, "run": ["perl", "{file}"]}}, '"{file}"', "no placeholder {file}"),
    ({"perl": {**PERL, "run": ["perl", "-x{flags}"]}}, '"-x{', "a string by itself"),
    ({"perl": {**PERL, "run": ["perl {source}"]}}, '"perl {', "one string for each word"),
    ({"perl": {**PERL, "run": ["perl"]}}, '["perl"]', "never runs the solver"),
    ({"perl": {**PERL, "run": ["{program}"]}}, '"{program}"', 'give a "build"'),
    ({"perl": {**PERL, "environment": ["A"]}}, '"A"', "NAME=value"),
    ({"perl": {**PERL, "readable": ["/"]}}, '"/"', "neither hold the suite"),
])
def test_a_mistake_is_named_with_its_place(suite, languages, place, words):
    text = suite.write("judge.json", {"languages": languages}).read_text()
    suite.judge("list").exits(2).says(f"judge.json:1:{text.index(place) + 1}: error", words)
