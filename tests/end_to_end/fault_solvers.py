"""The solvers of test_faults.py, in each language."""

# It reads a number and, on the next line, a text. By the number, it also does one of these first.
PLAIN, NOTE, FLOOD, SLEEP, NAN, INFINITY, LITERAL, ODD_BYTES = range(8)
# Then it prints the text, with a line end for each "|".
C_PROGRAM = r"""
    #include <math.h>
    #include <stdio.h>
    #include <unistd.h>
    int main(void) {
        int n;
        if (scanf("%d", &n) != 1 || getchar() != '\n') return 1;
        if (n == 1) fputs("a note\n", stderr);
        if (n == 2) for (int i = 0; i < 1024; i++) fprintf(stderr, "%1023d\n", i);
        if (n == 3) sleep(100);
        if (n == 4) printf("%f", NAN);
        if (n == 5) printf("%f", INFINITY);
        if (n == 6) printf("é한😀");
        if (n == 7) fwrite("\x1b[2J\0\xff", 1, 6, stdout);
        for (int c; (c = getchar()) != EOF;) putchar(c == '|' ? '\n' : c);
    }"""
NODE_PROGRAM = r"""
    const [first, text] = require("fs").readFileSync("/dev/stdin", "utf8").split("\n");
    const n = parseInt(first), print = (x) => process.stdout.write(x);
    if (n === 1) console.error("a note");
    if (n === 2) for (let i = 0; i < 1024; i++) console.error("x".repeat(1023));
    if (n === 3) setTimeout(() => {}, 100000);
    if (n === 4) print(`${NaN}`);
    if (n === 5) print(`${Infinity}`);
    if (n === 6) print("é한😀");
    if (n === 7) print(Buffer.from("\x1b[2J\0\xff", "latin1"));
    print(text.replaceAll("|", "\n"));"""
PROGRAMS = {
    "c": C_PROGRAM,
    "cpp": C_PROGRAM,
    "python": r"""
        import os, sys, time
        n = int(input())
        if n == 1: print("a note", file=sys.stderr)
        if n == 2: print(("x" * 1023 + "\n") * 1024, file=sys.stderr)
        if n == 3: time.sleep(100)
        if n == 4: print(float("nan"))
        if n == 5: print(float("inf"))
        if n == 6: print("é한😀")
        if n == 7: os.write(1, b"\x1b[2J\0\xff")
        print(input().replace("|", "\n"))""",
    "javascript": NODE_PROGRAM,
    "typescript": NODE_PROGRAM,
    "java": r"""
        public class Main {
            public static void main(String[] arguments) throws Exception {
                var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
                int n = Integer.parseInt(in.readLine());
                if (n == 1) System.err.println("a note");
                if (n == 2) System.err.print(("x".repeat(1023) + "\n").repeat(1024));
                if (n == 3) Thread.sleep(100000);
                if (n == 4) System.out.print(Double.NaN);
                if (n == 5) System.out.print(Double.POSITIVE_INFINITY);
                if (n == 6) System.out.print("é한😀");
                if (n == 7) System.out.write(new byte[] {27, '[', '2', 'J', 0, -1});
                System.out.println(in.readLine().replace('|', '\n'));
            }
        }""",
    "rust": r"""
        use std::io::Write;
        fn main() {
            let mut lines = std::io::stdin().lines().map(Result::unwrap);
            match lines.next().unwrap().parse().unwrap() {
                1 => eprintln!("a note"),
                2 => eprint!("{}", ("x".repeat(1023) + "\n").repeat(1024)),
                3 => std::thread::sleep(std::time::Duration::from_secs(100)),
                4 => print!("{}", f64::NAN),
                5 => print!("{}", f64::INFINITY),
                6 => print!("é한😀"),
                7 => std::io::stdout().write_all(b"\x1b[2J\0\xff").unwrap(),
                _ => {}
            }
            println!("{}", lines.next().unwrap().replace('|', "\n"));
        }""",
    "go": r"""
        package main
        import ("bufio"; "fmt"; "math"; "os"; "strings"; "time")
        func main() {
            in, n := bufio.NewReader(os.Stdin), 0
            if _, err := fmt.Fscanln(in, &n); err != nil { panic(err) }
            switch n {
            case 1: println("a note")
            case 2: print(strings.Repeat(strings.Repeat("x", 1023) + "\n", 1024))
            case 3: time.Sleep(100 * time.Second)
            case 4: fmt.Print(math.NaN())
            case 5: fmt.Print(math.Inf(1))
            case 6: fmt.Print("é한😀")
            case 7: fmt.Print("\x1b[2J\x00\xff")
            }
            text, _ := in.ReadString('\n')
            fmt.Print(strings.ReplaceAll(text, "|", "\n"))
        }""",
}

# `chat` prints a note on standard error and so many KB on standard output, and returns the number.
CLASS_SIGNATURE = [
    "Odd()",
    "chat(size: int) -> int",
    "five() -> bool",
    "word() -> bool",
    "divide(x: double) -> double",
    "rest() -> int",
]
NODE_CLASS = """
    class Odd {
        chat(size) {
            console.error("a note");
            for (let i = 0; i < size; i++) console.log("x".repeat(1023));
            return size;
        }
        five() { return 5; }
        word() { return "true"; }
        divide(x) { return x / 0; }
        rest() { return new Promise((resolve) => setTimeout(resolve, 100000)); }
    }"""
CLASSES = {
    "c": r"""
        #include <unistd.h>
        typedef struct { int unused; } Odd;
        Odd* oddCreate() { return malloc(sizeof(Odd)); }
        int oddChat(Odd* odd, int size) {
            fputs("a note\n", stderr);
            for (int i = 0; i < size; i++) printf("%1023d\n", i);
            return size;
        }
        int oddFive(Odd* odd) { return 5; }
        char* oddWord(Odd* odd) { return "true"; }
        double oddDivide(Odd* odd, double x) { return x / 0.0; }
        int oddRest(Odd* odd) { return sleep(100); }""",
    "cpp": """
        struct Odd {
            int chat(int size) {
                cerr << "a note" << endl;
                for (int i = 0; i < size; i++) cout << string(1023, 'x') << endl;
                return size;
            }
            int five() { return 5; }
            string word() { return "true"; }
            double divide(double x) { return x / 0.0; }
            int rest() { this_thread::sleep_for(100s); return 0; }
        };""",
    "python": """
        import time
        class Odd:
            def chat(self, size):
                print("a note", file=sys.stderr)
                for _ in range(size): print("x" * 1023)
                return size
            def five(self): return 5
            def word(self): return "true"
            def divide(self, x): return x * inf
            def rest(self): time.sleep(100)""",
    "javascript": NODE_CLASS,
    "typescript": NODE_CLASS,
    "java": """
        class Odd {
            int chat(int size) {
                System.err.println("a note");
                for (int i = 0; i < size; i++) System.out.println("x".repeat(1023));
                return size;
            }
            int five() { return 5; }
            String word() { return "true"; }
            double divide(double x) { return x / 0; }
            int rest() throws Exception { Thread.sleep(100000); return 0; }
        }""",
    "rust": """
        struct Odd;
        impl Odd {
            fn new() -> Self { Odd }
            fn chat(&self, size: i32) -> i32 {
                eprintln!("a note");
                for _ in 0..size { println!("{}", "x".repeat(1023)); }
                size
            }
            fn five(&self) -> i32 { 5 }
            fn word(&self) -> String { "true".into() }
            fn divide(&self, x: f64) -> f64 { x / 0.0 }
            fn rest(&self) -> i32 { std::thread::sleep(std::time::Duration::from_secs(100)); 0 }
        }""",
    "go": """
        type Odd struct{}
        func Constructor() Odd { return Odd{} }
        func (Odd) Chat(size int) int {
            println("a note")
            for i := 0; i < size; i++ { fmt.Println(strings.Repeat("x", 1023)) }
            return size
        }
        func (Odd) Five() int { return 5 }
        func (Odd) Word() string { return "true" }
        func (Odd) Divide(x float64) float64 { return x / 0 }
        func (Odd) Rest() int { time.Sleep(100 * time.Second); return 0 }""",
}

# A function that takes for itself the names that judge supplies, and a name from the supplied
# libraries for a global. It answers 15 plus the number in a local file. Each row has the source,
# then that file's name and content.
C_NAMESAKES = """\
    #include "step.h"
    struct ListNode { int own; };
    struct Pair { int own; };
    struct MinPriorityQueue { int own; };
    int y1 = 4, time = 0;
    int max(int a, int b) { return a * b; }
    int f(int x) {
        struct ListNode a = {1};
        struct Pair b = {2};
        struct MinPriorityQueue c = {3};
        return a.own + b.own + c.own + y1 + time + max(x, 5) / 2 + STEP;
    }
    int main() { return 1; }
    """
NODE_NAMESAKES = """\
    import { STEP } from "./lib/step";
    class ListNode { own = 1; }
    class Pair { own = 2; }
    class MinPriorityQueue { own = 3; }
    const _ = 4;
    function max(a, b) { return a * b; }
    function main() { throw new Error(); }
    function f(x) {
        const own = new ListNode().own + new Pair().own + new MinPriorityQueue().own;
        return own + _ + max(x, 5) / 2 + STEP;
    }
    """
NAMESAKES = {
    "c": (C_NAMESAKES, "step.h", "#define STEP %d\n"),
    "cpp": (C_NAMESAKES, "step.h", "#define STEP %d\n"),
    "python": ("""\
        from lib.step import STEP
        class ListNode: own = 1
        class Pair: own = 2
        class MinPriorityQueue: own = 3
        count = 4
        def max(a, b): return a * b
        def main(): raise KeyError
        def f(x):
            return ListNode.own + Pair.own + MinPriorityQueue.own + count + max(x, 5) // 2 + STEP
        """, "lib/step.py", "STEP = %d\n"),
    "javascript": (NODE_NAMESAKES, "lib/step.js", "export const STEP = %d;\n"),
    "typescript": (NODE_NAMESAKES, "lib/step.ts", "export const STEP = %d;\n"),
    "java": ("""\
        import lib.Step;
        class ListNode { static int own = 1; }
        class Pair { static int own = 2; }
        class MinPriorityQueue { static int own = 3; }
        class Stack { static int own = 4; }
        class Solution {
            static int max(int a, int b) { return a * b; }
            public static void main(String[] arguments) { System.exit(1); }
            public int f(int x) {
                int own = ListNode.own + Pair.own + MinPriorityQueue.own + Stack.own;
                return own + max(x, 5) / 2 + Step.N;
            }
        }
        """, "lib/Step.java", "package lib; public class Step { public static int N = %d; }\n"),
    "rust": ("""\
        mod step;
        struct ListNode(i32);
        struct Pair(i32);
        struct MinPriorityQueue(i32);
        static Reverse: i32 = 4;
        fn max(a: i32, b: i32) -> i32 { a * b }
        fn main() { panic!() }
        fn f(x: i32) -> i32 {
            ListNode(1).0 + Pair(2).0 + MinPriorityQueue(3).0 + Reverse + max(x, 5) / 2 + step::N
        }
        """, "step/mod.rs", "pub const N: i32 = %d;\n"),
    "go": ("""\
        import "step"
        type ListNode struct{ own int }
        type Pair struct{ own int }
        type MinPriorityQueue struct{ own int }
        var list = ListNode{4}
        func max(a, b int) int { return a * b }
        func main() { panic("main") }
        func f(x int) int {
            own := ListNode{1}.own + Pair{2}.own + MinPriorityQueue{3}.own
            return own + list.own + max(x, 5)/2 + step.N
        }
        """, "step/step.go", "package step\nconst N = %d\n"),
}
