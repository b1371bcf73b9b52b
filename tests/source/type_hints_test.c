#include "language/javascript/javascript_outline.h"
#include "language/python/python_outline.h"
#include "source/outline_check.h"
#include "source/type_hints.h"

static const struct {
    OutlineReader *read;
    const char *source;
    const char *types; /* of the last function */
} sources[] = {
    {javascript_read_outline,
     "/**\n * @param {ListNode[]} lists\n * @param {number} list\n * @return {TreeNode}\n */\n"
     "var f = function (list, lists) {};",
     "any; ListNode[]; TreeNode"},
    {javascript_read_outline,
     "/**\n * @param {ListNode[]} lists\n * @param {number} k\n * @returns {TreeNode | null}\n */\n"
     "var f = function (heads, k) {}",
     "ListNode[]; any; TreeNode"},
    {javascript_read_outline,
     "/** @param {number} k @param {TreeNode} root */\nfunction f(n, top) {}",
     "any; TreeNode; any"},
    {javascript_read_outline, "/** @param {TreeNode} stale */\nfunction f(a, b) {}",
     "any; any; any"},
    {javascript_read_outline, "/** @param {Cell} a\n @param {Integer} b */\nfunction f(a, b) {}",
     "unsupported; any; any"},
    {javascript_read_outline, "/** @returns {void} in place */\nfunction f(a) {}", "any; void"},
    {javascript_read_outline, "/** @param {_Node|null} a */\nfunction f(a) {}", "unsupported; any"},
    {javascript_read_outline, "/** @typedef {{}} Pt\n @param {Pt} a */\nfunction f(a) {}",
     "any; any"},
    {javascript_read_outline, "/** @param {Array<Number>} a */\nfunction f(a) {}", "any; any"},
    {javascript_read_outline, "/** @return {void} */\nfunction g() {}\nfunction f(a) {}",
     "any; any"},
    {javascript_read_outline, "function f(a, b) { return a.next || b.left; }",
     "ListNode; TreeNode; any"},
    {javascript_read_outline, "function f(a, root) { return data.next + root; }", "any; any; any"},
    {javascript_read_outline, "function f(head) { for (let p = head; p; p = p.next); }",
     "ListNode; any"},
    {python_read_outline,
     "def f(a, b):\n  '''\n  :type a: List[Optional[TreeNode]]\n  :type b: List[int]\n"
     "  :rtype: None Do not return anything\n  '''\n",
     "TreeNode[]; any; void"},
    {python_read_outline, "def f(root):\n  return len(root.children)\n", "any; any"},
    {python_read_outline, "def f(head: str):\n  return head.next\n", "string; any"},
};

START_TEST(comments_and_uses_give_types) {
    Text text = text_of(sources[_i].source);
    Outline outline = sources[_i].read(arena, text);
    type_hints_apply(arena, text, &outline);
    ck_assert_str_eq(describe(&outline, TYPES), sources[_i].types);
}
END_TEST

START_TEST(a_file_without_functions_stays_so) {
    Outline outline = javascript_read_outline(arena, text_of("b/0"));
    type_hints_apply(arena, text_of("b/0"), &outline);
    ck_assert_uint_eq(outline.functions.count, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_file_without_functions_stays_so);
    ADD_TABLE_TEST(tests, comments_and_uses_give_types, sources);
}
