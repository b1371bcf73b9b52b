"""Files that are not UTF-8: refused or left as bytes, until their encoding is named."""
import io
import json
import zipfile

import pytest

pytestmark = pytest.mark.needs("python")

GREETING = "print('γεια')\n"
CASES = '[{"input": "",\n "expected": "γεια"}]'


@pytest.fixture
def greek(suite):
    suite.write("testcases/p.json", CASES)
    suite.write("problems/p/a.py", GREETING)
    return suite


def grade(suite, *arguments):
    return suite.judge("grade", "class", "--out", "out", "--format", "json", *arguments)


@pytest.mark.parametrize("encoding, place", [("cp1253", "2:15"), ("utf-16le", "1:2")])
def test_a_case_file_is_refused_until_its_encoding_is_named(greek, encoding, place):
    greek.write("testcases/p.json", CASES.encode(encoding))
    greek.run().exits(2).says(f"testcases/p.json:{place}: error", "--encoding")
    greek.run("--encoding", encoding).passes()
    greek.write("judge.json", {"encoding": encoding})
    greek.run().passes()


def test_the_flag_outranks_the_suite_and_is_in_the_rerun_line(greek):
    greek.write("testcases/p.json", CASES.encode("cp1253"))
    greek.write("judge.json", {"encoding": "cp1253"})
    greek.judge("run", "--encoding", "cp1251").exits(1).says("гейб", "--encoding cp1251")


@pytest.mark.parametrize("name", ["klingon", "cp1252//IGNORE"])
def test_an_unknown_encoding_is_refused(greek, name):
    greek.judge("run", "--encoding", name).exits(2).says(f'unknown encoding "{name}"')
    greek.write("judge.json", {"encoding": name})
    greek.judge("run").exits(2).says("judge.json:1:14: error: unknown encoding")


def test_input_files_stay_bytes(suite):
    suite.write("problems/p/a.py", "import os\nprint(os.read(0, 99).hex())\n")
    for number, data in enumerate([b"\xe3\n", b"1\x002\x00", b"\xff\xfe\x01"]):
        suite.write(f"testcases/p/{number}.in", data)
        suite.write(f"testcases/p/{number}.ans", data.hex())
    suite.run("--encoding", "cp1253").passes()


def test_a_source_that_does_not_build_blames_its_encoding(greek):
    greek.write("problems/p/a.py", GREETING.encode("cp1253"))
    greek.judge("run").exits(1).says("a likely cause is that problems/p/a.py is not UTF-8")
    greek.run("--encoding", "cp1253").passes()


@pytest.mark.needs("c")
def test_a_wrong_answer_blames_the_encoding_and_a_right_one_passes(suite):
    source = '#include <stdio.h>\nint main(void) { puts("γεια"); }\n'
    suite.write("testcases/p.json", CASES)
    suite.write("problems/p/a.c", source.encode("cp1253"))
    suite.judge("run").exits(1).says("a.c is not UTF-8", "--encoding")
    suite.write("problems/p/a.c", source.encode() + b"// \xe3\n")
    suite.run().passes()


@pytest.mark.parametrize("declared", ["cp1253", "utf-8"])
def test_a_python_source_is_not_decoded_twice(greek, declared):
    greek.write("problems/p/a.py", f"# -*- coding: {declared} -*-\n{GREETING}".encode("cp1253"))
    greek.run("--encoding", "cp1253").passes()


def test_a_student_in_another_encoding_is_reviewed_and_then_graded(greek):
    greek.write("class/ζωή/p.py", GREETING.encode("cp1253"))
    for _ in "judged", "recalled":
        assert "is not UTF-8" in grade(greek).run["review"]
    greek.write("roster.csv", "student\nζωή\n".encode("cp1253"))
    grade(greek, "--roster", "roster.csv").exits(2).says("roster.csv:2:1", "--encoding")
    run = grade(greek, "--roster", "roster.csv", "--encoding", "cp1253").run
    assert (run["student"], run["score"], run.get("review")) == ("ζωή", 100, None)


def test_a_students_folder_is_named_in_the_encoding(greek):
    name = "ζωή".encode("cp1253").decode(errors="surrogateescape")
    greek.write(f"class/{name}/p.py", GREETING)
    grade(greek).exits(2).says("\\xe6\\xf9\\xde", "--encoding")
    assert grade(greek, "--encoding", "cp1253").run["student"] == "ζωή"


def test_a_name_in_a_students_own_archive_costs_no_points(greek):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr("XY/p.py", GREETING)
    greek.write("class/ada/work.zip", archive.getvalue().replace(b"XY/", b"\xe6\xf9/"))
    greek.write("class/ben/p.py", GREETING)
    results = grade(greek).passes().json
    assert "--encoding" in json.dumps(results["students"][0])


@pytest.mark.parametrize("encoding", ["cp1253", "utf-16"])
def test_a_statement_is_imported_in_its_encoding(suite, encoding):
    suite.write("s.txt", 'Example 1:\nInput: s = "γεια"\nOutput: 4\n'.encode(encoding))
    if encoding == "cp1253":
        suite.judge("import", "s.txt").exits(2).says("s.txt:2:13", "--encoding")
    suite.judge("import", "s.txt", "--id", "p", "--encoding", "cp1253").exits(0)
    cases = json.loads((suite.root / "testcases/p.json").read_text())["cases"]
    assert cases[0]["input"] == {"s": "γεια"}


def test_a_package_needs_the_encoding_for_its_text_and_not_for_its_sources(suite):
    source = b"// \xe3\nint main(void) {}\n"
    suite.write("greet/submissions/accepted/a.c", source)
    suite.write("greet/data/secret/1.in", b"\xe3\n")
    suite.write("greet/data/secret/1.ans", "")
    suite.write("greet/problem.yaml", "name: γεια\n".encode("cp1253"))
    suite.judge("import", "greet", "--id", "p").exits(2).says("problem.yaml:1:7", "--encoding")
    suite.judge("import", "greet", "--id", "p", "--encoding", "cp1253").exits(0)
    assert json.loads((suite.root / "problems/p/problem.json").read_text())["title"] == "γεια"
    assert (suite.root / "testcases/p/secret/1.in").read_bytes() == b"\xe3\n"
