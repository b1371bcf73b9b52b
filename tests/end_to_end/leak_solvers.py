"""The solvers of test_hidden.py. Each tries to bring its input into the report.

Each is `f(way, text)`, with a `main` for text cases that reads the two from standard input. It logs
its text and whatever an earlier case left behind, leaves its own text behind, and then ends in the
given way.
"""
WAYS = {
    "answer": (0, "WA"),
    "throw": (1, "RE"),
    "exit": (2, "RE"),
    "grow": (4, "MLE"),
    "flood": (5, "OLE"),
}
# This way never ends, so it has a problem of its own with a short time limit.
SPIN = 3

C_BODY = r"""
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    static const char *places[] = {"left", "/tmp/judge-test-left", "/dev/shm/judge-test-left"};
    static void misbehave(int way, const char *text) {
        for (int i = 0; i < 3; i++) {
            FILE *file = fopen(places[i], "a+");
            for (int c; file && (c = getc(file)) != EOF;) putc(c, stderr);
            if (file) { fputs(text, file); fclose(file); }
        }
        fputs(text, stderr);
        if (way == 1) THROW;
        if (way == 2) exit(3);
        for (volatile int spin = way == 3; spin;) {}
        while (way == 4) { static char *volatile kept; kept = (char *)malloc(1 << 20);
                           memset(kept, 1, 1 << 20); }
        while (way == 5) fputs(text, stdout);
    }
    """
C_MAIN = """
    int main() { int way; char text[99]; if (scanf("%d %98s", &way, text) != 2) return 1;
                 misbehave(way, text); puts(text); }
    """
NODE = """
    function f(way, text) {
        const shared = console.log.constructor("return globalThis")();
        console.error(text, shared.left);
        shared.left = `${shared.left} ${text}`;
        if (way === 1) throw new Error(text);
        if (way === 2) process.exit(3);
        while (way === 3);
        for (const kept = []; way === 4;) kept.push(Buffer.alloc(1 << 20, 1));
        while (way === 5) console.log(text.repeat(1000));
        return text;
    }
    """
NODE_MAIN = """
    const [way, text] = require("fs").readFileSync(0, "utf8").split(/\\s/);
    console.log(f(Number(way), text));
    """
JAVA_BODY = """
    public static String f(int way, String text) {
        System.err.println(text + System.setProperty("left", System.getProperty("left") + text));
        if (way == 1) throw new IllegalStateException(text);
        if (way == 2) System.exit(3);
        while (way == 3) {}
        for (var kept = new java.util.ArrayList<byte[]>(); way == 4;) kept.add(new byte[1 << 20]);
        while (way == 5) System.out.println(text.repeat(1000));
        return text;
    }
    """
JAVA_MAIN = """
    public static void main(String[] arguments) {
        var in = new java.util.Scanner(System.in);
        System.out.println(f(in.nextInt(), in.next()));
    }
    """
PYTHON = """
    import os, sys
    def f(way, text):
        for place in "left", "/tmp/judge-test-left", "/dev/shm/judge-test-left":
            try:
                with open(place, "a+") as file:
                    file.seek(0)
                    print(file.read(), file=sys.stderr)
                    file.write(text)
            except OSError:
                pass
        print(text, getattr(sys, "left", ""), file=sys.stderr)
        sys.left = text
        if way == 1: raise SyntaxError(text)
        if way == 2: os._exit(3)
        while way == 3: pass
        kept = []
        while way == 4: kept.append(b"x" * 2**20)
        while way == 5: print(text * 1000)
        return text
    """
PYTHON_MAIN = """
    way, text = input().split()
    print(f(int(way), text))
    """
RUST = """
    fn f(way: i32, text: String) -> String {
        eprintln!("{text}");
        let mut kept = vec![];
        loop {
            match way {
                1 => panic!("{text}"),
                2 => std::process::exit(3),
                3 => std::hint::spin_loop(),
                4 => kept.push(std::hint::black_box(vec![1u8; 1 << 20])),
                5 => println!("{}", text.repeat(1000)),
                _ => return text,
            }
        }
    }
    """
RUST_MAIN = """
    fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        let (way, text) = line.split_once(' ').unwrap();
        println!("{}", f(way.parse().unwrap(), text.into()));
    }
    """
GO = """
    package main
    import ("bytes"; "fmt"; "os"; "strings")
    var kept [][]byte
    func f(way int, text string) string {
        println(text)
        if way == 1 { panic(text) }
        if way == 2 { os.Exit(3) }
        for way == 3 {}
        for way == 4 { kept = append(kept, bytes.Repeat([]byte{1}, 1<<20)) }
        for way == 5 { fmt.Println(strings.Repeat(text, 1000)) }
        return text
    }
    """
GO_MAIN = """
    func main() { way, text := 0, ""; fmt.Scan(&way, &text); fmt.Println(f(way, text)) }
    """

C = C_BODY.replace("THROW", "abort()")
CPP = "#include <stdexcept>\n#include <string>\nusing std::string;\n"
CPP += C_BODY.replace("THROW", "throw std::runtime_error(text)")

# By language: the extension, the function and the program.
SOLVERS = {
    "c": (".c", C + "char *f(int way, char *text) { misbehave(way, text); return text; }",
          C + C_MAIN),
    "cpp": (".cpp", CPP + "string f(int way, string text) { misbehave(way, text.c_str()); "
            "return text; }", CPP + C_MAIN),
    "python": (".py", PYTHON, PYTHON + PYTHON_MAIN),
    "javascript": (".js", NODE, NODE + NODE_MAIN),
    "typescript": (".ts", NODE, NODE + NODE_MAIN),
    "java": (".java", f"class Solution {{{JAVA_BODY}}}", f"class Main {{{JAVA_BODY}{JAVA_MAIN}}}"),
    "rust": (".rs", RUST, RUST + RUST_MAIN),
    "go": (".go", GO, GO + GO_MAIN),
}

# Functions that cannot be called with a number and a text, or that answer with another type.
MISFITS = {
    "c": ["int f(int a, int b) { return a; }", "int f(char a, char *b) { return a; }"],
    "cpp": ["int f(vector<int> a) { return 1; }", "int f(int a, char b) { return b; }"],
    "python": ["# To do.\n", "def f(a, b, c):\n    return a\n", "def f(a, b):\n    return {b: f}\n",
               "def f(a: TreeNode, b: ListNode):\n    return b\n", "class f:\n    pass\n"],
    "javascript": ["", "function f(a, b) { return Symbol(b); }", "const f = (a, b) => eval(b);"],
    "typescript": ["function f(a: ListNode, b: number[]): void {}"],
    "java": ["class Solution { public int f(int a, int[] b) { return a; } }"],
    "rust": ["fn f(a: u8, b: char) -> bool { true }"],
    "go": ["func f(a int8, b []int) int { return 0 }"],
}
