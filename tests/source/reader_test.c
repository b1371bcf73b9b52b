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
    {c_read_outline, "int f() {", "f("},
    {c_read_outline, "int f() {", "[)"},
    {c_read_outline, "int f() {}", "\n#define A A*"},
    {cpp_read_outline, "int f() {}", "namespace a {"},
    {cpp_read_outline, "int f() {}", "struct A {"},
    {cpp_read_outline, "int f() {}", "a<"},
    {cpp_read_outline, "int f() {}", "int g() { g(); }"},
    {python_read_outline, "def f(a: ", "List["},
    {python_read_outline, "def f(): pass\n", "if a: "},
    {python_read_outline, "def f(): pass\n", "f'{"},
    {python_read_outline, "def f(): pass\n", "a = "},
    {javascript_read_outline, "function f() {}", "`${"},
    {javascript_read_outline, "function f() {};", "/["},
    {typescript_read_outline, "function f(a: A) {} type A = ", "("},
    {java_read_declarations, "class S { int f() {} ", "class A {"},
    {rust_read_outline, "fn f() {}", "impl A {"},
    {rust_read_outline, "fn f() {} use ", "a::{"},
    {go_read_outline, "func f(", "a, "},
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
    Outline outline = c_read_outline(arena, buffer_text(&text));
    ck_assert_uint_eq(outline.defined.count, REPEATS);
    ck_assert_uint_eq(outline.words.count, REPEATS + 1);
}
END_TEST

START_TEST(stray_bytes_hide_nothing_after_them) {
    static const char bytes[] = "\0\xff\x01;int f() {}";
    Outline outline = c_read_outline(arena, (Text){bytes, sizeof bytes - 1});
    ck_assert_uint_eq(outline.functions.count, 1);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_huge_file_keeps_its_first_function, files);
    tcase_add_test(tests, many_names_are_each_listed_once);
    tcase_add_test(tests, stray_bytes_hide_nothing_after_them);
}
