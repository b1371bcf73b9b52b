"""The key "libraries": what each language imports from one, and what one may never hold."""
import json
import os
import subprocess

import pytest

from harness import AMPLE_MS, IS_ROOT, by_language

TEXT = [("", "7\n")]
PRINTS_STEP = "from kit import STEP\nprint(STEP)"


def write_all(suite, folder, files):
    for name, content in files.items():
        suite.write(f"{folder}/{name}", content)


@pytest.mark.needs("python")
def test_an_edit_to_a_library_changes_the_verdict(suite):
    suite.write("judge.json", {"defaults": {"libraries": ["lib"]}})
    suite.problem(TEXT, {"a.py": PRINTS_STEP})
    for step, verdict in (7, "AC"), (6, "WA"):
        suite.write("lib/kit/__init__.py", f"STEP = {step}")
        suite.run().expect(verdict)


# Each solver imports one file of the library, which imports another.
@pytest.mark.parametrize("solver, source, library", by_language({
    "c": ("a.c", "#include <kit/all.h>\nint f(int x) { return x + STEP; }",
          {"kit/all.h": '#include "step.h"', "kit/step.h": "#define STEP 7"}),
    "cpp": ("a.cpp", "#include <kit/all>\nint f(int x) { return x + step(); }",
            {"kit/all": "#include <kit/step.hpp>",
             "kit/step.hpp": "#include <iostream>\nint step() { std::cout << 1; return 7; }"}),
    "python": ("a.py", "from kit import STEP\ndef f(x): return x + STEP",
               {"kit/__init__.py": "from .step import STEP", "kit/step.py": "STEP = 7"}),
    "javascript": ("a.js", "const kit = require('kit');\nfunction f(x) { return x + kit.next(); }",
                   {"kit/index.js": "let n = require('./step'); exports.next = () => n++;",
                    "kit/step.js": "module.exports = 7;"}),
    "typescript": ("a.ts", "import { STEP } from 'kit';\nconst f = (x: number) => x + STEP;",
                   {"kit/index.ts": "export { STEP } from './step';",
                    "kit/step.ts": "export const STEP: number = 7;"}),
    "java": ("a.java", "import kit.*;\nclass Solution { int f(int x) { return x + All.n++; } }",
             {"kit/All.java": "package kit; public class All { public static int n = Step.N; }",
              "kit/Step.java": "package kit; class Step { static int N = 7; }"}),
    "kotlin": ("a.kt", "import kit.step\nfun f(x: Int): Int = x + step()",
               {"kit/A.kt": "package kit\nfun step() = SEVEN",
                "kit/B.kt": "package kit\nconst val SEVEN = 7"}),
    "csharp": ("a.cs", "using Kit;\nConsole.Write(int.Parse(Console.ReadLine()) + All.N);",
               {"Kit/All.cs": "namespace Kit; class All { public static int N = Step.N; }",
                "Step.cs": "class Step { public const int N = 7; }", "Unused.cs": "broken"}),
    "rust": ("a.rs", "mod kit;\nfn f(x: i32) -> i32 { x + kit::step::STEP }",
             {"kit.rs": "pub mod step;", "kit/step.rs": "pub const STEP: i32 = 7;"}),
    "go": ("a.go", 'import "example.org/me/kit"\nfunc f(x int) int { return x + kit.Step }',
           {"go.mod": "module example.org/me\n",
            "kit/all.go": 'package kit\nimport "example.org/me/math"\nvar Step = math.Seven',
            "math/a.go": 'package math\nimport "math"\nvar Seven = int(math.Sqrt(square))',
            "math/b.go": "package math\nconst square = 49"}),
    "ruby": ("a.rb", "require 'kit'\nputs gets.to_i + STEP",
             {"kit.rb": "require_relative 'kit/step'", "kit/step.rb": "STEP = 7"}),
    "php": ("a.php", "<?php require 'kit.php'; echo fgets(STDIN) + STEP;",
            {"kit.php": "<?php require __DIR__ . '/kit/step.php';",
             "kit/step.php": "<?php const STEP = 7;"}),
}))
def test_every_language_imports_from_a_library(suite, solver, source, library):
    write_all(suite, "lib", library)
    suite.problem([([1], 8), ([2], 9)], {solver: source}, libraries=["lib"],
                  time_limit_ms=AMPLE_MS)
    suite.run().passes()


@pytest.mark.needs("csharp")
def test_a_csharp_solvers_own_type_and_main_win(suite):
    suite.write("lib/Step.cs", "class Step { public const int N = 1; static void Main() {} }")
    source = ("class Step { const int N = 7; static void Main() {"
              " Console.Write(int.Parse(Console.ReadLine()) + N); } }")
    suite.problem([([1], 8)], {"a.cs": source}, libraries=["lib"], time_limit_ms=AMPLE_MS)
    suite.run().passes()


@pytest.mark.needs("c")
def test_a_library_may_define_the_node_and_its_edits_are_built(suite):
    source = "#include <list.h>\nint f(struct ListNode *head) { return head->val + STEP; }"
    suite.problem([([[1]], 8)], {"a.c": source}, libraries=["lib"])
    node = "struct ListNode { int val; struct ListNode *next; };\n"
    for step, verdict in (7, "AC"), (6, "WA"):
        suite.write("lib/list.h", f"{node}#define STEP {step}")
        suite.run().expect(verdict)
    suite.write("lib/list.h", f"{node}int broken = ;")
    assert suite.run().exits(1).run["message"].startswith("lib/list.h:2:")


@pytest.mark.needs("javascript")
def test_an_es_module_and_a_package(suite):
    write_all(suite, "lib", {"one.js": "export const ONE = 1;", "kit/six.js": "exports.SIX = 6;",
                             "kit/package.json": {"main": "six.js"}})
    source = "import { ONE } from 'one';\nimport { SIX } from 'kit';\nconsole.log(ONE + SIX);"
    suite.problem(TEXT, {"a.mjs": source}, libraries=["lib"]).run().passes()


@pytest.mark.needs("java")
def test_a_jar_starts_afresh_in_each_case(suite, tmp_path):
    source = suite.write("made/Kit.java", "package kit; public class Kit { public static int n; }")
    subprocess.run(["javac", "-d", tmp_path / "classes", source], check=True)
    subprocess.run(["jar", "cf", suite.root / "kit.jar", "-C", tmp_path / "classes", "."],
                   check=True)
    solver = "class Solution { int f(int x) { return x + ++kit.Kit.n; } }"
    suite.problem([([1], 2), ([2], 3)], {"a.java": solver}, libraries=["kit.jar"],
                  time_limit_ms=AMPLE_MS)
    suite.run().passes()


@pytest.mark.needs("rust")
def test_a_compiled_crate(suite):
    source = suite.write("lib/kit.rs", "pub const STEP: i32 = 7;")
    subprocess.run(["rustc", "--crate-type=rlib", source, "-o", source.parent / "libkit-1f.rlib"],
                   check=True)
    suite.problem(TEXT, {"a.rs": 'fn main() { println!("{}", kit::STEP); }'}, libraries=["lib"])
    suite.run().passes()


@pytest.mark.needs("python")
def test_the_order_in_which_a_module_is_looked_for(suite, tmp_path):
    write_all(suite, "lib", {"a1.py": "N = 0", "a2.py": "N = 0"})
    write_all(suite, "problems/p/lib", {"a1.py": "N = 0", "a2.py": "N = 2"})
    write_all(suite, "../home/kit", {"a2.py": "N = 0", "a3.py": "N = 4"})
    suite.write("judge.json", {"exclude": ["a1.py"]})
    suite.problem(TEXT, {"a.py": "import a1, a2, a3\nprint(a1.N + a2.N + a3.N)", "a1.py": "N = 1"},
                  libraries=["lib", "~/kit"])
    suite.run(env={"HOME": tmp_path / "home"}).passes()


@pytest.mark.needs("python")
def test_tools_and_the_main_file_import_from_a_library_too(suite):
    write_all(suite, "lib", {
        "kit.py": "STEP = 7",
        "check.py": "from kit import STEP\ndef check(i, output, e): return int(output) == STEP",
    })
    suite.problem([("", "other")], {
        "given/main.py": "import kit\nimport student\nprint(student.f(kit.STEP))",
        "a.py": "from importlib.util import *\ndef f(x): return 0 if find_spec('check') else x",
    }, libraries=["lib"], checker="../../lib/check.py", support=["given/main.py"])
    suite.run().passes()


def link(suite, name, target):
    (suite.root / name).parent.mkdir(parents=True, exist_ok=True)
    (suite.root / name).symlink_to(target)


@pytest.mark.needs("python")
@pytest.mark.parametrize("library, links, words", [
    ("../../testcases", {}, "it holds cases"),
    ("testcases/q", {}, "it lies among cases"),
    ("../..", {}, "it holds cases"),
    ("~", {}, "it holds cases"),
    ("~/far", {}, "it holds cases"),
    ("~/far/inner", {}, "it lies among cases"),
    ("~/other", {}, "it holds cases"),
    ("lib", {"lib": "testcases"}, "it holds cases"),
    ("lib", {"lib/deep/x.py": "../../testcases/p.json"}, "the link deep/x.py, whose target"),
    ("lib", {"lib/x": "../../far"}, "holds cases"),
    ("lib", {"lib/x.py": "../problems/p/a.py"}, "holds a solver"),
    (".", {}, "it holds a solver"),
    ("problems", {}, "it holds a solver"),
    ("src", {}, "it holds a solver"),
    ("wrong", {}, "it holds solvers"),
    ("tools", {}, "it holds a problem's tools"),
    ("model", {}, "it holds a reference solver"),
    ("~/cache/builds", {}, "cached builds"),
    ("absent", {}, "there is no problems/p/absent, and no absent"),
    ("model/q.py", {}, "must be a folder or a .jar"),
])
def test_what_cannot_be_a_library(suite, tmp_path, library, links, words):
    suite.write("judge.json", {"solvers": ["src/{id}.py"]})
    suite.problem(TEXT, {"a.py": "print(7)", "wrong/b.py": "", "tools/c.py": ""},
                  libraries=[library])
    write_all(suite, ".", {
        "problems/q/problem.json": {"reference": "../../model/q.py"},
        **dict.fromkeys(["model/q.py", "src/q.py", "../far/inner/1.in", "../far/inner/1.ans",
                         "testcases/q/1.in", "../other/testcases/z.json"], ""),
    })
    for name, target in {"testcases/r": "../../far", **links}.items():
        link(suite, name, target)
    result = suite.judge("run", "p", env={"HOME": tmp_path, "JUDGE_CACHE": tmp_path / "cache"})
    result.exits(2).says("problems/p/problem.json:1:16", "libraries", words)


@pytest.mark.needs("python")
def test_cases_from_the_command_line_are_private_too(suite):
    suite.problem(TEXT, {"a.py": "print(7)"}, libraries=["lib"])
    write_all(suite, "lib/more", {"1.in": "", "1.ans": "7"})
    suite.judge("run", "p", "--cases", "lib/more").exits(2).says("it holds cases")


def test_a_hard_link_to_the_cases_is_refused(suite):
    suite.problem(TEXT, {"a.py": "print(7)"}, libraries=["lib"]).write("lib/kit.py", "")
    os.link(suite.root / "testcases/p.json", suite.root / "lib/data")
    suite.judge("run").exits(2).says("it has data, a hard link to", "testcases/p.json")


@pytest.mark.needs("python")
def test_a_solver_reads_a_copy_without_hidden_files_and_cannot_change_it(machine):
    suite = machine.suite
    write_all(suite, "lib", {".git/secret": "", "deep/er/data": ""})
    suite.write("../outside/kit.py", "STEP = 7")
    link(suite, "lib/kit.py", "../../outside/kit.py")
    link(suite, "lib/deep/up", "..")
    suite.write("judge.json", {"defaults": {"libraries": ["lib"]}})
    copy = "os.path.dirname(__import__('kit').__file__)"
    machine.refuses(f"open({copy} + '/.git/secret')", f"open({copy} + '/kit.py', 'a')",
                    f"open('{suite.root}/lib/deep/er/data')",
                    f"open('{suite.root}/testcases/p.json')")


def grade(suite, *arguments, **options):
    suite.judge("grade", "class", "--out", "out", *arguments, **options).exits(0)
    results = json.loads((suite.root / "out/results.json").read_text())
    return results["runs"][0]["verdict"], results["containment"]


@pytest.mark.needs("python")
def test_a_grade_follows_the_library_and_refuses_one_with_submissions(suite):
    suite.problem(TEXT, {}, libraries=["lib"]).write("class/ana/p.py", PRINTS_STEP)
    for step, verdict in (6, "WA"), (7, "AC"):
        suite.write("lib/kit.py", f"STEP = {step}")
        assert grade(suite)[0] == verdict
    for library in "class", "class/ana", "out":
        suite.problem(TEXT, {}, libraries=[library])
        suite.judge("grade", "class", "--out", "out").exits(2).says("libraries", "submission")


@pytest.mark.skipif(not IS_ROOT, reason="only root can run solvers as another user")
@pytest.mark.needs("python")
def test_another_user_reads_a_library_that_only_root_may(suite, open_folder):
    open_folder.chmod(0o755)
    suite.problem(TEXT, {}, libraries=["lib"]).write("class/ana/p.py", "from a.b.kit import *")
    suite.write("lib/a/b/kit.py", "print(7)")
    os.chmod(suite.root, 0o700)
    variables = {"JUDGE_WITHOUT": "namespaces,landlock", "JUDGE_CACHE": open_folder,
                 "PYTHON": "/usr/bin/python3"}
    verdict, layers = grade(suite, env=variables, umask=0o077)
    assert verdict == "AC" and "uid" in layers
