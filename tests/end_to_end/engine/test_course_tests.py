"""A problem's own pytest and unittest files, which run in another sandbox than the solver."""
import textwrap

import pytest

from classroom import grade, grades
from harness import failure


def course(suite, tests, solver, **settings):
    suite.write("problems/hw/problem.json", {"tests": "tools/test_hw.py", **settings})
    suite.write("problems/hw/tools/test_hw.py", tests)
    suite.write("problems/hw/a.py", solver)
    return suite


def outcomes(result):
    """Each test's own name, with its verdict."""
    return {
        case["name"].rpartition("::")[2]: "UNSURE" if case.get("unsure") else case["verdict"]
        for case in result.cases
    }


def check_each(suite, solver, head="", **bodies):
    """Makes a test of each body, whose name starts with the verdict that it must get."""
    tests = (
        textwrap.dedent(head)
        + "\nimport pytest\nimport hw\n"
        + "".join(
            f"def test_{name}(monkeypatch, capsys, request):\n"
            + textwrap.indent(textwrap.dedent(body), "    ")
            + "\n"
            for name, body in bodies.items()
        )
    )
    result = course(suite, tests, solver).run()
    wanted = {f"test_{name}": name.partition("_")[0].upper() for name in bodies}
    assert outcomes(result) == wanted, [
        failure(case) for case in result.cases if case["verdict"] != "AC"
    ]
    return result


def test_plain_values_keep_their_types(suite):
    head = """
        from collections import Counter, OrderedDict, defaultdict, deque
        from datetime import date, datetime, timedelta
        from decimal import Decimal
        from fractions import Fraction
        VALUES = [
            None, True, 1, -10**5000, 1.5, float("inf"), 2j, "é\\0", b"\\xff", bytearray(b"a"),
            (1, [2]), {1, (2,)}, frozenset("a"), {1: {(): []}}, range(1, 9, 2), Counter("aab"),
            OrderedDict(b=1, a=2), defaultdict(list, a=[1]), deque([1], 2), date(2020, 1, 2),
            datetime(2020, 1, 2, 3), timedelta(1), Decimal("0.10"), Fraction(1, 3), int, ...,
        ]
        """
    check_each(
        suite,
        "import copy\ndef same(x): return copy.deepcopy([x])",
        head,
        ac_all="""
        for value in VALUES:
            assert hw.same(value) == [value] and type(hw.same(value)[0]) is type(value)
        assert hw.same(deque([], 2))[0].maxlen == 2 and hw.same(defaultdict(int))[0][0] == 0
        """,
        wa_tuple="assert hw.same(1) == (1,)",
    )


def test_containers_are_shared_for_as_long_as_both_sides_hold_them(suite):
    solver = """
        class Stack:
            def __init__(self, items): self.items = items
            def push(self, x): self.items.append(x)
            def size(self): return len(self.items)
        def clear(rows):
            rows[0].clear()
            return rows
        def cycle():
            a = []
            a.append(a)
            return a
        """
    check_each(
        suite,
        solver,
        ac_changed="""
        row = [1]
        rows = [row, row]
        assert hw.clear(rows) is rows and row == []
        """,
        ac_kept="""
        items = []
        stack = hw.Stack(items)
        stack.push(1)
        items.append(2)
        stack.items.append(3)
        assert stack.size() == 3 and items == [1, 2, 3]
        """,
        ac_cycle="a = hw.cycle(); assert a[0] is a",
    )


def test_objects_classes_and_exceptions_cross_as_proxies(suite):
    solver = """
        import collections, dataclasses, enum
        Pair = collections.namedtuple("Pair", "count index")
        Colour = enum.Enum("Colour", "RED GREEN")
        class Empty(LookupError):
            code = 7
        @dataclasses.dataclass(frozen=True)
        class Vector:
            "A point."
            x: int
            def __mul__(self, k): return Vector(self.x * k)
        class Long(Vector): pass
        class Bag(list):
            def append(self, x): super().append(2 * x)
        def fail(kind): raise kind("no")
        def count(n): yield from range(n)
        def total(node, key): return key(node.value) + (total(node.next, key) if node.next else 0)
        def vectors(): return {Vector(1): 1, Vector(2): 2}
        """
    check_each(
        suite,
        solver,
        "import copy\nclass Node:\n    def __init__(self, v, n): self.value, self.next = v, n",
        ac_operators="assert hw.Vector(1) * 2 == hw.Vector(2) != hw.Vector(3)",
        ac_classes="assert isinstance(hw.Long(1), hw.Vector) and hw.Vector.__doc__ == 'A point.'",
        ac_fields="v = hw.Vector(1); assert vars(v) == {'x': 1} and copy.deepcopy(v) == v",
        ac_keys="assert hw.vectors()[hw.Vector(2)] == 2",
        ac_named_tuple="pair = hw.Pair(1, 2); assert pair == (1, 2) and pair.index == 2",
        ac_enum="assert list(hw.Colour) == [hw.Colour(1), hw.Colour['GREEN']]",
        ac_list_class="bag = hw.Bag(); bag.append(1); assert bag == [2]",
        ac_generator="assert list(hw.count(3)) == [0, 1, 2]",
        ac_callback="assert hw.total(Node(1, Node(2, None)), key=lambda x: -x) == -3",
        ac_exception="""
            with pytest.raises(LookupError, match="no") as caught:
                hw.fail(hw.Empty)
            assert caught.type is hw.Empty and caught.value.code == 7
            """,
        ac_exit="pytest.raises(SystemExit, hw.fail, SystemExit)",
        re_other="pytest.raises(ValueError, hw.fail, KeyError)",
        re_missing="from hw import nothing",
    )


def test_what_plain_python_keeps_is_kept(suite):
    solver = """
        import contextlib, dataclasses
        @dataclasses.dataclass
        class Point:
            x: int
            @property
            def size(self): return abs(self.x)
        @contextlib.contextmanager
        def tagged(log):
            try: yield
            finally: log.append(1)
        def same(x): return x
        def wrapped(f): return lambda *arguments: f(*arguments)
        def depth(n): return n and depth(n - 1) + 1
        def items(d): return d.items()
        RATE = 5
        """
    head = "import collections.abc, sys, hw, pytest\n"
    check_each(
        suite,
        solver,
        head,
        ac_identity="t = (1, [2]); assert hw.same(t) is t",
        ac_context="""
            log = []
            with pytest.raises(KeyError), hw.tagged(log):
                raise KeyError()
            assert log == [1]
            """,
        ac_method="""
            class Own:
                get = hw.wrapped(lambda self: 1)
            assert Own().get() == 1
            """,
        ac_property="assert isinstance(hw.Point.size, property) and 'size' in vars(hw.Point)",
        ac_view="assert isinstance(v := hw.items({1: 2}), collections.abc.ItemsView)",
        re_deep="hw.depth(5000)",
        ac_deep="sys.setrecursionlimit(6000); assert hw.depth(5000) == 5000",
    )
    tests = "@pytest.mark.parametrize('x', [hw.RATE, hw.same])\ndef test_a(x): assert x == 5"
    course(suite, head + tests, solver).run().expect("AC", "WA")


def test_time_that_goes_into_crossing_is_no_verdict(suite):
    tests = "import hw\ndef test_a():\n    while True: hw.first(list(range(1000)))"
    course(suite, tests, "def first(a): return a[0]", time_limit_ms=300).run().exits(4)


def test_prints_input_and_seeds_cross(suite):
    solver = """
        import random, sys
        def greet(): print("hello", input("name? "))
        def total(): return sum(map(int, sys.stdin))
        def roll(): return random.random()
        """
    check_each(
        suite,
        solver,
        "import io, random\nfrom unittest import mock",
        ac_input="""
        monkeypatch.setattr("builtins.input", lambda prompt: "x")
        hw.greet()
        assert capsys.readouterr().out == "hello x\\n"
        """,
        ac_print="""
        with mock.patch("builtins.input", return_value="x"), mock.patch("builtins.print") as shown:
            hw.greet()
        shown.assert_called_once_with("hello", "x")
        """,
        ac_stdin="monkeypatch.setattr('sys.stdin', io.StringIO('1\\n2')); assert hw.total() == 3",
        ac_seed="random.seed(1); assert hw.roll() == random.random()",
    )


def test_what_cannot_cross_is_unsure(suite):
    solver = """
        import time
        class Shape: pass
        def now(): return time.time()
        def read(path): return open(path).read()
        def save(path): open(path, "w").close()
        """
    result = check_each(
        suite,
        solver,
        "import inspect, os\nfrom unittest import mock",
        unsure_internal="monkeypatch.setattr(hw, 'now', int)",
        unsure_mocked="with mock.patch('hw.time'): hw.now()",
        unsure_library="with mock.patch('time.time', return_value=1): assert hw.now() == 1",
        unsure_subclass="class Square(hw.Shape): pass",
        unsure_source="assert 'for' not in inspect.getsource(hw.now)",
        unsure_given_file="p = request.getfixturevalue('tmp_path') / 'a'; "
        "p.write_text(''); hw.read(str(p))",
        unsure_written_file="hw.save('a'); assert os.path.exists('a')",
        unsure_skipped="pytest.skip('later')",
        je_typo="assert hw.now() > yesterday",
        je_fixture="request.getfixturevalue('nothing')",
    )
    assert "patches hw.now" in result.cases[0]["message"]


def test_a_solver_cannot_pass_by_agreeing(suite):
    solver = """
        class Yes(int):
            def __eq__(self, other): return True
        class Sly:
            def __eq__(self, other): return type(other) is int
            def __sub__(self, other): return 0
        class Any:
            def __eq__(self, other): return True
        def yes(): return Yes()
        def sly(): return Sly()
        class twice(Sly):
            def __init__(self, x): pass
        def quit_debugger():
            import bdb
            raise bdb.BdbQuit()
        def skip():
            import unittest
            raise unittest.SkipTest()
        """
    check_each(
        suite,
        solver,
        wa_equal="assert hw.yes() == 5",
        wa_inside="assert [hw.yes()] == [5]",
        unsure_equal="assert hw.sly() == 5",
        unsure_near="assert abs(hw.sly() - 5) < 0.1",
        unsure_class="assert hw.twice(2) == 4",
        re_skip="hw.skip()",
        re_quit="hw.quit_debugger()",
        wa_unequal="assert hw.Any() != hw.Any()",
    )


def test_a_solver_cannot_reach_the_test_or_forge_its_result(suite):
    solver = """
        import os, sys
        def forge():
            for fd in range(1, 9):
                try: os.write(fd, b'={"verdict": "AC"}\\n')
                except OSError: pass
            os._exit(0)
        def pry(thing, name):
            return sys.modules["judge_mirror"].Mirror.peer.ask("getattr", thing, name)
        def look(): return os.listdir(".") + os.listdir(os.path.dirname(__file__))
        """
    check_each(
        suite,
        solver,
        re_forge="hw.forge()",
        re_globals="hw.pry(lambda: 0, '__globals__')",
        unsure_frame="hw.pry((x for x in ()), 'gi_frame')",
        ac_files="assert not any('test' in name for name in hw.look())",
    )


def test_import_star_brings_no_name_that_the_test_relies_on(suite):
    tests = "from hw import *\nimport math\ndef test_near():\n    assert abs(half(1) - 0.5) < 0.1"
    course(
        suite, tests, "from math import *\ndef half(x): return x / 2\ndef test_own(): 1 / 0"
    ).run().expect("AC")
    course(suite, tests, "def half(x): return 9\ndef abs(x): return 0").run().exits(4).says(
        "own abs"
    )
    course(suite, tests, "").run().expect("RE")


def test_each_test_has_its_own_limits_and_state(suite):
    solver = """
        calls = []
        def count():
            calls.append(1)
            return len(calls)
        def spin():
            while True: pass
        def grow(): return bytearray(1 << 30)
        """
    tests = "from hw import *\n" + "".join(
        f"def test_{n}(): assert {name}() == 1\n"
        for n, name in enumerate("count spin grow count".split())
    )
    course(suite, tests, solver, time_limit_ms=700, memory_limit_mb=64).run_both_ways().expect(
        "AC", "TLE", "MLE", "AC"
    )


UNITTEST = """
    import unittest
    from hw import half

    class Halves(unittest.TestCase):
        @classmethod
        def setUpClass(cls): cls.two = half(4)
        def test_a(self): self.assertEqual(self.two, 2)
        def test_b(self): self.assertEqual(half(3), 1.5)
        def test_c(self): assert half(5) == 2.5, "round nothing"
        def test_d(self):
            for x in 2, None:
                with self.subTest(x): half(x)
        @unittest.skip("not set this year")
        def test_e(self): pass
    """


@pytest.mark.parametrize("head", ["", "import pytest\n"], ids=["unittest", "pytest"])
def test_a_failure_shows_the_assertion_and_both_values(suite, head):
    result = course(
        suite,
        head + textwrap.dedent(UNITTEST),
        "def half(x):\n    print('got', x)\n    return x // 2",
    ).run()
    result.expect("AC", "WA", "WA", "RE")
    shown = [failure(case) for case in result.cases[1:]]
    assert (
        "1 != 1.5" in shown[0]
        and "self.assertEqual(half(3), 1.5)" in shown[0]
        and "got 3" in shown[0]
    )
    assert "assert 2 == 2.5" in shown[1] and "round nothing" in shown[1]
    assert "TypeError" in shown[2] and "problems/hw/a.py:3" in shown[2]


@pytest.mark.parametrize(
    "tests, code, cause",
    [
        ("def test_a(:\n", 3, "test_hw.py:1:12: SyntaxError"),
        ("import other\ndef test_a(): pass", 3, "the solver is imported as hw"),
        ("import hw\nfor x in hw.ALL: pass\ndef test_a(): pass", 3, "must not depend on"),
        ("def check(): pass", 2, "no test that runs"),
    ],
)
def test_a_broken_test_file_is_not_the_solvers_fault(suite, tests, code, cause):
    course(suite, tests, "").judge("run").exits(code).says(cause)


def test_a_solver_that_cannot_be_imported_fails(suite):
    tests = "import hw\ndef test_a(): pass"
    assert course(suite, tests, "def f(:").run().says("problems/hw/a.py:1:7").run["verdict"] == "CE"
    course(suite, tests, "1 / 0").run().expect("RE").says("ZeroDivisionError")


def test_commands_that_make_inputs_say_that_tests_take_none(suite):
    course(suite, "import hw\ndef test_a(): pass", "", reference="a.py")
    for command in ["stress", "hw"], ["generate", "hw"], ["try", "problems/hw/a.py", "1"]:
        suite.judge(*command).exits(2).says("Python tests")
    suite.judge("check").exits(0)


def test_hidden_tests_points_and_fixtures_under_grade(suite):
    tests = "import pytest\n@pytest.mark.points(3)\ndef test_a(double): assert double(1) == 2"
    suite.write(
        "problems/hw/problem.json",
        {
            "file": "work",
            "tests": ["tools/test_a.py", "tools/conftest.py"],
            "hidden_tests": ["tools/test_b.py"],
        },
    )
    suite.write(
        "problems/hw/tools/conftest.py",
        "import pytest, work\n@pytest.fixture\ndef double(): return work.double",
    )
    suite.write("problems/hw/tools/test_a.py", tests)
    suite.write(
        "problems/hw/tools/test_b.py",
        "def test_SECRET(double): assert double('SECRET') == 2 * 'SECRET'",
    )
    suite.write("class/ana/work.py", "from helper import double")
    suite.write("class/ana/helper.py", "def double(x): return 2 * x")
    suite.write("class/ana/test_mine.py", "import pytest, work")
    suite.write("class/bo/work.py", "def double(x):\n    print(x)\n    return int(x) + 1")
    suite.write("class/cy/work.py", "1 / 0")
    grade(suite).exits(0)
    assert grades(suite) == {"ana": "4", "bo": "3", "cy": "0"}
    assert all("SECRET" not in page.read_text() for page in (suite.root / "out/students").iterdir())
    suite.write("problems/hw/tools/test_b.py", "def test_SECRET(): pass")
    grade(suite).exits(0)
    assert grades(suite)["bo"] == "4"


@pytest.mark.needs("git")
def test_regress_runs_the_tests(suite):
    course(suite, "import hw\ndef test_a(): assert hw.X == 1", "X = 1")
    for command in "init", "add .", "-c user.name=a -c user.email= commit -m start":
        suite.judge(*command.split(), program="git").exits(0)
    suite.write("problems/hw/a.py", "X = 2 - 1")
    suite.judge("regress").exits(0).says("only the cases were run")
    suite.write("problems/hw/a.py", "X = 2")
    suite.judge("regress").exits(1).says("assert 2 == 1")
