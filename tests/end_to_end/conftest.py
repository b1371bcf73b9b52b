"""The `suite` fixture, and the marks that choose which tests run.

`@pytest.mark.needs("typescript", "lodash")` skips a test where one of them is missing. With
CI=true it fails instead, so that a green run has tested everything. MARKS lists the others.
"""
import importlib.util
import os
import shutil
import signal
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness", "machines")

from harness import AS_NOBODY, IS_ROOT, JUDGE, Suite, landlock_version  # noqa: E402
from machines import machine, open_folder, ordinary_home  # noqa: E402, F401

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


def has_namespaces(**user):
    """An installed bubblewrap may still be refused, to everyone or to all but root."""
    command = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    try:
        return subprocess.run(command, cwd="/", capture_output=True, **user).returncode == 0
    except OSError:
        return False


AVAILABLE = {
    "c": has_programs("cc"),
    "cpp": has_programs("c++"),
    "python": has_programs("python3"),
    "javascript": has_programs("node"),
    "typescript": has_programs("node", "esbuild"),
    "java": has_programs("java", "javac"),
    "kotlin": has_programs("java", "javac", "kotlinc"),
    "csharp": has_programs("dotnet"),
    "rust": has_programs("rustc"),
    "go": has_programs("go"),
    "ruby": has_programs("ruby"),
    "php": has_programs("php"),
    "pypy": has_programs("pypy3"),
    "perl": has_programs("perl"),
    "mandoc": has_programs("mandoc"),
    "bash": has_programs("bash"),
    "zsh": has_programs("zsh"),
    "fish": has_programs("fish"),
    "jsonschema": importlib.util.find_spec("jsonschema") is not None,
    "xmllint": has_programs("xmllint"),
    "prove": has_programs("prove"),
    "slurm": has_programs("sbatch", "unshare", "nsenter", "ip")
    and all(Path("/usr/sbin", name).exists() for name in ("slurmctld", "slurmd", "munged")),
    "git": has_programs("git"),
    "lintian": has_programs("lintian", "dpkg-shlibdeps"),
    "chromium": has_programs("chromium"),
    "pdftotext": has_programs("pdftotext"),
    "bubblewrap": has_namespaces(),
    "ordinary-bubblewrap": has_namespaces(**(AS_NOBODY if IS_ROOT else {})),
    "landlock": landlock_version() > 0,
    "uthash": Path("/usr/include/uthash.h").exists(),
    "sortedcontainers": Path("/usr/lib/python3/dist-packages/sortedcontainers").exists(),
    "gods": Path("/usr/share/gocode/src/github.com/emirpasic/gods").exists(),
    "lodash": has_module("lodash"),
    "datastructures-js": has_module("@datastructures-js/priority-queue-5"),
}

# The needs that installing the languages may not meet.
SHORTFALLS = {
    **{
        name: f"{name}; scripts/setup.sh --lint installs it"
        for name in ("mandoc", "zsh", "fish", "jsonschema", "chromium", "pdftotext", "lintian")
    },
    "slurm": "Slurm; scripts/setup.sh --lint installs it",
    "bubblewrap": "namespaces, but bubblewrap is missing or is refused them",
    "ordinary-bubblewrap": "namespaces, but bubblewrap is missing or an ordinary user is refused",
    "landlock": "Landlock, which this kernel does not give",
}

MARKS = {
    "needs(*names)": f"any of {', '.join(AVAILABLE)}",
    "tooling": "it tests the Makefile or a script, and does not run $JUDGE",
    "quick": "`make test-quick` runs it; the rule in conftest.py gives this mark",
}
QUICK_TESTS_PER_FILE = 5


def needs_of(item):
    return [name for mark in item.iter_markers("needs") for name in mark.args]


def pytest_configure(config):
    # A background job ignores interrupts, and nohup hang-ups. judge would inherit that, but it
    # inherits no handler.
    for number in signal.SIGINT, signal.SIGHUP, signal.SIGTERM:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    for name, meaning in MARKS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")
    if not JUDGE.is_file():
        raise pytest.UsageError(f"{JUDGE} does not exist: run make, or set JUDGE")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks as quick the first test function of each file, and the next few that need no more than
    Python. Of a function with parameters, only one variant is marked."""
    functions_by_file = defaultdict(set)
    for item in items:
        chosen = functions_by_file[item.location[0]]
        if item.function in chosen or len(chosen) == QUICK_TESTS_PER_FILE:
            continue
        is_light = set(needs_of(item)) <= {"python"}
        if (is_light or not chosen) and not item.get_closest_marker("tooling"):
            item.add_marker("quick")
            chosen.add(item.function)


def pytest_runtest_setup(item):
    missing = [name for name in needs_of(item) if not AVAILABLE[name]]
    if missing:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        to_install = f"{' and '.join(missing)}; scripts/setup.sh --all-languages installs it"
        stop(f"needs {SHORTFALLS.get(missing[0], to_install)}")


@pytest.fixture
def suite(tmp_path):
    scratch = Suite(tmp_path / "suite")
    yield scratch
    scratch.close()
