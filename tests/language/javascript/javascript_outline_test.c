#include "language/javascript/javascript_outline.h"
#include "source/outline_check.h"

static const Row javascript_rows[] = {
    {FUNCTIONS,
     "function a(x, y = 1, ...z) { function inner() {} }\n"
     "var b = function (x) {}\n"
     "const c = x => x, d = async ({x}, y) => {}",
     "a(x: any, y?: any, z?: any) -> any; b(x: any) -> any; c(x: any) -> any; d(: any, y: any) -> "
     "any"},
    {FUNCTIONS,
     "export function a() {}\n"
     "export const b = () => 1\n"
     "export default function c() {}",
     "a() -> any; b() -> any; c() -> any"},
    {FUNCTIONS,
     "module.exports = function (x) {};\n"
     "exports.a = () => 1;\n"
     "module.exports.b = function () {};",
     "default(x: any) -> any; a() -> any; b() -> any"},
    {FUNCTIONS,
     "function a() {}\n"
     "module.exports = {a, b(x) {}, c: () => 1};",
     "a() -> any; b(x: any) -> any; c() -> any"},
    {FUNCTIONS,
     "class T extends U {\n"
     " n = 0\n"
     " constructor(n) {}\n"
     " static a() {} #b() {}\n"
     " get size() {}\n"
     " get(k) {}\n"
     " c = (x) => x\n"
     "}",
     "T.T(n: any) -> any constructor; T.a() -> any static; T.b() -> any private; T.get(k: any) -> "
     "any; T.c(x: any) -> any"},
    {FUNCTIONS,
     "var T = function (n) {};\n"
     "T.prototype.add = function (x) {};",
     "T.T(n: any) -> any constructor; T.add(x: any) -> any"},
    {FUNCTIONS,
     "function ListNode(v) { this.val = v; }\n"
     "function Add(a) {}",
     "ListNode.ListNode(v: any) -> any constructor; Add(a: any) -> any"},
    {FUNCTIONS,
     "T.prototype = {add(x) {}};\n"
     "function T() {}",
     "T.add(x: any) -> any; T.T() -> any constructor"},
    {FUNCTIONS,
     "const table = (function () {})(), b = function () {}();\n"
     "const n = (1 + 2) * 3",
     ""},
    {FUNCTIONS,
     "/** @param {number} x */\n"
     "function f(x)\n"
     "{\n"
     "}",
     "f(x: any) -> any"},
    {WORDS, "a = /['/{]b/g; c = d / e / f; g = `h ${i + `${j}`} \\${k}`", "a c d e f g i j"},
    {IMPORTS,
     "import a from './a'\n"
     "import 'b'\n"
     "const c = require('c'), d = Array.from('no')",
     "./a b c"},
    {DEFINED,
     "import a, {b as c} from 'x'\n"
     "const {d, e: f} = require('y'), [g] = z\n"
     "let h\n"
     "class I {}",
     "a c d f g h I"},
    {KIND,
     "const text = require('fs').readFileSync(0)\n"
     "function f() {}",
     "program"},
    {KIND,
     "function run() { console.log(1) }\n"
     "run()",
     "program"},
    {KIND,
     "(() => { console.log(f()) })()\n"
     "function f() {}",
     "program"},
    {KIND,
     "'use strict'\n"
     "const _ = require('lodash')\n"
     "const t = Array(9).fill(0)\n"
     "function f() { console.log(1) }\n"
     "module.exports = f",
     "library"},
    {CALLED,
     "function a() {}\n"
     "function b() {}\n"
     "function c() {}\n"
     "function f() { const a = () => 1; x.sort(b); return x.c(a(), {c: 1}, f()) }",
     "b/0"},
    {CALLED, "class S { #a() {} b() {} f() { this.#a(); g(this.b.bind(this)) } }", "a/0 b/0"},
    {FUNCTIONS, "function f(e) { return e.in / 2 }\nfunction g() {}",
     "f(e: any) -> any; g() -> any"},
    {CALLED, "class A { f() {}\n*walk() { this.step() }\nstep() {} }", "step/0"},
};

START_TEST(reads_javascript) {
    check_row(javascript_read_outline, &javascript_rows[_i]);
}
END_TEST

static const Row typescript_rows[] = {
    {FUNCTIONS,
     "function f(a: string): string;\n"
     "function f(a: number): number\n"
     "function f(a: any, b?: boolean): any {}",
     "f(a: any, b?: bool) -> any"},
    {FUNCTIONS,
     "class T<K> {\n"
     " private m: Map<K, number> = new Map()\n"
     " constructor(private readonly n: number) {}\n"
     " private a(): void {}\n"
     " public static b<V>(v: V): V {}\n"
     "}",
     "T.T(n: double) -> any constructor; T.a() -> void private; T.b(v: any) -> any static"},
    {FUNCTIONS,
     "function f(): {a: number} { return g() }\n"
     "const h = <Item>(x: Item): Item[] => [x]",
     "f() -> any; h(x: any) -> any[]"},
    {TYPES,
     "function f(a: number[][], b: TreeNode | null, c: Array<ListNode | null>, d: _Node | null): "
     "void {}",
     "double[][]; TreeNode; ListNode[]; unsupported; void"},
    {TYPES,
     "function f(a: [number, number][], b: (number | null)[], c: (x: number) => void, d: "
     "Map<string, number>) {}",
     "double[][]; any[]; unsupported; any; any"},
    {TYPES,
     "type Cell = 'x' | 'o'\n"
     "interface Point { x: number }\n"
     "function f(a: readonly Cell[], b: Point): bigint {}",
     "string[]; any; long"},
    {CLASSES,
     "declare class ListNode {}\n"
     "export type A = 1\n"
     "interface B {}\n"
     "const enum C {}\n"
     "abstract class D {}",
     "A B C D"},
    {WORDS, "a = b! / c / d", "a b c d"},
};

START_TEST(reads_typescript) {
    check_row(typescript_read_outline, &typescript_rows[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, reads_javascript, javascript_rows);
    ADD_TABLE_TEST(tests, reads_typescript, typescript_rows);
}
