"""What a first-year assignment needs: languages, match, and a case's argv, files and exit_code."""
import pytest

from harness import by_language, messages

# Each prints its arguments but the first, and then the file that the first names; or exits with 3.
SHOW = {
    "c": ("a.c", r"""
        #include <stdio.h>
        int main(int count, char **words) {
            FILE *file = fopen(words[1], "r");
            if (!file) return 3;
            for (int i = 2; i < count; i++) printf("[%s]", words[i]);
            for (int c; (c = fgetc(file)) != EOF;) putchar(c);
        }
        """),
    "python": ("a.py", """
        import os, sys
        if not os.path.exists(sys.argv[1]):
            sys.exit(3)
        print("".join(f"[{word}]" for word in sys.argv[2:]) + open(sys.argv[1]).read())
        """),
    "javascript": ("a.js", """
        const fs = require("fs");
        const [name, ...rest] = process.argv.slice(2);
        if (!fs.existsSync(name)) process.exit(3);
        console.log(rest.map((word) => `[${word}]`).join("") + fs.readFileSync(name));
        """),
    "java": ("A.java", """
        import java.nio.file.*;
        public class A {
            public static void main(String[] words) throws Exception {
                if (!Files.exists(Path.of(words[0]))) System.exit(3);
                for (int i = 1; i < words.length; i++) System.out.print("[" + words[i] + "]");
                System.out.print(Files.readString(Path.of(words[0])));
            }
        }
        """),
}


@pytest.mark.parametrize("name, source", by_language(SHOW))
def test_each_case_has_its_own_arguments_and_files(suite, name, source):
    suite.problem([
        {"argv": ["d/é.txt", "", "a b", "--", "-v", "@x", "*", 7], "files": {"d/é.txt": "one"},
         "expected": "[][a b][--][-v][@x][*][7]one"},
        {"argv": ["d/é.txt"], "expected": "", "exit_code": 3},
        {"argv": ["n"], "files": {"n": "two"}, "input": "", "expected": "two"},
    ], {name: source})
    suite.run_both_ways("-j", "1").passes()


def test_another_exit_code_is_a_runtime_error(suite):
    cases = [{"input": code, "expected": "bye", "exit_code": 2} for code in ("2", "0", "1")]
    suite.problem(cases, {"a.py": "print('bye')\nraise SystemExit(int(input()))"})
    result = suite.run().expect("AC", "RE", "RE")
    assert messages(result)[1] == "exited with code 0 instead of 2, though its output was right"


@pytest.mark.parametrize("name, source, code", by_language({
    "python": ("a.py", "print(1 // 0)", 1),
    "javascript": ("a.js", "console.log(null.x)", 1),
    "go": ("a.go", 'package main\nfunc main() { panic("no") }', 2),
}))
def test_a_crash_is_not_the_exit_code_asked_for(suite, name, source, code):
    suite.problem([{"input": "", "expected": "", "exit_code": code}], {name: source})
    suite.run().expect("RE")


def test_a_failure_shows_the_arguments_and_files(suite):
    case = {"argv": ["-n", "a b"], "files": {"n.txt": "3 4"}, "input": "yes", "expected": "7"}
    suite.problem([case], {"a.py": "print(8)"})
    suite.judge("run").exits(1).says("-n 'a b'", "file n.txt  3 4", "input       yes")


def test_the_setup_is_part_of_a_cases_id(suite):
    setups = [{}, {"argv": [], "exit_code": 0}, {"argv": ["a"]}, {"files": {"a": ""}},
              {"files": {"a": "b"}}, {"exit_code": 1}]
    suite.problem([{"input": "", "expected": "", **setup} for setup in setups], {"a.py": "print()"})
    ids = [case["id"] for case in suite.run().cases]
    assert ids[0] == ids[1]
    assert len(set(ids)) == len(setups) - 1


def test_an_interactive_solver_gets_its_arguments(suite):
    suite.problem([{"argv": ["hi"], "exit_code": 4}], {
        "a.py": "import sys\nprint(sys.argv[1])\nsys.exit(4)",
        "tools/talk.py": "raise SystemExit(input() != 'hi')",
    }, interactor="tools/talk.py")
    suite.run().passes()


def test_another_language_is_refused_but_may_be_the_reference(suite):
    suite.problem([{"input": "2"}], {
        "a.py": "print(input())",
        "b.rs": "fn main() {}",
        "tools/right.c": '#include <stdio.h>\nint main(void) { puts("2"); }',
    }, languages=["python", "java"], reference="tools/right.c")
    result = suite.run().exits(1)
    assert result.verdicts_by_solver == {"a.py": "AC", "b.rs": "CE"}
    message = "rust is not allowed for this problem: write it in python or java"
    assert result.run_of("b.rs")["message"] == message


def test_a_saved_counterexample_keeps_the_problem_loadable(suite):
    suite.problem([{"argv": ["10"], "input": "1", "expected": "10", "group": "all"}], {
        "a.py": "import sys\nprint(int(sys.argv[1]) * min(int(input()), 1))",
        "tools/right.py": "import sys\nprint(int(sys.argv[1]) * int(input()))",
        "tools/make.py": "print(2)",
    }, reference="tools/right.py", generator="tools/make.py", groups=[{"name": "all"}])
    suite.judge("stress", "p", "--save").exits(1)
    saved = suite.run().expect("AC", "WA").cases[1]
    assert (saved["group"], saved["expected"], saved["actual"]) == ("all", "20\n", "10\n")
