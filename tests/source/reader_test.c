/* Files far larger and deeper than anyone writes. Recursion without a bound would overflow the
 * stack on them, and quadratic work would not end before Check stops the test. */
#include "language/c/c_outline.h"
#include "language/go/go_outline.h"
#include "language/java/java_outline.h"
#include "language/javascript/javascript_outline.h"
#include "language/python/python_outline.h"
#include "language/rust/rust_outline.h"
#include "source/outline.h"
#include "support/unit.h"

enum {
    REPEATS = 30000
};

static const struct {
    OutlineReader *read;
    const char *start; /* defines `f` */
    const char *repeated;
} files[] = {
    {outline_c, "int f() {", "f("},
    {outline_c, "int f() {", "[)"},
    {outline_c, "int f() {}", "\n#define A A*"},
    {outline_cpp, "int f() {}", "namespace a {"},
    {outline_cpp, "int f() {}", "struct A {"},
    {outline_cpp, "int f() {}", "a<"},
    {outline_cpp, "int f() {}", "int g() { g(); }"},
    {outline_python, "def f(a: ", "List["},
    {outline_python, "def f(): pass\n", "if a: "},
    {outline_python, "def f(): pass\n", "f'{"},
    {outline_python, "def f(): pass\n", "a = "},
    {outline_javascript, "function f() {}", "`${"},
    {outline_javascript, "function f() {};", "/["},
    {outline_typescript, "function f(a: A) {} type A = ", "("},
    {outline_java, "class S { int f() {} ", "class A {"},
    {outline_rust, "fn f() {}", "impl A {"},
    {outline_rust, "fn f() {} use ", "a::{"},
    {outline_go, "func f(", "a, "},
};

START_TEST(a_huge_file_keeps_its_first_function) {
    Buffer text = {.arena = arena};
    buffer_add_string(&text, files[_i].start);
    for (int i = 0; i < REPEATS; i++) {
        buffer_add_string(&text, files[_i].repeated);
    }
    Outline outline = files[_i].read(arena, buffer_text(&text));
    ck_assert_uint_gt(outline.functions.count, 0);
    ck_assert_str_eq(outline.functions.items[0].name, "f");
}
END_TEST

START_TEST(many_names_are_each_listed_once) {
    Buffer text = {.arena = arena};
    for (int i = 0; i < 2 * REPEATS; i++) {
        buffer_printf(&text, "int v%d;\n", i % REPEATS);
    }
    Outline outline = outline_c(arena, buffer_text(&text));
    ck_assert_uint_eq(outline.defined.count, REPEATS);
    ck_assert_uint_eq(outline.words.count, REPEATS + 1);
}
END_TEST

START_TEST(stray_bytes_hide_nothing_after_them) {
    static const char bytes[] = "\0\xff\x01;int f() {}";
    Outline outline = outline_c(arena, (Text){bytes, sizeof bytes - 1});
    ck_assert_uint_eq(outline.functions.count, 1);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_huge_file_keeps_its_first_function, files);
    tcase_add_test(tests, many_names_are_each_listed_once);
    tcase_add_test(tests, stray_bytes_hide_nothing_after_them);
}
