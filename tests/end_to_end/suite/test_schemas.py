"""The JSON Schemas in docs/schemas/, held to the readers of the files that they describe."""
import json
import re

import pytest

from harness import ROOT

pytestmark = pytest.mark.needs("jsonschema")

SCHEMAS = ROOT / "docs/schemas"


def schema(name):
    return json.loads((SCHEMAS / f"{name}.schema.json").read_text())


def records_in(node):
    """Every part of a schema that names keys."""
    if isinstance(node, dict):
        if "properties" in node:
            yield node
        node = list(node.values())
    for child in node if isinstance(node, list) else []:
        yield from records_in(child)


def faults(name, value, is_strict=False):
    """What the schema has against the value. If strict, that includes any key it does not name."""
    import jsonschema

    rules = schema(name)
    for record in list(records_in(rules)) if is_strict else []:
        record["additionalProperties"] = False
    resolver = jsonschema.RefResolver(f"{SCHEMAS.as_uri()}/", rules)
    jsonschema.Draft7Validator.check_schema(rules)
    errors = jsonschema.Draft7Validator(rules, resolver=resolver).iter_errors(value)
    return [f"{list(error.absolute_path)}: {error.message}" for error in errors]


@pytest.mark.parametrize("name", ["problem", "judge", "cases", "results"])
def test_every_key_has_a_description(name):
    fields = [field for part in records_in(schema(name)) for field in part["properties"].items()]
    assert fields
    assert [key for key, rules in fields if not rules.get("description")] == []


TEXT_CASE = {"input": "1", "expected": "1"}
RUN = {"problem": "p", "solver": "a.c", "verdict": "AC", "cases": []}
CASE_RESULT = {"name": "a", "id": "0", "verdict": "WA"}

# For each key, values that are good, and values that are bad.
PROBLEM_KEYS = {
    "title": (["Sum", "", None], [1]),
    "signature": (
        ["f(a: int[]) -> long", " f ( a:TreeNode[][] ) ", "f(a: any) -> void", None,
         "f(a: GraphNode) -> copy of a", "f(a: int[]) -> string undone by g"],
        ["f", "f(a)", "f(a: str)", "f(a: int,)", "f(a: int) -> ", "f(a: int in)", [], [1], 1],
    ),
    "answer": (["a", "a[:return]"], ["", "a[0]", 1]),
    "order": (["exact", "any", "any-deep", "unstated", "unstated-inner"], ["sorted", True]),
    "tolerance": ([0, 1e-6], [-1, "1e-6"]),
    **dict.fromkeys(["relative_error", "exact_integers"], ([True, False], ["true"])),
    "whitespace": (["lines", "tokens", "exact"], ["none"]),
    "ignore_case": ([True, False, "ascii"], ["true", 1]),
    "match": (["whole", "ending", "numbers"], ["start"]),
    "several_answers": ([True, False], ["true"]),
    "strict": ([True, False], ["true"]),
    "unsupported": (["a SQL problem", None], ["", True]),
    "time_limit_ms": ([1, 3600000, 5.0], [0, 3600001, 1.5, "1"]),
    "memory_limit_mb": ([1, 65536], [0, 65537]),
    "output_limit_mb": ([1, 1024], [0, 1025]),
    "mode": (["function", "program"], ["script"]),
    "compile": ([{}, {"c": ["-O1"]}], [{"Cobol 85": []}, {"c": "-O1"}, {"c": [""]}, []]),
    "languages": ([["c", "go"]], [[], ["Cobol 85"], "c"]),
    "libraries": ([[], ["."], None], ["lib", [""], [1]]),
    **dict.fromkeys(["support", "starter"], ([[], ["tool.py"], "tool.py"], ["", [1]])),
    **dict.fromkeys(["tests", "hidden_tests"], ([[]], [1, [1]])),
    "file": (["hw1"], ["a/b", 1]),
    "forbid": ([["sorted"]], ["sorted"]),
    "forbid_leaks": ([True], ["yes"]),
    **dict.fromkeys(["task_id", "prompt"], (["a"], [1])),
    **dict.fromkeys(["checker", "reference", "generator", "validator"], (["tool.py"], ["a", 1])),
    "interactor": ([None], ["tool"]),
    "protocol": (["testlib", "kattis"], ["cms"]),
    "checker_args": ([["strict"], []], ["strict", [1], [""]]),
    "checker_time_limit_ms": ([1, 3600000], [0, "1"]),
    "case_order": (["natural", "lexicographic"], ["random"]),
    "case_overrides": ([{}], [[], {"a": 1}, {"a": {"points": 1}}, {"a": {"hidden": 1}}]),
    "first_failure_decides": ([True, False], ["yes"]),
    "input_format": ([[], ["N"]], ["N", [1]]),
    "case_format": ([[]], ["N", [1]]),
    "constraints": ([[], ["1 <= a.length"]], ["1 <= a", [1]]),
    "points": ([0, 2.5, 1000000], [-1, 1000001, "1"]),
    "groups": (
        [[], [{"name": "g", "points": 4, "scoring": "all", "requires": [], "hidden": True}],
         [{"name": "g", "full_score": 2.5}]],
        [{}, ["g"], [{}], [{"name": "g", "scoring": "any"}], [{"name": "g", "weight": 1}],
         [{"name": "g", "full_score": -1}]],
    ),
    "format": ([1], [2, "1", None]),
    **dict.fromkeys(["comment", "url", "$schema"], (["a", ["b"]], [])),
    "timeout": ([], [1]),
}
PERL = {"extensions": [".pl"], "run": ["perl", "{source}"]}
SUITE_KEYS = {
    "defaults": ([{}, {"order": "any"}, None], [[], {"order": "sorted"}, {"timeout": 1}]),
    "solvers": ([[], ["src/{id}/*"]], [["src/*"], "src/{id}/*"]),
    "encoding": (["cp1252", None], ["", 1252]),
    "languages": (
        [{}, {"perl": PERL}, {"perl": {**PERL, "environment": ["A=1"], "self_test": None}}],
        [["c"], {"Perl 5": PERL}, {"perl": {}}, {"perl": {**PERL, "extensions": ["pl"]}},
         {"perl": {**PERL, "run": []}}, {"perl": {**PERL, "readable": ["lib"]}}],
    ),
    "exclude": ([["util.py"]], [[""], [1]]),
    "format": ([1], [2]),
    "order": ([], ["any"]),
}
CASE_KEYS = {
    "name": (["a", 1, None], [[], True]),
    "group": (["a", 1], [{}]),
    "hidden": ([True, None], ["yes"]),
    "argv": ([[], ["-n", 3]], ["-n", [None]]),
    "files": ([{"a/b..txt": "x"}], [[], {"/a": ""}, {"../a": ""}, {"a/": ""}, {"a": None}]),
    "expected_files": ([{"a": "x"}], [[], {"/a": ""}]),
    "points": ([0, 2.5], [-1, "1"]),
    "exit_code": ([0, 255], [-1, 256, "1"]),
    "stdin": ([], ["given twice"]),
    "source": ([], ["an unknown key"]),
    **dict.fromkeys(["x-source", "explanation", "tags", "$schema"], (["a", ["b"]], [])),
}
RUN_KEYS = {
    "verdict": (["JE"], ["OK", None]),
    "solver": ([None], [1]),
    "score": ([0.5], [-1, "1"]),
    "groups": ([[{"name": "g", "score": 0, "max_score": 1}]], [[{"name": "g"}]]),
    "cases": ([[CASE_RESULT]], [[{}], [{**CASE_RESULT, "memory_kb": 0.5}], None]),
    "later": (["any other key"], []),
}


def samples(keys, place=lambda members: members):
    for key, (good, bad) in keys.items():
        yield from ((place({key: value}), True) for value in good)
        yield from ((place({key: value}), False) for value in bad)


SAMPLES = {
    "problem": [*samples(PROBLEM_KEYS), ([], False), ({"signature": "f(a: int[])"}, True)],
    "judge": [*samples(SUITE_KEYS), ([], False)],
    "cases": [
        *samples(CASE_KEYS, lambda members: [{**TEXT_CASE, **members}]),
        *(({key: [TEXT_CASE]}, True) for key in ("cases", "tests", "testcases", "test_cases")),
        (TEXT_CASE, True),
        ([{"args": [1], "output": 1}], True),
        ([{"args": [1], "output": 1, "also_accepted": [2]}], True),
        ([{"args": [1], "output": 1, "also_accepted": 2}], False),
        ([{"argv": ["1"], "stdout": "1"}], True),
        ([{"expected": 1}], False),
        ([1], False),
        ({"cases": TEXT_CASE}, False),
        ({"cases": [TEXT_CASE], "tests": []}, False),
        ({"cases": [TEXT_CASE], "format": 2}, False),
        ({"cases": [TEXT_CASE], "title": "a", "x-by": 1}, True),
        ({"cases": [TEXT_CASE], "hidden": True}, False),
        ({"examples": [TEXT_CASE]}, False),
    ],
    "results": [
        *samples(RUN_KEYS, lambda members: {"runs": [{**RUN, **members}]}),
        ({"format": 1}, False),
        ({"format": 2, "runs": [RUN]}, False),
        ({"runs": [RUN], "errors": [{"problem": "p"}]}, False),
    ],
}
PLACES = {
    "problem": ("problems/p/problem.json", ["list"]),
    "judge": ("judge.json", ["list"]),
    "cases": ("testcases/p.json", ["list"]),
    "results": ("results.json", ["report", "results.json"]),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_schema_and_its_reader_give_the_same_answers(suite, name):
    path, command = PLACES[name]
    suite.problem([{"input": [[]], "expected": None, "group": "g"}], {"tool.py": ""})
    for sample, is_good in SAMPLES[name]:
        suite.write(path, sample)
        result = suite.judge(*command)
        assert (result.code == 0) == is_good, (sample, result)
        assert (faults(name, sample) == []) == is_good, sample


@pytest.mark.parametrize("name, content, pointer", [
    ("problem", {"zzzz": 1}, []),
    ("problem", {"groups": [{"zzzz": 1}]}, ["definitions", "group"]),
    ("problem", {"case_overrides": {"a": {"zzzz": 1}}},
     ["properties", "case_overrides", "additionalProperties"]),
    ("judge", {"zzzz": 1}, []),
    ("judge", {"languages": {"a": {"zzzz": 1}}},
     ["properties", "languages", "additionalProperties"]),
    ("cases", [{**TEXT_CASE, "zzzz": 1}], ["definitions", "case"]),
], ids=["problem", "group", "override", "judge", "language", "case"])
def test_a_schema_has_the_keys_that_judge_offers_for_an_unknown_one(suite, name, content, pointer):
    path, command = PLACES[name]
    suite.problem([TEXT_CASE], {}).write(path, content)
    offered = re.search(r"the keys are ([^;\n]*)", suite.judge(*command).exits(2).stderr)[1]
    record = schema(name)
    for step in pointer:
        record = record[step]
    assert set(record["properties"]) == set(offered.split(", "))


@pytest.mark.parametrize("signature", [
    "f(a: ListNode, p: cycle of a) -> ListNode at a",
    "f(a: TreeNode unpassed, p: TreeNode[] in a) -> int",
])
def test_the_schema_and_its_reader_take_roles_that_name_another_parameter(suite, signature):
    suite.judge("new", "p", "--signature", signature).exits(0)
    assert faults("problem", {"signature": signature}) == []


def test_the_schema_has_every_language(suite):
    offered = suite.completions("run", "--language", "")
    assert schema("problem")["definitions"]["language"]["anyOf"][0]["enum"] == offered


def test_the_schema_has_every_type(suite):
    refusal = suite.judge("new", "p", "--signature", "f(a: zzzzz) -> int").exits(2).text
    for name in re.search(r"the types are (.*), and T\[\]", refusal)[1].split(", "):
        assert faults("problem", {"signature": f"f(a: {name}, b: {name}) -> {name}"}) == []


@pytest.mark.parametrize(
    "name, pattern", [("problem", "problems/*/problem.json"), ("cases", "testcases/**/*.json")]
)
def test_the_bundled_suite_is_valid(name, pattern):
    paths = list(ROOT.glob(pattern))
    assert paths
    for path in paths:
        assert faults(name, json.loads(path.read_text()), is_strict=True) == [], path


@pytest.mark.needs("python")
def test_real_results_have_no_field_that_is_not_described(suite):
    cases = [
        {"input": [[1, 2]], "expected": [1, 2], "group": "first"},
        {"input": [[3, 4]], "expected": [3, 5], "group": "first", "hidden": True},
        {"input": [[]], "expected": [], "group": "second"},
    ]
    groups = [{"name": "first", "points": 1}, {"name": "second", "requires": ["first"]}]
    solvers = {"same.py": "def f(a): return a", "crash.py": "def f(a): a[9]", "bad.py": "def"}
    suite.problem(cases, solvers, title="Same", groups=groups)
    suite.write("testcases/broken.json", "[")
    suite.write("class/student-01/p.py", solvers["same.py"])
    suite.write("class/student-02/notes.txt", "")

    suite.run("--report", "before.json")
    suite.write("problems/p/same.py", "def f(a): return [3, 5]")
    suite.judge("grade", "class", "p", "--out", "graded").exits(0)
    for results in [
        suite.run("--baseline", "before.json").json,
        suite.run("p", "--shard", "1/2").json,
        json.loads((suite.root / "graded/results.json").read_text()),
    ]:
        assert results["runs"]
        assert faults("results", results, is_strict=True) == []
