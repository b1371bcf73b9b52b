"""The `suite` fixture, and the `needs` mark for tests of what a machine may lack.

`@pytest.mark.needs("typescript", "lodash")` skips a test where one of them is missing. With
CI=true it fails instead, so that a green run has tested everything.
"""
import os
import shutil
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")

from harness import JUDGE, Suite  # noqa: E402

if "JUDGE_DATA" in os.environ:
    DATA = [Path(os.environ["JUDGE_DATA"])]
else:
    DATA = [Path.home() / ".local/share/judge", Path("/usr/local/share/judge")]


def has_programs(*names):
    own = [str(folder) for data in DATA for folder in data.glob("toolchains/*/bin")]
    search_path = os.pathsep.join([*own, os.environ["PATH"]])
    return all(shutil.which(name, path=search_path) for name in names)


def has_module(name):
    folders = [Path("/usr/share/nodejs"), *(data / "node_modules" for data in DATA)]
    return any((folder / name).exists() for folder in folders)


AVAILABLE = {
    "c": has_programs("cc"),
    "cpp": has_programs("c++"),
    "python": has_programs("python3"),
    "javascript": has_programs("node"),
    "typescript": has_programs("node", "esbuild"),
    "java": has_programs("java", "javac"),
    "rust": has_programs("rustc"),
    "go": has_programs("go"),
    "git": has_programs("git"),
    "bubblewrap": has_programs("bwrap"),
    "uthash": Path("/usr/include/uthash.h").exists(),
    "sortedcontainers": Path("/usr/lib/python3/dist-packages/sortedcontainers").exists(),
    "gods": Path("/usr/share/gocode/src/github.com/emirpasic/gods").exists(),
    "lodash": has_module("lodash"),
    "datastructures-js": has_module("@datastructures-js"),
}


def pytest_configure(config):
    config.addinivalue_line("markers", f"needs(*names): any of {', '.join(AVAILABLE)}")
    if not JUDGE.is_file():
        raise pytest.UsageError(f"{JUDGE} does not exist: run make, or set JUDGE")


def pytest_runtest_setup(item):
    needed = [name for mark in item.iter_markers("needs") for name in mark.args]
    missing = [name for name in needed if not AVAILABLE[name]]
    if missing:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"needs {' and '.join(missing)}; scripts/setup.sh --all-languages installs it")


@pytest.fixture
def suite(tmp_path):
    scratch = Suite(tmp_path / "suite")
    yield scratch
    scratch.close()
