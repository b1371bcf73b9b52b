#include "language/go/go_outline.h"
#include "source/outline_check.h"

static const Row go_rows[] = {
    {FUNCTIONS,
     "func f(a, b int, c []string, d ...byte) (n int) {}\n"
     "func g(int, *TreeNode) {}\n"
     "func init() {}",
     "f(a: long, b: long, c: string[], d?: char[]) -> long; g(: long, : TreeNode) -> void"},
    {FUNCTIONS,
     "type T struct{ n int }\n"
     "func Constructor(n int) T {}\n"
     "func (t *T) Add(x int32) {}\n"
     "func (T) size() interface{} {}",
     "T.Constructor(n: long) -> unsupported constructor; T.Add(x: int) -> void; T.size() -> any"},
    {FUNCTIONS,
     "var g = func() {}\n"
     "func f[Item any](a []Item) {}",
     "f(a: any[]) -> void"},
    {TYPES,
     "type Row []rune\n"
     "func f(a [][]byte, b [3]Row, c map[int][]int, d func(int) int, e *Node) []*ListNode {}",
     "char[][]; char[][]; any; unsupported; unsupported; ListNode[]"},
    {TYPES, "func f() (int, int) {}", "long[]"},
    {SPELLINGS, "func f(a, b [2]int) (n int, ok bool) {}", "[2]int; [2]int; (n int, ok bool)"},
    {IMPORTS,
     "import \"fmt\"\n"
     "import (\n"
     " m \"math\"\n"
     " \"math/rand/v2\"\n"
     ")",
     "fmt math math/rand/v2"},
    {DEFINED,
     "import (\n"
     " m \"math\"\n"
     " \"math/rand/v2\"\n"
     ")\n"
     "var a, b = 1,\n"
     " c\n"
     "const (\n"
     " d = iota\n"
     " e\n"
     ")\n"
     "type F int",
     "m rand a b d e F"},
    {WORDS, "var a = `b\\` + c", "var a c"},
    {KIND,
     "package main\n"
     "func main() {}",
     "program main"},
    {KIND, "func f() {}", "library"},
    {CALLED,
     "func max() {}\n"
     "func dfs() {}\n"
     "func (t *T) up() {}\n"
     "func (t *T) f() { max := max(); var dfs func(); dfs(); t.up() }",
     "max/0 up/0"},
};

START_TEST(reads_go) {
    check_row(go_read_outline, &go_rows[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, reads_go, go_rows);
}
