"""Rust solvers, as they are pasted."""
import pytest

from harness import failure
from samples import KNOTTED_NODES, NODES, SOUND_NODES, calls

pytestmark = pytest.mark.needs("rust")

TEXT = 'é😀"\\\n\x00/'


def test_declared_types_decide_how_values_travel(suite):
    source = """
        //! Inner documentation and attributes come first.
        #![allow(dead_code)]
        struct Echo;
        impl Echo {
            fn new() -> Self { Echo }
            fn wide(&self, a: i64, b: u32, c: usize) -> Vec<i64> { vec![a, b as i64, c as i64] }
            fn real(&self, x: f64, whole: i32) -> f32 { (x / whole as f64) as f32 }
            fn text<'a>(&self, s: &'a str, t: String) -> (&'a str, String) { (s, t) }
            fn letters(&self, grid: &[Vec<char>]) -> char { grid[1][0] }
            fn upper(&self, bytes: Vec<u8>) -> Vec<u8> { bytes.to_ascii_uppercase() }
            fn code(&self, letter: u8) -> u8 { letter }
            fn pairs(&self, p: Vec<(i32, i32)>) -> Vec<[i32; 1]> {
                p.iter().map(|&(a, b)| [a + b]).collect()
            }
            fn maybe(&self, x: Option<i32>) -> Option<bool> { x.map(|x| x > 0) }
            fn distinct_of(&self, a: &Vec<i32>) -> BTreeSet<i32> { a.iter().copied().collect() }
            fn max(&mut self, a: i32, b: i32) -> i32 { max(a, b) }
            fn r#move(&mut self) {}
        }
        /** A trailing comment, as LeetCode writes one. */
        """
    signature = [
        "Echo()",
        "wide(a: long, b: long, c: int) -> long[]",
        "real(x: double, whole: double) -> double",
        "text(s: string, t: string) -> any",
        "letters(grid: char[][]) -> char",
        "upper(bytes: char[]) -> char[]",
        "code(letter: char) -> int",
        "pairs(p: int[][]) -> int[][]",
        "maybe(x: any) -> any",
        "distinctOf(a: int[]) -> int[]",
        "max(a: int, b: int) -> int",
        "move()",
    ]
    case = calls(
        ("Echo", [], None),
        ("wide", [-(2**63), 2**32 - 1, 0], [-(2**63), 2**32 - 1, 0]),
        ("real", [1, 4.0], 0.25),
        ("text", [TEXT, ""], [TEXT, ""]),
        ("letters", [[[], ["한"]]], "한"),
        ("upper", [["a", "1"]], ["A", "1"]),
        ("code", ["a"], 97),
        ("pairs", [[[1, 2], [3, 4]]], [[3], [7]]),
        ("maybe", [None], None),
        ("maybe", [3], True),
        ("distinctOf", [[3, 1, 3]], [1, 3]),
        ("max", [1, 2], 2),
        ("move", [], None),
    )
    too_large = calls(("Echo", [], None), ("wide", [0, -1, 0], []))
    result = suite.problem([case, too_large], {"a.rs": source}, signature=signature).run()
    result.expect("AC", "RE")
    assert "-1, which the solver's u32 cannot hold" in failure(result.cases[1])


def test_lists_and_trees(suite):
    source = """
        type Tree = Option<Rc<RefCell<TreeNode>>>;
        impl ListNode { fn first(&self) -> i32 { self.val } }
        struct Nodes {}
        impl Nodes {
            fn lists(&self, all: Vec<Option<Box<ListNode>>>) -> Vec<Option<Box<ListNode>>> { all }
            fn tree(&self, root: Tree) -> Tree { root }
            fn left(&self, root: Tree) -> Vec<Tree> { vec![root.unwrap().borrow().left.clone()] }
            fn share(&self, root: Tree) -> Tree {
                let top = TreeNode { val: 0, left: root.clone(), right: root };
                Some(Rc::new(RefCell::new(top)))
            }
            fn knot(&self, root: Tree) -> Tree {
                let child = root.as_ref()?.borrow().left.clone()?;
                child.borrow_mut().right = root.clone();
                root
            }
        }
        """
    result = suite.problem([SOUND_NODES, KNOTTED_NODES], {"a.rs": source}, signature=NODES).run()
    result.expect("AC", "WA")
    assert "cycle" in result.cases[1]["message"]


def test_a_design_class_needs_no_signature(suite):
    source = """
        struct Bag { items: Vec<i32> }
        impl Bag {
            fn new(items: Vec<i32>) -> Self { Self { items } }
            fn take_last(&mut self) -> i32 { self.items.pop().unwrap() }
        }
        """
    sound = calls(("Bag", [[4]], None), ("takeLast", [], 4))
    emptied = calls(("Bag", [[4]], None), ("takeLast", [], 4), ("takeLast", [], 0))
    result = suite.problem([sound, emptied], {"a.rs": source}).run().expect("AC", "RE")
    assert "call 3" in failure(result.cases[1])


def test_an_answer_left_in_an_argument(suite):
    solvers = {
        "slice.rs": "fn flip(a: &mut [i32]) { a.reverse() }",
        "moved.rs": "fn flip(mut a: Vec<i32>) { a.reverse() }",
    }
    result = suite.problem([([[1, 2]], [2, 1])], solvers, signature="flip(a: int[])").run()
    assert result.verdicts_by_solver == {"slice.rs": "AC", "moved.rs": "WA"}
    assert "&mut" in result.run_of("moved.rs")["cases"][0]["message"]


def test_the_solvers_own_definitions_win(suite):
    solvers = {
        "own.rs": """
            struct ListNode { val: i64, next: Option<Box<ListNode>>, seen: bool }
            impl ListNode { fn new(val: i64) -> Self { ListNode { val, next: None, seen: false } } }
            struct Solution;
            fn max(a: i64) -> i64 { a + 1 }
            impl Solution {
                fn bump(&self, mut head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
                    head.as_mut()?.val = max(head.as_ref()?.val);
                    head
                }
            }
            fn main() { panic!("main must not run") }
            """,
        "globs.rs": """
            mod lists;
            use lists::*;
            use std::sync::atomic::*;
            fn bump(mut head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
                head.as_mut()?.val += AtomicI32::new(1).load(Ordering::SeqCst);
                head
            }
            """,
        "lists/mod.rs": "pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }",
    }
    signature = "bump(head: ListNode) -> ListNode"
    suite.problem([([[1, 5]], [2, 5])], solvers, signature=signature).run().passes()


FAILING = """\
    fn depth(n: u32) -> u32 { if n == 0 { 0 } else { depth(n - 1) % 7_000_000 + 1 } }
    fn f(x: i32) -> i32 {
        print!("trying {x}");
        match x {
            0 => vec![1][x as usize + 3],
            1 => depth(1_000_000 * x as u32) as i32,
            2 => vec![x; 1 << 44].into_iter().rev().step_by(x as usize).fold(0, |a, b| a / 3 + b),
            _ => [i32::MAX, x].iter().sum(),
        }
    }
    """


def test_panics_recursion_and_memory(suite):
    cases = [([0], 0), ([1], 1_000_000), ([2], 0), ([3], -(2**31) + 2)]
    result = suite.problem(cases, {"a.rs": FAILING}, signature="f(x: int) -> int").run()
    result.expect("RE", "AC", "MLE", "AC")
    report = failure(result.cases[0])
    assert "index out of bounds" in report
    assert "problems/p/a.rs:5" in report
    assert "trying 0" in report
    assert "judge_" not in report
    assert "RUST_BACKTRACE" not in report


def test_debug_finds_an_overflow_inside_the_library(suite):
    suite.problem([([3], -(2**31) + 2)], {"a.rs": FAILING}, signature="f(x: int) -> int")
    report = failure(suite.run("--debug").expect("RE").cases[0])
    assert "overflow" in report
    assert "problems/p/a.rs:8" in report
    assert "driver" not in report


def test_a_program(suite):
    source = """\
        fn depth(n: u64) -> u64 { if n == 0 { 0 } else { depth(n - 1) % 7_000_000 + 1 } }
        fn main() {
            let mut line = String::new();
            std::io::stdin().read_line(&mut line).unwrap();
            println!("{}", depth(line.trim().parse().expect("a number")));
        }
        """
    result = suite.problem([("1000000\n", "1000000\n"), ("x\n", "")], {"a.rs": source}).run()
    report = failure(result.expect("AC", "RE").cases[1])
    assert "a number" in report
    assert "problems/p/a.rs:5" in report


@pytest.mark.parametrize(
    "source, words",
    [
        ("impl Solution {\n    fn f(x: i32) -> i32 { y }\n}\n", ["a.rs:2:27", "`y`"]),
        ("impl Solution {\n    fn f(x: i32) -> i32 { x }\n", ["a.rs:2", "unclosed"]),
    ],
    ids=["name", "bracket"],
)
def test_a_compile_error_is_at_the_users_line(suite, source, words):
    run = suite.problem([([1], 1)], {"a.rs": source}, signature="f(x: int) -> int").run().run
    assert run["verdict"] == "CE"
    assert [word for word in words if word not in run["message"]] == [], run["message"]
    assert "judge_" not in run["message"]


def test_a_crate_of_leetcodes_is_not_the_solvers_fault(suite):
    suite.problem([([1], 1)], {"a.rs": "use rand::Rng;\nfn f(x: i32) -> i32 { x }"})
    assert suite.run().says("target/release/deps").run["verdict"] == "JE"
