"""`judge new ID --tool`: the starters of a checker, a validator and a generator."""
import re

import pytest

pytestmark = pytest.mark.needs("python")

SIGNATURE = "f(nums: int[], lambda: int) -> int"
SUM = {"a.py": "def f(nums, k): return sum(nums) + k"}
CASES = [([[1, 2], 3], 6)]


def start(suite, tool):
    suite.judge("new", "p", "--tool", tool).exits(0).says(f"wrote problems/p/tools/{tool}.py")


def fill_in(suite, tool, line):
    path = suite.root / f"problems/p/tools/{tool}.py"
    path.write_text(re.sub(r"raise NotImplementedError.*", line, path.read_text()))


@pytest.mark.parametrize("settings", [{}, {"protocol": "testlib"}, {"protocol": "kattis"}])
def test_a_checker_is_a_fault_until_it_is_filled_in(suite, settings):
    solvers = {**SUM, "b.py": "def f(nums, k): return 0"}
    suite.problem(CASES, solvers, signature=SIGNATURE, **settings)
    start(suite, "checker")
    suite.run().exits(3).expect("JE").says("not written yet")
    fill_in(suite, "checker", "return output == sum(nums) + lambda_ == expected or 'no sum'")
    assert suite.run().says("no sum").verdicts_by_solver == {"a.py": "AC", "b.py": "WA"}


def test_a_validator_is_a_fault_until_it_is_filled_in(suite):
    cases = [({"nums": [1]}, 1), ([[2]], 2), ([3], 3), ([4, 5], 9)]
    suite.problem(cases, {"a.py": "def f(a): return sum(a)"}, signature="f(nums: int[]) -> int")
    start(suite, "validator")
    suite.judge("check").exits(3).says("not written yet")
    fill_in(suite, "validator", "assert min(nums) > 0")
    suite.judge("check").exits(0)


def test_a_programs_generator_is_a_fault_until_it_is_filled_in(suite):
    suite.problem([("1\n", "1\n")], {"a.py": "print(input())", "b.py": "print(int(input()))"})
    suite.judge("stress", "p").exits(2).says("`judge new p --tool generator`")
    start(suite, "generator")
    suite.judge("stress", "p", "--count", 20).exits(3).says("not written yet")
    fill_in(suite, "generator", "return str(random.randrange(10 ** 6))")
    suite.judge("stress", "p", "problems/p/a.py", "--count", 20).exits(0)


def test_with_no_signature_the_names_come_from_a_solver(suite):
    suite.problem(CASES, SUM)
    start(suite, "generator")
    assert '{"nums": nums, "k": k}' in (suite.root / "problems/p/tools/generator.py").read_text()


KEY = '"checker": "tools/checker.py"'


@pytest.mark.parametrize("before, after", [
    ("{}", "{KEY}"),
    ('{"title": "é"}', '{"title": "é", KEY}'),
    ('\ufeff{\r\n\t"title": "a"\r\n}', '\ufeff{\r\n\t"title": "a",\r\n\tKEY\r\n}'),
    ('// mine\n{\n  "title": "a", // why }\n}\n',
     '// mine\n{\n  KEY,\n  "title": "a", // why }\n}\n'),
    ('{"checker": null /* later */}', "{KEY /* later */}"),
    ("", "{\n  KEY\n}\n"),
])
def test_the_rest_of_the_settings_stays_as_it_is(suite, before, after):
    path = suite.problem(CASES, SUM).write("problems/p/problem.json", before.encode())
    path.chmod(0o600)
    start(suite, "checker")
    assert path.read_bytes().decode() == after.replace("KEY", KEY)
    assert path.stat().st_mode & 0o777 == 0o600
    suite.judge("list").exits(0)


def test_nothing_is_replaced(suite):
    files = {**SUM, "tools/checker.py": "mine", "tools/v.py": "mine"}
    suite.problem(CASES, files, validator="tools/v.py")
    before = {path: path.read_bytes() for path in suite.root.rglob("*.*")}
    suite.judge("new", "p", "--tool", "checker").exits(2).says("already exists")
    suite.judge("new", "p", "--tool", "validator").exits(2).says("has a validator already")
    suite.judge("new", "q", "--tool", "checker").exits(2).says('no problem or file "q"')
    assert {path: path.read_bytes() for path in suite.root.rglob("*.*")} == before


def test_the_messages_that_ask_for_a_tool_give_the_command(suite):
    solvers = {"a.py": "def f(n): return n", "b.py": "def f(n): return -n"}
    suite.problem([([0], 0), ([1], 1)], solvers, signature="f(n: int) -> int", several_answers=True,
                  constraints=["1 <= n <= 9", "n is lucky"], reference="a.py")
    suite.judge("run").exits(4).says("`judge new p --tool checker`")
    suite.judge("stress", "p").says("`judge new p --tool checker`", "p --tool validator`")
    statement = b"Return any valid answer.\nExample 1:\nInput: n = 4\nOutput: [1,3]\n"
    suite.judge("import", "-", "--id", "q", input=statement).says("`judge new q --tool checker`")
