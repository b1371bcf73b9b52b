"""A problem's support files, and submissions of several files."""
import json

import pytest

from harness import by_language

CASES = [("4", "8")]

C_MAIN = r"""
    #include <stdio.h>
    #include "twice.h"
    int main(void) { int n; if (scanf("%d", &n) == 1) printf("%d\n", twice(n)); }
    """
C_SUPPORT = {"main.c": C_MAIN, "twice.h": "int twice(int n);\n"}
PYTHON_MAIN = "import math, sys\nfrom twice import twice\nprint(twice(int(input())))\n"
READ_JS = 'Number(require("fs").readFileSync(0, "utf8"))'

# The support, and a solver that has a `main` of its own, which must not count.
DRIVEN = {
    "c": (C_SUPPORT, "a.c", "int twice(int n) { return 2 * n; }\nint main(void) { return 9; }"),
    "cpp": ({"driver.cpp": C_MAIN, "twice.h": "int twice(int n);\n"},
            "a.cpp", "int twice(int n) { return 2 * n; }\nint main() { return 9; }"),
    "python": ({"main.py": PYTHON_MAIN},
               "a.py", "def twice(n): return 2 * n\nif __name__ == '__main__': print(9)"),
    "javascript": ({"main.js": f'console.log(require("./twice").twice({READ_JS}));'},
                   "a.js", "exports.twice = (n) => 2 * n;\nif (require.main === module) throw 9;"),
    "typescript": ({"main.ts": f'import {{twice}} from "./twice";\nconsole.log(twice({READ_JS}));'},
                   "a.ts", "export function twice(n: number) { return 2 * n; }"),
    "java": ({"Tester.java": """
                public class Tester {
                    public static void main(String[] words) {
                        System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt()));
                    }
                }"""},
             "a.java", """
                public class Twice {
                    static int of(int n) { return 2 * n; }
                    public static void main(String[] words) { System.exit(9); }
                }"""),
    "rust": ({"main.rs": """
                mod twice;
                fn main() {
                    let line = std::io::stdin().lines().next().unwrap().unwrap();
                    println!("{}", twice::twice(line.parse().unwrap()));
                }"""},
             "a.rs", "pub fn twice(n: i32) -> i32 { 2 * n }\nfn main() { panic!() }"),
    "go": ({"main.go": """
                package main
                import "fmt"
                func main() { var n int; fmt.Scan(&n); fmt.Println(twice(n)) }"""},
           "a.go", "func twice(n int) int { return 2 * n }\nfunc main() { panic(9) }"),
}


def assignment(suite, support, solvers, cases=CASES, **settings):
    tools = {f"tools/{name}": text for name, text in support.items()}
    return suite.problem(cases, {**tools, **solvers}, support=list(tools), **settings)


@pytest.mark.parametrize("support, name, source", by_language(DRIVEN))
def test_the_problems_main_drives_the_solver(suite, support, name, source):
    run = assignment(suite, support, {name: source}).run().passes().run
    assert run["entry"] == f"program, through the problem's {next(iter(support))}"


def test_a_main_may_include_the_solver(suite):
    main = C_MAIN.replace("twice.h", "twice.c")
    assignment(suite, {"main.c": main}, {"a.c": "static int twice(int n) { return 2 * n; }"})
    suite.run().passes()


def test_a_function_is_linked_with_the_support_under_strict_flags(suite):
    support = {"add.h": "int add(int a, int b);\n",
               "add.c": '#include "add.h"\nint add(int a, int b) { return a + b; }\n'}
    solver = '#include "add.h"\nint f(int n) { return add(n, n); }\n'
    assignment(suite, support, {"a.c": solver}, [([4], 8)],
               compile={"c": ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]})
    suite.run().passes()


def test_a_helpers_own_test_is_not_the_main(suite):
    helper = "def add(a, b): return a + b\nif __name__ == '__main__': print(add(1, 2))"
    solver = "from helper import add\ndef f(n): return add(n, n)"
    assignment(suite, {"helper.py": helper}, {"a.py": solver}, [([4], 8)]).run().passes()


def test_a_folder_of_support_keeps_its_name_and_is_no_solver(suite):
    suite.problem(CASES, {
        "tools/kit/__init__.py": "",
        "tools/kit/sums.py": "def add(a, b): return a + b",
        "io4.py": "def read(): return int(input())",
        "a.py": "import io4\nfrom kit.sums import add\nn = io4.read()\nprint(add(n, n))",
    }, support=["tools/kit", "io4.py"])
    assert suite.run().verdicts_by_solver == {"a.py": "AC"}


def test_a_changed_support_file_is_what_runs(suite):
    assignment(suite, C_SUPPORT, {"a.c": "int twice(int n) { return 2 * n; }"}).run().passes()
    suite.write("problems/p/tools/main.c", C_MAIN.replace("twice(n)", "twice(n) + 1"))
    suite.run().expect("WA")


def test_failures_name_the_solvers_own_file(suite):
    assignment(suite, {"main.py": PYTHON_MAIN}, {
        "twice.py": "def twice(n): return 2 * n",
        "crash.py": "def twice(n):\n    return n // 0",
        "typo.py": "def twice(n) return n",
    })
    result = suite.run()
    assert result.verdicts_by_solver == {"twice.py": "AC", "crash.py": "RE", "typo.py": "CE"}
    assert "problems/p/typo.py" in result.run_of("typo.py")["message"]
    detail = result.run_of("crash.py")["cases"][0]["detail"]
    assert "problems/p/crash.py" in detail
    assert "main.py" in detail


@pytest.mark.parametrize("support, name, source", [
    ({"main.c": "int main(void) { return }"}, "a.c", "int twice(int n) { return n; }"),
    ({"main.py": "import a\nprint("}, "a.py", "x = 1"),
])
def test_broken_support_is_not_the_solvers_fault(suite, support, name, source):
    run = assignment(suite, support, {name: source}).run().exits(3).run
    assert next(iter(support)) in run["message"]


COMPILED = {language: DRIVEN[language] for language in ("java", "go", "rust", "typescript")}


@pytest.mark.parametrize("support, name, source", by_language(COMPILED))
def test_a_compiler_error_in_the_main_is_whoever_made_it(suite, support, name, source):
    misnamed = source.replace("twice", "thrice").replace("Twice", "Thrice")
    model = {f"tools/model{name[1:]}": source}
    assignment(suite, support, {name: misnamed, **model}, reference=next(iter(model)))
    run = suite.run().run_of(name)
    assert run["verdict"] in ("CE", "RE"), run
    ((main, text),) = support.items()
    run = assignment(suite, {main: text.replace("(", "((", 2)}, {name: source}).run().exits(3).run
    assert "support files do not compile" in run["message"] and main in run["message"]


@pytest.mark.needs("rust")
def test_a_broken_module_of_the_support_is_not_the_solvers_fault(suite):
    solver = "mod kit;\nfn f(n: i32) -> i32 { kit::add(n, n) }"
    support = {"kit.rs": "pub fn add(a: i32, b: i32) -> i32 { a + }"}
    assignment(suite, support, {"a.rs": solver}, [([4], 8)]).run().exits(3).says("kit.rs")


def test_a_function_that_the_main_lacks_is_named(suite):
    run = assignment(suite, C_SUPPORT, {"a.c": "int Twice(int n) { return n; }"}).run().run
    assert run["verdict"] == "CE"
    assert "'twice' is used, but is not defined" in run["message"]


JS_SOLVER = 'const {add} = require("./kit");\nconst f = (n) => add(n, n);'
USERS_OF_A_KIT = {
    "python": ("py", "from kit import add\ndef f(n): return add(n, n)"),
    "javascript": ("js", JS_SOLVER),
    "typescript": ("ts", JS_SOLVER),
}


@pytest.mark.parametrize("extension, solver", by_language(USERS_OF_A_KIT))
@pytest.mark.parametrize("kit", ["add = (", "\nabsent(1)"])
def test_a_module_that_cannot_be_imported_is_the_problems_fault(suite, extension, solver, kit):
    assignment(suite, {f"kit.{extension}": kit}, {f"a.{extension}": solver}, [([4], 8)])
    assert suite.run().exits(3).says("support file", f"kit.{extension}:").run["verdict"] == "JE"


def test_so_is_one_that_the_main_imports(suite):
    support = {"main.py": "import kit\n" + PYTHON_MAIN, "kit.py": "1 // 0"}
    assignment(suite, support, {"a.py": "def twice(n): return 2 * n"})
    suite.run().exits(3).says("kit.py cannot be imported", "ZeroDivisionError")


def test_a_solver_that_makes_the_support_raise_is_at_fault(suite):
    result = assignment(suite, {"kit.py": "import math\nTWO = math.sqrt(4)\nadd = math.fsum"}, {
        "spoils.py": "import math\nmath.sqrt = None\nimport kit\ndef f(n): return n",
        "misuses.py": USERS_OF_A_KIT["python"][1],
    }, [([4], 8)]).run()
    assert result.verdicts_by_solver == {"spoils.py": "RE", "misuses.py": "RE"}


@pytest.mark.parametrize("support, name, source", [
    ({"main.c": C_MAIN, "twcie.h": "int twice(int n);"}, "a.c", DRIVEN["c"][2]),
    ({"main.py": "import helper\n" + PYTHON_MAIN, "helpr.py": ""}, "twice.py", "twice = int"),
])
def test_a_misnamed_support_file_is_the_problems_fault(suite, support, name, source):
    assignment(suite, support, {name: source}).run().exits(3).says(f"have only {[*support][1]}")


def test_the_reference_tells_a_misspelt_name_from_one_that_the_solver_lacks(suite):
    right = "int twice(int n) { return 2 * n; }"
    solvers = {"model.c": right, "a.c": right.replace("twice", "thrice")}
    result = assignment(suite, C_SUPPORT, solvers, reference="model.c").run()
    assert result.verdicts_by_solver == {"model.c": "AC", "a.c": "CE"}
    suite.write("problems/p/tools/main.c", C_MAIN.replace("printf", "prinft"))
    suite.write("problems/p/a.c", right + "\n")
    result = suite.run().says("not even with its reference", "prinft")
    assert result.verdicts_by_solver == {"model.c": "CE", "a.c": "JE"}


MISSPELT = {
    "c": (*DRIVEN["c"], "printf", "prinft"),
    "java": (*DRIVEN["java"], "Twice.of", "Twice.fo"),
    "rust": (*DRIVEN["rust"], "line.parse", "lnie.parse"),
    "go": (*DRIVEN["go"], "twice(", "twcie("),
}


@pytest.mark.parametrize("support, name, source, right, wrong", by_language(MISSPELT))
def test_with_no_reference_an_unknown_name_in_the_support_is_a_doubt(
        suite, support, name, source, right, wrong):
    misspelt = {file: text.replace(right, wrong) for file, text in support.items()}
    assignment(suite, misspelt, {name: source})
    suite.judge("run").exits(4).says("UNSURE", next(iter(support)), "reference")


def test_a_misspelt_call_that_the_problems_own_flags_refuse_is_its_fault(suite):
    support = {**C_SUPPORT, "main.c": C_MAIN.replace("printf", "prinft")}
    assignment(suite, support, {"a.c": DRIVEN["c"][2]}, compile={"c": ["-Wall", "-Werror"]})
    suite.run().exits(3).says("support files do not compile", "prinft")


@pytest.mark.parametrize("support, name, source", by_language(
    {language: DRIVEN[language] for language in ("python", "javascript")}))
def test_a_name_that_a_main_script_misspells_is_the_problems_fault(suite, support, name, source):
    ((main, text),) = support.items()
    misspelt = text.replace("print", "prnit").replace("console", "cosnole")
    assignment(suite, {main: misspelt}, {name: source}).run().exits(3).says(main)


@pytest.mark.parametrize("support, name, source", by_language(
    {language: DRIVEN[language] for language in ("python", "javascript")}))
def test_the_reference_settles_which_script_misspelt_a_name(suite, support, name, source):
    model = f"tools/model{name[1:]}"
    near = source.replace("twice", "twcie").replace("exports.twcie =", "const twcie =")
    assignment(suite, support, {name: near}).judge("run").exits(4).says("UNSURE", "twcie")
    assignment(suite, support, {model: source}, reference=model)
    assert suite.run().run_of(name)["verdict"] == "RE"


@pytest.mark.parametrize("flags", [[], ["--debug"]])
def test_a_name_that_both_define_is_an_error_unless_it_is_a_librarys(suite, flags):
    support = {**C_SUPPORT, "main.c": C_MAIN + "int total; int add(int n) { return total += n; }"}
    twice = "\nint twice(int n) { return 2 * n; }"
    result = assignment(suite, support, {
        "function.c": "int add(int n) { return n; }\nint main(void) { return 0; }" + twice,
        "variable.c": "int total;" + twice,
        "static.c": "static int total; static int add(int n) { return total + n; }" + twice,
        "library.c": "int malloc_trim(unsigned long n) { return 0; }" + twice,
    }).run(*flags).says("'add' is defined in two", "'total' is defined in two")
    assert result.verdicts_by_solver == {
        "function.c": "CE", "variable.c": "CE", "static.c": "AC", "library.c": "AC"}


def grade(suite, files):
    for name, text in files.items():
        suite.write(f"class/student-01/p/{name}", text)
    suite.write("class/student-02/p.py", "print(8)")
    suite.judge("grade", "class", "--out", "out").exits(0)
    run, _ = json.loads((suite.root / "out/results.json").read_text())["runs"]
    return run


SPLIT = {
    "c": [{**C_SUPPORT, "lib/twice.c": '#include "twice.h"\nint twice(int n) { return 2 * n; }'}],
    "python": [{"main.py": PYTHON_MAIN, "twice.py": "def twice(n): return 2 * n"}],
    "java": [{"Main.java": DRIVEN["java"][0]["Tester.java"].replace("Tester", "Main"),
              "my sums.java": "class Twice { static int of(int n) { return 2 * n; } }"}],
    "rust": [{**DRIVEN["rust"][0],
              "twice.rs": "mod inner;\npub use inner::twice;",
              "twice/inner.rs": "pub fn twice(n: i32) -> i32 { 2 * n }"}],
    "go": [{**DRIVEN["go"][0],
            "twice.go": 'package main\nimport "work/sums"\nvar twice = sums.Of',
            "twice_test.go": 'package main\nimport "absent"',
            "sums/of.go": "package sums\nfunc Of(n int) int { return two * n }",
            "sums/two.go": "package sums\nconst two = 2"}],
}


@pytest.mark.parametrize("files", by_language(SPLIT))
def test_a_submission_may_have_several_files(suite, files):
    run = grade(suite.problem(CASES, {}), files)
    assert run["verdict"] == "AC", run


def test_a_broken_draft_beside_a_whole_submission_is_passed_over(suite):
    whole = C_MAIN.replace('#include "twice.h"', "#define twice(n) 2 * n")
    assert grade(suite.problem(CASES, {}), {"main.c": whole, "old.c": "int {"})["verdict"] == "AC"


@pytest.mark.parametrize("support, files", [
    (C_SUPPORT, {"main.c": '#include <stdio.h>\nint main(void) { puts("8"); }',
                 "twice.h": "#error not this one",
                 "work.c": '#include "twice.h"\nint twice(int n) { return 3 * n; }'}),
    ({"main.py": PYTHON_MAIN}, {"main.py": "print(8)", "twice.py": "def twice(n): return 3 * n"}),
])
def test_the_problems_copy_of_a_file_wins(suite, support, files):
    run = grade(assignment(suite, support, {}), files)
    assert run["cases"][0].get("actual") == "12\n", run


def test_a_regrade_notices_changed_support_and_match(suite):
    files = {"twice.py": "def twice(n): return 2 * n"}
    assert grade(assignment(suite, {"main.py": PYTHON_MAIN}, {}), files)["verdict"] == "AC"
    prompting = {"main.py": PYTHON_MAIN.replace("input()", "input('n: ')")}
    assert grade(assignment(suite, prompting, {}), files)["verdict"] == "WA"
    assert grade(assignment(suite, prompting, {}, match="ending"), files)["verdict"] == "AC"
