"""Arrays, lists and trees are spelled alike, and a signature says which of them is meant."""
import pytest

from harness import AMPLE_MS, by_language

SAME = [([[1, 2]], [1, 2])]
# A function that returns its list's values as an array, and one that returns the list.
SOLVERS = {
    "python": (".py", "def f(h):\n    return [h.val, h.next.val]\n", "def f(h):\n    return h\n"),
    "javascript": (".js", "const f = (h) => [h.val, h.next.val];", "const f = (h) => h;"),
    "typescript": (".ts", "function f(h: ListNode): number[] { return [h.val, h.next.val]; }",
                   "function f(h: ListNode): ListNode { return h; }"),
    "c": (".c", "int *f(struct ListNode *h, int *returnSize) {\n"
                "    static int values[] = {1, 2}; *returnSize = 2; return values; }",
          "struct ListNode *f(struct ListNode *h) { return h; }"),
    "cpp": (".cpp", "vector<int> f(ListNode *h) { return {1, 2}; }",
            "ListNode *f(ListNode *h) { return h; }"),
    "java": (".java", "class Solution { public int[] f(ListNode h) { return new int[] {1, 2}; } }",
             "class Solution { public ListNode f(ListNode h) { return h; } }"),
    "rust": (".rs", "fn f(_h: Option<Box<ListNode>>) -> Vec<i32> { vec![1, 2] }",
             "fn f(h: Option<Box<ListNode>>) -> Option<Box<ListNode>> { h }"),
    "go": (".go", "func f(h *ListNode) []int { return []int{1, 2} }",
           "func f(h *ListNode) *ListNode { return h }"),
}


def reason(run):
    return run["message"] if run["verdict"] == "CE" else run["cases"][0]["message"]


@pytest.mark.parametrize("extension, array, nodes", by_language(SOLVERS))
def test_an_array_and_a_list_are_different_answers(suite, extension, array, nodes):
    suite.problem(SAME, {"a" + extension: array}, id="a", signature="f(h: ListNode) -> ListNode")
    suite.problem(SAME, {"b" + extension: nodes}, id="b", signature="f(h: ListNode) -> int[]")
    first, second = suite.run().exits(1).runs
    if extension in (".py", ".js", ".ts"):
        assert (first["verdict"], second["verdict"]) == ("WA", "WA")
        assert "returned an array, but the signature's result is ListNode" in reason(first)
        assert "returned a ListNode, but the signature's result is int[]" in reason(second)
    else:
        assert "[], not ListNode" in reason(first)
        assert "it returns ListNode, not int[]" in reason(second)


@pytest.mark.parametrize("extension, array, nodes", by_language(
    {name: SOLVERS[name] for name in ("python", "javascript", "c")}))
@pytest.mark.parametrize("result", ["ListNode", "int[]"])
def test_a_guessed_signature_takes_either(suite, extension, array, nodes, result):
    suite.problem(SAME, {"a" + extension: array, "b" + extension: nodes},
                  signature=f"solution(h: ListNode) -> {result}").run().passes()


@pytest.mark.needs("python", "javascript")
@pytest.mark.parametrize("result, expected, answer", [
    ("TreeNode", [2], "h.next"),
    ("ListNode[]", [[1, 2], [2]], "[h, [2]]"),
    ("int[][]", [[1, 2]], "[h]"),
])
def test_each_part_of_an_answer_is_checked(suite, result, expected, answer):
    solvers = {"a.py": f"def f(h):\n    return {answer}\n", "a.js": f"const f = (h) => {answer};"}
    suite.problem([([[1, 2]], expected)], solvers, signature=f"f(h: ListNode) -> {result}")
    for run in suite.run().exits(1).runs:
        assert f"the signature's result is {result}" in reason(run)


@pytest.mark.needs("python")
def test_an_annotation_does_not_overrule_the_signature(suite):
    solvers = {"slices.py": "def f(h: list):\n    return h[:]\n",
               "walks.py": "def f(h: list) -> ListNode:\n    return [h.val, h.next.val]\n"}
    result = suite.problem(SAME, solvers, signature="f(h: ListNode) -> int[]").run()
    assert [run["verdict"] for run in result.runs] == ["RE", "AC"]


@pytest.mark.needs("c")
def test_a_compiled_function_must_take_the_nodes(suite):
    suite.problem([([[1, 2]], 1)], {"a.c": "int f(int *h, int hSize) { return h[0]; }"},
                  signature="f(h: ListNode) -> int")
    assert "not ListNode" in reason(suite.run().exits(1).run)


@pytest.mark.needs("python")
def test_import_names_no_signature_whose_nodes_it_guessed(suite):
    suite.write("s.txt", "Given the root of a binary tree, return the nodes on its left edge.\n"
                         "Example 1:\nInput: root = [1,2]\nOutput: [1,2]\n")
    suite.write("edge.py", "def edge(root):\n    return [root.val, root.left.val]\n")
    suite.judge("import", "s.txt", "--id", "p", "--solver", "edge.py").exits(0)
    assert '"solution(root: TreeNode)' in (suite.root / "problems/p/problem.json").read_text()
    suite.run().passes()


# Each level's two links lead to one node, so the tree doubles with every level.
DOUBLING = {
    "python": (".py", "def f(n):\n    t = None\n    for i in range(n):\n"
                      "        t = TreeNode(i, t, t)\n    return t\n"),
    "javascript": (".js", "function f(n) { let t = null;"
                          " for (let i = 0; i < n; i++) t = new TreeNode(i, t, t); return t; }"),
    "cpp": (".cpp", "TreeNode *f(int n) { TreeNode *t = nullptr;"
                    " for (int i = 0; i < n; i++) t = new TreeNode(i, t, t); return t; }"),
    "java": (".java", "class Solution { TreeNode f(int n) { TreeNode t = null;"
                      " for (int i = 0; i < n; i++) t = new TreeNode(i, t, t); return t; } }"),
    "rust": (".rs", "fn f(n: i32) -> Option<Rc<RefCell<TreeNode>>> { (0..n).fold(None, |t, val|"
                    " Some(Rc::new(RefCell::new(TreeNode { val, left: t.clone(), right: t })))) }"),
    "go": (".go", "func f(n int) (t *TreeNode) {\n"
                  "for i := 0; i < n; i++ { t = &TreeNode{i, t, t} }\nreturn t }"),
}


@pytest.mark.parametrize("extension, source", by_language(DOUBLING))
def test_shared_nodes_are_written_out_up_to_the_output_limit(suite, extension, source):
    cases = [([3], [2, 1, 1, 0, 0, 0, 0]), ([60], [])]
    suite.problem(cases, {"a" + extension: source}, signature="f(n: int) -> TreeNode",
                  output_limit_mb=1)
    suite.run().expect("AC", "OLE")


@pytest.mark.parametrize("extension, source", by_language({
    "python": (".py", "def f(n):\n    return TreeNode(0, f(n - 1), f(n - 1)) if n else None\n"),
    "cpp": (".cpp", "TreeNode *f(int n) { return n ? new TreeNode(0, f(n - 1), f(n - 1)) : 0; }"),
}))
def test_the_output_limit_counts_an_answer_as_the_case_spells_it(suite, extension, source):
    cases = [([18], [0] * (2**18 - 1)), ([20], [])]
    suite.problem(cases, {"a" + extension: source}, signature="f(n: int) -> TreeNode",
                  output_limit_mb=1, time_limit_ms=AMPLE_MS)
    suite.run().expect("AC", "OLE")


@pytest.mark.needs("python")
def test_a_node_with_no_value_is_no_gap(suite):
    source = "def f(t):\n    t.left = TreeNode(None)\n    return t\n"
    suite.problem([([[1]], [1])], {"a.py": source}, signature="f(t: TreeNode) -> TreeNode")
    suite.run().expect("WA").says("the tree has a node with no value")


@pytest.mark.needs("python")
@pytest.mark.parametrize("answer, result, words", [
    ("{'val': 1}", "ListNode", "it returned a dict, but"),
    ("[h, []]", "ListNode[]", "it returned an array in place of a ListNode, but"),
])
def test_the_part_that_is_no_node_is_named(suite, answer, result, words):
    suite.problem([([[1]], [])], {"a.py": f"def f(h):\n    return {answer}\n"},
                  signature=f"f(h: ListNode) -> {result}")
    suite.run().expect("WA").says(words)


@pytest.mark.parametrize("extension, source", by_language({
    "python": (".py", "def f(t: TreeNode) -> int:\n    return 1\n"),
    "typescript": (".ts", "function f(t: TreeNode | null): number { return 1; }"),
    "c": (".c", "int f(struct TreeNode *t) { return 1; }"),
}))
def test_a_value_with_no_parent_makes_no_tree(suite, extension, source):
    cases = [([[1, None, 2]], 1), ([[1, None, None, 2]], 1)]
    suite.problem(cases, {"a" + extension: source}, signature="solution(t: any) -> int")
    suite.run().expect("AC", "RE").says("do not form")


@pytest.mark.parametrize("extension, source", by_language({
    "python": (".py", "class C:\n    def g(self, h):\n        h.next = h\n        return h\n"
                      "    def k(self):\n        while True:\n            pass\n"),
    "c": (".c", "typedef int C; C *cCreate(void) { return 0; } int cK(C *c) { for (;;) {} }\n"
                "struct ListNode *cG(C *c, struct ListNode *h) { return h->next = h; }"),
}))
def test_a_cycle_counts_before_what_a_later_call_does(suite, extension, source):
    cases = [([["C", "g", "k"], [[], [[1]], []]], [None, [1], 1])]
    suite.problem(cases, {"a" + extension: source}, time_limit_ms=200,
                  signature=["C()", "g(h: ListNode) -> ListNode", "k() -> int"])
    suite.run().expect("WA").says("call 2, g([1]): the list has a cycle")


# Each shows the values that its untyped parameters were given, or else follows their links.
UNTYPED = {
    "java": (".java", "class Solution { String f(Object t, Object[] lists) {"
                      " return (t + \"\" + Arrays.toString(lists)).replace(\",\", \"\"); } }",
             "[1 null 2 3][[4 5] []]"),
    "go": (".go", "func f(t any, lists []any) string { return fmt.Sprintf(\"%v%v\", t, lists) }",
           "[1 <nil> 2 3][[4 5] []]"),
    "typescript": (".ts", "const f = (t: any, lists: any[]) =>"
                          " `${t.right.left.val} ${lists[0].next.val} ${lists[1]}`;", "3 5 null"),
}


@pytest.mark.parametrize("extension, source, shown", by_language(UNTYPED))
def test_an_untyped_parameter_never_gets_a_table(suite, extension, source, shown):
    suite.problem([([[1, None, 2, 3], [[4, 5], []]], shown)], {"a" + extension: source},
                  signature="f(t: TreeNode, lists: ListNode[]) -> string").run().passes()


# The solver takes and returns nodes by another name, which a second file defines.
OTHER_NAMES = {
    "cpp": {"a.cpp": '#include "fork.h"\nFork f(Fork t) { return t->right; }',
            "fork.h": "typedef TreeNode *Fork;"},
    "java": {"a.java": "import parts.Fork;\n"
                       "class Solution { Fork f(Fork t) { return t.right; } }",
             "parts/Fork.java":
                 "package parts; public class Fork { public int val; public Fork left, right; }"},
    "go": {"a.go": "import \"x/parts\"\nfunc f(t *parts.BST) *parts.BST { return t.Right }",
           "parts/parts.go": "package parts\ntype BST struct { Val int; Left, Right *BST }"},
}


@pytest.mark.parametrize("files", by_language({name: [row] for name, row in OTHER_NAMES.items()}))
@pytest.mark.parametrize("settings", [
    {}, {"signature": "f(t: TreeNode) -> TreeNode"}, {"signature": "solution(t: any) -> any"},
], ids=["none", "nodes", "any"])
def test_a_node_class_of_another_name_needs_no_signature(suite, files, settings):
    cases = [([[1, None, 2, None, 3, 4]], [2, None, 3, 4]), ([[1, 5, 6]], [6])]
    suite.problem(cases, files, **settings).run().passes()


@pytest.mark.parametrize("files", by_language({
    "cpp": [{"a.cpp": '#include "row.h"\nint f(Row h) { return h[1]; }',
             "row.h": "typedef vector<int> Row;"}],
    "rust": [{"a.rs": "mod parts;\nuse parts::row::Row;\nfn f(h: Row) -> i32 { h[1] }",
              "parts/mod.rs": "pub mod row { pub type Row = Vec<i32>; }"}],
}))
def test_an_array_of_another_name_never_gets_a_table(suite, files):
    suite.problem([([[7, 8]], 8)], files, signature="f(h: ListNode) -> int").run().passes()


@pytest.mark.needs("rust")
def test_rust_nodes_of_another_name_are_built_from_level_order(suite):
    files = {"a.rs": "mod parts;\nuse parts::Fork;\n"
                     "fn f(t: Fork) -> Fork { t?.borrow().right.clone() }",
             "parts/mod.rs": "use std::{cell::RefCell, rc::Rc};\n"
                             "pub type Fork = Option<Rc<RefCell<crate::TreeNode>>>;"}
    cases = [([[1, None, 2, None, 3, 4]], [2, None, 3, 4]), ([[]], [])]
    suite.problem(cases, files, signature="f(t: TreeNode) -> TreeNode").run().passes()


# Each links the tail of a list back to the node that is k steps from its head.
LOOPING = {
    "javascript": (".js", "function f(h, k) { let t = h, to = h; while (t.next) t = t.next;"
                          " while (k--) to = to && to.next; t.next = to; return h; }"),
    "java": (".java", "class Solution { ListNode f(ListNode h, int k) { ListNode t = h, to = h;"
                      " while (t.next != null) t = t.next; while (k-- > 0) to = to.next;"
                      " t.next = to; return h; } }"),
}


@pytest.mark.parametrize("extension, source", by_language(LOOPING))
def test_a_cycle_is_found_wherever_it_starts(suite, extension, source):
    values = list(range(7))
    suite.problem([([values, k], values) for k in range(8)], {"a" + extension: source},
                  signature="f(h: ListNode, k: int) -> ListNode")
    result = suite.run().expect(*["WA"] * 7, "AC")
    assert all("the list has a cycle" in case["message"] for case in result.cases[:7])
