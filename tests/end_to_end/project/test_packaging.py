"""make dist, install, uninstall and deb, and what make says when it cannot build."""
import contextlib
import os
import re
import subprocess
import tarfile

import pytest

from harness import ROOT, environment

pytestmark = pytest.mark.tooling


def make(folder, *arguments, **variables):
    """Runs make as a user would, with nothing inherited from the make that runs the tests."""
    inherited = dict.fromkeys(["MAKEFLAGS", "MFLAGS", "MAKELEVEL"])
    return subprocess.run(
        ["make", *arguments],
        cwd=folder,
        env=environment({**inherited, **variables}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def make_succeeds(folder, *arguments):
    done = make(folder, *arguments)
    assert done.returncode == 0, done.stdout


def files_below(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def packed_names(archive):
    with tarfile.open(archive) as packed:
        return packed.getnames()


def pack(checkout, folder):
    make_succeeds(checkout, "dist", f"BUILD={folder}")
    (archive,) = folder.glob("judge-*.tar.gz")
    return archive


def unpack(archive, folder):
    folder.mkdir()
    subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)
    (checkout,) = folder.iterdir()
    return checkout


def test_the_tarball_holds_only_source_and_can_pack_itself(tmp_path):
    first = pack(ROOT, tmp_path / "first")
    names = packed_names(first)
    parts = {part for name in names for part in name.split("/")}
    assert {"Makefile", "LICENSE", "problems", "testcases", ".clang-format"} <= parts
    assert not parts & {".git", "node_modules", "__pycache__"}
    assert "build" not in {name.split("/")[1] for name in names}

    second = pack(unpack(first, tmp_path / "unpacked"), tmp_path / "second")
    assert packed_names(second) == names


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The unpacked tarball, built."""
    folder = tmp_path_factory.mktemp("checkout")
    unpacked = unpack(pack(ROOT, folder / "packed"), folder / "a checkout")
    make_succeeds(unpacked, f"-j{len(os.sched_getaffinity(0))}", "CFLAGS=-O0")
    return unpacked


@contextlib.contextmanager
def moved_away(folder):
    moved = folder.rename(folder.with_name("elsewhere"))
    try:
        yield
    finally:
        moved.rename(folder)


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_uninstall_removes_what_install_added(checkout, tmp_path):
    stage = tmp_path / "a stage"
    staged = [f"DESTDIR={stage}", "PREFIX=/opt"]
    make_succeeds(checkout, "install", *staged)
    assert files_below(stage) >= {
        "opt/bin/judge",
        "opt/share/doc/judge/docs/development.md",
        "opt/share/judge/examples/class/roster.csv",
        "opt/share/man/man1/judge.1",
        "opt/share/bash-completion/completions/judge",
        "opt/share/zsh/site-functions/_judge",
        "opt/share/fish/vendor_completions.d/judge.fish",
    }
    (stage / "opt/bin/neighbour").touch()
    make_succeeds(checkout, "uninstall", *staged)
    assert files_below(stage) == {"opt/bin/neighbour"}

    # Some shells pass a ~ on as it is.
    home = tmp_path / "a home"
    for place in ["PREFIX=~/my tools"], ["DESTDIR=~", "PREFIX=/my tools"]:
        make_succeeds(checkout, "install", f"HOME={home}", *place)
        assert "my tools/bin/judge" in files_below(home)
        make_succeeds(checkout, "uninstall", f"HOME={home}", *place)
        assert not files_below(home)


@pytest.mark.needs("c", "python")
def test_an_installed_judge_needs_no_checkout(checkout, suite, tmp_path):
    prefix = tmp_path / "a prefix"
    make_succeeds(checkout, "install", f"PREFIX={prefix}")
    solvers = {
        "twice.c": "int twice(int n) { return 2 * n; }",
        "twice.py": "def twice(n): return 2 * n",
    }
    with moved_away(checkout):
        result = suite.problem([([21], 42)], solvers).run(
            program=prefix / "bin/judge", env={"JUDGE_CACHE": tmp_path / "cache"}
        )
    assert result.passes().verdicts_by_solver == {"twice.c": "AC", "twice.py": "AC"}


@pytest.mark.needs("lintian", "c", "python")
def test_the_debian_package_is_sound_and_runs_its_examples(checkout, suite, tmp_path):
    make_succeeds(checkout, "deb")
    (package,) = checkout.glob("build/judge_*.deb")
    assert output_of("lintian", package) == ""
    depends = set(re.findall(r"[\w.+-]+", output_of("dpkg-deb", "--field", package, "Depends")))
    assert {"bubblewrap", "python3", "libc6", "libcjson1"} <= depends

    root = tmp_path / "root"
    output_of("dpkg-deb", "--extract", package, root)
    assert files_below(root / "usr/share") >= {
        "doc/judge/copyright",
        "man/man1/judge.1.gz",
        "zsh/vendor-completions/_judge",
    }
    examples = root / "usr/share/judge/examples"
    installed = {"program": root / "usr/bin/judge", "env": {"JUDGE_CACHE": tmp_path / "cache"}}
    with moved_away(checkout):
        suite.run("word-chain", "--language=python", cwd=examples / "suite", **installed).passes()
        graded = suite.judge("grade", "submissions", "--out", tmp_path / "grades",
                             cwd=examples / "class", **installed)
    graded.exits(0).says("student-05")


def test_missing_libraries_are_named_by_their_packages(tmp_path):
    done = make(ROOT, "test", f"BUILD={tmp_path}", PKG_CONFIG_LIBDIR=tmp_path, PKG_CONFIG_PATH=None)
    assert done.returncode != 0
    libraries = "libcjson-dev nettle-dev libutf8proc-dev libyaml-dev libmd4c-html0-dev"
    libraries += " libgumbo-dev libmicrohttpd-dev libarchive-dev libseccomp-dev"
    assert f"apt install {libraries} check" in done.stdout
    assert not files_below(tmp_path)


@pytest.mark.parametrize(
    "setting, package",
    [
        ("CC=no-such-compiler", "gcc"),
        ("CC=true", "libc6-dev"),  # A compiler that knows of no static C library.
        ("PKG_CONFIG=no-such-program", "pkg-config"),
    ],
)
def test_a_missing_tool_is_named_by_its_package(tmp_path, setting, package):
    done = make(ROOT, setting, f"BUILD={tmp_path}")
    assert done.returncode != 0
    assert f"apt install {package}." in done.stdout
