"""A grade is marked for review where the student's machine may have a library that this lacks."""
import json

import pytest

from harness import AMPLE_MS

# For each language: its extension, a program that needs "elsewhere", and one that is only wrong.
PROGRAMS = {
    "python": ("py", "import elsewhere", "import math.sqrt"),
    "c": ("c", "#include <elsewhere.h>\nint main(void) {}", "int main(void) { return x; }"),
    "cpp": ("cpp", '#include "elsewhere.h"\nint main() {}', "int main() { return x; }"),
    "javascript": ("js", 'require("elsewhere");', "elsewhere();"),
    "typescript": ("ts", 'import { f } from "elsewhere";\nf();', "elsewhere();"),
    "java": (
        "java",
        "import elsewhere.*;\nclass A { public static void main(String[] a) {} }",
        "import java.utils.*;\nclass A { public static void main(String[] a) { Sytem.out.f(); } }",
    ),
    "rust": ("rs", "use elsewhere::f;\nfn main() { f() }", "fn main() { io::stdin(); }"),
    "go": (
        "go",
        'package main\nimport "example.org/elsewhere"\nfunc main() { elsewhere.F() }',
        "package main\nfunc main() { elsewhere.F() }",
    ),
}
LANGUAGES = [pytest.param(name, marks=pytest.mark.needs(name)) for name in PROGRAMS]


def reviews(suite, files):
    suite.problem([("", "1")], {}, time_limit_ms=AMPLE_MS)
    for name, source in files.items():
        suite.write(f"class/{name}", source)
    suite.judge("grade", "class", "--out", "out")
    runs = json.loads((suite.root / "out/results.json").read_text())["runs"]
    return {run["student"]: run["review"] for run in runs if run.get("review")}


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_import_that_is_not_found_is_marked_and_a_plain_mistake_is_not(suite, language):
    extension, importing, mistaken = PROGRAMS[language]
    marked = reviews(suite, {f"ana.{extension}": importing, f"bo.{extension}": mistaken})
    assert list(marked) == ["ana"] and "elsewhere" in marked["ana"]


@pytest.mark.needs("python")
def test_the_mark_outlives_a_regrade_and_a_pass_has_none(suite):
    careful = "try:\n    import elsewhere\nexcept ImportError:\n    print(1)"
    for _ in range(2):
        assert list(reviews(suite, {"ana.py": "import elsewhere", "bo.py": careful})) == ["ana"]


@pytest.mark.needs("rust")
def test_a_library_of_the_sites_is_marked_too(suite):
    marked = reviews(suite, {"ana.rs": "use proconio::input;\nfn main() {}"})
    assert "proconio" in marked["ana"]


@pytest.mark.parametrize("extension", [pytest.param(name, marks=pytest.mark.needs(name))
                                       for name in ("c", "cpp")])
def test_a_function_of_visual_studio_is_marked_and_a_misspelt_one_is_not(suite, extension):
    program = '#include <stdio.h>\nint main(void) { int x; return %s("%%d", &x); }'
    marked = reviews(suite, {f"ana.{extension}": program % "scanf_s",
                             f"bo.{extension}": program % "read_s"})
    assert list(marked) == ["ana"] and "needs scanf_s" in marked["ana"]
