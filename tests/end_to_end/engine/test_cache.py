"""The build cache never serves stale or damaged code, can be shared, and stays within its size."""
import os
import shutil

import pytest

pytestmark = pytest.mark.needs("c", "python")


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


def install_compiler(suite, flags="", refusal="false"):
    """A compiler of the test's own. It hides the real one, which judge would go straight to."""
    script = suite.write("../toolchain/bin/cc", f"""\
        #!/bin/sh
        case "$*" in
            -v*) exec 2>/dev/null ;;
            *judge_*) {refusal} && exit 1 ;;
        esac
        exec {shutil.which("cc")} {flags} "$@"
        """)
    script.chmod(0o755)
    return script


def builds(cache):
    return {entry.name for entry in (cache / "builds").iterdir()}


def test_an_unchanged_solver_is_not_built_again(suite, cache):
    suite.problem([([1], 1)], {"a.c": "int f(int x) { return x; }"})
    suite.run(env={"JUDGE_CACHE": cache}).passes()
    before = {path: path.stat().st_mtime_ns for path in cache.glob("builds/*/manifest")}
    (suite.root / "problems/p/a.c").rename(suite.root / "problems/p/b.c")
    suite.run(env={"JUDGE_CACHE": cache}).passes()
    assert {path: path.stat().st_mtime_ns for path in cache.glob("builds/*/manifest")} == before


@pytest.mark.parametrize("solver, source, local, line", [
    ("a.c", '#include "lib/outer.h"\nint f(int x) { return STEP; }', "lib/step.h", "#define STEP"),
    ("a.py", "from lib.step import STEP\ndef f(x):\n    return STEP\n", "lib/step.py", "STEP ="),
])
def test_a_changed_local_file_is_noticed_whatever_its_time(suite, solver, source, local, line):
    suite.problem([([0], 1)], {solver: source, "lib/outer.h": '#include "step.h"\n'})
    for step, verdict in (1, "AC"), (2, "WA"), (1, "AC"):
        os.utime(suite.write(f"problems/p/{local}", f"{line} {step}\n"), (0, 0))
        suite.run().expect(verdict)


def test_changed_flags_are_noticed(suite):
    for step, verdict in (1, "AC"), (2, "WA"):
        suite.problem([([0], 1)], {"a.c": "int f(int x) { return STEP; }"},
                      compile={"c": [f"-DSTEP={step}"]})
        suite.run().expect(verdict)


def test_a_changed_compiler_is_noticed(suite, cache):
    suite.problem([([0], 1)], {"a.c": "int f(int x) { return STEP; }"})
    for step, verdict in (1, "AC"), (22, "WA"):
        script = install_compiler(suite, flags=f"-DSTEP={step}")
        suite.run(env={"CC": script, "JUDGE_CACHE": cache}).expect(verdict)


def test_a_damaged_cache_is_mended(suite, cache):
    def empty(file):
        file.write_bytes(b"")

    def overwrite(file):
        file.write_bytes(b"x" * file.stat().st_size)

    suite.problem([([1], 1)], {"a.c": "int f(int x) { return x; }", "a.py": "f = lambda x: x"})
    suite.run(env={"JUDGE_CACHE": cache}).passes()
    for damage in empty, overwrite, os.unlink:
        files = [*cache.glob("builds/*/files/*"), *cache.glob("probes/*")]
        assert files
        for file in files:
            damage(file)
        suite.run(env={"JUDGE_CACHE": cache}).passes()


def test_contents_that_were_lost_in_a_power_cut_are_noticed(suite, cache):
    suite.problem([([1], 1)], {"a.c": "int f(int x) { return x; }"})
    suite.run(env={"JUDGE_CACHE": cache}).passes()
    programs = list(cache.glob("builds/*/files/judge_program"))
    assert programs
    for program in programs:
        manifest = program.parents[1] / "manifest"
        _, stamp, rest = manifest.read_text().split("\n", 2)
        program.write_bytes(bytes(program.stat().st_size))
        # A power cut changes no time, so the manifest is given the present one.
        changed = sum(divmod(program.stat().st_ctime_ns, 10**9))
        manifest.write_text(f"boot earlier\n{stamp.rsplit(' ', 1)[0]} {changed}\n{rest}")
    suite.run(env={"JUDGE_CACHE": cache}).passes()


def test_a_copied_cache_is_still_used(suite, cache):
    suite.problem([([1], 1)], {"a.c": "int f(int x) { return x; }"})
    suite.run(env={"JUDGE_CACHE": cache}).passes()
    shutil.copytree(cache.rename(cache.with_name("saved")), cache)
    before = {path: path.stat().st_ctime_ns for path in cache.glob("builds/*/files/*")}
    suite.run(env={"JUDGE_CACHE": cache}).passes()
    assert {path: path.stat().st_ctime_ns for path in cache.glob("builds/*/files/*")} == before


@pytest.mark.parametrize("name, source, variables", [
    ("a.c", 'int f(int x) {{ return\n#include "{}"\n; }}', {}),
    pytest.param("a.c", 'int f(int x) {{ return\n#include "{}"\n; }}', {"CC": "clang"},
                 marks=pytest.mark.skipif(not shutil.which("clang"), reason="needs clang")),
    pytest.param("a.rs", 'fn f(x: i32) -> i32 {{ include!("{}") }}', {},
                 marks=pytest.mark.needs("rust")),
])
def test_a_changed_file_outside_the_suite_is_noticed(suite, name, source, variables):
    for step, verdict in (1, "AC"), (2, "WA"):
        outside = suite.write("../other library/step.h", f"{step}\n")
        os.utime(outside, (0, 0))
        suite.problem([([0], 1)], {name: source.format(outside.resolve())})
        suite.run("--no-sandbox", env=variables).expect(verdict)


@pytest.mark.needs("bubblewrap")
def test_what_built_without_containment_does_not_serve_with_it(suite):
    outside = suite.write("../step.h", "#define STEP 1\n").resolve()
    suite.problem([([0], 1)], {"a.c": f'#include "{outside}"\nint f(int x) {{ return STEP; }}'})
    suite.run("--no-sandbox").passes()
    assert suite.run().run["verdict"] == "CE"


def test_several_runs_share_a_small_cold_cache(suite, cache):
    solvers = {f"{n}.c": f"int f(int x) {{ return x + {n} - {n}; }}" for n in range(5)}
    suite.problem([([1], 1)], solvers)
    settings = {"JUDGE_CACHE": cache, "JUDGE_CACHE_MB": 1}
    runs = [suite.start("run", "--format", "json", env=settings) for _ in range(3)]
    for run in runs:
        suite.finish(run).passes()


def test_the_least_recently_used_builds_go_first(suite, cache):
    def judge(number, limit_mb=None):
        source = f"char ballast[2 << 20] = {{1, {number}}};\nint f(int x) {{ return ballast[x]; }}"
        suite.problem([([1], number)], {"a.c": source})
        suite.run(env={"JUDGE_CACHE": cache, "JUDGE_CACHE_MB": limit_mb}).passes()
        return builds(cache)

    def size():
        return sum(file.stat().st_size for file in cache.rglob("*") if file.is_file())

    favourite = judge(0)
    first_other = judge(1) - favourite
    # Sizes depend on the compiler. Half as much again leaves room for what is in use, once the
    # cache has been cut down to three quarters of its limit.
    limit_mb = (size() * 3 // 2 >> 20) + 1
    for number in range(2, 2 + limit_mb // 2):
        judge(0, limit_mb)
        kept = judge(number, limit_mb)
        assert favourite <= kept
    assert not first_other & kept
    assert size() <= limit_mb << 20


def test_a_cache_that_cannot_be_written_is_the_machines_fault(suite):
    blocker = suite.write("blocker", "")
    suite.problem([([1], 1)], {"a.c": "int f(int x) { return x; }"})
    run = suite.run(env={"JUDGE_CACHE": blocker / "cache"}).exits(3).run
    assert run["verdict"] == "JE"
    assert "blocker" in run["message"]


def test_a_broken_compiler_is_not_the_solvers_fault(suite, cache):
    script = install_compiler(suite, refusal="echo no licence >&2")
    suite.problem([([1], 1)], {"a.c": "int f(int x) { return x; }"})
    run = suite.run(env={"CC": script, "JUDGE_CACHE": cache}).exits(3).expect("SK").run
    assert run["verdict"] == "JE"
    assert "no licence" in run["message"]


def test_a_compiler_that_was_killed_is_not_the_solvers_fault(suite, cache):
    said = "cc: fatal error: Killed signal terminated program cc1"
    script = install_compiler(
        suite, refusal=f"grep -qs SHOT *.c && kill -9 $$; grep -qs STARVED *.c && echo {said}")
    right = "int f(int x) { return x; }"
    suite.problem([([1], 1)], {
        "a.c": f"{right} // SHOT", "b.c": f"{right} // STARVED", "c.c": f"{right}\n#error {said}"})
    result = suite.run(env={"CC": script, "JUDGE_CACHE": cache})
    assert result.verdicts_by_solver == {"a.c": "JE", "b.c": "JE", "c.c": "CE"}


def test_a_missing_toolchain_can_be_skipped(suite):
    suite.problem([([1], 1)], {"a.c": "int f(int x) { return x; }", "a.py": "f = lambda x: x"})
    missing = {"CC": "no-such-compiler"}
    result = suite.run(env=missing).exits(3).says("no-such-compiler", "apt install")
    assert result.verdicts_by_solver == {"a.c": "JE", "a.py": "AC"}
    result = suite.run("--skip-missing", env=missing).exits(0)
    assert result.verdicts_by_solver == {"a.c": "SK", "a.py": "AC"}
