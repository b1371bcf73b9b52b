"""Cases that share a process get the verdicts that processes of their own would give."""
import pytest

from harness import AMPLE_MS, by_language

# So many cases repay the start of a zygote.
MANY = [(f"{n}\n", f"{n + 1}\n") for n in range(40)]
FEW = MANY[:3]


def shared(result):
    return [case.get("shared", False) for case in result.cases]


def c_program(body):
    headers = "errno fenv stdio stdlib string sys/mman time unistd".split()
    return "".join(f"#include <{name}.h>\n" for name in headers) + f"""
        int count, start = 7, large[1 << 24];
        int main(void) {{
            int n, was = errno;
            if (scanf("%d", &n) != 1) return 1;
            {body}
            printf("%d\\n", n + 1);
        }}"""


@pytest.mark.needs("c")
@pytest.mark.parametrize("body", [
    "n += count++ + start++ - 7 + large[9000000]++ + was;",
    "int *p = sbrk(8192); n += p[1500]++;",
    "int *p = mmap(0, 1 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); n += p[9999]++;",
    "int *p = calloc(999, 4); n += p[500]++;",
    "volatile int deep[100000]; n += deep[0]++;",
    "n += rand() != 1804289383;",
    "n += fegetround() != FE_TONEAREST; fesetround(FE_UPWARD);",
    'printf("%d\\n", n + 1); exit(0);',
])
def test_a_snapshot_puts_all_memory_back(suite, body):
    result = suite.problem(MANY, {"a.c": c_program(body)}).run_both_ways("-j", 1).passes()
    assert shared(result)[:3] == [True] * 3


@pytest.mark.needs("c")
@pytest.mark.parametrize("body, verdict", [
    ('n += access("kept", F_OK) == 0; fopen("kept", "w");', "AC"),
    ("n += dup(0) > 4;", "AC"),
    ("n += umask(0) == 0;", "AC"),
    ("n += clock() > CLOCKS_PER_SEC;", "AC"),
    ("memset(large, 1, 8 << 20);", "AC"),
    ("munmap((void *)(((long)&start) & ~4095L), 4096); _exit(0);", "WA"),
    ("n++;", "WA"),
    ('printf("%d\\n", n + 1); return 3;', "RE"),
    ("for (;;) {}", "TLE"),
])
def test_a_snapshot_decides_nothing_else(suite, body, verdict):
    suite.problem(FEW, {"a.c": c_program(body)}, time_limit_ms=300)
    assert shared(suite.run_both_ways().expect(*[verdict] * 3)) == [False] * 3


@pytest.mark.needs("c")
def test_a_solver_may_have_its_own_read_and_write(suite):
    source = """
        #include <stdio.h>
        int read(void) { int n; return scanf("%d", &n) == 1 ? n : 0; }
        void write(int n) { printf("%d\\n", n); }
        int main(void) { write(read() + 1); }
        """
    assert all(shared(suite.problem(FEW, {"a.c": source}).run("-j", 1).passes()))


@pytest.mark.needs("c")
def test_a_shared_process_is_named_beside_its_figures(suite):
    suite.problem(FEW, {"a.c": c_program("")}).judge("run", "-v").says("(shared process)")
    for report in "markdown", "html":
        suite.judge("run", "--format", report).exits(0).says("shared process")
    assert "shared" not in suite.judge("run", "-v", "--fresh").exits(0).text


@pytest.mark.needs("c")
def test_a_variable_that_is_never_set_is_not_made_zero(suite):
    body = "volatile long unset[128]; long any = 0; for (int i = 0; i < 128; i++) any |= unset[i];"
    result = suite.problem(FEW, {"a.c": c_program(body + "n += !any;")}).run_both_ways("-j", 1)
    assert all(shared(result.passes()))


@pytest.mark.needs("javascript")
def test_a_warm_runtime_is_replaced_before_it_could_decide_a_time_limit(suite):
    """Each case adds to the CPU time that the process has had, until there is a new process."""
    source = """
        function f(n) {
            console.log((console._stdout.spent ??= { steps: 0 }).steps++);
            for (let i = 0, x = 1; i < 1e7; i++) globalThis.sink = x = (x * 31 + i) | 0;
            return n;
        }"""
    suite.problem([([n], n) for n in range(24)], {"a.js": source}, time_limit_ms=1000)
    spent_ms = 0
    for case in suite.run("-v", "-j", 1).passes().cases:
        spent_ms = 0 if int(case["printed"]) == 0 else spent_ms
        assert spent_ms <= 501
        spent_ms += case["cpu_ms"]


@pytest.mark.needs("c")
def test_a_large_program_is_not_copied_to_a_kept_sandbox(suite):
    source = c_program("static volatile char table[9 << 20] = {1}; n += table[0] - 1;")
    assert not any(shared(suite.problem(MANY, {"a.c": source}).run().passes()))


@pytest.mark.needs("c")
def test_an_inline_function_is_still_linked(suite):
    suite.problem([([1], 2)], {"a.c": "inline int f(int n) { return n + 1; }"}).run().passes()


@pytest.mark.needs("c")
def test_work_before_the_snapshot_is_not_free(suite):
    source = """
        #include <time.h>
        static void work(void) { while (clock() < CLOCKS_PER_SEC / 2) {} }
        __attribute__((section(".preinit_array"), used)) static void (*first)(void) = work;
        int f(int n) { return n + 1; }
        """
    suite.problem([([1], 2)], {"a.c": source}, time_limit_ms=200).run().expect("TLE")


@pytest.mark.needs("python")
@pytest.mark.parametrize("lines, is_shared", [
    ("import math\nn += hasattr(math, 'seen'); math.seen = 1", True),
    ("import builtins\nn += len(''); builtins.len = lambda _: 1", True),
    ("import sys\nn += sys.getrecursionlimit() == 99; sys.setrecursionlimit(99)", True),
    ("kept = [str(i) for i in range(9000)]", True),
    ("print(n + 1); exit()", True),
    ("import os\nn += len(os.listdir())", False),
    ("n += 'def' in open(__file__).read(3)", False),
    ("import threading\nthreading.Thread(target=int).start()", False),
    ("import csv", False),
])
def test_python_starts_each_case_afresh(suite, lines, is_shared):
    suite.problem(MANY, {"a.py": f"n = int(input())\n{lines}\nprint(n + 1)"})
    assert shared(suite.run("-j", 1).passes())[:2] == [is_shared] * 2


@pytest.mark.needs("python")
def test_each_case_draws_other_random_numbers(suite):
    source = "import random, sys\nprint(random.random(), file=sys.stderr)\nprint(int(input()) + 1)"
    cases = suite.problem(MANY, {"a.py": source}).run("-v", "-j", 1).passes().cases
    assert cases[1]["shared"] and len({case["printed"] for case in cases}) == len(MANY)


READLINE = "const lines = require('readline').createInterface({ input: process.stdin });"
JAVA = "import java.io.*; import java.util.*; public class A { static int count; %s }"
JAVA_MAIN = JAVA % "public static void main(String[] a) throws Exception { %s }"
PROGRAMS = {
    "a file by number": (
        "a.js", "require('console').log(+require('fs').readFileSync(0) + 1);", "AC", True),
    "a file by name": (
        "a.js", "const path = process.platform === 'linux' ? '/dev/stdin' : 'input.txt';"
        "process.stdout.write(`${+require('fs').readFileSync(path).toString() + 1}`);", "AC", True),
    "chunks": (
        "a.js", "let all = ''; process.stdin.resume(); process.stdin.setEncoding('utf8');"
        "process.stdin.on('data', (d) => (all += d)).on('end', () => console.log(+all + 1));",
        "AC", True),
    "lines, then an exit": (
        "a.js", READLINE + "lines.on('line', (n) => { console.log(+n + 1); process.exit();"
        "console.log('late'); }).on('close', () => console.log('late'));", "AC", True),
    "an exit that is caught": (
        "a.js", "console.log(+require('fs').readFileSync(0) + 1);"
        "try { process.exit(0); } catch { console.log('late'); }", "AC", True),
    "a module": (
        "a.js", "import { createInterface } from 'node:readline';"
        "for await (const n of createInterface({ input: process.stdin })) console.log(+n + 1);",
        "AC", True),
    "a global": (
        "a.js", "console.log(+require('fs').readFileSync(0) + 1 + ([].seen ?? 0));"
        "Array.prototype.seen = 1; require('fs').readFileSync = null;", "AC", True),
    "a timer": (
        "a.js", "setTimeout(() => console.log(+require('fs').readFileSync(0) + 1));", "AC", False),
    "an exit code": (
        "a.js", "console.log(+require('fs').readFileSync(0) + 1); process.exitCode = 1;",
        "RE", False),
    "a late exception": (
        "a.js", READLINE + "lines.on('line', (n) => console.log(+n + 1))"
        ".on('close', async () => { throw new Error(); });", "RE", False),
    "a scanner that is closed": (
        "A.java", JAVA_MAIN % "try (Scanner in = new Scanner(System.in); PrintWriter out = new "
        "PrintWriter(System.out)) { out.println(in.nextInt() + ++count); }", "AC", True),
    "a thread": (
        "A.java", JAVA_MAIN % "new Thread(null, () -> System.out.println(new Scanner(System.in)"
        ".nextInt() + 1), \"\", 1 << 26).start();", "AC", True),
    "a writer that is never flushed": (
        "A.java", JAVA_MAIN % "new PrintWriter(System.out).println(new Scanner(System.in)"
        ".nextInt() + 1);", "WA", False),
    "a byte that is never flushed": (
        "A.java", JAVA_MAIN % "System.out.write('1' + new Scanner(System.in).nextInt());",
        "WA", False),
    "a read after the close": (
        "A.java", JAVA_MAIN % "int n = new Scanner(System.in).nextInt(); System.in.close();"
        "System.out.println(n + 1); System.in.read();", "RE", False),
}


@pytest.mark.parametrize("name, source, verdict, is_shared", [
    pytest.param(*row, id=title,
                 marks=pytest.mark.needs("javascript" if row[0] == "a.js" else "java"))
    for title, row in PROGRAMS.items()])
def test_a_program_reads_and_exits_in_the_usual_ways(suite, name, source, verdict, is_shared):
    suite.problem(FEW, {name: source}, time_limit_ms=AMPLE_MS)
    assert shared(suite.run_both_ways("-j", 1).expect(*[verdict] * 3)) == [is_shared] * 3


@pytest.mark.parametrize("name, source", by_language({
    "c": ("a.c", 'int f(int n) { printf("%d", getpid()); return n; }'),
    "python": ("a.py", "import os\ndef f(n):\n    print(os.getpid())\n    return n"),
    "java": ("a.java", "class Solution { public int f(int n) {"
                       " System.out.print(ProcessHandle.current().pid()); return n; } }"),
    "javascript": ("a.js", "function f(n) { console.log(console._stdout.mark ??= Math.random());"
                           " return n; }"),
}))
def test_a_hidden_case_never_shares_a_process_with_a_visible_one(suite, name, source):
    cases = [{"input": [n], "expected": n, "hidden": 2 <= n < 4} for n in range(40)]
    suite.problem(cases, {name: source}, time_limit_ms=AMPLE_MS)
    marks = [case["printed"] for case in suite.run("-v", "-j", 1).passes().cases[:6]]
    assert marks[::2] == marks[1::2] and len(set(marks)) == 3
