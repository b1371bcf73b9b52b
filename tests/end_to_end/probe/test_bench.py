"""`judge bench`. Its solvers spend CPU time by the clock, so a machine's speed does not matter."""
import pytest

pytestmark = pytest.mark.needs("python")

SIZED = {"signature": "f(n: int) -> int", "constraints": ["1 <= n <= 100000"]}


def spender(milliseconds, otherwise="return n"):
    return f"""
        import time
        def f(n):
            end = time.process_time() + ({milliseconds}) / 1000
            while time.process_time() < end:
                pass
            {otherwise}
        """


def bench(suite, *arguments):
    return suite.judge("bench", "p", "--format", "json", *arguments)


def by_name(result):
    return {row["solver"].split("/")[-1]: row for row in result.json["solvers"]}


def test_growth_ranking_and_outlook(suite):
    suite.problem([([1], 1)], {
        "a_square.py": spender("n * n * 5e-6"),
        "b_line.py": spender("n * 5e-4"),
    }, **SIZED)
    rows = by_name(bench(suite).exits(0))
    assert list(rows) == ["b_line.py", "a_square.py"]
    line, square = rows.values()
    assert (line["growth"], square["growth"]) == ("n", "n^2")
    assert (line["at_largest"]["basis"], line["at_largest"]["within_limit"]) == ("measured", True)
    assert square["at_largest"]["basis"] == "projected"
    assert square["at_largest"]["cpu_ms"] == pytest.approx(50_000, rel=0.3)
    assert not square["at_largest"]["within_limit"]
    assert line["ratio"] == 1 < square["ratio"]


def test_the_text_has_a_table_a_plot_and_what_went_wrong(suite):
    suite.problem([([1], 1)], {
        "fine.py": spender("n * 1e-4"),
        "fragile.py": spender(0, "return 1 // (n < 5000)"),
        "unfinished.py": "def f(",
    }, **SIZED)
    result = suite.judge("bench", "p").exits(1)
    result.says("n up to 100000", "passes", "runtime error at ", "ZeroDivisionError", "└─")
    result.says("compile error")


def test_sizes_past_a_generators_cap_are_not_claimed(suite):
    generator = "import sys\nprint(min(int(sys.argv[2]), 20))"
    suite.problem([("1", "1")], {"a.py": "print(input())", "tools/make.py": generator},
                  generator="tools/make.py")
    assert 20 <= bench(suite).exits(0).json["largest_size"] < 50


# Each reads 1,000 items of a long array. That is more time than any clock can miss, and leaves
# nearly all of a case to decoding.
LOOP = "int x = 0; for (int i = 0; i < 1000; i++) x = (x + a[i]) % 97; return x;"
MEASURERS = {
    "c": ("a.c", "int f(int *a, int n) { %s }" % LOOP),
    "cpp": ("a.cpp", "int f(vector<int> &a) { %s }" % LOOP),
    "python": ("a.py", "def f(a):\n    return sum(a[:1000]) % 97\n"),
    "javascript": ("a.js", "const f = (a) => a.slice(0, 1000).reduce((x, y) => (x + y) % 97);"),
    "java": ("a.java", "class Solution { int f(int[] a) { %s } }" % LOOP),
    "rust": ("a.rs", "fn f(a: &[i32]) -> i32 { a[..1000].iter().fold(0, |x, y| (x + y) % 97) }"),
    "go": ("a.go", "func f(a []int) (x int) { for i := range a[:1000] { x = (x + a[i]) % 97 }; "
                   "return }"),
}


@pytest.mark.parametrize("language", [
    pytest.param(name, marks=pytest.mark.needs(name)) for name in MEASURERS
])
def test_the_call_is_timed_without_its_decoding(suite, language):
    name, source = MEASURERS[language]
    suite.problem([([[1]], 1)], {name: source}, signature="f(a: int[]) -> int",
                  constraints=["a.length == 300000", "0 <= a[i] <= 10^9"])
    (sample,) = by_name(bench(suite).exits(0))[name]["samples"]
    assert 0.0002 < sample["call_ms"] < sample["cpu_ms"] / 4


def test_it_needs_one_problem_and_a_way_to_make_inputs(suite):
    suite.problem([("1", "1")], {"a.py": "print(1)"})
    suite.problem([("1", "1")], {"a.py": "print(1)"}, id="q")
    suite.judge("bench").exits(2).says("name one problem to bench")
    assert "generator" in bench(suite).exits(2).json["error"]
