"""TypeScript solvers, as far as they differ from JavaScript ones."""
import pytest

from samples import INT

pytestmark = pytest.mark.needs("typescript")


def test_declared_types_decide_how_arguments_arrive(suite):
    source = """
        export function f(big: bigint[], head: ListNode | null): string[] {
            return [typeof big[0], head!.constructor.name];
        }"""
    suite.problem([([[1], [2]], ["bigint", "ListNode"])], {"a.ts": source})
    suite.run_both_ways().passes()


def test_a_design_class_with_parameter_properties(suite):
    source = """
        enum Start { Value = 5 }
        class Row<T> {
            private cells: number[] = new Array(this.size).fill(Start.Value);
            constructor(private readonly size: number) {}
            sum(): number { return this.cells.reduce((a, b) => a + b); }
        }"""
    suite.problem([([["Row", "sum"], [[3], []]], [None, 15])], {"a.ts": source},
                  signature=["Row(size: int)", "sum() -> int"]).run_both_ways().passes()


def test_local_modules(suite):
    suite.problem([([1], 4)], {
        "a.ts": """
            import { one, Count } from "./parts/one";
            import { two } from "./parts/two.js";
            const f = (x: Count): Count => x + one + two;""",
        "parts/one.ts": "export type Count = number;\nexport const one: Count = 1;",
        "parts/two.ts": "import { one } from './one';\nexport const two: number = one * 2;",
    }, signature=INT).run_both_ways().passes()


def test_a_program_may_mix_import_and_require(suite):
    source = """
        import * as fs from "fs";
        const { EOL } = require("os");
        if (require.main === module) {
            console.log(fs.readFileSync(0, "utf8").split(EOL).length as number);
        }"""
    suite.problem([("a\nb", "2\n")], {"a.ts": source}).run().passes()


def test_failures_point_at_the_typescript_line(suite):
    types = "interface Box {\n    items?: number[];\n}\n\n"
    result = suite.problem([([1], 1)], {
        "throws.ts": types + "function f(x: number) {\n    return ({} as Box).items![x];\n}",
        "broken.ts": types + "function f(x: number) {\n    return x +* 1;\n}",
        "mistyped.ts": "function f(x: number): number { const y: string = x; return y; }",
    }, signature=INT).run()
    assert result.verdicts_by_solver == {"throws.ts": "RE", "broken.ts": "CE", "mistyped.ts": "AC"}
    assert "problems/p/broken.ts:6" in result.run_of("broken.ts")["message"]
    detail = result.run_of("throws.ts")["cases"][0]["detail"]
    assert "problems/p/throws.ts:6 in f: return ({} as Box).items![x];" in detail
