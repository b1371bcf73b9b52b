"""`judge run --shard`, and merging with `judge report`."""
import json
import shutil

import pytest

RIGHT = "def f(x): return 2 * x"
WRONG = "def f(x): return x"


def three_problems(suite):
    for name in "p", "q":
        suite.problem([([1], 2)], {"a.py": RIGHT, "b.py": WRONG}, id=name)
    return suite.problem([{"name": "only", "input": [2], "expected": 4}], {"a.py": RIGHT}, id="r")


def shards(suite, count, *words):
    return [
        suite.run(*words, "--shard", f"{number}/{count}", "--report", f"{number}.json")
        for number in range(1, count + 1)
    ]


def merge(suite, *numbers):
    return suite.judge("report", *(f"{number}.json" for number in numbers), "--format", "json")


def without_measures(results):
    for run in results["runs"]:
        for case in run["cases"]:
            del case["cpu_ms"], case["wall_ms"], case["memory_kb"]
            case.pop("shared", None)
    return results


@pytest.mark.parametrize("words", [[], ["r", "q", "p"]])
def test_shards_add_up_to_the_whole(suite, words):
    parts = shards(three_problems(suite), 3, *words)
    assert sorted(len(part.runs) for part in parts) == [1, 2, 2]
    assert parts[1].json["shard"] == "2/3"
    merged = merge(suite, 3, 1, 2).exits(0)
    assert without_measures(merged.json) == without_measures(suite.run(*words).json)


def test_an_empty_shard_is_no_error(suite):
    parts = shards(three_problems(suite), 2, "--case", "only")
    assert [len(part.exits(0).runs) for part in parts] == [1, 0]
    merge(suite, 1, 2).passes()
    suite.judge("run", "r", "--shard", "2/2").exits(0).says("shard 2/2 has nothing to run")
    suite.run("--case", "absent", "--shard", "2/2").exits(2).says("no case matches")


def test_a_broken_problem_is_one_error(suite):
    three_problems(suite).write("testcases/p.json", "[{")
    assert [part.code for part in shards(suite, 2)] == [2, 2]
    assert [error["problem"] for error in merge(suite, 1, 2).exits(0).json["errors"]] == ["p"]


def test_a_shard_of_other_cases_is_named(suite):
    shards(three_problems(suite), 3)
    merge(suite, 1, 3).exits(2).says("shard 2/3 is missing")
    elsewhere = shutil.copytree(suite.root, suite.root.parent / "elsewhere")
    suite.run("--shard", "1/3", "--report", suite.root / "1.json", cwd=elsewhere)
    merge(suite, 1, 2, 3).exits(0)

    suite.write("testcases/r.json", [{"name": "only", "input": [2], "expected": 5}])
    suite.run("--shard", "1/3", "--report", "1.json")
    merge(suite, 1, 2, 3).exits(2).says("shard 1/3 in 1.json was made from other cases")


def test_shards_share_a_baseline(suite):
    three_problems(suite).run("--report", "base.json").exits(1)
    suite.write("problems/r/a.py", WRONG)
    assert sorted(part.code for part in shards(suite, 2, "--baseline", "base.json")) == [0, 1]
    changes = merge(suite, 1, 2).json["baseline"]
    assert [change["problem"] for change in changes["new_failures"]] == ["r"]
    assert (changes["known_failures"], changes["gone"]) == (2, [])

    suite.run("--shard=1/2", "--baseline=base.json", "--report=base.json").says("left as it was")
    assert len(json.loads((suite.root / "base.json").read_text())["runs"]) == 5


@pytest.mark.parametrize(
    "flags, cause",
    [(["--shard=0/2"], "from 1/2 to 2/2"), (["--shard=1/2", "--watch"], "do not go together")],
)
def test_a_bad_shard_is_refused(suite, flags, cause):
    three_problems(suite).judge("run", *flags).exits(2).says(cause)
