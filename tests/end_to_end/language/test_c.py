"""C functions in both calling conventions, design classes and programs."""
import random
import shutil

import pytest

from samples import INT

pytestmark = pytest.mark.needs("c")

TEXT = 'é한😀 "\\\n\x01/,]'
COMPILERS = ["gcc", "clang"]


def with_compiler(name):
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    return {"CC": name}


def messages(result):
    return [case.get("message", "").split("\n")[0] for case in result.cases]


CONVENTIONS = """
    typedef long long Wide;
    typedef struct ListNode* Link;

    Wide weigh(const int* a, int howMany, const Wide k) { return k * a[howMany - 1]; }
    int indexed(char* s, int k) { return s[k]; }
    int measured(char* s, int sSize) { return sSize; }
    void upper(char* letters, int n) { while (n--) letters[n] = toupper(letters[n]); }
    bool odd(unsigned char x) { return x & 1; }
    float halve(float x) { return x / 2; }
    char last(const char* s) { return s[strlen(s) - 1]; }
    int before(int a_count, int* a) { return a[a_count - 1]; }
    int fixed(int g[][3], int rows) { return g[rows - 1][1]; }
    int variable(int n, int m, int g[n][m]) { return g[n - 1][m - 1]; }
    void capital(char names[][8], int n) { while (n--) names[n][0] = toupper(names[n][0]); }
    int merge(int* a, int aSize, int m, int* b, int bSize, int n) { return aSize * m + bSize * n; }
    char** echo(char** words, int wordsSize, int* returnSize) {
        *returnSize = wordsSize;
        return words;
    }
    char** board(char** g, int n, int* cols, int* returnSize, int** returnColumnSizes) {
        *returnSize = n;
        *returnColumnSizes = cols;
        return g;
    }
    char*** table(char*** t, int n, int* widths, int** columnSizes, int* returnSize) {
        *returnSize = n;
        *columnSizes = widths;
        return t;
    }
    int** grid(int** g, size_t g_rows, size_t g_cols) {
        g[g_rows - 1][g_cols - 1] = 0;
        return g;
    }
    char** names(const char* list[], size_t list_len) { return (char**)list + 1; }
    Link* lists(Link* heads, int n, int* returnSize) {
        *returnSize = n;
        return heads;
    }
    struct TreeNode* prune(struct TreeNode* root) {
        free(root->left);
        root->left = NULL;
        return root;
    }
    """

RAGGED = [["a", "b"], [], ["c"]]
SHAPES = {
    "weigh(a: int[], k: long) -> long": ([[1, -2], 2**62], -(2**63)),
    "indexed(s: string, k: int) -> int": (["abc", 1], 98),
    "measured(s: string) -> int": (["héé"], 5),
    "upper(letters: char[])": ([["a", "b"]], ["A", "B"]),
    "odd(x: int) -> bool": ([255], True),
    "halve(x: double) -> double": ([0.2], 0.1),
    "last(s: string) -> char": (['a"'], '"'),
    "before(a: int[]) -> int": ([[4, 5]], 5),
    "fixed(g: int[][]) -> int": ([[[1, 2, 3], [4, 5, 6]]], 5),
    "variable(g: int[][]) -> int": ([[[1, 2], [3, 4], [5, 6]]], 6),
    "capital(names: string[])": ([["ann", "bo"]], ["Ann", "Bo"]),
    "merge(a: int[], m: int, b: int[], n: int) -> int": ([[1, 2], 10, [3], 100], 120),
    "echo(words: string[]) -> string[]": ([[TEXT, ""]], [TEXT, ""]),
    "board(g: char[][]) -> char[][]": ([RAGGED], RAGGED),
    "table(t: string[][]) -> string[][]": ([RAGGED], RAGGED),
    "grid(g: int[][]) -> int[][]": ([[[1, 2, 3], [4, 5, 6]]], [[1, 2, 3], [4, 5, 0]]),
    "names(list: string[]) -> string[]": ([["a", "b", "c"]], ["b", "c"]),
    "lists(heads: ListNode[]) -> ListNode[]": ([[[1, 2], [], [3]]], [[1, 2], [], [3]]),
    "prune(root: TreeNode) -> TreeNode": ([[1, 2, 3, None, None, 4]], [1, None, 3, 4]),
}


@pytest.mark.parametrize(("compiler", "flags"), [("gcc", []), ("clang", ["--debug"])])
def test_every_way_to_pass_a_value(suite, compiler, flags):
    for signature, case in SHAPES.items():
        name = signature.split("(")[0]
        suite.problem([case], {"a.c": CONVENTIONS}, id=name, signature=signature)
    assert len(suite.run(*flags, env=with_compiler(compiler)).passes().runs) == len(SHAPES)


def test_values_survive_across_the_chunks_of_a_large_input(suite):
    source = """
        char*** f(char*** t, int n, int* widths, int* returnSize, int** returnColumnSizes) {
            *returnSize = n;
            *returnColumnSizes = widths;
            return t;
        }"""
    dice = random.Random(1)

    def word():
        return "".join(dice.choices(TEXT, k=dice.choice([0, 1, 9, 40])))

    tables = [[[word() for _ in range(dice.randrange(9))] for _ in range(3000)], [[TEXT * 9000]]]
    suite.problem([([table], table) for table in tables], {"a.c": source}).run().passes()


def test_an_argument_must_fit_its_declared_type(suite):
    numbers = [127, -128, 128, -129, 2.5, 1e30]
    suite.problem([([x], x) for x in numbers], {"a.c": "int f(int8_t x) { return x; }"})
    result = suite.run("--signature", "f(x: double) -> double")
    result.expect("AC", "AC", "RE", "RE", "RE", "RE")
    result.says("`x` cannot hold 128.0: that is out of its range", "2.5: it takes a whole number")


def test_an_answer_that_cannot_be_read_says_why(suite):
    source = """
        int** f(int x, int* returnSize, int** returnColumnSizes) {
            static int one = 1;
            static int* rows[] = {&one, (int*)8};
            *returnSize = x == 0 ? -3 : 1;
            *returnColumnSizes = x == 1 ? NULL : &one;
            return x == 2 ? NULL : rows + (x == 3);
        }"""
    suite.problem([([x], [[1]]) for x in range(5)], {"a.c": source})
    assert messages(suite.run().expect("WA", "WA", "WA", "RE", "AC"))[:4] == [
        "the answer has an array of length -3",
        "the lengths of the answer's rows were not set",
        "the answer has NULL for an array of length 1",
        "the answer could not be read: it has an invalid pointer or a wrong length",
    ]


def test_long_lists_and_cycles(suite):
    source = """
        typedef struct ListNode ListNode;
        ListNode* f(ListNode* head) {
            ListNode* tail = head;
            while (tail->next) tail = tail->next;
            tail->next = tail->val < 0 ? head->next : NULL;
            return head;
        }"""
    long_list = list(range(100_000))
    cases = [([long_list], long_list), ([long_list + [-1]], []), ([[1, -1]], [1, -1])]
    suite.problem(cases, {"a.c": source}).run().expect("AC", "WA", "WA").says("has a cycle")


COUNTER = """
    typedef struct { int total; } HitCounter;
    HitCounter* hitCounterCreate(int* start, int startSize) {
        HitCounter* counter = malloc(sizeof *counter);
        counter->total = start[startSize - 1];
        return counter;
    }
    void hitCounterAdd(HitCounter* obj, int x) {
        if (x == -1) abort();
        if (x == -2) exit(0);
        obj->total += x;
    }
    int* hitCounterAll(HitCounter* obj, int* retSize) {
        *retSize = 1;
        return &obj->total;
    }
    void hitCounterFree(HitCounter* obj) {
        assert(obj->total != 13);
        free(obj);
    }"""


def counter_case(start, *added):
    names = ["HitCounter"] + ["add"] * len(added) + ["all"]
    answers = [None] * (len(added) + 1) + [[start + sum(added)]]
    return [names, [[[start]], *([x] for x in added), []]], answers


def test_a_design_class_names_the_call_that_failed(suite):
    many = [1] * 776
    cases = [counter_case(1, *many), counter_case(1, *many, -1), counter_case(1, *many, -2)]
    suite.problem([*cases, counter_case(13)], {"a.c": COUNTER})
    result = suite.run().expect("AC", "RE", "RE", "RE")
    assert "add(-1)" in result.cases[1]["message"]
    assert "add(-2)" in result.cases[2]["message"]
    assert "assertion failed: obj->total != 13" in result.cases[3]["message"]


def test_prints_survive_a_crash_and_a_kill(suite):
    source = """
        int f(int x) {
            for (int i = 0; x == 3 && i < 3000000; i++) puts("");
            printf("line\\nrest");
            if (x == 1) *(volatile int*)NULL = 1;
            if (x == 2) for (volatile int i = 0;; i = 0);
            return x;
        }"""
    suite.problem([([x], x) for x in (1, 2, 3)], {"a.c": source}, signature=INT, time_limit_ms=500)
    cases = suite.run().expect("RE", "TLE", "AC").cases
    assert [case["log"].strip() for case in cases[:2]] == ["line\nrest", "line"]


def test_a_busy_thread_does_not_cut_anothers_sleep_short(suite):
    source = """
        #include <pthread.h>
        #include <signal.h>
        #include <time.h>
        #include <unistd.h>
        static _Atomic bool is_done;
        static void* work(void* unused) {
            sigset_t all;
            sigfillset(&all);
            pthread_sigmask(SIG_BLOCK, &all, NULL); // as pthread_create does for a moment
            while (clock() < CLOCKS_PER_SEC / 10) continue;
            is_done = true;
            return unused;
        }
        int f(int x) {
            pthread_t thread;
            pthread_create(&thread, NULL, work, NULL);
            int interruptions = 0;
            while (!is_done) interruptions += usleep(20000) != 0;
            return interruptions;
        }"""
    suite.problem([([0], 0)], {"a.c": source}, signature=INT).run().passes()


def test_the_solvers_own_names_win(suite):
    solvers = {
        "library.c": """
            int read, write = 1;
            static int time(void) { return write; }
            int remove(int x) { return x + time() + read; }
            int f(int x) { return remove(x) * (INT_MAX > 0) * strlen("a"); }""",
        "bool.c": """
            typedef enum { false, true } bool;
            int f(int x) { bool* b = calloc(1, sizeof *b); return x + !*b * (INT_MAX > 0); }""",
        "macros.c": """
            #define int long long
            #define count 1
            #define max(a, b) ((a) > (b) ? (a) : (b))
            int f(int x) { return max(x, 0) + count; }""",
        "alone.c": "int f(int x) { int EOF = 1; return x + EOF; }",
        "main.c": "int absent(void);\nint f(int x) { return x + 1; }\nint main() { absent(); }",
        "gnu.c": """
            #define _GNU_SOURCE
            #include <math.h>
            int f(int x) { return x + exp10(x - 1); }""",
        "comment.c": "int f(int x) { return x + 1; } // ends with a backslash \\",
    }
    suite.problem([([1], 2)], solvers, signature=INT).run().passes()


def test_a_bool_may_be_the_solvers_own(suite):
    solvers = {
        "enum.c": "typedef enum { false, true } bool;\nbool f(bool b) { return !b; }",
        "macro.c": "#define BOOL int\nBOOL f(BOOL b) { return b ? 0 : 5; }",
    }
    suite.problem([([True], False), ([False], True)], solvers).run().passes()


def test_a_node_may_be_the_solvers_own(suite):
    solvers = {
        "a.c": '#include "node.h"\nTreeNode* f(TreeNode* root) { return root->right; }',
        "node.h": "typedef struct TreeNode { struct TreeNode *right, *left; long val; } TreeNode;",
    }
    suite.problem([([[1, 2, -3, None, None, 4]], [-3, 4])], solvers).run().passes()


@pytest.mark.needs("uthash")
def test_uthash_is_supplied(suite):
    source = """
        struct Entry { int key; UT_hash_handle hh; };
        int f(int x) {
            struct Entry *table = NULL, entry = {x};
            HASH_ADD_INT(table, key, &entry);
            return HASH_COUNT(table);
        }"""
    solvers = {"bare.c": source, "included.c": '#include "uthash.h"' + source}
    suite.problem([([5], 1)], solvers).run().passes()


@pytest.mark.parametrize("compiler", COMPILERS)
def test_errors_are_plain_and_the_users_own(suite, compiler):
    solvers = {
        "typo.c": "int f(int x) {\n    return y;\n}",
        "brace.c": "int f(int x) {\n    if (x) {\n    return x;\n}\n",
        "undefined.c": "int g(int);\nint f(int x) { return g(x); }",
    }
    suite.problem([([1], 1)], solvers, signature=INT)
    suite.problem([("", "")], {"empty.c": "int g;"}, id="q")
    result = suite.run(env=with_compiler(compiler))
    assert result.run_of("typo.c")["message"].startswith("problems/p/typo.c:2:12: error:")
    assert result.run_of("brace.c")["message"].startswith("problems/p/brace.c:4:")
    assert "'g' is used, but is not defined" in result.run_of("undefined.c")["message"]
    assert "main" in result.run_of("empty.c")["message"]
    for run in result.runs:
        assert run["verdict"] == "CE" and "judge_" not in run["message"], run["message"]


def test_the_problems_flags_hold_for_the_solver_alone(suite):
    solvers = {
        "clean.c": "int f(int* a, int n, struct ListNode* h) { return a[n - 1] + h->val; }\n",
        "sloppy.c": "int f(int* a, int n, struct ListNode* h) { return a[n - 1]; }\n",
    }
    flags = ["-std=c89", "-pedantic", "-Wall", "-Wextra", "-Wmissing-declarations", "-Werror"]
    solvers = {name: "static " + source for name, source in solvers.items()}
    suite.problem([([[1], [2]], 3)], solvers, compile={"c": flags})
    assert suite.run().verdicts_by_solver == {"clean.c": "AC", "sloppy.c": "CE"}


FAULTS = """\
    static int at(int* a, int i) {
        return a[i];
    }
    int f(int* a, int n, int k) {
        if (k == 1) return at(a, n);
        if (k == 2) return a[0] + INT_MAX;
        if (k == 3) free(a);
        assert(k != 4);
        return at(a, 0);
    }"""


def test_debug_shows_the_fault_and_its_line(suite):
    suite.problem([([[1], k], 1) for k in range(5)], {"a.c": FAULTS})
    result = suite.run("--debug").expect("AC", "RE", "RE", "RE", "RE")
    assert messages(result)[1:] == [
        "heap-buffer-overflow: read of 4 bytes at problems/p/a.c:2",
        "signed integer overflow: 1 + 2147483647 cannot be represented in type 'int'"
        " at problems/p/a.c:6",
        "heap-use-after-free: read of 4 bytes at problems/p/a.c:2",
        "assertion failed: k != 4 at problems/p/a.c:8",
    ]
    result.says("at f (problems/p/a.c:5)", "freed at problems/p/a.c:7")
    for own_word in ("judge_", "Sanitizer", "start.c"):
        assert own_word not in result.text


def test_a_programs_aborts_are_explained(suite):
    source = """\
        #include <assert.h>
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) {
            char* volatile memory = malloc(8);
            assert(getchar() == 'x');
            free(memory);
            free(memory);
        }"""
    first, second = messages(suite.problem([("a", "1"), ("x", "1")], {"a.c": source}).run())
    assert first == "assertion failed: getchar() == 'x' at problems/p/a.c:6"
    assert second.startswith("memory was corrupted") and "double free" in second


def test_a_compile_error_says_when_a_main_made_it_a_program(suite):
    source = "bool same(bool b) { return b; }\nint main(void) { return getchar(); }"
    suite.problem([([True], True)], {"a.c": source})
    suite.run().exits(1).says("built as a program", "--mode function")
    suite.run("--mode", "function").passes()
