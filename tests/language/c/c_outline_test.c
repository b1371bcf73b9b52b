#include "language/c/c_outline.h"
#include "source/outline_check.h"

static const Row c_rows[] = {
    {FUNCTIONS,
     "int g(int);\n"
     "static inline long long f(int* a, int n) { return 0; }\n"
     "int h(void) {}",
     "f(a: int[], n: int) -> long; h() -> int"},
    {SPELLINGS, "static char **f(const char* words[], int g[][3], int (*p)[2], unsigned n) {}",
     "const char*[]; int[][3]; int (*)[2]; unsigned; char **"},
    {TYPES, "int f(int(n), long long (m), int(int)) {}", "int; long; unsupported; int"},
    {TYPES, "char **f(const char* words[], int g[][3], int (*p)[2], unsigned n) {}",
     "char[][]; int[][]; int[][]; long; char[][]"},
    {TYPES, "void f(struct ListNode* a, struct TreeNode** b, struct Node* c, struct ListNode d) {}",
     "ListNode; TreeNode[]; unsupported; unsupported; void"},
    {TYPES, "long double f(unsigned short a, long int b, uint32_t c, void* d, int (*e)(int)) {}",
     "int; long; long; unsupported; unsupported; double"},
    {TYPES,
     "typedef long long ll;\n"
     "#define Row ll*\n"
     "typedef struct ListNode* List;\n"
     "ll f(Row* a, List b, u64 c) {}",
     "long[][]; ListNode; any; long"},
    {TYPES,
     "#define A B\n"
     "#define B A\n"
     "A f() {}",
     "any"},
    {TYPES,
     "typedef struct { int n; } Box;\n"
     "Box* boxCreate(int n) {}",
     "int; unsupported"},
    {DECLARATION,
     "\n"
     "int f(int a, /* the rest */\n"
     "      int b)\n"
     "{}",
     "2: int f(int a, int b)"},
    {CLASSES,
     "/* struct ListNode { int val; }; */\n"
     "// struct TreeNode {};\n"
     "struct A;\n"
     "struct B {};",
     "B"},
    {DEFINED,
     "typedef struct ListNode ListNode;\n"
     "struct TreeNode* root;",
     "root"},
    {DEFINED,
     "#define max(a, b) 1\n"
     "int a[3] = {1, 2}, *b;\n"
     "enum { RED };\n"
     "typedef struct s {} S;\n"
     "int f(int x);",
     "max a b RED s S f"},
    {FUNCTIONS,
     "#if 0\n"
     "int old() { it's\n"
     "#if X\n"
     "#endif\n"
     "#else\n"
     "int f() {}\n"
     "#endif",
     "f() -> int"},
    {FUNCTIONS,
     "#define OPEN { \\\n"
     " (\n"
     "int f() { return '}' + \"}\\\"\"[0]; }\n"
     "int g() {}",
     "f() -> int; g() -> int"},
    {FUNCTIONS,
     "int f() { g(1; }\n"
     "int h() {}",
     "f() -> int; h() -> int"},
    {FUNCTIONS, "__attribute__((hot)) int f() {}", "f() -> int"},
    {IMPORTS,
     "#include <sys/time.h>\n"
     "# include \"util.h\"\n"
     "// #include <no>",
     "<sys/time.h> util.h"},
    {WORDS,
     "#include <vector>\n"
     "int a = 0x1F; /* b */ char* c = \"d\";",
     "include int a char c"},
    {KIND, "main() {}", "program"},
    {KIND,
     "int main(void);\n"
     "int f() {}",
     "library"},
    {CALLED,
     "int cmp() {}\n"
     "int f(int n) { qsort(a, n, 4, cmp); return f(n); }\n"
     "int main() { f(1); }",
     "cmp/0"},
    {CALLED,
     "int sum() {}\n"
     "int next() {}\n"
     "int f() { int sum = p->next; return g(sum); }",
     ""},
    {CALLED,
     "int gcd() {}\n"
     "#define GCD(a) gcd(a)\n"
     "int f() {}\n"
     "void test_f() { f(); }",
     "gcd/0"},
    {SPELLINGS, "int __attribute__((hot)) f(int *a, int n __attribute__ ((unused))) {}",
     "int *; int; int"},
};

START_TEST(reads_c) {
    check_row(c_read_outline, &c_rows[_i]);
}
END_TEST

static const Row cpp_rows[] = {
    {FUNCTIONS,
     "class Solution {\n"
     " int a() {}\n"
     "public:\n"
     " static bool b(int x = 1) {}\n"
     "private:\n"
     " void c() const {}\n"
     "};",
     "Solution.a() -> int private; Solution.b(x?: int) -> bool static; Solution.c() -> void "
     "private"},
    {FUNCTIONS,
     "struct T : Base<int> {\n"
     " explicit T(int n) : a{n}, b(n) {}\n"
     " ~T() {}\n"
     " bool operator<(T o) {}\n"
     " int operator()(int) {}\n"
     " struct In { int f() {} };\n"
     "};",
     "T.T(n: int) -> void constructor; In.f() -> int"},
    {FUNCTIONS,
     "class A {\n"
     " int f(bool b);\n"
     "public:\n"
     " A();\n"
     " static int f(int x = 0);\n"
     "};\n"
     "A::A() {}\n"
     "int A::f(bool b) {}\n"
     "int A::f(int x) {}",
     "A.A() -> void constructor; A.f(b: bool) -> int private; A.f(x?: int) -> int static"},
    {SPELLINGS, "std::vector<int> A::f(const std::string &s, vector<int>) {}",
     "const std::string &; vector<int>; std::vector<int>"},
    {FUNCTIONS,
     "template <class Item, int N = 2>\n"
     "auto f(Item a, array<int, N>) noexcept -> vector<Item> {}",
     "f(a: any, : int[]) -> any[]"},
    {TYPES,
     "void f(vector<vector<int>>& a, map<int, int> b, pair<int, int> c, tuple<int, string> d, "
     "const char* e, vector<ListNode*> g, function<int(int)> h, Robot& i) {}",
     "int[][]; any; int[]; any[]; string; ListNode[]; unsupported; unsupported; void"},
    {TYPES,
     "#define int long long\n"
     "using Row = vector<int>;\n"
     "vector<Row> f(int a) {}",
     "long; long[][]"},
    {TYPES,
     "#include \"grid.h\"\n"
     "Grid f(Node* a) {}",
     "unsupported; any"},
    {FUNCTIONS,
     "auto fast = [](int x) { return 0; }();\n"
     "static int y = []() -> int { return 1; }();\n"
     "int f() {}",
     "f() -> int"},
    {FUNCTIONS,
     "namespace { int a() {} }\n"
     "namespace n { int b() {} }\n"
     "namespace o { int c() {} }\n"
     "using namespace o;\n"
     "extern \"C\" { int d() {} }",
     "a() -> int; n.b() -> int static; c() -> int; d() -> int"},
    {FUNCTIONS,
     "auto s = R\"x(})\" { )x\";\n"
     "int n = 1'000; int f() {}",
     "f() -> int"},
    {FUNCTIONS,
     "int a = b < c;\n"
     "int  f() {}",
     "f() -> int"},
    {KIND, "signed main() {}", "program"},
    {KIND, "int32_t main() {}", "program"},
    {KIND, "struct A { int main() {} };", "library"},
    {CLASSES,
     "struct A { struct B {}; };\n"
     "using C = int;\n"
     "template <> struct hash<A> {};",
     "A C"},
    {CALLED,
     "struct S {\n"
     " int a() {}\n"
     " int b() {}\n"
     " int add(int) {}\n"
     " int f() { this->a(); sort(x, y, b); list.add(1); }\n"
     "};",
     "a/0 b/0"},
    {CALLED,
     "struct S {\n"
     " int f(int n) { return f(n, 0); }\n"
     " int f(int n, int m) { return f(n, m); }\n"
     "};",
     "f/2"},
    {CALLED,
     "int dfs(int) {}\n"
     "int count(int) {}\n"
     "int f() { auto dfs = [&](int) {}; vector<int> count(3); dfs(1); }",
     ""},
    {CALLED,
     "struct Sets { Sets() {} int find() {} };\n"
     "int f() { Sets s; return s.find(); }",
     "Sets/0 find/0"},
    {CALLED,
     "int reverse(int a) {}\n"
     "int f() { std::reverse(a); reverse(a, b); }",
     ""},
    {FUNCTIONS, "[[nodiscard]] int f([[maybe_unused]] int a) {}", "f(a: int) -> int"},
    {FUNCTIONS, "struct alignas(8) S { int f() try {} catch (...) {} };", "S.f() -> int"},
};

START_TEST(reads_cpp) {
    check_row(cpp_read_outline, &cpp_rows[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, reads_c, c_rows);
    ADD_TABLE_TEST(tests, reads_cpp, cpp_rows);
}
