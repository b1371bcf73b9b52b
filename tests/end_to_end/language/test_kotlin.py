"""Kotlin solvers, as they are pasted. The compiler is slow, so each solver serves many checks."""
import pytest

from harness import AMPLE_MS, failure
from samples import DEEP, LEFT_CHAIN, calls

pytestmark = pytest.mark.needs("kotlin")


def test_without_the_compiler_there_is_no_verdict(suite):
    suite.problem([([1], 2)], {"a.kt": "fun f(x: Int) = x + 1"})
    suite.run(env={"KOTLINC": "/absent"}).exits(3).says("kotlinlang.org")
    suite.run(env={"KOTLINC": "true"}).exits(3).says("does not behave like kotlinc")


def test_a_design_class_with_every_kind_of_member(suite):
    source = """\
        package kotlin
        import TreeNode
        class Echo(private val base: Int, private val step: Int = 2) {
            private val seen = LinkedList<Int>()
            fun note(x: Int) = seen.add(x)
            fun next() = base + step + seen.size + count++
            internal fun text(words: Array<String>): List<String> = words.map { it + "한" }
            fun rows(a: List<List<Int>>): Array<IntArray> = Array(a.size) { a[it].toIntArray() }
            fun swap(p: Pair<Int, Long>) = Triple(p.second, p.first, BigInteger.TEN)
            fun pick(a: List<String>) = 1
            fun pick(a: IntArray) = ArrayDeque(a.toList())[0]
            fun pick(a: Array<IntArray>) = 3
            fun depth(t: TreeNode?, above: Int = 0): Int =
                if (t == null) above else max(depth(t.left, above + 1), depth(t.right, above + 1))
            fun prepend(head: ListNode?) = ListNode(7, head).also { it.next.next = null }
            fun even(a: IntArray): Int {
                return a.first { it % 2 == 0 }
            }
            fun flip(n: Node) = n.apply { children = children.reversed() }
            fun wrap(a: List<NestedInteger>) = NestedInteger().apply { a.forEach(::add) }
            companion object { var count = 0 }
        }
        """
    signature = [
        "Echo(base: int)",
        "note(x: int)",
        "next() -> int",
        "text(words: string[]) -> string[]",
        "rows(a: int[][]) -> int[][]",
        "swap(p: long[]) -> long[]",
        "pick(a: int[]) -> int",
        "depth(t: TreeNode) -> int",
        "prepend(head: ListNode) -> ListNode",
        "flip(n: NaryNode) -> NaryNode",
        "wrap(a: NestedInteger[]) -> NestedInteger",
        "even(a: int[]) -> int",
    ]
    start = ("Echo", [10], None)
    cases = [
        calls(
            start,
            ("note", [1], None),
            ("next", [], 13),
            ("text", [["é😀"]], ["é😀한"]),
            ("rows", [[[1], []]], [[1], []]),
            ("swap", [[1, 2**40]], [2**40, 1, 10]),
            ("pick", [[2]], 2),
            ("depth", [LEFT_CHAIN], DEEP),
            ("prepend", [[1]], [7, 1]),
            ("flip", [[1, None, 2, 3]], [1, None, 3, 2]),
            ("wrap", [[1, [2]]], [1, [2]]),
        ),
        calls(start, ("next", [], 12)),
        calls(start, ("even", [[1]], 0)),
    ]
    suite.problem(cases, {"a.kt": source}, signature=signature, time_limit_ms=AMPLE_MS)
    result = suite.run_both_ways().expect("AC", "AC", "RE")
    assert "NoSuchElementException" in failure(result.cases[2])
    assert "at kotlin.Echo.even (problems/p/a.kt:17)" in failure(result.cases[2])


def test_a_program_gets_each_verdict(suite):
    source = """\
        fun down(n: Int): Int = if (n == 0) 0 else 1 + down(n - 1)
        fun main() {
            when (val n = readln().toInt()) {
                0 -> println(Helper.half(1) / n)
                1 -> println(List(1000) { LongArray(1_000_000) }.size)
                else -> println(down(n))
            }
        }
        """
    cases = [(f"{n}\n", f"{n}\n") for n in (DEEP, 0, 1, -1)]
    files = {"a.kt": source, "given/Helper.kt": "object Helper { fun half(x: Int) = x / 2 }"}
    suite.problem(cases, files, support=["given/Helper.kt"], time_limit_ms=AMPLE_MS,
                  memory_limit_mb=64)
    result = suite.run().expect("AC", "RE", "MLE", "RE").says("StackOverflowError")
    assert result.cases[1]["detail"].strip() == "at main (problems/p/a.kt:4)"


def test_an_error_is_shown_as_the_file_has_it(suite):
    line = "fun f(head: ListNode?): Int = head.`val`"
    run = suite.problem([([[1]], 1)], {"a.kt": line}).run().run
    place, quoted, caret = run["message"].splitlines()
    assert run["verdict"] == "CE" and place.startswith("problems/p/a.kt:1: error: ")
    assert (quoted, caret.index("^")) == (line, line.index("."))


def test_the_starter_compiles_and_a_function_needs_no_class(suite):
    signature = "f(in: int[][], s: string[], t: TreeNode) -> char[]"
    suite.problem([([[[1]], ["a"], [1]], [])], {}, signature=signature)
    suite.judge("new", "p", "--language", "kotlin").exits(0)
    starter = suite.root / "problems/p/solution.kt"
    text = starter.read_text()
    assert "fun f(in_: Array<IntArray>, s: Array<String>, t: TreeNode?): CharArray {" in text
    starter.write_text(text.replace("class Solution {", "").rstrip().removesuffix("}"))
    suite.run().passes()
