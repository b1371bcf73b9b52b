"""How arguments reach a function, and how a C array with no length comes back."""
import pytest

from harness import by_language

SCALED = [([5], 10), ([5, 3], 15), ([5, 3, 1], 16)]
DEFAULTS = {
    "python": ["a.py", "def scale(x, by=2, plus=0): return x * by + plus"],
    "javascript": ["a.js", "const scale = (x, by = 2, plus = 0) => x * by + plus;"],
    "typescript": [
        "a.ts", "const scale = (x: number, by = 2, plus?: number) => x * by + (plus ?? 0);"],
    "cpp": [
        "a.cpp",
        "struct Solution { int scale(int x, int by = 2, int p = 0) { return x * by + p; } };"],
    "java": ["a.java", """
        class Solution {
            int scale(int x) { return scale(x, 2); }
            int scale(int x, int by) { return scale(x, by, 0); }
            int scale(int x, int by, int plus) { return x * by + plus; }
        }"""],
}


@pytest.mark.parametrize("name, source", by_language(DEFAULTS))
def test_cases_may_differ_in_their_number_of_arguments(suite, name, source):
    suite.problem(SCALED, {name: source}).run().passes()
    suite.problem(SCALED[2:], {name: source}).run().passes()


VARIADIC = {
    "python": ["a.py", "def count(base, *more: int): return base + len(more)"],
    "javascript": ["a.js", "function count() { return arguments[0] + arguments.length - 1; }"],
    "typescript": [
        "a.ts", "const count = (base: number, ...more: number[]) => base + more.length;"],
    "java": [
        "a.java",
        "class Solution { int count(int base, int... more) { return base + more.length; } }"],
    "go": ["a.go", "func count(base int, more ...int) int { return base + len(more) }"],
}


@pytest.mark.parametrize("name, source", by_language(VARIADIC))
def test_a_variadic_parameter_takes_the_rest(suite, name, source):
    suite.problem([([10, 7, 7], 12), ([10], 10), ([10, 7], 11)], {name: source}).run().passes()
    suite.problem([([10, 7, 7], 12)], {}, signature="count(a: int, b: int, c: int) -> int")
    suite.run().passes()


@pytest.mark.needs("python", "javascript")
@pytest.mark.parametrize("name, source", [DEFAULTS["python"], DEFAULTS["javascript"]])
def test_keys_may_pass_over_a_default(suite, name, source):
    cases = [({"x": 5, "by": 3}, 15), ({"plus": 1, "x": 5}, 11), ({"x": 5}, 10)]
    suite.problem(cases, {name: source}).run().passes()


@pytest.mark.needs("cpp")
def test_a_key_never_reaches_another_parameter(suite):
    cases = [({"x": 5, "by": 3}, 15), ({"x": 5, "p": 3}, 15)]
    suite.problem(cases, dict([DEFAULTS["cpp"]])).run().expect("AC", "RE")


@pytest.mark.needs("python")
@pytest.mark.parametrize("source, cases, signature", [
    ("def f(a, b=1, *, c): return [a, b, c]", [([7, 9], [7, 1, 9]), ([7, 8, 9], [7, 8, 9])], None),
    (
        "def f(n, *, b=0, c=0): return [n, b, c]", [([7, 9], [7, 0, 9])],
        "f(a: int, c: int) -> int[]"),
    ("def f(a, **more): return [a, *more]", [({"a": 1, "z": 2}, [1, "z"]), ({"a": 1}, [1])], None),
    ("def f(*nums): return len(nums)", [({"nums": [4, 5, 6]}, 3), ([4, 5], 2)], None),
    ("def f(nums, at=0): return len(nums)", [([4, 5], 2), ([4, 5, 6], 3)], None),
    ("def f(nums: list, at=0): return len(nums)", [([4, 5], 2)], None),
    ("def f(x, key: Callable = abs): return key(x)", [([-4], 4)], None),
])
def test_pythons_kinds_of_parameter(suite, source, cases, signature):
    settings = {"signature": signature} if signature else {}
    suite.problem(cases, {"a.py": source}, **settings).run().passes()


TALLY = {
    "python": ["a.py", """
        class Tally:
            def __init__(self, start=0): self.n = start
            def add(self, by=1):
                self.n += by
                return self.n"""],
    "javascript": [
        "a.js",
        "class Tally { constructor(n = 0) { this.n = n; } add(by = 1) { return this.n += by; } }"],
    "cpp": [
        "a.cpp",
        "struct Tally { int n; Tally(int n = 0) : n(n) {} int add(int by = 1) { return n "
        "+= by; } };"],
    "java": ["a.java", """
        class Tally {
            int n;
            Tally() {}
            Tally(int start) { n = start; }
            int add() { return add(1); }
            int add(int by) { return n += by; }
        }"""],
    "go": ["a.go", """
        type Tally struct{ n int }
        func Constructor(start ...int) Tally { return Tally{append(start, 0)[0]} }
        func (t *Tally) Add(by ...int) int { t.n += append(by, 1)[0]; return t.n }"""],
}


@pytest.mark.parametrize("name, source", by_language(TALLY))
def test_a_design_class_may_have_optional_parameters(suite, name, source):
    calls = ["Tally", "add", "add"]
    cases = [([calls, [[], [], [5]]], [None, 1, 6]), ([calls, [[10], [5], []]], [None, 15, 16])]
    suite.problem(cases, {name: source}).run().passes()


TRIED_OUT = {
    "c": [
        "a.c",
        'int twice(int x) { int read = 2; return read * x; }\nint main(void) { '
        'printf("%d", twice(4)); }'],
    "cpp": ["a.cpp", "int twice(int x) { return 2 * x; }\nint main() { cout << twice(4); }"],
    "python": ["a.py", "def twice(input):\n    return 2 * input\nprint(twice(4))"],
    "javascript": ["a.js", "const twice = (x) => 2 * x;\nconsole.log(twice(4));"],
    "java": ["a.java", """
        public class Main {
            static int twice(int x) { return 2 * x; }
            public static void main(String[] a) { System.out.println(twice(4)); }
        }"""],
    "rust": ["a.rs", 'fn twice(x: i32) -> i32 { 2 * x }\nfn main() { println!("{}", twice(4)); }'],
    "go": [
        "a.go",
        'package main\nimport "fmt"\nfunc twice(x int) int { return 2 * x }\nfunc main() '
        '{ fmt.Println(twice(4)) }'],
}


@pytest.mark.parametrize("name, source", by_language(TRIED_OUT))
def test_a_main_that_reads_no_input_gives_way_to_a_function(suite, name, source):
    suite.problem([([1], 2), ([3], 6)], {name: source}).run().passes()


@pytest.mark.needs("python")
def test_a_program_may_read_through_its_own_module(suite):
    suite.write("problems/p/lib/ask.py", "def number(): return int(input())")
    source = "from lib.ask import number\ndef twice(x): return 2 * x\nprint(twice(number()) + 1)"
    suite.problem([([1], 3)], {"a.py": source})
    assert suite.run("p", "problems/p/a.py").passes().run["entry"] == "program"


@pytest.mark.needs("c")
def test_a_case_that_the_function_cannot_take_fails_alone(suite):
    cases = [([1 << 40], 0)] * 17 + [(["one"], 0), ([1, 2], 0), ([2], 4)]
    result = suite.problem(cases, {"a.c": "int twice(int x) { return 2 * x; }"}).run().exits(1)
    result.expect(*["RE"] * 19, "AC").says("cannot take this case", "32 bits", "takes 1 argument")


@pytest.mark.needs("c")
@pytest.mark.parametrize("parameters", ["int a", "int a, int b", "char *a, char *b, char *c"])
def test_a_misfit_is_told_in_types_and_never_in_values(suite, parameters):
    cases = [({"items": [424242], "word": "s424242"}, 1)]
    run = suite.problem(cases, {"a.c": f"int f({parameters}) {{ return 0; }}"}).run().run
    assert run["verdict"] == "CE"
    assert "(int[], string)" in run["message"] and "424242" not in run["message"]


def filler(allocation, after="", result="a"):
    return (f"int *solution(int n) {{ {allocation}; for (int i = 0; i < n; i++) a[i] = 7;"
            f"{after}; return {result}; }}")


@pytest.mark.needs("c")
@pytest.mark.parametrize("source, verdicts", [
    (filler("int *a = malloc(400)"), "AC WA"),
    (filler("int *a = calloc(100, 4)"), "AC WA"),
    (filler("int *a = malloc(4 * n)"), "AC WA"),
    (filler("int *a = malloc(400); a[0] = n; bzero(a + 1, 396)"), "AC WA"),
    (filler("int *a = realloc(malloc(4), 400)"), "AC WA"),
    (filler("int *a = malloc(400)", "a[n] = 5", "realloc(a, 4 * n)"), "AC WA"),
    (filler("int *a = malloc(400)", "a[n] = 0"), "SK WA"),
    (filler("static int a[100]"), "AC SK"),
    (filler("static int a[2]; n = 2"), "AC AC"),
])
def test_a_c_array_with_no_length_must_end_where_the_answer_does(suite, source, verdicts):
    suite.problem([([2], [7, 7]), ([3], [7, 7])], {"a.c": source}).run().expect(*verdicts.split())


@pytest.mark.needs("c")
@pytest.mark.parametrize("flags", [[], ["--debug"]])
def test_the_rows_of_a_c_array_with_no_length_too(suite, flags):
    source = """
        int **solution(int rows, int columns) {
            int **grid = malloc(9 * sizeof *grid);
            for (int r = 0; r < rows; r++) {
                grid[r] = malloc(9 * sizeof **grid);
                for (int c = 0; c < columns; c++) grid[r][c] = 1;
            }
            return grid;
        }"""
    cases = [(size, [[1, 1]]) for size in ([1, 2], [2, 2], [1, 3])]
    suite.problem(cases, {"a.c": source}).run(*flags).expect("AC", "WA", "WA")


@pytest.mark.needs("c")
def test_the_rows_may_be_cut_from_one_block(suite):
    source = """
        int **solution(int n) {
            int **grid = malloc(2 * sizeof *grid), *cells = malloc(2 * n * sizeof *cells);
            for (int i = 0; i < 2 * n; i++) cells[i] = 1;
            grid[0] = cells;
            grid[1] = cells + n;
            return grid;
        }"""
    suite.problem([([2], [[1, 1]] * 2), ([3], [[1, 1]] * 2)], {"a.c": source})
    suite.run().expect("AC", "WA")
