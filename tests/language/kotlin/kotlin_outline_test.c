#include "language/kotlin/kotlin_outline.h"
#include "source/outline_check.h"

static const Row kotlin_rows[] = {
    {FUNCTIONS,
     "class S(private val n: Int, k: Long = 1) : Base(n) {\n"
     " val m = g(1)\n"
     " constructor(s: String) : this(s.length)\n"
     " init { g(2) }\n"
     " fun a(): Int = n\n"
     " private fun <T> b(t: T) { fun local() {} }\n"
     " inner class In { override fun c() = 1 }\n"
     " companion object { @JvmStatic fun d() {} }\n"
     "}",
     "S.S(n: int, k?: long) -> void constructor; S.S(s: string) -> void constructor; S.a() -> int; "
     "S.b(t: any) -> void private; In.c() -> any; S$Companion.d() -> void"},
    {FUNCTIONS,
     "fun TreeNode?.size() = 1\n"
     "fun interface F { fun g(): Int }\n"
     "val h = fun(x: Int) = x\n"
     "fun f(`val`: Int = 0, b: Int, vararg rest: Int): Int = b",
     "f(val: int, b: int, rest?: int[]) -> int"},
    {FUNCTIONS,
     "fun a(x: Int) = x < 1\n"
     "fun b(data: Int) =\n"
     " data > 2\n"
     "object O { fun c(n: TreeNode) = n.`val`; fun d() {} }",
     "a(x: int) -> any; b(data: int) -> any; O.c(n: TreeNode) -> any; O.d() -> void"},
    {TYPES,
     "fun f(a: Array<IntArray>, b: List<List<String>>, c: Array<ListNode?>, d: List<Int?>, "
     "e: (Int) -> Int, g: Pair<Int, Int>): TreeNode? {}",
     "int[][]; string[][]; ListNode[]; any[]; unsupported; int[]; TreeNode"},
    {TYPES, "typealias Grid = Array<out CharArray>\nfun f(a: Grid, b: Map<Int, Int>): Unit {}",
     "char[][]; any; void"},
    {DECLARATION, "class S {\n @Suppress(\"x\")\n private fun f(a: Int): Int = a\n}",
     "3: fun f(a: Int): Int"},
    {KIND, "@file:JvmName(\"M\")\npackage a.`b`\nimport c.D\nfun main() {}", "program a.b"},
    {KIND, "class A { companion object { @JvmStatic fun main(a: Array<String>) {} } }",
     "program A$Companion"},
    {KIND, "fun main() {}\nobject A { fun main() {} }", "program"},
    {KIND, "val s = \"${f(\"}\")}\" + \"\"\"\n\\\"\"\" /* /* */ fun main() {} */", "library"},
    {IMPORTS, "import java.util.*\nimport a.B as C; import d.e\nclass S", "java.util.* a.B d.e"},
    {DEFINED, "import a.B as C\ndata class R(val a: Int)\nclass S { class In }\nfun f() {}",
     "C R S f"},
    {CALLED,
     "class S { val t = a(); fun a() = 1; fun b() = 2; fun add(x: Int) {}\n"
     " fun f(): Int { list.add(1); return this.b() } }",
     "a/0 b/0"},
};

START_TEST(reads_kotlin) {
    check_row(kotlin_read_declarations, &kotlin_rows[_i]);
}
END_TEST

START_TEST(names_the_class_of_a_file) {
    ck_assert_str_eq(kotlin_file_class(arena, "a/main.kt", text_of("fun main() {}")), "MainKt");
    ck_assert_str_eq(kotlin_file_class(arena, "1-b.kt", text_of("")), "_1_bKt");
    ck_assert_str_eq(kotlin_file_class(arena, "a.kt", text_of("@file:JvmName(\"M\")")), "M");
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, reads_kotlin, kotlin_rows);
    tcase_add_test(tests, names_the_class_of_a_file);
}
