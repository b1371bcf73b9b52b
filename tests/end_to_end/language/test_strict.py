"""Under "strict", a solver is judged as its author's own machine would run it."""
import json

import pytest

from harness import AMPLE_MS, describe, failure

SORT = "sortAll(nums: int[]) -> int[]"

# For each language: its extension, the imports, a function that needs them, what the failure
# without them names, and a function that returns a set.
SORTERS = {
    "python": (
        "py",
        "import heapq\n",
        "def sort_all(nums): return heapq.nsmallest(9, nums)",
        "import heapq",
        "def sort_all(nums): return set(nums)",
    ),
    "c": (
        "c",
        "#include <stdbool.h>\n",
        "int *sortAll(int *a, int n, int *returnSize) {"
        " bool is_swapped = a[0] > a[1]; int x = a[is_swapped], y = a[!is_swapped];"
        " a[0] = x; a[1] = y; *returnSize = n; return a; }",
        "#include",
        None,
    ),
    "cpp": (
        "cpp",
        "#include <algorithm>\n#include <vector>\nusing namespace std;\n",
        "vector<int> sortAll(vector<int> a) { sort(a.begin(), a.end()); return a; }",
        "using namespace std",
        "#include <set>\n#include <vector>\n"
        "std::set<int> sortAll(std::vector<int> a) { return {a.begin(), a.end()}; }",
    ),
    "javascript": (
        "js",
        'const _ = require("lodash");\n',
        "function sortAll(nums) { return _.sortBy(nums); }",
        "_ is not defined",
        "function sortAll(nums) { return new Set(nums.sort()); }",
    ),
    "java": (
        "java",
        "import java.util.Arrays;\n",
        "class Sorter { static int[] sortAll(int[] a) { Arrays.sort(a); return a; } }",
        "needs its import",
        "import java.util.*;\nclass Sorter {"
        " static Set<Integer> sortAll(List<Integer> a) { return new TreeSet<>(a); } }",
    ),
    "rust": (
        "rs",
        "use std::collections::BinaryHeap;\n",
        "fn sort_all(a: Vec<i32>) -> Vec<i32> { BinaryHeap::from(a).into_sorted_vec() }",
        "use std::collections::BinaryHeap",
        "use std::collections::BTreeSet;\n"
        "fn sort_all(a: Vec<i32>) -> BTreeSet<i32> { a.into_iter().collect() }",
    ),
    "go": (
        "go",
        'package main\nimport "sort"\n',
        "func sortAll(a []int) []int { sort.Ints(a); return a }",
        "package",
        "package main\n"
        "func sortAll(a []int) map[int]struct{} { return map[int]struct{}{1: {}, 2: {}} }",
    ),
}
LANGUAGES = [
    pytest.param(name, marks=pytest.mark.needs(name, *["lodash"] * (name == "javascript")))
    for name in SORTERS
]


def grade(suite, files):
    """Each student's run."""
    for name, source in files.items():
        suite.write(f"class/{name}", source)
    suite.judge("grade", "class", "--out", "out")
    runs = json.loads((suite.root / "out/results.json").read_text())["runs"]
    return {run["student"]: run for run in runs}


def verdicts(runs):
    return {student: run["verdict"] for student, run in runs.items()}


def sorting(suite, solvers=None, **settings):
    cases = [([[2, 1]], [1, 2])]
    return suite.problem(cases, solvers or {}, signature=SORT, time_limit_ms=AMPLE_MS, **settings)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_student_needs_their_own_imports_and_an_array(suite, language):
    extension, imports, function, advice, with_set = SORTERS[language]
    files = {"ana": imports + function, "bo": function, "cy": with_set}
    runs = grade(sorting(suite), {f"{who}.{extension}": f for who, f in files.items() if f})
    assert runs["ana"]["verdict"] == "AC", describe(runs["ana"])
    assert runs["bo"]["verdict"] in ("CE", "RE") and advice in describe(runs["bo"])
    if with_set:
        assert runs["cy"]["verdict"] == "WA"
        assert "where an array is wanted" in failure(runs["cy"]["cases"][0])
    assert not any("review" in run for run in runs.values())


@pytest.mark.needs("go")
def test_go_needs_an_import_beside_its_package_line(suite):
    run = grade(sorting(suite), {"bo.go": "package main\n" + SORTERS["go"][2]})["bo"]
    assert run["verdict"] == "CE" and "undefined: sort" in run["message"]


@pytest.mark.needs("python")
def test_the_key_overrules_the_default_and_changes_a_saved_grade(suite):
    files = {
        "ana.py": SORTERS["python"][2],
        "bo.py": "class Solution:\n    def sortAll(self, a: List[int]): return nsmallest(9, a)",
        "cy.py": "def sort_all(a: List[int]): return sorted(a)",
    }
    for strict, expected in (None, "RE AC RE"), (False, "AC AC AC"), (True, "RE RE RE"):
        runs = grade(sorting(suite, strict=strict), files)
        assert " ".join(verdicts(runs).values()) == expected


@pytest.mark.needs("python")
def test_run_is_strict_only_where_the_problem_says_so(suite):
    solvers = {"a.py": SORTERS["python"][2]}
    sorting(suite, solvers).judge("run").exits(0)
    sorting(suite, solvers, strict=True).judge("run").exits(1).says("import heapq")


@pytest.mark.needs("python")
def test_the_function_needs_the_signatures_name_and_a_program_needs_none(suite):
    files = {
        "ana.py": "def SORT_ALL(a): return sorted(a)",
        "bo.py": "def solution(a): return sorted(a)",
        "cy.py": "def tidy(a): return sorted(a)\nprint(tidy([3]))",
        "di.py": "import json\nprint(sorted(json.loads(input())))",
    }
    runs = grade(sorting(suite), files)
    assert verdicts(runs) == {"ana": "AC", "bo": "CE", "cy": "CE", "di": "AC"}
    assert "no function named sortAll" in runs["cy"]["message"]


@pytest.mark.needs("python", "javascript")
def test_a_set_or_a_generator_is_an_array_only_in_a_free_order(suite):
    files = {
        "ana.py": "def sort_all(a): return tuple(sorted(a))",
        "bo.py": "def sort_all(a): yield from sorted(a)",
        "cy.py": "def sort_all(a): return set(a)",
        "di.js": "function* sortAll(a) { yield* a.sort(); }",
    }
    assert " ".join(verdicts(grade(sorting(suite), files)).values()) == "AC WA WA WA"
    assert set(verdicts(grade(sorting(suite, order="any"), files)).values()) == {"AC"}


@pytest.mark.needs("javascript")
def test_an_es_module_has_no_require(suite):
    source = 'require("util");\nexport function sortAll(a) { return a.sort(); }'
    assert "require is not defined" in describe(grade(sorting(suite), {"ana.mjs": source})["ana"])


# A function that makes a node of the kind that takes the place of NODE.
NODE_MAKERS = {
    "python": "def same(head):\n    NODE(0)\n    return head",
    "c": "struct ListNode *same(struct ListNode *head) { struct NODE n = {0}; return head; }",
    "cpp": "ListNode *same(ListNode *head) { NODE n(0); return head; }",
    "javascript": "function same(head) { new NODE(0); return head; }",
    "java": "class A { static ListNode same(ListNode head) { new NODE(0); return head; } }",
    "rust": "fn same(h: Option<Box<ListNode>>) -> Option<Box<ListNode>> { NODE::new(0); h }",
    "go": "package main\nfunc same(head *ListNode) *ListNode { _ = NODE{}; return head }",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_the_node_that_the_call_needs_is_supplied(suite, language):
    signature = "same(head: ListNode) -> ListNode"
    suite.problem([([[1, 2]], [1, 2])], {}, signature=signature, time_limit_ms=AMPLE_MS)
    source, extension = NODE_MAKERS[language], SORTERS[language][0]
    nodes = {"ana": "ListNode", "bo": "TreeNode"}
    runs = grade(suite, {f"{w}.{extension}": source.replace("NODE", n) for w, n in nodes.items()})
    assert runs["ana"]["verdict"] == "AC", describe(runs["ana"])
    assert runs["bo"]["verdict"] in ("CE", "RE") and "judge.supplied" not in describe(runs["bo"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_builds_when_it_is_strict(suite, language):
    signature = "f(words: string[], head: ListNode, is_on: bool) -> int[]"
    cases = [([["a"], [1], True], [7])]
    suite.problem(cases, {}, signature=signature, strict=True, time_limit_ms=AMPLE_MS)
    suite.judge("new", "p", "--language", language).exits(0)
    suite.run().expect("WA")


@pytest.mark.needs("python")
def test_the_starter_of_a_class_can_be_handed_in(suite):
    signatures = ["--signature", "Bag(items: int[])", "--signature", "size() -> int"]
    suite.judge("new", "p", *signatures, "--language", "python").exits(0)
    starter = (suite.root / "problems/p/solution.py").read_text()
    assert verdicts(grade(suite, {"ana.py": starter})) == {"ana": "WA"}


def test_a_sites_statement_is_not_strict(suite):
    suite.write("s.txt", "Double it.\n\nExample 1:\nInput: n = 2\nOutput: 4\n")
    suite.judge("import", "s.txt", "--id", "p").exits(0)
    assert json.loads((suite.root / "problems/p/problem.json").read_text())["strict"] is False
