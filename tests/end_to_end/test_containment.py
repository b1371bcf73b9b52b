"""What a solver and a compiler cannot do, under each set of layers that a machine may give."""
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from harness import AS_NOBODY, IS_ROOT, JUDGE, NOBODY, Suite, landlock_version

pytestmark = pytest.mark.needs("c", "python")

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


@pytest.fixture(scope="module")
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


def processes_named(name):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            status = (process / "stat").read_text(errors="replace")
        except OSError:
            continue
        if f"({name}) " in status and f"({name}) Z" not in status:
            found.append(process.name)
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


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
    with subprocess.Popen(["sleep", "120"], **machine.become_user) as bystander:
        try:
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
        finally:
            bystander.kill()


@pytest.mark.needs("landlock")
def test_landlock_alone_refuses_all_that_this_kernel_lets_it(open_folder):
    machine = Machine(open_folder, "namespaces,seccomp,uid")
    names = [f"\0{open_folder}", str(open_folder / "socket")]
    with (
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server(names[0], family=socket.AF_UNIX),
        socket.create_server(names[1], family=socket.AF_UNIX),
    ):
        tries_by_version = [
            (1, f"open('{machine.suite.root}/testcases/p.json')"),
            (3, f"os.truncate('{machine.own_file('notes/mine.txt', '42')}', 0)"),
            (4, f"socket.create_connection({server.getsockname()}, 1)"),
            (5, "fcntl.ioctl(open('/dev/urandom'), 0x80045200, bytes(4))"),  # the entropy count
            (6, f"os.kill({bystander.pid}, 0)"),
            (6, f"socket.socket(socket.AF_UNIX).connect({names[0]!r})"),
            (9, f"socket.socket(socket.AF_UNIX).connect({names[1]!r})"),
        ]
        machine.refuses(*(text for since, text in tries_by_version if since <= landlock_version()))


@pytest.mark.needs("bubblewrap")
def test_a_kernel_that_cannot_let_a_call_go_on_is_not_asked_to(suite):
    source = """
        #include <sys/wait.h>
        #include <unistd.h>
        int f(int wanted) {
            int started = 0;
            for (int child; started < wanted && (child = fork()) >= 0; started++) {
                if (child == 0) {
                    pause();
                }
            }
            return started;
        }"""
    old_kernel = ["setarch", "--uname-2.6"]
    if subprocess.run([*old_kernel, "true"], capture_output=True).returncode != 0:
        pytest.skip("this C library does not start on a kernel that seems old")
    suite.problem([([150], 150)], {"a.c": source}).run(wrapper=old_kernel).passes()


def test_a_tool_that_fails_is_noticed_where_the_parent_ignores_children(suite):
    tool = suite.write("bin/cc", "#!/bin/sh\necho no licence\nexit 1\n")
    tool.chmod(0o755)
    suite.problem([([1], 1)], {"a.c": "int f(int x) { return x; }"})
    plain = suite.run(env={"CC": tool}).exits(3)
    ignoring = suite.run(env={"CC": tool}, wrapper=["env", "--ignore-signal=CHLD"])
    assert ignoring.run["message"] == plain.run["message"]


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


def test_processes_and_threads_are_bounded(machine):
    source = """
        #include <errno.h>
        #include <pthread.h>
        #include <unistd.h>
        static void *rest(void *unused) {
            pause();
            return unused;
        }
        static bool add_task(int x) {
            pthread_t thread;
            if (x == 0) {
                return pthread_create(&thread, NULL, rest, NULL) == 0;
            }
            int child = fork();
            if (child == 0) {
                rest(NULL);
            }
            return child > 0;
        }
        int f(int x) {
            int tasks = 1;
            while (tasks < 400 && add_task(x)) {
                tasks++;
            }
            return tasks > 100 && tasks <= 128;
        }"""
    machine.suite.problem([([0], 1), ([1], 1), ([0], 1)], {"a.c": source}, time_limit_ms=10000)
    machine.run().passes()


def test_children_count_toward_the_limits(machine):
    source = """
        #include <sys/wait.h>
        #include <unistd.h>
        int f(int x) {
            for (int i = 0; i < 8; i++) {
                if (fork() == 0) {
                    volatile char *memory = malloc(20 << 20);
                    for (int at = 0; x == 1 && at < 20 << 20; at += 4096) {
                        memory[at] = 1;
                    }
                    while (x == 2) {
                        memory[0] = 1;
                    }
                    pause();
                }
            }
            return wait(NULL);
        }"""
    machine.suite.problem([([1], 1), ([2], 2)], {"a.c": source}, memory_limit_mb=64,
                          time_limit_ms=500)
    result = machine.run().expect("MLE", "TLE")
    assert "CPU time" in result.cases[1]["message"]


def test_the_scratch_folder_is_bounded_and_emptied(machine):
    source = """
        import os

        def fill(names, size):
            for name in names:
                with open(str(name), "wb") as file:
                    file.write(bytes(size))

        def f(x):
            found = len(os.listdir())
            if x == 1:
                fill(range(9), 8 << 20)
            if x == 2:
                fill(range(10100), 0)
            if x == 3:
                for _ in range(300):
                    os.mkdir("deeper")
                    os.chdir("deeper")
                os.mkdir("closed", 0)
            if x == 4:
                fill(range(4), 8 << 20)
            return found
        """
    cases = [([x], 0) for x in (1, 0, 2, 0, 3, 0, 4, 0)]
    machine.suite.problem(cases, {"a.py": source}, time_limit_ms=10000)
    machine.run("-j", 1).expect("OLE", "AC", "OLE", "AC", "OLE", "AC", "AC", "AC")
    assert os.listdir(machine.temporary) == []


def lingerer(name):
    """Case 0 leaves a process behind and returns. Any other leaves one, and never returns."""
    return f"""
        #include <sys/prctl.h>
        #include <unistd.h>
        int f(int x) {{
            fclose(fopen("litter", "w"));
            if (fork() == 0) {{
                setsid();
                prctl(PR_SET_NAME, x ? "{name}" : "{name}-0");
                sleep(100);
            }}
            sleep(x ? 100 : 0);
            return x;
        }}"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["interrupt", "kill"])
def test_nothing_outlives_judge(machine, stop):
    name = f"j{os.getpid()}"
    machine.suite.problem([([0], 0), ([1], 1)], {"a.c": lingerer(name)}, time_limit_ms=60000)
    judge = machine.start("-j", 1, "--format", "json")
    wait_until(lambda: processes_named(name))
    assert processes_named(f"{name}-0") == []
    judge.send_signal(stop)
    result = machine.suite.finish(judge).exits(-stop)
    if stop == signal.SIGINT:
        result.expect("AC", "SK")
        assert processes_named(name) == []
    wait_until(lambda: not processes_named(name) and not os.listdir(machine.temporary))


@pytest.mark.needs("javascript", "datastructures-js")
def test_a_solver_cannot_blame_the_machine(suite):
    suite.problem([([1], 1)], {
        "quotes.c": 'int f(int x) { puts("No space left on device") return x; }',
        "replies.c": '#include <unistd.h>\nint f(int x) { return write(3, "Jlodash\\n", 8); }',
        "misspells.js": 'require("@datastructures-js/heep");\nconst f = (x) => x;',
    })
    result = suite.run().exits(1).says("cannot load the library @datastructures-js/heep")
    assert result.verdicts_by_solver == {"quotes.c": "CE", "replies.c": "RE", "misspells.js": "RE"}


def test_a_case_leaves_no_mark_on_the_streams(suite):
    source = """
        import fcntl, os
        print(input(), os.lseek(2, 0, os.SEEK_CUR), flush=True)
        fcntl.fcntl(0, fcntl.F_SETFL, os.O_APPEND)
        os.lseek(2, 7, os.SEEK_SET)
        """
    suite.problem([("a\n", "a 0"), ("b\n", "b 0")], {"a.py": source}).run("-j", 1).passes()


def test_without_containment_leftovers_are_still_killed(suite):
    name = f"j{os.getpid()}"
    suite.problem([([0], 0)], {"a.c": lingerer(name)})
    result = suite.run("--no-sandbox").passes()
    assert result.json["containment"] == []
    assert processes_named(f"{name}-0") == []


def test_a_refused_namespace_is_said_once_and_stops_nothing(suite):
    fake = suite.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: no permission' >&2\nexit 1\n")
    fake.chmod(0o755)
    identity = "def f(x):\n    return x\n"
    suite.problem([([1], 1)], {"a.py": identity, "b.py": identity})
    result = suite.run(env={"PATH": f"{fake.parent}:{os.environ['PATH']}"}).passes()
    assert "namespaces" not in result.json["containment"]
    assert result.stderr.count("bwrap: no permission") == 1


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


def test_root_has_no_capabilities_and_becomes_another_user_where_it_can(open_folder):
    machine = Machine(open_folder, "namespaces,landlock")
    machine.options["env"].update(JUDGE_CACHE=open_folder / "cache", PATH="/usr/bin:/bin")
    source = """
        import os
        def f(x):
            status = open("/proc/self/status").read()
            return [os.geteuid() != 0, int(status.split("CapEff:")[1].split()[0], 16)]
        """
    machine.suite.problem([([0], [True, 0])], {"a.py": source})
    result = machine.run().passes()
    assert ("uid" in result.json["containment"]) == IS_ROOT
