#include "language/rust/rust_outline.h"
#include "source/outline_check.h"

static const Row rust_rows[] = {
    {FUNCTIONS,
     "impl Solution {\n"
     " pub fn f(mut a: i32) -> i64 {}\n"
     " fn g<'a, T>(s: &'a str) where T: Ord {}\n"
     "}",
     "Solution.f(a: int) -> long static; Solution.g(s: string) -> void private static"},
    {FUNCTIONS,
     "impl Solution { fn f() {} }\n"
     "const fn g() {}",
     "Solution.f() -> void static; g() -> void"},
    {FUNCTIONS,
     "struct T { n: i32 }\n"
     "impl T { pub fn new() -> Self {} fn add(&mut self, x: u32) {} }",
     "T.new() -> unsupported static constructor; T.add(x: long) -> void"},
    {FUNCTIONS,
     "impl Ord for T { fn cmp(&self) {} }\n"
     "#[cfg(test)]\n"
     "mod tests { fn a() {} }\n"
     "#[test]\n"
     "fn b() {}\n"
     "#[inline]\n"
     "pub(crate) fn c() {}",
     "c() -> void"},
    {TYPES,
     "fn f(a: &mut Vec<char>, b: Option<Box<ListNode>>, c: Option<Rc<RefCell<TreeNode>>>) {}",
     "char[]; ListNode; TreeNode; void"},
    {TYPES,
     "type Row = [u8; 9];\n"
     "fn f(a: &[Row], b: (i32, i32), c: Option<i32>, d: impl Fn(i32) -> i32) -> () {}",
     "int[][]; int[]; any; unsupported; void"},
    {WORDS, "/* a /* b */ c */ d('{', b'\\'', r#\"e\" f\"#); 'g: loop {}", "d loop"},
    {DEFINED,
     "use std::{cmp::{self, Reverse}, rc::Rc as R, io::*};\n"
     "const N: i32 = 1;\n"
     "// struct ListNode {}\n"
     "struct S;\n"
     "macro_rules! m {}",
     "cmp Reverse R N S m"},
    {IMPORTS,
     "mod util;\n"
     "mod inline {}\n"
     "#[cfg(test)]\n"
     "mod tests;",
     "util"},
    {KIND, "fn main() {}", "program"},
    {CALLED,
     "impl S { fn a() {} fn b() {} fn c(&self) {} fn len() {} fn f() { Self::a(); x.map(S::b); "
     "self.c(); v.len(); } }",
     "a/0 b/0 c/0"},
    {CALLED,
     "fn gcd() {}\n"
     "fn dfs() {}\n"
     "fn f() { let gcd = gcd(); fn dfs() {} dfs(); }",
     "gcd/0"},
    {FUNCTIONS, "fn f(r#type: i32, #[allow(unused)] n: i32) {}", "f(type: int, n: int) -> void"},
};

START_TEST(reads_rust) {
    check_row(rust_read_outline, &rust_rows[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, reads_rust, rust_rows);
}
