"""`judge stress`: searching, shrinking and saving."""
import signal

import pytest

from harness import ROOT

RIGHT = "def top(nums):\n    return max(nums)\n"
FROM_ZERO = "def top(nums):\n    return max(0, *nums)\n"
TOP = {
    "signature": "top(nums: int[]) -> int",
    "constraints": ["1 <= nums.length <= 200", "-50 <= nums[i] <= 50"],
}
GENERATOR = """
    import random, sys
    random.seed(int(sys.argv[1]))
    print(*(random.randint(1, 9) for _ in range(min(int(sys.argv[2]), 300))))
    """
COUNT_WORDS = "print(len(input().split()))"


def top_problem(suite, right=RIGHT, **settings):
    settings = {**TOP, "reference": "right.py", **settings}
    return suite.problem([([[1, 2]], 2)], {"right.py": right}, **settings)


def stress(suite, *arguments, count=60):
    return suite.judge("stress", "p", *arguments, "--seed", 5, "--count", count, "--format", "json")


def counterexample(suite, source, *arguments, name="draft.py", **options):
    suite.write(name, source)
    return stress(suite, name, *arguments, **options).exits(1).json["counterexample"]


def test_a_wrong_answer_is_shrunk(suite):
    found = counterexample(top_problem(suite), FROM_ZERO)
    assert (found["input"], found["expected"], found["verdict"]) == ({"nums": [-1]}, -1, "WA")
    assert (found["solver"], found["smallest"]) == ("draft.py", True)


def test_the_report_shows_the_failure_and_repeats_it(suite):
    top_problem(suite).write("draft.py", FROM_ZERO)
    first = suite.judge("stress", "p", "draft.py", "--count", 500).exits(1)
    first.says("wrong answer", "[-1]", "--count 500")
    (rerun,) = [line.split()[2:] for line in first.stdout.splitlines() if "rerun" in line]
    assert suite.judge(*rerun).stdout.splitlines()[:-1] == first.stdout.splitlines()[:-1]


def test_each_solver_but_the_reference_is_stressed(suite):
    top_problem(suite).write("problems/p/a.py", "def top(nums):\n    return sorted(nums)[-1]\n")
    report = stress(suite).exits(0).json
    assert (report["tried"], report["seed"], report["counterexample"]) == (60, 5, None)
    suite.write("problems/p/b.py", FROM_ZERO)
    report = stress(suite).exits(1).json
    assert [(run["solver"][-4:], run["verdict"]) for run in report["solvers"]] == [
        ("a.py", "AC"),
        ("b.py", "WA"),
    ]


def test_the_result_does_not_depend_on_the_workers(suite):
    rarely_wrong = "def top(a):\n    return max(a) + (len(a) > 3 and a[0] % 17 == 11)\n"
    top_problem(suite).write("draft.py", rarely_wrong)
    one, four = (stress(suite, "draft.py", "-j", j, count=300).exits(1).json for j in (1, 4))
    assert one == four and one["tried"] > 4


def test_shrinking_keeps_the_kind_of_failure(suite):
    source = """
        def top(nums):
            if nums == [1, 2]:
                return 2
            raise KeyError if len(nums) > 2 else ValueError
        """
    suite.write("problems/p/tools/generate.py", "print([[5, 6, 7, 8, 9]])")
    suite.write("problems/p/tools/valid.py", "print()")
    top_problem(suite, generator="tools/generate.py", validator="tools/valid.py")
    assert counterexample(suite, source)["input"] == {"nums": [0, 0, 0]}


def test_alone_it_finds_an_overflow_at_its_edge(suite):
    source = """
        int top(int* nums, int size) {
            volatile int copy[40];
            for (int i = 0; i < size; i++) copy[i] = nums[i];
            return copy[0];
        }
        """
    suite.write("problems/p/problem.json", TOP)
    found = counterexample(suite, source, "--debug", "--save", name="draft.c")
    assert (found["verdict"], found["input"], found["expected"]) == ("RE", {"nums": [0] * 41}, None)
    assert not (suite.root / "testcases").exists()
    suite.judge("stress", "p", "draft.c", "--debug").exits(1).says("at top (draft.c:4)")


def test_a_time_out_is_shrunk_within_the_work_allowed(suite):
    source = "def top(nums):\n    while len(nums) > 2:\n        pass\n    return max(nums)\n"
    found = counterexample(top_problem(suite), source, "--time-limit", 100)
    assert (found["verdict"], len(found["input"]["nums"])) == ("TLE", 3)


def test_a_slow_reference_is_spared_the_large_inputs(suite):
    slow = "def top(nums):\n    while len(nums) > 20:\n        pass\n    return max(nums)\n"
    top_problem(suite, slow, time_limit_ms=100).write("draft.py", RIGHT)
    report = stress(suite, "draft.py").exits(0).says("right.py is too slow").json
    assert report["tried"] == 60 and 0 < report["solvers"][0]["uncompared"] < 60


def test_a_crashing_reference_is_not_the_solvers_failure(suite):
    top_problem(suite, "def top(nums):\n    return max(nums[0], max(nums[1:]))\n")
    suite.write("draft.py", RIGHT)
    stress(suite, "draft.py").exits(0).says("right.py itself failed", "ValueError")
    suite.write("problems/p/right.py", "def top(nums):\n    raise KeyError\n")
    stress(suite, "draft.py").exits(4).says("only 0 of 60 inputs could be compared")


def test_against_takes_the_references_place(suite):
    top_problem(suite).write("old.c", "int top(int* nums, int size) { return nums[size - 1]; }")
    suite.write("draft.py", "def top(nums):\n    return nums[-1]\n")
    stress(suite, "draft.py", "--against", "old.c").exits(0)
    stress(suite, "draft.py", "--against", "none.c").exits(2).says("no file none.c")
    stress(suite, "--against", "testcases/p.json").exits(2).says("takes one solver's file")


def test_a_saved_case_is_new_and_saved_once(suite):
    cases_before = top_problem(suite).root.joinpath("testcases/p.json").read_text()
    saved = counterexample(suite, FROM_ZERO, "--save")["saved"]
    assert counterexample(suite, FROM_ZERO, "--save")["saved"] == saved
    assert list((suite.root / "testcases/p").iterdir()) == [suite.root / saved]
    assert (suite.root / "testcases/p.json").read_text() == cases_before
    suite.run("p", "draft.py").expect("AC", "WA")
    suite.run().passes()


def test_an_answer_of_the_wrong_type_is_not_saved(suite):
    top_problem(suite, "def top(nums):\n    return 2 if nums == [1, 2] else 'many'\n")
    suite.write("draft.py", RIGHT)
    stress(suite, "draft.py", "--save").exits(1).says("was not saved", "must be an int")
    assert not (suite.root / "testcases/p").exists()


@pytest.mark.parametrize("reference", ["right.py", None])
def test_a_checker_decides(suite, reference):
    checker = "def check(input, output, expected):\n    return output in input[0]\n"
    suite.write("problems/p/tools/check.py", checker)
    top_problem(suite, checker="tools/check.py", reference=reference)
    suite.write("any.py", "def top(nums):\n    return nums[0]\n")
    stress(suite, "any.py").exits(0)
    assert counterexample(suite, FROM_ZERO)["input"] == {"nums": [-1]}


def test_a_checker_that_needs_an_answer_is_not_asked_without_one(suite):
    checker = "def check(input, output, expected):\n    return output == expected\n"
    files = {"a.py": RIGHT, "tools/check.py": checker}
    suite.problem([([[1]], 1)], files, checker="tools/check.py", **TOP)
    suite.judge("stress", "p", "--count", 20).exits(4).says("only for crashes and limits")


def test_a_generators_text_shrinks_by_size(suite):
    files = {"right.py": COUNT_WORDS, "tools/generate.py": GENERATOR}
    suite.problem([], files, generator="tools/generate.py", reference="right.py")
    found = counterexample(suite, "print(min(37, len(input().split())))", "--save")
    assert (len(found["input"].split()), found["expected"]) == (38, "38\n")
    suite.run("p", "draft.py").expect("WA")


def test_a_generator_alone_shows_that_inputs_are_arguments(suite):
    generator = "import sys\nprint([[-int(sys.argv[2])]])"
    files = {"right.py": RIGHT, "tools/generate.py": generator}
    suite.problem([], files, generator="tools/generate.py", reference="right.py")
    assert counterexample(suite, FROM_ZERO)["input"] == {"nums": [-1]}


def test_an_interactive_problem(suite):
    interactor = """
        import sys
        words = open(sys.argv[1]).read().split()
        print(*words, flush=True)
        sys.exit(int(input()) != len(words))
        """
    files = {"right.py": COUNT_WORDS, "tools/talk.py": interactor, "tools/generate.py": GENERATOR}
    suite.problem([], files, generator="tools/generate.py", interactor="tools/talk.py")
    stress(suite, count=10).exits(0)
    found = counterexample(suite, "print(min(2, len(input().split())))", count=10)
    assert len(found["input"].split()) == 3


def test_the_validator_holds_for_generating_and_shrinking(suite):
    validator = "import json\n(nums,) = json.loads(input())\nassert len(nums) % 2 == 0, 'odd'\n"
    suite.write("problems/p/tools/valid.py", validator)
    top_problem(suite, validator="tools/valid.py")
    assert counterexample(suite, FROM_ZERO)["input"] == {"nums": [-1, -1]}
    suite.write("problems/p/tools/valid.py", "raise SystemExit('nothing will do')")
    stress(suite, "draft.py", count=3).exits(4).says("no legal input", "nothing will do")


@pytest.mark.parametrize(
    "generator, complaint",
    [
        ("print({}[0])", "the generator failed: KeyError"),
        ("print('1 2')", "must print one JSON value"),
        ("print([[99]])", "nums[0] is 99"),
    ],
)
def test_a_broken_generator_is_the_problems_fault(suite, generator, complaint):
    suite.write("problems/p/tools/generate.py", generator)
    stress(top_problem(suite, generator="tools/generate.py"), count=3).exits(3).says(complaint)


def test_a_design_class_shrinks_by_calls(suite):
    counter = """
        class Counter:
            total = 0
            def add(self, x):
                self.total += x
                return self.total
        """
    suite.problem(
        [],
        {"right.py": counter},
        signature=["Counter()", "add(x: int) -> int"],
        constraints=["0 <= x <= 9"],
        reference="right.py",
    )
    found = counterexample(suite, counter.replace("+=", "="))
    assert found["input"] == [["Counter", "add", "add"], [[], [1], [0]]]


def test_a_large_find_that_steps_cannot_shrink_gives_way_to_a_small_one(suite):
    """To drop a call, the cache's capacity must fall with it."""
    wrong = "problems/lru-cache/wrong/first_in_first_out.py"
    result = suite.judge("stress", wrong, "--seed", 4, "--format", "json", cwd=ROOT).exits(1)
    calls, _ = result.json["counterexample"]["input"]
    assert len(calls) <= 8


def test_types_come_from_the_cases_where_there_is_no_signature(suite):
    suite.problem([({"values": [1, 2]}, 2)], {"right.py": RIGHT}, reference="right.py")
    suite.write("draft.py", "def top(nums):\n    return nums[0]\n")
    result = stress(suite, "draft.py").says("top(values: int[])", "small defaults")
    assert len(result.json["counterexample"]["input"]["values"]) == 2


@pytest.mark.parametrize(
    "case, settings, remedy",
    [
        (("1 2", "2"), {}, '"generator"'),
        (([{"a": 1}], 1), {}, '"signature"'),
        (([[1]], 1), {**TOP, "constraints": ["nums[i] < 0", "nums[i] > 5"]}, "problem.json:1:"),
    ],
)
def test_where_no_input_can_be_made_it_says_why(suite, case, settings, remedy):
    result = stress(suite.problem([case], {"a.py": RIGHT}, **settings)).exits(2)
    assert remedy in result.json["error"]


def test_a_line_that_is_not_understood_is_named(suite):
    top_problem(suite, constraints=[*TOP["constraints"], "nums rhymes with itself"])
    (note,) = stress(suite, count=5).exits(4).json["notes"]
    assert '"nums rhymes with itself" (problems/p/problem.json:1)' in note


def test_a_solver_that_does_not_compile(suite):
    top_problem(suite).write("draft.py", "def top(nums):\n    return 1 +\n")
    assert stress(suite, "draft.py").exits(1).json["solvers"][0]["verdict"] == "CE"


def test_an_interrupt_keeps_what_was_found(suite):
    top_problem(suite).write("problems/p/a.py", FROM_ZERO)
    suite.write("problems/p/b.py", RIGHT + "\n")
    process = suite.start("stress", "p", "--count", 10**5, "--seed", 1, bufsize=0)
    assert b"FAIL" in process.stdout.readline()
    process.send_signal(signal.SIGINT)
    suite.finish(process).exits(-signal.SIGINT).says("interrupted: 1 counterexample")
