"""What a course asks of code: `raises`, `points`, `expected_files`, `forbid` and `forbid_leaks`."""
import pytest

from classroom import grade, grades
from harness import by_language, messages

ROOT_OF = "root(x: int) -> int"
THROWERS = {
    "python": (
        "a.py",
        "ValueError",
        """
        class Negative(ValueError): pass
        def root(x):
            if x == -1: raise Negative()
            if x == -2: raise KeyError(x)
            return 2
        """,
    ),
    "javascript": (
        "a.js",
        "RangeError",
        """
        class Negative extends RangeError {}
        function root(x) {
            if (x === -1) throw new Negative();
            if (x === -2) throw new TypeError("no");
            return 2;
        }
        """,
    ),
    "java": (
        "A.java",
        "IllegalArgumentException",
        """
        class Solution {
            int root(int x) {
                if (x == -1) throw new NumberFormatException();
                if (x == -2) throw new IllegalStateException();
                return 2;
            }
        }
        """,
    ),
    "cpp": (
        "a.cpp",
        "std::logic_error",
        """
        int root(int x) {
            if (x == -1) throw std::invalid_argument("negative");
            if (x == -2) throw std::runtime_error("no");
            return 2;
        }
        """,
    ),
}


@pytest.mark.parametrize("name, wanted, source", by_language(THROWERS))
def test_raises_takes_the_class_or_a_subclass(suite, name, wanted, source):
    cases = [{"input": [x], "raises": ["Other", wanted]} for x in (-1, -2, -3)]
    result = suite.problem([*cases, ([4], 2)], {name: source}, signature=ROOT_OF).run_both_ways()
    result.expect("AC", "RE", "WA", "AC")
    assert all(wanted in message for message in messages(result)[1:3])


def test_only_the_last_call_may_raise_and_not_the_file_itself(suite):
    stack = """
        class Stack:
            def __init__(self): self.items = []
            def pop(self): return self.items.pop()
        """
    cases = [
        {"input": [["Stack", *["pop"] * n], [[]] * (n + 1)], "raises": "IndexError"} for n in (1, 2)
    ]
    suite.problem(
        cases,
        {"a.py": stack, "b.py": "[][0]\n" + suite.write("s", stack).read_text()},
        signature=["Stack()", "pop() -> int"],
    )
    suite.run("problems/p/a.py").expect("AC", "RE")
    suite.run("problems/p/b.py").expect("RE", "RE")


@pytest.mark.needs("c")
def test_a_language_without_exceptions_is_unsure(suite):
    suite.problem(
        [{"input": [1], "raises": "E"}], {"a.c": "int root(int x) { return x; }"}, signature=ROOT_OF
    )
    suite.run().exits(4).says("no exception can be seen")


@pytest.mark.parametrize(
    "case, cause",
    [
        ({"input": [1], "raises": "E", "expected": 1}, 'both "raises" and "expected"'),
        ({"input": "1", "raises": "E"}, '"raises" is for a function'),
        ({"input": [1], "expected": 1, "points": -1}, '"points" must be a number'),
        ({"input": "", "expected_files": {"../a": ""}}, "cannot have .."),
    ],
)
def test_a_bad_case_is_refused(suite, case, cause):
    suite.problem([case], {"a.py": "def f(x): return x"}).judge("run").exits(2).says(cause)


@pytest.mark.parametrize(
    "settings, score",
    [
        ({}, (3, 5)),
        ({"points": 10}, (6, 10)),
        ({"groups": [{"name": "a"}, {"name": "b"}]}, (3, 5)),
        ({"groups": [{"name": "a", "points": 8}, {"name": "b", "points": 2}]}, (6, 10)),
    ],
)
def test_points_are_weights(suite, settings, score):
    cases = [
        {"input": [1], "expected": 1, "points": 3, "group": "a"},
        {"input": [2], "expected": 0, "group": "a"},
        {"input": [3], "expected": 0, "points": 1, "group": "b"},
        {"input": [4], "expected": 0, "points": 0, "group": "b"},
    ]
    run = suite.problem(cases, {"a.py": "def f(x): return x"}, **settings).run().run
    assert (run["score"], run["max_score"]) == score


def test_new_points_apply_to_results_that_are_reused(suite):
    suite.write("class/ana.py", "def f(x): return x")
    for points, total in (1, "1"), (7, "7"):
        suite.problem([{"input": [1], "expected": 1, "points": points}, ([1], 0)], {})
        grade(suite).exits(0)
        assert grades(suite) == {"ana": total}


def test_each_case_must_write_its_own_files(suite):
    cases = [{"input": word, "expected_files": {"out/a.txt": "x\n"}} for word in ("x", "skip", "y")]
    source = """
        import os
        if (word := input()) != "skip":
            os.mkdir("out")
            print(word, file=open("out/a.txt", "w"))
        """
    result = suite.problem(cases, {"a.py": source}).run_both_ways().expect("AC", "WA", "WA")
    assert "no plain file out/a.txt" in messages(result)[1]
    assert (result.cases[2]["expected"], result.cases[2]["actual"]) == ("x\n", "y\n")


@pytest.mark.needs("c")
def test_a_function_reads_and_writes_files(suite):
    case = {"input": ["b"], "files": {"a": "7"}, "expected_files": {"b": "7"}, "expected": 55}
    source = """
        int copy(char *to) {
            FILE *out = fopen(to, "w");
            int c = fputc(fgetc(fopen("a", "r")), out);
            fclose(out);
            return c;
        }
        """
    suite.problem([case, {**case, "expected": 0}], {"a.c": source}).run().expect("AC", "WA")


@pytest.mark.parametrize(
    "name, source, line",
    [
        ("a.py", "def f(a):\n    'sorted'  # sorted\n    sorted_a = a\n    return a", None),
        ("a.py", "def f(a):\n\n    return eval(f'{sorted(a)}')", 3),
        ("a.py", "import os\ndef f(a):\n    return os.system", 3),
        ("a.py", "import os\nsystem = 1\ndef f(a):\n    return a", None),
        pytest.param(
            "a.cpp",
            "\n#include <set>\nvector<int> f(vector<int> a) { return a; }",
            2,
            marks=pytest.mark.needs("cpp"),
        ),
    ],
)
def test_forbidden_names(suite, name, source, line):
    suite.problem([([[1]], [1])], {name: source}, forbid=["sorted", "os.system", "set"])
    if line:
        assert suite.run().exits(1).says(f"problems/p/{name}:{line}: ").run["verdict"] == "CE"
    else:
        suite.run().passes()


def test_a_forbidden_name_is_found_in_a_helper_but_not_in_the_reference(suite):
    sort = "def f(a): return sorted(a)"
    suite.problem(
        [{"input": [[2, 1]]}], {"model.py": sort}, forbid=["sorted"], reference="model.py"
    ).run().passes()
    suite.write("work/helper.py", sort.replace("f(", "g("))
    suite.write("work/a.py", "import helper\ndef f(a): return helper.g(a)")
    suite.run("p", "work/a.py").exits(1).says("helper.py:1")


PROGRAM = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    struct Node { struct Node *next; } *list;
    int main(void) {
        char *word = strdup("a");
        puts(word);
        %s
    }
    """


@pytest.mark.needs("c")
@pytest.mark.parametrize(
    "ending, line",
    [
        ("free(word);", None),
        ("return 0;", 6),
        ("exit(0);", None),
        ("free(word); list = calloc(1, 8); list->next = calloc(1, 8);", None),
        ("free(word); list = calloc(1, 8);\n list->next = calloc(1, 8); free(list);", 9),
    ],
)
def test_a_program_may_not_leak(suite, ending, line):
    source = PROGRAM % ending.replace("\n", "\n    ")
    result = suite.problem([("", "a\n")], {"a.c": source.lstrip("\n")}, forbid_leaks=True).run()
    result.expect("RE" if line else "AC")
    assert not line or f"allocated at problems/p/a.c:{line} " in messages(result)[0]


@pytest.mark.needs("c")
def test_a_functions_answer_is_no_leak(suite):
    source = """
        int *f(int n, int *returnSize) {
            int *spare = malloc(8), *answer = calloc(1, sizeof *answer);
            *returnSize = 1;
            if (n) free(spare);
            return answer;
        }
        """
    suite.problem([([1], [0]), ([0], [0])], {"a.c": source}, forbid_leaks=True).run().expect(
        "AC", "RE"
    )


@pytest.mark.needs("cpp")
def test_a_class_must_free_what_it_owns(suite):
    source = """
        struct Box {
            int *held = nullptr;
            std::vector<int> log;
            ~Box() { delete held; }
            std::vector<int> put(int x) { held = new int(x); log.push_back(x); return log; }
        };
        """
    cases = [
        ([["Box", "put"], [[], [1]]], [None, [1]]),
        ([["Box", "put", "put"], [[], [1], [2]]], [None, [1], [1, 2]]),
    ]
    suite.problem(
        cases, {"a.cpp": source}, forbid_leaks=True, signature=["Box()", "put(x: int) -> int[]"]
    )
    suite.run().expect("AC", "RE").says("memory leak: a block of 4 bytes")


def test_problems_share_a_file_under_run_and_grade(suite):
    suite.write("judge.json", {"defaults": {"file": "hw1", "points": 5}})
    suite.problem([([0], 0)], {}, id="twice", signature="twice(x: int) -> int")
    suite.problem([([0], 0)], {}, id="half", signature="half(x: int) -> int")
    suite.write("class/ana/HW1.py", "def twice(x): return 2 * x\ndef half(x): return x // 2")
    suite.write("class/bo/work.py", "def twice(x): return 2 * x")
    grade(suite).exits(0)
    assert grades(suite) == {"ana": "10", "bo": "5"}
    suite.write("hw1.py", "def twice(x): return 2 * x")
    assert {run["problem"]: run["verdict"] for run in suite.run("hw1.py").runs} == {
        "twice": "AC",
        "half": "CE",
    }


DROP = """
    struct ListNode *drop(struct ListNode *head) {
        struct ListNode *second = head->next;
        head->next = second->next;
        if (second->val) free(second);
        return head;
    }
    int twice(int x) { return 2 * x; }
    """


@pytest.mark.needs("c")
def test_a_node_that_is_unlinked_must_be_freed(suite):
    cases = [([[1, 2, 3]], [1, 3]), ([[1, 0, 3]], [1, 3])]
    suite.problem(
        cases, {"a.c": DROP}, forbid_leaks=True, signature="drop(a: ListNode) -> ListNode"
    )
    suite.run().expect("AC", "RE").says("unlinked")


@pytest.mark.needs("c")
def test_a_shared_file_may_have_nodes_for_another_problem(suite):
    source = "#include <stdlib.h>" + DROP
    suite.problem(
        [([1], 2)], {"a.c": source}, file="a", strict=True, signature="twice(x: int) -> int"
    )
    suite.run().passes()


@pytest.mark.needs("c")
@pytest.mark.parametrize("body, verdict", [("free(box);", "AC"), ("", "RE")])
def test_a_class_in_c_must_free_itself(suite, body, verdict):
    source = """
        typedef struct { int x; } Box;
        Box *boxCreate() { return calloc(1, sizeof(Box)); }
        int boxGet(Box *box) { return box->x; }
        void boxFree(Box *box) { %s }
        """
    cases = [([["Box", "get"], [[], []]], [None, 0])]
    suite.problem(
        cases, {"a.c": source % body}, forbid_leaks=True, signature=["Box()", "get() -> int"]
    )
    suite.run().expect(verdict)


@pytest.mark.needs("c")
def test_a_file_that_is_left_open_is_written(suite):
    solvers = {
        "a.py": "out = open('a', 'w')\ndef save(x): return out.write(x)",
        "a.c": 'int save(char *x) { return fputs(x, fopen("a", "w")); }',
    }
    cases = [{"input": ["x"], "expected_files": {"a": "x"}}]
    suite.problem(cases, solvers, signature="save(x: string) -> int").run().passes()


def test_stress_runs_a_case_that_raises_and_check_allows_its_input(suite):
    right = "def root(x): return math.isqrt(x)"
    cases = [([4], 2), {"input": [-1], "raises": "ValueError"}]
    rules = {"signature": ROOT_OF, "constraints": ["0 <= x <= 9"], "reference": "a.py"}
    suite.problem(cases, {"a.py": right}, **rules).judge("check").exits(0)
    suite.write("b.py", right.replace("isqrt(x)", "isqrt(abs(x))"))
    suite.judge("stress", "p", "b.py").exits(1).says("ValueError")
