"""A function that only tries the solution out is not judged in its place."""
import pytest

from harness import by_language

DOUBLED = [([2], 4)]
TWICE = "def twice(n):\n    return 2 * n\n"
TRIED = {
    "python": ("a.py", "class Solution:\n    def twice(self, n):\n        return 2 * n\n"
                       "def test(n):\n    print(Solution().twice(n))\ntest(1)\n"),
    "javascript": ("a.js", "var twice = function (n) { return 2 * n; };\n"
                           "function test(n, wanted) { console.log(twice(n) === wanted); }\n"
                           "test(1, 2);"),
    "typescript": ("a.ts", "function twice(n: number): number { return 2 * n; }\n"
                           "function runTest(n: number) { console.log(twice(n)); }\nrunTest(1);"),
    "c": ("a.c", 'int twice(int n) { return 2 * n; }\n'
                 'void test(int n) { printf("%d", twice(n)); }\n'
                 "int main(void) { test(1); }"),
    "cpp": ("a.cpp", "int twice(int n) { return 2 * n; }\n"
                     "bool test(int n, int wanted) { return twice(n) == wanted; }\n"
                     "int main() { cout << test(1, 2); }"),
    "java": ("a.java", "class Solution { public int twice(int n) { return 2 * n; }\n"
                       "public void testTwice(int n) { System.out.println(twice(n)); } }"),
    "rust": ("a.rs", 'fn twice(n: i32) -> i32 { 2 * n }\n'
                     'fn test_twice(n: i32) { println!("{}", twice(n)); }\n'
                     "fn main() { test_twice(1); }"),
    "go": ("a.go", "func twice(n int) int { return 2 * n }\n"
                   "func test(n int) { println(twice(n)) }"),
}


@pytest.mark.parametrize("name, source", by_language(TRIED))
def test_the_function_under_test_is_judged(suite, name, source):
    suite.problem(DOUBLED, {name: source}, id="bare")
    suite.problem(DOUBLED, {name: source}, id="guessed", signature="solution(n: int) -> int")
    for run in suite.run().passes().runs:
        assert "twice (line" in run["entry"]


@pytest.mark.needs("python")
def test_a_function_named_test_may_be_part_of_the_solution(suite):
    solvers = {
        "helper.py": TWICE + "def test(n):\n    return twice(n) > 0\n"
                             "def top(n):\n    return 4 * test(n)\n",
        "entry.py": "def add(a, b):\n    return a + b\ndef test(n):\n    return add(n, n)\n",
        "word.py": TWICE + "def latest(n):\n    return twice(n)\n",
    }
    entries = [run["entry"] for run in suite.problem(DOUBLED, solvers).run().passes().runs]
    assert [entry.split()[1] for entry in entries] == ["test", "top", "latest"]


@pytest.mark.needs("python")
@pytest.mark.parametrize("more, reason", [
    ("def test(n):\n    return twice(n) == 4\n", "several functions fit"),
    ("def other(n):\n    return n\n", "several functions fit"),
    ("def show(n):\n    print(twice(n))\n", "show returns nothing"),
    ("def check(n, wanted):\n    print(twice(n) == wanted)\ncheck(1, 2)\n", "called by another"),
    ("def up(n): return down(twice(n))\ndef down(n): return up(n)\n", "called by another"),
])
def test_a_doubt_says_how_to_choose(suite, more, reason):
    suite.problem(DOUBLED, {"a.py": TWICE + more}, signature="solution(n: int) -> int")
    message = suite.run().exits(4).run["message"]
    assert reason in message and 'Name it "solution"' in message and "def twice(n)" in message
    suite.run("--signature", "twice(n: int) -> int").passes()
