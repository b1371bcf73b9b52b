"""Go solvers, as they are pasted."""
import pytest

from harness import AMPLE_MS, failure
from samples import KNOTTED_NODES, NODES, SOUND_NODES, calls

pytestmark = pytest.mark.needs("go")

TEXT = 'é😀"\\\n\x00/'


def test_declared_types_decide_how_values_travel(suite):
    source = """
        type Echo struct{}
        func Constructor() *Echo { return &Echo{} }
        func (Echo) Wide(a int64, b uint32) []int { return []int{int(a), int(b)} }
        func (Echo) Real(x float64, whole int) float32 { return float32(x) / float32(whole) }
        func (Echo) Text(s, t string) []string { return []string{s, t} }
        func (Echo) Letters(grid [][]rune) rune { return grid[1][0] }
        func (Echo) Upper(letters []byte) []byte { return bytes.ToUpper(letters) }
        func (Echo) Code(letter byte, step byte) byte { return letter + step }
        func (Echo) Small(x int32) int32 { return -x }
        func (Echo) Pairs(p [][2]int) (sums [][]int) {
            for _, pair := range p { sums = append(sums, []int{pair[0] + pair[1]}, nil) }
            return
        }
        func (Echo) Same(x any) any { return x }
        func (e *Echo) Nothing() {}
        """
    signature = [
        "Echo()",
        "wide(a: long, b: long) -> long[]",
        "real(x: double, whole: double) -> double",
        "text(s: string, t: string) -> string[]",
        "letters(grid: char[][]) -> char",
        "upper(letters: char[]) -> char[]",
        "code(letter: char, step: int) -> int",
        "small(x: int) -> int",
        "pairs(p: int[][]) -> int[][]",
        "same(x: any) -> any",
        "nothing()",
    ]
    mixed = {"a": [1, 2.5, None, True, "]"], "b": {}}
    case = calls(
        ("Echo", [], None),
        ("wide", [-(2**63), 2**32 - 1], [-(2**63), 2**32 - 1]),
        ("real", [1, 4.0], 0.25),
        ("text", [TEXT, ""], [TEXT, ""]),
        ("letters", [[[], ["한"]]], "한"),
        ("upper", [["a", "1"]], ["A", "1"]),
        ("code", ["a", 2], 99),
        ("small", [65], -65),
        ("pairs", [[[1, 2]]], [[3], []]),
        ("pairs", [[]], []),
        ("same", [mixed], mixed),
        ("nothing", [], None),
    )
    too_large = calls(("Echo", [], None), ("wide", [0, -1], []))
    result = suite.problem([case, too_large], {"a.go": source}, signature=signature).run()
    result.expect("AC", "RE")
    assert "-1, which the solver's uint32 cannot hold" in failure(result.cases[1])


def test_lists_and_trees(suite):
    source = """
        type Nodes struct{}
        func Constructor() Nodes { return Nodes{} }
        func (n *ListNode) first() int { return n.Val }
        func (*Nodes) Lists(all []*ListNode) []*ListNode { return all }
        func (*Nodes) Tree(root *TreeNode) *TreeNode { return root }
        func (*Nodes) Left(root *TreeNode) []*TreeNode { return []*TreeNode{root.Left} }
        func (*Nodes) Share(root *TreeNode) *TreeNode { return &TreeNode{0, root, root} }
        func (*Nodes) Knot(root *TreeNode) *TreeNode { root.Left.Right = root; return root }
        func (*Nodes) Ring(head *ListNode) *ListNode { head.Next.Next = head.Next; return head }
        """
    signature = [*NODES, "ring(head: ListNode) -> ListNode"]
    ring = calls(("Nodes", [], None), ("ring", [[1, 2]], [1, 2]))
    cases = [SOUND_NODES, KNOTTED_NODES, ring]
    suite.problem(cases, {"a.go": source}, signature=signature, time_limit_ms=AMPLE_MS)
    result = suite.run().expect("AC", "WA", "WA")
    assert "tree has a cycle" in result.cases[1]["message"]
    assert "list has a cycle" in result.cases[2]["message"]


def test_an_answer_left_in_an_argument(suite):
    source = "func flip(skip int, s []byte) { slices.Reverse(s[skip:]) }"
    cases = [([1, ["a", "b", "c"]], ["a", "c", "b"])]
    suite.problem(cases, {"a.go": source}, signature="flip(skip: int, s: char[])", answer="s")
    suite.run().passes()


def test_packages_are_supplied_and_the_solvers_own_names_win(suite):
    solvers = {
        "bare.go": """
            func bump(head *ListNode) *ListNode {
                list, time := []int{head.Val}, 1
                sort.Ints(list)
                head.Val = list[0] + time*int(math.Abs(-1))
                return head
            }
            """,
        "own.go": """
            // A comment comes first.
            package leetcode

            import (
                "fmt"
                rand "strconv"
            )

            type ListNode struct {
                seen bool
                val  int32
                next *ListNode
            }
            var (
                heap, bits = 0, 0
            )
            func init() { bits = len(strings.TrimSpace(rand.Itoa(7))) }
            func max(a int32) int32 { return a + int32(bits) }
            func bump(head *ListNode) *ListNode { head.val = max(head.val); return head }
            func main() { panic(fmt.Sprint("main must not run")) }
            """,
        "modules.go": """
            package main
            import . "example.com/me/lists"
            func bump(head *ListNode) *ListNode { return Bump(head) }
            """,
        "lists/lists.go": """
            package lists
            import "../steps"
            type ListNode struct { Val int; Next *ListNode }
            func Bump(head *ListNode) *ListNode { head.Val += steps.One; return head }
            """,
        "steps/steps.go": "package steps\nconst One = 1\n",
    }
    signature = "bump(head: ListNode) -> ListNode"
    suite.problem([([[1, 5]], [2, 5])], solvers, signature=signature).run().passes()


@pytest.mark.needs("gods")
def test_the_gods_containers(suite):
    source = """
        func least(a []int) int {
            seen := treemap.NewWith(utils.IntComparator)
            for _, x := range a { seen.Put(x, true) }
            key, _ := seen.Min()
            return key.(int)
        }
        """
    suite.problem([([[3, 1, 2]], 1)], {"a.go": source}).run().passes()


def test_panics_recursion_and_memory(suite):
    source = """\
        func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }
        func pick(a []int, i int) int { return a[i] }
        var kept, garbage []byte
        func fill(mb int) []byte { return bytes.Repeat([]byte{1}, mb<<20) }
        func f(x int) int {
            fmt.Print("trying ", x)
            switch x {
            case 0: return pick(nil, 3)
            case 1: return depth(500_000)
            case 2: return depth(-1)
            case 3: return <-make(chan int)
            case 5: return cap(append(garbage, make([]byte, 1<<46)...))
            }
            kept = fill(75)
            for i := 0; i < 200; i++ { garbage = fill(1) }
            return len(kept) >> 20
        }
        """
    cases = [([0], 0), ([1], 500_000), ([2], 0), ([3], 0), ([4], 75), ([5], 0)]
    suite.problem(cases, {"a.go": source}, signature="f(x: int) -> int", memory_limit_mb=128,
                  time_limit_ms=AMPLE_MS)
    result = suite.run().expect("RE", "AC", "MLE", "RE", "AC", "MLE")
    assert "goroutine" not in result.cases[5]["log"]
    report = failure(result.cases[0])
    assert "index out of range [3]" in report
    assert "problems/p/a.go:2 in pick" in report
    assert "problems/p/a.go:8 in f" in report
    assert "trying 0" in report
    assert report.count("  at ") == 2
    assert "deadlock" in failure(result.cases[3])
    assert "problems/p/a.go:11" in failure(result.cases[3])


def test_a_program(suite):
    source = """\
        package main

        import "fmt"

        func main() {
            var a, b int
            fmt.Scan(&a, &b)
            fmt.Println(a / b)
        }
        """
    result = suite.problem([("6 3\n", "2\n"), ("1 0\n", "")], {"a.go": source}).run()
    report = failure(result.expect("AC", "RE").cases[1])
    assert "divide by zero" in report
    assert "problems/p/a.go:8 in main" in report


def test_debug_checks_unsafe_pointers(suite):
    source = """\
        var cell = new([2]int64)
        func f(x int) int {
            cell = new([2]int64)
            return int((*[64]int64)(unsafe.Pointer(cell))[x])
        }
        """
    suite.problem([([0], 0)], {"a.go": source}).run().passes()
    assert "problems/p/a.go:4" in failure(suite.run("--debug").expect("RE").cases[0])


@pytest.mark.parametrize(
    "source, words",
    [
        ("func f(x int) int { return y + bits.Len(1) }\n", ["a.go:1:28", "undefined: y"]),
        ("package p\nfunc f(x int) int {\n  return bits.Len(1)\n", ["a.go:3", "unexpected EOF"]),
        ("func f(x int) int { return x }\nvar f int\n", ["a.go:2:5", "a.go:1:6"]),
    ],
    ids=["name", "bracket", "twice"],
)
def test_a_compile_error_is_at_the_users_line(suite, source, words):
    run = suite.problem([([1], 1)], {"a.go": source}, signature="f(x: int) -> int").run().run
    assert run["verdict"] == "CE"
    assert [word for word in words if word not in run["message"]] == [], run["message"]
    assert "judge_" not in run["message"]
    assert "[" not in run["message"]


def test_a_container_that_is_not_installed_is_not_the_solvers_fault(suite):
    solvers = {
        "generic.go": "func f(x int) int { return redblacktree.New[int, int]().Size() }",
        "typo.go": "func f(x int) int { return priorityqueue }",
    }
    result = suite.problem([([1], 0)], solvers).run().says("redblacktree from the gods library")
    assert result.verdicts_by_solver == {"generic.go": "JE", "typo.go": "CE"}
