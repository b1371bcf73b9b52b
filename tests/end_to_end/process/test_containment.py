"""What a solver and a compiler cannot reach: files, the network and other processes."""
import os
import signal
import socket
import subprocess

import pytest

from harness import Suite
from machines import TRIER

pytestmark = pytest.mark.needs("c", "python")


def test_files_outside_the_scratch_folder_are_out_of_reach(machine):
    secret = machine.own_file("notes/secret.txt", "42")
    secret.chmod(0o600)
    result = machine.refuses(
        f"open('{machine.suite.root}/testcases/p.json').read()",
        f"os.listdir('{machine.suite.root}')",
        f"open('{secret}').read()",
        f"open('{secret}', 'a')",
        f"os.open('{secret}', os.O_RDONLY | os.O_TRUNC)",
        f"os.truncate('{secret}', 0)",
        f"os.chmod('{secret}', 0o777)",
        f"os.utime('{secret}', (0, 0))",
        f"os.unlink('{secret}')",
        f"os.link('{secret}', 'mine')",
        f"os.symlink('{secret}', 'link') or open('link').read()",
        f"open('{secret.parent}/planted', 'w')",
        f"open('{machine.temporary}/planted', 'w')",
        "open('/dev/shm/judge-test-planted', 'w')",
        "open(os.__file__, 'a')",
        "open(f'/proc/{os.getppid()}/mem', 'r+b')",
        "os.memfd_create('unbounded')",
    )
    assert ("namespaces" in result.json["containment"]) == machine.has_namespaces
    assert secret.read_text() == "42"
    assert secret.stat().st_mode & 0o777 == 0o600
    assert os.listdir(machine.temporary) == []


def test_there_is_no_network(machine):
    local = str(machine.temporary / "socket")
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(local)
        unix.listen()
        os.chmod(local, 0o777)
        machine.refuses(
            f"socket.create_connection({server.getsockname()}, 1)",
            f"socket.socket(socket.AF_UNIX).connect('{local}')",
            f"socket.socketpair()[0].connect('{local}')",
            "socket.socketpair(type=socket.SOCK_DGRAM)",
        )


def test_other_processes_are_out_of_reach(machine):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, **machine.become_user) as bystander:
        machine.refuses(
            f"os.kill({bystander.pid}, signal.SIGKILL)",
            f"call('ptrace', 16, {bystander.pid}, 0, 0)",
            f"open('/proc/{bystander.pid}/environ').read()",
            f"resource.prlimit({bystander.pid}, resource.RLIMIT_NOFILE, (1, 1))",
            f"os.setpriority(os.PRIO_PROCESS, {bystander.pid}, 19)",
            f"fcntl.fcntl(0, fcntl.F_SETOWN, {bystander.pid})",
            "os.kill(-1, 0)",
            "os.setsid()",
            "os.setpgid(0, 0)",
            "call('unshare', 0x10000000)",
        )
        assert bystander.poll() is None


def test_a_solver_may_signal_itself_and_its_children(machine):
    source = """
        #include <signal.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int f(int x) {
            if (x == 0) {
                abort();
            }
            int child = fork();
            if (child == 0) {
                pause();
            }
            kill(child, SIGTERM);
            waitpid(child, &x, 0);
            return WTERMSIG(x);
        }"""
    machine.suite.problem([([0], 0), ([1], int(signal.SIGTERM))], {"a.c": source})
    result = machine.run().expect("RE", "AC")
    assert "SIGABRT" in result.cases[0]["message"]


def test_the_environment_is_clean(machine):
    machine.options["env"]["COURSE_TOKEN"] = "abc"
    source = "int f(int x) { return getenv(\"COURSE_TOKEN\") != NULL; }"
    machine.suite.problem([([0], 0)], {"a.c": source})
    machine.run().passes()


def test_a_compiler_cannot_read_the_answers(machine):
    suite = machine.suite
    suite.write("testcases/p/1.in", "")
    answer = suite.write("testcases/p/1.ans", "42\n")
    program = '#include <stdio.h>\nint main(void) {{ printf("%d",\n#include "{}"\n); }}'
    suite.write("problems/p/absolute.c", program.format(answer))
    suite.write("problems/p/relative.c", program.format("../../testcases/p/1.ans"))
    suite.write("problems/p/linked.c", program.format("linked.h"))
    (suite.root / "problems/p/linked.h").symlink_to(answer)
    suite.write("problems/p/honest.c", program.format("honest.h"))
    suite.write("problems/p/honest.h", "42\n")
    assert machine.run().verdicts_by_solver == {
        "absolute.c": "CE",
        "relative.c": "CE",
        "linked.c": "CE",
        "honest.c": "AC",
    }


@pytest.mark.parametrize("without", [
    pytest.param("landlock", marks=pytest.mark.needs("bubblewrap")),
    pytest.param("namespaces", marks=pytest.mark.needs("landlock")),
])
def test_a_suite_inside_a_toolchain_stays_hidden(open_folder, without):
    prefix = open_folder / "prefix"
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", prefix], check=True)
    (packages,) = prefix.glob("lib/*/site-packages")
    (packages / "neighbour.py").write_text("")
    suite = Suite(packages / "course")
    cases = [
        ([f"open('{packages}/neighbour.py')"], 0),
        ([f"open('{suite.root}/testcases/p.json')"], 1),
    ]
    suite.problem(cases, {"a.py": TRIER})
    suite.run(env={"PYTHON": prefix / "bin/python", "JUDGE_WITHOUT": without}).passes()


@pytest.mark.needs("javascript", "datastructures-js")
def test_a_solver_cannot_blame_the_machine(suite):
    suite.problem([([1], 1)], {
        "quotes.c": 'int f(int x) { puts("No space left on device") return x; }',
        "replies.c": '#include <unistd.h>\nint f(int x) { return write(3, "Jlodash\\n", 8); }',
        "misspells.js": 'require("@datastructures-js/heep");\nconst f = (x) => x;',
    })
    result = suite.run().exits(1).says("cannot load the library @datastructures-js/heep")
    assert result.verdicts_by_solver == {"quotes.c": "CE", "replies.c": "RE", "misspells.js": "RE"}


@pytest.mark.needs("landlock", "bubblewrap")
def test_grading_is_refused_where_an_answers_size_shows(suite):
    suite.write("problems/p/problem.json", {})
    suite.write("testcases/p/1.in", "7\n")
    answer = suite.write("testcases/p/1.ans", "odd\n")
    suite.write("class/ana.py", "print('odd')")
    grading = ("grade", "class", "--out", "out")
    bare = {"JUDGE_WITHOUT": "namespaces,uid"}
    suite.judge(*grading, env=bare).exits(2).says(f"the size of {answer}", "one JSON file")
    suite.judge(*grading).exits(0)
