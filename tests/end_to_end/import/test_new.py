"""`judge new`: every starter is a plain wrong answer, and passes once its body is written."""
import json
import re
import shlex

import pytest

from harness import describe

EXTENSIONS = {
    "c": "c", "cpp": "cpp", "python": "py", "javascript": "js", "typescript": "ts",
    "java": "java", "rust": "rs", "go": "go",
}
each_language = pytest.mark.parametrize(
    "language", [pytest.param(name, marks=pytest.mark.needs(name)) for name in EXTENSIONS]
)

BASES = ["int", "long", "double", "bool", "char", "string", "ListNode", "TreeNode"]
TYPES = [base + "[]" * depth for depth in range(3) for base in BASES]
ADVICE = r"(//|#) Your code goes here\..*"


def new(suite, id, *signatures, language="python"):
    flags = [word for signature in signatures for word in ("--signature", signature)]
    return suite.judge("new", id, *flags, "--language", language)


def starter(suite, id, language="python"):
    return suite.root / f"problems/{id}/solution.{EXTENSIONS[language]}"


def files_in(suite):
    return {str(path.relative_to(suite.root)) for path in suite.root.rglob("*") if path.is_file()}


def assert_all_wrong(result, count):
    assert len(result.exits(1).runs) == count
    for run in result.runs:
        assert run["verdict"] == "WA", describe(run)


def return_the_argument(source, language):
    """Makes each function that has a parameter `given` return it."""
    statement = {"python": "return given", "go": "return given", "rust": "return given;"}

    def fill(match):
        head = source[:match.start()].splitlines()[-2]
        body = [statement.get(language, "return given;")] if "given" in head else []
        if "returnSize" in head:
            body.insert(0, "*returnSize = givenSize;")
        if "returnColumnSizes" in head:
            body.insert(0, "*returnColumnSizes = givenColSize;")
        prefix = "if (true) " if body and language == "java" else ""
        return prefix + " ".join(body)

    return re.sub(ADVICE, fill, source)


@each_language
def test_a_class_takes_and_returns_every_type(suite, language):
    methods = [f"echoType{index}(given: {type}) -> {type}" for index, type in enumerate(TYPES)]
    new(suite, "p", "LRUBox(size: int)", "clear()", *methods, language=language).exits(0)
    assert_all_wrong(suite.run(), 1)

    path = starter(suite, "p", language)
    path.write_text(return_the_argument(path.read_text(), language))
    (case,) = json.loads((suite.root / "testcases/p.json").read_text())["cases"]
    case["expected"] = [None, None, *(arguments[0] for arguments in case["input"][1][2:])]
    suite.write("testcases/p.json", [case])
    suite.run().passes()


@each_language
def test_every_other_shape_is_a_wrong_answer(suite, language):
    shapes = {
        "function": ["pickAll(grid: int[][], s: string, root: TreeNode) -> string[][]"],
        "reserved": ["delete(type: int[], typeSize: int, in: int, class: int, return: int[][], "
                     "self: int, returnSize: int, 2d: int, aB: int, a_b: int, union: int) "
                     "-> int[]"],
        "members": ["Solution()", "new(this: int)", "free(obj: int) -> int", "delete() -> bool",
                    "create(path: string) -> bool", "wait()"],
        "any": ["first(value: any) -> any"],
        "program": [],
    }
    for id, signatures in shapes.items():
        new(suite, id, *signatures, language=language).exits(0)
    assert_all_wrong(suite.run(), len(shapes))


@each_language
def test_an_answer_can_be_left_in_place(suite, language):
    cases = [([7, [1, 2]], [7])]
    suite.problem(cases, {}, signature="keep(k: int, nums: int[]) -> int", answer="nums[:return]")
    new(suite, "p", language=language).exits(0)
    assert_all_wrong(suite.run(), 1)

    path = starter(suite, "p", language)
    source = re.sub(r"\b0(;?)$", r"1\1", path.read_text(), flags=re.MULTILINE)
    assert "Leave the answer in nums." in source
    path.write_text(re.sub(ADVICE, "nums[0] = k;", source))
    suite.run().passes()


@pytest.mark.parametrize(
    "language, line",
    [
        ("c", "int** mergeKLists(struct ListNode** myLists, int myListsSize, int* returnSize, "
              "int** returnColumnSizes) {"),
        ("cpp", "    vector<vector<int>> mergeKLists(vector<ListNode*>& myLists) {"),
        ("python", "    def mergeKLists(self, myLists: List[Optional[ListNode]]) "
                   "-> List[List[int]]:"),
        ("javascript", " * @param {ListNode[]} myLists"),
        ("typescript", "function mergeKLists(myLists: (ListNode | null)[]): number[][] {"),
        ("java", "    public int[][] mergeKLists(ListNode[] myLists) {"),
        ("rust", "    pub fn merge_k_lists(my_lists: Vec<Option<Box<ListNode>>>) "
                 "-> Vec<Vec<i32>> {"),
        ("go", "func mergeKLists(myLists []*ListNode) [][]int {"),
    ],
)
def test_a_starter_is_in_the_style_of_the_site(suite, language, line):
    new(suite, "p", "mergeKLists(myLists: ListNode[]) -> int[][]", language=language).exits(0)
    source = starter(suite, "p", language).read_text()
    assert line in source.splitlines()
    assert "linked list" in source
    assert "TreeNode" not in source


@pytest.mark.needs("python")
def test_the_next_command_judges_the_starter(suite):
    (suite.root / "a suite").mkdir()
    made = suite.judge("-C", "a suite", "new", "it's", "--signature", "f(a: int[])").exits(0)
    program, *arguments = shlex.split(made.stdout.splitlines()[-1].removeprefix("next: "))
    suite.judge(*arguments, program=program).exits(1).says("solution.py", "replace me")


def test_an_existing_problem_gets_only_the_starter(suite):
    suite.problem([([1], 2)], {"old.py": "def f(n): return 2"}, signature="f(n: int) -> int")
    before = files_in(suite)
    new(suite, "p", language="go").exits(0).says("run problems/p/solution.go")
    assert files_in(suite) - before == {"problems/p/solution.go"}
    new(suite, "p", "f( n:int )->int", language="c").exits(0)

    starter(suite, "p", "go").write_text("mine")
    new(suite, "p", language="go").exits(2).says("solution.go already exists")
    assert starter(suite, "p", "go").read_text() == "mine"

    new(suite, "p", "f(n: long) -> int").exits(2).says("already has the signature f(n: int) -> int")
    assert not starter(suite, "p").exists()


def test_a_signature_must_fit_the_cases_that_exist(suite):
    suite.write("testcases/p.json", [{"input": {"n": 1}, "expected": 2}])
    new(suite, "p", "f(s: string) -> int").exits(2).says("testcases/p.json:1")
    new(suite, "p", "f(n: int) -> int").exits(0)
    new(suite, "p", language="c").exits(0).says("the starter is a program")
    assert "one JSON value a line" in starter(suite, "p", "c").read_text()
    assert not (suite.root / "problems/p/problem.json").exists()


def test_text_cases_get_a_program(suite):
    suite.problem([("1 2\n", "3\n")], {})
    new(suite, "p", language="c").exits(0)
    assert "Read standard input" in starter(suite, "p", "c").read_text()


def test_the_language_is_the_suites_commonest(suite):
    suite.judge("new", "first").exits(0).says("solution.py")
    suite.problem([("", "")], {"a.rs": "", "b.rs": ""})
    suite.judge("new", "second").exits(0).says("solution.rs")


def test_only_a_language_that_is_allowed_is_started(suite):
    suite.write("judge.json", {"defaults": {"languages": ["java", "c"]}})
    new(suite, "p").exits(2).says("does not allow python, only java, c")
    suite.judge("new", "p").exits(0).says("solution.c")


def test_a_missing_result_is_pointed_out(suite):
    new(suite, "p", "twice(n: int)").exits(0).says("Is the result's type missing?")


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ([], "name one problem"),
        (["a", "b"], "name one problem"),
        *(([id], "cannot be a problem's id") for id in ["", "..", "../p", "a/b", ".p", "a\nb"]),
        (["p", "--signature", "f(n: str) -> int"], "did you mean string?"),
        (["p", "--signature", "f() -> int", "--signature", "g()"], "constructor"),
        (["p", "--language", "cobol"], "must be one of"),
    ],
)
def test_bad_usage_writes_nothing(suite, arguments, cause):
    suite.judge("new", *arguments).exits(2).says(cause)
    assert list(suite.root.parent.rglob("*")) == [suite.root]
