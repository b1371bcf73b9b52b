"""scripts/setup.sh, on a pretend machine whose installers only note how they were called."""
import shutil
import subprocess

import pytest

from harness import ROOT

pytestmark = pytest.mark.tooling

UTILITIES = "cat cmp cp dirname env grep head ln mkdir sed sort tail timeout tr".split()
NOTE_CALL = 'echo "${0##*/} $*" >>"$HOME/calls"'
BUILD_TOOLS = "make cc c++ pkg-config python3 bwrap".split()


class Machine:
    def __init__(self, home):
        self.home = home
        (home / "bin").mkdir()
        (home / "calls").touch()
        for name in UTILITIES:
            (home / "bin" / name).symlink_to(shutil.which(name))
        self.add("id", "echo 0")
        self.add("dpkg-query", "exit 1")
        self.add("apt-get", NOTE_CALL)
        self.add("sudo", f'{NOTE_CALL}; exec "$@"')

    def add(self, name, script=""):
        program = self.home / "bin" / name
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)

    def add_the_basics(self, node="v22.1.0"):
        for name in BUILD_TOOLS:
            self.add(name)
        self.add("node", f"echo {node}")
        self.add("npm", f"{NOTE_CALL}; mkdir -p node_modules")
        self.add("dpkg-query", "echo installed")

    def set_up(self, *options):
        variables = {"PATH": self.home / "bin", "HOME": self.home, "JUDGE_DATA": self.home / "data"}
        command = [ROOT / "scripts/setup.sh", *options]
        return subprocess.run(command, env=variables, capture_output=True, text=True)

    def calls(self, program):
        lines = (self.home / "calls").read_text().splitlines()
        return [line.split() for line in lines if line.startswith(f"{program} ")]

    def words(self, program):
        return {word for call in self.calls(program) for word in call}


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_a_bare_machine_gets_the_first_four_languages_and_is_told(machine):
    done = machine.set_up()
    assert done.returncode == 0
    wanted = {"make", "gcc", "g++", "python3", "nodejs", "bubblewrap", "libcjson-dev", "uthash-dev"}
    assert wanted <= machine.words("apt-get") & set(done.stdout.split())
    assert not {"rustc", "check", "clang-tidy"} & machine.words("apt-get")
    assert not machine.calls("sudo")


def test_an_ordinary_user_installs_through_sudo(machine):
    machine.add("id", "echo 1000")
    assert machine.set_up("--tests").returncode == 0
    assert {"make", "python3-pytest"} <= machine.words("sudo")


def test_an_ordinary_user_without_sudo_is_told_what_to_ask_for(machine):
    machine.add("id", "echo 1000")
    (machine.home / "bin/sudo").unlink()
    done = machine.set_up()
    assert done.returncode == 1
    assert "as root: make gcc" in done.stderr


def test_what_is_there_is_left_alone(machine):
    machine.add_the_basics()
    assert [machine.set_up().returncode for _ in range(2)] == [0, 0]
    assert not machine.calls("apt-get")
    assert len(machine.calls("npm")) == 1


def test_a_helper_library_that_fails_is_only_a_warning_and_is_tried_again(machine):
    machine.add_the_basics()
    machine.add("npm", f"{NOTE_CALL}; exit 1")
    for _ in range(2):
        done = machine.set_up()
        assert done.returncode == 0
        assert "warning: npm failed" in done.stderr
    assert len(machine.calls("npm")) == 2


@pytest.mark.parametrize(
    "offered, node, from_apt, from_conda",
    [
        ("2:1.22~2build1", "v20.18.0", True, set()),
        ("2:1.19~1", "v20.9.0", False, {"go-nocgo>=1.21", "nodejs>=20.18"}),
        ("(none)", "v22.0.0", False, {"go-nocgo>=1.21"}),
    ],
)
def test_conda_serves_only_what_is_too_old_elsewhere(machine, offered, node, from_apt, from_conda):
    machine.add_the_basics(node)
    machine.add("apt-cache", f"echo '  Candidate: {offered}'")
    machine.add("micromamba", NOTE_CALL)
    machine.add("kotlinc", "echo 'info: kotlinc-jvm 2.1.0 (JRE 17.0.15)' >&2")
    machine.add("dotnet", "printf '%s [/sdk]\\n' 6.0.100 10.0.100")
    assert machine.set_up("--all-languages").returncode == 0
    assert ("golang-go" in machine.words("apt-get")) == from_apt
    assert {call[-1] for call in machine.calls("micromamba")} == from_conda


def test_kotlin_and_dotnet_come_from_conda_or_have_a_remedy(machine):
    machine.add_the_basics()
    machine.add("go", "echo go version go1.22.0")
    machine.add("kotlinc", "echo 'info: kotlinc-jvm 1.3.31 (JRE 17.0.15)' >&2")
    said = machine.set_up("--all-languages").stderr
    assert f"kotlinlang.org as {machine.home}/data/toolchains/kotlin" in said
    assert "C# will not work" in said
    machine.add("micromamba", NOTE_CALL)
    machine.set_up("--all-languages")
    kotlin, dotnet = machine.calls("micromamba")
    assert kotlin[-2:] == ["--no-deps", "kotlin>=1.9"] and dotnet[-1] == "dotnet-sdk>=8.0"
    assert (machine.home / "data/toolchains/kotlin/bin/kotlinc").is_symlink()


def test_php_and_pypy_come_only_with_all_languages(machine):
    machine.add_the_basics()
    machine.set_up()
    assert not machine.calls("apt-get")
    machine.set_up("--all-languages")
    assert {"php-cli", "pypy3"} <= machine.words("apt-get")


def test_an_old_node_is_named_with_a_remedy_that_is_not_apt(machine):
    machine.add_the_basics(node="v12.22.9")
    done = machine.set_up()
    assert done.returncode == 0
    assert "JavaScript and TypeScript will not work" in done.stderr
    assert f"nodejs.org as {machine.home}/data/toolchains/node" in done.stderr


def test_a_node_that_cannot_judge_is_replaced_without_being_asked(machine):
    machine.add_the_basics(node="v12.22.9")
    machine.add("micromamba", NOTE_CALL)
    assert "will not work" not in machine.set_up().stderr
    assert machine.calls("micromamba")[0][-1] == "nodejs>=20.18"


def test_old_compilers_are_each_named(machine):
    machine.add_the_basics()
    machine.add("apt-cache", "echo '  Candidate: 2:1.15~1'")
    machine.add("rustc", "echo rustc 1.48.0")
    machine.add("esbuild", "echo 0.8.17")
    said = machine.set_up("--all-languages").stderr
    assert all(f"{name} will not work" in said for name in ("Go", "Rust", "TypeScript")), said


def test_the_newest_numbered_go_serves_where_the_plain_one_is_old(machine):
    machine.add_the_basics()
    machine.add("apt-cache", "printf '%s\\n' 'Candidate: 2:1.18~0' golang-1.23-go golang-1.9-go")
    assert "Go will not work" not in machine.set_up("--all-languages").stderr
    assert "golang-1.23-go" in machine.words("apt-get")
    assert str((machine.home / "data/toolchains/go").readlink()) == "/usr/lib/go-1.23"


def test_slurms_services_are_masked_before_they_are_installed(machine):
    machine.add("systemctl", NOTE_CALL)
    machine.add("apt-get", f'{NOTE_CALL}; [ "$1" = update ]')
    machine.set_up("--lint")
    first = (machine.home / "calls").read_text().splitlines()[0]
    assert first == "systemctl mask --quiet slurmctld slurmd munge"
    assert {"slurmctld", "slurmd", "slurm-client", "munge"} <= machine.words("apt-get")


def test_an_unknown_option_installs_nothing(machine):
    assert machine.set_up("--everything").returncode == 2
    assert not machine.calls("apt-get")
