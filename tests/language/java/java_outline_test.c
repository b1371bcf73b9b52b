#include "language/java/java_outline.h"
#include "source/outline_check.h"

static const Row java_rows[] = {
    {FUNCTIONS,
     "class S {\n"
     " int n = g(1);\n"
     " public S(int n) {}\n"
     " int a() {}\n"
     " private static <T> void b(T t) throws E {}\n"
     " class In { int c() {} }\n"
     " abstract int d();\n"
     "}",
     "S.S(n: int) -> void constructor; S.a() -> int; S.b(t: any) -> void private static; In.c() -> "
     "int"},
    {FUNCTIONS,
     "class S { @Override @A.B({1}) int f(final @C Map<K, V> m, int a[], long... r) {} }",
     "S.f(m: any, a: int[], r?: long[]) -> int"},
    {FUNCTIONS,
     "enum E { A(1) {}, B(2); }\n"
     "class S { Runnable r = new Runnable() { public void run() {} }; }",
     ""},
    {TYPES,
     "class S { char[][] f(List<List<Integer>> a, java.util.Set<String> b, ListNode[] c, Node d) "
     "{} }",
     "int[][]; string[]; ListNode[]; unsupported; char[][]"},
    {TYPES,
     "class Pair {}\n"
     "class S { void f(Pair a, List<? extends Long> b, Object c) {} }",
     "unsupported; long[]; any; void"},
    {DECLARATION,
     "class S {\n"
     " @Deprecated\n"
     " public int f(int a) {}\n"
     "}",
     "3: public int f(int a)"},
    {KIND,
     "package a.b;\n"
     "class S { static class In { public static void main(String[] a) {} } }",
     "program a.b S$In"},
    {KIND,
     "class A { static void main(String[] a) {} }\n"
     "class Main { static void main(String[] a) {} }",
     "program Main"},
    {KIND,
     "class S { String s = \"\"\"\n"
     "\" void main() {}\n"
     "\"\"\"; }",
     "library"},
    {IMPORTS,
     "import java.util.*;\n"
     "import static a.B.c;",
     "java.util.* a.B.c"},
    {DEFINED,
     "import java.util.*;\n"
     "import a.Pair;\n"
     "class S { class In {} }\n"
     "record R(int a) {}",
     "Pair S R"},
    {CALLED,
     "class S { int a() {} int b() {} int add(int x) {} int f(int a) { a(); g(this::b, this.add, "
     "add); list.add(1); } }",
     "a/0 b/0"},
    {CALLED, "class S { static { pow(2); } static int pow(int n) {} int f() {} }", "pow/1"},
    {CALLED, "class S { int f(int a) { return f(a, 0); } int f(int a, int b) { return f(b, a); } }",
     "f/2"},
    {CALLED, "class S { public int f(int a) { f(\"\"); } private int f(String a) { f(a); } }",
     "f/1"},
};

START_TEST(reads_java) {
    check_row(java_read_declarations, &java_rows[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, reads_java, java_rows);
}
