"""make dist, install and uninstall, and what make says when it cannot build."""
import os
import shutil
import subprocess
import tarfile

import pytest

from harness import ROOT, environment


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
    assert not parts & {".git", "build", "node_modules", "__pycache__"}

    second = pack(unpack(first, tmp_path / "unpacked"), tmp_path / "second")
    assert packed_names(second) == names


@pytest.mark.needs("c", "python")
def test_an_installed_judge_needs_no_checkout(suite, tmp_path):
    checkout = unpack(pack(ROOT, tmp_path / "packed"), tmp_path / "a checkout")
    stage = tmp_path / "a stage"
    prefix = tmp_path / "a prefix"
    make_succeeds(checkout, f"-j{len(os.sched_getaffinity(0))}", "CFLAGS=-O0")

    staged = [f"DESTDIR={stage}", "PREFIX=/opt"]
    make_succeeds(checkout, "install", *staged)
    assert files_below(stage) >= {
        "opt/bin/judge",
        "opt/share/doc/judge/docs/languages/c.md",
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

    make_succeeds(checkout, "install", f"PREFIX={prefix}")
    shutil.rmtree(checkout)
    solvers = {
        "twice.c": "int twice(int n) { return 2 * n; }",
        "twice.py": "def twice(n): return 2 * n",
    }
    result = suite.problem([([21], 42)], solvers).run(
        program=prefix / "bin/judge", env={"JUDGE_CACHE": tmp_path / "cache"}
    )
    assert result.passes().verdicts_by_solver == {"twice.c": "AC", "twice.py": "AC"}


def test_missing_libraries_are_named_by_their_packages(tmp_path):
    done = make(ROOT, "test", f"BUILD={tmp_path}", PKG_CONFIG_LIBDIR=tmp_path, PKG_CONFIG_PATH=None)
    assert done.returncode != 0
    libraries = "libcjson-dev nettle-dev libseccomp-dev libutf8proc-dev libyaml-dev"
    libraries += " libmd4c-html0-dev libgumbo-dev libmicrohttpd-dev libarchive-dev"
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
