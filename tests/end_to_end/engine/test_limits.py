"""Time, memory and output: the verdicts, the figures, and the words."""
import os
import subprocess
import sys

import pytest

from harness import AMPLE_MS, by_language

from harness import OTHER_WAYS

pytestmark = pytest.mark.needs("c", "python")

SPENDER = """
    #include <time.h>
    #include <unistd.h>
    static int descend(int depth) {
        volatile char frame[256];
        frame[0] = 1;
        return depth ? descend(depth - 1) + frame[0] : 0;
    }
    int f(char *what, int amount) {
        if (strcmp(what, "compute") == 0) {
            while (clock() < amount * (CLOCKS_PER_SEC / 1000)) {
            }
        } else if (strcmp(what, "sleep") == 0) {
            usleep(amount * 1000);
        } else if (strcmp(what, "touch") == 0 || strcmp(what, "reserve") == 0) {
            volatile char *memory = malloc((size_t)amount << 20);
            for (size_t at = 0; *what == 't' && at < (size_t)amount << 20; at += 4096) {
                memory[at] = 1;
            }
        } else if (strcmp(what, "print") == 0) {
            printf("%*s", amount << 10, "");
        } else {
            descend(amount);
        }
        return 0;
    }"""


def spend(suite, *spendings, **limits):
    cases = [(list(spending), 0) for spending in spendings]
    return suite.problem(cases, {"a.c": SPENDER}, signature="f(what: string, n: int) -> int",
                         **{"time_limit_ms": AMPLE_MS, **limits})


def test_cpu_time_is_measured_and_limited(suite):
    spend(suite, ("compute", 100), ("compute", 303), ("compute", 60000), time_limit_ms=300)
    under, _, far_over = suite.run().expect("AC", "TLE", "TLE").cases
    assert 100 <= under["cpu_ms"] < 300
    assert far_over["message"] == "used more than 300 ms of CPU time"


def test_waiting_has_its_own_limit_and_words(suite):
    spend(suite, ("sleep", 300), ("sleep", 60000), time_limit_ms=100)
    short, long = suite.run().expect("AC", "TLE").cases
    assert short["cpu_ms"] < 100 < short["wall_ms"]
    assert "was waiting, not computing, and was stopped after 1300 ms" in long["message"]


def test_waiting_for_a_busy_cpu_does_not_count(suite):
    cpu = str(min(os.sched_getaffinity(0)))
    spend(suite, ("compute", 100), time_limit_ms=300).run().passes()
    on_one_cpu = ["taskset", "--cpu-list", cpu]
    # Stopping and starting would be waiting; this only takes turns with the solver.
    rivals = [subprocess.Popen([*on_one_cpu, sys.executable, "-c", "while True: pass"],
                               start_new_session=True) for _ in range(3)]
    try:
        (case,) = suite.run(wrapper=on_one_cpu).passes().cases
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert case["wall_ms"] > case["cpu_ms"]


def test_memory_is_what_is_resident(suite):
    spend(suite, ("touch", 50), ("touch", 0), ("touch", 65), ("touch", 4000), ("reserve", 4000),
          memory_limit_mb=64)
    large, small, *_ = suite.run("-j", 1).expect("AC", "AC", "MLE", "MLE", "AC").cases
    assert 50 << 10 < large["memory_kb"] < 54 << 10
    assert small["memory_kb"] < 2 << 10


def test_the_stack_may_use_all_the_memory(suite):
    spend(suite, ("recurse", 700_000), ("recurse", 2_000_000_000))
    _, endless = suite.run().expect("AC", "MLE").cases
    assert "recursion" in endless["hint"]


def test_a_thread_has_the_stack_that_it_has_in_a_shell(suite):
    function = """
        #include <pthread.h>
        #include <stdio.h>
        static void *descend(void *levels) {
            volatile char frame[1 << 10];
            frame[0] = 0;
            return levels ? (char *)descend((char *)levels - 1) + frame[0] : NULL;
        }
        int solution(int levels) {
            pthread_t thread;
            pthread_create(&thread, NULL, descend, (void *)(long)levels);
            return pthread_join(thread, NULL);
        }"""
    program = function.replace("solution", "run") + 'int main(void) { printf("%d", run(6000)); }'
    suite.problem([([6000], 0)], {"function.c": function, "program.c": program}).run().passes()


def under_ulimit(setting):
    return ["bash", "-c", f'ulimit {setting} && exec "$@"', "bash"]


@pytest.mark.parametrize("setting", ["-Sn 16", "-n 40"])
def test_few_open_files_cost_only_workers(suite, setting):
    suite.problem([([1], 1)], {f"{name}.py": "def f(x): return x" for name in "abcdefgh"})
    plain = suite.run().passes()
    limited = suite.run("-j", 8, wrapper=under_ulimit(setting)).passes()
    assert limited.json["containment"] == plain.json["containment"]


def test_a_shell_that_limits_the_stack_is_named(suite):
    spend(suite, ("recurse", 200_000))
    result = suite.judge("run", wrapper=under_ulimit("-s 8192"))
    result.exits(1).says("`ulimit -s` holds the stack to 8 MB")
    suite.run(wrapper=under_ulimit("-Ss 8192")).passes()


def test_a_log_counts_as_output_and_is_cut_when_shown(suite):
    spend(suite, ("print", 1000), ("print", 1025), ("print", 200_000), output_limit_mb=1)
    _, over, _ = suite.run().expect("AC", "OLE", "OLE").cases
    assert over["message"] == "printed more than 1 MB"
    assert len(over["log"].encode()) <= 2000


@pytest.mark.needs("javascript")
def test_a_runtimes_own_size_is_not_charged(suite):
    solvers = {"a.py": "def f(x):\n    return x\n", "a.js": "const f = (x) => x;"}
    suite.problem([([1], 1)], solvers, memory_limit_mb=16).run_both_ways().passes()
    (case,) = suite.run("--language", "javascript", "--fresh").cases
    assert case["memory_kb"] > 16 << 10


@pytest.mark.needs("javascript")
def test_a_shared_host_decides_only_a_case_that_is_clear_of_the_limits(suite):
    source = """
        function f(megabytes) {
            return new Uint8Array(megabytes << 20).fill(1).length >> 20;
        }"""
    suite.problem([([size], size) for size in (1, 90, 1)], {"a.js": source}, memory_limit_mb=128,
                  time_limit_ms=AMPLE_MS)
    cases = suite.run("-j", 1).passes().cases
    assert "shared" not in cases[1]
    assert cases[0].get("shared") == cases[2].get("shared")


def test_a_compiler_is_limited(suite):
    suite.problem([([1], 1)], {"a.c": '#include "/dev/zero"\nint f(int x) { return x; }'})
    run = suite.run().exits(1).run
    assert run["verdict"] == "CE"
    assert "more than 2048 MB of memory" in run["message"]


def test_a_crash_is_named_and_suggests_debugging(suite):
    source = """
        int f(int x, int y) {
            if (x == 2) {
                exit(3);
            }
            return x ? 7 / y : *(volatile int *)(long)y;
        }"""
    suite.problem([([x, 0], 0) for x in range(3)], {"a.c": source})
    null, division, exited = suite.run().expect("RE", "RE", "RE").cases
    assert "invalid memory access" in null["message"]
    assert "--debug" in null["teacher_hint"]
    assert "division by zero" in division["message"]
    assert exited["message"] == "exited with code 3 before the function returned"


def test_a_bad_exit_code_says_whether_the_output_was_right(suite):
    suite.problem([("1", "1"), ("2", "3")], {"a.py": "print(input())\nexit(4)\n"})
    right, wrong = suite.run().expect("RE", "RE").cases
    assert right["message"] == "exited with code 4, though its output was right"
    assert wrong["message"] == "exited with code 4"


REOPENERS = {
    "python": ("a.py", """
        for word in input().split():
            with open("/dev/stdout", "w") as output:
                output.write(word * 100000 + "\\n")"""),
    "javascript": ("a.js", """
        const fs = require("fs");
        for (const word of fs.readFileSync("/dev/stdin", "utf8").trim().split(" ")) {
            fs.writeFileSync("/dev/stdout", word.repeat(100000) + "\\n");
        }"""),
    "c": ("a.c", r"""
        #include <stdio.h>
        int main(void) {
            FILE *output = stdout;
            for (char word[99]; scanf("%98s", word) == 1; output = fopen("/proc/self/fd/1", "w")) {
                for (int i = 0; i < 100000; i++) {
                    fputs(word, output);
                }
                fputs("\n", output);
                fflush(output);
            }
        }"""),
}


@pytest.mark.parametrize("name, source", by_language(REOPENERS))
def test_reopening_standard_output_loses_nothing(suite, name, source):
    lines = ["a b c", "d", "exactly ten", "well over the limit of a megabyte", "e f"]
    cases = [(line, "".join(word * 100000 + "\n" for word in line.split())) for line in lines]
    suite.problem(cases, {name: source}, output_limit_mb=1)
    suite.run("-j", 1, ways=OTHER_WAYS).expect("AC", "AC", "AC", "OLE", "AC")


def test_a_tiny_limit_on_files_is_an_error(suite):
    result = spend(suite, ("print", 1)).judge("run", wrapper=under_ulimit("-f 1"))
    result.exits(3).says("`ulimit -f` holds files and output to 1 KB")


def test_output_that_passes_the_limit_on_files_is_an_error(suite):
    result = suite.judge("--help", wrapper=["bash", "-c", 'ulimit -f 0 && "$@" > help', "bash"])
    result.exits(3).says("File too large")


@pytest.mark.parametrize("name, source", [
    ("prints.py", "print(' ' * 3000000)"),
    ("prints.c", '#include <stdio.h>\nint main(void) { printf("%*s", 3000000, ""); }'),
    ("large.c", "char bytes[30000000] = {1};\nint main(void) { return bytes[1]; }"),
])
def test_a_limit_on_files_is_not_the_solvers_fault(suite, name, source):
    suite.problem([("", "")], {name: source})
    result = suite.run(wrapper=under_ulimit("-f 2048")).exits(3)
    assert result.says("`ulimit -f` holds files and output to 2048 KB").run["verdict"] == "JE"
