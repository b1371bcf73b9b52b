"""JavaScript solvers: values, what is supplied, modules, and a shared process that cannot show."""
import pytest

from harness import AMPLE_MS, messages
from samples import DEEP, INT, numbered

pytestmark = pytest.mark.needs("javascript")


def test_any_json_value_comes_back_unchanged(suite):
    values = [None, True, 2**53 + 1, [-(10**40), "12345678901234567890"], 0.1234567890123456,
              "é한😀\0\"\\\n\u2028", "\ud800", [], {"val": 1, "next": None}, {"__proto__": [1]}]
    cases = [([value], value) for value in values]
    suite.problem(cases, {"a.js": "const f = (x) => x;"}, signature="f(x: any) -> any")
    suite.run_both_ways().passes()


def test_only_an_unsafe_integer_is_a_bigint(suite):
    cases = [([2**53 - 1], "number"), ([2**53], "bigint"), ([-(2**63)], "bigint")]
    suite.problem(cases, {"a.js": "const f = (x) => typeof x;"}, signature="f(x: long) -> string")
    suite.run().passes()


def test_answers_that_json_has_no_kind_for(suite):
    source = """
        Array.prototype.toJSON = () => "cheat";
        async function f(x) {
            await null;
            const loop = [];
            loop.push(loop);
            return [new Set([1]), new Int8Array(2), [undefined, , -0], new Map([["a", 1n]]),
                    2 ** 60, "ab"[Symbol.iterator](), NaN, f, loop][x];
        }"""
    cases = numbered([1], [0, 0], [None, None, 0], {"a": 1}, 2**60, ["a", "b"], None, None, [])
    result = suite.problem(cases, {"a.js": source}).run_both_ways()
    result.expect(*["AC"] * 6, "WA", "WA", "WA")
    assert result.cases[6]["actual"] == "NaN"
    assert "cycle" in messages(result)[8]


def test_arguments_are_of_the_solvers_realm(suite):
    source = """
        Array.prototype.last = function () { return this[this.length - 1]; };
        const f = (x, head) => [x instanceof Array, x.last() instanceof Object, x.last().n,
                                head instanceof ListNode];
        """
    suite.problem([([[{"n": 2**60}], [1]], [True, True, 2**60, True])], {"a.js": source},
                  signature="f(x: any, head: ListNode) -> any").run_both_ways().passes()


def test_long_lists_and_deep_trees(suite):
    chain = [1] + [None, 1] * DEEP
    for name, value in ("ListNode", list(range(DEEP))), ("TreeNode", chain):
        suite.problem([([[value, []]], [value, []])], {"a.js": "const f = (x) => x;"}, id=name,
                      signature=f"f(x: {name}[]) -> {name}[]", time_limit_ms=AMPLE_MS)
    suite.run().passes()


def test_a_shared_subtree_is_no_cycle(suite):
    source = """
        function f(x) {
            const leaf = { val: 2 };
            const root = new TreeNode(1, leaf, leaf);
            leaf.left = [null, root, 7][x];
            return root;
        }"""
    suite.problem(numbered(*[[1, 2, 2]] * 3), {"a.js": source}, signature="f(x: int) -> TreeNode")
    result = suite.run_both_ways().expect("AC", "WA", "WA")
    assert "cycle" in messages(result)[1]
    assert "not to a node" in messages(result)[2]


def test_a_list_that_loops_is_a_cycle(suite):
    source = "function f(head) { head.next.next.next = head.next; return head; }"
    suite.problem([([[1, 2, 3]], [])], {"a.js": source}, signature="f(x: ListNode) -> ListNode")
    suite.run().expect("WA").says("cycle")


def test_own_definitions_win(suite):
    source = """
        const module = 7, process = 1, _ = 2;
        class Queue { static own = 3; }
        class ListNode { constructor(val) { this.val = val; } get own() { return 4; } }
        function f(head) {
            for (Stack of [5]) return [module, process, _, Queue.own, head.own, Stack];
        }"""
    suite.problem([([[1]], [7, 1, 2, 3, 4, 5])], {"a.js": source},
                  signature="f(head: ListNode) -> int[]").run_both_ways().passes()


def test_the_global_object_is_the_same_both_ways(suite):
    source = """
        const probes = [
            () => globalThis.hasOwnProperty("Math"),
            () => typeof toString === "function",
            () => typeof absent === "undefined",
            () => "setTimeout" in globalThis && typeof setTimeout === "function",
            () => (Deque = 5) === globalThis.Deque,
            () => (Object.getPrototypeOf(globalThis).left ?? 0) === 0,
        ];
        function f(x) {
            const holds = probes[x]();
            Object.getPrototypeOf(globalThis).left = 1;
            return holds;
        }"""
    cases = [([x], True) for x in (0, 1, 2, 3, 4, 5, 5)]
    suite.problem(cases, {"a.js": source}).run_both_ways().passes()


def test_strict_mode_is_the_solvers_choice(suite):
    body = "function f(x) { undeclared = 'use strict'; return 1; }"
    solvers = {"sloppy.js": body, "strict.js": "#!/usr/bin/node\n// why\n'use strict';\n" + body}
    result = suite.problem(numbered(1), solvers).run_both_ways()
    assert result.verdicts_by_solver == {"sloppy.js": "AC", "strict.js": "RE"}


def test_a_design_class_and_the_call_that_fails(suite):
    source = """\
        class Pile extends Array {
            take_top() {
                return this.pop().valueOf();
            }
        }"""
    calls = [["Pile", "push", "takeTop", "takeTop"], [[], [4], [], []]]
    cases = [([calls[0][:3], calls[1][:3]], [None, None, 4]), (calls, [None, None, 4, 4])]
    signature = ["Pile()", "push(x: int)", "takeTop() -> int"]
    result = suite.problem(cases, {"a.js": source}, signature=signature).run_both_ways()
    result.expect("AC", "RE").says("TypeError", "a.js:3")


@pytest.mark.needs("lodash", "datastructures-js")
def test_libraries_are_supplied_and_new_in_each_case(suite):
    suite.problem(numbered(1, 2, 3), {
        "bare.js": """
            function f(x) {
                _.calls = (_.calls ?? 0) + 1;
                const queue = new MaxPriorityQueue();
                [x, -1].forEach((item) => queue.enqueue(item));
                return _.sum([queue.dequeue(), _.calls, new Deque().size()]);
            }""",
        "old-entries.js": """
            const f = (x) => new MinPriorityQueue().enqueue(1, x).front().element + x;""",
        "old-options.js": """
            const { MinPriorityQueue } = require("@datastructures-js/priority-queue");
            const queue = new MinPriorityQueue({ priority: (pair) => pair[1] });
            const f = (x) => queue.enqueue([0, x]).dequeue().priority + 1;""",
        "own-element.js": """
            const queue = new MinPriorityQueue((item) => item.element);
            const f = (x) => queue.enqueue({ element: x }).dequeue().element + 1;""",
        "umbrella.js": """
            const { Stack } = require("datastructures-js");
            const f = (x) => new Stack([x]).peek() + 1;""",
        "required.js": """
            const { Queue } = require("@datastructures-js/queue");
            const f = (x) => require("lodash").add(new Queue([x]).front(), 1);""",
    }).run_both_ways("-j", 1).passes()


def test_a_missing_library_is_the_machines_fault(suite):
    suite.problem(numbered(0), {
        "uses.js": "const f = (x) => new Deque().size();",
        "own.js": "function f(x) { class Deque {} return [new Deque()].map((_) => _.n ?? 0)[0]; }",
    })
    result = suite.run(env={"JUDGE_DATA": suite.root / "nowhere"})
    assert result.verdicts_by_solver == {"uses.js": "JE", "own.js": "AC"}
    result.exits(3).says("@datastructures-js/deque", "setup.sh")


STATEFUL = {
    "built-in.js": "const f = () => (Math.n = (Math.n ?? 0) + 1);",
    "console.js": "const f = () => (console.log.n = (console.log.n ?? 0) + 1);",
    "exports.js": "const f = () => (module.exports.n = (exports.n ?? 0) + 1);",
    "node-class.js": "const f = () => (ListNode.n = (ListNode.n ?? 0) + 1);",
    "process.js": "function f() { try { return (process.n = (process.n ?? 0) + 1); } catch {} }",
    "indirect.js": "const f = () => ((o) => (o.n = (o.n ?? 0) + 1))(globalThis['Buf' + 'fer']);",
    "node-module.js": "const os = require('os');\nconst f = () => (os.n = (os.n ?? 0) + 1);",
    "local.js": "const f = () => ++require('./parts/count').n;",
    "timer.js": "const f = () => new Promise((settle) => setTimeout(settle, 1, 1));",
    "queued.js": "function f() { Promise.resolve().then(() => { throw 1; }); return 1; }",
    "parts/count.js": "exports.n = 0;",
}


def test_no_state_outlives_a_case(suite):
    suite.problem([([], 1)] * 3, STATEFUL, signature="f() -> int").run_both_ways("-j", 1).passes()


def test_every_way_to_export(suite):
    suite.problem(numbered(1, 2), {
        "named.js": "import { one } from './parts/one.js';\nexport const f = (x) => x + one;",
        "default.js": "export default function (x) { return x + 1; }",
        "awaits.mjs": "const { one } = await import('./parts/one.js');\nconst f = (x) => x + one;",
        "node.js": "import assert from 'node:assert';\nfunction f(x) { assert(1); return x + 1; }",
        "whole.js": "module.exports = function (x) { return x + require('./parts/one.cjs'); };",
        "member.js": "exports.f = (x) => x + 1;",
        "method.js": "class Solution { f(x) { return x + this.one(); } one() { return 1; } }",
        "guarded.js": "const f = (x) => x + 1;\nif (require.main === module) throw 1;",
        "reads.js": "const f = (x) => x + 1;\nf(JSON.parse(require('fs').readFileSync(0)));",
        "parts/one.js": "export const one = 1;",
        "parts/one.cjs": "module.exports = 1;",
    }, signature=INT).run_both_ways().passes()


def test_programs_have_all_of_node(suite):
    suite.problem([("é한\n", "é한\n"), ("2\n", "2\n")], {
        "file.js": "process.stdout.write(require('fs').readFileSync('/dev/stdin'));",
        "main.js": "if (require.main === module) process.stdin.pipe(process.stdout);",
        "lines.js": """
            import { createInterface } from "readline";
            for await (const line of createInterface({ input: process.stdin })) console.log(line);
            """,
        "late.js": """
            const text = require("fs").readFileSync(0, "utf8");
            process.on("uncaughtException", () => process.on("exit", () => console.log(text)));
            throw new Error("handled");""",
    }).run().passes()


def test_a_trace_has_the_users_lines_alone(suite):
    source = """\
        function parse(x) {
            return [x].map(() => JSON.parse("{"));
        }
        function f(x) {
            if (x === 1) throw "just text";
            return x === 2 ? new Promise(() => {}) : parse(x);
        }"""
    result = suite.problem(numbered(0, 0, 0), {"a.js": source}).run().expect("RE", "RE", "RE")
    _, text, unsettled = messages(result)
    frames = {line.split()[1] for line in result.cases[0]["detail"].splitlines()}
    assert {frame.rstrip(":") for frame in frames} == {"problems/p/a.js:2", "problems/p/a.js:6"}
    assert "just text" in text
    assert "never settled" in unsettled


@pytest.mark.parametrize("source", [
    "function f(x) {\n\n    return x +* 1;\n}",
    "function f(x) { return x; }\n\n}",
    "export function f(x) {\n\n    return x +* 1;\n}",
])
def test_a_syntax_error_shows_its_line(suite, source):
    run = suite.problem(numbered(0), {"a.js": source}, signature=INT).run().run
    assert run["verdict"] == "CE"
    assert "a.js:3:" in run["message"]


def test_recursion_is_deep_but_not_endless(suite):
    source = """
        const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
        function f(x) {
            for (const held = []; x === 2; ) held.push([held.length]);
            return depth(x === 0 ? 1e6 : -1);
        }"""
    suite.problem(numbered(*[10**6] * 3), {"a.js": source}, time_limit_ms=AMPLE_MS)
    suite.run_both_ways().expect("AC", "RE", "MLE").says("Maximum call stack")
