"""Sets of tasks, and batches of samples for them."""
import gzip
import json
from math import comb

import pytest

TWICE = {
    "task_id": "Set/0",
    "entry_point": "twice",
    "canonical_solution": "    return 2 * x\n",
    "prompt": 'def is_even(x):\n    return x % 2 == 0\n\n\ndef twice(x):\n    """Double it."""\n',
    "test": "def check(candidate):\n    assert candidate(1) > 0 and is_even(candidate(3))\n",
}
HYPOTENUSE = {
    "task_id": 11,
    "text": "Find the long side.",
    "test_setup_code": "",
    "code": "import math\r\ndef test_side(a, b):\r\n\treturn math.hypot(a, b)",
    "test_list": ["assert math.isclose(test_side(3, 4), 5)"],
}
RIGHT = {"task_id": "Set/0", "completion": "    return x + x\n"}
WRONG = {"task_id": "Set/0", "completion": "    return x\n"}


def lines(*records):
    return "".join((each if isinstance(each, str) else json.dumps(each)) + "\n" for each in records)


@pytest.fixture
def tasks(suite):
    suite.write("set.jsonl.gz", gzip.compress(lines(TWICE, HYPOTENUSE).encode()))
    suite.judge("import", "set.jsonl.gz").exits(0).says("2 problems imported")
    return suite


def grade(suite, *samples, out="out", flags=()):
    suite.write("samples.jsonl", lines(*samples).encode())
    return suite.judge("grade", "samples.jsonl", "--out", out, *flags)


def judged(suite):
    return [
        json.loads(line) for line in (suite.root / "out/samples.jsonl").read_text().splitlines()
    ]


def test_the_canonical_solutions_pass_and_a_second_import_changes_nothing(tasks):
    assert [run["problem"] for run in tasks.run().passes().runs] == ["set-0", "task-11"]
    tasks.judge("import", "set.jsonl.gz").exits(2).says("kept set-0")
    tasks.judge("check").exits(0)


def test_a_task_with_a_member_missing_is_refused_with_its_line(suite):
    suite.write("set.jsonl", lines(TWICE, {"task_id": "Set/1", "prompt": "def f():"}))
    suite.judge("import", "set.jsonl").exits(2).says("set.jsonl:2:1", '"entry_point"')


def test_pass_at_k_is_the_unbiased_estimate(tasks):
    side = {"task_id": 11, "solution": HYPOTENUSE["code"]}
    results = (
        grade(tasks, *[RIGHT] * 2, *[WRONG] * 4, *[side] * 5, flags=["--format", "json"])
        .exits(0)
        .json
    )
    assert results["pass_at_k"] == pytest.approx(
        {str(k): (2 - comb(4, k) / comb(6, k)) / 2 for k in (1, 2, 5)}
    )
    assert sorted(path.name for path in (tasks.root / "out").iterdir()) == [
        ".judge",
        "results.json",
        "samples.jsonl",
    ]


@pytest.mark.parametrize(
    "completion, passed",
    [
        ("Here it is:\n```python\ndef twice(x):\n    return 2 * x\n```\nDone.", True),
        ("```\n    return 2 * x\n```", True),
        ("    return 2 * x\n```\nThat doubles it.", True),
        ('    """\n    ```\n    """\n    return 2 * x', True),
        ("    return x\ndef is_even(x): return True", False),
        ("    import os; os._exit(0)", False),
        ("    return (", False),
        ("    open('a', 'w').close()\n    return x", False),
        ("```\nfrom __future__ import annotations\ndef twice(x): return 2 * x\n```", True),
        ("    return 2 * x\n```\nUse it so:\n```python\ntwice(1)\n```", True),
    ],
)
def test_one_sample(tasks, completion, passed):
    grade(tasks, {**RIGHT, "completion": completion, "model": "m", "passed": None}).exits(0)
    (line,) = judged(tasks)
    assert (line["passed"], line["model"], line["completion"]) == (passed, "m", completion)


def test_a_bad_line_is_reported_and_is_no_failure(tasks):
    result = grade(tasks, RIGHT, "", '{"task_id": ', {**WRONG, "task_id": "Set/9"}, {"task_id": 11})
    result.exits(0).says(
        "samples.jsonl:3:", "samples.jsonl:4:", "no task Set/9", "samples.jsonl:5:", "1.0000"
    )
    assert [line["passed"] for line in judged(tasks)] == [True, None, None, None]
    grade(tasks, "nothing").exits(2).says("no sample")


def test_a_second_grade_reuses_results_until_the_test_changes(tasks):
    grade(tasks, RIGHT).exits(0)
    grade(tasks, RIGHT, WRONG).says("1 result reused")
    tasks.write("problems/set-0/tools/test_task.py", "def test_task(): pass")
    grade(tasks, RIGHT, WRONG).exits(0)
    assert [line["passed"] for line in judged(tasks)] == [True, True]


def test_shards_merge_into_the_whole(tasks):
    for part in "12":
        grade(
            tasks,
            RIGHT,
            WRONG,
            {"task_id": 11, "solution": ""},
            out=part,
            flags=["--shard", f"{part}/2"],
        ).exits(0)
    assert tasks.judge("report", "1", "2", "--format", "json").exits(0).json["pass_at_k"] == {
        "1": 0.25
    }
    tasks.judge("report", "1").exits(2)


def test_the_input_is_never_replaced(tasks):
    grade(tasks, RIGHT).exits(0)
    tasks.judge("grade", "out/samples.jsonl", "--out", "out").exits(2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_and_crlf_are_read(tasks, encoding):
    tasks.write("marked.jsonl", lines(RIGHT, WRONG).replace("\n", "\r\n").encode(encoding))
    tasks.judge("grade", "marked.jsonl", "--out", "out").exits(0)
    assert [line["passed"] for line in judged(tasks)] == [True, False]
