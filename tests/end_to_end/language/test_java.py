"""Java solvers, as they are pasted."""
import pytest

from harness import AMPLE_MS, failure
from samples import DEEP, LEFT_CHAIN, calls

pytestmark = pytest.mark.needs("java")

TEXT = 'é😀"\\\n\x00/,]'
ASCII_LOCALE = {"LANG": "C", "LC_ALL": "C"}


def test_declared_types_decide_how_values_travel(suite):
    source = """
        class Echo {
            long[] wide(long a, Long b) { return new long[] {a, b}; }
            float real(double x, int whole) { return (float) x / whole; }
            List<String> text(String[] words) { return List.of(words[0] + "한", words[1]); }
            char letter(char[][] grid) { return grid[1][0]; }
            Set<Integer> sums(List<int[]> rows) {
                return rows.stream().map(r -> IntStream.of(r).sum()).collect(Collectors.toSet());
            }
            Deque<List<Short>> nested(Deque<List<Short>> rows) { return rows; }
            boolean[] flags(boolean... all) { return all; }
            Pair<Integer, String> pair(int x) { return new javafx.util.Pair<>(x, "s"); }
            BigInteger square(BigInteger x) { return x.multiply(x); }
            Map<String, int[]> table(Map<String, int[]> table) { return table; }
            Object same(Object x) { return x; }
            int pick(String s) { return 1; }
            int pick(List<Integer> a) { return 2; }
            int pick(int[][] a) { return 3; }
            void nothing() {}
        }
        """
    signature = [
        "Echo()",
        "wide(a: long, b: long) -> long[]",
        "real(x: double, whole: double) -> double",
        "text(words: string[]) -> string[]",
        "letter(grid: char[][]) -> char",
        "sums(rows: int[][]) -> int[]",
        "nested(rows: int[][]) -> int[][]",
        "flags(all: bool[]) -> bool[]",
        "pair(x: int) -> any",
        "square(x: any) -> any",
        "table(table: any) -> any",
        "same(x: any) -> any",
        "pick(a: int[]) -> int",
        "nothing()",
    ]
    mixed = {"a": [1, 2.5, 2**40, 2**70, None, True, "]"], "b": {}}
    case = calls(
        ("Echo", [], None),
        ("wide", [-(2**63), 2**63 - 1], [-(2**63), 2**63 - 1]),
        ("real", [1, 4.0], 0.25),
        ("text", [[TEXT, ""]], [TEXT + "한", ""]),
        ("letter", [[[], ["한"]]], "한"),
        ("sums", [[[1, 2], [], [-3, 6]]], [0, 3]),
        ("nested", [[[1], [], [2, 3]]], [[1], [], [2, 3]]),
        ("flags", [[True, False]], [True, False]),
        ("pair", [7], [7, "s"]),
        ("square", [10**20], 10**40),
        ("table", [{"k": [1, 2]}], {"k": [1, 2]}),
        ("same", [mixed], mixed),
        ("pick", [[1]], 2),
        ("nothing", [], None),
    )
    suite.problem([case], {"a.java": source}, signature=signature)
    suite.run_both_ways(env=ASCII_LOCALE).passes()


def test_lists_and_trees(suite):
    source = """
        class Nodes {
            int depth(TreeNode t) {
                return t == null ? 0 : 1 + Math.max(depth(t.left), depth(t.right));
            }
            TreeNode tree(TreeNode root) { return root; }
            List<ListNode> lists(ListNode[] heads) { return Arrays.asList(heads); }
            TreeNode[] shared(TreeNode t) { return new TreeNode[] {new TreeNode(0, t, t), null}; }
            ListNode ring(ListNode head) { return head.next.next = head; }
            TreeNode knot(TreeNode root) { return root.right.left = root; }
            Object nest() { List<Object> a = new ArrayList<>(); a.add(a); return a; }
            Object thing() { return this; }
        }
        """
    start = ("Nodes", [], None)
    long_list = list(range(DEEP))
    cases = [
        calls(
            start,
            ("depth", [LEFT_CHAIN], DEEP),
            ("tree", [LEFT_CHAIN], LEFT_CHAIN),
            ("tree", [[1, None, 2, 3]], [1, None, 2, 3]),
            ("tree", [[]], []),
            ("lists", [[long_list, []]], [long_list, []]),
            ("shared", [[1, None, 2]], [[0, 1, 1, None, 2, None, 2], []]),
        ),
        calls(start, ("ring", [[1, 2]], [1, 2])),
        calls(start, ("knot", [[1, 2, 3]], [1, 2, 3])),
        calls(start, ("nest", [], [])),
        calls(start, ("thing", [], [])),
    ]
    result = suite.problem(cases, {"a.java": source}, time_limit_ms=AMPLE_MS).run_both_ways()
    result.expect("AC", "WA", "WA", "WA", "WA")
    result.says("the list has a cycle", "the tree has a cycle", "contains itself", "class Nodes")


def test_an_answer_left_in_an_argument(suite):
    source = """
        class Solution {
            public int keep(List<Integer> nums) { nums.removeIf(x -> x < 0); return nums.size(); }
        }
        """
    cases = [([[1, -1, 2]], [1, 2]), ([[-1]], [-1])]
    suite.problem(cases, {"a.java": source}, answer="nums[:return]").run().expect("AC", "WA")


def test_the_solvers_own_definitions_and_layout(suite):
    solvers = {
        "1 odd-name.java": """
            /* ; */ package my.work; import java.awt.*;
            public class ListNode {
                private final int val;
                ListNode next;
                ListNode(int val, ListNode next) { this.val = val; this.next = next; }
            }
            public class Answer {
                public static ListNode f(ListNode head) {
                    List unused = null;
                    return new ListNode(0, head);
                }
                public static void main(String[] arguments) { System.exit(1); }
            }
            """,
        "nested.java": """
            class Pair { int first; }
            class Solution {
                class ListNode { int val; ListNode next; ListNode(int x) { val = x; } }
                public ListNode f(ListNode head) {
                    ListNode node = new ListNode(new Pair().first);
                    node.next = head;
                    return node;
                }
            }
            """,
    }
    suite.problem([([[1, 2]], [0, 1, 2])], solvers, signature="f(head: ListNode) -> ListNode")
    suite.run().passes()


def test_classes_in_files_beside_the_solver(suite):
    suite.write("cases.json", [{"input": [2], "expected": 7}])
    suite.write(
        "src/a.java",
        """
        package work;
        import util.Three;
        class Solution { public int f(int x) { return Helper.twice(x) + Three.VALUE; } }
        """,
    )
    helper = "package work; class Helper { static int twice(int x) { return %s; } }"
    suite.write("src/Helper.java", helper % "List.of(x, x).size() * x")
    suite.write("src/util/Three.java", "package util; public interface Three { int VALUE = 3; }")
    suite.run("src/a.java", "--cases", "cases.json").passes()
    suite.write("src/Helper.java", helper % "x")
    suite.run("src/a.java", "--cases", "cases.json").expect("WA")


def test_a_compile_error_quotes_the_users_own_line(suite):
    line = "class Solution { public int f(int x) { return missing; } }"
    run = suite.problem([([1], 1)], {"a.java": line}).run().run
    assert run["verdict"] == "CE"
    assert run["message"].splitlines()[:3] == [
        "problems/p/a.java:1: error: cannot find symbol",
        line,
        " " * line.index("missing") + "^",
    ]


@pytest.mark.parametrize(
    "source, words",
    [
        ("package a\nclass Solution { public int f(int x) { return x; } }", "^\n1 error"),
        ("class Solution { public int f(String s, int k) { return k; } }", "f(String s, int k)"),
    ],
)
def test_a_solver_that_cannot_be_called_is_told_why(suite, source, words):
    run = suite.problem([([1], 1)], {"a.java": source}, signature="f(x: int) -> int").run().run
    assert run["verdict"] == "CE"
    assert words in run["message"]


def test_failures_and_limits(suite):
    source = """\
        class Solution {
            static List<long[]> held = new LinkedList<>();
            private int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
            private int endless(int n) { return endless(n + 1) + 1; }
            public int f(int x, short small) {
                if (x == 1) return List.of(1).get(small);
                if (x == 2) System.exit(0);
                while (x == 3) held.add(new long[100]);
                if (x == 4) return endless(0);
                if (x == 5) return down(500_000) / 100_000;
                if (x == 6) held.add(new long[(100 << 20) / 8]);
                for (int i = 0; x == 6 && i < 20_000; i++) held.add(1, new long[0]);
                for (int i = 0; x == 6 && i < 500; i++) held.set(1, new long[1 << 17]);
                assert x != 7 : "seven";
                return x;
            }
        }
        """
    cases = [([x, 5], x) for x in range(1, 8)] + [([0, 40_000], 0)]
    suite.problem(cases, {"a.java": source}, memory_limit_mb=128, time_limit_ms=AMPLE_MS)
    result = suite.run().expect("RE", "RE", "MLE", "RE", "AC", "AC", "AC", "RE")
    thrown, exited, _, overflow, *_, misfit = map(failure, result.cases)
    assert "IndexOutOfBoundsException" in thrown
    assert "at Solution.f (problems/p/a.java:6)" in thrown
    assert "judge" not in thrown and "reflect" not in thrown
    assert "before the function returned" in exited
    assert "StackOverflowError" in overflow and "a.java:4" in overflow
    assert "small is declared as short, which cannot hold 40000" in misfit
    suite.run("--debug", "--case", "*#7").expect("RE").says("AssertionError: seven", "a.java:14")


@pytest.mark.parametrize(
    "look, change, is_shared",
    [
        ("count > 0 || LOCAL.get() != null", "count++; LOCAL.set(1);", True),
        ('System.getProperty("seen") != null', 'System.setProperty("seen", "yes");', False),
        ("System.out.checkError()", 'System.out.close(); System.out.print("x");', False),
        ("Thread.activeCount() > 2", "new Timer();", False),
    ],
)
def test_nothing_outlives_a_case(suite, look, change, is_shared):
    source = f"""
        class Solution {{
            static int count;
            static final ThreadLocal<Integer> LOCAL = new ThreadLocal<>();
            public boolean f(int x) {{ boolean seen = {look}; {change} return seen; }}
        }}
        """
    suite.problem([([x], False) for x in range(3)], {"a.java": source}, time_limit_ms=AMPLE_MS)
    result = suite.run_both_ways("-j", 1).passes()
    assert [case.get("shared", False) for case in result.cases] == [is_shared] * 3


def test_a_program(suite):
    source = """\
        public class Greeter {
            public static void main(String[] arguments) {
                String word = new Scanner(System.in).next();
                if (word.equals("exit")) System.exit(3);
                if (word.equals("throw")) throw new IllegalStateException("asked to");
                new Thread(null, () -> {
                    int share = 12 / (word.length() - 1);
                    System.out.printf("%s %.1f %s%n", word, share / 4.0, List.of(arguments));
                }, "deep", 1 << 26).start();
            }
        }
        """
    cases = [("é한\n", "é한 3.0 []\n"), ("exit\n", ""), ("throw\n", ""), ("x\n", "")]
    result = suite.problem(cases, {"a.java": source}).run(env=ASCII_LOCALE)
    result.expect("AC", "RE", "RE", "RE").says("exited with code 3")
    result.says("IllegalStateException: asked to", "a.java:5", "/ by zero", "a.java:7")


def test_a_program_is_told_that_it_is_on_a_judge(suite):
    suite.problem([("", "true")], {"a.java": """
        class Main {
            public static void main(String[] words) {
                System.out.println(System.getProperty("ONLINE_JUDGE"));
            }
        }"""}).run().passes()


def test_a_program_needs_a_main(suite):
    result = suite.problem([("1\n", "1\n")], {"a.java": "class Solution {}"}).run()
    assert result.says("no main method").run["verdict"] == "CE"


def test_a_checker_that_throws_has_not_rejected_the_answer(suite):
    checker = """
        public class Check {
            public static void main(String[] files) throws IOException {
                System.exit(12 % new Scanner(new File(files[1])).nextInt() == 0 ? 0 : 1);
            }
        }
        """
    solvers = {"a.py": "print(input())", "tools/Check.java": checker}
    cases = [("3\n", "1\n"), ("5\n", "1\n"), ("0\n", "1\n")]
    suite.problem(cases, solvers, checker="tools/Check.java").run().expect("AC", "WA", "JE")
