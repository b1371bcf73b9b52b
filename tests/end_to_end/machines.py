"""The `machine` fixture: a test runs once under each set of layers that a machine may give."""
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from harness import AS_NOBODY, IS_ROOT, JUDGE, NOBODY, Suite

# Each try is an expression, which the solver evaluates. It answers 1 if that raised OSError.
TRIER = """
    import ctypes, fcntl, os, resource, signal, socket, subprocess
    libc = ctypes.CDLL(None, use_errno=True)

    def call(name, *arguments):
        if getattr(libc, name)(*arguments) == -1:
            raise OSError(ctypes.get_errno(), name)

    def solution(expression):
        try:
            eval(expression)
        except OSError:
            return 1
        return 0
    """


class Machine:
    """A suite that is judged with some layers off, perhaps by an ordinary user."""

    def __init__(self, folder, without, ordinary_home=None):
        folder.chmod(0o755)
        self.suite = Suite(folder / "suite")
        self.temporary = folder / "tmp"
        self.temporary.mkdir()
        self.temporary.chmod(0o777)
        self.has_namespaces = "namespaces" not in without
        self.options = {"env": {"JUDGE_WITHOUT": without, "TMPDIR": self.temporary}}
        self.become_user = {}
        if ordinary_home:
            self.use_ordinary_user(ordinary_home)

    def use_ordinary_user(self, home):
        self.become_user = AS_NOBODY
        self.options.update(program=home / JUDGE.name, **self.become_user)
        self.options["env"].update(HOME=home, JUDGE_CACHE=None, PATH="/usr/bin:/bin")

    def run(self, *arguments):
        return self.suite.run(*arguments, **self.options)

    def start(self, *arguments):
        return self.suite.start("run", *arguments, **self.options)

    def own_file(self, name, content):
        """A file that judge's user could change, were it not for the sandbox."""
        path = self.suite.write(name, content)
        if self.become_user:
            os.chown(path, NOBODY, NOBODY)
            os.chown(path.parent, NOBODY, NOBODY)
        return path

    def refuses(self, *tries):
        cases = [{"name": text, "input": [text], "expected": 1} for text in tries]
        control = {"name": "control", "input": ["open('mine', 'w').close()"], "expected": 0}
        self.suite.problem([control, *cases], {"a.py": TRIER})
        return self.run().passes()


def setting(name, without, need, is_ordinary=False):
    return pytest.param((without, is_ordinary), id=name, marks=pytest.mark.needs(need))


SETTINGS = [
    setting("all", "", "bubblewrap"),
    setting("no-landlock", "landlock", "bubblewrap"),
    setting("no-namespaces", "namespaces,uid", "landlock"),
]
if IS_ROOT:
    SETTINGS += [
        setting("ordinary", "", "ordinary-bubblewrap", is_ordinary=True),
        setting("ordinary-no-namespaces", "namespaces", "landlock", is_ordinary=True),
    ]


@pytest.fixture(scope="session")
def ordinary_home():
    """It holds a copy of judge, and the one build cache of the ordinary user's tests."""
    with tempfile.TemporaryDirectory(prefix="judge-test-home-") as folder:
        os.chmod(folder, 0o777)
        shutil.copy(JUDGE, folder)
        yield Path(folder)


@pytest.fixture
def open_folder():
    """Unlike pytest's own, a folder that other users can enter."""
    with tempfile.TemporaryDirectory(prefix="judge-test-") as folder:
        yield Path(folder)


@pytest.fixture(params=SETTINGS)
def machine(request, open_folder, ordinary_home):
    without, is_ordinary = request.param
    made = Machine(open_folder, without, ordinary_home if is_ordinary else None)
    yield made
    made.suite.close()
