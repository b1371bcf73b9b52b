"""What builds, and whose fault it is when something does not."""
import pytest

from harness import by_language

PROGRAM = [("3\n", "3\n")]
FUNCTION = [([3], 3)]
STRICT = ["-Wall", "-Wextra", "-Werror"]

# Only the optimizer doubts that `last` is set.
DOUBTED_WHEN_OPTIMIZED = r"""
    #include <stdio.h>
    int main(void) {
        int last, next;
        while (scanf("%d", &next) == 1) last = next;
        printf("%d\n", last);
        return 0;
    }
    """


@pytest.mark.parametrize("language", by_language({"c": ["c"], "cpp": ["cpp"]}))
def test_the_optimizer_adds_no_warning_unless_the_problem_asks_for_it(suite, language):
    solvers = {f"a.{language}": DOUBTED_WHEN_OPTIMIZED,
               f"b.{language}": DOUBTED_WHEN_OPTIMIZED.replace("next;", "next, spare;", 1)}
    result = suite.problem(PROGRAM, solvers, compile={language: STRICT}).run().says("spare")
    assert list(result.verdicts_by_solver.values()) == ["AC", "CE"]
    suite.problem(PROGRAM, solvers, compile={language: [*STRICT, "-O2"]})
    assert "last" in suite.run().run_of(f"a.{language}")["message"]


@pytest.mark.needs("c")
def test_supplied_headers_hide_no_warning_and_still_serve(suite):
    result = suite.problem(FUNCTION, {
        "undeclared.c": "int f(int x) { return abs(x); }\n",
        "declared.c": "#include <stdlib.h>\nint f(int x) { return abs(x); }\n",
        "pasted.c": "int f(int x) { bool up = x > INT_MIN; return up ? abs(x) : 0; }\n",
        "careless.c": "int f(int x) { bool spare; return x; }\n",
    }, compile={"c": STRICT}).run()
    assert result.verdicts_by_solver == {
        "undeclared.c": "CE", "declared.c": "AC", "pasted.c": "AC", "careless.c": "CE"}
    assert "spare" in result.run_of("careless.c")["message"]


@pytest.mark.needs("c")
def test_a_supplied_node_brings_no_warning(suite):
    solver = "struct ListNode *f(struct ListNode *head) { return head; }\n"
    suite.problem([([[1]], [1])], {"a.c": solver}, compile={"c": STRICT}).run().passes()


@pytest.mark.needs("rust")
@pytest.mark.parametrize("flags", [
    ["-Dwarnings"], ["-Funsafe_code", "-Funused", "-Dunreachable_pub"]])
def test_rusts_lints_apply_to_the_solver_alone(suite, flags):
    clean = "use std::collections::*;\nfn f(x: i32) -> i32 { VecDeque::from([x])[0] }\n"
    result = suite.problem(FUNCTION, {"a.rs": clean, "b.rs": clean.replace("{", "{ let y = 1;")},
                           compile={"rust": flags}).run()
    assert result.verdicts_by_solver == {"a.rs": "AC", "b.rs": "CE"}, result


@pytest.mark.needs("java")
def test_javacs_lints_apply_to_the_solver_alone(suite):
    clean = "class Solution { int f(int x) { List<Integer> a = List.of(x); return a.size() * x; } }"
    result = suite.problem(FUNCTION, {"A.java": clean, "B.java": clean.replace("<Integer>", "")},
                           compile={"java": ["-Xlint:all", "-Werror"]}).run()
    assert result.verdicts_by_solver == {"A.java": "AC", "B.java": "CE"}


@pytest.mark.needs("c")
@pytest.mark.parametrize("flags", [[], ["-ansi"]])
def test_a_main_that_gives_no_exit_code_succeeds(suite, flags):
    body = r'{ printf("%d\n", 3); }'
    result = suite.problem(PROGRAM, {
        "void.c": f"#include <stdio.h>\nvoid\nmain(void) {body}",
        "falls.c": f"#include <stdio.h>\nint main(void) {body}",
        "exits.c": "#include <stdlib.h>\nvoid main(void) { exit(2); }",
        "returns.c": '#include <stdio.h>\n/* void main() {} */ int main(void) { return 1; }',
    }, compile={"c": flags}).run()
    assert result.verdicts_by_solver == {
        "void.c": "AC", "falls.c": "AC", "exits.c": "RE", "returns.c": "RE"}


@pytest.mark.needs("java")
def test_any_package_line_will_do(suite):
    packages = ["java.practice", "javax.swing", "0001_sums", "two-sum", "easy.package1"]
    solution = "class Solution { int f(int x) { return x; } }"
    solvers = {f"A{n}.java": f"// my package\npackage {name};\n{solution}"
               for n, name in enumerate(packages)}
    suite.problem(FUNCTION, solvers).run().passes()


@pytest.mark.needs("java")
def test_the_main_is_that_of_the_files_name_or_else_the_public_one(suite):
    def program(head, answer):
        main = f"public static void main(String[] a) {{ System.out.println({answer}); }}"
        return f"{head} {{ {main} }}"

    trial = program("class Trial", 0)
    suite.problem(PROGRAM, {
        "Named.java": trial + program("class Named", 3),
        "renamed.java": trial + program("public class Work", 3),
        "site.java": program("public class Trial", 0) + program("class Main", 3),
    }).run().passes()


HUGE = {
    "c": ("a.c", "long a[30000][30000], b[9];\n"
                 "int main(int n, char **v) { a[n][n] = b[n]; return b[1] = a[1][1]; }"),
    "cpp": ("a.cpp", "int a[1000000000];\nint main(int n, char **) { a[n] = n; return a[2]; }"),
    "rust": ("a.rs", "static mut A: [i64; 1 << 40] = [0; 1 << 40];\n"
                     "fn main() { unsafe { A[1] = 1; } }"),
    "go": ("a.go", "package main\nvar a [1 << 30]int\nfunc main() { a[1] = 1 }"),
}


@pytest.mark.parametrize("name, source", by_language(HUGE))
def test_global_arrays_too_large_to_build_exceed_the_memory_limit(suite, name, source):
    suite.problem(PROGRAM * 2, {name: source}).run().expect("MLE", "MLE").exits(1)
    suite.judge("run", "--report", "a.html", "--report", "a.xml").exits(1).says("global arrays")


@pytest.mark.needs("c")
def test_global_arrays_that_may_fit_the_limit_get_no_verdict(suite):
    suite.problem(PROGRAM, dict([HUGE["c"]]), memory_limit_mb=16384)
    suite.judge("run").exits(4).says("UNSURE", "allocate them at run time")


# How a solver asks for a library, one that the sites supply, and what the remedy names.
IMPORTS = {
    "cpp": ("cpp", "#include <{}/all>\nint main() {{}}", "atcoder", "ac-library"),
    "python": ("py", "import {}.dsu\nprint(3)", "atcoder", "pip install ac-library-python"),
    "javascript": ("js", "require('{}');\nconsole.log(3);", "tstl", "npm install"),
    "typescript": ("ts", "import * as t from '{}';\nconsole.log(t);", "tstl", "npm install"),
    "java": ("java", "import {}.DSU;\nclass A {{ public static void main(String[] a) {{}} }}",
             "ac_library", "its sources"),
    "rust": ("rs", "use {}::input;\nfn main() {{}}", "proconio", "target/release/deps"),
    "go": ("go", 'package main\nimport _ "{}/ds/set"\nfunc main() {{}}',
           "github.com/liyue201/gostl", "gocode/src"),
}


@pytest.mark.parametrize("extension, source, library, remedy", by_language(IMPORTS))
def test_a_sites_library_is_the_machines_lack_and_a_misspelt_one_the_solvers(
        suite, extension, source, library, remedy):
    right, wrong = f"a.{extension}", f"b.{extension}"
    suite.problem(PROGRAM, {right: source.format(library), wrong: source.format(library + "x")})
    verdicts = suite.run().exits(3).says(remedy).verdicts_by_solver
    assert verdicts[right] == "JE" and verdicts[wrong] in ("CE", "RE")


@pytest.mark.needs("cpp")
@pytest.mark.parametrize("body", [
    "auto f = [](this auto &&) { return 3; }; putchar('0' + f());",
    "int n = getchar(), a[n][n]; [&] { a[0][0] = n; }(); putchar(a[0][0]);",
])
def test_what_only_another_compiler_takes_is_no_compile_error(suite, body):
    result = suite.problem(PROGRAM, {"a.cpp": f"#include <cstdio>\nint main() {{ {body} }}"}).run()
    assert result.run["verdict"] == "AC" or "set CXX" in result.exits(3).run["message"]


@pytest.mark.needs("cpp", "python")
def test_a_checker_finds_the_header_beside_it_in_angle_brackets(suite):
    suite.problem(PROGRAM, {
        "a.py": "print(4)",
        "tools/testlib.h": "enum { ACCEPTED };",
        "tools/check.cpp": "#include <testlib.h>\nint main() { return ACCEPTED; }",
    }, checker="tools/check.cpp").run().passes()
