"""C++ functions, classes and programs. A design class tries many types for one compilation."""
import shutil

import pytest

from samples import INT

pytestmark = pytest.mark.needs("cpp")

TEXT = 'é한😀 "\\\n\x01\x00/'
COMPILERS = ["g++", "clang++"]


def with_compiler(name):
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    return {"CXX": name}


def calls(name, *steps):
    """A design case from (method, arguments, answer) steps, after a plain constructor."""
    methods, arguments, answers = zip((name, [], None), *steps)
    return [methods, arguments], answers


TYPES = """
    class Types {
        using Row = vector<long long>;

    public:
        Row row(const Row& r) const { return r; }
        unsigned long long huge(unsigned long long x) { return x; }
        __int128 square(long x) { return (__int128)x * x; }
        float third(float x) noexcept { return x / 3; }
        long double precise(long double x) { return x; }
        char next(char c) { return c + 1; }
        string text(string s) { return s; }
        string_view tail(string_view s) { return s.substr(1); }
        const char* label(const char* s) { return s + 1; }
        vector<bool> flip(vector<bool>& bits) { bits.flip(); return bits; }
        vector<vector<string>> table(vector<vector<string>>&& t) { return t; }
        vector<vector<char>> board(vector<vector<char>> b) { return b; }
        pair<int, string> swapped(pair<string, int> p) { return {p.second, p.first}; }
        tuple<int, int, bool> triple(array<int, 2> a) { return {a[0], a[1], true}; }
        vector<pair<int, int>> pairs(vector<pair<int, int>>& p) { return p; }
        set<int> unique(deque<int> d) { return {d.begin(), d.end()}; }
        list<int> ordered(set<int> s) { return {s.begin(), s.end()}; }
        optional<int> maybe(bool has) { return has ? optional<int>(4) : nullopt; }
        static int twice(int x) { return 2 * x; }
        auto nothing() {}
        int scaled(int x, int by = 10) { return x * by; }
        int pick(int x, int y) { return y; }
        int pick(vector<int>& v) { return pick(0, v[1]); }
        vector<ListNode*> lists(vector<ListNode*>& heads) { return heads; }
        vector<TreeNode*> trees(TreeNode* root) { return {root->left, nullptr, root->right}; }
        TreeNode* shared(int x) { auto leaf = new TreeNode(x); return new TreeNode(0, leaf, leaf); }
    };"""

TYPE_CALLS = calls(
    "Types",
    ("row", [[-(2**63), 2**63 - 1]], [-(2**63), 2**63 - 1]),
    ("huge", [2**63 - 1], 2**63 - 1),
    ("square", [-(10**18)], 10**36),
    ("third", [1.5], 0.5),
    ("precise", [0.1], 0.1),
    ("next", ["a"], "b"),
    ("text", [TEXT], TEXT),
    ("tail", ["abc"], "bc"),
    ("label", ["xy"], "y"),
    ("flip", [[True, False]], [False, True]),
    ("table", [[["a,]", ""], []]], [["a,]", ""], []]),
    ("board", [[["[", '"']]], [["[", '"']]),
    ("swapped", [["k", 1]], [1, "k"]),
    ("triple", [[1, 2]], [1, 2, True]),
    ("pairs", [[[1, 2], [3, 4]]], [[1, 2], [3, 4]]),
    ("unique", [[3, 1, 3]], [1, 3]),
    ("ordered", [[2, 1, 2]], [1, 2]),
    ("maybe", [True], 4),
    ("maybe", [False], None),
    ("twice", [4], 8),
    ("nothing", [], None),
    ("scaled", [3], 30),
    ("pick", [[5, 6]], 6),
    ("lists", [[[1, 2], [], [3]]], [[1, 2], [], [3]]),
    ("trees", [[1, 2, 3, None, 4]], [[2, None, 4], [], [3]]),
    ("shared", [7], [0, 7, 7]),
)


@pytest.mark.parametrize("compiler", COMPILERS)
def test_declared_types_decide_how_values_travel(suite, compiler):
    suite.problem([TYPE_CALLS], {"a.cpp": TYPES}).run(env=with_compiler(compiler)).passes()


def test_a_value_that_its_type_cannot_hold_is_named(suite):
    source = """
        struct Narrow {
            void small(short x) {}
            void two(array<int, 2> both) {}
        };"""
    cases = [calls("Narrow", ("small", [40000], None)), calls("Narrow", ("two", [[1]], None))]
    result = suite.problem(cases, {"a.cpp": source}).run().expect("RE", "RE")
    result.says("`x` cannot hold 40000", "`both` can hold only arrays of length 2")


def test_an_answer_in_place_and_a_very_deep_tree(suite):
    source = """
        class Solution {
        public:
            void flatten(TreeNode* root) {
                for (TreeNode* node = root; node; node = node->right) {
                    swap(node->left, node->right);
                }
                if (root && root->val < 0) {
                    root->right->left = root;
                }
            }
        };"""
    depth = 100_000
    cases = [([[1] + [1, None] * depth], [1] + [None, 1] * depth), ([[]], []), ([[-1, 2]], [])]
    suite.problem(cases, {"a.cpp": source}, signature="flatten(root: TreeNode)")
    suite.run().expect("AC", "AC", "WA").says("the tree has a cycle")


def test_the_solvers_own_names_win(suite):
    solvers = {
        "hides.cpp": """
            int count = 1, y1 = 0, next = 0;
            int f(int x) { return vector<int>{x + count + y1 + next}.back(); }
            """,
        "untied.cpp": """
            int untied = ios::sync_with_stdio(false);
            int f(int x) { ostringstream text; text << x + 1; return stoi(text.str()); }
            """,
        "alone.cpp": "int f(int x) { const int EOF = 1; return x + EOF; }",
        "wide.cpp": """
            #include <bits/stdc++.h>
            #define int long long
            #define answer 1
            int missing();
            int f(int x) { return x + answer; }
            signed main() { return missing(); }
            """,
        "header.cpp": '#include "step.hpp"\nint f(int x) { return x + ListNode{1}.val; }',
        "step.hpp": "struct ListNode { int val; };",
    }
    suite.problem([([1], 2)], solvers, signature=INT).run().passes()


def test_a_function_may_share_its_name_with_the_library(suite):
    source = "vector<int> reverse(vector<int> v) { reverse(v.begin(), v.end()); return v; }"
    suite.problem([([[1, 2]], [2, 1])], {"a.cpp": source}).run().passes()


def test_arrays_in_the_style_of_c(suite):
    source = """
        class Solution {
        public:
            int* scale(const int nums[], int n, const char* by, int* returnSize) {
                int* scaled = new int[*returnSize = n];
                transform(nums, nums + n, scaled, [&](int x) { return x * stoi(by); });
                return scaled;
            }
        };"""
    suite.problem([([[1, 2], "3"], [3, 6])], {"a.cpp": source}).run().passes()


def test_exceptions_and_prints(suite):
    source = """
        static bool untied = ios::sync_with_stdio(false);
        int f(int x) {
            cout << "given " << x;
            if (x == 1) return vector<int>().at(3);
            if (x == 2) throw 7;
            if (x == 3) return string(size_t(1) << 45, 'x').size();
            if (x == 4) *(volatile int*)nullptr = 1;
            return 0;
        }"""
    suite.problem([([x], x) for x in range(1, 6)], {"a.cpp": source}, signature=INT)
    cases = suite.run().expect("RE", "RE", "MLE", "RE", "WA").cases
    assert cases[0]["message"].startswith("uncaught std::out_of_range: vector::_M_range_check")
    assert cases[1]["message"] == "uncaught int"
    assert [case["log"] for case in cases] == [f"given {x}" for x in range(1, 6)]


@pytest.mark.parametrize("compiler", COMPILERS)
def test_programs(suite, compiler):
    body = """
        int main() {
            std::string word;
            std::cin >> word;
            std::cout << std::stoi(word) + 1;
        }"""
    solvers = {
        "all.cpp": "#include <bits/stdc++.h>\n#include <bits/stdc++.h>" + body,
        "some.cc": "#include <iostream>" + body,
    }
    suite.problem([("1", "2"), ("x", "0")], solvers)
    result = suite.run(env=with_compiler(compiler)).expect("AC", "RE")
    assert result.runs[0]["cases"][1]["message"] == "uncaught std::invalid_argument: stoi"


def test_a_program_is_supplied_with_nothing(suite):
    suite.problem([("", "")], {"a.cpp": "int main() { vector<int> v; }"})
    assert suite.run().run["verdict"] == "CE"


@pytest.mark.parametrize("compiler", COMPILERS)
def test_errors_point_at_the_users_line(suite, compiler):
    solvers = {
        "template.cpp": """\
            struct Point { int x; };
            int f(int x) {
                vector<Point> points(2);
                sort(points.begin(), points.end());
                return x;
            }""",
        "brace.cpp": "class Solution {\npublic:\n    int f(int x) {\n        return x;\n};\n",
    }
    result = suite.problem([([1], 1)], solvers, signature=INT).run(env=with_compiler(compiler))
    assert result.run_of("template.cpp")["message"].startswith("problems/p/template.cpp:4:")
    assert "brace.cpp:5:" in result.run_of("brace.cpp")["message"]
    for run in result.runs:
        assert run["verdict"] == "CE"
        assert "judge_" not in run["message"] and "/usr/" not in run["message"], run["message"]


def test_debug_shows_the_line(suite):
    source = """\
        int f(int x) {
            vector<int> v(2);
            if (x == 1) return v[2];
            if (x == 2) return v.at(2);
            if (x == 3) return v.data()[2];
            return x;
        }"""
    suite.problem([([x], x) for x in range(4)], {"a.cpp": source}, signature=INT)
    cases = suite.run("--debug").expect("AC", "RE", "RE", "RE").cases
    first_lines = [case["message"].splitlines()[0] for case in cases[1:]]
    assert first_lines[0] == "index out of range at problems/p/a.cpp:3"
    assert first_lines[1].startswith("uncaught std::out_of_range")
    assert first_lines[1].endswith("at problems/p/a.cpp:4")
    assert first_lines[2] == "heap-buffer-overflow: read of 4 bytes at problems/p/a.cpp:5"


def test_the_problems_flags_hold_for_the_solver_alone(suite):
    solvers = {
        "clean.cpp": "vector<string> f(vector<vector<int>>& g) { return {to_string(g[0][0])}; }",
        "sloppy.cpp": "vector<string> f(vector<vector<int>>& g) { return {}; }",
    }
    flags = ["-std=c++11", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    suite.problem([([[[4]]], ["4"])], solvers, compile={"cpp": flags})
    assert suite.run().verdicts_by_solver == {"clean.cpp": "AC", "sloppy.cpp": "CE"}


def test_a_private_method_is_named_as_the_cause(suite):
    suite.problem([([1], 1)], {"a.cpp": "class Solution { int same(int n) { return n; } };"})
    suite.run().exits(1).says("the method that fits is not public", "int same(int n)")


def test_a_program_is_told_that_it_is_on_a_judge(suite):
    suite.problem([("4", "8")], {"a.cpp": """\
        #include <bits/stdc++.h>
        int main() {
        #ifndef ONLINE_JUDGE
            freopen("output.txt", "w", stdout);
        #endif
            int n;
            std::cin >> n;
            std::cout << 2 * n;
        }"""}).run().passes()
