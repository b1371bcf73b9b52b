"""`judge generate`, and the recipes that it writes."""
import json

import pytest

GAIN = """
    def f(prices):
        low, best = prices[0], 0
        for price in prices:
            low = min(low, price)
            best = max(best, price - low)
        return best
    """
QUADRATIC = "def f(p): return max(b - a for i, a in enumerate(p) for b in p[i:])"
FILE = "testcases/p/generated/cases.json"


def gain(suite, solvers, longest=20, **settings):
    rules = {
        "signature": "f(prices: int[]) -> int",
        "constraints": [f"1 <= prices.length <= {longest}", "0 <= prices[i] <= 10^6"],
        "reference": "a.py",
    }
    return suite.problem([([[1, 4, 2]], 3)], {"a.py": GAIN, **solvers}, **{**rules, **settings})


def generate(suite, *arguments):
    return suite.judge("generate", "p", "--format", "json", *arguments)


def written(suite):
    return {case["name"]: case for case in json.loads((suite.root / FILE).read_text())["cases"]}


def test_the_cases_reject_wrong_solvers_and_mutants(suite):
    gain(suite, {"wrong/rare.py": GAIN.replace("return best", "return best + (len(prices) == 7)")})
    assert suite.judge("check").exits(1).says("judge generate p")
    report = generate(suite).exits(0).json
    assert (report["mutants"], report["killed"]) == (9, 8)
    assert report["survivors"] == [{"line": 3, "change": "0 to (-1)"}]
    assert report["names"] == list(written(suite)) and report["cases"] == len(report["names"])
    assert "judge generate" not in suite.judge("check").exits(0).stdout
    suite.write("unseen.py", "def f(p): return max(p) - min(p)")
    suite.run("p", "unseen.py").exits(1)


def test_a_wrong_solver_gets_a_shrunk_case_even_when_few_are_asked_for(suite):
    gain(suite, {"wrong/two.py": GAIN.replace("return best", "return best + (best == 2)")})
    generate(suite, "--count", "1").exits(0)
    assert list(written(suite).values()) == [
        {"name": "rejects two.py", "input": [[0, 2]], "expected": 2}
    ]


def test_the_same_seed_gives_the_same_file_on_any_number_of_workers(suite):
    gain(suite, {})
    files = []
    for flags in ["-j1"], ["-j4"], ["--seed", "2"]:
        generate(suite, *flags).exits(0)
        files.append((suite.root / FILE).read_text())
    assert files[0] == files[1] != files[2]


def test_a_large_input_is_a_recipe_that_times_a_slow_solver_out(suite):
    gain(suite, {}, longest=30000, time_limit_ms=300)
    generate(suite, "--count", "9").exits(0)
    assert (suite.root / FILE).stat().st_size < 5000
    suite.run().passes()
    suite.write("slow.py", QUADRATIC)
    suite.run("p", "slow.py", "--case", "largest: random").expect("TLE")
    gain(suite, {}, longest=20000)
    suite.judge("run").exits(2).says(f"{FILE}:", "the constraints", "judge generate p")
    generate(suite, "--count", "1").exits(0)
    suite.run().passes()


def test_a_recipe_from_another_version_is_answered_by_the_reference(suite):
    gain(suite, {}, longest=3000)
    generate(suite, "--count", "9").exits(0)
    case = written(suite)["largest: random"]
    suite.write(FILE, [{**case, "recipe": {**case["recipe"], "digest": "0"}, "expected": -1}])
    suite.run().passes()


def test_a_slow_reference_leaves_the_largest_cases_to_test_the_limits(suite):
    gain(suite, {"slow.py": QUADRATIC}, longest=30000, time_limit_ms=200, reference="slow.py")
    generate(suite, "--count", "9").exits(0).says("too slow")
    assert written(suite)["largest: highest (limits only)"]["any_answer"] is True
    result = suite.run().passes()
    assert len(result.run_of("slow.py")["cases"]) == len(result.run_of("a.py")["cases"]) - 1
    suite.write("copy.py", QUADRATIC)
    suite.run("p", "copy.py", "--case", "largest*").expect("TLE")


@pytest.mark.parametrize(
    "settings, reason",
    [
        (
            {"constraints": ["1 <= prices.length <= 9", "0 <= prices[i] <= 9", "prices is lucky"]},
            "is lucky",
        ),
        ({"constraints": ["1 <= prices.length <= 9"]}, "unbounded"),
    ],
)
def test_nothing_is_written_that_may_be_illegal(suite, settings, reason):
    gain(suite, {}, **settings)
    suite.judge("generate", "p").exits(4).says("UNSURE", reason)
    assert not (suite.root / FILE).exists()


def test_the_reference_must_be_named_right_and_steady(suite):
    gain(suite, {}, reference=None)
    suite.judge("generate", "p").exits(2).says('"reference": "a.py"')
    gain(suite, {"a.py": "def f(p): return 0"})
    suite.judge("generate", "p").exits(1).says("fix it first")
    gain(
        suite,
        {
            "a.py": "import os\ndef f(p): return 3 if p == [1, 4, 2] else "
            "int.from_bytes(os.urandom(3), 'big')"
        },
    )
    suite.judge("generate", "p").exits(4).says("vary from run to run")


def test_an_answer_that_breaks_a_constraint_gives_no_case(suite):
    lines = ["0 <= n <= 60", "The answer is guaranteed to fit in a 32-bit integer."]
    suite.problem(
        [([3], 8)],
        {"a.py": "def f(n): return 2**n"},
        signature="f(n: int) -> int",
        constraints=lines,
        reference="a.py",
    )
    generate(suite).exits(0)
    assert 20 < max(case["input"][0] for case in written(suite).values()) <= 30
    suite.write("narrow.c", "int f(int n) { return n < 31 ? 1 << n : 0; }")
    suite.judge("stress", "p", "narrow.c", "--count", "60").exits(0)
    suite.judge("stress", "p", "problems/p/a.py", "--against", "narrow.c", "--count", "60").exits(
        4
    ).says("cannot overflow")


def test_an_edited_file_is_kept(suite):
    gain(suite, {})
    generate(suite, "--count", "4").exits(0)
    edited = (suite.root / FILE).read_text().replace("edge", "mine")
    (suite.root / FILE).write_text(edited)
    generate(suite, "--count", "4").exits(0).says("cases.json.bak")
    assert (suite.root / f"{FILE}.bak").read_text() == edited
    suite.run().passes()


def test_a_program_in_c_with_groups_and_a_generator(suite):
    total = r"""
        #include <stdio.h>
        int main(void) { long s = 0, x; while (scanf("%ld", &x) > 0) s += x; printf("%ld\n", s); }
        """
    generator = """
        import sys, random
        random.seed(sys.argv[1])
        print(*random.choices(range(10**9), k=int(sys.argv[2])))
        """
    suite.problem(
        [{"input": "1 2\n", "expected": "3\n", "group": "all"}],
        {"a.c": total, "tools/g.py": generator},
        reference="a.c",
        generator="tools/g.py",
        groups=[{"name": "all", "points": 5}],
    )
    report = generate(suite, "--count", "9").exits(0).json
    assert report["killed"] >= 4
    assert written(suite)["largest: generated 1"]["recipe"]["kind"] == "generator"
    suite.run().passes()
    suite.write("narrow.c", total.replace("long s", "int s").replace('"%ld\\n", s', '"%d\\n", s'))
    suite.run("p", "narrow.c").exits(1)


def test_cases_are_held_to_constraints_that_changed(suite):
    gain(suite, {})
    generate(suite).exits(0)
    gain(suite, {}, longest=30).run().passes()
    gain(suite, {}, longest=10).judge("run").exits(2).says(
        "constraints have changed", "judge generate p"
    )


def test_cases_are_held_to_a_reference_that_changed(suite):
    gain(suite, {"a.py": GAIN.replace("return best", "return max(best, 1)")})
    generate(suite).exits(0)
    gain(suite, {"a.py": GAIN.replace("return best", "return max(1, best)")}).run().passes()
    gain(suite, {}).judge("run").exits(2).says("a.py has changed", "expected 1, got 0")
    generate(suite).exits(0)
    suite.run().passes()
